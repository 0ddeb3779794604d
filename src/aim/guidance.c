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
    flight->judged.arrival = 0;
    flight->cast_at = flight->clear_until = -1;
    flight->wall_ahead = false;
}

/* Where the shot's nose points. It is zero for a shot that has come to rest. */
static aim_vec3 heading_of(const ak_flight *flight) {
    const ak_trajectory *path = &flight->judged.trajectory;
    aim_vec3 none = {0, 0, 0};
    aim_vec3 heading = ak_unit_or(path->velocity, none);
    if (!ak_is_zero(heading) || !path->curves) return heading;
    return ak_unit_or(ak_sub(path->curve, flight->fall), none); /* A rocket starts from rest. */
}

/* Thrust, drag and friction turn with the shot. Gravity and the wind do not. */
static void turn_path(ak_flight *flight, aim_vec3 from, aim_vec3 to) {
    ak_trajectory *path = &flight->judged.trajectory;
    path->velocity = ak_scale(to, ak_dot(path->velocity, from));
    if (!path->curves) return;
    double own = ak_dot(ak_sub(path->curve, flight->fall), from);
    path->curve = ak_along(path->curve, ak_sub(to, from), own);
}

/* ---- Homing --------------------------------------------------------------------------------- */

/* From the shot to the place that it steers for: a fraction of a straight lead. */
static aim_vec3 way_to_lead(const ak_flight *flight, const ak_beacon *beacon, double speed) {
    static const double longest = 3; /* times the flight to where the target is */
    aim_vec3 velocity = beacon->target->velocity;
    aim_vec3 at = ak_along(beacon->target->position, velocity, flight->launch - beacon->now);
    aim_vec3 to = ak_sub(at, flight->judged.trajectory.origin);
    double square = ak_dot(to, to), away = ak_dot(to, velocity);
    double excess = speed * speed - ak_dot(velocity, velocity);
    double pace = sqrt(ak_max(away * away + excess * square, 0)) - away;
    if (!(speed > 0 && square > 0)) return to;
    double seconds = square / ak_max(pace, speed * sqrt(square) / longest);
    return ak_along(to, velocity, seconds * flight->source.guidance.lead);
}

/* A place inside the shot's tightest circle cannot be got to by turning, and the shot would go
 * round it for ever. So the shot flies straight on until it has room. */
static bool is_inside_turn(const ak_flight *flight, aim_vec3 way, aim_vec3 heading, double speed) {
    double radius = speed / flight->source.guidance.home, graze = flight->unit / 2;
    double square = ak_dot(way, way), ahead = ak_dot(way, heading);
    double aside = sqrt(ak_max(square - ahead * ahead, 0));
    return radius > graze && square - 2 * radius * aside < graze * (graze - 2 * radius);
}

/* The unit direction that the shot wants, or zero to fly straight on. */
static aim_vec3 direction_to_home(const ak_flight *flight, const ak_beacon *beacon,
                                  aim_vec3 heading) {
    aim_vec3 none = {0, 0, 0};
    if (flight->source.guidance.home == 0 || !beacon->target) return none;
    double speed = ak_dot(flight->judged.trajectory.velocity, heading);
    aim_vec3 way = way_to_lead(flight, beacon, speed);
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

static void make_turn(ak_flight *flight, const half_turn *turn, aim_vec3 heading, aim_vec3 axis) {
    if (ak_is_zero(heading)) return;
    aim_vec3 to = heading;
    if (!ak_is_zero(turn->goal)) to = turned_toward(to, turn->goal, turn->home, axis);
    if (turn->curve != 0) to = ak_rotate(to, axis, turn->curve);
    turn_path(flight, heading, to);
}

bool ak_steer_flight(ak_flight *flight, const ak_body *target, double time, const ak_beacon *beacon,
                     const ak_airspace *air, ak_flight_event *event) {
    enum { MOST_LEGS = 16 };
    static const double leg_turn =
        0.15; /* radians: a chord is then a thousandth short of its arc */
    const ak_guidance *guidance = &flight->source.guidance;
    double start = flight->launch, seconds = time - start;
    if (seconds < 0) {
        flight->time = time;
        return false;
    }
    double turns = (guidance->home + fabs(guidance->curve)) * seconds / leg_turn;
    int legs = turns <= 1 ? 1 : (int)ak_min(ceil(turns), MOST_LEGS);
    double half = seconds / (2 * legs);
    half_turn turn = {.home = ak_sincos(ak_min(guidance->home * half, AK_PI)),
                      .curve = ak_clamp(guidance->curve * half, -AK_PI, AK_PI)};
    for (int leg = 1; leg <= legs; leg++) {
        double end = leg == legs ? time : start + 2 * half * leg;
        aim_vec3 heading = heading_of(flight);
        turn.goal = direction_to_home(flight, beacon, heading);
        make_turn(flight, &turn, heading, beacon->axis);
        if (air && ak_flight_advance(flight, target, end, air, event)) return true;
        flight->time = end;
        if (end >= flight->launch + flight->judged.trajectory.lifetime && !air) break;
        restart_path(flight);
        make_turn(flight, &turn, heading_of(flight), beacon->axis);
    }
    return false;
}
