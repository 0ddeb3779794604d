/* Reads a scene from Lua: runs its source, and then checks and reads the table that it returns. */
#include "playtest/scene/scene_file.h"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdlib.h>
#include <string.h>

#include "base/names.h"
#include "playtest/lua_file.h"

#define MOST 1e12     /* The largest length, speed or health. */
#define LEAST 1e-9    /* The smallest length or speed, of those that must not be 0. */
#define LONGEST 1e6   /* The longest time, in seconds. */
#define SMALLEST 1e-3 /* The shortest side of a field. */

typedef struct scene_reader {
    lua_State *lua;
    const char *path;       /* Of the scene's file. */
    const char *behaviours; /* The folder of the stock behaviours. */
    file_bytes source;
    body_def *body; /* The body whose moves are being read. */
    char where[64]; /* Names the table being read, for messages: "turrets[2]: ", for example. */
    int wave;       /* The wave whose turrets are being read, from 1; or 0 for the scene's own. */
    scene_def scene;
} scene_reader;

/* ---- Typed fields ----
 * A read_ function reads from the table on top of the Lua stack, and leaves the table there. A
 * take_ function reads the value on top. A wrong field raises a Lua error that names the field. */

static void reject(scene_reader *reader, const char *key, const char *fault) {
    luaL_error(reader->lua, "%s%s %s", reader->where, key, fault);
}

static void reject_excess(scene_reader *reader, const char *key, int limit) {
    reject(reader, key, lua_pushfstring(reader->lua, "can hold at most %d", limit));
}

static bool has_field(scene_reader *reader, const char *key) {
    bool found = lua_getfield(reader->lua, -1, key) != LUA_TNIL;
    lua_pop(reader->lua, 1);
    return found;
}

/* Pushes and returns a text such as "must be a, b or c", where `start` is "must be". */
static const char *push_choices(scene_reader *reader, const char *start, const char *const *names,
                                int count) {
    lua_pushstring(reader->lua, start);
    for (int i = 0; i < count; i++) {
        lua_pushfstring(reader->lua, "%s%s",
                        i == 0          ? " "
                        : i < count - 1 ? ", "
                                        : " or ",
                        names[i]);
        lua_concat(reader->lua, 2);
    }
    return lua_tostring(reader->lua, -1);
}

static int index_of(const char *name, const char *const *names, int count) {
    for (int i = 0; i < count; i++)
        if (strcmp(name, names[i]) == 0) return i;
    return -1;
}

static void reject_key(scene_reader *reader, const char *key, const char *const *keys, int count) {
    ak_nearest nearest = ak_nearest_to(key);
    for (int i = 0; i < count; i++) ak_nearest_try(&nearest, keys[i]);
    reject(reader, key,
           nearest.best ? lua_pushfstring(reader->lua, "is not a key here%s",
                                          did_you_mean("", nearest.best).text)
                        : push_choices(reader, "is not a key here; use", keys, count));
}

/* Rejects a value that is not a table, and a table with any key but these. */
static void check_keys(scene_reader *reader, const char *const *keys, int count) {
    lua_State *lua = reader->lua;
    if (!lua_istable(lua, -1)) reject(reader, "it", "must be a table");
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "a bare value";
        if (index_of(key, keys, count) < 0) reject_key(reader, key, keys, count);
    }
}

/* Pushes a field and returns true, or pushes nothing if the table lacks the field. */
static bool push_field(scene_reader *reader, const char *key, int type) {
    int found = lua_getfield(reader->lua, -1, key);
    if (found == LUA_TNIL) lua_pop(reader->lua, 1);
    if (found != LUA_TNIL && found != type)
        reject(reader, key,
               lua_pushfstring(reader->lua, "must be a %s", lua_typename(reader->lua, type)));
    return found != LUA_TNIL;
}

/* The text lasts as long as the table does. */
static const char *read_string(scene_reader *reader, const char *key, const char *fallback) {
    if (!push_field(reader, key, LUA_TSTRING)) return fallback;
    const char *text = lua_tostring(reader->lua, -1);
    lua_pop(reader->lua, 1);
    return text;
}

static void read_line(scene_reader *reader, const char *key, char line[LINE_SIZE],
                      const char *fallback) {
    print_to(line, LINE_SIZE, "%s", read_string(reader, key, fallback));
}

/* Reads a string that must be one of `names`, and returns its index. */
static int read_choice(scene_reader *reader, const char *key, const char *const *names, int count,
                       int fallback) {
    int choice = index_of(read_string(reader, key, names[fallback]), names, count);
    if (choice < 0) reject(reader, key, push_choices(reader, "must be", names, count));
    return choice;
}

static bool read_flag(scene_reader *reader, const char *key, bool fallback) {
    if (!push_field(reader, key, LUA_TBOOLEAN)) return fallback;
    bool flag = lua_toboolean(reader->lua, -1);
    lua_pop(reader->lua, 1);
    return flag;
}

