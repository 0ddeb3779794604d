/* Measures how much a body's observed positions jitter. */
#ifndef AK_NOISE_H
#define AK_NOISE_H

#include "base/serializer.h"

typedef struct ak_noise {
    aim_vec3 moved, kick; /* In the last step; and how that differed from the step before. */
    double seconds;       /* Of the last step. */
    double rebound;       /* Their mean size. */
    double peak;          /* The largest of late. */
    double grid;          /* What positions seem to be rounded to, or 0. */
    uint32_t steps;       /* In a row, up to 2. Set it to 0 after a break. */
    uint32_t weight, steps_on_grid;
} ak_noise;

void ak_noise_add_step(ak_noise *noise, aim_vec3 moved, double seconds);

/* What positions are rounded to, or 0 unless that is plain. */
double ak_noise_grid(const ak_noise *noise);

/* The standard deviation along one axis. */
double ak_noise_level(const ak_noise *noise);

void ak_noise_serialize(ak_noise *noise, ak_serializer *io);

#endif
