/* Where a turret stands can matter more than its script, so each plays from the same places. */
#include "standings.h"

/* Shares of the way from the middle of the field to its edge. */
static const Vec PLACES[] = {{0, 0.8, 0}, {0.85, 0, 0}, {0, -0.8, 0}, {-0.85, 0, 0}};

bool standings_apply(const Studio *studio) {
    return studio->ghosting && !studio->scene_path.text[0] && studio->game->scene.turret_count > 1;
}

static Tally standing(Studio *studio, int index) {
    Scene *alone = &studio->draft;
    Tally sum = {0};
    alone->turret_count = 1;
    alone->turrets[0] = studio->game->scene.turrets[index];
    for (const Vec *place = PLACES; place < PLACES + COUNT(PLACES); place++) {
        alone->turrets[0].position =
            xy(place->x * alone->field.half.x, place->y * alone->field.half.y);
        Tally tally = rerun_scene(alone, &studio->track, &studio->snapshot).tallies[0];
        sum = (Tally){sum.hits + tally.hits, sum.shots + tally.shots};
    }
    return sum;
}

void standings_update(Studio *studio) {
    if (!standings_apply(studio)) return;
    studio->draft = studio->game->scene;
    for (int i = 0; i < studio->game->scene.turret_count; i++)
        studio->standings[i] = standing(studio, i);
}

Tally studio_tally(const Studio *studio, int index) {
    return standings_apply(studio) ? studio->standings[index]
                                   : studio->game->turrets[index].hit_rate.tally;
}
