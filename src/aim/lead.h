/* Leading a target: the course that it is expected to take, and the aim that meets it there. */
#ifndef AK_LEAD_H
#define AK_LEAD_H

#include "aim/context.h"

/* ---- The target's course -------------------------------------------------------------------- */

/* The target's course from now on, with no lag and no offset, and on its rails if it has any. */
void ak_true_course(const ak_shot_context *ctx, ak_course *course);

/* The course as a shooter sees it who is `lag` seconds behind and smooths with this half-life. A
 * half-life of AIM_AUTOMATIC stands for the half-life in the target's def. */
void ak_seen_course(const ak_shot_context *ctx, double lag, double half_life, ak_course *course);

/* Fits the next `seconds` of a course to the host's floors and walls. Returns whether that changed
 * the course. */
bool ak_fit_to_level(const ak_shot_context *ctx, ak_course *course, double seconds);

/* The target's motion as it was last observed, carried forward to now or until it meets a wall. */
aim_motion ak_target_motion(const ak_shot_context *ctx);

static inline double ak_target_distance(const ak_shot_context *ctx) {
    return ak_distance(ak_target_motion(ctx).position, ctx->from);
}

/* Where the target will be after `seconds`, with its speed across `up` scaled by `linear` and its
 * turn rate by `angular`. It keeps to floors, walls and rails as a lead does. */
aim_vec3 ak_target_predict(const ak_shot_context *ctx, double seconds, double linear,
                           double angular);

/* The velocity of the frame that the shooter shares with a target on this course, as
 * ak_shared_frame gives it. Verbs measure the target's motion from that frame, so that they do on
 * a ship what they do in dock. It is zero for a weapon that inherits nothing. */
aim_vec3 ak_frame_of(const ak_shot_context *ctx, const ak_course *course);

/* ---- How near a shot passes ----------------------------------------------------------------- */

/* A gun, and a body that its shot may pass. */
typedef struct ak_encounter {
    const ak_gun *gun;
    const ak_course *course;
    const ak_shape *shape;
    double seconds; /* Only this much of the shot's flight is looked at. */
} ak_encounter;

/* Whether a shot with this aim comes within `distance` of the body. The answer is good to about a
 * thousandth of that distance. */
bool ak_comes_within(const ak_encounter *encounter, const ak_aim *aim, double distance);

/* ---- Aims ----------------------------------------------------------------------------------- */

/* Aims at the target as if it stood still at `point`, in a frame that moves at this velocity. The
 * aim is at the target's centre if a shot can get there, or else at its edge. */
ak_aim ak_aim_at_body(const ak_shot_context *ctx, const ak_gun *gun, aim_vec3 point,
                      aim_vec3 frame);

/* Aims at another point in place of an aim's own, on the same arc. The point is still in the frame,
 * and is given as where it is when that aim arrives. */
ak_aim ak_aim_moved_to(const ak_shot_context *ctx, const ak_aim *aim, aim_vec3 point,
                       aim_vec3 frame);

/* The aim with no lead: at the place where the course starts, in the shared frame. */
ak_aim ak_aim_directly(const ak_shot_context *ctx, const ak_course *course);

/* shot:lead(fraction). It also fits `course` to the floors and walls that the target would meet,
 * as far as that fraction needs. Returns the seconds along the course of the place aimed at. */
double ak_lead(const ak_shot_context *ctx, ak_course *course, double fraction, ak_aim *aim);

/* Whether a full lead would get to the target, with the weapon as the host gave it. */
bool ak_target_reachable(const ak_shot_context *ctx);

/* shot:guess(): aims by what the target has tended to do, or takes a full lead until the learner
 * has a guess. It fits `course` as ak_lead does, and starts the learner unless it is a preview.
 * `is_true` says that `course` is as ak_true_course gave it, and `grounds` that shot:ground()
 * follows. */
void ak_guess(const ak_shot_context *ctx, ak_course *course, bool is_true, bool grounds,
              ak_aim *aim);

#endif
