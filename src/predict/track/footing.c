/* Tells air from ground by which curve explains more of the latest heights. */
#include "predict/track/footing.h"

ak_curves ak_sighting_curves(const ak_body *body, const ak_sighting *s) {
    static const double per_cell = 0.29; /* a grid's own standard deviation */
    static const double caution = 1.2;   /* Fitted. */
    double noise = ak_max(caution * body->jitters.level, per_cell * s->grid);
    return ak_fit_heights(&s->history, s->up, noise, ak_sighting_gravity(body, s));
}

/* A precise fit has its own gravity, since many games fall faster than they rise. */
static const ak_curve *best_fall(const ak_body *body, const ak_sighting *s, const ak_curves *fits) {
    static const double precise = 0.02; /* of the acceleration */
    static const double weakest = 0.4;  /* of the usual: less is the brow of a hill */
    const ak_curve *free = &fits->free;
    bool own = s->gravity == 0 && ak_falls_within(free, precise) &&
               free->samples > fits->fall.samples &&
               free->gravity > weakest * body->pulls[0].gravity;
    return own ? free : &fits->fall;
}

static bool seems_airborne(const ak_body *body, const ak_curve *line, const ak_curve *fall) {
    /* Over a short time noise hides the bend, so one in the air that moves fast is in it still. */
    if (body->airborne && fall->samples > 0 && fall->samples + 1 >= line->samples &&
        fabs(line->rate) > fall->gravity * line->span / 2) {
        return true;
    }
    return fall->samples == line->samples ? fall->misfit < line->misfit
                                          : fall->samples > line->samples;
}

ak_footing ak_judge_footing(const ak_body *body, const ak_sighting *s, const ak_curves *fits,
                            ak_curve *curve) {
    const ak_curve *line = &fits->line, *fall = best_fall(body, s, fits);
    const ak_sample *at = ak_history_at(&s->history, 0), *before = ak_history_at(&s->history, 1);
    bool at_top = fall->samples > line->samples && fabs(fall->rate) < fall->gravity * line->span;
    *curve = *line;
    if (ak_rise(before->position, at->position, s->up) == 0 && !at_top) {
        /* Only rounding can hide a slope in a level step. */
        if (line->samples < 3 || s->grid == 0 || body->airborne) curve->rate = 0;
        return AK_FOOTING_GROUND;
    }
    if (line->samples < 3 && fall->samples < 3) return AK_FOOTING_UNSURE;
    if (!seems_airborne(body, line, fall)) return AK_FOOTING_GROUND;
    *curve = *fall;
    return AK_FOOTING_AIR;
}
