/* Reads, compiles and watches a script's files. An edit is noticed by a file's content, because
 * editors replace files in many ways, and sizes and timestamps miss some of those ways. */
#include <string.h>

#include "math/random.h"
#include "script/budgets.h"
#include "script/script_internal.h"

/* A file as a load read it. */
typedef struct file_copy {
    char *path, *text;
    size_t size;
    ak_reading reading;
    uint64_t hash;
} file_copy;

static uint64_t hash_of_file(ak_file file) {
    return ak_hash(file.reading, file.text, file.size);
}

static ak_file read_source(ak_script *script, const char *path) {
    const ak_sources *sources = &script->sources;
    if (!sources->text || strcmp(path, sources->path) != 0)
        return ak_host_read(script->host, sources->path, path);
    if (sources->size > script->host->def.budgets.source) return (ak_file){AK_TOO_LARGE, "", 0};
    return (ak_file){AK_READ, sources->text, sources->size};
}

ak_sources *ak_script_sources(ak_script *script) {
    return &script->sources;
}

bool ak_script_set_source(ak_script *script, const char *text, size_t size) {
    const aim_allocator *allocator = &script->host->def.allocator;
    ak_sources *sources = &script->sources;
    char *copy = ak_copy_text(allocator, text, size);
    if (!copy) return false;
    ak_free(allocator, sources->text, sources->size + 1);
    sources->text = copy;
    sources->size = size;
    return true;
}

/* ---- Copies of the loaded files ---- */

static const file_copy *find_copy(const ak_array *copies, const char *path) {
    const file_copy *items = copies->items;
    for (uint32_t i = 0; i < copies->count; i++) {
        if (strcmp(items[i].path, path) == 0) return &items[i];
    }
    return NULL;
}

/* Keeps a copy of a file, which is then polled for edits. Returns false if there is no memory. */
static bool watch_file(ak_script *script, const char *path, ak_file file) {
    const aim_allocator *allocator = &script->host->def.allocator;
    ak_array *watched = &script->sources.watched;
    if (find_copy(watched, path)) return true;
    char *own_path = ak_copy_text(allocator, path, strlen(path));
    char *text = own_path ? ak_copy_text(allocator, file.text, file.size) : NULL;
    file_copy *copy = text ? ak_array_push(watched, allocator, sizeof *copy) : NULL;
    if (!copy) {
        ak_free_text(allocator, own_path);
        ak_free(allocator, text, file.size + 1);
        return false;
    }
    *copy = (file_copy){own_path, text, file.size, file.reading, hash_of_file(file)};
    return true;
}

static void free_copies(ak_script *script, ak_array *copies) {
    const aim_allocator *allocator = &script->host->def.allocator;
    const file_copy *items = copies->items;
    for (uint32_t i = 0; i < copies->count; i++) {
        ak_free_text(allocator, items[i].path);
        ak_free(allocator, items[i].text, items[i].size + 1);
    }
    ak_array_free(copies, allocator, sizeof *items);
}

void ak_free_sources(ak_script *script) {
    ak_sources *sources = &script->sources;
    free_copies(script, &sources->watched);
    free_copies(script, &sources->running);
    ak_free(&script->host->def.allocator, sources->text, sources->size + 1);
    ak_free_text(&script->host->def.allocator, sources->path);
}

void ak_sources_begin_load(ak_script *script) {
    ak_sources *sources = &script->sources;
    if (script->last_load == AIM_OK) {
        sources->running = sources->watched;
    } else {
        free_copies(script, &sources->watched);
    }
    sources->watched = (ak_array){0};
    sources->loading = true;
}

void ak_sources_end_load(ak_script *script) {
    if (script->last_load == AIM_OK) free_copies(script, &script->sources.running);
    script->sources.loading = false;
}

const char *ak_running_file(const ak_sources *sources, uint32_t n, ak_file *file) {
    const ak_array *copies = sources->running.count > 0 ? &sources->running : &sources->watched;
    if (n >= copies->count) return NULL;
    const file_copy *copy = (const file_copy *)copies->items + n;
    *file = (ak_file){copy->reading, copy->text, copy->size};
    return copy->path;
}

uint64_t ak_sources_hash(const ak_sources *sources) {
    const file_copy *copies = sources->watched.items;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < sources->watched.count; i++) hash = ak_key(hash, copies[i].hash);
    return hash;
}

