/* Runs the scene's source and changes in its table only what the mouse can, so that all else that
 * it says is kept. */
#include "layout_source.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

#include "plain_lua.h"
#include "playtest/numbers.h"
#include "playtest/scene/weapon_table.h"

typedef struct Job {
    const Studio *studio;
    const char *folder;
    Bytes out;
} Job;

/* Replaces the value on top with a copy, since a scene may use one table in several places. */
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

/* Twelve digits of the pair drop the noise that a wall's corners put into its centre and size, and
 * a cosine into a turret's place. */
static void set_pair(lua_State *lua, const char *key, Vec pair) {
    const double numbers[] = {pair.x, pair.y}, noise = 1e-12 * fmax(fabs(pair.x), fabs(pair.y));
    lua_newtable(lua);
    for (int i = 0; i < COUNT(numbers); i++) {
        lua_pushnumber(lua, fabs(numbers[i]) > noise ? round_to_digits(numbers[i], 12) : 0);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, key);
}

static void set_text(lua_State *lua, const char *key, const char *text) {
    lua_pushstring(lua, text); /* NULL is nil. */
    lua_setfield(lua, -2, key);
}

/* Between two whole paths, so that the scene and its scripts can be moved together. */
static Path way_between(const char *from, const char *to) {
    Path start = path_of("%s/", from), end = path_of("%s/", to), way = {""};
    size_t shared = 0;
    for (size_t i = 0; start.text[i] && start.text[i] == end.text[i]; i++)
        if (start.text[i] == '/') shared = i + 1;
    if (shared <= strlen("/")) return end;
    for (const char *c = start.text + shared; *c; c++)
        if (*c == '/') way = path_of("%s../", way.text);
    return path_of("%s%s", way.text, end.text + shared);
}

static Path script_name(const Job *job, const char *script) {
    Path home = path_folder(script);
    if (path_same_file(home.text, job->studio->stock.folders[STOCK_BEHAVIOUR]))
        return path_stem(script);
    char *from = path_resolve(job->folder), *to = path_resolve(home.text);
    Path name = from && to ? path_of("%s%s", way_between(from, to).text, path_name(script))
                           : path_of("%s", script);
    free(from);
    free(to);
    return name;
}

static void set_values(lua_State *lua, const Values *values) {
    for (const Value *value = values->at; value < values->at + values->count; value++) {
        if (value->datum.kind == AIM_STRING)
            lua_pushstring(lua, value->datum.string);
        else if (value->datum.kind == AIM_BOOLEAN)
            lua_pushboolean(lua, value->datum.number != 0);
        else
            lua_pushnumber(lua, value->datum.number);
        lua_setfield(lua, -2, value->name);
    }
}

static void set_params(lua_State *lua, const TurretDef *def) {
    set_text(lua, "params", NULL);
    if (def->params.count + def->tuned.count == 0) return;
    lua_newtable(lua);
    set_values(lua, &def->params);
    set_values(lua, &def->tuned);
    lua_setfield(lua, -2, "params");
}

/* A weapon's table stays as it is, unless an earlier save put a stock name in its place. */
static void set_weapon(lua_State *lua, const TurretDef *def) {
    int weapon = weapon_index(&def->weapon);
    bool has_table = lua_getfield(lua, -1, "weapon") == LUA_TTABLE;
    lua_pop(lua, 1);
    if (weapon >= 0) {
        set_text(lua, "weapon",
                 weapon == weapon_for_script(def->script.text) ? NULL : def->weapon.name);
    } else if (!has_table) {
        push_weapon(lua, &def->weapon);
        lua_setfield(lua, -2, "weapon");
    }
}

static void set_turret(lua_State *lua, const Job *job, const TurretDef *def) {
    set_weapon(lua, def);
    set_pair(lua, "at", def->position);
    set_text(lua, "behaviour", script_name(job, def->script.text).text);
    set_params(lua, def);
}

/* Adds the turrets of the table on top to the list at `all`. */
static void gather_turrets(lua_State *lua, int all) {
    bool listed = lua_getfield(lua, -1, "turrets") == LUA_TTABLE;
    for (int i = 1; listed && i <= (int)lua_rawlen(lua, -1); i++) {
        lua_rawgeti(lua, -1, i);
        lua_rawseti(lua, all, (lua_Integer)lua_rawlen(lua, all) + 1);
    }
    lua_pop(lua, 1);
}

