/* Flies the turrets' shots and the players' bullets, and writes the turrets' shots into the log.
 * aim_shot_judge is the referee. This file adds walls, other bodies, the ground and the field's
 * edge. */
#include "playtest/scene/game_parts.h"

int projectiles_used(const projectile_ring *projectiles) {
    return projectiles->launched < MAX_PROJECTILES ? (int)projectiles->launched : MAX_PROJECTILES;
}

aim_vec3 projectile_position(const game_projectile *projectile, const run_shot *shot, double time) {
    return aim_shot_position(&projectile->weapon.physics, &shot->aim, fmax(time - shot->launch, 0));
}

aim_vec3 shot_side(const run_shot *shot) {
    aim_vec3 offset = shot->pass.offset;
    return polar(angle_of(offset) - shot->pass.facing + PI / 2, length(offset));
}

/* ---- Falling short ---- */

/* Bisects on "it is falling and is below the target", which stays true once it is true. */
double flight_length(const aim_weapon *weapon, const aim_shot *aim, aim_vec3 target) {
    enum { HALVINGS = 40 };
    static const double longest = 600, moment = 1e-4; /* Seconds. */
    double early = 0, late = weapon->hitscan ? 0 : fmin(weapon->lifetime, longest);
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (early + late) / 2;
        aim_vec3 at = aim_shot_position(weapon, aim, middle);
        aim_vec3 move = ak_sub(aim_shot_position(weapon, aim, middle + moment), at);
        bool is_down =
            ak_dot(move, weapon->gravity) > 0 && ak_dot(ak_sub(at, target), weapon->gravity) > 0;
        *(is_down ? &late : &early) = middle;
    }
    return late;
}

/* The target must be farther ahead of the flight's end than it is to one side, unless the library
 * knew that the shot could not reach. A shot that falls is looked at from above. */
bool shot_falls_short(const aim_weapon *weapon, const aim_shot *aim, aim_vec3 target) {
    if (weapon->hitscan) return false;
    aim_vec3 none = xy(0, 0), down = ak_unit_or(weapon->gravity, none);
    aim_vec3 end = aim_shot_position(weapon, aim, flight_length(weapon, aim, target));
    aim_vec3 heading = ak_unit_or(ak_across(ak_sub(end, aim->origin), down), none);
    aim_vec3 rest = ak_across(ak_sub(target, end), down);
    bool known = aim->status == AIM_EXPIRES || aim->status == AIM_OUT_OF_RANGE;
    double ahead = ak_dot(rest, heading);
    return known ? ahead >= 0 : ahead > ak_length(ak_across(rest, heading));
}

bool projectile_fell_short(const projectile_ring *projectiles, const run_shot *shot) {
    for (long age = 1; age <= projectiles_used(projectiles); age++) {
        const game_projectile *projectile =
            &projectiles->at[(projectiles->launched - age) % MAX_PROJECTILES];
        if (projectile->serial == shot->serial)
            return shot_falls_short(&projectile->weapon.physics, &shot->aim,
                                    projectile->target_at_end);
    }
    return false;
}

/* ---- A shot's outcome ---- */

/* A projectile with its entry in the log, for the length of one step. The log always has the entry
 * of a projectile that is flying. */
typedef struct shot_in_air {
    scene_game *game;
    game_projectile *projectile;
    run_shot *shot;
} shot_in_air;

static shot_in_air in_air(scene_game *game, game_projectile *projectile) {
    return (shot_in_air){game, projectile, shot_log_find(&game->log, projectile->serial)};
}

static game_projectile *nth_projectile(scene_game *game, long n) {
    return &game->projectiles.at[n % MAX_PROJECTILES];
}

/* Writes the outcome into the log, unless the shot already has one. */
static void decide(shot_in_air air, aim_outcome outcome, miss_cause cause) {
    run_shot *shot = air.shot;
    if (!shot_is_open(shot)) return;
    const aim_verdict *verdict = &air.projectile->verdict;
    double radius = air.game->scene.bodies[shot->target].radius;
    shot_end(shot, game_time(air.game), &(aim_ending){.outcome = outcome, .gap = verdict->gap});
    shot->cause = cause;
    if (air.projectile->refereed) shot->pass.radii = verdict->closest.distance / radius;
    shot->pass.offset = verdict->closest.offset;
    shot->pass.reach = radius + air.projectile->weapon.physics.radius;
    air.projectile->target_at_end = air.game->bodies[shot->target].position;
    if (outcome == AIM_HIT) air.projectile->struck |= 1U << shot->target;
}

