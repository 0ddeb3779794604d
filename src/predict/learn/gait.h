/* A running summary of the latest movement. */
#ifndef AK_LEARN_GAIT_H
#define AK_LEARN_GAIT_H

#include "predict/learn/bounds.h"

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
    AK_TRAIT_CLIMB,                            /* This and the next are for fliers and jumpers. */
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

#endif
