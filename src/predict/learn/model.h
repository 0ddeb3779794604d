/* What a learner knows about its target, and the calls between the learner's files.
 *
 * At each of its ticks, the learner stores a *moment*: the target's place and recent movement. To
 * guess, it makes a *forecast* of where the target will go on average. It then finds past moments
 * like the present. What followed each of those gives a *candidate* for where the target will be,
 * and the candidates vote.
 *
 * Lengths are in the target's radii, measured from where the target was first seen, with z along
 * `up`. So a threshold here means the same in every game. */
#ifndef AK_LEARNER_MODEL_H
#define AK_LEARNER_MODEL_H

#include "predict/learn/constants.h"
#include "predict/track/tracker.h"

/* ---- Numbers and frames ---- */

/* Stored floats are 0 or have a size between these limits. Their squares, and weighted sums of
 * those, then neither overflow nor become subnormal. */
#define AK_LEARNER_MOST 1e9
#define AK_LEARNER_LEAST 1e-6

static inline float ak_learner_float(double x) {
    if (!(fabs(x) >= AK_LEARNER_LEAST)) return 0;
    return (float)ak_clamp(x, -AK_LEARNER_MOST, AK_LEARNER_MOST);
}

static inline void ak_to_floats(float out[3], aim_vec3 v) {
    out[0] = ak_learner_float(v.x);
    out[1] = ak_learner_float(v.y);
    out[2] = ak_learner_float(v.z);
}

static inline aim_vec3 ak_from_floats(const float v[3]) {
    return ak_vec(v[0], v[1], v[2]);
}

/* A heading is a level unit vector. This turns v into the heading's frame, which has x ahead and y
 * to the left. */
static inline aim_vec3 ak_into_heading(aim_vec3 heading, aim_vec3 v) {
    /* This is a product of complex numbers. gcc 12 fuses the usual form of that into multiply-adds,
     * even under -ffp-contract=off, which changes the last bit. It does not recognise this form,
     * which is Gauss's. */
    double shared = heading.x * (v.x + v.y);
    return ak_vec(shared + v.y * (heading.y - heading.x), shared - v.x * (heading.x + heading.y),
                  v.z);
}

static inline aim_vec3 ak_out_of_heading(aim_vec3 heading, aim_vec3 v) {
    return ak_into_heading(ak_vec(heading.x, -heading.y, 0), v);
}

/* ---- Moments ---- */

enum { AK_AVERAGES = 4 };

/* A running summary of the target's recent movement. */
typedef struct ak_movement {
    uint32_t samples; /* Since the last teleport or gap, up to 2. */
    double time;
    aim_vec3 position, heading;
    aim_vec3 step, change; /* The last step's velocity, and its change from the step before. */
    aim_vec3 averages[AK_AVERAGES]; /* Of the velocity, from the shortest memory to the longest. */
    double side; /* The way that the target is turning: 1 for left, and -1 for right. */
    double turning,
        turned;          /* The seconds and the radians for which it has been turning that way. */
    double since_impact; /* The seconds since the target suddenly lost most of its speed. */
} ak_movement;

/* The columns that two moments are compared by. The features describe movement, in the frame of the
 * target's heading. The other four columns describe the place. */
enum {
    AK_FEATURE_SPEED,
    AK_FEATURE_AHEAD, /* The forward part of each average velocity. */
    AK_FEATURE_KICK = AK_FEATURE_AHEAD + AK_AVERAGES, /* The forward part of AK_TERM_KICK. */
    AK_FEATURE_TURNING,
    AK_FEATURE_TURNED,
    AK_FEATURE_SINCE_IMPACT,
    /* The share of the next second before the target would leave its bounds. */
    AK_FEATURE_CLEARANCE,
    AK_FEATURE_CLIMB, /* The upward speed, of a flier or a walker. */
    /* The upward part of each of a flier's averages. For a walker, the first is 1 while it is in
       the air. */
    AK_FEATURE_UP,
    /* The leftward acceleration. This and the features after it change sign in a mirror image. */
    AK_FEATURE_TURN = AK_FEATURE_UP + AK_AVERAGES,
    AK_FEATURE_LEFT, /* The leftward part of each average velocity. */
    AK_FEATURES = AK_FEATURE_LEFT + AK_AVERAGES,
    AK_PLACE_X = AK_FEATURES,
    AK_PLACE_Y,
    AK_PLACE_VX,
    AK_PLACE_VY,
    AK_COLUMNS
};