static double read_amount(scene_reader *reader, const char *key, double low, double high,
                          double fallback) {
    if (!push_field(reader, key, LUA_TNUMBER)) return fallback;
    double number = lua_tonumber(reader->lua, -1);
    lua_pop(reader->lua, 1);
    if (!(number >= low && number <= high)) {
        message_text range;
        fail(&range, "must be from %g to %g", low, high);
        reject(reader, key, range.text);
    }
    return number;
}

static int read_count(scene_reader *reader, const char *key, int low, int high, int fallback) {
    double count = read_amount(reader, key, low, high, fallback);
    if (count != floor(count)) reject(reader, key, "must be a whole number");
    return (int)count;
}

/* Pops a list of numbers. A value that is not a list of exactly `count` numbers gives NaN. */
static void take_numbers(scene_reader *reader, double *numbers, int count) {
    lua_State *lua = reader->lua;
    int top = lua_gettop(lua);
    bool fits = lua_istable(lua, top) && lua_rawlen(lua, top) == (lua_Unsigned)count;
    for (int i = 0; i < count; i++)
        numbers[i] =
            fits && lua_rawgeti(lua, top, i + 1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
    lua_settop(lua, top - 1);
}

/* Pops a list of two numbers, which must lie between `low` and `high`. */
static aim_vec3 take_pair(scene_reader *reader, const char *key, aim_vec3 low, aim_vec3 high) {
    double numbers[2];
    take_numbers(reader, numbers, 2);
    aim_vec3 pair = xy(numbers[0], numbers[1]);
    if (!(pair.x >= low.x && pair.x <= high.x && pair.y >= low.y && pair.y <= high.y)) {
        message_text range;
        fail(&range, "must be two numbers, from { %g, %g } to { %g, %g }", low.x, low.y, high.x,
             high.y);
        reject(reader, key, range.text);
    }
    return pair;
}

/* Pops a pair that must be on the field. */
static aim_vec3 take_place(scene_reader *reader, const char *key) {
    aim_vec3 corner = reader->scene.field.half;
    return take_pair(reader, key, ak_scale(corner, -1), corner);
}

/* Reads the table's `at`. */
static aim_vec3 read_place(scene_reader *reader) {
    lua_getfield(reader->lua, -1, "at");
    return take_place(reader, "at");
}

static void read_vector(scene_reader *reader, const char *key, aim_vec3 *vector) {
    double numbers[3];
    if (!has_field(reader, key)) return;
    lua_getfield(reader->lua, -1, key);
    take_numbers(reader, numbers, COUNT(numbers));
    if (isnan(numbers[0] + numbers[1] + numbers[2]))
        reject(reader, key, "must be three numbers, such as { 0, 0, -900 }");
    *vector = (aim_vec3){numbers[0], numbers[1], numbers[2]};
}

/* Every key is counted. So a list with a key other than 1, 2, 3... is later found to have a nil
 * entry, and is rejected. */
static int count_entries(scene_reader *reader, const char *key, int limit) {
    int count = 0;
    for (lua_pushnil(reader->lua); lua_next(reader->lua, -2); lua_pop(reader->lua, 1)) count++;
    if (count > limit) reject_excess(reader, key, limit);
    return count;
}

/* Calls `read_one` with each entry of the list on top of the stack in turn. */
static void read_list(scene_reader *reader, const char *key, int limit,
                      void (*read_one)(scene_reader *)) {
    if (!push_field(reader, key, LUA_TTABLE)) return;
    size_t outer = strlen(reader->where);
    for (int i = 1, count = count_entries(reader, key, limit); i <= count; i++) {
        print_to(reader->where + outer, sizeof reader->where - outer, "%s[%d]: ", key, i);
        lua_rawgeti(reader->lua, -1, i);
        read_one(reader);
        lua_pop(reader->lua, 1);
    }
    reader->where[outer] = '\0';
    lua_pop(reader->lua, 1);
}

static void read_patrol(scene_reader *reader, patrol_def *patrol) {
    if (!push_field(reader, "patrol", LUA_TTABLE)) return;
    patrol->count = count_entries(reader, "patrol", MAX_STOPS);
    for (int i = 0; i < patrol->count; i++) {
        lua_rawgeti(reader->lua, -1, i + 1);
        patrol->stops[i] = take_place(reader, "each place of patrol");
    }
    lua_pop(reader->lua, 1);
}

/* The largest radius that fits on the field. */
static double widest_radius(const scene_reader *reader) {
    return fmin(reader->scene.field.half.x, reader->scene.field.half.y);
}

/* ---- Weapons, each of which is the name of a stock weapon or a table ---- */

enum { MOST_PELLETS = 1024 }; /* The most that the library allows in a volley. */

#define FIELD(name)                                                                                \
    { #name, offsetof(aim_weapon, name) }

/* The keys of a weapon that are plain numbers of aim_weapon. */
static const struct {
    const char *name;
    size_t offset;
} NUMBERS[] = {
    FIELD(speed),     FIELD(flight_time), FIELD(apex),     FIELD(ground_speed), FIELD(thrust),
    FIELD(top_speed), FIELD(inherit),     FIELD(windup),   FIELD(muzzle),       FIELD(muzzle_left),
    FIELD(muzzle_up), FIELD(lifetime),    FIELD(radius),   FIELD(step),         FIELD(drag),
    FIELD(friction),  FIELD(damage),      FIELD(interval), FIELD(blast),
};

/* A weapon's other keys. */
static const char *const OTHERS[] = {"like", "hitscan",       "gravity",      "wind",
                                     "arc",  "integrator",    "pellets",      "burst",
                                     "rest", "bursts_at_aim", "passes_walls", "passes_bodies"};

static const char *const ARCS[] = {"low", "high"};
static const char *const INTEGRATORS[] = {"exact", "explicit", "semi-implicit"};

static scene_weapon read_stock(scene_reader *reader, const char *key) {
    const char *names[WEAPON_COUNT];
    for (int i = 0; i < WEAPON_COUNT; i++) names[i] = WEAPONS[i].name;
    return stock_weapon(read_choice(reader, key, names, WEAPON_COUNT, 0), reader->scene.field.unit);
}

/* A weapon has only one way to launch its shots. So a way that the table gives replaces the way of
 * the stock weapon that the table is `like`. */
static void read_launch(scene_reader *reader, aim_weapon *physics) {
    static const char *const ways[] = {"speed", "flight_time", "apex", "ground_speed"};
    bool replaced = read_flag(reader, "hitscan", false);
    for (int i = 0; i < COUNT(ways); i++) replaced |= has_field(reader, ways[i]);
    if (replaced) physics->speed = physics->flight_time = 0;
    physics->hitscan = read_flag(reader, "hitscan", physics->hitscan && !replaced);
}

static void read_physics(scene_reader *reader, aim_weapon *physics) {
    read_launch(reader, physics);
    for (int i = 0; i < COUNT(NUMBERS); i++) {
        double number = read_amount(reader, NUMBERS[i].name, -MOST, MOST, NAN);
        if (!isnan(number)) memcpy((char *)physics + NUMBERS[i].offset, &number, sizeof number);
    }
    read_vector(reader, "gravity", &physics->gravity);
    read_vector(reader, "wind", &physics->wind);
    physics->arc = (aim_arc)read_choice(reader, "arc", ARCS, COUNT(ARCS), AIM_ARC_LOW);
    physics->integrator = (aim_integrator)read_choice(reader, "integrator", INTEGRATORS,
                                                      COUNT(INTEGRATORS), AIM_EXACT);
    physics->pellets = read_count(reader, "pellets", 1, MOST_PELLETS, physics->pellets);
}

/* The ray cast has no floor, so by default a shell bursts at its aim, and it passes over everyone
 * on its way. A shell's own `radius` is its splash, and takes the place of a stock weapon's blast.
 */
static void read_stops(scene_reader *reader, scene_weapon *weapon) {
    aim_weapon *physics = &weapon->physics;
    bool lobs = weapon_lobs(weapon);
    physics->bursts_at_aim = read_flag(reader, "bursts_at_aim", lobs);
    physics->passes_bodies = read_flag(reader, "passes_bodies", lobs);
    physics->passes_walls = read_flag(reader, "passes_walls", false);
    if (lobs && has_field(reader, "radius") && !has_field(reader, "blast")) physics->blast = 0;
}

static scene_weapon read_weapon_table(scene_reader *reader, const char *key) {
    const char *keys[COUNT(OTHERS) + COUNT(NUMBERS)];
    for (int i = 0; i < COUNT(keys); i++)
        keys[i] = i < COUNT(OTHERS) ? OTHERS[i] : NUMBERS[i - COUNT(OTHERS)].name;
    check_keys(reader, keys, COUNT(keys));
    scene_weapon weapon = {.physics = aim_default_weapon()};
    if (has_field(reader, "like")) weapon = read_stock(reader, "like");
    weapon.name = "custom";
    weapon.about = "the scene's own";
    read_physics(reader, &weapon.physics);
    read_stops(reader, &weapon);
    weapon.burst = read_count(reader, "burst", 0, MOST_PELLETS, weapon.burst);
    weapon.rest = read_amount(reader, "rest", 0, LONGEST, weapon.rest);
    const char *fault = aim_weapon_error(&weapon.physics);
    if (fault) reject(reader, key, lua_pushfstring(reader->lua, "is not sound: %s", fault));
    return weapon;
}

/* Leaves *weapon as it is if the table lacks the key. */
static void read_weapon(scene_reader *reader, const char *key, scene_weapon *weapon) {
    int type = lua_getfield(reader->lua, -1, key);
    if (type == LUA_TTABLE) *weapon = read_weapon_table(reader, key);
    lua_pop(reader->lua, 1);
    if (type == LUA_TSTRING)
        *weapon = read_stock(reader, key);
    else if (type != LUA_TTABLE && type != LUA_TNIL)
        reject(reader, key, "must be a string or a table");
}

static int compare_tags(const void *a, const void *b) {
    return strcmp(((const tagged_weapon *)a)->tag, ((const tagged_weapon *)b)->tag);
}

/* The weapons are sorted by tag, because Lua's order of keys differs from run to run. */
static void read_tagged_weapons(scene_reader *reader, turret_def *turret) {
    lua_State *lua = reader->lua;
    if (!push_field(reader, "weapons", LUA_TTABLE)) return;
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        lua_pop(lua, 1);
        if (lua_type(lua, -1) != LUA_TSTRING || lua_rawlen(lua, -1) - 1 >= NAME_SIZE - 1)
            reject(reader, "weapons", "must hold only tag = weapon, with tags of 1 to 31 bytes");
        if (turret->tagged_count == MAX_TAGGED) reject_excess(reader, "weapons", MAX_TAGGED);
        tagged_weapon *tagged = &turret->tagged[turret->tagged_count++];
        print_to(tagged->tag, NAME_SIZE, "%s", lua_tostring(lua, -1));
        lua_pushvalue(lua, -2);
        read_weapon(reader, tagged->tag, &tagged->weapon);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    qsort(turret->tagged, (size_t)turret->tagged_count, sizeof *turret->tagged, compare_tags);
}

/* ---- Writing a weapon back as a table, with only the fields that are not the defaults ---- */

static void write_number(lua_State *lua, const char *key, double number, double usual) {
    if (number == usual) return;
    lua_pushnumber(lua, number);
    lua_setfield(lua, -2, key);
}

static void write_flag(lua_State *lua, const char *key, bool flag, bool usual) {
    if (flag == usual) return;
    lua_pushboolean(lua, flag);
    lua_setfield(lua, -2, key);
}

static void write_vector(lua_State *lua, const char *key, aim_vec3 vector) {
    const double numbers[] = {vector.x, vector.y, vector.z};
    if (vector.x == 0 && vector.y == 0 && vector.z == 0) return;
    lua_newtable(lua);
    for (int i = 0; i < COUNT(numbers); i++) {
        lua_pushnumber(lua, numbers[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, key);
}

/* The first name is the default. For that, lua_pushstring of NULL pushes nil. */
static void write_choice(lua_State *lua, const char *key, const char *const *names, int choice) {
    lua_pushstring(lua, choice > 0 ? names[choice] : NULL);
    lua_setfield(lua, -2, key);
}

void push_weapon(lua_State *lua, const scene_weapon *weapon) {
    const aim_weapon *physics = &weapon->physics, defaults = aim_default_weapon();
    lua_newtable(lua);
    for (int i = 0; i < COUNT(NUMBERS); i++) {
        double number, usual;
        memcpy(&number, (const char *)physics + NUMBERS[i].offset, sizeof number);
        memcpy(&usual, (const char *)&defaults + NUMBERS[i].offset, sizeof usual);
        write_number(lua, NUMBERS[i].name, number, usual);
    }
    write_vector(lua, "gravity", physics->gravity);
    write_vector(lua, "wind", physics->wind);
    write_choice(lua, "arc", ARCS, (int)physics->arc);
    write_choice(lua, "integrator", INTEGRATORS, (int)physics->integrator);
    write_number(lua, "pellets", physics->pellets, defaults.pellets);
    write_number(lua, "burst", weapon->burst, 0);
    write_number(lua, "rest", weapon->rest, 0);
    write_flag(lua, "hitscan", physics->hitscan, false);
    write_flag(lua, "bursts_at_aim", physics->bursts_at_aim, weapon_lobs(weapon));
    write_flag(lua, "passes_bodies", physics->passes_bodies, weapon_lobs(weapon));
    write_flag(lua, "passes_walls", physics->passes_walls, false);
}

/* ---- Players, creeps and allies ---- */

enum { MAX_ALLIES = 10, MAX_CREEPS = MAX_BODIES - MAX_ALLIES - MAX_PLAYERS };

static void read_dash(scene_reader *reader, body_def *body) {
    static const char *const keys[] = {"speed", "time", "rest"};
    dash_def *dash = &body->dash;
    if (!dash->declared) *dash = default_dash(body->speed);
    if (!push_field(reader, "dash", LUA_TTABLE)) return;
    check_keys(reader, keys, COUNT(keys));
    dash->speed = read_amount(reader, "speed", LEAST, MOST, dash->speed);
    dash->time = read_amount(reader, "time", 0, LONGEST, dash->time);
    dash->rest = read_amount(reader, "rest", 0, LONGEST, dash->rest);
    dash->declared = dash->time > 0;
    lua_pop(reader->lua, 1);
}

/* A dash takes as long as the body's dash does. */
static void read_move(scene_reader *reader) {
    enum { LONGEST_MOVE = 3600 }; /* Seconds. */
    static const char *const keys[] = {"run", "seconds"};
    body_def *body = reader->body;
    move_def *move = &body->moves[body->move_count++];
    *move = (move_def){.dash = !lua_istable(reader->lua, -1)};
    if (move->dash) {
        if (!lua_isstring(reader->lua, -1) || strcmp(lua_tostring(reader->lua, -1), "dash") != 0)
            reject(reader, "it", "must be \"dash\", or such as { run = { 1, 0 }, seconds = 1 }");
        if (body->dash.time == 0) reject(reader, "it", "is a dash, but the dash's time is 0");
        move->steps = (int)fmax(ceil(fmin(body->dash.time, LONGEST_MOVE) / STEP - 1e-9), 1);
        return;
    }
    check_keys(reader, keys, COUNT(keys));
    if (!has_field(reader, "seconds")) reject(reader, "seconds", "must be given");
    move->steps = (int)fmax(round(read_amount(reader, "seconds", 0, LONGEST_MOVE, 0) / STEP), 1);
    if (push_field(reader, "run", LUA_TTABLE))
        move->run = take_pair(reader, "run", xy(-MOST, -MOST), xy(MOST, MOST));
}

static void read_moves(scene_reader *reader, body_def *body) {
    reader->body = body;
    body->move_count = 0;
    read_list(reader, "moves", MAX_MOVES, read_move);
    if (body->move_count == 0) return;
    if (body->pilot != PILOT_YOU || body->patrol.count > 0)
        reject(reader, "it", "can have only one of pilot, patrol and moves");
    body->pilot = PILOT_MOVES;
}

/* PILOT_YOU is called "you" for the first player, and "still" for any body. */
static void read_body_movement(scene_reader *reader, body_def *body, bool yours) {
    const char *pilots[PILOT_COUNT];
    bool still = !yours || strcmp(read_string(reader, "pilot", ""), "still") == 0;
    for (int i = 0; i < PILOT_COUNT; i++)
        pilots[i] = i == PILOT_YOU && still ? "still" : PILOT_NAMES[i];
    if (!yours || has_field(reader, "at")) body->start = read_place(reader);
    body->pilot = (pilot_kind)read_choice(reader, "pilot", pilots, PILOT_COUNT, PILOT_YOU);
    body->movement =
        (body_movement)read_choice(reader, "movement", MOVEMENT_NAMES, MOVEMENT_COUNT, MOVE_STRAFE);
    body->speed = read_amount(reader, "speed", LEAST, MOST, body->speed);
    body->acceleration = read_amount(reader, "acceleration", 0, MOST, body->acceleration);
    read_dash(reader, body);
    body->patrol.count = 0;
    read_patrol(reader, &body->patrol);
    read_moves(reader, body);
}

static void read_gun(scene_reader *reader, body_def *body) {
    static const char *const turrets_only[] = {"blast", "bursts_at_aim", "passes_walls",
                                               "passes_bodies"};
    const aim_weapon *physics = &body->weapon.physics;
    body->shoots = read_flag(reader, "shoots", false);
    read_weapon(reader, "weapon", &body->weapon);
    if (weapon_lobs(&body->weapon) || !(physics->speed > 0 || physics->hitscan))
        reject(reader, "weapon", "must have a speed or be hitscan, and must not fall");
    if (lua_getfield(reader->lua, -1, "weapon") == LUA_TTABLE) {
        for (int i = 0; i < COUNT(turrets_only); i++)
            if (has_field(reader, turrets_only[i]))
                reject(reader, turrets_only[i], "is only for a turret's weapon");
    }
    lua_pop(reader->lua, 1);
}

static void read_body(scene_reader *reader, body_def *body) {
    enum { PLAYERS_ONLY = 2 }; /* The last two keys are only for players. */
    static const char *const keys[] = {"at",           "pilot",   "movement", "radius", "speed",
                                       "acceleration", "dash",    "patrol",   "health", "healing",
                                       "dies",         "respawn", "moves",    "weapon", "shoots"};
    check_keys(reader, keys, COUNT(keys) - (body->role == ROLE_PLAYER ? 0 : PLAYERS_ONLY));
    body->radius = read_amount(reader, "radius", LEAST, widest_radius(reader), body->radius);
    read_body_movement(reader, body, body == &reader->scene.bodies[YOU]);
    read_gun(reader, body);
    body->health = read_amount(reader, "health", 0, MOST, body->health);
    body->healing = read_amount(reader, "healing", 0, MOST, body->healing);
    body->dies = read_flag(reader, "dies", body->dies);
    body->respawn = read_amount(reader, "respawn", 0, LONGEST, body->respawn);
}

/* A creep's or an ally's default speed and radius are in proportion to the first player's. */
static void read_walker(scene_reader *reader, body_role role) {
    scene_def *scene = &reader->scene;
    body_def *body = &scene->bodies[scene->body_count++];
    *body = default_body_def(role, scene->bodies[YOU].speed / PLAYER_SPEED);
    body->radius = scene->bodies[YOU].radius;
    read_body(reader, body);
}

static void read_creep(scene_reader *reader) {
    read_walker(reader, ROLE_CREEP);
}

static void read_ally(scene_reader *reader) {
    read_walker(reader, ROLE_ALLY);
}

/* Returns whether the scene has this key. */
static bool read_player(scene_reader *reader, const char *key, body_def *body) {
    if (!push_field(reader, key, LUA_TTABLE)) return false;
    print_to(reader->where, sizeof reader->where, "%s: ", key);
    read_body(reader, body);
    reader->where[0] = '\0';
    lua_pop(reader->lua, 1);
    return true;
}

/* The partner's defaults are the first player's values. */
static void read_bodies(scene_reader *reader) {
    scene_def *scene = &reader->scene;
    body_def *you = &scene->bodies[YOU], *partner = you + 1;
    *you = default_body_def(ROLE_PLAYER, scene->field.unit);
    you->dies = scene->wave_count > 0;
    if (you->dies) you->respawn = INFINITY;
    read_player(reader, "player", you);
    *partner = *you;
    scene->body_count += read_player(reader, "partner", partner);
    read_list(reader, "creeps", MAX_CREEPS, read_creep);
    read_list(reader, "allies", MAX_ALLIES, read_ally);
}

/* ---- Turrets and waves ---- */

#define WAVE_PAUSE 2. /* Seconds, by default. */

static param_value take_param_value(scene_reader *reader) {
    lua_State *lua = reader->lua;
    if (lua_type(lua, -1) == LUA_TNUMBER) return number_value(lua_tonumber(lua, -1));
    if (lua_isboolean(lua, -1)) return boolean_value(lua_toboolean(lua, -1));
    if (!lua_isstring(lua, -1) || lua_rawlen(lua, -1) >= STRING_SIZE)
        reject(reader, "params", "must hold numbers, booleans and strings of up to 63 bytes");
    return string_value(lua_tostring(lua, -1));
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const param_override *)a)->name, ((const param_override *)b)->name);
}

/* The params are sorted by name, because Lua's order of keys differs from run to run. */
static void read_params(scene_reader *reader, override_list *params) {
    lua_State *lua = reader->lua;
    if (!push_field(reader, "params", LUA_TTABLE)) return;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING)
            reject(reader, "params", "must hold only name = value");
        if (!overrides_set(params, lua_tostring(lua, -2), take_param_value(reader)))
            reject(reader, "params", "has over 32 names, or one of over 31 bytes");
    }
    lua_pop(lua, 1);
    qsort(params->at, (size_t)params->count, sizeof *params->at, compare_names);
}

