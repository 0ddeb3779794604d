/* Walks the course in strides, with one ray down to the floor and one along the way for each. A
 * stride grows while the ground is even, and shrinks to find where it is not. */
#include "predict/track/terrain.h"

#include <string.h>

#include "predict/track/route.h"

enum {
    MOST_STRIDES = 96,
    SHORTEST_STRIDES = 48, /* That would span the whole walk. */
    SPARE_LEGS = 4         /* For one more stride, and for what follows the walk. */
};

#define SAME_HEIGHT 1e-4    /* radii: a float's error in the host's answer is less */
#define STEEPEST_GROUND 1.2 /* rise over run: 50 degrees */

typedef struct terrain_walk {
    ak_course *course;
    const ak_terrain *terrain;
    aim_motion level; /* The body's motion across `up`. */
    double speed;     /* Of that. */
    double stand;     /* Its centre's height over a floor. */
    double riser;     /* It is known to take stairs this tall. */
    double lift;      /* Keeps the rays from its centre clear of the floor, and of such stairs. */
    double stride, shortest, longest, end; /* seconds */
    double next_hop;
    ak_leg ground; /* Where it was last on the ground; or starts at -1. */
    ak_leg leg;    /* Starting from where the walk has got to. */
} terrain_walk;

static aim_vec3 walk_point(const terrain_walk *w, double time, double height) {
    aim_vec3 below = ak_motion_at(&w->level, ak_min(time, w->course->stop)).position;
    return ak_along(below, w->level.axis, height);
}

static double walk_cast(const terrain_walk *w, aim_vec3 from, aim_vec3 to) {
    return w->terrain->level->ray_cast(w->terrain->level->user, from, to);
}

/* Looks between two heights of its centre for the one at which it would stand. */
static bool find_floor(const terrain_walk *w, double time, double high, double low, double *found) {
    low -= w->stand;
    double clear = walk_cast(w, walk_point(w, time, high), walk_point(w, time, low));
    *found = high + (low - high) * clear + w->stand;
    return clear > 0 && clear < 1;
}

/* The share of the way from where it is to there that is clear. */
static double clear_way(const terrain_walk *w, double time, double height) {
    return walk_cast(w, walk_point(w, w->leg.start, w->leg.height + w->lift),
                     walk_point(w, time, height + w->lift));
}

static void begin_leg(terrain_walk *w, double rate, double gravity) {
    w->leg.rate = rate;
    w->leg.gravity = gravity;
    ak_course_add_leg(w->course, w->leg);
}

/* It halts a radius short. In the air it then drops down the wall. */
static void meet_wall(terrain_walk *w, double time) {
    w->course->stop = ak_max(time - w->terrain->radius / w->speed, 0);
    w->speed = 0;
    w->leg = ak_course_leg_at(w->course, w->course->stop);
    begin_leg(w, w->leg.gravity > 0 ? w->leg.rate : 0, w->leg.gravity);
}

/* Walks on to a height, by the present leg if that leads there. */
static void walk_to(terrain_walk *w, double time, double height) {
    double seconds = time - w->leg.start, expected = w->leg.height + w->leg.rate * seconds;
    if (fabs(height - expected) > SAME_HEIGHT * w->terrain->radius) {
        begin_leg(w, (height - w->leg.height) / seconds, 0);
    }
    w->ground = w->leg = ak_course_leg_at(w->course, time);
}

static void stride_on_ground(terrain_walk *w) {
    static const double even = 0.125; /* radii: a smaller bump is not worth finding */
    double radius = w->terrain->radius, from = w->leg.height, found = 0;
    double time = ak_min(w->leg.start + w->stride, w->next_hop), seconds = time - w->leg.start;
    double expected = from + w->leg.rate * seconds;
    bool shortest = ak_min(seconds, w->stride) <= w->shortest;
    double slope = shortest ? STEEPEST_GROUND * w->speed * seconds : 0;
    double high = shortest ? from + slope + w->lift : expected + w->lift;
    double low =
        shortest ? from - slope - ak_max(ak_max(w->stand, radius), w->riser) : expected - radius;
    bool held = find_floor(w, time, high, low, &found);
    bool smooth = held && fabs(found - expected) <= even * radius;
    double clear = shortest || smooth ? clear_way(w, time, held ? found : from) : 0;
    if (clear < 1 && !shortest) {
        w->stride = ak_max(seconds / 2, w->shortest);
    } else if (clear < 1 && w->speed > 0) {
        meet_wall(w, w->leg.start + clear * seconds);
    } else if (!held && w->course->stance.gravity > 0) {
        begin_leg(w, 0, w->course->stance.gravity);
    } else {
        walk_to(w, time, held ? found : from);
        if (smooth) w->stride = ak_min(2 * w->stride, w->longest);
    }
}

/* The floor is at `height` under the stride's end. Unless it is level, this seeks the landing. */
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
    const ak_stance *stance = &w->course->stance;
    w->ground = w->leg = (ak_leg){.start = time, .height = height};
    begin_leg(w, 0, 0);
    w->next_hop = stance->hop_speed > 0 ? time + stance->hop_rest : INFINITY;
}

