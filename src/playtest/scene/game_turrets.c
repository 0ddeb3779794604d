/* The turrets in play. Each is a shooter of the library's, whose script has the trigger. */
#include "playtest/scene/game_parts.h"

#include <string.h>

/* A new turret waits this many steps before it acts, so that the tracker has seen some movement. */
enum { FIRST_SHOT_STEPS = 30 };

/* Each turret then waits this fraction of its interval longer than the turret before it, wrapping
 * round. It is the golden section, which keeps any number of turrets from firing together. */
#define STAGGER 0.382
#define LONGEST_STAGGER                                                                            \
    1e6 /* Seconds. A script may set an interval too long to count in steps.                       \
         */

/* ---- Coming and going ---- */

game_turret turret_new(int id, const turret_def *def) {
    game_turret turret = {.id = id,
                          .position = def->position,
                          .previous = def->position,
                          .hit_at = -INFINITY,
                          .fired_at = -INFINITY,
                          .preview.direction = xy(1, 0)};
    for (int i = 0; i < RATE_SAMPLES; i++) turret.history.rates[i] = -1;
    return turret;
}

int game_find_turret(const scene_game *game, int id) {
    for (int i = 0; i < game->scene.turret_count; i++)
        if (game->turrets[i].id == id) return i;
    return -1;
}

void turret_enter(scene_game *game, int index) {
    game_turret *turret = &game->turrets[index];
    const turret_def *def = &game->scene.turrets[index];
    aim_target_def body = aim_default_target_def();
    body.radius = def->radius;
    body.team = TURRETS_TEAM;
    turret->body = aim_target_create(game->world, &body);
    turret->presence = TURRET_PRESENT;
    turret->position = turret->previous = turret->waypoint = def->position;
    turret->next_stop = 0;
    turret->came_at = game_time(game);
    turret->forward = ak_unit_or(ak_sub(game->bodies[YOU].position, def->position), xy(1, 0));
}

scene_weapon game_weapon(const scene_game *game, int index, const char *tag) {
    scene_weapon weapon = *turret_weapon(&game->scene.turrets[index], tag);
    weapon.physics = aim_shooter_weapon(game->world, game->turrets[index].shooter, tag);
    return weapon;
}

void turret_set_waking(scene_game *game, int index) {
    double interval = fmin(game_weapon(game, index, "").physics.interval, LONGEST_STAGGER);
    double delay = fmod(index * STAGGER, 1) * interval;
    game->turrets[index].wakes_at = game->step + FIRST_SHOT_STEPS + lround(delay / STEP);
}

void turret_restart(scene_game *game, int index) {
    game_turret *turret = &game->turrets[index];
    const turret_def *def = &game->scene.turrets[index];
    aim_shooter_def shooter = aim_default_shooter_def();
    shooter.behaviour = turret->behaviour;
    shooter.weapon = weapon_def(&def->weapon);
    shooter.team = TURRETS_TEAM;
    shooter.body = turret->body;
    shooter.range = def->range;
    if (turret->shooter.id) aim_shooter_destroy(game->world, turret->shooter);
    turret->shooter = aim_shooter_create(game->world, &shooter);
    for (int i = 0; i < def->tagged_count; i++) {
        aim_weapon weapon = weapon_def(&def->tagged[i].weapon);
        aim_shooter_add_weapon(game->world, turret->shooter, def->tagged[i].tag, &weapon);
    }
    turret->volleys = 0;
    turret->turns = false;
    turret->health = def->health;
    turret->action = (aim_action){0};
    turret->why = (aim_explanation){0};
    memset(turret->phases, 0, sizeof turret->phases);
    turret->restart_serial = game->log.last_serial;
    turret->last_fired = turret->last_held = 0;
    game_restart_score(game, index);
}

void turret_leave(scene_game *game, game_turret *turret, turret_presence presence) {
    aim_shooter_interrupt(game->world, turret->shooter);
    aim_target_destroy(game->world, turret->body);
    turret->body = (aim_target){0};
    turret->presence = presence;
    turret->previous = turret->position;
    turret->died_at = game_time(game);
    turret->action = (aim_action){0};
    turret->preview.fire = false;
}

void turret_hurt(scene_game *game, int index, double damage) {
    game_turret *turret = &game->turrets[index];
    const turret_def *def = &game->scene.turrets[index];
    turret->health = fmax(turret->health - damage / def->toughness, 0);
    turret->hit_at = game_time(game);
    aim_shooter_set_number(game->world, turret->shooter, "health", turret->health);
    if (def->dies && turret->health < NO_HEALTH) turret_leave(game, turret, TURRET_DEAD);
}

/* ---- Params ---- */

/* The library begins a refusal with the name of the C function, which is no help to a designer. */
static const char *refusal_cause(const aim_world *world) {
    const char *text = aim_world_error(world), *space = strchr(text, ' ');
    return space ? space + 1 : text;
}

