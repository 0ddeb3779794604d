/* Chooses which value of a param to try next.
 *
 * A hit rate is noisy and need not be monotonic, so the search first sweeps the whole range. Then
 * it halves a gap whose ends lie either side of the goal, or failing that, a gap beside the best.
 */
#include "cli/search.h"

#include <math.h>

#include "playtest/numbers.h"

enum { SWEEP_GAPS = 12, FINEST_DIGITS = 3 };

static const double close_enough = 0.0005; /* Half the last digit of a printed percentage. */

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

static bool is_untried(const search *s, double value) {
    for (size_t i = 0; i < s->count; i++)
        if (s->trials[i].value == value) return false;
    return true;
}

static bool next_in_sweep(const search *s, double *value) {
    const aim_param *param = &s->param;
    *value = param->value;
    for (int i = 0; i <= SWEEP_GAPS && !is_untried(s, *value); i++)
        *value = snap(param, param->min + (param->max - param->min) * i / SWEEP_GAPS);
    return is_untried(s, *value);
}

/* The middle of the gap after `left`; false if the gap is too narrow to have one. */
static bool split(const search *s, const trial *left, double *value) {
    *value = snap(&s->param, (left[0].value + left[1].value) / 2);
    return *value > left[0].value && *value < left[1].value;
}

static bool next_across_goal(const search *s, double *value) {
    double nearest = INFINITY;
    for (const trial *left = s->trials; left + 1 < s->trials + s->count; left++) {
        double middle;
        bool straddles = (left[0].rate - s->goal) * (left[1].rate - s->goal) < 0;
        if (!straddles || !split(s, left, &middle)) continue;
        if (fabs(middle - s->param.value) >= nearest) continue;
        nearest = fabs(middle - s->param.value);
        *value = middle;
    }
    return nearest < INFINITY;
}

static bool next_beside(const search *s, const trial *best, double *value) {
    double below, above;
    bool has_below = best > s->trials && split(s, best - 1, &below);
    bool has_above = best + 1 < s->trials + s->count && split(s, best, &above);
    if (has_below) *value = below;
    if (has_above && (!has_below || above - best->value > best->value - below)) *value = above;
    return has_below || has_above;
}

bool search_next(const search *s, double *value) {
    if (s->count == SEARCH_MAX_TRIALS) return false;
    if (next_in_sweep(s, value)) return true;
    const trial *best = search_best(s);
    if (!best || fabs(best->rate - s->goal) < close_enough) return false;
    return next_across_goal(s, value) || next_beside(s, best, value);
}

void search_record(search *s, trial result) {
    size_t slot = s->count++;
    for (; slot > 0 && s->trials[slot - 1].value > result.value; slot--)
        s->trials[slot] = s->trials[slot - 1];
    s->trials[slot] = result;
}

static bool is_better(const search *s, const trial *a, const trial *b) {
    double a_off = fabs(a->rate - s->goal), b_off = fabs(b->rate - s->goal);
    if (a_off != b_off) return a_off < b_off;
    return fabs(a->value - s->param.value) < fabs(b->value - s->param.value);
}

const trial *search_best(const search *s) {
    const trial *best = NULL;
    for (const trial *t = s->trials; t < s->trials + s->count; t++)
        if (!isnan(t->rate) && (!best || is_better(s, t, best))) best = t;
    return best;
}
