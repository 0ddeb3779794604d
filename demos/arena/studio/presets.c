/* Lists the presets, and switches the live game between them. */
#include "presets.h"

#include <string.h>

#include "compare.h"
#include "sliders.h"

int presets_find(const Presets *presets, const char *name) {
    for (int i = 0; i < presets->count; i++)
        if (strcmp(presets->names[i], name) == 0) return i;
    return -1;
}

Presets studio_presets(const Studio *studio) {
    const Game *game = studio->game;
    Presets all = {1, {""}};
    for (int turret = 0; turret < game->scene.turret_count; turret++) {
        const char *names[MAX_PRESETS];
        int count =
            aim_behaviour_presets(game->world, game->turrets[turret].behaviour, names, MAX_PRESETS);
        for (int i = 0; i < count && i < MAX_PRESETS && all.count < MAX_PRESETS; i++)
            if (presets_find(&all, names[i]) < 0) all.names[all.count++] = names[i];
    }
    return all;
}

static void use_preset(Studio *studio, const char *name) {
    Game *game = studio->game;
    studio->preset.chosen = true;
    print_to(studio->preset.name, NAME_SIZE, "%s", name);
    print_to(game->scene.preset, NAME_SIZE, "%s", name);
    aim_world_set_preset(game->world, game->scene.preset);
    studio_rebase_tuning(studio, false);
    for (int i = 0; i < game->scene.turret_count; i++) game_restart_tally(game, i);
}

void studio_set_preset(Studio *studio, const char *name) {
    compare_before(studio);
    use_preset(studio, name);
    compare_after(studio, "Preset %s", *name ? name : "off");
    compare_report(studio);
}

void studio_give_preset(Studio *studio, const char *name) {
    use_preset(studio, name);
    studio->given_preset = studio->preset;
    Presets presets = studio_presets(studio);
    if (presets_find(&presets, name) >= 0) return;
    Path known = {""};
    for (int i = 1; i < presets.count; i++)
        known = path_of("%s%s%s", known.text, i > 1 ? ", " : "; there is ", presets.names[i]);
    Message why;
    fail(&why, "no script in this scene has the preset \"%s\"%s", name, known.text);
    studio_complain(studio, &why);
}
