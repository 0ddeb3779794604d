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

/* Turns v by the rotation that takes one heading to another, which must be far from opposite. */
static aim_vec3 turned_like(aim_vec3 v, aim_vec3 from, aim_vec3 to) {
    aim_vec3 both = ak_add(from, to);
    return ak_along(ak_along(v, to, 2 * ak_dot(v, from)), both,
                    -ak_dot(v, both) / (1 + ak_dot(from, to)));
}

/* Thrust, drag and friction turn with the shot. Gravity and the wind do not. */
static inline void turn_path(ak_flight *flight, aim_vec3 from, aim_vec3 to) {
    ak_trajectory *path = &flight->judged.trajectory;
    path->velocity = ak_scale(to, ak_dot(path->velocity, from));
    if (path->curves)
        path->curve =
            ak_add(flight->fall, turned_like(ak_sub(path->curve, flight->fall), from, to));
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
 * round it for ever. So once it is past the place, the shot flies straight on until it has room,
 * and some to spare. `square` is the squared distance to the place, and `ahead` is its part along
 * the heading. */
static bool needs_room(const ak_flight *flight, double square, double ahead, double speed) {
    static const double spare = 1.0 / 16; /* of the circle's radius */
    if (ahead > 0) return false;
    double radius = speed / flight->source.guidance.home,
           aside = sqrt(ak_max(square - ahead * ahead, 0));
    return square - 2 * radius * aside < spare * (2 + spare) * radius * radius;
}

/* The shot's headings along a leg, and at its end. */
typedef struct leg_turn {
    aim_vec3 along, after;
} leg_turn;

/* `half` is the most for each half of the turn. A shot whose place is straight behind it turns to
 * the left. */
static leg_turn turn_to_home(ak_flight *flight, const ak_beacon *beacon, aim_vec3 heading,
                             ak_angle half) {
    static const double in_line = 1e-18; /* a squared sine that is only rounding */
    double speed = ak_dot(flight->judged.trajectory.velocity, heading);
    aim_vec3 way = way_to_lead(flight, beacon, heading, speed);
    double square = ak_dot(way, way), ahead = ak_dot(way, heading), far = sqrt(square);
    if (!(square > AK_TINY_SQUARE && square < INFINITY) || needs_room(flight, square, ahead, speed))
        return (leg_turn){heading, heading};
    aim_vec3 goal = ak_scale(way, 1 / far), side = ak_along(way, heading, -ahead);
    if (ahead >= half.cos * far) return (leg_turn){goal, goal};
    if (!(ak_dot(side, side) > ak_max(in_line * square, AK_TINY_SQUARE)))
        side = ak_unit_or(ak_cross(beacon->axis, heading), ak_any_across(heading));
    aim_vec3 along = ak_along(ak_scale(heading, half.cos), side, half.sin / ak_length(side));
    if (ahead >= (2 * half.cos * half.cos - 1) * far) return (leg_turn){along, goal};
    return (leg_turn){along, ak_sub(ak_scale(along, 2 * half.cos), heading)};
}

/* ---- Advancing ------------------------------------------------------------------------------ */

/* Makes the first half of the turn of a leg that lasts twice `half` seconds. */
static leg_turn begin_turn(ak_flight *flight, const ak_beacon *beacon, double half) {
    static const double most = AK_PI / 4;
    const ak_guidance *guidance = &flight->source.guidance;
    aim_vec3 heading = heading_of(flight);
    leg_turn turn = {heading, heading};
    if (ak_is_zero(heading)) return turn;
    if (guidance->home > 0 && beacon->target)
        turn = turn_to_home(flight, beacon, heading,
                            ak_sincos_small(ak_min(guidance->home * half, most)));
    if (guidance->curve != 0) {
        double curve = ak_clamp(guidance->curve * half, -most, most);
        turn = (leg_turn){ak_rotate(turn.along, beacon->axis, curve),
                          ak_rotate(turn.after, beacon->axis, 2 * curve)};
    }
    turn_path(flight, heading, turn.along);
    return turn;
}

/* Makes the second half of the turn, from wherever forces have brought the heading. */
static void finish_turn(ak_flight *flight, leg_turn turn) {
    bool curves = flight->judged.trajectory.curves;
    restart_path(flight);
    if (curves) {
        aim_vec3 heading = heading_of(flight);
        if (!(ak_dot(heading, turn.along) > 0)) return; /* It has stopped, or fallen back. */
        turn = (leg_turn){heading, turned_like(heading, turn.along, turn.after)};
    }
    turn_path(flight, turn.along, turn.after);
}

bool ak_steer_flight(ak_flight *flight, const ak_body *target, double time, const ak_beacon *beacon,
                     const ak_airspace *air, ak_flight_event *event) {
    enum { MOST_LEGS = 32 };
    /* A chord is then a thousandth short of its arc. */
    static const double most_radians = 0.15;
    const ak_guidance *guidance = &flight->source.guidance;
    double start = flight->launch, seconds = time - start;
    if (seconds < 0) {
        flight->time = time;
        return false;
    }
    double turns = (guidance->home + fabs(guidance->curve)) * seconds * (1 / most_radians);
    int legs = turns <= 1 ? 1 : (int)ak_min(ceil(turns), MOST_LEGS);
    double half = legs == 1 ? seconds / 2 : seconds / (2 * legs);
    for (int leg = 1; leg <= legs; leg++) {
        double end = leg == legs ? time : start + 2 * half * leg;
        leg_turn turn = begin_turn(flight, beacon, half);
        if (air && ak_flight_advance(flight, target, end, air, event)) return true;
        flight->time = end;
        if (!air && end >= flight->launch + flight->judged.trajectory.lifetime) break;
        finish_turn(flight, turn);
    }
    return false;
}
