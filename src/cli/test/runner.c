/* Loads a test file in a Lua state of its own, and calls each of its functions within limits. */
#include "cli/test/runner.h"

#include <errno.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>
#include <string.h>

#include "cli/test/play.h"
#include "playtest/load_lua.h"
#include "playtest/lua_memory.h"

/* For each test's own Lua: a second or two, and some two million shots. */
enum { MOST_MILLIONS = 200, MILLION = 1000000, MOST_MEMORY = 1 << 30 };

typedef struct runner {
    const char *path;
    Bytes source;
    size_t memory;
    int millions; /* Of instructions, in this test. */
    play_context context;
    test_count *count;
} runner;

typedef struct test_case {
    int line, slot; /* Where it is in the file, and in the list of functions. */
    const char *name;
} test_case;

static runner *runner_of(lua_State *lua) {
    void *user;
    lua_getallocf(lua, &user);
    return user;
}

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    return lua_memory_resize(&((runner *)user)->memory, MOST_MEMORY, block, old_size, new_size);
}

/* Past the limit every instruction raises, so that a pcall cannot keep the loop going. */
static void count_instructions(lua_State *lua, lua_Debug *at) {
    runner *run = runner_of(lua);
    if (run->millions < MOST_MILLIONS) {
        run->millions++;
        return;
    }
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, 1);
    lua_getinfo(lua, "Sl", at);
    lua_pushfstring(
        lua, "%s:%d: the test runs for more than %d million instructions; is this loop endless?",
        at->short_src, at->currentline, MOST_MILLIONS);
    lua_error(lua);
}

/* Puts the test file's name and line before a message that lacks them, as assert's does. */
static int locate_error(lua_State *lua) {
    const char *path = runner_of(lua)->path, *text = luaL_tolstring(lua, 1, NULL);
    lua_Debug at;
    for (int level = 1; lua_getstack(lua, level, &at); level++) {
        lua_getinfo(lua, "Sl", &at);
        if (strcmp(at.source + 1, path) != 0) continue;
        size_t size = strlen(at.short_src);
        if (strncmp(text, at.short_src, size) == 0 && text[size] == ':')
            lua_pushfstring(lua, "%s%s", path, text + size);
        else
            lua_pushfstring(lua, "%s:%d: %s", path, at.currentline, text);
        break;
    }
    return 1;
}

static void report_failure(runner *run, const char *name, const char *why) {
    printf("FAIL %s\n     ", name);
    for (; *why; why++) {
        putchar(*why);
        if (*why == '\n') fputs("     ", stdout);
    }
    putchar('\n');
    run->count->failed++;
}

/* Calls the function on top, with fresh limits and random numbers. Leaves its result or error. */
static bool call(runner *run, lua_State *lua, int line) {
    lua_pushcfunction(lua, locate_error);
    lua_insert(lua, -2);
    lua_getfield(lua, LUA_REGISTRYINDEX, "randomseed");
    lua_pushinteger(lua, 0);
    lua_call(lua, 1, 0);
    run->millions = 0;
    run->context.seconds_played = 0;
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, MILLION);
    int status = lua_pcall(lua, 0, 1, -2);
    lua_sethook(lua, NULL, 0, 0);
    lua_remove(lua, -2);
    if (status != LUA_ERRMEM) return status == LUA_OK;
    lua_pop(lua, 1);
    lua_gc(lua, LUA_GCCOLLECT);
    lua_pushfstring(lua, "%s:%d: the test needs more than 1 GB of memory", run->path, line);
    return false;
}

static void open_libraries(runner *run, lua_State *lua) {
    luaL_openlibs(lua);
    lua_getglobal(lua, LUA_MATHLIBNAME);
    lua_getfield(lua, -1, "randomseed");
    lua_setfield(lua, LUA_REGISTRYINDEX, "randomseed");
    lua_getglobal(lua, LUA_LOADLIBNAME);
    lua_pushfstring(lua, "%s/?.lua", path_folder(run->path).text);
    lua_setfield(lua, -2, "path");
    lua_pop(lua, 2);
    play_register(lua, &run->context);
}

