/* The learner's state, and what its files call in one another.
 *
 * Lengths are in target radii from where it was first seen, with z along `up`. So a threshold here
 * means the same in every game. */
#ifndef AK_LEARNER_PARTS_H
#define AK_LEARNER_PARTS_H

#include "predict/learn/learner.h"
#include "predict/learn/settings.h"

/* Keeps the squares of floats, and their weighted sums, clear of overflow and of subnormals. */
#define AK_LEARNER_MOST 1e9
#define AK_LEARNER_LEAST 1e-6

static inline float ak_learner_float(double x) {
    if (!(fabs(x) >= AK_LEARNER_LEAST)) return 0;
    return (float)ak_clamp(x, -AK_LEARNER_MOST, AK_LEARNER_MOST);
}

static inline void ak_narrow(float out[3], aim_vec3 v) {
    out[0] = ak_learner_float(v.x);
    out[1] = ak_learner_float(v.y);
    out[2] = ak_learner_float(v.z);
}

static inline aim_vec3 ak_widen(const float v[3]) {
    return ak_vec(v[0], v[1], v[2]);
}

/* A heading is a unit vector across z. Its frame has x ahead and y to the left. */
static inline aim_vec3 ak_into_heading(aim_vec3 heading, aim_vec3 v) {
    /* gcc 12 fuses a complex product even under -ffp-contract=off, which changes its last bit. It
     * can't see one in Gauss's form. */
    double shared = heading.x * (v.x + v.y);
    return ak_vec(shared + v.y * (heading.y - heading.x), shared - v.x * (heading.x + heading.y),
                  v.z);
}

static inline aim_vec3 ak_out_of_heading(aim_vec3 heading, aim_vec3 v) {
    return ak_into_heading(ak_vec(heading.x, -heading.y, 0), v);
}

/* ---- Bounds: the smallest rectangle round all that has been visited ------------------------- */

enum { AK_OUTPOSTS = 16 };

typedef struct ak_bounds {
    aim_vec3 bearing; /* The first of the outposts' directions; zero until it moves. */
    aim_vec3 outposts[AK_OUTPOSTS]; /* The farthest point in each direction. */
    aim_vec3 heading, low, high;    /* The rectangle, in the frame of that heading. */
} ak_bounds;

void ak_bounds_include(ak_bounds *bounds, aim_vec3 position);

/* The share of the next `seconds` for which a motion stays inside. */
double ak_bounds_clearance(const ak_bounds *bounds, const aim_motion *motion, double seconds);

/* ---- Gait: a running summary of the latest movement ----------------------------------------- */

enum { AK_AVERAGES = 4 };

typedef struct ak_gait {
    uint32_t samples; /* In this run, up to 2. */
    double time;
    aim_vec3 position, heading;
    aim_vec3 step, change;          /* The last step's velocity, and how that differed. */
    aim_vec3 averages[AK_AVERAGES]; /* Of velocity, from the shortest memory to the longest. */
    double side;                    /* Of the present turn: 1 is left, -1 right. */
    double turning, turned;         /* Seconds and radians since that side was taken. */
    double calm;                    /* Seconds since it last lost most of its speed. */
} ak_gait;

/* What two moments are compared by. */
enum {
    AK_TRAIT_SPEED,
    AK_TRAIT_AHEAD, /* One for each average. */
    AK_TRAIT_KICK = AK_TRAIT_AHEAD + AK_AVERAGES,
    AK_TRAIT_TURNING,
    AK_TRAIT_TURNED,
    AK_TRAIT_CALM,
    AK_TRAIT_CLEARANCE,
    AK_TRAIT_CLIMB,                            /* This and the next are for fliers. */
    AK_TRAIT_UP,                               /* One for each average. */
    AK_TRAIT_TURN = AK_TRAIT_UP + AK_AVERAGES, /* From here on, a mirror changes the sign. */
    AK_TRAIT_LEFT,                             /* One for each average. */
    AK_TRAITS = AK_TRAIT_LEFT + AK_AVERAGES,
    AK_PLACE_X = AK_TRAITS,
    AK_PLACE_Y,
    AK_PLACE_VX,
    AK_PLACE_VY,
    AK_COLUMNS
};

/* The velocities whose weighted sum is the forecast. */
enum {
    AK_TERM_VELOCITY,
    AK_TERM_AVERAGE, /* One for each average. */
    AK_TERM_KICK = AK_TERM_AVERAGE + AK_AVERAGES,
    AK_TERM_CHANGE,
    AK_TERM_MAP,
    AK_TERM_BEND, /* What the tracker's turn adds. It depends on the horizon, so is not stored. */
    AK_TERMS
};

