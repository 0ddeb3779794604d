/* shot:accuracy(): holds a hit rate by choosing, for each shot, between a true aim (the aim that
 * the script planned) and a near miss. */
#ifndef AK_ACCURACY_H
#define AK_ACCURACY_H

#include "base/serializer.h"

enum { AK_ACCURACY_GROUPS = 8 };

/* How the shots of one shooter, or of one group, have gone under shot:accuracy(). It starts as all
 * zeroes. In the four counts, older shots weigh less. */
typedef struct ak_accuracy {
    double rate;   /* The hit rate that was last asked for. */
    double owed;   /* Hits that the rate calls for, less those landed or expected in flight. */
    double credit; /* The fraction of a true aim that is carried over to the next shot. */
    double true_aims, true_hits;
    double near_misses, near_miss_hits; /* Each near miss counts as its `exposure`. */
    uint32_t streak;                    /* True aims that have hit in a row. */
    uint32_t shots;                     /* Counted only until a shooter has left its group. */
} ak_accuracy;

/* The shooters at one target that ask for about the same rate, with about the same shot speed. */
typedef struct ak_accuracy_group {
    ak_accuracy accuracy;
    double speed;
    double earlier_rate; /* The rate that was asked for before accuracy.rate. */
    uint64_t last_used;  /* ak_accuracy_groups.shots at the group's latest shot; 0 if unused. */
    uint16_t generation; /* Goes up when the slot is given to another group. */
} ak_accuracy_group;

/* A target's groups. It starts as all zeroes. */
typedef struct ak_accuracy_groups {
    uint64_t shots;
    ak_accuracy_group slots[AK_ACCURACY_GROUPS];
} ak_accuracy_groups;

/* What was expected of one shot. The shot carries this until its outcome is known. */
typedef struct ak_shot_odds {
    float rate;
    float expected; /* The shot's chance of hitting. */
    float exposure; /* A near miss's risk of being run into, where no gap is 1. 0 for a true aim. */
    bool counted;   /* False if shot:accuracy() had no say in the shot. */
    uint8_t slot;   /* Of the shooter's group, from 1; or 0 for none. */
    uint16_t generation; /* Of that slot, when the shot was aimed. */
} ak_shot_odds;

/* What shot:accuracy() decided for one shot. */
typedef struct ak_accuracy_choice {
    ak_shot_odds odds;
    double credit; /* What ak_accuracy.credit becomes if the shot is fired. */
    double gap;    /* For a near miss, in radii. */
    double speed;  /* Of the shot, to find its group by. */
    bool true_aim;
    bool out_of_reach; /* No mix of true aims and near misses gives the rate. */
} ak_accuracy_choice;

/* Decides one shot for the shooter whose accuracy is `own`. It changes nothing, so that a preview
 * can ask. `draw` is a random number in [0, 1). */
ak_accuracy_choice ak_accuracy_choose(const ak_accuracy_groups *groups, const ak_accuracy *own,
                                      double rate, const aim_weapon *weapon, double draw);

/* Counts a choice whose shot is fired, and returns the odds for that shot to carry. */
ak_shot_odds ak_accuracy_commit(ak_accuracy_groups *groups, ak_accuracy *own,
                                const ak_accuracy_choice *choice);

/* These count a shot's outcome, for its shooter and for its group. They are separate because the
 * shooter or the target may be gone by then. */
void ak_accuracy_settle(ak_accuracy *accuracy, ak_shot_odds odds, aim_outcome outcome);
void ak_accuracy_groups_settle(ak_accuracy_groups *groups, ak_shot_odds odds, aim_outcome outcome);

void ak_accuracy_serialize(ak_accuracy *accuracy, ak_serializer *io);
void ak_accuracy_groups_serialize(ak_accuracy_groups *groups, ak_serializer *io);
void ak_shot_odds_serialize(ak_shot_odds *odds, ak_serializer *io);

#endif
