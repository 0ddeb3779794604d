/* What the mouse does on the field: shoots, or picks a turret or a shot. */
#include "pointer.h"

#include "carrying.h"
#include "controls.h"
#include "playtest/scene/fight.h"

#define PICK_RADIUS 20. /* Points. Generous, since shots are small and on the move. */

static int turret_under_mouse(const App *app) {
    const Game *game = app->studio->game;
    int nearest = -1;
    double least = PICK_RADIUS / 2;
    for (int i = 0; i < game->scene.turret_count; i++) {
        if (!studio_shows(app->studio, i)) continue;
        double gap = distance(turret_place(&app->camera, &game->turrets[i]), app->ui.mouse) -
                     turret_size(&app->camera, &game->scene.turrets[i]);
        if (!app->studio->laying_out && contains(app->tags[i], app->ui.mouse)) gap = 0;
        if (gap <= least) nearest = i;
        least = fmin(least, gap);
    }
    return nearest;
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

/* The left button is the trigger while you play. Outside a fight, it still picks a turret for one
 * who has stopped to reach for it. */
static bool would_shoot(const App *app, int turret) {
    const Game *game = app->studio->game;
    const Body *you = &game->bodies[YOU];
    if (!you_have_the_stick(app) || fight_is_over(game)) return false;
    bool busy = length(you->velocity) > 0 ||
                (you->fires_again > 0 && game->step < you->fires_again + STEPS_PER_SECOND);
    return turret < 0 || busy || game->fight.stage != STAGE_ENDLESS;
}

void point_at_field(App *app) {
    Studio *studio = app->studio;
    bool over = ui_hovers(&app->ui, app->camera.field);
    int turret = over ? turret_under_mouse(app) : -1;
    bool clicked = ui_clicks(&app->ui, app->camera.field);
    bool shoots = would_shoot(app, turret) && !(clicked && app->right_button);
    const Shot *shot = over && turret < 0 && !shoots ? shot_under_mouse(app) : NULL;
    app->hovered = turret < 0 || shoots ? NOBODY : studio->game->turrets[turret].id;
    if (shot) {
        Vec at = to_screen_lifted(&app->camera, shot_position(shot, app->camera.time));
        draw_ring(&app->ui.canvas, at, 12, 1.5, SOFT);
    }

    if (clicked && shoots) {
        ui_drag(&app->ui, DRAG_TRIGGER, true);
        app->fired = true;
    } else if (clicked && shot) {
        studio_pin(studio, shot);
        studio->paused = true;
    } else if (clicked) {
        take_hold(app, turret);
    }
    carry(app, ui_drag(&app->ui, DRAG_FIELD, clicked && !shoots && !shot));
}
