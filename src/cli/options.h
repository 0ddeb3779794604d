/* What a call asked for. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/cli.h"
#include "playtest/stock.h"

/* Bits, so that a flag can name the subcommands that take it. */
typedef enum subcommand_id { FOR_EVAL = 1, FOR_CHECK = 2, FOR_TUNE = 4 } subcommand_id;

typedef enum setting_kind { SET_PARAM, SET_GAME, SET_TARGET, SET_SHOOTER } setting_kind;

/* One --set. */
typedef struct setting {
    setting_kind kind;
    char name[32]; /* As long as the library allows. */
    double value;
} setting;

enum { MAX_SETTINGS = 64, MAX_PELLETS = 1000 };

typedef struct setting_list {
    setting items[MAX_SETTINGS];
    size_t count;
} setting_list;

/* A number whose flag was not given is 0, unless it says otherwise. */
typedef struct options {
    const char **files; /* The arguments that are not flags. */
    size_t file_count;
    Stock stock; /* Where to look for those that are bare names. */
    setting_list settings;

    double distance, radius, teleport_speed, max_speed, round;
    double interval; /* 0.25. */
    uint64_t seed;   /* The library's default. */
    bool flies;
    aim_weapon weapon; /* The library's default, but for a lifetime of 0. */
    int pellets;       /* 1. */

    const char *shots_path, *plot_path, *param;
    double hit_rate; /* Negative. */
    bool best, json, help;
} options;

/* The options of a call that gave no flags, with room for so many files. Call options_free. */
options options_default(int most_files);
void options_free(options *call);

/* The --set that names this param, or NULL. */
const setting *options_param(const options *call, const char *name);

#endif
