/* Reads how each body moves, shoots and dies. */
#include "playtest/scene/body_table.h"

#include <string.h>

#include "playtest/scene/weapon_table.h"

enum { MAX_ALLIES = 10, MAX_CREEPS = MAX_BODIES - MAX_ALLIES - MAX_PLAYERS };

static void read_dash(Reader *reader, BodyDef *body) {
    static const char *const keys[] = {"speed", "time", "rest"};
    Dash *dash = &body->dash;
    if (!dash->declared) *dash = default_dash(body->speed);
    if (!push_field(reader, "dash", LUA_TTABLE)) return;
    check_keys(reader, keys, COUNT(keys));
    dash->speed = read_amount(reader, "speed", LEAST, MOST, dash->speed);
    dash->time = read_amount(reader, "time", 0, LONGEST, dash->time);
    dash->rest = read_amount(reader, "rest", 0, LONGEST, dash->rest);
    dash->declared = dash->time > 0;
    lua_pop(reader->lua, 1);
}

static void read_movement(Reader *reader, BodyDef *body, bool yours) {
    const char *pilots[PILOT_COUNT];
    bool still = !yours || strcmp(read_string(reader, "pilot", ""), "still") == 0;
    for (int i = 0; i < PILOT_COUNT; i++)
        pilots[i] = i == PILOT_YOU && still ? "still" : PILOT_NAMES[i];
    if (!yours || has_field(reader, "at")) body->start = read_place(reader);
    body->pilot = (Pilot)read_choice(reader, "pilot", pilots, PILOT_COUNT, PILOT_YOU);
    body->movement =
        (Movement)read_choice(reader, "movement", MOVEMENT_NAMES, MOVEMENT_COUNT, MOVE_STRAFE);
    body->speed = read_amount(reader, "speed", LEAST, MOST, body->speed);
    body->acceleration = read_amount(reader, "acceleration", 0, MOST, body->acceleration);
    read_dash(reader, body);
    body->patrol.count = 0;
    read_patrol(reader, &body->patrol);
}

static void read_gun(Reader *reader, BodyDef *body) {
    const aim_weapon *physics = &body->weapon.physics;
    body->shoots = read_flag(reader, "shoots", false);
    read_weapon(reader, &body->weapon);
    if (weapon_lobs(&body->weapon) || !(physics->speed > 0 || physics->hitscan))
        reject(reader, "weapon", "must have a speed or be hitscan, and must not fall");
}

static void read_body(Reader *reader, BodyDef *body) {
    enum { PLAYERS_ONLY = 2 };
    static const char *const keys[] = {"at",           "pilot",   "movement", "radius", "speed",
                                       "acceleration", "dash",    "patrol",   "health", "healing",
                                       "dies",         "respawn", "weapon",   "shoots"};
    check_keys(reader, keys, COUNT(keys) - (body->role == ROLE_PLAYER ? 0 : PLAYERS_ONLY));
    body->radius = read_amount(reader, "radius", LEAST, widest_radius(reader), body->radius);
    read_movement(reader, body, body == &reader->scene.bodies[YOU]);
    read_gun(reader, body);
    body->health = read_amount(reader, "health", 0, MOST, body->health);
    body->healing = read_amount(reader, "healing", 0, MOST, body->healing);
    body->dies = read_flag(reader, "dies", body->dies);
    body->respawn = read_amount(reader, "respawn", 0, LONGEST, body->respawn);
}

static void read_walker(Reader *reader, Role role) {
    Scene *scene = &reader->scene;
    BodyDef *body = &scene->bodies[scene->body_count++];
    *body = body_def(role, scene->bodies[YOU].speed / PLAYER_SPEED);
    body->radius = scene->bodies[YOU].radius;
    read_body(reader, body);
}

static void read_creep(Reader *reader) {
    read_walker(reader, ROLE_CREEP);
}

static void read_ally(Reader *reader) {
    read_walker(reader, ROLE_ALLY);
}

static bool read_player(Reader *reader, const char *key, BodyDef *body) {
    if (!push_field(reader, key, LUA_TTABLE)) return false;
    print_to(reader->where, sizeof reader->where, "%s: ", key);
    read_body(reader, body);
    reader->where[0] = '\0';
    lua_pop(reader->lua, 1);
    return true;
}

void read_bodies(Reader *reader) {
    Scene *scene = &reader->scene;
    BodyDef *you = &scene->bodies[YOU], *partner = you + 1;
    *you = body_def(ROLE_PLAYER, scene->field.unit);
    you->dies = scene->wave_count > 0;
    if (you->dies) you->respawn = INFINITY;
    read_player(reader, "player", you);
    *partner = *you;
    scene->body_count += read_player(reader, "partner", partner);
    read_list(reader, "creeps", MAX_CREEPS, read_creep);
    read_list(reader, "allies", MAX_ALLIES, read_ally);
}
