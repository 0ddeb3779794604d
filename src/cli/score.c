/* Sums up bouts as a hit rate, how sure that is, and how near the shots came. */
#include "cli/score.h"

#include <math.h>
#include <stdlib.h>

/* Wilson's interval, which stays within 0..1 and has a width even when nothing hits. */
static void set_rate(score *s) {
    const double z = 1.959963984540054; /* 95 % of a normal distribution is within this. */
    double n = (double)s->shots, hits = (double)s->hits;
    s->hit_rate = hits / n;
    double centre = (hits + z * z / 2) / (n + z * z);
    double half = z * sqrt(hits * (1 - s->hit_rate) + z * z / 4) / (n + z * z);
    s->low = s->hits == 0 ? 0 : centre - half;
    s->high = s->hits == s->shots ? 1 : centre + half;
}

score score_of(const bout *bouts, size_t count) {
    score s = {.high = 1, .median_pass = NAN};
    for (size_t i = 0; i < count; i++) {
        s.fired += bouts[i].fired;
        s.held += bouts[i].held;
    }
    double *passes = cli_allocate(s.fired, sizeof *passes);
    for (const bout *b = bouts; b < bouts + count; b++) {
        for (const duel_shot *shot = b->shots; shot < b->shots + b->fired; shot++) {
            if ((int)shot->status < STATUS_COUNT) s.statuses[shot->status]++;
            if (shot->verdict.outcome == AIM_HIT) s.hits++;
            if (shot->verdict.outcome != AIM_VOID) passes[s.shots++] = shot->verdict.pass;
        }
    }
    if (s.shots > 0) {
        set_rate(&s);
        s.median_pass = cli_quantile(passes, s.shots, 0.5);
    }
    free(passes);
    return s;
}

const char *score_status_name(aim_status status) {
    static const char *const names[STATUS_COUNT] = {
        [AIM_OK] = "ok",
        [AIM_OUTRUN] = "outrun",
        [AIM_OUT_OF_RANGE] = "out_of_range",
        [AIM_EXPIRES] = "expires",
        [AIM_UNDECIDED] = "undecided",
        [AIM_TOO_CLOSE] = "too_close",
        [AIM_NOT_GUARANTEED] = "not_guaranteed",
        [AIM_RATE_OUT_OF_REACH] = "rate_out_of_reach",
        [AIM_SCRIPT_ERROR] = "script_error",
    };
    return (int)status < STATUS_COUNT ? names[status] : "other";
}
