/* The score of any selection of shots: how many hit, how sure that rate is, and how near the
 * shots came to their targets. */
#ifndef PLAYTEST_SCORE_H
#define PLAYTEST_SCORE_H

#include "playtest/run.h"

/* A fired shot's status is below AIM_BAD_HANDLE, the first of the refusals. */
enum { STATUS_COUNT = AIM_BAD_HANDLE };

/* An all-zero score is the score of no shots. */
typedef struct score {
    size_t fired, held;
    size_t scored, hits;           /* The fired shots that hit or missed, and those that hit. */
    double damage;                 /* That the scored shots did to their targets. */
    size_t statuses[STATUS_COUNT]; /* How many of the fired shots had each status. */

    /* The median of the scored shots' closest passes, in radii, or NaN if none was measured. A
     * median cannot be kept as a running total, so only score_logs and score_groups set it. */
    double median_pass;
} score;

typedef struct rate_interval {
    double low, high;
} rate_interval;

double score_hit_rate(const score *total);        /* From 0 to 1; 0 if no shot was scored. */
rate_interval score_interval(const score *total); /* The hit rate's 95 % confidence interval. */

/* ---- Running totals ---- */

/* Counts one more shot. A running total can cover more shots than a log with a limit remembers. */
void score_count(score *total, const run_shot *shot);
void score_add(score *total, const score *more);

/* ---- Damage a second, over several runs ---- */

/* All zero is the tally of no runs. */
typedef struct damage_tally {
    size_t runs;
    double damage, seconds;                   /* Of all the runs together. */
    double lowest, highest;                   /* The rates of the weakest and the strongest run. */
    double damage_squares, products, squares; /* Sums of damage^2, damage * seconds, seconds^2. */
} damage_tally;

void tally_add(damage_tally *tally, double damage, double seconds); /* Skips a run of no length. */
double tally_rate(const damage_tally *tally);                       /* 0 if there was no run. */

/* The rate's standard error as a fraction of the rate, from how much the runs differ. It is 0 with
 * no damage, or with a single run. */
double tally_error(const damage_tally *tally);

/* ---- Selections of a log ---- */

/* A shot is selected if it meets every condition. Start from every_shot(), and narrow that. */
typedef struct shot_selection {
    uint32_t behaviour, shooter, target; /* NOWHERE selects any. */
    double from, until; /* The shot's `time` is at least `from`, and below `until`. */
    double ended_by;    /* The shot's `ended` is no later than this. */

    /* Any further condition, or NULL. */
    bool (*accepts)(const void *user, const run_shot *shot);
    const void *user;
} shot_selection;

shot_selection every_shot(void);

/* Here and below, a NULL selection selects every shot. */
bool shot_is_selected(const run_shot *shot, const shot_selection *selection);

/* Scores the selected shots of several logs together. False if memory runs out. */
bool score_logs(const shot_log *const *logs, size_t count, const shot_selection *selection,
                score *total);

typedef enum shot_grouping { BY_BEHAVIOUR, BY_SHOOTER, BY_TARGET } shot_grouping;

/* Sets scores[i] to the score of the selected shots whose behaviour, shooter or target is i, for
 * each i below `count`, in one pass over the log. False if memory runs out. */
bool score_groups(const shot_log *log, const shot_selection *selection, shot_grouping grouping,
                  score *scores, size_t count);

/* The value below which this fraction of the values lie, interpolated between the two nearest. It
 * sorts the values, of which there must be at least one. */
double quantile(double *values, size_t count, double fraction);

#endif
