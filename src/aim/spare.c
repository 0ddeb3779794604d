/* A miss that the target cannot run into. Everywhere that it could be is a ball, growing at its top
 * speed from where it was last seen; the shot must stay outside that ball. */
#include "aim/spare.h"

#include "aim/miss.h"
#include "aim/reach.h"

enum { SPARE_HALVINGS = 36 };

typedef struct spare_problem {
    const ak_gun *gun;
    ak_aim direct;
    ak_obstacle body;
} spare_problem;

static bool is_safe(const spare_problem *p, aim_vec3 axis, double angle) {
    ak_aim aim = ak_aim_turned(p->gun, &p->direct, axis, angle);
    ak_flight flight = ak_flight_aimed(p->gun, &aim);
    return !ak_flight_can_touch(&flight, &p->body, INFINITY, p->gun->effort);
}

/* The least safe turn about this axis, or INFINITY if `limit` is not enough. */
static double least_safe_turn(const spare_problem *p, aim_vec3 axis, double limit) {
    if (is_safe(p, axis, 0)) return 0;
    if (!is_safe(p, axis, limit)) return INFINITY;
    double unsafe = 0, safe = limit;
    for (int i = 0; i < SPARE_HALVINGS; i++) {
        double middle = (unsafe + safe) / 2;
        *(is_safe(p, axis, middle) ? &safe : &unsafe) = middle;
    }
    return safe;
}

bool ak_spare(const ak_situation *s, double limit, ak_aim *aim) {
    static const double margin = 1 + 1e-6; /* so that a referee's rounding cannot make it a touch */
    const ak_gun *gun = &s->gun;
    const aim_motion *seen = ak_tracker_latest(&s->target->tracker);
    double top = ak_exceeds_max_speed(s->target) ? 0 : s->target->max_speed;
    double head_start = top * (ak_unseen(s) + gun->weapon->windup);
    spare_problem p = {gun,
                       ak_reach_point(s, gun, seen->position),
                       {ak_motion_still(seen->position, gun->up), ak_target_stem(s),
                        (ak_hit_radius(s) + head_start) * margin, top * margin}};
    aim_vec3 ahead = ak_axis_ahead(s, &p.direct, seen->velocity, p.body.radius);
    aim_vec3 axis = ak_scale(ahead, -1);
    double angle = top > 0 ? least_safe_turn(&p, axis, limit) : INFINITY;
    /* The two sides mirror each other, unless something carries the shot sideways. */
    if (top > 0 &&
        (!ak_is_zero(gun->inherited) || ak_falls(&gun->path) || ak_barrel_is_offset(gun->weapon))) {
        double other = least_safe_turn(&p, ahead, limit);
        if (other * margin < angle) {
            angle = other;
            axis = ahead;
        }
    }
    *aim = ak_aim_turned(gun, &p.direct, axis, ak_min(angle, limit));
    return angle <= limit;
}
