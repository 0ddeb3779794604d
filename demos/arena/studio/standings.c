/* Where a turret stands can matter more than its script, so each plays from the same places. */
#include "standings.h"

#include <stdlib.h>

/* Shares of the way from the middle of the field to its edge. */
static const Vec PLACES[] = {{0, 0.8, 0}, {0.85, 0, 0}, {0, -0.8, 0}, {-0.85, 0, 0}};

bool standings_apply(const Studio *studio) {
    return studio->ghosting && !studio->scene_path.text[0] && studio->game->scene.turret_count > 1;
}

static Tally standing(Studio *studio, Scene *alone, int index) {
    Tally sum = {0};
    alone->turret_count = 1;
    alone->turrets[0] = studio->game->scene.turrets[index];
    for (const Vec *place = PLACES; place < PLACES + COUNT(PLACES); place++) {
        alone->turrets[0].position = xy(place->x * FIELD_HALF_WIDTH, place->y * FIELD_HALF_HEIGHT);
        Tally tally = rerun_scene(alone, &studio->track, &studio->snapshot).tallies[0];
        sum = (Tally){sum.hits + tally.hits, sum.shots + tally.shots};
    }
    return sum;
}

void standings_update(Studio *studio) {
    Scene *alone = standings_apply(studio) ? malloc(sizeof *alone) : NULL;
    if (!alone) return;
    *alone = studio->game->scene;
    for (int i = 0; i < studio->game->scene.turret_count; i++)
        studio->standings[i] = standing(studio, alone, i);
    free(alone);
}

Tally studio_tally(const Studio *studio, int index) {
    return standings_apply(studio) ? studio->standings[index]
                                   : studio->game->turrets[index].hit_rate.tally;
}
