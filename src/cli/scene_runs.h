/* Plays a scene with no one at the controls, once for each seed, for eval, tune and test alike. */
#ifndef CLI_SCENE_RUNS_H
#define CLI_SCENE_RUNS_H

#include "cli/flags.h"
#include "playtest/scene/game.h"

enum { DEFAULT_SECONDS = 60, MOST_SHOTS = 1000000 };

/* What to play. */
typedef struct scene_request {
    const char *path;       /* The scene's file or, if `table` is given, its name in messages. */
    const scene_def *table; /* A test's scene that has no file, or NULL. */
    const char *stock;      /* The folder of the stock behaviours. */
    double seconds;

    /* Unless it is NULL, `behaviour` is given to the turrets whose script `replaced` names, or to
     * every turret if that is NULL; but to none if the scene `has_behaviour` already. */
    const char *behaviour, *replaced;
    bool has_behaviour;

    /* Only the turrets that `replaced` names get the settings, and count toward the total. */
    bool only_replaced;

    const char *preset; /* NULL keeps the scene's own. */
    const setting_list *settings;

    /* A value to try for a param of `behaviour`, or NULL. As with a value in the script itself, a
     * turret's own `params` outrank it, unless `trial_outranks`. */
    const setting *trial;
    bool trial_outranks;

    warning_log *warnings;
} scene_request;

/* Whether a script is the one that the user typed: `grunt`, `grunt.lua` or a path. */
bool script_is_named(const char *path, const char *typed);

/* Whether the request is for the turrets to which the scene gives this script. */
bool scene_request_casts(const scene_request *request, const char *script);

/* The damage that some of the turrets dealt, over the seconds in which one of them was on the field
 * and the fight was on. Seconds in which their victims were dead are left out. */
typedef struct scene_damage {
    damage_tally all;    /* To the targets of their shots. */
    damage_tally player; /* To the first player alone. */
    double health;       /* That player's full health. */
} scene_damage;

/* The player's health over a rate of damage. It is infinite if the rate is 0. */
double time_to_kill(const scene_damage *damage, double rate);

typedef struct scene_script {
    file_path path;
    bool counts; /* Its turrets are among those that count toward the total. */
    scene_damage damage;
} scene_script;

/* The results of all the seeds so far. Start it zeroed. */
typedef struct scene_runs {
    LIST(shot_log) logs; /* One for each seed. A shot's `behaviour` is an index in `scripts`. */
    LIST(scene_script) scripts;
    scene_damage total;
    size_t shot_count;
    double seconds;  /* All that were played, whether or not they count. */
    int won, lost;   /* How many runs ended in each way. */
    body_def player; /* As the last seed had it. */
} scene_runs;

void scene_runs_free(scene_runs *runs);

/* One seed's game. It must not move while it is open. */
typedef struct scene_run {
    const scene_request *request;
    scene_game *game;
    bool hears_warnings; /* Set this for the first seed, since later ones would only repeat them. */
    bool failed;         /* `why` has the cause. */
    bool bad_setting;    /* The cause is one of the request's settings. */
    message_text why;
} scene_run;

/* The scene as it is written, for the caller to free, or NULL. */
scene_def *scene_load(const scene_request *request, uint64_t seed, message_text *why);

/* Sets up the game of a run that has its `request`. Call game_destroy on its game either way. */
bool scene_run_open(scene_run *run, uint64_t seed);

/* Whether the game's script with this index counts toward the total. */
bool scene_run_counts(const scene_run *run, int script);

/* Plays an open game to its end, and adds its results. */
bool scene_run_play(scene_run *run, scene_runs *runs);

#endif
