#include <aimkit.h>
#include <stdlib.h>

static aim_world *new_world(aim_behaviour *lead) {
    aim_world_def def = aim_default_world_def();
    aim_world *world = aim_world_create(&def);
    *lead = aim_behaviour_load(world, "behaviours/lead.lua");
    return world;
}

int main(void) {
    aim_shooter_def def = aim_default_shooter_def();
    def.weapon.speed = 350;
    aim_world *world = new_world(&def.behaviour);
    aim_shooter imp = aim_shooter_create(world, &def);

    size_t size = 0;
    aim_world_save(world, NULL, 0, &size); /* measures */
    void *bytes = malloc(size);
    if (aim_world_save(world, bytes, size, &size) != AIM_OK) return 1;
    aim_world_destroy(world);

    world = new_world(&def.behaviour);
    if (aim_world_restore(world, bytes, size) != AIM_OK) return 1;
    aim_status status = aim_shooter_set_param(world, imp, "lead", 0.5); /* the old handle */
    aim_world_destroy(world);
    free(bytes);
    return status == AIM_OK ? 0 : 1;
}