/* A name that ends in .lua is a path from the scene's folder. A bare name is a stock behaviour, or
 * failing that a script beside the scene. */
static file_path find_script(const scene_reader *reader, const char *name) {
    if (path_ends(name, ".lua")) return path_beside(reader->path, name);
    file_path stock = formatted("%s/%s.lua", reader->behaviours, name);
    file_path own = path_beside(reader->path, formatted("%s.lua", name).text);
    return !path_exists(stock.text) && path_exists(own.text) ? own : stock;
}

static void read_turret_movement(scene_reader *reader, turret_def *turret) {
    turret->speed = read_amount(reader, "speed", LEAST, MOST, turret->speed);
    read_patrol(reader, &turret->patrol);
    turret->chases = read_flag(reader, "chase", false);
    turret->keep_distance = read_amount(reader, "keep_distance", LEAST, MOST, 0);
    if ((turret->patrol.count > 0) + turret->chases + (turret->keep_distance > 0) > 1)
        reject(reader, "it", "can have only one of patrol, chase and keep_distance");
}

static void read_health(scene_reader *reader, turret_def *turret) {
    turret->health = read_amount(reader, "health", 0, 1, 1);
    turret->drain = read_amount(reader, "drain", 0, 1, 0);
    turret->toughness = read_amount(reader, "toughness", LEAST, MOST, 1);
    turret->dies = read_flag(reader, "dies", true);
    turret->respawn = read_amount(reader, "respawn", 0, LONGEST, turret->respawn);
}

