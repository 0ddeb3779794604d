/* The inside of a world: its types, how a public call enters and leaves it, and what the files of
 * this folder offer each other. */
#ifndef AK_WORLD_H
#define AK_WORLD_H

#include "aim/attack.h"
#include "aim/barrel.h"
#include "aim/steering.h"
#include "record/saved_paths.h"
#include "script/script.h"
#include "world/body_tree.h"
#include "world/pool.h"
#include "world/recorder.h"

/* ---- Behaviours, targets and shooters ------------------------------------------------------- */

typedef struct ak_behaviour {
    ak_slot slot;
    ak_script *script;
} ak_behaviour;

typedef struct ak_target_entry {
    ak_slot slot;
    ak_target *target; /* Allocated apart from the pool, since it takes about 21 KB. */
    int32_t leaf;      /* Its place in the tree of bodies, while that is built. */
} ak_target_entry;

/* Whether the target is in play, and was observed no longer ago than its def's `coast`. */
static inline bool ak_is_tracked(const ak_target *target, double now) {
    const aim_tracker *tracker = &target->tracker;
    return target->body.present && tracker->stored > 0 &&
           now - tracker->observed <= tracker->def.coast;
}

#define AK_NEVER (-AIM_HUGE) /* The time of something that has not happened. */

/* A shooter's run of volleys at one target. */
typedef struct ak_engagement {
    uint64_t target; /* The id of the target's handle. */
    uint64_t index;  /* How many volleys have been aimed. */
    double began;
    double kept_at; /* When the shooter was last known to have this as its target. */
    double seen_at; /* When aim_shooter_act last found the target in sight, or AK_NEVER. */
} ak_engagement;

/* A weapon from aim_shooter_add_weapon, or from the script's :arm(). */
typedef struct ak_tagged_weapon {
    const char *tag; /* Interned by ak_keep_name. */
    aim_weapon weapon;
} ak_tagged_weapon;

/* A shooter's latest shot, for aim_world_draw. It is not saved. */
typedef struct ak_latest_shot {
    aim_vec3 origin;
    double radius;   /* Of its target. */
    unsigned verbs;  /* As in ak_plan. */
    ak_array stages; /* Of aim_vec3, as in ak_decision. Empty if there is no such shot. */
    ak_array marks;  /* Of aim_mark. */
} ak_latest_shot;

typedef struct ak_shooter {
    /* A waiting shooter reads these on every frame. They lie together at the start, since a frame
     * of thousands of shooters is limited by the memory that it touches. */
    ak_slot slot;
    aim_target target;  /* The target that was last chosen or fired at. It may since be lost. */
    aim_vec3 direction; /* Of its barrel. */
    bool turns;     /* The barrel has a rate or stops. If not, it points along each aim at once. */
    bool has_aimed; /* Until it has, the barrel rests on its mount. */
    double looked;  /* When the shooter last checked whether it can see the target. */
    double range, catch_up;
    ak_engagement engagement;
    ak_attack attack;

    ak_steering steering; /* Measured only if attack.has_locks. */
    double next_look;     /* An idle shooter does not search for a target before this time. */

    aim_behaviour behaviour;
    ak_self self;
    uint32_t self_serial; /* Goes up whenever the shooter drops its behaviour and its `self`. */
    uint64_t key;         /* The seed of the shooter's random draws. */
    uint64_t volleys;     /* How many volleys the shooter has ever aimed. */
    uint64_t decisions;   /* How many keys ak_next_decision_key has given out. */
    aim_stats stats;
    ak_accuracy accuracy;

    double forget_after;
    bool host_referees, remembers;
    int team;
    aim_target body;
    ak_numbers numbers;
    ak_array earlier_engagements; /* Of ak_engagement, with other targets, oldest first. */
    double probed_in; /* The period in which it last probed the level for a recording. Not saved. */

    ak_array tagged_weapons; /* Of ak_tagged_weapon. */
    ak_array armed_weapons;  /* The same, from :arm(). The main weapon's tag is NULL. */
    aim_weapon weapon;       /* The game's main weapon. */
    ak_barrel barrel;
    ak_beam beam;
    ak_latest_shot latest;
    ak_volley locked_volley; /* The coming volley, while attack.locked. */
} ak_shooter;

