/* The smallest real host: an imp fires at a player who runs in a circle. Usage: embed [SCRIPT] */
#include <math.h>
#include <stdio.h>

#include "aimkit.h"

static void print_message(void *user, aim_log_level level, const char *message) {
    (void)user;
    fprintf(level == AIM_LOG_ERROR ? stderr : stdout, "%s\n", message);
}

int main(int argc, char **argv) {
    aim_world_def wd = aim_default_world_def();
    wd.log = print_message;
    aim_world *world = aim_world_create(&wd);
    if (!world) return 1;

    aim_target_def td = aim_default_target_def();
    td.radius = 16;
    td.max_speed = 600;
    aim_target player = aim_target_create(world, &td);

    aim_shooter_def sd = aim_default_shooter_def();
    sd.behaviour = aim_behaviour_load(world, argc > 1 ? argv[1] : "behaviours/lead.lua");
    sd.weapon.speed = 350;
    aim_shooter imp = aim_shooter_create(world, &sd);

    for (int tick = 0; tick < 12 * 60; tick++) {
        double now = tick / 60.0;
        aim_world_tick(world, now);
        aim_target_observe(world, player,
                           (aim_vec3){300 + 80 * cos(2 * now), 80 * sin(2 * now), 0});
        if (tick % 6 == 0) aim_world_reload(world);
        if (tick % 60 != 30 || now > 10) continue;

        aim_shot shot = aim_shooter_fire(world, imp, player, (aim_pose){.position = {0, 0, 0}});
        /* A game would spawn its projectile here. */
        if (shot.fire)
            printf("%4.1f s: launch at (%.0f, %.0f)\n", now, shot.velocity.x, shot.velocity.y);
    }

    aim_stats stats = aim_shooter_stats(world, imp);
    printf("%d of %d shots hit\n", (int)stats.hits, (int)stats.fired);
    int failed = aim_behaviour_error(world, sd.behaviour) != NULL;
    aim_world_destroy(world);
    return failed;
}
