/* Fits a walker's course to the floors and walls that the host's ray cast finds.
 *
 * The course is walked in strides. Each stride casts one ray down to find the floor, and one ray
 * ahead to find walls. Strides grow while the ground is even, and shrink to find where it is not.
 * Heights are those of the walker's centre, measured from the start of the course. */
#include "predict/track/walker.h"

#include <string.h>

enum {
    MOST_STRIDES = 96,
    FINEST_DIVISION = 48, /* Strides do not shrink below the whole walk divided by this. */
    SPARE_LEGS = 4 /* Legs that are kept free, for one more stride and for what follows the walk. */
};

#define SAME_HEIGHT 1e-4    /* radii: more than the error of a ray cast that uses floats */
#define STEEPEST_GROUND 1.2 /* Rise over run, or 50 degrees. Anything steeper is a wall. */

typedef struct terrain_walk {
    ak_course *course;
    const ak_terrain *terrain;
    aim_motion dash, level; /* The walker's motion across `up`: during any dash, and after it. */
    double speed; /* The speed at which the walk starts; 0 once a wall has stopped the walker. */
    double centre_height; /* How far the walker's centre is above the floor that it stands on. */
    double riser;         /* The height of stair that the walker is known to take. */
    double lift; /* Rays start this far above the centre, to clear the floor and such stairs. */
    double stride, shortest,
        longest;     /* The next stride on the ground, and its limits, in seconds. */
    double end;      /* The time at which the walk ends. */
    double next_hop; /* The time of the next takeoff, or INFINITY. */
    ak_leg ground;   /* The last place on the ground. Its `start` is -1 if there has been none. */
    ak_leg leg;      /* The present leg, cut to start where the walk has got to. */
} terrain_walk;

/* ---- Casting rays ---- */

static aim_vec3 walk_point(const terrain_walk *w, double time, double height) {
    time = ak_min(time, w->course->stop);
    aim_vec3 below =
        ak_motion_at(time < w->course->dash_left ? &w->dash : &w->level, time).position;
    return ak_along(below, w->level.axis, height);
}

static double walk_cast(const terrain_walk *w, aim_vec3 from, aim_vec3 to) {
    return w->terrain->level->ray_cast(w->terrain->level->user, from, to);
}

/* Looks for a floor under the course at this time. Stores the height that the walker's centre would
 * have on that floor, and returns false if there is no floor from `high` down to where the centre
 * would be at `low`. */
static bool find_floor(const terrain_walk *w, double time, double high, double low, double *found) {
    low -= w->centre_height;
    double clear = walk_cast(w, walk_point(w, time, high), walk_point(w, time, low));
    *found = high + (low - high) * clear + w->centre_height;
    return clear > 0 && clear < 1;
}

/* The share of the way that is clear, from where the walk has got to, to this time and height. */
static double clear_way(const terrain_walk *w, double time, double height) {
    return walk_cast(w, walk_point(w, w->leg.start, w->leg.height + w->lift),
                     walk_point(w, time, height + w->lift));
}

/* ---- One stride ---- */

/* When a stride of so many seconds ends. No stride cuts the corner at the end of a dash. */
static double stride_end(const terrain_walk *w, double seconds) {
    double end = w->leg.start + seconds, dash_end = w->course->dash_left;
    return w->leg.start < dash_end ? ak_min(end, dash_end) : end;
}

static void begin_leg(terrain_walk *w, double rate, double gravity) {
    w->leg.rate = rate;
    w->leg.gravity = gravity;
    ak_course_add_leg(w->course, w->leg);
}

/* Halts the walker a radius short of a wall that its centre would reach at this time. A walker in
 * the air goes on rising or falling beside the wall. */
static void meet_wall(terrain_walk *w, double time) {
    w->course->stop = ak_course_time_short_of(w->course, time, w->terrain->radius);
    w->speed = 0;
    w->leg = ak_course_leg_at(w->course, w->course->stop);
    begin_leg(w, w->leg.gravity > 0 ? w->leg.rate : 0, w->leg.gravity);
}

