/* The calls on a world as a whole: creating it, its clock, a new level, and a floating origin. */
#include "world/world.h"

#include <string.h>

#include "world/flights.h"

/* ---- Creating and destroying ---------------------------------------------------------------- */

aim_world_def aim_default_world_def(void) {
    const size_t kilobyte = 1024;
    return (aim_world_def){.up = {0, 0, 1},
                           .budgets = {500000, 4096 * kilobyte, 256 * kilobyte},
                           .from_defaults = AK_FROM_DEFAULTS};
}

static bool is_budget(size_t budget) {
    return budget > 0 && budget <= SIZE_MAX / 8;
}

/* Returns NULL if a world can be made from the def. */
static const char *world_def_error(const aim_world_def *def) {
    if (def->from_defaults != AK_FROM_DEFAULTS && !def->budgets.instructions)
        return "aim_world_create: the budgets are 0; start from aim_default_world_def()";
    if (!ak_is_direction(def->up)) return "aim_world_create: up must be finite and not zero";
    if (def->side_on && def->up.z != 0)
        return "aim_world_create: side_on needs an up with z at 0, such as +y";
    if (!is_budget(def->budgets.instructions) || !is_budget(def->budgets.memory) ||
        !is_budget(def->budgets.source)) {
        return "aim_world_create: each of the budgets must be from 1 to SIZE_MAX / 8";
    }
    if (ak_lua_is_right()) return NULL;
    return "aim_world_create: aimkit needs Lua 5.4, but the linker gave it another Lua; "
           "use a build of aimkit that has its own Lua hidden inside";
}

static void log_failed_creation(const aim_world_def *def, const char *why) {
    if (def->log) def->log(def->user, AIM_LOG_ERROR, why);
    if (def->log_message) def->log_message(def->user, &(aim_message){.text = why, .what = why});
}

aim_world *aim_world_create(const aim_world_def *def) {
    if (!def) return NULL;
    const char *error = world_def_error(def);
    aim_world *world = error ? NULL : ak_allocate_zeroed(&def->allocator, sizeof *world);
    if (!world || !ak_locale_open(&world->host.locale)) {
        ak_free(&def->allocator, world, sizeof *world);
        log_failed_creation(def, error ? error : "aim_world_create: not enough memory");
        return NULL;
    }
    world->host.def = *def;
    world->host.names.allocator = &world->host.def.allocator;
    world->behaviours.item_size = sizeof(ak_behaviour);
    world->state = ak_empty_state();
    world->state.up = ak_unit_or(def->up, def->up);
    world->state.seed = def->seed;
    world->state.side_on = def->side_on;
    ak_check_defaults(
        world, def->from_defaults, "aim_default_world_def",
        "a field that you leave out, or that a later release adds, is 0 and not its default");
    return world;
}

void aim_world_destroy(aim_world *world) {
    if (ak_enter(world, __func__) != AIM_OK) return;
    const aim_allocator allocator = *ak_allocator(world);
    ak_recorder_stop(&world->recorder);
    ak_free_state(&world->state, &allocator);
    for (uint32_t i = 0; i < world->behaviours.slots.count; i++) {
        ak_behaviour *behaviour = ak_pool_at(&world->behaviours, i);
        if (behaviour) ak_script_destroy(behaviour->script);
    }
    ak_pool_free(&world->behaviours, &allocator);
    ak_array_free(&world->host.buffer, &allocator, 1);
    ak_volley_free(&world->volley, &allocator);
    ak_array_free(&world->shots, &allocator, sizeof(aim_shot));
    ak_array_free(&world->held, &allocator, sizeof(aim_held));
    ak_array_free(&world->coming, &allocator, sizeof(aim_shot));
    ak_array_free(&world->splits, &allocator, sizeof(aim_split));
    ak_array_free(&world->projectiles, &allocator, sizeof(aim_projectile));
    ak_array_free(&world->impacts, &allocator, sizeof(aim_impact));
    ak_names_free(&world->host.names);
    ak_free_number_uses(&world->host);
    ak_locale_close(&world->host.locale);
    ak_free(&allocator, world, sizeof *world);
}

/* ---- Mistakes that show only over many ticks ------------------------------------------------ */

/* Whether this time uses the last bit of a float, and that bit is a large enough share of a step to
 * spoil a velocity. */
static bool is_coarse(float time, double step) {
    static const double harmful =
        0.02; /* of a step: at 60 Hz, a float's bit is more after 4,096 s */
    uint32_t bits = 0;
    memcpy(&bits, &time, sizeof bits);
    if (bits % 2 == 0) return false;
    float nearer = 0;
    bits--;
    memcpy(&nearer, &bits, sizeof nearer);
    return fabs((double)time - nearer) > harmful * step;
}

