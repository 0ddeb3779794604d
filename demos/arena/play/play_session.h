/* A session of play, without its window: the live game, what is selected in it, and the designer's
 * changes to it. None of this needs SDL. The sections name the files that implement them, and each
 * of those files uses only the ones before it. */
#ifndef ARENA_PLAY_SESSION_H
#define ARENA_PLAY_SESSION_H

#include "playtest/scene/game.h"
#include "playtest/scene/scene_file.h"
#include "playtest/stock.h"
#include "tuning/shelf.h"

enum { NOTHING_SELECTED = -1 };
enum { MOST_STEPS = 1025 }; /* The most in an attack, and one for the weapon's interval. */

/* ---- Errors, warnings and prints: script_log.c ---- */

enum { ERROR_LINES = 3, ERROR_COLUMNS = 200 };
enum { MAX_WARNINGS = 128 }; /* The screen keeps this many. The terminal gets every warning. */

/* An error in a script or a scene, with the lines of source around it. */
typedef struct shown_error {
    message_text what; /* "file:line: what", without the folder. Empty if there is no error. */
    int line;          /* 0 if the error names no line. */
    int first_line, line_count;
    char lines[ERROR_LINES][ERROR_COLUMNS];
} shown_error;

typedef struct shown_warning {
    aim_behaviour behaviour;
    message_text headline; /* "file:line: what", without the folder. */
    message_text text;     /* The whole message, whose folder tells two files of one name apart. */
} shown_warning;

typedef struct printed_lines {
    char text[2048]; /* Each line ends with a newline. */
    bool cut;        /* More was printed than would fit. */
} printed_lines;

typedef struct script_log {
    const ui_notices *notices; /* For its clock, and for the terminal's streams. */
    path_list reloaded;        /* The scripts that have reloaded since this list was emptied. */

    int warning_count;
    shown_warning warnings[MAX_WARNINGS]; /* A warning stands until its script reloads. */
    shown_warning scene_warning;          /* About the scene itself. Empty if there is none. */

    bool in_preview;
    printed_lines this_preview, last_preview, shown_preview;
    double next_preview_at; /* The earliest time at which more of the previews' prints may show. */
} script_log;

/* Both take the fields of an aim_message. The error is empty if `what` is NULL or empty. */
message_text headline(const char *file, int line, const char *what);
shown_error error_at(const char *file, int line, const char *what);

/* Forgets the last game's warnings, and gives the options that bring a new game's messages here. */
game_options script_log_start(script_log *log);

/* Runs game_preview, and thins out what the scripts print during it. */
void script_log_preview(script_log *log, scene_game *game);

/* Lists the warnings of the behaviours that turrets now run, each once. Returns how many. */
int script_log_warnings(const script_log *log, const scene_game *game,
                        const shown_warning *list[MAX_WARNINGS]);

/* ---- What the players did, kept to be played again: past_play.c ---- */

enum {
    RECENT_STEPS = 20 * STEPS_PER_SECOND,
    LONGEST_PAST_PLAY = 120 * STEPS_PER_SECOND, /* This many steps can be rerun in one frame. */
    SHORTEST_PAST_PLAY = 2 * STEPS_PER_SECOND   /* A first shot needs this long to be judged. */
};

/* Where each player was in one step, and what it did there. A partner whose input is not `placed`
 * is left to its autopilot. */
typedef struct played_step {
    player_input of[MAX_PLAYERS];
} played_step;

typedef struct recent_play {
    long count;                     /* How many steps have ever been added. */
    int idle_steps;                 /* For how many steps no player has moved or fired. */
    played_step ring[RECENT_STEPS]; /* Step n is at n % RECENT_STEPS. */
} recent_play;

/* A copy of the recent play, or a trace. Changes are scored on it, and the ghost repeats it. */
typedef struct past_play {
    int count;
    played_step steps[LONGEST_PAST_PLAY];
    int wave;     /* In a scene with waves, the wave that it is played against. */
    double scale; /* What a trace's lengths were multiplied by, to fit the field. */
    bool cut;     /* The trace was longer than LONGEST_PAST_PLAY. */
} past_play;

/* Writes the player's movement to a trace, and the whole game to a recording beside the trace. */
typedef struct play_recorder {
    FILE *trace; /* NULL when nothing is being recorded. */
    file_path trace_path, recording_path;
    long rows;
} play_recorder;

