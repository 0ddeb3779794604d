/* Aims by the compass, with no regard to the target's motion. */
#include "aim/heading.h"

double ak_bearing_to(const ak_situation *s, aim_vec3 point) {
    aim_vec3 axis = ak_turning_axis(s), x = ak_any_across(axis), to = ak_sub(point, s->from);
    return ak_atan2(ak_dot(to, ak_cross(axis, x)), ak_dot(to, x)) / AK_DEGREE;
}

static ak_aim lob_on_heading(const ak_gun *gun, aim_vec3 direction, double range) {
    aim_vec3 point = ak_along(gun->path.breech, direction, range);
    ak_aim aim = ak_aim_at(gun, ak_add(point, ak_barrel_offset(gun->weapon, gun->up, direction)));
    aim.status = AIM_OK;
    return aim;
}

ak_aim ak_aim_on_heading(const ak_situation *s, double degrees, aim_vec3 like) {
    const ak_gun *gun = &s->gun;
    const aim_weapon *w = gun->weapon;
    aim_vec3 axis = ak_turning_axis(s), x = ak_any_across(axis);
    ak_angle turn = ak_sincos(degrees * AK_DEGREE);
    aim_vec3 direction = ak_along(ak_scale(x, turn.cos), ak_cross(axis, x), turn.sin);
    double range = ak_length(ak_across(ak_sub(like, gun->path.breech), axis));
    range = ak_max(range, w->muzzle + ak_hit_radius(s));
    bool own_power = w->speed > 0 || w->thrust > 0;
    /* Seen from the side, a heading is the angle of the throw itself. */
    if (!own_power || !(s->side_on || ak_is_zero(w->gravity)))
        return lob_on_heading(gun, direction, range);

    /* The time need only be near: it says when to look for a pass. */
    double run = range - w->muzzle;
    double time = 2 * run / (w->speed + sqrt(w->speed * w->speed + 2 * w->thrust * run));
    ak_aim aim = {direction, .speed = w->speed, .time = ak_min(time, w->lifetime)};
    aim.point = ak_along(ak_unpowered_at(&gun->path, aim.time).position, direction,
                         ak_reach_at(&gun->path, 0, aim.time).start);
    if (ak_barrel_is_offset(w))
        aim.point = ak_add(aim.point, ak_barrel_offset(w, gun->up, direction));
    return aim;
}