/* Walks on to this time and height. A new leg is begun only if the present leg does not lead there.
 */
static void walk_to(terrain_walk *w, double time, double height) {
    double seconds = time - w->leg.start, expected = w->leg.height + w->leg.rate * seconds;
    if (fabs(height - expected) > SAME_HEIGHT * w->terrain->radius) {
        begin_leg(w, (height - w->leg.height) / seconds, 0);
    }
    w->ground = w->leg = ak_course_leg_at(w->course, time);
}

/* A long stride is taken only if the floor is where the present slope leads, and the way is clear.
 * Otherwise the stride is halved. The shortest stride accepts what it finds: a wall, an edge to
 * fall from, or a new slope. */
static void stride_on_ground(terrain_walk *w) {
    static const double even = 0.125; /* radii: a smaller bump is not worth finding */
    double radius = w->terrain->radius, from = w->leg.height, found = 0;
    double time = ak_min(stride_end(w, w->stride), w->next_hop), seconds = time - w->leg.start;
    double expected = from + w->leg.rate * seconds;
    bool shortest = ak_min(seconds, w->stride) <= w->shortest;
    double slope = shortest ? STEEPEST_GROUND * w->speed * seconds : 0;
    double high = shortest ? from + slope + w->lift : expected + w->lift;
    double low = shortest ? from - slope - ak_max(ak_max(w->centre_height, radius), w->riser)
                          : expected - radius;
    bool has_floor = find_floor(w, time, high, low, &found);
    bool smooth = has_floor && fabs(found - expected) <= even * radius;
    double clear = shortest || smooth ? clear_way(w, time, has_floor ? found : from) : 0;
    if (clear < 1 && !shortest) {
        w->stride = ak_max(seconds / 2, w->shortest);
    } else if (clear < 1 && w->speed > 0) {
        meet_wall(w, w->leg.start + clear * seconds);
    } else if (!has_floor && w->course->vertical.gravity > 0) {
        begin_leg(w, 0, w->course->vertical.gravity);
    } else {
        walk_to(w, time, has_floor ? found : from);
        if (smooth) w->stride = ak_min(2 * w->stride, w->longest);
    }
}

/* Lands during a stride that ends at the time `end`, where the floor is at `height`. If the floor
 * is not level, the time of landing is found by bisection. */
static void touch_down(terrain_walk *w, double end, double height) {
    enum { HALVINGS = 6 };
    double time = ak_min(w->leg.start + ak_leg_seconds_down_to(&w->leg, height, 0), end), found = 0;
    double high = ak_max(w->leg.height, height) + w->lift, radius = w->terrain->radius;
    if (!find_floor(w, time, high, height - radius, &found) ||
        fabs(found - height) > SAME_HEIGHT * radius) {
        double aloft = w->leg.start;
        time = end;
        for (int i = 0; i < HALVINGS; i++) {
            ak_leg middle = ak_course_leg_at(w->course, (aloft + time) / 2);
            bool down = find_floor(w, middle.start, high, middle.height, &found);
            *(down ? &time : &aloft) = middle.start;
            if (down) height = found;
        }
    }
    const ak_vertical *vertical = &w->course->vertical;
    w->ground = w->leg = (ak_leg){.start = time, .height = height};
    begin_leg(w, 0, 0);
    w->next_hop = vertical->hop_speed > 0 ? time + vertical->hop_rest : INFINITY;
}

static void stride_in_air(terrain_walk *w) {
    static const double sag = 0.25; /* radii: the most that a stride's ray may stray from the arc */
    double seconds = sqrt(8 * sag * w->terrain->radius / w->leg.gravity), found = 0;
    seconds = ak_min(ak_max(seconds, w->end / FINEST_DIVISION), w->longest);
    ak_leg next = ak_course_leg_at(w->course, stride_end(w, seconds));
    double high = ak_max(w->leg.height, next.height) + w->lift;
    /* While the walker rises, it can land only on a slope that it is known to be climbing. */
    bool lands = next.rate < ak_max(w->course->vertical.climb, 0) &&
                 find_floor(w, next.start, high, next.height, &found);
    double clear = clear_way(w, next.start, lands ? ak_max(found, next.height) : next.height);
    if (clear < 1 && w->leg.rate > 0 && clear_way(w, w->leg.start, next.height) < 1) {
        begin_leg(w, 0, w->leg.gravity); /* The way straight up is blocked, so this is a ceiling. */
    } else if (clear < 1 && w->speed > 0) {
        meet_wall(w, w->leg.start + clear * seconds);
    } else if (lands) {
        touch_down(w, next.start, found);
    } else {
        w->leg = next;
    }
}

