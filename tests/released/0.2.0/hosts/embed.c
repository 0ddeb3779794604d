/* The smallest real host: an imp fires at a player who runs in a circle.
 * Usage: embed [SCRIPT [RECORDING]] */
#include <math.h>
#include <stdio.h>

#include "aimkit.h"

static void print_message(void *user, aim_log_level level, const char *message) {
    (void)user;
    fprintf(level == AIM_LOG_ERROR ? stderr : stdout, "%s\n", message);
}

int main(int argc, char **argv) {
    aim_world_def world_def = aim_default_world_def();
    world_def.log = print_message;
    aim_world *world = aim_world_create(&world_def);
    if (!world) return 1;
    if (argc > 2) aim_world_record(world, argv[2]);

    aim_target_def player_def = aim_default_target_def();
    player_def.radius = 16;
    player_def.max_speed = 600;
    aim_target player = aim_target_create(world, &player_def);

    aim_shooter_def imp_def = aim_default_shooter_def();
    imp_def.behaviour = aim_behaviour_load(world, argc > 1 ? argv[1] : "behaviours/lead.lua");
    imp_def.weapon.speed = 350;
    aim_shooter imp = aim_shooter_create(world, &imp_def);

    for (int tick = 0; tick < 12 * 60; tick++) {
        double now = tick / 60.0;
        aim_world_tick(world, now);
        aim_target_observe(world, player,
                           (aim_vec3){300 + 80 * cos(2 * now), 80 * sin(2 * now), 0});
        if (tick % 6 == 0) aim_world_reload(world);
        if (now < 0.5 || now > 10) continue; /* The imp is asleep. */

        aim_action action = aim_shooter_act(world, imp, (aim_pose){.position = {0, 0, 0}});
        for (int i = 0; i < action.count; i++) {
            aim_vec3 velocity = action.shots[i].velocity; /* A game would spawn its projectile. */
            printf("%4.1f s: launch at (%.0f, %.0f)\n", now, velocity.x, velocity.y);
        }
    }

    aim_stats stats = aim_shooter_stats(world, imp);
    printf("%d of %d shots hit\n", (int)stats.hits, (int)stats.fired);
    int failed = aim_behaviour_error(world, imp_def.behaviour) != NULL;
    aim_world_destroy(world);
    return failed;
}
