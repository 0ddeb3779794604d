/* A shooter's weapons: those that the game gives it, and what its script's :arm() makes of them. */
#include <string.h>

#include "world/world.h"

/* ---- The game's weapons --------------------------------------------------------------------- */

aim_status ak_check_weapon(aim_world *world, const aim_weapon *weapon) {
    aim_status status = ak_weapon_status(weapon);
    return status == AIM_OK ? status : ak_refuse(world, status, "%s", aim_weapon_error(weapon));
}

aim_status ak_check_tag(aim_world *world, const char **tag) {
    if (!*tag || !**tag) {
        *tag = NULL;
        return AIM_OK;
    }
    if (strlen(*tag) > AK_LONGEST_NAME)
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the tag must have from 1 to %d bytes",
                         AK_LONGEST_NAME);
    *tag = ak_keep_name(&world->host.names, *tag);
    if (*tag) return AIM_OK;
    if (world->host.names.texts.count < AK_MOST_NAMES) return ak_refuse_no_memory(world);
    return ak_refuse(world, AIM_BAD_ARGUMENT, "a world can have %d different tags", AK_MOST_NAMES);
}

static void warn_of_lifetime(aim_world *world, const aim_weapon *weapon) {
    if (!world->host.def.flies_shots || weapon->lifetime != aim_default_weapon().lifetime ||
        weapon->hitscan || weapon->bursts_at_aim)
        return;
    ak_world_warn(world, "weapon.lifetime was left at 60, so with flies_shots a shot that meets "
                         "nothing is kept for a minute; set it to the longest useful flight");
}

/* If the script has :arm(), the lifetime is checked only after :arm() has had the chance to set it.
 */
void ak_warn_of_weapon(aim_world *world, const ak_shooter *shooter, const aim_weapon *weapon) {
    ak_check_defaults(world, weapon->from_defaults, "aim_default_weapon",
                      "lifetime is 0 unless set, and every shot expires at once");
    if (!ak_script_arms(world, shooter)) warn_of_lifetime(world, weapon);
    if (weapon->drag == 0 && !ak_is_zero(weapon->wind))
        ak_world_warn(world, "weapon.wind does nothing without weapon.drag");
}

aim_status aim_shooter_set_weapon(aim_world *world, aim_shooter shooter, const aim_weapon *weapon) {
    ak_shooter *found = NULL;
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    if (status == AIM_OK) status = ak_check_weapon(world, weapon);
    if (status != AIM_OK) return status;
    found->weapon = *weapon;
    found->self.armed_by = 0;
    ak_warn_of_weapon(world, found, weapon);
    AK_RECORD(&world->recorder, AK_R_SET_WEAPON, .shooter = shooter, .shooter_def.weapon = *weapon);
    return ak_leave(world, AIM_OK);
}

aim_status aim_shooter_add_weapon(aim_world *world, aim_shooter shooter, const char *tag,
                                  const aim_weapon *weapon) {
    ak_shooter *found = NULL;
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    if (status == AIM_OK) status = ak_check_weapon(world, weapon);
    if (status == AIM_OK) status = ak_check_tag(world, &tag);
    if (status != AIM_OK) return status;
    if (!tag)
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the tag must have from 1 to %d bytes",
                         AK_LONGEST_NAME);
    ak_tagged_weapon *tagged = ak_find_tagged(&found->tagged_weapons, tag);
    if (!tagged)
        tagged = ak_array_push(&found->tagged_weapons, ak_allocator(world), sizeof *tagged);
    if (!tagged) return ak_refuse_no_memory(world);
    *tagged = (ak_tagged_weapon){tag, *weapon};
    found->self.armed_by = 0;
    ak_warn_of_weapon(world, found, weapon);
    AK_RECORD(&world->recorder, AK_R_ADD_WEAPON, .shooter = shooter, .name = tag,
              .shooter_def.weapon = *weapon);
    return ak_leave(world, AIM_OK);
}

/* ---- What the script makes of them ---------------------------------------------------------- */

/* Whether the shooter's armed weapons came from the running version of its script. */
static bool is_armed(const aim_world *world, const ak_shooter *shooter) {
    return ak_script_arms(world, shooter) &&
           shooter->self.armed_by == ak_script_stamp(ak_find_script(world, shooter->behaviour));
}

/* If the script fails, or its weapon is unsound, the result is the game's weapon. */
static aim_weapon run_arm(aim_world *world, ak_shooter *shooter, const char *tag, bool preview) {
    ak_arming arming = {*ak_games_weapon(shooter, tag), tag, shooter->key, preview};
    ak_script_arm(ak_find_script(world, shooter->behaviour), &shooter->self, &arming);
    return arming.weapon;
}

static void add_armed_weapon(aim_world *world, ak_shooter *shooter, const char *tag) {
    ak_array *armed = &shooter->armed_weapons;
    if (!ak_array_reserve(armed, ak_allocator(world), sizeof(ak_tagged_weapon), armed->count + 1)) {
        ak_report_no_memory(world, "a script's weapon, so the game's is fired");
        return;
    }
    ak_tagged_weapon made = {tag, run_arm(world, shooter, tag, false)};
    ((ak_tagged_weapon *)armed->items)[armed->count++] = made;
    warn_of_lifetime(world, &made.weapon);
    AK_RECORD(&world->recorder, AK_R_ARMED, .shooter = ak_handle_of_shooter(shooter),
              .name = ak_name_or_empty(tag), .shooter_def.weapon = made.weapon);
}

static void arm_afresh(aim_world *world, ak_shooter *shooter) {
    if (shooter->armed_weapons.count > 0)
        AK_RECORD(&world->recorder, AK_R_DISARMED, .shooter = ak_handle_of_shooter(shooter));
    shooter->armed_weapons.count = 0;
    if (!ak_script_arms(world, shooter)) return;
    shooter->self.armed_by = ak_script_stamp(ak_find_script(world, shooter->behaviour));
    add_armed_weapon(world, shooter, NULL);
    for (uint32_t i = 0; i < shooter->tagged_weapons.count; i++)
        add_armed_weapon(world, shooter,
                         ((ak_tagged_weapon *)shooter->tagged_weapons.items)[i].tag);
}

const aim_weapon *ak_weapon_for(aim_world *world, ak_shooter *shooter, const char *tag) {
    if (shooter->armed_weapons.count == 0 && !ak_script_arms(world, shooter))
        return ak_games_weapon(shooter, tag);
    if (!is_armed(world, shooter)) arm_afresh(world, shooter);
    if (ak_script_arms(world, shooter) && !ak_find_tagged(&shooter->armed_weapons, tag))
        add_armed_weapon(world, shooter, tag);
    return ak_last_weapon(shooter, tag);
}

aim_weapon ak_preview_weapon(aim_world *world, ak_shooter *shooter, const char *tag) {
    if (!ak_script_arms(world, shooter)) return *ak_games_weapon(shooter, tag);
    const ak_tagged_weapon *armed = ak_find_tagged(&shooter->armed_weapons, tag);
    return armed && is_armed(world, shooter) ? armed->weapon : run_arm(world, shooter, tag, true);
}

aim_weapon aim_shooter_weapon(aim_world *world, aim_shooter shooter, const char *tag) {
    ak_shooter *found = NULL;
    if (ak_enter_shooter(world, __func__, shooter, &found) != AIM_OK ||
        ak_check_tag(world, &tag) != AIM_OK)
        return (aim_weapon){0};
    aim_weapon weapon = ak_preview_weapon(world, found, tag);
    ak_leave(world, AIM_OK);
    return weapon;
}
