/* Eval's results as one JSON object, on one line. */
#include "cli/report/json.h"

#include <math.h>

#include "cli/report/escape.h"
#include "playtest/numbers.h"

/* As few digits as read back as the same double. */
void report_json_number(FILE *out, double value) {
    if (!isfinite(value)) {
        fputs("null", out);
        return;
    }
    int digits = 15;
    while (digits < 17 && round_to_digits(value, digits) != value) digits++;
    fprintf(out, "%.*g", digits, value);
}

static void put_number(FILE *out, const char *before, double value) {
    fputs(before, out);
    report_json_number(out, value);
}

void report_json_score(FILE *out, const score *s) {
    fprintf(out, "\"shots\": %zu, \"hits\": %zu", s->shots, s->hits);
    put_number(out, ", \"hit_rate\": ", s->hit_rate);
    put_number(out, ", \"hit_rate_interval\": [", s->low);
    put_number(out, ", ", s->high);
    put_number(out, "], \"median_pass\": ", s->median_pass);
    fprintf(out, ", \"fired\": %zu, \"held\": %zu, \"statuses\": {", s->fired, s->held);
    const char *comma = "";
    for (int status = AIM_OK; status < STATUS_COUNT; status++) {
        if (s->statuses[status] == 0) continue;
        fprintf(out, "%s\"%s\": %zu", comma, score_status_name((aim_status)status),
                s->statuses[status]);
        comma = ", ";
    }
    fputc('}', out);
}

void report_json_duel(FILE *out, const duel_setup *duel) {
    fputs("\"duel\": {", out);
    for (int i = 0; i < DUEL_NUMBERS; i++) {
        duel_number number = report_number(duel, i);
        fprintf(out, "\"%s\": ", number.key);
        report_json_number(out, number.value > 0 ? number.value : NAN);
        fputs(", ", out);
    }
    put_number(out, "\"life\": ", duel->life);
    fputs(", \"inferred\": [", out);
    const char *comma = "";
    for (int i = 0; i < DUEL_NUMBERS; i++) {
        duel_number number = report_number(duel, i);
        if (!number.inferred) continue;
        fprintf(out, "%s\"%s\"", comma, number.key);
        comma = ", ";
    }
    fputs("]}", out);
}

static void put_named_score(FILE *out, const char *key, const input *file, score s) {
    report_json_score(out, &s);
    fprintf(out, ", \"%s\": ", key);
    escape_json(out, file->path);
}

static void put_behaviour(FILE *out, const behaviour_results *b) {
    put_named_score(out, "behaviour", b->behaviour, report_score(b->results, b->count));
    fputs(", \"traces\": [", out);
    for (size_t i = 0; i < b->count; i++) {
        fputs(i > 0 ? ", {" : "{", out);
        put_named_score(out, "trace", &b->traces[i], report_score(&b->results[i], 1));
        fputc('}', out);
    }
    fputc(']', out);
}

void report_json(FILE *out, const report *all) {
    fputc('{', out);
    if (all->count == 1) {
        put_behaviour(out, all->behaviours);
    } else {
        fputs("\"behaviours\": [", out);
        for (size_t i = 0; i < all->count; i++) {
            fputs(i > 0 ? ", {" : "{", out);
            put_behaviour(out, &all->behaviours[i]);
            fputc('}', out);
        }
        fputc(']', out);
    }
    fputs(", ", out);
    report_json_duel(out, all->duel);
    fputs("}\n", out);
}
