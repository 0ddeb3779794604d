/* The inside of a world. */
#ifndef AK_WORLD_H
#define AK_WORLD_H

#include "aim/referee.h"
#include "script/script.h"
#include "world/pool.h"

typedef struct ak_behaviour {
    ak_slot slot;
    ak_script *script;
} ak_behaviour;

typedef struct ak_target {
    ak_slot slot;
    ak_referee referee;
    ak_quarry *quarry; /* Apart, so that the pool stays small and its items are cheap to move. */
} ak_target;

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

/* All that a save holds, but for each `self`. */
typedef struct ak_fight {
    aim_vec3 up;
    uint64_t seed;
    double now;
    bool clock_set;
    uint64_t shooters_made, shots_fired;
    ak_numbers numbers;
    ak_pool targets, shooters;
} ak_fight;

struct aim_world {
    const char *busy; /* The name of the call in progress. */
    ak_fight fight;
    ak_pool behaviours;
    ak_host host;
    ak_logged logged;
    char error[512];
};

enum { AK_SERIAL_BITS = 40 }; /* Of a shot's id; its target's index is above them. */

/* Every public call starts with ak_enter, and if that gives AIM_OK, ends with ak_leave. */
static inline aim_status ak_enter(aim_world *world, const char *call) {
    if (!world) return AIM_BAD_HANDLE;
    if (world->busy) return AIM_BUSY;
    world->busy = call;
    return AIM_OK;
}

static inline aim_status ak_leave(aim_world *world, aim_status status) {
    world->busy = NULL;
    return status;
}

/* Records and logs why the call in progress is refused, then leaves it. */
AK_PRINTF(3) aim_status ak_refuse(aim_world *world, aim_status status, const char *format, ...);
aim_status ak_refuse_no_memory(aim_world *world);

static inline aim_status ak_refuse_handle(aim_world *world, const char *kind, uint64_t id) {
    ak_refuse(world, AIM_BAD_HANDLE, "the %s handle is %s", kind, id ? "stale" : "null");
    return AIM_BAD_HANDLE;
}

static inline const aim_allocator *ak_allocator(const aim_world *world) {
    return &world->host.def.allocator;
}

static inline ak_script *ak_find_script(const aim_world *world, aim_behaviour handle) {
    const ak_behaviour *behaviour = ak_pool_find(&world->behaviours, handle.id);
    return behaviour ? behaviour->script : NULL;
}

/* These enter, and find what a handle names. Unless they give AIM_OK, they have left again. */
static inline aim_status ak_enter_behaviour(aim_world *world, const char *call,
                                            aim_behaviour handle, ak_script **script) {
    aim_status status = ak_enter(world, call);
    if (status != AIM_OK) return status;
    *script = ak_find_script(world, handle);
    return *script ? AIM_OK : ak_refuse_handle(world, "behaviour", handle.id);
}

static inline aim_status ak_enter_target(aim_world *world, const char *call, aim_target handle,
                                         ak_target **target) {
    aim_status status = ak_enter(world, call);
    if (status != AIM_OK) return status;
    *target = ak_pool_find(&world->fight.targets, handle.id);
    return *target ? AIM_OK : ak_refuse_handle(world, "target", handle.id);
}

static inline aim_status ak_enter_shooter(aim_world *world, const char *call, aim_shooter handle,
                                          ak_shooter **shooter) {
    aim_status status = ak_enter(world, call);
    if (status != AIM_OK) return status;
    *shooter = ak_pool_find(&world->fight.shooters, handle.id);
    return *shooter ? AIM_OK : ak_refuse_handle(world, "shooter", handle.id);
}

ak_fight ak_new_fight(void);
void ak_fight_code(ak_fight *fight, const aim_allocator *allocator, ak_codec *codec);

/* These free memory, and tell no one. */
void ak_free_fight(ak_fight *fight, const aim_allocator *allocator);
void ak_free_target(ak_target *target, const aim_allocator *allocator);
void ak_free_shooter(ak_shooter *shooter, const aim_allocator *allocator);

/* Ends a shooter's use of its behaviour. */
void ak_drop_behaviour(aim_world *world, ak_shooter *shooter);

/* Hears of shots that end, and tells their shooters. */
ak_listener ak_world_listener(aim_world *world);

/* The host's callbacks, for one target. It must stay where it is while `level` is in use. */
typedef struct ak_bound_level {
    ak_level level;
    aim_world *world;
    aim_target target;
    const ak_gun *gun; /* Whose tally pays for the calls; may be NULL. */
} ak_bound_level;

void ak_bind_level(ak_bound_level *bound, aim_world *world, aim_target target, const ak_gun *gun);

#endif
