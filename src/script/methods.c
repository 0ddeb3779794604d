/* Calls a behaviour's methods for one shooter. */
#include "script/methods.h"

#include "script/bind/gun.h"
#include "script/overrides.h"
#include "script/runtime.h"
#include "script/state.h"

static bool is_running(const ak_script *script) {
    return script->version.number != 0 && !script->version.suspended;
}

/* Each runaway preview doubles the number that are then skipped, so that they cannot stall the
 * game. */
static void back_off_previews(ak_version *version) {
    version->previews_to_skip = (UINT32_C(1) << version->preview_breaches) - 1;
    if (version->preview_breaches < 31) version->preview_breaches++;
}

static aim_status reported(ak_script *script, aim_status status, bool preview) {
    ak_diagnostics *diagnostics = &script->diagnostics;
    if (status == AIM_OK) return status;
    if (script->meter.breach && preview) {
        back_off_previews(&script->version);
        ak_extend_fault(diagnostics, " in a preview");
    } else if (script->meter.breach) {
        script->version.suspended = script->meter.breach;
        ak_extend_fault(diagnostics, "; suspended until the next reload");
    }
    /* The designer is working on the newest version, so its fault outranks the old one's. */
    if (script->last_load == AIM_OK) ak_keep_fault(diagnostics);
    ak_log_fault(diagnostics);
    return AIM_SCRIPT_ERROR;
}

typedef enum occasion { FOR_SHOT, FOR_PREVIEW, FOR_OUTCOME, FOR_RELOAD } occasion;

typedef struct preparation {
    ak_self *self;
    occasion occasion;
} preparation;

static void push_for_slot(lua_State *L, const char *function, const ak_self *self) {
    ak_push_from_helper(L, "selves", function);
    lua_pushinteger(L, self->slot);
}

/* Calls the method at an index, if there is one, on a budget of its own. */
static bool call_method(lua_State *L, int method, int self) {
    if (!lua_isfunction(L, method)) return false;
    lua_pushvalue(L, method);
    lua_pushvalue(L, self);
    ak_meter_arm(ak_meter_of(L));
    lua_call(L, 1, 0);
    ak_meter_of(L)->armed = false;
    return true;
}

/* Binds a `self` to the running version, and runs the methods that are due. */
static int prepare_self(lua_State *L) {
    enum { SELF = 2, INIT, RELOADED, UNDONE };
    const preparation *asked = lua_touserdata(L, 1);
    ak_self *self = asked->self;
    bool preview = asked->occasion == FOR_PREVIEW;
    push_for_slot(L, "attach", self);
    ak_push_overrides(L, self);
    lua_pushboolean(L, preview);
    self->previewed = 0;
    lua_call(L, 3, 4);
    bool initialised = call_method(L, INIT, SELF);
    if (lua_toboolean(L, UNDONE)) return 0;
    bool provisional = false;
    if (preview || initialised) {
        push_for_slot(L, preview ? "hold" : "mark_started", self);
        lua_pushvalue(L, SELF);
        lua_call(L, 2, 1);
        provisional = lua_toboolean(L, -1);
    }
    if (asked->occasion == FOR_RELOAD) call_method(L, RELOADED, SELF);
    *(provisional ? &self->previewed : &self->version) = ak_script_of(L)->version.number;
    return 0;
}

static aim_status bind_self(ak_script *script, ak_self *self, occasion why, uint64_t key) {
    uint32_t version = script->version.number;
    if (self->previewed == version && why == FOR_PREVIEW) return AIM_OK;
    if (self->previewed == version && why == FOR_SHOT) {
        aim_status adopted = ak_run_helper(&script->meter, "selves", "adopt", self->slot);
        self->previewed = 0;
        if (adopted == AIM_OK) self->version = version;
        return reported(script, adopted, false);
    }
    preparation asked = {self, why};
    ak_key_draws(script, key);
    return reported(script, ak_guarded_run(&script->meter, prepare_self, &asked, 0, false),
                    why == FOR_PREVIEW);
}

