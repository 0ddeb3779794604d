/* Eval's results as CSV, with a row for each shot that was fired. */
#include "cli/report/shots.h"

#include "cli/report/escape.h"

static void put_shot(FILE *out, const input *behaviour, const input *trace_file,
                     const duel_shot *shot) {
    fprintf(out, "%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,", shot->time, shot->origin.x,
            shot->origin.y, shot->velocity.x, shot->velocity.y, shot->origin.z, shot->velocity.z);
    escape_csv(out, trace_file->label);
    fputc(',', out);
    escape_csv(out, behaviour->label);
    bool scored = shot->fate.outcome != AIM_VOID;
    fprintf(out, ",%d,%d,%d,", shot->pellet, scored, shot->fate.outcome == AIM_HIT);
    if (scored) fprintf(out, "%.17g", shot->fate.pass);
    fprintf(out, ",%s\n", score_status_name(shot->status));
}

void report_shots(FILE *out, const report *all) {
    fputs(REPORT_SHOTS_COLUMNS "\n", out);
    for (const behaviour_results *b = all->behaviours; b < all->behaviours + all->count; b++)
        for (size_t i = 0; i < b->count; i++)
            for (size_t shot = 0; shot < b->results[i].fired; shot++)
                put_shot(out, b->behaviour, &b->traces[i], &b->results[i].shots[shot]);
}
