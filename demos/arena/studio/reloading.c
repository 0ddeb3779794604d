/* Polls the files, and compares each new version with the last. */
#include "reloading.h"

#include "catalogue.h"
#include "compare.h"
#include "loading.h"
#include "sliders.h"

#define LIST_INTERVAL 0.5 /* Seconds between looks in the folders for new files. */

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
    /* The new game numbers its turrets from 0. */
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

static Path file_names(const PathList *paths) {
    Path names = {""};
    for (int i = 0; i < paths->count; i++)
        names = path_of("%s%s%s", names.text, i ? ", " : "", path_name(paths->at[i].text));
    return names;
}

static void poll_scripts(Studio *studio) {
    Game *game = studio->game;
    PathList *reloaded = &studio->log.reloaded;
    reloaded->count = 0;
    if (aim_world_reload(game->world) == 0) return;
    compare_before(studio);
    for (int i = 0; i < game->scene.turret_count; i++)
        if (list_find(reloaded, game->scene.turrets[i].script.text) >= 0)
            game_restart_tally(game, i);
    snapshot_refresh(&studio->snapshot, game);
    studio_rebase_tuning(studio, true);
    compare_after(studio, "Reloaded %s", file_names(reloaded).text);
    compare_report(studio);
}

void studio_poll(Studio *studio) {
    studio->polled_at = studio->clock;
    poll_scripts(studio);
    if (studio->leaving == STAYING) poll_scene(studio);
    if (studio->clock - studio->listed_at >= LIST_INTERVAL) studio_list_files(studio);
    studio_find_fault(studio);
}