static bool set_params(aim_world *world, aim_shooter shooter, const override_list *params,
                       message_text *why) {
    bool ok = true;
    for (const param_override *param = params->at; param < params->at + params->count; param++) {
        const param_value *value = &param->value;
        aim_status status =
            value->kind == AIM_STRING
                ? aim_shooter_set_string_param(world, shooter, param->name, value->string)
                : aim_shooter_set_param(world, shooter, param->name, value->number);
        if (status != AIM_OK) ok = fail(why, "%s", refusal_cause(world));
    }
    return ok;
}

bool game_apply_params(scene_game *game, int index, message_text *why) {
    const game_turret *turret = &game->turrets[index];
    const turret_def *def = &game->scene.turrets[index];
    message_text refusal;
    game->setting_params = true;
    aim_shooter_set_number(game->world, turret->shooter, "health", turret->health);
    aim_shooter_reset_param(game->world, turret->shooter, NULL);
    bool ok = set_params(game->world, turret->shooter, &def->params, &refusal);
    ok &= set_params(game->world, turret->shooter, &def->tuned, &refusal);
    game->setting_params = false;
    return ok ||
           fail(why, "turret %d (%s): %s", index + 1, path_name(def->script.text), refusal.text);
}

/* ---- Seeing ---- */

int body_of_target(const scene_game *game, aim_target target) {
    for (int i = 0; target.id && i < game->scene.body_count; i++)
        if (game->bodies[i].target.id == target.id) return i;
    return YOU;
}

/* The body that the turret is attacking, or else the first player. */
static const game_body *target_of(const scene_game *game, const game_turret *turret) {
    return &game->bodies[body_of_target(game, turret->action.target)];
}

bool turret_sees(const scene_game *game, const game_turret *turret, const game_body *body) {
    return turret_is_present(turret) &&
           field_cast(&game->scene.field, turret->position, body->position) >= 1;
}

/* ---- Walking ---- */

#define ARMS_LENGTH                                                                                \
    2. /* A chaser stops at this many times the sum of its and its target's radii. */

/* The steps between searches for a route round the walls, which costs too much for every step. */
enum { REPLAN_STEPS = 10 };

/* Where a turret wants to be in order to chase its target, or to keep its distance. It knows only
 * where the target was last seen. If a wall hides that place, the turret goes there to look. */
static aim_vec3 wanted_place(const game_turret *turret, const turret_def *def,
                             const scene_game *game) {
    const game_body *target = target_of(game, turret);
    if (!body_lives(target)) return turret->position;
    if (field_cast(&game->scene.field, turret->position, target->last_seen) < 1)
        return target->last_seen;
    double wanted =
        def->chases ? ARMS_LENGTH * (def->radius + target->def->radius) : def->keep_distance;
    aim_vec3 away = ak_sub(turret->position, target->last_seen);
    if (def->chases && length(away) <= wanted) return turret->position;
    return ak_add(target->last_seen, polar(angle_of(away), wanted));
}

/* The move that takes a turret out of any others that it overlaps, so that chasers do not merge. */
static aim_vec3 elbow_room(const game_turret *turret, const turret_def *def,
                           const scene_game *game) {
    aim_vec3 push = xy(0, 0);
    for (int i = 0; i < game->scene.turret_count; i++) {
        const game_turret *other = &game->turrets[i];
        if (other == turret || !turret_is_present(other)) continue;
        aim_vec3 away = ak_sub(turret->position, other->position);
        double overlap = def->radius + game->scene.turrets[i].radius - length(away);
        if (overlap > 0)
            push = ak_add(push, polar(length(away) > 0 ? angle_of(away) : turret->id, overlap));
    }
    return push;
}

static aim_vec3 at_most(aim_vec3 way, double most) {
    return length(way) > most ? ak_scale(way, most / length(way)) : way;
}

void turret_walk(scene_game *game, int index) {
    game_turret *turret = &game->turrets[index];
    const turret_def *def = &game->scene.turrets[index];
    bool patrols = def->patrol.count > 0;
    turret->previous = turret->position;
    if (!patrols && !def->chases && def->keep_distance == 0) return;
    field_walker walker = {&game->scene.field, turret->position, def->radius, def->speed};
    double stride = def->speed * STEP;
    aim_vec3 goal = patrols ? route_patrol(&walker, &def->patrol, def->position, &turret->next_stop)
                            : wanted_place(turret, def, game);
    if ((game->step + turret->id) % REPLAN_STEPS == 0 ||
        distance(turret->position, turret->waypoint) < stride / 2)
        turret->waypoint = route_to(&walker, goal);
    aim_vec3 way = at_most(ak_sub(turret->waypoint, turret->position), stride);
    if (!patrols) way = at_most(ak_add(way, elbow_room(turret, def, game)), stride);
    turret->position = field_slide(walker.field, turret->position, def->radius, way);
}

void turret_observe(scene_game *game, int index) {
    game_turret *turret = &game->turrets[index];
    const turret_def *def = &game->scene.turrets[index];
    const aim_vec3 velocity = turret_velocity(turret);
    aim_target_observe_at(game->world, turret->body, game_time(game), turret->position, &velocity);
    turret->health = fmax(turret->health - def->drain * STEP, 0);
    aim_shooter_set_number(game->world, turret->shooter, "health", turret->health);
}

