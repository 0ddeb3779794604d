/* A world's targets and shooters: the state that a saved game holds. */
#ifndef AK_FIGHT_H
#define AK_FIGHT_H

#include "aim/referee.h"
#include "script/script.h"
#include "world/pool.h"

typedef struct ak_target_entry {
    ak_slot slot;
    ak_referee referee;
    ak_target *state; /* Apart, so that the pool stays small and its items are cheap to move. */
} ak_target_entry;

/* Where a shooter is in its fight. */
typedef struct ak_engagement {
    uint64_t target;
    uint64_t index, total;
    double began, last_fired;
} ak_engagement;

typedef struct ak_shooter {
    ak_slot slot;
    aim_shooter_def def;
    uint64_t key; /* For random draws. */
    ak_engagement engagement;
    aim_stats stats;
    ak_self self;
    uint32_t self_serial;
    ak_dial dial;
    ak_numbers numbers;
} ak_shooter;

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
    uint64_t shooters_made, shots_fired;
    ak_numbers numbers;
    ak_pool targets, shooters;
    double next_overdue;  /* No shot is overdue before this. Not saved. */
    ak_symptoms symptoms; /* Nor is this. */
} ak_fight;

ak_fight ak_new_fight(void);

/* These free memory, and tell no one. */
void ak_free_fight(ak_fight *fight, const aim_allocator *allocator);
void ak_free_target(ak_target_entry *target, const aim_allocator *allocator);
void ak_free_shooter(ak_shooter *shooter, const aim_allocator *allocator);

#endif
