/* Creates and destroys a script: its Lua state, with the bindings and aimkit's own Lua set up. */
#include <string.h>

#include "script/bind/bind_situation.h"
#include "script/budgets.h"

/* An allocator that refuses Lua's first request, and notes what type of object it was for. */
static void *note_first_request(void *user, void *block, size_t type, size_t size) {
    (void)block;
    (void)size;
    *(size_t *)user = type;
    return NULL;
}

/* An older Lua may have no lua_version, in which case that call would reach some other copy of Lua.
 * Only Lua 5.2 and later tell their allocator the type, and all of those have lua_version. */
bool ak_lua_is_right(void) {
    size_t type = 0;
    lua_newstate(note_first_request, &type);
    return type == LUA_TTHREAD && lua_version(NULL) == LUA_VERSION_NUM;
}

/* Returns the values for AK_STACK_SHOT, AK_STACK_GUN and AK_STACK_TARGET. */
static int set_up_state(lua_State *L) {
    ak_set_module_chargers(
        L, (ak_module_chargers){ak_charge_verb, ak_charge_overhead, ak_preview_keep_tracker});
    ak_open_vec(L);
    ak_open_tracker(L);
    ak_open_self_tables(L);
    ak_walk_open(L);
    ak_open_previews(L);
    ak_push_c_functions(L);
    ak_open_runtime(L);
    ak_open_situation(L);
    ak_open_numbers(L);
    ak_open_target(L);
    ak_open_weapon(L);
    ak_push_shot(L);
    ak_push_gun(L);
    ak_push_situation_member(L, "target");
    return 3;
}

static bool open_script(ak_script *script, const char *path) {
    script->log.fallback_line = 1;
    script->sources.path = ak_copy_text(&script->host->def.allocator, path, strlen(path));
    if (!script->sources.path || !ak_open_lua_state(script)) return false;
    if (ak_protected_run(script, set_up_state, NULL, 3, false) != AIM_OK) return false;
    lua_settop(script->lua, AK_STACK_SIZE);
    lua_rawgeti(script->lua, LUA_REGISTRYINDEX, script->tables.self_of);
    lua_replace(script->lua, AK_STACK_SELF_OF);
    return true;
}

ak_script *ak_script_create(ak_host *host, const char *path, aim_behaviour handle) {
    ak_script *script = ak_allocate_zeroed(&host->def.allocator, sizeof *script);
    if (!script) return NULL;
    script->host = host;
    script->behaviour = handle;
    if (open_script(script, path)) return script;
    ak_script_destroy(script);
    return NULL;
}

void ak_script_destroy(ak_script *script) {
    if (!script) return;
    ak_close_lua_state(script);
    ak_free_sources(script);
    ak_free_previews(script);
    ak_walk_free(&script->walk, &script->host->def.allocator);
    ak_free_numbers_read(script);
    ak_free(&script->host->def.allocator, script, sizeof *script);
}

const char *ak_script_name(const ak_script *script) {
    return script->sources.path;
}

aim_message ak_script_error(const ak_script *script) {
    const ak_message *error = &script->log.standing;
    return error->text[0] ? ak_message_fields(error) : (aim_message){0};
}
