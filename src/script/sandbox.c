/* Lua's standard library, as a script gets it. Each function that could escape the budgets, or give
 * different results on different runs or machines, is replaced or guarded here. lua/environment.lua
 * adds table.sort, and chooses which names of `math`, `string` and `table` a script sees. */
#include <lualib.h>
#include <string.h>

#include "math/trig.h"
#include "script/budgets.h"
#include "script/script_internal.h"

/* Replaces each named function of the table on top with our own version, its "guard". The original
 * becomes the guard's one upvalue, for call_original. */
static void wrap_functions(lua_State *L, const luaL_Reg *guards) {
    for (; guards->name; guards++) {
        lua_getfield(L, -1, guards->name);
        lua_pushcclosure(L, guards->func, 1);
        lua_setfield(L, -2, guards->name);
    }
}

/* Called from a guard: runs the original function on the guard's arguments. */
static int call_original(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

/* The guard of a function that looks into a table raw, and so would find a preview's stand-in
 * empty. */
static int raw_access(lua_State *L) {
    ak_fill_stand_in(L, 1);
    return call_original(L);
}

/* ---- next and pairs ----
 * Lua's own order depends on a random seed and on addresses. Ours is numbers, then strings, then
 * booleans, and last any other keys, which can only go by address. */

static int rank_of_type(int type) {
    return type == LUA_TNUMBER ? 0 : (type == LUA_TSTRING ? 1 : (type == LUA_TBOOLEAN ? 2 : 3));
}

bool ak_key_precedes(lua_State *L, int a, int b) {
    int type = lua_type(L, a), rank = rank_of_type(type), other = rank_of_type(lua_type(L, b));
    if (rank != other) return rank < other;
    if (type == LUA_TNUMBER) return lua_compare(L, a, b, LUA_OPLT);
    if (type == LUA_TBOOLEAN) return lua_toboolean(L, a) < lua_toboolean(L, b);
    if (type != LUA_TSTRING) return (uintptr_t)lua_topointer(L, a) < (uintptr_t)lua_topointer(L, b);
    size_t m = 0, n = 0;
    const char *first = lua_tolstring(L, a, &m), *second = lua_tolstring(L, b, &n);
    int order = memcmp(first, second, m < n ? m : n);
    return order != 0 ? order < 0 : m < n;
}

/* The overhead allows for keys that are long strings, and for a table's empty slots. */
static void charge_for_keys(lua_State *L, size_t comparisons) {
    const ak_largest *largest = &ak_script_of(L)->usage.largest;
    ak_charge(L, comparisons * AK_PRICE_KEY);
    ak_charge_overhead(L, comparisons * (largest->string / 1024) +
                              largest->block / AK_BYTES_PER_EMPTY_STEP);
}

/* Walks the whole table to find the least key that comes after the given key. */
static int ordered_next(lua_State *L) {
    enum { TABLE = 1, AFTER, BEST, KEY };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    ak_fill_stand_in(L, TABLE);
    lua_settop(L, AFTER);
    lua_settop(L, KEY);
    size_t count = 0;
    for (; lua_next(L, TABLE); count++) {
        lua_pop(L, 1);
        if (!lua_isnil(L, AFTER) && !ak_key_precedes(L, AFTER, KEY)) continue;
        if (lua_isnil(L, BEST) || ak_key_precedes(L, KEY, BEST)) lua_copy(L, KEY, BEST);
    }
    charge_for_keys(L, count);
    if (lua_isnil(L, BEST)) return 1;
    lua_pushvalue(L, BEST);
    lua_rawget(L, TABLE);
    return 2;
}

static bool entry_precedes(lua_State *L, int list, lua_Integer a, lua_Integer b) {
    lua_rawgeti(L, list, a);
    lua_rawgeti(L, list, b);
    bool precedes = ak_key_precedes(L, -2, -1);
    lua_pop(L, 2);
    return precedes;
}

static void swap_entries(lua_State *L, int list, lua_Integer a, lua_Integer b) {
    lua_rawgeti(L, list, a);
    lua_rawgeti(L, list, b);
    lua_rawseti(L, list, a);
    lua_rawseti(L, list, b);
}

static void sift_down(lua_State *L, int list, lua_Integer at, lua_Integer count) {
    for (lua_Integer child = 2 * at; child <= count; at = child, child *= 2) {
        if (child < count && entry_precedes(L, list, child, child + 1)) child++;
        if (!entry_precedes(L, list, at, child)) return;
        swap_entries(L, list, at, child);
    }
}

/* A heap sort, or no sort if the keys are just 1 to n. The charge is worked out from the number of
 * keys, since the real number of comparisons depends on the order in which Lua stored them. */
int ak_lua_sorted_keys(lua_State *L) {
    enum { TABLE = 1, LIST };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    ak_fill_stand_in(L, TABLE);
    lua_settop(L, TABLE);
    lua_newtable(L);
    lua_Integer count = 0;
    lua_Integer highest = 0;
    bool is_list = true, in_order = true;
    for (lua_pushnil(L); lua_next(L, TABLE); lua_rawseti(L, LIST, ++count)) {
        lua_Integer key = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
        in_order = in_order && key == count + 1;
        is_list = is_list && key > 0;
        if (key > highest) highest = key;
        lua_copy(L, -2, -1);
    }
    is_list = is_list && highest == count;
    size_t comparisons = (size_t)count;
    for (lua_Integer left = is_list ? 0 : count; left > 1; left /= 2) comparisons += (size_t)count;
    charge_for_keys(L, comparisons);
    for (lua_Integer n = 1; is_list && !in_order && n <= count; n++) {
        lua_pushinteger(L, n);
        lua_rawseti(L, LIST, n);
    }
    if (is_list) return 1;
    for (lua_Integer at = count / 2; at >= 1; at--) sift_down(L, LIST, at, count);
    for (lua_Integer last = count; last > 1; last--) {
        swap_entries(L, LIST, 1, last);
        sift_down(L, LIST, 1, last - 1);
    }
    return 1;
}

/* The iterator of `pairs`. It skips keys that the loop has removed since the list was made. */
static int next_pair(lua_State *L) {
    const int table = lua_upvalueindex(1), keys = lua_upvalueindex(2), done = lua_upvalueindex(3);
    for (lua_Integer at = lua_tointeger(L, done) + 1;; at++) {
        lua_pushinteger(L, at);
        lua_replace(L, done);
        if (lua_rawgeti(L, keys, at) == LUA_TNIL) return 1;
        lua_pushvalue(L, -1);
        if (lua_rawget(L, table) != LUA_TNIL) return 2;
        lua_pop(L, 2);
    }
}

static int ordered_pairs(lua_State *L) {
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    ak_lua_sorted_keys(L);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, next_pair, 3);
    return 1;
}

