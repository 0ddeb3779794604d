/* Calls a behaviour's methods for one shooter: :init() and :reloaded() when they are due, then
 * :aim(), :attack(), :choose(), :arm() or :ended(). */
#include "math/random.h"
#include "script/budgets.h"
#include "script/script_internal.h"

static bool is_running(const ak_script *script) {
    return script->version.number != 0 && !script->version.suspended;
}

bool ak_script_has(const ak_script *script, ak_method method) {
    if (method == AK_ENDED) return script->version.has_ended;
    if (method == AK_ARM) return script->version.has_arm;
    return lua_isfunction(script->lua, method == AK_ATTACK ? AK_STACK_ATTACK : AK_STACK_CHOOSE);
}

/* ---- Failures ---- */

/* Each preview that breaks a budget doubles the number of previews that are then skipped, so that a
 * game which previews on every frame is not stalled. */
static void back_off_previews(ak_version *version) {
    version->previews_to_skip = (UINT32_C(1) << version->runaway_previews) - 1;
    if (version->runaway_previews < 31) version->runaway_previews++;
}

/* Logs the fault of a call that has failed, and suspends the version if it has broken a budget.
 * Returns AIM_OK or AIM_SCRIPT_ERROR. */
static aim_status report_failure(ak_script *script, aim_status status, bool preview) {
    if (status == AIM_OK) return status;
    if (script->usage.broken && preview) {
        back_off_previews(&script->version);
        ak_extend_fault(script, " in a preview");
    } else if (script->usage.broken) {
        script->version.suspended = script->usage.broken;
        ak_extend_fault(script, "; suspended until the next reload or level");
    }
    /* If the newest edit failed to load, the designer is working on that, so its error stands. */
    if (script->last_load == AIM_OK) script->log.standing = script->log.fault;
    ak_log_fault(script);
    return AIM_SCRIPT_ERROR;
}

/* ---- Getting a `self` ready, with :init() and :reloaded() ---- */

typedef enum bind_reason { FOR_SHOT, FOR_PREVIEW, FOR_OUTCOME, FOR_RELOAD } bind_reason;

typedef struct bind_request {
    ak_self *self;
    bind_reason reason;
} bind_request;

/* Pushes a function of lua/self_state.lua, and the shooter's slot as its first argument. */
static void begin_self_state_call(lua_State *L, const char *function, const ak_self *self) {
    ak_push_lua_function(L, "self_state", function);
    lua_pushinteger(L, self->slot);
}

/* `method` and `self` are stack indexes. Returns false if the method is nil. */
static bool call_on_own_budget(lua_State *L, int method, int self) {
    if (!lua_isfunction(L, method)) return false;
    lua_pushvalue(L, method);
    lua_pushvalue(L, self);
    ak_start_budget(ak_script_of(L));
    lua_call(L, 1, 0);
    ak_script_of(L)->usage.enforced = false;
    return true;
}

/* Binds a `self` to the running version, and runs the methods that are due. */
static int bind_and_initialise(lua_State *L) {
    enum { SELF = 2, INIT, RELOADED, IS_TEMPORARY };
    const bind_request *request = lua_touserdata(L, 1);
    ak_self *self = request->self;
    bool preview = request->reason == FOR_PREVIEW;
    begin_self_state_call(L, "bind", self);
    ak_push_overrides(L, self);
    lua_pushboolean(L, preview);
    self->provisional_version = 0;
    lua_call(L, 3, 4);
    ak_preview_keep(L, INIT);
    bool ran_init = call_on_own_budget(L, INIT, SELF);
    if (lua_toboolean(L, IS_TEMPORARY)) return 0;
    bool provisional = false;
    if (preview || ran_init) {
        begin_self_state_call(L, preview ? "keep_provisional" : "note_init_has_run", self);
        lua_pushvalue(L, SELF);
        lua_call(L, 2, 1);
        provisional = lua_toboolean(L, -1);
    }
    if (request->reason == FOR_RELOAD) call_on_own_budget(L, RELOADED, SELF);
    *(provisional ? &self->provisional_version : &self->bound_version) =
        ak_script_of(L)->version.number;
    return 0;
}