/* Tells the library and the turret of a shot that has just ended. */
static void report(scene_game *game, const run_shot *shot) {
    aim_shot_report(game->world, shot->aim.id, shot->outcome, shot->gap);
    turret_count_shot(game, shot);
}

static void call_off(shot_in_air air, aim_outcome outcome, miss_cause cause) {
    if (!air.projectile->flying || !shot_is_open(air.shot)) return;
    decide(air, outcome, cause);
    report(air.game, air.shot);
}

void projectiles_call_off(scene_game *game, int body, aim_outcome outcome, miss_cause cause) {
    for (int i = 0; i < projectiles_used(&game->projectiles); i++) {
        if (!game->projectiles.at[i].flying) continue;
        shot_in_air air = in_air(game, &game->projectiles.at[i]);
        if (air.shot->target == (uint32_t)body) call_off(air, outcome, cause);
    }
}

/* ---- What a projectile meets ---- */

/* A body's move from p0 to p1, between t0 and t1 seconds after a shot's launch. */
static aim_body_step body_step(const game_body *body, double t0, aim_vec3 p0, double t1,
                               aim_vec3 p1) {
    return (aim_body_step){.t0 = t0,
                           .t1 = t1,
                           .p0 = p0,
                           .p1 = p1,
                           .radius = body->def->radius,
                           .max_speed = body_top_speed(body->def)};
}

/* Judges the shot over one step of its target's, and notes where the target was if this step has
 * the closest pass so far. */
static void referee(shot_in_air air, aim_body_step step) {
    game_projectile *projectile = air.projectile;
    const aim_verdict *before = projectile->refereed ? &projectile->verdict : NULL;
    aim_verdict verdict =
        aim_shot_judge(&projectile->weapon.physics, &air.shot->aim, &step, before);
    if (!before || verdict.closest.distance < before->closest.distance) {
        double span = step.t1 - step.t0;
        double share = span > 0 ? (verdict.closest.time - step.t0) / span : 1;
        air.shot->pass.target_at = ak_lerp(step.p0, step.p1, share);
        air.shot->pass.facing = air.game->bodies[air.shot->target].facing;
    }
    projectile->verdict = verdict;
    projectile->refereed = true;
}

/* The first thing, other than its target, that a projectile meets on a straight stretch. */
typedef struct shot_obstacle {
    double share; /* How far along the stretch the obstacle is; 1 if there is no obstacle. */
    int body;     /* The index of the body that is met, or -1 for a wall or for nothing. */
} shot_obstacle;

static bool is_bystander(const run_shot *shot, const game_body *body) {
    return body_lives(body) && body->target.id != shot->aim.target.id;
}

/* A shell passes over every body. */
static shot_obstacle first_obstacle(shot_in_air air, aim_vec3 from, aim_vec3 to) {
    const scene_weapon *weapon = &air.projectile->weapon;
    shot_obstacle first = {field_cast(&air.game->scene.field, from, to), -1};
    for (int i = 0; i < air.game->scene.body_count && !weapon_lobs(weapon); i++) {
        const game_body *body = &air.game->bodies[i];
        if (!is_bystander(air.shot, body)) continue;
        aim_vec3 was = weapon->physics.hitscan ? body->position : body->previous;
        double share = circle_cast(ak_sub(from, was), ak_sub(to, body->position),
                                   body->def->radius + weapon->physics.radius);
        if (share < first.share) first = (shot_obstacle){share, i};
    }
    return first;
}

static miss_cause strike(game_projectile *projectile, shot_obstacle obstacle) {
    if (obstacle.body < 0) return MISS_WALL;
    projectile->struck |= 1U << obstacle.body;
    return MISS_OTHER_BODY;
}

static void stop(shot_in_air air, aim_vec3 place) {
    air.projectile->flying = false;
    air.projectile->stop = place;
    air.projectile->stopped_at = game_time(air.game);
}

/* ---- Beams ---- */

/* The referee takes a beam to be endless. So a beam that an obstacle cuts short is judged as a
 * bullet that goes just as far, at a body that stands still. */
