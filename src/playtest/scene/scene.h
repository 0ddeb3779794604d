/* A scene: who stands where, with which script and weapon. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "playtest/scene/body.h"
#include "playtest/scene/path_list.h"
#include "playtest/scene/values.h"
#include "playtest/scene/weapons.h"

enum { MAX_TURRETS = 24 };
#define TURRET_RADIUS 17.0

typedef struct TurretDef {
    Vec position;
    Path script;
    Weapon weapon;
    double health, drain; /* At the start, and lost each second. */
    Values params;        /* The scene's overrides... */
    Values tuned;         /* ...and over those, the sliders'. Only these are written back. */
} TurretDef;

typedef struct Scene {
    char about[256];
    char preset[NAME_SIZE]; /* Empty for the defaults. */
    bool radar;             /* The turrets know where everyone is, seen or not. */
    int body_count;         /* The first is yours. */
    BodyDef bodies[MAX_BODIES];
    Walls walls;
    int turret_count;
    TurretDef turrets[MAX_TURRETS];
} Scene;

void scene_clear(Scene *scene); /* To an open field, with you in the middle. */
TurretDef turret_def(const char *script, Vec position);

/* A spot near the edge, as far as can be from the other turrets. */
Vec scene_free_place(const Scene *scene);

/* Gives the scene's turrets these scripts in turn, adding turrets until each script has one. */
void scene_assign(Scene *scene, const PathList *scripts);

#endif