void recent_play_add(recent_play *recent, const scene_game *game); /* The step just played. */
void past_play_copy(past_play *past, const recent_play *recent);
bool past_play_load(past_play *past, const char *trace_path, const scene_field *field,
                    message_text *why);
void past_play_step(const past_play *past, int step, scene_game *game);

static inline aim_vec3 past_play_place(const past_play *past, int step) {
    return past->steps[step].of[YOU].place;
}

static inline double past_play_seconds(const past_play *past) {
    return past->count * STEP;
}

/* recorder_toggle starts or stops recording. The other two do nothing unless a recording is under
 * way. Each of the three gives a notice if it fails. */
void recorder_toggle(play_recorder *recorder, aim_world *world, ui_notices *notices);
void recorder_follow(const play_recorder *recorder, aim_world *new_world, ui_notices *notices);
void recorder_add(play_recorder *recorder, const scene_game *game, ui_notices *notices);

/* ---- The session ---- */

/* The scripts as they were when first read, so that "before" can still be played after a reload. */
typedef struct script_copies {
    path_list paths;
    file_bytes sources[MAX_LISTED];
} script_copies;

/* Each turret's score when the past play is rerun in a world of its own. */
typedef struct rerun_scores {
    int count;
    int ids[MAX_TURRETS];
    score scores[MAX_TURRETS];
    bool had_error; /* A script failed, so some of the shots were plain leads. */
} rerun_scores;

/* The same past play, scored on each side of the latest change. */
typedef struct play_comparison {
    bool scored;       /* There was enough play to score. */
    bool paired;       /* A change has been made since, so `before` and `after` are a pair. */
    bool after_is_due; /* `after` is out of date, since a crowded scene waits for a drag's end. */
    rerun_scores before, after;
    double seconds;
    char change[96]; /* In words, such as "gap = 2". */
} play_comparison;

typedef struct preset_choice {
    bool chosen; /* If false, the scene's own preset is used. */
    char name[NAME_SIZE];
} preset_choice;

/* The layout as it was before one edit. An edit changes at most one turret, so only that is kept.
 */
typedef struct undo_step {
    scene_field field;
    int body_count, turret_count, shown_wave;
    aim_vec3 starts[MAX_BODIES];
    int turret, origin; /* The index of the turret that was selected, or -1; and its origin. */
    turret_def def;
    bool unsaved;
} undo_step;

/* What the mouse has done to the scene since the scene was read. */
typedef struct scene_edits {
    bool unsaved;
    file_bytes base;          /* The source that was edited. The open field has none. */
    int origins[MAX_TURRETS]; /* Each turret's index in `base`, or -1 for a new turret. */
    LIST(undo_step) undo;     /* The newest is last. */
} scene_edits;

typedef struct play_session {
    stock_folders stock;
    ui_notices notices;
    ui_leaving leaving;
    script_log log;
    shown_error error;

    /* The scripts that were named on the command line, and the scene that they were given to. */
    path_list given;
    file_path given_scene;
    preset_choice given_preset;

    path_list scripts, scenes; /* What the drop-down lists offer. */
    path_list script_folders;  /* Every folder that a script has come from. */
    path_list opened_scenes;   /* Every scene that has been opened, wherever it is. */
    hash_table file_kinds;     /* Caches the lua_file_kind of each file in those folders. */
    file_path undecided_drop;  /* A dropped file that will be opened once it loads, or "". */
    shown_error drop_error;    /* Why that file does not load. */
    double polled_at, listed_at;

    /* With an empty path, play is on the open field, where each given script has a turret. */
    file_path scene_path;
    file_bytes scene_source;    /* The source that was last run. */
    file_bytes scene_last_read; /* What the file held at the last look. */
    scene_error scene_fault;
    preset_choice preset;
    scene_edits edits;
    slider_shelf shelf; /* The sliders of other behaviours and presets, and of removed turrets. */
    scene_def draft;    /* Room to read or copy a scene in, since one is too large for the stack. */

    scene_game *game;
    script_copies copies;
    bool paused, slow;
    bool laying_out;          /* The game is held at its start, to be rearranged. */
    double unstepped_seconds; /* Game time that has passed, but is less than a step. */

    int selected;      /* A turret's id, or NOTHING_SELECTED. */
    int selected_wall; /* While laying out: a wall's index, or NOTHING_SELECTED. */
    int shown_wave;    /* While laying out: the wave whose turrets are shown. */
    uint64_t pinned;   /* The serial of the shot to explain. With 0, the newest is explained. */

    recent_play recent;
    past_play past;
    bool ghost_runs; /* The ghost is the past play, looped in place of the player. */
    int ghost_step;
    play_comparison comparison;
    score fair_scores[MAX_TURRETS];
    play_recorder recorder;

    /* Whether Write can reach the preset in use, and a hash of what that answer depends on. */
    bool reaches_preset;
    uint64_t reaches_preset_key;
} play_session;

