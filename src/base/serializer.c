/* Saved state as little-endian bytes. */
#include "base/serializer.h"

#include <math.h>

void ak_serialize_bytes(ak_serializer *io, void *bytes, size_t size) {
    if (!io->in) {
        ak_write_bytes(io, bytes, size);
    } else if (ak_serializer_require(io, size <= io->size - io->at)) {
        memcpy(bytes, io->in + io->at, size);
        io->at += size;
    } else {
        memset(bytes, 0, size);
    }
}

uint64_t ak_read_word(ak_serializer *io, size_t size) {
    unsigned char bytes[8];
    ak_serialize_bytes(io, bytes, size);
    uint64_t word = 0;
    for (size_t i = 0; i < size; i++) word |= (uint64_t)bytes[i] << (8 * i);
    return word;
}

ak_section ak_section_begin(ak_serializer *io, const char name[5], uint32_t version) {
    if (io->sectionless) return (ak_section){.version = 1};
    char found[4];
    memcpy(found, name, sizeof found);
    ak_serialize_bytes(io, found, sizeof found);
    uint32_t stored = (uint32_t)ak_serialize_word(io, version, 2);
    uint64_t length = ak_serialize_word(io, 0, 8);
    ak_section section = {stored, io->at, io->size};
    if (!io->in) return section;
    if (ak_serializer_require(io, memcmp(found, name, sizeof found) == 0) && stored > version)
        io->too_new = name;
    if (ak_serializer_require(io, stored >= 1 && stored <= version && length <= io->size - io->at))
        io->size = io->at + (size_t)length;
    return section;
}

void ak_section_end(ak_serializer *io, ak_section section) {
    if (io->sectionless) return;
    if (io->in) {
        ak_serializer_require(io, io->at == io->size);
        io->size = section.outer_size;
    } else {
        ak_serializer heading = {.out = io->out, .size = io->size, .at = section.start - 8};
        ak_serialize_word(&heading, io->at - section.start, 8);
    }
}

double ak_read_double(ak_serializer *io) {
    uint64_t bits = ak_read_word(io, sizeof bits);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return ak_serializer_require(io, isfinite(value)) ? value : 0;
}

void ak_serialize_floats(ak_serializer *io, float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &values[i], sizeof bits);
        ak_serialize_u32(io, &bits, UINT32_MAX);
        memcpy(&values[i], &bits, sizeof bits);
        if (io->in && !ak_serializer_require(io, isfinite(values[i]))) values[i] = 0;
    }
}

void ak_serialize_vec(ak_serializer *io, aim_vec3 *value) {
    ak_serialize_double(io, &value->x);
    ak_serialize_double(io, &value->y);
    ak_serialize_double(io, &value->z);
}

void ak_serialize_count(ak_serializer *io, uint32_t *count, size_t item) {
    ak_serialize_u32(io, count, INT32_MAX);
    if (!io->in) return;
    if (!ak_serializer_require(io, *count <= (io->size - io->at) / item)) *count = 0;
}

bool ak_serialize_array(ak_serializer *io, ak_array *array, const aim_allocator *allocator,
                        size_t size, size_t coded) {
    uint32_t count = array->count;
    ak_serialize_count(io, &count, coded);
    if (!io->in || count == 0) return ak_serializer_ok(io);
    if (!ak_array_reserve(array, allocator, size, count)) {
        io->no_memory = true;
        return false;
    }
    memset(array->items, 0, count * size);
    array->count = count;
    return true;
}

void ak_serialize_span(ak_serializer *io, const char **bytes, size_t *size) {
    uint32_t count = (uint32_t)*size;
    ak_serialize_count(io, &count, 1);
    if (!io->in) {
        ak_write_bytes(io, *bytes, count);
        return;
    }
    *bytes = (const char *)io->in + io->at;
    *size = count;
    io->at += count;
}

void ak_serialize_name(ak_serializer *io, const char **name) {
    const char *bytes = ak_name_or_empty(*name);
    size_t size = strlen(bytes);
    ak_serialize_span(io, &bytes, &size);
    if (!io->in || size == 0) return;
    if (!ak_serializer_require(io, size <= AK_LONGEST_NAME)) return;
    char text[AK_LONGEST_NAME + 1];
    memcpy(text, bytes, size);
    text[size] = '\0';
    if (!ak_serializer_require(io, strlen(text) == size)) return;
    *name = ak_keep_name(io->names, text);
    io->no_memory = !*name;
}