static aim_verdict judge_cut_beam(shot_in_air air, const game_body *body, double beam_length) {
    aim_weapon bullet = aim_default_weapon();
    bullet.speed = 1;
    bullet.lifetime = 2 * beam_length + 1;
    bullet.radius = air.projectile->weapon.physics.radius;
    aim_body_step step = body_step(body, 0, body->position, beam_length, body->position);
    return aim_shot_judge(&bullet, &air.shot->aim, &step, NULL);
}

static void shine_beam(shot_in_air air) {
    const game_body *body = &air.game->bodies[air.shot->target];
    aim_verdict *verdict = &air.projectile->verdict;
    double span = field_span(&air.game->scene.field);
    aim_vec3 from = air.shot->aim.origin, far = ak_along(from, air.shot->aim.direction, span);
    shot_obstacle obstacle = first_obstacle(air, from, far);
    aim_vec3 end = ak_lerp(from, far, obstacle.share);
    referee(air, body_step(body, 0, body->position, 0, body->position));

    aim_vec3 nearest = ak_add(body->position, verdict->closest.offset);
    bool cut = distance(from, end) < distance(from, nearest);
    if (cut) *verdict = judge_cut_beam(air, body, obstacle.share * span);
    stop(air, verdict->hit && !cut ? nearest : end);
    if (verdict->hit) {
        decide(air, AIM_HIT, MISS_WIDE);
        return;
    }
    miss_cause stopped_by = strike(air.projectile, obstacle);
    decide(air, AIM_MISS, cut ? stopped_by : MISS_WIDE);
}

/* ---- Flying ---- */

/* The fraction of the way from `from` to `to` at which a shell meets the ground. It is
 * INFINITY if the shot is no shell, or is still in the air at `to`. */
static double ground_cast(const scene_weapon *weapon, aim_vec3 from, aim_vec3 to) {
    if (!weapon_lobs(weapon) || to.z > 0) return INFINITY;
    return from.z > 0 ? from.z / (from.z - to.z) : 0;
}

/* A shell that lands also strikes each other body that it touches there. */
static void splash(shot_in_air air) {
    game_projectile *shell = air.projectile;
    for (int i = 0; i < air.game->scene.body_count; i++) {
        const game_body *body = &air.game->bodies[i];
        if (is_bystander(air.shot, body) && distance(body->position, shell->stop) <=
                                                body->def->radius + shell->weapon.physics.radius)
            shell->struck |= 1U << i;
    }
}

/* A bullet stops when it hits, but a shell flies on to the ground. */
static void fly_one_step(shot_in_air air) {
    game_projectile *projectile = air.projectile;
    const aim_weapon *weapon = &projectile->weapon.physics;
    const game_body *body = &air.game->bodies[air.shot->target];
    double now = game_time(air.game), age = now - air.shot->launch;
    aim_vec3 from = projectile_position(projectile, air.shot, now - STEP);
    aim_vec3 to = projectile_position(projectile, air.shot, now);
    shot_obstacle obstacle = first_obstacle(air, from, to);
    double ground = ground_cast(&projectile->weapon, from, to),
           flown = fmin(obstacle.share, ground);
    if (shot_is_open(air.shot)) {
        referee(air, body_step(body, fmax(age - STEP, 0), body->previous, age - (1 - flown) * STEP,
                               ak_lerp(body->previous, body->position, flown)));
    }

    bool lobs = weapon_lobs(&projectile->weapon), spent = !lobs && projectile->verdict.hit;
    bool obstructed = !spent && obstacle.share < 1 && obstacle.share < ground;
    double out_of_reach = fmax(2 * body->def->radius, weapon->radius);
    bool gone = lobs ? ground <= 1 : !field_holds(&air.game->scene.field, to, -out_of_reach);
    if (spent || obstructed || gone || age >= weapon->lifetime) stop(air, ak_lerp(from, to, flown));
    if (lobs && gone && !obstructed) splash(air);
    miss_cause stopped_by = obstructed ? strike(projectile, obstacle) : MISS_WIDE;

    if (projectile->verdict.hit) decide(air, AIM_HIT, MISS_WIDE);
    if (projectile->verdict.passed) decide(air, AIM_MISS, MISS_WIDE);
    if (!projectile->flying) decide(air, AIM_MISS, stopped_by);
}

