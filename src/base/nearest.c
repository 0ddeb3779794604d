/* Finds the name that a misspelt one was meant to be. */
#include "base/nearest.h"

#include <string.h>

enum { LONGEST_NAME = 32 };

ak_nearest ak_nearest_to(const char *typed) {
    size_t length = strlen(typed);
    return (ak_nearest){typed, NULL, length < 3 ? length / 2 : 1 + (length - 1) / 4};
}

ak_nearest ak_very_nearest_to(const char *typed) {
    size_t length = strlen(typed);
    return (ak_nearest){typed, NULL, (size_t)(length >= 3) + (length >= 9)};
}

static int same_letter(char a, char b) {
    return a == b || ((a | 32) == (b | 32) && ak_is_letter(a));
}

static size_t least_of(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours. Case is free. */
static size_t slips_between(const char *a, size_t m, const char *b, size_t n) {
    size_t rows[3][LONGEST_NAME + 1] = {{0}};
    for (size_t j = 0; j <= n; j++) rows[0][j] = j;
    for (size_t i = 1; i <= m; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *before = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= n; j++) {
            row[j] = least_of(least_of(above[j], row[j - 1]) + 1,
                              above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                row[j] = least_of(row[j], before[j - 2] + 1);
            }
        }
    }
    return rows[m % 3][n];
}

void ak_nearest_try(ak_nearest *nearest, const char *candidate) {
    size_t m = strlen(nearest->typed), n = strlen(candidate);
    if (m > LONGEST_NAME || n > LONGEST_NAME) return;
    if (m > n + nearest->distance || n > m + nearest->distance) return;
    size_t distance = slips_between(nearest->typed, m, candidate, n);
    if (distance > nearest->distance) return;
    if (distance == nearest->distance && nearest->best && strcmp(candidate, nearest->best) > 0)
        return;
    nearest->best = candidate;
    nearest->distance = distance;
}
