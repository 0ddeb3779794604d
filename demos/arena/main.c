/* The arena: play against behaviours or view a recording, see why each shot went where it did, and
 * tune the scripts. This file reads the command line, and gives the window a screen to run. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "play/play_screen.h"
#include "playtest/options.h"
#include "replay/replay_screen.h"
#include "ui/stops.h"

enum { EXIT_FAULT = 1, EXIT_WRONG_CALL = 2 };

#define FIRST_SCENE "fight"

/* The default with counted frames or a ghost, where nobody is there to start the first scene. */
#define UNATTENDED_SCENE "circle"

typedef struct start_time {
    bool given;
    double seconds;
} start_time;

typedef struct arena_options {
    path_list scripts;
    const char *trace, *scene, *recording, *preset, *screenshot; /* NULL if not given. */
    long frames; /* With 0, the arena runs until its window is closed. */
    bool help, version;

    /* Where and how a recording is first shown. */
    start_time at;
    long shot; /* From 1, or 0 if not given. */
    bool mirror;
} arena_options;

/* ---- The command line ---- */

static bool take_file(void *out, const char *word, message_text *why) {
    arena_options *options = out;
    if (!*word || strlen(word) >= SHORT_TEXT_SIZE / 2)
        return fail(why, "a file name is empty or too long");
    if (is_recording(word)) {
        if (options->recording) return fail(why, "only one recording can be shown");
        options->recording = word;
    } else if (path_ends(word, ".csv") || path_ends(word, ".tsv") || path_ends(word, ".txt")) {
        if (options->trace) return fail(why, "the ghost can run only one trace");
        options->trace = word;
    } else if (path_ends(word, ".lua") && catalogue_kind(word, NULL) == FILE_SCENE) {
        if (options->scene) return fail(why, "%s is a scene, and only one can be played", word);
        options->scene = word;
    } else {
        path_list_add(&options->scripts, word);
    }
    return options->scripts.count <= MAX_TURRETS ||
           fail(why, "the field holds at most %d behaviours", MAX_TURRETS);
}

static const char *read_count(const char *text, void *field) {
    char *end;
    errno = 0;
    long count = *(long *)field = strtol(text, &end, 10);
    return errno == 0 && !*end && count > 0 ? NULL : "a whole number from 1";
}

/* Takes seconds, minutes:seconds, or hours:minutes:seconds. */
static const char *read_time(const char *text, void *field) {
    double seconds = 0;
    char *end = NULL;
    for (int parts = 0; parts < 3 && (!end || *end == ':'); parts++) {
        const char *start = end ? end + 1 : text;
        seconds = 60 * seconds + (*start >= '0' && *start <= '9' ? strtod(start, &end) : NAN);
    }
    *(start_time *)field = (start_time){true, seconds};
    return end && !*end && isfinite(seconds) ? NULL : "a time, such as 90 or 1:30.5";
}

static const flag FLAGS[] = {
    {"Flags", "scene", "NAME", read_text, offsetof(arena_options, scene), 0,
     "a stock scene, or a scene's .lua file"},
    {NULL, "preset", "NAME", read_text, offsetof(arena_options, preset), 0,
     "the scripts' preset, such as hard, in place of the scene's"},
    {NULL, "frames", "N", read_count, offsetof(arena_options, frames), 0,
     "stop after N frames, each exactly 1/60 s of play"},
    {NULL, "screenshot", "FILE.bmp", read_text, offsetof(arena_options, screenshot), 0,
     "write the last frame"},
    {NULL, "help", NULL, NULL, offsetof(arena_options, help), 0, "print this"},
    {NULL, "version", NULL, NULL, offsetof(arena_options, version), 0, "print the version"},
    {"Flags for a recording", "at", "TIME", read_time, offsetof(arena_options, at), 0,
     "open paused at this time, such as 90 or 1:30.5"},
    {NULL, "shot", "N", read_count, offsetof(arena_options, shot), 0, "open at this shot"},
    {NULL, "mirror", NULL, NULL, offsetof(arena_options, mirror), 0,
     "mirror the map, for a game whose y runs down the screen"},
};

static const command_syntax SYNTAX = {
    .flags = FLAGS, .flag_count = sizeof FLAGS / sizeof *FLAGS, .take_file = take_file};

