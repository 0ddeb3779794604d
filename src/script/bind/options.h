/* Reads a table of named options. */
#ifndef AK_BIND_OPTIONS_H
#define AK_BIND_OPTIONS_H

#include <lua.h>
#include <stdbool.h>

typedef enum ak_option_type { AK_NUMBER, AK_VECTOR, AK_FLAG, AK_CHOICE } ak_option_type;

/* One key of an options table, and where its value goes. A list ends with a NULL name. */
typedef struct ak_option {
    const char *name;
    ak_option_type type;
    void *value; /* double, aim_vec3, bool or int */
    bool required;
    const char *const *choices;
} ak_option;

/* Reads argument 1, and refuses keys that are not in the list. */
void ak_read_options(lua_State *L, const char *function, const ak_option *options);

#endif
