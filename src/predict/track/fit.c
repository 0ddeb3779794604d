/* Three ways to fit an arc: exactly through the last three samples, smoothed by a half-life, or by
 * least squares over as many samples as agree with one arc, given their noise. A flier may
 * be on a parabola instead. */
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
    ak_trend trend = {.velocity = last.velocity, .spin = spin_at(def, history, age, last)};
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
    return (ak_trend){.velocity = ak_scale(smoothed_heading(def, history, spin), speed),
                      .spin = spin};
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

/* p(t) = a + b t + c t^2 / 2 needs these sums as well. */
typedef struct parabola_sums {
    double ttt, tttt;
    aim_vec3 ptt;
} parabola_sums;

/* Takes the best line out of p and of t^2, as solve_sums does. */
static arc_fit solve_parabola(const arc_sums *s, const parabola_sums *more) {
    double per_n = 1 / s->n, mean_t = s->t * per_n, per_tt = 1 / (s->tt - s->t * mean_t);
    aim_vec3 pt = ak_along(s->pt, s->p, -mean_t);
    double qt = more->ttt - s->tt * mean_t;
    double pp = s->pp - ak_dot(s->p, s->p) * per_n - ak_dot(pt, pt) * per_tt;
    double qq = more->tttt - s->tt * s->tt * per_n - qt * qt * per_tt;
    aim_vec3 pq = ak_along(ak_along(more->ptt, s->p, -s->tt * per_n), pt, -qt * per_tt);
    aim_vec3 half = ak_scale(pq, 1 / qq);
    ak_trend trend = {.velocity = ak_scale(ak_along(pt, half, -qt), per_tt),
                      .acceleration = ak_scale(half, 2)};
    return (arc_fit){trend, pp - ak_dot(half, pq)};
}

/* The newest samples, with p, t and I at the oldest of them. */
typedef struct fit_window {
    arc_sums sums;
    uint32_t count;
    double t;
    aim_vec3 p, integral;
} fit_window;

/* Takes in one more sample, if there is one. */
static bool widen_window(fit_window *window, const aim_tracker_def *def,
                         const ak_history *history) {
    static const double longest = 1; /* seconds */
    if (window->count >= history->count) return false;
    const ak_sample *newest = ak_history_at(history, 0);
    const ak_sample *sample = ak_history_at(history, window->count);
    double t = sample->time - newest->time;
    if (t < -longest) return false;
    aim_vec3 p = ak_tracked_part(def, ak_sub(sample->position, newest->position));
    window->integral = ak_along(window->integral, ak_add(p, window->p), (t - window->t) / 2);
    add_to_sums(&window->sums, t, p, window->integral);
    window->t = t;
    window->p = p;
    window->count++;
    return true;
}

typedef enum fit_verdict { FIT_AGREES, FIT_DOUBTFUL, FIT_BROKEN } fit_verdict;

#define FLUKE 12 /* variances: chance alone can give a short window this much misfit */

/* If the fit is true, misfit / variance is chi-squared. */
static fit_verdict judge_misfit(double misfit, double variance, double freedom) {
    static const double agrees = 1, broken = 3; /* standard deviations of the misfit */
    double excess = misfit - variance * freedom, deviation = variance * sqrt(2 * freedom);
    if (excess > broken * deviation + FLUKE * variance) return FIT_BROKEN;
    return excess > agrees * deviation ? FIT_DOUBTFUL : FIT_AGREES;
}

static ak_trend windowed_trend(const aim_tracker_def *def, const ak_history *history,
                               double noise) {
    double variance = noise * noise, axes = def->flies ? 3 : 2;
    fit_window window = {.sums.n = 1, .count = 1};
    ak_trend best = {0};
    bool has_best = false;
    while (widen_window(&window, def, history)) {
        if (window.count < 3) continue;
        arc_fit fit = solve_sums(&window.sums, variance);
        double freedom = axes * (window.sums.n - 2) - (axes - 1);
        fit_verdict verdict = judge_misfit(fit.misfit, variance, freedom);
        if (verdict == FIT_BROKEN) break;
        if (verdict == FIT_DOUBTFUL) continue;
        best = fit.trend;
        has_best = true;
    }
    return has_best ? best : exact_trend(def, history, 0);
}

/* The parabola through as many samples as agree with one, unless an arc would do for them. A change
 * of speed that is soon over is no steady acceleration, and smoothing must not follow it either. */
static bool fit_parabola(const aim_tracker_def *def, const ak_history *history, double noise,
                         ak_trend *trend) {
    static const double shortest = 0.5 /* seconds */, half_lives = 1.5, longest = 0.75;
    static const double worse = 4;    /* times the misfit */
    static const uint32_t fewest = 4; /* samples */
    double variance = noise * noise;
    double needed = ak_clamp(half_lives * def->half_life, shortest, longest);
    fit_window window = {.sums.n = 1, .count = 1}, agreed = window;
    parabola_sums more = {0};
    arc_fit best = {0};
    while (widen_window(&window, def, history)) {
        double tt = window.t * window.t;
        more.ttt += tt * window.t;
        more.tttt += tt * tt;
        more.ptt = ak_along(more.ptt, window.p, tt);
        if (window.count < fewest) continue;
        arc_fit fit = solve_parabola(&window.sums, &more);
        fit_verdict verdict = judge_misfit(fit.misfit, variance, 3 * (window.sums.n - 3));
        if (verdict == FIT_BROKEN) break;
        if (verdict == FIT_DOUBTFUL) continue;
        best = fit;
        agreed = window;
    }
    if (agreed.count < fewest || (-agreed.t < needed && agreed.count < history->count))
        return false;
    *trend = best.trend;
    return solve_sums(&agreed.sums, 0).misfit > worse * ak_max(best.misfit, 0) + FLUKE * variance;
}

ak_trend ak_fit(const aim_tracker_def *def, const ak_history *history, double noise) {
    static const double negligible = 1e-3; /* of a step: a twentieth of a degree of heading */
    static const double exact = 1e-5;      /* of a step: the sums have no more digits than this */
    double step =
        ak_distance(ak_history_at(history, 0)->position, ak_history_at(history, 1)->position);
    ak_trend parabola;
    if (def->flies && fit_parabola(def, history, ak_max(noise, exact * step), &parabola))
        return parabola;
    if (def->half_life > 0) return smoothed_trend(def, history);
    if (def->half_life == 0 || noise <= negligible * step) return exact_trend(def, history, 0);
    return windowed_trend(def, history, noise);
}
