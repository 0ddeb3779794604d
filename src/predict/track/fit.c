/* Three ways to fit an arc: exactly through the last three samples, smoothed by a half-life, or by
 * least squares over as many samples as agree with one arc, given their noise. */
#include "predict/track/fit.h"

aim_vec3 ak_spin_between(aim_vec3 before, aim_vec3 after, double seconds) {
    aim_vec3 normal = ak_cross(before, after);
    double sine = ak_length(normal), cosine = ak_dot(before, after);
    if (!(sine > 0 && cosine > 0)) return ak_vec(0, 0, 0);
    return ak_scale(normal, ak_atan2(sine, cosine) / (sine * seconds));
}

typedef struct fit_step {
    aim_vec3 velocity;
    double seconds;
} fit_step;

/* The step that ends at the sample of this age. */
static fit_step step_to(const aim_tracker_def *def, const ak_history *history, uint32_t age) {
    const ak_sample *end = ak_history_at(history, age), *start = ak_history_at(history, age + 1);
    double seconds = end->time - start->time;
    aim_vec3 moved = ak_tracked_part(def, ak_sub(end->position, start->position));
    return (fit_step){ak_scale(moved, 1 / seconds), seconds};
}

/* A chord points the way that its arc does halfway along. */
static aim_vec3 spin_of_steps(fit_step before, fit_step after) {
    return ak_spin_between(before.velocity, after.velocity, (before.seconds + after.seconds) / 2);
}

/* A sharp turn that the steps before gave no sign of is a corner, and is already over. */
static aim_vec3 spin_at(const aim_tracker_def *def, const ak_history *history, uint32_t age,
                        fit_step last) {
    static const double sharp = 0.6; /* radians in one step: under a keyboard's 45 degrees */
    static const double sudden = 3;  /* times the turn before */
    if (age + 2 >= history->count) return ak_vec(0, 0, 0);
    fit_step before = step_to(def, history, age + 1);
    aim_vec3 spin = spin_of_steps(before, last);
    double rate = ak_length(spin);
    if (rate * last.seconds < sharp || age + 3 >= history->count) return spin;
    aim_vec3 earlier = spin_of_steps(step_to(def, history, age + 2), before);
    return sudden * ak_dot(earlier, spin) >= rate * rate ? spin : ak_vec(0, 0, 0);
}

/* Exact on a circle at any step: the chord lags the heading by half of its turn, and is shorter
 * than its arc by the sine of that angle over the angle. */
static ak_trend exact_trend(const aim_tracker_def *def, const ak_history *history, uint32_t age) {
    fit_step last = step_to(def, history, age);
    ak_trend trend = {last.velocity, spin_at(def, history, age, last)};
    double half_turn = ak_length(trend.spin) * last.seconds / 2;
    if (half_turn == 0) return trend;
    ak_angle half = ak_sincos(half_turn);
    aim_vec3 inward = ak_scale(ak_cross(trend.spin, last.velocity), last.seconds / 2);
    trend.velocity = ak_along(inward, last.velocity, half_turn * half.cos / half.sin);
    return trend;
}

/* The share of the average that lies before the step to this sample. The oldest step with a turn of
 * its own stands for all that came before it. */
static double weight_before(const ak_history *history, uint32_t age, double half_life) {
    static const double forgotten = 24; /* half-lives: older steps weigh under 1e-7 */
    double seconds = ak_history_at(history, 0)->time - ak_history_at(history, age + 1)->time;
    if (age + 3 >= history->count || seconds > forgotten * half_life) return 0;
    return ak_exp(-AK_LN2 * seconds / half_life);
}

/* The mean of the steps, each turned on to the present. It only steadies the heading, so it forgets
 * twice as fast as speed does, and a reversal is followed at once. */
static aim_vec3 smoothed_heading(const aim_tracker_def *def, const ak_history *history,
                                 aim_vec3 spin) {
    aim_vec3 axis = ak_unit_or(spin, def->up), sum = ak_vec(0, 0, 0), newest = sum;
    double rate = ak_dot(spin, axis), left = 1;
    for (uint32_t age = 0; left > 0; age++) {
        fit_step step = step_to(def, history, age);
        double since = ak_history_at(history, 0)->time - ak_history_at(history, age)->time;
        aim_vec3 turned = ak_rotate(step.velocity, axis, rate * (since + step.seconds / 2));
        if (ak_is_zero(newest)) newest = turned;
        if (ak_dot(turned, newest) < 0) break;
        double older = weight_before(history, age, def->half_life / 2);
        sum = ak_along(sum, turned, left - older);
        left = older;
    }
    return ak_unit_or(sum, ak_vec(0, 0, 0));
}

