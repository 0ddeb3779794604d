/* Predicts a walker's rise and fall. It first reads what the walker is doing: climbing, taking
 * stairs, hopping or falling. It then turns that into the legs of a course, over the remembered
 * floors. */
#include "predict/track/walker.h"

/* ---- What the walker is doing ---- */

/* Until a climb has proved steady, it is expected to go on for this many times as long as it has
 * lasted. A climb that began 0.2 s ago is expected to last another 0.4 s. */
#define CLIMB_LASTS 2

enum { FLIGHT_OF_STAIRS = 6 }; /* After this many treads, the stairs are expected to go on. */

/* Looks for stairs: treads that came at regular intervals, each with a similar rise. If the walker
 * is on stairs, describes the ground as the ramp that runs through them. */
static void find_stairs(const ak_walker *walker, const ak_sample *at, aim_vec3 up,
                        ak_vertical *vertical) {
    /* After this many intervals with no tread, the stairs are over. */
    static const double overdue = 1.5;
    /* The most seconds from tread to tread; twice this for hops. */
    static const double slowest = 1;
    double time = at->time, tread = ak_rise(at->position, walker->stood.position, up);
    uint32_t first = 0;
    /* For a sample in the past, the treads that came after it are skipped. */
    while (first < walker->tread_count && walker->treads[first].arrived > time)
        tread -= walker->treads[first++].height;
    const ak_tread *treads = walker->treads + first;
    uint32_t count = walker->tread_count - first, n = 1;
    if (count < 2) return;
    double interval = treads[0].arrived - treads[1].arrived, rise = 0, longest = 0;
    for (; n < count && n < FLIGHT_OF_STAIRS; n++) {
        double seconds = treads[n - 1].arrived - treads[n].arrived;
        if (!ak_are_similar(treads[n].height, treads[0].height) ||
            !ak_are_similar(seconds, interval))
            break;
        rise += treads[n - 1].height;
        longest = ak_max(longest, seconds);
    }
    double span = treads[0].arrived - treads[n - 1].arrived, since = time - treads[0].arrived;
    if (!(span > 0)) return;
    interval = span / (n - 1);
    bool hops = vertical->hop_speed > 0;
    if (since > overdue * (hops ? longest : interval) || interval > slowest * (1 + hops)) return;
    /* A walker stays on a tread for a whole interval, so the ramp crosses the tread's middle. One
     * that hops only touches the tread, so the ramp goes through the landing. */
    vertical->climb = rise / span;
    vertical->floor = tread + vertical->climb * (hops ? since : since - interval / 2);
    vertical->climb_for = n == FLIGHT_OF_STAIRS || (hops && n > 2) ? AIM_HUGE : CLIMB_LASTS * span;
    vertical->settle = interval / 2;
}

/* Expects more hops if the walker jumped again as soon as it last landed, or if it rested equally
 * long before its last two jumps. A walker that has stayed down for longer than that has stopped.
 */
static void find_hops(const ak_walker *walker, double time, ak_vertical *vertical) {
    /* Quick hops are expected to go on while stop_share is under this. One stop adds about this
     * much. */
    static const double trusted = 0.1;
    /* In seconds: the longest rest between hops, the difference allowed between two rests, and how
     * late a hop may be. */
    static const double longest = 4, alike = 0.04, overdue = 0.05;
    const ak_hops *hops = &walker->hops;
    double rest = hops->rests[0];
    bool quick = rest < AK_QUICK_HOP && hops->stop_share < trusted,
         steady = rest >= AK_QUICK_HOP && rest < longest && fabs(rest - hops->rests[1]) < alike;
    if (!(quick || steady) || !(vertical->gravity > 0)) return;
    double waited = vertical->airborne ? 0 : time - hops->landed;
    if (waited < 0 || waited > rest + overdue) return;
    vertical->hop_speed = hops->speed;
    vertical->hop_rest = rest;
    vertical->hop_in = ak_max(rest - waited, 0);
}

