/* A script, as the world sees it: one behaviour and the files that it requires, in a Lua state of
 * their own. Each good load of those files is a "version". No call here raises a Lua error. */
#ifndef AK_SCRIPT_H
#define AK_SCRIPT_H

#include "aim/attack.h"
#include "aim/claims.h"
#include "aim/named_values.h"
#include "aim/plan.h"
#include "script/host.h"

typedef struct ak_script ak_script;

/* ---- Creating a script (lua_state.c) ---- */

/* Whether the Lua that the linker chose is the Lua that aimkit was compiled for. */
bool ak_lua_is_right(void);

/* The script has no version until ak_script_load succeeds. Returns NULL if there is no memory. */
ak_script *ak_script_create(ak_host *host, const char *path, aim_behaviour handle);
void ak_script_destroy(ak_script *script);

const char *ak_script_name(const ak_script *script);

/* The script's latest error, which stands until the next good load. Its text is NULL if none. */
aim_message ak_script_error(const ak_script *script);

/* ---- Its files (sources.c) ---- */

typedef struct ak_sources {
    char *path; /* The main file. */
    char *text; /* Stands in for the main file, unless it is NULL. */
    size_t size;
    ak_array watched; /* Copies of the files that the latest load read, whether or not it failed. */
    ak_array running; /* Copies of the running version's files; empty if those are in `watched`. */
    bool loading;
    bool restarting; /* The load in progress reads the running version's copies. */
    uint64_t polled; /* A hash of what the watched files held at the last poll. */
} ak_sources;

ak_sources *ak_script_sources(ak_script *script);

/* Makes this text stand in for the script's main file. Returns false if there is no memory. */
bool ak_script_set_source(ak_script *script, const char *text, size_t size);

/* Gives the nth file of the running version as it was loaded; or of the failed load, if no version
 * is running. Returns the file's path, or NULL after the last file. */
const char *ak_running_file(const ak_sources *sources, uint32_t n, ak_file *file);

/* Whether to reload: the files have changed, and have read the same at two polls in a row. */
bool ak_script_poll(ak_script *script);

/* ---- Loading a version (reload.c) ---- */

/* Runs the script's files and swaps the new version in. On AIM_SCRIPT_ERROR or AIM_NO_MEMORY, the
 * old version goes on running. */
aim_status ak_script_load(ak_script *script);
bool ak_script_has_version(const ak_script *script);

/* A hash of the running version's text, which is never 0. It holds in any world. */
uint64_t ak_script_stamp(const ak_script *script);

/* Whether the last load calls for ak_script_reloaded on each shooter: the version has :reloaded(),
 * or an :init() that the one before lacked. If not, each `self` waits until it is next used. */
bool ak_script_runs_on_reload(const ak_script *script);

/* Call this between levels, once the shooters have left. A suspended script starts afresh. */
void ak_script_start_level(ak_script *script);

/* The value that one preset gives to one param. */
typedef struct ak_preset_value {
    const char *preset, *string;
    double value;
    int param; /* An index into ak_script_params.params. */
} ak_preset_value;

/* The running version's params and presets, each in order of name. They last until the next good
 * load. */
typedef struct ak_script_params {
    int param_count, preset_count, value_count;
    aim_any_param *params;   /* The main behaviour's params, at their default values. */
    const char **presets;    /* Includes the presets of behaviours that the main one may run. */
    ak_preset_value *values; /* From the main behaviour's presets, in the order of `params`. */
} ak_script_params;

const ak_script_params *ak_script_params_of(const ak_script *script);

/* ---- Shooters (self.c) ---- */

/* What the world keeps for one shooter's `self`. The Lua table itself is inside the script. */
typedef struct ak_self {
    uint32_t slot;          /* The shooter's place in the world, counted from 1. */
    uint32_t bound_version; /* The version that `self` is ready to run, or 0. */
    uint32_t
        provisional_version; /* The version for which a preview made a provisional `self`, or 0. */
    uint64_t armed_by; /* The ak_script_stamp when :arm() last ran, or 0 if it must run again. */
    ak_param_overrides overrides;
} ak_self;

/* Call this when a shooter's overrides, preset or behaviour change, so that its `self` is bound to
 * them before the script next runs. */
static inline void ak_self_changed(ak_self *self) {
    self->bound_version = self->provisional_version = 0;
    self->armed_by = 0;
}

/* Call these as a shooter begins and ends its use of the script. */
void ak_script_join(ak_script *script);
void ak_script_leave(ak_script *script, const ak_self *self);
uint32_t ak_script_shooters(const ak_script *script);

/* Warns of each function that any `self` holds, since neither a reload nor a save can handle it. */
void ak_script_inspect(ak_script *script);

