/* The duel, which is the run of a trace: one behaviour fires at the recorded movement, from a new
 * place on a ring round the target each time. duel_setup.c settles the duel's numbers, and duel.c
 * plays it. */
#ifndef PLAYTEST_DUEL_H
#define PLAYTEST_DUEL_H

#include "playtest/run.h"
#include "playtest/solo_world.h"
#include "playtest/trace.h"

/* ---- Setting up ---- */

typedef struct duel_setup {
    double distance; /* From the shooter to the target. If 0, it is inferred. */
    double radius;   /* The target's radius. If 0, it is inferred. */

    /* A step that is faster than this is a teleport. If 0, it comes from max_speed, or is inferred
     * along with another number; failing both, no step is a teleport for its speed. */
    double teleport_speed;
    double max_speed; /* The target's top speed, or 0 if it is unknown. */
    double round;     /* Unless 0, the shooter sees positions rounded to a multiple of this. */
    double interval;  /* Seconds between volleys. */
    int pellets;
    bool flies, flat;  /* As in aim_target_def. */
    double height;     /* The target's height, or 0. */
    aim_weapon weapon; /* A lifetime of 0 is inferred, as is a speed of 0 if a speed is needed. */

    /* duel_settle fills in the rest. */
    double life;        /* For how many seconds after its launch a shot can hit. */
    bool allows_stairs; /* The caller gave no teleport_speed, so a quick rise need not be a
                           teleport. */
    struct {
        bool distance, speed, radius, teleport_speed;
    } inferred;
} duel_setup;

typedef enum setup_status {
    SETUP_OK,
    SETUP_NO_SCALE, /* The target never moves, so no length can be inferred. */
    SETUP_BAD_WEAPON,
    SETUP_NO_MEMORY
} setup_status;

/* A single shot every 0.25 s, with everything else left to be inferred. */
duel_setup duel_default_setup(void);

/* Infers from the traces the numbers that were left at 0. Call it once, before playing. */
setup_status duel_settle(duel_setup *duel, const trace *traces, size_t count, message_text *why);

/* False if the duel would take hours on this trace. The message reads on from the trace's name. */
bool duel_fits(const duel_setup *duel, const trace *movement, message_text *why);

/* As duel_fits, for a given number of shots. `remedy` tells the user how to fire fewer. */
bool duel_shots_fit(const duel_setup *duel, const trace *movement, double shots, const char *remedy,
                    message_text *why);

/* For how many seconds after its launch this shot can hit, from a weapon that a script may have
 * armed. That is the duel's `life` unless the script has changed how the shot flies. */
double duel_life_of(const duel_setup *duel, const aim_weapon *weapon, const aim_shot *shot);

/* An upper bound on the volleys that the duel fires on a trace, at its interval. */
double duel_most_volleys(const duel_setup *duel, const trace *movement);

/* ---- Gaps and teleports in a trace ---- */

/* Whether rows are missing between `row` and the next, as when the player was dead. */
bool duel_is_gap(const trace *movement, size_t row);

/* Whether the step from `row` to the next is a teleport. Every gap is a teleport. */
bool duel_is_teleport(const duel_setup *duel, const trace *movement, size_t row);

/* ---- Playing ---- */

/* Gives the def the duel's weapon and target, a shooter that keeps up with the trace's rows, and a
 * world that flies the shots. */
void duel_equip(const duel_setup *duel, const trace *movement, solo_world_def *def);

/* Plays a settled duel that fits the trace into an empty log, in a world newly opened from an
 * equipped def. With `explains_holds`, every held shot has its reason, which costs an explanation
 * of each shot. Stops at the first error, which solo_world_error then gives. */
bool duel_play(const duel_setup *duel, const trace *movement, solo_world *solo, bool explains_holds,
               shot_log *log);

#endif