/* ---- Starting the walk ---- */

/* The height of the last stairs that the walker took, up or down: the smaller of the latest two
 * similar rises in a row. Returns 0 if there are none. */
static double last_riser(const ak_walker *walker) {
    for (uint32_t i = 1; i < walker->tread_count; i++) {
        double rise = walker->treads[i - 1].height, before = walker->treads[i].height;
        if (ak_are_similar(rise, before)) return ak_min(fabs(rise), fabs(before));
    }
    return 0;
}

/* Measures how far the floor is below a place where the walker stood. */
static bool measure_centre_height(terrain_walk *w, aim_vec3 at) {
    /* How many half heights to look down. A host may give the position of the eyes as the centre.
     */
    static const double tallest = 4;
    double above = w->terrain->radius / 2, below = tallest * w->terrain->half_height;
    aim_vec3 up = w->level.axis;
    double clear = walk_cast(w, ak_along(at, up, above), ak_along(at, up, -below));
    w->centre_height = clear * (above + below) - above;
    return clear > 0 && clear < 1;
}

/* Sets centre_height, riser and lift. Returns false if the ray cast finds no floor where the walker
 * stood. The last place before a fall may hang over the edge, so for a walker in the air the first
 * place that it ever stood is measured too, and the smaller height is used. */
static bool find_centre_height(terrain_walk *w) {
    /* A margin on the riser, so that a ray does not graze a stair. */
    static const double roomy = 1.1;
    const ak_walker *walker = w->terrain->walker;
    bool airborne = w->leg.gravity > 0, found = true;
    if (airborne && !walker->floors.used) {
        w->centre_height = w->terrain->half_height;
    } else if (airborne) {
        bool first = measure_centre_height(w, walker->floors.origin);
        double centre_height = w->centre_height;
        found = walker->has_stood && measure_centre_height(w, walker->stood.position);
        if (first && (!found || centre_height < w->centre_height)) w->centre_height = centre_height;
        found = found || first;
    } else {
        found = measure_centre_height(w, walker->stood.position);
    }
    w->riser = ak_min(roomy * last_riser(walker), 2 * w->terrain->half_height);
    w->lift = ak_max(ak_max(w->terrain->radius, w->riser) - w->centre_height, 0);
    return found;
}

/* The motion across `up` that the walker's centre has after so many seconds. */
static aim_motion level_run(const ak_course *course, double seconds) {
    aim_motion run = ak_course_run_at(course, seconds);
    run.position = ak_sub(run.position, course->shift);
    return run;
}

/* Returns false if the ray cast cannot help with this course. */
static bool start_walk(terrain_walk *w, double seconds) {
    const ak_course *course = w->course;
    double radius = w->terrain->radius;
    w->dash = level_run(course, 0);
    w->level = course->dash_left > 0 ? level_run(course, course->dash_left) : w->dash;
    w->speed = ak_length(w->dash.velocity);
    double turn = ak_max(fabs(w->dash.turn_rate), fabs(w->level.turn_rate));
    w->leg = ak_course_leg_at(course, 0);
    /* A climb far steeper than any ground is a lift or a ladder. The leg's own rate would be a poor
     * test, since it may be the rate of stepping up a single stair. */
    bool carried = fabs(course->vertical.climb) > 2 * STEEPEST_GROUND * w->speed;
    if (w->leg.gravity == 0 && (carried || w->speed == 0)) return false;
    double margin = w->speed > 0 ? radius / w->speed : seconds;
    double last_speed = ak_length(w->level.velocity);
    w->end = seconds + (last_speed * seconds > radius ? radius / last_speed : seconds);
    w->stride = w->longest = turn * w->end > AK_CHORD_TURN ? AK_CHORD_TURN / turn : w->end;
    w->shortest = ak_max(margin / 2, w->end / FINEST_DIVISION);
    bool hops = w->leg.gravity == 0 && course->leg_count > 1 && course->legs[1].gravity > 0 &&
                course->legs[1].rate > 0;
    w->next_hop = hops ? course->legs[1].start : INFINITY;
    return seconds > 0 && find_centre_height(w);
}

