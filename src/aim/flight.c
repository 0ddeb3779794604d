/* One shot in flight: what stops it, and what that does to its target. */
#include "aim/flight.h"

#include "predict/solve/weapon.h"

/* A shot that steers may come back, and one that splits is not counted, so neither can pass. */
static void take_guidance(ak_flight *flight) {
    unsigned kind = ak_kind_of(&flight->source.guidance);
    flight->steers = kind & AIM_SHOT_STEERS;
    flight->splits = kind & AIM_SHOT_SPLITS;
    flight->judged.lingers = kind != 0;
}

void ak_flight_init(ak_flight *flight, const aim_weapon *weapon, const aim_shot *shot,
                    double target_radius) {
    flight->open = true;
    flight->leaving = !weapon->passes_bodies;
    flight->stopped = flight->wall_ahead = false;
    flight->passes_walls = weapon->passes_walls;
    flight->passes_bodies = weapon->passes_bodies;
    flight->judged.arrival = shot->flight_time;
    flight->judged.radius = weapon->radius;
    flight->judged.blast = weapon->blast;
    ak_trajectory_init(&flight->judged.trajectory, weapon, shot);
    flight->cast_at = flight->clear_until = -1;
    flight->room = 0;
    flight->damage = weapon->damage;
    flight->range = weapon->hitscan ? ak_distance(shot->origin, shot->point) : 0;
    flight->unit = target_radius + weapon->radius;
    flight->closest = (aim_pass){.distance = AIM_HUGE};
    flight->is_beam = flight->has_touched = false;
    flight->flown = 0;
    flight->to_go = shot->flight_time;
    flight->fall = ak_scale(ak_along(weapon->gravity, weapon->wind, weapon->drag), 0.5);
    /* A shot that would split just as it expires splits first. */
    ak_trajectory *path = &flight->judged.trajectory;
    const ak_guidance *guidance = &flight->source.guidance;
    if (guidance->pellets > 0 && guidance->split_after <= path->lifetime)
        path->lifetime = ak_min(2 * guidance->split_after + 1, AIM_HUGE);
    take_guidance(flight);
}

/* ---- One leg of a flight -------------------------------------------------------------------- */

/* The part of a shot's path that one advance covers. A ray is a path too, whose times are
 * distances, and for which the bodies stand still. */
typedef struct flight_leg {
    ak_flight *flight;
    const ak_judged_shot *shot;
    const ak_airspace *air;
    const ak_body *target;
    bool is_ray;
    double from, to;     /* Times on the path. */
    double begins, ends; /* The same by the world's clock. */
    ak_stop stop;        /* The first that has been found so far. */
    const ak_body *touched;
} flight_leg;

static double clock_at(const flight_leg *leg, double time) {
    return leg->flight->launch + (leg->is_ray ? 0 : time);
}

/* ---- Bodies --------------------------------------------------------------------------------- */

/* A body that is no longer heard of may be dead. In a replay it is taken to be, as soon as its next
 * position is late. */
bool ak_flight_can_meet(const ak_flight *flight, const ak_body *body, double time) {
    static const double late = 1.25;
    return time - body->heard_at <=
           (flight->afresh ? ak_min(late * body->heard_after, body->coast) : body->coast);
}

/* The first time in the leg at which the shot touches a body, or INFINITY. */
static double time_of_touch(const flight_leg *leg, const ak_body *body) {
    aim_vec3 start = ak_body_at(body, leg->begins), end = ak_body_at(body, leg->ends);
    aim_vec3 velocity =
        ak_scale(ak_sub(end, start), leg->to > leg->from ? 1 / (leg->to - leg->from) : 0);
    ak_obstacle obstacle = {{ak_along(start, velocity, -leg->from), .velocity = velocity},
                            &body->shape,
                            .radius = body->shape.radius + leg->shot->radius};
    return ak_trajectory_first_touch(&leg->shot->trajectory, &obstacle, leg->from, leg->to);
}

