/* The protected call that every way into Lua goes through. */
#include "script/sandbox/guard.h"

#include <stdio.h>

static int handle_message(lua_State *L) {
    if (!ak_meter_of(L)->breach) ak_describe_error(ak_diagnostics_of(L), L);
    return 1;
}

void ak_guard_open(ak_meter *meter) {
    lua_pushcfunction(meter->lua, handle_message);
}

/* Lua calls no handler when memory runs out, so those errors get the fallback line. */
static aim_status explain_failure(ak_meter *meter, int result) {
    ak_diagnostics *diagnostics = meter->diagnostics;
    lua_pop(meter->lua, 1);
    if (meter->breach || result == LUA_ERRRUN) return AIM_SCRIPT_ERROR;
    char what[160] = "not enough memory";
    if (result != LUA_ERRMEM) snprintf(what, sizeof what, "stack overflow (endless recursion?)");
    if (result == LUA_ERRMEM && meter->capped) {
        meter->breach = AK_OVER_MEMORY;
        ak_explain_breach(meter, what, sizeof what);
    }
    ak_describe_at(diagnostics, diagnostics->path, diagnostics->fallback_line, what);
    return result == LUA_ERRMEM && meter->starved && !meter->capped ? AIM_NO_MEMORY
                                                                    : AIM_SCRIPT_ERROR;
}

aim_status ak_guarded_call(ak_meter *meter, int arguments, int results, bool armed) {
    ak_diagnostics *diagnostics = meter->diagnostics;
    meter->starved = meter->capped = false;
    meter->breach = AK_WITHIN_BUDGET;
    diagnostics->hint[0] = '\0';
    diagnostics->missing_advice = NULL;
    if (armed) ak_meter_arm(meter);
    if (!armed) lua_sethook(meter->lua, NULL, 0, 0);
    bool entered = ak_locale_set(&diagnostics->host->locale, true);
    int result = lua_pcall(meter->lua, arguments, results, AK_HANDLER_SLOT);
    meter->armed = false;
    aim_status status = result == LUA_OK ? AIM_OK : explain_failure(meter, result);
    ak_locale_set(&diagnostics->host->locale, entered);
    return status;
}

aim_status ak_guarded_run(ak_meter *meter, lua_CFunction function, void *data, int results,
                          bool armed) {
    lua_pushcfunction(meter->lua, function);
    lua_pushlightuserdata(meter->lua, data);
    return ak_guarded_call(meter, 1, results, armed);
}
