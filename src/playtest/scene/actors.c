/* The players, creeps and allies in play: how they move, are seen, die and respawn. */
#include "playtest/scene/game_parts.h"

/* For how many seconds the library carries a body forward when it is not observed. */
#define COAST 1.

/* ---- Life and death ---- */

double body_full_health(const game_body *body) {
    return fmax(body->def->health, 1);
}

void body_clear_trail(game_body *body) {
    for (int i = 0; i < TRAIL_STEPS; i++) body->trail[i] = body->position;
}

/* Brings the body to life at its starting place. */
static void spawn(scene_game *game, game_body *body) {
    body->position = field_confine(&game->scene.field, body->def->start, body->def->radius);
    body->previous = body->last_seen = body->position;
    body->health = body->def->health;
    body->seen_at = game_time(game);
    body->plans.next_stop = 0;
    body->velocity = xy(0, 0);
    body_clear_trail(body);
    body->alive = true;
    aim_target_observe(game->world, body->target, body->position);
    aim_target_place(game->world, body->target, body->position);
    aim_target_set_number(game->world, body->target, "health", body->health);
}

static aim_target create_target(aim_world *world, const body_def *body) {
    aim_target_def def = aim_default_target_def();
    def.radius = body->radius;
    def.max_speed = body_top_speed(body);
    def.teleport_speed = body_teleport_step(body) / STEP;
    def.coast = COAST;
    def.team = body->role == ROLE_ALLY ? TURRETS_TEAM : PLAYERS_TEAM;
    return aim_target_create(world, &def);
}

/* Each seed starts the autopilots on another course. */
void body_create(scene_game *game, int index) {
    const body_def *def = &game->scene.bodies[index];
    game->bodies[index] =
        (game_body){.def = def,
                    .target = create_target(game->world, def),
                    .hit_at = -INFINITY,
                    .movement = def->movement,
                    .pilot = def->pilot,
                    .plans.course = remainder(game->scene.seed * GOLDEN_ANGLE, 2 * PI)};
    spawn(game, &game->bodies[index]);
}

void body_update_health(scene_game *game, int index) {
    game_body *body = &game->bodies[index];
    if (!body_lives(body)) {
        if (game_time(game) - body->died_at >= body->def->respawn) spawn(game, body);
    } else if (body->def->dies && body->health < NO_HEALTH) {
        body->alive = false;
        aim_target_leave(game->world, body->target);
        body->died_at = game_time(game);
    } else {
        body->health = fmin(body->health + body->def->healing * STEP, body_full_health(body));
        aim_target_set_number(game->world, body->target, "health", body->health);
    }
}

/* ---- Moving ---- */

/* Turns the body to the stick's direction, and returns the fraction of its top speed to go at. */
static double strafe(game_body *body, aim_vec3 stick) {
    if (length(stick) > 0) body->heading = angle_of(stick);
    return fmin(length(stick), 1);
}

/* Turns the body by the stick's x, and returns the fraction of its top speed to go at. Turning also
 * drives, so that one key, or a stick pushed sideways, runs a circle. Reverse is at half speed. */
static double steer(game_body *body, aim_vec3 stick) {
    double turn = -clamp(stick.x, -1, 1) * PLAYER_TURN_RATE * STEP;
    body->heading = remainder(body->heading + turn, 2 * PI);
    double throttle = fmin(length(stick), 1);
    return stick.y < -0.5 ? -throttle / 2 : throttle;
}

static void start_dash(game_body *body, aim_vec3 stick, long step) {
    const dash_def *dash = &body->def->dash;
    if (body->movement == MOVE_STRAFE && length(stick) > 0) body->heading = angle_of(stick);
    body->dashes_until = step + lround(ceil(dash->time / STEP - 1e-9));
    body->dashes_again = body->dashes_until + lround(dash->rest / STEP);
}

/* How far the body runs in this step. After a dash, the body's velocity is first cut back to
 * its running speed. */
static aim_vec3 run(game_body *body, aim_vec3 stick) {
    const body_def *def = body->def;
    double throttle = body->movement == MOVE_STEER ? steer(body, stick) : strafe(body, stick);
    aim_vec3 wanted = polar(body->heading, throttle * def->speed * STEP);
    if (def->acceleration == 0) return wanted;
    aim_vec3 last =
        ak_scale(body->velocity, STEP * def->speed / fmax(length(body->velocity), def->speed));
    double most = def->acceleration * STEP * STEP, change = distance(last, wanted);
    return change <= most ? wanted : ak_lerp(last, wanted, most / change);
}

void body_move(const scene_game *game, game_body *body, const player_input *input) {
    const scene_field *field = &game->scene.field;
    long step = game->step;
    body->previous = body->position;
    if (input->placed) {
        if (distance(input->place, body->position) > 0)
            body->heading = angle_of(ak_sub(input->place, body->position));
        body->position = input->place;
    } else {
        if (input->dash && step >= body->dashes_again) start_dash(body, input->move, step);
        aim_vec3 way = step < body->dashes_until
                           ? polar(body->heading, body->def->dash.speed * STEP)
                           : run(body, input->move);
        body->position = field_slide(field, body->position, body->def->radius, way);
    }
    body->velocity = ak_scale(ak_sub(body->position, body->previous), STEPS_PER_SECOND);
    body->facing = length(input->aim) > 0 ? angle_of(input->aim) : body->heading;
}

/* ---- Being seen ---- */

/* The turrets share whatever any one of them sees. While there is no turret on the field,
 * every body counts as seen. */
static bool is_seen(const scene_game *game, const game_body *body) {
    if (game->scene.radar || body->def->role == ROLE_ALLY) return true;
    bool watched = false;
    for (int i = 0; i < game->scene.turret_count; i++) {
        if (turret_sees(game, &game->turrets[i], body)) return true;
        watched |= turret_is_present(&game->turrets[i]);
    }
    return !watched;
}

/* The library loses a target that goes unobserved for COAST seconds, but a mortar or a gunner
 * should go on firing at a player who hides. So the library is told that the body was at rest where
 * it was last seen, at a time just under COAST seconds ago. */
static void observe_last_seen(scene_game *game, const game_body *body) {
    const aim_vec3 at_rest = xy(0, 0);
    double then = game_time(game) - (COAST - 2 * STEP);
    if (then > body->seen_at + STEP / 2)
        aim_target_observe_at(game->world, body->target, then, body->last_seen, &at_rest);
}

void body_observe(scene_game *game, int index) {
    game_body *body = &game->bodies[index];
    if (distance(body->position, body->previous) > body_teleport_step(body->def)) {
        body->previous = body->position;
        aim_target_jump(game->world, body->target);
        body_clear_trail(body);
    }
    body->trail[game->step % TRAIL_STEPS] = body->position;
    if (is_seen(game, body)) {
        body->seen_at = game_time(game);
        body->last_seen = body->position;
        aim_target_observe(game->world, body->target, body->position);
        aim_target_face(game->world, body->target, polar(body->facing, 1));
    } else {
        observe_last_seen(game, body);
    }
    aim_target_place(game->world, body->target, body->position);
}
