/* How long the default budgets take to stop each runaway script. */
#include <stdlib.h>
#include <string.h>

#include "bench/bench.h"
#include "script/runaways.h"

static double time_to_stop(const runaway *script) {
    char source[1024];
    write_runaway(source, sizeof source, script, 0);
    aim_world_def def = aim_default_world_def();
    aim_world *world = aim_world_create(&def);
    aim_target_def target_def = aim_default_target_def();
    aim_target target = aim_target_create(world, &target_def);
    aim_shooter_def shooter_def = aim_default_shooter_def();
    shooter_def.weapon.speed = 20;
    shooter_def.behaviour = aim_behaviour_load_source(world, "bad.lua", source, strlen(source));
    aim_shooter shooter = aim_shooter_create(world, &shooter_def);
    aim_target_observe(world, target, (aim_vec3){30, 0, 0});
    double start = nanoseconds();
    if (aim_shooter_fire(world, shooter, target, (aim_pose){.pellet = 1}).status !=
        AIM_SCRIPT_ERROR)
        exit(2);
    double time = nanoseconds() - start;
    aim_world_destroy(world);
    return time / 1e6;
}

void bench_runaways(void) {
    double longest = 0;
    for (const runaway *script = runaways; script->code; script++)
        longest = fmax(longest, time_to_stop(script));
    report("Stopping an endless loop", time_to_stop(runaways), "ms");
    report("Stopping the slowest runaway", longest, "ms");
}