/* Of two bodies that are touched at once, the older stops the shot. */
static void stop_if_first(flight_leg *leg, const ak_body *body, double time) {
    static const double at_once = 1e-7; /* of the time since the launch */
    if (time == INFINITY) return;
    bool ties = leg->touched && fabs(time - leg->stop.time) <= at_once * time;
    if (ties ? body->serial > leg->touched->serial : time > leg->stop.time) return;
    leg->stop = ak_stop_at(&leg->shot->trajectory, time, AIM_BY_BODY);
    leg->touched = body;
}

/* A body that appears at the end of the leg is left out, unless the host says when the shots fly,
 * and one that leaves then is still there. Otherwise it would matter whether the host said so
 * before the shots advanced or after, and a shot would pass through the body that it killed. */
static bool is_bystander(const flight_leg *leg, const ak_body *body) {
    const ak_flight *flight = leg->flight;
    return body->id != flight->source.target && body->id != flight->own_body &&
           ak_flight_can_meet(flight, body, leg->begins) &&
           (leg->air->keeps_shots || !body->present || body->changed_at < flight->time);
}

static void meet_bystanders(flight_leg *leg) {
    const ak_trajectory *path = &leg->shot->trajectory;
    double seconds = leg->to - leg->from, margin = leg->shot->radius;
    if (path->curves) margin += ak_size(path->curve) * seconds * seconds / 4;
    ak_bounds bounds = ak_bounds_of(ak_trajectory_at(path, leg->from).position,
                                    ak_trajectory_at(path, leg->to).position, margin);
    uint32_t count = ak_grid_search(leg->air->bodies, &bounds, leg->begins);
    const ak_body *const *found = leg->air->bodies->found.items;
    bool is_inside = false;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_bystander(leg, found[i])) continue;
        double time = time_of_touch(leg, found[i]);
        if (!found[i]->present && clock_at(leg, time) >= found[i]->changed_at) continue;
        if (time == leg->from && leg->flight->leaving) {
            is_inside = true;
        } else {
            stop_if_first(leg, found[i], time);
        }
    }
    if (leg->to > leg->from) leg->flight->leaving = is_inside;
}

/* ---- Walls ---------------------------------------------------------------------------------- */

/* Where a ray that starts at this time ends. The first ray of a straight shot covers its way past
 * the target, and later rays grow quickly. */
static double end_of_ray(const flight_leg *leg, double from) {
    static const double past = 1.5, growth = 8;
    static const double strays = 1.0 / 16, shortest = 1.0 / 64; /* of a radius; of the flight */
    const ak_trajectory *path = &leg->shot->trajectory;
    double usual = ak_max(leg->shot->arrival, from);
    double end = ak_max(ak_max(past * leg->shot->arrival, growth * from), leg->to);
    double seconds = ak_seconds_of_ray(path, strays * leg->flight->unit);
    end = ak_min(end, from + ak_max(seconds, shortest * ak_max(usual, leg->to)));
    return ak_min(end, path->lifetime);
}

/* Rays look far ahead, so that most legs need none. But a door may open or close meanwhile. So a
 * wall is looked for again when the shot gets to it. Before the shot touches a body or bursts, so
 * is the later half of its way, where a door more likely closed ahead of the shot than behind it.
 */
