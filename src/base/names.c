/* Names that people type: keeping one copy of each, and helping with those that are mistyped. */
#include "base/names.h"

#include <string.h>

/* ---- Kept names ---- */

const char *ak_keep_name(ak_names *names, const char *text) {
    char **texts = names->texts.items;
    uint32_t low = 0, high = names->texts.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        int order = strcmp(texts[middle], text);
        if (order == 0) return texts[middle];
        if (order < 0) low = middle + 1;
        if (order > 0) high = middle;
    }
    if (names->texts.count == AK_MOST_NAMES) return NULL;
    char *copy = ak_copy_text(names->allocator, text, strlen(text));
    if (!copy || !ak_array_push(&names->texts, names->allocator, sizeof *texts)) {
        ak_free_text(names->allocator, copy);
        return NULL;
    }
    texts = names->texts.items;
    for (uint32_t i = names->texts.count - 1; i > low; i--) texts[i] = texts[i - 1];
    return texts[low] = copy;
}

void ak_names_free(ak_names *names) {
    char **texts = names->texts.items;
    for (uint32_t i = 0; i < names->texts.count; i++) ak_free_text(names->allocator, texts[i]);
    ak_array_free(&names->texts, names->allocator, sizeof *texts);
}

/* ---- Mistyped text ---- */

enum { LONGEST_COMPARED = 32 }; /* Longer names get no suggestion. */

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

/* The edit distance: how many letters must be added, dropped, changed or swapped with a neighbour
 * to turn one name into the other. A difference of case costs nothing. */
static size_t slips_between(const char *a, size_t m, const char *b, size_t n) {
    size_t rows[3][LONGEST_COMPARED + 1] = {{0}};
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
    if (m > LONGEST_COMPARED || n > LONGEST_COMPARED) return;
    if (m > n + nearest->distance || n > m + nearest->distance) return;
    size_t distance = slips_between(nearest->typed, m, candidate, n);
    if (distance > nearest->distance) return;
    if (distance == nearest->distance && nearest->best && strcmp(candidate, nearest->best) > 0)
        return;
    nearest->best = candidate;
    nearest->distance = distance;
}

/* Lua shows only the first byte of such a character, in decimal, as in "near '<\226>'". */
const char *ak_syntax_advice(const char *message) {
    const char *byte = strstr(message, "near '<\\");
    if (!byte) return "";
    byte += strlen("near '<\\");
    if (strspn(byte, "0123456789") != 3 || strncmp(byte, "128", 3) < 0) return "";
    return " (outside strings and comments, Lua takes no curly quote, long dash, accent or "
           "no-break space)";
}
