/* Reads a scene from its Lua source. */
#ifndef SCENE_SCENE_FILE_H
#define SCENE_SCENE_FILE_H

#include "playtest/files.h"
#include "playtest/scene/scene.h"

enum { SCENE_VERSION = 1 }; /* A scene that gives none is of version 1. */

typedef struct SceneError {
    int line;     /* 0 if it is about no one line. */
    Message what; /* Without the file or the line. Empty if there is no error. */
} SceneError;

/* `behaviours` is the folder in which bare names are found. On failure the scene is left as it
 * was. */
bool scene_parse(Scene *scene, const char *path, Bytes source, const char *behaviours,
                 SceneError *error);

/* The arena plays seed 0. */
bool scene_parse_seeded(Scene *scene, const char *path, Bytes source, const char *behaviours,
                        uint32_t seed, SceneError *error);

struct lua_State;

/* Pushes the table that a scene's source returns, or raises an error. It sets no limits. */
void scene_run_source(struct lua_State *lua, Bytes source, uint32_t seed);

/* For a scene that is a table at this index (above 0) of your own Lua state, in the file at `path`.
 * Pushes a value that the scene lasts as long as, or raises an error. */
const Scene *scene_push(struct lua_State *lua, int table, const char *path, const char *behaviours);

#endif