static aim_status bind_self(ak_script *script, ak_self *self, bind_reason reason, uint64_t key) {
    uint32_t version = script->version.number;
    if (self->provisional_version == version && reason == FOR_PREVIEW) return AIM_OK;
    if (self->provisional_version == version && reason == FOR_SHOT) {
        aim_status adopted =
            ak_run_lua_function(script, "self_state", "adopt_provisional", self->slot);
        self->provisional_version = 0;
        if (adopted == AIM_OK) self->bound_version = version;
        return report_failure(script, adopted, false);
    }
    bind_request request = {self, reason};
    ak_seed_draws(script, key);
    aim_status status = ak_protected_run(script, bind_and_initialise, &request, 0, false);
    return report_failure(script, status, reason == FOR_PREVIEW);
}

static inline aim_status ready_self(ak_script *script, ak_self *self, bind_reason reason,
                                    uint64_t key) {
    if (self->bound_version == script->version.number) return AIM_OK;
    return bind_self(script, self, reason, key);
}

void ak_script_reloaded(ak_script *script, ak_self *self, uint64_t key) {
    if (is_running(script)) ready_self(script, self, FOR_RELOAD, key);
}

/* Makes `call` the one that the bindings read and write, until script->call is cleared. */
static inline void begin_method(ak_script *script, ak_call *call, ak_method method) {
    ak_seed_draws(script, call->context.key);
    call->method = method;
    script->call = call;
}

/* ---- :aim() ---- */

/* The arguments are :aim(), `self` and the shot. Keeping them for the undo is aimkit's own work, so
 * the budget starts after it. */
static int aim_in_preview(lua_State *L) {
    ak_preview_keep(L, 2);
    ak_preview_keep(L, 1);
    ak_start_budget(ak_script_of(L));
    lua_call(L, 2, 0);
    return 0;
}

static inline void push_self(const ak_script *script, const ak_self *self) {
    if (self->provisional_version != script->version.number) {
        lua_rawgeti(script->lua, AK_STACK_SELF_OF, self->slot);
        return;
    }
    lua_rawgeti(script->lua, LUA_REGISTRYINDEX, script->tables.provisional_of);
    lua_rawgeti(script->lua, -1, self->slot);
    lua_replace(script->lua, -2);
}

static inline aim_status call_aim(ak_script *script, const ak_self *self, void *of_aim) {
    ak_call *call = of_aim;
    lua_State *L = script->lua;
    bool preview = call->context.preview;
    if (preview) lua_pushcfunction(L, aim_in_preview);
    lua_pushvalue(L, AK_STACK_AIM);
    push_self(script, self);
    lua_pushvalue(L, AK_STACK_SHOT);
    call->slot = self->slot;
    begin_method(script, call, AK_AIM);
    script->log.fallback_line = script->version.aim_line;
    aim_status status = ak_protected_call(script, 2 + preview, 0, !preview);
    script->log.fallback_line = 1;
    script->call = NULL;
    if (status == AIM_OK) script->host->aimed = true;
    return report_failure(script, status, preview);
}

/* Calls a method, and undoes what it changes. `key` is the shooter's. */
static aim_status preview_method(ak_script *script, ak_self *self, uint64_t key,
                                 aim_status (*method)(ak_script *, const ak_self *, void *),
                                 void *call) {
    if (script->version.previews_to_skip > 0) {
        script->version.previews_to_skip--;
        return AIM_SCRIPT_ERROR;
    }
    /* A large object that only the preview makes must not make later calls dearer. What :init()
     * puts in a provisional `self` does count, since the first shot will keep it. */
    ak_largest largest = script->usage.largest;
    script->preview.on = true;
    aim_status status = ready_self(script, self, FOR_PREVIEW, key);
    /* An :init() that has used the files' own variables may do otherwise by the first shot, and
     * what it has done to them is undone. So its provisional `self` serves this preview alone. */
    bool is_lasting = !script->preview.reached_state;
    if (self->provisional_version && is_lasting) largest = script->usage.largest;
    if (status == AIM_OK) status = method(script, self, call);
    ak_end_preview(script);
    if (!is_lasting) ak_drop_provisional(script, self);
    script->usage.largest = largest;
    return status;
}

