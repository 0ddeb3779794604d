/* The shots in the air, and the last ones to have ended. */
#ifndef SCENE_SHOTS_H
#define SCENE_SHOTS_H

#include "playtest/scene/moment.h"
#include "playtest/scene/weapons.h"

enum { MAX_SHOTS = 1024 }; /* Over twice what a full field of shotguns keeps in the air. */

typedef enum Outcome { SHOT_OPEN, SHOT_HIT, SHOT_MISSED, SHOT_WALLED, SHOT_VOID } Outcome;

typedef struct Shot {
    long serial; /* From 1; 0 is an empty slot. */
    int turret;  /* Its id. */
    const Weapon *weapon;
    aim_shot aim;
    aim_explanation why;
    double fired_at;

    bool flying; /* A miss flies on, harmlessly, and a shell until it lands. */
    double stopped_at;
    Vec stop;

    Outcome outcome;
    double judged_at;
    bool refereed;       /* There is a verdict so far... */
    aim_verdict verdict; /* ...which has its closest pass... */
    Vec player_at_pass;  /* ...and this is where the player was then... */
    double pass_heading; /* ...and which way it faced. */
} Shot;

typedef struct Shots {
    Shot at[MAX_SHOTS]; /* A ring, by serial. */
    long last_serial;
} Shots;

Shot *shots_add(Shots *shots, const Shot *shot);         /* Gives it a serial. */
const Shot *shots_find(const Shots *shots, long serial); /* NULL once it has been forgotten. */
int shots_used(const Shots *shots);                      /* Later slots are empty. */

/* Each of these returns true if the shot has just got its outcome. */
bool shot_launch(Shot *shot, const Moment *now);
bool shot_fly(Shot *shot, const Moment *now); /* Through the step that ends now. */
bool shot_void(Shot *shot, const Moment *now);

Vec shot_position(const Shot *shot, double time);
Vec shot_side(const Shot *shot); /* Where it passed: x to the player's right, y ahead. */

#endif
