/* A session of play from start to finish: its clock, who moves the player, the files that are
 * dropped on it, and leaving it without losing work. */
#include "play/play_session.h"

#include <stdlib.h>
#include <string.h>

#define SLOW_MOTION 0.2
#define LONGEST_FRAME 0.25 /* After a longer stall the game skips the time, and does not race. */
#define POLL_INTERVAL 0.1  /* Seconds between looks at the scripts and the scene. */
#define LIST_INTERVAL 0.5  /* Seconds between looks in the folders for new files. */

const player_input NO_INPUT[MAX_PLAYERS];

/* ---- Opening and closing ---- */

play_session *session_create(const stock_folders *stock, const char *scene, const path_list *given,
                             FILE *out, FILE *err) {
    play_session *session = calloc(1, sizeof *session);
    if (!session) return NULL;
    session->stock = *stock;
    session->notices = (ui_notices){.out = out, .err = err};
    session->log.notices = &session->notices;
    session->given = *given;
    session->given_scene = formatted("%s", scene);
    for (int i = 0; i < given->count; i++)
        path_list_add(&session->script_folders, path_folder(given->at[i].text).text);
    if (session_open_scene(session, scene)) return session;
    session_destroy(session);
    return NULL;
}

void session_destroy(play_session *session) {
    if (!session) return;
    if (session->recorder.trace)
        recorder_toggle(&session->recorder, session->game->world, &session->notices);
    game_destroy(session->game);
    copies_clear(&session->copies);
    shelf_clear(&session->shelf);
    hash_free(&session->file_kinds);
    bytes_free(&session->scene_source);
    bytes_free(&session->scene_last_read);
    bytes_free(&session->edits.base);
    free(session->edits.undo.items);
    free(session);
}

/* ---- Leaving ---- */

bool session_scene_is_unsaved(const play_session *session) {
    return session->edits.unsaved || session_has_unsaved_sliders(session);
}

static bool has_unsaved_work(const play_session *session) {
    return session_scene_is_unsaved(session) || shelf_unsaved_text(&session->shelf).text[0];
}

/* A reload keeps the shelf, so that needs no saving then. */
static bool save_before_leaving(play_session *session) {
    if (session_scene_is_unsaved(session) && !session_save_scene(session)) return false;
    return session->leaving.reason == LEAVING_TO_RELOAD ||
           shelf_save(&session->shelf, &session->notices);
}

void session_quit(play_session *session) {
    if (session->leaving.has_quit) return;
    if (has_unsaved_work(session))
        session_ask(session, LEAVING_TO_QUIT);
    else
        session->leaving.has_quit = true;
}

void session_quit_at_once(play_session *session) {
    if (session->leaving.has_quit) return;
    session->leaving.has_quit = true;
    if (session_scene_is_unsaved(session) && !session_save_copy(session))
        for (int i = 0; i < session->game->scene.turret_count; i++) session_shelve(session, i);
    shelf_save(&session->shelf, &session->notices);
}

void session_change_scene(play_session *session, const char *path) {
    session->leaving.next = formatted("%s", path);
    if (has_unsaved_work(session))
        session_ask(session, LEAVING_TO_OPEN);
    else
        session_open_scene(session, session->leaving.next.text);
}

void session_answer(play_session *session, ui_answer answer) {
    leaving_reason reason = session->leaving.reason;
    if (reason == STAYING || (answer == ANSWER_SAVE && !save_before_leaving(session))) return;
    session->leaving.reason = STAYING;
    if (answer == ANSWER_STAY) return;
    session->edits.unsaved = false;
    if (reason == LEAVING_TO_QUIT) session->leaving.has_quit = true;
    if (reason == LEAVING_TO_OPEN) session_open_scene(session, session->leaving.next.text);
    if (reason == LEAVING_TO_RELOAD && answer == ANSWER_DISCARD) session_reload_scene(session);
}

/* ---- Who moves the player ---- */

void session_set_pilot(play_session *session, pilot_kind pilot) {
    session->game->bodies[YOU].pilot = pilot;
    session->ghost_runs = false;
    notify(&session->notices, "Pilot: %s", PILOT_NAMES[pilot]);
}

void session_set_movement(play_session *session, body_movement movement) {
    session->game->bodies[YOU].movement = movement;
    notify(&session->notices, "Movement: %s, %s", MOVEMENT_NAMES[movement],
           MOVEMENT_ABOUT[movement]);
}

static void start_ghost(play_session *session) {
    session->ghost_runs = true;
    session->paused = false;
    session->ghost_step = session->past.count - 1; /* The next step wraps round to the first. */
    compare_before(session);
    fair_scores_update(session);
}

