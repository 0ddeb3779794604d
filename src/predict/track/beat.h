/* Finds the steps of a game that moves on a fixed step and is observed once a frame. */
#ifndef AK_BEAT_H
#define AK_BEAT_H

#include "base/serializer.h"
#include "math/vec.h"

enum { AK_MOVES = 64 };

#define AK_LONGEST_BEAT 0.21 /* seconds: 5 Hz, with some slack */

/* A frame that showed a new position. */
typedef struct ak_move {
    double seen, frame; /* Its time, and the seconds since the frame before. */
    double square;      /* Of the distance moved. */
    /* The move was made by these steps of the game. They are counted modulo 2^32. */
    uint32_t first, last;
    bool swerves; /* From the move before, as rounded positions do all the time. */
} ak_move;

typedef struct ak_beat {
    double period;    /* Seconds a step, or 0 while the motion shows none. */
    ak_move latest;   /* While there is none. */
    uint32_t suspect; /* For how many more moves one is looked for. */
    uint32_t newest, count;
    uint32_t step;    /* The newest step's number... */
    double time;      /* ...and its time. */
    double overstay;  /* The most that a position has been shown past the next step, in steps. */
    double advantage; /* How much steadier the speed has been by steps than by frames, of late. */
    double swerving;  /* The share of moves that have, of late. */
    aim_vec3 stride;  /* The newest move. */
    ak_move moves[AK_MOVES];
} ak_beat;

static inline const ak_move *ak_beat_move(const ak_beat *beat, uint32_t age) {
    return &beat->moves[(beat->newest - age) % AK_MOVES];
}

static inline double ak_beat_time_of(const ak_beat *beat, uint32_t step) {
    return beat->time - (beat->step - step) * beat->period;
}

static inline void ak_beat_forget(ak_beat *beat) {
    beat->period = 0;
    beat->count = 0;
    beat->latest = (ak_move){0};
}

/* Whether the speed, by frames, changed abruptly from one move to the next. */
static inline bool ak_beat_stumbles(const ak_move *before, const ak_move *move) {
    static const double same_time = 1e-8 /* seconds */, abrupt = 1.1; /* squared: 5 % */
    double was = before->square * move->frame * move->frame;
    double is = move->square * before->frame * before->frame;
    return is > abrupt * was || was > abrupt * is ||
           move->seen - move->frame > before->seen + same_time;
}

/* Whether this move is worth noting. Most motion is smooth, and this is all that it costs. */
static inline bool ak_beat_suspects(ak_beat *beat, ak_move move) {
    if (ak_beat_stumbles(&beat->latest, &move)) {
        if (beat->suspect == 0 && beat->latest.frame > 0) {
            beat->moves[beat->newest] = beat->latest;
            beat->count = 1;
            beat->stride = ak_vec(0, 0, 0);
        }
        beat->suspect = AK_MOVES;
    } else if (beat->suspect > 0) {
        beat->suspect--;
    }
    beat->latest.seen = move.seen;
    beat->latest.frame = move.frame;
    beat->latest.square = move.square;
    return beat->suspect > 0;
}

/* Describes the move that a frame shows. Call it once for each. */
static inline ak_move ak_beat_measure(ak_beat *beat, aim_vec3 stride, double seen, double frame) {
    static const double straight = 0.9; /* the squared cosine of 18 degrees */
    double square = ak_dot(stride, stride), along = ak_dot(stride, beat->stride);
    bool swerves = along * fabs(along) < straight * square * ak_dot(beat->stride, beat->stride);
    beat->stride = stride;
    beat->swerving =
        ak_unless_faded(beat->swerving + (swerves - beat->swerving) * (1.0 / AK_MOVES));
    return (ak_move){seen, frame, square, .swerves = swerves};
}

/* Notes a move while there is no period. Returns whether ak_beat_find is worth a try. */
static inline bool ak_beat_note(ak_beat *beat, ak_move move) {
    bool stumbles = beat->count > 0 && ak_beat_stumbles(ak_beat_move(beat, 0), &move);
    beat->newest = (beat->newest + 1) % AK_MOVES;
    beat->count += beat->count < AK_MOVES;
    beat->moves[beat->newest] = move;
    return stumbles;
}

/* Looks for a period that explains the latest moves. If so, keeps only those, with their steps.
 * `on_grid`: the positions seem to be rounded. */
bool ak_beat_find(ak_beat *beat, bool on_grid);

/* Counts the steps of a move and adjusts the period; `square` is 0 for a move of unknown length.
 * Returns false, and forgets all, if the game has left the beat. */
bool ak_beat_follow(ak_beat *beat, ak_move move);

/* For a frame with no move: returns whether a step has surely passed, and counts it if so. */
bool ak_beat_rest(ak_beat *beat, double time);

void ak_beat_serialize(ak_beat *beat, ak_serializer *io);

#endif
