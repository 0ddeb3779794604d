/* A shooter's barrel under aim_shooter_act: the game's turret, and the script's limit on its rate.
 */
#include "aim/barrel.h"

/* ---- The game's turret ---------------------------------------------------------------------- */

static bool joint_is_zero(const aim_joint *joint) {
    return joint->angle == 0 && joint->rate == 0 && joint->min == 0 && joint->max == 0;
}

const char *ak_turret_error(const aim_turret *turret) {
    if (!ak_sane_vec(turret->forward)) return "turret.forward must be finite";
    if (!ak_sane_size(turret->tolerance)) return "turret.tolerance must be finite and not negative";
    if (!ak_joint_sane(&turret->yaw))
        return "turret.yaw needs a finite angle, a rate of 0 or more, and min <= max";
    if (!ak_joint_sane(&turret->pitch))
        return "turret.pitch needs a finite angle, a rate of 0 or more, and min <= max";
    return NULL;
}

static void limit_joint(aim_joint *joint) {
    joint->rate = ak_min(joint->rate, AIM_HUGE);
    joint->min = ak_max(joint->min, -AIM_HUGE);
    joint->max = ak_min(joint->max, AIM_HUGE);
}

ak_barrel ak_barrel_of(const aim_turret *turret, aim_vec3 axis) {
    const aim_turret plain = aim_default_turret();
    bool is_zero = joint_is_zero(&turret->yaw) && joint_is_zero(&turret->pitch);
    ak_barrel barrel = {is_zero ? plain : *turret, AIM_HUGE, .turned_at = AIM_HUGE};
    barrel.turret.up = axis;
    barrel.turret.tolerance = ak_max(barrel.turret.tolerance, plain.tolerance);
    limit_joint(&barrel.turret.yaw);
    limit_joint(&barrel.turret.pitch);
    return barrel;
}

bool ak_barrel_has_rate(const ak_barrel *barrel) {
    return ak_min(barrel->rate, ak_min(barrel->turret.yaw.rate, barrel->turret.pitch.rate)) <
           AIM_HUGE;
}

static bool joint_has_stops(const aim_joint *joint) {
    return joint->min > -AIM_HUGE || joint->max < AIM_HUGE || joint->rate == 0;
}

bool ak_barrel_has_stops(const ak_barrel *barrel) {
    return joint_has_stops(&barrel->turret.yaw) || joint_has_stops(&barrel->turret.pitch);
}

/* ---- Turning -------------------------------------------------------------------------------- */

/* Stores the turret as it would be with all the time that it needs. Returns whether it is then on
 * target. */
static bool turn_all_the_way(const ak_barrel *barrel, aim_vec3 direction, aim_turret *goal) {
    *goal = barrel->turret;
    if (goal->yaw.rate > 0) goal->yaw.rate = AIM_HUGE;
    if (goal->pitch.rate > 0) goal->pitch.rate = AIM_HUGE;
    return aim_turret_turn(goal, direction, 0);
}

bool ak_barrel_bears(const ak_barrel *barrel, aim_vec3 direction) {
    aim_turret goal;
    return turn_all_the_way(barrel, direction, &goal);
}

void ak_barrel_set(ak_barrel *barrel, aim_vec3 direction) {
    aim_turret goal;
    turn_all_the_way(barrel, direction, &goal);
    barrel->turret.yaw.angle = goal.yaw.angle;
    barrel->turret.pitch.angle = goal.pitch.angle;
}

static double seconds_to_turn(double radians, double rate) {
    return radians == 0 || rate >= AIM_HUGE ? 0 : fabs(radians) / rate;
}

static double turn_within(double radians, double rate, double seconds) {
    return rate >= AIM_HUGE ? radians : ak_clamp(radians, -rate * seconds, rate * seconds);
}

/* No less than the angle through which the barrel swings when its joints turn by these. A turn in
 * yaw swings it most where it is nearest to level. */
static double swing_of(const aim_turret *turret, double yaw, double pitch) {
    double from = turret->pitch.angle, to = from + pitch;
    double across = yaw * (from * to <= 0 ? 1 : ak_sincos(ak_min(fabs(from), fabs(to))).cos);
    return sqrt(across * across + pitch * pitch);
}

static double seconds_needed(const ak_barrel *barrel, double yaw, double pitch) {
    const aim_turret *turret = &barrel->turret;
    return ak_max(
        seconds_to_turn(swing_of(turret, yaw, pitch), barrel->rate),
        ak_max(seconds_to_turn(yaw, turret->yaw.rate), seconds_to_turn(pitch, turret->pitch.rate)));
}

double ak_barrel_turn(ak_barrel *barrel, aim_vec3 direction, double *seconds) {
    aim_turret *turret = &barrel->turret, goal;
    bool bears = turn_all_the_way(barrel, direction, &goal);
    double yaw = goal.yaw.angle - turret->yaw.angle, pitch = goal.pitch.angle - turret->pitch.angle;
    double yaw_now = turn_within(yaw, turret->yaw.rate, *seconds);
    double pitch_now = turn_within(pitch, turret->pitch.rate, *seconds);
    double swing = swing_of(turret, yaw_now, pitch_now);
    double share = swing > 0 ? turn_within(swing, barrel->rate, *seconds) / swing : 1;
    *seconds = ak_max(*seconds - seconds_needed(barrel, yaw, pitch), 0);
    turret->yaw.angle += share * yaw_now;
    turret->pitch.angle += share * pitch_now;
    yaw -= share * yaw_now;
    pitch -= share * pitch_now;
    if (!bears) return INFINITY;
    if (ak_max(fabs(yaw), fabs(pitch)) <= turret->tolerance) return 0;
    return seconds_needed(barrel, yaw, pitch);
}

/* ---- Saving --------------------------------------------------------------------------------- */

void ak_barrel_serialize(ak_barrel *barrel, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "BARL", 1);
    aim_turret *turret = &barrel->turret;
    aim_joint *joints[] = {&turret->yaw, &turret->pitch};
    for (int i = 0; i < 2; i++) {
        double *numbers[] = {&joints[i]->angle, &joints[i]->rate, &joints[i]->min, &joints[i]->max};
        for (int n = 0; n < 4; n++) ak_serialize_double(io, numbers[n]);
    }
    ak_serialize_vec(io, &turret->forward);
    ak_serialize_double(io, &turret->tolerance);
    ak_serialize_double(io, &barrel->rate);
    ak_serialize_double(io, &barrel->turned_at);
    ak_serialize_vec(io, &barrel->locked_on);
    ak_serializer_require(io, !ak_turret_error(turret) && barrel->rate >= 0);
    ak_section_end(io, section);
}
