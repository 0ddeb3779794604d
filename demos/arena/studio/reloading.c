/* Polls the files, and compares each new version with the last. */
#include "reloading.h"

#include "compare.h"
#include "loading.h"
#include "sliders.h"

#define LIST_INTERVAL 0.5

static void restart_from(Studio *studio, Scene *scene) {
    const Scene *old = &studio->game->scene;
    for (int i = 0; i < old->turret_count; i++) {
        int origin = studio->edits.origins[i];
        if (origin >= 0 && origin < scene->turret_count &&
            path_same(scene->turrets[origin].script.text, old->turrets[i].script.text))
            scene->turrets[origin].tuned = old->turrets[i].tuned;
    }
    Body you = studio->game->bodies[YOU];
    bool yours = you.pilot == PILOT_YOU && !studio->laying_out && scene->wave_count == 0 &&
                 old->bodies[YOU].pilot == scene->bodies[YOU].pilot;
    Vec start = scene->bodies[YOU].start;
    if (yours) scene->bodies[YOU].start = you.position;

    compare_before(studio);
    if (!studio_restart_game(studio, scene)) return;
    studio->game->scene.bodies[YOU].start = start;
    studio_forget_edits(studio);
    for (int i = 0; i < MAX_TURRETS; i++) studio->comparison.before.ids[i] = i;
    compare_after(studio, "Reloaded %s", path_name(studio->scene_path.text));
    compare_report(studio);
}

void studio_reload_scene(Studio *studio) {
    if (!studio_read_scene(studio, &studio->draft)) return;
    if (!studio->edits.unsaved)
        restart_from(studio, &studio->draft);
    else if (!bytes_equal(studio->scene_source, studio->edits.base))
        studio_ask(studio, LEAVING_TO_RELOAD);
}

/* Acting on two equal reads in a row waits out an editor that truncates and then writes. */
static void poll_scene(Studio *studio) {
    Bytes now = file_read(studio->scene_path.text);
    bool settled = now.data && bytes_equal(now, studio->scene_last_read);
    bytes_free(&studio->scene_last_read);
    studio->scene_last_read = now;
    if (settled && !bytes_equal(now, studio->scene_source)) studio_reload_scene(studio);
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
    if (studio->leaving == STAYING) poll_scene(studio);
    if (studio->clock - studio->listed_at >= LIST_INTERVAL) studio_list_files(studio);
    studio_find_fault(studio);
}