/* ---- tostring and print ---- */

const char *ak_push_text(lua_State *L, int index) {
    index = lua_absindex(L, index);
    ak_charge(L, AK_PRICE_TEXT);
    /* Nil, booleans, numbers and strings are the types that come before LUA_TTABLE. */
    if (lua_type(L, index) < LUA_TTABLE) return luaL_tolstring(L, index, NULL);
    if (luaL_getmetafield(L, index, "__tostring") != LUA_TNIL) {
        lua_pop(L, 1);
        return luaL_tolstring(L, index, NULL);
    }
    if (lua_isuserdata(L, index) && luaL_getmetafield(L, index, "__name"))
        return lua_tostring(L, -1);
    return lua_pushstring(L, luaL_typename(L, index));
}

static int sandbox_tostring(lua_State *L) {
    luaL_checkany(L, 1);
    ak_push_text(L, 1);
    return 1;
}

enum { DEEPEST_SHOWN = 3, MOST_SHOWN = 100 }; /* Levels of tables, and entries in each table. */

/* The text of a table's contents, which is cut short when it is full. */
typedef struct contents {
    char text[1000];
    size_t size;
} contents;

static void add_shown(contents *shown, const char *text) {
    while (*text && shown->size < sizeof shown->text) shown->text[shown->size++] = *text++;
}

