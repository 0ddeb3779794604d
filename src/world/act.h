/* One call of aim_shooter_act that has more to do than wait. */
#ifndef AK_ACT_H
#define AK_ACT_H

#include "world/turn.h"

typedef struct ak_act {
    aim_world *world;
    ak_shooter *shooter;
    const aim_pose *pose;
    aim_status status;
    aim_target looked_at; /* In this call, and... */
    bool visible;         /* ...whether it was seen. */
    int aimed;            /* Pellets. */
} ak_act;

/* Notes whether the shooter sees its target. */
void ak_act_look(ak_act *act);

/* Begins a turn at the shooter's target, with its sight of it. */
void ak_act_begin_turn(ak_act *act, ak_turn *turn, const aim_weapon *weapon);

/* Keeps the worse news: a refusal, then a script's fault, then the latest aim's. */
void ak_act_report(ak_act *act, aim_status status);

#endif
