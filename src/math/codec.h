/* Saved state as little-endian bytes. One function per struct both writes and reads it, so the two
 * cannot drift apart. After a fault, reads give zero. */
#ifndef AK_CODEC_H
#define AK_CODEC_H

#include "math/memory.h"

typedef struct ak_codec {
    const unsigned char *in; /* Set when reading. */
    unsigned char *out;      /* NULL when only measuring. */
    size_t size, at;         /* When writing, `at` runs on past `size`. */
    bool damaged, no_memory;
} ak_codec;

static inline bool ak_codec_ok(const ak_codec *codec) {
    return !codec->damaged && !codec->no_memory;
}

/* Marks what is being read as damaged unless the claim holds. Returns ak_codec_ok. */
bool ak_code_require(ak_codec *codec, bool claim);

void ak_code_bytes(ak_codec *codec, void *bytes, size_t size);
void ak_code_u64(ak_codec *codec, uint64_t *value);
void ak_code_u32(ak_codec *codec, uint32_t *value, uint32_t max);
void ak_code_bool(ak_codec *codec, bool *value);

/* Reading refuses NaN and infinity. */
void ak_code_double(ak_codec *codec, double *value);
void ak_code_floats(ak_codec *codec, float *values, size_t count);
void ak_code_vec(ak_codec *codec, aim_vec3 *value);

/* A count of items of at least `item` bytes each: reading refuses more than could follow. */
void ak_code_count(ak_codec *codec, uint32_t *count, size_t item);

/* An array's count. Reading fills an empty array with that many zeroed items of `size` bytes, each
 * of which takes at least `coded` bytes in the buffer. Returns ak_codec_ok. */
bool ak_code_array(ak_codec *codec, ak_array *array, const aim_allocator *allocator, size_t size,
                   size_t coded);

/* A run of bytes with its length. Reading points *bytes into the buffer. */
void ak_code_span(ak_codec *codec, const char **bytes, size_t *size);

#endif