static void meet_walls(flight_leg *leg) {
    static const double overlap = 1.0 / 4096; /* so that no thin wall hides where two rays join */
    ak_flight *flight = leg->flight;
    const ak_trajectory *path = &leg->shot->trajectory;
    double until = ak_min(leg->stop.time, leg->to), from = leg->from;
    ak_stop wall = {.time = INFINITY};
    if (flight->clear_until >= until) {
        if (!leg->touched && !(leg->shot->blast > 0 && leg->stop.time < INFINITY)) return;
        wall = ak_cast_along(leg->air->level, path, (flight->cast_at + until) / 2, until);
        from = until;
    } else if (flight->wall_ahead) {
        from = ak_max(from - (leg->to - from) / 2, 0); /* The leg may begin right on the wall. */
        if (leg->shot->blast > 0) from = ak_min(from, (flight->cast_at + from) / 2);
    } else {
        from = ak_max(from, flight->clear_until);
    }
    while (from < until && wall.time == INFINITY) {
        double to = end_of_ray(leg, from);
        if (!(to > from)) break;
        double back = overlap * (flight->flown > 0 ? to : from);
        wall = ak_cast_along(leg->air->level, path, from - back, to);
        wall.time = ak_max(wall.time, 0);
        flight->cast_at = from;
        flight->clear_until = ak_min(wall.time, to);
        flight->wall_ahead = wall.time < INFINITY;
        from = to;
    }
    if (wall.time > leg->to || wall.time >= leg->stop.time) return;
    leg->stop = wall;
    leg->touched = NULL;
}

/* ---- The shot's own target ------------------------------------------------------------------ */

/* A quick test that spares most shots the full rule on most legs: the shot cannot pass yet, and is
 * still getting nearer to the body. It is then nearest at the end of this leg, where the next leg
 * starts, so skipping this leg loses nothing. Nor does it if the shot has been much nearer before.
 */
static inline bool can_skip_judging(const ak_flight *flight, const ak_body *body, double from,
                                    double to) {
    /* In a leg of more seconds than this, a curving shot may pass the body and come back. */
    static const double nearly_straight = 0.1;
    const ak_judged_shot *shot = &flight->judged;
    if (!(to < shot->arrival || shot->lingers)) return false;
    if (shot->trajectory.curves && to - from > nearly_straight) return false;
    if (shot->trajectory.has_barrel && from == 0) return false; /* The barrel may hit. */
    ak_state end = ak_trajectory_at(&shot->trajectory, to);
    aim_vec3 r = ak_sub(end.position, body->to.position);
    aim_vec3 closing = ak_sub(end.velocity, body->velocity);
    double outside = shot->radius + body->shape.radius + body->shape.size;
    if (ak_dot(r, closing) >= -ak_core_along(&body->shape, closing)) {
        if (!shot->lingers) return false;
        outside += flight->closest.distance + 2 * ak_size(closing) * (to - from);
    }
    return ak_dot(r, r) > outside * outside;
}

/* Judges the shot against its target, from the world's time `since` to the leg's stop or end. */
static aim_verdict judge_leg(const flight_leg *leg, double since) {
    const ak_flight *flight = leg->flight;
    bool is_cut = leg->stop.time < leg->to;
    double until = is_cut ? clock_at(leg, leg->stop.time) : flight->time;
    aim_body_step step = {since - flight->launch, is_cut ? leg->stop.time : until - flight->launch,
                          ak_body_at(leg->target, since), ak_body_at(leg->target, until),
                          .max_speed = leg->target->max_speed};
    if (leg->is_ray) {
        aim_vec3 at = ak_body_at(leg->target, flight->launch);
        step = (aim_body_step){.t1 = ak_min(leg->stop.time, leg->to), .p0 = at, .p1 = at};
    }
    aim_verdict verdict = {.closest = flight->closest};
    /* A body that has since grown was not touched by an earlier pass. */
    if (verdict.closest.distance <= leg->target->shape.radius + leg->shot->radius)
        verdict.closest.distance = AIM_HUGE;
    ak_judge_step(leg->shot, &leg->target->shape, &step, &verdict);
    return verdict;
}

/* A barrel that runs through the body hits it at once. */
static double time_of_hit(const flight_leg *leg, const aim_verdict *verdict) {
    double latest = ak_clamp(verdict->closest.time, leg->from, leg->to);
    return ak_min(time_of_touch(leg, leg->target), latest);
}