/* ---- The world ------------------------------------------------------------------------------ */

/* What aim_world_tick remembers in order to warn of a host's mistakes. */
typedef struct ak_tick_checks {
    double last_step;      /* Seconds between the last two ticks. */
    uint32_t coarse_steps; /* Ticks that look rounded to a float; see watch_clock. */
    double teleports_checked_at;
} ak_tick_checks;

/* In a replay, a target that has gone, carried forward for the shots that were on their way. */
typedef struct ak_ghost {
    ak_body body;
    ak_course course;
    double since; /* When the course starts. */
} ak_ghost;

/* The shots in flight, and what they wait for. flights.h has the functions. */
typedef struct ak_flights {
    ak_array shots;          /* Of ak_flight, oldest first. Some may have ended. */
    bool is_due;             /* A body that is being shot at has moved since the shots advanced. */
    bool judges_any;         /* If false, the host referees every shot that is open. */
    uint32_t awaited;        /* How many bodies are `awaited`. */
    uint32_t early_advances; /* In this tick, before all the bodies had been observed. */

    /* These are not saved. */
    ak_body_grid grid;
    bool is_replay;  /* Some shot has been refereed afresh. */
    ak_array ghosts; /* Of ak_ghost. */
} ak_flights;

/* The part of a world that aim_world_restore replaces. A saved game holds this, the preset, and
 * each shooter's `self`. */
typedef struct ak_world_state {
    aim_vec3 up;
    uint64_t seed;
    double now;
    bool clock_set; /* False until the level's first tick or observation. */
    bool side_on;
    uint64_t shooters_made, targets_made, shots_fired;
    ak_numbers numbers; /* Set by the host: shot.game. */
    ak_numbers shared;  /* Set by scripts: shot.shared. */
    ak_pool targets;    /* Of ak_target_entry. */
    ak_pool shooters;   /* Of ak_shooter. */
    ak_flights flights;

    /* These are not saved. The first two let a tick skip a search. */
    double next_overdue;    /* No shot is overdue before this time. */
    bool none_to_interrupt; /* If true, no shooter has a locked volley or a beam. */
    ak_tick_checks checks;
    ak_body_tree tree;
} ak_world_state;

/* The target in this slot, or NULL if the index is beyond the last. */
static inline ak_target *ak_target_in_slot(const ak_world_state *state, uint32_t index) {
    if (index >= state->targets.slots.count) return NULL;
    return ((const ak_target_entry *)state->targets.slots.items)[index].target;
}

/* Runs the statement that follows for each target, in order of slot. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `target` is a name to declare */
#define AK_EACH_TARGET(state, target)                                                              \
    for (ak_target *target = ak_target_in_slot(state, ak_pool_first(&(state)->targets)); target;   \
         target =                                                                                  \
             ak_target_in_slot(state, ak_pool_next(&(state)->targets, (uint32_t)target->body.id)))
/* NOLINTEND(bugprone-macro-parentheses) */

/* Call this when the clock moves, or when the targets change other than by an observation. */
static inline void ak_forget_bodies(ak_world_state *state) {
    state->tree.built = false;
}

struct aim_world {
    const char *busy; /* The name of the public call in progress, or NULL. */
    ak_recorder recorder;
    ak_world_state state;
    ak_pool behaviours; /* Of ak_behaviour. */
    ak_host host;
    ak_logged logged, warned; /* The refusals and the warnings that this level has logged. */
    char error[512];          /* For aim_world_error. */
    ak_volley volley;         /* The volley that aim_shooter_act is aiming. Empty between calls. */
    ak_array shots, held, coming; /* The arrays that the latest aim_shooter_act returned. */
    aim_shot beam;                /* And its beam. */
    ak_array projectiles, impacts, splits; /* Those that the latest aim_world_fly returned. */
};

