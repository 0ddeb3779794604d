/* Shots that steer in the air: shot:home() and shot:curve().
 *
 * Such a shot flies in short legs, each a plain path that starts where the last one ended. It makes
 * half of a leg's turn before the leg and half after, so that the legs are chords of its true arc.
 */
#include "aim/guidance.h"

/* ---- The path of one leg -------------------------------------------------------------------- */

/* Makes the shot's path start from where the shot has got to. */
static void restart_path(ak_flight *flight) {
    ak_trajectory *path = &flight->judged.trajectory;
    double age = flight->time - flight->launch;
    ak_state state = ak_trajectory_at(path, age);
    path->origin = state.position;
    path->velocity = state.velocity;
    path->lifetime = ak_max(flight->launch + path->lifetime - flight->time, 0);
    path->has_barrel = false;
    if (path->curves && age >= path->burn) {
        *path = (ak_trajectory){state.position, state.velocity, .lifetime = path->lifetime};
    } else if (path->curves) {
        path->curve = ak_scale(path->curve, ak_drag_terms_at(path->drag, age).left);
        path->burn -= age;
        path->cruise -= 2 * age;
    }
    flight->launch = flight->time;
    flight->flown += age;
    flight->closest.time -= age;
    flight->to_go -= age;
    flight->judged.arrival = 0; /* A ray beyond this leg would be wasted. */
    flight->cast_at = flight->clear_until = -1;
    flight->wall_ahead = false;
}

/* Where the shot's nose points. It is zero for a shot that has come to rest. */
static inline aim_vec3 heading_of(const ak_flight *flight) {
    const ak_trajectory *path = &flight->judged.trajectory;
    aim_vec3 none = {0, 0, 0};
    aim_vec3 heading = ak_unit_or(path->velocity, none);
    if (!ak_is_zero(heading) || !path->curves) return heading;
    return ak_unit_or(ak_sub(path->curve, flight->fall), none); /* A rocket starts from rest. */
}

/* Thrust, drag and friction turn with the shot. Gravity and the wind do not. The headings must be
 * well short of opposite. */
static inline void turn_path(ak_flight *flight, aim_vec3 from, aim_vec3 to) {
    ak_trajectory *path = &flight->judged.trajectory;
    path->velocity = ak_scale(to, ak_dot(path->velocity, from));
    if (!path->curves) return;
    aim_vec3 own = ak_sub(path->curve, flight->fall), both = ak_add(from, to);
    path->curve = ak_along(ak_along(path->curve, to, 2 * ak_dot(own, from)), both,
                           -ak_dot(own, both) / (1 + ak_dot(from, to)));
}

/* ---- Homing --------------------------------------------------------------------------------- */

/* A lead is at most this many times the flight to where the target is. */
static const double longest_lead = 3;

/* The seconds in which a shot of this speed can meet a target that is at `to` from it. */
static double seconds_to_meet(aim_vec3 to, aim_vec3 velocity, double speed) {
    double square = ak_dot(to, to), away = ak_dot(to, velocity);
    double excess = speed * speed - ak_dot(velocity, velocity);
    double pace = sqrt(ak_max(away * away + excess * square, 0)) - away;
    if (!(speed > 0 && square > 0)) return 0;
    return square / ak_max(pace, speed * sqrt(square) / longest_lead);
}

/* The same for a shot that falls or changes speed: the time until its path is nearest to the
 * target, and then the time to make up the gap. The search goes on from the last leg's answer, and
 * at first from the solver's, so a lob keeps to its arc. */
static double seconds_on_curved_path(ak_flight *flight, aim_vec3 at, aim_vec3 velocity) {
    const ak_trajectory *path = &flight->judged.trajectory;
    double seconds = ak_clamp(flight->to_go, 0, path->lifetime);
    ak_state then = ak_trajectory_at(path, seconds);
    aim_vec3 gap = ak_sub(ak_along(at, velocity, seconds), then.position);
    aim_vec3 closing = ak_sub(then.velocity, velocity);
    double square = ak_dot(closing, closing);
    if (!(square > 0)) return flight->to_go = seconds / 2; /* It has come to rest by then. */
    flight->to_go = ak_clamp(seconds + ak_dot(gap, closing) / square, 0, path->lifetime);
    gap = ak_along(gap, closing, seconds - flight->to_go);
    double fastest = ak_max(square, ak_dot(then.velocity, then.velocity));
    return ak_min(flight->to_go + sqrt(ak_dot(gap, gap) / fastest), path->lifetime);
}

/* From the shot to the place that it steers for: a fraction of a straight lead, less the way that
 * the shot will fall or be pushed off its heading. */
static aim_vec3 way_to_lead(ak_flight *flight, const ak_beacon *beacon, aim_vec3 heading,
                            double speed) {
    const ak_trajectory *path = &flight->judged.trajectory;
    double lead = flight->source.guidance.lead;
    aim_vec3 velocity = beacon->target->velocity;
    aim_vec3 at = ak_along(beacon->target->position, velocity, flight->launch - beacon->now);
    aim_vec3 to = ak_sub(at, path->origin);
    if (!path->curves) return ak_along(to, velocity, lead * seconds_to_meet(to, velocity, speed));
    double seconds = seconds_on_curved_path(flight, at, velocity);
    aim_vec3 fall = ak_scale(flight->fall, ak_drag_terms_at(path->drag, seconds).square);
    aim_vec3 own = ak_sub(ak_sub(ak_trajectory_at(path, seconds).position, path->origin), fall);
    return ak_sub(ak_along(to, velocity, lead * seconds), ak_add(fall, ak_across(own, heading)));
}

