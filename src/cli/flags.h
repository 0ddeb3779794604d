/* The command line: its subcommands, its flags, and what a call asked for. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include "cli/console.h"
#include "playtest/duel.h"
#include "playtest/options.h"
#include "playtest/stock.h"

/* What a call asked for. A field whose flag was not given is 0 or NULL, unless it says more. */
typedef struct command_line {
    const char **files; /* The words that are not flags. */
    size_t file_count;
    stock_folders stock; /* Where to look for a file that is given by its bare name. */

    setting_list settings;
    const char *preset;

    uint64_t seed; /* It starts as the library's default. */
    bool has_seed;
    duel_setup duel;
    trace_format format;
    const char *trace_flag; /* The name of the last flag given that is only for traces. */

    const char *scene;
    double seconds;
    uint64_t seeds;

    const char *in_place_of;
    bool as_recorded, each_preset;

    const char *param;
    double hit_rate, damage_rate; /* They start negative, since 0 can be asked for. */
    double time_to_kill;
    bool best, most_damage, write;

    const char *shots_path, *plot_path;
    bool json, strict, help;
} command_line;

/* A call that gave no flags and no files. */
command_line command_line_default(void);

/* The def of a world for one behaviour, with the call's --set, --preset and --seed. */
solo_world_def command_line_world(const command_line *call, const char *behaviour);

/* Each flag has a set of these bits, which says where the flag is accepted. */
typedef enum flag_use {
    FOR_EVAL = 1,
    FOR_CHECK = 2,
    FOR_TUNE = 4,
    FOR_TEST = 8,

    /* A test's `play` accepts the flag as a key, when it plays this kind of source. */
    PLAY_SCENE = 16,
    PLAY_TRACE = 32,
    PLAY_RECORDING = 64,
    PLAY_ANY = PLAY_SCENE | PLAY_TRACE | PLAY_RECORDING
} flag_use;

/* The syntax that reads a subcommand's words into a command_line. Its table holds every flag. */
command_syntax flags_of(flag_use use, const char *subcommand_name);

/* False if the duel's flags contradict each other. The message puts `dashes` before their names. */
bool flags_agree(const duel_setup *duel, const char *dashes, message_text *why);

/* Each subcommand is defined in the file of its name, and has a row in main.c. */
typedef struct subcommand {
    flag_use use;
    const char *name, *arguments, *summary, *description, *example;
    cli_exit (*run)(const command_line *call);
} subcommand;

extern const subcommand eval_subcommand, check_subcommand, tune_subcommand, test_subcommand;

#endif