/* Copies a table's entries into the table on top of the stack. Returns false if there are too many
 * to show. */
static bool gather_entries(lua_State *L, int table) {
    int count = 0, all = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, table); lua_rawset(L, all)) {
        if (++count > MOST_SHOWN) return false;
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
    return true;
}

/* If `table` is a `self`, copies its params into the table on top of the stack. They are found
 * through its metatable: the defaults are copied first, so that any overrides replace them. */
static void gather_params(lua_State *L, int table) {
    int all = lua_gettop(L);
    bool ours = luaL_getmetafield(L, table, "__metatable") == LUA_TSTRING &&
                strcmp(lua_tostring(L, -1), "self") == 0;
    if (ours && luaL_getmetafield(L, table, "__index") == LUA_TTABLE) {
        int values = lua_gettop(L);
        if (luaL_getmetafield(L, values, "__index") == LUA_TTABLE) {
            lua_pushvalue(L, all);
            gather_entries(L, values + 1);
        }
        lua_pushvalue(L, all);
        gather_entries(L, values);
    }
    lua_settop(L, all);
}

static void show_value(lua_State *L, int index, int depth, contents *shown);

static void show_entries(lua_State *L, int table, int depth, contents *shown) {
    lua_pushcfunction(L, ak_lua_sorted_keys);
    lua_pushvalue(L, table);
    lua_call(L, 1, 1);
    int keys = lua_gettop(L), key = keys + 1;
    for (lua_Integer n = 1; shown->size < sizeof shown->text && lua_rawgeti(L, keys, n); n++) {
        if (n > 1) add_shown(shown, ", ");
        if (lua_type(L, key) == LUA_TSTRING) {
            add_shown(shown, lua_tostring(L, key));
            add_shown(shown, " = ");
        } else if (!lua_isinteger(L, key) || lua_tointeger(L, key) != n) {
            add_shown(shown, "[");
            show_value(L, key, DEEPEST_SHOWN, shown);
            add_shown(shown, "] = ");
        }
        lua_rawget(L, table);
        show_value(L, key, depth + 1, shown);
        lua_settop(L, keys);
    }
}

static void show_value(lua_State *L, int index, int depth, contents *shown) {
    int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (lua_istable(L, index)) {
        ak_fill_stand_in(L, index);
        lua_newtable(L);
        gather_params(L, index);
        bool fits = depth < DEEPEST_SHOWN && gather_entries(L, index);
        add_shown(shown, fits ? "{" : "{...");
        if (fits) show_entries(L, top + 1, depth, shown);
        add_shown(shown, "}");
    } else {
        const char *quote = lua_type(L, index) == LUA_TSTRING ? "\"" : "";
        add_shown(shown, quote);
        add_shown(shown, ak_push_text(L, index));
        add_shown(shown, quote);
    }
    lua_settop(L, top);
}

int ak_lua_table_contents(lua_State *L) {
    contents shown = {.size = 0};
    show_value(L, 1, 0, &shown);
    if (shown.size == sizeof shown.text) memset(shown.text + shown.size - 3, '.', 3);
    lua_pushlstring(L, shown.text, shown.size);
    return 1;
}

/* Pushes the text that `print` shows for a value: for a table with no __tostring, its contents. */
static void push_printed(lua_State *L, int index) {
    bool has_text = luaL_getmetafield(L, index, "__tostring") != LUA_TNIL;
    if (has_text) lua_pop(L, 1);
    if (has_text || !lua_istable(L, index)) {
        ak_push_text(L, index);
        return;
    }
    lua_pushcfunction(L, ak_lua_table_contents);
    lua_pushvalue(L, index);
    ak_call_at_flat_price(L, 1, 1);
}