/* A place inside the shot's tightest circle cannot be got to by turning, and the shot would go
 * round it for ever. So the shot flies straight on until it has room. It takes some to spare while
 * the place is behind it, or the least error would cost it another round. */
static bool is_inside_turn(const ak_flight *flight, aim_vec3 way, aim_vec3 heading, double speed) {
    static const double spare = 1.0 / 16; /* of the circle's radius */
    double square = ak_dot(way, way), ahead = ak_dot(way, heading);
    double radius = speed / flight->source.guidance.home;
    double graze = ahead < 0 ? -spare * radius : flight->unit / 2;
    double over = square + graze * (2 * radius - graze); /* Compare with 2 radius * aside. */
    return radius > graze && over * fabs(over) < 4 * radius * radius * (square - ahead * ahead);
}

/* The unit direction that the shot wants, or zero to fly straight on. */
static aim_vec3 direction_to_home(ak_flight *flight, const ak_beacon *beacon, aim_vec3 heading) {
    aim_vec3 none = {0, 0, 0};
    if (flight->source.guidance.home == 0 || !beacon->target) return none;
    double speed = ak_dot(flight->judged.trajectory.velocity, heading);
    aim_vec3 way = way_to_lead(flight, beacon, heading, speed);
    return is_inside_turn(flight, way, heading, speed) ? none : ak_unit_or(way, none);
}

/* A shot whose goal is straight behind it turns to the left. */
static aim_vec3 turned_toward(aim_vec3 heading, aim_vec3 goal, ak_angle most, aim_vec3 axis) {
    static const double in_line = 1e-18; /* a squared sine that is only rounding */
    if (ak_dot(heading, goal) >= most.cos) return goal;
    aim_vec3 side = ak_across(goal, heading);
    if (ak_dot(side, side) < in_line) side = ak_cross(axis, heading);
    side = ak_unit_or(side, ak_any_across(heading));
    return ak_along(ak_scale(heading, most.cos), side, most.sin);
}

/* ---- Advancing ------------------------------------------------------------------------------ */

/* Half of the turns of one leg. */
typedef struct half_turn {
    aim_vec3 goal; /* Zero for none. */
    ak_angle home;
    double curve;
} half_turn;

/* Returns the new heading. */
static inline aim_vec3 make_turn(ak_flight *flight, const half_turn *turn, aim_vec3 heading,
                                 aim_vec3 axis) {
    if (ak_is_zero(heading)) return heading;
    aim_vec3 to = heading;
    if (!ak_is_zero(turn->goal)) to = turned_toward(to, turn->goal, turn->home, axis);
    if (turn->curve != 0) to = ak_rotate(to, axis, turn->curve);
    turn_path(flight, heading, to);
    return to;
}

/* Returns the heading that forces have left the shot with at the end of a leg. The goal allowed for
 * them, so it turns as much. */
static aim_vec3 follow_forces(const ak_flight *flight, half_turn *turn, aim_vec3 before) {
    aim_vec3 heading = heading_of(flight);
    if (!ak_is_zero(turn->goal))
        turn->goal = ak_unit_or(ak_add(turn->goal, ak_sub(heading, before)), turn->goal);
    return heading;
}

bool ak_steer_flight(ak_flight *flight, const ak_body *target, double time, const ak_beacon *beacon,
                     const ak_airspace *air, ak_flight_event *event) {
    enum { MOST_LEGS = 32 };
    /* In radians. A chord is then a thousandth short of its arc. */
    static const double leg_turn = 0.15, most_half_turn = AK_PI / 4;
    const ak_guidance *guidance = &flight->source.guidance;
    double start = flight->launch, seconds = time - start;
    if (seconds < 0) {
        flight->time = time;
        return false;
    }
    double turns = (guidance->home + fabs(guidance->curve)) * seconds / leg_turn;
    int legs = turns <= 1 ? 1 : (int)ak_min(ceil(turns), MOST_LEGS);
    double half = seconds / (2 * legs);
    half_turn turn = {.home = ak_sincos_small(ak_min(guidance->home * half, most_half_turn)),
                      .curve = ak_clamp(guidance->curve * half, -most_half_turn, most_half_turn)};
    for (int leg = 1; leg <= legs; leg++) {
        double end = leg == legs ? time : start + 2 * half * leg;
        aim_vec3 heading = heading_of(flight);
        turn.goal = direction_to_home(flight, beacon, heading);
        heading = make_turn(flight, &turn, heading, beacon->axis);
        bool curves = flight->judged.trajectory.curves;
        if (air && ak_flight_advance(flight, target, end, air, event)) return true;
        flight->time = end;
        if (end >= flight->launch + flight->judged.trajectory.lifetime && !air) break;
        restart_path(flight);
        if (curves) heading = follow_forces(flight, &turn, heading);
        make_turn(flight, &turn, heading, beacon->axis);
    }
    return false;
}
