/* Whoever walks the field and can be hit: players, creeps and the turrets' allies. */
#ifndef SCENE_BODY_H
#define SCENE_BODY_H

#include "playtest/scene/route.h"
#include "playtest/scene/weapons.h"

#define PLAYER_RADIUS 14.0 /* These two are defaults, to be multiplied by the field's unit. */
#define PLAYER_SPEED 220.0
#define PLAYER_TURN_RATE 3.2 /* Radians a second, when steering. */
#define COAST 1.             /* Seconds that the library carries a body forward unobserved. */
#define NO_HEALTH 1e-9       /* Ten hits of 0.1 leave a little over 0. */

enum { MAX_BODIES = 32, MAX_PLAYERS = 2, TRAIL_STEPS = 48 };
enum { YOU = 0 }; /* Your place in a list of bodies. */
enum { PLAYERS_TEAM = 0, TURRETS_TEAM = 1 };

typedef enum Role { ROLE_PLAYER, ROLE_CREEP, ROLE_ALLY } Role;
typedef enum Movement { MOVE_STRAFE, MOVE_STEER, MOVEMENT_COUNT } Movement;

typedef enum Pilot {
    PILOT_YOU, /* A player follows its input. Any other body stands still. */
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

/* What a player asks for in one step. All zero is nothing. */
typedef struct Input {
    Vec move; /* Strafing, a direction on the field. Steering, x turns and y is the throttle. */
    Vec aim;  /* A direction of any length. At zero, the player faces the way that it moves. */
    bool trigger, dash; /* Held. Each acts again as soon as it can. */
    bool placed;        /* For recorded movement: in place of `move` and `dash`... */
    Vec place;          /* ...it is put here, walls or no walls. */
} Input;

static inline bool input_acts(const Input *input) {
    return length(input->move) > 0 || input->trigger || input->dash;
}

typedef struct Dash {
    double speed, time; /* With no time, it cannot dash. */
    double rest;        /* Seconds from the end of one to the next. */
    bool declared;      /* By the scene. The turrets then allow for it, and a dodger uses it. */
} Dash;

typedef struct BodyDef {
    Role role;
    Vec start;
    Pilot pilot;
    Movement movement;
    double radius, speed;
    double acceleration; /* 0 is instant. */
    Dash dash;
    Weapon weapon;
    bool shoots;            /* Its autopilot fires too. */
    double health, healing; /* At the start, and regained each second. */
    bool dies;              /* At no health... */
    double respawn;         /* ...for this many seconds, or INFINITY. */
    Patrol patrol;          /* If it has any stops, it walks them whatever its pilot. */
} BodyDef;

/* What an autopilot has in mind. */
typedef struct Plans {
    double course;
    int next_stop;
    Vec cover;
    long cover_until; /* The step at which it looks for better. */
    Vec lingering_at; /* It has kept close to here... */
    int lingered;     /* ...for this many steps. */
    int escaping;     /* Steps left of running for open ground. */
} Plans;

typedef struct Body {
    const BodyDef *def;
    aim_target target;      /* Null while it is dead. */
    Vec position, previous; /* Now, and a step ago. */
    Vec trail[TRAIL_STEPS]; /* A ring, by step. */
    Vec velocity;
    double heading, facing; /* The way that it goes, and the way that it aims. */
    long dashes_until, dashes_again, fires_again; /* Steps. */
    Plans plans;
    bool taken_over; /* By a person, and so it leaves its patrol. */
    Movement movement;
    Pilot pilot;

    double health;
    double hit_at, died_at, seen_at; /* The last time for each. */
    Vec last_seen;
    int hits; /* Taken in this game. */
} Body;

BodyDef body_def(Role role, double unit);
Dash default_dash(double speed);
double body_top_speed(const BodyDef *def); /* As the turrets are told. */
double body_jump_step(const BodyDef *def); /* A longer step is a jump, as the library has it. */
double body_full_health(const Body *body);

static inline bool body_lives(const Body *body) {
    return body->target.id != 0;
}

/* Brings it to life at its start, as a new target in the world. */
void body_spawn(Body *body, aim_world *world, const Field *field, double now);
void body_clear_trail(Body *body);

void body_move(Body *body, const Input *input, const Field *field, long step);

#endif
