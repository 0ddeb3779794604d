/* Sets up a turret's shooter, and lets it act. */
#include "playtest/scene/turret.h"

#include <string.h>

/* New turrets hold fire until the tracker has seen some movement, and then start one by one. */
enum { FIRST_SHOT_STEPS = 30 };
#define STAGGER 0.382 /* Of the interval. The golden section keeps any number of them apart. */

Turret turret_new(int id, const TurretDef *def) {
    return (Turret){.id = id,
                    .position = def->position,
                    .previous = def->position,
                    .hit_at = -INFINITY,
                    .fired_at = -INFINITY,
                    .preview.direction = xy(1, 0),
                    .hit_rate = hit_rate_empty()};
}

void turret_enter(Turret *turret, int index, const TurretDef *def, const Moment *now) {
    double delay = fmod(index * STAGGER, 1) * def->weapon.physics.interval;
    aim_target_def body = aim_default_target_def();
    body.radius = def->radius;
    body.team = TURRETS_TEAM;
    turret->body = aim_target_create(now->world, &body);
    turret->presence = TURRET_PRESENT;
    turret->position = turret->previous = turret->waypoint = def->position;
    turret->next_stop = 0;
    turret->came_at = now->time;
    turret->wakes_at = now->step + FIRST_SHOT_STEPS + lround(delay / STEP);
}

void turret_leave(Turret *turret, Presence presence, const Moment *now) {
    aim_shooter_interrupt(now->world, turret->shooter);
    aim_target_destroy(now->world, turret->body);
    turret->body = (aim_target){0};
    turret->presence = presence;
    turret->previous = turret->position;
    turret->died_at = now->time;
    turret->action = (aim_action){0};
    turret->preview.fire = false;
}

void turret_hurt(Turret *turret, const TurretDef *def, double damage, const Moment *now) {
    turret->health = fmax(turret->health - damage / def->toughness, 0);
    turret->hit_at = now->time;
    aim_shooter_set_number(now->world, turret->shooter, "health", turret->health);
    if (def->dies && turret->health < NO_HEALTH) turret_leave(turret, TURRET_DEAD, now);
}

void turret_restart(Turret *turret, const TurretDef *def, aim_behaviour behaviour,
                    const Moment *now) {
    aim_shooter_def shooter = aim_default_shooter_def();
    shooter.behaviour = turret->behaviour = behaviour;
    shooter.weapon = weapon_def(&def->weapon);
    shooter.host_referees = true;
    shooter.team = TURRETS_TEAM;
    shooter.body = turret->body;
    shooter.range = def->range;
    if (turret->shooter.id) aim_shooter_destroy(now->world, turret->shooter);
    turret->shooter = aim_shooter_create(now->world, &shooter);
    for (int i = 0; i < def->tagged_count; i++) {
        aim_weapon weapon = weapon_def(&def->tagged[i].weapon);
        aim_shooter_add_weapon(now->world, turret->shooter, def->tagged[i].tag, &weapon);
    }
    turret->volleys = 0;
    turret->health = def->health;
    turret->action = (aim_action){0};
    turret->why = (aim_explanation){0};
    turret->timeline = (Timeline){0};
    hit_rate_restart(&turret->hit_rate, now->time);
}

/* The library begins a refusal with the name of the C function, which is no help to a designer. */
static const char *refusal_cause(const aim_world *world) {
    const char *text = aim_world_error(world), *space = strchr(text, ' ');
    return space ? space + 1 : text;
}

static bool set_params(aim_world *world, aim_shooter shooter, const Values *values, Message *why) {
    bool ok = true;
    for (const Value *value = values->at; value < values->at + values->count; value++) {
        const Datum *datum = &value->datum;
        if (datum->kind == AIM_STRING
                ? aim_shooter_set_string_param(world, shooter, value->name, datum->string)
                : aim_shooter_set_param(world, shooter, value->name, datum->number))
            ok = fail(why, "%s", refusal_cause(world));
    }
    return ok;
}

