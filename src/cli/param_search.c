/* Searches a param's range for the value that gives a rate.
 *
 * A rate is noisy and need not be monotonic, so the search first sweeps the whole range. Then
 * it keeps halving a gap between two trials: a gap whose ends lie on either side of the goal or, if
 * there is no such gap, a gap beside the best trial. */
#include "cli/param_search.h"

#include <math.h>

#include "playtest/text.h"

enum { SWEEP_GAPS = 12, FINEST_DIGITS = 3 };

/* Rounds a value to the param's step or, with no step, to about a thousandth of its range. */
static double snap(const aim_param *param, double value) {
    if (param->step > 0) {
        value = param->min + round((value - param->min) / param->step) * param->step;
    } else if (param->max > param->min) {
        double grain = pow(10, floor(log10(param->max - param->min)) - FINEST_DIGITS);
        value = round(value / grain) * grain;
    }
    /* Adding zero turns -0 into 0. */
    return fmin(fmax(round_to_digits(value, 12), param->min), param->max) + 0.0;
}

static bool is_untried(const param_search *search, double value) {
    for (size_t i = 0; i < search->count; i++)
        if (search->trials[i].value == value) return false;
    return true;
}

static bool next_in_sweep(const param_search *search, double *value) {
    const aim_param *param = &search->param;
    *value = param->value;
    for (int i = 0; i <= SWEEP_GAPS && !is_untried(search, *value); i++)
        *value = snap(param, param->min + (param->max - param->min) * i / SWEEP_GAPS);
    return is_untried(search, *value);
}

/* Gives the value midway between `left` and the next trial. Returns false if the two are so close
 * that the value would round to one of them. */
static bool split(const param_search *search, const trial *left, double *value) {
    *value = snap(&search->param, (left[0].value + left[1].value) / 2);
    return *value > left[0].value && *value < left[1].value;
}

static bool next_across_goal(const param_search *search, double *value) {
    double nearest = INFINITY;
    for (const trial *left = search->trials; left + 1 < search->trials + search->count; left++) {
        double middle;
        bool straddles = (left[0].rate - search->goal) * (left[1].rate - search->goal) < 0;
        if (!straddles || !split(search, left, &middle)) continue;
        if (fabs(middle - search->param.value) >= nearest) continue;
        nearest = fabs(middle - search->param.value);
        *value = middle;
    }
    return nearest < INFINITY;
}

static bool next_beside(const param_search *search, const trial *best, double *value) {
    double below, above;
    bool has_below = best > search->trials && split(search, best - 1, &below);
    bool has_above = best + 1 < search->trials + search->count && split(search, best, &above);
    if (has_below) *value = below;
    if (has_above && (!has_below || above - best->value > best->value - below)) *value = above;
    return has_below || has_above;
}

bool search_next(const param_search *search, double *value) {
    if (search->count == SEARCH_MAX_TRIALS) return false;
    if (next_in_sweep(search, value)) return true;
    const trial *best = search_best(search);
    if (!best || fabs(best->rate - search->goal) <= search->close_enough) return false;
    return next_across_goal(search, value) || next_beside(search, best, value);
}

void search_record(param_search *search, trial result) {
    size_t slot = search->count++;
    for (; slot > 0 && search->trials[slot - 1].value > result.value; slot--)
        search->trials[slot] = search->trials[slot - 1];
    search->trials[slot] = result;
}

/* Lower is better. */
static double off_goal(const param_search *search, const trial *t) {
    return isinf(search->goal) ? -t->rate : fabs(t->rate - search->goal);
}

static bool is_better(const param_search *search, const trial *a, const trial *b) {
    double a_off = off_goal(search, a), b_off = off_goal(search, b);
    if (a_off != b_off) return a_off < b_off;
    return fabs(a->value - search->param.value) < fabs(b->value - search->param.value);
}

const trial *search_best(const param_search *search) {
    const trial *best = NULL;
    for (const trial *t = search->trials; t < search->trials + search->count; t++)
        if (!isnan(t->rate) && (!best || is_better(search, t, best))) best = t;
    return best;
}

/* ---- Refining a rough search ---- */

/* Where the line between two neighbouring trials meets the goal. The value keeps a tenth of the gap
 * from either end, so that a bent curve cannot make the search creep. */
static bool next_on_line(const param_search *search, const trial *left, double *value) {
    double share = (search->goal - left[0].rate) / (left[1].rate - left[0].rate);
    share = fmin(fmax(share, 0.1), 0.9);
    *value = snap(&search->param, left[0].value + share * (left[1].value - left[0].value));
    return is_untried(search, *value) || split(search, left, value);
}

/* The best of the rough trials that have not been tried again. */
static bool next_runner_up(const param_search *search, const param_search *rough, double *value) {
    const trial *next = NULL;
    for (const trial *t = rough->trials; t < rough->trials + rough->count; t++)
        if (!isnan(t->rate) && is_untried(search, t->value) &&
            (!next || is_better(search, t, next)))
            next = t;
    if (next) *value = next->value;
    return next != NULL;
}

/* The rough search's rate at any value in its range, taken as straight between its trials. */
static double rough_rate(const param_search *rough, double value) {
    const trial *right = rough->trials;
    while (right + 1 < rough->trials + rough->count && right->value < value) right++;
    if (right == rough->trials || right->value == value) return right->rate;
    double share = (right->value - value) / (right->value - right[-1].value);
    return right->rate + share * (right[-1].rate - right->rate);
}

/* The rough trials share their seeds, so each is taken to be off by the same factor as the rough
 * rate at best's value was. This heads for the nearest of them that should pass the goal by as much
 * as `best` falls short, or else for the one that should go farthest, and stops at the goal. */
static bool next_toward_goal(const param_search *search, const param_search *rough,
                             const trial *best, double *value) {
    double here = rough_rate(rough, best->value), picked = 0;
    double factor = here > 0 && best->rate > 0 ? best->rate / here : 1;
    const trial *pick = NULL;
    for (const trial *t = rough->trials; t < rough->trials + rough->count; t++) {
        double progress = factor * (t->rate - here) / (search->goal - best->rate);
        if (!(progress > 0) || !is_untried(search, t->value)) continue;
        bool is_nearer = pick && fabs(t->value - best->value) < fabs(pick->value - best->value);
        if (picked < 2 ? progress <= picked : progress < 2 || !is_nearer) continue;
        pick = t;
        picked = progress;
    }
    if (!pick) return false;
    *value = snap(&search->param, best->value + (pick->value - best->value) / fmax(picked, 1));
    if (!is_untried(search, *value)) *value = pick->value;
    return true;
}

bool search_refine(const param_search *search, const param_search *rough, double *value) {
    enum { MOST_ON_ONE_SIDE = 4 };
    const trial *best = search_best(search);
    if (!best) {
        *value = search_best(rough)->value;
        return search->count == 0;
    }
    if (search->count == SEARCH_MAX_REFINED ||
        fabs(best->rate - search->goal) <= search->close_enough)
        return false;
    for (const trial *left = search->trials; left + 1 < search->trials + search->count; left++)
        if ((left[0].rate - search->goal) * (left[1].rate - search->goal) < 0)
            return next_on_line(search, left, value);
    if (search->count == MOST_ON_ONE_SIDE) return false;
    return isinf(search->goal) ? next_runner_up(search, rough, value)
                               : next_toward_goal(search, rough, best, value);
}
