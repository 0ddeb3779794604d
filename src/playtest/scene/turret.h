/* One turret in play: a shooter of the library's, which has the trigger. */
#ifndef SCENE_TURRET_H
#define SCENE_TURRET_H

#include "playtest/scene/hit_rate.h"
#include "playtest/scene/scene.h"
#include "playtest/scene/shots.h"
#include "playtest/scene/timeline.h"

typedef struct Turret {
    int id; /* Picks its colour and shape, and outlasts the removal of others. */
    aim_behaviour behaviour;
    aim_shooter shooter;
    aim_target body; /* So that the others can tell when it is in their line of fire. */
    double health;

    long wakes_at, rests_until; /* Steps. */
    int volleys;                /* Of its weapon's burst so far. */
    double fired_at;
    aim_action action;   /* The last step's. Its arrays are gone once another turret acts. */
    double pace;         /* What that step added to the action's progress. */
    aim_explanation why; /* Of the last volley that it aimed or tracked. */
    aim_shot preview;
    Timeline timeline;
    HitRate hit_rate;
} Turret;

/* It has no shooter until turret_restart. `index`, its place in the scene, delays its first shot.
 */
Turret turret_new(int id, int index, const TurretDef *def, const Moment *now);

/* Gives it a new `self`, engagement and hit rate, and its starting health. */
void turret_restart(Turret *turret, const TurretDef *def, aim_behaviour behaviour,
                    const Moment *now);

/* Hands the def's params to the library. False names a param that it refused. */
bool turret_apply(const Turret *turret, const TurretDef *def, aim_world *world, Message *why);

bool turret_sees(const TurretDef *def, const Body *body, const Moment *now);
void turret_preview(Turret *turret, const TurretDef *def, const Moment *now);
Vec turret_barrel(const Turret *turret);       /* The way that it points. */
bool turret_only_tracks(const Turret *turret); /* In the coming step. */

void turret_observe(Turret *turret, const TurretDef *def, const Moment *now);
void turret_act(Turret *turret, const TurretDef *def, const Moment *now); /* Sets its `action`. */

/* One of that action's shots, ready to be launched. */
Shot turret_shot(const Turret *turret, const TurretDef *def, int index, const Moment *now);

#endif
