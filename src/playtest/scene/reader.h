/* Reads typed fields from the Lua table on top of the stack, and leaves it there. A field that is
 * wrong raises a Lua error that names it. */
#ifndef SCENE_READER_H
#define SCENE_READER_H

#include <lua.h>

#include "playtest/files.h"
#include "playtest/scene/scene.h"

#define MOST 1e12   /* Of any length, speed or health... */
#define LEAST 1e-9  /* ...and of one that cannot be 0. */
#define LONGEST 1e6 /* Seconds. */

typedef struct Reader {
    lua_State *lua;
    const char *path, *behaviours;
    Bytes source;
    size_t memory;
    char where[64]; /* The table being read, such as "turret 2: ". */
    int wave;       /* Whose turrets are being read, from 1. */
    Scene scene;
} Reader;

void reject(Reader *reader, const char *key, const char *fault);
void reject_excess(Reader *reader, const char *key, int limit);
bool has_field(Reader *reader, const char *key);
void check_keys(Reader *reader, const char *const *keys, int count);

/* Pushes a field and returns true, or pushes nothing if the field is left out. */
bool push_field(Reader *reader, const char *key, int type);

/* The text lives as long as the table does. */
const char *read_string(Reader *reader, const char *key, const char *fallback);
void read_line(Reader *reader, const char *key, char line[LINE_SIZE], const char *fallback);
int read_choice(Reader *reader, const char *key, const char *const *names, int count, int fallback);
bool read_flag(Reader *reader, const char *key, bool fallback);
double read_amount(Reader *reader, const char *key, double low, double high, double fallback);
void read_list(Reader *reader, const char *key, int limit, void (*read_one)(Reader *));

/* These two pop the list that is on top. take_numbers gives NaN for all but `count` numbers. */
void take_numbers(Reader *reader, double *numbers, int count);
Vec take_pair(Reader *reader, const char *key, Vec low, Vec high);

double widest_radius(const Reader *reader); /* That fits on the field. */
Vec read_place(Reader *reader);             /* Its `at`. */
void read_patrol(Reader *reader, Patrol *patrol);

#endif
