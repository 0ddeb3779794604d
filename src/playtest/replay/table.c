/* A hash table with open addressing. */
#include "playtest/replay/table.h"

#include <stdlib.h>

uint64_t table_key(uint64_t key, uint64_t part) {
    static const uint64_t odd = 0x9e3779b97f4a7c15U; /* 2^64 over the golden ratio */
    key = (key * odd + part + 1) * odd;
    return key ^ key >> 32;
}

uint64_t table_key_of_text(const char *text) {
    uint64_t key = 0;
    while (*text) key = table_key(key, (unsigned char)*text++);
    return key;
}

static table_entry *entry_for(const Table *table, uint64_t key) {
    size_t at = (size_t)table_key(0, key) & (table->size - 1);
    while (table->entries[at].value_plus_one && table->entries[at].key != key)
        at = (at + 1) & (table->size - 1);
    return &table->entries[at];
}

static bool grow(Table *table) {
    Table larger = {.size = table->size ? 2 * table->size : 16, .count = table->count};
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

bool table_put(Table *table, uint64_t key, uint32_t value) {
    if (2 * table->count >= table->size && !grow(table)) return false;
    table_entry *entry = entry_for(table, key);
    table->count += !entry->value_plus_one;
    *entry = (table_entry){key, value + 1};
    return true;
}

uint32_t table_get(const Table *table, uint64_t key) {
    return table->size ? entry_for(table, key)->value_plus_one - 1 : NOWHERE;
}

void table_free(Table *table) {
    free(table->entries);
    *table = (Table){0};
}
