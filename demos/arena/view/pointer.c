/* What the mouse does on the field: picks a turret or a shot, and carries turrets about. */
#include "pointer.h"

#include "studio/compare.h"
#include "studio/editing.h"

#define PICK_RADIUS 20. /* Points. Generous, since shots are small and on the move. */
#define DRAG_START 5.   /* Points that a click may slip by without moving the turret. */

static int turret_under_mouse(const App *app) {
    const Scene *scene = &app->studio->game->scene;
    double reach = TURRET_RADIUS * app->camera.zoom + PICK_RADIUS / 2;
    for (int i = scene->turret_count - 1; i >= 0; i--) {
        Vec at = to_screen(&app->camera, scene->turrets[i].position);
        if (distance(at, app->ui.mouse) <= reach) return i;
        if (contains(app->tags[i], app->ui.mouse)) return i;
    }
    return -1;
}

static const Shot *shot_under_mouse(const App *app) {
    const Game *game = app->studio->game;
    const Shot *nearest = NULL;
    double least = PICK_RADIUS;
    for (const Shot *shot = game->shots.at; shot < game->shots.at + shots_used(&game->shots);
         shot++) {
        if (!shot->flying || game_find_turret(game, shot->turret) < 0) continue;
        Vec at = to_screen_lifted(&app->camera, shot_position(shot, app->camera.time));
        if (distance(at, app->ui.mouse) >= least) continue;
        least = distance(at, app->ui.mouse);
        nearest = shot;
    }
    return nearest;
}

static void carry_turret(App *app, Drag drag) {
    if (drag.began) {
        app->grab = app->ui.mouse;
        app->carried = false;
    }
    int index = studio_selection(app->studio);
    if (!drag.held || index < 0) return;

    Vec moved = minus(to_field(&app->camera, app->ui.mouse), to_field(&app->camera, app->grab));
    if (!app->carried && distance(app->ui.mouse, app->grab) > DRAG_START) {
        app->carried = true;
        compare_before(app->studio);
    }
    if (app->carried && length(moved) > 0) {
        studio_move_turret(app->studio,
                           plus(app->studio->game->scene.turrets[index].position, moved));
        app->grab = app->ui.mouse;
    }
    if (app->carried && drag.ended) compare_report(app->studio);
}

void point_at_field(App *app) {
    Studio *studio = app->studio;
    bool over = ui_hovers(&app->ui, app->camera.field);
    int turret = over ? turret_under_mouse(app) : -1;
    const Shot *shot = over && turret < 0 ? shot_under_mouse(app) : NULL;
    app->hovered = turret < 0 ? NOBODY : studio->game->turrets[turret].id;
    if (shot) {
        Vec at = to_screen_lifted(&app->camera, shot_position(shot, app->camera.time));
        draw_ring(&app->ui.canvas, at, 12, 1.5, SOFT);
    }

    bool clicked = ui_clicks(&app->ui, app->camera.field);
    if (clicked && shot) {
        studio_pin(studio, shot);
        studio->paused = true;
    } else if (clicked) {
        studio_select(studio, app->hovered);
    }
    carry_turret(app, ui_drag(&app->ui, DRAG_TURRET, clicked && turret >= 0));
}
