/* Lays a game's space flat, whatever its `up`. */
#include "ground.h"

Ground ground_from_above(aim_vec3 up) {
    up = ak_unit_or(up, ak_vec(0, 0, 1));
    aim_vec3 right = ak_any_across(up);
    return (Ground){right, ak_cross(up, right), up, .is_from_side = false};
}

Ground ground_from_side(aim_vec3 up) {
    Ground above = ground_from_above(up);
    return (Ground){above.right, above.out, ak_scale(above.top, -1), .is_from_side = true};
}

Ground ground_of(const aim_world_def *world, bool from_side, bool mirrored) {
    from_side = from_side || world->side_on;
    Ground ground = (from_side ? ground_from_side : ground_from_above)(world->up);
    aim_vec3 *flipped = from_side ? &ground.right : &ground.top;
    if (mirrored) *flipped = ak_scale(*flipped, -1);
    return ground;
}

Vec ground_place(const Ground *ground, aim_vec3 in_game) {
    return (Vec){ak_dot(in_game, ground->right), ak_dot(in_game, ground->top),
                 ak_dot(in_game, ground->out)};
}

aim_vec3 ground_to_game(const Ground *ground, Vec place) {
    aim_vec3 flat = ak_along(ak_scale(ground->right, place.x), ground->top, place.y);
    return ak_along(flat, ground->out, place.z);
}
