/* Saves the scene as it is laid out. The scene's source is run again, and in the table that it
 * gives only what the mouse can change is changed, so that all else is kept. That table is then
 * written as plain Lua: over the scene's file if nothing would be lost, or else to a new file. */
#include "play/play_session.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

#include "playtest/lua_source.h"
#include "ui/new_files.h"

#define HEADING "-- Laid out in the arena, which saves here until you add comments or code."

enum { DEEPEST_TABLE = 12, MOST_KEYS = 128 }; /* No valid scene comes near either limit. */

/* The functions that take a writer work on the table at the top of its Lua stack. They raise a Lua
 * error if they fail. */
typedef struct layout_writer {
    lua_State *lua;
    const play_session *session;
    const char *folder; /* The new file will be here, so paths to scripts start from here. */
    file_bytes out;
} layout_writer;

/* ---- Changing the scene's table ---- */

/* Replaces the value on top with a shallow copy, or with a new table if it is not a table. A scene
 * may use one table in several places, and a change to one place must not show in the others. */
static void make_own_table(lua_State *lua) {
    lua_newtable(lua);
    if (lua_istable(lua, -2)) {
        for (lua_pushnil(lua); lua_next(lua, -3);) {
            lua_pushvalue(lua, -2);
            lua_insert(lua, -2);
            lua_rawset(lua, -4);
        }
    }
    lua_remove(lua, -2);
}

/* Keeping twelve digits drops the rounding noise of a wall's centre and size, which are worked out
 * from its corners, and of a place that the scene worked out with a cosine. */
static void set_pair(lua_State *lua, const char *key, aim_vec3 pair) {
    const double numbers[] = {pair.x, pair.y}, noise = 1e-12 * fmax(fabs(pair.x), fabs(pair.y));
    lua_newtable(lua);
    for (int i = 0; i < COUNT(numbers); i++) {
        lua_pushnumber(lua, fabs(numbers[i]) > noise ? round_to_digits(numbers[i], 12) : 0);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, key);
}

/* A NULL text removes the field. */
static void set_text(lua_State *lua, const char *key, const char *text) {
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, key);
}

/* The way from one absolute folder to another, ending in a slash. It is relative, so that a scene
 * and its scripts can be moved together, unless the two folders share nothing but the root. */
static file_path way_between(const char *from, const char *to) {
    file_path start = formatted("%s/", from), end = formatted("%s/", to), way = {""};
    size_t shared = 0;
    for (size_t i = 0; start.text[i] && start.text[i] == end.text[i]; i++)
        if (start.text[i] == '/') shared = i + 1;
    if (shared <= strlen("/")) return end;
    for (const char *c = start.text + shared; *c; c++)
        if (*c == '/') way = formatted("%s../", way.text);
    return formatted("%s%s", way.text, end.text + shared);
}

/* A stock script goes by its bare name, and any other by its path from the new file. */
static file_path script_name(const layout_writer *writer, const char *script) {
    file_path home = path_folder(script);
    if (path_same_file(home.text, writer->session->stock.folders[STOCK_BEHAVIOUR]))
        return path_stem(script);
    char *from = path_resolve(writer->folder), *to = path_resolve(home.text);
    file_path name = from && to ? formatted("%s%s", way_between(from, to).text, path_name(script))
                                : formatted("%s", script);
    free(from);
    free(to);
    return name;
}

static void set_values(lua_State *lua, const override_list *values) {
    for (const param_override *entry = values->at; entry < values->at + values->count; entry++) {
        if (entry->value.kind == AIM_STRING)
            lua_pushstring(lua, entry->value.string);
        else if (entry->value.kind == AIM_BOOLEAN)
            lua_pushboolean(lua, entry->value.number != 0);
        else
            lua_pushnumber(lua, entry->value.number);
        lua_setfield(lua, -2, entry->name);
    }
}

