/* The stock weapons and the defaults that a scene is built from, and edits to a scene in memory. */
#include "playtest/scene/scene.h"

#include <string.h>

#include "playtest/run.h"

/* The default speed of creeps, allies and turrets. It is slow enough for a tower to fire several
 * shots at a creep. */
#define WALKING_SPEED 80.

#define TURRET_RADIUS 17. /* Beside a player whose radius is PLAYER_RADIUS. */
#define HEALING 0.05      /* The health that a player or an ally regains each second. */
#define BODY_RESPAWN 2.   /* Seconds. */
#define TURRET_RESPAWN 3. /* Seconds. */

/* ---- Values of params ---- */

param_value number_value(double number) {
    return (param_value){.kind = AIM_NUMBER, .number = number};
}

param_value boolean_value(bool truth) {
    return (param_value){.kind = AIM_BOOLEAN, .number = truth};
}

param_value string_value(const char *string) {
    param_value value = {.kind = AIM_STRING};
    print_to(value.string, sizeof value.string, "%s", string);
    return value;
}

param_value value_of_param(const aim_any_param *param) {
    if (param->kind == AIM_STRING) return string_value(param->string);
    return (param_value){.kind = param->kind, .number = param->value};
}

bool value_same(param_value a, param_value b) {
    return a.kind == b.kind && a.number == b.number && strcmp(a.string, b.string) == 0;
}

short_text value_text(param_value value) {
    if (value.kind == AIM_NUMBER) return formatted("%g", value.number);
    if (value.kind == AIM_STRING) return formatted("%s", value.string);
    return formatted("%s", value.number != 0 ? "true" : "false");
}

const param_override *overrides_find(const override_list *list, const char *name) {
    for (int i = 0; i < list->count; i++)
        if (strcmp(list->at[i].name, name) == 0) return &list->at[i];
    return NULL;
}

param_override *overrides_set(override_list *list, const char *name, param_value value) {
    const param_override *found = overrides_find(list, name);
    int index = found ? (int)(found - list->at) : list->count;
    if (index == MAX_PARAMS || strlen(name) >= NAME_SIZE) return NULL;
    if (!found) print_to(list->at[list->count++].name, NAME_SIZE, "%s", name);
    list->at[index].value = value;
    return &list->at[index];
}

/* ---- Weapons ---- */

/* Sets a weapon's pellets and interval, so that a whole volley takes a tenth of a player's
 * default health. */
#define VOLLEYS(count, every) .pellets = (count), .interval = (every), .damage = 0.1 / (count)

const scene_weapon WEAPONS[WEAPON_COUNT] = {
    {"blaster", "a steady shot",
     .physics = {.speed = 460, .radius = 3, .lifetime = 3, VOLLEYS(1, 0.6)}},
    {"plasma", "slow and wide",
     .physics = {.speed = 320, .radius = 7, .lifetime = 4, VOLLEYS(1, 0.9)}},
    {"rifle", "fast and rare",
     .physics = {.speed = 950, .radius = 2, .lifetime = 2, VOLLEYS(1, 1.4)}},
    {"chaingun", "bursts of 8", .burst = 8, .rest = 1.6,
     .physics = {.speed = 600, .radius = 2, .lifetime = 2, VOLLEYS(1, 7 * STEP)}},
    {"shotgun", "7 pellets",
     .physics = {.speed = 540, .radius = 2, .lifetime = 2, VOLLEYS(7, 1.5)}},
    {"rocket", "speeds up, bursts",
     .physics = {.speed = 240,
                 .thrust = 500,
                 .top_speed = 800,
                 .radius = 5,
                 .blast = 45,
                 .lifetime = 3,
                 VOLLEYS(1, 1.4)}},
    {"mortar", "lobs over walls",
     .physics = {.flight_time = 1.2,
                 .gravity = {0, 0, -900},
                 .radius = 4,
                 .blast = 40,
                 .bursts_at_aim = true,
                 .passes_bodies = true,
                 .lifetime = 2,
                 VOLLEYS(1, 1.5)}},
    {"laser", "arrives at once", .physics = {.hitscan = true, .lifetime = 1, VOLLEYS(1, 1.2)}},
};

static scene_weapon scaled(scene_weapon weapon, double unit) {
    aim_weapon *physics = &weapon.physics;
    physics->speed *= unit;
    physics->thrust *= unit;
    physics->top_speed *= unit;
    physics->radius *= unit;
    physics->blast *= unit;
    physics->gravity = ak_scale(physics->gravity, unit);
    return weapon;
}

scene_weapon stock_weapon(int index, double unit) {
    return scaled(WEAPONS[index], unit);
}

static scene_weapon players_weapon(double unit) {
    static const scene_weapon pistol = {
        "pistol", "a player's",
        .physics = {.speed = 800, .radius = 3, .lifetime = 3, VOLLEYS(1, 0.2)}};
    return scaled(pistol, unit);
}

int weapon_for_script(const char *path) {
    for (int i = 0; i < WEAPON_COUNT; i++)
        if (strcmp(WEAPONS[i].name, path_stem(path).text) == 0) return i;
    return 0;
}

int weapon_index(const scene_weapon *weapon) {
    for (int i = 0; i < WEAPON_COUNT; i++)
        if (strcmp(WEAPONS[i].name, weapon->name) == 0) return i;
    return -1;
}