static inline const aim_allocator *ak_allocator(const aim_world *world) {
    return &world->host.def.allocator;
}

/* Returns NULL for a null or stale handle. */
static inline ak_script *ak_find_script(const aim_world *world, aim_behaviour handle) {
    const ak_behaviour *behaviour = ak_pool_find(&world->behaviours, handle.id);
    return behaviour ? behaviour->script : NULL;
}

/* Returns NULL for a null or stale handle. */
static inline ak_target *ak_find_target(const aim_world *world, aim_target handle) {
    const ak_target_entry *entry = ak_pool_find(&world->state.targets, handle.id);
    return entry ? entry->target : NULL;
}

static inline aim_shooter ak_handle_of_shooter(const ak_shooter *shooter) {
    return (aim_shooter){(uint64_t)shooter->slot.generation << 32 | (shooter->self.slot - 1)};
}

/* ---- Entering and leaving a public call ----------------------------------------------------- */

/* Every public call starts with ak_enter. If that gives AIM_OK, the call must end with ak_leave or
 * ak_refuse. */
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

/* Stores and logs why the call in progress is refused, leaves the call, and returns `status`. */
AK_PRINTF(3) aim_status ak_refuse(aim_world *world, aim_status status, const char *format, ...);
aim_status ak_refuse_no_memory(aim_world *world);

static inline aim_status ak_refuse_handle(aim_world *world, const char *kind, uint64_t id) {
    ak_refuse(world, AIM_BAD_HANDLE, "the %s handle is %s", kind, id ? "stale" : "null");
    return AIM_BAD_HANDLE;
}

/* These three enter a call and find what a handle names. If they do not give AIM_OK, the call has
 * been refused and must return at once. */
static inline aim_status ak_enter_behaviour(aim_world *world, const char *call,
                                            aim_behaviour handle, ak_script **script) {
    aim_status status = ak_enter(world, call);
    if (status != AIM_OK) return status;
    *script = ak_find_script(world, handle);
    return *script ? AIM_OK : ak_refuse_handle(world, "behaviour", handle.id);
}

static inline aim_status ak_enter_target(aim_world *world, const char *call, aim_target handle,
                                         ak_target_entry **entry) {
    aim_status status = ak_enter(world, call);
    if (status != AIM_OK) return status;
    *entry = ak_pool_find(&world->state.targets, handle.id);
    return *entry ? AIM_OK : ak_refuse_handle(world, "target", handle.id);
}

static inline aim_status ak_enter_shooter(aim_world *world, const char *call, aim_shooter handle,
                                          ak_shooter **shooter) {
    aim_status status = ak_enter(world, call);
    if (status != AIM_OK) return status;
    *shooter = ak_pool_find(&world->state.shooters, handle.id);
    return *shooter ? AIM_OK : ak_refuse_handle(world, "shooter", handle.id);
}

/* Refuses the call unless the pose is sound. */
static inline aim_status ak_check_pose(aim_world *world, const aim_pose *pose) {
    if (ak_sane_vec(pose->position) && ak_sane_vec(pose->velocity) && ak_sane_vec(pose->forward))
        return AIM_OK;
    ak_refuse(world, AIM_BAD_ARGUMENT,
              ak_sane_vec(pose->forward) ? "pose.position and pose.velocity must be finite"
                                         : "pose.forward must be finite");
    return AIM_BAD_ARGUMENT;
}

/* ---- callbacks.c ---------------------------------------------------------------------------- */

/* Stores and logs that there was no memory for `lost`, in a call that goes on without it. */
void ak_report_no_memory(aim_world *world, const char *lost);

/* Logs a warning, unless this level has logged the same warning already. */
AK_PRINTF(2) void ak_world_warn(aim_world *world, const char *format, ...);