/* Once the waves are won, a shot that is still in the air does no harm. */
static void hurt(scene_game *game, game_body *body, double damage) {
    if (game->waves.phase == WAVES_WON) return;
    body->health = fmax(body->health - damage, 0);
    body->hit_at = game_time(game);
    body->hits++;
    aim_target_set_number(game->world, body->target, "health", body->health);
}

/* Moves the projectile, hurts each body that it has newly struck, and then reports any outcome, so
 * that the script's :ended() sees the target's health after the hit. */
static void advance(shot_in_air air, void (*move)(shot_in_air)) {
    bool was_open = shot_is_open(air.shot);
    uint32_t struck_before = air.projectile->struck;
    move(air);
    uint32_t newly_struck = air.projectile->struck ^ struck_before;
    for (int i = 0; newly_struck && i < air.game->scene.body_count; i++) {
        if (newly_struck >> i & 1)
            hurt(air.game, &air.game->bodies[i], air.projectile->weapon.physics.damage);
    }
    if (was_open && !shot_is_open(air.shot)) report(air.game, air.shot);
}

void projectiles_fly(scene_game *game) {
    projectile_ring *ring = &game->projectiles;
    for (long n = ring->stopped; n < ring->launched; n++) {
        game_projectile *projectile = nth_projectile(game, n);
        if (projectile->flying) advance(in_air(game, projectile), fly_one_step);
        if (!projectile->flying && n == ring->stopped) ring->stopped++;
    }
}

/* ---- Launching ---- */

/* Takes the oldest projectile that may be flying off the field. Its shot is void if it is open. */
static void drop_oldest(scene_game *game) {
    shot_in_air air = in_air(game, nth_projectile(game, game->projectiles.stopped++));
    call_off(air, AIM_VOID, MISS_WIDE);
    air.projectile->flying = false;
}

/* Whether the next shot will make the log forget the oldest projectile that may be flying. */
static bool log_is_full(scene_game *game) {
    const projectile_ring *ring = &game->projectiles;
    return game->log.limit > 0 && ring->stopped < ring->launched &&
           nth_projectile(game, ring->stopped)->serial + game->log.limit <=
               game->log.last_serial + 1;
}

/* NULL if memory runs out. */
static run_shot *log_shot(scene_game *game, const game_turret *turret, const aim_shot *aim,
                          const char *reason) {
    if (log_is_full(game)) drop_oldest(game);
    run_shot *shot = shot_log_add(&game->log, game_time(game), aim, reason);
    game->out_of_memory |= !shot;
    if (!shot) return NULL;
    shot->shooter = (uint32_t)turret->id;
    shot->target = (uint32_t)body_of_target(game, aim->target);
    shot->behaviour = turret->script;
    return shot;
}

/* Whether the turret's explanation is of this one of its action's shots. The library explains the
 * first pellet of the action's last volley. That pellet may have been held, so for a turret that
 * has held any shot, the explanation must also end at this shot's aim point. */
static bool is_explained(const game_turret *turret, int which) {
    const aim_action *action = &turret->action;
    const aim_shot *shots = action->shots;
    int last = shots[action->count - 1].index;
    if (turret->why.count == 0 || shots[which].index != last ||
        (which > 0 && shots[which - 1].index == last))
        return false;
    if (turret->last_held == 0 && action->held_count == 0) return true;
    return distance(turret->why.stages[turret->why.count - 1].point, shots[which].point) < 1e-6;
}

static void launch(scene_game *game, int index, int which, int pellet) {
    game_turret *turret = &game->turrets[index];
    const turret_def *def = &game->scene.turrets[index];
    const aim_shot *aim = &turret->action.shots[which];
    projectile_ring *ring = &game->projectiles;
    if (ring->launched - ring->stopped == MAX_PROJECTILES) drop_oldest(game);
    run_shot *shot = log_shot(game, turret, aim, "");
    if (!shot) return;
    shot->pellet = pellet;
    if (is_explained(turret, which)) shot->why = explanation_copy(&turret->why, xy(0, 0), "");
    turret->last_fired = shot->serial;

    game_projectile *projectile = nth_projectile(game, ring->launched++);
    *projectile = (game_projectile){.serial = shot->serial,
                                    .weapon = *turret_weapon(def, aim->tag),
                                    .alone = turret->action.count == 1 && aim->round <= 1 &&
                                             def->weapon.burst == 0,
                                    .flying = true};
    if (projectile->weapon.physics.hitscan) advance(in_air(game, projectile), shine_beam);
}

