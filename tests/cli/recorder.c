/* A small game that records: recorder FIGHT.aimrec A.lua B.lua [y-up | levels | shields | NEXT.lua]
 *
 * Two shooters, one for each script, fire in turn at a target that stands and at a target that runs
 * in a straight line. Each shooter fires 20 shots at each target, and the game prints its hits.
 *
 * The last argument is optional. "y-up" makes y the up axis, "levels" starts a new level halfway,
 * and "shields" reports every shot as a miss. NEXT.lua replaces A.lua on disk halfway. */
#include <stdio.h>
#include <string.h>

#include "aimkit.h"

enum { RATE = 32, HALF = 7 * RATE, VOLLEYS = 10 };

static bool y_up, shields;

static aim_vec3 place(double x, double y) {
    return y_up ? (aim_vec3){x, 0, -y} : (aim_vec3){x, y, 0};
}

/* A wall runs behind the runner, along x = 120. */
static double cast_ray(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user;
    return from.x < 120 && to.x > 120 ? (120 - from.x) / (to.x - from.x) : 1;
}

typedef struct game {
    aim_world *world;
    aim_behaviour behaviours[2];
    aim_target targets[2];
    aim_shooter shooters[2];
} game;

static void fill_level(game *g) {
    for (int i = 0; i < 2; i++) {
        aim_target_def body = aim_default_target_def();
        body.radius = 5;
        g->targets[i] = aim_target_create(g->world, &body);
        aim_shooter_def enemy = aim_default_shooter_def();
        enemy.behaviour = g->behaviours[i];
        enemy.host_referees = shields;
        enemy.weapon.speed = 400;
        enemy.weapon.lifetime = 1.5;
        g->shooters[i] = aim_shooter_create(g->world, &enemy);
    }
}

static void fire(const game *g, int shooter, int target, aim_vec3 from) {
    aim_shot shot = aim_shooter_fire(g->world, g->shooters[shooter], g->targets[target],
                                     (aim_pose){.position = from});
    if (shields) aim_shot_report(g->world, shot.id, AIM_MISS, 0);
}

static void play_half(const game *g, int start) {
    for (int tick = 0; tick < HALF; tick++) {
        double now = (double)(start + tick) / RATE, y = 80 * now;
        aim_world_tick(g->world, now);
        aim_target_observe(g->world, g->targets[0], place(-100, 500));
        aim_target_observe(g->world, g->targets[1], place(100, y));
        if (tick % (RATE / 2) != 0 || tick == 0 || tick > VOLLEYS * RATE / 2) continue;
        for (int i = 0; i < 2; i++) {
            fire(g, i, 0, place(0, 500));
            fire(g, i, 1, place(0, y));
        }
    }
}

int main(int argc, char **argv) {
    if (argc < 4) return 2;
    const char *twist = argc > 4 ? argv[4] : "";
    y_up = strcmp(twist, "y-up") == 0;
    shields = strcmp(twist, "shields") == 0;
    aim_world_def def = aim_default_world_def();
    def.ray_cast = cast_ray;
    if (y_up) def.up = (aim_vec3){0, 1, 0};
    game g = {.world = aim_world_create(&def)};
    if (aim_world_record(g.world, argv[1]) != AIM_OK) return 1;
    for (int i = 0; i < 2; i++) g.behaviours[i] = aim_behaviour_load(g.world, argv[2 + i]);
    fill_level(&g);
    play_half(&g, 0);
    if (strcmp(twist, "levels") == 0) {
        aim_world_clear(g.world);
        fill_level(&g);
    } else if (strstr(twist, ".lua")) {
        if (rename(twist, argv[2]) != 0) return 1;
        for (int i = 0; i < 2; i++) aim_world_reload(g.world);
    }
    play_half(&g, HALF);
    for (int i = 0; i < 2; i++) printf("%d\n", (int)aim_shooter_stats(g.world, g.shooters[i]).hits);
    aim_world_destroy(g.world);
    return 0;
}
