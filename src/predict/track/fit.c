/* Fits a motion to a target's history. The motion is an arc, which is found in one of three ways:
 * exactly through the last three samples, smoothed by a half-life, or by least squares if the
 * samples are noisy. A flier may be on a parabola instead. ak_fit chooses among these. */
#include "predict/track/history.h"

/* ---- The arc through the last three samples ---- */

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

/* A step is a chord of the arc, and points the way that the arc does halfway along. So the turn
 * from one step to the next takes the time from the middle of one to the middle of the other. */
static aim_vec3 spin_of_steps(fit_step before, fit_step after) {
    return ak_spin_between(before.velocity, after.velocity, (before.seconds + after.seconds) / 2);
}

bool ak_is_sharp(aim_vec3 spin, double step_seconds) {
    static const double sharp_step = 0.38; /* radians: under half of a keyboard's 45 degrees */
    static const double sharp_rate = 8;    /* radians a second: a full circle in 0.8 s */
    double rate = ak_length(spin);
    return rate > sharp_rate || rate * step_seconds > sharp_step;
}

/* The spin from the step before to the step that ends at the sample of this age. */
static aim_vec3 measured_spin(const aim_tracker_def *def, const ak_history *history, uint32_t age) {
    return spin_of_steps(step_to(def, history, age + 1), step_to(def, history, age));
}

static double step_speed(const aim_tracker_def *def, const ak_history *history, uint32_t age) {
    return ak_length(step_to(def, history, age).velocity);
}

/* Whether two steps in a row had the same speed, among the four that end at this age. */
static bool keeps_its_speed(const aim_tracker_def *def, const ak_history *history, uint32_t age) {
    static const double same = 0.002; /* A share of the speed. */
    for (uint32_t end = age + 3; age < end; age++) {
        if (age + 2 >= history->count) return true;
        double speed = step_speed(def, history, age);
        if (fabs(speed - step_speed(def, history, age + 1)) <= same * speed) return true;
    }
    return false;
}

/* A corner between two samples bends the path at both. So it takes three bends to show a turn. */
enum { BENDS_OF_A_TURN = 3 };

/* The spin at the sample of this age, which the step `last` leads to. A sharp turn that the steps
 * before gave no sign of is a corner. A corner is already over, so it gives no spin. At the start
 * of the history, later steps are asked instead. */
static aim_vec3 spin_at(const aim_tracker_def *def, const ak_history *history, uint32_t age,
                        fit_step last) {
    /* A body with inertia can swerve by up to this many radians in a step. Its speed varies. */
    static const double swerve = 0.6;
    if (age + 2 >= history->count) return ak_vec(0, 0, 0);
    aim_vec3 spin = spin_of_steps(step_to(def, history, age + 1), last);
    if (!ak_is_sharp(spin, last.seconds)) return spin;
    if (!keeps_its_speed(def, history, age + 1) && ak_length(spin) * last.seconds < swerve)
        return spin;
    uint32_t bends = history->count - 2;
    if (bends < BENDS_OF_A_TURN) return ak_vec(0, 0, 0);
    uint32_t first = age + BENDS_OF_A_TURN <= bends ? age : bends - BENDS_OF_A_TURN;
    for (uint32_t other = first; other < first + BENDS_OF_A_TURN; other++) {
        if (other != age && !ak_bears_out(measured_spin(def, history, other), spin))
            return ak_vec(0, 0, 0);
    }
    return spin;
}

/* This is exact on a circle at any frame rate. The last step's direction is behind the present
 * heading by half of the step's turn. The step is also shorter than its arc, by the ratio of that
 * half turn's sine to the half turn. */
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

/* ---- Smoothing by a half-life ---- */

/* The share of a smoothed average that goes to the steps older than the step to this sample.
 * Returns 0 at the oldest step whose turn can be measured, so that step takes all the weight that
 * is left. */
