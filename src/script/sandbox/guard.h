/* The protected call that every way into Lua goes through. */
#ifndef AK_SANDBOX_GUARD_H
#define AK_SANDBOX_GUARD_H

#include "script/sandbox/meter.h"

enum { AK_HANDLER_SLOT = 1 }; /* Of the stack, between calls. */

/* Puts the message handler in its slot. */
void ak_guard_open(ak_meter *meter);

/* Calls what is on the stack, as lua_pcall does. On failure, the diagnostics' fault says why. If
 * `armed`, the budgets apply; our own Lua runs without them, and then must call no script. */
aim_status ak_guarded_call(ak_meter *meter, int arguments, int results, bool armed);

/* The same for a C function, which gets `data` as its one argument. */
aim_status ak_guarded_run(ak_meter *meter, lua_CFunction function, void *data, int results,
                          bool armed);

#endif
