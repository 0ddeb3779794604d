/* What linear drag does to an acceleration: it fades as exp(-drag t). */
#ifndef AK_FADE_H
#define AK_FADE_H

#include "math/trig.h"

/* With no drag these are t^2, 2 t and 1. */
typedef struct ak_fade {
    double square; /* Stands for t^2 in a position... */
    double slope;  /* ...and this is its derivative. */
    double left;   /* The share of the acceleration that remains. */
} ak_fade;

static inline ak_fade ak_fade_at(double drag, double t) {
    static const double small = 0.02; /* Under this the series is good to 1e-16. */
    if (drag == 0) return (ak_fade){t * t, 2 * t, 1};
    double x = drag * t;
    if (fabs(x) >= small) {
        double left = ak_exp(-x), slope = 2 * (1 - left) / drag;
        return (ak_fade){(2 * t - slope) / drag, slope, left};
    }
    double series = 1;
    for (int n = 9; n >= 3; n--) series = 1 - x / n * series;
    double square = t * t * series, slope = 2 * t - drag * square;
    return (ak_fade){square, slope, 1 - drag * slope / 2};
}

#endif
