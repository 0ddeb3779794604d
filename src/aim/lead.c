/* Leading a target: the course that it is expected to take, and the aim that meets it there. */
#include "aim/lead.h"

#include "predict/track/walker.h"

/* ---- The target's course -------------------------------------------------------------------- */

bool ak_fit_to_level(const ak_shot_context *ctx, ak_course *course, double seconds) {
    if (!ctx->level->ray_cast || course->rails) return false;
    const ak_target *target = ctx->target;
    const ak_shape *shape = ak_target_shape(ctx);
    ak_terrain terrain = {ctx->level, &target->tracker.walker, shape->radius,
                          ak_max(shape->radius, ak_shape_along(shape, target->tracker.def.up))};
    bool changed = false;
    if (course->walks && ak_lay_on_terrain(course, &terrain, seconds, &changed)) return changed;
    return ak_course_stop_at_wall(course, ctx->level, seconds, shape->radius);
}

void ak_seen_course(const ak_shot_context *ctx, double lag, double half_life, ak_course *course) {
    aim_tracker *tracker = &ctx->target->tracker;
    if (half_life == AIM_AUTOMATIC) half_life = tracker->def.half_life;
    double since = ctx->now - ak_tracker_recall(tracker, ctx->now - lag, half_life, course);
    double limit = ak_tracker_coast(tracker) + lag;
    ak_fit_to_level(ctx, course, ak_min(since, limit));
    ak_course_advance(course, since, limit);
}

void ak_true_course(const ak_shot_context *ctx, ak_course *course) {
    if (ctx->now == ak_tracker_newest(&ctx->target->tracker)->time) {
        ak_tracker_course(&ctx->target->tracker, course);
    } else {
        ak_seen_course(ctx, 0, AIM_AUTOMATIC, course);
    }
    aim_vec3 position;
    bool on_rails = ctx->level->rails && ctx->level->rails(ctx->level->user, 0, &position);
    course->rails = on_rails ? ctx->level : NULL;
}

aim_motion ak_target_motion(const ak_shot_context *ctx) {
    ak_course course;
    ak_seen_course(ctx, 0, AIM_AUTOMATIC, &course);
    return course.motion;
}

aim_vec3 ak_target_predict(const ak_shot_context *ctx, double seconds, double linear,
                           double angular) {
    ak_course course;
    ak_true_course(ctx, &course);
    if (angular == 0) course.rails = NULL;
    if (course.rails) return ak_course_rail_at(&course, seconds * linear);
    if (seconds < 0) return aim_predict(&course.motion, seconds, linear, angular);
    ak_course_scale(&course, linear, angular);
    ak_fit_to_level(ctx, &course, seconds);
    aim_vec3 position = ak_course_at(&course, seconds).position;
    return ak_sane_vec(position) ? position : course.motion.position;
}

aim_vec3 ak_frame_of(const ak_shot_context *ctx, const ak_course *course) {
    double inherit = ctx->gun.weapon->inherit;
    if (inherit == 0) return ak_vec(0, 0, 0);
    /* The speed of a jump says nothing about what the target stands on. */
    aim_vec3 velocity = course->motion.velocity;
    if (ak_course_is_airborne(course)) velocity = ak_across(velocity, ctx->gun.up);
    return ak_shared_frame(ak_scale(ctx->velocity, inherit), velocity);
}

/* ---- How near a shot passes ----------------------------------------------------------------- */

enum { SCAN_PIECES = 24, MOST_SCAN_PIECES = 256 };

static aim_vec3 body_after(const ak_encounter *e, double flight_time) {
    ak_count_task(e->gun->effort, AK_TASK_COURSE_POINT);
    return ak_course_at(e->course, e->gun->weapon->windup + flight_time).position;
}

/* The closest pass between two times of flight, taking the body's course as straight pieces. */
static aim_pass scan_between(const ak_encounter *e, const ak_trajectory *trajectory, double from,
                             double to, int pieces) {
    aim_pass best = {.distance = AIM_HUGE};
    double t0 = from;
    aim_vec3 p0 = body_after(e, from);
    for (int i = 1; i <= pieces; i++) {
        double t1 = from + (to - from) * i / pieces;
        aim_vec3 p1 = body_after(e, t1);
        aim_pass pass = ak_trajectory_pass(trajectory, e->shape, t0, p0, t1, p1);
        if (pass.distance < best.distance) best = pass;
        t0 = t1;
        p0 = p1;
    }
    return best;
}

/* The distance of the closest pass, for any course and any shape of body. It scans the whole
 * flight coarsely, and then scans finely round the closest piece. */