static int sandbox_print(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, '\t');
        push_printed(L, i);
        luaL_addvalue(&line);
    }
    ak_charge_verb(L, AK_PRICE_PRINT + luaL_bufflen(&line));
    luaL_pushresult(&line);
    const ak_script *script = ak_script_of(L);
    const char *text = lua_tostring(L, -1);
    ak_place here = ak_place_here(L);
    ak_host_log(script->host,
                (aim_message){AIM_LOG_PRINT, text, here.path, here.line, text, script->behaviour});
    return 0;
}

/* ---- The other base functions ---- */

/* If the error on top of the stack begins with a line of aimkit's own Lua, drops that beginning. */
static void hide_own_place(lua_State *L) {
    if (lua_type(L, -1) != LUA_TSTRING) return;
    size_t size = 0;
    const char *message = lua_tolstring(L, -1, &size), *rest = ak_skip_own_place(message);
    if (rest == message) return;
    lua_pushlstring(L, rest, size - (size_t)(rest - message));
    lua_replace(L, -2);
}

/* Calls the function at a stack index on the values above it, and returns whether it succeeded. A
 * lack of memory or a broken budget is raised again, so no script can catch those. */
static bool call_catching(lua_State *L, int function) {
    ak_usage *usage = &ak_script_of(L)->usage;
    bool was_at_flat_price = usage->at_flat_price;
    int result = lua_pcall(L, lua_gettop(L) - function, LUA_MULTRET, 0);
    usage->at_flat_price = was_at_flat_price; /* An error may have cut a flat-price call short. */
    if (result == LUA_ERRMEM) lua_error(L);
    luaL_checkstack(L, 2, NULL);
    ak_charge(L, AK_PRICE_PCALL);
    if (result != LUA_OK) hide_own_place(L);
    return result == LUA_OK;
}

static int safe_pcall(lua_State *L) {
    luaL_checkany(L, 1);
    lua_pushboolean(L, call_catching(L, 1));
    lua_insert(L, 1);
    return lua_gettop(L);
}

/* The handler runs once the stack has unwound, as an ordinary call that the hook can count. */
static int safe_xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 1);
    lua_copy(L, 2, 1);
    lua_replace(L, 2);
    bool ok = call_catching(L, 2);
    if (!ok) {
        lua_pushvalue(L, 1);
        lua_insert(L, 2);
        call_catching(L, 2);
    }
    lua_pushboolean(L, ok);
    lua_replace(L, 1);
    return lua_gettop(L);
}

/* No hook runs inside __gc, and what __mode drops depends on when the collector runs. */
static int safe_setmetatable(lua_State *L) {
    static const char *const refused[] = {"__gc", "__mode"};
    ak_fill_stand_in(L, 1);
    ak_fill_stand_in(L, 2);
    for (int i = 0; i < 2 && lua_istable(L, 2); i++) {
        lua_pushstring(L, refused[i]);
        if (lua_rawget(L, 2) != LUA_TNIL)
            luaL_error(L, "%s is not available in a behaviour", refused[i]);
        lua_pop(L, 1);
    }
    return call_original(L);
}

/* Parsing a long string is slower than the comparison that every instruction is charged for. */
static int charged_tonumber(lua_State *L) {
    if (lua_type(L, 1) == LUA_TSTRING)
        ak_charge_overhead(L, lua_rawlen(L, 1) / AK_BYTES_PER_INSTRUCTION);
    return call_original(L);
}

/* ---- string and table ----
 * These functions loop in C, where no hook runs, so each is charged by the size of its job. */

/* The count is a double because a script can ask for more steps than a size_t holds. */
static void charge_steps(lua_State *L, double steps) {
    ak_charge(L, steps < (double)(SIZE_MAX / 2) ? (size_t)ak_max(steps, 0) : SIZE_MAX / 2);
}

static int charged_rep(lua_State *L) {
    size_t piece = 0, separator = 0;
    luaL_checklstring(L, 1, &piece);
    luaL_optlstring(L, 3, "", &separator);
    charge_steps(L, (double)luaL_checkinteger(L, 2) * (0.5 + (double)(piece + separator) / 32));
    return call_original(L);
}

