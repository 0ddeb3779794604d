/* A saved game's checksum. */
#include "world/save/format.h"

#include "math/random.h"

/* Each step of a hash waits for the last, so from format 2 on, four take turns at the words. */
uint64_t ak_save_checksum(uint32_t format, const void *save, size_t size) {
    const unsigned char *bytes = save;
    if (format == 1) return ak_hash(0, bytes, size);
    uint64_t a = 0, b = 0, c = 0, d = 0;
    for (; size >= 32; bytes += 32, size -= 32) {
        a = ak_key(a, ak_word_at(bytes));
        b = ak_key(b, ak_word_at(bytes + 8));
        c = ak_key(c, ak_word_at(bytes + 16));
        d = ak_key(d, ak_word_at(bytes + 24));
    }
    return ak_hash(ak_key(ak_key(ak_key(a, b), c), d), bytes, size);
}