static double scan_for_closest(const ak_encounter *e, const ak_trajectory *trajectory) {
    static const double chord_turn = 0.1; /* radians that the body may turn in one piece */
    if (trajectory->hitscan) return scan_between(e, trajectory, 0, 0, 1).distance;
    double end = ak_min(e->seconds, trajectory->lifetime);
    double turns = fabs(e->course->motion.turn_rate) * end / chord_turn;
    int pieces =
        (int)ak_clamp(turns, e->course->rails ? 4 * SCAN_PIECES : SCAN_PIECES, MOST_SCAN_PIECES);
    double t = scan_between(e, trajectory, 0, end, pieces).time, span = end / pieces;
    return scan_between(e, trajectory, ak_max(t - span, 0), t + span, SCAN_PIECES).distance;
}

bool ak_comes_within(const ak_encounter *e, const ak_aim *aim, double distance) {
    ak_trajectory trajectory = ak_trajectory_aimed(e->gun, aim);
    double windup = e->gun->weapon->windup;
    /* The quick test restarts the body's motion at the launch. That is wrong for a body that both
     * turns and accelerates, since the speed gained in the wind-up would then turn too. */
    bool steady =
        windup == 0 || !ak_turns(&e->course->motion) || ak_is_zero(e->course->motion.acceleration);
    if (steady && ak_course_is_one_motion(e->course)) {
        ak_obstacle body = {ak_motion_until(&e->course->motion, windup, INFINITY), e->shape,
                            distance, 0};
        if (!ak_trajectory_can_touch(&trajectory, &body, e->seconds, e->gun->effort)) return false;
        if (e->shape->size == 0 || e->shape->is_box) return true;
    }
    return scan_for_closest(e, &trajectory) < distance;
}

/* ---- A body whose centre is out of reach ---------------------------------------------------- */

enum { EDGE_HALVINGS = 8 };

static void end_aim_at(const ak_gun *gun, ak_aim *aim, double time) {
    ak_trajectory trajectory = ak_trajectory_aimed(gun, aim);
    aim->time = time;
    aim->point = ak_trajectory_at(&trajectory, time).position;
}

/* For a shot that expires before it meets the target: aims as if the shot lived longer, so that it
 * still points ahead of the target. */
static void lead_beyond_lifetime(const ak_gun *gun, const ak_course *course, ak_aim *aim) {
    static const double longer = 60; /* seconds: a still later meeting is not worth leading */
    aim_weapon lasting = *gun->weapon;
    lasting.lifetime += longer;
    ak_gun patient = *gun;
    patient.weapon = &lasting;
    ak_aim lead;
    ak_course_intercept(&patient, course, &lead);
    if (lead.status != AIM_OK) return;
    *aim = lead;
    aim->status = AIM_EXPIRES;
    end_aim_at(gun, aim, ak_min(lead.time, gun->weapon->lifetime));
}

/* Whether a shot can get to within `short_by` of the body's centre, and if so its aim. That is the
 * same as meeting the centre from a barrel that is longer by `short_by`. */
static bool gets_near(const ak_gun *gun, const ak_course *course, double short_by, ak_aim *aim) {
    ak_gun stretched = *gun;
    stretched.path.burning.start += short_by;
    stretched.path.cruising.start += short_by;
    ak_aim near;
    ak_course_intercept(&stretched, course, &near);
    if (near.status != AIM_OK) return false;
    *aim = near;
    end_aim_at(gun, aim, near.time);
    return true;
}

/* Finds the aim that gets nearest to the body's centre. Returns false if no shot gets within
 * `radius` of the centre. */
static bool aim_deepest(const ak_gun *gun, const ak_course *course, double radius, ak_aim *aim) {
    bool has_own_power = gun->weapon->speed > 0 || gun->weapon->thrust > 0;
    if (!has_own_power || !gets_near(gun, course, radius, aim)) return false;
    double too_near = 0;
    for (int i = 0; i < EDGE_HALVINGS; i++) {
        double middle = (too_near + radius) / 2;
        *(gets_near(gun, course, middle, aim) ? &radius : &too_near) = middle;
    }
    return true;
}

/* As aim_deepest, but also tries the two ends of a capsule whose middle is too far away. A box is
 * aimed at just inside its nearest point. */
