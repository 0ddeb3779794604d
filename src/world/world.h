/* The inside of a world. */
#ifndef AK_WORLD_H
#define AK_WORLD_H

#include "world/fight.h"
#include "world/record/recorder.h"

typedef struct ak_behaviour {
    ak_slot slot;
    ak_script *script;
} ak_behaviour;

struct aim_world {
    const char *busy; /* The name of the call in progress. */
    ak_recorder recorder;
    ak_fight fight;
    ak_pool behaviours;
    ak_host host;
    ak_logged logged, warned;
    char error[512];

    /* The latest aim_shooter_act's. */
    ak_array shots, held;
    ak_volley volley;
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

/* The same for a call that goes on without this. */
void ak_report_no_memory(aim_world *world, const char *lost);

static inline aim_status ak_check_pose(aim_world *world, const aim_pose *pose) {
    if (ak_sane_vec(pose->position) && ak_sane_vec(pose->velocity)) return AIM_OK;
    ak_refuse(world, AIM_BAD_ARGUMENT, "pose.position and pose.velocity must be finite");
    return AIM_BAD_ARGUMENT;
}

static inline void ak_clear_explanation(aim_explanation *explanation) {
    if (!explanation) return;
    explanation->count = explanation->mark_count = 0;
    explanation->reason[0] = '\0';
    explanation->claim = AIM_CLAIM_NONE;
}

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
                                         ak_target_entry **target) {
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

/* Warns of a def whose `from_defaults` shows that it did not come from that function. */
void ak_check_defaults(aim_world *world, uint32_t mark, const char *function, const char *harm);

/* Before a level is cleared: warns of what only its end can show, and lets the next one's mistakes
 * be logged too. */
void ak_end_level_messages(aim_world *world);

#endif
