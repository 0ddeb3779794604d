/* Where a shooter is in its fight with each target. */
#include "world/engagements.h"

#include "math/vec.h"

enum { MOST_REMEMBERED = 32 };

const ak_engagement *ak_engagement_with(const ak_engagements *all, uint64_t target,
                                        bool remembers) {
    if (all->present.target == target) return &all->present;
    for (uint32_t i = 0; remembers && i < all->earlier.count; i++) {
        const ak_engagement *earlier = (const ak_engagement *)all->earlier.items + i;
        if (earlier->target == target) return earlier;
    }
    return NULL;
}

/* They stay in order of age, so the first is the one to forget when there are too many. */
static void forget_stale(ak_array *earlier, uint64_t taken_up, ak_recall recall) {
    ak_engagement *items = earlier->items;
    uint32_t kept = 0;
    for (uint32_t i = earlier->count >= MOST_REMEMBERED; i < earlier->count; i++) {
        double since = recall.now - ak_max(items[i].last_fired, items[i].seen_at);
        if (items[i].target != taken_up && since <= recall.forget_after) items[kept++] = items[i];
    }
    earlier->count = kept;
}

void ak_engage(ak_engagements *all, const aim_allocator *allocator, uint64_t target,
               ak_recall recall) {
    const ak_engagement *last = ak_engagement_with(all, target, recall.remembers);
    ak_engagement taken_up = {target, 0, recall.now, recall.now, last ? last->seen_at : AK_NEVER};
    if (last && ak_goes_on(last, recall)) taken_up = *last;
    if (all->present.target != target && all->present.target != 0) {
        forget_stale(&all->earlier, target, recall);
        ak_engagement *kept =
            recall.remembers ? ak_array_push(&all->earlier, allocator, sizeof *kept) : NULL;
        if (kept) *kept = all->present;
    }
    all->present = taken_up;
}

void ak_engagements_free(ak_engagements *all, const aim_allocator *allocator) {
    ak_array_free(&all->earlier, allocator, sizeof(ak_engagement));
}

void ak_engagements_serialize_rest(ak_engagements *all, const aim_allocator *allocator,
                                   ak_serializer *io) {
    ak_serialize_double(io, &all->present.seen_at);
    ak_serialize_array(io, &all->earlier, allocator, sizeof(ak_engagement), sizeof(ak_engagement));
    for (uint32_t i = 0; i < all->earlier.count; i++) {
        ak_engagement *e = (ak_engagement *)all->earlier.items + i;
        ak_serialize_u64(io, &e->target);
        ak_serialize_u64(io, &e->index);
        ak_serialize_double(io, &e->began);
        ak_serialize_double(io, &e->last_fired);
        ak_serialize_double(io, &e->seen_at);
    }
}
