/* Eval's results as CSV, with a row for each shot that was fired. */
#include "cli/report/shots.h"

#include "cli/report/escape.h"

/* For a recording, its source. Otherwise NULL. */
static const fight_shot *source_of(const behaviour_results *b, size_t which,
                                   const duel_shot *shot) {
    return b->fights ? &b->fights[which].shots->items[shot->id] : NULL;
}

static void put_shot(FILE *out, const behaviour_results *b, size_t which, const duel_shot *shot) {
    const fight_shot *source = source_of(b, which, shot);
    const char *own =
        source ? b->fights[which].fight->cast.behaviours.items[source->behaviour].file : "";
    fprintf(out, "%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,", shot->time, shot->origin.x,
            shot->origin.y, shot->velocity.x, shot->velocity.y, shot->origin.z, shot->velocity.z);
    escape_csv(out, b->traces[which].label);
    fputc(',', out);
    escape_csv(out, b->behaviour->path ? b->behaviour->label : own);
    bool scored = shot->fate.outcome != AIM_VOID;
    fprintf(out, ",%d,%d,%d,", shot->pellet, scored, shot->fate.outcome == AIM_HIT);
    if (scored) fprintf(out, "%.17g", shot->fate.pass);
    fprintf(out, ",%s", score_status_name(shot->status));
    if (source) fprintf(out, ",%u,%u", source->shooter + 1, source->target + 1);
    fputc('\n', out);
}

void report_shots(FILE *out, const report *all) {
    fputs(all->played ? REPORT_SHOTS_COLUMNS ",shooter,target\n" : REPORT_SHOTS_COLUMNS "\n", out);
    const behaviour_results *first = all->failure ? all->played : all->behaviours;
    for (const behaviour_results *b = first; b < first + (all->failure ? 1 : all->count); b++)
        for (size_t i = 0; i < b->count; i++)
            for (size_t shot = 0; shot < b->results[i].fired; shot++)
                put_shot(out, b, i, &b->results[i].shots[shot]);
}
