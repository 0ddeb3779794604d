/* Opens scenes and dropped files, and follows the saves made to them. */
#include <errno.h>
#include <string.h>

#include "studio.h"

#define LIST_INTERVAL 0.5

static void hear(void *user, aim_log_level level, const char *message) {
    Studio *studio = user;
    if (level == AIM_LOG_ERROR && studio->err) fprintf(studio->err, "arena: %s\n", message);
    if (level == AIM_LOG_PRINT && studio->out) fprintf(studio->out, "%s\n", message);
}

static void find_fault(Studio *studio) {
    const Sim *sim = studio->sim;
    studio->fault = fault_from(studio->scene_error.text, studio->scene_path.text);
    for (int i = 0; i < sim->scene.turret_count && !studio->fault.what.text[0]; i++) {
        const char *error = aim_behaviour_error(sim->world, sim->turrets[i].behaviour);
        if (error) studio->fault = fault_from(error, sim->scene.turrets[i].script.text);
    }
}

void studio_list_files(Studio *studio) {
    studio->listed_at = studio->clock;
    studio->scripts.count = studio->scenes.count = 0;
    for (int i = 0; i < studio->folders.count; i++)
        list_add_scripts(&studio->scripts, studio->folders.at[i].text);
    if (studio->cast.count > 0) list_add(&studio->scenes, "");
    list_add_scripts(&studio->scenes, studio->data.scenes.text);
    for (int i = 0; i < studio->own_scenes.count; i++)
        list_add(&studio->scenes, studio->own_scenes.at[i].text);
}

static bool read_scene(Studio *studio, Scene *scene) {
    const char *path = studio->scene_path.text;
    Message *why = &studio->scene_error;
    why->text[0] = '\0';
    bytes_free(&studio->scene_source);
    if (!*path) {
        *scene = (Scene){.about = "Save your script, and the aim changes as you play.",
                         .pilot = PILOT_ZIGZAG};
        scene_cast(scene, &studio->cast);
        return true;
    }
    studio->scene_source = file_read(path);
    bool ok = studio->scene_source.data ? scene_parse(scene, path, studio->scene_source,
                                                      studio->data.behaviours.text, why)
                                        : fail(why, "%s: %s", path, strerror(errno));
    if (!ok) hear(studio, AIM_LOG_ERROR, why->text);
    if (ok && strcmp(path, studio->cast_scene.text) == 0) scene_cast(scene, &studio->cast);
    return ok;
}

static bool play(Studio *studio, const Scene *scene) {
    Sim *sim = sim_create(scene, (SimHooks){.user = studio, .log = hear});
    if (!sim) return false;
    sim_destroy(studio->sim);
    studio->sim = sim;
    studio->pinned = 0;
    snapshot_clear(&studio->snapshot);
    snapshot_refresh(&studio->snapshot, sim);
    for (int i = 0; i < scene->turret_count; i++) {
        Message why;
        if (!turret_apply(sim, i, &why)) studio->notice = (Notice){why, true, studio->clock};
        list_add(&studio->folders, path_folder(scene->turrets[i].script.text).text);
    }
    turrets_preview(sim);
    return true;
}

bool studio_open_scene(Studio *studio, const char *path) {
    Scene scene = {0};
    studio->scene_path = path_of("%s", path);
    if (!studio->sim) studio->cast_scene = studio->scene_path;
    if (*path) list_add(&studio->own_scenes, path);
    read_scene(studio, &scene);
    if (!play(studio, &scene)) return false;

    studio->selected = scene.turret_count == 1 ? 0 : NOBODY;
    studio->history.count = studio->history.still = 0;
    studio->ghosting = false;
    studio->comparison = (Comparison){0};
    studio_list_files(studio);
    find_fault(studio);
    return true;
}