void projectiles_launch(scene_game *game, int index) {
    game_turret *turret = &game->turrets[index];
    const aim_action *action = &turret->action;
    for (int i = 0, pellet = 0; i < action->count; i++) {
        pellet = i > 0 && action->shots[i].index == action->shots[i - 1].index ? pellet + 1 : 1;
        launch(game, index, i, pellet);
    }
    for (int i = 0; i < action->held_count; i++) {
        aim_shot held = held_as_shot(&action->held[i]);
        const run_shot *shot = log_shot(game, turret, &held, action->held[i].reason);
        if (!shot) return;
        turret->last_held = shot->serial;
        turret_count_shot(game, shot);
    }
}

/* ---- The players' bullets ---- */

#define FAN                                                                                        \
    0.25 /* The angle, in radians, over which the pellets of a player's volley are spread. */

int bullets_used(const bullet_ring *bullets) {
    return bullets->fired < MAX_BULLETS ? (int)bullets->fired : MAX_BULLETS;
}

/* Moves the bullet to `to`, or to the first wall or turret on the way there. */
static void move_bullet(scene_game *game, player_bullet *bullet, aim_vec3 to) {
    const game_turret *turrets = game->turrets;
    const scene_def *scene = &game->scene;
    const aim_weapon *weapon = &scene->bodies[bullet->body].weapon.physics;
    aim_vec3 from = bullet->previous = bullet->position;
    double first = field_cast(&scene->field, from, to);
    int struck = -1;
    for (int i = 0; i < scene->turret_count; i++) {
        if (!turret_is_present(&turrets[i])) continue;
        aim_vec3 was = weapon->hitscan ? turrets[i].position : turrets[i].previous;
        double share = circle_cast(ak_sub(from, was), ak_sub(to, turrets[i].position),
                                   scene->turrets[i].radius + weapon->radius);
        if (share < first) struck = i;
        first = fmin(first, share);
    }
    bullet->position = ak_lerp(from, to, first);
    bullet->hit = struck >= 0;
    bullet->flying = first >= 1 && !weapon->hitscan && field_holds(&scene->field, to, 0) &&
                     game_time(game) - bullet->fired_at < weapon->lifetime;
    if (!bullet->flying) bullet->stopped_at = game_time(game);
    game->bullets.hits += bullet->hit;
    if (bullet->hit) turret_hurt(game, struck, weapon->damage);
}

static aim_shot aim_pellet(const game_body *body, int pellet) {
    const aim_weapon *weapon = &body->def->weapon.physics;
    aim_vec3 direction = polar(body->facing + FAN * ((pellet + 0.5) / weapon->pellets - 0.5), 1);
    return (aim_shot){
        .fire = true,
        .origin = body->position,
        .direction = direction,
        .speed = weapon->speed,
        .velocity = ak_along(ak_scale(direction, weapon->speed), body->velocity, weapon->inherit)};
}

void bullets_fire(scene_game *game, int index) {
    game_body *body = &game->bodies[index];
    bullet_ring *bullets = &game->bullets;
    const aim_weapon *weapon = &body->def->weapon.physics;
    if (game->step < body->fires_again) return;
    body->fires_again = game->step + lround(weapon->interval / STEP);
    for (int pellet = 0; pellet < weapon->pellets; pellet++) {
        player_bullet *bullet = &bullets->at[bullets->fired++ % MAX_BULLETS];
        *bullet = (player_bullet){.body = index,
                                  .aim = aim_pellet(body, pellet),
                                  .fired_at = game_time(game),
                                  .flying = true,
                                  .position = body->position,
                                  .previous = body->position};
        aim_vec3 beam = ak_scale(bullet->aim.direction, field_span(&game->scene.field));
        if (weapon->hitscan) move_bullet(game, bullet, ak_add(body->position, beam));
    }
}

void bullets_fly(scene_game *game) {
    for (int i = 0; i < bullets_used(&game->bullets); i++) {
        player_bullet *bullet = &game->bullets.at[i];
        if (!bullet->flying) continue;
        const aim_weapon *weapon = &game->scene.bodies[bullet->body].weapon.physics;
        double age = fmin(game_time(game) - bullet->fired_at, weapon->lifetime);
        move_bullet(game, bullet, aim_shot_position(weapon, &bullet->aim, age));
    }
}
