/* Aims at a body whose centre is out of reach. */
#include "aim/reach.h"

#include "aim/approach.h"
#include "predict/solve/flight.h"

enum { EDGE_HALVINGS = 8 };

static void end_aim_at(const ak_gun *gun, ak_aim *aim, double time) {
    ak_flight flight = ak_flight_aimed(gun, aim);
    aim->time = time;
    aim->point = ak_flight_at(&flight, time).position;
}

/* The lead that a shot with longer to live would take. */
static void keep_lead(const ak_gun *gun, const ak_course *course, ak_aim *aim) {
    static const double longer = 60; /* seconds: a meeting later still is no lead to speak of */
    aim_weapon lasting = *gun->weapon;
    lasting.lifetime += longer;
    ak_gun patient = *gun;
    patient.weapon = &lasting;
    ak_aim lead;
    ak_course_intercept(&patient, course, &lead);
    if (lead.status != AIM_OK) return;
    *aim = lead;
    aim->status = AIM_EXPIRES;
    end_aim_at(gun, aim, ak_min(lead.time, gun->weapon->lifetime));
}

/* Whether the shot can get to `short_by` from the centre. It could if it began that much further.
 */
static bool gets_near(const ak_gun *gun, const ak_course *course, double short_by, ak_aim *aim) {
    ak_gun stretched = *gun;
    stretched.path.burning.start += short_by;
    stretched.path.cruising.start += short_by;
    ak_aim near;
    ak_course_intercept(&stretched, course, &near);
    if (near.status != AIM_OK) return false;
    *aim = near;
    end_aim_at(gun, aim, near.time);
    return true;
}

/* The aim that gets nearest to the centre, if that is within `radius`. */
static bool aim_deepest(const ak_gun *gun, const ak_course *course, double radius, ak_aim *aim) {
    bool has_own_power = gun->weapon->speed > 0 || gun->weapon->thrust > 0;
    if (!has_own_power || !gets_near(gun, course, radius, aim)) return false;
    double too_near = 0;
    for (int i = 0; i < EDGE_HALVINGS; i++) {
        double middle = (too_near + radius) / 2;
        *(gets_near(gun, course, middle, aim) ? &radius : &too_near) = middle;
    }
    return true;
}

/* A capsule may offer an end where its middle is too far. */
static bool aim_at_edge(const ak_encounter *e, double radius, ak_aim *aim) {
    if (aim_deepest(e->gun, e->course, radius, aim)) return true;
    for (int end = -1; end <= 1 && !ak_is_zero(e->stem); end += 2) {
        ak_course shifted = *e->course;
        ak_course_shift(&shifted, ak_scale(e->stem, end));
        if (aim_deepest(e->gun, &shifted, radius, aim)) return true;
    }
    return false;
}

void ak_reach_edge(const ak_situation *s, const ak_gun *gun, const ak_course *course, ak_aim *aim) {
    static const double chase = 4; /* flight times */
    if (aim->status == AIM_UNDECIDED || !ak_aim_finite(aim)) return;
    if (aim->status == AIM_EXPIRES) keep_lead(gun, course, aim);
    ak_encounter e = {gun, course, ak_target_stem(s), chase * aim->time};
    if (ak_comes_within(&e, aim, ak_hit_radius(s)) || aim_at_edge(&e, ak_hit_radius(s), aim))
        aim->status = AIM_OK;
}

ak_aim ak_reach_point(const ak_situation *s, const ak_gun *gun, aim_vec3 point) {
    ak_aim aim = ak_aim_at(gun, point);
    if (aim.status == AIM_OK) return aim;
    ak_course still = {ak_motion_still(point, gun->up), .stop = INFINITY};
    ak_reach_edge(s, gun, &still, &aim);
    return aim;
}
