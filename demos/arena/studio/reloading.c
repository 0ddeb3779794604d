/* Polls the files, and compares each new version with the last. */
#include "reloading.h"

#include "compare.h"
#include "loading.h"
#include "sliders.h"

#define LIST_INTERVAL 0.5

/* A reload of the scene restarts it, but keeps the sliders, and the stick if you had it. */
static void reload_scene(Studio *studio) {
    static Scene scene;
    if (!studio_read_scene(studio, &scene)) return;
    const Scene *old = &studio->game->scene;
    for (int i = 0; i < scene.turret_count && i < old->turret_count; i++)
        if (path_same(scene.turrets[i].script.text, old->turrets[i].script.text))
            scene.turrets[i].tuned = old->turrets[i].tuned;
    bool yours = studio->game->bodies[YOU].pilot == PILOT_YOU &&
                 old->bodies[YOU].pilot == scene.bodies[YOU].pilot;
    if (yours) scene.bodies[YOU].start = studio->game->bodies[YOU].position;

    /* The new game numbers its turrets from 0. */
    int selection = studio_selection(studio);
    compare_before(studio);
    if (!studio_start_game(studio, &scene)) return;
    for (int i = 0; i < MAX_TURRETS; i++) studio->comparison.before.ids[i] = i;
    studio->selected = selection < scene.turret_count ? selection : NOBODY;
    if (yours) studio->game->bodies[YOU].pilot = PILOT_YOU;
    compare_after(studio, "Reloaded %s", path_name(studio->scene_path.text));
    compare_report(studio);
}

/* Acting on two equal reads in a row waits out an editor that truncates and then writes. */
static void poll_scene(Studio *studio) {
    Bytes now = file_read(studio->scene_path.text);
    bool settled = now.data && bytes_equal(now, studio->scene_last_read);
    bytes_free(&studio->scene_last_read);
    studio->scene_last_read = now;
    if (settled && !bytes_equal(now, studio->scene_source)) reload_scene(studio);
}

/* A file that no turret runs is one that scripts require, and any of them may have changed. */
static void restart_tallies(Game *game, const char *changed) {
    bool required = list_find(&game->scripts, changed) < 0;
    for (int i = 0; i < game->scene.turret_count; i++)
        if (required || path_same(game->scene.turrets[i].script.text, changed))
            game_restart_tally(game, i);
}

/* Names a file that differs from the snapshot's copy, and restarts the hit rates that it made. */
static Path note_changed_files(Studio *studio) {
    const Snapshot *snapshot = &studio->snapshot;
    Path name = path_of("a script");
    for (int i = 0; i < snapshot->paths.count; i++) {
        const char *path = snapshot->paths.at[i].text;
        Bytes now = file_read(path);
        if (!bytes_equal(now, snapshot->files[i])) {
            restart_tallies(studio->game, path);
            name = path_of("%s", path_name(path));
        }
        bytes_free(&now);
    }
    return name;
}

static void poll_scripts(Studio *studio) {
    Game *game = studio->game;
    if (aim_world_reload(game->world) == 0) return;
    compare_before(studio);
    Path changed = note_changed_files(studio);
    snapshot_refresh(&studio->snapshot, game);
    studio_rebase_tuning(studio, true);
    compare_after(studio, "Reloaded %s", changed.text);
    compare_report(studio);
}

void studio_poll(Studio *studio) {
    studio->polled_at = studio->clock;
    poll_scripts(studio);
    poll_scene(studio);
    if (studio->clock - studio->listed_at >= LIST_INTERVAL) studio_list_files(studio);
    studio_find_fault(studio);
}
