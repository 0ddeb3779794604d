/* The player: its body, and its two styles of movement. */
#ifndef SCENE_PLAYER_H
#define SCENE_PLAYER_H

#include "playtest/scene/field.h"

#define PLAYER_RADIUS 14.0
#define PLAYER_SPEED 220.0
#define PLAYER_TURN_RATE 3.2                /* Radians a second, when steering. */
#define JUMP_STEP (3 * PLAYER_SPEED * STEP) /* A longer step is a jump, as the library has it. */

typedef enum Movement { MOVE_STRAFE, MOVE_STEER, MOVEMENT_COUNT } Movement;

typedef enum Pilot {
    PILOT_YOU,
    PILOT_STRAIGHT,
    PILOT_CIRCLE,
    PILOT_ZIGZAG,
    PILOT_DODGE,
    PILOT_COUNT
} Pilot;

extern const char *const MOVEMENT_NAMES[MOVEMENT_COUNT];
extern const char *const MOVEMENT_ABOUT[MOVEMENT_COUNT];
extern const char *const PILOT_NAMES[PILOT_COUNT];

typedef struct Player {
    Vec position, previous; /* Now, and a step ago. */
    double heading;
    double course; /* The way that an autopilot is making for. */
    double health; /* 0 to 1. */
    double hit_at; /* The time of the last hit. */
    Movement movement;
    Pilot pilot;
} Player;

/* Strafing, the stick is a direction on the field. Steering, x turns and y is the throttle. */
void player_move(Player *player, Vec stick, const Walls *walls);

/* Puts the player where a recording says, walls or no walls. */
void player_place(Player *player, Vec position);

#endif
