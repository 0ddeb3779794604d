/* Advances the world's shots as the bodies move. aim/flight.c has the rules for
 * one shot.
 *
 * Unless the world flies its shots, each advances only as far as its target has been observed, so
 * that it is judged against the way that the target really went. With flies_shots, fly.c advances
 * them instead. */
#include "world/flights.h"

#include "aim/lead.h"

/* ---- Ghosts: in a replay, the targets that have gone, for the shots already on their way ----- */

/* Returns the ghost's index plus 1, or 0 if there is no memory. */
static uint32_t add_ghost(aim_world *world, ak_target *target) {
    static const double seconds = 2; /* for which the ghost keeps to the floors and walls */
    ak_array *ghosts = &world->state.flights.ghosts;
    ak_ghost *ghost = ak_array_push(ghosts, ak_allocator(world), sizeof *ghost);
    if (!ghost) return 0;
    ak_level_callbacks callbacks;
    ak_bind_callbacks(&callbacks, world, (aim_target){target->body.id}, NULL);
    ak_tracker_course(&target->tracker, &ghost->course);
    ak_fit_to_level(&(ak_shot_context){.target = target, .level = &callbacks.level}, &ghost->course,
                    seconds);
    ghost->since = ak_tracker_newest(&target->tracker)->time;
    ghost->body = target->body;
    return ghosts->count;
}

/* Hands to a ghost the shots at a target that are refereed afresh, and had left by this time. */
static void hand_to_ghost(aim_world *world, ak_target *target, double left_by) {
    ak_flights *flights = &world->state.flights;
    uint32_t ghost = 0;
    for (uint32_t i = 0; i < flights->shots.count; i++) {
        ak_flight *flight = ak_flight_at(flights, i);
        if (!flight->open || !flight->afresh || flight->ghost) continue;
        if (flight->source.target != target->body.id || flight->launch > left_by) continue;
        if (!ghost) ghost = add_ghost(world, target);
        flight->ghost = ghost;
        target->body.open_shots -= ghost > 0;
    }
}

void ak_move_ghosts(aim_world *world) {
    const ak_array *ghosts = &world->state.flights.ghosts;
    double now = world->state.now;
    for (uint32_t i = 0; i < ghosts->count; i++) {
        ak_ghost *ghost = (ak_ghost *)ghosts->items + i;
        ak_sample to = {now, ak_course_at(&ghost->course, ak_max(now - ghost->since, 0)).position};
        ghost->body.moved = false;
        if (ak_sane_vec(to.position)) ak_body_step_to(&ghost->body, to, false);
    }
}

/* The time by which a body's next position is clearly overdue. */
static double missed_at(const ak_body *body) {
    static const double steps = 2.5;
    return body->heard_at + steps * body->heard_after;
}

/* A target that is no longer observed may be dead. One that is only late has little to lose. */
static bool has_gone_silent(const ak_body *body, double now) {
    static const double least = 0.25; /* seconds */
    return now > ak_max(missed_at(body), body->heard_at + least);
}

/* ---- Advancing ------------------------------------------------------------------------------ */

void ak_begin_advance(ak_advance *a, aim_world *world) {
    ak_world_state *state = &world->state;
    ak_body_grid *grid = &state->flights.grid;
    bool flies = world->host.def.flies_shots;
    double from = INFINITY;
    a->world = world;
    a->gun.effort = NULL;
    ak_bind_callbacks(&a->callbacks, world, (aim_target){0}, &a->gun);
    a->air = (ak_airspace){&a->callbacks.level, NULL, flies};
    if (state->targets.first == state->targets.last && !flies && !state->flights.ghosts.count)
        return;
    AK_EACH_TARGET(state, target) {
        const ak_body *body = &target->body;
        if (body->moved && (body->open_shots > 0 || flies)) from = ak_min(from, body->from.time);
    }
    ak_grid_begin(grid, ak_min(from, state->now), state->now);
    AK_EACH_TARGET(state, target) {
        const ak_body *body = &target->body;
        bool has_just_left = !flies && state->now - body->changed_at <= body->coast;
        if (body->present || has_just_left) ak_grid_add(grid, body);
    }
    ak_grid_finish(grid);
    a->air.bodies = grid;
}

/* The shots now wait for each body that is in play. */
static void await_bodies(ak_world_state *state) {
    ak_flights *flights = &state->flights;
    flights->awaited = 0;
    AK_EACH_TARGET(state, target) {
        ak_body *body = &target->body;
        body->moved = false;
        body->awaited = body->present && state->now - body->heard_at <= body->coast;
        flights->awaited += body->awaited;
    }
}

/* Advances each shot whose target has moved, as far as that target has been observed. */
static void follow_targets(aim_world *world) {
    ak_flights *flights = &world->state.flights;
    uint32_t ended = 0;
    bool has_ghosts = false;
    ak_advance a;
    ak_begin_advance(&a, world);
    ak_move_ghosts(world);
    flights->judges_any = flights->is_due = false;
    for (uint32_t i = 0, count = flights->shots.count; i < count; i++) {
        ak_flight *flight = ak_flight_at(flights, i);
        if (flight->open && (!flight->by_host || flight->afresh)) {
            const ak_body *target = ak_target_of_flight(world, flight);
            ak_flight_event event;
            if (target->moved && ak_flight_advance(flight, target, target->to.time, &a.air, &event))
                ak_give_outcome(world, flight, event.ending);
            flights->judges_any |= flight->open;
            has_ghosts |= flight->open && flight->ghost;
        }
        ended += !flight->open;
    }
    if (!has_ghosts) flights->ghosts.count = 0;
    /* A sweep moves every shot, so it waits until a quarter of them have ended. */
    if (ended > flights->shots.count / 4) ak_sweep_flights(world);
}