/* A save of the scene restarts it, but keeps the sliders, and the stick if you had it. */
static void reload_scene(Studio *studio) {
    Scene scene = {0};
    if (!read_scene(studio, &scene)) return;
    const Scene *old = &studio->sim->scene;
    for (int i = 0; i < scene.turret_count && i < old->turret_count; i++)
        if (path_same(scene.turrets[i].script.text, old->turrets[i].script.text))
            scene.turrets[i].tuned = old->turrets[i].tuned;
    bool yours = studio->sim->player.pilot == PILOT_YOU && old->pilot == scene.pilot;
    if (yours) scene.start = studio->sim->player.position;

    /* The new sim numbers its turrets from 0. */
    int selection = studio_selection(studio);
    compare_before(studio);
    if (!play(studio, &scene)) return;
    for (int i = 0; i < MAX_TURRETS; i++) studio->comparison.before.ids[i] = i;
    studio->selected = selection < scene.turret_count ? selection : NOBODY;
    if (yours) studio->sim->player.pilot = PILOT_YOU;
    compare_after(studio, "Reloaded %s", path_name(studio->scene_path.text));
    compare_report(studio);
}

/* Acting on two equal reads in a row waits out an editor that truncates and then writes. */
static void poll_scene(Studio *studio) {
    Bytes now = file_read(studio->scene_path.text);
    bool settled = now.data && bytes_equal(now, studio->scene_glimpse);
    bytes_free(&studio->scene_glimpse);
    studio->scene_glimpse = now;
    if (settled && !bytes_equal(now, studio->scene_source)) reload_scene(studio);
}

/* A file that no turret runs is one that scripts require, and any of them may have changed. */
static void restart_tallies(Sim *sim, const char *saved) {
    bool required = list_find(&sim->scripts, saved) < 0;
    for (int i = 0; i < sim->scene.turret_count; i++)
        if (required || path_same(sim->scene.turrets[i].script.text, saved))
            turret_restart_tally(sim, i);
}

/* Names a file that differs from the snapshot's copy, and restarts the hit rates that it made. */
static Path note_saves(Studio *studio) {
    const Snapshot *snapshot = &studio->snapshot;
    Path name = path_of("a script");
    for (int i = 0; i < snapshot->paths.count; i++) {
        const char *path = snapshot->paths.at[i].text;
        Bytes now = file_read(path);
        if (!bytes_equal(now, snapshot->files[i])) {
            restart_tallies(studio->sim, path);
            name = path_of("%s", path_name(path));
        }
        bytes_free(&now);
    }
    return name;
}

static void poll_scripts(Studio *studio) {
    Sim *sim = studio->sim;
    if (aim_world_reload(sim->world) == 0) return;
    compare_before(studio);
    Path changed = note_saves(studio);
    snapshot_refresh(&studio->snapshot, sim);
    studio_drop_stale_tuning(studio);
    compare_after(studio, "Reloaded %s", changed.text);
    compare_report(studio);
}

void studio_poll(Studio *studio) {
    studio->polled_at = studio->clock;
    poll_scripts(studio);
    poll_scene(studio);
    if (studio->clock - studio->listed_at >= LIST_INTERVAL) studio_list_files(studio);
    find_fault(studio);
}

static bool is_scene(const Studio *studio, const char *path) {
    Scene scene;
    Message ignored;
    Bytes source = file_read(path);
    bool parses =
        source.data && scene_parse(&scene, path, source, studio->data.behaviours.text, &ignored);
    bytes_free(&source);
    return parses;
}

bool studio_open_file(Studio *studio, const char *path) {
    if (!path_ends(path, ".lua")) return studio_load_ghost(studio, path);
    if (is_scene(studio, path)) return studio_open_scene(studio, path);
    list_add(&studio->folders, path_folder(path).text);
    studio_list_files(studio);
    if (studio_selection(studio) >= 0)
        studio_set_script(studio, path);
    else
        studio_add_turret(studio, path, scene_free_place(&studio->sim->scene));
    return true;
}
