/* Reruns the same movement on each side of a change. */
#include "compare.h"

#include <stdarg.h>

#include "standings.h"

enum { FEW_TURRETS = 24 }; /* As many as can be rerun between two frames. */

bool compare_take_track(Studio *studio) {
    if (!studio->ghosting) history_copy(&studio->history, &studio->track);
    const Game *game = studio->game;
    int index = studio_selection(studio), own = index < 0 ? 0 : game->scene.turrets[index].wave;
    int now = game->fight.wave - (game->fight.stage == STAGE_PAUSE);
    studio->track.wave = own > 0 ? own : now > 0 ? now : game->scene.wave_count > 0;
    return studio->track.count >= SHORTEST_TRACK;
}

void compare_before(Studio *studio) {
    Comparison *comparison = &studio->comparison;
    *comparison = (Comparison){.scored = compare_take_track(studio) && !studio->laying_out};
    if (!comparison->scored) return;
    comparison->seconds = track_seconds(&studio->track);
    comparison->before = rerun(studio->game, &studio->track, &studio->snapshot);
    comparison->after = comparison->before;
}

static void score_after(Studio *studio) {
    Comparison *comparison = &studio->comparison;
    /* Even with nothing to score, this puts a newly chosen script in the snapshot. */
    const Track *track = comparison->scored ? &studio->track : NULL;
    comparison->after = rerun(studio->game, track, &studio->snapshot);
    comparison->owed = false;
}

void compare_after(Studio *studio, const char *format, ...) {
    Comparison *comparison = &studio->comparison;
    va_list arguments;
    va_start(arguments, format);
    vprint_to(comparison->change, sizeof comparison->change, format, arguments);
    va_end(arguments);
    comparison->paired = comparison->scored;
    comparison->owed = true;
    if (studio->game->scene.turret_count <= FEW_TURRETS) score_after(studio);
}

void compare_report(Studio *studio) {
    if (studio->comparison.owed) score_after(studio);
    standings_update(studio);
    const Comparison *comparison = &studio->comparison;
    Tally before = score_of(&comparison->before, studio->selected);
    Tally after = score_of(&comparison->after, studio->selected);
    if (comparison->paired)
        studio_say(studio, "%s: %s hit %d of %d before, %d of %d after", comparison->change,
                   studio->selected == NOBODY ? "all turrets" : "this turret", before.hits,
                   before.shots, after.hits, after.shots);
    else if (comparison->change[0])
        studio_say(studio, "%s", comparison->change);
}