/* ---- The selected turret and shot: selection.c ---- */

bool session_waits(const play_session *session); /* Whether the game's time is standing still. */

/* Whether a turret is on the field now or, while laying out, in the wave that is shown. */
bool session_shows(const play_session *session, int index);

void session_select(play_session *session, int id);
int session_selection(const play_session *session);            /* An index in `turrets`, or -1. */
turret_def *session_selected_def(const play_session *session); /* NULL if none is selected. */

/* What the selected turret is doing, such as "tracking; fires in 0.4 s". */
short_text session_attack_text(const play_session *session);

const run_shot *session_shot(const play_session *session); /* The shot to explain, or NULL. */
void session_pin(play_session *session, const run_shot *shot);
void session_pin_next(play_session *session, int direction); /* -1 for older, 1 for newer. */

/* The index of the turret that was lately granted a claim, or -1. A turret that has nobody to take
 * turns with does not count. */
int session_turn(const play_session *session);

/* ---- Before and after: compare.c ---- */

/* The file as it was when first asked for. The copies own the bytes. */
file_bytes copies_get(script_copies *copies, const char *path);
void copies_refresh(script_copies *copies, const scene_game *live);
void copies_clear(script_copies *copies);

/* Sets `past` to the recent play, unless the ghost is running. Returns false if `past` is too short
 * to score. */
bool compare_take_play(play_session *session);

/* Call compare_before, make a change, describe it to compare_after, and call compare_report to give
 * the notice. A drag calls compare_after at each move, and compare_report when it ends. */
void compare_before(play_session *session);
void compare_after(play_session *session, const char *format, ...) LIKE_PRINTF(2);
void compare_report(play_session *session);

/* The score of the turret with this id, or of all of them for NOTHING_SELECTED. */
score rerun_score(const rerun_scores *rerun, int id);

#define FAIR_SCORES_ABOUT "Each is scored alone on the ghost's whole run, from the same places."
bool fair_scores_apply(const play_session *session);
void fair_scores_update(play_session *session);

/* The score to show for a turret: its fair score if those apply, or else that of the live game. */
const score *session_score(const play_session *session, int index);

/* ---- The files to choose from: catalogue.c ---- */

typedef enum lua_file_kind {
    FILE_UNDECIDED, /* The file does not load, or gives nothing that tells what it is. */
    FILE_SCENE,
    FILE_BEHAVIOUR,
    FILE_TESTS
} lua_file_kind;

/* Unless `error` is NULL, it is set to why the file is not a behaviour. */
lua_file_kind catalogue_kind(const char *path, shown_error *error);

/* As catalogue_kind, but a file is loaded again only if it may have changed. */
lua_file_kind catalogue_known_kind(play_session *session, const char *path);

/* Lists the scenes and the behaviours. The designer's own behaviours come before the stock ones. */
void catalogue_update(play_session *session);

/* A bare name is a stock file, and anything else is a path. The file need not exist yet. */
file_path stock_or_path(const stock_folders *stock, stock_kind kind, const char *name);

/* ---- Tuning the selected turret: turret_tuning.c ---- */

typedef struct preset_names {
    int count;
    const char *at[MAX_PRESETS]; /* The first is "", for the defaults. They last until a reload. */
} preset_names;

int session_sliders(const play_session *session, param_slider sliders[MAX_PARAMS]);
void session_tune(play_session *session, const param_slider *slider, param_value value);
void session_reset_sliders(play_session *session);

/* False if the selected turret's script has not read its health, and so needs no slider for it. */
bool session_health_slider(const play_session *session, param_slider *slider);
void session_set_health(play_session *session, double health);

/* Applies tuned_rebase to every turret, after the scripts' own values have changed. */
void session_rebase_tuning(play_session *session, bool edited_by_hand);

/* Whether any slider in use stands where neither the scene nor its script would put it again. */
bool session_has_unsaved_sliders(const play_session *session);

/* Shelve a turret's sliders before its script or its preset changes, and unshelve them afterwards.
 * A turret that is new to its script `adopts` what a removed turret left, if it has none itself. */
