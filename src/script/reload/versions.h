/* Creates a script, and swaps new versions into it. */
#ifndef AK_RELOAD_VERSIONS_H
#define AK_RELOAD_VERSIONS_H

#include "script/call.h"
#include "script/host.h"
#include "script/number_use.h"
#include "script/reload/sources.h"

/* It has no version until it is loaded. NULL if there is no memory. */
ak_script *ak_script_create(ak_host *host, const char *name, aim_behaviour handle);
void ak_script_destroy(ak_script *script);

/* From now on this text stands for the script's own file. */
bool ak_script_set_source(ak_script *script, const char *text, size_t size);

/* Swaps in a new version, or else gives AIM_SCRIPT_ERROR or AIM_NO_MEMORY and keeps the old. */
aim_status ak_script_load(ak_script *script);

/* True when its files have changed, and have read the same twice in a row. */
bool ak_script_poll(ak_script *script);

ak_sources *ak_script_sources(ak_script *script);
const char *ak_script_name(const ak_script *script);
aim_message ak_script_error(const ak_script *script);
bool ak_script_has_version(const ak_script *script);
bool ak_script_has_read(const ak_script *script, ak_owner owner, const char *name);

#endif
