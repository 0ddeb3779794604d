/* Changes the walls and the bodies' starts, on a grid. */
#include "layout.h"

#include "loading.h"

#define WALL_STEPS 30. /* The fewest from the middle of the field to its nearer edge. */

void studio_toggle_layout(Studio *studio) {
    studio->laying_out = !studio->laying_out;
    if (studio->laying_out) studio->wave = studio->game->fight.wave;
    studio_restart(studio);
    studio_say(studio, "%s", studio->laying_out ? "Laying out" : "Playing from the start");
}

static double wall_grain(const Field *field) {
    return pow(10, floor(log10(fmin(field->half.x, field->half.y) / WALL_STEPS) + 1e-9));
}

static Vec snap(const Field *field, Vec place, double grain) {
    return xy(clamp(round(place.x / grain) * grain, -field->half.x, field->half.x) + 0.0,
              clamp(round(place.y / grain) * grain, -field->half.y, field->half.y) + 0.0);
}

Vec round_place(const Field *field, Vec place) {
    return snap(field, place, wall_grain(field) / 10);
}

static Wall placed(const Field *field, Vec low, Vec size) {
    low = xy(clamp(low.x, -field->half.x, field->half.x - size.x),
             clamp(low.y, -field->half.y, field->half.y - size.y));
    return (Wall){low, ak_add(low, size)};
}

static Wall spanning(const Field *field, Vec from, Vec to) {
    double grain = wall_grain(field);
    from = snap(field, from, grain);
    to = snap(field, to, grain);
    return placed(field, xy(fmin(from.x, to.x), fmin(from.y, to.y)),
                  xy(fmax(fabs(to.x - from.x), grain), fmax(fabs(to.y - from.y), grain)));
}

void studio_add_wall(Studio *studio, Vec from, Vec to) {
    Field *field = &studio->game->scene.field;
    studio_select(studio, NOBODY);
    if (!field_add_wall(field, spanning(field, from, to))) {
        studio_say(studio, "The field holds at most %d walls", MAX_WALLS);
        return;
    }
    studio->wall = field->wall_count - 1;
    studio->edits.unsaved = true;
}

void studio_shape_wall(Studio *studio, Vec from, Vec to) {
    Field *field = &studio->game->scene.field;
    if (studio->wall == NOBODY) return;
    field_set_wall(field, studio->wall, spanning(field, from, to));
    studio->edits.unsaved = true;
}

void studio_move_wall(Studio *studio, Vec low) {
    Field *field = &studio->game->scene.field;
    if (studio->wall == NOBODY) return;
    const Wall *wall = &field->walls[studio->wall];
    field_set_wall(
        field, studio->wall,
        placed(field, snap(field, low, wall_grain(field)), ak_sub(wall->high, wall->low)));
    studio->edits.unsaved = true;
}

void studio_remove_wall(Studio *studio) {
    if (studio->wall == NOBODY) return;
    field_remove_wall(&studio->game->scene.field, studio->wall);
    studio->wall = NOBODY;
    studio->edits.unsaved = true;
    studio_say(studio, "Removed a wall");
}

void studio_move_body(Studio *studio, int index, Vec start) {
    Scene *scene = &studio->game->scene;
    BodyDef *def = &scene->bodies[index];
    Body *body = &studio->game->bodies[index];
    def->start = field_confine(&scene->field, round_place(&scene->field, start), def->radius);
    body->position = body->previous = def->start;
    body_clear_trail(body);
    studio->edits.unsaved = true;
}
