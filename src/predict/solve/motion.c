/* A body that keeps its speed and its turn rate. */
#include "predict/solve/motion.h"

ak_state ak_motion_at(const aim_motion *motion, double seconds) {
    aim_vec3 gained = ak_scale(motion->acceleration, seconds);
    ak_state state = {ak_along(motion->position, gained, seconds / 2), gained};
    aim_vec3 straight = motion->velocity;
    if (ak_turns(motion)) {
        aim_vec3 ahead = ak_across(motion->velocity, motion->axis);
        aim_vec3 inward = ak_cross(motion->axis, ahead);
        /* Through the half angle, 1 - cos keeps its digits as the turn rate goes to zero. */
        ak_angle half = ak_sincos(motion->turn_rate * seconds / 2);
        double sine = 2 * half.sin * half.cos, versine = 2 * half.sin * half.sin;
        aim_vec3 swept = ak_along(ak_scale(ahead, sine), inward, versine);
        state.position = ak_along(state.position, swept, 1 / motion->turn_rate);
        state.velocity = ak_along(ak_along(gained, ahead, 1 - versine), inward, sine);
        straight = ak_sub(motion->velocity, ahead);
    }
    state.position = ak_along(state.position, straight, seconds);
    state.velocity = ak_add(state.velocity, straight);
    return state;
}

aim_motion ak_motion_until(const aim_motion *motion, double seconds, double stop) {
    if (seconds > stop) return ak_motion_still(ak_motion_at(motion, stop).position, motion->axis);
    aim_motion later = *motion;
    if (seconds == 0) return later;
    ak_state state = ak_motion_at(motion, seconds);
    later.position = state.position;
    later.velocity = state.velocity;
    return later;
}

aim_vec3 aim_predict(const aim_motion *motion, double seconds, double linear, double angular) {
    if (!motion || !ak_sane_vec(motion->position)) return ak_vec(0, 0, 0);
    if (!ak_motion_sane(motion) || !ak_sane(seconds) || !ak_sane(linear) || !ak_sane(angular)) {
        return motion->position;
    }
    aim_motion scaled = *motion;
    scaled.velocity = ak_scale(motion->velocity, linear);
    scaled.turn_rate *= angular;
    scaled.axis = ak_unit_or(motion->axis, ak_vec(0, 0, 1));
    return ak_motion_at(&scaled, seconds).position;
}
