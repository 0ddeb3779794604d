/* Reads, compiles and watches a script's files. Saves are noticed by content: editors replace files
 * in many ways, and sizes and timestamps miss some of them. */
#include <string.h>

#include "base/nearest.h"
#include "math/random.h"
#include "script/guard.h"

enum { MOST_FILES = 128, READ_COST = 2000 };

static ak_file read_source(ak_script *script, const char *path) {
    if (!script->source || strcmp(path, script->name) != 0) return ak_host_read(script->host, path);
    if (script->source_size > script->host->def.budgets.source)
        return (ak_file){AK_TOO_LARGE, "", 0};
    return (ak_file){AK_READ, script->source, script->source_size};
}

static uint64_t hash_of_file(ak_file file) {
    return ak_hash(file.reading, file.text, file.size);
}

bool ak_script_set_source(ak_script *script, const char *text, size_t size) {
    const aim_allocator *allocator = &script->host->def.allocator;
    char *copy = ak_copy_text(allocator, text, size);
    if (!copy) return false;
    ak_free(allocator, script->source, script->source_size + 1);
    script->source = copy;
    script->source_size = size;
    return true;
}

void ak_unwatch_all(ak_script *script) {
    const ak_watch *watches = script->watched.items;
    while (script->watched.count > 0) {
        ak_free_text(&script->host->def.allocator, watches[--script->watched.count].path);
    }
}

static bool watch_file(ak_script *script, const char *path, ak_file file) {
    const aim_allocator *allocator = &script->host->def.allocator;
    for (uint32_t i = 0; i < script->watched.count; i++) {
        if (strcmp(((ak_watch *)script->watched.items)[i].path, path) == 0) return true;
    }
    char *copy = ak_copy_text(allocator, path, strlen(path));
    ak_watch *watch = copy ? ak_array_push(&script->watched, allocator, sizeof *watch) : NULL;
    if (watch) *watch = (ak_watch){copy, hash_of_file(file)};
    if (!watch) ak_free_text(allocator, copy);
    return watch != NULL;
}

bool ak_script_poll(ak_script *script) {
    const ak_watch *watches = script->watched.items;
    uint64_t all = 0;
    bool changed = script->retry;
    for (uint32_t i = 0; i < script->watched.count; i++) {
        ak_file file = read_source(script, watches[i].path);
        if (file.reading == AK_READ_NO_MEMORY) return false;
        uint64_t hash = hash_of_file(file);
        changed |= hash != watches[i].loaded;
        all = ak_key(all, hash);
    }
    bool steady = all == script->polled;
    script->polled = all;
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
    ak_script_of(L)->meter.starved = true;
    lua_pushliteral(L,
                    "not enough memory"); /* Lua knows its own message, and makes it LUA_ERRMEM. */
    lua_error(L);
}

static void check_readable(lua_State *L, const char *path, ak_file file) {
    ak_script *script = ak_script_of(L);
    if (file.reading == AK_MISSING && strcmp(path, script->name) != 0) {
        luaL_error(L,
                   "require: cannot read %s (it looks beside the script, so copy stock ones there)",
                   path);
    }
    if (file.reading == AK_MISSING)
        ak_raise_at(L, path, 1, "cannot read the file (is it missing?)");
    if (file.reading == AK_TOO_LARGE) {
        lua_Integer budget = (lua_Integer)script->host->def.budgets.source;
        ak_raise_at(L, path, 1,
                    lua_pushfstring(L, "the file is over the source budget of %I bytes", budget));
    }
}

void ak_push_chunk(lua_State *L, const char *path) {
    ak_script *script = ak_script_of(L);
    if (script->watched.count >= MOST_FILES) luaL_error(L, "require: over %d files", MOST_FILES);
    const char *chunk_name = lua_pushfstring(L, "@%s", path);
    ak_file file = read_source(script, path);
    if (file.reading == AK_READ_NO_MEMORY || !watch_file(script, path, file)) raise_no_memory(L);
    ak_spend(L, READ_COST + file.size / 4);
    check_readable(L, path, file);
    file = without_preamble(file);
    const char *fault = encoding_fault(file);
    if (fault) ak_raise_at(L, path, 1, fault);
    int result = luaL_loadbufferx(L, file.text, file.size, chunk_name, "t");
    if (result == LUA_ERRMEM) lua_error(L);
    if (result != LUA_OK) {
        const char *what = lua_isstring(L, -1) ? lua_tostring(L, -1) : "it is nested too deeply";
        int line = 1;
        ak_skip_place(&what, path, &line);
        ak_raise_at(L, path, line, what);
    }
    lua_remove(L, -2);
}

static bool is_name_letter(char c) {
    return c == '_' || ak_is_digit(c) || ak_is_letter(c);
}

static bool defines_word(ak_file file, size_t at, const char *word) {
    size_t end = at + strlen(word);
    if (end == at || end > file.size || memcmp(file.text + at, word, end - at) != 0) return false;
    if (at > 0 && is_name_letter(file.text[at - 1])) return false;
    while (end < file.size && file.text[end] == ' ') end++;
    return end < file.size && (file.text[end] == '=' || file.text[end] == '(');
}

int ak_line_of(ak_script *script, const char *path, const char *word) {
    ak_file file = read_source(script, path);
    int line = 1, last = 1;
    bool in_comment = false;
    for (size_t at = 0; at < file.size; at++) {
        char c = file.text[at];
        in_comment = c != '\n' && (in_comment || (c == '-' && at > 0 && file.text[at - 1] == '-'));
        if (!in_comment && defines_word(file, at, word)) return line;
        if (c == '\n') line++;
        if ((unsigned char)c > ' ') last = line;
    }
    return last;
}
