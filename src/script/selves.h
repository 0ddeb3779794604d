/* Owns each shooter's `self`. lua/ is lent the tables, and never keeps them. */
#ifndef AK_SCRIPT_SELVES_H
#define AK_SCRIPT_SELVES_H

#include "script/call.h"

/* Makes the tables. This one may raise a Lua error. */
void ak_open_selves(ak_script *script);

/* A shooter begins and ends its use of the script. */
void ak_script_join(ak_script *script);
void ak_script_leave(ak_script *script, const ak_self *self);
uint32_t ak_script_shooters(const ak_script *script);

/* Two natives of lua/definitions/internal.lua, which visit every `self`. */
struct lua_State;
int ak_lua_unbind_selves(struct lua_State *L);
int ak_lua_deep_slots(struct lua_State *L);

/* Warns of what any `self` holds that neither a reload nor a saved game could keep. */
void ak_script_inspect(ak_script *script);

/* As print(self), cut to fit. It needs a version. Returns false if there is no memory. */
bool ak_script_self_text(ak_script *script, const ak_self *self, char *text, size_t capacity);

#endif
