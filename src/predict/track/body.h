/* What is learned of a body that walks, jumps and falls: its gravity, its floors and its hops. */
#ifndef AK_BODY_H
#define AK_BODY_H

#include "predict/track/floors.h"
#include "predict/track/history.h"

enum {
    AK_READINGS = 15,
    AK_TREADS = 64, /* As many as the samples may show, for a shooter that lags. */
    AK_PULLS = 6
};

#define AK_QUICK_HOP 0.1 /* seconds: a shorter rest means that the jump key was held */
#define AK_UNLIKE 2.2    /* times: a frame may take two stairs at once */

/* The latest few readings of how much its heights jitter. */
typedef struct ak_readings {
    uint32_t next, count;
    double level; /* Their median, which falls only slowly. */
    double values[AK_READINGS];
} ak_readings;

/* A downward acceleration that has been seen, and how often of late. */
typedef struct ak_pull {
    double gravity, weight;
} ak_pull;

/* A height at which it walked level, or bounced. */
typedef struct ak_tread {
    double arrived, height; /* The height is over the one before. */
} ak_tread;

typedef struct ak_hops {
    double speed;    /* Upward, at the last takeoff; 0 before the first. */
    double landed;   /* When. */
    double rests[2]; /* Seconds on the ground before the last two jumps, or AIM_HUGE. */
    double doubt;    /* The share of quick hops, of late, that no other followed. */
} ak_hops;

typedef struct ak_body {
    bool level;    /* Its last step was level, and on the ground. */
    bool airborne; /* When last that was plain... */
    bool has_stood;
    bool on_slope;     /* Where it last stood, it had hopped along an even slope. */
    double next_mark;  /* When to add to `floors` again. */
    ak_sample stood;   /* Where it last did; until then, where it was first seen. */
    double stood_rate; /* Its climb there. */
    ak_sample flown;   /* Where it was last plainly in the air... */
    double flown_rate, flown_gravity;
    double next_weighing; /* When to add to `pulls` again. */
    ak_hops hops;
    ak_tread pushed; /* Its last push in this flight, over where it stood; 0 high if none. */
    ak_readings jitters;
    ak_pull pulls[AK_PULLS]; /* The first is the commonest, and is taken for its gravity. */
    uint32_t tread_count;
    ak_tread treads[AK_TREADS]; /* Newest first. */
    ak_floors floors;
} ak_body;

/* Of two rises, or two beats. */
static inline bool ak_are_like(double rise, double other) {
    return AK_UNLIKE * rise / other > 1 && rise / other < AK_UNLIKE;
}

/* The speed of a body that left at `rate`, when it is `drop` lower. */
static inline double ak_speed_after_drop(double rate, double gravity, double drop) {
    return sqrt(ak_max(rate * rate + 2 * gravity * drop, 0));
}

/* Whether it is in a run of hops, and the last of them gained a like height. */
static inline bool ak_body_climbs_by(const ak_body *body, double height) {
    return body->hops.rests[0] < AK_QUICK_HOP && body->tread_count > 0 &&
           ak_are_like(body->treads[0].height, height);
}

/* The height of the last stairs that it took, up or down, or 0. */
double ak_body_riser(const ak_body *body);

void ak_body_shift(ak_body *body, aim_vec3 offset);
void ak_body_serialize(ak_body *body, ak_serializer *io);

#endif
