/* Pairs the behaviours of a saved game with those that are loaded, by the endings of their paths.
 */
#ifndef AK_PAIRING_H
#define AK_PAIRING_H

#include "base/memory.h"

/* A saved or a loaded behaviour. */
typedef struct ak_script_entry {
    uint64_t id;      /* Its handle, in the save or in the world. */
    const char *path; /* Need not end with a NUL. */
    size_t path_size;
    uint64_t text; /* A hash of its main file, or 0 if that is not known. */
    bool is_saved;
    const char *selves; /* A saved behaviour's bytes, which pairing does not read. */
    size_t selves_size;
    uint64_t partner; /* The id of the entry that it is paired with, or 0. */
} ak_script_entry;

/* Sets each entry's partner. The paths with the longest ending in common are paired first, and the
 * order of the entries does not matter. Returns false if there is no memory. */
bool ak_pair_scripts(ak_script_entry *entries, uint32_t count, const aim_allocator *allocator);

#endif
