/* Tells a target's jumps from its steps. A recording does not hold the tracker's verdicts, so this
 * follows its rule in predict/track/jumps.c, less what that measures of noise and of falls. */
#include "playtest/replay/steps.h"

#include "math/vec.h"

/* A game may show one step over several frames, as no movement and then all of it. */
static double time_to_move(sighting from, double time) {
    static const double longest_step = 0.21, slow_step = 0.06; /* seconds: at 5 Hz, and at 20 Hz */
    double since_moved = time - from.moved_at;
    return since_moved <= longest_step ? since_moved : ak_max(time - from.point.time, slow_step);
}

/* A snapshot has the speed that AIM_AUTOMATIC stood for, which must allow for a stair as that does.
 */
static bool is_jump(const aim_target_def *def, sighting from, double time, aim_vec3 at) {
    static const double jump_per_max_speed = 3, stair_radii = 2; /* As for aim_target_def. */
    if (time <= from.point.time) return false;
    double distance = ak_distance(from.point.at, at), seconds = time_to_move(from, time);
    double automatic = jump_per_max_speed * def->max_speed;
    if (def->teleport_speed != AIM_AUTOMATIC && def->teleport_speed != automatic)
        return distance > def->teleport_speed * seconds;
    return automatic > 0 && distance > automatic * seconds + stair_radii * def->radius;
}

/* A second place for the same time corrects the first, so it is judged from the one before that. */
target_step stepper_take(Stepper *s, const aim_target_def *def, double time, aim_vec3 at) {
    bool corrects = time <= s->last.point.time;
    if (!corrects) s->before = s->last;
    trail_point to = {time, at, !s->travels || is_jump(def, s->before, time, at)};
    bool rests = !to.jumped && ak_is_zero(ak_sub(at, s->before.point.at));
    s->last = (sighting){to, rests ? s->before.moved_at : time};
    s->travels = true;
    if (to.jumped) s->before = s->last;
    return (target_step){corrects ? to : s->before.point, to};
}
