/* Reads the command line. */
#include "options.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "playtest/options.h"
#include "playtest/replay/fight.h"
#include "playtest/scene/scene.h"
#include "studio/catalogue.h"
#include "viewer/screen/controls.h"

#define FIRST_SCENE "fight"
#define UNPLAYED_SCENE "circle" /* For counted frames or a ghost: nobody would start a fight. */

static bool is_scene_file(const char *path) {
    Bytes source = path_ends(path, ".lua") ? file_read(path) : (Bytes){0};
    bool is = source.data && looks_like_scene(source);
    bytes_free(&source);
    return is;
}

static bool add_file(void *out, const char *word, Message *why) {
    Options *options = out;
    if (!*word || strlen(word) >= PATH_SIZE / 2)
        return fail(why, "a file name is empty or too long");
    if (is_recording(word)) {
        if (options->viewing.recording) return fail(why, "only one recording can be shown");
        options->viewing.recording = word;
        return true;
    }
    if (path_ends(word, ".csv") || path_ends(word, ".tsv") || path_ends(word, ".txt")) {
        if (options->trace) return fail(why, "the ghost can run only one trace");
        options->trace = word;
        return true;
    }
    if (is_scene_file(word)) {
        if (options->scene) return fail(why, "%s is a scene, and only one can be played", word);
        options->scene = word;
        return true;
    }
    list_add(&options->scripts, word);
    return options->scripts.count <= MAX_TURRETS ||
           fail(why, "the field holds at most %d behaviours", MAX_TURRETS);
}

static const char *read_count(const char *text, void *field) {
    char *end;
    errno = 0;
    long count = *(long *)field = strtol(text, &end, 10);
    return errno == 0 && !*end && count > 0 ? NULL : "a whole number from 1";
}

static const char *read_moment(const char *text, void *field) {
    double seconds = 0;
    char *end = NULL;
    for (int parts = 0; parts < 3 && (!end || *end == ':'); parts++) {
        const char *start = end ? end + 1 : text;
        seconds = 60 * seconds + (*start >= '0' && *start <= '9' ? strtod(start, &end) : NAN);
    }
    *(StartTime *)field = (StartTime){true, seconds};
    return end && !*end && isfinite(seconds) ? NULL : "a time, such as 90 or 1:30.5";
}

static const flag FLAGS[] = {
    {"Flags", "scene", "NAME", read_text, offsetof(Options, scene), 0,
     "a stock scene, or a scene's .lua file"},
    {NULL, "preset", "NAME", read_text, offsetof(Options, preset), 0,
     "the scripts' preset, such as hard, in place of the scene's"},
    {NULL, "frames", "N", read_count, offsetof(Options, frames), 0,
     "stop after N frames, each exactly 1/60 s of play"},
    {NULL, "screenshot", "FILE.bmp", read_text, offsetof(Options, screenshot), 0,
     "write the last frame"},
    {NULL, "help", NULL, NULL, offsetof(Options, help), 0, "print this"},
    {NULL, "version", NULL, NULL, offsetof(Options, version), 0, "print the version"},
    {"Flags for a recording", "at", "TIME", read_moment, offsetof(Options, viewing.at), 0,
     "open paused at this time, such as 90 or 1:30.5"},
    {NULL, "shot", "N", read_count, offsetof(Options, viewing.shot), 0, "open at this shot"},
    {NULL, "mirror", NULL, NULL, offsetof(Options, viewing.mirror), 0,
     "mirror the map, for a game whose y runs down the screen"},
};

static const command_syntax SYNTAX = {
    .flags = FLAGS, .flag_count = sizeof FLAGS / sizeof *FLAGS, .take_file = add_file};

void options_usage(FILE *out) {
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
    controls_help(out);
    fputs("\nVariables:\n"
          "  AIMKIT_DATA            the folder that holds behaviours/ and scenes/, or a checkout\n"
          "  AIMKIT_FONT            a font file to use\n"
          "\n"
          "Example: arena my.lua --scene=squad\n",
          out);
}

static bool check_viewing(Options *options, Message *why) {
    Viewing *viewing = &options->viewing;
    viewing->preset = options->preset;
    viewing->screenshot = options->screenshot;
    viewing->frames = options->frames;
    if (!viewing->recording)
        return !(viewing->at.given || viewing->shot || viewing->mirror) ||
               fail(why, "--at, --shot and --mirror are for a recording");
    return !(options->scene || options->trace || options->scripts.count > 0) ||
           fail(why, "a recording brings its own scripts and players; to try another script on "
                     "it, use aimkit eval");
}

bool options_parse(Options *options, int argc, char **argv, Message *why) {
    if (!options_read(&SYNTAX, argc - 1, argv + 1, options, why)) return false;
    if (!options->help && !check_viewing(options, why)) return false;
    if (options->preset && strlen(options->preset) >= NAME_SIZE)
        return fail(why, "--preset takes a name of up to %d bytes", NAME_SIZE - 1);
    /* This also stops a slip of the keys from overwriting a script with a picture. */
    return !options->screenshot || path_ends(options->screenshot, ".bmp") ||
           fail(why, "--screenshot writes a BMP file, so its name must end in .bmp");
}

static bool no_such_scene(const Stock *stock, const char *name, Message *why) {
    if (strpbrk(name, PATH_SEPARATORS "."))
        return fail(why, "the scene's file %s is missing", name);
    PathList scenes = {0};
    Path names = {""};
    list_add_scripts(&scenes, stock->folders[STOCK_SCENE]);
    for (int i = 0; i < scenes.count; i++)
        names = path_of("%s%s%s", names.text, i ? ", " : "", path_stem(scenes.at[i].text).text);
    return fail(why, "there is no scene \"%s\" among %s%s", name, names.text,
                stock_hint(stock, STOCK_SCENE, STOCK_SCENE, name).text);
}

bool options_resolve(Options *options, const Stock *stock, Path *scene, Message *why) {
    for (Path *script = options->scripts.at; script < options->scripts.at + options->scripts.count;
         script++)
        if (!path_exists(script->text))
            *script = stock_or_path(stock, STOCK_BEHAVIOUR, script->text);

    *scene = (Path){""};
    if (!options->scene && options->scripts.count > 0) return true;
    const char *usual = options->frames > 0 || options->trace ? UNPLAYED_SCENE : FIRST_SCENE;
    const char *name = options->scene ? options->scene : usual;
    *scene = stock_or_path(stock, STOCK_SCENE, name);
    return path_exists(scene->text) || no_such_scene(stock, name, why);
}