static void print_usage(FILE *out) {
    fputs(
        "Usage: arena [BEHAVIOUR...] [TRACE] [--scene=NAME] [--preset=NAME] [FLAG...]\n"
        "       arena FIGHT.aimrec [--preset=NAME] [FLAG...]\n"
        "\n"
        "Play against turrets that run aimkit behaviours, and tune them. Keys are listed on "
        "screen.\n"
        "\n"
        "  BEHAVIOUR              a .lua script, or a stock one's name; reloaded when it changes\n"
        "  TRACE                  a .csv file of t,x,y for the ghost to run\n"
        "  FIGHT.aimrec           a recording of your own game, to watch and tune, even as it is "
        "written\n",
        out);
    options_list(&SYNTAX, out);
    fputs("\nKeys for a recording:\n", out);
    replay_keys_help(out);
    fputs("\nVariables:\n"
          "  AIMKIT_DATA            the folder that holds behaviours/ and scenes/, or a checkout\n"
          "  AIMKIT_FONT            a font file to use\n"
          "\n"
          "Example: arena my.lua --scene=squad\n",
          out);
}

static bool read_options(arena_options *options, int argc, char **argv, message_text *why) {
    if (!options_read(&SYNTAX, argc - 1, argv + 1, options, why)) return false;
    if (options->help) return true;
    if (!options->recording && (options->at.given || options->shot || options->mirror))
        return fail(why, "--at, --shot and --mirror are for a recording");
    if (options->recording && (options->scene || options->trace || options->scripts.count > 0))
        return fail(why, "a recording brings its own scripts and players; to try another script on "
                         "it, use aimkit eval");
    if (options->preset && strlen(options->preset) >= NAME_SIZE)
        return fail(why, "--preset takes a name of up to %d bytes", NAME_SIZE - 1);
    return !options->screenshot || path_ends(options->screenshot, ".bmp") ||
           fail(why, "--screenshot writes a BMP file, so its name must end in .bmp");
}

static bool no_such_scene(const stock_folders *stock, const char *name, message_text *why) {
    if (strpbrk(name, PATH_SEPARATORS "."))
        return fail(why, "the scene's file %s is missing", name);
    path_list scenes = {0};
    short_text names = {""};
    path_list_add_scripts(&scenes, stock->folders[STOCK_SCENE]);
    for (int i = 0; i < scenes.count; i++)
        append_item(&names, ", ", path_stem(scenes.at[i].text).text);
    return fail(why, "there is no scene \"%s\" among %s%s", name, names.text,
                stock_hint(stock, STOCK_SCENE, STOCK_SCENE, name).text);
}

/* Turns bare names into paths. Scripts with no scene get the open field, whose path is empty. */
static bool find_files(arena_options *options, const stock_folders *stock, file_path *scene,
                       message_text *why) {
    for (int i = 0; i < options->scripts.count; i++) {
        file_path *script = &options->scripts.at[i];
        if (!path_exists(script->text))
            *script = stock_or_path(stock, STOCK_BEHAVIOUR, script->text);
    }
    *scene = (file_path){""};
    if (!options->scene && options->scripts.count > 0) return true;
    const char *usual = options->frames > 0 || options->trace ? UNATTENDED_SCENE : FIRST_SCENE;
    const char *name = options->scene ? options->scene : usual;
    *scene = stock_or_path(stock, STOCK_SCENE, name);
    return path_exists(scene->text) || no_such_scene(stock, name, why);
}

/* ---- The window ---- */

/* The sessions that are open, or NULL. Both are open while a dropped recording is shown. */
static play_session *open_play;
static replay_session *open_replay;

static void save_open_work(void) {
    if (open_replay) playback_quit_at_once(open_replay);
    if (open_play) session_quit_at_once(open_play);
}

/* With no display, SDL falls back on a driver that shows nothing. That is wanted only for counted
 * frames, or if SDL_VIDEODRIVER asks for it. */
static bool open_window(ui_window *window, const arena_options *options, message_text *why) {
    if (!window_open(window, why)) return false;
    stops_catch(save_open_work);
    if (!window->unseen || options->frames > 0 || getenv("SDL_VIDEODRIVER")) return true;
    if (options->recording)
        return fail(why, "there is no display; try aimkit eval %s", options->recording);
    return fail(why, "there is no display; try aimkit eval, or --frames=N --screenshot=FILE.bmp");
}

static bool take_screenshot(const ui_window *window, const arena_options *options,
                            message_text *why) {
    return !options->screenshot || window_screenshot(window, options->screenshot, why);
}

/* ---- Viewing a recording ---- */

static bool open_recording(replay_screen *replay, const arena_options *options, message_text *why) {
    replay_session *session = &replay->session;
    session->notices = (ui_notices){.out = stdout, .err = stderr};
    session->preset = options->preset;
    replay->mirrored = options->mirror;
    if (!playback_open(session, options->recording, why)) return false;
    uint32_t shots = session->recording->log.count;
    if ((unsigned long)options->shot > shots)
        return fail(why, "%s has only %u shots", options->recording, shots);
    if (options->shot > 0) playback_go_to_shot(session, (uint64_t)options->shot);
    if (options->at.given) {
        playback_seek(session, options->at.seconds);
        playback_pause(session);
    }
    return true;
}

