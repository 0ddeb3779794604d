/* Flies the shots and referees them, since only the host knows of walls. */
#include "sim.h"

#define DAMAGE 0.1        /* Of full health, a volley. */
#define BEAM_LENGTH 1200. /* The field's diagonal, and a little more. */
#define PASSED_BY 2.      /* Radii beyond the player at which a shot has plainly missed. */

const Shot *shot_find(const Sim *sim, long serial) {
    if (serial <= 0) return NULL;
    const Shot *shot = &sim->shots[serial % MAX_SHOTS];
    return shot->serial == serial ? shot : NULL;
}

Vec shot_position(const Shot *shot, double time) {
    return aim_shot_position(&shot->weapon->physics, &shot->aim, fmax(time - shot->fired_at, 0));
}

static double reach(const Shot *shot) {
    return PLAYER_RADIUS + shot->weapon->physics.radius;
}

double shot_gap(const Shot *shot) {
    return fmax(shot->pass.distance / reach(shot) - 1, 0);
}

Vec shot_side(const Shot *shot) {
    Vec offset = shot->pass.offset;
    return polar(angle_of(offset) - shot->pass_heading + PI / 2, length(offset));
}

static void judge(Sim *sim, Shot *shot, Verdict verdict) {
    if (shot->verdict != SHOT_OPEN) return;
    shot->verdict = verdict;
    shot->judged_at = sim_time(sim);
    bool hit = verdict == SHOT_HIT;
    if (hit) {
        sim->player.health -= DAMAGE / shot->weapon->pellets;
        sim->hit_at = sim_time(sim);
    }

    aim_outcome outcome = verdict == SHOT_VOID ? AIM_VOID : hit ? AIM_HIT : AIM_MISS;
    aim_shot_report(sim->world, shot->aim.id, outcome, shot_gap(shot));
    int index = turret_index(sim, shot->turret);
    if (index >= 0 && verdict != SHOT_VOID && shot->fired_at > sim->turrets[index].changed_at)
        turret_count(&sim->turrets[index], hit);
}

static void stop(Sim *sim, Shot *shot, Vec place, Verdict unless_hit) {
    shot->flying = false;
    shot->stop = place;
    shot->stopped_at = sim_time(sim);
    judge(sim, shot, shot->pass.distance <= reach(shot) ? SHOT_HIT : unless_hit);
}

/* Keeps the closest pass, as the player goes from p0 to p1 between t0 and t1 after the launch. */
static void measure(const Sim *sim, Shot *shot, double t0, Vec p0, double t1, Vec p1) {
    aim_pass pass = aim_shot_pass(&shot->weapon->physics, &shot->aim, t0, p0, t1, p1);
    if (pass.distance >= shot->pass.distance) return;
    shot->pass = pass;
    shot->passed = t1 > t0 ? between(p0, p1, (pass.time - t0) / (t1 - t0)) : p1;
    shot->pass_heading = sim->player.heading;
}

static void shine_beam(Sim *sim, Shot *shot) {
    Vec from = shot->aim.origin, player = sim->player.position;
    Vec far = plus(from, times(shot->aim.direction, BEAM_LENGTH));
    Vec end = between(from, far, field_cast(&sim->scene.walls, from, far));
    if (distance(from, end) < distance(from, player) - reach(shot)) {
        stop(sim, shot, end, SHOT_WALLED);
        return;
    }
    measure(sim, shot, 0, player, 0, player);
    stop(sim, shot, shot_gap(shot) > 0 ? end : plus(player, shot->pass.offset), SHOT_MISSED);
}

void shot_fire(Sim *sim, int index, aim_pose pose) {
    Turret *turret = &sim->turrets[index];
    Shot shot = {.turret = turret->id,
                 .weapon = &WEAPONS[sim->scene.turrets[index].weapon],
                 .fired_at = sim_time(sim),
                 .flying = true,
                 .pass.distance = distance(pose.position, sim->player.position),
                 .pass.offset = minus(pose.position, sim->player.position),
                 .passed = sim->player.position};
    pose.explain = &shot.why;
    shot.aim = aim_shooter_fire(sim->world, turret->shooter, sim->target, pose);
    if (!shot.aim.fire) return;

    turret->fired_at = shot.fired_at;
    shot.serial = ++sim->last_serial;
    if (shot.weapon->physics.hitscan) shine_beam(sim, &shot);
    sim->shots[shot.serial % MAX_SHOTS] = shot;
}

static bool has_passed(const Sim *sim, const Shot *shot, Vec at) {
    double player = distance(shot->aim.origin, sim->player.position);
    return distance(shot->aim.origin, at) > player + PASSED_BY * reach(shot);
}

static void fly(Sim *sim, Shot *shot) {
    const Player *player = &sim->player;
    double now = sim_time(sim), age = now - shot->fired_at, start = fmax(age - STEP, 0);
    Vec from = shot_position(shot, now - STEP), to = shot_position(shot, now);
    double clear = field_cast(&sim->scene.walls, from, to);
    if (shot->verdict == SHOT_OPEN)
        measure(sim, shot, start, player->previous, start + clear * STEP,
                between(player->previous, player->position, clear));

    /* A shell is judged where it bursts; anything else, as soon as it has hit or gone by. */
    bool lobs = weapon_lobs(shot->weapon);
    bool struck = !lobs && shot->verdict == SHOT_OPEN && shot_gap(shot) == 0;
    bool spent = lobs ? to.z <= 0 : !field_holds(to, -2 * PLAYER_RADIUS);
    if (struck || spent || age >= shot->weapon->physics.lifetime)
        stop(sim, shot, to, SHOT_MISSED);
    else if (clear < 1)
        stop(sim, shot, between(from, to, clear),
             has_passed(sim, shot, to) ? SHOT_MISSED : SHOT_WALLED);
    else if (!lobs && has_passed(sim, shot, to))
        judge(sim, shot, SHOT_MISSED);
}

void shots_fly(Sim *sim) {
    for (int i = 0; i < MAX_SHOTS && i <= sim->last_serial; i++)
        if (sim->shots[i].flying) fly(sim, &sim->shots[i]);
}

void shots_void(Sim *sim) {
    for (int i = 0; i < MAX_SHOTS; i++)
        if (sim->shots[i].flying) judge(sim, &sim->shots[i], SHOT_VOID);
}