static aim_ending ending_of(const flight_leg *leg, const aim_verdict *verdict) {
    const ak_flight *flight = leg->flight;
    bool direct = leg->touched == leg->target, stops = leg->stop.time < INFINITY;
    double share = direct;
    if (stops && !direct && flight->judged.blast > 0) {
        share =
            ak_blast_share(leg->air->level, &leg->stop, flight->judged.blast, &leg->target->shape,
                           ak_body_at(leg->target, clock_at(leg, leg->stop.time)));
    }
    aim_ending ending = {.outcome = share > 0 ? AIM_HIT : AIM_MISS,
                         .direct = direct,
                         .stopped_by =
                             share > 0 || !verdict->passed ? leg->stop.by : AIM_BY_NOTHING,
                         .damage = share * flight->damage,
                         .gap = share > 0 ? 0 : verdict->gap,
                         .closest = verdict->closest};
    if (leg->is_ray) ending.closest.time = 0;
    return ending;
}

/* ---- Advancing ------------------------------------------------------------------------------ */

static bool fly_leg(flight_leg *leg, double since, ak_flight_event *event) {
    ak_flight *flight = leg->flight;
    const ak_trajectory *path = &leg->shot->trajectory;
    bool is_judged = flight->open && !(!leg->is_ray && leg->ends == leg->target->to.time &&
                                       can_skip_judging(flight, leg->target, leg->from, leg->to));
    aim_verdict verdict = {.closest = flight->closest};
    if (leg->to == path->lifetime) leg->stop = ak_stop_at(path, leg->to, AIM_BY_NOTHING);
    if (is_judged) verdict = judge_leg(leg, since);
    if (verdict.hit) stop_if_first(leg, leg->target, time_of_hit(leg, &verdict));
    if (!flight->open && leg->target)
        stop_if_first(leg, leg->target, time_of_touch(leg, leg->target));
    if (leg->air->bodies && !flight->passes_bodies) meet_bystanders(leg);
    if (leg->air->level->ray_cast && !flight->passes_walls) meet_walls(leg);

    bool stops = leg->stop.time < INFINITY;
    if (flight->open && stops && leg->touched != leg->target) verdict = judge_leg(leg, since);
    if (is_judged || stops) flight->closest = verdict.closest;
    if (!stops && !verdict.passed) return false;
    event->stop = leg->stop;
    event->stopped_at = clock_at(leg, leg->stop.time);
    event->touched = leg->touched;
    event->decided = flight->open;
    if (flight->open) event->ending = ending_of(leg, &verdict);
    flight->stopped = stops;
    return true;
}

/* A hitscan weapon has no range, so its ray is taken to end well past its target, or very far past
 * if the world keeps its shots. */
static ak_judged_shot ray_of(const ak_flight *flight, const ak_body *target, bool keeps_shots) {
    static const double radii = 4, very_far = 64;
    const ak_trajectory *ray = &flight->judged.trajectory;
    double length = flight->range;
    if (target) {
        length = ak_max(length, ak_distance(ray->origin, ak_body_at(target, flight->launch)) +
                                    2 * target->shape.size);
    }
    length += radii * flight->unit + 2 * flight->judged.blast;
    if (keeps_shots) length *= very_far;
    return (ak_judged_shot){flight->range, flight->judged.radius, flight->judged.blast,
                            .trajectory =
                                ak_ray_as_path(ray, ray->ends_at_aim ? flight->range : length)};
}

static bool fly_since(ak_flight *flight, const ak_body *target, double since,
                      const ak_airspace *air, ak_flight_event *event) {
    double time = flight->time;
    flight->room = 0;
    flight_leg leg;
    leg.flight = flight;
    leg.shot = &flight->judged;
    leg.air = air;
    leg.target = target;
    leg.is_ray = flight->judged.trajectory.hitscan;
    leg.stop.time = INFINITY;
    leg.stop.by = AIM_BY_NOTHING;
    leg.touched = NULL;
    ak_judged_shot ray;
    if (leg.is_ray) {
        ray = ray_of(flight, target, air->keeps_shots);
        leg.shot = &ray;
    }
    double life = leg.shot->trajectory.lifetime, age = time - flight->launch;
    leg.to = leg.is_ray ? life : ak_min(age, life);
    leg.from = leg.is_ray ? 0 : ak_clamp(since - flight->launch, 0, leg.to);
    leg.begins = leg.is_ray ? flight->launch : ak_max(since, flight->launch);
    leg.ends = leg.is_ray || age > life ? clock_at(&leg, life) : time;
    return fly_leg(&leg, since, event);
}

