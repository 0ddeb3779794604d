/* Finds the name that a misspelt one was meant to be. */
#ifndef AK_NEAREST_H
#define AK_NEAREST_H

#include <stdbool.h>
#include <stddef.h>

/* Unlike isalpha and isdigit, these do not depend on the locale. */
static inline bool ak_is_letter(char c) {
    return (c | 32) >= 'a' && (c | 32) <= 'z';
}

static inline bool ak_is_digit(char c) {
    return c >= '0' && c <= '9';
}

typedef struct ak_nearest {
    const char *typed;
    const char *best; /* NULL until one is near enough. */
    size_t distance;
} ak_nearest;

/* Allows a slip for every three or four letters. */
ak_nearest ak_nearest_to(const char *typed);

/* Allows fewer, for when the name may be no mistake at all. */
ak_nearest ak_very_nearest_to(const char *typed);

/* The result does not depend on the order of the candidates. */
void ak_nearest_try(ak_nearest *nearest, const char *candidate);

#endif
