/* Tells whether a body is on the ground or in the air. */
#ifndef AK_FOOTING_H
#define AK_FOOTING_H

#include "predict/track/body.h"
#include "predict/track/heights.h"

/* What a body's heights are judged by. */
typedef struct ak_sighting {
    ak_history history;
    aim_vec3 up;
    double gravity;      /* The host's word, or 0. */
    double grid;         /* What positions are rounded to, or 0. */
    const double *climb; /* The host's word for its rate at the newest sample, or NULL. */
} ak_sighting;

typedef enum ak_footing { AK_FOOTING_GROUND, AK_FOOTING_AIR, AK_FOOTING_UNSURE } ak_footing;

static inline double ak_sighting_gravity(const ak_body *body, const ak_sighting *s) {
    return s->gravity > 0 ? s->gravity : body->pulls[0].gravity;
}

/* The curves through its latest heights, given their noise. Needs two samples. */
ak_curves ak_sighting_curves(const ak_body *body, const ak_sighting *sighting);

/* Stores the curve that it is on. Just after a corner, two samples fit any curve. */
ak_footing ak_judge_footing(const ak_body *body, const ak_sighting *sighting, const ak_curves *fits,
                            ak_curve *curve);

#endif
