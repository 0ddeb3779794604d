/* A behaviour in its private Lua state, as the world sees it. No call here raises a Lua error. */
#ifndef AK_SCRIPT_H
#define AK_SCRIPT_H

#include "script/bind/target.h"
#include "script/host.h"
#include "script/linked_lua.h"
#include "script/methods.h"
#include "script/number_use.h"
#include "script/reload/versions.h"
#include "script/saving.h"
#include "script/selves.h"

#endif
