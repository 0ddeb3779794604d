/* Lists the scenes and behaviours that there are to choose from. A designer keeps scenes,
 * behaviours and tests side by side as .lua files, so each file is run, within limits, to see what
 * it gives. */
#include "play/play_session.h"

#include <lua.h>
#include <stdlib.h>
#include <string.h>

/* ---- What a file gives when it is run as a scene ---- */

typedef struct file_trial {
    file_bytes source;
    int functions, other_fields; /* In the table that the file returned. */
    bool has_scene_field;
} file_trial;

/* Whether the key and value on top of the stack belong in a scene. A list of things that have an
 * `at` counts under any key, so that a scene with a misspelt `turrets` is still read as a scene,
 * and gets the scene reader's error. */
static bool is_scene_field(lua_State *lua) {
    static const char *const keys[] = {"about",  "player",  "partner", "creeps",
                                       "allies", "turrets", "walls",   "waves"};
    for (int i = 0; i < COUNT(keys) && lua_type(lua, -2) == LUA_TSTRING; i++)
        if (strcmp(lua_tostring(lua, -2), keys[i]) == 0) return true;
    int top = lua_gettop(lua);
    bool lists_places = lua_istable(lua, -1) && lua_rawgeti(lua, -1, 1) == LUA_TTABLE &&
                        lua_getfield(lua, -1, "at") != LUA_TNIL;
    lua_settop(lua, top);
    return lists_places;
}

static int count_fields(lua_State *lua) {
    file_trial *trial = lua_touserdata(lua, 1);
    scene_run_source(lua, trial->source, 0);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        ++*(lua_isfunction(lua, -1) ? &trial->functions : &trial->other_fields);
        trial->has_scene_field |= is_scene_field(lua);
    }
    return 0;
}

/* ---- Telling files apart ---- */

static bool loads_as_behaviour(const char *path, shown_error *error) {
    aim_world_def def = aim_default_world_def();
    aim_world *world = aim_world_create(&def);
    if (!world) return false;
    aim_message fault = aim_behaviour_error_message(world, aim_behaviour_load(world, path));
    if (error) *error = error_at(fault.file, fault.line, fault.what);
    bool loads = !fault.text;
    aim_world_destroy(world);
    return loads;
}

/* A scene gives only data, a behaviour is whatever the library accepts as one, and a file of tests
 * gives only functions. */
lua_file_kind catalogue_kind(const char *path, shown_error *error) {
    file_trial trial = {.source = file_read(path)};
    scene_error ignored; /* A file that fails to run is left with no fields counted. */
    if (trial.source.data) scene_call_limited(count_fields, &trial, &ignored);
    bytes_free(&trial.source);
    if (trial.has_scene_field && trial.functions == 0) return FILE_SCENE;
    if (loads_as_behaviour(path, error)) return FILE_BEHAVIOUR;
    return trial.functions > 0 && trial.other_fields == 0 ? FILE_TESTS : FILE_UNDECIDED;
}

/* The folders are listed twice a second. A scene or a behaviour is taken to stay one until its size
 * changes. Any other file is known by its content, since mending a typo may keep the size. */
lua_file_kind catalogue_known_kind(play_session *session, const char *path) {
    uint64_t by_size = hash_combine(hash_text(path), path_look_up(path).size);
    uint32_t kind = hash_get(&session->file_kinds, by_size);
    if (kind != NOWHERE) return (lua_file_kind)kind;

    file_bytes source = file_read(path);
    if (!source.data) return FILE_UNDECIDED;
    uint64_t by_content = hash_combine(by_size, hash_text(source.data));
    bytes_free(&source);
    kind = hash_get(&session->file_kinds, by_content);
    if (kind == NOWHERE) kind = catalogue_kind(path, NULL);
    bool is_settled = kind == FILE_SCENE || kind == FILE_BEHAVIOUR;
    hash_put(&session->file_kinds, is_settled ? by_size : by_content, kind);
    return (lua_file_kind)kind;
}

/* ---- The lists ---- */

typedef struct listed_folder {
    play_session *session;
    const char *path;
    bool has_scripts; /* Beside a script, a new or half-written file is most likely a script too. */
} listed_folder;

static void add_file(void *user, const char *name) {
    const listed_folder *folder = user;
    file_path path = formatted("%s/%s", folder->path, name);
    lua_file_kind kind = catalogue_known_kind(folder->session, path.text);
    if (kind == FILE_BEHAVIOUR || (kind == FILE_UNDECIDED && folder->has_scripts))
        path_list_add(&folder->session->scripts, path.text);
    if (kind == FILE_SCENE) path_list_add(&folder->session->scenes, path.text);
}

void catalogue_update(play_session *session) {
    const char *stock_scripts = session->stock.folders[STOCK_BEHAVIOUR];
    session->scripts.count = session->scenes.count = 0;
    if (session->given.count > 0) path_list_add(&session->scenes, ""); /* The open field. */
    path_list_add_scripts(&session->scenes, session->stock.folders[STOCK_SCENE]);
    for (int i = 0; i < session->script_folders.count; i++) {
        const char *folder = session->script_folders.at[i].text;
        if (!path_same_file(folder, stock_scripts))
            folder_each(folder, ".lua", add_file, &(listed_folder){session, folder, true});
    }
    folder_each(".", ".lua", add_file, &(listed_folder){session, ".", false});
    path_list_add_scripts(&session->scripts, stock_scripts);
    for (int i = 0; i < session->opened_scenes.count; i++)
        path_list_add(&session->scenes, session->opened_scenes.at[i].text);
}

/* The arena waits for a missing file to appear, so even a name that the stock lacks gets a path. */
file_path stock_or_path(const stock_folders *stock, stock_kind kind, const char *name) {
    if (strpbrk(name, PATH_SEPARATORS ".")) return formatted("%s", name);
    char *found = stock_path(stock, kind, name);
    if (!found) found = stock_find(stock, kind, name);
    file_path path =
        found ? formatted("%s", found) : formatted("%s/%s.lua", stock->folders[kind], name);
    free(found);
    return path;
}
