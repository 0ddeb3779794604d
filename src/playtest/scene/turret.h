/* One turret in play: a shooter of the library's, which has the trigger. */
#ifndef SCENE_TURRET_H
#define SCENE_TURRET_H

#include "playtest/scene/hit_rate.h"
#include "playtest/scene/scene.h"
#include "playtest/scene/shots.h"
#include "playtest/scene/timeline.h"

typedef enum Presence {
    TURRET_AWAITED, /* Its wave is still to come. */
    TURRET_PRESENT,
    TURRET_DEAD,
    TURRET_GONE /* Its wave ran out of time. */
} Presence;

typedef struct Turret {
    int id; /* Picks its colour and shape, and outlasts the removal of others. */
    aim_behaviour behaviour;
    aim_shooter shooter;
    aim_target body; /* So that the others can tell when it is in their line of fire. */
    Presence presence;
    Vec position, previous; /* Now, and a step ago. */
    int next_stop;
    Vec waypoint;                    /* Where it is walking to. */
    double health;                   /* From 0 to 1. */
    double came_at, hit_at, died_at; /* The last time for each. */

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

static inline bool turret_is_present(const Turret *turret) {
    return turret->presence == TURRET_PRESENT;
}

static inline bool turret_telegraphs(const Turret *turret) {
    return turret->action.phase == AIM_TRACKING || turret->action.phase == AIM_LOCKED;
}

static inline Vec turret_velocity(const Turret *turret) {
    return ak_scale(ak_sub(turret->position, turret->previous), STEPS_PER_SECOND);
}

/* It is awaited, and has no shooter until turret_restart. */
Turret turret_new(int id, const TurretDef *def);

/* Brings it on at its start. `index`, its place in the scene, delays its first shot. Restart it. */
void turret_enter(Turret *turret, int index, const TurretDef *def, const Moment *now);
void turret_leave(Turret *turret, Presence presence, const Moment *now);
void turret_hurt(Turret *turret, const TurretDef *def, double damage, const Moment *now);

/* Gives it a new `self`, engagement and hit rate, and its starting health. Apply its params. */
void turret_restart(Turret *turret, const TurretDef *def, aim_behaviour behaviour,
                    const Moment *now);

/* Hands the def's params to the library. False names a param that it refused. */
bool turret_apply(const Turret *turret, const TurretDef *def, aim_world *world, Message *why);

bool turret_sees(const Turret *turret, const Body *body, const Moment *now);
void turret_preview(Turret *turret, const TurretDef *def, const Moment *now);
Vec turret_barrel(const Turret *turret);       /* The way that it points. */
bool turret_only_tracks(const Turret *turret); /* In the coming step. */

/* The body that it is attacking, or else yours. */
const Body *turret_foe(const Turret *turret, const Moment *now);

void turret_observe(Turret *turret, const TurretDef *def, const Moment *now);
void turret_act(Turret *turret, const TurretDef *def, const Moment *now); /* Sets its `action`. */

/* One of that action's shots, ready to be launched. */
Shot turret_shot(const Turret *turret, const TurretDef *def, int index, const Moment *now);

#endif