/* The terms of the forecast. Each is a velocity, and the forecast adds a weighted sum of them to
 * the lead. */
enum {
    AK_TERM_VELOCITY,
    AK_TERM_AVERAGE, /* How each average velocity differs from the next shorter average. */
    /* How the last step's velocity differs from the shortest average. */
    AK_TERM_KICK = AK_TERM_AVERAGE + AK_AVERAGES,
    AK_TERM_CHANGE, /* How the last step differs from the step before. */
    AK_TERM_MAP,    /* The pull of the target's old paths, from ak_map_pull. */
    /* What the target's turn adds. It depends on the time ahead, so it is not stored. */
    AK_TERM_BEND,
    AK_TERMS
};

/* What the forecast needs to know of one instant. */
typedef struct ak_moment {
    aim_vec3 position;
    float heading[2];
    float spin[3], terms[AK_TERM_BEND][3]; /* In the heading's frame. */
} ak_moment;

/* A moment, with the columns that it is compared by. */
typedef struct ak_description {
    ak_moment moment;
    float columns[AK_COLUMNS];
} ak_description;

static inline aim_vec3 ak_moment_heading(const ak_moment *moment) {
    return ak_vec(moment->heading[0], moment->heading[1], 0);
}

/* ---- The places that the target has visited (visited.c) ---- */

enum { AK_EXTREMES = 16 };

/* The smallest rectangle round all the places visited, which is a guess at the arena's outer walls.
 */
typedef struct ak_extent {
    aim_vec3 bearing; /* The direction of the target's first move; zero until it moves. */
                      /* The farthest place in each direction, evenly round from `bearing`. */
    aim_vec3 extremes[AK_EXTREMES];
    aim_vec3 heading, low, high; /* The rectangle's corners, in the frame of `heading`. */
} ak_extent;

void ak_extent_include(ak_extent *bounds, aim_vec3 position);

/* The share of the next `seconds` for which a motion stays within the bounds. */
double ak_extent_clearance(const ak_extent *bounds, const aim_motion *motion, double seconds);

enum { AK_MAP_SIDE = 64, AK_MAP_CELLS = AK_MAP_SIDE * AK_MAP_SIDE };
enum { AK_MAP_VISITS, AK_MAP_DIRECTION_X, AK_MAP_DIRECTION_Y, AK_MAP_LAYERS };

/* A grid that counts the target's visits, and sums the directions of its paths. The grid's rows run
 * along the bounds' `bearing`, which each call is given. */
typedef struct ak_map {
    float cells[AK_MAP_CELLS][AK_MAP_LAYERS];
} ak_map;

void ak_map_visit(ak_map *map, aim_vec3 bearing, const ak_moment *moment, double usual_speed);

/* Fades one row of the map. Call it once a tick. */
void ak_map_fade(ak_map *map, uint32_t tick);

/* 0 for a place that has never been visited, and toward 1 for a place that is often visited. */
double ak_map_familiarity(const ak_map *map, aim_vec3 bearing, aim_vec3 position);

/* A velocity in the frame of the moment's heading. Its x says how well the target is lined up with
 * the old paths just ahead, and its y says which way the target would turn to follow them. */
aim_vec3 ak_map_pull(const ak_map *map, aim_vec3 bearing, const ak_moment *moment);

/* ---- Describing the present, and keeping the past (moments.c) ---- */

/* The summary after one more sample. */
ak_movement ak_movement_after(const ak_movement *movement, double time, aim_vec3 position,
                              double usual_speed);

/* The columns of AK_BLOCK moments. They are stored column by column, so that a search runs down
 * plain arrays. */
typedef struct ak_block {
    float columns[AK_COLUMNS][AK_BLOCK];
    /* How many ticks of unbroken path follow each moment, up to AK_LONGEST_REPLAY; 0 if it is not
     * on time. */
    float known[AK_BLOCK];
} ak_block;

typedef struct ak_past_entry {
    aim_vec3 path; /* Where the target was at the tick itself. */
    float late;    /* The ticks from then to the observation that `moment` describes. */
    float height;  /* A walker's height. Its other positions all have a z of 0. */
    ak_moment moment;
} ak_past_entry;

/* A ring of moments, one for each tick. A moment's slot indexes both `entries` and the blocks'
 * columns. */
