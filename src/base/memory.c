/* Allocation through the host's allocator. */
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void *ak_resize(const aim_allocator *allocator, void *block, size_t old_size, size_t new_size) {
    if (!block && new_size == 0) return NULL;
    if (allocator->resize) {
        return allocator->resize(allocator->user, block, block ? old_size : 0, new_size);
    }
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

void *ak_allocate_zeroed(const aim_allocator *allocator, size_t size) {
    void *block = ak_resize(allocator, NULL, 0, size);
    return block ? memset(block, 0, size) : NULL;
}

void ak_free(const aim_allocator *allocator, void *block, size_t size) {
    ak_resize(allocator, block, size, 0);
}

char *ak_copy_text(const aim_allocator *allocator, const char *text, size_t size) {
    char *copy = ak_allocate_zeroed(allocator, size + 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void ak_free_text(const aim_allocator *allocator, char *text) {
    if (text) ak_free(allocator, text, strlen(text) + 1);
}

bool ak_array_reserve(ak_array *array, const aim_allocator *allocator, size_t item, size_t count) {
    if (count <= array->capacity) return true;
    size_t capacity = (size_t)array->capacity + array->capacity / 2;
    if (capacity < count) capacity = count;
    if (capacity > INT32_MAX || capacity > SIZE_MAX / item) return false;
    void *items = ak_resize(allocator, array->items, array->capacity * item, capacity * item);
    if (!items) return false;
    array->items = items;
    array->capacity = (uint32_t)capacity;
    return true;
}

void *ak_array_push(ak_array *array, const aim_allocator *allocator, size_t item) {
    if (!ak_array_reserve(array, allocator, item, (size_t)array->count + 1)) return NULL;
    return memset((char *)array->items + item * array->count++, 0, item);
}

void ak_array_free(ak_array *array, const aim_allocator *allocator, size_t item) {
    ak_free(allocator, array->items, array->capacity * item);
    *array = (ak_array){0};
}
