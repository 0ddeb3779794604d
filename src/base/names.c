/* Names that scripts make up, each kept once. */
#include "base/names.h"

#include <string.h>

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
