/* A fall ends at the height of the known floor that its arc passes nearest to, and a walk follows
 * the known floors that join on to its own. Places are in the floors' cells. */
#include "predict/track/route.h"

enum { ROUTE_STRIDES = 8, ROUTE_HOPS = (AK_LEGS - ROUTE_STRIDES - 4) / 2 };

#define AK_INSTANT 1e-9 /* seconds */

typedef struct route {
    ak_course *course;
    const ak_stance *stance;
    const ak_floors *floors; /* May be NULL. */
    aim_vec3 start;          /* The place where the course starts. */
} route;

static aim_vec3 route_place(const route *r, double seconds, double height) {
    const aim_motion *motion = &r->course->motion;
    aim_vec3 moved = ak_sub(ak_motion_at(motion, seconds).position, motion->position);
    moved = ak_floors_measure(r->floors, motion->axis, moved);
    return ak_add(r->start, ak_vec(moved.x, moved.y, height / r->floors->cell));
}

static double top_of_leg(const ak_leg *leg) {
    return leg->height + (leg->rate > 0 ? leg->rate * leg->rate / (2 * leg->gravity) : 0);
}

/* Returns the distance from the arc to the nearest floor under its top, or INFINITY if none is. */
static double nearest_floor(const route *r, const ak_leg *leg, double *height) {
    static const double least_airtime = 0.25; /* seconds: the chord that stands for its turn */
    const ak_floors *floors = r->floors;
    double airtime = ak_max(2 * leg->rate / leg->gravity, least_airtime), least = INFINITY;
    aim_vec3 from = route_place(r, leg->start, leg->height);
    aim_vec3 velocity =
        ak_scale(ak_sub(route_place(r, leg->start + airtime, 0), from), 1 / airtime);
    ak_leg arc = {0, from.z, leg->rate / floors->cell, leg->gravity / floors->cell};
    double top = top_of_leg(&arc) + AK_SAME_FLOOR;
    for (int i = 0; i < (floors->uneven ? AK_FLOORS : 1); i++) {
        if (floors->z[i] > top) continue;
        double t = ak_leg_seconds_down_to(&arc, floors->z[i], 0);
        double dx = from.x + velocity.x * t - floors->x[i],
               dy = from.y + velocity.y * t - floors->y[i];
        if (!(dx * dx + dy * dy < least)) continue;
        least = dx * dx + dy * dy;
        *height = (floors->z[i] - r->start.z) * floors->cell;
    }
    return sqrt(least);
}

static double floor_at(const ak_stance *s, double seconds) {
    return s->floor + s->climb * ak_min(seconds, s->climb_for);
}

/* Moves `leg` from the air to the ground. Returns false if it falls for ever. */
static bool come_down(const route *r, ak_leg *leg) {
    static const double near = 3; /* cells: a floor farther off says less than the last one does */
    static const double step_up = 0.05; /* seconds */
    const ak_stance *s = r->stance;
    double height = floor_at(s, leg->start), climb = leg->start < s->climb_for ? s->climb : 0;
    bool has_floor = height <= top_of_leg(leg) || climb < 0;
    if (climb == 0 && r->floors && r->floors->used) {
        double known = 0, distance = nearest_floor(r, leg, &known);
        bool differs = fabs(known - height) > AK_SAME_FLOOR * r->floors->cell;
        if (has_floor ? distance < near && differs : distance < INFINITY) height = known;
        has_floor = has_floor || distance < INFINITY;
    }
    bool on_ledges = climb > 0 && s->settle > 0 && s->hop_speed > 0;
    if (!has_floor && !on_ledges) return false;
    double seconds = ak_leg_seconds_down_to(leg, height, climb);
    if (on_ledges) seconds = ak_max(seconds, AK_INSTANT); /* It is in the air now, come what may. */
    /* The ramp that stands for ledges may be above all of this arc. It steps up to that. */
    ak_leg end = ak_course_leg_at(r->course, leg->start + seconds);
    double short_by = height + climb * seconds - end.height;
    if (on_ledges && short_by > climb * AK_INSTANT) {
        ak_course_add_leg(r->course,
                          (ak_leg){end.start, end.height, climb + short_by / step_up, 0});
        seconds += step_up;
    }
    *leg = (ak_leg){leg->start + seconds, height + climb * seconds, climb, 0};
    return true;
}

/* Stores the floors that a walk of so many cells could come near. Returns how many. */
static int floors_around(const ak_floors *floors, aim_vec3 middle, double reach, uint16_t *found) {
    int count = 0;
    for (int i = 0; i < AK_FLOORS; i++) {
        double dx = middle.x - floors->x[i], dy = middle.y - floors->y[i];
        found[count] = (uint16_t)i;
        count += dx * dx + dy * dy < reach * reach;
    }
    return count;
}

