/* Brings a body to life, and moves it by one step. */
#include "playtest/scene/body.h"

#define WALKING_SPEED 80. /* Slow enough for a tower to get in several shots. */
#define HEALING 0.05      /* A second. */
#define RESPAWN 2.

const char *const MOVEMENT_NAMES[MOVEMENT_COUNT] = {"strafe", "steer"};
const char *const MOVEMENT_ABOUT[MOVEMENT_COUNT] = {"any way at once", "A and D turn"};
const char *const PILOT_NAMES[PILOT_COUNT] = {"you",    "straight", "circle",
                                              "zigzag", "dodge",    "hide"};

BodyDef body_def(Role role) {
    bool creep = role == ROLE_CREEP;
    return (BodyDef){.role = role,
                     .speed = role == ROLE_PLAYER ? PLAYER_SPEED : WALKING_SPEED,
                     .health = 1,
                     .healing = creep ? 0 : HEALING,
                     .dies = creep,
                     .respawn = RESPAWN};
}

double body_full_health(const Body *body) {
    return fmax(body->def->health, 1);
}

void body_clear_trail(Body *body) {
    for (int i = 0; i < TRAIL_STEPS; i++) body->trail[i] = body->position;
}

void body_spawn(Body *body, aim_world *world, const Walls *walls, double now) {
    body->position = field_confine(walls, body->def->start, PLAYER_RADIUS);
    body->previous = body->last_seen = body->position;
    body->health = body->def->health;
    body->seen_at = now;
    body->next_stop = 0;
    body_clear_trail(body);

    aim_target_def def = aim_default_target_def();
    def.radius = PLAYER_RADIUS;
    def.max_speed = body->def->speed;
    def.teleport_speed = JUMP_STEP / STEP;
    def.coast = COAST;
    def.team = body->def->role == ROLE_ALLY ? TURRETS_TEAM : PLAYERS_TEAM;
    body->target = aim_target_create(world, &def);
    aim_target_observe(world, body->target, body->position);
    aim_target_set_number(world, body->target, "health", body->health);
}

/* Each of these turns the player and returns the share of top speed to go at. */
static double strafe(Body *body, Vec stick) {
    if (length(stick) > 0) body->heading = angle_of(stick);
    return fmin(length(stick), 1);
}

static double steer(Body *body, Vec stick) {
    double turn = -clamp(stick.x, -1, 1) * PLAYER_TURN_RATE * STEP;
    body->heading = remainder(body->heading + turn, 2 * PI);
    /* Turning also drives, so that one key, or a stick pushed sideways, runs a circle. */
    double throttle = fmin(length(stick), 1);
    return stick.y < -0.5 ? -throttle / 2 : throttle;
}

void body_move(Body *body, Vec stick, const Walls *walls) {
    double throttle = body->movement == MOVE_STEER ? steer(body, stick) : strafe(body, stick);
    Vec step = polar(body->heading, throttle * body->def->speed * STEP);
    body->previous = body->position;
    body->position = field_confine(walls, plus(body->position, step), PLAYER_RADIUS);
}

void body_place(Body *body, Vec position) {
    Vec step = minus(position, body->position);
    if (length(step) > 0) body->heading = angle_of(step);
    body->previous = body->position;
    body->position = position;
}
