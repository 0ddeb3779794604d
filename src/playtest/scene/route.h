/* How a walker gets about: its patrol, and its way round walls. */
#ifndef SCENE_ROUTE_H
#define SCENE_ROUTE_H

#include "playtest/scene/field.h"

#define WALKING_SPEED 80. /* Slow enough for a tower to get in several shots. */
#define SHOULDER                                                                                   \
    0.9 /* Radii from its middle, where it feels for walls. Under 1, to brush by one. */
enum { MAX_STOPS = 16 };

typedef struct Patrol {
    int count;
    Vec stops[MAX_STOPS]; /* It goes to each in turn, and then back to its start. */
} Patrol;

typedef struct Walker {
    const Field *field;
    Vec position;
    double radius, speed;
} Walker;

/* The stop that it is making for. Moves *next_stop on as it arrives. */
Vec route_patrol(const Walker *walker, const Patrol *patrol, Vec start, int *next_stop);

/* Where to head now: the goal, or else a corner on the way to it. */
Vec route_to(const Walker *walker, Vec goal);

/* Clear of a wall's corners for even numbers, and of the middles of its sides for odd. */
enum { WALL_SPOTS = 8 };
Vec route_spot(const Walker *walker, const Wall *wall, int number);
bool route_fits(const Walker *walker, Vec spot);

#endif
