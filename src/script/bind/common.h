/* What a shot and a gun have in common: some fields, and the verbs that change no plan. */
#ifndef AK_BIND_COMMON_H
#define AK_BIND_COMMON_H

#include "script/state.h"

#include "aim/heading.h"
#include "aim/lead.h"

/* Rows for a table of fields, in which `s` is the situation. */
#define AK_COMMON_FIELDS(X)                                                                        \
    X(now, lua_pushnumber(L, s->now))                                                              \
    X(from, ak_push_vec(L, s->from))                                                               \
    X(distance, lua_pushnumber(L, ak_target_distance(s)))                                          \
    X(bearing, lua_pushnumber(L, ak_bearing_to(s, ak_target_motion(s).position)))                  \
    X(up, ak_push_vec(L, s->gun.up))                                                               \
    X(visible, lua_pushboolean(L, s->visible))

#define AK_FIELD_NAME(name, push) #name,
#define AK_FIELD_CASE(place, push)                                                                 \
    case place:                                                                                    \
        (push);                                                                                    \
        return 1;

/* Raises the error for a method that was called with a dot, or with too many arguments. */
void ak_refuse_method_call(lua_State *L, const void *owner, const char *usage, int most);

/* The call, if argument 1 is the shot or the gun that it was given. `usage` is as "shot:lead". */
static inline ak_call *ak_call_of_method(lua_State *L, const void *owner, const char *usage,
                                         int most) {
    if (lua_touserdata(L, 1) != owner || lua_gettop(L) - 1 > most)
        ak_refuse_method_call(L, owner, usage, most);
    return owner == ak_script_of(L)->shot ? ak_current_shot(L) : ak_current_gun(L);
}

/* Adds random, claim, cast and the views to the table on top. */
void ak_add_common_members(lua_State *L);

/* Makes the table of members on top, which it pops, the index of a new read-only value. Names that
 * it lacks go to `field`, whose upvalue gives the place of each of `field_names`. */
const void *ak_push_owner(lua_State *L, const char *type, const char *const *field_names,
                          lua_CFunction field);

/* From such a `field`: the place of the name asked for, or an error that suggests another. */
int ak_field_asked_for(lua_State *L, const char *type);

#endif
