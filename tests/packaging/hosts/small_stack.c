/* Runs scripts that recurse through C, on a thread with the 512 KB of stack that aimkit.h asks for.
 * Each must end in a script error, and leave the host a quarter of that stack. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "aimkit.h"

enum { PROMISED = 512 * 1024, ROOM = 8 * PROMISED, PAINT = 0x5a };

/* The body of a function f, which is every metamethod of the table t. */
static const char *const recursions[] = {
    "return ('%s'):format(t)",
    "return tostring(t)",
    "print(t)",
    "print({{t}}, setmetatable({}, {__tostring = f}))",
    "return table.concat(t, '', 1, 2)",
    "return table.unpack(t, 1, 2)",
    "table.insert(t, 1)",
    "table.move(t, 1, 2, 3)",
    "table.sort({2, 1}, f)",
    "assert(pcall(f))",
    "assert(xpcall(error, f))",
    "for _ in pairs(t) do end",
    "for _ in ipairs(t) do end",
    "for _ in f do end",
    "local c <close> = t",
    "return t.x + 1",
    "return t + 1",
    "return t .. 'x'",
    "return aimkit.vec(t)",
    "return aimkit.intercept(t)",
    "return aimkit.intercept(setmetatable({}, {__index = aimkit.intercept}))",
    "print(setmetatable({}, {__tostring = print}))",
    "return aimkit.predict(t)",
    "return aimkit.tracker(t)",
    "return aimkit.tracker():observe(0, t)",
    "shot:at(t)",
    "shot:mark(t)",
    "shot:run({aim = f})",
    "pcall(require, 'nested') return ('%s'):format(t)",
    "local _ = shot:guess():miss(1):spare().blocked return ('%s'):format(t)"};

/* The file "nested" is nested as deeply as Lua's compiler will go. */
static ptrdiff_t read_nested(void *user, const char *path, char *buffer, size_t capacity) {
    static const char opening[] = "local function f() ";
    const size_t each = sizeof opening - 1, size = 250 * each;
    (void)user, (void)path;
    for (size_t i = 0; i < size && i < capacity; i++) buffer[i] = opening[i % each];
    return (ptrdiff_t)size;
}

/* Returns NULL unless the script failed. */
static void *run_recursion(void *body) {
    char source[1024];
    snprintf(source, sizeof source,
             "local aimkit, t, shot = require 'aimkit' local function f() %s end\n"
             "t = setmetatable({}, {__tostring = f, __index = f, __newindex = f, __pairs = f,\n"
             "  __add = f, __concat = f, __close = f})\n"
             "return {aim = function(self, s) shot = s f() end}",
             (const char *)body);
    aim_world_def def = aim_default_world_def();
    def.read_file = read_nested;
    aim_world *world = aim_world_create(&def);
    aim_target_def target_def = aim_default_target_def();
    aim_target target = aim_target_create(world, &target_def);
    aim_shooter_def shooter_def = aim_default_shooter_def();
    shooter_def.weapon.speed = 20;
    shooter_def.behaviour = aim_behaviour_load_source(world, "deep.lua", source, strlen(source));
    bool loaded = !aim_behaviour_error(world, shooter_def.behaviour);
    aim_target_observe(world, target, (aim_vec3){30, 0, 0});
    aim_shooter shooter = aim_shooter_create(world, &shooter_def);
    aim_shot shot = aim_shooter_fire(world, shooter, target, (aim_pose){.pellets = 1});
    aim_world_destroy(world);
    return loaded && shot.status == AIM_SCRIPT_ERROR ? body : NULL;
}

/* The thread has room to spare, and the paint that is left shows how much of it was used. */
int main(void) {
    unsigned char *stack = aligned_alloc(65536, ROOM);
    int failures = !stack;
    for (size_t i = 0; stack && i < sizeof recursions / sizeof *recursions; i++) {
        pthread_attr_t attributes;
        pthread_t thread;
        void *failed = NULL;
        memset(stack, PAINT, ROOM);
        if (pthread_attr_init(&attributes) || pthread_attr_setstack(&attributes, stack, ROOM) ||
            pthread_create(&thread, &attributes, run_recursion, (void *)recursions[i]) ||
            pthread_join(thread, &failed)) {
            return 2;
        }
        size_t used = ROOM;
        while (used > 0 && stack[ROOM - used] == PAINT) used--;
        printf("%4zu KB  %s  %s\n", used / 1024, failed ? "error" : "NO ERROR", recursions[i]);
        failures += !failed || used > PROMISED - PROMISED / 4;
    }
    free(stack);
    return failures > 0;
}
