/* A Lua state's budgets.
 *
 * `work` is what a call is charged, and is the same in every run: instructions, new objects, and
 * C's work at the prices in script/prices.h. `overhead` is what depends on the state's past, such
 * as collections, caches and first uses. It has a wider limit, which only a runaway meets. */
#ifndef AK_SANDBOX_METER_H
#define AK_SANDBOX_METER_H

#include "script/reload/diagnostics.h"
#include "script/sandbox/spares.h"

typedef enum ak_breach { AK_WITHIN_BUDGET, AK_OVER_INSTRUCTIONS, AK_OVER_MEMORY } ak_breach;

/* The largest that a script has made, which bound what one instruction can cost. */
typedef struct ak_extremes {
    size_t string, block;
} ak_extremes;

typedef struct ak_meter {
    lua_State *lua;
    const aim_world_def *def;
    ak_diagnostics *diagnostics;
    bool armed;           /* A script's own code may be running. */
    bool excused;         /* All that is spent is overhead. */
    bool overfull;        /* Over the memory budget, even after a collection. */
    bool starved, capped; /* An allocation failed: by the host's word, or by ours. */
    ak_breach breach;
    int stride;            /* Instructions between hooks. */
    size_t work, overhead; /* In this call. */
    size_t used, allowed;  /* Bytes. */
    ak_extremes largest;
    ak_spares spares;
} ak_meter;

static inline ak_meter *ak_meter_of(lua_State *L) {
    return *(ak_meter **)lua_getextraspace(L);
}

static inline ak_diagnostics *ak_diagnostics_of(lua_State *L) {
    return ak_meter_of(L)->diagnostics;
}

/* Creates the Lua state. Returns false if there is no memory. */
bool ak_meter_open(ak_meter *meter, ak_diagnostics *diagnostics);
void ak_meter_close(ak_meter *meter);

/* Starts a call's budget afresh. */
void ak_meter_arm(ak_meter *meter);
void ak_collect_all(ak_meter *meter);
void ak_explain_breach(const ak_meter *meter, char *text, size_t size);

/* These charge work done in C, and raise an error if the call is now over a budget. A verb's charge
 * is held to a share of the budget, so that none can break it alone. */
void ak_spend(lua_State *L, size_t work);
void ak_spend_on_verb(lua_State *L, size_t work);
void ak_spend_overhead(lua_State *L, size_t work);

/* As lua_call, at one flat price: what it really takes is overhead. */
void ak_call_excused(lua_State *L, int arguments, int results);

/* The same for our own slow work on the way to an error, which is not counted. It must run no
 * script. */
void ak_call_uncounted(lua_State *L, int arguments, int results);

#endif
