/* Reads scenes, and starts games from them. */
#include "loading.h"

#include <errno.h>
#include <string.h>

#include "catalogue.h"

static bool parse_scene_file(Studio *studio, Scene *scene) {
    const char *path = studio->scene_path.text;
    studio->scene_source = file_read(path);
    if (!studio->scene_source.data) return fail(&studio->scene_error.what, "%s", strerror(errno));
    return scene_parse(scene, path, studio->scene_source, studio->stock.folders[STOCK_BEHAVIOUR],
                       &studio->scene_error);
}

static void print_scene_error(const Studio *studio) {
    const SceneError *error = &studio->scene_error;
    Path line = error->line > 0 ? path_of(":%d", error->line) : (Path){""};
    if (studio->log.err)
        fprintf(studio->log.err, "arena: %s%s: %s\n", studio->scene_path.text, line.text,
                error->what.text);
}

bool studio_read_scene(Studio *studio, Scene *scene) {
    const char *path = studio->scene_path.text;
    studio->scene_error = (SceneError){0};
    bytes_free(&studio->scene_source);
    scene_clear(scene);
    if (!*path) {
        print_to(scene->about, sizeof scene->about,
                 "Edit your script: it reloads, and the aim changes as you play.");
        scene->bodies[YOU].pilot = PILOT_ZIGZAG;
    } else if (!parse_scene_file(studio, scene)) {
        print_scene_error(studio);
        return false;
    }
    if (studio->preset.chosen) print_to(scene->preset, NAME_SIZE, "%s", studio->preset.name);
    if (!*path || strcmp(path, studio->given_scene.text) == 0) scene_assign(scene, &studio->given);
    return true;
}

/* A preset from the command line has a complaint of its own. */
static void check_preset(Studio *studio) {
    Warning now = {0}, *shown = &studio->log.warnings.scene;
    Message why;
    if (!studio->preset.chosen && !game_check_preset(studio->game, &why))
        now.text = now.headline = headline(studio->scene_path.text, 0, why.text);
    if (now.text.text[0] && strcmp(now.text.text, shown->text.text) != 0 && studio->log.err)
        fprintf(studio->log.err, "arena: warning: %s\n", now.text.text);
    *shown = now;
}

void studio_find_fault(Studio *studio) {
    check_preset(studio);
    const Game *game = studio->game;
    const SceneError *scene = &studio->scene_error;
    studio->fault = fault_at(studio->scene_path.text, scene->line, scene->what.text);
    for (int i = 0; i < game->scene.turret_count && !studio->fault.what.text[0]; i++) {
        aim_message error = aim_behaviour_error_message(game->world, game->turrets[i].behaviour);
        studio->fault = fault_at(error.file, error.line, error.what);
    }
}

static bool start_game(Studio *studio, const Scene *scene) {
    Game *game = game_create(scene, script_log_start(&studio->log));
    if (!game) return false;
    game_destroy(studio->game);
    studio->game = game;
    Message why;
    if (!recorder_follow(&studio->recorder, game->world, &why)) studio_complain(studio, &why);
    studio->pinned = 0;
    studio->wall = NOBODY;
    studio->wave = (int)clamp(studio->wave, scene->wave_count > 0, scene->wave_count);
    snapshot_clear(&studio->snapshot);
    snapshot_refresh(&studio->snapshot, game);
    for (int i = 0; i < scene->turret_count; i++) {
        if (!game_apply_params(game, i, &why)) {
            Message located =
                headline(studio->scene_path.text[0] ? studio->scene_path.text : NULL, 0, why.text);
            studio_complain(studio, &located);
        }
        list_add(&studio->folders, path_folder(scene->turrets[i].script.text).text);
    }
    studio_preview(studio);
    return true;
}

void studio_forget_edits(Studio *studio) {
    Edits *edits = &studio->edits;
    Bytes source = studio->scene_error.what.text[0] ? (Bytes){0} : studio->scene_source;
    bytes_free(&edits->base);
    if (source.data) edits->base = (Bytes){print_new("%s", source.data), source.size};
    edits->unsaved = false;
    for (int i = 0; i < MAX_TURRETS; i++) edits->origins[i] = i;
}

bool studio_restart_game(Studio *studio, const Scene *scene) {
    int selection = studio_selection(studio); /* The new game numbers its turrets from 0. */
    Body you = studio->game->bodies[YOU];
    bool same_pilot = studio->game->scene.bodies[YOU].pilot == scene->bodies[YOU].pilot;
    studio->selected = selection < scene->turret_count ? selection : NOBODY;
    if (!start_game(studio, scene)) return false;
    if (same_pilot && you.pilot == PILOT_YOU) {
        studio->game->bodies[YOU].pilot = PILOT_YOU;
        studio->game->bodies[YOU].movement = you.movement;
    }
    return true;
}

static void forget_play(Studio *studio) {
    studio->history.count = studio->history.still = 0;
    studio->ghosting = false;
    studio->comparison = (Comparison){0};
}

void studio_restart(Studio *studio) {
    studio->draft = studio->game->scene;
    studio_restart_game(studio, &studio->draft);
    forget_play(studio);
    studio->paused = false;
}

bool studio_open_scene(Studio *studio, const char *path) {
    Scene *scene = &studio->draft;
    studio->scene_path = path_of("%s", path);
    studio->preset = studio->given_preset;
    studio->wave = 0;
    if (!studio->game) studio->given_scene = studio->scene_path;
    if (*path) list_add(&studio->own_scenes, path);
    studio_read_scene(studio, scene);
    if (!start_game(studio, scene)) return false;

    studio_forget_edits(studio);
    studio->laying_out = false;
    studio->selected = scene->turret_count == 1 ? 0 : NOBODY;
    forget_play(studio);
    studio_list_files(studio);
    studio_find_fault(studio);
    return true;
}