void session_toggle_ghost(play_session *session) {
    if (session->ghost_runs) {
        session->ghost_runs = false;
        notify(&session->notices, "Ghost off");
    } else if (compare_take_play(session)) {
        start_ghost(session);
        notify(&session->notices, "Ghost: looping the last %.0f s. Move to take over.",
               past_play_seconds(&session->past));
    } else {
        notify(&session->notices,
               "Move about for a few seconds first: the ghost repeats your movement");
    }
}

bool session_load_ghost(play_session *session, const char *trace_path) {
    past_play *past = &session->past;
    message_text why;
    if (!past_play_load(past, trace_path, &session->game->scene.field, &why))
        return complain(&session->notices, "%s", why.text);
    start_ghost(session);
    notify(&session->notices, "Ghost: looping %s%.0f s of %s%s", past->cut ? "the first " : "",
           past_play_seconds(past), path_name(trace_path),
           past->scale != 1 ? formatted(", scaled by %.2g to fit", past->scale).text : "");
    return true;
}

/* ---- Dropped files ---- */

/* A scene as bare as `return {}` has nothing that the catalogue could know it by. */
static bool reads_as_scene(play_session *session, const char *path) {
    scene_error ignored;
    file_bytes source = file_read(path);
    bool reads = source.data && scene_parse(&session->draft, path, source,
                                            session->stock.folders[STOCK_BEHAVIOUR], &ignored);
    bytes_free(&source);
    return reads;
}

/* A Lua file that does not load could be either a scene or a behaviour. So its error is shown, and
 * it is opened once it has been mended. */
bool session_open_file(play_session *session, const char *path) {
    if (!path_ends(path, ".lua")) return session_load_ghost(session, path);
    lua_file_kind kind = catalogue_kind(path, &session->drop_error);
    session->undecided_drop.text[0] = '\0';
    if (kind == FILE_SCENE || (kind == FILE_UNDECIDED && reads_as_scene(session, path))) {
        session_change_scene(session, path);
        return true;
    }
    if (kind != FILE_BEHAVIOUR) {
        session->undecided_drop = formatted("%s", path);
        session->error = session->drop_error;
        return complain(&session->notices, "%s", session->error.what.text);
    }
    path_list_add(&session->script_folders, path_folder(path).text);
    catalogue_update(session);
    if (session_selection(session) >= 0)
        session_set_script(session, path);
    else
        session_add_turret(session, path, scene_free_place(&session->game->scene));
    return true;
}

static void retry_dropped_file(play_session *session) {
    file_path path = session->undecided_drop;
    if (!path.text[0]) return;
    lua_file_kind kind = catalogue_kind(path.text, &session->drop_error);
    if (kind == FILE_SCENE || kind == FILE_BEHAVIOUR) session_open_file(session, path.text);
}

/* A file on the command line that did not load was given a turret, as a faulty behaviour is. If it
 * turns out to be a scene once it is mended, it is played as one. */
static void retry_given_files(play_session *session) {
    path_list *given = &session->given;
    for (int i = 0; i < given->count && !session->given_scene.text[0]; i++) {
        if (catalogue_known_kind(session, given->at[i].text) != FILE_SCENE) continue;
        session->given_scene = given->at[i];
        memmove(&given->at[i], &given->at[i + 1], (size_t)(--given->count - i) * sizeof *given->at);
        session_change_scene(session, session->given_scene.text);
    }
}

/* ---- The clock ---- */

void session_step(play_session *session, const player_input inputs[MAX_PLAYERS]) {
    scene_game *game = session->game;
    if (input_acts(&inputs[0])) session->ghost_runs = false;
    if (input_acts(&inputs[1])) game_add_partner(game);
    if (session->ghost_runs) {
        session->ghost_step = (session->ghost_step + 1) % session->past.count;
        past_play_step(&session->past, session->ghost_step, game);
    } else {
        if (session->recent.count == 0) recent_play_add(&session->recent, game); /* The start. */
        game_play(game, inputs);
        recent_play_add(&session->recent, game);
    }
    recorder_add(&session->recorder, game, &session->notices);
}

static void watch_files(play_session *session) {
    if (is_due(&session->notices, &session->polled_at, POLL_INTERVAL)) session_poll(session);
    if (!is_due(&session->notices, &session->listed_at, LIST_INTERVAL)) return;
    catalogue_update(session);
    if (session->leaving.reason != STAYING) return;
    retry_dropped_file(session);
    retry_given_files(session);
}

void session_advance(play_session *session, double seconds,
                     const player_input inputs[MAX_PLAYERS]) {
    session->notices.clock += seconds;
    watch_files(session);
    if (!session_waits(session))
        session->unstepped_seconds +=
            fmin(seconds, LONGEST_FRAME) * (session->slow ? SLOW_MOTION : 1);
    while (session->unstepped_seconds >= STEP) {
        session_step(session, inputs);
        session->unstepped_seconds -= STEP;
    }
    script_log_preview(&session->log, session->game);
}
