/* Least squares over a growing window, by running sums. Times and heights are measured from the
 * newest sample. */
#include "predict/track/heights.h"

typedef struct height_sums {
    double n, t, t2, t3, t4, h, ht, ht2, hh;
} height_sums;

/* The same with the best line taken out of the heights, and out of q = t^2. */
typedef struct height_residue {
    double h_slope, q_slope, hh, hq, qq;
} height_residue;

static void add_height(height_sums *s, double t, double h) {
    double q = t * t;
    s->n += 1;
    s->t += t;
    s->t2 += q;
    s->t3 += q * t;
    s->t4 += q * q;
    s->h += h;
    s->ht += h * t;
    s->ht2 += h * q;
    s->hh += h * h;
}

static height_residue residue_of(const height_sums *s) {
    double per_n = 1 / s->n, mean_t = s->t * per_n, per_tt = 1 / (s->t2 - s->t * mean_t);
    double ht = s->ht - s->h * mean_t, qt = s->t3 - s->t2 * mean_t;
    return (height_residue){ht * per_tt, qt * per_tt,
                            s->hh - s->h * s->h * per_n - ht * ht * per_tt,
                            s->ht2 - s->h * s->t2 * per_n - ht * qt * per_tt,
                            s->t4 - s->t2 * s->t2 * per_n - qt * qt * per_tt};
}

static ak_curve curve_under(const height_residue *r, double gravity, uint32_t samples,
                            double span) {
    double half = gravity / 2;
    return (ak_curve){samples, span, r->h_slope + half * r->q_slope, gravity,
                      .misfit = r->hh + half * (2 * r->hq + half * r->qq)};
}

/* If the curve is true, misfit / variance is chi-squared. */
static bool curve_holds(const ak_curve *curve, uint32_t unknowns, double variance) {
    static const double slack = 2; /* times its mean */
    static const double fluke = 4; /* variances, for a short window */
    return curve->misfit <= variance * (slack * (curve->samples - unknowns) + fluke);
}

ak_curves ak_fit_heights(const ak_history *history, aim_vec3 up, double noise, double gravity) {
    static const double longest = 0.5; /* seconds */
    static const double exact = 1e-9;  /* of the squared heights: a float's rounding is finer */
    const ak_sample *newest = ak_history_at(history, 0);
    height_sums sums = {.n = 1};
    ak_curves best = {0};
    bool line = true, fall = gravity > 0, free = true;
    for (uint32_t age = 1; age < history->count && (line || fall || free); age++) {
        const ak_sample *sample = ak_history_at(history, age);
        double span = newest->time - sample->time;
        if (span > longest && age > 3) break;
        add_height(&sums, -span, -ak_rise(sample->position, newest->position, up));
        height_residue r = residue_of(&sums);
        double variance = noise * noise + exact * sums.hh;
        ak_curve curve = curve_under(&r, 0, age + 1, span);
        line = line && (age == 1 || curve_holds(&curve, 2, variance));
        if (line) best.line = curve;
        curve = curve_under(&r, gravity, age + 1, span);
        fall = fall && (age == 1 || curve_holds(&curve, 2, variance));
        if (fall) best.fall = curve;
        if (age < 3) continue;
        curve = curve_under(&r, r.qq > 0 ? -2 * r.hq / r.qq : 0, age + 1, span);
        free = free && r.qq > 0 && curve_holds(&curve, 3, variance);
        if (!free) continue;
        best.free = curve;
        best.free.doubt = 2 * sqrt(variance / r.qq);
    }
    return best;
}

double ak_height_jitter(const ak_history *history, aim_vec3 up) {
    /* A third difference has 20 times the variance, and its median size is 0.67 deviations. */
    static const double typical = 3;
    if (history->count < 4) return -1;
    double rates[3], steps[3];
    for (uint32_t age = 0; age < 3; age++) {
        const ak_sample *end = ak_history_at(history, age),
                        *start = ak_history_at(history, age + 1);
        steps[age] = end->time - start->time;
        rates[age] = ak_rise(start->position, end->position, up) / steps[age];
        if (rates[age] == 0) return -1;
    }
    double change = 2 * (rates[0] - rates[1]) / (steps[0] + steps[1]) -
                    2 * (rates[1] - rates[2]) / (steps[1] + steps[2]);
    double step = (steps[0] + steps[1] + steps[2]) / 3;
    return ak_min(fabs(change) * step * step / typical, AIM_HUGE);
}
