/* Lays a game's space flat, whatever its `up`. */
#ifndef VIEWER_GROUND_H
#define VIEWER_GROUND_H

#include "math/vec.h"
#include "playtest/scene/field.h"

/* The game's directions that run to the right of the picture, to its top, and out of it. */
typedef struct Ground {
    aim_vec3 right, top, out;
    bool is_from_side;
} Ground;

/* The game's x runs to the right, unless that is its `up`. Seen from above, `out` is `up`. */
Ground ground_from_above(aim_vec3 up);
Ground ground_from_side(aim_vec3 up);

/* As asked, except that a side_on world has no other view. A mirror keeps `up` where it is. */
Ground ground_of(const aim_world_def *world, bool from_side, bool mirrored);

Vec ground_place(const Ground *ground, aim_vec3 in_game);
aim_vec3 ground_to_game(const Ground *ground, Vec place);

#endif
