/* Numbers by name. The host sets those of shot.game, shot.shooter and shot.target, and scripts can
 * only read them. Any script can read and write those of shot.shared and shot.target.shared. */
#include "script/bind/bind_situation.h"
#include "script/budgets.h"

/* ---- The host's numbers ---- */

int ak_push_host_number(lua_State *L, ak_number_owner owner, const ak_numbers *numbers) {
    const char *name = ak_key_name(L, 2);
    const ak_number *number = ak_numbers_find(numbers, name);
    ak_note_number_read(L, owner, name, number != NULL);
    ak_charge_verb(L, numbers->count);
    if (!number) {
        ak_note_nil(L, name, "is nil until the game sets it; allow for that with `or`");
        return 0;
    }
    lua_pushnumber(L, number->value);
    return 1;
}

static int index_game(lua_State *L) {
    return ak_push_host_number(L, AK_OF_GAME, ak_current_call(L)->context.game_numbers);
}

static int index_shooter(lua_State *L) {
    return ak_push_host_number(L, AK_OF_SHOOTER, ak_current_call(L)->context.shooter_numbers);
}

/* ---- Shared numbers ----
 * A write waits in the call's pending changes until the call has succeeded, but later reads in the
 * same call see it. NaN stands for nil. */

/* The address of this is the registry's key for the value of shot.target.shared. */
static const char target_shared_key = 0;

/* Argument 1 is a userdata that holds one bool: true for the target's numbers, and false for the
 * world's. */
static ak_numbers *shared_numbers(lua_State *L) {
    const ak_shot_context *ctx = &ak_current_call(L)->context;
    bool of_target = *(const bool *)lua_touserdata(L, 1);
    ak_numbers *numbers = of_target ? &ctx->target->shared : ctx->shared;
    ak_charge_verb(L, numbers->count);
    return numbers;
}

static int read_shared(lua_State *L) {
    const char *name = ak_check_name(L, 2, "shared");
    double value = ak_pending_read(&ak_current_call(L)->pending, shared_numbers(L), name);
    if (isnan(value)) {
        ak_note_nil(L, name, "is nil until a script sets it; allow for that with `or`");
        return 0;
    }
    lua_pushnumber(L, value);
    return 1;
}

static int write_shared(lua_State *L) {
    const char *name = ak_check_name(L, 2, "shared");
    double value = lua_type(L, 3) == LUA_TNUMBER ? lua_tonumber(L, 3) : NAN;
    if (!ak_sane(value) && !lua_isnil(L, 3))
        ak_check_number(L, 3, lua_pushfstring(L, "shared.%s", name));
    if (ak_pending_write(&ak_current_call(L)->pending, shared_numbers(L), name, value)) return 0;
    return luaL_error(
        L, "shared: too many names (%d in one call, and %d in all); set unused ones to nil",
        AK_MOST_WRITES, AK_MOST_SHARED);
}

static void push_new_shared(lua_State *L, bool of_target) {
    *(bool *)lua_newuserdatauv(L, sizeof of_target, 0) = of_target;
    lua_newtable(L);
    ak_seal_metatable(L, "shared");
    lua_pushcfunction(L, read_shared);
    lua_setfield(L, -2, "__index");
    lua_pushcfunction(L, write_shared);
    lua_setfield(L, -2, "__newindex");
    lua_setmetatable(L, -2);
}

void ak_push_target_shared(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &target_shared_key);
}

void ak_open_numbers(lua_State *L) {
    ak_push_proxy(L, "game", index_game);
    ak_set_situation_member(L, "game");
    ak_push_proxy(L, "shooter", index_shooter);
    ak_set_situation_member(L, "shooter");
    push_new_shared(L, false);
    ak_set_situation_member(L, "shared");
    push_new_shared(L, true);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &target_shared_key);
}
