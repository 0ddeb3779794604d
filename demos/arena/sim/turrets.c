/* The turrets: editing them, pulling their triggers and keeping their scores. */
#include <string.h>

#include "sim.h"

/* New turrets hold fire until the tracker has seen some movement, and then start one by one. */
enum { FIRST_SHOT_STEPS = 30 };
#define STAGGER 0.382 /* Of the interval. The golden section keeps any number of them apart. */

static aim_behaviour load_once(Sim *sim, const char *path) {
    int index = list_find(&sim->scripts, path);
    if (index >= 0) return sim->behaviours[index];
    aim_behaviour behaviour = aim_behaviour_load(sim->world, path);
    if (sim->scripts.count < MAX_LISTED) sim->behaviours[sim->scripts.count] = behaviour;
    list_add(&sim->scripts, path);
    return behaviour;
}

/* A weapon's rest sets how soon an engagement is forgotten, which only a new shooter can take. */
void turret_restart(Sim *sim, int index) {
    Turret *turret = &sim->turrets[index];
    const TurretDef *def = &sim->scene.turrets[index];
    const Weapon *weapon = &WEAPONS[def->weapon];

    aim_shooter_def shooter = aim_default_shooter_def();
    shooter.behaviour = turret->behaviour = load_once(sim, def->script.text);
    shooter.weapon = weapon->physics;
    shooter.host_referees = true;
    if (weapon->burst > 0) shooter.forget_after = (weapon->interval + weapon->rest) / 2;
    if (turret->shooter.id) aim_shooter_destroy(sim->world, turret->shooter);
    turret->shooter = aim_shooter_create(sim->world, &shooter);
    turret->volleys = 0;

    Message logged_already;
    turret_apply(sim, index, &logged_already);
    turret_restart_tally(sim, index);
}

int turret_add(Sim *sim, const TurretDef *def) {
    if (sim->scene.turret_count == MAX_TURRETS) return -1;
    int index = sim->scene.turret_count++;
    Turret *turret = &sim->turrets[index];
    sim->scene.turrets[index] = *def;
    double delay = fmod(index * STAGGER, 1) * WEAPONS[def->weapon].interval;
    *turret = (Turret){.id = sim->next_id++,
                       .next_step = sim->step + FIRST_SHOT_STEPS + lround(delay / STEP),
                       .fired_at = -INFINITY,
                       .preview.direction = xy(1, 0)};
    for (int i = 0; i < RATE_SAMPLES; i++) turret->rates[i] = -1;
    turret_restart(sim, index);
    return index;
}

void turret_remove(Sim *sim, int index) {
    aim_shooter_destroy(sim->world, sim->turrets[index].shooter);
    size_t after = (size_t)(--sim->scene.turret_count - index);
    memmove(&sim->turrets[index], &sim->turrets[index + 1], after * sizeof(Turret));
    memmove(&sim->scene.turrets[index], &sim->scene.turrets[index + 1], after * sizeof(TurretDef));
}

int turret_index(const Sim *sim, int id) {
    for (int i = 0; i < sim->scene.turret_count; i++)
        if (sim->turrets[i].id == id) return i;
    return -1;
}

void turret_set_script(Sim *sim, int index, const char *path) {
    TurretDef *def = &sim->scene.turrets[index];
    bool weapon_was_chosen = def->weapon != weapon_for_script(def->script.text);
    def->script = path_of("%s", path);
    def->params.count = def->tuned.count = 0;
    if (!weapon_was_chosen) def->weapon = weapon_for_script(def->script.text);
    turret_restart(sim, index);
}

void turret_set_weapon(Sim *sim, int index, int weapon) {
    sim->scene.turrets[index].weapon = weapon;
    turret_restart(sim, index);
}

static bool set_params(aim_world *world, aim_shooter shooter, const Values *values, Message *why) {
    bool ok = true;
    for (int i = 0; i < values->count; i++)
        if (aim_shooter_set_param(world, shooter, values->at[i].name, values->at[i].number))
            ok = fail(why, "%s", aim_world_error(world));
    return ok;
}

bool turret_apply(Sim *sim, int index, Message *why) {
    const TurretDef *def = &sim->scene.turrets[index];
    aim_shooter shooter = sim->turrets[index].shooter;
    aim_shooter_set_number(sim->world, shooter, "health", def->health);
    aim_shooter_reset_param(sim->world, shooter, NULL);
    bool ok = set_params(sim->world, shooter, &def->params, why);
    return set_params(sim->world, shooter, &def->tuned, why) && ok;
}

void turret_restart_tally(Sim *sim, int index) {
    sim->turrets[index].tally = (Tally){0};
    sim->turrets[index].changed_at = sim_time(sim);
}

void turret_count(Turret *turret, bool hit) {
    turret->tally.shots++;
    turret->tally.hits += hit;
    turret->recent = turret->recent << 1 | hit;
    if (turret->recent_count < RATE_WINDOW) turret->recent_count++;
}

static double recent_rate(const Turret *turret) {
    int hits = 0;
    for (int i = 0; i < turret->recent_count; i++) hits += (int)(turret->recent >> i & 1);
    return turret->recent_count > 0 ? (double)hits / turret->recent_count : -1;
}

bool turret_sees(const Sim *sim, int index) {
    Vec from = sim->scene.turrets[index].position;
    return field_cast(&sim->scene.walls, from, sim->player.position) >= 1;
}

static aim_pose pose_of(const Sim *sim, int index) {
    return (aim_pose){.position = sim->scene.turrets[index].position,
                      .hidden = !turret_sees(sim, index),
                      .pellet = 1,
                      .pellets = WEAPONS[sim->scene.turrets[index].weapon].pellets};
}

static void fire_volley(Sim *sim, int index) {
    Turret *turret = &sim->turrets[index];
    const Weapon *weapon = &WEAPONS[sim->scene.turrets[index].weapon];
    for (aim_pose pose = pose_of(sim, index); pose.pellet <= pose.pellets; pose.pellet++)
        shot_fire(sim, index, pose);
    turret->volleys++;
    bool rests = weapon->burst > 0 && turret->volleys % weapon->burst == 0;
    turret->next_step = sim->step + lround((rests ? weapon->rest : weapon->interval) / STEP);
}

void turrets_act(Sim *sim) {
    for (int i = 0; i < sim->scene.turret_count; i++) {
        Turret *turret = &sim->turrets[i];
        if (sim->step >= turret->next_step) fire_volley(sim, i);
        turret->rates[sim->step / RATE_STEPS % RATE_SAMPLES] = recent_rate(turret);
    }
}

void turrets_preview(Sim *sim) {
    sim->previewing = true;
    for (int i = 0; i < sim->scene.turret_count; i++) {
        Turret *turret = &sim->turrets[i];
        turret->preview =
            aim_shooter_aim(sim->world, turret->shooter, sim->target, pose_of(sim, i));
    }
    sim->previewing = false;
}