static int charged_byte(lua_State *L) {
    int count = call_original(L);
    luaL_checkstack(L, 2, NULL);
    charge_steps(L, count);
    return count;
}

/* Tables and functions are turned into text first, since %s would show their addresses. */
static int charged_format(lua_State *L) {
    size_t size = 0;
    const char *format = luaL_checklstring(L, 1, &size), *end = format + size;
    charge_steps(L, (double)size + AK_PRICE_FORMAT * (double)lua_gettop(L));
    for (const char *at = format; at < end && (at = memchr(at, '%', (size_t)(end - at))); at++) {
        at += 1 + strspn(at + 1, "-+ #0123456789.");
        if (*at == 'p') luaL_error(L, "%%p is not available in a behaviour: addresses vary");
    }
    for (int i = 2; i <= lua_gettop(L); i++) {
        if (lua_type(L, i) < LUA_TTABLE) continue;
        ak_push_text(L, i);
        lua_replace(L, i);
    }
    return call_original(L);
}

/* The length of argument 1. A table with __len is refused: it could give a short length here and a
 * huge one to the function that is being guarded. */
static double plain_length(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    if (ak_is_stand_in(L, 1)) return (double)luaL_len(L, 1);
    if (luaL_getmetafield(L, 1, "__len") != LUA_TNIL) {
        luaL_error(L, "table functions do not take a table with __len in a behaviour");
    }
    return (double)lua_rawlen(L, 1);
}

static double index_or(lua_State *L, int argument, double fallback) {
    return lua_isnoneornil(L, argument) ? fallback : (double)luaL_checkinteger(L, argument);
}

/* Charges for the elements from `first` to `last`, and calls the original function. Two huge
 * indexes that are far apart can round to the same double, so the rounding is charged for too. */
static int charged_range(lua_State *L, double first, double last) {
    charge_steps(L, AK_PRICE_ELEMENT * (last - first + 1) + fabs(last) * 0x1p-50);
    return call_original(L);
}

static int charged_insert(lua_State *L) {
    double length = plain_length(L);
    return charged_range(L, lua_gettop(L) > 2 ? ak_max(index_or(L, 2, 1), 1) : length, length);
}

static int charged_remove(lua_State *L) {
    double length = plain_length(L);
    return charged_range(L, ak_max(index_or(L, 2, length), 1), length);
}

/* For a function that takes optional first and last indexes, starting at this argument. */
static int charged_span(lua_State *L, int first_argument) {
    double length = plain_length(L), first = index_or(L, first_argument, 1);
    return charged_range(L, first, index_or(L, first_argument + 1, length));
}

static int charged_move_or_unpack(lua_State *L) {
    return charged_span(L, 2);
}

static int charged_concat(lua_State *L) {
    return charged_span(L, 3);
}

/* ---- math ----
 * The C library's results differ between platforms in their last bits, and ours do not. */

#define MATH_FUNCTION(name, expression)                                                            \
    static int name(lua_State *L) {                                                                \
        double x = luaL_checknumber(L, 1);                                                         \
        lua_pushnumber(L, expression);                                                             \
        return 1;                                                                                  \
    }

MATH_FUNCTION(portable_sin, ak_sincos(x).sin)
MATH_FUNCTION(portable_cos, ak_sincos(x).cos)
MATH_FUNCTION(portable_tan, ak_sincos(x).sin / ak_sincos(x).cos)
MATH_FUNCTION(portable_asin, ak_asin(x))
MATH_FUNCTION(portable_acos, ak_acos(x))
MATH_FUNCTION(portable_atan, ak_atan2(x, luaL_optnumber(L, 2, 1)))
MATH_FUNCTION(portable_exp, ak_exp(x))

/* A whole power of the base gives a whole number, as scripts that count digits expect. */
static double log_to_base(double x, double base) {
    double result = ak_log(x) / ak_log(base), whole = floor(result + 0.5), power = 1;
    if (!(whole >= 0 && whole <= 64)) return result;
    for (int i = 0; i < (int)whole; i++) power *= base;
    return power == x ? whole : result;
}

