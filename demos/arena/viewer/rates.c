/* Counts the shots that were decided. */
#include "rates.h"

#include <stdlib.h>

static void add_to(Tally *tally, const fight_shot *shot) {
    tally->shots += shot->outcome != AIM_VOID;
    tally->hits += shot->outcome == AIM_HIT;
}

static void count_shot(Rates *rates, Take take, const fight_shot *shot) {
    if (shot->behaviour >= rates->behaviour_count || shot->target >= rates->target_count) return;
    Rate *rows[] = {&rates->all, &rates->behaviours[shot->behaviour],
                    &rates->targets[shot->target]};
    for (int i = 0; i < COUNT(rows); i++) {
        if (shot->ended <= rates->reached) add_to(&rows[i]->takes[take], shot);
        if (take != AS_PLAYED) continue;
        add_to(&rows[i]->played, shot);
        rows[i]->held += !shot->shot.fire;
    }
}

void rates_count(Rates *rates, const Takes *takes) {
    const Cast *cast = &takes->fight->cast;
    rates_free(rates);
    rates->reached = takes_reached(takes);
    rates->behaviours = calloc(cast->behaviours.count, sizeof(Rate));
    rates->targets = calloc(cast->targets.count + 1, sizeof(Rate));
    if (!rates->behaviours || !rates->targets) return;
    rates->behaviour_count = cast->behaviours.count;
    rates->target_count = cast->targets.count;
    for (Take take = AS_PLAYED; take < TAKE_COUNT; take++) {
        const fight_shots *shots = takes_shots(takes, take);
        for (uint32_t i = 0; i < shots->count; i++) count_shot(rates, take, &shots->items[i]);
    }
}

void rates_free(Rates *rates) {
    free(rates->behaviours);
    free(rates->targets);
    *rates = (Rates){0};
}
