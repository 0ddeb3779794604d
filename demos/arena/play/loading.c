/* Opens scenes and starts games from them, and reloads the scripts and the scene when their files
 * change. */
#include "play/play_session.h"

#include <errno.h>
#include <string.h>

/* ---- Reading a scene ---- */

static bool parse_scene_file(play_session *session) {
    const char *path = session->scene_path.text;
    scene_error *fault = &session->scene_fault;
    session->scene_source = file_read(path);
    if (!session->scene_source.data)
        fail(&fault->what, "%s", strerror(errno));
    else if (scene_parse(&session->draft, path, session->scene_source,
                         session->stock.folders[STOCK_BEHAVIOUR], fault))
        return true;
    if (session->notices.err)
        fprintf(session->notices.err, "arena: %s%s: %s\n", path,
                fault->line > 0 ? formatted(":%d", fault->line).text : "", fault->what.text);
    return false;
}

/* Reads `scene_path` into `draft`. After a failure the draft is an empty field, and `scene_fault`
 * says why. */
static bool read_scene(play_session *session) {
    const char *path = session->scene_path.text;
    scene_def *scene = &session->draft;
    session->scene_fault = (scene_error){0};
    bytes_free(&session->scene_source);
    scene_clear(scene);
    if (!*path) {
        print_to(scene->about, sizeof scene->about,
                 "Edit your script: it reloads, and the aim changes as you play.");
        scene->bodies[YOU].pilot = PILOT_ZIGZAG;
    } else if (!parse_scene_file(session)) {
        return false;
    }
    if (session->preset.chosen) print_to(scene->preset, NAME_SIZE, "%s", session->preset.name);
    if (!*path || strcmp(path, session->given_scene.text) == 0)
        scene_assign(scene, &session->given);
    return true;
}

/* Warns if no script has the scene's own preset. One that the designer chose is not checked here,
 * since the list offers only real presets and session_give_preset has its own complaint. */
static void check_preset(play_session *session) {
    shown_warning now = {0}, *shown = &session->log.scene_warning;
    message_text why;
    if (!session->preset.chosen && !game_check_preset(session->game, &why))
        now.text = now.headline = headline(session->scene_path.text, 0, why.text);
    if (now.text.text[0] && strcmp(now.text.text, shown->text.text) != 0 && session->notices.err)
        fprintf(session->notices.err, "arena: warning: %s\n", now.text.text);
    *shown = now;
}

/* One error is shown at a time: a dropped file's, or else the scene's, or else a script's. */
static void find_error(play_session *session) {
    const scene_game *game = session->game;
    const scene_error *fault = &session->scene_fault;
    check_preset(session);
    session->error = session->undecided_drop.text[0]
                         ? session->drop_error
                         : error_at(session->scene_path.text, fault->line, fault->what.text);
    for (int i = 0; i < game->scene.turret_count && !session->error.what.text[0]; i++) {
        aim_message error = aim_behaviour_error_message(game->world, game->turrets[i].behaviour);
        session->error = error_at(error.file, error.line, error.what);
    }
}

/* ---- Starting a game from the draft ---- */

static bool start_game(play_session *session) {
    const scene_def *scene = &session->draft;
    const char *path = session->scene_path.text;
    scene_game *game = game_create(scene, script_log_start(&session->log));
    if (!game) return false;
    game_destroy(session->game);
    session->game = game;
    recorder_follow(&session->recorder, game->world, &session->notices);
    session->pinned = 0;
    session->selected_wall = NOTHING_SELECTED;
    session->shown_wave = (int)clamp(session->shown_wave, scene->wave_count > 0, scene->wave_count);
    copies_clear(&session->copies);
    copies_refresh(&session->copies, game);
    for (int i = 0; i < scene->turret_count; i++) {
        message_text why;
        if (!game_apply_params(game, i, &why))
            complain(&session->notices, "%s", headline(*path ? path : NULL, 0, why.text).text);
        path_list_add(&session->script_folders, path_folder(scene->turrets[i].script.text).text);
    }
    script_log_preview(&session->log, game);
    return true;
}

