/* The positions that a target has been seen at, and what is measured from them: the
 * target's motion, and the curves that its heights follow. */
#ifndef AK_HISTORY_H
#define AK_HISTORY_H

#include "predict/solve/motion.h"
#include "predict/track/noise.h"

/* ---- Samples. A "step" is the move from one sample to the next. ---- */

/* Samples are kept at least AK_SAMPLE_SPACING apart, so AK_SAMPLES of them cover two seconds at any
 * frame rate. */
enum { AK_SAMPLES = 256 };
#define AK_SAMPLE_SPACING (1.0 / 128) /* seconds */
#define AK_SAME_TIME 1e-9 /* seconds: times that are closer than this differ only by rounding */

typedef struct ak_sample {
    double time;
    aim_vec3 position;
} ak_sample;

/* A view of some of a tracker's samples, with no teleport and no gap in the observations among
 * them. Age 0 is the newest, and age count - 1 the oldest. */
typedef struct ak_history {
    const ak_sample *ring;
    uint32_t newest, count;
} ak_history;

static inline const ak_sample *ak_history_at(const ak_history *history, uint32_t age) {
    return &history->ring[(history->newest - age) % AK_SAMPLES];
}

/* The part of a vector that the motion is fitted to. For a flier that is all of it. For any other
 * target it is the part across `up`, and heights are dealt with separately. */
static inline aim_vec3 ak_tracked_part(const aim_tracker_def *def, aim_vec3 v) {
    return def->flies ? v : ak_across(v, def->up);
}

/* ---- The motion (fit.c) ---- */

/* How a target is moving at one instant. */
typedef struct ak_trend {
    aim_vec3 velocity;
    aim_vec3 spin;         /* Along the axis of the turn, with the turn rate as its length. */
    aim_vec3 acceleration; /* Only for a flier, which then has no spin. */
} ak_trend;

/* The spin that turns one velocity to the next in so many seconds. A change of a right angle or
 * more is taken for a reversal, and gives no spin. */
aim_vec3 ak_spin_between(aim_vec3 before, aim_vec3 after, double seconds);

/* Whether a spin is so fast that it is taken for a corner, unless other steps bear it out. */
bool ak_is_sharp(aim_vec3 spin, double step_seconds);

/* Whether another step's spin goes the same way as this spin, and at least a third as fast. */
static inline bool ak_bears_out(aim_vec3 other, aim_vec3 spin) {
    return 3 * ak_dot(other, spin) >= ak_dot(spin, spin);
}

/* The trend at the newest of at least two samples. */
ak_trend ak_fit(const aim_tracker_def *def, const ak_history *history, const ak_noise *measured);

/* Adjusts a motion that was fitted to this history, for a target that seems to be a player. A
 * motion whose speed and turn have been constant comes out unchanged. */
void ak_fit_player_motion(const ak_history *history, aim_motion *motion);

/* ---- The heights (heights.c) ---- */

/* A line or a parabola through as many of the newest heights as it explains, given their noise. */
typedef struct ak_height_fit {
    uint32_t samples;     /* How many heights it explains; 0 if there is no such fit. */
    double span;          /* The seconds from the oldest of those heights to the newest. */
    double rate;          /* The upward speed at the newest height. */
    double gravity;       /* The downward acceleration; 0 for a line. */
    double misfit;        /* The sum of squared residuals. */
    double gravity_error; /* The standard error of `gravity`, if that was fitted too. */
} ak_height_fit;

typedef struct ak_height_fits {
    ak_height_fit line;        /* As on level ground, a slope or a lift. */
    ak_height_fit fall;        /* Under the gravity that is known already. */
    ak_height_fit any_gravity; /* Under whatever gravity fits best. It needs four samples. */
} ak_height_fits;

/* Needs two samples. `noise` is the standard deviation of a height. With a `gravity` of 0, there is
 * no `fall`. */
ak_height_fits ak_fit_heights(const ak_history *history, aim_vec3 up, double noise, double gravity);

/* One reading of the noise in the heights, as a standard deviation. It comes from how far the
 * newest of four heights is from the parabola through the other three. Returns -1 if there are
 * fewer than four, or if any step among them is level. */
double ak_height_jitter(const ak_history *history, aim_vec3 up);

#endif