ak_vertical ak_walker_vertical(const ak_walker *walker, const ak_heights *heights) {
    static const double steady_span = 0.45; /* seconds: nearly the longest that heights.c fits */
    const ak_sample *at = ak_history_at(&heights->history, 0);
    ak_vertical vertical = {.gravity = ak_walker_gravity(walker, heights)};
    if (heights->history.count < 2) return vertical;
    ak_height_fit curve = {0};
    bool clearly_level = walker->level && at->time == walker->stood.time && !(heights->grid > 0);
    vertical.airborne = !clearly_level && ak_walker_is_airborne(walker, heights, &curve);
    if (heights->climb && (vertical.airborne || curve.rate != 0)) curve.rate = *heights->climb;
    vertical.rate = curve.rate;
    if (vertical.airborne) {
        vertical.gravity = curve.gravity;
        vertical.floor = ak_rise(at->position, walker->stood.position, heights->up);
    } else {
        vertical.climb = curve.rate;
        bool steady = curve.samples == heights->history.count || curve.span > steady_span;
        vertical.climb_for = steady ? AIM_HUGE : CLIMB_LASTS * curve.span;
    }
    find_hops(walker, at->time, &vertical);
    /* A walker that leaves a slope has usually reached its end. But a walker that is hopping along
     * a slope will come down on the same slope. */
    if (vertical.airborne && vertical.hop_speed > 0 && walker->on_slope) {
        vertical.climb = walker->stood_rate;
        vertical.climb_for = AIM_HUGE;
        vertical.floor += vertical.climb * (at->time - walker->stood.time);
    }
    if (vertical.climb == 0) find_stairs(walker, at, heights->up, &vertical);
    return vertical;
}

/* ---- Coming down from the air ---- */

enum {
    FLOOR_STRIDES = 8, /* How many strides ahead a walk follows the remembered floors. */
    MOST_HOPS = (AK_LEGS - FLOOR_STRIDES - 4) / 2 /* A hop takes two legs. */
};

#define INSTANT 1e-9 /* seconds */

typedef struct leg_builder {
    ak_course *course;
    const ak_vertical *vertical;
    const ak_floors *floors; /* May be NULL. */
    aim_vec3 start;          /* Where the course starts, in the floors' cells. */
} leg_builder;

/* Where the course is after so many seconds, if it is at this height, in the floors' cells. */
static aim_vec3 place_in_cells(const leg_builder *builder, double seconds, double height) {
    const aim_motion *motion = &builder->course->motion;
    aim_motion run = ak_course_run_at(builder->course, seconds);
    aim_vec3 moved = ak_sub(ak_motion_at(&run, seconds).position, motion->position);
    moved = ak_floors_measure(builder->floors, motion->axis, moved);
    return ak_add(builder->start, ak_vec(moved.x, moved.y, height / builder->floors->cell));
}

/* Stores the squared distance of each floor from a line through a point, as seen from above; or
 * from the point itself if `along` is zero. It is a loop of its own, in floats, so that it
 * vectorises. */
static void measure_floors(const ak_floors *floors, aim_vec3 point, aim_vec3 along,
                           float *restrict squares) {
    static const double farthest = 1e15; /* cells: a float can hold the square of this */
    aim_vec3 unit = ak_unit_or(ak_vec(along.x, along.y, 0), ak_vec(0, 0, 0));
    float x = (float)ak_clamp(point.x, -farthest, farthest), ux = (float)unit.x;
    float y = (float)ak_clamp(point.y, -farthest, farthest), uy = (float)unit.y;
    for (int i = 0; i < AK_FLOORS; i++) {
        float dx = floors->x[i] - x, dy = floors->y[i] - y, ahead = dx * ux + dy * uy;
        dx -= ahead * ux;
        dy -= ahead * uy;
        squares[i] = dx * dx + dy * dy;
    }
}

static double top_of_leg(const ak_leg *leg) {
    return leg->height + (leg->rate > 0 ? leg->rate * leg->rate / (2 * leg->gravity) : 0);
}

/* Finds the remembered floor that a leg in the air comes down nearest to, and stores its height.
 * Returns how near, in cells, or INFINITY if every floor is above the top of the leg. */
static double nearest_floor(const leg_builder *builder, const ak_leg *leg, double *height) {
    /* The walker's turn is replaced by a chord, which spans at least this many seconds. */
    static const double least_airtime = 0.25;
    const ak_floors *floors = builder->floors;
    double airtime = ak_max(2 * leg->rate / leg->gravity, least_airtime), least = INFINITY;
    aim_vec3 from = place_in_cells(builder, leg->start, leg->height);
    aim_vec3 velocity =
        ak_scale(ak_sub(place_in_cells(builder, leg->start + airtime, 0), from), 1 / airtime);
    ak_leg arc = {0, from.z, leg->rate / floors->cell, leg->gravity / floors->cell};
    double top = top_of_leg(&arc) + AK_SAME_FLOOR;
    float aside[AK_FLOORS];
    aside[0] = 0;
    if (floors->uneven) measure_floors(floors, from, velocity, aside);
    for (int i = 0; i < (floors->uneven ? AK_FLOORS : 1); i++) {
        /* Most floors are ruled out by their distance from the track, which needs no root. */
        if (aside[i] > least || floors->z[i] > top) continue;
        double t = ak_leg_seconds_down_to(&arc, floors->z[i], 0);
        double dx = from.x + velocity.x * t - floors->x[i],
               dy = from.y + velocity.y * t - floors->y[i];
        if (!(dx * dx + dy * dy < least)) continue;
        least = dx * dx + dy * dy;
        *height = (floors->z[i] - builder->start.z) * floors->cell;
    }
    return sqrt(least);
}

