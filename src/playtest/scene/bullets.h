/* The players' shots, which hurt turrets and pass through everyone else. */
#ifndef SCENE_BULLETS_H
#define SCENE_BULLETS_H

#include "playtest/scene/turret.h"

enum { MAX_BULLETS = 2048 };

typedef struct Bullet {
    int body; /* That fired it. */
    aim_shot aim;
    double fired_at;
    bool flying, hit;       /* A beam never flies: it goes from aim.origin to `position` at once. */
    Vec position, previous; /* Now or where it stopped, and a step ago. */
    double stopped_at;
} Bullet;

typedef struct Bullets {
    Bullet at[MAX_BULLETS]; /* A ring, by `fired`. */
    long fired, hits;
} Bullets;

int bullets_used(const Bullets *bullets); /* Later slots are empty. */

/* Fires a volley the way that the body faces, if its weapon is ready. */
void bullets_fire(Bullets *bullets, Body *body, Turret *turrets, const Moment *now);
void bullets_fly(Bullets *bullets, Turret *turrets, const Moment *now); /* Through one step. */

#endif
