/* Whoever walks the field and can be hit: players, creeps and the turrets' allies. */
#ifndef SCENE_BODY_H
#define SCENE_BODY_H

#include "playtest/scene/field.h"

#define PLAYER_RADIUS 14.0
#define PLAYER_SPEED 220.0
#define PLAYER_TURN_RATE 3.2                /* Radians a second, when steering. */
#define JUMP_STEP (3 * PLAYER_SPEED * STEP) /* A longer step is a jump, as the library has it. */
#define COAST 1. /* Seconds that the library carries a body forward unobserved. */

enum { MAX_BODIES = 32, MAX_STOPS = 16, TRAIL_STEPS = 48 };
enum { YOU = 0 }; /* Your place in a list of bodies. */
enum { PLAYERS_TEAM = 0, TURRETS_TEAM = 1 };

typedef enum Role { ROLE_PLAYER, ROLE_CREEP, ROLE_ALLY } Role;
typedef enum Movement { MOVE_STRAFE, MOVE_STEER, MOVEMENT_COUNT } Movement;

typedef enum Pilot {
    PILOT_YOU, /* Any body but yours stands still. */
    PILOT_STRAIGHT,
    PILOT_CIRCLE,
    PILOT_ZIGZAG,
    PILOT_DODGE,
    PILOT_HIDE,
    PILOT_COUNT
} Pilot;

extern const char *const MOVEMENT_NAMES[MOVEMENT_COUNT];
extern const char *const MOVEMENT_ABOUT[MOVEMENT_COUNT];
extern const char *const PILOT_NAMES[PILOT_COUNT];

typedef struct BodyDef {
    Role role;
    Vec start;
    Pilot pilot;
    Movement movement;
    double speed;
    double health, healing; /* At the start, and regained each second. */
    bool dies;              /* At no health... */
    double respawn;         /* ...for this many seconds. */
    int stop_count;         /* With any, it patrols them and its start, whatever its pilot. */
    Vec stops[MAX_STOPS];
} BodyDef;

typedef struct Body {
    const BodyDef *def;
    aim_target target;      /* Null while it is dead. */
    Vec position, previous; /* Now, and a step ago. */
    Vec trail[TRAIL_STEPS]; /* A ring, by step. */
    double heading;
    double course; /* The way that an autopilot is making for... */
    int next_stop; /* ...or the stop that a patrol is. */
    Movement movement;
    Pilot pilot;

    double health;
    double hit_at, died_at, seen_at; /* The last time for each. */
    Vec last_seen;
    int hits, deaths; /* Taken in this game. */
} Body;

BodyDef body_def(Role role);
double body_full_health(const Body *body);

static inline bool body_lives(const Body *body) {
    return body->target.id != 0;
}

/* Brings it to life at its start, as a new target in the world. */
void body_spawn(Body *body, aim_world *world, const Walls *walls, double now);
void body_clear_trail(Body *body);

/* Strafing, the stick is a direction on the field. Steering, x turns and y is the throttle. */
void body_move(Body *body, Vec stick, const Walls *walls);

/* Puts it where a recording says, walls or no walls. */
void body_place(Body *body, Vec position);

#endif
