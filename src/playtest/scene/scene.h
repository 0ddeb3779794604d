/* A scene: who stands where, with which script and weapon. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "playtest/scene/body.h"
#include "playtest/scene/path_list.h"
#include "playtest/scene/values.h"
#include "playtest/scene/weapons.h"

enum { MAX_TURRETS = 200, MAX_TAGGED = 8, MAX_WAVES = 32 };
#define TURRET_RADIUS 17.0 /* By default, beside a player of PLAYER_RADIUS. */

typedef struct TaggedWeapon {
    char tag[NAME_SIZE];
    Weapon weapon;
} TaggedWeapon;

typedef struct TurretDef {
    Vec position; /* At the start. */
    Path script;
    Weapon weapon;
    Weapon custom; /* The scene's table for it, kept to go back to. With none, it has no name. */
    int tagged_count;
    TaggedWeapon tagged[MAX_TAGGED];
    double radius, range;
    int wave; /* That it comes with, from 1. With 0, it is there from the start. */

    double speed;
    Patrol patrol;        /* It walks this, if it has any stops... */
    bool chases;          /* ...or closes in on its target... */
    double keep_distance; /* ...or stays this far from it, unless this is 0. */

    double health, drain; /* Of a full 1: at the start, and lost each second. */
    double toughness;     /* The damage that takes away a full health. */
    bool dies;            /* If a player's shot leaves it none... */
    double respawn;       /* ...for this many seconds, or INFINITY. */

    Values params; /* The scene's overrides... */
    Values tuned;  /* ...and over those, the sliders'. Only these are written back. */
} TurretDef;

enum { LINE_SIZE = 256 };

typedef struct Wave {
    char text[LINE_SIZE];
    double pause;   /* Seconds for which its text shows before its turrets come. */
    double seconds; /* After which those that are left go away; or INFINITY. */
} Wave;

/* Plain data, so it can be copied. It takes 3.5 MB: keep it off the stack. */
typedef struct Scene {
    char about[LINE_SIZE];
    char preset[NAME_SIZE]; /* Empty for the defaults. */
    bool radar;             /* The turrets know where everyone is, seen or not. */
    uint32_t seed;          /* Of its math.random, its scripts and its autopilots' first course. */
    int body_count;         /* The first is yours. */
    BodyDef bodies[MAX_BODIES];
    Field field;
    int turret_count; /* Of all its waves. */
    TurretDef turrets[MAX_TURRETS];

    int wave_count; /* With any, it is a fight with a start and an end. */
    Wave waves[MAX_WAVES];
    char start[LINE_SIZE], won[LINE_SIZE], lost[LINE_SIZE];
} Scene;

void scene_clear(Scene *scene); /* To an open field, with you in the middle. */

/* With the defaults that suit this scene's field and player. */
TurretDef turret_def(const Scene *scene, const char *script, Vec position);
const Weapon *turret_weapon(const TurretDef *def, const char *tag);

/* A spot near the edge, as far as can be from the other turrets. */
Vec scene_free_place(const Scene *scene);

/* Gives the scene's turrets these scripts in turn, adding turrets until each script has one. */
void scene_assign(Scene *scene, const PathList *scripts);

#endif
