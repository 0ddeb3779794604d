/* A hash table with open addressing, which doubles in size whenever it is half full. */
#include "playtest/containers.h"

#include <stdlib.h>

uint64_t hash_combine(uint64_t key, uint64_t part) {
    static const uint64_t odd = 0x9e3779b97f4a7c15U; /* 2^64 divided by the golden ratio. */
    key = (key * odd + part + 1) * odd;
    return key ^ key >> 32;
}

uint64_t hash_text(const char *text) {
    uint64_t key = 0;
    while (*text) key = hash_combine(key, (unsigned char)*text++);
    return key;
}

/* The slot that holds the key, or else the empty slot where the key would go. */
static hash_entry *entry_for(const hash_table *table, uint64_t key) {
    size_t at = (size_t)hash_combine(0, key) & (table->size - 1);
    while (table->entries[at].value_plus_one && table->entries[at].key != key)
        at = (at + 1) & (table->size - 1);
    return &table->entries[at];
}

static bool grow(hash_table *table) {
    hash_table larger = {.size = table->size ? 2 * table->size : 16, .count = table->count};
    larger.entries = calloc(larger.size, sizeof *larger.entries);
    if (!larger.entries) return false;
    for (size_t i = 0; i < table->size; i++) {
        if (table->entries[i].value_plus_one)
            *entry_for(&larger, table->entries[i].key) = table->entries[i];
    }
    free(table->entries);
    *table = larger;
    return true;
}

bool hash_put(hash_table *table, uint64_t key, uint32_t value) {
    if (2 * table->count >= table->size && !grow(table)) return false;
    hash_entry *entry = entry_for(table, key);
    table->count += !entry->value_plus_one;
    *entry = (hash_entry){key, value + 1};
    return true;
}

/* An empty slot holds 0, and subtracting 1 wraps that round to NOWHERE. */
uint32_t hash_get(const hash_table *table, uint64_t key) {
    return table->size ? entry_for(table, key)->value_plus_one - 1 : NOWHERE;
}

void hash_free(hash_table *table) {
    free(table->entries);
    *table = (hash_table){0};
}
