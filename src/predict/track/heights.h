/* Fits lines and parabolas to the latest heights of a body. */
#ifndef AK_HEIGHTS_H
#define AK_HEIGHTS_H

#include "math/vec.h"
#include "predict/track/history.h"

/* The longest run of the newest samples that one curve explains, given their noise. */
typedef struct ak_curve {
    uint32_t samples;
    double span;    /* Seconds from the oldest of them. */
    double rate;    /* Of climb, at the newest. */
    double gravity; /* Its acceleration, against `up`. */
    double misfit;  /* The sum of squared residuals. */
    double doubt;   /* For a free fit, the standard error of `gravity`. */
} ak_curve;

typedef struct ak_curves {
    ak_curve line;
    ak_curve fall; /* Under the gravity given. */
    ak_curve free; /* Under whichever fits best. It has no samples unless four agree. */
} ak_curves;

/* Whether a free fit has found a gravity, to within this share of it. */
static inline bool ak_falls_within(const ak_curve *fit, double share) {
    return fit->samples > 0 && fit->doubt < share * fit->gravity;
}

/* Needs two samples. `noise` is the standard deviation of a height. */
ak_curves ak_fit_heights(const ak_history *history, aim_vec3 up, double noise, double gravity);

/* How far the newest of four heights strays from the parabola through the others, as a standard
 * deviation that would typically cause that. Negative if a step among them is level. */
double ak_height_jitter(const ak_history *history, aim_vec3 up);

#endif
