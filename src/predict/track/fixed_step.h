/* Finds the steps of a game that moves its targets on a fixed step but is observed once a frame.
 *
 * A game that steps at 50 Hz and draws at 60 Hz shows no move in every sixth frame. Taken at the
 * frames' times, a steady run would seem to stop and start. The clock here works out when the
 * game's steps really happened, so that observe.c can store each sample at that time.
 *
 * In this file a "step" is a step of the game, and a "move" is what one frame shows. */
#ifndef AK_FIXED_STEP_H
#define AK_FIXED_STEP_H

#include "base/serializer.h"
#include "math/vec.h"

enum { AK_MOVES = 64 }; /* The moves that the clock remembers. */

#define AK_LONGEST_PERIOD 0.21 /* seconds: a game that steps at 5 Hz, with some slack */

/* A frame that showed a new position. */
typedef struct ak_move {
    double seen;           /* The frame's time. */
    double frame;          /* The seconds since the frame before. */
    double length_squared; /* Of the distance moved; 0 if that is not known, as at a teleport. */
    uint32_t first, last;  /* The numbers of the steps that made the move, modulo 2^32. */
    bool swerves; /* The direction changed sharply, as it often does if positions are rounded. */
} ak_move;

typedef struct ak_step_clock {
    double period; /* The seconds that a step takes, or 0 while no fixed step has been found. */

    /* While there is no period, moves are recorded only for a time after an uneven move. */
    ak_move latest;          /* The last move, whether or not it was recorded. */
    uint32_t moves_to_watch; /* How many more moves will be recorded. */

    uint32_t newest, count; /* The slot of the newest move in `moves`, and how many there are. */
    uint32_t step;          /* The number of the newest step. */
    double time;            /* The time of the newest step. */
    /* The longest that a frame went on showing a position after the next step was due, in steps. */
    double lateness;
    double advantage;    /* How much steadier the recent speed has been by steps than by frames. */
    double swerve_share; /* The share of recent moves that changed direction sharply. */
    aim_vec3 stride;     /* The newest recorded move, as a vector. */
    ak_move moves[AK_MOVES];
} ak_step_clock;

static inline const ak_move *ak_clock_move(const ak_step_clock *clock, uint32_t age) {
    return &clock->moves[(clock->newest - age) % AK_MOVES];
}

static inline double ak_clock_time_of(const ak_step_clock *clock, uint32_t step) {
    return clock->time - (clock->step - step) * clock->period;
}

static inline void ak_clock_forget(ak_step_clock *clock) {
    clock->period = 0;
    clock->count = 0;
    clock->latest = (ak_move){0};
}

/* Whether a move is so few cells of a grid long that each cell could pass for a step. */
bool ak_is_few_cells(double length_squared, double grid);

/* Describes a frame's move, which is `stride`. Call it only once for each move, since it also
 * updates the clock's `stride` and `swerve_share`. `grid` is from ak_noise_grid. */
ak_move ak_clock_measure_move(ak_step_clock *clock, aim_vec3 stride, double seen, double frame,
                              double grid);

/* ---- While there is no period ---- */

/* Whether the speed, as timed by frames, changed abruptly or paused between two moves. */
static inline bool ak_is_uneven(const ak_move *before, const ak_move *move) {
    static const double same_time = 1e-8; /* seconds */
    static const double abrupt = 1.1;     /* A ratio of squared speeds: a change of 5 %. */
    double was = before->length_squared * move->frame * move->frame;
    double is = move->length_squared * before->frame * before->frame;
    return is > abrupt * was || was > abrupt * is ||
           move->seen - move->frame > before->seen + same_time;
}

/* Call this for every move. Returns whether this move or a recent move was uneven, in which case
 * pass the move on to ak_clock_search. On smooth motion, this check is all that the clock costs. */
static inline bool ak_clock_should_watch(ak_step_clock *clock, double seen, double frame,
                                         double length_squared) {
    ak_move move = {seen, frame, .length_squared = length_squared};
    if (ak_is_uneven(&clock->latest, &move)) {
        if (clock->moves_to_watch == 0 && clock->latest.frame > 0) {
            clock->moves[clock->newest] = clock->latest;
            clock->count = 1;
            clock->stride = ak_vec(0, 0, 0);
        }
        clock->moves_to_watch = AK_MOVES;
    } else if (clock->moves_to_watch > 0) {
        clock->moves_to_watch--;
    }
    clock->latest.seen = move.seen;
    clock->latest.frame = move.frame;
    clock->latest.length_squared = move.length_squared;
    return clock->moves_to_watch > 0;
}

/* Records a move, and returns true if a period now explains the latest moves. The clock then keeps
 * only those moves, with their steps numbered. `on_grid` says that positions seem to be rounded. */
bool ak_clock_search(ak_step_clock *clock, ak_move move, bool on_grid);

/* ---- While there is a period ---- */

/* Numbers the steps of a move, records the move and adjusts the period. Returns false, and forgets
 * the period, if the moves have stopped fitting it. */
bool ak_clock_follow(ak_step_clock *clock, ak_move move);

/* Whether each step of the move before the newest went one cell of this grid, and the steps of the
 * newest did not. A run along a grid passes for fixed steps only until its speed changes. */
bool ak_clock_left_cells(const ak_step_clock *clock, double grid);

/* Call this for a frame that shows no move. Returns true, and advances the clock, if a step must
 * have happened by now. That means that the target is really standing still. */
bool ak_clock_rest(ak_step_clock *clock, double time);

void ak_clock_serialize(ak_step_clock *clock, ak_serializer *io);

#endif
