/* An attack's list of steps, and how far it has got. This is the schedule alone: it aims nothing.
 */
#ifndef AK_ATTACK_H
#define AK_ATTACK_H

#include "base/serializer.h"
#include "math/vec.h"
#include "predict/solve/weapon.h"

enum { AK_MOST_STEPS = 1024 };

typedef struct ak_step {
    aim_step_kind kind;
    int pellets;     /* While it is being listed, 0 is the weapon's. */
    const char *tag; /* A kept name, or NULL. */
    double end;      /* Seconds from the attack's start; while it is being listed, its length. */
} ak_step;

/* All zero is an idle one that has never acted. */
typedef struct ak_attack {
    /* Derived from the rest, since every call of aim_shooter_act reads them. By the world's clock.
     */
    double from, due; /* Of the present step. */
    double leaves;    /* When the coming volley does. */
    const char *tag;  /* Its tag. */
    aim_phase phase;

    bool active;  /* It has had a target, and the next attack follows on from this one. */
    bool entered; /* What the present step does at its start has been done. */
    bool stalled; /* A volley is due, but the shooter is busy. */
    bool locked;  /* The coming volley has been aimed. */
    bool steady;  /* The last two calls came `tick` apart. */
    double acted, tick;

    double began;          /* Moves on when the attack is held up. */
    double locked_at;      /* Seconds from then. */
    uint32_t step, volley; /* The present step, and the coming volley's; or the count of steps. */
    uint32_t round;        /* Volleys that have left. */
    double first_in;       /* From its start to its first volley, as the script listed it. */
    const char *first_tag;
    ak_array steps;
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

/* A time that is a whole number of ticks away must not miss its tick by rounding. */
static inline bool ak_has_come(double time, double now) {
    return now + (1e-9 + 1e-13 * fabs(now)) >= time;
}

/* Puts all that is still to come later. */
void ak_attack_delay(ak_attack *attack, double seconds);

/* Call it first in each aim_shooter_act. */
static inline void ak_attack_keep_time(ak_attack *attack, double now, double catch_up) {
    double gap = now - attack->acted;
    if (gap == 0) return;
    if (gap > catch_up && attack->active) ak_attack_delay(attack, gap - catch_up);
    attack->steady = fabs(gap - attack->tick) <= 1e-6 * gap && gap <= catch_up;
    attack->tick = gap;
    attack->acted = now;
}

/* Back to idle. */
void ak_attack_drop(ak_attack *attack);

/* To list an attack: ak_attack_drop, ak_attack_add for each step, and ak_attack_start. Adding
 * returns false if there is no memory. */
bool ak_attack_add(ak_attack *attack, const aim_allocator *allocator, ak_step step);
void ak_attack_start(ak_attack *attack, double time);

void ak_attack_next_step(ak_attack *attack);
void ak_attack_lock(ak_attack *attack);

/* If it is tracking, that step starts again. */
void ak_attack_restart_track(ak_attack *attack, double now);

/* Drops the volleys that are still to come, and leaves the waits after the last. */
void ak_attack_cut(ak_attack *attack, double now);

/* Seconds from the call that aims the coming volley to the call that launches it. */
double ak_attack_lock_seconds(const ak_attack *attack, double now);

void ak_attack_free(ak_attack *attack, const aim_allocator *allocator);
void ak_attack_serialize(ak_attack *attack, const aim_allocator *allocator, ak_serializer *io);

#endif
