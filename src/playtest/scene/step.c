/* One step: the bodies move and are observed, the shots fly, and the turrets act. */
#include "playtest/scene/step.h"

#include "playtest/scene/fight.h"
#include "playtest/scene/pilots.h"
#include "playtest/scene/walk.h"

/* Tells the library and the turret of a shot's outcome. */
static void settle(Game *game, const Shot *shot) {
    aim_outcome outcome = shot_result(shot);
    aim_shot_report(game->world, shot->aim.id, outcome, shot->verdict.gap);
    int index = game_find_turret(game, shot->turret);
    if (index >= 0 && outcome != AIM_VOID)
        hit_rate_count(&game->turrets[index].hit_rate, shot->fired_at, outcome == AIM_HIT);
    if (game->hooks.judged) game->hooks.judged(game->hooks.user, shot);
}

static void hurt(Game *game, Body *body, double damage) {
    if (game->fight.stage == STAGE_WON) return;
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
    bool watched = false;
    for (int i = 0; i < game->scene.turret_count; i++) {
        if (turret_sees(&game->turrets[i], body, now)) return true;
        watched |= turret_is_present(&game->turrets[i]);
    }
    return !watched;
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
    if (distance(body->position, body->previous) > body_jump_step(body->def)) {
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
    aim_target_face(game->world, body->target, polar(body->facing, 1));
}

/* A body heals, dies or comes back. */
static void tend(Game *game, int index, const Moment *now) {
    Body *body = &game->bodies[index];
    if (!body_lives(body)) {
        if (now->time - body->died_at >= body->def->respawn)
            body_spawn(body, game->world, &game->scene.field, now->time);
    } else if (body->def->dies && body->health < NO_HEALTH) {
        call_off_shots_at(game, index, now, SHOT_WASTED);
        aim_target_destroy(game->world, body->target);
        body->target = (aim_target){0};
        body->died_at = now->time;
    } else {
        body->health = fmin(body->health + body->def->healing * STEP, body_full_health(body));
        aim_target_set_number(game->world, body->target, "health", body->health);
    }
}

static void launch(Game *game, const Shot *aimed, const Moment *now) {
    Shots *shots = &game->shots;
    call_off(game, shots_next(shots), now, SHOT_VOID); /* The oldest, if the ring is full. */
    Shot *shot = shots_add(shots, aimed);
    if (game->hooks.fired) game->hooks.fired(game->hooks.user, shot);
    advance_shot(game, shot, now, shot_launch);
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
    for (int i = 0; game->hooks.held && i < turret->action.held_count; i++)
        game->hooks.held(game->hooks.user, index, &turret->action.held[i]);
}

/* A turret acts, or comes back. None fires before a fight starts, or once it is over. */
static void play_turret(Game *game, int index, const Moment *now) {
    Turret *turret = &game->turrets[index];
    const TurretDef *def = &game->scene.turrets[index];
    bool due = turret->presence == TURRET_DEAD && now->time - turret->died_at >= def->respawn;
    if (game->fight.stage == STAGE_START || fight_is_over(game))
        turret->action = (aim_action){0};
    else if (turret_is_present(turret))
        act(game, index, now);
    else if (due && (def->wave == 0 || def->wave == game->fight.wave))
        game_enter_turret(game, index);
    hit_rate_sample(&turret->hit_rate, game->step);
}

/* Returns whether it pulls its trigger. */
static bool move(Game *game, Body *body, Input input) {
    Moment now = game_moment(game);
    if (input_acts(&input)) {
        if (body->pilot != PILOT_YOU) body->movement = MOVE_STRAFE;
        body->pilot = PILOT_YOU;
        body->taken_over = true;
    }
    if (!body_lives(body)) return false;
    if (!input.placed) input = pilot_input(body, &game->shots, &now, input);
    body_move(body, &input, &game->scene.field, game->step);
    if (body->def->role == ROLE_PLAYER && (length(body->velocity) > 0 || input.trigger))
        fight_begin(game);
    return input.trigger;
}

void game_play(Game *game, const Input inputs[MAX_PLAYERS]) {
    const Scene *scene = &game->scene;
    bool triggers[MAX_BODIES] = {false};
    for (int i = 0, partner = game_partner(game); i < scene->body_count; i++)
        triggers[i] = move(game, &game->bodies[i],
                           i == YOU       ? inputs[0]
                           : i == partner ? inputs[1]
                                          : (Input){0});
    game->step++;
    Moment now = game_moment(game);
    aim_world_tick(game->world, now.time);
    for (int i = 0; i < scene->body_count; i++)
        if (body_lives(&game->bodies[i])) observe(game, i, &now);
    for (int i = 0; i < scene->turret_count; i++) {
        if (!turret_is_present(&game->turrets[i])) continue;
        if (game->fight.stage != STAGE_START)
            turret_walk(&game->turrets[i], &scene->turrets[i], &now);
        turret_observe(&game->turrets[i], &scene->turrets[i], &now);
    }
    fly_shots(game, &now);
    bullets_fly(&game->bullets, game->turrets, &now);
    for (int i = 0; i < scene->body_count; i++) {
        if (triggers[i]) bullets_fire(&game->bullets, &game->bodies[i], game->turrets, &now);
        tend(game, i, &now);
    }
    fight_advance(game);
    for (int i = 0; i < scene->turret_count; i++) play_turret(game, i, &now);
}

void game_step(Game *game, Vec stick) {
    game_play(game, (Input[MAX_PLAYERS]){{.move = stick}});
}

void game_preview(Game *game) {
    Moment now = game_moment(game);
    for (int i = 0; i < game->scene.turret_count; i++)
        turret_preview(&game->turrets[i], &game->scene.turrets[i], &now);
}
