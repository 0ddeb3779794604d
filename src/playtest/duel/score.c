/* Sums up duels as a hit rate, how sure that is, and how near the shots came. */
#include "playtest/duel/score.h"

#include <math.h>
#include <stdlib.h>

#include "playtest/numbers.h"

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

bool score_duels(const duel_result *results, size_t count, score *out) {
    score s = {.high = 1, .median_pass = NAN};
    for (size_t i = 0; i < count; i++) {
        s.fired += results[i].fired;
        s.held += results[i].held;
    }
    double *passes = calloc(s.fired + 1, sizeof *passes);
    if (!passes) return false;
    for (const duel_result *r = results; r < results + count; r++) {
        for (const duel_shot *shot = r->shots; shot < r->shots + r->fired; shot++) {
            if ((int)shot->status < STATUS_COUNT) s.statuses[shot->status]++;
            if (shot->fate.outcome == AIM_HIT) s.hits++;
            if (shot->fate.outcome != AIM_VOID) passes[s.shots++] = shot->fate.pass;
        }
    }
    if (s.shots > 0) {
        set_rate(&s);
        s.median_pass = quantile(passes, s.shots, 0.5);
    }
    free(passes);
    *out = s;
    return true;
}

/* With no default, a new status that has no word here is a compiler warning. */
const char *score_status_name(aim_status status) {
    switch (status) {
    case AIM_OK:
        return "ok";
    case AIM_OUTRUN:
        return "outrun";
    case AIM_OUT_OF_RANGE:
        return "out_of_range";
    case AIM_EXPIRES:
        return "expires";
    case AIM_UNDECIDED:
        return "undecided";
    case AIM_TOO_CLOSE:
        return "too_close";
    case AIM_NOT_GUARANTEED:
        return "not_guaranteed";
    case AIM_RATE_OUT_OF_REACH:
        return "rate_out_of_reach";
    case AIM_SCRIPT_ERROR:
        return "script_error";
    case AIM_CANNOT_BEAR:
        return "cannot_bear";
    case AIM_BAD_HANDLE:
    case AIM_BAD_ARGUMENT:
    case AIM_UNSUPPORTED:
    case AIM_TIME_BACKWARDS:
    case AIM_NOT_OBSERVED:
    case AIM_NO_MEMORY:
    case AIM_BUSY:
    case AIM_BAD_SAVE:
    case AIM_CANNOT_RECORD:
        break;
    }
    return "refused";
}