static void advance_before_all_are_observed(aim_world *world) {
    follow_targets(world);
    AK_EACH_TARGET(&world->state, target) target->body.moved = false;
}

/* A game may observe each enemy just before it acts. An advance for each would cost far too much,
 * so after a few in one tick, the shots wait for the rest. */
void ak_advance_early(aim_world *world) {
    enum { MOST_IN_A_TICK = 4 };
    if (world->state.flights.early_advances >= MOST_IN_A_TICK) return;
    world->state.flights.early_advances++;
    advance_before_all_are_observed(world);
}

void ak_end_tick_of_flights(aim_world *world) {
    ak_world_state *state = &world->state;
    ak_flights *flights = &state->flights;
    if (flights->is_replay) {
        AK_EACH_TARGET(state, target) {
            if (target->body.open_shots > 0 && has_gone_silent(&target->body, state->now))
                hand_to_ghost(world, target, missed_at(&target->body));
        }
    }
    if (world->host.def.flies_shots) return;
    if (flights->is_due || flights->ghosts.count > 0) follow_targets(world);
    flights->early_advances = 0;
    await_bodies(state);
}

/* ---- Bodies that move, teleport and leave --------------------------------------------------- */

static void void_shots_at(aim_world *world, const ak_body *body, bool hosts_too) {
    const ak_flights *flights = &world->state.flights;
    for (uint32_t i = 0; i < flights->shots.count && body->open_shots > 0; i++) {
        ak_flight *flight = ak_flight_at(flights, i);
        if (flight->open && !flight->ghost && flight->source.target == body->id &&
            (hosts_too || !flight->by_host))
            ak_void_shot(world, flight);
    }
}

/* Judges the shots at a body through the rest of this tick, with the body carried forward. A game
 * that kills or moves a body at the moment of a hit never shows the step in which it was hit. */
static void finish_last_step(aim_world *world, ak_body *body, bool afresh_only) {
    const ak_flights *flights = &world->state.flights;
    if (world->host.def.flies_shots || body->open_shots == 0 || !flights->judges_any) return;
    ak_advance a;
    ak_begin_advance(&a, world);
    for (uint32_t i = 0; i < flights->shots.count; i++) {
        ak_flight *flight = ak_flight_at(flights, i);
        if (!flight->open || flight->ghost || flight->source.target != body->id) continue;
        if (!flight->afresh && (afresh_only || flight->by_host)) continue;
        ak_flight_event event;
        if (ak_flight_advance(flight, body, world->state.now, &a.air, &event))
            ak_give_outcome(world, flight, event.ending);
    }
}

void ak_move_body(aim_world *world, ak_target *target, ak_sample to, bool teleported) {
    ak_flights *flights = &world->state.flights;
    ak_body *body = &target->body;
    double now = world->state.now;
    /* Packets that come together are separate steps, so the shots first go through the last. */
    if (flights->is_due && body->moved && body->open_shots > 0 && to.time > body->to.time)
        ak_advance_early(world);
    if (teleported && body->open_shots > 0) {
        if (flights->is_replay && !has_gone_silent(body, now)) finish_last_step(world, body, true);
        void_shots_at(world, body, false);
    }
    if (!body->present) body->changed_at = body->heard_at = now;
    if (!body->awaited && now > body->heard_at) body->changed_at = now; /* It had been lost. */
    if (now > body->heard_at) body->heard_after = now - body->heard_at;
    ak_body_step_to(body, to, teleported || !body->present);
    body->heard_at = now;
    body->present = true;
    flights->awaited -= body->awaited;
    body->awaited = false;
    flights->is_due |= body->open_shots > 0 && flights->judges_any && !world->host.def.flies_shots;
    if (!flights->is_due || flights->awaited > 0) return;
    follow_targets(world);
    await_bodies(&world->state);
}

void ak_remove_body(aim_world *world, ak_target *target, bool is_destroyed) {
    ak_flights *flights = &world->state.flights;
    ak_body *body = &target->body;
    bool is_silent = has_gone_silent(body, world->state.now);
    if (flights->is_due && body->moved && body->open_shots > 0)
        advance_before_all_are_observed(world);
    if (flights->is_replay && body->open_shots > 0)
        hand_to_ghost(world, target, is_silent ? missed_at(body) : INFINITY);
    if (!is_destroyed && !is_silent) finish_last_step(world, body, false);
    void_shots_at(world, body, true);
    flights->awaited -= body->awaited;
    body->present = body->awaited = false;
    body->changed_at = world->state.now;
    if (!flights->is_due || flights->awaited > 0) return;
    follow_targets(world);
    await_bodies(&world->state);
}