static void read_turret(scene_reader *reader) {
    static const char *const keys[] = {"at",     "behaviour", "weapon",        "weapons",
                                       "params", "radius",    "range",         "speed",
                                       "patrol", "chase",     "keep_distance", "health",
                                       "drain",  "toughness", "dies",          "respawn"};
    scene_def *scene = &reader->scene;
    check_keys(reader, keys, COUNT(keys));
    if (scene->turret_count == MAX_TURRETS)
        reject_excess(reader, "all the turrets together", MAX_TURRETS);
    file_path script = find_script(reader, read_string(reader, "behaviour", "lead"));
    turret_def *turret = &scene->turrets[scene->turret_count++];
    *turret = default_turret_def(scene, script.text, read_place(reader));
    turret->wave = reader->wave;
    turret->radius = read_amount(reader, "radius", LEAST, widest_radius(reader), turret->radius);
    turret->range = read_amount(reader, "range", LEAST, MOST, turret->range);
    read_turret_movement(reader, turret);
    read_health(reader, turret);
    read_weapon(reader, "weapon", &turret->weapon);
    if (weapon_index(&turret->weapon) < 0) turret->custom = turret->weapon;
    read_tagged_weapons(reader, turret);
    read_params(reader, &turret->params);
}

/* Reads all of a wave but its turrets. */
static void read_wave(scene_reader *reader) {
    static const char *const keys[] = {"text", "pause", "seconds", "turrets"};
    check_keys(reader, keys, COUNT(keys));
    wave_def *wave = &reader->scene.waves[reader->scene.wave_count++];
    read_line(reader, "text", wave->text, "");
    wave->pause = read_amount(reader, "pause", 0, LONGEST, WAVE_PAUSE);
    wave->seconds = read_amount(reader, "seconds", 0, LONGEST, INFINITY);
}

