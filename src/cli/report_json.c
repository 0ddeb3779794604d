/* Eval's results as one JSON object, on one line. */
#include <math.h>

#include "cli/escape.h"
#include "cli/report.h"

/* As few digits as read back as the same double. */
void report_json_number(FILE *out, double value) {
    if (!isfinite(value)) {
        fputs("null", out);
        return;
    }
    int digits = 15;
    while (digits < 17 && cli_round_to_digits(value, digits) != value) digits++;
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

void report_json_duel(FILE *out, const rules *duel) {
    const rule *end = duel->numbers + RULE_COUNT;
    fputs("\"duel\": {", out);
    for (const rule *number = duel->numbers; number < end; number++) {
        fprintf(out, "\"%s\": ", number->key);
        report_json_number(out, number->value > 0 ? number->value : NAN);
        fputs(", ", out);
    }
    put_number(out, "\"life\": ", duel->life);
    fputs(", \"inferred\": [", out);
    const char *comma = "";
    for (const rule *number = duel->numbers; number < end; number++) {
        if (!number->inferred) continue;
        fprintf(out, "%s\"%s\"", comma, number->key);
        comma = ", ";
    }
    fputs("]}", out);
}

static void put_named_score(FILE *out, const char *key, const input *file, score s) {
    report_json_score(out, &s);
    fprintf(out, ", \"%s\": ", key);
    escape_json(out, file->path);
}

static void put_behaviour(FILE *out, const bout *bouts, size_t count) {
    put_named_score(out, "behaviour", bouts->behaviour, score_of(bouts, count));
    fputs(", \"traces\": [", out);
    for (size_t i = 0; i < count; i++) {
        fputs(i > 0 ? ", {" : "{", out);
        put_named_score(out, "trace", bouts[i].trace, score_of(&bouts[i], 1));
        fputc('}', out);
    }
    fputc(']', out);
}

void report_json(FILE *out, const report *results) {
    fputc('{', out);
    if (results->behaviours == 1) {
        put_behaviour(out, results->bouts, results->traces);
    } else {
        fputs("\"behaviours\": [", out);
        for (size_t i = 0; i < results->behaviours; i++) {
            fputs(i > 0 ? ", {" : "{", out);
            put_behaviour(out, results->bouts + i * results->traces, results->traces);
            fputc('}', out);
        }
        fputc(']', out);
    }
    fputs(", ", out);
    report_json_duel(out, results->duel);
    fputs("}\n", out);
}
