/* The two containers that a fight is kept in. Each starts as all zero. */
#ifndef PLAYTEST_REPLAY_TABLE_H
#define PLAYTEST_REPLAY_TABLE_H

#include "base/memory.h"

#define NOWHERE UINT32_MAX /* An index of nothing. */

/* A growing array with typed `items`. */
#define LIST(type)                                                                                 \
    union {                                                                                        \
        ak_array array;                                                                            \
        struct {                                                                                   \
            type *items; /* NOLINT(bugprone-macro-parentheses): it is a type */                    \
            uint32_t count;                                                                        \
        };                                                                                         \
    }

/* Appends the item, or is false if memory runs out. */
#define LIST_ADD(list, ...)                                                                        \
    (ak_array_push(&(list).array, &(aim_allocator){0}, sizeof *(list).items) &&                    \
     ((list).items[(list).count - 1] = (__VA_ARGS__), true))

typedef struct table_entry {
    uint64_t key;
    uint32_t value_plus_one;
} table_entry;

/* From ids and hashes to indexes. */
typedef struct Table {
    table_entry *entries;
    size_t size, count;
} Table;

bool table_put(Table *table, uint64_t key, uint32_t value);
uint32_t table_get(const Table *table, uint64_t key); /* NOWHERE if it has none. */
void table_free(Table *table);                        /* It can then be used again. */

/* For going through them all, with each slot below `size`. NOWHERE for an empty one. */
static inline uint32_t table_value_at(const Table *table, size_t slot) {
    return table->entries[slot].value_plus_one - 1;
}

/* Folds a further part into a key. */
uint64_t table_key(uint64_t key, uint64_t part);
uint64_t table_key_of_text(const char *text);

#endif
