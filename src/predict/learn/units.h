/* The learner's numbers and frames.
 *
 * Lengths are in target radii from where it was first seen, with z along `up`. So a threshold here
 * means the same in every game. */
#ifndef AK_LEARN_UNITS_H
#define AK_LEARN_UNITS_H

#include "predict/learn/settings.h"
#include "predict/solve/motion.h"

/* Keeps the squares of floats, and their weighted sums, clear of overflow and of subnormals. */
#define AK_LEARNER_MOST 1e9
#define AK_LEARNER_LEAST 1e-6

static inline float ak_learner_float(double x) {
    if (!(fabs(x) >= AK_LEARNER_LEAST)) return 0;
    return (float)ak_clamp(x, -AK_LEARNER_MOST, AK_LEARNER_MOST);
}

static inline void ak_narrow(float out[3], aim_vec3 v) {
    out[0] = ak_learner_float(v.x);
    out[1] = ak_learner_float(v.y);
    out[2] = ak_learner_float(v.z);
}

static inline aim_vec3 ak_widen(const float v[3]) {
    return ak_vec(v[0], v[1], v[2]);
}

/* A heading is a unit vector across z. Its frame has x ahead and y to the left. */
static inline aim_vec3 ak_into_heading(aim_vec3 heading, aim_vec3 v) {
    /* gcc 12 fuses a complex product even under -ffp-contract=off, which changes its last bit. It
     * can't see one in Gauss's form. */
    double shared = heading.x * (v.x + v.y);
    return ak_vec(shared + v.y * (heading.y - heading.x), shared - v.x * (heading.x + heading.y),
                  v.z);
}

static inline aim_vec3 ak_out_of_heading(aim_vec3 heading, aim_vec3 v) {
    return ak_into_heading(ak_vec(heading.x, -heading.y, 0), v);
}

#endif