static void stride_in_air(terrain_walk *w) {
    static const double sag = 0.25; /* radii: the most that a chord strays from the arc */
    double seconds = sqrt(8 * sag * w->terrain->radius / w->leg.gravity), found = 0;
    seconds = ak_min(ak_max(seconds, w->end / SHORTEST_STRIDES), w->longest);
    ak_leg next = ak_course_leg_at(w->course, w->leg.start + seconds);
    double high = ak_max(w->leg.height, next.height) + w->lift;
    /* While it rises, only a slope that it is known to climb can catch it up. */
    bool lands = next.rate < ak_max(w->course->stance.climb, 0) &&
                 find_floor(w, next.start, high, next.height, &found);
    double clear = clear_way(w, next.start, lands ? ak_max(found, next.height) : next.height);
    if (clear < 1 && w->leg.rate > 0 && clear_way(w, w->leg.start, next.height) < 1) {
        begin_leg(w, 0, w->leg.gravity); /* A ceiling. */
    } else if (clear < 1 && w->speed > 0) {
        meet_wall(w, w->leg.start + clear * seconds);
    } else if (lands) {
        touch_down(w, next.start, found);
    } else {
        w->leg = next;
    }
}

/* Measures how far the floor is under a place where the body stood. */
static bool measure_stand(terrain_walk *w, aim_vec3 at) {
    static const double tallest = 4; /* half heights: a host may give the eyes for the centre */
    double above = w->terrain->radius / 2, below = tallest * w->terrain->half_height;
    aim_vec3 up = w->level.axis;
    double clear = walk_cast(w, ak_along(at, up, above), ak_along(at, up, -below));
    w->stand = clear * (above + below) - above;
    return clear > 0 && clear < 1;
}

/* The last place before a fall may hang over the edge, so the first place of all is asked too. */
static bool find_stand(terrain_walk *w) {
    static const double roomy = 1.1; /* So that a ray does not graze a stair. */
    const ak_body *body = w->terrain->body;
    bool airborne = w->leg.gravity > 0, found = true;
    if (airborne && !body->floors.used) {
        w->stand = w->terrain->half_height;
    } else if (airborne) {
        bool first = measure_stand(w, body->floors.origin);
        double stand = w->stand;
        found = body->has_stood && measure_stand(w, body->stood.position);
        if (first && (!found || stand < w->stand)) w->stand = stand;
        found = found || first;
    } else {
        found = measure_stand(w, body->stood.position);
    }
    w->riser = ak_min(roomy * ak_body_riser(body), 2 * w->terrain->half_height);
    w->lift = ak_max(ak_max(w->terrain->radius, w->riser) - w->stand, 0);
    return found;
}

static bool start_walk(terrain_walk *w, double seconds) {
    const ak_course *course = w->course;
    double radius = w->terrain->radius, turn = fabs(course->motion.turn_rate);
    w->level = course->motion;
    w->level.position = ak_sub(w->level.position, course->shift);
    w->level.velocity = ak_across(w->level.velocity, w->level.axis);
    w->level.acceleration = ak_vec(0, 0, 0);
    w->speed = ak_length(w->level.velocity);
    w->leg = ak_course_leg_at(course, 0);
    /* A lift, or a ladder. The leg's own rate is no guide, since it may be that of one riser. */
    bool carried = fabs(course->stance.climb) > 2 * STEEPEST_GROUND * w->speed;
    if (w->leg.gravity == 0 && (carried || w->speed == 0)) return false;
    double margin = w->speed > 0 ? radius / w->speed : seconds;
    w->end = seconds + ak_min(margin, seconds);
    w->stride = w->longest = turn * w->end > AK_CHORD_TURN ? AK_CHORD_TURN / turn : w->end;
    w->shortest = ak_max(margin / 2, w->end / SHORTEST_STRIDES);
    bool hops = w->leg.gravity == 0 && course->leg_count > 1 && course->legs[1].gravity > 0 &&
                course->legs[1].rate > 0;
    w->next_hop = hops ? course->legs[1].start : INFINITY;
    return seconds > 0 && find_stand(w);
}

/* Frees a leg by cutting the slightest corner on the ground. Returns false if there is none. */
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

/* The last stride may be one riser or one tread, so beyond it the body keeps the climb that it has
 * now; or, if the walk was cut short, the climb that it has had on the way. */
static void go_beyond(terrain_walk *w) {
    static const double same = 1e-4; /* of its speed */
    ak_stance beyond = w->course->stance;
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
    ak_extend_route(w->course, &beyond, w->leg);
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
            begin_leg(&w, course->stance.hop_speed, course->stance.gravity);
        } else {
            stride_on_ground(&w);
        }
    }
    go_beyond(&w);
    *changed = !was_level || !ak_course_is_one_motion(course) || course->leg_count > 0;
    return true;
}
