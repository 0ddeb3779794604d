/* Reads each turret's script, weapons, movement and health, and each wave's text and times. */
#include "playtest/scene/turret_table.h"

#include <stdlib.h>
#include <string.h>

#include "playtest/scene/weapon_table.h"

#define WAVE_PAUSE 2.

static Datum take_datum(Reader *reader) {
    lua_State *lua = reader->lua;
    if (lua_type(lua, -1) == LUA_TNUMBER) return number_datum(lua_tonumber(lua, -1));
    if (lua_isboolean(lua, -1)) return boolean_datum(lua_toboolean(lua, -1));
    if (!lua_isstring(lua, -1) || lua_rawlen(lua, -1) >= STRING_SIZE)
        reject(reader, "params", "must hold numbers, booleans and strings of up to 63 bytes");
    return string_datum(lua_tostring(lua, -1));
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const Value *)a)->name, ((const Value *)b)->name);
}

/* In order of name, since Lua's own order changes from one run to the next. */
static void read_params(Reader *reader, Values *params) {
    lua_State *lua = reader->lua;
    if (!push_field(reader, "params", LUA_TTABLE)) return;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING)
            reject(reader, "params", "must hold only name = value");
        if (!values_set(params, lua_tostring(lua, -2), take_datum(reader)))
            reject(reader, "params", "has over 32 names, or one of over 31 bytes");
    }
    lua_pop(lua, 1);
    qsort(params->at, (size_t)params->count, sizeof *params->at, compare_names);
}

static Path find_script(const Reader *reader, const char *name) {
    if (path_ends(name, ".lua")) return path_beside(reader->path, name);
    Path stock = path_of("%s/%s.lua", reader->behaviours, name);
    Path own = path_beside(reader->path, path_of("%s.lua", name).text);
    return !path_exists(stock.text) && path_exists(own.text) ? own : stock;
}

static void read_movement(Reader *reader, TurretDef *turret) {
    turret->speed = read_amount(reader, "speed", LEAST, MOST, turret->speed);
    read_patrol(reader, &turret->patrol);
    turret->chases = read_flag(reader, "chase", false);
    turret->keep_distance = read_amount(reader, "keep_distance", LEAST, MOST, 0);
    if ((turret->patrol.count > 0) + turret->chases + (turret->keep_distance > 0) > 1)
        reject(reader, "it", "can have only one of patrol, chase and keep_distance");
}

static void read_health(Reader *reader, TurretDef *turret) {
    turret->health = read_amount(reader, "health", 0, 1, 1);
    turret->drain = read_amount(reader, "drain", 0, 1, 0);
    turret->toughness = read_amount(reader, "toughness", LEAST, MOST, 1);
    turret->dies = read_flag(reader, "dies", true);
    turret->respawn = read_amount(reader, "respawn", 0, LONGEST, turret->respawn);
}

static void read_turret(Reader *reader) {
    static const char *const keys[] = {"at",     "behaviour", "weapon",        "weapons",
                                       "params", "radius",    "range",         "speed",
                                       "patrol", "chase",     "keep_distance", "health",
                                       "drain",  "toughness", "dies",          "respawn"};
    Scene *scene = &reader->scene;
    check_keys(reader, keys, COUNT(keys));
    if (scene->turret_count == MAX_TURRETS)
        reject_excess(reader, "all the turrets together", MAX_TURRETS);
    Path script = find_script(reader, read_string(reader, "behaviour", "lead"));
    TurretDef *turret = &scene->turrets[scene->turret_count++];
    *turret = turret_def(scene, script.text, read_place(reader));
    turret->wave = reader->wave;
    turret->radius = read_amount(reader, "radius", LEAST, widest_radius(reader), turret->radius);
    turret->range = read_amount(reader, "range", LEAST, MOST, turret->range);
    read_movement(reader, turret);
    read_health(reader, turret);
    read_weapon(reader, &turret->weapon);
    if (weapon_index(&turret->weapon) < 0) turret->custom = turret->weapon;
    read_tagged_weapons(reader, turret);
    read_params(reader, &turret->params);
}

static void read_wave(Reader *reader) {
    static const char *const keys[] = {"text", "pause", "seconds", "turrets"};
    check_keys(reader, keys, COUNT(keys));
    Wave *wave = &reader->scene.waves[reader->scene.wave_count++];
    read_line(reader, "text", wave->text, "");
    wave->pause = read_amount(reader, "pause", 0, LONGEST, WAVE_PAUSE);
    wave->seconds = read_amount(reader, "seconds", 0, LONGEST, INFINITY);
}

void read_waves(Reader *reader) {
    read_list(reader, "waves", MAX_WAVES, read_wave);
    read_line(reader, "start", reader->scene.start, "Move or shoot to start.");
    read_line(reader, "won", reader->scene.won, "You won.");
    read_line(reader, "lost", reader->scene.lost, "You lost.");
}

static void read_waves_turrets(Reader *reader) {
    reader->wave++;
    read_list(reader, "turrets", MAX_TURRETS, read_turret);
}

void read_turrets(Reader *reader) {
    read_list(reader, "turrets", MAX_TURRETS, read_turret);
    read_list(reader, "waves", MAX_WAVES, read_waves_turrets);
}