/* ---- Noticing edits ---- */

/* Waiting for two equal reads passes over a file that an editor is halfway through writing. A load
 * that ran out of memory is tried again even if no file has changed. */
bool ak_script_poll(ak_script *script) {
    ak_sources *sources = &script->sources;
    const file_copy *copies = sources->watched.items;
    bool changed = script->last_load == AIM_NO_MEMORY;
    uint64_t polled = 0;
    for (uint32_t i = 0; i < sources->watched.count; i++) {
        ak_file file = read_source(script, copies[i].path);
        if (file.reading == AK_READ_NO_MEMORY) return false;
        uint64_t hash = hash_of_file(file);
        changed |= hash != copies[i].hash;
        polled = ak_key(polled, hash);
    }
    bool settled = polled == sources->polled;
    sources->polled = polled;
    return changed && settled;
}

/* ---- Compiling ---- */

/* Skips a UTF-8 byte order mark and a #! line. The end of that line stays, so that the other lines
 * keep their numbers. */
static ak_file without_preamble(ak_file file) {
    size_t skip = file.size >= 3 && memcmp(file.text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (skip < file.size && file.text[skip] == '#') {
        while (skip < file.size && file.text[skip] != '\n' && file.text[skip] != '\r') skip++;
    }
    return (ak_file){file.reading, file.text + skip, file.size - skip};
}

ak_file ak_loaded_text(const ak_sources *sources, const char *path) {
    const file_copy *copy = sources->loading ? NULL : find_copy(&sources->running, path);
    if (!copy) copy = find_copy(&sources->watched, path);
    if (!copy) return (ak_file){AK_MISSING, "", 0};
    return without_preamble((ak_file){copy->reading, copy->text, copy->size});
}

/* Says why a file is not source text that Lua can read, or returns NULL. UTF-16 with no byte order
 * mark shows as a zero in every other byte. */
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

static void check_readable(lua_State *L, const char *path, ak_file file) {
    const ak_script *script = ak_script_of(L);
    const ak_place top = {path, 1};
    if (file.reading == AK_TOO_LARGE) {
        lua_Integer budget = (lua_Integer)script->host->def.budgets.source;
        ak_raise_at(L, top,
                    lua_pushfstring(L, "the file is over the source budget of %I bytes", budget));
    }
    if (file.reading != AK_MISSING) return;
    if (!AK_HAS_FILES && !script->host->def.read_file)
        ak_raise_at(L, top, "this build of aimkit reads no files: give the world a read_file");
    if (strcmp(path, script->sources.path) == 0)
        ak_raise_at(L, top, "cannot read the file (is it missing?)");
    luaL_error(L, "require: cannot read %s (it looks beside the script, so copy stock ones there)",
               path);
}

void ak_push_chunk(lua_State *L, const char *path) {
    enum { MOST_FILES = 128 };
    ak_script *script = ak_script_of(L);
    if (script->sources.watched.count >= MOST_FILES)
        luaL_error(L, "require: over %d files", MOST_FILES);
    const char *chunk_name = lua_pushfstring(L, "@%s", path);
    const file_copy *own =
        script->sources.restarting ? find_copy(&script->sources.running, path) : NULL;
    ak_file file = own ? (ak_file){own->reading, own->text, own->size} : read_source(script, path);
    /* A file that is missing or faulty is watched too, so that mending it brings a reload. */
    if (file.reading == AK_READ_NO_MEMORY || !watch_file(script, path, file)) ak_raise_no_memory(L);
    ak_charge(L, AK_PRICE_READ + file.size / AK_SOURCE_BYTES_PER_INSTRUCTION);
    check_readable(L, path, file);
    file = without_preamble(file);
    ak_place place = {path, 1};
    const char *fault = encoding_fault(file);
    if (fault) ak_raise_at(L, place, fault);
    int result = luaL_loadbufferx(L, file.text, file.size, chunk_name, "t");
    if (result == LUA_ERRMEM) lua_error(L);
    if (result != LUA_OK) {
        const char *what = lua_isstring(L, -1) ? lua_tostring(L, -1) : "it is nested too deeply";
        ak_skip_place(&what, path, &place.line);
        ak_raise_at(L, place, lua_pushfstring(L, "%s%s", what, ak_syntax_advice(what)));
    }
    lua_remove(L, -2);
}
