/* The learner's constants, which are the same for every game.
 *
 * Those marked "fitted" came from a random search for the most hits on recorded people, robots and
 * karts, and are given to two digits. Lengths are in the target's radii. A target's "usual speed"
 * is its root mean square speed. model.h explains the other terms. */
#ifndef AK_LEARNER_CONSTANTS_H
#define AK_LEARNER_CONSTANTS_H

/* ---- Time and memory ---- */

/* The learner's ticks a second. It stores a moment at each. Rates of 24 and 32 gave no more hits,
 * and fill the memory sooner. */
#define AK_TICK_RATE 16.0
enum { AK_LONGEST_REPLAY = 128 }; /* ticks: eight seconds, which is longer than most lobs fly */
#define AK_LONGEST_STEP 1.0       /* seconds: a longer step between samples is taken as a gap */

/* A floor under the usual speed, in radii a second, so that dividing by the usual speed is safe. */
#define AK_LEAST_USUAL_SPEED 1e-3

/* The ticks from one training of likeness to the next. Training is most of the cost of observing.
 */
#define AK_TRAINING_TICKS 8

/* The past holds 192 s of moments, in blocks that are searched one at a time. */
enum { AK_BLOCK = 128, AK_BLOCKS = 24, AK_MOMENTS = AK_BLOCK * AK_BLOCKS };

/* ---- The forecast. Fitted. ---- */

/* With little evidence, the forecast is pulled toward a cautious lead. AK_RIDGE is the strength of
 * that pull, in usual speeds squared. The other two are the shares that the cautious lead takes off
 * the target's speed and off its turn. */
#define AK_RIDGE 1.1
#define AK_DOUBT_SPEED 0.44
#define AK_DOUBT_TURN 0.36

#define AK_POOLING 0.27 /* The share of another axis's evidence that each axis's fit also uses. */

/* The squared error, in usual speeds, that halves a moment's weight in the fit. */
#define AK_OUTLIER 0.24

/* ---- The distance between two moments. Fitted. ----
 *
 * Each weight is what a squared difference in one column adds to the distance, before training has
 * changed it. Speeds and positions are first divided by the usual speed. */

#define AK_WEIGHT_SPEED 18
#define AK_WEIGHT_AHEAD0 390
#define AK_WEIGHT_AHEAD1 1.8
#define AK_WEIGHT_AHEAD2 0.73
#define AK_WEIGHT_AHEAD3 0.56
#define AK_WEIGHT_KICK 10
#define AK_WEIGHT_TURNING 0.12
#define AK_WEIGHT_TURNED 0.042
#define AK_WEIGHT_SINCE_IMPACT 0.077
#define AK_WEIGHT_CLEARANCE 0.69
#define AK_WEIGHT_TURN 0.017
#define AK_WEIGHT_LEFT0 54
#define AK_WEIGHT_LEFT1 3.8
#define AK_WEIGHT_LEFT2 1.4
#define AK_WEIGHT_LEFT3 0.49
#define AK_WEIGHT_PLACE 14
#define AK_WEIGHT_PLACE_VELOCITY 16
#define AK_WEIGHT_CLIMB 5    /* For a walker's upward speed. */
#define AK_WEIGHT_AIRBORNE 3 /* For one moment being in the air and the other on the ground. */

/* Added to the distance of a moment that is taken with left and right swapped. */
#define AK_MIRROR_COST 0.02

/* ---- A candidate's weight, from its moment's distance. Fitted. ---- */

#define AK_NEAR_ENOUGH 0.14 /* Distances under this count as nearly the same. */

/* How fast the weight falls as the distance grows past the nearest moment's. */
#define AK_SHARPNESS 0.052

/* A candidate with under this share of the best one's weight is left out. */
#define AK_FAINT 0.03

/* ---- Candidates from moments at the same place. Fitted. ---- */

/* A moment's distance by place also includes this share of its distance by movement. */
#define AK_PLACE_FEATURES 0.34

/* A perfect match's weight, where all the moments of like movement weigh 1. */
#define AK_PLACE_TRUST 0.75

/* The larger this is, the less each further match adds to the total weight. */
#define AK_PLACE_CROWD 0.21

/* The share of the target's present offset from its old path that it keeps. */
#define AK_PLACE_OFFSET 0.86

/* A candidate is moved by this share of the difference between the present forecast and the
 * forecast for the candidate's past moment. */
#define AK_PLACE_FORECAST 0.44

/* A walker's candidate has a height between the course's rise and its own rise, which is the rise
 * that followed its past moment. These are the shares of its own rise, for a moment of like
 * movement and for a moment at the same place. */
#define AK_ALIKE_RISE 0.5
#define AK_PLACE_RISE 0.8

/* A moment that is this many radii higher or lower than the target was on another floor. */
#define AK_PLACE_STOREY 4

/* ---- The map. Fitted. ---- */

#define AK_MAP_CELL 2.7   /* The width of a cell, in radii. */
#define AK_MAP_FAMILIAR 2 /* The count of visits that gives a place a familiarity of one half. */

/* A candidate's weight is multiplied by 1 + this times the familiarity of the place where it ends.
 */
#define AK_MAP_FAVOUR 3.3

/* The seconds ahead of the target at which old paths are looked for. */
#define AK_MAP_LOOKAHEAD 0.26

/* The count of visits at which the old paths' direction is half believed. */
#define AK_MAP_DOUBT 3.1

/* Scales the old paths' pull to the size of the forecast's other terms. */
#define AK_MAP_PULL 0.55

/* ---- Training of likeness. Fitted. ---- */

/* The squared error, in radii, at which a candidate's agreement with the truth is down to 1/4. */
#define AK_AGREEMENT 0.65

/* The learning rates for the features' weights, for the sharpness and for the trust in place. */
#define AK_FEATURE_RATE 2
#define AK_SHARPNESS_RATE 0.91
#define AK_PLACE_RATE 0.17

/* When the candidates' agreement is below these, no aim would have hit, so the steps are made
 * smaller. The first is for the features and the sharpness, and the second for the trust in place.
 */
#define AK_LUCK 0.053
#define AK_PLACE_LUCK 0.015

/* A learned factor stays between 1/50 and 50, so that it can recover when the target's habits
 * change. */
#define AK_FACTOR_RANGE 50

/* ---- The guess ---- */

/* The lead is kept if it came within AK_LEAD_HELD radii in a share AK_LEAD_SURE of the like
 * moments. */
#define AK_LEAD_SURE 0.9
#define AK_LEAD_HELD 0.25

/* The same for a walker in the air. The forecast is fitted mostly to moves on the ground, which few
 * games allow in the air, so the lead is kept unless it has usually missed, and the candidates
 * are within AK_SCATTER_IN_AIR radii of their mean on average. */
#define AK_LEAD_SURE_IN_AIR 0.15
#define AK_LEAD_HELD_IN_AIR 1
#define AK_SCATTER_IN_AIR 2

/* A candidate's vote reaches AK_VOTE_WIDTH times the radius of a hit, plus about AK_VOTE_BLUR times
 * the candidates' scatter. Fitted. */
#define AK_VOTE_WIDTH 2.1
#define AK_VOTE_BLUR 0.86

/* This share of a blast counts toward the radius of a hit, so that with its blur a vote reaches
 * about as far as the blast does. */
#define AK_VOTE_BLAST 0.3

/* The weight of the forecast's own vote, where all the moments of like movement weigh 1. Fitted. */
#define AK_VOTE_FORECAST 0.29

#endif
