/* Saved state as little-endian bytes. */
#include "math/codec.h"

#include <math.h>
#include <string.h>

bool ak_code_require(ak_codec *codec, bool claim) {
    if (codec->in && !claim) codec->damaged = true;
    return ak_codec_ok(codec);
}

static void write_bytes(ak_codec *codec, const void *bytes, size_t size) {
    bool fits = codec->out && codec->at + size <= codec->size;
    if (fits && size > 0) memcpy(codec->out + codec->at, bytes, size);
    codec->at += size;
}

void ak_code_bytes(ak_codec *codec, void *bytes, size_t size) {
    if (!codec->in) {
        write_bytes(codec, bytes, size);
    } else if (ak_code_require(codec, size <= codec->size - codec->at)) {
        memcpy(bytes, codec->in + codec->at, size);
        codec->at += size;
    } else {
        memset(bytes, 0, size);
    }
}

static uint64_t code_word(ak_codec *codec, uint64_t word, size_t size) {
    unsigned char bytes[8];
    for (size_t i = 0; i < size; i++) bytes[i] = (unsigned char)(word >> (8 * i));
    ak_code_bytes(codec, bytes, size);
    word = 0;
    for (size_t i = 0; i < size; i++) word |= (uint64_t)bytes[i] << (8 * i);
    return word;
}

void ak_code_u64(ak_codec *codec, uint64_t *value) {
    *value = code_word(codec, *value, 8);
}

void ak_code_u32(ak_codec *codec, uint32_t *value, uint32_t max) {
    uint32_t word = (uint32_t)code_word(codec, *value, 4);
    if (codec->in) *value = ak_code_require(codec, word <= max) ? word : 0;
}

void ak_code_bool(ak_codec *codec, bool *value) {
    uint64_t word = code_word(codec, *value, 1);
    ak_code_require(codec, word <= 1);
    *value = word == 1;
}

void ak_code_double(ak_codec *codec, double *value) {
    uint64_t bits = 0;
    memcpy(&bits, value, sizeof bits);
    ak_code_u64(codec, &bits);
    memcpy(value, &bits, sizeof bits);
    if (codec->in && !ak_code_require(codec, isfinite(*value))) *value = 0;
}

void ak_code_floats(ak_codec *codec, float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        ak_code_u32(codec, &bits, UINT32_MAX);
        memcpy(&values[i], &bits, sizeof bits);
        if (codec->in && !ak_code_require(codec, isfinite(values[i]))) values[i] = 0;
    }
}

void ak_code_vec(ak_codec *codec, aim_vec3 *value) {
    ak_code_double(codec, &value->x);
    ak_code_double(codec, &value->y);
    ak_code_double(codec, &value->z);
}

void ak_code_count(ak_codec *codec, uint32_t *count, size_t item) {
    ak_code_u32(codec, count, INT32_MAX);
    if (!codec->in) return;
    if (!ak_code_require(codec, *count <= (codec->size - codec->at) / item)) *count = 0;
}

bool ak_code_array(ak_codec *codec, ak_array *array, const aim_allocator *allocator, size_t size,
                   size_t coded) {
    uint32_t count = array->count;
    ak_code_count(codec, &count, coded);
    if (!codec->in || count == 0) return ak_codec_ok(codec);
    if (!ak_array_reserve(array, allocator, size, count)) {
        codec->no_memory = true;
        return false;
    }
    memset(array->items, 0, count * size);
    array->count = count;
    return true;
}

void ak_code_span(ak_codec *codec, const char **bytes, size_t *size) {
    uint32_t count = (uint32_t)*size;
    ak_code_count(codec, &count, 1);
    if (!codec->in) {
        write_bytes(codec, *bytes, count);
        return;
    }
    *bytes = (const char *)codec->in + codec->at;
    *size = count;
    codec->at += count;
}
