/* Aims along the target's course: by formula, or by what it has tended to do. */
#include "aim/lead.h"

ak_course ak_true_course(const ak_situation *s) {
    ak_course course = {aim_tracker_motion(&s->target->tracker, s->now), INFINITY, NULL, {0, 0, 0}};
    aim_vec3 position;
    if (s->level->rails && s->level->rails(s->level->user, 0, &position)) course.rails = s->level;
    return course;
}

/* A lob has two ways through a still point. Take the one that is nearer to the full lead's, so that
 * the aim does not jump as the fraction leaves 1. */
static ak_aim aim_through(const ak_gun *gun, aim_vec3 point, const ak_aim *lead) {
    ak_aim aim = ak_aim_at(gun, point);
    if (gun->weapon->speed == 0 || ak_is_zero(gun->weapon->gravity)) return aim;
    aim_weapon flipped = *gun->weapon;
    flipped.arc = flipped.arc == AIM_ARC_LOW ? AIM_ARC_HIGH : AIM_ARC_LOW;
    ak_gun other_gun = *gun;
    other_gun.weapon = &flipped;
    ak_aim own = ak_aim_at(gun, lead->point), other = ak_aim_at(&other_gun, lead->point);
    bool on_other = fabs(other.time - lead->time) < fabs(own.time - lead->time);
    return on_other ? ak_aim_at(&other_gun, point) : aim;
}

static ak_aim full_lead(const ak_situation *s, ak_course *course, double fraction) {
    static const double chase = 4; /* flight times: how far ahead a wall may yet stop a runaway */
    ak_aim aim = ak_course_intercept(&s->gun, course);
    if (!s->level->ray_cast) return aim;
    double seconds = s->gun.weapon->windup + aim.time * (aim.status == AIM_OK ? 1 : chase);
    if (!ak_course_stop_at_wall(course, s->level, seconds * ak_max(fraction, 1),
                                s->target->radius)) {
        return aim;
    }
    return ak_course_intercept(&s->gun, course);
}

ak_aim ak_lead(const ak_situation *s, ak_course *course, double fraction) {
    ak_aim lead = full_lead(s, course, fraction);
    if (fraction == 1) return lead;
    if (lead.status != AIM_OK)
        return fraction == 0 ? ak_aim_at(&s->gun, course->motion.position) : lead;
    double seconds = fraction * (s->gun.weapon->windup + lead.time);
    return aim_through(&s->gun, ak_course_at(course, seconds).position, &lead);
}

ak_aim ak_guess(const ak_situation *s, ak_course *course) {
    ak_quarry *target = s->target;
    ak_aim seen = full_lead(s, course, 1);
    if (course->rails) return seen;
    if (!target->learner && !s->preview) {
        target->learner = ak_learner_create(s->allocator, target->radius);
    }
    if (!target->learner) return seen;
    ak_course truth = ak_true_course(s);
    ak_aim lead = full_lead(s, &truth, 1);
    ak_guess_request request = {&s->gun, &lead, s->now, ak_hit_radius(s)};
    aim_vec3 point;
    ak_charge(s->gun.work, 4000);
    if (!ak_learner_guess(target->learner, &target->tracker, &request, &point)) return seen;
    /* Lag and shifts move the guess as far as they moved the lead. */
    return aim_through(&s->gun, ak_add(point, ak_sub(seen.point, lead.point)), &seen);
}
