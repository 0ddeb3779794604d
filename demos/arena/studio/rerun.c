/* Plays a track in a world of its own, from a snapshot of the scripts. */
#include "rerun.h"

#include "playtest/scene/fight.h"

static Game *start_on(const Scene *laid, const Track *track, Snapshot *snapshot) {
    static Scene scene;
    scene = *laid;
    scene.bodies[YOU].start = track_place(track, 0);
    int wave = track->wave < scene.wave_count ? track->wave : scene.wave_count;
    if (wave > 0) scene.waves[wave - 1].pause = 0;
    Game *game = snapshot_game(snapshot, &scene);
    if (!game || wave == 0) return game;
    game->fight.wave = wave - 1;
    fight_begin(game);
    fight_advance(game);
    return game;
}

Rerun rerun_scene(const Scene *scene, const Track *track, Snapshot *snapshot) {
    Game *game = track ? start_on(scene, track, snapshot) : snapshot_game(snapshot, scene);
    if (!game) return (Rerun){0};
    for (int i = 1; track && i < track->count; i++) track_play(track, i, game);

    Rerun result = {.count = scene->turret_count};
    for (int i = 0; i < result.count; i++) {
        result.tallies[i] = game->turrets[i].hit_rate.tally;
        if (aim_behaviour_error(game->world, game->turrets[i].behaviour)) result.faulty = true;
    }
    game_destroy(game);
    return result;
}

Rerun rerun(const Game *live, const Track *track, Snapshot *snapshot) {
    Rerun result = rerun_scene(&live->scene, track, snapshot);
    for (int i = 0; i < result.count; i++) result.ids[i] = live->turrets[i].id;
    return result;
}

Tally score_of(const Rerun *result, int id) {
    Tally sum = {0};
    for (int i = 0; i < result->count; i++) {
        if (id >= 0 && result->ids[i] != id) continue;
        sum.hits += result->tallies[i].hits;
        sum.shots += result->tallies[i].shots;
    }
    return sum;
}