/* Opens the window too, unless play has already opened it. */
static bool view_recording(ui_window *window, const arena_options *options, message_text *why) {
    replay_screen *replay = calloc(1, sizeof *replay);
    if (!replay) return fail(why, "out of memory");
    bool ok = open_recording(replay, options, why) &&
              (window->window || open_window(window, options, why));
    if (ok) replay_screen_open(replay, &window->ui);
    open_replay = &replay->session;
    ok = ok && window_run(window, &replay->screen, options->frames, why);
    open_replay = NULL;
    if (ok) replay_print_scores(replay);
    playback_quit_at_once(&replay->session);
    ok = ok && take_screenshot(window, options, why);
    if (ok && replay->session.damage.text[0]) ok = fail(why, "%s", replay->session.damage.text);
    playback_close(&replay->session);
    free(replay);
    return ok;
}

/* ---- Playing ---- */

/* A recording that is dropped on play takes the window over. Quitting the recording quits play too,
 * which then asks about its own unsaved work. */
static void view_dropped_recording(ui_window *window, play_screen *play) {
    static arena_options options;
    message_text why;
    options.recording = play->dropped_recording.text;
    if (!view_recording(window, &options, &why))
        complain(&play->session->notices, "%s", why.text);
    else if (!window->signalled)
        session_quit(play->session);
    if (window->signalled) session_quit_at_once(play->session);
}

static void print_play_scores(const play_session *session) {
    const scene_game *game = session->game;
    if (fair_scores_apply(session)) puts(FAIR_SCORES_ABOUT);
    for (int i = 0; i < game->scene.turret_count; i++) {
        if (game->turrets[i].presence == TURRET_AWAITED) continue;
        short_text name = path_stem(game->scene.turrets[i].script.text);
        short_text params = turret_params_text(&game->scene.turrets[i], " ", " · ");
        if (params.text[0]) append_item(&name, " · ", params.text);
        const score *total = session_score(session, i);
        printf("%s: %zu of %zu shots hit\n", name.text, total->hits, total->scored);
    }
}

/* However play ends, even if the window fails, whatever is still unsaved goes to a new file. */
static bool play_in_window(ui_window *window, play_session *session, const arena_options *options,
                           message_text *why) {
    static play_screen play;
    play_screen_open(&play, &window->ui, session);
    open_play = session;
    bool ok = open_window(window, options, why);
    while (ok && (ok = window_run(window, &play.screen, options->frames, why)) &&
           window->handing_over && !session->leaving.has_quit)
        view_dropped_recording(window, &play);
    session_quit_at_once(session);
    open_play = NULL;
    if (ok) print_play_scores(session);
    return ok && take_screenshot(window, options, why);
}

/* ---- The program ---- */

static int quit_with(int status, const message_text *why) {
    fprintf(stderr, "arena: %s\n", printable(why->text).text);
    if (status == EXIT_WRONG_CALL) fputs("Try arena --help.\n", stderr);
    return status;
}

static int play_scene(ui_window *window, arena_options *options, const char *program) {
    stock_folders stock;
    file_path scene;
    message_text why = {"cannot create a world"};
    if (!stock_locate(&stock, STOCK_SCENE, getenv("AIMKIT_DATA"), program, &why))
        return quit_with(EXIT_FAULT, &why);
    if (!find_files(options, &stock, &scene, &why)) return quit_with(EXIT_WRONG_CALL, &why);
    play_session *session = session_create(&stock, scene.text, &options->scripts, stdout, stderr);
    if (!session) return quit_with(EXIT_FAULT, &why);

    int status = 0;
    if (options->preset) session_give_preset(session, options->preset);
    if (options->trace && !session_load_ghost(session, options->trace))
        status = EXIT_FAULT;
    else if (!play_in_window(window, session, options, &why))
        status = quit_with(EXIT_FAULT, &why);
    session_destroy(session);
    return status;
}

static int run_arena(int argc, char **argv) {
    static arena_options options;
    static ui_window window;
    message_text why;
    int status = 0;
    stream_flush_each_line(stdout);
    if (!read_options(&options, argc, argv, &why)) return quit_with(EXIT_WRONG_CALL, &why);
    if (options.screenshot && !output_may_replace(options.screenshot, &SCREENSHOT, &why))
        return quit_with(EXIT_FAULT, &why);
    if (options.help)
        print_usage(stdout);
    else if (options.version)
        puts("arena " AIM_VERSION);
    else if (!options.recording)
        status = play_scene(&window, &options, argv[0]);
    else if (!view_recording(&window, &options, &why))
        status = quit_with(EXIT_FAULT, &why);
    window_close(&window);
    return status;
}

int main(int argc, char **argv) {
    return system_run(run_arena, argc, argv);
}