typedef struct ak_moment {
    aim_vec3 position;
    float heading[2];
    float spin[3], terms[AK_TERM_BEND][3]; /* In the heading's frame. */
} ak_moment;

typedef struct ak_description {
    ak_moment moment;
    float columns[AK_COLUMNS];
} ak_description;

static inline aim_vec3 ak_moment_heading(const ak_moment *moment) {
    return ak_vec(moment->heading[0], moment->heading[1], 0);
}

/* `pace` is the target's usual speed. */
ak_gait ak_gait_after(const ak_gait *gait, double time, aim_vec3 position, double pace);
ak_description ak_gait_describe(const ak_gait *gait, const aim_motion *motion,
                                const ak_bounds *bounds, double pace);

/* ---- Forecast: where it goes on average, by least squares ----------------------------------- */

enum { AK_HORIZONS = 7 };

typedef struct ak_forecast {
    double gains[AK_TERMS][3]; /* For each axis, on top of the lead. */
} ak_forecast;

typedef struct ak_regression {
    /* For each axis, the terms' products with each other and, in the last
     * row, with the lead's error. */
    double products[3][AK_TERMS + 1][AK_TERMS];
    ak_forecast solved;
} ak_regression;

/* Displacements in the heading's frame. */
typedef struct ak_expected {
    aim_vec3 lead, forecast;
} ak_expected;

uint32_t ak_horizon_ticks(uint32_t horizon);
void ak_regression_add(ak_regression *regression, const ak_moment *moment, double seconds,
                       aim_vec3 moved, double pace);
void ak_regression_solve(ak_regression *regression, double pace);
ak_forecast ak_forecast_for(const ak_regression regressions[AK_HORIZONS], double seconds);
ak_expected ak_forecast_apply(const ak_forecast *forecast, const ak_moment *moment, double seconds);

/* ---- Map: where it has been, and which way its paths run there ------------------------------ */

enum { AK_MAP_SIDE = 64, AK_MAP_CELLS = AK_MAP_SIDE * AK_MAP_SIDE };
enum { AK_MAP_VISITS, AK_MAP_GRAIN_X, AK_MAP_GRAIN_Y, AK_MAP_LAYERS };

/* Its rows run along the bounds' `bearing`. */
typedef struct ak_map {
    float cells[AK_MAP_CELLS][AK_MAP_LAYERS];
} ak_map;

void ak_map_visit(ak_map *map, aim_vec3 bearing, const ak_moment *moment, double pace);
void ak_map_fade(ak_map *map, uint32_t tick);

/* From 0 for new ground toward 1. */
double ak_map_trodden(const ak_map *map, aim_vec3 bearing, aim_vec3 position);

/* A velocity in the heading's frame: x is how well it follows the old paths just ahead, and y is
 * the way to turn to follow them. */
aim_vec3 ak_map_pull(const ak_map *map, aim_vec3 bearing, const ak_moment *moment);

/* ---- Archive: a ring of past moments, one for each tick ------------------------------------- */

enum { AK_BLOCK = 128, AK_BLOCKS = 24, AK_MOMENTS = AK_BLOCK * AK_BLOCKS, AK_NEARBY = 16 };

/* Column by column, so that a search runs down plain arrays. */
typedef struct ak_block {
    float columns[AK_COLUMNS][AK_BLOCK];
    float known[AK_BLOCK]; /* Ticks of unbroken path that follow, up to AK_LONGEST_REPLAY. */
} ak_block;

typedef struct ak_entry {
    aim_vec3 path; /* Where it was on the tick. */
    float late;    /* Ticks from then to the observation that the moment describes. */
    ak_moment moment;
} ak_entry;

typedef struct ak_archive {
    uint32_t next, count;
    uint32_t run; /* Entries since the last jump or gap, up to AK_LONGEST_REPLAY + 1. */
    ak_block blocks[AK_BLOCKS];
    ak_entry entries[AK_MOMENTS];
} ak_archive;

/* What a squared difference in each column costs. */
typedef struct ak_metric {
    float weights[AK_COLUMNS];
    float mirror; /* The cost of taking a moment's mirror image. */
} ak_metric;

/* The best of each of several interleaved parts of the archive; infinitely far if it has none. */
typedef struct ak_matches {
    float distances[AK_BLOCK];
    int32_t blocks[AK_BLOCK];
} ak_matches;

