/* A fresh world with one behaviour, one shooter and one target, in which to try a script. */
#ifndef PLAYTEST_SOLO_WORLD_H
#define PLAYTEST_SOLO_WORLD_H

#include "playtest/settings.h"

typedef struct solo_world_def {
    const char *path;             /* The behaviour's file. */
    const setting_list *settings; /* May be NULL. A param that the behaviour lacks is skipped. */
    const setting *trial;         /* A value to try for one param, or NULL. */
    const char *preset;           /* NULL for the behaviour's defaults. */
    aim_world_def world; /* Only log_message gets its `user`; other callbacks get the solo_world. */
    aim_target_def target;
    aim_weapon weapon;
    double catch_up; /* Used as aim_shooter_def.catch_up, if it is above the default. */
    bool host_referees;
} solo_world_def;

typedef struct solo_world {
    aim_world *world;
    aim_behaviour behaviour;
    aim_target target;
    aim_shooter shooter;
    aim_any_param *params; /* The behaviour's params, without the settings' overrides. */
    size_t param_count;
    message_text own_error; /* An error that did not come from the library, or "". */
    bool bad_setting;       /* The world's error was caused by one of the def's settings. */
    void *player; /* Whatever is playing in the world, for its callbacks to find; or NULL. */
    void *log_user;
    void (*log_message)(void *user, const aim_message *message);
} solo_world;

/* The def has the library's default world and target, and a weapon whose speed is 1. */
solo_world_def solo_world_default_def(const char *path);

/* If opening fails, solo_world_error says why. Close the world whether or not it opened.
 * Until then, *solo must not move. */
bool solo_world_open(solo_world *solo, const solo_world_def *def);
void solo_world_close(solo_world *solo);

/* The script's error, or else why a call was refused. The text is NULL if there is no error. */
aim_message solo_world_error(const solo_world *solo);

/* Adds a target like the def's, with the same numbers from the settings, on the given team. */
aim_target solo_world_add_target(const solo_world *solo, const solo_world_def *def, int team);

/* NULL if the behaviour has no param of that name. */
const aim_any_param *solo_world_param(const solo_world *solo, const char *name);

/* Lists all the params of a behaviour in any world. The caller frees the list. NULL if memory runs
 * out. */
aim_any_param *params_of_behaviour(aim_world *world, aim_behaviour behaviour, size_t *count);

#endif