/* A turret fires at most one volley a step, unless its script has an attack. */
aim_weapon weapon_def(const scene_weapon *weapon) {
    aim_weapon def = weapon->physics;
    def.from_defaults = aim_default_weapon().from_defaults;
    def.interval = fmax(def.interval, STEP);
    return def;
}

bool weapon_lobs(const scene_weapon *weapon) {
    return weapon->physics.gravity.z < 0;
}

/* ---- Bodies ---- */

const char *const MOVEMENT_NAMES[MOVEMENT_COUNT] = {"strafe", "steer"};
const char *const MOVEMENT_ABOUT[MOVEMENT_COUNT] = {"any way at once", "A and D turn"};
const char *const PILOT_NAMES[PILOT_MOVES + 1] = {"you",   "straight", "circle", "zigzag",
                                                  "dodge", "hide",     "moves"};

/* The dash is 2.5 times the running speed, which is below the 3 times that would make it a
 * teleport. */
dash_def default_dash(double speed) {
    return (dash_def){.speed = 2.5 * speed, .time = 0.15, .rest = 0.6};
}

body_def default_body_def(body_role role, double unit) {
    bool creep = role == ROLE_CREEP;
    double speed = unit * (role == ROLE_PLAYER ? PLAYER_SPEED : WALKING_SPEED);
    return (body_def){.role = role,
                      .radius = unit * PLAYER_RADIUS,
                      .speed = speed,
                      .dash = default_dash(speed),
                      .weapon = players_weapon(unit),
                      .health = 1,
                      .healing = creep ? 0 : HEALING,
                      .dies = creep,
                      .respawn = BODY_RESPAWN};
}

double body_top_speed(const body_def *def) {
    return def->dash.declared ? fmax(def->speed, def->dash.speed) : def->speed;
}

double body_teleport_step(const body_def *def) {
    return TELEPORT_PER_MAX_SPEED * body_top_speed(def) * STEP;
}

/* ---- Turrets ---- */

static double turret_radius(const scene_def *scene) {
    return TURRET_RADIUS * scene->bodies[YOU].radius / PLAYER_RADIUS;
}

turret_def default_turret_def(const scene_def *scene, const char *script, aim_vec3 position) {
    return (turret_def){.position = position,
                        .script = formatted("%s", script),
                        .weapon = stock_weapon(weapon_for_script(script), scene->field.unit),
                        .radius = turret_radius(scene),
                        .range = AIM_HUGE,
                        .speed = WALKING_SPEED * scene->bodies[YOU].speed / PLAYER_SPEED,
                        .health = 1,
                        .toughness = 1,
                        .dies = true,
                        .respawn = scene->wave_count > 0 ? INFINITY : TURRET_RESPAWN};
}

const scene_weapon *turret_weapon(const turret_def *def, const char *tag) {
    for (int i = 0; i < def->tagged_count; i++)
        if (strcmp(def->tagged[i].tag, tag) == 0) return &def->tagged[i].weapon;
    return &def->weapon;
}

/* ---- The scene ---- */

void scene_clear(scene_def *scene) {
    memset(scene, 0, sizeof *scene);
    field_clear(&scene->field, xy(2 * FIELD_HALF_WIDTH, 2 * FIELD_HALF_HEIGHT));
    scene->bodies[scene->body_count++] = default_body_def(ROLE_PLAYER, 1);
}

/* One of `count` places, clockwise from the top, on an oval that leaves room for the turrets'
 * labels in the arena. A lone turret stands farther in, so that a ring of its shots shows whole. */
static aim_vec3 place_on_ring(const scene_def *scene, int index, int count) {
    double angle = PI / 2 - 2 * PI * index / count;
    aim_vec3 way = polar(angle, 1);
    return xy(0.85 * scene->field.half.x * way.x,
              (count == 1 ? 0.5 : 0.8) * scene->field.half.y * way.y);
}

aim_vec3 scene_free_place(const scene_def *scene) {
    enum { RING_PLACES = 24 }; /* Places are tried in multiples of this many. */
    aim_vec3 best = xy(0, 0);
    double most_room = -1;
    int places = RING_PLACES * (1 + scene->turret_count / RING_PLACES);
    for (int i = 0; i < places; i++) {
        aim_vec3 place =
            field_confine(&scene->field, place_on_ring(scene, i, places), turret_radius(scene));
        double room = field_span(&scene->field);
        for (int other = 0; other < scene->turret_count; other++)
            room = fmin(room, distance(place, scene->turrets[other].position));
        if (room > most_room) best = place;
        most_room = fmax(most_room, room);
    }
    return best;
}

void scene_assign(scene_def *scene, const path_list *scripts) {
    if (scripts->count == 0) return;
    for (int i = 0; i < scene->turret_count; i++) {
        scene->turrets[i].script = scripts->at[i % scripts->count];
        scene->turrets[i].params.count = 0;
    }
    for (int i = scene->turret_count; i < scripts->count && i < MAX_TURRETS; i++)
        scene->turrets[scene->turret_count++] =
            default_turret_def(scene, scripts->at[i].text, place_on_ring(scene, i, scripts->count));
}
