/* Writes a script's plain data into a saved game. lua/encoding.lua has the format, and reads it. */
#ifndef AK_SCRIPT_ENCODER_H
#define AK_SCRIPT_ENCODER_H

#include <lua.h>

#include "base/serializer.h"

enum { AK_DEEPEST_SAVED = 200 };

typedef struct ak_encoder {
    lua_State *lua;
    ak_serializer *io;
    int ids; /* The place on the stack of a table: each object that was written, to its id. */
    uint32_t count;                     /* Of those objects. */
    int depth, trail[AK_DEEPEST_SAVED]; /* The places of the keys that lead to the value at hand. */
} ak_encoder;

/* Writes the value on top, and pops it. Tables that values share stay shared. Raises an error for
 * what is not plain data. */
void ak_encode(ak_encoder *encoder);

/* The same for a table, as a copy that nothing shares. */
void ak_encode_copy(ak_encoder *encoder);

void ak_encode_integer(ak_encoder *encoder, lua_Integer value);
void ak_encode_boolean(ak_encoder *encoder, bool value);

/* Leaves room for the length of what is written between the two, as ak_serialize_span reads it. */
ak_serializer ak_begin_span(ak_serializer *io);
void ak_end_span(const ak_serializer *io, ak_serializer start);

#endif
