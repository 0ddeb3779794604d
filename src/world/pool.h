/* A pool of items that are reached by handle. A handle's id has the item's generation in its upper
 * 32 bits and its index in the lower. A slot's generation goes up when an item is added and when it
 * is removed, so it is odd while the slot is in use, and a removed item's handle goes stale. */
#ifndef AK_POOL_H
#define AK_POOL_H

#include "base/serializer.h"

enum { AK_POOL_LIMIT = 1 << 24 }; /* items: a shot's id has 24 bits for its target's index */

/* The first field of every item. */
typedef struct ak_slot {
    uint32_t generation;
    uint32_t next_free; /* In a free slot, the index of the next free slot plus 1, or 0 for none. */

    /* The slots in use are linked in order of index, so that a search costs nothing for the free
     * slots that a larger level has left. Each link is an index plus 1, or 0 for none. */
    uint32_t before, after;
} ak_slot;

typedef struct ak_pool {
    ak_array slots;
    size_t item_size;
    uint32_t first_free;  /* The index of the first free slot plus 1, or 0 for none. */
    uint32_t first, last; /* The same, for the two ends of the list of slots in use. */
} ak_pool;

static inline ak_slot *ak_pool_slot(const ak_pool *pool, uint32_t index) {
    return (ak_slot *)((char *)pool->slots.items + index * pool->item_size);
}

/* The item at an index, or NULL if that slot is free or does not exist. */
static inline void *ak_pool_at(const ak_pool *pool, uint32_t index) {
    if (index >= pool->slots.count) return NULL;
    ak_slot *slot = ak_pool_slot(pool, index);
    return slot->generation % 2 ? slot : NULL;
}

/* The item with this id, or NULL if the id is null or stale. */
static inline void *ak_pool_find(const ak_pool *pool, uint64_t id) {
    ak_slot *slot = ak_pool_at(pool, (uint32_t)id);
    return slot && slot->generation == id >> 32 ? slot : NULL;
}

static inline uint64_t ak_pool_id(const ak_pool *pool, uint32_t index) {
    return (uint64_t)ak_pool_slot(pool, index)->generation << 32 | index;
}

/* These give the indices of the items in order, and then an index that is beyond slots.count. */
static inline uint32_t ak_pool_first(const ak_pool *pool) {
    return pool->first - 1;
}

static inline uint32_t ak_pool_next(const ak_pool *pool, uint32_t index) {
    return ak_pool_slot(pool, index)->after - 1;
}

/* Adds a zeroed item and returns its id, or 0 if there is no room. Adding may move the other items,
 * so keep ids and not pointers. */
uint64_t ak_pool_add(ak_pool *pool, const aim_allocator *allocator);
void ak_pool_remove(ak_pool *pool, uint32_t index);
void ak_pool_free(ak_pool *pool, const aim_allocator *allocator);

/* Writes or reads the slots alone, so that handles mean the same after a restore. Reading leaves
 * the rest of each item zeroed, for the caller to fill in. */
void ak_pool_serialize(ak_pool *pool, const aim_allocator *allocator, ak_serializer *io);

#endif
