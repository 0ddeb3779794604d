/* What a call of `play` asks for. */
#ifndef CLI_TEST_REQUEST_H
#define CLI_TEST_REQUEST_H

#include "cli/options.h"
#include "playtest/scene/scene.h"

/* Of a test file. */
typedef struct play_context {
    const char *path;
    const Stock *stock;
    double seconds_played; /* By the test that is running. */
} play_context;

/* Bits, so that a key can name the kinds that take it. */
typedef enum play_kind { PLAY_SCENE = 1, PLAY_TRACE = 2, PLAY_RECORDING = 4 } play_kind;

typedef struct request {
    play_context *context;
    play_kind kind;
    Path file;               /* The scene, the trace or the recording... */
    const Scene *scene;      /* ...unless the scene was given as a table. */
    Path behaviour;          /* Or "". */
    const char *in_place_of; /* Or NULL. */
    double seconds;
    uint64_t seeds;
    options call; /* Its settings, preset, first seed and duel. */

    /* Whether any behaviour has had the preset, and each param of the settings. */
    bool preset_found, params_found[MAX_SETTINGS];
} request;

/* Counts a run toward the test's limit. False once that is passed. */
bool request_charge(const request *asked, double seconds, Message *why);

/* Show it each behaviour in play; then it can say whether a name that it has is in none. */
void request_meet(request *asked, aim_world *world, aim_behaviour behaviour);
bool request_names_exist(const request *asked, Message *why);

#endif