/* Writes what print(self) would show, cut to fit. The script must have a version. Returns false if
 * there is no memory. */
bool ak_script_self_text(ak_script *script, const ak_self *self, char *text, size_t capacity);

/* ---- Calling a behaviour's methods (methods.c) ---- */

typedef enum ak_method { AK_AIM, AK_ATTACK, AK_CHOOSE, AK_ENDED, AK_ARM } ak_method;

/* One call of a method: what the script may read, and what it leaves for the world. */
typedef struct ak_call {
    ak_method method;
    uint32_t slot; /* The shooter's, during :aim(). */
    ak_shot_context context;
    ak_attack *attack; /* Where :attack() lists its steps. */

    /* What :aim() leaves. */
    ak_plan plan;
    ak_decision decision; /* The result of the plan as it stands, if `resolved`. */
    bool resolved, cancelled;
    uint32_t children; /* A bit for each behaviour that shot:run ran. Give it back for :ended(). */
    int mark_count;
    char reason[sizeof(((aim_explanation *)0)->reason)];
    aim_mark marks[sizeof(((aim_explanation *)0)->marks) / sizeof(aim_mark)];

    ak_pending pending;
} ak_call;

/* Whether the running version has :attack(), :choose(), :ended() or :arm(). */
bool ak_script_has(const ak_script *script, ak_method method);

/* Each of these four returns AIM_OK or AIM_SCRIPT_ERROR. A preview of an aim changes nothing that a
 * later shot or a saved game could show. A score of NaN rules the target out. */
aim_status ak_script_aim(ak_script *script, ak_self *self, ak_call *call);
aim_status ak_script_attack(ak_script *script, ak_self *self, ak_call *call);
aim_status ak_script_choose(ak_script *script, ak_self *self, ak_call *call, double *score);
aim_status ak_script_ended(ak_script *script, ak_self *self, ak_call *call,
                           const aim_ending *ending);

/* One call of :arm(). */
typedef struct ak_arming {
    aim_weapon weapon;
    const char *tag;
    uint64_t key; /* The shooter's, which seeds the random draws. */
    bool preview;
} ak_arming;

/* Has the script set the weapon's fields. If it fails, or the result is unsound, none changes.
 * If it fails for want of memory, :arm() is due again. */
void ak_script_arm(ak_script *script, ak_self *self, ak_arming *arming);

/* Runs one shooter's :reloaded(), after any :init() that is due. `key` seeds their random draws. */
void ak_script_reloaded(ak_script *script, ak_self *self, uint64_t key);

/* ---- A floating origin (places.c) ---- */

/* Shifting takes two steps, so that no script changes unless all can. The first finds the vecs and
 * trackers that hold places, and returns false if there is no memory. The second must
 * follow in either case. It moves them by *offset, or leaves them if `offset` is NULL. */
bool ak_script_find_places(ak_script *script);
void ak_script_move_places(ak_script *script, const aim_vec3 *offset);

/* ---- Saved games (self_saving.c) ---- */

/* Writes the `self` of each of the script's shooters, whose slots are from 1 to `slots`. What
 * cannot be saved is left out, with a warning. Returns false if there is no memory. */
bool ak_script_save(ak_script *script, uint32_t slots, ak_serializer *io);

/* Restoring goes in steps, so that a world changes only once all of its save has been read. Staging
 * reads the bytes, and holds the result aside until it is dropped. Adopting it cannot fail. */
aim_status ak_script_stage(ak_script *script, const char *bytes, size_t size);
void ak_script_adopt_staged(ak_script *script);
void ak_script_drop_staged(ak_script *script);

/* Whether something was left out of a staged `self`, which then needs ak_script_reloaded. */
bool ak_script_staged_lacks(const ak_script *script, const ak_self *self);

/* ---- The numbers that the host sets by name (number_use.c) ---- */

typedef enum ak_number_owner { AK_OF_GAME, AK_OF_TARGET, AK_OF_SHOOTER } ak_number_owner;

void ak_note_number_set(ak_host *host, ak_number_owner owner, const char *name);

/* Whether the running version has read a number by this name, even one that is not set. */
bool ak_script_has_read(const ak_script *script, ak_number_owner owner, const char *name);

/* Call this at the end of a level. If any script has aimed, it warns of each number that was set
 * and never read. */
void ak_warn_of_unread_numbers(ak_host *host, ak_logged *warned);
void ak_free_number_uses(ak_host *host);

/* Whether shot.target has a built-in field of this name, which a host's number cannot then have.
 * This is defined in bind/bind_target.c. */
bool ak_is_target_field(const char *name);

#endif
