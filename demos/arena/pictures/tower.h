/* A made-up game in a tower of three storeys, which records a fight for the manual's pictures and
 * for tests. Each storey has a runner, and a guard with a body of its own. The world flies the
 * shots. */
#ifndef ARENA_TOWER_H
#define ARENA_TOWER_H

#include <math.h>

#include "aimkit.h"

enum { TOWER_STOREYS = 3, TOWER_STOREY_HEIGHT = 160, TOWER_TICKS = 30, TOWER_STEPS = 9 };

/* Solid blocks, each from its low corner to its high one. */
static const double tower_blocks[][2][3] = {
    {{-620, -420, -20}, {620, 420, 0}},   /* The ground, */
    {{-620, -420, 460}, {620, 420, 480}}, /* the roof, */
    {{-620, -420, 0}, {-600, 420, 480}},  /* and the four outer walls. */
    {{600, -420, 0}, {620, 420, 480}},
    {{-620, -420, 0}, {620, -400, 480}},
    {{-620, 400, 0}, {620, 420, 480}},
    {{-340, -40, 0}, {-260, 40, 140}}, /* The ground storey has two pillars. */
    {{260, -40, 0}, {340, 40, 140}},
    {{-600, -280, 140}, {-170, 280, 160}}, /* The middle storey is a gallery round a well, */
    {{170, -280, 140}, {600, 280, 160}},
    {{-170, -280, 140}, {170, -110, 160}},
    {{-170, 110, 140}, {170, 280, 160}},
    {{-600, -400, 140}, {-130, -280, 160}},
    {{130, 280, 140}, {600, 400, 160}},
    {{-330, -90, 160}, {-300, 90, 300}}, /* with two screens */
    {{300, -90, 160}, {330, 90, 300}},
    {{-600, 170, 160}, {-480, 280, 184}},  /* and a dais. */
    {{-600, -400, 300}, {600, -130, 320}}, /* The top storey has an end and two sides. */
    {{-600, 130, 300}, {600, 280, 320}},
    {{-600, -130, 300}, {-220, 130, 320}},
    {{220, -130, 300}, {600, 130, 320}},
    {{-600, 280, 300}, {-310, 400, 320}},
};

static inline double tower_meet(const double block[2][3], aim_vec3 from, aim_vec3 to) {
    const double start[] = {from.x, from.y, from.z}, end[] = {to.x, to.y, to.z};
    double enters = 0, leaves = 1;
    for (int k = 0; k < 3; k++) {
        double along = end[k] - start[k];
        if (along == 0 && (start[k] < block[0][k] || start[k] > block[1][k])) return 1;
        if (along == 0) continue;
        enters = fmax(enters, (block[along < 0][k] - start[k]) / along);
        leaves = fmin(leaves, (block[along > 0][k] - start[k]) / along);
    }
    return enters < leaves ? enters : 1;
}

/* One flight of stairs rises along each long wall. */
static inline double tower_cast(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user;
    double share = 1;
    for (size_t i = 0; i < sizeof tower_blocks / sizeof *tower_blocks; i++)
        share = fmin(share, tower_meet(tower_blocks[i], from, to));
    for (int i = 0; i < TOWER_STEPS; i++) {
        double x = 49.0 * i, rise = 16.0 * (i + 1);
        const double lower[2][3] = {{-130, -400, 0}, {311 - x, -280, rise}};
        const double upper[2][3] = {{-310, 280, 140}, {131 - x, 400, 160 + rise}};
        share = fmin(share, fmin(tower_meet(lower, from, to), tower_meet(upper, from, to)));
    }
    return share;
}

/* A runner goes round its storey, unevenly. */
static inline aim_vec3 tower_runner_at(int storey, double time) {
    double angle = 0.55 * time + 0.25 * sin(1.3 * time) + 2.1 * storey;
    return (aim_vec3){440 * cos(angle), 210 * sin(angle), TOWER_STOREY_HEIGHT * storey + 28};
}

static inline aim_vec3 tower_guard_at(int storey, double time) {
    return (aim_vec3){storey == 1 ? 530 : -530, 100 * sin(0.7 * time + storey),
                      TOWER_STOREY_HEIGHT * storey + 28};
}

static inline aim_target tower_add_body(aim_world *world, const char *name, int team) {
    aim_target_def body = aim_default_target_def();
    body.radius = 16;
    body.height = 56;
    body.name = name;
    body.team = team;
    return aim_target_create(world, &body);
}

/* Plays a fight, with a script for each storey's guard, and adds up the guards' stats. It is
 * recorded unless `path` is NULL. Returns false if the recording or a script fails. */
static inline bool tower_play(const char *const scripts[TOWER_STOREYS], bool flies_shots,
                              int seconds, const char *path, aim_stats *total) {
    static const char *const names[TOWER_STOREYS][2] = {
        {"Ada", "porter"}, {"Bo", "warden"}, {"Cy", "lookout"}};
    aim_world_def def = aim_default_world_def();
    def.ray_cast = tower_cast;
    def.flies_shots = flies_shots;
    aim_world *world = aim_world_create(&def);
    aim_target runners[TOWER_STOREYS], bodies[TOWER_STOREYS];
    aim_shooter guards[TOWER_STOREYS];
    for (int i = 0; i < TOWER_STOREYS; i++) {
        aim_shooter_def guard = aim_default_shooter_def();
        runners[i] = tower_add_body(world, names[i][0], 0);
        guard.body = bodies[i] = tower_add_body(world, names[i][1], guard.team);
        guard.behaviour = aim_behaviour_require(world, scripts[i]);
        guard.weapon.speed = 600;
        guard.weapon.lifetime = 4;
        guards[i] = aim_shooter_create(world, &guard);
    }
    bool sound = !path || aim_world_record(world, path) == AIM_OK;
    for (int tick = 0; tick <= seconds * TOWER_TICKS; tick++) {
        double now = (double)tick / TOWER_TICKS;
        aim_world_tick(world, now);
        for (int i = 0; i < TOWER_STOREYS; i++) {
            aim_target_observe(world, runners[i], tower_runner_at(i, now));
            aim_target_observe(world, bodies[i], tower_guard_at(i, now));
        }
        for (int i = 0; i < TOWER_STOREYS; i++)
            aim_shooter_act(world, guards[i],
                            (aim_pose){tower_guard_at(i, now), .target = runners[i]});
        if (flies_shots) aim_world_fly(world);
    }
    *total = (aim_stats){0};
    for (int i = 0; i < TOWER_STOREYS; i++) {
        aim_stats own = aim_shooter_stats(world, guards[i]);
        *total = (aim_stats){total->fired + own.fired, total->hits + own.hits,
                             total->misses + own.misses, .damage = total->damage + own.damage};
    }
    sound = sound && !aim_world_script_error(world);
    aim_world_destroy(world);
    return sound;
}

#endif
