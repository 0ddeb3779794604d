/* Follows the heights of a walker: a target that keeps to the ground, but may climb, jump and fall.
 *
 * walker.c learns from each sample where the walker has stood, its gravity and how it jumps.
 * rise_and_fall.c turns that into the legs of a course. terrain.c corrects those legs with the
 * host's ray cast. Throughout, a "rate" is an upward speed. */
#ifndef AK_WALKER_H
#define AK_WALKER_H

#include "predict/track/history.h"

/* ---- What is known of a walker ---- */

enum {
    AK_JITTER_READINGS = 15,
    AK_GRAVITIES = 6,
    AK_TREADS = 64, /* Enough to reach back as far as the samples do, for a shooter that lags. */
    AK_FLOORS = 512
};

#define AK_QUICK_HOP 0.1 /* seconds: a shorter rest between jumps means that the key was held */

/* Floors whose heights are within this many cells differ only by rounding. */
#define AK_SAME_FLOOR 1e-3

/* Two rises or two times are similar if neither is this many times the other. It is over 2 because
 * one frame may take two stairs at once. */
#define AK_SIMILAR_RATIO 2.2

/* The noise in the heights, from a ring of the latest readings of ak_height_jitter. */
typedef struct ak_height_noise {
    uint32_t next, count;
    double level; /* The median of the readings, except that it falls only slowly. */
    double values[AK_JITTER_READINGS];
} ak_height_noise;

/* A downward acceleration that has been seen. `weight` counts the recent sightings of it. */
typedef struct ak_gravity_seen {
    double gravity, weight;
} ak_gravity_seen;

/* A level surface that the walker reached, such as a stair or a ledge that it hopped on. */
typedef struct ak_tread {
    double arrived; /* The time at which the walker reached the tread. */
    double height;  /* Above the tread before; negative on the way down. */
} ak_tread;

typedef struct ak_hops {
    double speed;      /* The upward speed at the last takeoff; 0 before the first jump. */
    double landed;     /* The time of the last landing. */
    double rests[2];   /* Seconds on the ground before the last two jumps, or AIM_HUGE. */
    double stop_share; /* The share of recent quick hops that were not followed by another. */
} ak_hops;

/* Places where the walker has stood. They are in a hash table with a slot for each cube of space,
 * called a cell. A new place replaces whatever was in its slot. */
typedef struct ak_floors {
    double cell;     /* A cell's width. With 0, no places are kept. */
    bool used;       /* There is at least one place. */
    bool uneven;     /* The places are not all at one height. */
    aim_vec3 origin; /* The first place. */
    /* Measured from the origin by ak_floors_measure. An unused slot reads as the origin itself. */
    float x[AK_FLOORS], y[AK_FLOORS], z[AK_FLOORS];
} ak_floors;

typedef struct ak_walker {
    bool level;     /* The last step was level and on the ground. */
    bool airborne;  /* The walker was in the air at the last sample that left no doubt. */
    bool has_stood; /* The walker has been on the ground since the last teleport or gap. */
    bool on_slope;  /* The walker last landed on the same even slope that it had jumped from. */
    double next_floor_time; /* When to add another place to `floors`. */
    ak_sample stood;        /* The last sample on the ground; until has_stood, the first sample. */
    double stood_rate;      /* The upward speed at `stood`. */
    ak_sample in_air;       /* The last sample that was clearly in the air. */
    double air_rate, air_gravity; /* At `in_air`. The gravity is 0 until the walker first falls. */
    double next_gravity_time;     /* When to add another sighting to `gravities`. */
    ak_hops hops;
    /* The last jump made in mid-air since the walker left the ground. Its height is above `stood`,
     * and is 0 if there has been no such jump. */
    ak_tread air_jump;
    ak_height_noise height_noise;
    ak_gravity_seen gravities[AK_GRAVITIES]; /* The first is the commonest, and is the one used. */
    uint32_t tread_count;
    ak_tread treads[AK_TREADS]; /* Newest first. */
    ak_floors floors;
} ak_walker;

/* A walker's heights up to some sample, and what the host has said about them. */
typedef struct ak_heights {
    ak_history history;
    aim_vec3 up;
    double gravity;      /* From the target's def, or 0 if it must be learned. */
    double grid;         /* The size of cell that positions are rounded to, or 0. */
    const double *climb; /* The upward speed that the host gave with the newest sample, or NULL. */
} ak_heights;

/* Whether two rises, or two times, have the same sign and are within AK_SIMILAR_RATIO. */
static inline bool ak_are_similar(double rise, double other) {
    return AK_SIMILAR_RATIO * rise / other > 1 && rise / other < AK_SIMILAR_RATIO;
}

/* The gravity that the host gave, or else the gravity that has been learned, or else 0. */
static inline double ak_walker_gravity(const ak_walker *walker, const ak_heights *heights) {
    return heights->gravity > 0 ? heights->gravity : walker->gravities[0].gravity;
}

/* Converts a vector from the host's space to cells, with z along `up`. */
static inline aim_vec3 ak_floors_measure(const ak_floors *floors, aim_vec3 up, aim_vec3 vector) {
    return ak_scale(ak_upright(up, vector), 1 / floors->cell);
}

/* ---- Learning (walker.c) ---- */

/* Most samples are one more step on level ground, which teaches nothing. This takes such a sample
 * at little cost. It returns false for any other sample, which must go to ak_walker_observe. */
static inline bool ak_walker_keeps_level(ak_walker *walker, const ak_sample *at, aim_vec3 up) {
    if (!walker->level || at->time >= walker->next_floor_time ||
        ak_dot(ak_sub(at->position, walker->stood.position), up) != 0) {
        return false;
    }
    walker->stood = *at;
    return true;
}

/* Learns from the newest sample. */
void ak_walker_observe(ak_walker *walker, const ak_heights *heights);

/* Whether the walker is in the air at the newest of at least two heights. Stores the curve that it
 * is on, whether that is a parabola or a line. */
bool ak_walker_is_airborne(const ak_walker *walker, const ak_heights *heights,
                           ak_height_fit *curve);

void ak_walker_shift(ak_walker *walker, aim_vec3 offset);
void ak_walker_serialize(ak_walker *walker, ak_serializer *io);

/* ---- Predicting (rise_and_fall.c) ---- */

/* How the walker is moving along `up` at the newest of these heights, which may lie in the past. */
ak_vertical ak_walker_vertical(const ak_walker *walker, const ak_heights *heights);

/* Adds legs for the walker's rise and fall to a course that is level and has no legs. */
void ak_add_rise_and_fall(ak_course *course, const ak_vertical *vertical, const ak_floors *floors);

/* Replaces the end of a course, from this leg on, without using remembered floors. vertical->hop_in
 * is counted from the start of the leg. */
void ak_continue_rise_and_fall(ak_course *course, const ak_vertical *vertical, ak_leg leg);

/* ---- Following the host's floors and walls (terrain.c) ---- */

typedef struct ak_terrain {
    const ak_level *level;
    const ak_walker *walker;
    double radius;
    double half_height; /* Used as the centre's height above a floor, until that can be measured. */
} ak_terrain;

/* Works out the next `seconds` of a course again with ray casts, and stores whether the course may
 * have changed. Returns false, and leaves the course alone, if the walker is standing still, is on
 * a lift or a ladder, or stands on something that the ray cast does not find. */
bool ak_lay_on_terrain(ak_course *course, const ak_terrain *terrain, double seconds, bool *changed);

#endif
