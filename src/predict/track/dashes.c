/* Finds bursts of speed in a target's history, learns which of them are dashes, and says how much
 * of the present dash is left.
 *
 * A dash seldom starts or ends just as a sample is taken, and may speed up or slow down gradually.
 * So a burst is measured by the ground that it gains on the slower movement round it, which depends
 * on neither. */
#include "predict/track/dashes.h"

#define LONGEST_DASH 1.0  /* seconds */
#define LONGEST_ONSET 0.1 /* seconds: a runner with inertia takes longer to gather speed */
#define LOOK_EVERY 0.045  /* seconds: three frames at 60 Hz, with some slack */
#define FASTER 1.35       /* A burst is at least this many times as fast as the path round it. */
#define SAME_SPEED 1.25   /* Bursts of one kind differ in speed by less than this ratio. */
#define SETTLED 0.04      /* A speed that changes by under this share of the top speed is steady. */
#define CHORD_ERROR 4 /* The most that noise adds to a chord's length, in standard deviations. */

/* ---- Measuring a burst ---- */

/* The straight line from one sample to a later sample. */
typedef struct path_chord {
    aim_vec3 velocity;
    double speed, seconds;
    uint32_t start; /* The age of the earlier sample. */
} path_chord;

/* The chord that ends at the sample of this age, which must not be the oldest. It has as few steps
 * as make up `span` seconds. */
static inline path_chord chord_to(const aim_tracker_def *def, const ak_history *history,
                                  uint32_t age, double span) {
    const ak_sample *end = ak_history_at(history, age), *start = ak_history_at(history, ++age);
    while (end->time - start->time < span && age + 1 < history->count)
        start = ak_history_at(history, ++age);
    double seconds = end->time - start->time;
    aim_vec3 moved = ak_tracked_part(def, ak_sub(end->position, start->position));
    aim_vec3 velocity = ak_scale(moved, 1 / seconds);
    return (path_chord){velocity, ak_length(velocity), seconds, age};
}

/* The seconds that a chord needs, for noise to change a speed like this by only about 6 %. */
static double span_for(double speed, double noise) {
    static const double sigmas = 24;
    return sigmas * noise / speed;
}

typedef struct speed_burst {
    path_chord before, fastest, newest;
    uint32_t peak;   /* The age of the sample at which `fastest` ends. */
    uint32_t start;  /* The same for `before`. */
    bool just_begun; /* Only the newest chord is fast. */
} speed_burst;

typedef struct burst_search {
    double span;    /* The seconds of each chord. */
    double speed;   /* The burst is at least this fast. */
    double seconds; /* How far back to look. */
    double noise;
} burst_search;

/* A short chord that is far faster than both its neighbours has caught two of a game's steps. */
static bool is_spike(path_chord earlier, path_chord chord, path_chord later) {
    return chord.seconds < LOOK_EVERY / 2 &&
           chord.speed > SAME_SPEED * ak_max(earlier.speed, later.speed);
}

/* Goes back from the newest sample, over the fastest chord, to where the target was steady at a
 * clearly lower speed. Returns false if there is no such place, or if the target sped up slowly. */
static bool find_burst(const aim_tracker_def *def, const ak_history *history, burst_search search,
                       speed_burst *burst) {
    path_chord chord = chord_to(def, history, 0, search.span), later = {0};
    *burst = (speed_burst){.fastest = chord, .newest = chord};
    uint32_t fast_from = 0; /* The age at which the burst was first near its top speed. */
    for (double seconds = 0; chord.start + 1 < history->count && seconds < search.seconds;) {
        path_chord earlier = chord_to(def, history, chord.start, search.span);
        if (chord.speed > burst->fastest.speed && !is_spike(earlier, chord, later)) {
            burst->fastest = chord;
            burst->peak = later.start;
        }
        double top = burst->fastest.speed, error = CHORD_ERROR * search.noise / chord.seconds;
        if (SAME_SPEED * chord.speed > top) fast_from = chord.start;
        /* The slow chord counts as part of the burst, which may have begun just before its end. */
        if (top >= search.speed && top > FASTER * ak_max(chord.speed, earlier.speed) + error &&
            earlier.speed > chord.speed - SETTLED * top - error) {
            burst->start = chord.start;
            burst->before = chord_to(def, history, chord.start, 2 * search.span);
            burst->just_begun = later.start == burst->newest.start;
            double onset =
                ak_history_at(history, fast_from)->time - ak_history_at(history, later.start)->time;
            return top > FASTER * burst->before.speed &&
                   onset < ak_max(LONGEST_ONSET, 2 * later.seconds);
        }
        seconds += chord.seconds;
        later = chord;
        chord = earlier;
    }
    return false;
}