/* Looks for functions kept in `self` after a version's shots 1, 2, 4 and so on to 64. That warns a
 * designer soon after an edit, and costs a long fight nothing. */
static void inspect_early_shots(ak_script *script, const ak_self *self) {
    enum { LAST_INSPECTED = 64 };
    if (script->version.shots == LAST_INSPECTED) return;
    uint32_t shots = ++script->version.shots;
    bool is_power_of_two = (shots & (shots - 1)) == 0;
    if (is_power_of_two) ak_run_lua_function(script, "self_state", "inspect", self->slot);
}

aim_status ak_script_aim(ak_script *script, ak_self *self, ak_call *call) {
    if (!is_running(script)) return AIM_SCRIPT_ERROR;
    if (call->context.preview)
        return preview_method(script, self, call->context.shooter_key, call_aim, call);
    aim_status status = ready_self(script, self, FOR_SHOT, call->context.shooter_key);
    if (status == AIM_OK) status = call_aim(script, self, call);
    if (status == AIM_OK) inspect_early_shots(script, self);
    return status;
}

/* ---- :attack() and :choose() ---- */

/* The arguments are :attack(), `self` and the gun. */
static int list_attack(lua_State *L) {
    ak_place *unfired = &ak_script_of(L)->unfired_step;
    unfired->path = NULL;
    lua_call(L, 2, 0);
    if (unfired->path)
        ak_raise_at(L, *unfired, "a track or a lock needs a gun:fire() or a gun:beam() after it");
    return 0;
}

/* The arguments are :choose(), `self`, the target and the gun. Returns the score, nil or false. */
static int score_target(lua_State *L) {
    enum { CHOOSE = 1, SCORE };
    const void *target = lua_touserdata(L, 3);
    lua_pushvalue(L, CHOOSE);
    lua_insert(L, CHOOSE);
    lua_call(L, 3, 1);
    bool is_number = lua_type(L, SCORE) == LUA_TNUMBER;
    if (is_number ? !isnan(lua_tonumber(L, SCORE)) : !lua_toboolean(L, SCORE)) return 1;
    const char *got = is_number ? "NaN" : luaL_typename(L, SCORE);
    if (lua_touserdata(L, SCORE) == target) got = "the target itself; the highest score is chosen";
    return ak_raise_at(
        L, ak_place_of_function(L, CHOOSE),
        lua_pushfstring(L, "choose: expected it to return a score or nil, got %s", got));
}

/* For AK_CHOOSE, a call that succeeds leaves the score on the stack. */
static aim_status call_with_gun(ak_script *script, ak_self *self, ak_call *call, ak_method method) {
    lua_State *L = script->lua;
    bool chooses = method == AK_CHOOSE;
    if (!is_running(script)) return AIM_SCRIPT_ERROR;
    aim_status status = ready_self(script, self, FOR_SHOT, call->context.shooter_key);
    if (status != AIM_OK) return status;
    lua_pushcfunction(L, chooses ? score_target : list_attack);
    lua_pushvalue(L, chooses ? AK_STACK_CHOOSE : AK_STACK_ATTACK);
    lua_rawgeti(L, AK_STACK_SELF_OF, self->slot);
    if (chooses) lua_pushvalue(L, AK_STACK_TARGET);
    lua_pushvalue(L, AK_STACK_GUN);
    begin_method(script, call, method);
    status = ak_protected_call(script, 3 + chooses, chooses, true);
    script->call = NULL;
    return report_failure(script, status, false);
}

aim_status ak_script_attack(ak_script *script, ak_self *self, ak_call *call) {
    return call_with_gun(script, self, call, AK_ATTACK);
}

