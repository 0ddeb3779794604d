/* Forecasts where a target goes on average. The plain lead's error is fitted, by least squares, as
 * a weighted sum of the terms of a moment. There is a separate fit for each of several horizons. */
#include "predict/learn/model.h"

/* ---- Making a forecast ---- */

uint32_t ak_horizon_ticks(uint32_t horizon) {
    static const uint32_t ticks[AK_HORIZONS] = {2, 4, 8, 12, 20, 32, 64}; /* 1/8 s to 4 s */
    return ticks[horizon];
}

/* What a moment's turn adds to its mean velocity over t seconds. With v the velocity, w the spin
 * and a the angle turned, the mean of Rodrigues' rotation formula gives
 *
 *   (w x v) t (1 - cos a) / a^2 + w x (w x v) t^2 (a - sin a) / a^3 */
static inline aim_vec3 bend_of_moment(const ak_moment *moment, double seconds) {
    static const double series_holds = 4; /* Under this a^2, the series is good to 1e-5. */
    aim_vec3 turn = ak_scale(ak_from_floats(moment->spin), seconds);
    double a2 = ak_dot(turn, turn), first, second;
    if (a2 < series_holds) {
        double a4 = a2 * a2;
        first = (1.0 / 2 - a2 * (1.0 / 24)) +
                a4 * ((1.0 / 720 - a2 * (1.0 / 40320)) + a4 * (1.0 / 3628800));
        second = (1.0 / 6 - a2 * (1.0 / 120)) +
                 a4 * ((1.0 / 5040 - a2 * (1.0 / 362880)) + a4 * (1.0 / 39916800));
    } else {
        double a = sqrt(a2);
        ak_angle angle = ak_sincos(a);
        first = (1 - angle.cos) / a2;
        second = (a - angle.sin) / (a * a2);
    }
    aim_vec3 inward = ak_cross(turn, ak_from_floats(moment->terms[AK_TERM_VELOCITY]));
    return ak_along(ak_scale(inward, first), ak_cross(turn, inward), second);
}

static inline aim_vec3 add_gained(aim_vec3 sum, const double gains[3], aim_vec3 term) {
    return ak_add(sum, ak_vec(gains[0] * term.x, gains[1] * term.y, gains[2] * term.z));
}

ak_expected ak_forecast_apply(const ak_forecast *forecast, const ak_moment *moment,
                              double seconds) {
    aim_vec3 bend = bend_of_moment(moment, seconds), sum = ak_vec(0, 0, 0);
    aim_vec3 lead = ak_add(ak_from_floats(moment->terms[AK_TERM_VELOCITY]), bend);
    for (int i = 0; i < AK_TERM_BEND; i++) {
        sum = add_gained(sum, forecast->gains[i], ak_from_floats(moment->terms[i]));
    }
    sum = add_gained(sum, forecast->gains[AK_TERM_BEND], bend);
    return (ak_expected){ak_scale(lead, seconds), ak_scale(ak_add(lead, sum), seconds), bend};
}

ak_forecast ak_forecast_for(const ak_regression regressions[AK_HORIZONS], double seconds) {
    double ticks = seconds * AK_TICK_RATE;
    uint32_t h = 0;
    while (h + 2 < AK_HORIZONS && ak_horizon_ticks(h + 1) < ticks) h++;
    double from = ak_horizon_ticks(h), to = ak_horizon_ticks(h + 1);
    double share = ak_clamp((ticks - from) / (to - from), 0, 1);
    ak_forecast blend = regressions[h].solved;
    for (int i = 0; i < AK_TERMS; i++) {
        for (int axis = 0; axis < 3; axis++) {
            double *gain = &blend.gains[i][axis];
            *gain += share * (regressions[h + 1].solved.gains[i][axis] - *gain);
        }
    }
    return blend;
}

/* ---- Fitting the forecast ---- */

static void add_products(double products[AK_TERMS + 1][AK_TERMS], const double row[AK_TERMS + 1],
                         double weight) {
    for (int i = 0; i <= AK_TERMS; i++) {
        double weighted = weight * row[i];
        for (int j = 0; j < AK_TERMS; j++) products[i][j] += weighted * row[j];
    }
}