static void read_waves(scene_reader *reader) {
    read_list(reader, "waves", MAX_WAVES, read_wave);
    read_line(reader, "start", reader->scene.start, "Move or shoot to start.");
    read_line(reader, "won", reader->scene.won, "You won.");
    read_line(reader, "lost", reader->scene.lost, "You lost.");
}

static void read_turrets_of_wave(scene_reader *reader) {
    reader->wave++;
    read_list(reader, "turrets", MAX_TURRETS, read_turret);
}

static void read_turrets(scene_reader *reader) {
    read_list(reader, "turrets", MAX_TURRETS, read_turret);
    read_list(reader, "waves", MAX_WAVES, read_turrets_of_wave);
}

/* ---- The whole table ---- */

static void read_wall(scene_reader *reader) {
    static const char *const keys[] = {"at", "size"};
    scene_field *field = &reader->scene.field;
    check_keys(reader, keys, COUNT(keys));
    aim_vec3 centre = read_place(reader);
    lua_getfield(reader->lua, -1, "size");
    aim_vec3 half =
        ak_scale(take_pair(reader, "size", xy(LEAST, LEAST), ak_scale(field->half, 2)), 0.5);
    field_add_wall(field, (field_wall){ak_sub(centre, half), ak_add(centre, half)});
}