static inline uint32_t ak_archive_slot(const ak_archive *archive, uint32_t age) {
    return (archive->next + AK_MOMENTS - 1 - age) % AK_MOMENTS;
}

static inline float ak_archive_column(const ak_archive *archive, uint32_t slot, int column) {
    return archive->blocks[slot / AK_BLOCK].columns[column][slot % AK_BLOCK];
}

/* An entry whose observation came a whole tick late only fills in the path. */
static inline bool ak_entry_on_time(const ak_entry *entry) {
    return entry->late < 1;
}

void ak_archive_add(ak_archive *archive, const ak_description *description, aim_vec3 path,
                    double late);
ak_description ak_archive_description(const ak_archive *archive, uint32_t slot);
void ak_archive_set_description(ak_archive *archive, uint32_t slot,
                                const ak_description *description);

/* How many ticks must follow an entry for ak_archive_after to look this far ahead. */
uint32_t ak_ticks_needed(double seconds);
ak_state ak_archive_after(const ak_archive *archive, uint32_t slot, double seconds);

/* Finds moments with like movement, and moments with like movement in the same place. */
void ak_archive_search(const ak_archive *archive, const ak_metric *metric, const float *columns,
                       uint32_t ticks_needed, ak_matches *alike, ak_matches *nearby);

/* ---- Futures: what followed like moments, replayed from the present ------------------------- */

/* Factors on the settings, learned for each target. The first are the traits' weights. */
enum { AK_FACTOR_MIRROR = AK_TRAITS, AK_FACTOR_SHARPNESS, AK_FACTOR_PLACE, AK_FACTORS };

struct ak_learner {
    double unit;     /* The host's length of one of ours; 0 until it is known. */
    aim_vec3 origin; /* In the host's space. */
    bool flies;
    double pace_squared;
    uint32_t ticks;         /* Wraps. It only spreads the chores. */
    double due;             /* Seconds from `settled` to the next tick. */
    ak_gait settled;        /* As of the last observation that can no longer be corrected. */
    ak_gait newest;         /* As of the one after. */
    ak_description pending; /* Describes `newest`, if a tick falls due by then. */
    ak_bounds bounds;
    ak_map map;
    double factors[AK_FACTORS];
    ak_regression regressions[AK_HORIZONS];
    ak_archive archive;
};

typedef struct ak_future {
    ak_state state; /* Its position is measured from the present one. */
    double weight;
    uint32_t slot;
    bool mirrored;
    double falloff; /* How fast the log of the weight falls with distance. */
    double excess;  /* Its distance, over the nearest's. */
} ak_future;

enum { AK_FUTURES = AK_BLOCK + AK_NEARBY + 1 }; /* The last is for the forecast itself. */

typedef struct ak_futures {
    uint32_t alike, count; /* The first `alike` weigh 1 together; the rest were found by place. */
    double lead_held;      /* The weight of those in which the lead was right. */
    ak_future items[AK_FUTURES];
} ak_futures;

static inline double ak_learner_pace(const ak_learner *learner) {
    return ak_max(sqrt(learner->pace_squared), AK_SLOWEST_PACE);
}

aim_vec3 ak_learner_to_host(const ak_learner *learner, aim_vec3 up, aim_vec3 offset);
aim_vec3 ak_learner_direction(aim_vec3 up, aim_vec3 host_vector);
ak_description ak_learner_present(const ak_learner *learner, aim_tracker *tracker);

ak_metric ak_learner_metric(const ak_learner *learner);

/* Leaves out moments that fewer than `ticks_needed` follow. Returns false if too few remain. */
bool ak_learner_futures(const ak_learner *learner, const ak_description *description,
                        double seconds, uint32_t ticks_needed, ak_futures *futures);

/* Predicts a recent moment again, and shifts the factors toward the futures that came true. */
void ak_learner_rehearse(ak_learner *learner);

/* ---- Vote: the aim that hits the most futures ----------------------------------------------- */

/* How a shot at the forecast would come in. Points are measured from the present position. */
typedef struct ak_approach {
    aim_vec3 breech, centre;
    aim_vec3 incoming; /* Its direction at the centre. */
    double delay;      /* Seconds from the futures' instant to its arrival there. */
    double slowness;   /* Further seconds for each unit of further range. */
    double slack;      /* Seconds for which a future can be taken to run straight. */
} ak_approach;

/* `blur` is the share of the futures' scatter by which each is smoothed. */
aim_vec3 ak_learner_vote(const ak_approach *approach, const ak_futures *futures, double radius,
                         double blur);

#endif
