/* Counts shots into a score, and selects the shots of a log that are to be counted. */
#include "playtest/score.h"

#include <math.h>
#include <stdlib.h>

/* ---- Rates and running totals ---- */

double score_hit_rate(const score *total) {
    return total->scored > 0 ? (double)total->hits / (double)total->scored : 0;
}

/* Wilson's interval, which stays within 0 to 1 and has a width even when no shot hits. */
rate_interval score_interval(const score *total) {
    const double z = 1.959963984540054; /* 95 % of a normal distribution is within z deviations. */
    double n = (double)total->scored, hits = (double)total->hits;
    double centre = (hits + z * z / 2) / (n + z * z);
    double half = z * sqrt(hits * (1 - score_hit_rate(total)) + z * z / 4) / (n + z * z);
    return (rate_interval){total->hits == 0 ? 0 : centre - half,
                           total->hits == total->scored ? 1 : centre + half};
}

void score_count(score *total, const run_shot *shot) {
    if (!shot->aim.fire) {
        total->held++;
        return;
    }
    total->fired++;
    total->scored += shot_is_scored(shot);
    total->hits += shot->outcome == AIM_HIT;
    total->damage += shot->damage;
    if ((unsigned)shot->aim.status < STATUS_COUNT) total->statuses[shot->aim.status]++;
}

void score_add(score *total, const score *more) {
    total->fired += more->fired;
    total->held += more->held;
    total->scored += more->scored;
    total->hits += more->hits;
    total->damage += more->damage;
    for (int status = 0; status < STATUS_COUNT; status++)
        total->statuses[status] += more->statuses[status];
}

/* ---- Damage a second ---- */

void tally_add(damage_tally *tally, double damage, double seconds) {
    if (seconds <= 0) return;
    tally->lowest = tally->runs++ > 0 ? fmin(tally->lowest, damage / seconds) : damage / seconds;
    tally->highest = fmax(tally->highest, damage / seconds);
    tally->damage += damage;
    tally->seconds += seconds;
    tally->damage_squares += damage * damage;
    tally->products += damage * seconds;
    tally->squares += seconds * seconds;
}

double tally_rate(const damage_tally *tally) {
    return tally->seconds > 0 ? tally->damage / tally->seconds : 0;
}

/* Runs may differ in length, so this is the error of a ratio: each run is off by its damage less
 * the rate times its seconds. */
double tally_error(const damage_tally *tally) {
    if (tally->runs < 2 || tally->lowest == tally->highest) return 0;
    double rate = tally_rate(tally), runs = (double)tally->runs;
    double off = tally->damage_squares - 2 * rate * tally->products + rate * rate * tally->squares;
    return sqrt(fmax(off, 0) * runs / (runs - 1)) / tally->damage;
}

/* ---- Medians ---- */

typedef LIST(double) pass_list;

static int compare_doubles(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double quantile(double *values, size_t count, double fraction) {
    qsort(values, count, sizeof *values, compare_doubles);
    double rank = fraction * (double)(count - 1);
    size_t below = (size_t)rank;
    if (below + 1 >= count) return values[below];
    return values[below] + (rank - (double)below) * (values[below + 1] - values[below]);
}

/* Counts the shot, and keeps its closest pass for the median. False if memory runs out. */
static bool count_with_pass(score *total, pass_list *passes, const run_shot *shot) {
    score_count(total, shot);
    return !shot_is_scored(shot) || isnan(shot->pass.radii) || LIST_ADD(*passes, shot->pass.radii);
}

/* Frees the list. */
static double take_median(pass_list *passes) {
    double median = passes->count > 0 ? quantile(passes->items, passes->count, 0.5) : NAN;
    free(passes->items);
    return median;
}

/* ---- Selections ---- */

shot_selection every_shot(void) {
    return (shot_selection){.behaviour = NOWHERE,
                            .shooter = NOWHERE,
                            .target = NOWHERE,
                            .from = -INFINITY,
                            .until = INFINITY,
                            .ended_by = INFINITY};
}

static bool matches(uint32_t index, uint32_t wanted) {
    return wanted == NOWHERE || index == wanted;
}

bool shot_is_selected(const run_shot *shot, const shot_selection *selection) {
    if (!selection) return true;
    return matches(shot->behaviour, selection->behaviour) &&
           matches(shot->shooter, selection->shooter) && matches(shot->target, selection->target) &&
           shot->time >= selection->from && shot->time < selection->until &&
           shot->ended <= selection->ended_by &&
           (!selection->accepts || selection->accepts(selection->user, shot));
}

bool score_logs(const shot_log *const *logs, size_t count, const shot_selection *selection,
                score *total) {
    pass_list passes = {0};
    bool has_memory = true;
    *total = (score){0};
    for (size_t which = 0; which < count; which++) {
        const shot_log *log = logs[which];
        for (uint32_t i = 0; has_memory && i < log->count; i++) {
            if (shot_is_selected(&log->items[i], selection))
                has_memory = count_with_pass(total, &passes, &log->items[i]);
        }
    }
    total->median_pass = take_median(&passes);
    return has_memory;
}

static uint32_t group_of(const run_shot *shot, shot_grouping grouping) {
    if (grouping == BY_BEHAVIOUR) return shot->behaviour;
    return grouping == BY_SHOOTER ? shot->shooter : shot->target;
}

bool score_groups(const shot_log *log, const shot_selection *selection, shot_grouping grouping,
                  score *scores, size_t count) {
    for (size_t group = 0; group < count; group++) scores[group] = (score){.median_pass = NAN};
    pass_list *passes = calloc(count + 1, sizeof *passes); /* calloc(0) may give NULL. */
    if (!passes) return false;
    bool has_memory = true;
    for (uint32_t i = 0; has_memory && i < log->count; i++) {
        const run_shot *shot = &log->items[i];
        uint32_t group = group_of(shot, grouping);
        if (group < count && shot_is_selected(shot, selection))
            has_memory = count_with_pass(&scores[group], &passes[group], shot);
    }
    for (size_t group = 0; group < count; group++)
        scores[group].median_pass = take_median(&passes[group]);
    free(passes);
    return has_memory;
}
