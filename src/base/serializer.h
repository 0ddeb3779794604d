/* Saved state as little-endian bytes. One function for each struct both writes and reads it, so
 * the two cannot drift apart. Once reading has met damage, every later read gives zero. */
#ifndef AK_SERIALIZER_H
#define AK_SERIALIZER_H

#include <string.h>

#include "base/names.h"

typedef struct ak_serializer {
    const unsigned char *in; /* Set when reading. */
    unsigned char *out;      /* NULL when only measuring. */
    size_t size, at;         /* If `out` is too small, `at` still counts the bytes needed. */
    bool sectionless;        /* Format 1: sections have no headings, and are all version 1. */
    ak_names *names;         /* Where the names that are read are kept. */
    bool damaged, no_memory;
    const char *too_new; /* The name of a section that a later release wrote. Sets `damaged` too. */
} ak_serializer;

static inline bool ak_serializer_ok(const ak_serializer *io) {
    return !io->damaged && !io->no_memory;
}

/* Marks what is being read as damaged unless the claim holds. Returns ak_serializer_ok. */
static inline bool ak_serializer_require(ak_serializer *io, bool claim) {
    if (io->in && !claim) io->damaged = true;
    return ak_serializer_ok(io);
}

/* A section is a name of four letters, a 16-bit version, a 64-bit length and that many bytes. */
typedef struct ak_section {
    uint32_t version;  /* When reading, this may be older than the version asked for. */
    size_t start;      /* Where the section's contents begin. */
    size_t outer_size; /* The serializer's `size`, to put back when the section ends. */
} ak_section;

/* `version` is the newest that the caller knows. Sections nest. A reader must use every byte of a
 * section and cannot go past its end; otherwise the save counts as damaged. */
ak_section ak_section_begin(ak_serializer *io, const char name[5], uint32_t version);
void ak_section_end(ak_serializer *io, ak_section section);

void ak_serialize_bytes(ak_serializer *io, void *bytes, size_t size);

/* A save is mostly small writes, so this function is inline for speed. */
static inline void ak_write_bytes(ak_serializer *io, const void *bytes, size_t size) {
    size_t at = io->at;
    io->at += size;
    if (io->out && io->at <= io->size && size > 0) memcpy(io->out + at, bytes, size);
}

uint64_t ak_read_word(ak_serializer *io, size_t size);

/* Writes or reads an integer of up to 8 bytes, and returns it. The bytes are listed one by one, not
 * in a loop, because compilers turn that pattern into a single store. */
static inline uint64_t ak_serialize_word(ak_serializer *io, uint64_t word, size_t size) {
    if (io->in) return ak_read_word(io, size);
    const unsigned char bytes[8] = {(unsigned char)word,         (unsigned char)(word >> 8),
                                    (unsigned char)(word >> 16), (unsigned char)(word >> 24),
                                    (unsigned char)(word >> 32), (unsigned char)(word >> 40),
                                    (unsigned char)(word >> 48), (unsigned char)(word >> 56)};
    ak_write_bytes(io, bytes, size);
    return word;
}

static inline void ak_serialize_u64(ak_serializer *io, uint64_t *value) {
    *value = ak_serialize_word(io, *value, 8);
}

static inline void ak_serialize_u32(ak_serializer *io, uint32_t *value, uint32_t max) {
    uint32_t word = (uint32_t)ak_serialize_word(io, *value, 4);
    if (io->in) *value = ak_serializer_require(io, word <= max) ? word : 0;
}

static inline void ak_serialize_bool(ak_serializer *io, bool *value) {
    uint64_t word = ak_serialize_word(io, *value, 1);
    if (io->in) *value = ak_serializer_require(io, word <= 1) && word == 1;
}

/* Reading a double, a float or a vector treats NaN and infinity as damage. */
double ak_read_double(ak_serializer *io);

static inline void ak_serialize_double(ak_serializer *io, double *value) {
    if (io->in) {
        *value = ak_read_double(io);
        return;
    }
    uint64_t bits = 0;
    memcpy(&bits, value, sizeof bits);
    ak_serialize_word(io, bits, sizeof bits);
}

void ak_serialize_floats(ak_serializer *io, float *values, size_t count);
void ak_serialize_vec(ak_serializer *io, aim_vec3 *value);

/* A count of items that take at least `item` bytes each. Reading treats a count as damage if that
 * many items could not fit in the bytes that are left. */
void ak_serialize_count(ak_serializer *io, uint32_t *count, size_t item);

/* An array's count. Reading fills an empty array with that many zeroed items of `size` bytes, each
 * of which takes at least `coded` bytes in the buffer. Returns ak_serializer_ok. */
bool ak_serialize_array(ak_serializer *io, ak_array *array, const aim_allocator *allocator,
                        size_t size, size_t coded);

/* A name, which may be NULL. Reading keeps the name in io->names. */
void ak_serialize_name(ak_serializer *io, const char **name);

/* A run of bytes with its length. Reading points *bytes into the buffer. */
void ak_serialize_span(ak_serializer *io, const char **bytes, size_t *size);

#endif