static double weight_before(const ak_history *history, uint32_t age, double half_life) {
    static const double forgotten = 24; /* half-lives: older steps weigh under 1e-7 */
    double seconds = ak_history_at(history, 0)->time - ak_history_at(history, age + 1)->time;
    if (age + 3 >= history->count || seconds > forgotten * half_life) return 0;
    return ak_exp(-AK_LN2 * seconds / half_life);
}

/* The weighted mean direction of the steps, after each is turned by the spin on to the present. The
 * heading needs less smoothing than the speed, so it uses half of the half-life. Steps from before
 * a reversal are left out, so that a reversal is followed at once. */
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

/* The speed is averaged apart from the heading, because on a circle the average of the velocities
 * would be too short. */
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

/* ---- Least squares, for noisy samples ---- */

/* On an arc, p(t) = a + b t + spin x I(t), where I is the integral of p, and p and t are measured
 * from the newest sample. That is linear in a, b and spin, so these running sums give the fit for
 * any window. Each is named for the product that it sums: `it` sums I t, and `ip` sums I x p. */
typedef struct arc_sums {
    double n, t, tt, pp, ii;
    aim_vec3 p, pt, i, it, ip;
} arc_sums;

typedef struct arc_fit {
    ak_trend trend;
    double misfit;      /* The sum of squared residuals. */
    double line_misfit; /* The same for the best straight line. */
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

/* Takes the best straight line out of p and out of I, and fits the spin to what is left of them. A
 * spin that noise of this variance could explain is shrunk toward zero. */
static arc_fit solve_sums(const arc_sums *s, double variance) {
    static const double significant = 4; /* two standard deviations, squared */
    double per_n = 1 / s->n, mean_t = s->t * per_n, per_tt = 1 / (s->tt - s->t * mean_t);
    aim_vec3 pt = ak_along(s->pt, s->p, -mean_t), it = ak_along(s->it, s->i, -mean_t);
    double pp = s->pp - ak_dot(s->p, s->p) * per_n - ak_dot(pt, pt) * per_tt;
    double ii = s->ii - ak_dot(s->i, s->i) * per_n - ak_dot(it, it) * per_tt;
    aim_vec3 ip =
        ak_along(ak_along(s->ip, ak_cross(s->i, s->p), -per_n), ak_cross(it, pt), -per_tt);
    arc_fit fit = {.trend.velocity = ak_scale(pt, per_tt), .misfit = pp, .line_misfit = pp};
    double explained = ii > 0 ? ak_dot(ip, ip) / ii : 0;
    if (!(explained > 0)) return fit;
    double trust = ak_max(1 - significant * variance / explained, 0);
    fit.trend.spin = ak_scale(ip, trust / ii);
    fit.trend.velocity = ak_scale(ak_sub(pt, ak_cross(fit.trend.spin, it)), per_tt);
    fit.misfit -= explained;
    return fit;
}

/* The newest `count` samples. t, p and `integral` are the values at the oldest of them. */
typedef struct fit_window {
    arc_sums sums;
    uint32_t count;
    double t;
    aim_vec3 p, integral;
} fit_window;

/* Adds the next older sample to the window. Returns false if there is none within a second. */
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

#define FLUKE 12 /* Chance alone can give a short window a misfit of this many variances. */

/* Whether noise could explain a misfit. For a true fit, misfit / variance follows a chi-squared
 * distribution with `freedom` degrees. A doubtful window is passed over, since a wider window may
 * still agree. A broken window ends the search. */
static fit_verdict judge_misfit(double misfit, double variance, double freedom) {
    static const double agrees = 1, broken = 3; /* standard deviations of the misfit */
    double excess = misfit - variance * freedom, deviation = variance * sqrt(2 * freedom);
    if (excess > broken * deviation + FLUKE * variance) return FIT_BROKEN;
    return excess > agrees * deviation ? FIT_DOUBTFUL : FIT_AGREES;
}

/* The sums follow the chords of an arc, and so they take half of each step's turn for its tangent.
 * That makes the spin and the speed too high by the same ratio, which this takes out. */
static ak_trend along_arc(ak_trend trend, double step_seconds) {
    double tangent = ak_length(trend.spin) * step_seconds / 2;
    if (tangent == 0) return trend;
    double ratio = ak_atan2(tangent, 1) / tangent;
    return (ak_trend){.velocity = ak_scale(trend.velocity, ratio),
                      .spin = ak_scale(trend.spin, ratio)};
}

/* The arc through the longest window that the noise can explain. Noise can make a corner look like
 * a sharp turn in a short window, so such a window is passed over unless a line explains it too. */
static ak_trend windowed_trend(const aim_tracker_def *def, const ak_history *history,
                               double noise) {
    static const double lasting = 0.25; /* seconds: a sharp turn this long is no corner */
    double variance = noise * noise, axes = def->flies ? 3 : 2;
    uint32_t steps = 0; /* In the best window. */
    fit_window window = {.sums.n = 1, .count = 1};
    ak_trend best = {0};
    while (widen_window(&window, def, history)) {
        if (window.count < 3) continue;
        arc_fit fit = solve_sums(&window.sums, variance);
        double freedom = axes * (window.sums.n - 2) - (axes - 1);
        fit_verdict verdict = judge_misfit(fit.misfit, variance, freedom);
        if (verdict == FIT_BROKEN) break;
        if (verdict == FIT_DOUBTFUL) continue;
        bool brief = -window.t < lasting || window.count < BENDS_OF_A_TURN + 2;
        if (brief && ak_is_sharp(fit.trend.spin, -window.t / (window.count - 1))) {
            if (judge_misfit(fit.line_misfit, variance, freedom + axes - 1) != FIT_AGREES) continue;
            fit = solve_sums(&window.sums, INFINITY);
        }
        best = fit.trend;
        steps = window.count - 1;
    }
    if (steps == 0) return exact_trend(def, history, 0);
    return along_arc(best, (ak_history_at(history, 0)->time - ak_history_at(history, steps)->time) /
                               steps);
}

/* ---- A flier that accelerates ---- */

/* Fitting p(t) = a + b t + c t^2 / 2 needs these sums as well as those of an arc. */
typedef struct parabola_sums {
    double ttt, tttt;
    aim_vec3 ptt;
} parabola_sums;

/* Takes the best straight line out of p and out of q = t^2, and fits c to what is left of them. */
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
    return (arc_fit){trend, pp - ak_dot(half, pq), pp};
}

