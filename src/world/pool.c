/* A pool of items that are reached by handle. */
#include "world/pool.h"

#include <string.h>

/* Points the slot's two neighbours in the list of slots in use at these links. */
static void point_neighbours(ak_pool *pool, const ak_slot *slot, uint32_t after, uint32_t before) {
    *(slot->before ? &ak_pool_slot(pool, slot->before - 1)->after : &pool->first) = after;
    *(slot->after ? &ak_pool_slot(pool, slot->after - 1)->before : &pool->last) = before;
}

/* Slots are reused in the reverse of the order in which they were freed. So the links that a free
 * slot has kept still give its place in the list: these are Knuth's dancing links. */
uint64_t ak_pool_add(ak_pool *pool, const aim_allocator *allocator) {
    uint32_t index = pool->first_free ? pool->first_free - 1 : pool->slots.count;
    if (!pool->first_free) {
        if (index >= AK_POOL_LIMIT || !ak_array_push(&pool->slots, allocator, pool->item_size))
            return 0;
        ak_pool_slot(pool, index)->before = pool->last;
    }
    ak_slot *slot = ak_pool_slot(pool, index);
    ak_slot taken = {slot->generation + 1, 0, slot->before, slot->after};
    pool->first_free = slot->next_free;
    memset(slot, 0, pool->item_size);
    *slot = taken;
    point_neighbours(pool, slot, index + 1, index + 1);
    return ak_pool_id(pool, index);
}

static void free_slot(ak_pool *pool, uint32_t index) {
    ak_slot *slot = ak_pool_slot(pool, index);
    point_neighbours(pool, slot, slot->after, slot->before);
    slot->next_free = pool->first_free;
    pool->first_free = index + 1;
}

void ak_pool_remove(ak_pool *pool, uint32_t index) {
    ak_pool_slot(pool, index)->generation++;
    free_slot(pool, index);
}

void ak_pool_free(ak_pool *pool, const aim_allocator *allocator) {
    ak_array_free(&pool->slots, allocator, pool->item_size);
    pool->first_free = pool->first = pool->last = 0;
}

/* Whether the list of free slots holds every free slot once, and no slot that is in use. */
static bool free_list_is_sound(const ak_pool *pool) {
    uint32_t left = 0;
    for (uint32_t i = 0; i < pool->slots.count; i++) left += !ak_pool_at(pool, i);
    for (uint32_t at = pool->first_free; at; at = ak_pool_slot(pool, at - 1)->next_free) {
        if (ak_pool_at(pool, at - 1) || left-- == 0) return false;
    }
    return left == 0;
}

/* Links every slot of a pool that has been read, and then frees the free slots again, in the order
 * in which they were first freed. */
static void link_slots(ak_pool *pool) {
    for (uint32_t i = 0; i < pool->slots.count; i++) {
        ak_pool_slot(pool, i)->before = i;
        point_neighbours(pool, ak_pool_slot(pool, i), i + 1, i + 1);
    }
    uint32_t oldest = 0;
    while (pool->first_free) { /* This reverses the list of free slots. */
        uint32_t at = pool->first_free;
        pool->first_free = ak_pool_slot(pool, at - 1)->next_free;
        ak_pool_slot(pool, at - 1)->next_free = oldest;
        oldest = at;
    }
    while (oldest) {
        uint32_t index = oldest - 1;
        oldest = ak_pool_slot(pool, index)->next_free;
        free_slot(pool, index);
    }
}

void ak_pool_serialize(ak_pool *pool, const aim_allocator *allocator, ak_serializer *io) {
    static const size_t saved = 8; /* bytes that each slot takes in a save */
    if (!ak_serialize_array(io, &pool->slots, allocator, pool->item_size, saved)) return;
    ak_serialize_u32(io, &pool->first_free, pool->slots.count);
    for (uint32_t i = 0; i < pool->slots.count; i++) {
        ak_serialize_u32(io, &ak_pool_slot(pool, i)->generation, UINT32_MAX);
        ak_serialize_u32(io, &ak_pool_slot(pool, i)->next_free, pool->slots.count);
    }
    if (io->in &&
        ak_serializer_require(io, pool->slots.count <= AK_POOL_LIMIT && free_list_is_sound(pool)))
        link_slots(pool);
}
