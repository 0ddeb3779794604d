/* The turrets' shots. The world flies them; this file logs them, deals their damage, and keeps what
 * the arena needs to draw them. */
#include "playtest/scene/game_parts.h"

int projectiles_used(const projectile_ring *projectiles) {
    return projectiles->launched < MAX_PROJECTILES ? (int)projectiles->launched : MAX_PROJECTILES;
}

static game_projectile *nth_projectile(scene_game *game, long n) {
    return &game->projectiles.at[n % MAX_PROJECTILES];
}

/* The flying projectile that has this id in the world, or NULL. The log has its shot. */
static game_projectile *find_projectile(scene_game *game, uint64_t id) {
    uint32_t slot = hash_get(&game->projectiles.slots, id);
    game_projectile *found = slot == NOWHERE ? NULL : &game->projectiles.at[slot];
    return found && found->id == id && found->flying ? found : NULL;
}

aim_vec3 shot_side(const run_shot *shot) {
    aim_vec3 offset = shot->pass.offset;
    return polar(angle_of(offset) - shot->pass.facing + PI / 2, length(offset));
}

double longest_flight(const aim_weapon *weapon, const aim_shot *aim) {
    if (aim->kind & AIM_SHOT_BEAM) return INFINITY;
    if (weapon->hitscan) return 0;
    return weapon->bursts_at_aim ? fmin(aim->flight_time, weapon->lifetime) : weapon->lifetime;
}

/* ---- Falling short ---- */

