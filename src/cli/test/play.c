/* Plays what a test asks for, and gives it the results as Lua tables. */
#include "cli/test/play.h"

#include <lauxlib.h>
#include <string.h>

#include "base/nearest.h"
#include "cli/test/arguments.h"
#include "cli/test/recordings.h"
#include "cli/test/scenes.h"
#include "cli/test/traces.h"
#include "playtest/duel/score.h"

static void set_integer(lua_State *lua, const char *key, lua_Integer value) {
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, key);
}

static void set_number(lua_State *lua, const char *key, double value) {
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, key);
}

static void set_boolean(lua_State *lua, const char *key, bool value) {
    lua_pushboolean(lua, value);
    lua_setfield(lua, -2, key);
}

static void set_string(lua_State *lua, const char *key, const char *value) {
    lua_pushstring(lua, value);
    lua_setfield(lua, -2, key);
}

/* The __index of every table of named results, so that a slip is not read as nil. */
static int refuse_name(lua_State *lua) {
    static const char *const may_be_nil[] = {"gap", "reason", "won", "lost", "identical"};
    if (lua_type(lua, 2) != LUA_TSTRING) return 0;
    const char *name = lua_tostring(lua, 2);
    for (size_t i = 0; i < sizeof may_be_nil / sizeof *may_be_nil; i++)
        if (strcmp(name, may_be_nil[i]) == 0) return 0;
    ak_nearest nearest = ak_nearest_to(name);
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING) ak_nearest_try(&nearest, lua_tostring(lua, -2));
    return luaL_error(lua, "the results have no %s%s", name, did_you_mean("", nearest.best).text);
}

static void push_strict_table(lua_State *lua, int fields) {
    lua_createtable(lua, 0, fields);
    if (luaL_newmetatable(lua, "results")) {
        lua_pushcfunction(lua, refuse_name);
        lua_setfield(lua, -2, "__index");
    }
    lua_setmetatable(lua, -2);
}

static void push_shot(lua_State *lua, const played_shot *shot) {
    enum { FIELDS = 11 };
    push_strict_table(lua, FIELDS);
    set_integer(lua, "seed", (lua_Integer)shot->seed);
    set_number(lua, "time", shot->time);
    set_integer(lua, "shooter", shot->shooter);
    set_integer(lua, "target", shot->target);
    set_integer(lua, "index", shot->index);
    set_integer(lua, "round", shot->round);
    set_string(lua, "tag", shot->tag);
    set_boolean(lua, "hit", shot->outcome == AIM_HIT);
    set_boolean(lua, "scored", shot->outcome != AIM_VOID);
    set_string(lua, "status", shot->held ? "held" : score_status_name(shot->status));
    if (shot->held)
        set_string(lua, "reason", shot->reason);
    else
        set_number(lua, "gap", shot->gap);
}

static void set_shots(lua_State *lua, const results *all, uint32_t behaviour, bool held) {
    lua_Integer count = 0;
    lua_newtable(lua);
    for (uint32_t i = 0; i < all->shots.count; i++) {
        const played_shot *shot = &all->shots.items[i];
        if (shot->behaviour != behaviour || shot->held != held) continue;
        push_shot(lua, shot);
        lua_rawseti(lua, -2, ++count);
    }
    lua_setfield(lua, -2, held ? "held" : "shots");
}

static void push_behaviour(lua_State *lua, const results *all, uint32_t behaviour) {
    int outcomes[AIM_VOID + 1] = {0};
    for (uint32_t i = 0; i < all->shots.count; i++)
        outcomes[all->shots.items[i].outcome] += all->shots.items[i].behaviour == behaviour;
    int hits = outcomes[AIM_HIT], scored = hits + outcomes[AIM_MISS];
    push_strict_table(lua, 0);
    set_integer(lua, "hits", hits);
    set_integer(lua, "misses", outcomes[AIM_MISS]);
    set_number(lua, "hit_rate", scored > 0 ? (double)hits / scored : 0);
    set_shots(lua, all, behaviour, false);
    set_shots(lua, all, behaviour, true);
}

static void push_results(lua_State *lua, const results *all, play_kind kind) {
    push_strict_table(lua, 0);
    for (uint32_t i = 0; i < all->behaviours.count; i++) {
        push_behaviour(lua, all, i);
        lua_setfield(lua, -2, all->behaviours.items[i].text);
    }
    push_strict_table(lua, 0);
    if (kind == PLAY_RECORDING) set_boolean(lua, "identical", all->identical);
    if (kind != PLAY_SCENE) return;
    set_integer(lua, "won", all->won);
    set_integer(lua, "lost", all->lost);
}

static int close_results(lua_State *lua) {
    results_free(lua_touserdata(lua, 1));
    return 0;
}

/* They are freed however the running function ends. */
static results *new_results(lua_State *lua) {
    results *all = lua_newuserdatauv(lua, sizeof *all, 0);
    *all = (results){0};
    lua_newtable(lua);
    lua_pushcfunction(lua, close_results);
    lua_setfield(lua, -2, "__close");
    lua_setmetatable(lua, -2);
    lua_toclose(lua, -1);
    return all;
}

static int play(lua_State *lua) {
    request asked;
    arguments_read(lua, lua_touserdata(lua, lua_upvalueindex(1)), &asked);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    results *all = new_results(lua);
    Message why;
    bool played = asked.kind == PLAY_SCENE   ? play_scene(&asked, all, &why)
                  : asked.kind == PLAY_TRACE ? play_trace(&asked, all, &why)
                                             : play_recording(&asked, all, &why);
    if (!played || !results_fit(all, &why)) return luaL_error(lua, "%s", why.text);
    push_results(lua, all, asked.kind);
    return 2;
}

void play_register(lua_State *lua, play_context *context) {
    lua_pushlightuserdata(lua, context);
    lua_pushcclosure(lua, play, 1);
    lua_setglobal(lua, "play");
}
