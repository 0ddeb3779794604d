/* The positions that a target has been seen at, and what is measured from them: their noise, the
 * target's motion, and the curves that its heights follow. */
#ifndef AK_HISTORY_H
#define AK_HISTORY_H

#include "base/serializer.h"
#include "predict/solve/motion.h"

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

/* ---- Noise in the positions (noise.c) ---- */

enum {
    AK_NOISE_MEMORY = 128, /* The steps that the rebound is averaged over. */
    AK_GRID_PROOF = 4      /* The steps in a row that must fit a grid before it is believed. */
};

/* A jolt is the change of velocity from one step to the next, expressed as a length. A rebound is
 * the part of one jolt that the next jolt takes back. */
typedef struct ak_noise {
    aim_vec3 moved, jolt;   /* The last step, and the jolt that began it. */
    double seconds;         /* How long the last step took. */
    double rebound;         /* The average rebound. */
    double peak;            /* The largest recent rebound, which fades. */
    double grid;            /* The size of cell that positions seem to be rounded to, or 0. */
    uint32_t steps;         /* Steps in a row, up to 2. Set this to 0 after a teleport or a gap. */
    uint32_t weight;        /* The steps in the average, up to AK_NOISE_MEMORY. */
    uint32_t steps_on_grid; /* Steps in a row that have fitted `grid`, up to AK_GRID_PROOF. */
} ak_noise;

void ak_noise_add_step(ak_noise *noise, aim_vec3 moved, double seconds);
void ak_noise_serialize(ak_noise *noise, ak_serializer *io);

/* The size of cell that positions are rounded to, or 0 if no grid has been proved. */
static inline double ak_noise_grid(const ak_noise *noise) {
    return noise->steps_on_grid == AK_GRID_PROOF ? noise->grid : 0;
}

/* The standard deviation of a position along one axis. */
static inline double ak_noise_level(const ak_noise *noise) {
    /* In play with rounded positions, the average rebound is 0.85 to 0.93 of the noise. Rounding to
     * a grid is itself a noise of 0.29 of a cell. Both estimates are taken a tenth high, because
     * too little smoothing loses more hits than too much. */
    static const double per_rebound = 1.25, per_cell = 0.32;
    return ak_max(per_rebound * noise->rebound, per_cell * ak_noise_grid(noise));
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

/* The trend at the newest of at least two samples. `noise` is from ak_noise_level. */
ak_trend ak_fit(const aim_tracker_def *def, const ak_history *history, double noise);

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