static void read_field(scene_reader *reader) {
    scene_field *field = &reader->scene.field;
    if (push_field(reader, "size", LUA_TTABLE))
        field_clear(field, take_pair(reader, "size", xy(SMALLEST, SMALLEST), xy(MOST, MOST)));
    field->wall_height = read_amount(reader, "wall_height", LEAST, MOST, field->wall_height);
    read_list(reader, "walls", MAX_WALLS, read_wall);
}

static void check_version(scene_reader *reader) {
    double version = read_amount(reader, "version", 1, MOST, 1);
    if (version <= SCENE_VERSION) return;
    message_text fault;
    fail(&fault, "is %g, and aimkit %s reads scenes of version %d; upgrade", version, AIM_VERSION,
         SCENE_VERSION);
    reject(reader, "version", fault.text);
}

/* The version is checked first, because a newer scene may have keys that are unknown here. After
 * that the order matters: the defaults of the bodies depend on the field and on whether there are
 * waves, and the defaults of the turrets depend on the first player. */
static void read_scene_table(scene_reader *reader) {
    static const char *const keys[] = {
        "about", "preset", "radar",       "player", "partner", "creeps", "allies", "turrets",
        "size",  "walls",  "wall_height", "waves",  "start",   "won",    "lost",   "version"};
    check_version(reader);
    check_keys(reader, keys, COUNT(keys));
    read_line(reader, "about", reader->scene.about, "");
    const char *preset = read_string(reader, "preset", "");
    if (strlen(preset) >= NAME_SIZE) reject(reader, "preset", "has over 31 bytes");
    print_to(reader->scene.preset, NAME_SIZE, "%s", preset);
    reader->scene.radar = read_flag(reader, "radar", false);
    read_field(reader);
    read_waves(reader);
    read_bodies(reader);
    read_turrets(reader);
}

