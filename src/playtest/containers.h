/* A growing list and a hash table. Each is empty when it is all zero. */
#ifndef PLAYTEST_CONTAINERS_H
#define PLAYTEST_CONTAINERS_H

#include "base/memory.h"

#define NOWHERE UINT32_MAX /* The index that stands for "no item". */

/* ---- Lists ---- */

/* A growing array with typed `items`. To free the list, free its `items`. */
#define LIST(type)                                                                                 \
    union {                                                                                        \
        ak_array array;                                                                            \
        struct {                                                                                   \
            type *items; /* NOLINT(bugprone-macro-parentheses): the argument is a type */          \
            uint32_t count;                                                                        \
        };                                                                                         \
    }

/* Appends the item. The result is false if memory runs out. */
#define LIST_ADD(list, ...)                                                                        \
    (ak_array_push(&(list).array, &(aim_allocator){0}, sizeof *(list).items) &&                    \
     ((list).items[(list).count - 1] = (__VA_ARGS__), true))

/* ---- Hash tables ---- */

typedef struct hash_entry {
    uint64_t key;
    uint32_t value_plus_one; /* 0 marks an empty slot. */
} hash_entry;

/* Maps 64-bit keys, such as ids and hashes of text, to indexes in a list. */
typedef struct hash_table {
    hash_entry *entries;
    size_t size, count; /* The number of slots, and how many of them are in use. */
} hash_table;

bool hash_put(hash_table *table, uint64_t key, uint32_t value); /* False if memory runs out. */
uint32_t hash_get(const hash_table *table, uint64_t key);       /* NOWHERE if the key is absent. */
void hash_free(hash_table *table); /* Leaves the table empty and ready for use. */

/* Makes a key of several numbers: mixes one more `part` into the `key` so far. */
uint64_t hash_combine(uint64_t key, uint64_t part);
uint64_t hash_text(const char *text);

#endif
