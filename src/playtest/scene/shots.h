/* The shots in the air, and the last ones to have ended. */
#ifndef SCENE_SHOTS_H
#define SCENE_SHOTS_H

#include "playtest/scene/moment.h"
#include "playtest/scene/weapons.h"

enum { MAX_SHOTS = 16384 }; /* Sixteen of the largest volleys that the library gives. */

typedef enum Outcome {
    SHOT_OPEN,
    SHOT_HIT,
    SHOT_MISSED,
    SHOT_WALLED,
    SHOT_BLOCKED, /* By a body that it was not fired at. */
    SHOT_WASTED,  /* Its target died first. */
    SHOT_VOID
} Outcome;

typedef struct Shot {
    long serial; /* From 1; 0 is an empty slot. */
    int turret;  /* Its id. */
    int body;    /* The one that it was fired at. */
    bool alone;  /* It is no pellet among many, nor part of a burst. */
    Weapon weapon;
    aim_shot aim;
    aim_explanation why; /* Only one pellet of a volley has any stages. */
    double fired_at;

    bool flying; /* A miss flies on, harmless to its target, and a shell until it lands. */
    double stopped_at;
    Vec stop;
    uint32_t struck; /* A bit for each body that it has hit. */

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
    long last_stopped; /* No shot up to this serial is flying. */
} Shots;

/* The slot that the next shot will take, which may hold an old one. */
Shot *shots_next(Shots *shots);
Shot *shots_add(Shots *shots, const Shot *shot);         /* Gives it a serial. */
const Shot *shots_find(const Shots *shots, long serial); /* NULL once it has been forgotten. */
int shots_used(const Shots *shots);                      /* Later slots are empty. */

/* Each of these may give the shot its outcome, and add to those that it has struck. */
void shot_launch(Shot *shot, const Moment *now);
void shot_fly(Shot *shot, const Moment *now); /* Through the step that ends now. */
void shot_decide(Shot *shot, const Moment *now, Outcome outcome); /* Unless it has one. */

aim_outcome shot_result(const Shot *shot); /* Its outcome, as the library is told. */
Vec shot_position(const Shot *shot, double time);
Vec shot_side(const Shot *shot); /* Where it passed: x to the player's right, y ahead. */

#endif
