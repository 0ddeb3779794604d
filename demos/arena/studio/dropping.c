/* Gives a dropped file to the field, a turret or the ghost. */
#include "dropping.h"

#include "catalogue.h"
#include "editing.h"
#include "ghost.h"
#include "leaving.h"

static bool is_scene(Studio *studio, const char *path) {
    SceneError ignored;
    Bytes source = file_read(path);
    bool is = source.data && (looks_like_scene(source) ||
                              scene_parse(&studio->draft, path, source,
                                          studio->stock.folders[STOCK_BEHAVIOUR], &ignored));
    bytes_free(&source);
    return is;
}

bool studio_open_file(Studio *studio, const char *path) {
    if (!path_ends(path, ".lua")) return studio_load_ghost(studio, path);
    if (is_scene(studio, path)) {
        studio_change_scene(studio, path);
        return true;
    }
    list_add(&studio->folders, path_folder(path).text);
    studio_list_files(studio);
    if (studio_selection(studio) >= 0)
        studio_set_script(studio, path);
    else
        studio_add_turret(studio, path, scene_free_place(&studio->game->scene));
    return true;
}