const scene_def *scene_push(lua_State *lua, int table, const char *path, const char *behaviours) {
    scene_reader *reader = memset(lua_newuserdatauv(lua, sizeof *reader, 0), 0, sizeof *reader);
    reader->lua = lua;
    reader->path = path;
    reader->behaviours = behaviours;
    scene_clear(&reader->scene);
    lua_pushvalue(lua, table);
    read_scene_table(reader);
    lua_pop(lua, 1);
    return &reader->scene;
}

/* ---- Running a scene's source ---- */

/* Both are dozens of times what a scene with MAX_TURRETS and MAX_WALLS needs. */
enum { INSTRUCTION_LIMIT = 5000000, MEMORY_LIMIT = 16 << 20 };

/* Lua gives an error's line only inside its text. With this empty chunk name, that text starts with
 * ":LINE: ", which take_error reads. */
#define NAMELESS "="

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    return lua_memory_resize(user, MEMORY_LIMIT, block, old_size, new_size);
}

static void stop_runaway(lua_State *lua, lua_Debug *at) {
    lua_getinfo(lua, "l", at);
    lua_pushfstring(lua, ":%d: the scene runs for more than %d instructions", at->currentline,
                    INSTRUCTION_LIMIT);
    lua_error(lua);
}

/* A scene's math.randomseed, which calls Lua's own in its upvalue. It insists on a seed, because
 * without one Lua would use the time of day, and the scene would differ from run to run. */
