/* Builds and edits scenes in memory. */
#include "playtest/scene/scene.h"

#include <string.h>

enum { RING_PLACES = 24 };
#define TURRET_RESPAWN 3.

void scene_clear(Scene *scene) {
    memset(scene, 0, sizeof *scene);
    field_clear(&scene->field, xy(2 * FIELD_HALF_WIDTH, 2 * FIELD_HALF_HEIGHT));
    scene->bodies[scene->body_count++] = body_def(ROLE_PLAYER, 1);
}

static double turret_radius(const Scene *scene) {
    return TURRET_RADIUS * scene->bodies[YOU].radius / PLAYER_RADIUS;
}

TurretDef turret_def(const Scene *scene, const char *script, Vec position) {
    return (TurretDef){.position = position,
                       .script = path_of("%s", script),
                       .weapon = stock_weapon(weapon_for_script(script), scene->field.unit),
                       .radius = turret_radius(scene),
                       .range = AIM_HUGE,
                       .speed = WALKING_SPEED * scene->bodies[YOU].speed / PLAYER_SPEED,
                       .health = 1,
                       .toughness = 1,
                       .dies = true,
                       .respawn = scene->wave_count > 0 ? INFINITY : TURRET_RESPAWN};
}

const Weapon *turret_weapon(const TurretDef *def, const char *tag) {
    for (int i = 0; i < def->tagged_count; i++)
        if (strcmp(def->tagged[i].tag, tag) == 0) return &def->tagged[i].weapon;
    return &def->weapon;
}

/* Clockwise from the top, on an oval that leaves room for the labels. */
static Vec place_on_ring(const Scene *scene, int index, int count) {
    double angle = PI / 2 - 2 * PI * index / count;
    Vec way = polar(angle, 1);
    return xy(0.85 * scene->field.half.x * way.x, 0.8 * scene->field.half.y * way.y);
}

Vec scene_free_place(const Scene *scene) {
    Vec best = xy(0, 0);
    double most_room = -1;
    int places = RING_PLACES * (1 + scene->turret_count / RING_PLACES);
    for (int i = 0; i < places; i++) {
        Vec place =
            field_confine(&scene->field, place_on_ring(scene, i, places), turret_radius(scene));
        double room = field_span(&scene->field);
        for (int other = 0; other < scene->turret_count; other++)
            room = fmin(room, distance(place, scene->turrets[other].position));
        if (room > most_room) best = place;
        most_room = fmax(most_room, room);
    }
    return best;
}

void scene_assign(Scene *scene, const PathList *scripts) {
    if (scripts->count == 0) return;
    for (int i = 0; i < scene->turret_count; i++) {
        scene->turrets[i].script = scripts->at[i % scripts->count];
        scene->turrets[i].params.count = 0;
    }
    for (int i = scene->turret_count; i < scripts->count && i < MAX_TURRETS; i++)
        scene->turrets[scene->turret_count++] =
            turret_def(scene, scripts->at[i].text, place_on_ring(scene, i, scripts->count));
}
