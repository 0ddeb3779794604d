/* Fuzzes aim_world_restore. Each input gets a right checksum, so that the reader behind it is
 * reached; a world that takes it must then play, and save, without a fault. */
#include <stdlib.h>
#include <string.h>

#include "math/vec.h"
#include "world/saved_script.h"
#include "world/world.h"

static void play_a_little(aim_world *world, bool flies_shots) {
    const aim_target target = {UINT64_C(1) << 32};
    const aim_shooter shooter = {UINT64_C(1) << 32};
    for (int tick = 0; tick < 8; tick++) {
        aim_world_tick(world, 2 + tick * 0.2);
        aim_target_observe(world, target, (aim_vec3){25, tick, 0});
        aim_shot shot = aim_shooter_fire(world, shooter, target, (aim_pose){.pellet = 1});
        if (!isfinite(ak_size(shot.direction) + ak_size(shot.velocity))) abort();
        if (!isfinite(ak_size(aim_shooter_act(world, shooter, (aim_pose){.pellet = 1}).direction)))
            abort();
        if (flies_shots) aim_world_fly(world);
    }
    size_t size = 0;
    aim_world_save(world, NULL, 0, &size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < AK_SAVE_HEADER_SIZE) return 0;
    uint8_t *bytes = malloc(size);
    if (!bytes) return 0;
    memcpy(bytes, data, size);
    uint64_t checksum = ak_save_checksum(bytes[AK_MAGIC_SIZE], bytes, size - 8);
    for (size_t i = 0; i < 8; i++) bytes[size - 8 + i] = (uint8_t)(checksum >> (8 * i));

    aim_world_def def = aim_default_world_def();
    def.flies_shots = checksum % 2;
    aim_world *world = aim_world_create(&def);
    aim_behaviour_load_source(world, "test.lua", saved_script, sizeof saved_script - 1);
    if (aim_world_restore(world, bytes, size) == AIM_OK) play_a_little(world, def.flies_shots);
    aim_world_destroy(world);
    free(bytes);
    return 0;
}
