/* Brings a body to life, and moves it by one step. */
#include "playtest/scene/body.h"

#define HEALING 0.05 /* A second. */
#define RESPAWN 2.

const char *const MOVEMENT_NAMES[MOVEMENT_COUNT] = {"strafe", "steer"};
const char *const MOVEMENT_ABOUT[MOVEMENT_COUNT] = {"any way at once", "A and D turn"};
const char *const PILOT_NAMES[PILOT_COUNT] = {"you",    "straight", "circle",
                                              "zigzag", "dodge",    "hide"};

/* Two and a half times as fast is not yet a jump. */
Dash default_dash(double speed) {
    return (Dash){.speed = 2.5 * speed, .time = 0.15, .rest = 0.6};
}

BodyDef body_def(Role role, double unit) {
    bool creep = role == ROLE_CREEP;
    double speed = unit * (role == ROLE_PLAYER ? PLAYER_SPEED : WALKING_SPEED);
    return (BodyDef){.role = role,
                     .radius = unit * PLAYER_RADIUS,
                     .speed = speed,
                     .dash = default_dash(speed),
                     .weapon = players_weapon(unit),
                     .health = 1,
                     .healing = creep ? 0 : HEALING,
                     .dies = creep,
                     .respawn = RESPAWN};
}

double body_top_speed(const BodyDef *def) {
    return def->dash.declared ? fmax(def->speed, def->dash.speed) : def->speed;
}

double body_jump_step(const BodyDef *def) {
    return 3 * body_top_speed(def) * STEP;
}

double body_full_health(const Body *body) {
    return fmax(body->def->health, 1);
}

void body_clear_trail(Body *body) {
    for (int i = 0; i < TRAIL_STEPS; i++) body->trail[i] = body->position;
}

void body_spawn(Body *body, aim_world *world, const Field *field, double now) {
    body->position = field_confine(field, body->def->start, body->def->radius);
    body->previous = body->last_seen = body->position;
    body->health = body->def->health;
    body->seen_at = now;
    body->plans.next_stop = 0;
    body->velocity = xy(0, 0);
    body_clear_trail(body);

    aim_target_def def = aim_default_target_def();
    def.radius = body->def->radius;
    def.max_speed = body_top_speed(body->def);
    def.teleport_speed = body_jump_step(body->def) / STEP;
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

static void start_dash(Body *body, Vec stick, long step) {
    const Dash *dash = &body->def->dash;
    if (body->movement == MOVE_STRAFE && length(stick) > 0) body->heading = angle_of(stick);
    body->dashes_until = step + lround(ceil(dash->time / STEP - 1e-9));
    body->dashes_again = body->dashes_until + lround(dash->rest / STEP);
}

/* This step's displacement. A dash leaves the body at no more than its running speed. */
static Vec run(Body *body, Vec stick) {
    const BodyDef *def = body->def;
    double throttle = body->movement == MOVE_STEER ? steer(body, stick) : strafe(body, stick);
    Vec wanted = polar(body->heading, throttle * def->speed * STEP);
    if (def->acceleration == 0) return wanted;
    Vec last =
        ak_scale(body->velocity, STEP * def->speed / fmax(length(body->velocity), def->speed));
    double most = def->acceleration * STEP * STEP, change = distance(last, wanted);
    return change <= most ? wanted : ak_lerp(last, wanted, most / change);
}

void body_move(Body *body, const Input *input, const Field *field, long step) {
    body->previous = body->position;
    if (input->placed) {
        if (distance(input->place, body->position) > 0)
            body->heading = angle_of(ak_sub(input->place, body->position));
        body->position = input->place;
    } else {
        if (input->dash && step >= body->dashes_again) start_dash(body, input->move, step);
        Vec way = step < body->dashes_until ? polar(body->heading, body->def->dash.speed * STEP)
                                            : run(body, input->move);
        body->position = field_slide(field, body->position, body->def->radius, way);
    }
    body->velocity = ak_scale(ak_sub(body->position, body->previous), STEPS_PER_SECOND);
    body->facing = length(input->aim) > 0 ? angle_of(input->aim) : body->heading;
}
