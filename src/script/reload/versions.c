/* Creates a script's Lua state, and swaps new versions into it. */
#include "script/reload/versions.h"

#include "script/bind/gun.h"
#include "script/bind/shot.h"
#include "script/bind/tracker.h"
#include "script/bind/vector.h"
#include "script/bind/views.h"
#include "script/listing.h"
#include "script/natives.h"
#include "script/runtime.h"
#include "script/sandbox/library.h"
#include "script/selves.h"
#include "script/state.h"

static int native_preset(lua_State *L) {
    lua_pushstring(L, ak_diagnostics_of(L)->host->preset);
    return 1;
}

static int set_up_state(lua_State *L) {
    ak_open_vec(L);
    ak_open_tracker(L);
    ak_open_selves(ak_script_of(L));
    ak_open_listing(L);
    lua_newtable(L);
    ak_push_library(L);
    lua_setfield(L, -2, "standard");
    ak_push_natives(L);
    lua_pushcfunction(L, native_preset);
    lua_setfield(L, -2, "preset");
    lua_setfield(L, -2, "native");
    ak_open_runtime(L);
    ak_open_views(L);
    ak_push_shot(L);
    ak_push_gun(L);
    ak_push_view(L, "target");
    return 3;
}

static bool open_script(ak_script *script, ak_host *host, const char *name, aim_behaviour handle) {
    if (!ak_sources_open(&script->sources, host, name)) return false;
    script->diagnostics.host = host;
    script->diagnostics.behaviour = handle;
    script->diagnostics.path = script->sources.path;
    script->diagnostics.fallback_line = 1;
    if (!ak_meter_open(&script->meter, &script->diagnostics)) return false;
    ak_guard_open(&script->meter);
    if (ak_guarded_run(&script->meter, set_up_state, NULL, 3, false) != AIM_OK) return false;
    lua_settop(script->meter.lua, AK_SLOT_COUNT);
    lua_rawgeti(script->meter.lua, LUA_REGISTRYINDEX, script->selves.own);
    lua_replace(script->meter.lua, AK_SELVES_SLOT);
    return true;
}

ak_script *ak_script_create(ak_host *host, const char *name, aim_behaviour handle) {
    ak_script *script = ak_allocate_zeroed(&host->def.allocator, sizeof *script);
    if (script && open_script(script, host, name, handle)) return script;
    ak_script_destroy(script);
    return NULL;
}

void ak_script_destroy(ak_script *script) {
    if (!script) return;
    ak_meter_close(&script->meter);
    ak_sources_close(&script->sources);
    for (int i = 0; i < 3; i++)
        ak_numbers_free(&script->numbers_read[i], &script->sources.host->def.allocator);
    ak_free(&script->sources.host->def.allocator, script->diagnostics.error, sizeof(ak_message));
    ak_free(&script->sources.host->def.allocator, script, sizeof *script);
}

/* Only the first step runs the script. The swap comes last, and allocates nothing. */
static int load_version(lua_State *L) {
    enum { VERSION = 2 };
    ak_script *script = ak_script_of(L);
    ak_push_from_helper(L, "versions", "build");
    /* The new version is measured alone, since the old one and our own Lua are there too. */
    script->meter.allowed = script->meter.used + script->meter.def->budgets.memory;
    ak_meter_arm(&script->meter);
    lua_pushstring(L, script->sources.path);
    lua_call(L, 1, 1);
    script->meter.armed = false;
    lua_sethook(L, NULL, 0, 0);
    ak_push_from_helper(L, "versions", "survey");
    lua_pushvalue(L, VERSION);
    lua_call(L, 1, 3);
    int line = (int)lua_tointeger(L, -3);
    bool has_ended = lua_toboolean(L, -2), runs_on_reload = lua_toboolean(L, -1);
    ak_push_listing(L, VERSION);
    int listing = lua_gettop(L);
    ak_push_from_helper(L, "versions", "swap");
    lua_pushvalue(L, VERSION);
    lua_call(L, 1, 3);
    ak_adopt_listing(L, listing);
    script->version.aim_line = line;
    script->version.has_ended = has_ended;
    script->version.runs_on_reload = runs_on_reload;
    return 3;
}

