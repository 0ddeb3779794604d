/* The inside of a script. */
#ifndef AK_SCRIPT_STATE_H
#define AK_SCRIPT_STATE_H

#include "script/call.h"
#include "script/reload/sources.h"
#include "script/sandbox/guard.h"

/* What stays on the stack between calls. */
enum {
    AK_SHOT_SLOT = AK_HANDLER_SLOT + 1,
    AK_GUN_SLOT,
    AK_TARGET_SLOT,
    AK_AIM_SLOT,
    AK_ATTACK_SLOT, /* Nil if it has none. */
    AK_CHOOSE_SLOT,
    AK_SELVES_SLOT, /* ak_selves.own, at hand. */
    AK_STAGED_SLOT,
    AK_SLOT_COUNT = AK_STAGED_SLOT
};

/* The running version. */
typedef struct ak_version {
    uint32_t number; /* 0 until one has loaded. */
    uint64_t hash;   /* Of its files. */
    ak_breach suspended;
    bool has_ended;      /* Some behaviour in it has :ended(). */
    bool runs_on_reload; /* It has :reloaded(), or an :init() that the last version lacked. */
    int aim_line;
    uint32_t shots; /* Only the first few are counted. */
    uint32_t preview_breaches, previews_to_skip;
} ak_version;

/* Where in the registry each shooter's tables are, by slot. */
typedef struct ak_selves {
    int own;
    int parts;       /* A list of the behaviours that it has run by shot:run. */
    int provisional; /* A `self` that only a preview has used. */
    int started;     /* True once its :init() has run. */
    uint32_t shooters, most_shooters;
} ak_selves;

struct ak_script {
    ak_meter meter; /* First, so that the Lua state leads here. */
    ak_diagnostics diagnostics;
    ak_sources sources;
    ak_version version;
    ak_selves selves;
    ak_numbers numbers_read[3]; /* By ak_owner. Only the names matter. */
    aim_status last_load;
    bool tried; /* It has been loaded before, so the next load is a reload. */

    ak_call *call; /* During :aim(), :attack(), :choose() or :ended(). */
    const void *shot, *gun;
    ak_place unfired; /* Of a track or a lock that no volley has followed; or a NULL path. */
    uint64_t draw_key, draws;
};

static inline ak_script *ak_script_of(lua_State *L) {
    return (ak_script *)ak_meter_of(L);
}

static inline ak_call *ak_current_call(lua_State *L) {
    ak_call *call = ak_script_of(L)->call;
    if (!call)
        luaL_error(
            L, "a shot can only be used during :aim(), and a gun during :attack() or :choose()");
    return call;
}

static inline ak_call *ak_current_shot(lua_State *L) {
    ak_call *call = ak_script_of(L)->call;
    if (!call || call->method != AK_AIM) luaL_error(L, "a shot can only be used during :aim()");
    return call;
}

static inline ak_call *ak_current_gun(lua_State *L) {
    ak_call *call = ak_script_of(L)->call;
    if (!call || (call->method != AK_ATTACK && call->method != AK_CHOOSE))
        luaL_error(L, "a gun can only be used during :attack() or :choose()");
    return call;
}

/* Starts the stream that shot:random() and math.random() share. */
static inline void ak_key_draws(ak_script *script, uint64_t key) {
    script->draw_key = key;
    script->draws = 0;
}

static inline double ak_next_draw(ak_script *script) {
    return ak_script_draw(script->draw_key, script->draws++);
}

static inline size_t ak_memory_budget(const ak_script *script) {
    const size_t for_each_shooter = 1024;
    return script->meter.def->budgets.memory + for_each_shooter * script->selves.most_shooters;
}

#endif