static bool aim_at_edge(const ak_encounter *e, double radius, ak_aim *aim) {
    static const double inside = 0.99;
    const ak_shape *shape = e->shape;
    ak_course shifted = *e->course;
    if (shape->is_box) {
        aim_vec3 gun = ak_sub(e->gun->path.breech, e->course->motion.position);
        ak_course_shift(&shifted, ak_scale(ak_sub(gun, ak_shape_offset(shape, gun)), inside));
        return aim_deepest(e->gun, &shifted, ak_shape_reach(shape, radius), aim);
    }
    if (aim_deepest(e->gun, e->course, radius, aim)) return true;
    for (int end = -1; end <= 1 && shape->size > 0; end += 2) {
        shifted = *e->course;
        ak_course_shift(&shifted, ak_scale(shape->stem, end));
        if (aim_deepest(e->gun, &shifted, radius, aim)) return true;
    }
    return false;
}

/* Takes an aim whose status says that it cannot meet the body's centre. If some shot can touch the
 * body's edge, the aim becomes that shot's, and its status AIM_OK. */
static void try_for_edge(const ak_shot_context *ctx, const ak_gun *gun, const ak_course *course,
                         ak_aim *aim) {
    static const double chase = 4; /* flight times in which to look for a touch */
    if (aim->status == AIM_UNDECIDED || !ak_aim_finite(aim)) return;
    if (aim->status == AIM_EXPIRES) lead_beyond_lifetime(gun, course, aim);
    ak_encounter e = {gun, course, ak_target_shape(ctx), chase * aim->time};
    if (ak_comes_within(&e, aim, ak_hit_radius(ctx)) || aim_at_edge(&e, ak_hit_radius(ctx), aim))
        aim->status = AIM_OK;
}

static inline void aim_along_course(const ak_shot_context *ctx, const ak_course *course,
                                    ak_aim *aim) {
    ak_course_intercept(&ctx->gun, course, aim);
    if (aim->status != AIM_OK) try_for_edge(ctx, &ctx->gun, course, aim);
}

static aim_motion at_rest_in(aim_vec3 frame, aim_vec3 point, aim_vec3 up) {
    return (aim_motion){.position = point, .velocity = frame, .axis = up};
}

ak_aim ak_aim_at_body(const ak_shot_context *ctx, const ak_gun *gun, aim_vec3 point,
                      aim_vec3 frame) {
    aim_motion body = at_rest_in(frame, point, gun->up);
    ak_aim aim;
    ak_intercept(gun, &body, &aim);
    if (aim.status == AIM_OK) return aim;
    ak_course course;
    ak_course_init(&course, &body);
    try_for_edge(ctx, gun, &course, &aim);
    return aim;
}

ak_aim ak_aim_directly(const ak_shot_context *ctx, const ak_course *course) {
    return ak_aim_at_body(ctx, &ctx->gun, course->motion.position, ak_frame_of(ctx, course));
}

/* ---- Leads and guesses ---------------------------------------------------------------------- */

/* The place in a frame where an aim arrives, given as where that place is now. */
static aim_vec3 point_in_frame(const ak_gun *gun, const ak_aim *aim, aim_vec3 frame) {
    return ak_along(aim->point, frame, -(gun->weapon->windup + aim->time));
}

/* Aims at a point that is still in a frame, in place of the full lead. A lob has a low and a high
 * way through the point. This takes the way that is more like the full lead's, so that the aim does
 * not jump as the fraction of the lead moves away from 1. */
static ak_aim aim_through(const ak_shot_context *ctx, aim_vec3 point, aim_vec3 frame,
                          const ak_aim *lead) {
    const ak_gun *gun = &ctx->gun;
    if (gun->weapon->speed == 0 || !ak_falls(&gun->path))
        return ak_aim_at_body(ctx, gun, point, frame);
    ak_gun other_gun = *gun;
    other_gun.arc = gun->arc == AIM_ARC_LOW ? AIM_ARC_HIGH : AIM_ARC_LOW;
    aim_motion led = at_rest_in(frame, point_in_frame(gun, lead, frame), gun->up);
    ak_aim own, other;
    ak_intercept(gun, &led, &own);
    ak_intercept(&other_gun, &led, &other);
    bool on_other = fabs(other.time - lead->time) < fabs(own.time - lead->time);
    return ak_aim_at_body(ctx, on_other ? &other_gun : gun, point, frame);
}

ak_aim ak_aim_moved_to(const ak_shot_context *ctx, const ak_aim *aim, aim_vec3 point,
                       aim_vec3 frame) {
    return aim_through(ctx, ak_along(point, frame, -(ctx->gun.weapon->windup + aim->time)), frame,
                       aim);
}

/* Aims to meet the target, and aims again if a floor or a wall changes the course. Rays are cast
 * along this share of the way to the meeting. */
