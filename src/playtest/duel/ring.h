/* Where the duel's shooter stands: a new place on the ring for each volley, or for each attack. */
#ifndef PLAYTEST_DUEL_RING_H
#define PLAYTEST_DUEL_RING_H

#include "playtest/duel/setup.h"
#include "playtest/duel/test_world.h"

/* The places are numbered from 1. */
aim_vec3 ring_place(const duel_setup *duel, aim_vec3 centre, size_t number);

/* A shooter whose script has the trigger. Start it zeroed. */
typedef struct attacker {
    aim_vec3 place, locked_from;
    size_t places;   /* So far. */
    bool locked;     /* After the last row. */
    bool was_locked; /* Before it. */
    bool must_move;  /* Its attack began at the place of the one before. */
    double acted;    /* When it last did. */

    /* Of the attack in progress. */
    double start, last_volley, end;
    bool aims_at_once;
} attacker;

/* Plays one row, which the world has observed. */
aim_action attacker_act(attacker *a, const duel_setup *duel, const test_world *test,
                        const trace_row *row);

/* One of that action's shots, from the place where it was aimed. */
aim_shot attacker_shot(const attacker *a, const aim_action *action, int which);

#endif