/* Keeps the selection. A player who had taken over from the autopilot stays in control. */
static bool restart_game(play_session *session) {
    const scene_def *scene = &session->draft;
    int index = session_selection(session); /* In the new game, each turret's id is its index. */
    game_body you = session->game->bodies[YOU];
    bool same_pilot = session->game->scene.bodies[YOU].pilot == scene->bodies[YOU].pilot;
    session->selected = index < scene->turret_count ? index : NOTHING_SELECTED;
    if (!start_game(session)) return false;
    if (same_pilot && you.pilot == PILOT_YOU) {
        session->game->bodies[YOU].pilot = PILOT_YOU;
        session->game->bodies[YOU].movement = you.movement;
    }
    return true;
}

static void forget_play(play_session *session) {
    session->recent.count = session->recent.idle_steps = 0;
    session->ghost_runs = false;
    session->comparison = (play_comparison){0};
}

void session_forget_edits(play_session *session) {
    scene_edits *edits = &session->edits;
    file_bytes source = session->scene_fault.what.text[0] ? (file_bytes){0} : session->scene_source;
    bytes_free(&edits->base);
    if (source.data) edits->base = (file_bytes){print_new("%s", source.data), source.size};
    edits->unsaved = false;
    edits->undo.count = 0;
    for (int i = 0; i < MAX_TURRETS; i++) edits->origins[i] = i;
}

bool session_open_scene(play_session *session, const char *path) {
    session->scene_path = formatted("%s", path);
    session->preset = session->given_preset;
    session->shown_wave = 0;
    if (*path) path_list_add(&session->opened_scenes, path);
    read_scene(session);
    if (!start_game(session)) return false;
    session_forget_edits(session);
    shelf_clear(&session->shelf);
    session->laying_out = false;
    session->undecided_drop.text[0] = '\0';
    session->selected = session->draft.turret_count == 1 ? 0 : NOTHING_SELECTED;
    forget_play(session);
    catalogue_update(session);
    find_error(session);
    return true;
}

void session_restart(play_session *session) {
    session->draft = session->game->scene;
    restart_game(session);
    forget_play(session);
    session->paused = false;
}

/* ---- Undoing ---- */

/* Makes room in the draft for the turret that an edit removed. */
static void reopen_place(play_session *session, int index) {
    turret_def *turrets = session->draft.turrets;
    int *origins = session->edits.origins;
    for (int i = session->draft.turret_count; i > index; i--) {
        turrets[i] = turrets[i - 1];
        origins[i] = origins[i - 1];
    }
    for (uint32_t i = 0; i < session->shelf.count; i++)
        session->shelf.items[i].owner.turret += session->shelf.items[i].owner.turret >= index;
}

/* Puts the step's layout in the draft, and renumbers the shelf's owners to match. A turret that an
 * edit added is the last, so the smaller count drops it. */
static void draft_undo_step(play_session *session, const undo_step *step) {
    scene_def *scene = &session->draft;
    *scene = session->game->scene;
    if (step->turret_count > scene->turret_count) reopen_place(session, step->turret);
    if (step->turret >= 0) {
        scene->turrets[step->turret] = step->def;
        session->edits.origins[step->turret] = step->origin;
    }
    scene->turret_count = step->turret_count;
    for (uint32_t i = 0; i < session->shelf.count; i++) {
        int *turret = &session->shelf.items[i].owner.turret;
        if (*turret >= step->turret_count) *turret = NO_TURRET;
    }
    scene->field = step->field;
    for (int i = 0; i < step->body_count; i++) scene->bodies[i].start = step->starts[i];
}

void session_undo(play_session *session) {
    scene_edits *edits = &session->edits;
    if (edits->undo.count == 0) {
        notify(&session->notices, "Nothing to undo");
        return;
    }
    const undo_step *step = &edits->undo.items[--edits->undo.count];
    int count = session->game->scene.turret_count;
    for (int i = 0; i < count; i++) session_shelve(session, i);
    draft_undo_step(session, step);
    session->shown_wave = step->shown_wave;
    if (!restart_game(session)) return;
    for (int i = 0; i < step->turret_count; i++)
        session_unshelve(session, i, i == step->turret && step->turret_count > count);
    session_select(session, step->turret >= 0 ? step->turret : NOTHING_SELECTED);
    forget_play(session);
    edits->unsaved = step->unsaved;
    notify(&session->notices, "Undone");
}