void ak_regression_add(ak_regression *regression, const ak_moment *moment, double seconds,
                       aim_vec3 moved, double usual_speed) {
    ak_expected expected = ak_forecast_apply(&regression->solved, moment, seconds);
    moved = ak_into_heading(ak_moment_heading(moment), moved);
    /* A shot that misses by far is no worse than a shot that just misses. So a moment that the
     * forecast got very wrong has less weight, and does not drag the fit toward itself. */
    aim_vec3 miss = ak_scale(ak_sub(moved, expected.forecast), 1 / (seconds * usual_speed));
    double weight = AK_OUTLIER / (AK_OUTLIER + ak_dot(miss, miss));
    float bend[3], error[3];
    ak_to_floats(bend, expected.bend);
    ak_to_floats(error, ak_scale(ak_sub(moved, expected.lead), 1 / seconds));
    bool level = moment->terms[AK_TERM_VELOCITY][2] == 0 && error[2] == 0;
    for (int axis = 0; axis < (level ? 2 : 3); axis++) {
        double row[AK_TERMS + 1] = {[AK_TERM_BEND] = bend[axis], [AK_TERMS] = error[axis]};
        for (int i = 0; i < AK_TERM_BEND; i++) row[i] = moment->terms[i][axis];
        add_products(regression->products[axis], row, weight);
    }
}

/* Solves the normal equations, with `ridge` added to their diagonal, by Gaussian elimination on the
 * lower triangle. The last row is the right side, and becomes the solution. A pivot can be negative
 * only by rounding, so that is taken as 0. */
static void solve_products(double m[AK_TERMS + 1][AK_TERMS], double ridge) {
    double *x = m[AK_TERMS], inverses[AK_TERMS];
    for (int k = 0; k < AK_TERMS; k++) {
        inverses[k] = 1 / (ak_max(m[k][k], 0) + ridge);
        for (int i = k + 1; i <= AK_TERMS; i++) {
            double factor = m[i][k] * inverses[k];
            for (int j = k + 1; j <= i && j < AK_TERMS; j++) m[i][j] -= factor * m[j][k];
        }
    }
    for (int k = AK_TERMS - 1; k >= 0; k--) {
        for (int i = k + 1; i < AK_TERMS; i++) x[k] -= m[i][k] * x[i];
        x[k] *= inverses[k];
    }
}

/* Old evidence is forgotten over the same time that the past holds. */
static void fade_products(double products[AK_TERMS + 1][AK_TERMS]) {
    static const double kept = 1 - (double)AK_HORIZONS / AK_MOMENTS;
    for (int i = 0; i <= AK_TERMS; i++) {
        for (int j = 0; j < AK_TERMS; j++) {
            double faded = products[i][j] * kept;
            products[i][j] = fabs(faded) > AK_LEARNER_LEAST * AK_LEARNER_LEAST ? faded : 0;
        }
    }
}

void ak_regression_solve(ak_regression *regression, double usual_speed) {
    bool level = regression->products[2][AK_TERM_VELOCITY][AK_TERM_VELOCITY] == 0;
    for (int axis = 0; axis < (level ? 2 : 3); axis++) {
        /* The same physics moves a target forward and sideways, so each axis also uses some of
         * another's evidence. */
        int other = axis == 0;
        double m[AK_TERMS + 1][AK_TERMS];
        for (int i = 0; i <= AK_TERMS; i++) {
            for (int j = 0; j < AK_TERMS; j++) {
                m[i][j] = regression->products[axis][i][j] +
                          AK_POOLING * regression->products[other][i][j];
            }
        }
        double ridge = AK_RIDGE * usual_speed * usual_speed;
        m[AK_TERMS][AK_TERM_VELOCITY] -= AK_DOUBT_SPEED * ridge;
        m[AK_TERMS][AK_TERM_BEND] -= AK_DOUBT_TURN * ridge;
        solve_products(m, ridge);
        for (int i = 0; i < AK_TERMS; i++) {
            regression->solved.gains[i][axis] = ak_learner_float(m[AK_TERMS][i]);
        }
        fade_products(regression->products[axis]);
    }
}
