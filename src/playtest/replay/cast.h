/* Who is in a recorded fight, and what time it is, as of the last record read. Handles are used
 * again, so each behaviour, target, shooter, weapon and shot gets an index that is its own for
 * good. */
#ifndef PLAYTEST_REPLAY_CAST_H
#define PLAYTEST_REPLAY_CAST_H

#include "playtest/replay/steps.h"
#include "record/record.h"

enum { NO_BEHAVIOUR = 0 }; /* The first behaviour stands for a plain full lead. Its path is "". */

typedef struct cast_behaviour {
    const char *path; /* As the game gave it. */
    const char *file; /* The end of that: "grunt.lua". */
    char name[64];    /* Bare: "grunt". */
    bool from_memory;
} cast_behaviour;

typedef struct cast_target {
    aim_target handle;
    aim_target_def def;
    bool present;
    uint32_t level;
    Stepper stepper;
} cast_target;

typedef struct cast_weapon {
    aim_weapon def;
    const char *tag;
    uint32_t next; /* The shooter's next tagged weapon, or NOWHERE. */
} cast_weapon;

typedef struct cast_shooter {
    aim_shooter handle;
    aim_target body;
    bool host_referees, present;
    uint32_t level, behaviour, weapon, tagged_weapons;
} cast_shooter;

typedef struct Cast {
    LIST(cast_behaviour) behaviours; /* One for each path. */
    LIST(cast_target) targets;
    LIST(cast_shooter) shooters;
    LIST(cast_weapon) weapons;
    Table behaviour_ids, behaviour_paths, target_ids, shooter_ids;
    uint32_t first_target, first_shooter; /* Of this level. */

    /* The fight's time starts at 0, and runs on through new levels and restores. */
    double time, clock, clock_at_zero;
    bool clock_is_new;
    uint32_t level;      /* How often the world has been cleared. */
    aim_vec3 shift;      /* Take it from a position, to undo aim_world_shift. */
    uint32_t shot_count; /* With those that were held. */

    /* What the last record was about. Each index is NOWHERE if it was about no such thing. */
    uint32_t shot;     /* In the fight's shots. */
    uint32_t observed; /* A target... */
    target_step step;  /* ...and how it came to where it is, in the fight's time and places. */
} Cast;

/* These are false if memory runs out. Either way, free it. */
bool cast_begin(Cast *cast);
bool cast_follow(Cast *cast, const ak_record *record);
void cast_free(Cast *cast);

/* NOWHERE for a handle that names none now. */
uint32_t cast_target_of(const Cast *cast, aim_target handle);
uint32_t cast_shooter_of(const Cast *cast, aim_shooter handle);
uint32_t cast_behaviour_of(const Cast *cast, aim_behaviour handle); /* Or NO_BEHAVIOUR. */
uint32_t cast_behaviour_at(const Cast *cast, const char *path);     /* Or NOWHERE. */
uint32_t cast_weapon_of(const Cast *cast, uint32_t shooter, const char *tag);

/* Whether it has both. Only such shots count, as played or in a replay. */
bool cast_knows(const Cast *cast, aim_shooter shooter, aim_target target);

#endif
