/* Pairing goes in rounds, from the closest likeness to the loosest. Each round gives every unpaired
 * entry a key for what must agree, and sorts by it, so that many scripts take little longer each.
 */
#include "world/pairing.h"

#include <stdlib.h>
#include <string.h>

#include "math/random.h"

/* ---- The endings of paths ---- */

static bool is_path_separator(char c) {
    return c == '/' || c == '\\';
}

static bool is_absolute_entry(const ak_script_entry *entry) {
    return entry->path_size > 1 && (is_path_separator(entry->path[0]) || entry->path[1] == ':');
}

typedef struct path_ending {
    uint64_t hash;
    uint32_t parts;
} path_ending;

/* Up to `most` of a path's last parts. "." is no part, and ".." and all before it say nothing sure.
 */
static path_ending path_ending_of(const ak_script_entry *entry, uint32_t most) {
    path_ending ending = {0, 0};
    for (size_t end = entry->path_size; end > 0 && ending.parts < most;) {
        size_t start = end;
        while (start > 0 && !is_path_separator(entry->path[start - 1])) start--;
        const char *part = entry->path + start;
        size_t size = end - start;
        if (size == 2 && memcmp(part, "..", 2) == 0) break;
        if (size > 1 || (size == 1 && part[0] != '.'))
            ending = (path_ending){ak_hash(ending.hash, part, size), ending.parts + 1};
        end = start - (start > 0);
    }
    return ending;
}

/* A file's name alone does not make imp/aim.lua the same as ogre/aim.lua. It is enough if one path
 * names no folder, or if a script that lay in the install folder itself has moved unchanged. */
static bool name_is_enough(const ak_script_entry *saved, const ak_script_entry *loaded) {
    if (path_ending_of(saved, 2).parts < 2 || path_ending_of(loaded, 2).parts < 2) return true;
    return is_absolute_entry(saved) && is_absolute_entry(loaded) &&
           (saved->text == loaded->text || saved->text == 0);
}

/* ---- One round ---- */

enum { WHOLE_PATH = 0 };

typedef enum also_agreeing { AND_HANDLE, AND_TEXT, AND_NO_MORE } also_agreeing;

typedef struct pairing_candidate {
    uint64_t key;
    ak_script_entry *entry;
} pairing_candidate;

static int compare_words(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

/* Among equal keys the saved come first, and then the order is that of the paths. */
static int compare_candidates(const void *first, const void *second) {
    const pairing_candidate *one = first, *other = second;
    const ak_script_entry *a = one->entry, *b = other->entry;
    if (one->key != other->key) return compare_words(one->key, other->key);
    if (a->is_saved != b->is_saved) return a->is_saved ? -1 : 1;
    int order = memcmp(a->path, b->path, a->path_size < b->path_size ? a->path_size : b->path_size);
    if (order == 0) order = compare_words(a->path_size, b->path_size);
    return order != 0 ? order : compare_words((uint32_t)a->id, (uint32_t)b->id);
}

/* Pairs candidates that all have one key. */
static void pair_alike(const pairing_candidate *alike, uint32_t count, bool by_name_alone) {
    uint32_t first_free = 0;
    while (first_free < count && alike[first_free].entry->is_saved) first_free++;
    for (uint32_t i = 0; i < count && alike[i].entry->is_saved; i++) {
        ak_script_entry *saved = alike[i].entry;
        while (first_free < count && alike[first_free].entry->partner) first_free++;
        for (uint32_t j = first_free; j < count && !saved->partner; j++) {
            ak_script_entry *loaded = alike[j].entry;
            if (loaded->partner || (by_name_alone && !name_is_enough(saved, loaded))) continue;
            saved->partner = loaded->id;
            loaded->partner = saved->id;
        }
    }
}

typedef struct pairing {
    ak_script_entry *entries;
    uint32_t count;
    pairing_candidate *candidates; /* Room for `count`. */
} pairing;

/* Pairs the entries whose last `parts` parts agree, or else whose paths are spelt alike. */
static void pair_round(const pairing *p, uint32_t parts, also_agreeing also) {
    uint32_t count = 0;
    bool any_saved = false;
    for (ak_script_entry *entry = p->entries; entry < p->entries + p->count; entry++) {
        if (entry->partner) continue;
        path_ending ending = path_ending_of(entry, parts);
        if (ending.parts < parts) continue;
        uint64_t key =
            parts == WHOLE_PATH ? ak_hash(0, entry->path, entry->path_size) : ending.hash;
        if (also != AND_NO_MORE) key = ak_key(key, also == AND_HANDLE ? entry->id : entry->text);
        p->candidates[count++] = (pairing_candidate){key, entry};
        any_saved |= entry->is_saved;
    }
    if (!any_saved) return;
    qsort(p->candidates, count, sizeof *p->candidates, compare_candidates);
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        while (end < count && p->candidates[end].key == p->candidates[start].key) end++;
        pair_alike(p->candidates + start, end - start, parts == 1);
    }
}

bool ak_pair_scripts(ak_script_entry *entries, uint32_t count, const aim_allocator *allocator) {
    if (count == 0) return true;
    pairing p = {entries, count, ak_resize(allocator, NULL, 0, count * sizeof *p.candidates)};
    if (!p.candidates) return false;
    pair_round(&p, WHOLE_PATH, AND_HANDLE);
    pair_round(&p, WHOLE_PATH, AND_TEXT);
    pair_round(&p, WHOLE_PATH, AND_NO_MORE);
    uint32_t longest = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool is_wanted = entries[i].is_saved && !entries[i].partner;
        uint32_t parts = is_wanted ? path_ending_of(&entries[i], UINT32_MAX).parts : 0;
        if (parts > longest) longest = parts;
    }
    for (uint32_t parts = longest; parts > 0; parts--) {
        pair_round(&p, parts, AND_TEXT);
        pair_round(&p, parts, AND_NO_MORE);
    }
    ak_free(allocator, p.candidates, count * sizeof *p.candidates);
    return true;
}
