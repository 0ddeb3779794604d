/* The programs' one scanner of Lua's text, and the spelling of values as Lua. It finds the places
 * where a value could be changed. What the text means is always left to Lua and to the library. */
#ifndef PLAYTEST_LUA_SOURCE_H
#define PLAYTEST_LUA_SOURCE_H

#include "playtest/scene/scene.h"

/* ---- Reading ---- */

/* The bytes of a source from `start` up to, but not including, `end`. */
typedef struct source_span {
    const char *start, *end;
} source_span;

/* A place outside comments and strings where the source has `name = ...` or `["name"] = ...`. */
typedef struct source_field {
    source_span key;

    /* The value if it is a lone number, string or boolean, or else the first such bare item in the
     * value's table, like the 1 in `{ 1, min = 0 }`. Its start is NULL if there is neither. */
    source_span literal;

    const char *table; /* The opening brace, if the value is written as a table; or else NULL. */
} source_field;

/* Moves *field on to the next place that has this name. Start with an all-zero field. */
bool source_next_field(file_bytes source, const char *name, source_field *field);

/* Gives the text that would make `item` the first item of the table that opens at `brace`, spaced
 * as the table's other items are. Sets *at to where that text goes. */
short_text source_new_item(const char *brace, const char *item, const char **at);

/* As source_new_item, but the item becomes the table's last. */
short_text source_last_item(const char *brace, const char *item, const char **at);

/* Where the table that opens at `brace` ends, just past its closing brace. */
const char *source_table_end(const char *brace);

/* Whether the source is only `return` and a table of literals, so that writing it afresh would lose
 * nothing but its spacing. The only comment allowed is `heading`, at the very start. */
bool source_is_data(file_bytes source, const char *heading);

/* The comment that a script opens with, as one line, up to any annotations for an editor. */
short_text source_opening_comment(file_bytes source);

/* ---- Spelling ---- */

short_text source_number(double number);         /* Short, and it reads back as the same number. */
short_text source_character(char c, char quote); /* Escaped for a string in these quotes. */
short_text source_literal(param_value value, char quote);
short_text source_key(const char *name); /* `name`, or `["name"]` if Lua needs that. */

#endif