/* A chord's velocity is taken for a mix of a `slow` velocity and a velocity of a burst's `speed`,
 * which must be faster. Returns the burst's share of the mix. */
static double share_of_burst(aim_vec3 velocity, aim_vec3 slow, double speed) {
    aim_vec3 change = ak_sub(velocity, slow);
    double along = ak_dot(slow, change), room = speed * speed - ak_dot(slow, slow);
    return room > 0 ? (along + sqrt(along * along + ak_dot(change, change) * room)) / room : 0;
}

/* The seconds spent at a burst's speed on the chords from the sample of age `to` back to `from`. */
static double seconds_of_burst(const aim_tracker_def *def, const ak_history *history, double span,
                               uint32_t from, uint32_t to, aim_vec3 slow, double speed) {
    double seconds = 0;
    while (to < from) {
        path_chord chord = chord_to(def, history, to, span);
        seconds += chord.seconds * share_of_burst(chord.velocity, slow, speed);
        to = chord.start;
    }
    return seconds;
}

/* The slot of the kind that is nearest to this speed, or -1 if none has the same speed. */
static int kind_with_speed(const ak_dashes *dashes, double speed) {
    int nearest = -1;
    double least = SAME_SPEED;
    for (int i = 0; i < AK_BURST_KINDS; i++) {
        double low = ak_min(dashes->kinds[i].speed, speed),
               high = ak_max(dashes->kinds[i].speed, speed);
        if (!(high < least * low)) continue;
        least = high / low;
        nearest = i;
    }
    return nearest;
}

/* How far a burst's length may be from its kind's. A game that times its dashes in frames makes
 * some a frame longer than others. */
static double length_slack(const ak_burst_kind *kind, double noise) {
    static const double share = 0.12, frame = 0.02 /* seconds */;
    return ak_max(share * kind->length, frame * kind->speed) + CHORD_ERROR * noise;
}

/* ---- Learning ---- */

/* A burst of the expected length adds 1 to its kind's trust, and any other takes off SURPRISE. So
 * a dash that a wall cuts short once is still trusted, and a walk needs many like bursts in a row.
 */
#define MOST_TRUST 3
#define SURPRISE 2

/* Starts a kind in an unused slot, or else in place of the least trusted, slowest kind. */
static ak_burst_kind *add_kind(ak_dashes *dashes, double speed) {
    ak_burst_kind *weakest = dashes->kinds;
    for (ak_burst_kind *kind = weakest + 1; kind < dashes->kinds + AK_BURST_KINDS; kind++) {
        double trust = ak_max(kind->trust, 0), least = ak_max(weakest->trust, 0);
        if (trust < least || (trust == least && kind->speed < weakest->speed)) weakest = kind;
    }
    *weakest = (ak_burst_kind){.speed = speed, .resumes = true};
    return weakest;
}

/* Notes whether the target went back to its earlier velocity or kept the burst's heading, if this
 * burst tells the two apart. */
static void learn_ending(ak_burst_kind *kind, const speed_burst *burst, path_chord after,
                         double noise) {
    static const double clear = 0.1; /* A smaller share of the speed afterwards tells nothing. */
    aim_vec3 onward = ak_scale(burst->fastest.velocity, after.speed / burst->fastest.speed);
    double gain =
        ak_distance(after.velocity, onward) - ak_distance(after.velocity, burst->before.velocity);
    if (fabs(gain) > clear * after.speed + CHORD_ERROR * noise / after.seconds)
        kind->resumes = gain > 0;
}