/* Fits a parabola to as many samples as agree with one. Returns false if an arc fits those samples
 * nearly as well, or if the acceleration has not lasted long enough. A brief change of speed should
 * not be carried into the future, and a longer half-life makes the wait longer. */
static bool fit_parabola(const aim_tracker_def *def, const ak_history *history, double noise,
                         ak_trend *trend) {
    /* The acceleration must have lasted 1.5 half-lives, but from 0.5 to 0.75 seconds. */
    static const double shortest = 0.5, half_lives = 1.5, longest = 0.75;
    static const double worse = 4;    /* An arc must have this many times the parabola's misfit. */
    static const uint32_t fewest = 4; /* Any three samples fit a parabola. */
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

/* ---- Noise that a curve hides ----
 *
 * noise.h sees noise only if it outweighs the path's own change of velocity from step to step. A
 * far smaller noise still spoils the turn rate that three samples give. */

enum { RETRACED_STEPS = 4 };

/* Whether a trend leads back to where the target was a few steps ago, so that no noise has spoilt
 * it. Every fit asks this, so the arc is followed by the first terms of its series. */
static bool retraces_history(const aim_tracker_def *def, const ak_history *history,
                             const ak_trend *trend) {
    /* The series holds for this many radians. Steps that turn more are long, and noise that they
     * hide does little harm. */
    static const double widest = 0.85;
    static const double close = 4e-5; /* A share of the distance that is retraced. */
    if (history->count <= RETRACED_STEPS) return true;
    const ak_sample *newest = ak_history_at(history, 0),
                    *old = ak_history_at(history, RETRACED_STEPS);
    double t = newest->time - old->time, turn_squared = ak_dot(trend->spin, trend->spin) * t * t;
    if (turn_squared > widest * widest) return true;
    double ahead = 1 - turn_squared * (1.0 / 6 - turn_squared * (1.0 / 120));
    double inward = 0.5 - turn_squared * (1.0 / 24 - turn_squared * (1.0 / 720));
    aim_vec3 moved = ak_tracked_part(def, ak_sub(newest->position, old->position));
    aim_vec3 error = ak_along(moved, trend->velocity, -t * ahead);
    error = ak_along(error, ak_cross(trend->spin, trend->velocity), t * t * inward);
    return ak_dot(error, error) <= close * close * ak_dot(moved, moved);
}

/* Whether the steps before those were on one arc, so that the path itself must have changed. A
 * straight line proves nothing, since rounded steps can repeat exactly. */
static bool was_clean(const aim_tracker_def *def, const ak_history *history) {
    if (history->count <= 2 * RETRACED_STEPS) return false;
    ak_history earlier = {history->ring, history->newest - RETRACED_STEPS,
                          history->count - RETRACED_STEPS};
    ak_trend trend = exact_trend(def, &earlier, 0);
    return !ak_is_zero(trend.spin) && retraces_history(def, &earlier, &trend);
}

/* An acceleration as the target feels it, which is constant on an arc. */
typedef struct felt_acceleration {
    double forward;
    aim_vec3 turning; /* Along the axis of the turn. */
} felt_acceleration;

static felt_acceleration felt_between(fit_step before, fit_step after) {
    double was = ak_length(before.velocity), is = ak_length(after.velocity);
    double per_second = 2 / (before.seconds + after.seconds);
    /* The angle is very nearly 3 sin / (2 + cos). */
    double divisor = 2 * was * is + ak_dot(before.velocity, after.velocity);
    double scale = divisor > 0 ? 3 * is * per_second / divisor : 0;
    return (felt_acceleration){(is - was) * per_second,
                               ak_scale(ak_cross(before.velocity, after.velocity), scale)};
}

static double felt_dot(felt_acceleration a, felt_acceleration b) {
    return a.forward * b.forward + ak_dot(a.turning, b.turning);
}

/* The standard deviation of a position, from the rebounds of the felt acceleration: the part of one
 * change in it that the next change takes back. Each change is expressed as a length. */
static double hidden_noise(const aim_tracker_def *def, const ak_history *history) {
    static const uint32_t most_steps = 32;
    /* A change of over this share of a step is a corner, or a noise that no curve could hide. */
    static const double largest = 0.1;
    /* The mean rebound is 30 variances. It is taken for fewer, since all of the noise may be along
     * one axis, as it is in floats that are far from the origin. */
    static const double variances = 12;
    fit_step after = step_to(def, history, 0);
    felt_acceleration later = {0}, later_change = {0};
    double sum = 0, count = 0;
    bool later_small = false;
    for (uint32_t age = 1; age < most_steps && age + 1 < history->count; age++) {
        fit_step before = step_to(def, history, age);
        felt_acceleration felt = felt_between(before, after);
        double seconds = (before.seconds + after.seconds) / 2, to_length = after.seconds * seconds;
        felt_acceleration change = {(later.forward - felt.forward) * to_length,
                                    ak_scale(ak_sub(later.turning, felt.turning), to_length)};
        double limit =
            largest * largest * seconds * seconds * ak_dot(after.velocity, after.velocity);
        bool small = age > 1 && felt_dot(change, change) < limit;
        if (small && later_small) {
            sum -= felt_dot(change, later_change);
            count++;
        }
        after = before;
        later = felt;
        later_change = change;
        later_small = small;
    }
    return sum > 0 ? sqrt(sum / (count * variances)) : 0;
}

/* ---- Choosing the fit ---- */

/* A curve that is fitted across corners can be faster at its end than the target has ever been. So
 * the speed is held to that of the fastest recent step, plus half of what each of the last steps
 * gained. */
static ak_trend no_faster_than_seen(const aim_tracker_def *def, const ak_history *history,
                                    ak_trend trend) {
    static const double arc = 1.016; /* An arc of 0.6 radians is this much longer than its chord. */
    static const uint32_t recent = 16, gaining = 3; /* Counts of steps. */
    double speed = ak_length(trend.velocity), fastest = 0, later = 0;
    double gain = history->count > gaining + 1 ? INFINITY : 0;
    for (uint32_t age = 0; age < recent && age + 1 < history->count; age++) {
        double step = step_speed(def, history, age);
        fastest = ak_max(fastest, arc * step);
        if (fastest >= speed) return trend;
        if (age > 0 && age <= gaining) gain = ak_clamp((later - step) / 2, 0, gain);
        later = step;
    }
    trend.velocity = ak_scale(trend.velocity, ak_min((fastest + gain) / speed, 1));
    return trend;
}

ak_trend ak_fit(const aim_tracker_def *def, const ak_history *history, const ak_noise *measured) {
    /* Noise under this share of a step is left over from a corner, if the last steps are clean. */
    static const double negligible = 1e-3;
    /* The running sums are accurate only to this share of a step, which acts as a least noise. */
    static const double exact = 1e-5;
    double step =
        ak_distance(ak_history_at(history, 0)->position, ak_history_at(history, 1)->position);
    double noise = ak_noise_level(measured);
    ak_trend trend = exact_trend(def, history, 0), parabola;
    bool noisy = noise > negligible * step, automatic = def->half_life == AIM_AUTOMATIC;
    if ((automatic || def->flies) && ak_noise_grid(measured) == 0 &&
        !retraces_history(def, history, &trend) && !was_clean(def, history)) {
        noise = ak_max(noise, hidden_noise(def, history));
        noisy = noise > exact * step;
    }
    noisy = noisy || ak_noise_grid(measured) > 0;
    if (def->flies && fit_parabola(def, history, ak_max(noise, exact * step), &parabola))
        return noisy ? no_faster_than_seen(def, history, parabola) : parabola;
    if (def->half_life > 0) return smoothed_trend(def, history);
    if (!automatic || !noisy) return trend;
    return no_faster_than_seen(def, history, windowed_trend(def, history, noise));
}

/* ---- Players ----
 *
 * A target that has been seen to fall is most likely a player. A player's turns are mostly brief. A
 * player's positions also often come over a network, with times that are a little off. A wrong time
 * changes the speed of a step, but not its direction. */

enum { PLAYER_STEPS = 16 }; /* The steps that are examined for wrong times. */

typedef struct ground_step {
    aim_vec3 moved;
    double length, seconds;
} ground_step;

static uint32_t list_steps(const ak_history *history, aim_vec3 up, ground_step *steps) {
    uint32_t count = 0;
    for (; count < PLAYER_STEPS && count + 1 < history->count; count++) {
        const ak_sample *end = ak_history_at(history, count),
                        *start = ak_history_at(history, count + 1);
        aim_vec3 moved = ak_across(ak_sub(end->position, start->position), up);
        steps[count] = (ground_step){moved, ak_length(moved), end->time - start->time};
    }
    return count;
}

/* Whether the samples' times seem to be wrong. The sign of that is a speed that goes up and
 * straight back down, far more than the velocity swings from side to side. */
static bool times_jitter(const ground_step *steps, uint32_t count) {
    static const double lopsided = 6; /* Rebounds along the path must be this many times larger. */
    static const double least = 0.02; /* They must also be this share of the speed. */
    double along = 0, across = 0, size = 0;
    for (uint32_t i = 1; i + 1 < count; i++) {
        aim_vec3 v[3];
        for (uint32_t n = 0; n < 3; n++)
            v[n] = ak_scale(steps[i - 1 + n].moved, 1 / steps[i - 1 + n].seconds);
        aim_vec3 heading = ak_unit_or(v[1], ak_vec(0, 0, 0)), a = ak_sub(v[0], v[1]),
                 b = ak_sub(v[1], v[2]);
        double rebound = -ak_dot(a, heading) * ak_dot(b, heading);
        along += sqrt(ak_max(rebound, 0));
        across += sqrt(ak_max(-ak_dot(a, b) - rebound, 0));
        size += ak_length(v[1]);
    }
    return along > lopsided * across && along > least * size;
}

/* Takes the heading and the curvature from the shape of the last two steps, which wrong times do
 * not affect. Only the speed uses the times, and it is averaged over many steps. */
static void follow_shape(const ground_step *steps, uint32_t count, aim_motion *motion) {
    /* A wrong timestamp lengthens one step and shortens the next, which cancels out. The newest
     * step has no next yet, so it counts for less. Both constants were fitted to recorded play. */
    static const double memory = 0.16 /* seconds */, newest = 0.35;
    double length = 0, seconds = 0, weight = 1;
    for (uint32_t i = 0; i < count; i++) {
        double w = weight * (i == 0 ? newest : 1);
        length += w * steps[i].length;
        seconds += w * steps[i].seconds;
        weight *= ak_exp(-steps[i].seconds / memory);
    }
    double speed = length / seconds, between = (steps[0].length + steps[1].length) / 2;
    if (!(steps[0].length > 0 && speed > 0)) return;
    double bend = ak_dot(ak_spin_between(steps[1].moved, steps[0].moved, between), motion->axis);
    aim_vec3 chord = ak_scale(steps[0].moved, speed / steps[0].length);
    aim_motion steadied = *motion;
    steadied.velocity = ak_rotate(chord, motion->axis, bend * steps[0].length / 2);
    steadied.turn_rate = bend * speed;
    if (ak_motion_sane(&steadied)) *motion = steadied;
}

/* The part of a turn rate that is expected to last. The rate is compared with the turn over the
 * last two chords of 0.07 s. If the two agree, all of it lasts; if they are opposite, none does. */
static double lasting_turn(const ak_history *history, aim_vec3 up, double rate) {
    static const double chord = 0.07; /* seconds: fitted to recordings of people and cars */
    if (rate == 0) return 0;
    const ak_sample *ends[3] = {ak_history_at(history, 0)};
    uint32_t age = 0;
    for (int i = 1; i < 3; i++) {
        do {
            if (++age >= history->count) return rate;
            ends[i] = ak_history_at(history, age);
        } while (ends[i - 1]->time - ends[i]->time < chord);
    }
    aim_vec3 after = ak_across(ak_sub(ends[0]->position, ends[1]->position), up);
    aim_vec3 before = ak_across(ak_sub(ends[1]->position, ends[2]->position), up);
    double steady = ak_dot(ak_spin_between(before, after, (ends[0]->time - ends[2]->time) / 2), up);
    if (!(steady * rate > 0)) return 0;
    double agreement = ak_min(steady / rate, rate / steady);
    return (fabs(steady) < fabs(rate) ? steady : rate) * agreement;
}

void ak_fit_player_motion(const ak_history *history, aim_motion *motion) {
    ground_step steps[PLAYER_STEPS];
    uint32_t count = list_steps(history, motion->axis, steps);
    if (count == PLAYER_STEPS && times_jitter(steps, count)) follow_shape(steps, count, motion);
    motion->turn_rate = lasting_turn(history, motion->axis, motion->turn_rate);
}
