/* Tells a scene from a behaviour, even if it has a mistake in it. */
#include "dropping.h"

#include "editing.h"
#include "ghost.h"
#include "leaving.h"
#include "loading.h"
#include "tokens.h"

/* Whether it has `name(` or `name = function`, for a function that the library calls. */
static bool has_entry_point(Bytes source) {
    static const char *const names[] = {"aim", "attack", "choose"};
    for (Token token = token_first(source); token.kind != TOKEN_END; token = token_next(token))
        for (int i = 0; i < COUNT(names); i++)
            if (token_is(token, names[i]) && (token_is(token_next(token), "(") ||
                                              token_is(token_next(token_next(token)), "function")))
                return true;
    return false;
}

bool looks_like_scene(Bytes source) {
    static const char *const keys[] = {"about",   "player", "partner", "creeps", "allies",
                                       "turrets", "walls",  "waves",   "at",     "behaviour"};
    for (int i = 0; i < COUNT(keys); i++)
        if (source_has_key(source, keys[i])) return !has_entry_point(source);
    return false;
}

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
