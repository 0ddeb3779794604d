/* The learner's one setting for all games.
 *
 * Those marked "fitted" came from a random search for hits on recorded people, robots and karts,
 * and were then rounded. A pace is the target's root mean square speed. */
#ifndef AK_LEARNER_SETTINGS_H
#define AK_LEARNER_SETTINGS_H

/* Moments kept a second. 24 and 32 hit no more, and fill the archive sooner. */
#define AK_TICK_RATE 16.0
enum { AK_LONGEST_REPLAY = 128 }; /* ticks: eight seconds, which outlasts most lobs */
#define AK_LONGEST_STEP 1.0       /* seconds: what happened during a longer one is unknown */
#define AK_SAME_TIME 1e-9         /* seconds: the tracker takes a shorter step as a correction */
#define AK_SLOWEST_PACE 1e-3      /* radii a second: a floor under the divisions by pace */
#define AK_REHEARSAL_TICKS 6      /* Between rehearsals, which are most of the cost of observing. */

/* The forecast. Fitted. */
#define AK_RIDGE 0.75  /* paces squared: the pull toward the plain lead */
#define AK_POOLING 0.3 /* The share of another axis's evidence that each axis takes. */
#define AK_OUTLIER 0.3 /* paces squared: the miss that halves a moment's weight */

/* What a squared difference costs at first; for velocities, per pace squared. Fitted. */
#define AK_WEIGHT_SPEED 8
#define AK_WEIGHT_AHEAD0 40
#define AK_WEIGHT_AHEAD1 2
#define AK_WEIGHT_AHEAD2 0.4
#define AK_WEIGHT_AHEAD3 0.4
#define AK_WEIGHT_KICK 5
#define AK_WEIGHT_TURNING 0.2
#define AK_WEIGHT_TURNED 0.02
#define AK_WEIGHT_CALM 0.1
#define AK_WEIGHT_CLEARANCE 0.8
#define AK_WEIGHT_TURN 0.006
#define AK_WEIGHT_LEFT0 35
#define AK_WEIGHT_LEFT1 6
#define AK_WEIGHT_LEFT2 0.6
#define AK_WEIGHT_LEFT3 1
#define AK_WEIGHT_PLACE 12
#define AK_WEIGHT_COURSE 4
#define AK_MIRROR_COST 0.012

/* From distance to weight. Fitted. */
#define AK_NEAR_ENOUGH 0.25 /* Distances under this are hardly told apart. */
#define AK_SHARPNESS 0.14
#define AK_FAINT 0.01 /* of the nearest match's weight: fainter ones are not worth replaying */

/* Moments from the same place. Fitted. */
#define AK_PLACE_TRAITS 0.35  /* The share of the distance in movement that also counts. */
#define AK_PLACE_TRUST 0.35   /* The weight of a perfect match, against all like moments together. \
                               */
#define AK_PLACE_CROWD 0.1    /* How soon further matches stop adding weight. */
#define AK_PLACE_OFFSET 0.8   /* The share of today's offset from the old line that lasts. */
#define AK_PLACE_FORECAST 0.5 /* The same, for the difference between the two forecasts. */

/* Rehearsal. Fitted. */
#define AK_AGREEMENT 1 /* radii squared */
#define AK_TRAIT_RATE 2.5
#define AK_SHARPNESS_RATE 0.4
#define AK_PLACE_RATE 0.15
#define AK_LUCK 0.08 /* Agreement below this teaches little, as nothing would have hit. */
#define AK_PLACE_LUCK 0.035
#define AK_TASTE_RANGE 50 /* How far a taste may go either way, so that it can also come back. */

/* The lead stands if, in this share of like moments, it came within so many radii. */
#define AK_LEAD_SURE 0.9
#define AK_LEAD_HELD 0.25

/* The vote's kernel: so many hit radii, plus a share of the scatter. Fitted. */
#define AK_VOTE_WIDTH 1.9
#define AK_VOTE_BLUR 1.3

#endif