static void set_params(lua_State *lua, const turret_def *def) {
    set_text(lua, "params", NULL);
    if (def->params.count + def->tuned.count == 0) return;
    lua_newtable(lua);
    set_values(lua, &def->params);
    set_values(lua, &def->tuned);
    lua_setfield(lua, -2, "params");
}

/* A stock weapon is named, unless the script would get it by default. A custom weapon keeps the
 * scene's own table, and needs a new one only if an earlier save replaced that with a name. */
static void set_weapon(lua_State *lua, const turret_def *def) {
    int weapon = weapon_index(&def->weapon);
    bool has_table = lua_getfield(lua, -1, "weapon") == LUA_TTABLE;
    lua_pop(lua, 1);
    if (weapon >= 0) {
        bool is_default = weapon == weapon_for_script(def->script.text);
        set_text(lua, "weapon", is_default ? NULL : def->weapon.name);
    } else if (!has_table) {
        push_weapon(lua, &def->weapon);
        lua_setfield(lua, -2, "weapon");
    }
}

/* Rewrites the `turrets` of the scene (wave 0) or of one wave. The list at the stack index
 * `originals` gathers the source's turrets, wave after wave, which is the order that `origins`
 * counts in. */
static void set_turrets(const layout_writer *writer, int originals, int wave) {
    lua_State *lua = writer->lua;
    const scene_def *scene = &writer->session->game->scene;
    bool listed = lua_getfield(lua, -1, "turrets") == LUA_TTABLE;
    for (int i = 1; listed && i <= (int)lua_rawlen(lua, -1); i++) {
        lua_rawgeti(lua, -1, i);
        lua_rawseti(lua, originals, (lua_Integer)lua_rawlen(lua, originals) + 1);
    }
    lua_pop(lua, 1);

    lua_newtable(lua);
    for (int i = 0, place = 1; i < scene->turret_count; i++) {
        const turret_def *def = &scene->turrets[i];
        if (def->wave != wave) continue;
        lua_rawgeti(lua, originals, writer->session->edits.origins[i] + 1);
        make_own_table(lua);
        set_weapon(lua, def);
        set_pair(lua, "at", def->position);
        set_text(lua, "behaviour", script_name(writer, def->script.text).text);
        set_params(lua, def);
        lua_rawseti(lua, -2, place++);
    }
    lua_setfield(lua, -2, "turrets");
}

static void set_all_turrets(const layout_writer *writer) {
    lua_State *lua = writer->lua;
    int scene = lua_gettop(lua), originals = scene + 1;
    lua_newtable(lua);
    lua_pushvalue(lua, scene);
    set_turrets(writer, originals, 0);
    lua_getfield(lua, scene, "waves");
    for (int wave = 1; wave <= writer->session->game->scene.wave_count; wave++) {
        lua_rawgeti(lua, -1, wave);
        make_own_table(lua);
        set_turrets(writer, originals, wave);
        lua_rawseti(lua, -2, wave);
    }
    lua_settop(lua, scene);
}

static void set_walls(lua_State *lua, const scene_field *field) {
    set_text(lua, "walls", NULL);
    if (field->wall_count == 0) return;
    lua_newtable(lua);
    for (int i = 0; i < field->wall_count; i++) {
        const field_wall *wall = &field->walls[i];
        lua_newtable(lua);
        set_pair(lua, "at", ak_lerp(wall->low, wall->high, 0.5));
        set_pair(lua, "size", ak_sub(wall->high, wall->low));
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, "walls");
}

static void set_start(lua_State *lua, const char *key, const body_def *body) {
    lua_getfield(lua, -1, key);
    make_own_table(lua);
    set_pair(lua, "at", body->start);
    lua_setfield(lua, -2, key);
}