aim_status ak_script_choose(ak_script *script, ak_self *self, ak_call *call, double *score) {
    aim_status status = call_with_gun(script, self, call, AK_CHOOSE);
    if (status != AIM_OK) return status;
    *score = lua_toboolean(script->lua, -1) ? lua_tonumber(script->lua, -1) : NAN;
    lua_pop(script->lua, 1);
    return AIM_OK;
}

/* ---- :arm() ---- */

/* The arguments are :arm() and `self`. */
static int arm_weapon(lua_State *L) {
    enum { ARM = 1, SELF };
    ak_script *script = ak_script_of(L);
    ak_preview_keep(L, SELF);
    ak_preview_keep(L, ARM);
    lua_pushvalue(L, ARM);
    lua_pushvalue(L, SELF);
    ak_push_arming(L);
    ak_start_budget(script);
    lua_call(L, 2, 0);
    const char *error = aim_weapon_error(&script->arming->weapon);
    if (!error) return 0;
    ak_warn(L, ak_place_of_function(L, ARM), error,
            lua_pushfstring(L, "arm: %s; the game's weapon is kept", error));
    return 0;
}

static aim_status call_arm(ak_script *script, const ak_self *self, void *of_arm) {
    ak_arming *arming = of_arm;
    lua_pushcfunction(script->lua, arm_weapon);
    lua_pushvalue(script->lua, AK_STACK_ARM);
    push_self(script, self);
    const char *tag = ak_name_or_empty(arming->tag);
    ak_seed_draws(script, ak_hash(arming->key, tag, strlen(tag)));
    script->arming = arming;
    aim_status status = ak_protected_call(script, 2, 0, false);
    script->arming = NULL;
    return report_failure(script, status, arming->preview);
}

void ak_script_arm(ak_script *script, ak_self *self, ak_arming *arming) {
    if (!is_running(script)) return;
    const aim_weapon games = arming->weapon;
    aim_status status = arming->preview
                            ? preview_method(script, self, arming->key, call_arm, arming)
                            : ready_self(script, self, FOR_SHOT, arming->key);
    if (status == AIM_OK && !arming->preview) status = call_arm(script, self, arming);
    if (status != AIM_OK || aim_weapon_error(&arming->weapon)) arming->weapon = games;
    if (status != AIM_OK && script->usage.host_refused && !arming->preview) self->armed_by = 0;
}

/* ---- :ended() ---- */

typedef struct outcome_to_tell {
    uint32_t slot, children;
    const aim_ending *ending;
    double now;
} outcome_to_tell;

static int tell_behaviours_of_outcome(lua_State *L) {
    static const char *const stoppers[] = {[AIM_BY_WALL] = "wall", [AIM_BY_BODY] = "body"};
    const outcome_to_tell *outcome = lua_touserdata(L, 1);
    const aim_ending *ending = outcome->ending;
    ak_push_lua_function(L, "children", "tell_outcome");
    lua_pushinteger(L, outcome->slot);
    lua_pushinteger(L, outcome->children);
    lua_pushboolean(L, ending->outcome == AIM_HIT);
    lua_pushnumber(L, ending->gap);
    lua_pushboolean(L, ending->direct);
    lua_pushnumber(L, ending->damage);
    lua_pushstring(L, stoppers[ending->stopped_by]);
    lua_pushnumber(L, outcome->now);
    lua_call(L, 8, 0);
    return 0;
}

aim_status ak_script_ended(ak_script *script, ak_self *self, ak_call *call,
                           const aim_ending *ending) {
    if (!is_running(script)) return AIM_SCRIPT_ERROR;
    aim_status status = ready_self(script, self, FOR_OUTCOME, call->context.key);
    if (status != AIM_OK) return status;
    outcome_to_tell outcome = {self->slot, call->children, ending, call->context.now};
    begin_method(script, call, AK_ENDED);
    status = ak_protected_run(script, tell_behaviours_of_outcome, &outcome, 0, true);
    script->call = NULL;
    return report_failure(script, status, false);
}
