/* Eval's results as CSV, with a row for each shot that was fired. */
#include "cli/escape.h"
#include "cli/report.h"

static void put_shot(FILE *out, const bout *b, const duel_shot *shot) {
    fprintf(out, "%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,", shot->time, shot->origin.x,
            shot->origin.y, shot->velocity.x, shot->velocity.y, shot->origin.z, shot->velocity.z);
    escape_csv(out, b->trace->label);
    fputc(',', out);
    escape_csv(out, b->behaviour->label);
    bool scored = shot->verdict.outcome != AIM_VOID;
    fprintf(out, ",%d,%d,%d,", shot->pellet, scored, shot->verdict.outcome == AIM_HIT);
    if (scored) fprintf(out, "%.17g", shot->verdict.pass);
    fprintf(out, ",%s\n", score_status_name(shot->status));
}

void report_shots(FILE *out, const report *results) {
    fputs(REPORT_SHOTS_COLUMNS "\n", out);
    const bout *end = results->bouts + results->behaviours * results->traces;
    for (const bout *b = results->bouts; b < end; b++)
        for (size_t i = 0; i < b->fired; i++) put_shot(out, b, &b->shots[i]);
}