static void set_starts(lua_State *lua, const char *key, const scene_def *scene, body_role role) {
    bool listed = lua_getfield(lua, -1, key) == LUA_TTABLE;
    if (listed) make_own_table(lua);
    for (int i = 0, place = 1; listed && i < scene->body_count; i++) {
        if (scene->bodies[i].role != role) continue;
        lua_rawgeti(lua, -1, place);
        make_own_table(lua);
        set_pair(lua, "at", scene->bodies[i].start);
        lua_rawseti(lua, -2, place++);
    }
    lua_setfield(lua, -2, key);
}

/* A partner who joined during play is no part of the scene, and is not saved. */
static void set_bodies(lua_State *lua, const scene_game *game) {
    bool has_partner = lua_getfield(lua, -1, "partner") == LUA_TTABLE;
    lua_pop(lua, 1);
    set_start(lua, "player", &game->scene.bodies[YOU]);
    if (has_partner) set_start(lua, "partner", &game->scene.bodies[game_partner(game)]);
    set_starts(lua, "creeps", &game->scene, ROLE_CREEP);
    set_starts(lua, "allies", &game->scene, ROLE_ALLY);
}

/* ---- Writing the table as a person would ---- */

static void append(layout_writer *writer, const char *text) {
    file_bytes *out = &writer->out;
    size_t size = strlen(text);
    if (!out->data) out->data = malloc(FILE_LIMIT + 1);
    if (!out->data || out->size + size > FILE_LIMIT) {
        luaL_error(writer->lua, "it is too large");
        return;
    }
    memcpy(out->data + out->size, text, size + 1);
    out->size += size;
}

/* Keys are sorted by this rank and then by name: the ones that say what a thing is come first, and
 * the long lists come last. */
static int key_rank(const char *key) {
    static const char *const first[] = {"version",   "about",  "at",  "size",
                                        "behaviour", "weapon", "like"};
    for (int i = 0; i < COUNT(first); i++)
        if (strcmp(key, first[i]) == 0) return i - COUNT(first);
    return strcmp(key, "turrets") == 0 || strcmp(key, "waves") == 0 || strcmp(key, "walls") == 0;
}

static int compare_keys(const void *a, const void *b) {
    const char *left = *(const char *const *)a, *right = *(const char *const *)b;
    int by_rank = key_rank(left) - key_rank(right);
    return by_rank ? by_rank : strcmp(left, right);
}

static int list_keys(lua_State *lua, const char *keys[MOST_KEYS]) {
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING) continue;
        if (count == MOST_KEYS) luaL_error(lua, "a table has too many keys");
        keys[count++] = lua_tostring(lua, -2);
    }
    qsort((void *)keys, (size_t)count, sizeof *keys, compare_keys);
    return count;
}

/* Whether the table lists things with named fields, such as turrets, and not numbers or places. */
static bool lists_records(lua_State *lua) {
    bool records = lua_rawgeti(lua, -1, 1) == LUA_TTABLE && lua_rawlen(lua, -1) == 0;
    lua_pop(lua, 1);
    return records;
}

static void write_value(layout_writer *writer, int depth, int indent);

/* The scene's own table, and each list of records, gets a line for each item. Any other table is
 * written on one line. */
static void write_table(layout_writer *writer, int depth, int indent) {
    lua_State *lua = writer->lua;
    const char *keys[MOST_KEYS];
    if (depth == DEEPEST_TABLE || !lua_checkstack(lua, 4))
        luaL_error(lua, "its tables go too deep");
    int items = (int)lua_rawlen(lua, -1), count = items + list_keys(lua, keys);
    bool tall = depth == 0 || lists_records(lua);
    append(writer, "{");
    for (int i = 0; i < count; i++) {
        append(writer, tall ? formatted("\n%*s", indent + 2, "").text : " ");
        if (i < items) {
            lua_rawgeti(lua, -1, i + 1);
        } else {
            append(writer, formatted("%s = ", source_key(keys[i - items]).text).text);
            lua_getfield(lua, -1, keys[i - items]);
        }
        write_value(writer, depth + 1, tall ? indent + 2 : indent);
        lua_pop(lua, 1);
        append(writer, tall || i + 1 < count ? "," : " ");
    }
    append(writer, tall && count > 0 ? formatted("\n%*s}", indent, "").text : "}");
}

