/* Calls a behaviour's methods for one shooter. */
#ifndef AK_SCRIPT_METHODS_H
#define AK_SCRIPT_METHODS_H

#include "script/call.h"

/* Whether the last reload made a method due for each shooter, and the call that runs it. If none
 * is, `self` is bound when it is next used. */
bool ak_script_runs_on_reload(const ak_script *script);
void ak_script_reloaded(ak_script *script, ak_self *self, uint64_t key);

/* Whether the running version has :attack(), :choose() or :ended(). */
bool ak_script_has(const ak_script *script, ak_method method);

/* Each of these gives AIM_OK or AIM_SCRIPT_ERROR. A preview changes nothing that a later shot or a
 * saved game could show. A score of NaN rules the target out. */
aim_status ak_script_aim(ak_script *script, ak_self *self, ak_call *call);
aim_status ak_script_attack(ak_script *script, ak_self *self, ak_call *call);
aim_status ak_script_choose(ak_script *script, ak_self *self, ak_call *call, double *score);
aim_status ak_script_ended(ak_script *script, ak_self *self, ak_call *call, bool hit, double gap);

#endif
