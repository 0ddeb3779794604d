/* The scratch space for a walk over all that a script's values lead to, as a preview or a shift of
 * the origin makes. A script has one walk, which is reused so that a warm walk allocates nothing.
 * Its memory is not charged to the script. Those functions that add to it may raise a Lua error. */
#ifndef AK_WALK_H
#define AK_WALK_H

#include <lua.h>

#include "base/memory.h"

typedef struct ak_visit {
    const void *address;
    uint64_t walk; /* The visit counts only if this is the number of the walk in progress. */
    uint32_t note; /* For the walker's use. It starts at 0. */
} ak_visit;

typedef struct ak_walk {
    uint64_t number;
    ak_array visits; /* A hash table of ak_visit, whose size is its capacity. */
    int list;        /* A reference in the registry to a Lua list of the walker's values. */
    uint32_t listed, most_listed;
} ak_walk;

void ak_walk_open(lua_State *L);
void ak_walk_free(ak_walk *walk, const aim_allocator *allocator);

/* Returns NULL if this walk has not visited the address. */
ak_visit *ak_walk_find(const ak_walk *walk, const void *address);

/* Returns false if this walk has visited the address already. */
bool ak_walk_visit(lua_State *L, const void *address);

/* Pushes the list, and returns its stack index. */
int ak_walk_push_list(lua_State *L);

/* Pops a value and appends it to the list, which is at the stack index `list`. */
void ak_walk_append(lua_State *L, int list);

/* Empties the list and forgets the visits. This needs no protected call. */
void ak_walk_end(lua_State *L);

/* What a walk makes of a table, by its metatable. */
typedef enum ak_table_kind {
    AK_PLAIN_TABLE, /* It has no metatable. */
    AK_OBJECT,      /* Its metatable is the script's own, and leads on to more. */
    AK_SELF,        /* A `self` or an outcome: the script's fields, under aimkit's metatable. */
    AK_GLOBALS,     /* This kind and the next are aimkit's own tables. */
    AK_LIBRARY      /* Such as `math`. It holds nothing of the script's. */
} ak_table_kind;

ak_table_kind ak_kind_of_table(lua_State *L, int index);

/* Whether a function has upvalues that a script can reach. aimkit's own Lua has none. */
bool ak_has_script_upvalues(lua_State *L, int index);

#endif
