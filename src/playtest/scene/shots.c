/* Flies the shots. aim_shot_judge referees; this adds walls, bystanders, ground and edge. */
#include "playtest/scene/shots.h"

Shot *shots_next(Shots *shots) {
    return &shots->at[(shots->last_serial + 1) % MAX_SHOTS];
}

Shot *shots_add(Shots *shots, const Shot *shot) {
    Shot *slot = shots_next(shots);
    *slot = *shot;
    slot->serial = ++shots->last_serial;
    return slot;
}

const Shot *shots_find(const Shots *shots, long serial) {
    if (serial <= 0) return NULL;
    const Shot *shot = &shots->at[serial % MAX_SHOTS];
    return shot->serial == serial ? shot : NULL;
}

int shots_used(const Shots *shots) {
    return shots->last_serial < MAX_SHOTS ? (int)shots->last_serial + 1 : MAX_SHOTS;
}

aim_outcome shot_result(const Shot *shot) {
    return shot->outcome == SHOT_VOID ? AIM_VOID : shot->outcome == SHOT_HIT ? AIM_HIT : AIM_MISS;
}

Vec shot_position(const Shot *shot, double time) {
    return aim_shot_position(&shot->weapon.physics, &shot->aim, fmax(time - shot->fired_at, 0));
}

Vec shot_side(const Shot *shot) {
    Vec offset = shot->verdict.closest.offset;
    return polar(angle_of(offset) - shot->pass_heading + PI / 2, length(offset));
}

void shot_decide(Shot *shot, const Moment *now, Outcome outcome) {
    if (shot->outcome != SHOT_OPEN) return;
    shot->outcome = outcome;
    shot->judged_at = now->time;
    if (outcome == SHOT_HIT) shot->struck |= 1U << shot->body;
}

static void stop(Shot *shot, const Moment *now, Vec place) {
    shot->flying = false;
    shot->stop = place;
    shot->stopped_at = now->time;
}

/* A body going from p0 to p1 between t0 and t1 after a launch. */
static aim_body_step body_step(const Body *body, double t0, Vec p0, double t1, Vec p1) {
    return (aim_body_step){.t0 = t0,
                           .t1 = t1,
                           .p0 = p0,
                           .p1 = p1,
                           .radius = body->def->radius,
                           .max_speed = body_top_speed(body->def)};
}

static void referee(Shot *shot, const Moment *now, aim_body_step step) {
    aim_verdict verdict = aim_shot_judge(&shot->weapon.physics, &shot->aim, &step,
                                         shot->refereed ? &shot->verdict : NULL);
    if (!shot->refereed || verdict.closest.distance < shot->verdict.closest.distance) {
        double span = step.t1 - step.t0;
        double share = span > 0 ? (verdict.closest.time - step.t0) / span : 1;
        shot->player_at_pass = ak_lerp(step.p0, step.p1, share);
        shot->pass_heading = now->bodies[shot->body].facing;
    }
    shot->verdict = verdict;
    shot->refereed = true;
}

/* What stops a straight stretch of a shot's flight. */
typedef struct Obstacle {
    double share; /* How far along the stretch it is; 1 if there is none. */
    int body;     /* Or -1, for a wall or none. */
} Obstacle;

static bool is_bystander(const Shot *shot, const Body *body) {
    return body_lives(body) && body->target.id != shot->aim.target.id;
}

/* Shells pass over everyone. */
static Obstacle first_obstacle(const Shot *shot, const Moment *now, Vec from, Vec to) {
    Obstacle first = {field_cast(&now->scene->field, from, to), -1};
    for (int i = 0; i < now->scene->body_count && !weapon_lobs(&shot->weapon); i++) {
        const Body *body = &now->bodies[i];
        if (!is_bystander(shot, body)) continue;
        Vec was = shot->weapon.physics.hitscan ? body->position : body->previous;
        double share = circle_cast(ak_sub(from, was), ak_sub(to, body->position),
                                   body->def->radius + shot->weapon.physics.radius);
        if (share < first.share) first = (Obstacle){share, i};
    }
    return first;
}