/* The height of the ground that the walker is on or has just left, after so many seconds. */
static double floor_at(const ak_vertical *vertical, double seconds) {
    return vertical->floor + vertical->climb * ak_min(seconds, vertical->climb_for);
}

/* Changes `leg` from a leg in the air to the leg on the ground that follows it. The walker lands on
 * the remembered floor that it passes near, or else on the ground that it left. Returns false if no
 * floor is known below it, so that it falls for ever. */
static bool come_down(const leg_builder *builder, ak_leg *leg) {
    /* A floor that is over this many cells from the arc is a worse guess than the ground just left.
     */
    static const double near = 3;
    static const double step_up = 0.05; /* The seconds allowed for stepping up onto a ledge. */
    const ak_vertical *vertical = builder->vertical;
    double height = floor_at(vertical, leg->start),
           climb = leg->start < vertical->climb_for ? vertical->climb : 0;
    bool has_floor = height <= top_of_leg(leg) || climb < 0;
    if (climb == 0 && builder->floors && builder->floors->used) {
        double known = 0, distance = nearest_floor(builder, leg, &known);
        bool differs = fabs(known - height) > AK_SAME_FLOOR * builder->floors->cell;
        if (has_floor ? distance < near && differs : distance < INFINITY) height = known;
        has_floor = has_floor || distance < INFINITY;
    }
    bool on_ledges = climb > 0 && vertical->settle > 0 && vertical->hop_speed > 0;
    if (!has_floor && !on_ledges) return false;
    double seconds = ak_leg_seconds_down_to(leg, height, climb);
    if (on_ledges) seconds = ak_max(seconds, INSTANT); /* The leg in the air must not vanish. */
    /* The ramp that stands for a run of ledges may be above the whole of this arc. The walker then
     * steps up to the ramp. */
    ak_leg end = ak_course_leg_at(builder->course, leg->start + seconds);
    double short_by = height + climb * seconds - end.height;
    if (on_ledges && short_by > climb * INSTANT) {
        ak_course_add_leg(builder->course,
                          (ak_leg){end.start, end.height, climb + short_by / step_up, 0});
        seconds += step_up;
    }
    *leg = (ak_leg){leg->start + seconds, height + climb * seconds, climb, 0};
    return true;
}

/* ---- Walking and hopping ---- */

/* Stores the slots of the floors that are within `reach` cells of a point, as seen from above.
 * Returns their count. */
static int floors_around(const ak_floors *floors, aim_vec3 middle, double reach, uint16_t *found) {
    float squares[AK_FLOORS];
    measure_floors(floors, middle, ak_vec(0, 0, 0), squares);
    int count = 0;
    for (int i = 0; i < AK_FLOORS; i++) {
        if (squares[i] < reach * reach) found[count++] = (uint16_t)i;
    }
    return count;
}

/* Adds legs on the ground, from `leg` on. Each stride heads for the nearest remembered floor that
 * is no steeper than 45 degrees from where the stride would end. After the last, the course is
 * level. */
static void follow_floors(const leg_builder *builder, ak_leg leg) {
    static const double stride = 0.1; /* seconds */
    static const double near = 1.2; /* A stride ignores floors over this many cells from its end. */
    const ak_floors *floors = builder->floors;
    const aim_motion *motion = &builder->course->motion;
    double run = ak_length(ak_across(motion->velocity, motion->axis)) * stride / floors->cell;
    uint16_t around[AK_FLOORS];
    int count =
        floors_around(floors, place_in_cells(builder, leg.start + stride * FLOOR_STRIDES / 2, 0),
                      run * FLOOR_STRIDES / 2 + near, around);
    double rate = NAN;
    for (int n = 0; n <= FLOOR_STRIDES; n++) {
        leg.rate = leg.start < builder->vertical->climb_for && n < FLOOR_STRIDES
                       ? builder->vertical->climb
                       : 0;
        aim_vec3 place =
            place_in_cells(builder, leg.start + stride, leg.height + leg.rate * stride);
        double least = near * near, rise = 0;
        for (int i = 0; i < count && n < FLOOR_STRIDES; i++) {
            uint16_t slot = around[i];
            aim_vec3 gap = ak_sub(ak_vec(floors->x[slot], floors->y[slot], floors->z[slot]), place);
            if (ak_dot(gap, gap) >= least || fabs(gap.z) >= run) continue;
            least = ak_dot(gap, gap);
            rise = gap.z;
        }
        if (fabs(rise) > AK_SAME_FLOOR) leg.rate += rise * floors->cell / stride;
        if (leg.rate != rate && (leg.rate != 0 || builder->course->leg_count > 0))
            ak_course_add_leg(builder->course, leg);
        rate = leg.rate;
        leg.start += stride;
        leg.height += leg.rate * stride;
    }
}

