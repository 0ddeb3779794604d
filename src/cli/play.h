/* The `play` function of a test file. play.c makes the runs that a test asks for, and play_lua.c
 * reads the request from a Lua table and returns the shots as Lua tables. */
#ifndef CLI_PLAY_H
#define CLI_PLAY_H

#include "cli/scene_runs.h"

/* What `play` needs to know about the test file that calls it. */
typedef struct play_context {
    const char *path; /* The test file. The paths that it gives are taken from its folder. */
    const stock_folders *stock;
    double seconds_played; /* Game time used by the running test. Reset it before each test. */
} play_context;

/* What a test asked for, in the table that it gave to `play`. */
typedef struct play_args {
    flag_use kind;          /* PLAY_SCENE, PLAY_TRACE or PLAY_RECORDING. */
    file_path file;         /* The scene's, the trace's or the recording's file. */
    const scene_def *scene; /* Set in place of `file` when the scene was given as a table. */
    file_path behaviour;    /* "" if none was given. */
    command_line call;      /* Holds the keys that are also flags of the command. */
} play_args;

typedef struct seeded_run {
    uint64_t seed;
    shot_log log; /* Each shot's `behaviour` has been changed to an index in the job's `names`. */
} seeded_run;

/* One call of `play`. Fill in `context` and `args`, and leave the rest zero. */
typedef struct play_job {
    play_context *context;
    play_args args;
    message_text why;

    LIST(short_text) names; /* The bare name of each behaviour in play. */
    LIST(seeded_run) runs;
    size_t shot_count; /* The shots of all the runs together. */
    double seconds;    /* How long all the runs of a trace or a recording last. */
    scene_runs scene;  /* A scene's results, but for the logs, which move to `runs`. */
    bool identical;    /* A recording's replay had exactly the recorded shots. */

    /* Whether some behaviour in play has the call's preset, and each param that it sets. */
    bool preset_found, param_found[MAX_SETTINGS];
} play_job;

/* Makes the job's runs. If it returns false, job->why says why. Call play_job_free either way. */
bool play_job_run(play_job *job);
void play_job_free(play_job *job);

struct lua_State;

/* Makes `play` a global. The context must outlast the Lua state. */
void play_register(struct lua_State *lua, play_context *context);

#endif