/* ---- Reloading ---- */

void session_ask(play_session *session, leaving_reason reason) {
    session->leaving.reason = reason;
    if (session->notices.out)
        fprintf(session->notices.out, "The %s not saved: answer in the window\n",
                session->edits.unsaved ? "layout is" : "sliders are");
}

/* Shelves every turret's sliders under the index that the turret has in the draft. A turret that
 * the draft lacks, or gives another script, counts as removed. Sets `kept` for the rest. */
static void shelve_for_draft(play_session *session, bool kept[MAX_TURRETS]) {
    const scene_def *old = &session->game->scene, *scene = &session->draft;
    int new_index[MAX_TURRETS];
    for (int i = 0; i < old->turret_count; i++) {
        int origin = session->edits.origins[i];
        bool stays = origin >= 0 && origin < scene->turret_count &&
                     path_same(scene->turrets[origin].script.text, old->turrets[i].script.text);
        new_index[i] = stays ? origin : NO_TURRET;
        if (stays) kept[origin] = true;
        session_shelve(session, i);
    }
    for (uint32_t i = 0; i < session->shelf.count; i++) {
        int *turret = &session->shelf.items[i].owner.turret;
        if (*turret != NO_TURRET) *turret = new_index[*turret];
    }
}

/* In a scene with no waves, a player who is in control stays in place. */
static void restart_from_new_source(play_session *session) {
    const scene_def *old = &session->game->scene;
    scene_def *scene = &session->draft;
    const game_body *you = &session->game->bodies[YOU];
    aim_vec3 start = scene->bodies[YOU].start;
    if (you->pilot == PILOT_YOU && !session->laying_out && scene->wave_count == 0 &&
        old->bodies[YOU].pilot == scene->bodies[YOU].pilot)
        scene->bodies[YOU].start = you->position;

    bool kept[MAX_TURRETS] = {false};
    compare_before(session);
    shelve_for_draft(session, kept);
    if (!restart_game(session)) return;
    for (int i = 0; i < scene->turret_count; i++) session_unshelve(session, i, !kept[i]);
    session->game->scene.bodies[YOU].start = start;
    session_forget_edits(session);
    /* The new game numbers its turrets from 0, so the scores from before must be renumbered. */
    for (int i = 0; i < MAX_TURRETS; i++) session->comparison.before.ids[i] = i;
    compare_after(session, "Reloaded %s", path_name(session->scene_path.text));
    compare_report(session);
}

void session_reload_scene(play_session *session) {
    if (!read_scene(session)) return;
    if (!session->edits.unsaved)
        restart_from_new_source(session);
    else if (!bytes_equal(session->scene_source, session->edits.base))
        session_ask(session, LEAVING_TO_RELOAD);
}

/* Some editors empty a file and then write it, so this acts only on two equal reads in a row. */
static void poll_scene(play_session *session) {
    file_bytes now = file_read(session->scene_path.text);
    bool settled = now.data && bytes_equal(now, session->scene_last_read);
    bytes_free(&session->scene_last_read);
    session->scene_last_read = now;
    if (settled && !bytes_equal(now, session->scene_source)) session_reload_scene(session);
}

/* "Before" is scored while the copies still hold the scripts' old versions. */
static void poll_scripts(play_session *session) {
    scene_game *game = session->game;
    path_list *reloaded = &session->log.reloaded;
    reloaded->count = 0;
    if (aim_world_reload(game->world) == 0) return;
    compare_before(session);
    for (int i = 0; i < game->scene.turret_count; i++)
        if (path_list_find(reloaded, game->scene.turrets[i].script.text) >= 0)
            game_restart_score(game, i);
    copies_refresh(&session->copies, game);
    session_rebase_tuning(session, true);

    short_text names = {""};
    for (int i = 0; i < reloaded->count; i++)
        append_item(&names, ", ", path_name(reloaded->at[i].text));
    compare_after(session, "Reloaded %s", names.text);
    compare_report(session);
}

void session_poll(play_session *session) {
    poll_scripts(session);
    if (session->leaving.reason == STAYING) poll_scene(session);
    find_error(session);
}