static int seed_random(lua_State *lua) {
    luaL_checkinteger(lua, 1); /* With none, Lua would take the time of day. */
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, 0);
    return 0;
}

/* Pushes a table of the only globals that a scene has: `math` and `ipairs`. */
static void push_globals(lua_State *lua, uint32_t seed) {
    lua_newtable(lua);
    luaL_requiref(lua, LUA_GNAME, luaopen_base, false);
    lua_getfield(lua, -1, "ipairs");
    lua_setfield(lua, -3, "ipairs");
    lua_pop(lua, 1);
    luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, false);
    lua_getfield(lua, -1, "randomseed");
    lua_pushvalue(lua, -1);
    lua_pushinteger(lua, seed);
    lua_call(lua, 1, 0);
    lua_pushcclosure(lua, seed_random, 1);
    lua_setfield(lua, -2, "randomseed");
    lua_setfield(lua, -2, LUA_MATHLIBNAME);
}

void scene_run_source(lua_State *lua, file_bytes source, uint32_t seed) {
    load_lua(lua, source, NAMELESS, "");
    push_globals(lua, seed);
    lua_setupvalue(lua, -2, 1);
    lua_call(lua, 0, 1);
    if (!lua_istable(lua, -1))
        luaL_error(lua, "a scene must end with: return { turrets = { ... } }");
}

static int read_scene(lua_State *lua) {
    scene_reader *reader = lua_touserdata(lua, 1);
    reader->lua = lua;
    scene_run_source(lua, reader->source, reader->scene.seed);
    read_scene_table(reader);
    return 0;
}

/* Splits a Lua error into its line and its cause. Returns false, as `fail` does. */
static bool take_error(scene_error *error, const char *text) {
    char *end = NULL;
    if (*text == ':') error->line = (int)strtol(text + 1, &end, 10);
    return fail(&error->what, "%s", end ? end + strspn(end, ": ") : text);
}

bool scene_call_limited(lua_CFunction function, void *user, scene_error *error) {
    size_t bytes_used = 0;
    lua_State *lua = lua_newstate(allocate, &bytes_used);
    *error = (scene_error){0};
    if (!lua) return take_error(error, "out of memory");
    lua_sethook(lua, stop_runaway, LUA_MASKCOUNT, INSTRUCTION_LIMIT);
    lua_pushcfunction(lua, function);
    lua_pushlightuserdata(lua, user);
    int status = lua_pcall(lua, 1, 0, 0);
    if (status != LUA_OK)
        take_error(error, status == LUA_ERRMEM ? "the scene needs more than 16 MB of memory"
                                               : lua_tostring(lua, -1));
    lua_close(lua);
    return status == LUA_OK;
}

bool scene_parse_seeded(scene_def *scene, const char *path, file_bytes source,
                        const char *behaviours, uint32_t seed, scene_error *error) {
    *error = (scene_error){0};
    scene_reader *reader = calloc(1, sizeof *reader);
    if (!reader) return take_error(error, "out of memory");
    reader->path = path;
    reader->behaviours = behaviours;
    reader->source = source;
    scene_clear(&reader->scene);
    reader->scene.seed = seed;
    bool ok = scene_call_limited(read_scene, reader, error);
    if (ok) *scene = reader->scene;
    free(reader);
    return ok;
}

bool scene_parse(scene_def *scene, const char *path, file_bytes source, const char *behaviours,
                 scene_error *error) {
    return scene_parse_seeded(scene, path, source, behaviours, 0, error);
}
