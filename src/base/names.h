/* Names that scripts make up, each kept once, so that equal names are equal pointers. */
#ifndef AK_NAMES_H
#define AK_NAMES_H

#include "base/memory.h"

enum { AK_LONGEST_NAME = 31, AK_MOST_NAMES = 1024 };

typedef struct ak_names {
    const aim_allocator *allocator;
    ak_array texts; /* Of char *, in order. */
} ak_names;

/* The kept copy, which lasts until the names are freed. NULL if they are full, or memory is. */
const char *ak_keep_name(ak_names *names, const char *text);
void ak_names_free(ak_names *names);

static inline const char *ak_name_or_empty(const char *name) {
    return name ? name : "";
}

#endif
