/* The referee: the one rule for whether a shot has touched its target, and whether it has passed.
 */
#include "aim/referee.h"

/* A shot has passed once it is due at its aim point, and has left the body too far behind for its
 * blast to reach. A shot is given longer if it is slow enough for the body to catch up with, or has
 * yet to come down. */
static bool has_passed(const ak_judged_shot *shot, const ak_shape *shape,
                       const aim_body_step *step) {
    static const double clear = 2;    /* radii by which the shot must be past the body */
    static const double patience = 3; /* flight times that a slow or rising shot is given */
    double t = step->t1;
    if (t >= (shot->trajectory.hitscan ? 0 : shot->trajectory.lifetime)) return true;
    if (t < shot->arrival || shot->lingers) return false;
    ak_state now = ak_trajectory_at(&shot->trajectory, t);
    double speed = ak_length(now.velocity);
    bool settled = speed > step->max_speed && ak_dot(now.velocity, shot->trajectory.curve) >= 0;
    if (!settled && t < patience * shot->arrival) return false;
    double behind = clear * (shape->radius + shot->radius) + shot->blast;
    return ak_dot(ak_sub(now.position, step->p1), now.velocity) >
           behind * speed + ak_core_along(shape, now.velocity);
}

void ak_judge_step(const ak_judged_shot *shot, const ak_shape *shape, const aim_body_step *step,
                   aim_verdict *verdict) {
    aim_pass pass =
        ak_trajectory_pass(&shot->trajectory, shape, step->t0, step->p0, step->t1, step->p1);
    if (pass.distance < verdict->closest.distance) verdict->closest = pass;
    double distance = verdict->closest.distance, radius = shape->radius + shot->radius;
    verdict->hit = distance <= radius;
    verdict->gap = verdict->hit ? 0 : ak_min(distance / radius - 1, AIM_HUGE);
    verdict->passed = has_passed(shot, shape, step);
}

static bool step_sane(const aim_body_step *step) {
    return step && ak_sane(step->t0) && ak_sane(step->t1) && ak_sane_vec(step->p0) &&
           ak_sane_vec(step->p1) && ak_sane_size(step->radius) && ak_sane_size(step->max_speed) &&
           ak_sane_size(step->height) && ak_sane_vec(step->up) && ak_box_sane(step->box) &&
           ak_sane_vec(step->forward);
}

aim_verdict aim_shot_judge(const aim_weapon *weapon, const aim_shot *shot,
                           const aim_body_step *step, const aim_verdict *so_far) {
    aim_verdict verdict = {.passed = true, .gap = AIM_HUGE, .closest.distance = AIM_HUGE};
    if (!step_sane(step) || !ak_shot_sane(weapon, shot) || !ak_sane(shot->flight_time))
        return verdict;
    if (so_far && so_far->closest.distance >= 0) verdict.closest = so_far->closest;
    ak_judged_shot judged = {shot->flight_time, weapon->radius, 0,
                             .trajectory = ak_trajectory_of(weapon, shot)};
    ak_shape shape = ak_shape_of(step->radius, step->height, step->box, step->forward,
                                 ak_unit_or(step->up, ak_vec(0, 0, 1)));
    ak_judge_step(&judged, &shape, step, &verdict);
    return verdict;
}
