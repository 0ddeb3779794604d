/* Makes each change to the live game, and compares it. */
#include "editing.h"

#include <string.h>

#include "compare.h"
#include "layout.h"
#include "tokens.h"

TurretDef *studio_selected_def(const Studio *studio) {
    int index = studio_selection(studio);
    return index < 0 ? NULL : &studio->game->scene.turrets[index];
}

const char *studio_selected_preset(Studio *studio) {
    const Game *game = studio->game;
    Bytes source = snapshot_file(&studio->snapshot, studio_selected_def(studio)->script.text);
    if (!source_has_key(source, game->scene.preset)) return "";
    const char *names[MAX_PRESETS];
    aim_behaviour behaviour = game->turrets[studio_selection(studio)].behaviour;
    int count = aim_behaviour_presets(game->world, behaviour, names, MAX_PRESETS);
    for (int i = 0; i < count && i < MAX_PRESETS; i++)
        if (strcmp(names[i], game->scene.preset) == 0) return game->scene.preset;
    return "";
}

void studio_apply(Studio *studio) {
    int index = studio_selection(studio);
    Message why;
    if (!game_apply_params(studio->game, index, &why)) studio_complain(studio, &why);
    game_restart_tally(studio->game, index);
}

void studio_set_health(Studio *studio, double health) {
    if (!studio_selected_def(studio)) return;
    studio_selected_def(studio)->health = health;
    studio->game->turrets[studio_selection(studio)].health = health;
    studio_apply(studio);
    compare_after(studio, "Turret health = %g", health);
}

void studio_move_turret(Studio *studio, Vec position) {
    TurretDef *def = studio_selected_def(studio);
    if (!def) return;
    game_move_turret(studio->game, studio_selection(studio),
                     round_place(&studio->game->scene.field, position));
    studio->edits.unsaved = true;
    game_restart_tally(studio->game, studio_selection(studio));
    compare_after(studio, "Moved to { %g, %g }", def->position.x, def->position.y);
}

void studio_set_script(Studio *studio, const char *path) {
    if (!studio_selected_def(studio)) return;
    compare_before(studio);
    game_set_script(studio->game, studio_selection(studio), path);
    studio->edits.unsaved = true;
    compare_after(studio, "Now %s", path_name(path));
    compare_report(studio);
}

void studio_set_weapon(Studio *studio, int weapon) {
    if (!studio_selected_def(studio)) return;
    compare_before(studio);
    game_set_weapon(studio->game, studio_selection(studio), weapon);
    studio->edits.unsaved = true;
    compare_after(studio, "Now a %s", studio_selected_def(studio)->weapon.name);
    compare_report(studio);
}

void studio_add_turret(Studio *studio, const char *script, Vec position) {
    Game *game = studio->game;
    if (game->scene.turret_count == MAX_TURRETS) {
        studio_say(studio, "The field holds at most %d turrets", MAX_TURRETS);
        return;
    }
    TurretDef def = turret_def(&game->scene, script, position);
    def.position =
        field_confine(&game->scene.field, round_place(&game->scene.field, position), def.radius);
    def.wave = studio->laying_out ? studio->wave : game->fight.wave;
    compare_before(studio);
    studio->edits.origins[game->scene.turret_count] = NOBODY;
    studio->edits.unsaved = true;
    studio_select(studio, game->turrets[game_add_turret(game, &def)].id);
    compare_after(studio, "Added %s", path_name(def.script.text));
    compare_report(studio);
}

void studio_remove_turret(Studio *studio) {
    if (!studio_selected_def(studio)) return;
    Path script = studio_selected_def(studio)->script;
    compare_before(studio);
    for (int i = studio_selection(studio) + 1; i < studio->game->scene.turret_count; i++)
        studio->edits.origins[i - 1] = studio->edits.origins[i];
    studio->edits.unsaved = true;
    game_remove_turret(studio->game, studio_selection(studio));
    studio_select(studio, NOBODY);
    compare_after(studio, "Removed %s", path_name(script.text));
    compare_report(studio);
}