typedef struct ak_past {
    uint32_t next, count;
    uint32_t run; /* Entries since the last teleport or gap, up to AK_LONGEST_REPLAY + 1. */
    ak_block blocks[AK_BLOCKS];
    ak_past_entry entries[AK_MOMENTS];
} ak_past;

/* How the distance between two moments is measured. */
typedef struct ak_metric {
    float weights[AK_COLUMNS]; /* What a squared difference in each column adds. */
    float mirror;              /* What is added for taking a moment's mirror image. */
} ak_metric;

/* For each position within a block, the block whose moment at that position is nearest, and its
 * distance. The distance is infinite if no block has a usable moment there. */
typedef struct ak_matches {
    float distances[AK_BLOCK];
    int32_t blocks[AK_BLOCK];
} ak_matches;

static inline uint32_t ak_past_slot(const ak_past *past, uint32_t age) {
    return (past->next + AK_MOMENTS - 1 - age) % AK_MOMENTS;
}

static inline float ak_past_column(const ak_past *past, uint32_t slot, int column) {
    return past->blocks[slot / AK_BLOCK].columns[column][slot % AK_BLOCK];
}

/* If the observation came a whole tick late or more, the entry only fills in the path. Its moment
 * is not used. */
static inline bool ak_entry_on_time(const ak_past_entry *entry) {
    return entry->late < 1;
}

/* Stores the moment for one tick. `path` and `late` are as in ak_past_entry. */
void ak_past_add(ak_past *past, const ak_description *description, aim_vec3 path, double late);
ak_description ak_past_description(const ak_past *past, uint32_t slot);
void ak_past_set_description(ak_past *past, uint32_t slot, const ak_description *description);

/* How many ticks must follow an entry for ak_past_state_after to look this far ahead. */
uint32_t ak_ticks_needed(double seconds);

/* Where the target was, and how it was moving, so many seconds after the moment in this slot. */
static inline ak_state ak_past_state_after(const ak_past *past, uint32_t slot, double seconds) {
    double ticks = past->entries[slot].late + seconds * AK_TICK_RATE;
    uint32_t whole = (uint32_t)ak_clamp(ticks, 0, AK_LONGEST_REPLAY);
    aim_vec3 from = past->entries[(slot + whole) % AK_MOMENTS].path;
    aim_vec3 step = ak_sub(past->entries[(slot + whole + 1) % AK_MOMENTS].path, from);
    return (ak_state){ak_along(from, step, ticks - whole), ak_scale(step, AK_TICK_RATE)};
}

/* Finds the moments whose movement is like these columns, as `alike`, and those that were also at
 * the same place, as `nearby`. Leaves out moments that fewer than `ticks_needed` follow. */
void ak_past_search(const ak_past *past, const ak_metric *metric, const float *columns,
                    uint32_t ticks_needed, ak_matches *alike, ak_matches *nearby);

/* ---- The forecast (forecast.c) ---- */

/* A horizon is a time ahead for which a forecast is fitted. Forecasts for other times are
 * interpolated. */
enum { AK_HORIZONS = 7 };

typedef struct ak_forecast {
    double gains[AK_TERMS][3]; /* The weight of each term, along each axis. */
} ak_forecast;

/* The least-squares fit of the forecast for one horizon. */
typedef struct ak_regression {
    /* For each axis, the sums of the terms' products with each other. The last row has their
     * products with the lead's error. */
    double products[3][AK_TERMS + 1][AK_TERMS];
    ak_forecast solved;
} ak_regression;

/* What is expected to follow a moment, in the frame of its heading. */
typedef struct ak_expected {
    aim_vec3 lead, forecast; /* How far the target moves, by the plain lead and by the forecast. */
    aim_vec3 bend;           /* What turning adds to the lead's mean velocity. */
} ak_expected;

uint32_t ak_horizon_ticks(uint32_t horizon);

/* Adds the evidence that the target `moved` so far in the `seconds` after a moment. */
void ak_regression_add(ak_regression *regression, const ak_moment *moment, double seconds,
                       aim_vec3 moved, double usual_speed);

/* Brings `solved` up to date, and fades the evidence. Call it once in every AK_HORIZONS ticks. */
void ak_regression_solve(ak_regression *regression, double usual_speed);
ak_forecast ak_forecast_for(const ak_regression regressions[AK_HORIZONS], double seconds);
ak_expected ak_forecast_apply(const ak_forecast *forecast, const ak_moment *moment, double seconds);

/* ---- The whole model ---- */

/* Factors on the constants, which are learned for each target. The first AK_FEATURES of them
 * multiply the features' weights. */
