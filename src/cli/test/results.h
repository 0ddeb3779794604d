/* Every shot of a call of `play`, by behaviour. */
#ifndef CLI_TEST_RESULTS_H
#define CLI_TEST_RESULTS_H

#include "aimkit.h"
#include "playtest/message.h"
#include "playtest/replay/table.h"

typedef struct played_shot {
    uint32_t behaviour; /* As results_behaviour gave it. */
    uint64_t seed;
    double time, gap;
    int shooter, target, index, round; /* Each from 1. */
    aim_outcome outcome;
    aim_status status;
    bool held;
    char tag[32], reason[64];
} played_shot;

typedef struct behaviour_name {
    char text[256];
} behaviour_name;

/* Start it zeroed. */
typedef struct results {
    LIST(behaviour_name) behaviours;
    LIST(played_shot) shots;
    bool overflowed;
    int won, lost;  /* Runs of a scene. */
    bool identical; /* Of a recording. */
} results;

enum { MOST_SHOTS = 1000000 };

/* Lists it under its bare name, if that is not yet there. */
uint32_t results_behaviour(results *all, const char *path);

/* Past MOST_SHOTS they drop the shot, and set `overflowed`. */
void results_add(results *all, played_shot shot, const char *tag);
void results_add_held(results *all, played_shot shot, const aim_held *held);
bool results_fit(const results *all, Message *why);
void results_free(results *all);

#endif
