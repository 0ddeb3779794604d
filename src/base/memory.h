/* Allocation through the host's allocator. */
#ifndef AK_MEMORY_H
#define AK_MEMORY_H

#include "aimkit.h"

void *ak_resize(const aim_allocator *allocator, void *block, size_t old_size, size_t new_size);
void *ak_allocate_zeroed(const aim_allocator *allocator, size_t size);
void ak_free(const aim_allocator *allocator, void *block, size_t size);

/* A copy with a NUL after it, so free size + 1 bytes. */
char *ak_copy_text(const aim_allocator *allocator, const char *text, size_t size);
void ak_free_text(const aim_allocator *allocator, char *text);

/* A growing array. Its user knows the item's size. */
typedef struct ak_array {
    void *items;
    uint32_t count, capacity;
} ak_array;

bool ak_array_reserve(ak_array *array, const aim_allocator *allocator, size_t item, size_t count);

/* Appends a zeroed item and returns it, or NULL. */
void *ak_array_push(ak_array *array, const aim_allocator *allocator, size_t item);
void ak_array_free(ak_array *array, const aim_allocator *allocator, size_t item);

#endif
