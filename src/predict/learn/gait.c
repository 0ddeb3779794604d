/* Sums up a target's latest movement, in terms that do not depend on which way it faces. */
#include "predict/learn/gait.h"

/* 1 - exp(-x), closely enough that an average comes out the same at any frame rate. */
static double share_forgotten(double x) {
    return 1 - 1 / (1 + x * (1 + x * (1.0 / 2 + x * (1.0 / 6))));
}

static aim_vec3 zero_if_faded(aim_vec3 v) {
    return ak_size(v) < AK_LEARNER_LEAST ? ak_vec(0, 0, 0) : v;
}

/* Scripted movers turn one way for a set time or angle, so both are counted. `before` is the
 * shortest average, a step ago. */
static void follow_turn(ak_gait *gait, aim_vec3 before, double seconds, double pace) {
    static const double definite = 0.02; /* paces squared: a turn of about 15 degrees a second */
    static const double steady = 0.8;    /* of its speed: a bounce is not a change of side */
    aim_vec3 brief = gait->averages[0], recent = gait->averages[1];
    double along = ak_dot(before, brief), across = ak_cross(before, brief).z;
    gait->turning += seconds;
    if (along > fabs(across)) gait->turned += across / along;
    double turn = ak_cross(recent, brief).z;
    if (fabs(turn) <= definite * pace * pace || turn * gait->side > 0) return;
    if (ak_dot(brief, recent) <= steady * ak_dot(recent, recent)) return;
    if (ak_dot(recent, gait->averages[2]) <= 0) return;
    gait->side = turn > 0 ? 1 : -1;
    gait->turning = gait->turned = 0;
}

ak_gait ak_gait_after(const ak_gait *gait, double time, aim_vec3 position, double pace) {
    /* Seconds, from about a frame to about a manoeuvre in steps of three. */
    static const double memories[AK_AVERAGES] = {0.04, 0.12, 0.35, 1};
    static const double jolt = 0.3; /* of the squared speed: about half of the speed is left */
    double seconds = time - gait->time;
    bool first = gait->samples < 2;
    ak_gait next = *gait;
    next.samples = 2;
    next.time = time;
    next.position = position;
    next.step = ak_scale(ak_sub(position, gait->position), 1 / seconds);
    next.change = first ? ak_vec(0, 0, 0) : ak_sub(next.step, gait->step);
    next.heading = ak_unit_or(zero_if_faded(ak_vec(next.step.x, next.step.y, 0)), gait->heading);
    for (int i = 0; i < AK_AVERAGES; i++) {
        double share = first ? 1 : share_forgotten(seconds / memories[i]);
        next.averages[i] = zero_if_faded(ak_lerp(gait->averages[i], next.step, share));
    }
    follow_turn(&next, gait->averages[0], seconds, pace);
    aim_vec3 brief = next.averages[0], recent = next.averages[1];
    next.calm = ak_dot(brief, brief) < jolt * ak_dot(recent, recent) ? 0 : gait->calm + seconds;
    return next;
}

static ak_moment moment_of_gait(const ak_gait *gait, const aim_motion *motion, double pace) {
    static const double collision = 0.1; /* paces: steering changes the velocity by less at once */
    static const double kick_size = 3;   /* Brings the kick to the size of the other terms. */
    aim_vec3 flat = zero_if_faded(ak_vec(motion->velocity.x, motion->velocity.y, 0));
    aim_vec3 heading = ak_unit_or(flat, gait->heading), terms[AK_TERM_MAP];
    terms[AK_TERM_VELOCITY] = motion->velocity;
    /* Differences are far less alike than the averages are, which steadies the regression. */
    for (int i = 0; i < AK_AVERAGES; i++) {
        aim_vec3 shorter = i == 0 ? motion->velocity : gait->averages[i - 1];
        terms[AK_TERM_AVERAGE + i] = ak_sub(gait->averages[i], shorter);
    }
    /* A push goes on and a collision does not, so these two terms level off. */
    aim_vec3 kick = ak_sub(gait->step, gait->averages[0]);
    double gentle = collision * pace / (collision * pace + ak_length(kick));
    terms[AK_TERM_KICK] = ak_scale(kick, kick_size * gentle);
    terms[AK_TERM_CHANGE] = ak_scale(gait->change, gentle);

    ak_moment moment = {.position = gait->position,
                        .heading = {ak_learner_float(heading.x), ak_learner_float(heading.y)}};
    ak_narrow(moment.spin, ak_into_heading(heading, ak_scale(motion->axis, motion->turn_rate)));
    for (int i = 0; i < AK_TERM_MAP; i++) {
        ak_narrow(moment.terms[i], ak_into_heading(heading, terms[i]));
    }
    return moment;
}

ak_description ak_gait_describe(const ak_gait *gait, const aim_motion *motion,
                                const ak_bounds *bounds, double pace) {
    static const double long_ago = 2, lookahead = 1; /* seconds */
    static const double sharpest = 4;                /* paces a second: more is a corner */
    ak_description description = {.moment = moment_of_gait(gait, motion, pace)};
    aim_vec3 velocity = ak_widen(description.moment.terms[AK_TERM_VELOCITY]);
    double columns[AK_COLUMNS] = {
        /* The root tells standing from creeping more finely than fast from faster. */
        [AK_TRAIT_SPEED] = sqrt(fabs(velocity.x) * pace),
        [AK_TRAIT_KICK] = description.moment.terms[AK_TERM_KICK][0],
        [AK_TRAIT_CLIMB] = velocity.z,
        [AK_TRAIT_TURNING] = ak_min(gait->turning, long_ago),
        [AK_TRAIT_TURNED] = ak_min(fabs(gait->turned), 2 * AK_PI),
        [AK_TRAIT_CALM] = ak_min(gait->calm, long_ago),
        [AK_TRAIT_CLEARANCE] = ak_bounds_clearance(bounds, motion, lookahead),
        [AK_TRAIT_TURN] =
            ak_clamp(description.moment.spin[2] * velocity.x, -sharpest * pace, sharpest * pace),
        [AK_PLACE_X] = gait->position.x,
        [AK_PLACE_Y] = gait->position.y,
        [AK_PLACE_VX] = motion->velocity.x,
        [AK_PLACE_VY] = motion->velocity.y};
    for (int i = 0; i < AK_AVERAGES; i++) {
        aim_vec3 average =
            ak_into_heading(ak_moment_heading(&description.moment), gait->averages[i]);
        /* The short averages are nearly the velocity, so only the difference is news. */
        if (i < AK_AVERAGES / 2) average = ak_sub(average, velocity);
        columns[AK_TRAIT_AHEAD + i] = average.x;
        columns[AK_TRAIT_UP + i] = average.z;
        columns[AK_TRAIT_LEFT + i] = average.y;
    }
    for (int i = 0; i < AK_COLUMNS; i++) description.columns[i] = ak_learner_float(columns[i]);
    return description;
}