/* Bisects on "it is falling and is below the target", which stays true once it is true. */
double flight_length(const aim_weapon *weapon, const aim_shot *aim, aim_vec3 target) {
    enum { HALVINGS = 40 };
    static const double longest = 600, moment = 1e-4; /* Seconds. */
    double early = 0, late = fmin(longest_flight(weapon, aim), longest);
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
 * knew that the shot could not reach. A shot that falls is looked at from above. Only a plain shot
 * has a flight that its aim foretells. */
bool shot_falls_short(const aim_weapon *weapon, const aim_shot *aim, aim_vec3 target) {
    if (weapon->hitscan || aim->kind != 0) return false;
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

/* The world gives a closest pass only as an offset. To place that on the field, the game notes the
 * step at which the projectile was nearest to its target. */
static void note_pass(const scene_game *game, game_projectile *projectile, run_shot *shot) {
    const game_body *body = &game->bodies[shot->target];
    aim_vec3 offset = ak_sub(projectile->position, body->position);
    double radii = ak_length(offset) / body->def->radius;
    if (radii >= shot->pass.radii) return;
    shot->pass = (shot_pass){radii, body->position, offset, body->facing,
                             body->def->radius + projectile->weapon.physics.radius};
    projectile->passed_at = game_time(game);
    projectile->passing_velocity = projectile->velocity;
}

/* Only a shot that has its explanation keeps its way, since a boss fires thousands that steer. */
static void note_way(scene_game *game, run_shot *shot, way_point point) {
    if (shot->why) game->out_of_memory |= !shot_add_to_way(shot, point);
}

/* Puts the world's exact pass in place of the nearest step's. */
static void refine_pass(const game_projectile *projectile, run_shot *shot, aim_pass closest,
                        double radius) {
    shot_pass *pass = &shot->pass;
    if (closest.distance > pass->radii * radius) return;
    aim_vec3 at = ak_along(ak_add(pass->target_at, pass->offset), projectile->passing_velocity,
                           shot->launch + closest.time - projectile->passed_at);
    if (!projectile->weapon.physics.hitscan) pass->target_at = ak_sub(at, closest.offset);
    pass->radii = closest.distance / radius;
    pass->offset = closest.offset;
}

/* The world voids the shots at a body that dies. The log counts them as wasted, unless one is a
 * beam that has hit. */
void projectiles_shot_ended(void *user, const aim_ending *ending) {
    scene_game *game = user;
    game_projectile *projectile = find_projectile(game, ending->id);
    if (!projectile) {
        game->out_of_memory |= !early_endings_add(&game->projectiles.early, ending);
        return;
    }
    run_shot *shot = shot_log_find(&game->log, projectile->serial);
    const game_body *body = &game->bodies[shot->target];
    shot_end(shot, game_time(game), ending);
    if (!body_lives(body) && !(shot_is_beam(shot) && shot->outcome == AIM_HIT)) {
        shot->outcome = AIM_MISS;
        shot->cause = MISS_TARGET_DIED;
    }
    refine_pass(projectile, shot, ending->closest, body->def->radius);
    projectile->target_at_end = body->position;
    if (shot_is_beam(shot)) {
        projectile->flying = false;
        projectile->stopped_at = game_time(game);
    }
    turret_count_shot(game, shot);
}

/* Call this once a shot has been launched, if it may have ended in the call that made it. */
static void end_if_early(scene_game *game, uint64_t id) {
    const aim_ending *ending = early_ending_of(&game->projectiles.early, id);
    if (ending) projectiles_shot_ended(game, ending);
}

/* ---- Stopping ---- */

_Static_assert(MAX_BODIES <= 32, "a projectile's `struck` has a bit for each body");

/* Once the waves are won, a shot that is still in the air does no harm. A beam counts as one hit on
 * a body, for however many steps it touches that body. */
static void hurt(scene_game *game, game_projectile *projectile, int index, double damage) {
    game_body *body = &game->bodies[index];
    bool is_first = !(projectile->struck >> index & 1);
    projectile->struck |= (uint32_t)1 << index;
    if (game->waves.phase == WAVES_WON) return;
    body->health = fmax(body->health - damage, 0);
    body->hit_at = game_time(game);
    body->hits += is_first;
}

/* The target may be null, or a turret's body, which stops a shot but takes no harm. */
static void hurt_target(scene_game *game, game_projectile *projectile, aim_target target,
                        double damage) {
    int body = body_of_target(game, target);
    if (target.id && game->bodies[body].target.id == target.id)
        hurt(game, projectile, body, damage);
}

/* A shell that has no blast does its whole damage to each other body that it touches where it
 * lands. */
static void splash(scene_game *game, game_projectile *shell, const run_shot *shot) {
    const aim_weapon *weapon = &shell->weapon.physics;
    if (!weapon_lobs(&shell->weapon) || weapon->blast > 0 || !weapon->passes_bodies) return;
    if (shot_has_split(shot)) return;
    if (shot->direct && weapon->bursts_at_aim) shell->position = shot->aim.point;
    if (shell->position.z > 1e-6 * game->scene.field.unit) return;
    for (int i = 0; i < game->scene.body_count; i++) {
        const game_body *body = &game->bodies[i];
        if (i != (int)shot->target && body_lives(body) &&
            distance(body->position, shell->position) <= body->def->radius + weapon->radius)
            hurt(game, shell, i, weapon->damage);
    }
}

static void stop(scene_game *game, game_projectile *projectile, aim_vec3 place) {
    projectile->flying = false;
    projectile->position = place;
    projectile->stopped_at = game_time(game);
    run_shot *shot = shot_log_find(&game->log, projectile->serial);
    note_way(game, shot, (way_point){game_time(game), .at = place});
    splash(game, projectile, shot);
}

/* Deals one shot's impacts, which come together, and returns how many it has. */
static int deal_impacts(scene_game *game, const aim_impact *impacts, int count) {
    game_projectile *projectile = find_projectile(game, impacts->id);
    int dealt = 0;
    for (; dealt < count && impacts[dealt].id == impacts->id; dealt++)
        if (projectile) hurt_target(game, projectile, impacts[dealt].target, impacts[dealt].damage);
    if (projectile) stop(game, projectile, impacts->position);
    return dealt;
}

/* ---- Launching ---- */

/* Takes the oldest projectile that may be flying off the field. Its shot is void if it is open. */
static void drop_oldest(scene_game *game) {
    game_projectile *oldest = nth_projectile(game, game->projectiles.stopped++);
    if (oldest->flying) aim_shot_report(game->world, oldest->id, AIM_VOID, 0);
    oldest->flying = false;
}

/* Lets the newest projectile be found by its id. Each time that the ring comes round, the table
 * starts again from those that may be flying, so that it does not grow without end. */
static void list_newest(scene_game *game) {
    projectile_ring *ring = &game->projectiles;
    bool came_round = ring->launched % MAX_PROJECTILES == 0;
    if (came_round) hash_free(&ring->slots);
    for (long n = came_round ? ring->stopped : ring->launched - 1; n < ring->launched; n++)
        game->out_of_memory |=
            !hash_put(&ring->slots, nth_projectile(game, n)->id, (uint32_t)(n % MAX_PROJECTILES));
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

/* Logs a fired shot, and gives it a projectile. NULL if memory runs out. */
static game_projectile *launch(scene_game *game, int index, const aim_shot *aim, int pellet,
                               bool explained) {
    game_turret *turret = &game->turrets[index];
    projectile_ring *ring = &game->projectiles;
    if (ring->launched - ring->stopped == MAX_PROJECTILES) drop_oldest(game);
    run_shot *shot = log_shot(game, turret, aim, "");
    if (!shot) return NULL;
    shot->pellet = pellet;
    if (explained) shot->why = explanation_copy(&turret->why, xy(0, 0), "");
    turret->last_fired = shot->serial;

    game_projectile *projectile = nth_projectile(game, ring->launched++);
    *projectile =
        (game_projectile){.serial = shot->serial,
                          .id = aim->id,
                          .position = aim->origin,
                          .velocity = aim->kind & AIM_SHOT_BEAM ? xy(0, 0) : aim->velocity,
                          .weapon = game_weapon(game, index, aim->tag),
                          .flying = true};
    game->out_of_memory |= !shot_set_weapon(&game->log, shot, &projectile->weapon.physics);
    if (!shot_is_beam(shot)) note_way(game, shot, (way_point){shot->launch, .at = aim->origin});
    list_newest(game);
    note_pass(game, projectile, shot);
    return projectile;
}

/* The projectile of the turret's beam, which is launched if the beam has just come on. It has
 * already stopped if this is the beam's last step. NULL if memory runs out. */
static game_projectile *beam_projectile(scene_game *game, int index) {
    game_turret *turret = &game->turrets[index];
    projectile_ring *ring = &game->projectiles;
    uint32_t slot = hash_get(&ring->slots, turret->beam.id);
    if (slot != NOWHERE && ring->at[slot].id == turret->beam.id) return &ring->at[slot];
    return launch(game, index, &turret->beam, 1, true);
}

/* A beam is aimed afresh in each step, so it keeps the latest stages. Only its first aim claims. */
static void explain_beam(run_shot *shot, const aim_explanation *why) {
    shot_explanation *latest = explanation_copy(why, xy(0, 0), "");
    if (latest && shot->why) latest->claim = shot->why->claim;
    explanation_release(shot->why);
    shot->why = latest;
}

static void shine_beam(scene_game *game, int index) {
    const aim_action *action = &game->turrets[index].action;
    game_projectile *beam = beam_projectile(game, index);
    if (!beam) return;
    aim_vec3 from = action->beam->origin, way = action->beam->direction;
    aim_vec3 target = game->bodies[body_of_target(game, action->target)].position;
    double nearest = ak_dot(ak_sub(target, from), way);
    beam->position = ak_along(from, way, clamp(nearest, 0, ak_distance(from, action->beam_end)));
    hurt_target(game, beam, action->beam_target, action->beam_damage);
    if (!beam->flying) return;
    run_shot *shot = shot_log_find(&game->log, beam->serial);
    explain_beam(shot, &game->turrets[index].why);
    note_way(game, shot, (way_point){game_time(game), action->beam_end, from});
    note_pass(game, beam, shot);
    end_if_early(game, beam->id);
}

void projectiles_launch(scene_game *game, int index) {
    game_turret *turret = &game->turrets[index];
    const aim_action *action = &turret->action;
    if (action->beam) shine_beam(game, index);
    for (int i = 0, pellet = 0; i < action->count; i++) {
        const aim_shot *aim = &action->shots[i];
        pellet = i > 0 && aim->index == aim[-1].index ? pellet + 1 : 1;
        game_projectile *projectile = launch(game, index, aim, pellet, is_explained(turret, i));
        if (!projectile) return;
        projectile->alone =
            action->count == 1 && aim->round <= 1 && game->scene.turrets[index].weapon.burst == 0;
    }
    for (int i = 0; i < action->held_count; i++) {
        aim_shot held = held_as_shot(&action->held[i]);
        const run_shot *shot = log_shot(game, turret, &held, action->held[i].reason);
        if (!shot) return;
        turret->last_held = shot->serial;
        turret_count_shot(game, shot);
    }
}

/* ---- Flying ---- */

/* The world knows of neither the field's edge nor the ground. A shell with a blast is left to burst
 * at its aim. */
static bool has_left_field(const scene_game *game, const game_projectile *projectile,
                           const run_shot *shot) {
    const aim_weapon *weapon = &projectile->weapon.physics;
    if (weapon_lobs(&projectile->weapon))
        return projectile->position.z < 0 && projectile->velocity.z < 0 &&
               !(weapon->bursts_at_aim && weapon->blast > 0);
    double reach = fmax(weapon->radius, weapon->blast);
    reach = fmax(reach, 2 * game->scene.bodies[shot->target].radius);
    return !field_holds(&game->scene.field, projectile->position, -reach);
}

/* A shell that does not burst at its aim, as when a script's :arm() has given it its gravity,
 * bursts on the ground, by the world's rule for a blast. Returns the damage to its own target. */
static double burst_on_ground(scene_game *game, game_projectile *shell, const run_shot *shot) {
    const aim_weapon *weapon = &shell->weapon.physics;
    if (!weapon_lobs(&shell->weapon) || weapon->blast == 0) return 0;
    double dealt = 0, sunk = fmin(shell->position.z / shell->velocity.z, STEP);
    aim_vec3 at = ak_along(shell->position, shell->velocity, -sunk);
    shell->position = at = xy(at.x, at.y);
    for (int i = 0; i < game->scene.body_count; i++) {
        const game_body *body = &game->bodies[i];
        double clear = fmax(distance(body->position, at) - body->def->radius, 0);
        double damage = weapon->damage * (1 - clear / weapon->blast);
        if (damage <= 0 || !body_lives(body) ||
            field_cast(&game->scene.field, at, body->position) < 1)
            continue;
        hurt(game, shell, i, damage);
        if (i == (int)shot->target) dealt = damage;
    }
    return dealt;
}

static void follow(scene_game *game, const aim_projectile *flown) {
    game_projectile *projectile = find_projectile(game, flown->id);
    if (!projectile) return;
    run_shot *shot = shot_log_find(&game->log, projectile->serial);
    projectile->acceleration = ak_scale(ak_sub(flown->velocity, projectile->velocity), 1 / STEP);
    projectile->position = flown->position;
    projectile->velocity = flown->velocity;
    note_way(game, shot, (way_point){game_time(game), .at = flown->position});
    if (shot_is_open(shot)) note_pass(game, projectile, shot);
    if (!has_left_field(game, projectile, shot)) return;
    double gap = ak_length(shot->pass.offset) / shot->pass.reach - 1;
    double damage = burst_on_ground(game, projectile, shot);
    if (damage > 0)
        aim_shot_report_damage(game->world, flown->id, false, damage);
    else
        aim_shot_report(game->world, flown->id, AIM_MISS, gap);
    stop(game, projectile, projectile->position);
}

/* The world splits only the shots of a shooter that it still has, so each child has a turret. */
static void launch_children(scene_game *game, const aim_split *splits, int count) {
    for (int i = 0, pellet = 0, index = 0; i < count; i++) {
        pellet = i > 0 && splits[i].parent == splits[i - 1].parent ? pellet + 1 : 1;
        if (pellet == 1) index = 0;
        while (game->turrets[index].shooter.id != splits[i].shooter.id) index++;
        if (launch(game, index, &splits[i].shot, pellet, false))
            end_if_early(game, splits[i].shot.id);
    }
}

void projectiles_fly(scene_game *game) {
    projectile_ring *ring = &game->projectiles;
    aim_flights air = aim_world_fly(game->world);
    launch_children(game, air.splits, air.split_count);
    early_endings_free(&ring->early);
    for (int i = 0; i < air.impact_count;)
        i += deal_impacts(game, &air.impacts[i], air.impact_count - i);
    for (int i = 0; i < air.projectile_count; i++) follow(game, &air.projectiles[i]);
    while (ring->stopped < ring->launched && !nth_projectile(game, ring->stopped)->flying)
        ring->stopped++;
}
