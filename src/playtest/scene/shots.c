/* Flies the shots. aim_shot_judge referees; this adds the walls, the ground and the edge. */
#include "playtest/scene/shots.h"

#define BEAM_LENGTH 1200.               /* The field's diagonal, and a little more. */
#define BEYOND_EDGE (2 * PLAYER_RADIUS) /* Out of reach of a player who stands at the edge. */

Shot *shots_add(Shots *shots, const Shot *shot) {
    Shot *slot = &shots->at[++shots->last_serial % MAX_SHOTS];
    *slot = *shot;
    slot->serial = shots->last_serial;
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

Vec shot_position(const Shot *shot, double time) {
    return aim_shot_position(&shot->weapon->physics, &shot->aim, fmax(time - shot->fired_at, 0));
}

Vec shot_side(const Shot *shot) {
    Vec offset = shot->verdict.closest.offset;
    return polar(angle_of(offset) - shot->pass_heading + PI / 2, length(offset));
}

static bool decide(Shot *shot, const Moment *now, Outcome outcome) {
    if (shot->outcome != SHOT_OPEN) return false;
    shot->outcome = outcome;
    shot->judged_at = now->time;
    return true;
}

static void stop(Shot *shot, const Moment *now, Vec place) {
    shot->flying = false;
    shot->stop = place;
    shot->stopped_at = now->time;
}

/* The player, going from p0 to p1 between t0 and t1 after a launch. */
static aim_body_step body_step(double t0, Vec p0, double t1, Vec p1) {
    return (aim_body_step){
        .t0 = t0, .t1 = t1, .p0 = p0, .p1 = p1, .radius = PLAYER_RADIUS, .max_speed = PLAYER_SPEED};
}

static void referee(Shot *shot, const Moment *now, aim_body_step step) {
    aim_verdict verdict = aim_shot_judge(&shot->weapon->physics, &shot->aim, &step,
                                         shot->refereed ? &shot->verdict : NULL);
    if (!shot->refereed || verdict.closest.distance < shot->verdict.closest.distance) {
        double span = step.t1 - step.t0;
        double share = span > 0 ? (verdict.closest.time - step.t0) / span : 1;
        shot->player_at_pass = between(step.p0, step.p1, share);
        shot->pass_heading = now->player->heading;
    }
    shot->verdict = verdict;
    shot->refereed = true;
}

/* The referee's beams are endless, so one that a wall cuts short is judged as a bullet that goes as
 * far, at a player who stands still. */
static aim_verdict judge_cut_beam(const Shot *shot, Vec player, double beam_length) {
    aim_weapon bullet = aim_default_weapon();
    bullet.speed = 1;
    bullet.lifetime = BEAM_LENGTH;
    bullet.radius = shot->weapon->physics.radius;
    aim_body_step step = body_step(0, player, beam_length, player);
    return aim_shot_judge(&bullet, &shot->aim, &step, NULL);
}

static Outcome shine_beam(Shot *shot, const Moment *now) {
    Vec from = shot->aim.origin, player = now->player->position;
    Vec far = plus(from, times(shot->aim.direction, BEAM_LENGTH));
    double clear = field_cast(now->walls, from, far);
    Vec end = between(from, far, clear);
    referee(shot, now, body_step(0, player, 0, player));

    Vec nearest = plus(player, shot->verdict.closest.offset);
    bool cut = distance(from, end) < distance(from, nearest);
    if (cut) shot->verdict = judge_cut_beam(shot, player, clear * BEAM_LENGTH);
    stop(shot, now, shot->verdict.hit && !cut ? nearest : end);
    return shot->verdict.hit ? SHOT_HIT : cut ? SHOT_WALLED : SHOT_MISSED;
}

bool shot_launch(Shot *shot, const Moment *now) {
    shot->fired_at = now->time;
    shot->flying = true;
    return shot->weapon->physics.hitscan && decide(shot, now, shine_beam(shot, now));
}

/* How far along from..to a shell meets the ground, from 0 to 1; over 1 if it does not. */
static double ground_cast(const Shot *shot, Vec from, Vec to) {
    if (!weapon_lobs(shot->weapon) || to.z > 0) return INFINITY;
    return from.z > 0 ? from.z / (from.z - to.z) : 0;
}

bool shot_fly(Shot *shot, const Moment *now) {
    const Player *player = now->player;
    double age = now->time - shot->fired_at, start = fmax(age - STEP, 0);
    Vec from = shot_position(shot, now->time - STEP), to = shot_position(shot, now->time);
    double wall = field_cast(now->walls, from, to), ground = ground_cast(shot, from, to);
    double flown = fmin(wall, ground);
    bool open = shot->outcome == SHOT_OPEN;
    if (open)
        referee(shot, now,
                body_step(start, player->previous, age - (1 - flown) * STEP,
                          between(player->previous, player->position, flown)));

    bool lobs = weapon_lobs(shot->weapon), walled = wall < 1 && wall < ground;
    bool struck = !lobs && shot->verdict.hit;
    bool gone = lobs ? ground <= 1 : !field_holds(to, -BEYOND_EDGE);
    if (struck || walled || gone || age >= shot->weapon->physics.lifetime)
        stop(shot, now, between(from, to, flown));

    if (shot->verdict.hit) return decide(shot, now, SHOT_HIT);
    if (shot->verdict.passed) return decide(shot, now, SHOT_MISSED);
    return !shot->flying && decide(shot, now, walled ? SHOT_WALLED : SHOT_MISSED);
}

bool shot_void(Shot *shot, const Moment *now) {
    return decide(shot, now, SHOT_VOID);
}
