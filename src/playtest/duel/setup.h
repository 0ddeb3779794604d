/* The numbers of a ring duel: those that were given, and the rest inferred from the traces. */
#ifndef PLAYTEST_DUEL_SETUP_H
#define PLAYTEST_DUEL_SETUP_H

#include "playtest/message.h"
#include "playtest/trace/trace.h"

/* A row that is this much early still counts as on time, so that rounding cannot skip it. */
#define DUEL_TIME_SLACK 1e-9

typedef struct duel_setup {
    double distance, radius; /* From the shooter to the target, and of the target. 0: infer it. */
    double teleport_speed;   /* A faster step is a jump. 0: from max_speed, or inferred, or none. */
    double max_speed;        /* The target's, or 0. */
    double round;            /* The shooter sees positions rounded to this, unless it is 0. */
    double interval;         /* Seconds between volleys. */
    int pellets;
    bool flies, flat;
    double height;     /* Of the target, or 0. */
    aim_weapon weapon; /* A speed of 0 is inferred if it needs one, and so is a lifetime of 0. */

    /* duel_settle fills these in. */
    double life;        /* Seconds after its launch in which a shot can hit. */
    bool allows_stairs; /* teleport_speed was not given, so it comes from a running speed. */
    struct {
        bool distance, speed, radius, teleport_speed;
    } inferred;
} duel_setup;

/* A single shot every 0.25 s, and all else to be inferred. */
duel_setup duel_default_setup(void);

typedef enum setup_status {
    SETUP_OK,
    SETUP_NO_SCALE,
    SETUP_BAD_WEAPON,
    SETUP_NO_MEMORY
} setup_status;

/* Fills in what was left out. Call it once, before any duel. */
setup_status duel_settle(duel_setup *duel, const trace *traces, size_t count, Message *why);

/* False if the duel on this trace would take hours. The message is to follow the trace's name. */
bool duel_fits(const duel_setup *duel, const trace *movement, Message *why);

/* The same for so many shots. `remedy` says how to fire fewer. */
bool duel_shots_fit(const duel_setup *duel, const trace *movement, double shots, const char *remedy,
                    Message *why);

/* The most seconds between two rows, gaps apart. */
double duel_longest_step(const trace *movement);

/* Whether rows are missing between `row` and the next, as when the player was dead. */
bool duel_is_gap(const trace *movement, size_t row);

/* Whether the step from `row` to the next is a jump. A gap is one. */
bool duel_is_jump(const duel_setup *duel, const trace *movement, size_t row);

/* No fewer than the shots that the duel can fire on a trace. */
double duel_most_shots(const duel_setup *duel, const trace *movement);

#endif
