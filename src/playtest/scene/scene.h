/* A scene as plain data: who stands where, with which script and weapon. scene_file.h reads a scene
 * from Lua, and game.h plays it. */
#ifndef PLAYTEST_SCENE_SCENE_H
#define PLAYTEST_SCENE_SCENE_H

#include "playtest/files.h"
#include "playtest/scene/field.h"

/* ---- Values of params ---- */

enum { MAX_PARAMS = 32, MAX_PRESETS = 32, NAME_SIZE = 32, STRING_SIZE = 64 };

/* A number, a boolean or a string. */
typedef struct param_value {
    aim_param_kind kind;
    double number; /* 0 or 1 for a boolean. */
    char string[STRING_SIZE];
} param_value;

typedef struct param_override {
    char name[NAME_SIZE];
    param_value value;
    param_value base; /* For a slider's override, the script's own value when the slider moved. */
} param_override;

typedef struct override_list {
    int count;
    param_override at[MAX_PARAMS];
} override_list;

param_value number_value(double number);
param_value boolean_value(bool truth);
param_value string_value(const char *string); /* A long string is cut short to fit. */
param_value value_of_param(const aim_any_param *param);
bool value_same(param_value a, param_value b);
short_text value_text(param_value value); /* For people to read, so a string has no quotes. */

/* NULL if the list has no override of that name. */
const param_override *overrides_find(const override_list *list, const char *name);

/* Adds an override or changes one. NULL if the list is full or the name is too long. */
param_override *overrides_set(override_list *list, const char *name, param_value value);

/* ---- Weapons ---- */

typedef struct scene_weapon {
    const char *name, *about;
    aim_weapon physics; /* In a stock weapon, the fields that are left out are 0, not defaults. */
    int burst;          /* How many volleys are fired before a rest. With 0 there is no rest. */
    double rest;        /* Seconds. */
} scene_weapon;

enum { WEAPON_COUNT = 8, CUSTOM_WEAPON = WEAPON_COUNT };
extern const scene_weapon WEAPONS[WEAPON_COUNT]; /* The stock weapons, for a field of unit 1. */

scene_weapon stock_weapon(int index, double unit); /* WEAPONS[index], scaled to a field's unit. */

/* The index of the stock weapon that is named as the script is, such as mortar for mortar.lua; or
 * else 0. */
int weapon_for_script(const char *path);
int weapon_index(const scene_weapon *weapon); /* In WEAPONS, or -1 for a scene's own weapon. */

aim_weapon weapon_def(const scene_weapon *weapon); /* The weapon as the library is given it. */
bool weapon_lobs(const scene_weapon *weapon);      /* Whether its shots fall, as shells do. */

/* ---- Bodies: the players, the creeps and the turrets' allies, who walk and can be hit ---- */

/* A player's defaults, to be multiplied by the field's unit. */
#define PLAYER_RADIUS 14.0
#define PLAYER_SPEED 220.0
#define PLAYER_TURN_RATE 3.2 /* Radians a second, when steering. */

enum { MAX_BODIES = 32, MAX_PLAYERS = 2 };
enum { YOU = 0 }; /* The index of the first player in a list of bodies. */

typedef enum body_role { ROLE_PLAYER, ROLE_CREEP, ROLE_ALLY } body_role;
typedef enum body_movement { MOVE_STRAFE, MOVE_STEER, MOVEMENT_COUNT } body_movement;

typedef enum pilot_kind {
    PILOT_YOU, /* No autopilot: a player follows its input, and any other body stands still. */
    PILOT_STRAIGHT,
    PILOT_CIRCLE,
    PILOT_ZIGZAG,
    PILOT_DODGE,
    PILOT_HIDE,
    PILOT_COUNT,
    PILOT_MOVES = PILOT_COUNT /* The body's `moves`, which only a scene can choose. */
} pilot_kind;

extern const char *const MOVEMENT_NAMES[MOVEMENT_COUNT];
extern const char *const MOVEMENT_ABOUT[MOVEMENT_COUNT];
extern const char *const PILOT_NAMES[PILOT_MOVES + 1];

typedef struct dash_def {
    double speed, time; /* If the time is 0, the body cannot dash. */
    double rest;        /* Seconds from the end of one dash until the next can start. */

    /* Whether the scene gives the dash. Only then are the turrets told of its speed, and only then
     * does the dodging autopilot use it. */
    bool declared;
} dash_def;

enum { MAX_MOVES = 64 };

typedef struct move_def {
    aim_vec3 run; /* As a stick: a direction, at less than top speed if its length is under 1. */
    int steps;    /* At least 1. */
    bool dash;    /* The move starts with a dash. */
} move_def;