static inline aim_status prepare(ak_script *script, ak_self *self, occasion why, uint64_t key) {
    return self->version == script->version.number ? AIM_OK : bind_self(script, self, why, key);
}

bool ak_script_runs_on_reload(const ak_script *script) {
    return script->version.runs_on_reload;
}

void ak_script_reloaded(ak_script *script, ak_self *self, uint64_t key) {
    if (is_running(script)) prepare(script, self, FOR_RELOAD, key);
}

/* Noting `self` is our work, so the budget begins after it. */
static int preview_aim(lua_State *L) {
    ak_push_from_helper(L, "preview", "note");
    lua_pushvalue(L, 2);
    lua_call(L, 1, 0);
    ak_meter_arm(ak_meter_of(L));
    lua_call(L, 2, 0);
    return 0;
}

static inline aim_status call_aim(ak_script *script, const ak_self *self, ak_call *call) {
    lua_State *L = script->meter.lua;
    bool preview = call->situation.preview, provisional = self->previewed == script->version.number;
    if (preview) lua_pushcfunction(L, preview_aim);
    lua_pushvalue(L, AK_AIM_SLOT);
    if (provisional) lua_rawgeti(L, LUA_REGISTRYINDEX, script->selves.provisional);
    lua_rawgeti(L, provisional ? -1 : AK_SELVES_SLOT, self->slot);
    if (provisional) lua_replace(L, -2);
    lua_pushvalue(L, AK_SHOT_SLOT);
    ak_key_draws(script, call->situation.key);
    call->slot = self->slot;
    call->method = AK_AIM;
    script->call = call;
    script->diagnostics.fallback_line = script->version.aim_line;
    aim_status status = ak_guarded_call(&script->meter, 2 + preview, 0, !preview);
    script->diagnostics.fallback_line = 1;
    script->call = NULL;
    if (status == AIM_OK) script->diagnostics.host->aimed = true;
    return reported(script, status, preview);
}

static aim_status preview_shot(ak_script *script, ak_self *self, ak_call *call) {
    if (script->version.previews_to_skip > 0) {
        script->version.previews_to_skip--;
        return AIM_SCRIPT_ERROR;
    }
    ak_extremes before = script->meter.largest;
    aim_status status = prepare(script, self, FOR_PREVIEW, call->situation.shooter_key);
    if (self->previewed) before = script->meter.largest; /* What :init() made is kept. */
    if (status == AIM_OK) status = call_aim(script, self, call);
    ak_run_helper(&script->meter, "preview", "undo", 0);
    script->meter.largest = before;
    return status;
}

/* Looks into `self` after shots 1, 2, 4 and so on of a version, while that is cheap to add. */
static void inspect_early_shots(ak_script *script, const ak_self *self) {
    enum { LAST_INSPECTED = 64 };
    if (script->version.shots == LAST_INSPECTED) return;
    uint32_t shots = ++script->version.shots;
    if ((shots & (shots - 1)) == 0) ak_run_helper(&script->meter, "selves", "inspect", self->slot);
}

aim_status ak_script_aim(ak_script *script, ak_self *self, ak_call *call) {
    if (!is_running(script)) return AIM_SCRIPT_ERROR;
    if (call->situation.preview) return preview_shot(script, self, call);
    aim_status status = prepare(script, self, FOR_SHOT, call->situation.shooter_key);
    if (status == AIM_OK) status = call_aim(script, self, call);
    if (status == AIM_OK) inspect_early_shots(script, self);
    return status;
}

bool ak_script_has(const ak_script *script, ak_method method) {
    if (method == AK_ENDED) return script->version.has_ended;
    return lua_isfunction(script->meter.lua, method == AK_ATTACK ? AK_ATTACK_SLOT : AK_CHOOSE_SLOT);
}