static void set_turrets(lua_State *lua, const Job *job, int all, int wave) {
    const Scene *scene = &job->studio->game->scene;
    lua_newtable(lua);
    for (int i = 0, place = 1; i < scene->turret_count; i++) {
        if (scene->turrets[i].wave != wave) continue;
        lua_rawgeti(lua, all, job->studio->edits.origins[i] + 1);
        make_own_table(lua);
        set_turret(lua, job, &scene->turrets[i]);
        lua_rawseti(lua, -2, place++);
    }
    lua_setfield(lua, -2, "turrets");
}

/* The source's turrets are numbered from its own list on through each wave's. */
static void set_all_turrets(lua_State *lua, const Job *job) {
    int scene = lua_gettop(lua), all = scene + 1;
    lua_newtable(lua);
    lua_pushvalue(lua, scene);
    gather_turrets(lua, all);
    set_turrets(lua, job, all, 0);
    lua_getfield(lua, scene, "waves");
    for (int wave = 1; wave <= job->studio->game->scene.wave_count; wave++) {
        lua_rawgeti(lua, -1, wave);
        make_own_table(lua);
        gather_turrets(lua, all);
        set_turrets(lua, job, all, wave);
        lua_rawseti(lua, -2, wave);
    }
    lua_settop(lua, scene);
}

static void set_walls(lua_State *lua, const Field *field) {
    set_text(lua, "walls", NULL);
    if (field->wall_count == 0) return;
    lua_newtable(lua);
    for (int i = 0; i < field->wall_count; i++) {
        const Wall *wall = &field->walls[i];
        lua_newtable(lua);
        set_pair(lua, "at", ak_lerp(wall->low, wall->high, 0.5));
        set_pair(lua, "size", ak_sub(wall->high, wall->low));
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, "walls");
}

static void set_start(lua_State *lua, const char *key, const BodyDef *body) {
    lua_getfield(lua, -1, key);
    make_own_table(lua);
    set_pair(lua, "at", body->start);
    lua_setfield(lua, -2, key);
}

static void set_starts(lua_State *lua, const char *key, const Scene *scene, Role role) {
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

/* A partner who joined in play is no part of the scene. */
static void set_bodies(lua_State *lua, const Game *game) {
    bool has_partner = lua_getfield(lua, -1, "partner") == LUA_TTABLE;
    lua_pop(lua, 1);
    set_start(lua, "player", &game->scene.bodies[YOU]);
    if (has_partner) set_start(lua, "partner", &game->scene.bodies[game_partner(game)]);
    set_starts(lua, "creeps", &game->scene, ROLE_CREEP);
    set_starts(lua, "allies", &game->scene, ROLE_ALLY);
}

/* The source has run within a scene's limits already, and does the same again. */
static int write_scene(lua_State *lua) {
    Job *job = lua_touserdata(lua, 1);
    Bytes base = job->studio->edits.base;
    const Game *game = job->studio->game;
    if (base.data)
        scene_run_source(lua, base, game->scene.seed);
    else
        lua_newtable(lua);
    lua_pushinteger(lua, SCENE_VERSION);
    lua_setfield(lua, -2, "version");
    set_bodies(lua, game);
    set_all_turrets(lua, job);
    set_walls(lua, &game->scene.field);
    plain_lua_write(lua, LAYOUT_HEADING, &job->out);
    return 0;
}

Bytes layout_source(const Studio *studio, const char *folder, Message *why) {
    Job job = {studio, folder, {0}};
    lua_State *lua = luaL_newstate();
    if (!lua) {
        fail(why, "cannot save the layout: out of memory");
        return job.out;
    }
    lua_pushcfunction(lua, write_scene);
    lua_pushlightuserdata(lua, &job);
    if (lua_pcall(lua, 1, 0, 0) != LUA_OK) {
        fail(why, "cannot save the layout: %s", lua_tostring(lua, -1));
        bytes_free(&job.out);
    }
    lua_close(lua);
    return job.out;
}