bool turret_apply(const Turret *turret, const TurretDef *def, aim_world *world, Message *why) {
    aim_shooter_set_number(world, turret->shooter, "health", turret->health);
    aim_shooter_reset_param(world, turret->shooter, NULL);
    bool ok = set_params(world, turret->shooter, &def->params, why);
    return set_params(world, turret->shooter, &def->tuned, why) && ok;
}

bool turret_sees(const Turret *turret, const Body *body, const Moment *now) {
    return turret_is_present(turret) &&
           field_cast(&now->scene->field, turret->position, body->position) >= 1;
}

const Body *turret_foe(const Turret *turret, const Moment *now) {
    return &now->bodies[moment_body(now, turret->action.target)];
}

void turret_preview(Turret *turret, const TurretDef *def, const Moment *now) {
    if (!turret_is_present(turret)) return;
    const Body *body = turret_foe(turret, now);
    aim_pose pose = {.position = turret->position,
                     .velocity = turret_velocity(turret),
                     .hidden = !turret_sees(turret, body, now),
                     .pellet = 1,
                     .pellets = def->weapon.physics.pellets};
    turret->preview.fire = false;
    if (body_lives(body))
        turret->preview = aim_shooter_aim(now->world, turret->shooter, body->target, pose);
}

Vec turret_barrel(const Turret *turret) {
    return turret_telegraphs(turret) ? turret->action.direction : turret->preview.direction;
}

/* The coming step, and half another for rounding, will not bring the track to its end. */
bool turret_only_tracks(const Turret *turret) {
    return turret->action.phase == AIM_TRACKING && turret->action.progress + 1.5 * turret->pace < 1;
}

void turret_observe(Turret *turret, const TurretDef *def, const Moment *now) {
    const Vec velocity = turret_velocity(turret);
    aim_target_observe_at(now->world, turret->body, now->time, turret->position, &velocity);
    turret->health = fmax(turret->health - def->drain * STEP, 0);
    aim_shooter_set_number(now->world, turret->shooter, "health", turret->health);
}

/* A script with an attack of its own has its own rests. */
static void count_volley(Turret *turret, const Weapon *weapon, const Moment *now) {
    if (weapon->burst == 0 || aim_behaviour_has(now->world, turret->behaviour, AIM_METHOD_ATTACK))
        return;
    turret->volleys = (turret->volleys + 1) % weapon->burst;
    if (turret->volleys == 0) turret->rests_until = now->step + lround(weapon->rest / STEP);
}

void turret_act(Turret *turret, const TurretDef *def, const Moment *now) {
    if (now->step < turret->wakes_at) return;
    aim_explanation why;
    why.count = 0;
    aim_pose pose = {.position = turret->position,
                     .velocity = turret_velocity(turret),
                     .pellet = 1,
                     .explain = &why,
                     .busy = now->step < turret->rests_until};
    aim_action action = aim_shooter_act(now->world, turret->shooter, pose);
    turret->pace = fabs(action.progress - turret->action.progress);
    turret->action = action;
    if (why.count > 0) turret->why = why;
    if (action.count > 0) turret->fired_at = now->time;
    if (action.count + action.held_count > 0) count_volley(turret, &def->weapon, now);
    timeline_add(&turret->timeline, now->step, &action);
}

/* The library explains the first pellet of the last volley, which may have been held. */
static bool is_explained(const Turret *turret, int index) {
    const aim_shot *shots = turret->action.shots;
    int last = shots[turret->action.count - 1].index;
    if (shots[index].index != last || (index > 0 && shots[index - 1].index == last)) return false;
    if (turret->timeline.last_held.held == 0 || turret->why.count == 0) return true;
    return distance(turret->why.stages[turret->why.count - 1].point, shots[index].point) < 1e-6;
}

Shot turret_shot(const Turret *turret, const TurretDef *def, int index, const Moment *now) {
    const aim_shot *aim = &turret->action.shots[index];
    Shot shot = {.turret = turret->id,
                 .body = moment_body(now, aim->target),
                 .alone = turret->action.count == 1 && aim->round <= 1 && def->weapon.burst == 0,
                 .weapon = *turret_weapon(def, aim->tag),
                 .aim = *aim};
    if (is_explained(turret, index)) shot.why = turret->why;
    return shot;
}