void session_shelve(play_session *session, int index);
void session_unshelve(play_session *session, int index, bool adopts);

write_offer session_write_offer(play_session *session);
void session_write(play_session *session);

preset_names session_presets(const play_session *session);       /* Those of the scripts in play. */
int presets_find(const preset_names *presets, const char *name); /* -1 if it is not there. */
void session_set_preset(play_session *session, const char *name);  /* Until the next scene. */
void session_give_preset(play_session *session, const char *name); /* For every scene. */

/* The turret's own params in words, such as "lead = 0, gap = 2". */
short_text turret_params_text(const turret_def *def, const char *equals, const char *comma);

/* ---- Opening and reloading: loading.c ---- */

bool session_open_scene(play_session *session, const char *path); /* False if memory runs out. */
void session_restart(play_session *session); /* From the start, with every edit kept. */

/* Restarts the scene from its file, and keeps the sliders. With unsaved edits, it asks instead. */
void session_reload_scene(play_session *session);

/* Restarts from the layout that was before the last edit, with the sliders as they stand. */
void session_undo(play_session *session);

void session_poll(play_session *session); /* Reloads whichever files have changed. */
void session_ask(play_session *session, leaving_reason reason); /* Whether to save first. */
void session_forget_edits(play_session *session); /* The scene is now as `scene_source` has it. */

/* ---- Rearranging the scene: layout.c ---- */

void session_toggle_layout(play_session *session); /* Either way, the scene starts again. */

/* Keeps the layout for session_undo. Call it as a drag begins to move or shape something. Every
 * other edit below calls it for itself. */
void session_begin_edit(play_session *session);

void session_add_turret(play_session *session, const char *script, aim_vec3 position);

/* These act on the selected turret, if there is one. */
void session_move_turret(play_session *session, aim_vec3 position);
void session_set_script(play_session *session, const char *path);
void session_set_weapon(play_session *session, int weapon);
void session_remove_turret(play_session *session);

/* `from` and `to` are opposite corners. A new wall becomes the selected one. */
void session_add_wall(play_session *session, aim_vec3 from, aim_vec3 to);

/* These act on the selected wall, if there is one. */
void session_shape_wall(play_session *session, aim_vec3 from, aim_vec3 to);
void session_move_wall(play_session *session, aim_vec3 bottom_left);
void session_remove_wall(play_session *session);

void session_move_body(play_session *session, int index, aim_vec3 start);

/* ---- Saving the scene: save_layout.c ---- */

typedef struct save_place {
    file_path path;
    const char *why_elsewhere; /* Why that is not the scene's own file, or NULL. */
} save_place;

/* The scene's own file if nothing in that file would be lost, or else a new file. */
save_place session_save_place(const play_session *session);

/* Both saves give a notice of what they did. Play goes on in the file that was written. */
bool session_save_scene(play_session *session);
bool session_save_copy(play_session *session); /* To a new file, in any folder that takes one. */

/* ---- From start to finish: session.c ---- */

extern const player_input NO_INPUT[MAX_PLAYERS];

/* `scene` is a path, or "" for the open field. Either stream may be NULL. Returns NULL if memory
 * runs out. */
play_session *session_create(const stock_folders *stock, const char *scene, const path_list *given,
                             FILE *out, FILE *err);
void session_destroy(play_session *session);

/* Lets real time pass. A player who acts takes over from an autopilot or from the ghost, and a
 * second player joins by acting. */
void session_advance(play_session *session, double seconds, const player_input inputs[MAX_PLAYERS]);
void session_step(play_session *session, const player_input inputs[MAX_PLAYERS]);

void session_set_pilot(play_session *session, pilot_kind pilot);
void session_set_movement(play_session *session, body_movement movement);
void session_toggle_ghost(play_session *session);
bool session_load_ghost(play_session *session, const char *trace_path);
bool session_open_file(play_session *session, const char *path); /* A behaviour, scene or trace. */

/* Whether the layout or a slider in use is unsaved. Saving the scene keeps both. */
bool session_scene_is_unsaved(const play_session *session);

/* These two ask first, if a layout or a slider would be lost. */
void session_quit(play_session *session);
void session_change_scene(play_session *session, const char *path);
void session_answer(play_session *session, ui_answer answer); /* A failed save leaves it asking. */

/* For when nobody can be asked. Whatever would be lost is saved to a new file. */
void session_quit_at_once(play_session *session);

#endif
