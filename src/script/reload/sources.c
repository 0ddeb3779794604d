/* Reads and watches a script's files. Edits are noticed by content: editors replace files
 * in many ways, and sizes and timestamps miss some of them. */
#include "script/reload/sources.h"

#include <string.h>

#include "math/random.h"

typedef struct watched_file {
    char *path;
    char *text; /* What was read... */
    size_t size;
    ak_reading reading;
    uint64_t loaded; /* ...and a hash of it. */
} watched_file;

ak_file ak_sources_read(ak_sources *sources, const char *path) {
    if (!sources->text || strcmp(path, sources->path) != 0)
        return ak_host_read(sources->host, path);
    if (sources->size > sources->host->def.budgets.source) return (ak_file){AK_TOO_LARGE, "", 0};
    return (ak_file){AK_READ, sources->text, sources->size};
}

static uint64_t hash_of_file(ak_file file) {
    return ak_hash(file.reading, file.text, file.size);
}

bool ak_sources_set_text(ak_sources *sources, const char *text, size_t size) {
    const aim_allocator *allocator = &sources->host->def.allocator;
    char *copy = ak_copy_text(allocator, text, size);
    if (!copy) return false;
    ak_free(allocator, sources->text, sources->size + 1);
    sources->text = copy;
    sources->size = size;
    return true;
}

static void free_files(ak_array *files, const aim_allocator *allocator) {
    const watched_file *items = files->items;
    for (uint32_t i = 0; i < files->count; i++) {
        ak_free_text(allocator, items[i].path);
        ak_free(allocator, items[i].text, items[i].size + 1);
    }
    ak_array_free(files, allocator, sizeof *items);
}

void ak_sources_begin_load(ak_sources *sources, bool last_succeeded) {
    if (!last_succeeded) free_files(&sources->watched, &sources->host->def.allocator);
    if (last_succeeded) sources->running = sources->watched;
    sources->watched = (ak_array){0};
}

void ak_sources_end_load(ak_sources *sources, bool succeeded) {
    if (succeeded) free_files(&sources->running, &sources->host->def.allocator);
}

const char *ak_running_file(const ak_sources *sources, uint32_t n, ak_file *file) {
    const ak_array *files = sources->running.count > 0 ? &sources->running : &sources->watched;
    if (n >= files->count) return NULL;
    const watched_file *item = (const watched_file *)files->items + n;
    *file = (ak_file){item->reading, item->text, item->size};
    return item->path;
}

bool ak_sources_open(ak_sources *sources, ak_host *host, const char *path) {
    sources->host = host;
    sources->path = ak_copy_text(&host->def.allocator, path, strlen(path));
    return sources->path != NULL;
}

void ak_sources_close(ak_sources *sources) {
    const aim_allocator *allocator = &sources->host->def.allocator;
    free_files(&sources->watched, allocator);
    free_files(&sources->running, allocator);
    ak_free(allocator, sources->text, sources->size + 1);
    ak_free_text(allocator, sources->path);
}

uint64_t ak_sources_hash(const ak_sources *sources) {
    const watched_file *watches = sources->watched.items;
    uint64_t all = 0;
    for (uint32_t i = 0; i < sources->watched.count; i++) all = ak_key(all, watches[i].loaded);
    return all;
}

bool ak_sources_watch(ak_sources *sources, const char *path, ak_file file) {
    const aim_allocator *allocator = &sources->host->def.allocator;
    for (uint32_t i = 0; i < sources->watched.count; i++) {
        if (strcmp(((watched_file *)sources->watched.items)[i].path, path) == 0) return true;
    }
    char *copy = ak_copy_text(allocator, path, strlen(path));
    char *text = copy ? ak_copy_text(allocator, file.text, file.size) : NULL;
    watched_file *watch = text ? ak_array_push(&sources->watched, allocator, sizeof *watch) : NULL;
    if (watch) *watch = (watched_file){copy, text, file.size, file.reading, hash_of_file(file)};
    if (!watch) ak_free_text(allocator, copy);
    if (!watch) ak_free(allocator, text, file.size + 1);
    return watch != NULL;
}

ak_edit ak_sources_poll(ak_sources *sources, bool anyway) {
    const watched_file *watches = sources->watched.items;
    uint64_t all = 0;
    bool changed = anyway;
    for (uint32_t i = 0; i < sources->watched.count; i++) {
        ak_file file = ak_sources_read(sources, watches[i].path);
        if (file.reading == AK_READ_NO_MEMORY) return AK_NO_EDIT;
        uint64_t hash = hash_of_file(file);
        changed |= hash != watches[i].loaded;
        all = ak_key(all, hash);
    }
    bool steady = all == sources->polled;
    sources->polled = all;
    if (!changed) return AK_NO_EDIT;
    return steady ? AK_EDIT_SETTLED : AK_EDIT_SEEN;
}
