/* Fits a line and two parabolas to a target's latest heights, so that walker.c can tell the ground
 * from the air. Each fit is by least squares over a window that grows back in time, one sample at a
 * time, until the curve stops fitting. Times and heights are measured from the newest sample. */
#include "predict/track/history.h"

/* Running sums over the window, of powers of the time t and the height h: ht2 sums h t^2. */
typedef struct height_sums {
    double n, t, t2, t3, t4, h, ht, ht2, hh;
} height_sums;

/* What is left of the sums when the best straight line is taken out of h, and out of q = t^2. The
 * fit under any gravity follows from these. */
typedef struct height_residue {
    double h_slope, q_slope; /* The slopes of the two lines. */
    double hh, hq, qq;       /* Sums of products of what the lines leave. */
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

/* The best curve that has this gravity. */
static ak_height_fit curve_under(const height_residue *r, double gravity, uint32_t samples,
                                 double span) {
    double half = gravity / 2;
    return (ak_height_fit){samples, span, r->h_slope + half * r->q_slope, gravity,
                           .misfit = r->hh + half * (2 * r->hq + half * r->qq)};
}

/* Whether noise alone could explain a curve's misfit. For the true curve, misfit / variance follows
 * a chi-squared distribution, whose mean is the count of samples less the count of unknowns. */
static bool curve_holds(const ak_height_fit *curve, uint32_t unknowns, double variance) {
    static const double slack = 2; /* The misfit may be this many times that mean. */
    static const double fluke = 4; /* Variances allowed on top, for bad luck in a short window. */
    return curve->misfit <= variance * (slack * (curve->samples - unknowns) + fluke);
}

ak_height_fits ak_fit_heights(const ak_history *history, aim_vec3 up, double noise,
                              double gravity) {
    static const double longest = 0.5; /* seconds */
    /* This share of the squared heights is added to the variance, to cover a host's floats. */
    static const double exact = 1e-9;
    const ak_sample *newest = ak_history_at(history, 0);
    height_sums sums = {.n = 1};
    ak_height_fits best = {0};
    bool line = true, fall = gravity > 0, any_gravity = true;
    for (uint32_t age = 1; age < history->count && (line || fall || any_gravity); age++) {
        const ak_sample *sample = ak_history_at(history, age);
        double span = newest->time - sample->time;
        if (span > longest && age > 3) break;
        add_height(&sums, -span, -ak_rise(sample->position, newest->position, up));
        height_residue r = residue_of(&sums);
        double variance = noise * noise + exact * sums.hh;
        ak_height_fit curve = curve_under(&r, 0, age + 1, span);
        line = line && (age == 1 || curve_holds(&curve, 2, variance));
        if (line) best.line = curve;
        curve = curve_under(&r, gravity, age + 1, span);
        fall = fall && (age == 1 || curve_holds(&curve, 2, variance));
        if (fall) best.fall = curve;
        if (age < 3) continue;
        curve = curve_under(&r, r.qq > 0 ? -2 * r.hq / r.qq : 0, age + 1, span);
        any_gravity = any_gravity && r.qq > 0 && curve_holds(&curve, 3, variance);
        if (!any_gravity) continue;
        best.any_gravity = curve;
        best.any_gravity.gravity_error = 2 * sqrt(variance / r.qq);
    }
    return best;
}

double ak_height_jitter(const ak_history *history, aim_vec3 up) {
    /* The third difference of the heights has 20 times their variance, and its median size is 0.67
     * of its standard deviation. So it is typically 0.67 sqrt(20) = 3 times the noise. */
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
