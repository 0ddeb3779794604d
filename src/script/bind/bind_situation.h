/* The bindings that read the call in progress: the shot, the gun, and the members that both have,
 * which the editor's definitions call the Situation. A state has one shot and one gun. Neither
 * holds any data, so one that a script keeps in `self` can never point at a call that has ended. */
#ifndef AK_BIND_SITUATION_H
#define AK_BIND_SITUATION_H

#include "aim/lead.h"
#include "script/bind/bindings.h"
#include "script/script_internal.h"

/* ---- The call in progress ---- */

static inline ak_call *ak_current_call(lua_State *L) {
    ak_call *call = ak_script_of(L)->call;
    if (!call)
        luaL_error(
            L, "a shot can only be used during :aim(), and a gun during :attack() or :choose()");
    return call;
}

static inline ak_call *ak_current_shot_call(lua_State *L) {
    ak_call *call = ak_script_of(L)->call;
    if (!call || call->method != AK_AIM) luaL_error(L, "a shot can only be used during :aim()");
    return call;
}

static inline ak_call *ak_current_gun_call(lua_State *L) {
    ak_call *call = ak_script_of(L)->call;
    if (!call || (call->method != AK_ATTACK && call->method != AK_CHOOSE))
        luaL_error(L, "a gun can only be used during :attack() or :choose()");
    return call;
}

/* ---- Arguments of verbs ---- */

/* Raises the error for a verb that was called with a dot, or with too many arguments. */
void ak_refuse_verb_call(lua_State *L, const void *owner, const char *usage, int most);

/* Checks that a verb was called on `owner` (the script's shot or its gun) with at most `most`
 * arguments, and returns the call in progress. `usage` names the verb, as in "shot:lead". */
static inline ak_call *ak_check_verb_call(lua_State *L, const void *owner, const char *usage,
                                          int most) {
    if (lua_touserdata(L, 1) != owner || lua_gettop(L) - 1 > most)
        ak_refuse_verb_call(L, owner, usage, most);
    return owner == ak_script_of(L)->shot ? ak_current_shot_call(L) : ak_current_gun_call(L);
}

/* Warns that an optional argument was given as nil, unless the script's line spells out `nil`. */
void ak_warn_of_nil(lua_State *L, const char *what);

/* Whether an optional argument takes its default. A nil does, with a warning. But after the script
 * has read a misspelt param, a nil does not, so that the caller raises an error that names it. */
static inline bool ak_is_left_out(lua_State *L, int index, const char *what) {
    int type = lua_type(L, index);
    if (type != LUA_TNIL) return type == LUA_TNONE;
    if (ak_script_of(L)->log.misspelt_param[0]) return false;
    ak_warn_of_nil(L, what);
    return true;
}

/* Returns the world's lasting copy of a tag; or NULL if the argument is nil. */
const char *ak_optional_tag(lua_State *L, int index, const char *what);
int ak_check_pellets(lua_State *L, int index, const char *what);

/* ---- The members that a shot and a gun both have ---- */

/* Makes the table of those members, with the verbs random, claim and cast. */
void ak_open_situation(lua_State *L);

/* Pushes a read-only value that holds nothing, whose fields all come from `index`. */
void ak_push_proxy(lua_State *L, const char *name, lua_CFunction index);

/* Pops the value on top of the stack, and makes it a member of both the shot and the gun. */
void ak_set_situation_member(lua_State *L, const char *name);
void ak_push_situation_member(lua_State *L, const char *name);

/* The fields that both have, as X(name, how to push it). `ctx` is the call's context. */
#define AK_SITUATION_FIELDS(X)                                                                     \
    X(now, lua_pushnumber(L, ctx->now))                                                            \
    X(from, ak_push_place(L, ctx->from))                                                           \
    X(distance, lua_pushnumber(L, ak_target_distance(ctx)))                                        \
    X(bearing, lua_pushnumber(L, ak_bearing_to(ctx, ak_target_motion(ctx).position)))              \
    X(up, ak_push_vec(L, ctx->gun.up))                                                             \
    X(visible, lua_pushboolean(L, ctx->visible))

/* These turn such a table of fields into a list of names, and into the cases of a switch. */
#define AK_FIELD_NAME(name, push) #name,
#define AK_FIELD_CASE(index, push)                                                                 \
    case index:                                                                                    \
        (push);                                                                                    \
        return 1;

/* Replaces the table of verbs on top of the stack with a new shot or gun, and returns its address.
 * `type` is "shot" or "gun". A name that is not a verb or a member goes to `push_field`. */
const void *ak_push_shot_or_gun(lua_State *L, const char *type, const char *const *field_names,
                                lua_CFunction push_field);

/* Called from such a `push_field`: returns the index in `field_names` of the name that was asked
 * for, or raises an error that suggests another name. */
int ak_field_asked_for(lua_State *L, const char *type);

/* ---- The other bindings of a call ---- */

/* Each of these adds its members after ak_open_situation, and before the shot and gun are made. */
void ak_open_numbers(lua_State *L); /* .game, .shooter and .shared */
void ak_open_target(lua_State *L);
void ak_open_weapon(lua_State *L);

/* Pushes the host's number that argument 2 names and returns 1, or returns 0 if it is not set. */
int ak_push_host_number(lua_State *L, ak_number_owner owner, const ak_numbers *numbers);

/* Pushes the value of shot.target.shared. */
void ak_push_target_shared(lua_State *L);

void ak_push_shot(lua_State *L);
void ak_push_gun(lua_State *L);

#endif
