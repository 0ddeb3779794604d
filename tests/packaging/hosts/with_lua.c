/* A host with a Lua of its own, of any version, which it uses before and after aimkit's. */
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>

#include "aimkit.h"

static void print_message(void *user, aim_log_level level, const char *message) {
    (void)user;
    (void)level;
    puts(message);
}

/* The script divides as only Lua 5.3 on can, and has a <const> as only 5.4 can. */
static void fire(aim_world *world) {
    static const char script[] = "local angle <const> = 181 // 2\n"
                                 "return { aim = function(_, shot) shot:rotate(angle) end }";
    aim_target_def td = aim_default_target_def();
    aim_target target = aim_target_create(world, &td);
    aim_shooter_def sd = aim_default_shooter_def();
    sd.behaviour = aim_behaviour_load_source(world, "turn.lua", script, sizeof script - 1);
    sd.weapon.speed = 300;
    aim_shooter shooter = aim_shooter_create(world, &sd);
    aim_world_tick(world, 0);
    aim_target_observe(world, target, (aim_vec3){100, 0, 0});
    aim_shot shot = aim_shooter_fire(world, shooter, target, (aim_pose){.position = {0, 0, 0}});
    printf("status %d, north at %.0f\n", (int)shot.status, shot.velocity.y);
}

int main(void) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    if (luaL_dostring(L, "name = jit and 'LuaJIT' or _VERSION")) return 1;

    aim_world_def def = aim_default_world_def();
    def.log = print_message;
    aim_world *world = aim_world_create(&def);
    if (world) fire(world);
    aim_world_destroy(world);

    if (luaL_dostring(L, "print(('the host has %s'):format(name))")) return 1;
    lua_close(L);
    return 0;
}