static void full_lead(const ak_shot_context *ctx, ak_course *course, double share, ak_aim *aim) {
    /* If the target cannot be caught, look this many flight times ahead for a wall to stop it. */
    static const double chase = 4;
    aim_along_course(ctx, course, aim);
    if (!ctx->level->ray_cast) return;
    bool caught = aim->status == AIM_OK;
    if (!caught) share = ak_max(share, 1);
    double seconds = share * (ctx->gun.weapon->windup + aim->time * (caught ? 1 : chase));
    if (!ak_fit_to_level(ctx, course, seconds)) return;
    aim_along_course(ctx, course, aim);
    /* The fitted course may put the meeting later, on ground that no ray has looked at yet. If it
     * is over 1 % later, fit the course again, to a quarter beyond the meeting. */
    static const double late = 1.01, further = 1.25;
    double needed = ak_min(share, 1) * (ctx->gun.weapon->windup + aim->time);
    if (!course->walks || course->stop < INFINITY || needed <= seconds * late) return;
    if (ak_fit_to_level(ctx, course, needed * further)) aim_along_course(ctx, course, aim);
}

/* How much of the way to the meeting a lead needs rays for. A wall beyond the aim point still
 * changes the time of the meeting, which matters more to a longer lead. So a lead of a half or more
 * looks all the way, and a very short lead looks little farther than it aims. */
static double share_to_fit(double fraction) {
    if (fraction < 0) return 0;
    return ak_min(fraction * (1 + 2 * fraction), ak_max(fraction, 1));
}

double ak_lead(const ak_shot_context *ctx, ak_course *course, double fraction, ak_aim *aim) {
    if (fraction == 0) {
        *aim = ak_aim_directly(ctx, course);
        return 0;
    }
    full_lead(ctx, course, share_to_fit(fraction), aim);
    if (aim->status != AIM_OK && aim->status != AIM_EXPIRES) return 0;
    double seconds = fraction * (ctx->gun.weapon->windup + aim->time);
    if (fraction == 1) return seconds;
    aim_vec3 frame = ak_frame_of(ctx, course);
    aim_vec3 point = ak_along(ak_course_at(course, seconds).position, frame, -seconds);
    *aim = aim_through(ctx, point, frame, aim);
    return seconds;
}

bool ak_target_reachable(const ak_shot_context *ctx) {
    ak_shot_context plain = *ctx;
    ak_use_weapon(&plain, ctx->weapon);
    plain.gun.arc = ctx->weapon->arc;
    ak_course course;
    ak_aim aim;
    ak_true_course(&plain, &course);
    full_lead(&plain, &course, 1, &aim);
    return ak_aim_reaches(&aim);
}

void ak_guess(const ak_shot_context *ctx, ak_course *course, bool is_true, bool grounds,
              ak_aim *aim) {
    ak_target *target = ctx->target;
    full_lead(ctx, course, 1, aim);
    if (course->rails) return;
    if (!target->learner && !ctx->preview) {
        target->learner = ak_learner_create(ctx->allocator, ak_target_shape(ctx)->radius);
    }
    if (!target->learner) return;
    ak_course own;
    ak_course *truth = is_true ? course : &own;
    ak_aim lead = *aim;
    if (!is_true) {
        ak_true_course(ctx, truth);
        full_lead(ctx, truth, 1, &lead);
    }
    aim_vec3 frame = ak_frame_of(ctx, truth);
    ak_guess_request request = {&ctx->gun,
                                &lead,
                                ctx->now,
                                ak_hit_radius(ctx),
                                truth,
                                frame,
                                grounds && ctx->level->ray_cast ? ctx->gun.weapon->blast : 0};
    aim_vec3 point;
    ak_count_task(ctx->gun.effort, AK_TASK_GUESS);
    if (!ak_learner_guess(target->learner, &target->tracker, &request, &point)) return;
    /* The guess has the lead's heights, which may fall off a ledge that the guess stays on. The
     * floor is found by looking down, so for a walker on the ground it is sought from no lower than
     * now. */
    if (request.ground_blast > 0 && truth->walks && !ak_course_is_airborne(truth)) {
        double drop = ak_dot(ak_sub(truth->motion.position, point), ctx->gun.up);
        point = ak_along(point, ctx->gun.up, ak_max(drop, 0));
    }
    /* The verbs lag, offset and scatter move the guess as far as they moved the lead. */
    aim_vec3 moved =
        ak_sub(point_in_frame(&ctx->gun, aim, frame), point_in_frame(&ctx->gun, &lead, frame));
    *aim = aim_through(ctx, ak_add(point, moved), frame, aim);
}