/* One burst is enough to go by if it was very brief, and far faster than a walk on either side of
 * it. Neither a start nor a sprint is like that. */
static bool is_plainly_a_dash(const speed_burst *burst, path_chord after, double length) {
    static const double brief = 0.4 /* seconds */, far_faster = 2;
    double speed = burst->fastest.speed, slow = burst->before.speed;
    return length < brief * speed && speed > far_faster * slow && slow > SETTLED * speed &&
           after.speed < SAME_SPEED * slow && slow < SAME_SPEED * after.speed;
}

/* Learns from a target that has slowed down from top_speed, and is steady on the chord `after`. */
static void learn_burst(ak_dashes *dashes, const aim_tracker_def *def, const ak_history *history,
                        path_chord after, double noise) {
    static const double newest_share = 0.3; /* The weight of each burst in its kind's averages. */
    burst_search search = {span_for(dashes->top_speed, noise),
                           (dashes->top_speed + after.speed) / 2, LONGEST_DASH + 4 * after.seconds,
                           noise};
    speed_burst burst;
    bool brief = find_burst(def, history, search, &burst);
    double speed = burst.fastest.speed, length = 0;
    /* The newest chord is fast if another burst has already begun. */
    if (!(speed > FASTER * ak_max(after.speed, burst.newest.speed) && ak_sane(speed))) return;
    if (brief) {
        double seconds =
            seconds_of_burst(def, history, search.span, burst.start, burst.peak,
                             burst.before.velocity, speed) +
            seconds_of_burst(def, history, search.span, burst.peak, 0, after.velocity, speed);
        /* A target that was mostly fast just before the burst is pausing, and not dashing. */
        if (2 * chord_to(def, history, burst.start, seconds).speed > burst.before.speed + speed)
            return;
        length = speed * seconds;
    }
    int slot = kind_with_speed(dashes, speed);
    ak_burst_kind *kind = slot < 0 ? add_kind(dashes, speed) : &dashes->kinds[slot];
    double share = 1;
    if (brief && slot < 0) {
        kind->trust = is_plainly_a_dash(&burst, after, length);
    } else if (brief && fabs(length - kind->length) < length_slack(kind, noise)) {
        kind->trust = ak_min(kind->trust + 1, MOST_TRUST);
        share = newest_share;
    } else {
        kind->trust = ak_max(kind->trust - SURPRISE, -SURPRISE);
        if (kind->trust > 0 || !brief) return;
    }
    kind->speed += share * (speed - kind->speed);
    kind->length += share * (length - kind->length);
    kind->speed_after += share * (after.speed - kind->speed_after);
    learn_ending(kind, &burst, after, noise);
}

static bool any_is_trusted(const ak_dashes *dashes) {
    for (int i = 0; i < AK_BURST_KINDS; i++) {
        if (dashes->kinds[i].trust > 0) return true;
    }
    return false;
}

void ak_dashes_look(ak_dashes *dashes, const aim_tracker_def *def, const ak_history *history,
                    double noise) {
    dashes->next_look = ak_history_at(history, 0)->time + LOOK_EVERY;
    if (history->count < 2) return;
    path_chord now = chord_to(def, history, 0, LOOK_EVERY);
    double top = dashes->top_speed;
    if (top > SAME_SPEED * now.speed + CHORD_ERROR * noise / now.seconds &&
        now.speed > dashes->speed - SETTLED * top) {
        learn_burst(dashes, def, history, now, noise);
        dashes->any = any_is_trusted(dashes);
        top = 0;
    }
    dashes->speed = now.speed;
    dashes->top_speed = ak_max(top, now.speed);
}

/* ---- The present dash ---- */

