/* One shooter's turn at one target: what its script is told, and what comes of the answer. */
#ifndef AK_TURN_H
#define AK_TURN_H

#include "world/level.h"

/* It points into itself, so it must stay where it is. */
typedef struct ak_turn {
    aim_world *world;
    ak_shooter *shooter;
    ak_script *script; /* Or NULL. */
    ak_bound_level bound;
    ak_call call;
} ak_turn;

/* The target must be live. It is visible unless the pose says otherwise. */
void ak_turn_begin(ak_turn *turn, aim_world *world, ak_shooter *shooter, aim_target target,
                   const aim_pose *pose, const aim_weapon *weapon);

/* For :attack(), :choose() and :ended(), which belong to no volley: keys their draws and claims. */
void ak_turn_key(ak_turn *turn, uint64_t key);

/* Makes this the next volley at the target, or with `continues`, more of the last. Unless it is a
 * preview, that is counted. */
void ak_turn_begin_volley(ak_turn *turn, bool remembers, bool continues, bool preview);

/* Runs :aim() for one pellet. Unless it is a preview, commits its claims and shared numbers, and if
 * it fires, its dial and its damage, and fills in *sender. `explanation` may be NULL. */
void ak_turn_aim(ak_turn *turn, int pellet, aim_explanation *explanation, aim_shot *shot,
                 ak_sender *sender);

/* Commits the claims and shared numbers of a call that succeeded. */
void ak_turn_commit(ak_turn *turn);

/* Whether the host's ray cast finds no wall between the shooter and the target. */
bool ak_turn_has_sight(const ak_turn *turn);

#endif