static void write_value(layout_writer *writer, int depth, int indent) {
    lua_State *lua = writer->lua;
    switch (lua_type(lua, -1)) {
    case LUA_TNUMBER:
        append(writer, source_number(lua_tonumber(lua, -1)).text);
        break;
    case LUA_TSTRING:
        append(writer, "\"");
        for (const char *c = lua_tostring(lua, -1); *c; c++)
            append(writer, source_character(*c, '"').text);
        append(writer, "\"");
        break;
    case LUA_TBOOLEAN:
        append(writer, lua_toboolean(lua, -1) ? "true" : "false");
        break;
    case LUA_TTABLE:
        write_table(writer, depth, indent);
        break;
    default:
        luaL_error(lua, "it holds a %s", luaL_typename(lua, -1));
    }
}

static bool has_sliders(const scene_def *scene) {
    for (int i = 0; i < scene->turret_count; i++)
        if (scene->turrets[i].tuned.count > 0) return true;
    return false;
}

/* The source needs no limits here: it has already run within the scene reader's, and with the same
 * seed it does exactly the same again. Sliders are saved with the preset that they belong to. */
static int write_scene(lua_State *lua) {
    layout_writer *writer = lua_touserdata(lua, 1);
    const scene_game *game = writer->session->game;
    if (writer->session->edits.base.data)
        scene_run_source(lua, writer->session->edits.base, game->scene.seed);
    else
        lua_newtable(lua);
    lua_pushinteger(lua, SCENE_VERSION);
    lua_setfield(lua, -2, "version");
    if (has_sliders(&game->scene))
        set_text(lua, "preset", *game->scene.preset ? game->scene.preset : NULL);
    set_bodies(lua, game);
    set_all_turrets(writer);
    set_walls(lua, &game->scene.field);
    append(writer, HEADING "\nreturn ");
    write_value(writer, 0, 0);
    append(writer, "\n");
    return 0;
}

/* The source for a file in `folder`. It has no data if it cannot be made. */
static file_bytes layout_source(const play_session *session, const char *folder,
                                message_text *why) {
    layout_writer writer = {luaL_newstate(), session, folder, {0}};
    if (!writer.lua) {
        fail(why, "cannot save the layout: out of memory");
        return writer.out;
    }
    lua_pushcfunction(writer.lua, write_scene);
    lua_pushlightuserdata(writer.lua, &writer);
    if (lua_pcall(writer.lua, 1, 0, 0) != LUA_OK) {
        fail(why, "cannot save the layout: %s", lua_tostring(writer.lua, -1));
        bytes_free(&writer.out);
    }
    lua_close(writer.lua);
    return writer.out;
}

/* ---- Choosing the file ---- */

static bool is_stock_scene(const play_session *session) {
    return path_same_file(path_folder(session->scene_path.text).text,
                          session->stock.folders[STOCK_SCENE]);
}

/* The names yard-2.lua, yard-3.lua and so on. They are beside the designer's own scene, or in the
 * working folder for a stock scene. The open field starts at scene-1.lua. */
static numbered_name new_name(const play_session *session) {
    const char *scene = session->scene_path.text;
    file_path folder = *scene && !is_stock_scene(session) ? path_folder(scene) : formatted(".");
    file_path stem = *scene ? path_stem(scene) : formatted("scene");
    char *dash = strrchr(stem.text, '-');
    if (dash && dash > stem.text && !dash[1 + strspn(dash + 1, "0123456789")]) *dash = '\0';
    return (numbered_name){folder, stem, *scene ? 2 : 1, ".lua"};
}

