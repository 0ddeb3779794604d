/* Keeps a turret's recent phases and volleys. */
#include "playtest/scene/timeline.h"

#include "playtest/message.h"

void timeline_add(Timeline *timeline, long step, const aim_action *action) {
    timeline->phases[step % TIMELINE_STEPS] = (uint8_t)action->phase;
    if (action->count + action->held_count == 0) return;
    Volley *volley = &timeline->volleys[timeline->volley_count++ % TIMELINE_VOLLEYS];
    *volley = (Volley){.time = (double)step * STEP,
                       .fired = action->count,
                       .held = action->held_count,
                       .tag = action->count > 0 ? action->shots[0].tag : action->held[0].tag};
    if (action->held_count == 0) return;
    print_to(volley->reason, sizeof volley->reason, "%s", action->held[0].reason);
    timeline->last_held = *volley;
}

const Volley *timeline_volley(const Timeline *timeline, int age) {
    if (age >= timeline->volley_count || age >= TIMELINE_VOLLEYS) return NULL;
    return &timeline->volleys[(timeline->volley_count - 1 - age) % TIMELINE_VOLLEYS];
}
