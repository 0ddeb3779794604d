/* Chooses the file for a layout, and writes it in one step. */
#include "saving.h"

#include <string.h>

#include "catalogue.h"
#include "layout_source.h"
#include "loading.h"
#include "plain_lua.h"

static bool is_stock(const Studio *studio) {
    return path_same_file(path_folder(studio->scene_path.text).text,
                          studio->stock.folders[STOCK_SCENE]);
}

/* The first of yard-2.lua, yard-3.lua... that is free: beside your own scene, or else here. */
static Path new_file(const Studio *studio) {
    const char *scene = studio->scene_path.text;
    Path folder = *scene && !is_stock(studio) ? path_folder(scene) : path_of(".");
    Path stem = *scene ? path_stem(scene) : path_of("scene"), path;
    char *dash = strrchr(stem.text, '-');
    if (dash && dash > stem.text && !dash[1 + strspn(dash + 1, "0123456789")]) *dash = '\0';
    long number = *scene ? 2 : 1;
    do path = path_of("%s/%s-%ld.lua", folder.text, stem.text, number++);
    while (path_exists(path.text));
    return path;
}

static const char *reason_to_spare(const Studio *studio) {
    if (is_stock(studio)) return "is a stock scene";
    if (studio->scene_error.what.text[0]) return "did not load";
    Bytes now = file_read(studio->scene_path.text);
    bool newer = !now.data || !bytes_equal(now, studio->edits.base);
    bytes_free(&now);
    if (newer) return "has changed on disk";
    return plain_lua_is(studio->edits.base, LAYOUT_HEADING) ? NULL : "has comments or code";
}

SavePlace studio_save_place(const Studio *studio) {
    if (!studio->scene_path.text[0]) return (SavePlace){new_file(studio), NULL};
    const char *spared = reason_to_spare(studio);
    return (SavePlace){spared ? new_file(studio) : studio->scene_path, spared};
}

static void write_text(FILE *out, const void *text) {
    fputs(text, out);
}

static bool opens(Studio *studio, const char *path, Bytes source, Message *why) {
    SceneError error;
    return scene_parse(&studio->draft, path, source, studio->stock.folders[STOCK_BEHAVIOUR],
                       &error) ||
           fail(why, "cannot save a scene that would not open: %s", error.what.text);
}

/* The file has the turrets wave by wave, and their sliders as their params. */
static void match_turrets_to_file(Studio *studio) {
    Scene *scene = &studio->game->scene;
    for (int wave = 0, place = 0; wave <= scene->wave_count; wave++)
        for (int i = 0; i < scene->turret_count; i++)
            if (scene->turrets[i].wave == wave) studio->edits.origins[i] = place++;
    for (TurretDef *def = scene->turrets; def < scene->turrets + scene->turret_count; def++)
        for (int i = 0; i < def->tuned.count; i++)
            values_set(&def->params, def->tuned.at[i].name, def->tuned.at[i].datum);
}

static void adopt(Studio *studio, const char *path, Bytes source) {
    studio->scene_path = path_of("%s", path);
    studio->given_scene = (Path){""}; /* The file now names the scripts that were given. */
    studio->scene_error = (SceneError){0};
    bytes_free(&studio->scene_source);
    studio->scene_source = source;
    studio_forget_edits(studio);
    match_turrets_to_file(studio);
    list_add(&studio->own_scenes, path);
    studio_list_files(studio);
}

static bool save_to(Studio *studio, SavePlace place) {
    const char *path = place.path.text;
    bool in_place = strcmp(path, studio->scene_path.text) == 0;
    Message why;
    Bytes source = layout_source(studio, path_folder(path).text, &why);
    if (!source.data || !opens(studio, path, source, &why) ||
        !(in_place ? file_replace(path, studio->edits.base, source, &why)
                   : file_write(path, write_text, source.data, &why))) {
        bytes_free(&source);
        studio_complain(studio, &why);
        return false;
    }
    if (place.spared)
        studio_say(studio, "Saved the layout to %s, since %s %s", path,
                   path_name(studio->scene_path.text), place.spared);
    else
        studio_say(studio, "Saved the layout to %s", path);
    adopt(studio, path, source);
    return true;
}

bool studio_save_scene(Studio *studio) {
    return save_to(studio, studio_save_place(studio));
}

bool studio_save_copy(Studio *studio) {
    return save_to(studio, (SavePlace){new_file(studio), NULL});
}
