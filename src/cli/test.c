/* aimkit test: loads each file in a Lua state of its own, and calls its tests within limits. */
#include <errno.h>
#include <lualib.h>

#include "cli/play.h"
#include "playtest/lua_file.h"

/* The limits on a test's own Lua. 200 million instructions take a second or two, and a gigabyte
 * holds the results of about two million shots. */
enum { MOST_MILLIONS = 200, MILLION = 1000000, MOST_MEMORY = 1 << 30 };

typedef struct test_count {
    int passed, failed;
} test_count;

typedef struct test_file {
    const char *path;
    file_bytes source;
    size_t memory; /* Bytes that the Lua state is using. */
    int millions;  /* Millions of instructions that the running test has used. */
    play_context context;
    test_count *count;
} test_file;

typedef struct test_case {
    int line; /* Where the test's function is defined. */
    int slot; /* The function's index in the list that list_cases makes. */
    const char *name;
} test_case;

/* ---- Calling Lua within limits ---- */

static test_file *file_of(lua_State *lua) {
    void *user;
    lua_getallocf(lua, &user);
    return user;
}

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    return lua_memory_resize(&((test_file *)user)->memory, MOST_MEMORY, block, old_size, new_size);
}

/* Past the limit, every instruction raises an error, so that a pcall cannot keep the loop going. */
static void count_instructions(lua_State *lua, lua_Debug *at) {
    test_file *file = file_of(lua);
    if (file->millions < MOST_MILLIONS) {
        file->millions++;
        return;
    }
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, 1);
    lua_getinfo(lua, "Sl", at);
    lua_pushfstring(
        lua, "%s:%d: the test runs for more than %d million instructions; is this loop endless?",
        at->short_src, at->currentline, MOST_MILLIONS);
    lua_error(lua);
}

/* A message handler that starts each error with the test file's whole path and line. A message from
 * assert has neither, and Lua cuts a long path short in other messages. */
static int locate_error(lua_State *lua) {
    const char *path = file_of(lua)->path, *text = luaL_tolstring(lua, 1, NULL);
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

/* Calls the function on top of the stack, with the limits and math.random reset, and leaves its
 * result or its error there. `line` is blamed if memory runs out. */
static bool call(test_file *file, lua_State *lua, int line) {
    lua_pushcfunction(lua, locate_error);
    lua_insert(lua, -2);
    lua_getfield(lua, LUA_REGISTRYINDEX, "randomseed");
    lua_pushinteger(lua, 0);
    lua_call(lua, 1, 0);
    file->millions = 0;
    file->context.seconds_played = 0;
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, MILLION);
    int status = lua_pcall(lua, 0, 1, -2);
    lua_sethook(lua, NULL, 0, 0);
    lua_remove(lua, -2);
    if (status != LUA_ERRMEM) return status == LUA_OK;
    lua_pop(lua, 1);
    lua_gc(lua, LUA_GCCOLLECT);
    lua_pushfstring(lua, "%s:%d: the test needs more than 1 GB of memory", file->path, line);
    return false;
}

/* ---- Running a file's tests ---- */

static void report_failure(test_file *file, const char *name, const char *why) {
    printf("FAIL %s\n     ", name);
    for (; *why; why++) {
        putchar(*why);
        if (*why == '\n') fputs("     ", stdout);
    }
    putchar('\n');
    file->count->failed++;
}

static void open_libraries(test_file *file, lua_State *lua) {
    luaL_openlibs(lua);
    lua_getglobal(lua, LUA_MATHLIBNAME);
    lua_getfield(lua, -1, "randomseed");
    lua_setfield(lua, LUA_REGISTRYINDEX, "randomseed");
    lua_getglobal(lua, LUA_LOADLIBNAME);
    lua_pushfstring(lua, "%s/?.lua", path_folder(file->path).text);
    lua_setfield(lua, -2, "path");
    lua_pop(lua, 2);
    play_register(lua, &file->context);
}

