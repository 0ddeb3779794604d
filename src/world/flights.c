/* Advances the world's shots as the bodies move. aim/flight.c has the rules for
 * one shot.
 *
 * Unless the world flies its shots, each advances only as far as its target has been observed, so
 * that it is judged against the way that the target really went. With flies_shots, aim_world_fly
 * advances them all to the present, and carries forward any body that has not been heard of. */
#include "world/flights.h"

#include "aim/guidance.h"
#include "aim/lead.h"

/* ---- Ghosts: in a replay, the targets that have gone, for the shots already on their way ----- */

static ak_ghost *ghost_of(const ak_flights *flights, const ak_flight *flight) {
    return (ak_ghost *)flights->ghosts.items + flight->ghost - 1;
}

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

static void move_ghosts(aim_world *world) {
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

/* One advance of the shots. It points into itself, so it must not be moved or copied. */
typedef struct advance {
    aim_world *world;
    ak_gun gun; /* With a gun the host's answers are recorded. No script pays for this one's. */
    ak_level_callbacks callbacks;
    ak_airspace air;
} advance;

/* Fills the grid with the bodies that are in play or have just left, for the times that their
 * latest steps cover. */
static void begin_advance(advance *a, aim_world *world) {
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

/* The body that a shot was fired at, or NULL if that is not in play. */
static inline const ak_body *target_of_flight(const aim_world *world, const ak_flight *flight) {
    if (flight->ghost) return flight->open ? &ghost_of(&world->state.flights, flight)->body : NULL;
    /* An open shot's target is in play, and its index is nearer in memory than its handle. */
    if (flight->open)
        return &ak_target_in_slot(&world->state, (uint32_t)(flight->id >> AK_SERIAL_BITS))->body;
    const ak_target *target = ak_find_target(world, (aim_target){flight->source.target});
    return target && target->body.present ? &target->body : NULL;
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
    advance a;
    begin_advance(&a, world);
    move_ghosts(world);
    flights->judges_any = flights->is_due = false;
    for (uint32_t i = 0, count = flights->shots.count; i < count; i++) {
        ak_flight *flight = ak_flight_at(flights, i);
        if (flight->open && (!flight->by_host || flight->afresh)) {
            const ak_body *target = target_of_flight(world, flight);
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
    advance a;
    begin_advance(&a, world);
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

/* ---- aim_world_fly -------------------------------------------------------------------------- */

/* A body that has not been placed or observed for now is where its tracker expects it. */
static void carry_bodies_forward(aim_world *world) {
    double now = world->state.now;
    AK_EACH_TARGET(&world->state, target) {
        ak_body *body = &target->body;
        if (!body->present || body->to.time == now) continue;
        aim_vec3 at = body->placed ? ak_body_at(body, ak_min(now, body->heard_at + body->coast))
                                   : aim_tracker_motion(&target->tracker, now).position;
        ak_body_step_to(body, (ak_sample){now, at}, false);
    }
}

static void add_impact(aim_world *world, const ak_flight *flight, aim_vec3 position,
                       const ak_body *body, double share, bool direct) {
    ((aim_impact *)world->impacts.items)[world->impacts.count++] =
        (aim_impact){flight->id, {flight->source.shooter}, ak_name_or_empty(flight->source.tag),
                     position,   {body ? body->id : 0},    share * flight->damage,
                     direct};
}

static void sort_by_age(const ak_body **bodies, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        const ak_body *body = bodies[i];
        uint32_t at = i;
        for (; at > 0 && bodies[at - 1]->serial > body->serial; at--) bodies[at] = bodies[at - 1];
        bodies[at] = body;
    }
}

/* The body that the shot touched comes first, and then those in its blast, oldest first. */
static void add_impacts(advance *a, const ak_flight *flight, const ak_flight_event *event) {
    aim_world *world = a->world;
    aim_vec3 point = event->stop.point;
    double blast = flight->judged.blast;
    uint32_t before = world->impacts.count, count = 0;
    if (event->touched) add_impact(world, flight, point, event->touched, 1, true);
    if (blast > 0) {
        ak_bounds bounds = ak_bounds_of(point, point, blast);
        count = ak_grid_search(&world->state.flights.grid, &bounds, event->stopped_at);
    }
    const ak_body **found = world->state.flights.grid.found.items;
    sort_by_age(found, count);
    for (uint32_t i = 0; i < count; i++) {
        bool is_target = found[i]->id == flight->source.target;
        if (found[i] == event->touched) continue;
        if (!is_target && !ak_flight_can_meet(flight, found[i], event->stopped_at)) continue;
        double share = ak_blast_share(a->air.level, &event->stop, blast, &found[i]->shape,
                                      ak_body_at(found[i], event->stopped_at));
        if (share > 0) add_impact(world, flight, point, found[i], share, false);
    }
    if (world->impacts.count == before) add_impact(world, flight, point, NULL, 0, false);
}

/* A shot that the host referees meets nothing, and stops at the end of its lifetime. */
static void move_hosts_shot(aim_world *world, ak_flight *flight, double time) {
    const ak_trajectory *path = &flight->judged.trajectory;
    flight->time = time;
    flight->stopped = flight->time >= flight->launch + ak_flight_life(flight);
    if (!flight->stopped) return;
    double end = path->hitscan ? flight->range : path->lifetime;
    add_impact(world, flight, ak_trajectory_at(path, end).position, NULL, 0, false);
}

/* Where a homing shot's target is expected now, or NULL if the shot has lost it. */
static const ak_state *beacon_of(aim_world *world, const ak_flight *flight, ak_state *room) {
    double now = world->state.now;
    if (!flight->open || flight->source.guidance.home == 0) return NULL;
    if (flight->ghost) {
        const ak_ghost *ghost = ghost_of(&world->state.flights, flight);
        *room = ak_course_at(&ghost->course, ak_max(now - ghost->since, 0));
        return room;
    }
    ak_target *target = ak_target_in_slot(&world->state, (uint32_t)(flight->id >> AK_SERIAL_BITS));
    if (target->has_beacon) return &target->beacon;
    if (!ak_is_tracked(target, now)) return NULL;
    aim_motion motion = aim_tracker_motion(&target->tracker, now);
    target->beacon = (ak_state){motion.position, motion.velocity};
    target->has_beacon = true;
    return &target->beacon;
}

/* A recording has enough places on the way of a shot that steers for a viewer to draw it. */
static void record_waypoint(aim_world *world, const ak_flight *flight, double flown_before) {
    static const double turn = 20 * AK_DEGREE, shortest = 0.1, longest = 1; /* between places */
    const ak_guidance *guidance = &flight->source.guidance;
    double interval = ak_clamp(turn / (guidance->home + fabs(guidance->curve)), shortest, longest);
    if (floor(flight->flown / interval) > floor(flown_before / interval) || flight->stopped)
        AK_RECORD(&world->recorder, AK_R_WAYPOINT, .id = flight->id,
                  .vector = flight->judged.trajectory.origin);
}

/* Returns false, with nothing done, if there is no memory. */
static bool fly_shot(advance *a, ak_flight *flight) {
    aim_world *world = a->world;
    size_t most = (size_t)world->impacts.count + world->state.flights.grid.entries.count + 2;
    if (most > world->impacts.capacity &&
        !ak_array_reserve(&world->impacts, ak_allocator(world), sizeof(aim_impact), most))
        return false;
    const ak_airspace *air = flight->by_host && !flight->afresh ? NULL : &a->air;
    const ak_body *target = target_of_flight(world, flight);
    double until = ak_min(world->state.now, ak_flight_splits_at(flight));
    ak_flight_event event;
    bool has_event = false;
    if (flight->steers) {
        ak_state room;
        ak_beacon beacon = {beacon_of(world, flight, &room), world->state.now,
                            ak_yaw_axis(&world->state)};
        double flown = flight->flown;
        has_event = ak_steer_flight(flight, target, until, &beacon, air, &event);
        if (world->recorder.on) record_waypoint(world, flight, flown);
    } else if (air) {
        has_event = ak_flight_advance(flight, target, until, air, &event);
    }
    if (!air) move_hosts_shot(world, flight, until);
    if (has_event && flight->stopped) add_impacts(a, flight, &event);
    if (has_event && event.decided) ak_give_outcome(world, flight, event.ending);
    return true;
}

static void list_projectile(aim_world *world, const ak_flight *flight) {
    if (flight->stopped || flight->time < flight->launch) return;
    ak_state state = ak_trajectory_at(&flight->judged.trajectory, flight->time - flight->launch);
    if (!(ak_size(state.position) + ak_size(state.velocity) < INFINITY)) return;
    ((aim_projectile *)world->projectiles.items)[world->projectiles.count++] =
        (aim_projectile){flight->id,
                         {flight->source.shooter},
                         ak_name_or_empty(flight->source.tag),
                         state.position,
                         state.velocity};
}

static bool is_due_to_split(const aim_world *world, const ak_flight *flight) {
    return flight->splits && !flight->stopped &&
           ak_has_come(ak_flight_splits_at(flight), world->state.now);
}

/* Splits the shots that are due, as far as one call may, and lists the rest and the new shots.
 * Returns false if there is no memory. */
static bool split_shots(aim_world *world) {
    enum { MOST_IN_A_CALL = 16384, MOST_IN_THE_AIR = 131072 };
    ak_flights *flights = &world->state.flights;
    uint32_t aimed = 0, count = flights->shots.count, flying = world->projectiles.count;
    bool has_memory = true;
    for (uint32_t i = 0; i < count && has_memory && aimed < MOST_IN_A_CALL; i++) {
        if (!is_due_to_split(world, ak_flight_at(flights, i))) continue;
        uint32_t pellets = (uint32_t)ak_flight_at(flights, i)->source.guidance.pellets;
        bool has_room = flying + aimed + pellets <= MOST_IN_THE_AIR;
        if (!has_room)
            ak_world_warn(world,
                          "shot:split: a world can have %d shots in the air, so a shot has "
                          "ended without splitting",
                          MOST_IN_THE_AIR);
        has_memory = ak_array_reserve(&world->impacts, ak_allocator(world), sizeof(aim_impact),
                                      world->impacts.count + 1) &&
                     ak_split_shot(world, i, has_room);
        const ak_flight *parent = ak_flight_at(flights, i);
        if (has_memory) add_impact(world, parent, ak_flight_state(parent).position, NULL, 0, false);
        aimed += has_room ? pellets : 0;
    }
    world->projectiles.count = 0;
    for (uint32_t i = 0; i < flights->shots.count; i++)
        list_projectile(world, ak_flight_at(flights, i));
    return has_memory;
}

/* Returns false if there is no memory. The shots that are left then catch up at the next call. */
static bool fly_shots(aim_world *world) {
    ak_flights *flights = &world->state.flights;
    if (!ak_array_reserve(&world->projectiles, ak_allocator(world), sizeof(aim_projectile),
                          flights->shots.count))
        return false;
    carry_bodies_forward(world);
    move_ghosts(world);
    advance a;
    begin_advance(&a, world);
    uint32_t ended = 0;
    bool has_memory = true, has_ghosts = false, has_splits = false;
    for (uint32_t i = 0, count = flights->shots.count; i < count; i++) {
        ak_flight *flight = ak_flight_at(flights, i);
        if (!flight->stopped && has_memory) has_memory = fly_shot(&a, flight);
        if (has_memory) list_projectile(world, flight);
        ended += !ak_flight_lives(world, flight);
        has_splits |= is_due_to_split(world, flight);
        has_ghosts |= flight->open && flight->ghost;
    }
    if (!has_ghosts) flights->ghosts.count = 0;
    if (has_splits && has_memory) has_memory = split_shots(world);
    if (ended > flights->shots.count / 4) ak_sweep_flights(world);
    AK_EACH_TARGET(&world->state, target) target->body.moved = target->has_beacon = false;
    return has_memory;
}

aim_flights aim_world_fly(aim_world *world) {
    aim_status status = ak_enter(world, __func__);
    if (status == AIM_OK && !world->host.def.flies_shots)
        status = ak_refuse(world, AIM_BAD_ARGUMENT, "the world's def must set flies_shots");
    if (status != AIM_OK) return (aim_flights){.status = status};
    world->projectiles.count = world->impacts.count = world->splits.count = 0;
    if (!fly_shots(world)) {
        ak_report_no_memory(world, "the shots in the air, which wait");
        status = AIM_NO_MEMORY;
    }
    AK_RECORD(&world->recorder, AK_R_FLY);
    return (aim_flights){world->projectiles.items, (int)world->projectiles.count,
                         world->impacts.items,     (int)world->impacts.count,
                         ak_leave(world, status),  world->splits.items,
                         (int)world->splits.count};
}
