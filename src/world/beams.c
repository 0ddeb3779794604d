/* gun:beam(): a ray along the barrel that hurts what it touches for as long as it is on. It counts
 * as one shot, so it has a flight, which never moves and which sums what the beam has dealt. */
#include "world/flights.h"

aim_weapon ak_beam_weapon(const aim_weapon *weapon) {
    aim_weapon beam = aim_default_weapon();
    beam.hitscan = true;
    beam.muzzle = weapon->muzzle;
    beam.muzzle_left = weapon->muzzle_left;
    beam.muzzle_up = weapon->muzzle_up;
    beam.radius = weapon->radius;
    beam.damage = weapon->damage;
    beam.passes_walls = weapon->passes_walls;
    beam.passes_bodies = weapon->passes_bodies;
    return beam;
}

/* ---- Beginning and ending ------------------------------------------------------------------- */

ak_flight *ak_beam_flight(const aim_world *world, const ak_shooter *shooter) {
    ak_flight *flight = shooter->beam.id ? ak_find_flight(world, shooter->beam.id) : NULL;
    return flight && flight->open ? flight : NULL;
}

void ak_begin_beam(aim_world *world, ak_shooter *shooter, const aim_weapon *weapon,
                   const ak_shot_source *source, aim_shot *shot) {
    ak_launch_shot(world, shooter, weapon, source, 0, shot);
    shooter->beam.id = shot->id;
    ak_flight *flight = ak_find_flight(world, shot->id);
    flight->is_beam = flight->by_host = flight->stopped = true;
    flight->damage = 0;
    world->state.none_to_interrupt = false;
}

void ak_end_beam(aim_world *world, ak_shooter *shooter) {
    ak_flight *flight = ak_beam_flight(world, shooter);
    shooter->beam.id = 0;
    if (flight) ak_cut_short(world, flight, AIM_MISS);
}

/* No script may run while a behaviour is being swapped or dropped, so the next tick ends the beam.
 */
void ak_abandon_beam(aim_world *world, ak_shooter *shooter) {
    ak_flight *flight = ak_beam_flight(world, shooter);
    shooter->beam.id = 0;
    if (!flight) return;
    ak_drop_incoming(world, flight);
    flight->launch = AK_NEVER;
    world->state.next_overdue = -INFINITY;
}

/* ---- One tick ------------------------------------------------------------------------------- */

/* How far along a path of unit speed a body is first touched, or INFINITY. A beam passes through
 * a body that it starts inside, unless that is its target. */
static double distance_to_body(const ak_flight *flight, const ak_trajectory *path,
                               const ak_body *body, double now) {
    bool is_target = body->id == flight->source.target;
    if (!body->present) return INFINITY;
    if (!is_target && (flight->passes_bodies || body->id == flight->own_body ||
                       !ak_flight_can_meet(flight, body, now)))
        return INFINITY;
    ak_obstacle obstacle = {{.position = ak_body_at(body, now)},
                            &body->shape,
                            .radius = body->shape.radius + flight->judged.radius};
    double from = is_target ? -ak_length(path->barrel) : 0;
    double distance = ak_trajectory_first_touch(path, &obstacle, from, path->lifetime);
    return is_target ? ak_max(distance, 0) : (distance > 0 ? distance : INFINITY);
}

/* Stores the body that stops the beam, or NULL. */
static ak_stop end_of_beam(aim_world *world, const ak_flight *flight, const ak_trajectory *path,
                           const ak_body **touched) {
    double nearest = path->lifetime;
    *touched = NULL;
    AK_EACH_TARGET(&world->state, target) {
        double distance = distance_to_body(flight, path, &target->body, world->state.now);
        if (distance > nearest) continue;
        if (distance == nearest && *touched && (*touched)->serial < target->body.serial) continue;
        nearest = distance;
        *touched = &target->body;
    }
    ak_level_callbacks callbacks;
    ak_bind_callbacks(&callbacks, world, (aim_target){0}, &(ak_gun){0});
    if (callbacks.level.ray_cast && !flight->passes_walls) {
        ak_stop wall = ak_cast_along(&callbacks.level, path, 0, nearest);
        if (wall.time < nearest) {
            *touched = NULL;
            return wall;
        }
    }
    return ak_stop_at(path, nearest, *touched ? AIM_BY_BODY : AIM_BY_NOTHING);
}

/* A beam reaches as far as its shooter's range, or else very far past its target. */
ak_beam_tick ak_shine_beam(aim_world *world, const ak_shooter *shooter, ak_flight *flight,
                           const aim_weapon *weapon, const aim_shot *shot, double seconds) {
    static const double very_far = 64;
    ak_target *target = ak_find_target(world, (aim_target){flight->source.target});
    const ak_shape *shape = &target->body.shape;
    aim_vec3 centre = ak_body_at(&target->body, world->state.now);
    double past = ak_distance(shot->origin, centre) + shape->size + flight->unit;
    ak_trajectory ray = ak_trajectory_of(weapon, shot);
    ak_trajectory path = ak_ray_as_path(&ray, ak_min(shooter->range, very_far * past));
    const ak_body *touched = NULL;
    ak_stop stop = end_of_beam(world, flight, &path, &touched);

    double damage = touched ? ak_min(weapon->damage * seconds, AIM_HUGE) : 0;
    aim_pass pass = ak_trajectory_pass(&path, shape, 0, centre, stop.time, centre);
    if (touched == &target->body) {
        flight->damage = ak_min(flight->damage + damage, AIM_HUGE);
        flight->has_touched |= seconds > 0;
        pass = ak_trajectory_pass(&path, shape, 0, centre, past, centre);
    }
    pass.time = world->state.now - flight->launch;
    if (pass.distance < flight->closest.distance) flight->closest = pass;
    return (ak_beam_tick){stop.point, {touched ? touched->id : 0}, damage};
}
