/* Keeps a Lua state's commonest garbage away from the host's allocator. */
#ifndef AK_SANDBOX_SPARES_H
#define AK_SANDBOX_SPARES_H

#include "base/memory.h"

typedef struct ak_spares {
    const aim_allocator *allocator;
    void *first;    /* Each spare block begins with a pointer to the next. */
    size_t stocked; /* Blocks that were got for scripts. */
} ak_spares;

/* As ak_resize. A script that has used all the spares will want more, so those are got ahead. */
void *ak_spares_resize(ak_spares *spares, void *block, size_t old_size, size_t new_size,
                       bool for_script);

/* Gives the host back those that are not in use. */
void ak_spares_free(ak_spares *spares);

#endif
