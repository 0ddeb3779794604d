/* Scripts that would hang a game or use up its memory. The tests check that each is stopped, and
 * the benchmark measures how soon. */
#ifndef TESTS_RUNAWAYS_H
#define TESTS_RUNAWAYS_H

#include <stdio.h>

typedef struct runaway {
    const char *code;
    const char *says; /* Part of the error that must stop the code. */
} runaway;

#define LOOP "function() while true do end end"
#define FOREVER(code) "while true do " code " end"

static const runaway runaways[] = {
    {"while true do end", "budget"},
    {"::again:: goto again", "budget"},
    {"local function f() return 1 + f() end f()", "budget"},
    {"local function f() return f() end f()", "budget"},
    {"local function f(...) return f(1, ...) end f()", "budget"},
    {"local function f() pcall(f) pcall(f) end f()", "budget"},
    {"local t = setmetatable({}, {__index = function(t, k) return t[k] + 1 end}) print(t.x)",
     "overflow"},
    {FOREVER("pcall(" LOOP ")"), "budget"},
    {"do return pcall(" LOOP ") end", "budget"},
    {FOREVER("pcall(error, 'x')"), "budget"},
    {"xpcall(error, " LOOP ")", "budget"},
    {"xpcall(" LOOP ", " LOOP ")", "budget"},
    {"local c <close> = setmetatable({}, {__close = " LOOP "})", "budget"},
    {"local c <close> = setmetatable({}, {__close = " LOOP "}) while true do end", "budget"},
    {"error(setmetatable({}, {__tostring = " LOOP "}))", "a table value"},
    {"print(setmetatable({}, {__tostring = " LOOP "}))", "budget"},
    {"setmetatable({}, {__gc = " LOOP "})", "__gc is not available"},
    {"setmetatable({}, {__mode = 'k'})", "__mode is not available"},
    {"local s = 'x' " FOREVER("s = s .. s"), "budget"},
    {"local s = 'x' " FOREVER("s = s .. 'x'"), "budget"},
    {"local s = 'x' " FOREVER("pcall(function() s = s .. s end)"), "budget"},
    {"local a, b = ('x'):rep(2e5), ('x'):rep(2e5) " FOREVER("local _ = a <= b"), "budget"},
    {"local s = (' '):rep(2e5) " FOREVER("tonumber(s)"), "budget"},
    {"local t = {} " FOREVER("t[#t + 1] = {}"), "budget"},
    {"local t = {} " FOREVER("table.insert(t, 1, 0)"), "budget"},
    {"local t = {} for i = 1, 3e4 do t[-i] = i end for i = 1, 3e4 do t[-i] = nil end " FOREVER(
         "next(t)"),
     "budget"},
    {"string.rep('', 1e15)", "budget"},
    {"local _ = ('x'):rep(1e9)", "budget"},
    {FOREVER("string.format('%99.99f', 1e308)"), "budget"},
    {"table.move({}, 1, 1e15, 2)", "budget"},
    {"table.concat(setmetatable({}, {__index = type}), '', 1, 1e15)", "budget"},
    {"table.unpack({}, 1, 9e5)", "budget"},
    {"table.insert(setmetatable({}, {__len = function() return 1e15 end}), 1, 0)", "__len"},
    {"table.remove(setmetatable({}, {__len = function() return 1e15 end}), 1)", "__len"},
    {"table.sort(setmetatable({}, {__len = function() return 1e15 end, __index = rawlen}))",
     "budget"},
    {"table.sort({3, 2, 1}, " LOOP ")", "budget"},
    {"local _ = ('a'):rep(99):find(('a*'):rep(30) .. 'b')", "'string.find' is not available"},
    {"coroutine.wrap(" LOOP ")()", "'coroutine' is not available"},
    {"collectgarbage('stop')", "'collectgarbage' is not available"},
    {"load('\\27Lua')", "'load' is not available"},
    {FOREVER("print('spam')"), "budget"},
    {FOREVER("pcall(require, 'missing')"), "budget"},
    {FOREVER("pcall(function() return undefined end)"), "budget"},
    {FOREVER("require('aimkit').tracker()"), "budget"},
    {FOREVER("require('aimkit').intercept{speed = 1, position = {30, 0}, velocity = {0, 3e7}, "
             "turn_rate = 1e6}"),
     "budget"},
    {FOREVER("local _ = shot:miss(25).point"), "budget"},
    {FOREVER("local _ = shot:lag(1):guess():spare().flight_time"), "budget"},
    {FOREVER("local _ = shot.target.unset_number"), "budget"},
    {"local aimkit = require 'aimkit' aimkit.intercept(setmetatable({}, {__index = "
     "aimkit.intercept}))",
     "stack overflow (endless"},
    {"shot:run(B)", "overflow"},
    {NULL, NULL}};

enum { RUNAWAY_PLACES = 5 };

/* Puts the code on line 2: in :aim(), at the top level, or in one of the other callbacks. */
static inline void write_runaway(char *source, size_t size, const runaway *script, int place) {
    static const char *const openings[] = {"function B:aim(shot)", "do", "function B:init()",
                                           "function B:reloaded()", "function B:ended()"};
    snprintf(source, size, "local B = {aim = function() end} %s\n%s end return B", openings[place],
             script->code);
}

#endif
