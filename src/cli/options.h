/* What a call asked for. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/cli.h"
#include "playtest/duel/setup.h"
#include "playtest/duel/test_world.h"
#include "playtest/stock.h"

/* Bits, so that a flag can name the subcommands that take it. */
typedef enum subcommand_id {
    FOR_EVAL = 1,
    FOR_CHECK = 2,
    FOR_TUNE = 4,
    FOR_TEST = 8
} subcommand_id;

/* A number whose flag was not given is 0, unless it says otherwise. */
typedef struct options {
    const char **files; /* The arguments that are not flags. */
    size_t file_count;
    Stock stock; /* Where to look for those that are bare names. */
    setting_list settings;
    const char *preset; /* Or NULL. */

    uint64_t seed; /* The library's default. */
    duel_setup duel;
    const char *duel_flag; /* The name of one that was given for those two, or NULL. */

    const char *in_place_of; /* As it was typed, or NULL. */
    bool as_recorded;

    const char *shots_path, *plot_path, *param;
    double hit_rate; /* Negative. */
    bool best, json, strict, help;
} options;

/* The options of a call that gave no flags, with room for so many files. Call options_free. */
options options_default(int most_files);
void options_free(options *call);

/* For a world with the call's --set, --preset and --seed, and no log. */
test_world_def options_world_def(const options *call, const char *behaviour);

#endif