/* ---- Aiming and acting ---- */

static void preview(scene_game *game, int index) {
    game_turret *turret = &game->turrets[index];
    if (!turret_is_present(turret)) return;
    const game_body *body = target_of(game, turret);
    aim_pose pose = {.position = turret->position,
                     .velocity = turret_velocity(turret),
                     .hidden = !turret_sees(game, turret, body),
                     .pellet = 1,
                     .pellets = game_weapon(game, index, "").physics.pellets};
    turret->preview.fire = false;
    if (body_lives(body))
        turret->preview = aim_shooter_aim(game->world, turret->shooter, body->target, pose);
}

void game_preview(scene_game *game) {
    for (int i = 0; i < game->scene.turret_count; i++) preview(game, i);
}

/* A barrel that turns at once stays on its last volley, so between volleys it shows the preview. */
aim_vec3 turret_barrel(const game_turret *turret) {
    bool is_real = turret->turns || turret->action.phase > AIM_WAITING;
    return is_real && !ak_is_zero(turret->action.direction) ? turret->action.direction
                                                            : turret->preview.direction;
}

/* Copies what the arena draws of an action, whose arrays do not last. Only a barrel that has a rate
 * moves while its turret waits and aims nothing. */
static void keep_action(game_turret *turret, const aim_action *action) {
    const aim_action *last = &turret->action;
    turret->turns |= last->phase != AIM_IDLE && action->phase == AIM_WAITING &&
                     action->count + action->held_count == 0 &&
                     ak_distance(last->direction, action->direction) > 0;
    turret->pace = fabs(action->progress - last->progress);
    turret->coming_count = action->coming_count < MAX_COMING ? action->coming_count : MAX_COMING;
    for (int i = 0; i < turret->coming_count; i++) turret->coming[i] = action->coming[i].point;
    if (action->beam) turret->beam = *action->beam;
    turret->action = *action;
}

/* Whether the turret will still be tracking or beaming after the coming step. Half a step more is
 * allowed for rounding. */
static bool only_previews(const game_turret *turret) {
    aim_phase phase = turret->action.phase;
    return (phase == AIM_TRACKING || phase == AIM_BEAMING) &&
           turret->action.progress + 1.5 * turret->pace < 1;
}

/* Rests the turret after each burst of its weapon, unless its script has an attack to set the
 * rests. */
static void count_volley(game_turret *turret, const scene_weapon *weapon, const scene_game *game) {
    if (weapon->burst == 0 || aim_behaviour_has(game->world, turret->behaviour, AIM_METHOD_ATTACK))
        return;
    turret->volleys = (turret->volleys + 1) % weapon->burst;
    if (turret->volleys == 0) turret->rests_until = game->step + lround(weapon->rest / STEP);
}

/* A script that tracks or beams runs at every step. What it prints then is dropped, because
 * game_preview has already shown the same lines. */
void turret_act(scene_game *game, int index) {
    game_turret *turret = &game->turrets[index];
    aim_explanation why;
    why.count = 0;
    aim_pose pose = {.position = turret->position,
                     .velocity = turret_velocity(turret),
                     .pellet = 1,
                     .explain = &why,
                     .busy = game->step < turret->rests_until,
                     .forward = turret->forward};
    game->hushed = only_previews(turret);
    aim_action action = aim_shooter_act(game->world, turret->shooter, pose);
    game->hushed = false;
    keep_action(turret, &action);
    turret->phases[game->step % PHASE_STEPS] = (uint8_t)action.phase;
    if (why.count > 0) turret->why = why;
    if (action.count > 0) turret->fired_at = game_time(game);
    if (action.count + action.held_count > 0)
        count_volley(turret, &game->scene.turrets[index].weapon, game);
}

/* ---- The turret's score ---- */

void game_restart_score(scene_game *game, int index) {
    game->turrets[index].score = (score){0};
    game->turrets[index].scored_since = game_time(game);
}

void turret_count_shot(scene_game *game, const run_shot *shot) {
    int index = game_find_turret(game, (int)shot->shooter);
    if (index < 0 || shot->launch <= game->turrets[index].scored_since) return;
    score_count(&game->turrets[index].score, shot);
    if (!shot_is_scored(shot)) return;
    rate_history *history = &game->turrets[index].history;
    history->recent = history->recent << 1 | (shot->outcome == AIM_HIT);
    if (history->recent_count < RATE_WINDOW) history->recent_count++;
}

void turret_sample_rate(game_turret *turret, long step) {
    rate_history *history = &turret->history;
    int hits = 0;
    for (int i = 0; i < history->recent_count; i++) hits += (int)(history->recent >> i & 1);
    history->rates[step / RATE_STEPS % RATE_SAMPLES] =
        history->recent_count > 0 ? (double)hits / history->recent_count : -1;
}
