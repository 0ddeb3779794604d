/* The selected turret's sliders. */
#ifndef ARENA_SLIDERS_H
#define ARENA_SLIDERS_H

#include "studio.h"

/* A param of the selected turret. */
typedef struct Slider {
    char name[NAME_SIZE], doc[200];
    double value, in_script; /* For this turret, and the script's default. */
    double low, high, step;
    bool tuned; /* Its slider has been moved from where the script or the scene had it. */
} Slider;

int studio_sliders(const Studio *studio, Slider sliders[MAX_PARAMS]);
double slider_value_at(const Slider *slider, double share); /* A round number that far along it. */
void studio_tune(Studio *studio, const Slider *slider, double value);
void studio_reset_sliders(Studio *studio);
void studio_write_back(Studio *studio);

/* After a reload: a default that was edited by hand wins over the slider. */
void studio_drop_stale_tuning(Studio *studio);

#endif
