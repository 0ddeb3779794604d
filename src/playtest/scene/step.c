/* One step: the bodies move and are observed, the shots fly, and the turrets act. */
#include "playtest/scene/step.h"

#include "playtest/scene/pilots.h"

#define NO_HEALTH 1e-9 /* Ten hits of 0.1 leave a little over 0. */

/* Tells the library and the turret of a shot's outcome. */
static void settle(Game *game, const Shot *shot) {
    bool hit = shot->outcome == SHOT_HIT, counts = shot->outcome != SHOT_VOID;
    aim_outcome outcome = !counts ? AIM_VOID : hit ? AIM_HIT : AIM_MISS;
    aim_shot_report(game->world, shot->aim.id, outcome, shot->verdict.gap);
    int index = game_find_turret(game, shot->turret);
    if (index >= 0 && counts) hit_rate_count(&game->turrets[index].hit_rate, shot->fired_at, hit);
}

static void hurt(Game *game, Body *body, double damage) {
    body->health = fmax(body->health - damage, 0);
    body->hit_at = game_time(game);
    body->hits++;
    aim_target_set_number(game->world, body->target, "health", body->health);
}

static void advance_shot(Game *game, Shot *shot, const Moment *now,
                         void (*advance)(Shot *, const Moment *)) {
    bool was_open = shot->outcome == SHOT_OPEN;
    uint32_t struck_before = shot->struck;
    advance(shot, now);
    for (int i = 0; shot->struck != struck_before && i < game->scene.body_count; i++)
        if ((shot->struck ^ struck_before) >> i & 1)
            hurt(game, &game->bodies[i], shot->weapon.physics.damage);
    if (was_open && shot->outcome != SHOT_OPEN) settle(game, shot);
}

static void fly_shots(Game *game, const Moment *now) {
    Shots *shots = &game->shots;
    for (long serial = shots->last_stopped + 1; serial <= shots->last_serial; serial++) {
        Shot *shot = &shots->at[serial % MAX_SHOTS];
        if (shot->flying) advance_shot(game, shot, now, shot_fly);
        if (!shot->flying && serial == shots->last_stopped + 1) shots->last_stopped = serial;
    }
}

static void call_off(Game *game, Shot *shot, const Moment *now, Outcome outcome) {
    if (!shot->flying || shot->outcome != SHOT_OPEN) return;
    shot_decide(shot, now, outcome);
    settle(game, shot);
}

static void call_off_shots_at(Game *game, int body, const Moment *now, Outcome outcome) {
    for (int i = 0; i < shots_used(&game->shots); i++)
        if (game->shots.at[i].body == body) call_off(game, &game->shots.at[i], now, outcome);
}

/* The turrets share what any of them sees. */
static bool is_seen(const Game *game, const Body *body, const Moment *now) {
    if (game->scene.radar || body->def->role == ROLE_ALLY) return true;
    for (int i = 0; i < game->scene.turret_count; i++)
        if (turret_sees(&game->scene.turrets[i], body, now)) return true;
    return game->scene.turret_count == 0;
}

/* The library drops a target that goes unobserved for long, but a mortar or a gunner should go on
 * firing at one who hides. So it gets old news: the body is still where it was last seen. */
static void remember(Game *game, const Body *body, const Moment *now) {
    const Vec at_rest = xy(0, 0);
    double then = now->time - (COAST - 2 * STEP);
    if (then > body->seen_at + STEP / 2)
        aim_target_observe_at(game->world, body->target, then, body->last_seen, &at_rest);
}

static void observe(Game *game, int index, const Moment *now) {
    Body *body = &game->bodies[index];
    if (distance(body->position, body->previous) > JUMP_STEP) {
        body->previous = body->position;
        aim_target_jump(game->world, body->target);
        call_off_shots_at(game, index, now, SHOT_VOID);
        body_clear_trail(body);
    }
    body->trail[game->step % TRAIL_STEPS] = body->position;
    if (!is_seen(game, body, now)) {
        remember(game, body, now);
        return;
    }
    body->seen_at = now->time;
    body->last_seen = body->position;
    aim_target_observe(game->world, body->target, body->position);
    aim_target_face(game->world, body->target, polar(body->heading, 1));
}

/* A body heals, dies or comes back. */
static void tend(Game *game, int index, const Moment *now) {
    Body *body = &game->bodies[index];
    if (!body_lives(body)) {
        if (now->time - body->died_at >= body->def->respawn)
            body_spawn(body, game->world, &game->scene.walls, now->time);
    } else if (body->def->dies && body->health < NO_HEALTH) {
        call_off_shots_at(game, index, now, SHOT_WASTED);
        aim_target_destroy(game->world, body->target);
        body->target = (aim_target){0};
        body->died_at = now->time;
        body->deaths++;
    } else {
        body->health = fmin(body->health + body->def->healing * STEP, body_full_health(body));
        aim_target_set_number(game->world, body->target, "health", body->health);
    }
}

static void launch(Game *game, const Shot *aimed, const Moment *now) {
    Shots *shots = &game->shots;
    call_off(game, shots_next(shots), now, SHOT_VOID); /* The oldest, if the ring is full. */
    advance_shot(game, shots_add(shots, aimed), now, shot_launch);
    if (shots->last_serial - shots->last_stopped > MAX_SHOTS) shots->last_stopped++;
}

/* A tracking script runs at every step, and game_preview's prints already stand for those runs. */
static void act(Game *game, int index, const Moment *now) {
    Turret *turret = &game->turrets[index];
    const TurretDef *def = &game->scene.turrets[index];
    game->hushed = turret_only_tracks(turret);
    turret_act(turret, def, now);
    game->hushed = false;
    for (int i = 0; i < turret->action.count; i++) {
        Shot aimed = turret_shot(turret, def, i, now);
        launch(game, &aimed, now);
    }
    hit_rate_sample(&turret->hit_rate, game->step);
}

static void move(Game *game, int index, Vec stick) {
    Body *body = &game->bodies[index];
    Moment now = game_moment(game);
    if (!body_lives(body)) return;
    body_move(body, pilot_stick(body, &game->shots, &now, stick), &game->scene.walls);
}

/* All that follows your move. */
static void finish_step(Game *game) {
    const Scene *scene = &game->scene;
    for (int i = YOU + 1; i < scene->body_count; i++) move(game, i, xy(0, 0));
    game->step++;
    Moment now = game_moment(game);
    aim_world_tick(game->world, now.time);
    for (int i = 0; i < scene->body_count; i++)
        if (body_lives(&game->bodies[i])) observe(game, i, &now);
    for (int i = 0; i < scene->turret_count; i++)
        turret_observe(&game->turrets[i], &scene->turrets[i], &now);
    fly_shots(game, &now);
    for (int i = 0; i < scene->body_count; i++) tend(game, i, &now);
    for (int i = 0; i < scene->turret_count; i++) act(game, i, &now);
}

void game_step(Game *game, Vec stick) {
    move(game, YOU, stick);
    finish_step(game);
}

void game_step_to(Game *game, Vec position) {
    body_place(&game->bodies[YOU], position);
    finish_step(game);
}

void game_preview(Game *game) {
    Moment now = game_moment(game);
    for (int i = 0; i < game->scene.turret_count; i++)
        turret_preview(&game->turrets[i], &game->scene.turrets[i], &now);
}
