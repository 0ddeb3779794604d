/* Keyed random draws and hashes. A draw depends on its key alone, so there is no state to save. */
#ifndef AK_RANDOM_H
#define AK_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* Mixes `part` into a key to make a new key. The constants are SplitMix64's (Steele, Lea and Flood,
 * 2014). */
static inline uint64_t ak_key(uint64_t key, uint64_t part) {
    uint64_t x = key + (part + 1) * 0x9e3779b97f4a7c15U;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31);
}

/* The nth draw of a key, in [0, 1). */
static inline double ak_draw(uint64_t key, uint64_t n) {
    return (double)(ak_key(key, n) >> 11) * 0x1p-53;
}

/* The nth draw of a key, in [-1, 1). */
static inline double ak_draw_signed(uint64_t key, uint64_t n) {
    return 2 * ak_draw(key, n) - 1;
}

/* Reads 8 bytes as a little-endian word. Compilers turn this pattern into a single load. */
static inline uint64_t ak_word_at(const unsigned char *b) {
    /* NOLINTBEGIN(clang-analyzer-core.UndefinedBinaryOperatorResult): it misreads a double's bytes
     */
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
    /* NOLINTEND(clang-analyzer-core.UndefinedBinaryOperatorResult) */
}

/* Each step is one-to-one, so a change to any one byte always changes the hash. */
static inline uint64_t ak_hash(uint64_t key, const void *data, size_t size) {
    const unsigned char *bytes = data;
    size_t at = 0;
    for (; at + 8 <= size; at += 8) key = ak_key(key, ak_word_at(bytes + at));
    uint64_t rest = 0;
    for (size_t i = 0; at + i < size; i++) rest |= (uint64_t)bytes[at + i] << (8 * i);
    if (at < size) key = ak_key(key, rest);
    return ak_key(key, size);
}

#endif