MATH_FUNCTION(portable_log,
              lua_isnoneornil(L, 2) ? ak_log(x) : log_to_base(x, luaL_checknumber(L, 2)))

/* math.random draws from the same stream as shot:random, so that replays agree. */
static int keyed_random(lua_State *L) {
    double draw = ak_next_draw(ak_script_of(L));
    int count = lua_gettop(L);
    if (count == 0) {
        lua_pushnumber(L, draw);
        return 1;
    }
    lua_Integer low = count > 1 ? luaL_checkinteger(L, 1) : 1;
    lua_Integer high = luaL_checkinteger(L, count > 1 ? 2 : 1);
    luaL_argcheck(L, low <= high, count > 1 ? 2 : 1, "interval is empty");
    lua_Unsigned span = (lua_Unsigned)high - (lua_Unsigned)low;
    lua_Unsigned step = (lua_Unsigned)(draw * ((double)span + 1));
    lua_pushinteger(L, (lua_Integer)((lua_Unsigned)low + (step < span ? step : span)));
    return 1;
}

/* ---- Putting the library together ---- */

/* Opens one of Lua's libraries with its guards, as a field of the table on top of the stack. It
 * also becomes a real global, for aimkit's own Lua. */
static void add_library(lua_State *L, const char *name, lua_CFunction open,
                        const luaL_Reg *guards) {
    lua_pushcfunction(L, open);
    lua_call(L, 0, 1);
    wrap_functions(L, guards);
    lua_pushvalue(L, -1);
    lua_setglobal(L, name);
    lua_setfield(L, -2, name);
}

void ak_push_sandbox(lua_State *L) {
    static const char *const kept[] = {
        "_VERSION", "assert", "error",  "getmetatable", "ipairs",   "rawequal", "rawget",
        "rawlen",   "rawset", "select", "setmetatable", "tonumber", "type"};
    static const luaL_Reg replaced[] = {{"next", ordered_next},
                                        {"pairs", ordered_pairs},
                                        {"pcall", safe_pcall},
                                        {"xpcall", safe_xpcall},
                                        {"print", sandbox_print},
                                        {"tostring", sandbox_tostring},
                                        {NULL, NULL}};
    static const luaL_Reg raw_guards[] = {{"getmetatable", raw_access}, {"next", raw_access},
                                          {"rawget", raw_access},       {"rawlen", raw_access},
                                          {"rawset", raw_access},       {NULL, NULL}};
    static const luaL_Reg base_guards[] = {
        {"setmetatable", safe_setmetatable}, {"tonumber", charged_tonumber}, {NULL, NULL}};
    static const luaL_Reg string_guards[] = {
        {"rep", charged_rep}, {"byte", charged_byte}, {"format", charged_format}, {NULL, NULL}};
    static const luaL_Reg table_guards[] = {
        {"insert", charged_insert},       {"remove", charged_remove},
        {"move", charged_move_or_unpack}, {"unpack", charged_move_or_unpack},
        {"concat", charged_concat},       {NULL, NULL}};
    static const luaL_Reg portable_math[] = {{"sin", portable_sin},    {"cos", portable_cos},
                                             {"tan", portable_tan},    {"asin", portable_asin},
                                             {"acos", portable_acos},  {"atan", portable_atan},
                                             {"exp", portable_exp},    {"log", portable_log},
                                             {"random", keyed_random}, {NULL, NULL}};
    /* The state's real globals are for aimkit's own Lua alone. No script is given a way to them. */
    lua_pushcfunction(L, luaopen_base);
    lua_call(L, 0, 0);
    lua_pushglobaltable(L);
    wrap_functions(L, raw_guards);
    lua_pop(L, 1);
    luaL_newlib(L, replaced);
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++) {
        lua_getglobal(L, kept[i]);
        lua_setfield(L, -2, kept[i]);
    }
    wrap_functions(L, base_guards);
    add_library(L, "math", luaopen_math, portable_math);
    add_library(L, "string", luaopen_string, string_guards);
    add_library(L, "table", luaopen_table, table_guards);
}