/* Whether no body but an open shot's own target is near this part of the path. One look at the
 * grid serves until the shot and the bodies, between them, have used up the room that it found. */
static inline bool is_clear_of_bodies(ak_flight *flight, const ak_body *target, double from,
                                      double to, ak_body_grid *bodies) {
    const ak_trajectory *path = &flight->judged.trajectory;
    double speed = ak_longest_part(path->velocity);
    if (path->curves)
        speed += ak_longest_part(path->curve) *
                 (to > path->burn ? ak_max(2 * path->burn, path->cruise) : 2 * to);
    if (!(flight->room - speed * (to - from) > bodies->drift)) {
        aim_vec3 at = ak_trajectory_at(path, from).position;
        flight->room =
            ak_grid_room(bodies, &at, flight->open ? target : NULL) - flight->judged.radius;
    }
    flight->room -= speed * (to - from);
    return flight->room > bodies->drift;
}

/* Whether fly_since would surely find nothing, as on most legs. */
static inline bool meets_nothing(ak_flight *flight, const ak_body *target, double since,
                                 const ak_airspace *air) {
    const ak_trajectory *path = &flight->judged.trajectory;
    double from = since - flight->launch, to = flight->time - flight->launch;
    bool has_left = from > 0 || flight->flown + from > 0; /* `flown` is far off in memory. */
    if (!(has_left && to < path->lifetime) || path->hitscan) return false;
    if (air->level->ray_cast && !flight->passes_walls && flight->clear_until < to) return false;
    if (flight->open) {
        if (flight->time != target->to.time || !can_skip_judging(flight, target, from, to))
            return false;
        if (!air->bodies || flight->passes_bodies) {
            flight->room = 0;
            return true;
        }
    }
    return air->bodies && !flight->leaving && since >= air->bodies->from &&
           is_clear_of_bodies(flight, target, from, to, air->bodies);
}

bool ak_flight_advance(ak_flight *flight, const ak_body *target, double time,
                       const ak_airspace *air, ak_flight_event *event) {
    double since = ak_min(flight->time, time);
    flight->time = time;
    return time >= flight->launch && !meets_nothing(flight, target, since, air) &&
           fly_since(flight, target, since, air, event);
}

/* ---- Saving --------------------------------------------------------------------------------- */

static void serialize_guidance(ak_guidance *guidance, ak_serializer *io) {
    double *numbers[] = {&guidance->home, &guidance->curve, &guidance->lead,
                         &guidance->split_after};
    int *counts[] = {&guidance->pellets, &guidance->generation, &guidance->family, &guidance->index,
                     &guidance->round};
    const uint32_t most[] = {AK_MOST_PELLETS, AK_MOST_GENERATIONS - 1, AK_MOST_IN_FAMILY, INT32_MAX,
                             INT32_MAX};
    bool is_guided = ak_kind_of(guidance) != 0;
    ak_serialize_bool(io, &is_guided);
    if (!is_guided) return;
    for (int i = 0; i < 4; i++) {
        ak_serialize_double(io, numbers[i]);
        ak_serializer_require(io, ak_sane(*numbers[i]));
    }
    for (int i = 0; i < 5; i++) {
        uint32_t count = (uint32_t)*counts[i];
        ak_serialize_u32(io, &count, most[i]);
        *counts[i] = (int)count;
    }
    ak_serialize_name(io, &guidance->tag);
    ak_serializer_require(io, guidance->home >= 0 && guidance->split_after >= 0);
}

