/* Saves and restores every shooter's `self`. lua/saves.lua has the layout, and reads it. */
#ifndef AK_SCRIPT_SAVING_H
#define AK_SCRIPT_SAVING_H

#include "script/call.h"

/* Writes each `self` of a world with so many slots for shooters. On failure, *why says what could
 * not be saved. */
aim_status ak_script_save(ak_script *script, uint32_t slots, ak_serializer *io, const char **why);

/* Restoring takes two steps, so that a world changes only once all of it has been read. */
aim_status ak_script_stage(ak_script *script, const char *bytes, size_t size);
void ak_script_adopt_staged(ak_script *script, bool adopt);

#endif
