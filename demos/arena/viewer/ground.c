/* Lays a game's space flat, whatever its `up`. */
#include "ground.h"

static double dot(aim_vec3 a, aim_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

double space_between(aim_vec3 a, aim_vec3 b) {
    return hypot(distance(a, b), a.z - b.z);
}

static aim_vec3 unit_or(aim_vec3 way, aim_vec3 fallback) {
    double size = space_between(way, xy(0, 0));
    return size > 0 && isfinite(size) && isfinite(1 / size) ? times(way, 1 / size) : fallback;
}

Ground ground_from_above(aim_vec3 up) {
    up = unit_or(up, (aim_vec3){0, 0, 1});
    aim_vec3 axis = fabs(up.x) < 0.9 ? xy(1, 0) : xy(0, 1);
    aim_vec3 right = unit_or(minus(axis, times(up, dot(axis, up))), axis);
    aim_vec3 top = {up.y * right.z - up.z * right.y, up.z * right.x - up.x * right.z,
                    up.x * right.y - up.y * right.x};
    return (Ground){right, top, up};
}

Ground ground_from_side(aim_vec3 up) {
    Ground above = ground_from_above(up);
    return (Ground){above.right, above.out, times(above.top, -1)};
}

Ground ground_of(const aim_world_def *world, bool from_side, bool mirrored) {
    from_side = from_side || world->side_on;
    Ground ground = (from_side ? ground_from_side : ground_from_above)(world->up);
    aim_vec3 *flipped = from_side ? &ground.right : &ground.top;
    if (mirrored) *flipped = times(*flipped, -1);
    return ground;
}

Vec ground_place(const Ground *ground, aim_vec3 in_game) {
    return (Vec){dot(in_game, ground->right), dot(in_game, ground->top), dot(in_game, ground->out)};
}

aim_vec3 ground_to_game(const Ground *ground, Vec place) {
    return plus(plus(times(ground->right, place.x), times(ground->top, place.y)),
                times(ground->out, place.z));
}