/* Whether the target is in a burst of the kind in this slot. */
static bool find_burst_of_kind(const ak_dashes *dashes, int slot, const aim_tracker_def *def,
                               const ak_history *history, double noise, speed_burst *burst) {
    const ak_burst_kind *kind = &dashes->kinds[slot];
    double span = span_for(kind->speed, noise), least_gain = SETTLED * kind->speed;
    path_chord now = chord_to(def, history, 0, span);
    if (now.speed < kind->speed_after + least_gain + CHORD_ERROR * noise / now.seconds)
        return false;
    /* A dash that fades away takes far longer than its length would at its top speed. */
    burst_search search = {span, 0, 4 * (kind->length / kind->speed + now.seconds), noise};
    if (!find_burst(def, history, search, burst)) return false;
    if (ak_min(now.speed, kind->speed) <= burst->before.speed + least_gain) return false;
    /* The first chord of a dash may show only a part of its speed. */
    int nearest = kind_with_speed(dashes, burst->fastest.speed);
    return nearest == slot || (nearest < 0 && burst->just_begun && now.speed < kind->speed);
}

bool ak_find_dash(const ak_dashes *dashes, const aim_tracker_def *def, const ak_history *history,
                  double noise, ak_dash *dash) {
    for (int slot = 0; slot < AK_BURST_KINDS && history->count >= 2; slot++) {
        const ak_burst_kind *kind = &dashes->kinds[slot];
        speed_burst burst;
        if (!(kind->trust > 0) || !find_burst_of_kind(dashes, slot, def, history, noise, &burst))
            continue;
        aim_vec3 slow = burst.before.velocity, velocity = burst.newest.velocity;
        double left = kind->length / kind->speed -
                      seconds_of_burst(def, history, span_for(kind->speed, noise), burst.start, 0,
                                       slow, kind->speed);
        double share = share_of_burst(velocity, slow, kind->speed);
        if (left * kind->speed < -length_slack(kind, noise) || !(left < share * LONGEST_DASH))
            continue;
        if (burst.just_begun && share < 1) {
            velocity = ak_lerp(slow, velocity, 1 / share);
            share = 1;
        }
        *dash = (ak_dash){kind, velocity, left > AK_SAME_TIME ? left / share : 0, burst.start};
        return true;
    }
    return false;
}

void ak_course_follow_dash(ak_course *course, const ak_dash *dash, const aim_motion *resumed) {
    aim_motion during = course->motion, after = ak_motion_until(resumed, dash->left, INFINITY);
    /* The fit gives a dash's turn, but only once it has caught up with the dash's velocity. */
    double speed = ak_length(dash->velocity);
    if (ak_distance(during.velocity, dash->velocity) > 2 * SETTLED * speed) {
        during.velocity = dash->velocity;
        during.turn_rate = 0;
    }
    during.velocity = ak_scale(ak_unit_or(during.velocity, during.axis), speed);
    if (!dash->kind->resumes) {
        aim_vec3 last = ak_motion_at(&during, dash->left).velocity;
        after.velocity = ak_scale(last, dash->kind->speed_after / speed);
    }
    after.position = during.position;
    if (!ak_motion_sane(&during) || !ak_motion_sane(&after)) return;
    course->motion = dash->left > 0 ? during : after;
    course->dash_left = dash->left;
    course->after_dash = after;
}

void ak_dashes_serialize(ak_dashes *dashes, ak_serializer *io) {
    ak_serialize_double(io, &dashes->next_look);
    ak_serialize_double(io, &dashes->speed);
    ak_serialize_double(io, &dashes->top_speed);
    for (ak_burst_kind *kind = dashes->kinds; kind < dashes->kinds + AK_BURST_KINDS; kind++) {
        ak_serialize_double(io, &kind->speed);
        ak_serialize_double(io, &kind->length);
        ak_serialize_double(io, &kind->speed_after);
        ak_serialize_double(io, &kind->trust);
        ak_serialize_bool(io, &kind->resumes);
    }
    dashes->any = any_is_trusted(dashes);
}
