/* A world's targets and shooters: the state that a saved game holds. */
#ifndef AK_FIGHT_H
#define AK_FIGHT_H

#include "aim/attack.h"
#include "aim/volley.h"
#include "script/script.h"
#include "world/engagements.h"
#include "world/pool.h"

typedef struct ak_target_entry {
    ak_slot slot;
    ak_referee referee;
    double observed, coast; /* Copies of its tracker's, since every shooter's act reads them. */
    ak_target *state; /* Apart, so that the pool stays small and its items are cheap to move. */
} ak_target_entry;

/* After any change to its tracker. */
static inline void ak_copy_tracking(ak_target_entry *target) {
    const aim_tracker *tracker = &target->state->tracker;
    target->observed = tracker->stored > 0 ? tracker->observed : -INFINITY;
    target->coast = ak_min(tracker->def.coast, AIM_HUGE);
}

/* It has been observed, and not longer ago than it coasts for. */
static inline bool ak_is_tracked(const ak_target_entry *target, double now) {
    return now - target->observed <= target->coast;
}

typedef struct ak_tagged_weapon {
    const char *tag; /* A kept name. */
    aim_weapon weapon;
} ak_tagged_weapon;

/* An army does not fit the cache, so what is used together lies together. */
typedef struct ak_shooter {
    /* For each aim_shooter_act, up to the middle of the attack. */
    ak_slot slot;
    aim_target target;  /* The one that it chose or fired at last. It may have been lost since. */
    aim_vec3 direction; /* Of its attack's latest aim. */
    double looked;      /* When it last checked its sight of the target. */
    double range, catch_up;
    ak_engagements engagements;
    ak_attack attack;

    /* For each shot. */
    aim_weapon weapon;
    ak_array tagged_weapons;
    ak_volley *locked; /* NULL until it first locks. */
    double forget_after;
    uint64_t key;       /* For random draws. */
    uint64_t decisions; /* Calls of :choose() and :attack(). */
    ak_self self;
    aim_behaviour behaviour;
    uint32_t self_serial;
    bool host_referees, remembers;
    aim_stats stats;

    ak_dial dial;
    ak_numbers numbers;
    aim_target body;
    int team;
    double sight_turn; /* See record/sight.c. Not saved. */
} ak_shooter;

/* Takes up all of a def but its behaviour and its weapon. */
void ak_shooter_settle(ak_shooter *shooter, const aim_shooter_def *def);

/* The def that would make it as it stands. */
aim_shooter_def ak_def_of_shooter(const ak_shooter *shooter);

static inline const aim_weapon *ak_weapon_for(const ak_shooter *shooter, const char *tag) {
    const ak_tagged_weapon *tagged = shooter->tagged_weapons.items;
    for (uint32_t i = 0; i < shooter->tagged_weapons.count; i++) {
        if (tagged[i].tag == tag) return &tagged[i].weapon;
    }
    return &shooter->weapon;
}

/* What world/symptoms.c has seen. */
typedef struct ak_symptoms {
    double last_step, looked;
    uint32_t coarse_steps;
} ak_symptoms;

/* All that a save holds, but for each `self`. */
typedef struct ak_fight {
    aim_vec3 up;
    uint64_t seed;
    double now;
    bool clock_set, side_on;
    uint64_t shooters_made, targets_made, shots_fired;
    ak_numbers numbers, shared;
    ak_pool targets, shooters;
    double next_overdue;  /* No shot is overdue before this. Not saved. */
    bool none_locked;     /* True only if no shooter has a locked volley. Not saved. */
    ak_symptoms symptoms; /* Nor is this. */
} ak_fight;

ak_fight ak_new_fight(void);

/* These free memory, and tell no one. */
void ak_free_fight(ak_fight *fight, const aim_allocator *allocator);
void ak_free_target(ak_target_entry *target, const aim_allocator *allocator);
void ak_free_shooter(ak_shooter *shooter, const aim_allocator *allocator);

#endif
