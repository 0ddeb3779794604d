/* Each use of chance draws from a stream of its own, so that adding one shifts no other. */
#ifndef AK_STREAMS_H
#define AK_STREAMS_H

#include "math/random.h"

/* Seeded games depend on these numbers. Give a new stream a new one, and change none. */
typedef enum ak_stream {
    AK_STREAM_SCATTER = 2,
    AK_STREAM_SPREAD = 8,
    AK_STREAM_WOBBLE = 9,
    AK_STREAM_ACCURACY = 10,
    AK_STREAM_SCRIPT = 1000,
    AK_STREAM_DECISION = 1001
} ak_stream;

/* The nth draw, in [0, 1). */
static inline double ak_stream_draw(uint64_t key, ak_stream stream, uint64_t n) {
    return ak_draw(ak_key(key, stream), n);
}

#endif
