/* Calls a behaviour's methods for one shooter. */
#include "math/random.h"
#include "script/sandbox.h"

void ak_script_join(ak_script *script) {
    if (++script->shooters <= script->most_shooters) return;
    script->most_shooters = script->shooters;
    script->meter.allowed = ak_memory_budget(script);
}

/* Clearing a key that is there allocates nothing, so this needs no protection. */
void ak_script_leave(ak_script *script, const ak_self *self) {
    lua_State *L = script->lua;
    script->shooters--;
    for (int table = AK_SELVES_SLOT; table <= AK_EXTRAS_SLOT; table++) {
        bool present = lua_rawgeti(L, table, self->slot) != LUA_TNIL;
        lua_pop(L, 1);
        if (!present) continue;
        lua_pushnil(L);
        lua_rawseti(L, table, self->slot);
    }
}

static bool is_running(const ak_script *script) {
    return script->version != 0 && !script->suspended;
}

static aim_status reported(ak_script *script, aim_status status) {
    if (status != AIM_OK) ak_report(script, false);
    return status;
}

typedef struct self_call {
    const ak_self *self;
    bool swapped, hit;
    uint32_t parts;
    double gap;
} self_call;

static const self_call *begin_self_call(lua_State *L, const char *function) {
    const self_call *call = lua_touserdata(L, 1);
    ak_push_runtime(L, function);
    lua_pushinteger(L, call->self->slot);
    return call;
}

/* Making room for a shooter is our work, so the budgets begin with the script's :init(). */
static int prepare_self(lua_State *L) {
    const self_call *call = begin_self_call(L, "attach");
    const ak_number *overrides = call->self->overrides.items;
    if (call->self->overrides.count > 0) {
        lua_newtable(L);
    } else {
        lua_pushnil(L);
    }
    for (uint32_t i = 0; i < call->self->overrides.count; i++) {
        lua_pushnumber(L, overrides[i].value);
        lua_setfield(L, -2, overrides[i].name);
    }
    lua_call(L, 2, 0);
    begin_self_call(L, "start");
    lua_pushboolean(L, call->swapped);
    ak_script_of(L)->meter.armed = true;
    lua_call(L, 2, 0);
    return 0;
}

static aim_status prepare(ak_script *script, ak_self *self, bool swapped, uint64_t key) {
    self_call call = {self, .swapped = swapped};
    ak_key_draws(script, key);
    aim_status status = ak_guarded_run(script, prepare_self, &call, 0, false);
    if (status == AIM_OK) self->version = script->version;
    return reported(script, status);
}

void ak_script_reloaded(ak_script *script, ak_self *self, uint64_t key) {
    if (is_running(script)) prepare(script, self, true, key);
}

/* Noting `self` is our work, and is not charged. */
static int preview_aim(lua_State *L) {
    ak_meter *meter = &ak_script_of(L)->meter;
    meter->armed = false;
    ak_push_runtime(L, "note");
    lua_pushvalue(L, 2);
    lua_call(L, 1, 0);
    meter->armed = true;
    lua_call(L, 2, 0);
    return 0;
}

static int call_by_name(lua_State *L) {
    ak_push_runtime(L, *(const char **)lua_touserdata(L, 1));
    lua_call(L, 0, 0);
    return 0;
}

void ak_run_runtime(ak_script *script, const char *function) {
    ak_guarded_run(script, call_by_name, (void *)&function, 0, false);
}

static aim_status call_aim(ak_script *script, const ak_self *self, ak_call *call) {
    lua_State *L = script->lua;
    ak_situation *s = &call->situation;
    if (s->preview) lua_pushcfunction(L, preview_aim);
    lua_pushvalue(L, AK_AIM_SLOT);
    lua_rawgeti(L, AK_SELVES_SLOT, self->slot);
    lua_pushvalue(L, AK_SHOT_SLOT);
    ak_key_draws(script, s->key);
    call->slot = self->slot;
    call->varies = false;
    script->call = call;
    aim_status status = reported(script, ak_guarded_call(script, 2 + s->preview, 0, true));
    script->call = NULL;
    return status;
}

/* Whether the shooter has no overrides and nothing in `self`. */
static bool is_blank(const ak_script *script, const ak_self *self) {
    lua_State *L = script->lua;
    if (self->overrides.count > 0) return false;
    lua_rawgeti(L, AK_SELVES_SLOT, self->slot);
    lua_pushnil(L);
    bool blank = !lua_next(L, -2);
    lua_settop(L, AK_SLOT_COUNT);
    return blank;
}

/* An :aim() with no upvalues, and so no globals, knows only `self` and the shot. If it finds `self`
 * blank and leaves it so, and reads nothing but params, it must make that plan for every blank
 * shooter. So it is not run again for them. */
aim_status ak_script_aim(ak_script *script, ak_self *self, ak_call *call) {
    if (!is_running(script)) return AIM_SCRIPT_ERROR;
    if (self->version != script->version &&
        prepare(script, self, false, call->situation.shooter_key) != AIM_OK) {
        return AIM_SCRIPT_ERROR;
    }
    bool may_be_fixed = script->plan_may_be_fixed && is_blank(script, self);
    if (may_be_fixed && script->has_fixed_plan) {
        call->plan = script->fixed_plan;
        return AIM_OK;
    }
    aim_status status = call_aim(script, self, call);
    if (may_be_fixed && status == AIM_OK) {
        script->plan_may_be_fixed = script->has_fixed_plan =
            !call->varies && is_blank(script, self);
        script->fixed_plan = call->plan;
    }
    if (call->situation.preview) ak_run_runtime(script, "undo");
    return status == AIM_OK ? AIM_OK : AIM_SCRIPT_ERROR;
}

static int tell_ended(lua_State *L) {
    const self_call *call = begin_self_call(L, "ended");
    lua_pushinteger(L, call->parts);
    lua_pushboolean(L, call->hit);
    lua_pushnumber(L, call->gap);
    lua_call(L, 4, 0);
    return 0;
}

void ak_script_ended(ak_script *script, ak_self *self, uint32_t parts, bool hit, double gap,
                     uint64_t key) {
    if (!is_running(script) || !script->has_ended) return;
    if (self->version != script->version && prepare(script, self, false, key) != AIM_OK) return;
    self_call call = {self, .hit = hit, .parts = parts, .gap = gap};
    ak_key_draws(script, key);
    reported(script, ak_guarded_run(script, tell_ended, &call, 0, true));
}
