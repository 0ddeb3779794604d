/* Compiles one of a script's files. */
#include "script/reload/chunk.h"

#include <string.h>

#include "base/nearest.h"
#include "base/syntax_advice.h"
#include "script/prices.h"
#include "script/sandbox/meter.h"

enum { MOST_FILES = 128 };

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
    /* Lua knows its own message, and makes it LUA_ERRMEM. */
    lua_pushliteral(L, "not enough memory");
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
    if (file.reading == AK_READ_NO_MEMORY || !ak_sources_watch(sources, path, file))
        raise_no_memory(L);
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
        ak_raise_at(ak_diagnostics_of(L), L, path, line,
                    lua_pushfstring(L, "%s%s", what, ak_syntax_advice(what)));
    }
    lua_remove(L, -2);
    list_written_nils(L, path, file, nils);
}
