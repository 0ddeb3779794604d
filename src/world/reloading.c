/* What a reload means for a behaviour's shooters. */
#include "world/reloading.h"

#include "world/shots.h"

static ak_shooter *shooter_of(aim_world *world, uint32_t slot, const ak_script *script) {
    ak_shooter *shooter = ak_pool_at(&world->fight.shooters, slot);
    return shooter && ak_find_script(world, shooter->behaviour) == script ? shooter : NULL;
}

/* A first version has no shooter to tell: each runs :init() before its first shot. */
aim_status ak_reload(aim_world *world, ak_script *script) {
    ak_fight *fight = &world->fight;
    bool had_version = ak_script_has_version(script);
    aim_status status = ak_script_load(script);
    if (status != AIM_OK) return status;
    bool is_due = had_version && ak_script_runs_on_reload(script);
    for (uint32_t i = 0; i < fight->shooters.slots.count; i++) {
        ak_shooter *shooter = shooter_of(world, i, script);
        if (!shooter) continue;
        if (shooter->attack.active) ak_drop_attack(world, shooter);
        if (is_due) ak_script_reloaded(script, &shooter->self, shooter->key);
    }
    return AIM_OK;
}