static void push_tests(runner *run, lua_State *lua) {
    const char *place = lua_pushfstring(lua, "%s:1: ", run->path);
    load_lua(lua, run->source, lua_pushfstring(lua, "@%s", run->path), place);
    if (!call(run, lua, 1)) lua_error(lua);
    if (!lua_istable(lua, -1)) lua_newtable(lua);
}

static int compare_cases(const void *a, const void *b) {
    const test_case *first = a, *second = b;
    return first->line != second->line ? first->line - second->line
                                       : strcmp(first->name, second->name);
}

/* From the table on top, pushes a list of its functions and their names, and then the cases. */
static test_case *list_cases(lua_State *lua, int *count) {
    int tests = lua_gettop(lua), list = tests + 1;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, tests); lua_settop(lua, list + 1)) {
        if (!lua_isfunction(lua, -1)) continue;
        lua_rawseti(lua, list, ++*count);
        luaL_tolstring(lua, -1, NULL);
        lua_rawseti(lua, list, -*count);
    }
    test_case *cases = lua_newuserdatauv(lua, (size_t)*count * sizeof *cases, 0);
    for (int slot = 1; slot <= *count; slot++) {
        lua_Debug function;
        lua_rawgeti(lua, list, slot);
        lua_getinfo(lua, ">S", &function);
        lua_rawgeti(lua, list, -slot);
        cases[slot - 1] = (test_case){function.linedefined, slot, lua_tostring(lua, -1)};
        lua_pop(lua, 1);
    }
    qsort(cases, (size_t)*count, sizeof *cases, compare_cases);
    return cases;
}

static int last_line(Bytes source) {
    int line = 1;
    for (size_t i = 0; i + 1 < source.size; i++) line += source.data[i] == '\n';
    return line;
}

/* Leaves its result, or why it failed. */
static bool passes(runner *run, lua_State *lua, const test_case *test) {
    if (!call(run, lua, test->line)) return false;
    if (!lua_isboolean(lua, -1) || lua_toboolean(lua, -1)) return true;
    lua_pop(lua, 1);
    lua_pushfstring(lua, "%s:%d: the test returned false; use assert(...) to check a claim",
                    run->path, test->line);
    return false;
}

static int run_file(lua_State *lua) {
    runner *run = runner_of(lua);
    open_libraries(run, lua);
    push_tests(run, lua);
    int count = 0;
    const test_case *cases = list_cases(lua, &count);
    if (count == 0)
        luaL_error(lua,
                   "%s:%d: a test file must return a table of functions, as in: return { [\"a "
                   "claim\"] = function() ... end }",
                   run->path, last_line(run->source));
    for (const test_case *test = cases; test < cases + count; test++) {
        lua_rawgeti(lua, -2, test->slot);
        if (passes(run, lua, test)) {
            printf("ok   %s\n", test->name);
            run->count->passed++;
        } else {
            report_failure(run, test->name, lua_tostring(lua, -1));
        }
        lua_pop(lua, 1);
        (void)fflush(stdout);
    }
    return 0;
}

void runner_run(const char *path, const Stock *stock, test_count *count) {
    runner run = {path, file_read(path), .context = {path, stock, 0}, .count = count};
    if (!run.source.data) {
        Message why;
        fail(&why, "%s: cannot open it: %s", path, strerror(errno));
        report_failure(&run, path, why.text);
        return;
    }
    lua_State *lua = cli_need(lua_newstate(allocate, &run));
    lua_pushcfunction(lua, run_file);
    if (lua_pcall(lua, 0, 0, 0) != LUA_OK) report_failure(&run, path, lua_tostring(lua, -1));
    lua_close(lua);
    bytes_free(&run.source);
}
