/* The paths of scripts inside a saved game. A recorder changes them to keep private names out, and
 * a replay changes them to run a script from another folder. docs/internals/formats.md has the
 * format. */
#ifndef AK_SAVED_PATHS_H
#define AK_SAVED_PATHS_H

#include "base/serializer.h"

/* The checksum that ends a save, and covers all the bytes before it. A change to any one of those
 * bytes changes the checksum. */
uint64_t ak_save_checksum(uint32_t format, const void *save, size_t size);

typedef struct ak_renaming {
    const void *save;
    size_t size;
    size_t selves_at; /* Where the first behaviour is, or 0. Only a save of format 1 needs this. */

    /* Gives the new path for the behaviour that was saved with this id and path. That text must
     * last until the next call. Returns false if memory runs out. */
    bool (*rename)(void *user, uint64_t id, const char **path, size_t *size);
    void *user;
} ak_renaming;

/* Returns a copy of the save with the new paths, for the caller to free, and sets *size. Returns
 * NULL if memory runs out, or if the save cannot be read. */
void *ak_rename_saved_scripts(const ak_renaming *job, const aim_allocator *allocator, size_t *size);

#endif
