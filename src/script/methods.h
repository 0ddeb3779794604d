/* Calls a behaviour's methods for one shooter. */
#ifndef AK_SCRIPT_METHODS_H
#define AK_SCRIPT_METHODS_H

#include "script/call.h"

void ak_script_reloaded(ak_script *script, ak_self *self, uint64_t key);

/* A preview changes nothing that a later shot or a saved game could show. */
aim_status ak_script_aim(ak_script *script, ak_self *self, ak_call *call);
void ak_script_ended(ak_script *script, ak_self *self, uint32_t parts, bool hit, double gap,
                     uint64_t key);

#endif
