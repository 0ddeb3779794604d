/* Sets up a turret's shooter, and pulls its trigger. */
#include "playtest/scene/turret.h"

/* New turrets hold fire until the tracker has seen some movement, and then start one by one. */
enum { FIRST_SHOT_STEPS = 30 };
#define STAGGER 0.382 /* Of the interval. The golden section keeps any number of them apart. */

Turret turret_new(int id, int index, const TurretDef *def, const Moment *now) {
    double delay = fmod(index * STAGGER, 1) * WEAPONS[def->weapon].interval;
    return (Turret){.id = id,
                    .next_step = now->step + FIRST_SHOT_STEPS + lround(delay / STEP),
                    .fired_at = -INFINITY,
                    .preview.direction = xy(1, 0),
                    .hit_rate = hit_rate_empty()};
}

/* A weapon's rest sets how soon an engagement is forgotten, which only a new shooter can take. */
void turret_restart(Turret *turret, const TurretDef *def, aim_behaviour behaviour,
                    const Moment *now) {
    const Weapon *weapon = &WEAPONS[def->weapon];
    aim_shooter_def shooter = aim_default_shooter_def();
    shooter.behaviour = turret->behaviour = behaviour;
    shooter.weapon = weapon_def(weapon);
    shooter.host_referees = true;
    if (weapon->burst > 0) shooter.forget_after = (weapon->interval + weapon->rest) / 2;
    if (turret->shooter.id) aim_shooter_destroy(now->world, turret->shooter);
    turret->shooter = aim_shooter_create(now->world, &shooter);
    turret->volleys = 0;

    Message logged_already;
    turret_apply(turret, def, now->world, &logged_already);
    hit_rate_restart(&turret->hit_rate, now->time);
}

static bool set_params(aim_world *world, aim_shooter shooter, const Values *values, Message *why) {
    bool ok = true;
    for (int i = 0; i < values->count; i++)
        if (aim_shooter_set_param(world, shooter, values->at[i].name, values->at[i].number))
            ok = fail(why, "%s", aim_world_error(world));
    return ok;
}

bool turret_apply(const Turret *turret, const TurretDef *def, aim_world *world, Message *why) {
    aim_shooter_set_number(world, turret->shooter, "health", def->health);
    aim_shooter_reset_param(world, turret->shooter, NULL);
    bool ok = set_params(world, turret->shooter, &def->params, why);
    return set_params(world, turret->shooter, &def->tuned, why) && ok;
}

bool turret_sees(const TurretDef *def, const Moment *now) {
    return field_cast(now->walls, def->position, now->player->position) >= 1;
}

static aim_pose pose_of(const TurretDef *def, int pellet, const Moment *now) {
    return (aim_pose){.position = def->position,
                      .hidden = !turret_sees(def, now),
                      .pellet = pellet,
                      .pellets = WEAPONS[def->weapon].pellets};
}

void turret_preview(Turret *turret, const TurretDef *def, const Moment *now) {
    turret->preview =
        aim_shooter_aim(now->world, turret->shooter, now->target, pose_of(def, 1, now));
}

bool turret_fire(Turret *turret, const TurretDef *def, int pellet, const Moment *now, Shot *shot) {
    *shot = (Shot){.turret = turret->id, .weapon = &WEAPONS[def->weapon]};
    aim_pose pose = pose_of(def, pellet, now);
    pose.explain = &shot->why;
    shot->aim = aim_shooter_fire(now->world, turret->shooter, now->target, pose);
    if (shot->aim.fire) turret->fired_at = now->time;
    return shot->aim.fire;
}

void turret_end_volley(Turret *turret, const TurretDef *def, const Moment *now) {
    const Weapon *weapon = &WEAPONS[def->weapon];
    turret->volleys++;
    bool rests = weapon->burst > 0 && turret->volleys % weapon->burst == 0;
    turret->next_step = now->step + lround((rests ? weapon->rest : weapon->interval) / STEP);
}
