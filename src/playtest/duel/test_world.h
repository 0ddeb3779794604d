/* A fresh world with one behaviour, one shooter and one target, for a script to be tried in. */
#ifndef PLAYTEST_DUEL_TEST_WORLD_H
#define PLAYTEST_DUEL_TEST_WORLD_H

#include "playtest/settings.h"

/* Hears of each shot that a duel's script holds. */
typedef struct held_listener {
    void (*hear)(void *user, double time, const aim_held *held);
    void *user;
} held_listener;

typedef struct test_world_def {
    const char *path;             /* Of the behaviour. */
    const setting_list *settings; /* Or NULL. A param that the behaviour lacks is passed over. */
    const setting *trial;         /* A value to try for one param, or NULL. */
    const char *preset;           /* Or NULL. */
    aim_world_def world;          /* Its seed and its log. */
    aim_target_def target;
    aim_weapon weapon;
    double catch_up;        /* The shooter's, if it is above the default. */
    held_listener listener; /* Or zero. */
} test_world_def;

typedef struct test_world {
    aim_world *world;
    aim_behaviour behaviour;
    aim_target target;
    aim_shooter shooter;
    aim_any_param *params; /* With no overrides. */
    size_t param_count;
    held_listener listener;
    const char *own_error; /* One that the library knows nothing of. */
    Message own_text;      /* Room for one. */
    bool bad_setting;      /* The error is in one of the settings. */
} test_world;

/* With no log, a default target, and a weapon of any sound kind. */
test_world_def test_world_default_def(const char *path);

/* The caller referees the shots. If it fails, test_world_error says why. Either way, close it. */
bool test_world_open(test_world *test, const test_world_def *def);
void test_world_close(test_world *test);

/* The script's error, or failing that why a call was refused. Its text is NULL if all is well. */
aim_message test_world_error(const test_world *test);

/* Another like the def's target, with the same numbers. */
aim_target test_world_add_target(const test_world *test, const test_world_def *def, int team);

const aim_any_param *test_world_param(const test_world *test, const char *name);

/* All of a behaviour's, for the caller to free. NULL if memory runs out. */
aim_any_param *params_of_behaviour(aim_world *world, aim_behaviour behaviour, size_t *count);

#endif
