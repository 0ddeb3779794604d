/* Reads the command line. */
#include "options.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "sim/scene.h"

#define DEFAULT_SCENE "circle"

const char USAGE[] =
    "Usage: arena [BEHAVIOUR...] [TRACE] [--scene=NAME] [--frames=N] [--screenshot=FILE.bmp]\n"
    "\n"
    "Play against turrets that run aimkit behaviours, and tune them. Keys are listed on screen.\n"
    "\n"
    "  BEHAVIOUR              a .lua script, or a stock one's name; reloaded on every save\n"
    "  TRACE                  a .csv file of t,x,y for the ghost to run\n"
    "  --scene=NAME           a stock scene, or a scene's .lua file\n"
    "  --frames=N             stop after N frames, each exactly 1/60 s of play\n"
    "  --screenshot=FILE.bmp  save the last frame\n"
    "  --help, --version\n"
    "\n"
    "  AIMKIT_DATA            the folder that holds behaviours/ and scenes/, or a checkout\n"
    "  AIMKIT_FONT            a font file to use\n"
    "\n"
    "Example: arena my.lua --scene=squad\n";

static bool add_file(Options *options, const char *word, Message *why) {
    if (!*word || strlen(word) >= PATH_SIZE / 2)
        return fail(why, "a file name is empty or too long");
    if (path_ends(word, ".csv") || path_ends(word, ".tsv") || path_ends(word, ".txt")) {
        if (options->trace) return fail(why, "the ghost can run only one trace");
        options->trace = word;
        return true;
    }
    list_add(&options->scripts, word);
    return options->scripts.count <= MAX_TURRETS ||
           fail(why, "the field holds at most %d behaviours", MAX_TURRETS);
}

/* Takes --flag=VALUE or --flag VALUE from argv[*at]. */
static bool take_flag(Options *options, const char **frames, char **argv, int *at, Message *why) {
    const struct {
        const char *name, **value;
    } flags[] = {
        {"--scene", &options->scene}, {"--frames", frames}, {"--screenshot", &options->screenshot}};
    const char *word = argv[*at];
    size_t length = strcspn(word, "=");
    for (int i = 0; i < COUNT(flags); i++) {
        if (strlen(flags[i].name) != length || strncmp(word, flags[i].name, length) != 0) continue;
        const char *value = *flags[i].value = word[length] ? word + length + 1 : argv[++*at];
        return (value && *value) || fail(why, "%s needs a value", flags[i].name);
    }
    return fail(why, "unknown flag %.*s; there are --scene, --frames and --screenshot", (int)length,
                word);
}

static bool read_frames(Options *options, const char *text, Message *why) {
    char *end;
    errno = 0;
    options->frames = strtol(text, &end, 10);
    return (errno == 0 && !*end && options->frames > 0) ||
           fail(why, "--frames must be a whole number from 1, not \"%s\"", text);
}

bool options_parse(Options *options, int argc, char **argv, Message *why) {
    const char *frames = NULL;
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i];
        if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
            options->help = true;
        else if (strcmp(word, "--version") == 0)
            options->version = true;
        else if (word[0] == '-' ? !take_flag(options, &frames, argv, &i, why)
                                : !add_file(options, word, why))
            return false;
    }
    /* This also stops a slip of the keys from overwriting a script with a picture. */
    if (options->screenshot && !path_ends(options->screenshot, ".bmp"))
        return fail(why, "--screenshot writes a BMP file, so its name must end in .bmp");
    return !frames || read_frames(options, frames, why);
}

static bool no_such_scene(const Data *data, const char *name, Message *why) {
    PathList scenes = {0};
    Path names = {""};
    list_add_scripts(&scenes, data->scenes.text);
    for (int i = 0; i < scenes.count; i++)
        names = path_of("%s%s%s", names.text, i ? ", " : "", path_stem(scenes.at[i].text).text);
    return fail(why, "there is no scene \"%s\"; there are %s", name, names.text);
}

bool options_resolve(Options *options, const Data *data, Path *scene, Message *why) {
    for (Path *script = options->scripts.at; script < options->scripts.at + options->scripts.count;
         script++)
        if (!path_exists(script->text)) *script = data_behaviour(data, script->text);

    *scene = (Path){""};
    if (!options->scene && options->scripts.count > 0) return true;
    const char *name = options->scene ? options->scene : DEFAULT_SCENE;
    *scene = data_scene(data, name);
    return path_exists(scene->text) || no_such_scene(data, name, why);
}
