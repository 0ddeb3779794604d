/* What a reload means for a behaviour's shooters. */
#include "world/reloading.h"

#include "base/prefetch.h"
#include "world/shots.h"

enum { AT_ONCE = 128 }; /* shooters: about a tenth of a millisecond's work */

/* Were a whole army to begin its new attacks in one frame, that frame would hitch, and so would
 * each in which they then fired together. So all but the first few wait their turns. */
static void restart_attack(aim_world *world, ak_shooter *shooter, uint32_t turn, uint32_t turns) {
    static const double longest_wait = 0.5; /* seconds */
    ak_drop_attack(world, shooter);
    if (turn < AT_ONCE) return;
    ak_step wait = {AIM_STEP_WAIT, .end = longest_wait * (turn + 1) / turns};
    if (!ak_attack_add(&shooter->attack, ak_allocator(world), wait)) return;
    ak_attack_start(&shooter->attack, world->fight.now);
    shooter->attack.entered = true;
}

static void finish_reloads(aim_world *world, uint32_t most) {
    ak_fight *fight = &world->fight;
    while (fight->next_reload < fight->reloads_end && most > 0) {
        ak_shooter *shooter = ak_pool_at(&fight->shooters, fight->next_reload++);
        if (!shooter || !shooter->reload_due) continue;
        ak_finish_reload(world, shooter);
        most--;
    }
}

void ak_finish_all_reloads(aim_world *world) {
    finish_reloads(world, UINT32_MAX);
}

void ak_finish_some_reloads(aim_world *world) {
    finish_reloads(world, AT_ONCE);
}

static ak_shooter *shooter_of(aim_world *world, uint32_t slot, const ak_script *script) {
    ak_shooter *shooter = ak_pool_at(&world->fight.shooters, slot);
    return shooter && ak_find_script(world, shooter->behaviour) == script ? shooter : NULL;
}

/* A first version has no shooter to tell: each runs :init() before its first shot. */
aim_status ak_reload(aim_world *world, ak_script *script) {
    ak_fight *fight = &world->fight;
    for (uint32_t i = fight->next_reload; i < fight->reloads_end; i++) {
        ak_shooter *shooter = shooter_of(world, i, script);
        if (shooter) ak_finish_reload(world, shooter);
    }
    bool had_version = ak_script_has_version(script);
    aim_status status = ak_script_load(script);
    if (status != AIM_OK) return status;
    bool is_due = had_version && ak_script_runs_on_reload(script);
    uint32_t shooters = ak_script_shooters(script), restarted = 0, told = 0;
    for (uint32_t i = 0; i < fight->shooters.slots.count; i++) {
        AK_PREFETCH(ak_pool_ahead_of(&fight->shooters, i), AK_WAITING_BYTES);
        ak_shooter *shooter = shooter_of(world, i, script);
        if (!shooter) continue;
        if (shooter->attack.active) restart_attack(world, shooter, restarted++, shooters);
        shooter->reload_due = is_due;
        if (is_due && told++ < AT_ONCE) ak_finish_reload(world, shooter);
    }
    if (told > AT_ONCE) {
        fight->next_reload = 0;
        fight->reloads_end = fight->shooters.slots.count;
    }
    return AIM_OK;
}
