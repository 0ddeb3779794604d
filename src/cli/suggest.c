/* Finds the name that a misspelt one was meant to be. */
#include "cli/suggest.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MAX_NAME = 48, SHORTEST_ABBREVIATION = 3 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours, whatever the case of `a`. */
static size_t edits_between(const char *a, size_t a_size, const char *b, size_t b_size) {
    size_t cost[MAX_NAME + 1][MAX_NAME + 1] = {{0}};
    for (size_t i = 0; i <= a_size; i++) cost[i][0] = i;
    for (size_t j = 0; j <= b_size; j++) cost[0][j] = j;
    for (size_t i = 1; i <= a_size; i++) {
        for (size_t j = 1; j <= b_size; j++) {
            size_t change = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            cost[i][j] =
                least(cost[i - 1][j - 1] + change, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_size][b_size];
}

void suggest(suggestion *best, const char *prefix, const char *name) {
    size_t typed_size = strlen(best->typed), name_size = strlen(name);
    if (typed_size > MAX_NAME || name_size > MAX_NAME) return;
    size_t allowed = 1 + typed_size / 5;
    size_t edits = edits_between(best->typed, typed_size, name, name_size);
    if (typed_size >= SHORTEST_ABBREVIATION && strncmp(best->typed, name, typed_size) == 0)
        edits = least(edits, allowed);
    if (edits > allowed || (best->text[0] && edits >= best->edits)) return;
    best->edits = edits;
    (void)snprintf(best->text, sizeof best->text, "; did you mean %s%s?", prefix, name);
}