/* Calls `caller` on the method in a slot, `self`, perhaps the target, and the gun. */
static aim_status call_with_gun(ak_script *script, ak_self *self, ak_call *call, int slot,
                                lua_CFunction caller) {
    lua_State *L = script->meter.lua;
    bool chooses = slot == AK_CHOOSE_SLOT;
    if (!is_running(script)) return AIM_SCRIPT_ERROR;
    aim_status status = prepare(script, self, FOR_SHOT, call->situation.shooter_key);
    if (status != AIM_OK) return status;
    lua_pushcfunction(L, caller);
    lua_pushvalue(L, slot);
    lua_rawgeti(L, AK_SELVES_SLOT, self->slot);
    if (chooses) lua_pushvalue(L, AK_TARGET_SLOT);
    lua_pushvalue(L, AK_GUN_SLOT);
    ak_key_draws(script, call->situation.key);
    call->method = chooses ? AK_CHOOSE : AK_ATTACK;
    script->call = call;
    status = ak_guarded_call(&script->meter, 3 + chooses, chooses, true);
    script->call = NULL;
    return reported(script, status, false);
}

static int list_attack(lua_State *L) {
    ak_script_of(L)->unfired.path = NULL;
    lua_call(L, 2, 0);
    ak_check_attack(L);
    return 0;
}

aim_status ak_script_attack(ak_script *script, ak_self *self, ak_call *call) {
    return call_with_gun(script, self, call, AK_ATTACK_SLOT, list_attack);
}

static int score_target(lua_State *L) {
    lua_Debug about;
    const void *target = lua_touserdata(L, 3);
    lua_pushvalue(L, 1);
    lua_insert(L, 1);
    lua_call(L, 3, 1);
    bool is_number = lua_type(L, 2) == LUA_TNUMBER;
    if (is_number ? !isnan(lua_tonumber(L, 2)) : !lua_toboolean(L, 2)) return 1;
    lua_pushvalue(L, 1);
    lua_getinfo(L, ">S", &about);
    const char *got = is_number ? "NaN" : luaL_typename(L, 2);
    if (lua_touserdata(L, 2) == target) got = "the target itself; the highest score is chosen";
    const char *path = about.source[0] == '@' ? about.source + 1 : ak_diagnostics_of(L)->path;
    return ak_raise_at(
        ak_diagnostics_of(L), L, path, about.linedefined > 0 ? about.linedefined : 1,
        lua_pushfstring(L, "choose: expected it to return a score or nil, got %s", got));
}

aim_status ak_script_choose(ak_script *script, ak_self *self, ak_call *call, double *score) {
    lua_State *L = script->meter.lua;
    aim_status status = call_with_gun(script, self, call, AK_CHOOSE_SLOT, score_target);
    if (status != AIM_OK) return status;
    *score = lua_toboolean(L, -1) ? lua_tonumber(L, -1) : NAN;
    lua_pop(L, 1);
    return AIM_OK;
}

typedef struct ending {
    const ak_self *self;
    bool hit;
    double gap;
} ending;

static int tell_ended(lua_State *L) {
    const ending *told = lua_touserdata(L, 1);
    ak_push_from_helper(L, "parts", "ended");
    lua_pushinteger(L, told->self->slot);
    lua_pushinteger(L, ak_current_call(L)->parts);
    lua_pushboolean(L, told->hit);
    lua_pushnumber(L, told->gap);
    lua_call(L, 4, 0);
    return 0;
}

aim_status ak_script_ended(ak_script *script, ak_self *self, ak_call *call, bool hit, double gap) {
    if (!is_running(script)) return AIM_SCRIPT_ERROR;
    aim_status status = prepare(script, self, FOR_OUTCOME, call->situation.key);
    if (status != AIM_OK) return status;
    ending told = {self, hit, gap};
    ak_key_draws(script, call->situation.key);
    call->method = AK_ENDED;
    script->call = call;
    status = ak_guarded_run(&script->meter, tell_ended, &told, 0, true);
    script->call = NULL;
    return reported(script, status, false);
}
