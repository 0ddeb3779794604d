/* Draws the bodies and the turrets. */
#include "actors.h"

#define FLASH 0.25  /* Seconds that a body glows for when hit. */
#define RECOIL 0.15 /* Seconds for a barrel to run back out. */

static void draw_trail(App *app, const Body *body, Colour colour) {
    const Camera *camera = &app->camera;
    long step = app->studio->game->step;
    Vec ahead = to_screen(camera, body_shown(camera, body));
    for (int age = 1; age < TRAIL_STEPS; age++) {
        Vec behind = to_screen(camera, body->trail[(step + TRAIL_STEPS - age) % TRAIL_STEPS]);
        double left = 1 - (double)age / TRAIL_STEPS;
        draw_line(&app->ui.canvas, ahead, behind, 1 + PLAYER_RADIUS * camera->zoom * 0.6 * left,
                  fade(colour, 0.22 * left));
        ahead = behind;
    }
}

/* Players and creeps are discs, and the turrets' allies are square. */
static void draw_body(App *app, const Body *body, Colour colour) {
    Canvas *canvas = &app->ui.canvas;
    const Camera *camera = &app->camera;
    Vec at = to_screen(camera, body_shown(camera, body));
    double radius = PLAYER_RADIUS * camera->zoom;
    if (!body_lives(body)) {
        draw_arc(canvas, at, radius, 2,
                 1 - (camera->time - body->died_at) / (body->def->respawn + STEP),
                 fade(colour, 0.3));
        return;
    }
    if (body->def->role == ROLE_PLAYER) draw_trail(app, body, colour);

    double hurt = clamp(1 - (camera->time - body->hit_at) / FLASH, 0, 1);
    draw_glow(canvas, at, 2.4 * radius, fade(colour, 0.2));
    if (hurt > 0) draw_glow(canvas, at, 3 * radius, fade(DANGER, hurt));
    if (body->def->role == ROLE_ALLY)
        draw_polygon(canvas, at, radius * 1.2, 4, PI / 4 - body->heading, colour);
    else
        draw_disc(canvas, at, radius, colour);
    draw_disc(canvas, at, radius, fade(DANGER, hurt));
    Vec nose = plus(at, polar(-body->heading, radius * 0.55));
    for (int side = -1; side <= 1; side += 2)
        draw_line(canvas, nose, plus(at, polar(side * 2.1 - body->heading, radius * 0.58)),
                  radius * 0.22, FLOOR);
    draw_disc(canvas, nose, radius * 0.11, FLOOR);
    draw_ring(canvas, at, radius + 4, 2, fade(INK, 0.12));
    draw_arc(canvas, at, radius + 4, 2, body->health / body_full_health(body), fade(INK, 0.5));
}

void draw_bodies(App *app) {
    const Game *game = app->studio->game;
    const Colour colours[] = {[ROLE_PLAYER] = GREEN, [ROLE_CREEP] = FAINT, [ROLE_ALLY] = ORANGE};
    for (int i = YOU + 1; i < game->scene.body_count; i++)
        draw_body(app, &game->bodies[i], colours[game->bodies[i].def->role]);
    draw_body(app, &game->bodies[YOU], app->studio->ghosting ? fade(INK, 0.55) : INK);
}

static void draw_turret(App *app, const Turret *turret, const TurretDef *def) {
    Canvas *canvas = &app->ui.canvas;
    Vec at = to_screen(&app->camera, def->position);
    Colour colour = turret_colour(turret->id);
    double radius = TURRET_RADIUS * fmax(app->camera.zoom, 0.6);
    double kick = clamp(1 - (app->camera.time - turret->fired_at) / RECOIL, 0, 1);
    Vec barrel = polar(-angle_of(turret_barrel(turret)), radius * (1.65 - 0.35 * kick));

    draw_glow(canvas, at, 2.4 * radius, fade(colour, 0.25));
    if (turret->id == app->studio->selected || turret->id == app->hovered)
        draw_ring(canvas, at, radius * 1.4 + 2, 1.5,
                  fade(INK, turret->id == app->studio->selected ? 0.9 : 0.4));
    draw_emblem(canvas, at, radius * 1.1, turret->id, colour);
    draw_emblem(canvas, at, radius * 0.85, turret->id, fade(FLOOR, 0.8));
    draw_line(canvas, at, plus(at, barrel), radius * 0.55, FLOOR);
    draw_line(canvas, at, plus(at, barrel), radius * 0.34, colour);
    draw_disc(canvas, at, radius * 0.38, colour);
    if (turret->health < 1) draw_arc(canvas, at, radius * 1.25, 2, turret->health, fade(INK, 0.6));
    if (kick > 0) draw_glow(canvas, plus(at, times(barrel, 1.2)), radius, fade(INK, kick));
}

void draw_turrets(App *app) {
    const Game *game = app->studio->game;
    for (int i = 0; i < game->scene.turret_count; i++)
        draw_turret(app, &game->turrets[i], &game->scene.turrets[i]);
}
