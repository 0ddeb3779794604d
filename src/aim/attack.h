/* An attack: its list of steps, how far it has got, and the volley that it has aimed. This is the
 * schedule alone; world/act.c plays it. */
#ifndef AK_ATTACK_H
#define AK_ATTACK_H

#include "aim/flight.h"
#include "predict/solve/weapon.h"

/* ---- The schedule --------------------------------------------------------------------------- */

enum { AK_MOST_STEPS = 1024 };

/* A call of gun:turn(). */
typedef struct ak_turn {
    bool is_set;
    double rate; /* Radians a second. */
} ak_turn;

/* An attack is listed first, and then started. Two fields change their meaning when it starts. */
typedef struct ak_step {
    aim_step_kind kind;
    int pellets;     /* Before the start, 0 stands for the weapon's number of pellets. */
    const char *tag; /* Interned by ak_keep_name, or NULL. */
    double end;      /* Before the start, the step's length; then, seconds from the start. */
    ak_turn turn;    /* Takes effect as the step begins. */
} ak_step;

/* A beam is a volley too, which leaves as its step starts. */
static inline bool ak_is_volley(const ak_step *step) {
    return step->kind == AIM_STEP_FIRE || step->kind == AIM_STEP_BEAM;
}

/* All zeroes is an idle attack. The fields that a waiting shooter reads come first. */
typedef struct ak_attack {
    /* These follow from the other fields, and are not saved. Times are by the world's clock. */
    double step_start, step_end; /* Of the present step. */
    double launch_time;          /* Of the coming volley; INFINITY if `only_waits`. */
    const char *tag;             /* Of the coming volley. */
    aim_phase phase;
    bool is_beam; /* The coming volley is a beam. */

    bool active;       /* The attack has started, so the next attack starts when this one ends. */
    bool step_begun;   /* What the present step does at its start has been done. */
    bool held_up;      /* A volley or its lock is due, but the shooter is busy. */
    bool locked;       /* The coming volley has been aimed, and waits to leave. */
    bool ticks_steady; /* The last two intervals between calls of aim_shooter_act were equal. */
    bool only_waits;   /* The attack was listed with no volley. */
    bool has_locks;    /* This attack or an earlier one has had a lock or a wind-up. */
    uint8_t hitches;   /* Calls in a row that came over `catch_up` after the last, up to 3. */
    double last_act;   /* The time of the last call of aim_shooter_act. */
    double tick;       /* Seconds between the last two calls. */

    double began;     /* When the attack started. Any delay is added to this. */
    double locked_at; /* Seconds from `began` to the start of the lock. */
    uint32_t step;    /* The present step's index, or steps.count once the attack is over. */
    uint32_t volley;  /* The index of the coming volley's step, or steps.count if none is left. */
    uint32_t round;   /* How many volleys have left. */

    /* The first volley's seconds from the start, its tag and its kind. Once the last volley has
     * left, these are the best guess at the next attack's first. */
    double first_volley_in;
    const char *first_tag;
    bool first_is_beam;

    ak_turn listed_turn; /* While the attack is being listed, a turn for its next step to take. */
    ak_array steps;      /* Of ak_step. */
} ak_attack;

static inline const ak_step *ak_step_at(const ak_attack *attack, uint32_t index) {
    return (const ak_step *)attack->steps.items + index;
}

static inline bool ak_attack_is_over(const ak_attack *attack) {
    return attack->step == attack->steps.count;
}

static inline bool ak_attack_will_fire(const ak_attack *attack) {
    return attack->volley < attack->steps.count;
}

/* Whether `now` has reached `time`. A time that is a whole number of ticks away must not miss its
 * tick through rounding, so this allows a little slack. */
static inline bool ak_has_come(double time, double now) {
    return now + (1e-9 + 1e-13 * fabs(now)) >= time;
}

/* To begin an attack, call ak_attack_clear, ak_attack_add for each step, and ak_attack_start.
 * Clearing alone leaves the attack idle. Adding returns false if there is no memory. */
