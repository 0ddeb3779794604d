/* What is learned of a body that walks, jumps and falls: its gravity, its floors and its hops. */
#ifndef AK_BODY_H
#define AK_BODY_H

#include "predict/solve/course.h"
#include "predict/track/floors.h"
#include "predict/track/heights.h"

enum {
    AK_READINGS = 15,
    AK_TREADS = 64, /* As many as the samples may show, for a shooter that lags. */
    AK_PULLS = 6
};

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

/* What a body's heights are judged by. */
typedef struct ak_sighting {
    ak_history history;
    aim_vec3 up;
    double gravity;      /* The host's word, or 0. */
    double grid;         /* What positions are rounded to, or 0. */
    const double *climb; /* The host's word for its rate at the newest sample, or NULL. */
} ak_sighting;

/* Takes one more level step, which is all that most samples are. Returns false for any other. */
static inline bool ak_body_walks_on(ak_body *body, const ak_sample *at, aim_vec3 up) {
    if (!body->level || at->time >= body->next_mark ||
        ak_dot(ak_sub(at->position, body->stood.position), up) != 0) {
        return false;
    }
    body->stood = *at;
    return true;
}

/* Learns from the newest sample. */
void ak_body_observe(ak_body *body, const ak_sighting *sighting);

/* How it was moving along `up` at the newest sample of this sighting, which may be an old one. */
ak_stance ak_body_stance(const ak_body *body, const ak_sighting *sighting);

/* The height of the last stairs that it took, up or down, or 0. */
double ak_body_riser(const ak_body *body);

void ak_body_shift(ak_body *body, aim_vec3 offset);
void ak_body_serialize(ak_body *body, ak_serializer *io);

#endif