void ak_shot_source_serialize(ak_shot_source *source, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "SNDR", 3);
    ak_serialize_u64(io, &source->shooter);
    ak_serialize_u32(io, &source->self_serial, UINT32_MAX);
    ak_serialize_u32(io, &source->children, UINT32_MAX);
    ak_shot_odds_serialize(&source->odds, io);
    if (section.version >= 2) {
        ak_serialize_name(io, &source->tag);
        ak_serialize_double(io, &source->damage);
        ak_serializer_require(io, ak_sane_size(source->damage));
    }
    if (section.version >= 3) serialize_guidance(&source->guidance, io);
    ak_section_end(io, section);
}

static void serialize_trajectory(ak_trajectory *trajectory, uint32_t version, ak_serializer *io) {
    ak_serialize_vec(io, &trajectory->origin);
    ak_serialize_vec(io, &trajectory->velocity);
    ak_serialize_double(io, &trajectory->lifetime);
    ak_serialize_bool(io, &trajectory->hitscan);
    ak_serialize_bool(io, &trajectory->curves);
    if (version >= 2) ak_serialize_bool(io, &trajectory->has_barrel);
    if (version >= 3) ak_serialize_bool(io, &trajectory->ends_at_aim);
    if (trajectory->has_barrel) ak_serialize_vec(io, &trajectory->barrel);
    if (!trajectory->curves) return;
    ak_serialize_vec(io, &trajectory->curve);
    ak_serialize_double(io, &trajectory->burn);
    ak_serialize_double(io, &trajectory->cruise);
    if (version >= 2) ak_serialize_double(io, &trajectory->drag);
    ak_serializer_require(io, trajectory->drag >= 0);
    if (version < 3) trajectory->bends = true;
    if (version >= 3) ak_serialize_bool(io, &trajectory->bends);
}

/* An older save has the shot's serial for its id, and the sum of the two radii for its own. */
static void complete_older_flight(ak_flight *flight) {
    double both = flight->judged.radius;
    flight->id |= (uint64_t)(uint32_t)flight->source.target << AK_SERIAL_BITS;
    flight->judged.radius = ak_max(both - flight->unit, 0);
    flight->unit = both;
    flight->open = flight->leaving = true;
    flight->cast_at = flight->clear_until = -1;
}

void ak_flight_serialize(ak_flight *flight, uint32_t version, ak_serializer *io) {
    ak_serialize_u64(io, &flight->id);
    ak_serialize_double(io, &flight->launch);
    ak_serialize_double(io, &flight->judged.arrival);
    ak_serialize_double(io, &flight->judged.radius);
    ak_serialize_double(io, &flight->closest.distance);
    ak_serialize_bool(io, &flight->by_host);
    serialize_trajectory(&flight->judged.trajectory, version, io);
    ak_shot_source_serialize(&flight->source, io);
    if (version < 3) {
        complete_older_flight(flight);
        return;
    }
    bool *flags[] = {&flight->open,          &flight->stopped, &flight->passes_walls,
                     &flight->passes_bodies, &flight->leaving, &flight->wall_ahead};
    double *sizes[] = {&flight->judged.blast, &flight->damage, &flight->range, &flight->unit};
    double *times[] = {&flight->time, &flight->cast_at, &flight->clear_until,
                       &flight->closest.time};
    for (int i = 0; i < 6; i++) ak_serialize_bool(io, flags[i]);
    for (int i = 0; i < 4; i++) {
        ak_serialize_double(io, sizes[i]);
        ak_serialize_double(io, times[i]);
        ak_serializer_require(io, *sizes[i] >= 0);
    }
    ak_serialize_vec(io, &flight->closest.offset);
    ak_serialize_u64(io, &flight->own_body);
    ak_serialize_u64(io, &flight->source.target);
    ak_serialize_bool(io, &flight->is_beam);
    ak_serialize_bool(io, &flight->has_touched);
    take_guidance(flight);
    if (!flight->steers) return;
    ak_serialize_double(io, &flight->flown);
    ak_serialize_double(io, &flight->to_go);
    ak_serialize_vec(io, &flight->fall);
}
