/* Keyed random draws and hashes. A draw depends on its key alone, so there is no state to save. */
#ifndef AK_RANDOM_H
#define AK_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* Derives a new key. The constants are SplitMix64's (Steele, Lea and Flood, 2014). */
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

/* The same in [-1, 1). */
static inline double ak_draw_signed(uint64_t key, uint64_t n) {
    return 2 * ak_draw(key, n) - 1;
}

/* Each step is one-to-one, so a change to any one byte always changes the hash. */
static inline uint64_t ak_hash(uint64_t key, const void *data, size_t size) {
    const unsigned char *bytes = data;
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        for (size_t i = 0; i < 8 && at + i < size; i++) word |= (uint64_t)bytes[at + i] << (8 * i);
        key = ak_key(key, word);
    }
    return ak_key(key, size);
}

#endif