static Outcome strike(Shot *shot, Obstacle obstacle) {
    if (obstacle.body < 0) return SHOT_WALLED;
    shot->struck |= 1U << obstacle.body;
    return SHOT_BLOCKED;
}

static void splash(Shot *shot, const Moment *now) {
    for (int i = 0; i < now->scene->body_count; i++)
        if (is_bystander(shot, &now->bodies[i]) &&
            distance(now->bodies[i].position, shot->stop) <=
                now->bodies[i].def->radius + shot->weapon.physics.radius)
            shot->struck |= 1U << i;
}

/* The referee's beams are endless, so one that is cut short is judged as a bullet that goes as far,
 * at a body that stands still. */
static aim_verdict judge_cut_beam(const Shot *shot, const Body *body, double beam_length) {
    aim_weapon bullet = aim_default_weapon();
    bullet.speed = 1;
    bullet.lifetime = 2 * beam_length + 1;
    bullet.radius = shot->weapon.physics.radius;
    aim_body_step step = body_step(body, 0, body->position, beam_length, body->position);
    return aim_shot_judge(&bullet, &shot->aim, &step, NULL);
}

static Outcome shine_beam(Shot *shot, const Moment *now) {
    const Body *body = &now->bodies[shot->body];
    double span = field_span(&now->scene->field);
    Vec from = shot->aim.origin, far = ak_along(from, shot->aim.direction, span);
    Obstacle obstacle = first_obstacle(shot, now, from, far);
    Vec end = ak_lerp(from, far, obstacle.share);
    referee(shot, now, body_step(body, 0, body->position, 0, body->position));

    Vec nearest = ak_add(body->position, shot->verdict.closest.offset);
    bool cut = distance(from, end) < distance(from, nearest);
    if (cut) shot->verdict = judge_cut_beam(shot, body, obstacle.share * span);
    stop(shot, now, shot->verdict.hit && !cut ? nearest : end);
    if (shot->verdict.hit) return SHOT_HIT;
    Outcome stopped = strike(shot, obstacle);
    return cut ? stopped : SHOT_MISSED;
}

void shot_launch(Shot *shot, const Moment *now) {
    shot->fired_at = now->time;
    shot->flying = true;
    if (shot->weapon.physics.hitscan) shot_decide(shot, now, shine_beam(shot, now));
}

/* How far along from..to a shell meets the ground, from 0 to 1; over 1 if it does not. */
static double ground_cast(const Shot *shot, Vec from, Vec to) {
    if (!weapon_lobs(&shot->weapon) || to.z > 0) return INFINITY;
    return from.z > 0 ? from.z / (from.z - to.z) : 0;
}

void shot_fly(Shot *shot, const Moment *now) {
    const Body *body = &now->bodies[shot->body];
    double age = now->time - shot->fired_at, start = fmax(age - STEP, 0);
    Vec from = shot_position(shot, now->time - STEP), to = shot_position(shot, now->time);
    Obstacle obstacle = first_obstacle(shot, now, from, to);
    double ground = ground_cast(shot, from, to), flown = fmin(obstacle.share, ground);
    if (shot->outcome == SHOT_OPEN)
        referee(shot, now,
                body_step(body, start, body->previous, age - (1 - flown) * STEP,
                          ak_lerp(body->previous, body->position, flown)));

    bool lobs = weapon_lobs(&shot->weapon), spent = !lobs && shot->verdict.hit;
    bool obstructed = !spent && obstacle.share < 1 && obstacle.share < ground;
    double out_of_reach = fmax(2 * body->def->radius, shot->weapon.physics.radius);
    bool gone = lobs ? ground <= 1 : !field_holds(&now->scene->field, to, -out_of_reach);
    if (spent || obstructed || gone || age >= shot->weapon.physics.lifetime)
        stop(shot, now, ak_lerp(from, to, flown));
    if (lobs && gone && !obstructed) splash(shot, now);
    Outcome ending = obstructed ? strike(shot, obstacle) : SHOT_MISSED;

    if (shot->verdict.hit) shot_decide(shot, now, SHOT_HIT);
    if (shot->verdict.passed) shot_decide(shot, now, SHOT_MISSED);
    if (!shot->flying) shot_decide(shot, now, ending);
}
