/* A pool of items that are reached by handle. */
#include "world/pool.h"

#include <string.h>

uint64_t ak_pool_add(ak_pool *pool, const aim_allocator *allocator) {
    uint32_t index = pool->first_free ? pool->first_free - 1 : pool->slots.count;
    if (!pool->first_free &&
        (index >= AK_POOL_LIMIT || !ak_array_push(&pool->slots, allocator, pool->item_size)))
        return 0;
    ak_slot *slot = ak_pool_slot(pool, index);
    uint32_t generation = slot->generation + 1;
    pool->first_free = slot->next_free;
    memset(slot, 0, pool->item_size);
    slot->generation = generation;
    return ak_pool_id(pool, index);
}

void ak_pool_remove(ak_pool *pool, uint32_t index) {
    ak_slot *slot = ak_pool_slot(pool, index);
    slot->generation++;
    slot->next_free = pool->first_free;
    pool->first_free = index + 1;
}

void ak_pool_free(ak_pool *pool, const aim_allocator *allocator) {
    ak_array_free(&pool->slots, allocator, pool->item_size);
    pool->first_free = 0;
}

/* Whether the list of free slots ends, and holds no slot that is in use. */
static bool free_list_is_sound(const ak_pool *pool) {
    uint32_t steps = 0;
    for (uint32_t at = pool->first_free; at; at = ak_pool_slot(pool, at - 1)->next_free) {
        if (ak_pool_at(pool, at - 1) || ++steps > pool->slots.count) return false;
    }
    return true;
}

void ak_pool_serialize(ak_pool *pool, const aim_allocator *allocator, ak_serializer *io) {
    if (!ak_serialize_array(io, &pool->slots, allocator, pool->item_size, sizeof(ak_slot))) return;
    ak_serialize_u32(io, &pool->first_free, pool->slots.count);
    for (uint32_t i = 0; i < pool->slots.count; i++) {
        ak_serialize_u32(io, &ak_pool_slot(pool, i)->generation, UINT32_MAX);
        ak_serialize_u32(io, &ak_pool_slot(pool, i)->next_free, pool->slots.count);
    }
    ak_serializer_require(io, pool->slots.count <= AK_POOL_LIMIT && free_list_is_sound(pool));
}