static void follow_floors(const route *r, ak_leg leg) {
    static const double stride = 0.1 /* seconds */, near = 1.2 /* cells */;
    const ak_floors *floors = r->floors;
    const aim_motion *motion = &r->course->motion;
    double run = ak_length(ak_across(motion->velocity, motion->axis)) * stride / floors->cell;
    uint16_t around[AK_FLOORS];
    int count = floors_around(floors, route_place(r, leg.start + stride * ROUTE_STRIDES / 2, 0),
                              run * ROUTE_STRIDES / 2 + near, around);
    double rate = NAN;
    for (int n = 0; n <= ROUTE_STRIDES; n++) {
        leg.rate = leg.start < r->stance->climb_for && n < ROUTE_STRIDES ? r->stance->climb : 0;
        aim_vec3 place = route_place(r, leg.start + stride, leg.height + leg.rate * stride);
        double least = near * near, rise = 0;
        for (int i = 0; i < count && n < ROUTE_STRIDES; i++) {
            uint16_t slot = around[i];
            aim_vec3 gap = ak_sub(ak_vec(floors->x[slot], floors->y[slot], floors->z[slot]), place);
            if (ak_dot(gap, gap) >= least || fabs(gap.z) >= run) continue;
            least = ak_dot(gap, gap);
            rise = gap.z;
        }
        if (fabs(rise) > AK_SAME_FLOOR) leg.rate += rise * floors->cell / stride;
        if (leg.rate != rate && (leg.rate != 0 || r->course->leg_count > 0))
            ak_course_add_leg(r->course, leg);
        rate = leg.rate;
        leg.start += stride;
        leg.height += leg.rate * stride;
    }
}

/* The last part, on the ground. */
static void walk_on(const route *r, ak_leg leg) {
    const ak_stance *s = r->stance;
    if (r->floors && r->floors->uneven && s->climb_for < AIM_HUGE) {
        if (leg.start == 0) {
            /* For an instant it keeps its own rate, which is the one that scripts are told. */
            if (leg.rate != 0) ak_course_add_leg(r->course, leg);
            leg.start = AK_INSTANT;
        }
        follow_floors(r, leg);
        return;
    }
    if (leg.rate != 0 || r->course->leg_count > 0) ak_course_add_leg(r->course, leg);
    if (leg.rate == 0 || s->climb_for >= AIM_HUGE) return;
    double seconds = ak_max(s->climb_for - leg.start, 0);
    ak_course_add_leg(r->course,
                      (ak_leg){leg.start + seconds, leg.height + leg.rate * seconds, 0, 0});
}

/* From `leg` on. If that is on the ground, any hop comes after `rest`. */
static void hop_on(const route *r, ak_leg leg, double rest) {
    const ak_stance *s = r->stance;
    for (int hops = 0;; hops++) {
        if (leg.gravity > 0) {
            ak_course_add_leg(r->course, leg);
            if (!come_down(r, &leg)) return;
        }
        /* A hop takes two legs, and the walk after the last takes two more. */
        if (s->hop_speed == 0 || hops == ROUTE_HOPS || r->course->leg_count + 4 > AK_LEGS) break;
        ak_course_add_leg(r->course, leg);
        leg = (ak_leg){leg.start + rest, leg.height + leg.rate * rest, s->hop_speed, s->gravity};
        rest = s->hop_rest;
    }
    walk_on(r, leg);
}

void ak_extend_route(ak_course *course, const ak_stance *stance, ak_leg leg) {
    route r = {course, stance, NULL, {0, 0, 0}};
    hop_on(&r, leg, leg.gravity > 0 ? stance->hop_rest : stance->hop_in);
}

void ak_lay_route(ak_course *course, const ak_stance *s, const ak_floors *floors) {
    course->stance = *s;
    course->walks = true;
    if (!s->airborne && s->rate == 0 && s->climb == 0 && s->hop_speed == 0 && !floors->uneven)
        return;
    route r = {course, s, floors, {0, 0, 0}};
    aim_vec3 from_origin = ak_sub(course->motion.position, floors->origin);
    if (floors->used) r.start = ak_floors_measure(floors, course->motion.axis, from_origin);
    ak_leg leg = {0, 0, s->rate, s->airborne ? s->gravity : 0};
    if (!s->airborne && s->settle > 0 && s->hop_speed == 0) {
        double height = floor_at(s, s->settle);
        ak_course_add_leg(course, (ak_leg){0, 0, height / s->settle, 0});
        leg = (ak_leg){s->settle, height, s->settle < s->climb_for ? s->climb : 0, 0};
    }
    hop_on(&r, leg, s->airborne ? s->hop_rest : s->hop_in);
}