static void push_tests(test_file *file, lua_State *lua) {
    const char *place = lua_pushfstring(lua, "%s:1: ", file->path);
    load_lua(lua, file->source, lua_pushfstring(lua, "@%s", file->path), place);
    if (!call(file, lua, 1)) lua_error(lua);
    if (!lua_istable(lua, -1)) lua_newtable(lua);
}

static int compare_cases(const void *a, const void *b) {
    const test_case *first = a, *second = b;
    return first->line != second->line ? first->line - second->line
                                       : strcmp(first->name, second->name);
}

/* Lists the functions of the table on top of the stack, in the order of the file. It pushes two
 * values: a table with each function at [slot] and its name at [-slot], and the returned array. */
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

static int last_line(file_bytes source) {
    int line = 1;
    for (size_t i = 0; i + 1 < source.size; i++) line += source.data[i] == '\n';
    return line;
}

/* Runs the test on top of the stack, and leaves there its result or the reason that it failed. */
static bool passes(test_file *file, lua_State *lua, const test_case *test) {
    if (!call(file, lua, test->line)) return false;
    if (!lua_isboolean(lua, -1) || lua_toboolean(lua, -1)) return true;
    lua_pop(lua, 1);
    lua_pushfstring(lua, "%s:%d: the test returned false; use assert(...) to check a claim",
                    file->path, test->line);
    return false;
}

static int run_tests(lua_State *lua) {
    test_file *file = file_of(lua);
    open_libraries(file, lua);
    push_tests(file, lua);
    int count = 0;
    const test_case *cases = list_cases(lua, &count);
    if (count == 0)
        luaL_error(lua,
                   "%s:%d: a test file must return a table of functions, as in: return { [\"a "
                   "claim\"] = function() ... end }",
                   file->path, last_line(file->source));
    for (const test_case *test = cases; test < cases + count; test++) {
        lua_rawgeti(lua, -2, test->slot);
        if (passes(file, lua, test)) {
            printf("ok   %s\n", test->name);
            file->count->passed++;
        } else {
            report_failure(file, test->name, lua_tostring(lua, -1));
        }
        lua_pop(lua, 1);
        (void)fflush(stdout);
    }
    return 0;
}

/* Prints a line for each test. A file that gives no tests counts as one failed test. */
static void run_file(const char *path, const stock_folders *stock, test_count *count) {
    test_file file = {path, file_read(path), .context = {path, stock, 0}, .count = count};
    if (!file.source.data) {
        message_text why;
        fail(&why, "%s: cannot open it: %s", path, strerror(errno));
        report_failure(&file, path, why.text);
        return;
    }
    lua_State *lua = cli_need(lua_newstate(allocate, &file));
    lua_pushcfunction(lua, run_tests);
    if (lua_pcall(lua, 0, 0, 0) != LUA_OK) report_failure(&file, path, lua_tostring(lua, -1));
    lua_close(lua);
    bytes_free(&file.source);
}

/* ---- The subcommand ---- */

static cli_exit run_test(const command_line *call) {
    if (call->file_count == 0) {
        cli_complain("name a test file: a Lua file that returns a table of functions");
        return CLI_WRONG_CALL;
    }
    test_count count = {0};
    for (size_t i = 0; i < call->file_count; i++) run_file(call->files[i], &call->stock, &count);
    printf("%d passed, %d failed\n", count.passed, count.failed);
    return count.failed > 0 ? CLI_FAULT : CLI_OK;
}

const subcommand test_subcommand = {
    .use = FOR_TEST,
    .name = "test",
    .arguments = "FILE.lua...",
    .summary = "Run tests that keep your enemies as they were tuned.",
    .description = "Each file returns a table of functions. They call play{ scene = FILE },\n"
                   "play{ recording = FILE } or play{ behaviour = FILE, trace = FILE }, and\n"
                   "assert what they like of each behaviour's hit_rate and shots.",
    .example = "aimkit test enemies_test.lua",
    .run = run_test,
};
