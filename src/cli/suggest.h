/* Finds the name that a misspelt one was meant to be. */
#ifndef CLI_SUGGEST_H
#define CLI_SUGGEST_H

#include <stddef.h>

/* Start it as {.typed = word}, offer it each known name, and end the message with `text`. */
typedef struct suggestion {
    const char *typed;
    size_t edits;
    char text[96]; /* "; did you mean NAME?", or "" if no name is near. */
} suggestion;

/* `prefix` is shown before the name, but not compared. */
void suggest(suggestion *best, const char *prefix, const char *name);

#endif