/* Warns if a def's `from_defaults` shows that the def did not come from the named function. `harm`
 * says what goes wrong for want of the defaults. */
void ak_check_defaults(aim_world *world, uint32_t from_defaults, const char *function,
                       const char *harm);

/* The host's ray_cast and path callbacks, bound to one target. `level` points back at this struct,
 * so the struct must not be moved or copied. */
typedef struct ak_level_callbacks {
    ak_level level;
    aim_world *world;
    aim_target target;

    /* The gun that is being aimed, whose script pays for the calls. It is NULL if no aim depends on
     * the answers, and they are then not recorded. */
    const ak_gun *gun;
} ak_level_callbacks;

void ak_bind_callbacks(ak_level_callbacks *callbacks, aim_world *world, aim_target target,
                       const ak_gun *gun);

/* ---- weapons.c: a tag is from ak_keep_name, or NULL for the main weapon --------------------- */

/* These return AIM_OK, or else refuse the public call in progress. The second replaces a host's tag
 * with the world's own copy. */
aim_status ak_check_weapon(aim_world *world, const aim_weapon *weapon);
aim_status ak_check_tag(aim_world *world, const char **tag);

void ak_warn_of_weapon(aim_world *world, const ak_shooter *shooter, const aim_weapon *weapon);

static inline ak_tagged_weapon *ak_find_tagged(const ak_array *weapons, const char *tag) {
    ak_tagged_weapon *tagged = weapons->items;
    for (uint32_t i = 0; i < weapons->count; i++) {
        if (tagged[i].tag == tag) return &tagged[i];
    }
    return NULL;
}

static inline const aim_weapon *ak_games_weapon(const ak_shooter *shooter, const char *tag) {
    const ak_tagged_weapon *tagged = ak_find_tagged(&shooter->tagged_weapons, tag);
    return tagged ? &tagged->weapon : &shooter->weapon;
}

/* The weapon as :arm() last left it, however long ago. */
static inline const aim_weapon *ak_last_weapon(const ak_shooter *shooter, const char *tag) {
    const ak_tagged_weapon *armed = ak_find_tagged(&shooter->armed_weapons, tag);
    return armed ? &armed->weapon : ak_games_weapon(shooter, tag);
}

static inline bool ak_script_arms(const aim_world *world, const ak_shooter *shooter) {
    const ak_script *script = ak_find_script(world, shooter->behaviour);
    return script && ak_script_has(script, AK_ARM);
}

/* The weapon that fires a tag. The first runs :arm() if that is due, and its result lasts until its
 * next call for this shooter. The second changes nothing. */
const aim_weapon *ak_weapon_for(aim_world *world, ak_shooter *shooter, const char *tag);
aim_weapon ak_preview_weapon(aim_world *world, ak_shooter *shooter, const char *tag);

/* ---- choose.c ------------------------------------------------------------------------------- */

/* Whether any part of the target, which must have been observed, is within the shooter's range. */
bool ak_is_in_range(ak_target *target, const ak_shooter *shooter, const aim_pose *pose, double now);

/* Whether a target is destroyed, unobserved for longer than it coasts, or out of range. */
static inline bool ak_is_lost(aim_world *world, const ak_shooter *shooter, aim_target handle,
                              const aim_pose *pose) {
    ak_target *target = ak_find_target(world, handle);
    if (!target || !ak_is_tracked(target, world->state.now)) return true;
    return shooter->range < AIM_HUGE && !ak_is_in_range(target, shooter, pose, world->state.now);
}

/* Sets shooter->target, to null if there is no one to attack. After a search that found no one, it
 * finds no one until the shooter's next turn to look. Returns AIM_SCRIPT_ERROR if the script's
 * :choose() failed, and the choice was made without it. */
aim_status ak_look_for_target(aim_world *world, ak_shooter *shooter, const aim_pose *pose);

