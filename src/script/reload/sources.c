/* Reads, compiles and watches a script's files. Edits are noticed by content: editors replace files
 * in many ways, and sizes and timestamps miss some of them. */
#include "script/reload/sources.h"

#include <string.h>

#include "base/nearest.h"
#include "math/random.h"
#include "script/prices.h"
#include "script/sandbox/meter.h"

enum { MOST_FILES = 128 };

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

static bool watch_file(ak_sources *sources, const char *path, ak_file file) {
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

bool ak_sources_poll(ak_sources *sources, bool anyway) {
    const watched_file *watches = sources->watched.items;
    uint64_t all = 0;
    bool changed = anyway;
    for (uint32_t i = 0; i < sources->watched.count; i++) {
        ak_file file = ak_sources_read(sources, watches[i].path);
        if (file.reading == AK_READ_NO_MEMORY) return false;
        uint64_t hash = hash_of_file(file);
        changed |= hash != watches[i].loaded;
        all = ak_key(all, hash);
    }
    bool steady = all == sources->polled;
    sources->polled = all;
    return changed && steady;
}

/* Drops a UTF-8 mark, and a #! line but for its end, so that lines keep their numbers. */
static ak_file without_preamble(ak_file file) {
    size_t skip = file.size >= 3 && memcmp(file.text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (skip < file.size && file.text[skip] == '#') {
        while (skip < file.size && file.text[skip] != '\n' && file.text[skip] != '\r') skip++;
    }
    return (ak_file){file.reading, file.text + skip, file.size - skip};
}

static const char *encoding_fault(ak_file file) {
    if (file.size > 0 && file.text[0] == LUA_SIGNATURE[0]) {
        return "this is precompiled Lua; only source text is loaded";
    }
    if (file.size < 4) return NULL;
    const char *text = file.text;
    if (memcmp(text, "\xFF\xFE\0\0", 4) == 0 || memcmp(text, "\0\0\xFE\xFF", 4) == 0) {
        return "the file is saved as UTF-32; save it as UTF-8";
    }
    bool marked = memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0;
    bool unmarked = !text[0] != !text[1] && !text[0] == !text[2] && !text[1] == !text[3];
    return marked || unmarked ? "the file is saved as UTF-16; save it as UTF-8" : NULL;
}

static void raise_no_memory(lua_State *L) {
    ak_meter_of(L)->starved = true;
    lua_pushliteral(L,
                    "not enough memory"); /* Lua knows its own message, and makes it LUA_ERRMEM. */
    lua_error(L);
}

static void check_readable(lua_State *L, const ak_sources *sources, const char *path,
                           ak_file file) {
    if (file.reading == AK_MISSING && !AK_HAS_FILES && !sources->host->def.read_file) {
        ak_raise_at(ak_diagnostics_of(L), L, path, 1,
                    "this build of aimkit reads no files: give the world a read_file");
    }
    if (file.reading == AK_MISSING && strcmp(path, sources->path) != 0) {
        luaL_error(L,
                   "require: cannot read %s (it looks beside the script, so copy stock ones there)",
                   path);
    }
    if (file.reading == AK_MISSING)
        ak_raise_at(ak_diagnostics_of(L), L, path, 1, "cannot read the file (is it missing?)");
    if (file.reading == AK_TOO_LARGE) {
        lua_Integer budget = (lua_Integer)sources->host->def.budgets.source;
        ak_raise_at(ak_diagnostics_of(L), L, path, 1,
                    lua_pushfstring(L, "the file is over the source budget of %I bytes", budget));
    }
}

static bool is_name_letter(char c) {
    return c == '_' || ak_is_digit(c) || ak_is_letter(c);
}

/* `mark` is the last character before it that is no space: after =, it is assigned or compared. */
static bool is_passed_nil(ak_file file, size_t at, char mark) {
    if (at == 0 || at + 3 > file.size || memcmp(file.text + at, "nil", 3) != 0) return false;
    return mark != '=' && !is_name_letter(file.text[at - 1]) &&
           (at + 3 == file.size || !is_name_letter(file.text[at + 3]));
}

static void list_written_nils(lua_State *L, const char *path, ak_file file, int nils) {
    ak_place place = {path, 1};
    char mark = 0;
    bool in_comment = false;
    for (size_t at = 0; at < file.size; at++) {
        char c = file.text[at];
        in_comment = c != '\n' && (in_comment || (c == '-' && mark == '-'));
        place.line += c == '\n';
        if (!in_comment && is_passed_nil(file, at, mark)) {
            lua_pushboolean(L, true);
            lua_rawseti(L, nils, ak_place_key(place));
        }
        if (c != ' ') mark = c;
    }
}

void ak_push_chunk(lua_State *L, ak_sources *sources, const char *path, int nils) {
    if (sources->watched.count >= MOST_FILES) luaL_error(L, "require: over %d files", MOST_FILES);
    const char *chunk_name = lua_pushfstring(L, "@%s", path);
    ak_file file = ak_sources_read(sources, path);
    if (file.reading == AK_READ_NO_MEMORY || !watch_file(sources, path, file)) raise_no_memory(L);
    ak_spend(L, AK_PRICE_READ + file.size / AK_SOURCE_BYTES_PER_INSTRUCTION);
    check_readable(L, sources, path, file);
    file = without_preamble(file);
    const char *fault = encoding_fault(file);
    if (fault) ak_raise_at(ak_diagnostics_of(L), L, path, 1, fault);
    int result = luaL_loadbufferx(L, file.text, file.size, chunk_name, "t");
    if (result == LUA_ERRMEM) lua_error(L);
    if (result != LUA_OK) {
        const char *what = lua_isstring(L, -1) ? lua_tostring(L, -1) : "it is nested too deeply";
        int line = 1;
        ak_skip_place(&what, path, &line);
        ak_raise_at(ak_diagnostics_of(L), L, path, line, what);
    }
    lua_remove(L, -2);
    list_written_nils(L, path, file, nils);
}