/* Warns of a clock that has been rounded to a float. A clock such as n / 64 fits a float too, but
 * without rounding, so only uneven steps count. */
static void watch_clock(aim_world *world, double seconds) {
    static const uint32_t enough = 8; /* uneven steps, while every time has fitted a float */
    ak_tick_checks *seen = &world->state.checks;
    double step = seconds - world->state.now, before = seen->last_step;
    seen->last_step = step;
    if ((float)seconds != seconds) {
        seen->coarse_steps = 0;
    } else if (step != before && is_coarse((float)seconds, step) &&
               ++seen->coarse_steps == enough) {
        ak_world_warn(world,
                      "aim_world_tick: the time seems to have been through a float, which is by "
                      "now too coarse to measure a frame, so shots will miss; keep the clock in "
                      "a double");
    }
}

static void watch_teleports(aim_world *world) {
    AK_EACH_TARGET(&world->state, target) {
        if (target->tracker.teleports < AK_MANY_TELEPORTS) continue;
        ak_world_warn(world,
                      "a target teleports all the time, so it cannot be led and the shots at it "
                      "are void; raise its teleport_speed (by default 3 x max_speed), or call "
                      "aim_target_jump if it really does");
        return;
    }
}

/* Warns of a coarse clock, and of endless teleports. Call it before the clock moves to `seconds`.
 */
static void watch_for_mistakes(aim_world *world, double seconds) {
    static const double interval = 0.5; /* seconds between checks of every target */
    ak_world_state *state = &world->state;
    if (!state->clock_set || seconds == state->now) return;
    watch_clock(world, seconds);
    if (fabs(seconds - state->checks.teleports_checked_at) < interval) return;
    state->checks.teleports_checked_at = seconds;
    watch_teleports(world);
}

/* ---- The clock ------------------------------------------------------------------------------ */

/* Interrupts each attack whose volley is locked, or whose beam is on, while the host has stopped
 * calling aim_shooter_act. It measures up to the tick before this one, so that one long hitch
 * interrupts nothing. */
static void interrupt_abandoned_attacks(aim_world *world, double tick_before) {
    static const double patience = 1; /* seconds without a call of aim_shooter_act */
    ak_world_state *state = &world->state;
    const ak_pool *shooters = &state->shooters;
    state->none_to_interrupt = true;
    for (uint32_t i = ak_pool_first(shooters); i < shooters->slots.count;
         i = ak_pool_next(shooters, i)) {
        ak_shooter *shooter = ak_pool_at(shooters, i);
        if (!shooter->attack.locked && !shooter->beam.id) continue;
        if (ak_has_come(tick_before, shooter->attack.last_act + patience)) {
            state->none_to_interrupt = false;
        } else {
            ak_interrupt_attack(world, shooter);
        }
    }
}

aim_status aim_world_tick(aim_world *world, double seconds) {
    aim_status status = ak_enter(world, __func__);
    if (status != AIM_OK) return status;
    ak_world_state *state = &world->state;
    if (!ak_sane(seconds)) return ak_refuse(world, AIM_BAD_ARGUMENT, "the time must be finite");
    if (state->clock_set && seconds < state->now) {
        return ak_refuse(
            world, AIM_TIME_BACKWARDS,
            "time ran backwards, from %.3f to %.3f; aim_world_clear starts a new clock", state->now,
            seconds);
    }
    if (world->recorder.on) ak_recorder_keep_up(&world->recorder, seconds);
    watch_for_mistakes(world, seconds);
    ak_end_tick_of_flights(world);
    double before = state->now;
    state->now = seconds;
    ak_forget_bodies(state);
    state->clock_set = true;
    if (seconds > state->next_overdue) ak_void_overdue_shots(world);
    if (!state->none_to_interrupt && floor(seconds) > floor(before))
        interrupt_abandoned_attacks(world, before);
    AK_RECORD(&world->recorder, AK_R_TICK, .number = seconds);
    return ak_leave(world, AIM_OK);
}

/* ---- A new level ---------------------------------------------------------------------------- */

/* Warns of what only the end of a level can show, and then forgets which messages were logged, so
 * that the next level logs its own mistakes. */
static void end_level_messages(aim_world *world) {
    for (uint32_t i = 0; i < world->behaviours.slots.count; i++) {
        ak_behaviour *behaviour = ak_pool_at(&world->behaviours, i);
        if (behaviour) ak_script_inspect(behaviour->script);
    }
    ak_warn_of_unread_numbers(&world->host, &world->warned);
    world->logged.count = world->warned.count = 0;
}

