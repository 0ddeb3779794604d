/* A turret's hits: since it last changed, and over the last minute. */
#ifndef SCENE_HIT_RATE_H
#define SCENE_HIT_RATE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    RATE_SAMPLES = 120, /* A minute of the hit-rate chart... */
    RATE_STEPS = 30,    /* ...sampled twice a second... */
    RATE_WINDOW = 20    /* ...over this many shots. */
};

typedef struct Tally {
    int hits, shots;
} Tally;

typedef struct HitRate {
    Tally tally; /* Of the shots fired after `changed_at`. */
    double changed_at;
    uint32_t recent;            /* The last shots, newest in bit 0; 1 is a hit. */
    int recent_count;           /* Up to RATE_WINDOW. */
    double rates[RATE_SAMPLES]; /* A ring, by step / RATE_STEPS; under 0 where there is none. */
} HitRate;

double tally_rate(Tally tally);

HitRate hit_rate_empty(void);

/* Starts the tally afresh, leaving out the shots that are still in the air. */
void hit_rate_restart(HitRate *rate, double now);
void hit_rate_count(HitRate *rate, double fired_at, bool hit);
void hit_rate_sample(HitRate *rate, long step);

#endif