static const char *reason_to_leave_alone(const play_session *session) {
    if (is_stock_scene(session)) return "is a stock scene";
    if (session->scene_fault.what.text[0]) return "did not load";
    file_bytes now = file_read(session->scene_path.text);
    bool newer = !now.data || !bytes_equal(now, session->edits.base);
    bytes_free(&now);
    if (newer) return "has changed on disk";
    return source_is_data(session->edits.base, HEADING) ? NULL : "has comments or code";
}

save_place session_save_place(const play_session *session) {
    numbered_name name = new_name(session);
    if (!session->scene_path.text[0]) return (save_place){first_free_path(&name), NULL};
    const char *reason = reason_to_leave_alone(session);
    return (save_place){reason ? first_free_path(&name) : session->scene_path, reason};
}

/* ---- Saving ---- */

static bool would_open(play_session *session, const char *path, file_bytes source,
                       message_text *why) {
    scene_error error;
    return scene_parse(&session->draft, path, source, session->stock.folders[STOCK_BEHAVIOUR],
                       &error) ||
           fail(why, "cannot save a scene that would not open: %s", error.what.text);
}

/* Makes the session match the file that has just been saved, and takes over its `source`. That file
 * lists the turrets wave by wave, has their sliders as params, and names the given scripts. */
static void go_on_in(play_session *session, const char *path, file_bytes source) {
    scene_def *scene = &session->game->scene;
    session->scene_path = formatted("%s", path);
    session->given_scene = (file_path){""};
    session->scene_fault = (scene_error){0};
    bytes_free(&session->scene_source);
    session->scene_source = source;
    session_forget_edits(session);
    for (int wave = 0, place = 0; wave <= scene->wave_count; wave++)
        for (int i = 0; i < scene->turret_count; i++)
            if (scene->turrets[i].wave == wave) session->edits.origins[i] = place++;
    for (turret_def *def = scene->turrets; def < scene->turrets + scene->turret_count; def++)
        for (int i = 0; i < def->tuned.count; i++)
            overrides_set(&def->params, def->tuned.at[i].name, def->tuned.at[i].value);
    path_list_add(&session->opened_scenes, path);
    catalogue_update(session);
}

/* What a save writes besides the layout, in words that follow "the layout". */
static short_text also_saved(const scene_def *scene) {
    if (!has_sliders(scene)) return (short_text){""};
    return formatted(", the sliders (as the turrets' params) and %s%s",
                     *scene->preset ? "the preset " : "the default preset", scene->preset);
}

/* Saves to a new file with one of these names or, if `name` is NULL, over the scene's own file. */
static bool save_to(play_session *session, const numbered_name *name, const char *why_elsewhere) {
    file_path path = name ? first_free_path(name) : session->scene_path;
    message_text why;
    file_bytes source = layout_source(session, path_folder(path.text).text, &why);
    if (!source.data || !would_open(session, path.text, source, &why) ||
        !(name ? write_new_file(name, source.data, &path, &why)
               : file_replace(path.text, session->edits.base, source, &why))) {
        bytes_free(&source);
        return complain(&session->notices, "%s", why.text);
    }
    short_text also = also_saved(&session->game->scene);
    if (why_elsewhere)
        notify(&session->notices, "Saved the layout%s to %s, since %s %s", also.text, path.text,
               path_name(session->scene_path.text), why_elsewhere);
    else
        notify(&session->notices, "Saved the layout%s to %s", also.text, path.text);
    go_on_in(session, path.text, source);
    return true;
}

bool session_save_scene(play_session *session) {
    save_place place = session_save_place(session);
    numbered_name name = new_name(session);
    bool in_place = session->scene_path.text[0] && !place.why_elsewhere;
    return save_to(session, in_place ? NULL : &name, place.why_elsewhere);
}

bool session_save_copy(play_session *session) {
    numbered_name name = new_name(session);
    for (int i = 0; !save_to(session, &name, NULL); i++) {
        if (!spare_folder(i)) return false;
        name.folder = formatted("%s", spare_folder(i));
    }
    return true;
}