/* A new seed for the random draws of a call of :choose() or :attack(). */
uint64_t ak_next_decision_key(ak_shooter *shooter);

/* ---- draw.c --------------------------------------------------------------------------------- */

/* Keeps the shot that a call has decided on as the shooter's latest; or none, with no memory. */
void ak_keep_for_drawing(aim_world *world, ak_shooter *shooter, const ak_call *call,
                         aim_vec3 origin);
void ak_shift_drawing(ak_latest_shot *latest, aim_vec3 offset);

/* ---- act.c ---------------------------------------------------------------------------------- */

/* Stops an attack from outside aim_shooter_act. The waits after its last volley still run. */
void ak_interrupt_attack(aim_world *world, ak_shooter *shooter);

/* Stops an attack and leaves no wait, so the next aim_shooter_act begins a new attack. */
void ak_drop_attack(aim_world *world, ak_shooter *shooter);

/* ---- targets.c and shooters.c --------------------------------------------------------------- */

/* Works out a target's shape, once its radius, height, box or forward has changed. */
static inline void ak_shape_target(ak_target *target, double radius) {
    target->body.shape =
        ak_shape_of(radius, target->height, target->box, target->forward, target->tracker.def.up);
}

/* Sets a shooter's fields from a def, all but the behaviour and the weapon. */
void ak_shooter_take_def(ak_shooter *shooter, const aim_shooter_def *def);

/* Takes a pose's `forward`, unless it is zero. The barrel turns with its mount. */
static inline void ak_mount_barrel(ak_shooter *shooter, aim_vec3 forward) {
    if (ak_size(forward) == 0) return;
    shooter->barrel.turret.forward = forward;
    if (shooter->turns || !shooter->has_aimed)
        shooter->direction = aim_turret_direction(&shooter->barrel.turret);
}

/* Ends a shooter's use of its behaviour: its attack, its `self` and its overrides go. */
void ak_drop_behaviour(aim_world *world, ak_shooter *shooter);

/* These free every target, or every shooter, and make their handles stale. They tell no script and
 * give no shot an outcome. */
void ak_remove_all_targets(ak_pool *targets, const aim_allocator *allocator);
void ak_remove_all_shooters(ak_pool *shooters, const aim_allocator *allocator);

static inline ak_world_state ak_empty_state(void) {
    return (ak_world_state){.targets.item_size = sizeof(ak_target_entry),
                            .shooters.item_size = sizeof(ak_shooter),
                            .next_overdue = -INFINITY};
}

static inline void ak_free_state(ak_world_state *state, const aim_allocator *allocator) {
    ak_remove_all_targets(&state->targets, allocator);
    ak_remove_all_shooters(&state->shooters, allocator);
    ak_body_tree_free(&state->tree, allocator);
    ak_grid_free(&state->flights.grid, allocator);
    ak_array_free(&state->flights.shots, allocator, sizeof(ak_flight));
    ak_array_free(&state->flights.ghosts, allocator, sizeof(ak_ghost));
    ak_pool_free(&state->targets, allocator);
    ak_pool_free(&state->shooters, allocator);
    ak_numbers_free(&state->numbers, allocator);
    ak_numbers_free(&state->shared, allocator);
}

/* ---- save.c and saved_fields.c -------------------------------------------------------------- */

/* Reading fills a state from ak_empty_state, which must be freed even if the reading fails. */
void ak_state_serialize(ak_world_state *state, const aim_world_def *def, ak_serializer *io);

enum {
    AK_SAVE_FORMAT = 2, /* Format 1 had no sections. */
    AK_MAGIC_SIZE = 8,
    AK_SAVE_HEADER_SIZE = AK_MAGIC_SIZE + 4,
    AK_CHECKSUM_SIZE = 8
};

/* Adds a saved game to the recording, for a replay to start from. Returns false if there is no
 * memory. */
bool ak_record_snapshot(aim_world *world);

#endif
