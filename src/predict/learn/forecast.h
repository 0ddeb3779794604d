/* Where a target goes on average, by least squares. */
#ifndef AK_LEARN_FORECAST_H
#define AK_LEARN_FORECAST_H

#include "predict/learn/gait.h"

enum { AK_HORIZONS = 7 };

typedef struct ak_forecast {
    double gains[AK_TERMS][3]; /* For each axis, on top of the lead. */
} ak_forecast;

typedef struct ak_regression {
    /* For each axis, the terms' products with each other and, in the last
     * row, with the lead's error. */
    double products[3][AK_TERMS + 1][AK_TERMS];
    ak_forecast solved;
} ak_regression;

/* In the heading's frame. */
typedef struct ak_expected {
    aim_vec3 lead, forecast; /* Displacements. */
    aim_vec3 bend;           /* What turning adds to the lead's mean velocity. */
} ak_expected;

uint32_t ak_horizon_ticks(uint32_t horizon);
void ak_regression_add(ak_regression *regression, const ak_moment *moment, double seconds,
                       aim_vec3 moved, double pace);
void ak_regression_solve(ak_regression *regression, double pace);
ak_forecast ak_forecast_for(const ak_regression regressions[AK_HORIZONS], double seconds);
ak_expected ak_forecast_apply(const ak_forecast *forecast, const ak_moment *moment, double seconds);

#endif
