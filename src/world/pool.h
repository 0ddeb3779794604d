/* Items reached by handle. A handle is a slot's generation over its index; live generations are
 * odd. */
#ifndef AK_POOL_H
#define AK_POOL_H

#include "base/serializer.h"

enum { AK_POOL_LIMIT = 1 << 24 }; /* A shot's id has 24 bits for its target's index. */

/* Every item starts with one of these. */
typedef struct ak_slot {
    uint32_t generation;
    uint32_t next_free; /* An index from 1, or 0. */
} ak_slot;

typedef struct ak_pool {
    ak_array slots;
    size_t item_size;
    uint32_t first_free;
} ak_pool;

static inline ak_slot *ak_pool_slot(const ak_pool *pool, uint32_t index) {
    return (ak_slot *)((char *)pool->slots.items + index * pool->item_size);
}

/* The item at an index, or NULL if that slot is free. */
static inline void *ak_pool_at(const ak_pool *pool, uint32_t index) {
    if (index >= pool->slots.count) return NULL;
    ak_slot *slot = ak_pool_slot(pool, index);
    return slot->generation % 2 ? slot : NULL;
}

static inline void *ak_pool_find(const ak_pool *pool, uint64_t id) {
    ak_slot *slot = ak_pool_at(pool, (uint32_t)id);
    return slot && slot->generation == id >> 32 ? slot : NULL;
}

static inline uint64_t ak_pool_id(const ak_pool *pool, uint32_t index) {
    return (uint64_t)ak_pool_slot(pool, index)->generation << 32 | index;
}

/* Adds a zeroed item and returns its id, or 0. Items move, so keep ids and not pointers. */
uint64_t ak_pool_add(ak_pool *pool, const aim_allocator *allocator);
void ak_pool_remove(ak_pool *pool, uint32_t index);
void ak_pool_free(ak_pool *pool, const aim_allocator *allocator);

/* The slots, so that handles mean the same afterwards. Reading leaves each live item zeroed. */
void ak_pool_serialize(ak_pool *pool, const aim_allocator *allocator, ak_serializer *io);

#endif