enum { AK_FACTOR_MIRROR = AK_FEATURES, AK_FACTOR_SHARPNESS, AK_FACTOR_PLACE, AK_FACTORS };

typedef struct ak_learner ak_learner;

struct ak_learner {
    double unit;     /* The learner's unit of length, in the host's units; 0 until it is known. */
    aim_vec3 origin; /* Where the target was first seen, in the host's space. */
    bool flies;
    bool walks; /* The target has been seen to fall, so moments are also compared by its jumps. */
    double usual_speed_squared;
    uint32_t ticks; /* This may wrap round. It only decides which periodic work a tick does. */
    double due;     /* The seconds from `settled` to the next tick. */

    /* A host may correct its newest observation, so the learner learns from one only when the next
     * comes. */
    ak_movement settled; /* As of the observation before the newest. */
    ak_movement newest;  /* As of the newest observation. */
    float height;        /* A walker's height at the newest observation. */
                         /* Describes the newest observation, if a tick has fallen due by then. */
    ak_description pending;

    ak_extent bounds;
    ak_map map;
    double factors[AK_FACTORS];
    ak_regression regressions[AK_HORIZONS];
    ak_past past;
};

static inline double ak_learner_usual_speed(const ak_learner *learner) {
    return ak_max(sqrt(learner->usual_speed_squared), AK_LEAST_USUAL_SPEED);
}

/* Converts a vector from the host's space. The result is level unless the target flies. */
static inline aim_vec3 ak_learner_from_host(const ak_learner *learner, const aim_tracker *tracker,
                                            aim_vec3 v) {
    /* Beyond this many radii, a double can hardly tell places that are a radius apart. */
    static const double farthest = 1e15;
    v = ak_scale(ak_upright(tracker->def.up, v), 1 / learner->unit);
    return ak_vec(ak_clamp(v.x, -farthest, farthest), ak_clamp(v.y, -farthest, farthest),
                  tracker->def.flies ? ak_clamp(v.z, -farthest, farthest) : 0);
}

/* Converts an offset from the learner's units and frame to the host's. */
static inline aim_vec3 ak_learner_to_host(const ak_learner *learner, aim_vec3 up, aim_vec3 offset) {
    aim_vec3 x = ak_any_across(up), y = ak_cross(up, x);
    aim_vec3 turned = ak_along(ak_along(ak_scale(x, offset.x), y, offset.y), up, offset.z);
    return ak_scale(turned, learner->unit);
}

/* Describes the newest observation (moments.c). */
ak_description ak_learner_describe_now(const ak_learner *learner, aim_tracker *tracker);

/* ---- Candidates (candidates.c) ---- */

/* A place where the target may be, judging by what followed one past moment. */
typedef struct ak_candidate {
    ak_state state; /* The position is measured from the target's present position. */
    double weight;
    uint32_t slot; /* Of the past moment. */
    bool mirrored; /* The moment was taken with left and right swapped. */
    /* For training: how fast the log of the weight falls as the moment's distance grows. */
    double falloff;
    double excess; /* For training: the moment's distance, less that of the nearest moment. */
} ak_candidate;

enum { AK_NEARBY_MOMENTS = 16 }; /* The most candidates that come from moments at the same place. */
enum {
    AK_CANDIDATES = AK_BLOCK + AK_NEARBY_MOMENTS + 1
}; /* One more is for the forecast itself. */

typedef struct ak_candidates {
    /* The first `alike` come from moments of like movement, and their weights add up to 1. The rest
     * come from moments at the same place. */
    uint32_t alike, count;
    /* The weight of the first `alike` in which a plain lead would have been right. */
    double lead_held;
    ak_candidate items[AK_CANDIDATES];
} ak_candidates;

/* Finds candidates for where the target will be `seconds` after the moment described. Leaves out
 * moments that fewer than `ticks_needed` follow. Returns false if too few moments are left. */
bool ak_learner_candidates(const ak_learner *learner, const ak_description *description,
                           double seconds, uint32_t ticks_needed, ak_candidates *candidates);

/* Predicts a recent moment again, now that its outcome is known. Shifts the factors so that the
 * candidates that came true would have weighed more. */
void ak_learner_train_likeness(ak_learner *learner);

static inline bool ak_is_in_air(const ak_learner *learner, const ak_description *description) {
    return learner->walks && description->columns[AK_FEATURE_UP] != 0;
}

#endif
