/* aimkit.tracker, and the fields of a motion. */
#ifndef AK_BIND_TRACKER_H
#define AK_BIND_TRACKER_H

#include <lua.h>

#include "predict/track/tracker.h"

#define AK_TRACKER_TYPE "aimkit.tracker"

void ak_open_tracker(lua_State *L);
aim_tracker *ak_push_tracker(lua_State *L, const aim_tracker_def *def);
int ak_lua_tracker(lua_State *L);

/* What a tracker and shot.target have in common. The names end with NULL. Pushing gives 0 if the
 * name is not one of them. */
const char *const *ak_motion_fields(void);
int ak_push_motion_field(lua_State *L, const aim_motion *motion, const char *name);

#endif