/* If what broke the memory budget lives in `self`, no version could run until it has gone. */
static void relieve_memory(ak_script *script) {
    static const char *const remedies[] = {"drop_large_fields", "drop_all"};
    static const char *const told[] = {"its large fields were dropped", "it starts afresh"};
    ak_diagnostics *diagnostics = &script->diagnostics;
    int tried = 0;
    while (tried < 2 && script->meter.used > ak_memory_budget(script) / 2) {
        ak_run_helper(&script->meter, "slim", remedies[tried++], 0);
        ak_collect_all(&script->meter);
    }
    if (tried == 0) return;
    ak_describe_at(diagnostics, diagnostics->path, 1, "self had filled the memory budget, so ");
    ak_extend_fault(diagnostics, told[tried - 1]);
    ak_log_fault(diagnostics);
}

/* A new number, never 0, so that each `self` is bound again before it is used. */
static void count_version(ak_version *version) {
    version->number = version->number % UINT32_MAX + 1;
}

/* A whole collection visits every `self`, so an army's is left to the collector's small steps. */
static void collect_after_load(ak_script *script) {
    enum { ARMY = 1000 }; /* shooters */
    if (script->selves.shooters < ARMY || script->meter.used > ak_memory_budget(script) / 2)
        ak_collect_all(&script->meter);
}

static void begin_version(ak_script *script) {
    ak_version *version = &script->version;
    ak_diagnostics *diagnostics = &script->diagnostics;
    for (int slot = AK_CHOOSE_SLOT; slot >= AK_AIM_SLOT; slot--)
        lua_replace(script->meter.lua, slot);
    diagnostics->has_error = false;
    for (int i = 0; i < 3; i++) script->numbers_read[i].count = 0;
    diagnostics->errors.count = diagnostics->warnings.count = 0;
    if (script->tried) ak_log_reload(diagnostics);
    if (ak_run_helper(&script->meter, "versions", "review", 0) != AIM_OK) ak_log_fault(diagnostics);
    /* A released game never loads it again. Once it has been reloaded, it soon will be again. */
    if (!script->tried) ak_forget_loading_helpers(script->meter.lua);
    collect_after_load(script);
    if (!script->tried) ak_spares_free(&script->meter.spares);
    if (version->suspended == AK_OVER_MEMORY) relieve_memory(script);
    count_version(version);
    version->hash = ak_sources_hash(&script->sources);
    version->suspended = AK_WITHIN_BUDGET;
    version->shots = version->preview_breaches = version->previews_to_skip = 0;
}

static void keep_old_version(ak_script *script, bool was_starved) {
    /* Memory may have run out halfway through the swap, so have each `self` bound again. */
    if (script->last_load == AIM_NO_MEMORY && script->version.number)
        count_version(&script->version);
    collect_after_load(script);
    ak_keep_fault(&script->diagnostics);
    /* Each edit is answered. A load that lacked memory is tried at every poll, and told once. */
    ak_host *host = script->diagnostics.host;
    if (!was_starved || script->last_load != AIM_NO_MEMORY)
        ak_host_log(host, ak_message_fields(&host->fault));
}

aim_status ak_script_load(ak_script *script) {
    ak_meter *meter = &script->meter;
    const ak_extremes before = meter->largest;
    const bool was_starved = script->last_load == AIM_NO_MEMORY;
    meter->largest = (ak_extremes){0};
    ak_key_draws(script, meter->def->seed);
    ak_sources_begin_load(&script->sources, script->last_load == AIM_OK);
    script->last_load = ak_guarded_run(meter, load_version, NULL, 3, false);
    ak_sources_end_load(&script->sources, script->last_load == AIM_OK);
    meter->allowed = ak_memory_budget(script);
    if (script->last_load == AIM_OK) {
        begin_version(script);
    } else {
        meter->largest = before;
        keep_old_version(script, was_starved);
    }
    script->tried = true;
    return script->last_load;
}

bool ak_script_set_source(ak_script *script, const char *text, size_t size) {
    return ak_sources_set_text(&script->sources, text, size);
}

bool ak_script_poll(ak_script *script) {
    ak_edit edit = ak_sources_poll(&script->sources, script->last_load == AIM_NO_MEMORY);
    /* This is half the work of a first reload, which is then shared between two frames. */
    if (edit == AK_EDIT_SEEN) ak_recall_loading_helpers(&script->meter);
    return edit == AK_EDIT_SETTLED;
}

ak_sources *ak_script_sources(ak_script *script) {
    return &script->sources;
}

const char *ak_script_name(const ak_script *script) {
    return script->sources.path;
}

aim_message ak_script_error(const ak_script *script) {
    return ak_kept_error(&script->diagnostics);
}

bool ak_script_has_version(const ak_script *script) {
    return script->version.number != 0;
}

bool ak_script_has_read(const ak_script *script, ak_owner owner, const char *name) {
    return ak_numbers_find(&script->numbers_read[owner], name) != NULL;
}