void ak_attack_clear(ak_attack *attack);
bool ak_attack_add(ak_attack *attack, const aim_allocator *allocator, ak_step step);
void ak_attack_start(ak_attack *attack, double time);

void ak_attack_next_step(ak_attack *attack);
void ak_attack_lock(ak_attack *attack);
void ak_attack_begin_beam(ak_attack *attack);

/* Puts off the rest of the attack by `seconds`. */
void ak_attack_delay(ak_attack *attack, double seconds);

/* Takes back the aim of the locked volley, and goes back to the start of its lock, as of `now`. */
void ak_attack_restart_lock(ak_attack *attack, double now);

/* Takes back the aim of the locked volley, for a new target. A wind-up goes on from where it has
 * got to. A script's lock starts again, since that is the target's warning. */
void ak_attack_unlock(ak_attack *attack, double now);

/* Call this first in each aim_shooter_act, to measure the host's tick. It returns false, with
 * nothing done, after a gap of over `catch_up` seconds. Then call ak_attack_bridge_hitch. */
static inline bool ak_attack_keep_time(ak_attack *attack, double now, double catch_up) {
    double gap = now - attack->last_act;
    if (gap == 0) return true;
    if (gap > catch_up * (1 + 1e-6)) return false; /* A tick of just `catch_up` is no hitch. */
    attack->ticks_steady = fabs(gap - attack->tick) <= 1e-6 * gap;
    attack->hitches = 0;
    attack->tick = gap;
    attack->last_act = now;
    return true;
}

/* Delays the attack so that this call advances it by only `catch_up` seconds. A lock is not drawn
 * out, since its aim would grow old. Returns false if the locked volley has missed its time, and
 * must be aimed again. */
bool ak_attack_bridge_hitch(ak_attack *attack, double now, double catch_up);

/* Replaces the rest of the attack with one wait: as long as the waits after its last volley, or
 * longer if the next attack would otherwise fire sooner than the coming volley was due. So a stun
 * never hastens a shot. The wait keeps the last gun:turn() of those waits. */
void ak_attack_cancel_volleys(ak_attack *attack, double now);

/* Seconds from the call of aim_shooter_act that aims the coming volley to the call that launches
 * it. */
double ak_attack_lock_seconds(const ak_attack *attack, double now);
double ak_attack_seconds_to_launch(const ak_attack *attack,
                                   double now); /* From now to that call. */

void ak_attack_free(ak_attack *attack, const aim_allocator *allocator);
void ak_attack_serialize(ak_attack *attack, const aim_allocator *allocator, ak_serializer *io);

/* ---- A volley that has been aimed ----------------------------------------------------------- */

/* One shot of a volley. It holds no position, since the shooter may move before the launch. */
typedef struct ak_pellet {
    aim_vec3 direction;
    aim_vec3 to_point; /* From the shot's origin to its aim point. */
    double speed, flight_time, muzzle_left, muzzle_up;
    aim_status status;
    unsigned caveats;
    ak_shot_source source;
} ak_pellet;

typedef struct ak_volley {
    aim_weapon weapon; /* As it was when the volley was aimed. */
    int index;         /* The volley's place in the engagement, from 1. */
    ak_array pellets;  /* Of ak_pellet. Empty once the volley has left. */
} ak_volley;

/* The beam of the step in progress. */
typedef struct ak_beam {
    uint64_t id; /* Of its shot. If it is 0, the script held the beam, and the step only waits. */
    double seconds; /* Of the step that have been played. */
    double gap;     /* As in ak_shot_context.kept_gap. */
} ak_beam;

void ak_volley_free(ak_volley *volley, const aim_allocator *allocator);

/* `target` is the target that the volley is aimed at, which is not saved with it. */
void ak_volley_serialize(ak_volley *volley, aim_target target, const aim_allocator *allocator,
                         ak_serializer *io);

#endif
