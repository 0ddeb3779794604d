/* Random defs and poses, from a seed. When a def or the pose gains a field, set that field here. */
#include "support/random_defs.h"

int roll(uint64_t *dice, int sides) {
    return (int)uniform(dice, 0, sides);
}

bool chance(uint64_t *dice, double share) {
    return uniform(dice, 0, 1) < share;
}

/* 0, or else a number up to `most`. */
static double perhaps(uint64_t *dice, double share, double most) {
    return chance(dice, share) ? uniform(dice, most / 10, most) : 0;
}

static aim_weapon any_fields(uint64_t *dice) {
    aim_weapon w = aim_default_weapon();
    w.speed = perhaps(dice, 0.6, 70);
    w.hitscan = chance(dice, 0.25);
    w.flight_time = perhaps(dice, 0.2, 1.5);
    w.apex = perhaps(dice, 0.3, 12);
    w.ground_speed = perhaps(dice, 0.2, 40);
    w.thrust = perhaps(dice, 0.3, 60);
    w.top_speed = w.thrust > 0 ? perhaps(dice, 0.7, 100) : 0;
    w.gravity.z = -perhaps(dice, 0.5, 20);
    w.arc = chance(dice, 0.2) ? AIM_ARC_HIGH : AIM_ARC_LOW;
    w.inherit = perhaps(dice, 0.3, 1);
    w.windup = perhaps(dice, 0.3, 0.4);
    w.muzzle = perhaps(dice, 0.3, 2);
    w.radius = perhaps(dice, 0.3, 1);
    w.drag = perhaps(dice, 0.3, 1);
    if (chance(dice, 0.3)) w.wind = uniform_vec(dice, 4);
    w.friction = perhaps(dice, 0.4, 15);
    w.muzzle_left = perhaps(dice, 0.2, 1) - perhaps(dice, 0.2, 1);
    w.muzzle_up = perhaps(dice, 0.2, 1);
    if (chance(dice, 0.8)) w.lifetime = uniform(dice, 0.5, 4);
    w.damage = perhaps(dice, 0.8, 3);
    w.blast = perhaps(dice, 0.3, 6);
    w.bursts_at_aim = chance(dice, 0.15);
    w.passes_walls = chance(dice, 0.15);
    w.passes_bodies = chance(dice, 0.15);
    w.interval = perhaps(dice, 0.98, 1);
    w.pellets = 1 + roll(dice, 2);
    w.step = perhaps(dice, 0.3, 0.05);
    if (w.step > 0) w.integrator = chance(dice, 0.5) ? AIM_EXPLICIT_EULER : AIM_SEMI_IMPLICIT_EULER;
    return w;
}

aim_weapon random_weapon(uint64_t *dice) {
    aim_weapon weapon = any_fields(dice);
    while (aim_weapon_error(&weapon)) weapon = any_fields(dice);
    return weapon;
}

aim_target_def random_target_def(uint64_t *dice) {
    aim_target_def def = aim_default_target_def();
    def.radius = uniform(dice, 0.5, 2);
    def.max_speed = perhaps(dice, 0.7, 20);
    if (chance(dice, 0.3)) def.half_life = perhaps(dice, 0.7, 0.2);
    if (chance(dice, 0.3)) def.coast = uniform(dice, 0, 3);
    def.flies = chance(dice, 0.25);
    def.flat = !def.flies && chance(dice, 0.2);
    def.team = chance(dice, 0.2);
    def.gravity = perhaps(dice, 0.3, 20);
    def.height = perhaps(dice, 0.4, 8);
    if (chance(dice, 0.3)) def.box = ak_vec(uniform(dice, 1, 5), 1, perhaps(dice, 0.8, 2));
    return def;
}

static aim_turret random_turret(uint64_t *dice) {
    aim_turret turret = aim_default_turret();
    turret.yaw.rate = uniform(dice, 1, 12);
    if (chance(dice, 0.5)) turret.pitch.rate = uniform(dice, 1, 12);
    if (chance(dice, 0.3)) turret.yaw.min = -(turret.yaw.max = uniform(dice, 0.5, 3));
    if (chance(dice, 0.3)) turret.pitch.min = -(turret.pitch.max = uniform(dice, 0.2, 1.5));
    if (chance(dice, 0.5)) turret.tolerance = uniform(dice, 0, 0.1);
    return turret;
}

aim_shooter_def random_shooter_def(uint64_t *dice) {
    aim_shooter_def def = aim_default_shooter_def();
    def.weapon = random_weapon(dice);
    def.forget_after = uniform(dice, 0.5, 6);
    def.remembers = chance(dice, 0.5);
    def.catch_up = uniform(dice, 0.02, 0.5);
    if (chance(dice, 0.3)) def.range = uniform(dice, 20, 60);
    def.host_referees = chance(dice, 0.4);
    if (chance(dice, 0.3)) def.turret = random_turret(dice);
    return def;
}

aim_pose random_pose(uint64_t *dice) {
    aim_pose pose = {.position = uniform_vec(dice, 8)};
    pose.position.z = fabs(pose.position.z) / 4;
    if (chance(dice, 0.3)) pose.velocity = uniform_vec(dice, 4);
    pose.hidden = chance(dice, 0.15);
    pose.pellets = chance(dice, 0.2) ? 3 : 1;
    return pose;
}