/* ---- The whole walk ---- */

/* Frees a leg by joining the two legs on the ground that are most nearly in line. Returns false if
 * no two can be joined. */
static bool cut_corner(ak_course *course) {
    ak_leg *legs = course->legs, *slightest = NULL;
    double least = INFINITY;
    for (ak_leg *leg = legs + 2; leg + 1 < legs + course->leg_count; leg++) {
        if (leg[-1].gravity > 0 || leg->gravity > 0) continue;
        double area = fabs(leg->rate - leg[-1].rate) * (leg->start - leg[-1].start) *
                      (leg[1].start - leg->start);
        if (area >= least) continue;
        least = area;
        slightest = leg;
    }
    if (!slightest) return false;
    ak_leg *before = slightest - 1, *after = slightest + 1;
    before->rate = (after->height - before->height) / (after->start - before->start);
    memmove(slightest, after, (size_t)(legs + course->leg_count-- - after) * sizeof *legs);
    return true;
}

static bool has_room(ak_course *course) {
    while (course->leg_count + SPARE_LEGS > AK_LEGS) {
        if (!cut_corner(course)) return false;
    }
    return true;
}

/* Continues the course after the walk's end. The last stride's slope is a poor guide, since it may
 * be that of one riser or one tread. So the walker keeps the climb that it has at present. If the
 * walk ran out of strides or legs, the walker keeps its average climb over the walk instead. */
static void go_beyond(terrain_walk *w) {
    static const double same = 1e-4; /* Climbs within this share of the speed are the same. */
    ak_vertical beyond = w->course->vertical;
    if (w->leg.start < w->end && w->ground.start > 0)
        beyond.climb = w->ground.height / w->ground.start;
    if (w->speed == 0) beyond.climb = 0;
    beyond.climb_for = AIM_HUGE;
    if (w->ground.start >= 0) beyond.floor = w->ground.height - beyond.climb * w->ground.start;
    if (w->leg.gravity == 0) {
        if (w->next_hop == INFINITY) beyond.hop_speed = 0;
        if (beyond.hop_speed == 0 && fabs(w->leg.rate - beyond.climb) <= same * w->speed) return;
        beyond.hop_in = ak_max(w->next_hop - w->leg.start, 0);
        w->leg.rate = beyond.climb;
    }
    ak_continue_rise_and_fall(w->course, &beyond, w->leg);
}

bool ak_lay_on_terrain(ak_course *course, const ak_terrain *terrain, double seconds,
                       bool *changed) {
    terrain_walk w = {.course = course, .terrain = terrain, .ground.start = -1};
    if (!start_walk(&w, seconds)) return false;
    bool was_level = course->leg_count == 0;
    course->stop = INFINITY;
    if (!was_level) ak_course_add_leg(course, w.leg);
    for (int n = 0; n < MOST_STRIDES && w.leg.start < w.end && has_room(course); n++) {
        if (w.leg.gravity > 0) {
            stride_in_air(&w);
        } else if (w.leg.start >= w.next_hop) {
            w.next_hop = INFINITY;
            begin_leg(&w, course->vertical.hop_speed, course->vertical.gravity);
        } else {
            stride_on_ground(&w);
        }
    }
    go_beyond(&w);
    *changed = !was_level || !ak_course_is_one_motion(course) || course->leg_count > 0;
    return true;
}
