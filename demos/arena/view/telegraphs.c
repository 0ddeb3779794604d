/* Draws a thin dashed laser while a turret tracks, and a solid one that narrows while it locks. */
#include "telegraphs.h"

static void draw_telegraph(App *app, const Turret *turret, const TurretDef *def) {
    Canvas *canvas = &app->ui.canvas;
    const aim_action *action = &turret->action;
    const Field *field = &app->studio->game->scene.field;
    Vec far = ak_add(turret->position, polar(angle_of(action->direction), field_span(field)));
    double clear =
        weapon_lobs(turret_weapon(def, action->tag)) ? 1 : field_cast(field, turret->position, far);
    Vec from = turret_place(&app->camera, turret);
    Vec to = to_screen(&app->camera, ak_lerp(turret->position, far, clear));
    double ring = turret_size(&app->camera, def) * 1.75 + 2;
    if (action->phase == AIM_TRACKING) {
        Colour colour = fade(turret_colour(turret->id), 0.45 + 0.45 * action->progress);
        draw_dashes(canvas, from, to, 1.4, 0, colour);
        draw_arc(canvas, from, ring, 1.4, action->progress, colour);
        return;
    }
    draw_line(canvas, from, to, 2 + 12 * (1 - action->progress), fade(DANGER, 0.22));
    draw_line(canvas, from, to, 2.2, DANGER);
    draw_ring(canvas, from, ring, 4, fade(DANGER, 0.25));
    draw_arc(canvas, from, ring, 4, action->progress, DANGER);
}

void draw_telegraphs(App *app) {
    const Game *game = app->studio->game;
    for (int i = 0; i < game->scene.turret_count; i++)
        if (turret_telegraphs(&game->turrets[i]))
            draw_telegraph(app, &game->turrets[i], &game->scene.turrets[i]);
}
