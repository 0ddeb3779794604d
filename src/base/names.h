/* Names that people type: keeping one copy of each, and helping with those that are mistyped. */
#ifndef AK_NAMES_H
#define AK_NAMES_H

#include "base/memory.h"

/* ---- Kept names ---- */

enum { AK_LONGEST_NAME = 31, AK_MOST_NAMES = 1024 };

/* The names that scripts make up, such as tags. Each is stored once, so that equal names are equal
 * pointers. */
typedef struct ak_names {
    const aim_allocator *allocator;
    ak_array texts; /* Of char *, sorted by strcmp. */
} ak_names;

/* Returns the stored copy of `text`, which lasts until ak_names_free. Returns NULL if a new name
 * would be over AK_MOST_NAMES, or if memory runs out. */
const char *ak_keep_name(ak_names *names, const char *text);
void ak_names_free(ak_names *names);

static inline const char *ak_name_or_empty(const char *name) {
    return name ? name : "";
}

/* ---- Mistyped text ---- */

/* Unlike isalpha and isdigit, these two functions do not depend on the locale. */
static inline bool ak_is_letter(char c) {
    return (c | 32) >= 'a' && (c | 32) <= 'z';
}

static inline bool ak_is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* A search for the name that a misspelt name was meant to be, for "did you mean". A slip is a
 * letter that is added, dropped, changed or swapped with its neighbour. */
typedef struct ak_nearest {
    const char *typed;
    const char *best; /* NULL until a candidate is near enough. */
    size_t distance;  /* The slips from `typed` to `best`; at first, the most that are allowed. */
} ak_nearest;

/* Starts a search that allows one slip for every three or four letters. */
ak_nearest ak_nearest_to(const char *typed);

/* Starts a search that allows two slips at most, for a name that may be no mistake at all. */
ak_nearest ak_very_nearest_to(const char *typed);

/* Keeps the candidate if it is the nearest so far. Ties go to the first in the alphabet, so the
 * order in which candidates are tried does not matter. */
void ak_nearest_try(ak_nearest *nearest, const char *candidate);

/* Advice to append to a Lua syntax error that a character outside ASCII caused, as when code is
 * pasted from a word processor or a web page. Returns "" for any other message. */
const char *ak_syntax_advice(const char *message);

#endif