typedef struct body_def {
    body_role role;
    aim_vec3 start;
    pilot_kind pilot;
    body_movement movement;
    double radius, speed;
    double acceleration; /* If 0, the body changes its velocity at once. */
    dash_def dash;
    scene_weapon weapon;
    bool shoots;       /* Whether the body's autopilot fires at the turrets. */
    double health;     /* At the start. */
    double healing;    /* The health that is regained each second. */
    bool dies;         /* Whether the body dies when it has no health left. */
    double respawn;    /* For how many seconds it then stays dead; INFINITY is for good. */
    patrol_def patrol; /* If there are any stops, the body walks them whatever its pilot is. */
    int move_count;
    move_def moves[MAX_MOVES]; /* What PILOT_MOVES does, over and over. */
} body_def;

body_def default_body_def(body_role role, double unit);
dash_def default_dash(double speed); /* For a body that runs at this speed. */

double body_top_speed(const body_def *def); /* The max_speed that the turrets are told. */
double
body_teleport_step(const body_def *def); /* A move farther than this in one step is a teleport. */

/* ---- Turrets: the shooters that run behaviours ---- */

enum { MAX_TURRETS = 200, MAX_TAGGED = 8 };

/* The weapon for the volleys that an attack fires with this tag. */
typedef struct tagged_weapon {
    char tag[NAME_SIZE];
    scene_weapon weapon;
} tagged_weapon;

typedef struct turret_def {
    aim_vec3 position; /* Where the turret starts. */
    file_path script;
    scene_weapon weapon;

    /* The weapon that the scene gave as a table, kept so that the designer can go back to it after
     * trying a stock weapon. Its name is NULL if the scene gave no table. */
    scene_weapon custom;
    int tagged_count;
    tagged_weapon tagged[MAX_TAGGED];
    double radius, range;
    int wave; /* The wave that brings the turret on, from 1; or 0 if it is there from the start. */

    /* A turret moves in at most one of these three ways, at `speed`. */
    double speed;
    patrol_def patrol;
    bool chases;          /* It closes in on its target. */
    double keep_distance; /* Unless 0, it stays this far from its target. */

    double health;    /* At the start, from 0 to 1. */
    double drain;     /* The health that is lost each second. */
    double toughness; /* The damage that takes away a full health of 1. */
    bool dies;        /* Whether the turret dies when a player's shot leaves it no health. */
    double respawn;   /* For how many seconds it then stays dead; INFINITY is for good. */

    override_list params; /* The scene's overrides of the script's params. */
    override_list tuned;  /* The sliders' overrides, which outrank those. Write saves only these. */
} turret_def;

/* The weapon that fires the volleys of this tag: a tagged weapon, or else the main one. */
const scene_weapon *turret_weapon(const turret_def *def, const char *tag);

/* ---- The scene ---- */

enum { MAX_WAVES = 32, LINE_SIZE = 256 };

typedef struct wave_def {
    char text[LINE_SIZE];
    double pause;   /* For how many seconds the text shows before the wave's turrets come. */
    double seconds; /* After this long, the wave's surviving turrets leave. May be INFINITY. */
} wave_def;

/* A scene can be copied by assignment. It takes 3.5 MB, so keep it off the stack. */
typedef struct scene_def {
    char about[LINE_SIZE];
    char preset[NAME_SIZE]; /* Empty for the scripts' defaults. */
    bool radar;    /* The turrets know where every body is, even one that they cannot see. */
    uint32_t seed; /* For the file's math.random, the scripts and the autopilots. */
    int body_count;
    body_def bodies[MAX_BODIES];
    scene_field field;
    int turret_count; /* Counting the turrets of every wave. */
    turret_def turrets[MAX_TURRETS];

    int wave_count; /* A scene with waves can be won or lost. A scene with none is endless. */
    wave_def waves[MAX_WAVES];
    char start[LINE_SIZE], won[LINE_SIZE], lost[LINE_SIZE]; /* The captions for those moments. */
} scene_def;

void scene_clear(scene_def *scene); /* Makes an open field with one player in the middle. */

/* A turret whose size, speed and weapon suit this scene's field and first player. */
turret_def default_turret_def(const scene_def *scene, const char *script, aim_vec3 position);

/* A spot near the edge for a new turret, as far as possible from the other turrets. */
aim_vec3 scene_free_place(const scene_def *scene);

/* Gives the scene's turrets these scripts in turn, and adds turrets until each script has one. */
void scene_assign(scene_def *scene, const path_list *scripts);

#endif
