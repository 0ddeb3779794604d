/* aim_world_fly: advances every shot to the present, and lists what the host must draw and deal. */
#include "aim/guidance.h"
#include "aim/lead.h"
#include "world/flights.h"

/* ---- One shot ------------------------------------------------------------------------------- */

/* One shot has at most an impact on each body. */
static inline bool make_room_for_impacts(aim_world *world) {
    size_t most = (size_t)world->impacts.count + world->state.flights.grid.entries.count + 2;
    return most <= world->impacts.capacity ||
           ak_array_reserve(&world->impacts, ak_allocator(world), sizeof(aim_impact), most);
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
static void add_impacts(ak_advance *a, const ak_flight *flight, const ak_flight_event *event) {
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
        const ak_ghost *ghost = ak_ghost_of(&world->state.flights, flight);
        *room = ak_course_at(&ghost->course, ak_max(now - ghost->since, 0));
        return room;
    }
    ak_target *target = ak_target_in_slot(&world->state, (uint32_t)(flight->id >> AK_SERIAL_BITS));
    if (target->has_beacon) return &target->beacon;
    if (!ak_is_tracked(target, now)) return NULL;
    aim_motion motion = aim_tracker_motion(&target->tracker, now);
    /* A jump is soon over. To lead it in a straight line would be to dive into the floor. */
    if (!target->tracker.def.flies && ak_dot(motion.acceleration, world->state.up) < 0)
        motion.velocity = ak_across(motion.velocity, world->state.up);
    target->beacon = (ak_state){motion.position, motion.velocity};
    target->has_beacon = true;
    return &target->beacon;
}

static bool is_due_to_split(const aim_world *world, const ak_flight *flight) {
    return flight->splits && !flight->stopped &&
           ak_has_come(ak_flight_splits_at(flight), world->state.now);
}

/* A recording has enough places on the way of a shot that steers for a viewer to draw it, and the
 * place where it ends. `stop` is NULL unless the shot has met something or expired. */
static void record_waypoint(aim_world *world, const ak_flight *flight, double flown_before,
                            const ak_stop *stop) {
    static const double turn = 20 * AK_DEGREE, shortest = 0.1, longest = 1; /* between places */
    const ak_guidance *guidance = &flight->source.guidance;
    double interval = ak_clamp(turn / (guidance->home + fabs(guidance->curve)), shortest, longest);
    if (stop || is_due_to_split(world, flight) ||
        floor(flight->flown / interval) > floor(flown_before / interval))
        AK_RECORD(&world->recorder, AK_R_WAYPOINT, .id = flight->id,
                  .vector = stop ? stop->point : flight->judged.trajectory.origin);
}

/* Returns false, with nothing done, if there is no memory. */
static bool fly_shot(ak_advance *a, ak_flight *flight) {
    aim_world *world = a->world;
    if (!make_room_for_impacts(world)) return false;
    const ak_airspace *air = flight->by_host && !flight->afresh ? NULL : &a->air;
    const ak_body *target = ak_target_of_flight(world, flight);
    double until = ak_min(world->state.now, ak_flight_splits_at(flight));
    ak_flight_event event;
    bool has_event = false;
    if (flight->steers) {
        ak_state room;
        ak_beacon beacon = {beacon_of(world, flight, &room), world->state.now,
                            ak_yaw_axis(world->state.side_on, world->state.up)};
        double flown = flight->flown;
        has_event = ak_steer_flight(flight, target, until, &beacon, air, &event);
        if (world->recorder.on)
            record_waypoint(world, flight, flown,
                            has_event && flight->stopped ? &event.stop : NULL);
    } else if (air) {
        has_event = ak_flight_advance(flight, target, until, air, &event);
    }
    if (!air) move_hosts_shot(world, flight, until);
    if (has_event && flight->stopped) add_impacts(a, flight, &event);
    if (has_event && event.decided) ak_give_outcome(world, flight, event.ending);
    return true;
}

/* ---- All the shots -------------------------------------------------------------------------- */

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

/* Splits the shots that are due, as far as one call may, and lists the rest and the new shots.
 * Returns false if there is no memory. */
static bool split_shots(ak_advance *a) {
    aim_world *world = a->world;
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
        has_memory = make_room_for_impacts(world) && ak_split_shot(world, i, has_room);
        const ak_flight *parent = ak_flight_at(flights, i);
        if (has_memory) add_impact(world, parent, ak_flight_state(parent).position, NULL, 0, false);
        aimed += has_room ? pellets : 0;
    }
    world->projectiles.count = 0;
    for (uint32_t i = 0; i < flights->shots.count; i++) {
        /* As with any shot that is fired on this tick, a new one that is hitscan lands at once. */
        if (i >= count && has_memory) has_memory = fly_shot(a, ak_flight_at(flights, i));
        list_projectile(world, ak_flight_at(flights, i));
    }
    return has_memory;
}

/* Returns false if there is no memory. The shots that are left then catch up at the next call. */
static bool fly_shots(aim_world *world) {
    ak_flights *flights = &world->state.flights;
    if (!ak_array_reserve(&world->projectiles, ak_allocator(world), sizeof(aim_projectile),
                          flights->shots.count))
        return false;
    carry_bodies_forward(world);
    ak_move_ghosts(world);
    ak_advance a;
    ak_begin_advance(&a, world);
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
    if (has_splits && has_memory) has_memory = split_shots(&a);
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
