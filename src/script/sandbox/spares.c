/* Keeps a Lua state's commonest garbage away from the host's allocator. */
#include "script/sandbox/spares.h"

#include <string.h>

enum { SPARE_LEAST = 48, SPARE_SIZE = 64 }; /* bytes: a vec or a table */

static size_t block_size(size_t size) {
    return size >= SPARE_LEAST && size <= SPARE_SIZE ? SPARE_SIZE : size;
}

static void keep_spare(ak_spares *spares, void *block) {
    memcpy(block, (void *)&spares->first, sizeof spares->first);
    spares->first = block;
}

static void *take_spare(ak_spares *spares) {
    void *block = spares->first;
    memcpy((void *)&spares->first, block, sizeof spares->first);
    return block;
}

/* The most garbage at one time varies a little from one collection to the next. So the store grows
 * by a share, as an array does, and soon stops. */
static void stock_up(ak_spares *spares) {
    enum { SHARE = 4, MOST_AT_ONCE = 256 };
    size_t more = ++spares->stocked / SHARE;
    for (size_t i = 0; i < more && i < MOST_AT_ONCE; i++) {
        void *block = ak_resize(spares->allocator, NULL, 0, SPARE_SIZE);
        if (!block) return;
        keep_spare(spares, block);
        spares->stocked++;
    }
}

void *ak_spares_resize(ak_spares *spares, void *block, size_t old_size, size_t new_size,
                       bool for_script) {
    old_size = block_size(old_size);
    new_size = block_size(new_size);
    if (old_size == new_size) return block;
    if (old_size == SPARE_SIZE && new_size == 0) {
        keep_spare(spares, block);
        return NULL;
    }
    if (old_size == 0 && new_size == SPARE_SIZE) {
        if (!spares->first && for_script) stock_up(spares);
        if (spares->first) return take_spare(spares);
    }
    return ak_resize(spares->allocator, block, old_size, new_size);
}

void ak_spares_free(ak_spares *spares) {
    while (spares->first) ak_free(spares->allocator, take_spare(spares), SPARE_SIZE);
    spares->stocked = 0;
}