/* The pools and the count of shots are kept, so that no handle or shot id of the old level names
 * anything in the new level. */
aim_status aim_world_clear(aim_world *world) {
    aim_status status = ak_enter(world, __func__);
    if (status != AIM_OK) return status;
    end_level_messages(world);
    ak_world_state *state = &world->state;
    ak_remove_all_targets(&state->targets, ak_allocator(world));
    for (uint32_t i = state->shooters.slots.count; i-- > 0;) {
        ak_shooter *shooter = ak_pool_at(&state->shooters, i);
        if (shooter) ak_drop_behaviour(world, shooter);
    }
    ak_remove_all_shooters(&state->shooters, ak_allocator(world));
    ak_numbers_free(&state->numbers, ak_allocator(world));
    ak_numbers_free(&state->shared, ak_allocator(world));
    state->now = 0;
    state->clock_set = false;
    state->shooters_made = state->targets_made = 0;
    state->checks = (ak_tick_checks){0};
    state->flights.shots.count = state->flights.ghosts.count = 0;
    state->flights.awaited = state->flights.early_advances = 0;
    state->flights.is_due = false;
    for (uint32_t i = 0; i < world->behaviours.slots.count; i++) {
        ak_behaviour *behaviour = ak_pool_at(&world->behaviours, i);
        if (behaviour) ak_script_start_level(behaviour->script);
    }
    ak_survey_end(&world->recorder);
    AK_RECORD(&world->recorder, AK_R_CLEAR);
    return ak_leave(world, AIM_OK);
}

/* ---- A floating origin ---------------------------------------------------------------------- */

static bool can_shift(const ak_world_state *state, aim_vec3 offset) {
    if (!ak_sane_vec(offset)) return false;
    AK_EACH_TARGET(state, target) {
        if (!ak_tracker_can_shift(&target->tracker, offset)) return false;
    }
    return true;
}

/* Returns false, and moves nothing, if there is no memory. */
static bool shift_scripts(const ak_pool *behaviours, aim_vec3 offset) {
    bool found = true;
    for (uint32_t i = 0; found && i < behaviours->slots.count; i++) {
        const ak_behaviour *behaviour = ak_pool_at(behaviours, i);
        found = !behaviour || ak_script_find_places(behaviour->script);
    }
    for (uint32_t i = 0; i < behaviours->slots.count; i++) {
        const ak_behaviour *behaviour = ak_pool_at(behaviours, i);
        if (behaviour) ak_script_move_places(behaviour->script, found ? &offset : NULL);
    }
    return found;
}

static void shift_body(ak_body *body, aim_vec3 offset) {
    body->from.position = ak_add(body->from.position, offset);
    body->to.position = ak_add(body->to.position, offset);
}

static void shift_flights(const ak_flights *flights, aim_vec3 offset) {
    for (uint32_t i = 0; i < flights->shots.count; i++) {
        ak_trajectory *path = &ak_flight_at(flights, i)->judged.trajectory;
        path->origin = ak_add(path->origin, offset);
        ak_flight_at(flights, i)->room = 0;
    }
    for (uint32_t i = 0; i < flights->ghosts.count; i++) {
        ak_ghost *ghost = (ak_ghost *)flights->ghosts.items + i;
        ghost->course.motion.position = ak_add(ghost->course.motion.position, offset);
        shift_body(&ghost->body, offset);
    }
}

aim_status aim_world_shift(aim_world *world, aim_vec3 offset) {
    aim_status status = ak_enter(world, __func__);
    if (status != AIM_OK) return status;
    ak_world_state *state = &world->state;
    ak_forget_bodies(state);
    if (!can_shift(state, offset)) {
        return ak_refuse(world, AIM_BAD_ARGUMENT,
                         "the offset must be finite, and move no target beyond AIM_HUGE");
    }
    if (!shift_scripts(&world->behaviours, offset)) return ak_refuse_no_memory(world);
    AK_EACH_TARGET(state, target) {
        ak_tracker_shift(&target->tracker, offset);
        if (target->learner) ak_learner_shift(target->learner, offset);
        shift_body(&target->body, offset);
    }
    shift_flights(&state->flights, offset);
    for (uint32_t i = 0; i < state->shooters.slots.count; i++) {
        ak_shooter *shooter = ak_pool_at(&state->shooters, i);
        if (shooter) ak_shift_drawing(&shooter->latest, offset);
    }
    ak_survey_shift(world->recorder.survey, offset);
    AK_RECORD(&world->recorder, AK_R_SHIFT, .vector = offset);
    return ak_leave(world, AIM_OK);
}
