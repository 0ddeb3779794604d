/* The positions that a body has been seen at. */
#ifndef AK_HISTORY_H
#define AK_HISTORY_H

#include "aimkit.h"

/* Samples are kept at least 1/128 s apart, so that these cover two seconds at any frame rate. */
enum { AK_SAMPLES = 256 };

#define AK_SAME_TIME 1e-9 /* seconds: a shorter step is all rounding */

typedef struct ak_sample {
    double time;
    aim_vec3 position;
} ak_sample;

/* Positions seen, newest first: [0] up to [count - 1]. None lies before a jump or a gap. */
typedef struct ak_history {
    const ak_sample *ring;
    uint32_t newest, count;
} ak_history;

static inline const ak_sample *ak_history_at(const ak_history *history, uint32_t age) {
    return &history->ring[(history->newest - age) % AK_SAMPLES];
}

#endif
