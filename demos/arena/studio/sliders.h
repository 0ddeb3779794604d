/* The selected turret's sliders. */
#ifndef ARENA_SLIDERS_H
#define ARENA_SLIDERS_H

#include "studio.h"

/* A param of the selected turret, of any kind. */
typedef struct Slider {
    char name[NAME_SIZE], doc[200];
    Datum value, in_script; /* For this turret, and the script's under the preset in use. */
    double low, high, step;
    const char *const *choices; /* Of a string. They last until the script is reloaded. */
    int choice_count;
    bool tuned; /* Its slider has been moved from where the script or the scene had it. */
} Slider;

Slider slider_of(const aim_any_param *param); /* At the script's own value. */
bool param_allows(const aim_any_param *param, Datum datum);

int studio_sliders(const Studio *studio, Slider sliders[MAX_PARAMS]);
double slider_value_at(const Slider *slider, double share); /* A round number that far along it. */
void studio_tune(Studio *studio, const Slider *slider, Datum value);
void studio_reset_sliders(Studio *studio);
void studio_write_back(Studio *studio);

/* After the scripts' own values have changed. One that was edited by hand wins over its slider. */
void studio_rebase_tuning(Studio *studio, bool by_hand);

Path values_text(const Values *values); /* Such as "rate = 0.3, gap = 2". */

#endif
