/* Where a shooter is in its fight with each target. */
#ifndef AK_ENGAGEMENTS_H
#define AK_ENGAGEMENTS_H

#include "base/serializer.h"

#define AK_NEVER (-AIM_HUGE)

typedef struct ak_engagement {
    uint64_t target;
    uint64_t index; /* Volleys so far. */
    double began, last_fired;
    double seen_at; /* Under aim_shooter_act; or AK_NEVER. */
} ak_engagement;

typedef struct ak_engagements {
    ak_engagement present;
    uint64_t total;   /* Volleys ever. */
    ak_array earlier; /* Of ak_engagement: those with other targets that it remembers. */
} ak_engagements;

/* How a shooter treats its engagements now. */
typedef struct ak_recall {
    double now, forget_after;
    bool remembers;
} ak_recall;

/* The one with this target, however old, or NULL. */
const ak_engagement *ak_engagement_with(const ak_engagements *all, uint64_t target, bool remembers);

static inline bool ak_goes_on(const ak_engagement *engagement, ak_recall recall) {
    return engagement->index > 0 && recall.now - engagement->last_fired <= recall.forget_after;
}

/* The one that a volley at this target would be part of. After a long rest there is none. */
static inline const ak_engagement *ak_engagement_going_on(const ak_engagements *all,
                                                          uint64_t target, ak_recall recall) {
    const ak_engagement *found = all->present.target == target
                                     ? &all->present
                                     : ak_engagement_with(all, target, recall.remembers);
    return found && ak_goes_on(found, recall) ? found : NULL;
}

/* Makes that the present one, or else a new one. With no memory, the last one is forgotten. */
void ak_engage(ak_engagements *all, const aim_allocator *allocator, uint64_t target,
               ak_recall recall);

void ak_engagements_free(ak_engagements *all, const aim_allocator *allocator);

/* What a shooter's first version lacked: `seen_at`, and the earlier ones. */
void ak_engagements_serialize_rest(ak_engagements *all, const aim_allocator *allocator,
                                   ak_serializer *io);

#endif