/* Adds the last part of the course, which is on the ground. */
static void add_walk(const leg_builder *builder, ak_leg leg) {
    const ak_vertical *vertical = builder->vertical;
    if (builder->floors && builder->floors->uneven && vertical->climb_for < AIM_HUGE) {
        if (leg.start == 0) {
            /* Scripts read the target's velocity from the first leg, so for an instant that leg
             * keeps the walker's own rate. */
            if (leg.rate != 0) ak_course_add_leg(builder->course, leg);
            leg.start = INSTANT;
        }
        follow_floors(builder, leg);
        return;
    }
    if (leg.rate != 0 || builder->course->leg_count > 0) ak_course_add_leg(builder->course, leg);
    if (leg.rate == 0 || vertical->climb_for >= AIM_HUGE) return;
    double seconds = ak_max(vertical->climb_for - leg.start, 0);
    ak_course_add_leg(builder->course,
                      (ak_leg){leg.start + seconds, leg.height + leg.rate * seconds, 0, 0});
}

/* Adds `leg`, the hops that follow it, and then the walk. If `leg` is on the ground, `rest` is the
 * seconds until the first hop. */
static void add_hops_and_walk(const leg_builder *builder, ak_leg leg, double rest) {
    const ak_vertical *vertical = builder->vertical;
    for (int hops = 0;; hops++) {
        if (leg.gravity > 0) {
            ak_course_add_leg(builder->course, leg);
            if (!come_down(builder, &leg)) return;
        }
        /* A hop takes two legs, and the walk after the last hop needs two more. */
        if (vertical->hop_speed == 0 || hops == MOST_HOPS ||
            builder->course->leg_count + 4 > AK_LEGS)
            break;
        ak_course_add_leg(builder->course, leg);
        leg = (ak_leg){leg.start + rest, leg.height + leg.rate * rest, vertical->hop_speed,
                       vertical->gravity};
        rest = vertical->hop_rest;
    }
    add_walk(builder, leg);
}

void ak_continue_rise_and_fall(ak_course *course, const ak_vertical *vertical, ak_leg leg) {
    leg_builder builder = {course, vertical, NULL, {0, 0, 0}};
    add_hops_and_walk(&builder, leg, leg.gravity > 0 ? vertical->hop_rest : vertical->hop_in);
}

/* A climb that changed when a dash began comes from a slope. A lift's would have stayed steady. */
static bool is_on_new_slope(const ak_vertical *vertical) {
    return !vertical->airborne && vertical->rate != 0 && vertical->hop_speed == 0 &&
           vertical->climb_for < AIM_HUGE;
}

/* After the dash, the walker climbs the same slope at its slower speed. */
static void add_dash_on_slope(ak_course *course, double climb) {
    aim_vec3 dash = course->motion.velocity;
    double share = ak_dot(course->after_dash.velocity, dash) / ak_dot(dash, dash);
    ak_course_add_leg(course, (ak_leg){0, 0, climb, 0});
    ak_course_add_leg(course,
                      (ak_leg){course->dash_left, climb * course->dash_left, climb * share, 0});
    course->vertical.climb = climb * share;
}

void ak_add_rise_and_fall(ak_course *course, const ak_vertical *vertical, const ak_floors *floors) {
    course->vertical = *vertical;
    course->walks = true;
    if (!vertical->airborne && vertical->rate == 0 && vertical->climb == 0 &&
        vertical->hop_speed == 0 && !floors->uneven)
        return;
    if (course->dash_left > 0 && is_on_new_slope(vertical)) {
        add_dash_on_slope(course, vertical->climb);
        return;
    }
    leg_builder builder = {course, vertical, floors, {0, 0, 0}};
    aim_vec3 from_origin = ak_sub(course->motion.position, floors->origin);
    if (floors->used) builder.start = ak_floors_measure(floors, course->motion.axis, from_origin);
    ak_leg leg = {0, 0, vertical->rate, vertical->airborne ? vertical->gravity : 0};
    /* On stairs, the first leg takes the walker from its tread to the ramp that stands for them. */
    if (!vertical->airborne && vertical->settle > 0 && vertical->hop_speed == 0) {
        double height = floor_at(vertical, vertical->settle);
        ak_course_add_leg(course, (ak_leg){0, 0, height / vertical->settle, 0});
        leg = (ak_leg){vertical->settle, height,
                       vertical->settle < vertical->climb_for ? vertical->climb : 0, 0};
    }
    add_hops_and_walk(&builder, leg, vertical->airborne ? vertical->hop_rest : vertical->hop_in);
}
