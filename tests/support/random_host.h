/* A host that makes seeded random calls of the public header, with every kind of weapon, every
 * stock behaviour and every callback. Two hosts with the same seed make the same calls. */
#ifndef TESTS_RANDOM_HOST_H
#define TESTS_RANDOM_HOST_H

#include "support/rig.h"

enum { HOST_BEHAVIOURS = 48, HOST_TARGETS = 3, HOST_SHOOTERS = 8, HOST_SHOTS = 16 };

typedef struct host_body {
    aim_target target;
    aim_vec3 position, velocity;
    bool on_rails, observed, placed;
} host_body;

typedef struct random_host {
    aim_world_def def;
    aim_world *world;
    uint64_t dice;
    uint64_t digest; /* A hash of every answer that the world has given. */
    double now;
    int behaviour_count, script_errors;
    char paths[HOST_BEHAVIOURS][64];
    int edits;                  /* How many times the host has edited all its scripts. */
    int loads[HOST_BEHAVIOURS]; /* Extra loads of each behaviour, which decide its handle. */
    aim_behaviour behaviours[HOST_BEHAVIOURS];
    host_body bodies[HOST_TARGETS];
    aim_shooter shooters[HOST_SHOOTERS];
    uint64_t shots[HOST_SHOTS]; /* The ids of the latest shots. */
    uint64_t fired;
} random_host;

/* The world points to the host, so the host must not move until it is closed. */
void random_host_open(random_host *host, uint64_t seed);
void random_host_close(random_host *host);

/* As random_host_open, with only so many fifths of the stock behaviours, since loading them is most
 * of a host's cost. Any five seeds in a row use all the behaviours between them. */
void random_host_open_with(random_host *host, uint64_t seed, unsigned fifths);

/* Makes one call or a few, and returns a name for what it did. */
const char *random_host_call(random_host *host);

/* Makes calls that should change nothing, such as previews. They draw from `dice`, so that the
 * host's own random calls stay the same. */
void random_host_look(random_host *host, uint64_t *dice);

/* Returns a saved game, which the caller must free. */
unsigned char *random_host_save(random_host *host, size_t *size);

/* Saves, and restores into the same world or into a new one. */
void random_host_restore(random_host *host, bool new_world);

#endif
