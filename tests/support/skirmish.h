/* A small game with its own hit detection, to check the world's referee and replays against. Four
 * gunners fire at four players who run about. Its lengths are metres and +z is up, whatever the
 * world is told. */
#ifndef TESTS_SKIRMISH_H
#define TESTS_SKIRMISH_H

#include "support/check.h"

/* What the game tells the world when a player dies. The player is back a second later. */
typedef enum skirmish_death {
    NOBODY_DIES,
    DEAD_LEAVE,
    DEAD_GO_UNOBSERVED,
    DEAD_ARE_DESTROYED
} skirmish_death;

/* Zero is the default for every field but `script`. */
typedef struct skirmish {
    const char *script;    /* A path, or Lua source if it has a space in it. */
    const char *recording; /* A path to record to. */
    uint64_t seed;
    int shots;   /* It ends when this many have been fired or held, and have stopped. 2,000. */
    double rate; /* Ticks a second. 60. */
    double unit; /* The world's units in a metre. 1. */
    bool y_up;   /* The world's up is +y. */

    bool walls;   /* A floor, four outer walls and six blocks, with a ray_cast. */
    bool mob;     /* 20 of the gunners' allies wander about, and stop shots. */
    bool boxes;   /* The players are boxes that face the way they run, and not capsules. */
    bool rockets; /* Slow shots with a blast of 3, and not bullets. */
    skirmish_death deaths;
    bool flies_shots;
    bool host_referees; /* The game reports each shot's damage. */
} skirmish;

typedef struct skirmish_result {
    int fired, hits; /* By the game's own count. A hit is a shot that hurt its own target. */
    int wasted;      /* Shots whose target died before they were due. */
    int deaths;
    double damage, damage_to_all; /* To the shots' own targets, and to any body. */
    aim_stats world;              /* The sum of the gunners' stats. */
    double impact_damage;         /* The sum of what aim_world_fly gave. */
} skirmish_result;

skirmish_result play_skirmish(skirmish def);

#endif
