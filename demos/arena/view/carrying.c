/* Carries turrets and, while laying out, bodies and walls; and draws new walls on the floor. */
#include "carrying.h"

#include "studio/compare.h"
#include "studio/editing.h"
#include "studio/layout.h"

#define DRAG_START 5.   /* Points that a click may slip by without moving anything. */
#define CORNER_REACH 7. /* Points. */

static bool take_body(App *app) {
    const Game *game = app->studio->game;
    for (int i = 0; i < game->scene.body_count; i++) {
        const Body *body = &game->bodies[i];
        double reach = body_size(&app->camera, body->def) + DRAG_START;
        if (distance(to_screen(&app->camera, body->position), app->ui.mouse) > reach) continue;
        app->grip = (Grip){.held = HELD_BODY, .body = i, .anchor = body->position};
        return true;
    }
    return false;
}

static Vec corner_of(const Wall *wall, int number) {
    return xy(number & 1 ? wall->high.x : wall->low.x, number & 2 ? wall->high.y : wall->low.y);
}

static bool take_corner(App *app) {
    if (app->studio->wall == NOBODY) return false;
    const Wall *wall = &app->studio->game->scene.field.walls[app->studio->wall];
    double least = CORNER_REACH;
    for (int i = 0; i < 4; i++) {
        double apart = distance(to_screen(&app->camera, corner_of(wall, i)), app->ui.mouse);
        if (apart < least)
            app->grip = (Grip){.held = HELD_CORNER, .anchor = corner_of(wall, 3 - i)};
        least = fmin(least, apart);
    }
    return least < CORNER_REACH;
}

static bool take_wall(App *app) {
    const Field *field = &app->studio->game->scene.field;
    for (int i = field->wall_count - 1; i >= 0; i--) {
        if (!contains(inset(wall_place(&app->camera, &field->walls[i]), -2, -2), app->ui.mouse))
            continue;
        app->studio->wall = i;
        app->grip = (Grip){.held = HELD_WALL, .anchor = field->walls[i].low};
        return true;
    }
    return false;
}

void take_hold(App *app, int turret) {
    Studio *studio = app->studio;
    app->grip = (Grip){.held = HELD_NOTHING};
    if (!take_corner(app)) {
        studio_select(studio, turret < 0 ? NOBODY : studio->game->turrets[turret].id);
        if (turret >= 0)
            app->grip =
                (Grip){.held = HELD_TURRET, .anchor = studio->game->turrets[turret].position};
        else if (studio->laying_out && !take_body(app) && !take_wall(app))
            app->grip.held = HELD_FLOOR;
    }
    app->grip.from = to_field(&app->camera, app->ui.mouse);
}

static void start_carrying(Studio *studio, Grip *grip) {
    grip->carried = true;
    if (grip->held == HELD_TURRET) compare_before(studio);
    if (grip->held != HELD_FLOOR) return;
    studio_add_wall(studio, grip->from, grip->from);
    grip->held = HELD_CORNER;
    grip->anchor = grip->from;
}

static void report(Studio *studio, const Grip *grip) {
    if (grip->held == HELD_TURRET) {
        compare_report(studio);
    } else if (grip->held == HELD_BODY) {
        Vec at = studio->game->scene.bodies[grip->body].start;
        studio_say(studio, "Starts at { %g, %g }", at.x, at.y);
    } else if (studio->wall != NOBODY) {
        const Wall *wall = &studio->game->scene.field.walls[studio->wall];
        Vec at = ak_lerp(wall->low, wall->high, 0.5), size = ak_sub(wall->high, wall->low);
        studio_say(studio, "A wall at { %g, %g }, of size { %g, %g }", at.x, at.y, size.x, size.y);
    }
}

void carry(App *app, Drag drag) {
    Studio *studio = app->studio;
    Grip *grip = &app->grip;
    if (!drag.held || grip->held == HELD_NOTHING) return;
    if (!grip->carried && distance(app->ui.mouse, to_screen(&app->camera, grip->from)) > DRAG_START)
        start_carrying(studio, grip);
    if (!grip->carried) return;

    Vec mouse = to_field(&app->camera, app->ui.mouse);
    Vec moved = ak_add(grip->anchor, ak_sub(mouse, grip->from));
    if (distance(mouse, grip->last) > 0 || drag.ended) {
        if (grip->held == HELD_TURRET) studio_move_turret(studio, moved);
        if (grip->held == HELD_BODY && studio->laying_out &&
            grip->body < studio->game->scene.body_count)
            studio_move_body(studio, grip->body, moved);
        if (grip->held == HELD_WALL) studio_move_wall(studio, moved);
        if (grip->held == HELD_CORNER) studio_shape_wall(studio, grip->anchor, mouse);
    }
    grip->last = mouse;
    if (drag.ended) report(studio, grip);
}