/* Speed and turn rate are averaged as scalars: averaged velocities would shrink on a circle. */
static ak_trend smoothed_trend(const aim_tracker_def *def, const ak_history *history) {
    double left = 1, speed = 0;
    aim_vec3 spin = ak_vec(0, 0, 0);
    for (uint32_t age = 0; left > 0; age++) {
        ak_trend trend = exact_trend(def, history, age);
        double older = weight_before(history, age, def->half_life);
        speed += (left - older) * ak_length(trend.velocity);
        spin = ak_along(spin, trend.spin, left - older);
        left = older;
    }
    return (ak_trend){ak_scale(smoothed_heading(def, history, spin), speed), spin};
}

/* On an arc, p(t) = a + b t + spin x I(t), where I is the integral of p, with p and t measured from
 * the newest sample. That is linear in a, b and spin, so running sums give every window's fit. */
typedef struct arc_sums {
    double n, t, tt, pp, ii;
    aim_vec3 p, pt, i, it, ip;
} arc_sums;

typedef struct arc_fit {
    ak_trend trend;
    double misfit; /* The sum of squared residuals. */
} arc_fit;

static void add_to_sums(arc_sums *s, double t, aim_vec3 p, aim_vec3 integral) {
    s->n += 1;
    s->t += t;
    s->tt += t * t;
    s->pp += ak_dot(p, p);
    s->ii += ak_dot(integral, integral);
    s->p = ak_add(s->p, p);
    s->pt = ak_along(s->pt, p, t);
    s->i = ak_add(s->i, integral);
    s->it = ak_along(s->it, integral, t);
    s->ip = ak_add(s->ip, ak_cross(integral, p));
}

/* Takes the best line out of p and of I, and fits the spin to what is left of them. A spin that the
 * noise could explain is shrunk toward zero. */
static arc_fit solve_sums(const arc_sums *s, double variance) {
    static const double significant = 4; /* two standard deviations, squared */
    double per_n = 1 / s->n, mean_t = s->t * per_n, per_tt = 1 / (s->tt - s->t * mean_t);
    aim_vec3 pt = ak_along(s->pt, s->p, -mean_t), it = ak_along(s->it, s->i, -mean_t);
    double pp = s->pp - ak_dot(s->p, s->p) * per_n - ak_dot(pt, pt) * per_tt;
    double ii = s->ii - ak_dot(s->i, s->i) * per_n - ak_dot(it, it) * per_tt;
    aim_vec3 ip =
        ak_along(ak_along(s->ip, ak_cross(s->i, s->p), -per_n), ak_cross(it, pt), -per_tt);
    arc_fit fit = {.trend.velocity = ak_scale(pt, per_tt), .misfit = pp};
    double explained = ii > 0 ? ak_dot(ip, ip) / ii : 0;
    if (!(explained > 0)) return fit;
    double trust = ak_max(1 - significant * variance / explained, 0);
    fit.trend.spin = ak_scale(ip, trust / ii);
    fit.trend.velocity = ak_scale(ak_sub(pt, ak_cross(fit.trend.spin, it)), per_tt);
    fit.misfit -= explained;
    return fit;
}

static ak_trend windowed_trend(const aim_tracker_def *def, const ak_history *history,
                               double noise) {
    static const double longest = 1;            /* seconds */
    static const double agrees = 1, broken = 3; /* standard deviations of the misfit */
    static const double fluke = 12; /* variances: chance alone can give a short window this much */
    double variance = noise * noise, axes = def->flies ? 3 : 2, last_t = 0;
    const ak_sample *newest = ak_history_at(history, 0);
    arc_sums sums = {.n = 1};
    aim_vec3 last_p = ak_vec(0, 0, 0), integral = last_p;
    ak_trend best = {0};
    bool has_best = false;
    for (uint32_t age = 1; age < history->count; age++) {
        const ak_sample *sample = ak_history_at(history, age);
        double t = sample->time - newest->time;
        if (t < -longest) break;
        aim_vec3 p = ak_tracked_part(def, ak_sub(sample->position, newest->position));
        integral = ak_along(integral, ak_add(p, last_p), (t - last_t) / 2);
        add_to_sums(&sums, t, p, integral);
        last_t = t;
        last_p = p;
        if (age < 2) continue;
        arc_fit fit = solve_sums(&sums, variance);
        /* If the arc is true, misfit / variance is chi-squared. */
        double freedom = axes * (sums.n - 2) - (axes - 1);
        double excess = fit.misfit - variance * freedom, deviation = variance * sqrt(2 * freedom);
        if (excess > broken * deviation + fluke * variance) break;
        if (excess > agrees * deviation) continue;
        best = fit.trend;
        has_best = true;
    }
    return has_best ? best : exact_trend(def, history, 0);
}

ak_trend ak_fit(const aim_tracker_def *def, const ak_history *history, double noise) {
    static const double negligible =
        1e-3; /* of a step: it turns the heading a twentieth of a degree */
    if (def->half_life > 0) return smoothed_trend(def, history);
    double step =
        ak_distance(ak_history_at(history, 0)->position, ak_history_at(history, 1)->position);
    if (def->half_life == 0 || noise <= negligible * step) return exact_trend(def, history, 0);
    return windowed_trend(def, history, noise);
}
