/* The one rule for whether a shot hit, by what gap, and when it has passed. */
#include "aim/verdict.h"

/* A shot has passed once it is due and has left the body behind. One that the body could catch up
 * with is given longer, and so is one that has yet to come down. */
static bool has_passed(const ak_judged_shot *shot, const aim_body_step *step, aim_vec3 stem) {
    static const double clear = 2 /* radii */, patience = 3 /* flight times */;
    double t = step->t1;
    if (t >= (shot->flight.hitscan ? 0 : shot->flight.lifetime)) return true;
    if (t < shot->arrival) return false;
    ak_state now = ak_flight_at(&shot->flight, t);
    double speed = ak_length(now.velocity);
    bool settled = speed > step->max_speed && ak_dot(now.velocity, shot->flight.curve) >= 0;
    if (!settled && t < patience * shot->arrival) return false;
    return ak_dot(ak_sub(now.position, step->p1), now.velocity) >
           clear * shot->radius * speed + fabs(ak_dot(stem, now.velocity));
}

void ak_judge(const ak_judged_shot *shot, const aim_body_step *step, aim_vec3 stem,
              aim_verdict *verdict) {
    aim_pass pass = ak_flight_pass(&shot->flight, stem, step->t0, step->p0, step->t1, step->p1);
    if (pass.distance < verdict->closest.distance) verdict->closest = pass;
    double distance = verdict->closest.distance;
    verdict->hit = distance <= shot->radius;
    verdict->gap = verdict->hit ? 0 : ak_min(distance / shot->radius - 1, AIM_HUGE);
    verdict->passed = has_passed(shot, step, stem);
}

static bool step_sane(const aim_body_step *step) {
    return step && ak_sane(step->t0) && ak_sane(step->t1) && ak_sane_vec(step->p0) &&
           ak_sane_vec(step->p1) && ak_sane_size(step->radius) && ak_sane_size(step->max_speed) &&
           ak_sane_size(step->height) && ak_sane_vec(step->up);
}

aim_verdict aim_shot_judge(const aim_weapon *weapon, const aim_shot *shot,
                           const aim_body_step *step, const aim_verdict *so_far) {
    aim_verdict verdict = {.passed = true, .gap = AIM_HUGE, .closest.distance = AIM_HUGE};
    if (!step_sane(step) || !ak_shot_sane(weapon, shot) || !ak_sane(shot->flight_time))
        return verdict;
    if (so_far && so_far->closest.distance >= 0) verdict.closest = so_far->closest;
    ak_judged_shot judged = {shot->flight_time, step->radius + weapon->radius,
                             ak_flight_of(weapon, shot)};
    aim_vec3 up = ak_unit_or(step->up, ak_vec(0, 0, 1));
    ak_judge(&judged, step, ak_stem_of(step->radius, step->height, up), &verdict);
    return verdict;
}
