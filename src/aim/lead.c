/* Aims along the target's course: by formula, or by what it has tended to do. */
#include "aim/lead.h"

#include "aim/reach.h"
#include "predict/learn/guess.h"
#include "predict/track/terrain.h"

bool ak_foresee(const ak_situation *s, ak_course *course, double seconds) {
    if (!s->level->ray_cast || course->rails) return false;
    const ak_target *target = s->target;
    ak_terrain terrain = {s->level, &target->tracker.body, target->radius,
                          ak_max(target->radius, target->height / 2)};
    bool changed = false;
    if (course->walks && ak_lay_on_terrain(course, &terrain, seconds, &changed)) return changed;
    return ak_course_stop_at_wall(course, s->level, seconds, target->radius);
}

void ak_seen_course(const ak_situation *s, double lag, double half_life, ak_course *course) {
    aim_tracker *tracker = &s->target->tracker;
    if (half_life == AIM_AUTOMATIC) half_life = tracker->def.half_life;
    double since = s->now - ak_tracker_recall(tracker, s->now - lag, half_life, course);
    double limit = ak_tracker_coast(tracker) + lag;
    ak_foresee(s, course, ak_min(since, limit));
    ak_course_advance(course, since, limit);
}

aim_motion ak_target_motion(const ak_situation *s) {
    ak_course course;
    ak_seen_course(s, 0, AIM_AUTOMATIC, &course);
    return course.motion;
}

aim_vec3 ak_target_predict(const ak_situation *s, double seconds, double linear, double angular) {
    ak_course course;
    ak_seen_course(s, 0, AIM_AUTOMATIC, &course);
    if (!course.walks || seconds < 0) return aim_predict(&course.motion, seconds, linear, angular);
    ak_course_scale(&course, linear, angular);
    ak_foresee(s, &course, seconds);
    course.stop = INFINITY; /* A prediction goes through walls. */
    aim_vec3 position = ak_course_at(&course, seconds).position;
    return ak_sane_vec(position) ? position : course.motion.position;
}

void ak_true_course(const ak_situation *s, ak_course *course) {
    if (s->now == ak_tracker_newest(&s->target->tracker)->time) {
        ak_tracker_course(&s->target->tracker, course);
    } else {
        ak_seen_course(s, 0, AIM_AUTOMATIC, course);
    }
    aim_vec3 position;
    bool on_rails = s->level->rails && s->level->rails(s->level->user, 0, &position);
    course->rails = on_rails ? s->level : NULL;
}

/* A lob has two ways through a still point. Take the one that is nearer to the full lead's, so that
 * the aim does not jump as the fraction leaves 1. */
static ak_aim aim_through(const ak_situation *s, aim_vec3 point, const ak_aim *lead) {
    const ak_gun *gun = &s->gun;
    ak_aim aim = ak_reach_point(s, gun, point);
    if (gun->weapon->speed == 0 || !ak_falls(&gun->path)) return aim;
    ak_gun other_gun = *gun;
    other_gun.arc = gun->arc == AIM_ARC_LOW ? AIM_ARC_HIGH : AIM_ARC_LOW;
    ak_aim own = ak_aim_at(gun, lead->point), other = ak_aim_at(&other_gun, lead->point);
    bool on_other = fabs(other.time - lead->time) < fabs(own.time - lead->time);
    return on_other ? ak_reach_point(s, &other_gun, point) : aim;
}

static void full_lead(const ak_situation *s, ak_course *course, double fraction, ak_aim *aim) {
    static const double chase = 4; /* flight times: how far ahead a wall may yet stop a runaway */
    static const double late = 1.01, further = 1.25;
    ak_reach_course(s, course, aim);
    if (!s->level->ray_cast) return;
    double seconds = s->gun.weapon->windup + aim->time * (aim->status == AIM_OK ? 1 : chase);
    seconds *= ak_max(fraction, 1);
    if (!ak_foresee(s, course, seconds)) return;
    ak_reach_course(s, course, aim);
    /* What was found may put the meeting off, to a place that has not been looked at. */
    double meeting = s->gun.weapon->windup + aim->time;
    if (!course->walks || course->stop < INFINITY || meeting <= seconds * late) return;
    if (ak_foresee(s, course, meeting * further)) ak_reach_course(s, course, aim);
}

void ak_lead(const ak_situation *s, ak_course *course, double fraction, ak_aim *aim) {
    full_lead(s, course, fraction, aim);
    if (fraction == 1) return;
    if (aim->status == AIM_OK || aim->status == AIM_EXPIRES) {
        double seconds = fraction * (s->gun.weapon->windup + aim->time);
        *aim = aim_through(s, ak_course_at(course, seconds).position, aim);
    } else if (fraction == 0) {
        *aim = ak_reach_point(s, &s->gun, course->motion.position);
    }
}

void ak_guess(const ak_situation *s, ak_course *course, ak_aim *aim) {
    ak_target *target = s->target;
    full_lead(s, course, 1, aim);
    if (course->rails) return;
    if (!target->learner && !s->preview) {
        target->learner = ak_learner_create(s->allocator, target->radius);
    }
    if (!target->learner) return;
    ak_course truth;
    ak_aim lead;
    ak_true_course(s, &truth);
    full_lead(s, &truth, 1, &lead);
    ak_guess_request request = {&s->gun, &lead, s->now, ak_hit_radius(s), &truth};
    aim_vec3 point;
    ak_count_task(s->gun.effort, AK_TASK_GUESS);
    if (!ak_learner_guess(target->learner, &target->tracker, &request, &point)) return;
    /* Lag and shifts move the guess as far as they moved the lead. */
    *aim = aim_through(s, ak_add(point, ak_sub(aim->point, lead.point)), aim);
}
