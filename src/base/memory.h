/* Allocation through the host's allocator, and the growing array that is built on it. */
#ifndef AK_MEMORY_H
#define AK_MEMORY_H

#include "aimkit.h"

/* The defaults functions put this in a def's `from_defaults`, so that the world can warn of a def
 * that began as zeroes. It spells "aimk", which is unlikely in memory that was never set. */
enum { AK_FROM_DEFAULTS = 0x61696d6b };

/* Allocates, resizes or frees, as aim_allocator.resize does. Uses realloc and free if the host
 * gave no allocator. */
void *ak_resize(const aim_allocator *allocator, void *block, size_t old_size, size_t new_size);
void *ak_allocate_zeroed(const aim_allocator *allocator, size_t size);
void ak_free(const aim_allocator *allocator, void *block, size_t size);

/* Copies `size` bytes and adds a NUL, so the copy takes size + 1 bytes. Returns NULL if memory
 * runs out. ak_free_text measures the copy with strlen, so use ak_free if it may hold a NUL. */
char *ak_copy_text(const aim_allocator *allocator, const char *text, size_t size);
void ak_free_text(const aim_allocator *allocator, char *text);

/* A growing array, empty when zeroed. Each call is given the size of an item in bytes, as `item`.
 */
typedef struct ak_array {
    void *items;
    uint32_t count, capacity;
} ak_array;

/* Makes room for `count` items in all. Returns false, and changes nothing, if memory runs out. */
bool ak_array_reserve(ak_array *array, const aim_allocator *allocator, size_t item, size_t count);

/* Appends a zeroed item and returns it. Returns NULL if memory runs out. */
void *ak_array_push(ak_array *array, const aim_allocator *allocator, size_t item);
void ak_array_free(ak_array *array, const aim_allocator *allocator, size_t item);

#endif
