/* The learner's one setting for all games.
 *
 * Those marked "fitted" came from a random search for hits on recorded people, robots and karts,
 * and are given to two digits. A pace is the target's root mean square speed. */
#ifndef AK_LEARNER_SETTINGS_H
#define AK_LEARNER_SETTINGS_H

/* Moments kept a second. 24 and 32 hit no more, and fill the archive sooner. */
#define AK_TICK_RATE 16.0
enum { AK_LONGEST_REPLAY = 128 }; /* ticks: eight seconds, which outlasts most lobs */
#define AK_LONGEST_STEP 1.0       /* seconds: what happened during a longer one is unknown */
#define AK_SLOWEST_PACE 1e-3      /* radii a second: a floor under the divisions by pace */
#define AK_REHEARSAL_TICKS 8      /* Between rehearsals, which are most of the cost of observing. */

/* The archive: 192 s of moments, searched a block at a time. */
enum { AK_BLOCK = 128, AK_BLOCKS = 24, AK_MOMENTS = AK_BLOCK * AK_BLOCKS };

/* The forecast. Fitted. */
#define AK_RIDGE 1.1        /* paces squared: the pull toward a lead that, for want of evidence, */
#define AK_DOUBT_SPEED 0.44 /* takes this share off the speed */
#define AK_DOUBT_TURN 0.36  /* and this share off the turn */
#define AK_POOLING 0.27     /* The share of another axis's evidence that each axis takes. */
#define AK_OUTLIER 0.24     /* paces squared: the miss that halves a moment's weight */

/* What a squared difference costs at first; for velocities, per pace squared. Fitted. */
#define AK_WEIGHT_SPEED 18
#define AK_WEIGHT_AHEAD0 390
#define AK_WEIGHT_AHEAD1 1.8
#define AK_WEIGHT_AHEAD2 0.73
#define AK_WEIGHT_AHEAD3 0.56
#define AK_WEIGHT_KICK 10
#define AK_WEIGHT_TURNING 0.12
#define AK_WEIGHT_TURNED 0.042
#define AK_WEIGHT_CALM 0.077
#define AK_WEIGHT_CLEARANCE 0.69
#define AK_WEIGHT_TURN 0.017
#define AK_WEIGHT_LEFT0 54
#define AK_WEIGHT_LEFT1 3.8
#define AK_WEIGHT_LEFT2 1.4
#define AK_WEIGHT_LEFT3 0.49
#define AK_WEIGHT_PLACE 14
#define AK_WEIGHT_COURSE 16
#define AK_WEIGHT_CLIMB 5 /* This and the next are for a body that walks and jumps. */
#define AK_WEIGHT_AIRBORNE 3
#define AK_MIRROR_COST 0.02

/* From distance to weight. Fitted. */
#define AK_NEAR_ENOUGH 0.14 /* Distances under this are hardly told apart. */
#define AK_SHARPNESS 0.052
#define AK_FAINT 0.03 /* of the nearest match's weight: fainter ones are not worth replaying */

/* Moments from the same place. Fitted. */
#define AK_PLACE_TRAITS 0.34   /* The share of the distance in movement that also counts. */
#define AK_PLACE_TRUST 0.75    /* The weight of a perfect match, against all like moments. */
#define AK_PLACE_CROWD 0.21    /* How soon further matches stop adding weight. */
#define AK_PLACE_OFFSET 0.86   /* The share of today's offset from the old line that lasts. */
#define AK_PLACE_FORECAST 0.44 /* The same, for the difference between the two forecasts. */

/* The share of its own rise that a future keeps, for a body that walks. Fitted. */
#define AK_ALIKE_RISE 0.5
#define AK_PLACE_RISE 0.8
#define AK_PLACE_STOREY 4 /* radii: a moment this much higher or lower was on another floor */

/* The map. Fitted. */
#define AK_MAP_CELL 2.7       /* radii */
#define AK_MAP_TRODDEN 2      /* The visits that make ground half trodden. */
#define AK_MAP_FAVOUR 3.3     /* The further weight of a future that ends on trodden ground. */
#define AK_MAP_LOOKAHEAD 0.26 /* seconds */
#define AK_MAP_DOUBT 3.1      /* The visits at which the paths' direction is half believed. */
#define AK_MAP_PULL 0.55      /* Brings the pull to the size of the forecast's other terms. */

/* Rehearsal. Fitted. */
#define AK_AGREEMENT 0.65 /* radii squared */
#define AK_TRAIT_RATE 2
#define AK_SHARPNESS_RATE 0.91
#define AK_PLACE_RATE 0.17
#define AK_LUCK 0.053 /* Agreement below this teaches little, as nothing would have hit. */
#define AK_PLACE_LUCK 0.015
#define AK_FACTOR_RANGE 50 /* How far a factor may go either way, so that it can come back. */

/* The lead stands if, in this share of like moments, it came within so many radii. */
#define AK_LEAD_SURE 0.9
#define AK_LEAD_HELD 0.25

/* The vote's kernel: so many hit radii, plus a share of the scatter. Fitted. */
#define AK_VOTE_WIDTH 2.1
#define AK_VOTE_BLUR 0.86

/* The forecast's own vote, against all like moments together. Fitted. */
#define AK_VOTE_FORECAST 0.29

#endif
