/* Walks the course in strides, with one ray down to the floor and one along the way for each. A
 * stride grows while the ground is even, and shrinks to find where it is not. */
#include "predict/track/terrain.h"

enum { MOST_STRIDES = 96, SHORTEST_STRIDES = 48 /* that would span the whole walk */ };

#define STEEPEST_GROUND 1.2 /* rise over run: 50 degrees */

typedef struct terrain_walk {
    ak_course *course;
    const ak_terrain *terrain;
    aim_motion level; /* The body's motion across `up`. */
    double speed;     /* Of that. */
    double stand;     /* Its centre's height over a floor. */
    double lift;      /* Keeps the rays of a body whose centre is on the floor clear of it. */
    double stride, shortest, longest, end; /* seconds */
    double next_hop;
    ak_leg leg; /* Starting from where the walk has got to. */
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
    static const double same = 1e-4; /* radii: a float's error in the host's answer is less */
    double seconds = time - w->leg.start, expected = w->leg.height + w->leg.rate * seconds;
    if (fabs(height - expected) > same * w->terrain->radius) {
        begin_leg(w, (height - w->leg.height) / seconds, 0);
    }
    w->leg = ak_course_leg_at(w->course, time);
}

static void stride_on_ground(terrain_walk *w) {
    static const double even = 0.125; /* radii: a smaller bump is not worth finding */
    double radius = w->terrain->radius, from = w->leg.height, found = 0;
    double time = ak_min(w->leg.start + w->stride, w->next_hop), seconds = time - w->leg.start;
    double expected = from + w->leg.rate * seconds;
    bool shortest = seconds <= w->shortest;
    double slope = shortest ? STEEPEST_GROUND * w->speed * seconds : 0;
    double high = shortest ? from + ak_max(slope, w->lift) : expected + w->lift;
    double low = shortest ? from - slope - ak_max(w->stand, radius) : expected - radius;
    bool held = find_floor(w, time, high, low, &found);
    bool smooth = held && fabs(found - expected) <= even * radius;
    double clear = shortest || smooth ? clear_way(w, time, held ? found : from) : 0;
    if (clear < 1 && !shortest) {
        w->stride = seconds / 2;
    } else if (clear < 1 && w->speed > 0) {
        meet_wall(w, w->leg.start + clear * seconds);
    } else if (!held && w->course->stance.gravity > 0) {
        begin_leg(w, 0, w->course->stance.gravity);
    } else {
        walk_to(w, time, held ? found : from);
        if (smooth) w->stride = ak_min(2 * w->stride, w->longest);
    }
}

/* The floor is at `height` under the stride's end. On a slope, it is another under the landing. */
static void touch_down(terrain_walk *w, double end, double height) {
    double time = end, found = 0;
    for (int i = 0; i < 2; i++) {
        time = ak_min(w->leg.start + ak_leg_seconds_down_to(&w->leg, height, 0), end);
        double high = ak_max(w->leg.height, height) + w->lift;
        if (find_floor(w, time, high, height - w->terrain->radius, &found)) height = found;
    }
    const ak_stance *stance = &w->course->stance;
    w->leg = (ak_leg){.start = time, .height = height};
    begin_leg(w, 0, 0);
    w->next_hop = stance->hop_speed > 0 ? time + stance->hop_rest : INFINITY;
}

static void stride_in_air(terrain_walk *w) {
    static const double sag = 0.25; /* radii: the most that a chord strays from the arc */
    double seconds = sqrt(8 * sag * w->terrain->radius / w->leg.gravity), found = 0;
    seconds = ak_min(ak_max(seconds, w->end / SHORTEST_STRIDES), w->longest);
    ak_leg next = ak_course_leg_at(w->course, w->leg.start + seconds);
    double high = ak_max(w->leg.height, next.height) + w->lift;
    bool lands = next.rate < 0 && find_floor(w, next.start, high, next.height, &found);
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
    w->lift = ak_max(w->terrain->radius - w->stand, 0);
    return found;
}

static bool start_walk(terrain_walk *w, double seconds) {
    static const double chord_turn = 0.25; /* radians, as for a wall */
    const ak_course *course = w->course;
    double radius = w->terrain->radius, turn = fabs(course->motion.turn_rate);
    w->level = course->motion;
    w->level.position = ak_sub(w->level.position, course->shift);
    w->level.velocity = ak_across(w->level.velocity, w->level.axis);
    w->level.acceleration = ak_vec(0, 0, 0);
    w->speed = ak_length(w->level.velocity);
    w->leg = ak_course_leg_at(course, 0);
    bool carried = fabs(w->leg.rate) > 2 * STEEPEST_GROUND * w->speed; /* A lift, or a ladder. */
    if (w->leg.gravity == 0 && (carried || w->speed == 0)) return false;
    double margin = w->speed > 0 ? radius / w->speed : seconds;
    w->end = seconds + ak_min(margin, seconds);
    w->stride = w->longest = turn * w->end > chord_turn ? chord_turn / turn : w->end;
    w->shortest = ak_max(margin / 2, w->end / SHORTEST_STRIDES);
    bool hops = w->leg.gravity == 0 && course->leg_count > 1 && course->legs[1].gravity > 0;
    w->next_hop = hops ? course->legs[1].start : INFINITY;
    return seconds > 0 && find_stand(w);
}

bool ak_lay_on_terrain(ak_course *course, const ak_terrain *terrain, double seconds,
                       bool *changed) {
    terrain_walk w = {.course = course, .terrain = terrain};
    if (!start_walk(&w, seconds)) return false;
    bool was_level = course->leg_count == 0;
    course->stop = INFINITY;
    if (!was_level) ak_course_add_leg(course, w.leg);
    int strides = 0;
    for (; strides < MOST_STRIDES && w.leg.start < w.end && course->leg_count + 2 < AK_LEGS;
         strides++) {
        if (w.leg.gravity > 0) {
            stride_in_air(&w);
        } else if (w.leg.start >= w.next_hop) {
            w.next_hop = INFINITY;
            begin_leg(&w, course->stance.hop_speed, course->stance.gravity);
        } else {
            stride_on_ground(&w);
        }
    }
    if (w.leg.start < w.end && course->leg_count > 0) begin_leg(&w, 0, 0);
    *changed = !was_level || !ak_course_is_one_motion(course) || course->leg_count > 0;
    return true;
}
