/* Builds and edits scenes in memory. */
#include "playtest/scene/scene.h"

void scene_clear(Scene *scene) {
    *scene = (Scene){.body_count = 1, .bodies = {body_def(ROLE_PLAYER)}};
}

TurretDef turret_def(const char *script, Vec position) {
    return (TurretDef){.position = position,
                       .script = path_of("%s", script),
                       .weapon = WEAPONS[weapon_for_script(script)],
                       .health = 1};
}

/* Clockwise from the top, on an oval that leaves room for the labels. */
static Vec place_on_ring(int index, int count) {
    double angle = PI / 2 - 2 * PI * index / count;
    return xy(0.85 * FIELD_HALF_WIDTH * cos(angle), 0.8 * FIELD_HALF_HEIGHT * sin(angle));
}

Vec scene_free_place(const Scene *scene) {
    Vec best = xy(0, 0);
    double most_room = -1;
    for (int i = 0; i < MAX_TURRETS; i++) {
        Vec place = field_confine(&scene->walls, place_on_ring(i, MAX_TURRETS), TURRET_RADIUS);
        double room = 2 * FIELD_HALF_WIDTH;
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
            turret_def(scripts->at[i].text, place_on_ring(i, scripts->count));
}
