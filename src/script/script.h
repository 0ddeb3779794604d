/* A behaviour in its private Lua state, as the world sees it. No call here raises a Lua error. */
#ifndef AK_SCRIPT_H
#define AK_SCRIPT_H

#include "aim/plan.h"
#include "script/host.h"

typedef struct ak_script ak_script;

/* A shooter's side of its `self`. */
typedef struct ak_self {
    uint32_t slot;    /* Its place among the script's selves, from 1. */
    uint32_t version; /* That it is ready for; 0 after any change to the overrides. */
    ak_numbers overrides;
} ak_self;

/* One call of :aim(), and what it leaves behind. */
typedef struct ak_call {
    ak_situation situation;
    ak_plan plan;
    ak_decision decision; /* Of the plan as it stands, if `resolved`. */
    uint32_t slot, parts;
    bool resolved, claimed;
    bool varies; /* The script has read something that may differ from shot to shot. */
} ak_call;

/* Whether the Lua that the linker chose is the one that this was compiled for. */
bool ak_lua_is_right(void);

/* Whether shot.target has a field of this name, which would hide a host's number. */
bool ak_is_target_field(const char *name);

/* It has no version until it is loaded. NULL if there is no memory. */
ak_script *ak_script_create(ak_host *host, const char *name, aim_behaviour handle);
void ak_script_destroy(ak_script *script);

/* From now on this text stands for the script's own file. */
bool ak_script_set_source(ak_script *script, const char *text, size_t size);

/* Swaps in a new version, or else gives AIM_SCRIPT_ERROR or AIM_NO_MEMORY and keeps the old. */
aim_status ak_script_load(ak_script *script);

/* True when its files have changed, and have read the same twice in a row. */
bool ak_script_poll(ak_script *script);

const char *ak_script_name(const ak_script *script);
aim_message ak_script_error(const ak_script *script);
bool ak_script_has_version(const ak_script *script);
bool ak_script_in_use(const ak_script *script);
int ak_script_params(const ak_script *script, const aim_param **params);

/* A shooter begins and ends its use of the script. */
void ak_script_join(ak_script *script);
void ak_script_leave(ak_script *script, const ak_self *self);

void ak_script_reloaded(ak_script *script, ak_self *self, uint64_t key);
aim_status ak_script_aim(ak_script *script, ak_self *self, ak_call *call);
void ak_script_ended(ak_script *script, ak_self *self, uint32_t parts, bool hit, double gap,
                     uint64_t key);

/* Writes every `self`. On failure, *why says what could not be saved. */
aim_status ak_script_save(ak_script *script, ak_serializer *io, const char **why);

/* Restoring takes two steps, so that a world changes only once all of it has been read. */
aim_status ak_script_stage(ak_script *script, const char *bytes, size_t size);
void ak_script_adopt_staged(ak_script *script, bool adopt);

#endif
