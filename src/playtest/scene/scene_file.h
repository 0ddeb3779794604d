/* Reads a scene from Lua. docs/scenes.md describes the format. */
#ifndef PLAYTEST_SCENE_SCENE_FILE_H
#define PLAYTEST_SCENE_SCENE_FILE_H

#include "playtest/scene/scene.h"

struct lua_State;

enum { SCENE_VERSION = 1 }; /* The newest that can be read. A scene that gives none is version 1. */

typedef struct scene_error {
    int line;          /* 0 if the error is not about one line. */
    message_text what; /* The cause, without the file or the line; empty if there is no error. */
} scene_error;

/* ---- From a file's source ---- */

/* Runs the source in a Lua state of its own, with limits on time and memory. `behaviours` is the
 * folder in which scripts with bare names are found. After a failure, *scene is unchanged. */
bool scene_parse_seeded(scene_def *scene, const char *path, file_bytes source,
                        const char *behaviours, uint32_t seed, scene_error *error);

/* The same with seed 0, which is the seed that the arena plays. */
bool scene_parse(scene_def *scene, const char *path, file_bytes source, const char *behaviours,
                 scene_error *error);

/* Calls `function`, with `user` as a light userdata, in a new Lua state that has the same limits as
 * scene_parse. It is for running a source that may not be a scene. False if the function raises an
 * error or passes a limit. */
bool scene_call_limited(int (*function)(struct lua_State *), void *user, scene_error *error);

/* ---- In the caller's own Lua state. Each of these may raise a Lua error. ---- */

/* Pushes the table that a scene's source returns. The caller must set any limits. */
void scene_run_source(struct lua_State *lua, file_bytes source, uint32_t seed);

/* Reads the scene in the table at the positive stack index `table`, as if from the file at `path`.
 * Pushes a userdata that holds the scene, so the result lasts as long as that userdata does. */
const scene_def *scene_push(struct lua_State *lua, int table, const char *path,
                            const char *behaviours);

/* Pushes a weapon as a table that a scene would read back as the same weapon. */
void push_weapon(struct lua_State *lua, const scene_weapon *weapon);

#endif
