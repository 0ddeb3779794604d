#include <stdio.h>

#include "aimkit.h"

int main(void) {
    aim_world_def world_def = aim_default_world_def();
    aim_world *world = aim_world_create(&world_def);
    aim_shooter_def def = aim_default_shooter_def();
    def.behaviour = aim_behaviour_load(world, "behaviours/guard.lua");
    def.weapon.speed = 20;
    aim_shooter captain = aim_shooter_create(world, &def);

    aim_world_set_preset(world, "hard");
    aim_shooter_set_param(world, captain, "warns", 1);
    aim_shooter_set_string_param(world, captain, "side", "behind");

    char text[256];
    aim_shooter_self_text(world, captain, text, sizeof text);
    puts(text); /* {rate = 0.6, side = "behind", warns = true} */

    int failed = aim_world_error(world) != NULL;
    aim_world_destroy(world);
    return failed;
}
