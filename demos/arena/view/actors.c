/* Draws the bodies and the turrets. */
#include "actors.h"

#define FLASH 0.25  /* Seconds that a body glows for when hit. */
#define RECOIL 0.15 /* Seconds for a barrel to run back out. */

#define ARRIVAL 0.3 /* Seconds for a turret to grow to its size... */
#define WRECK 0.7   /* ...and to fly apart. */
enum { SHARDS = 10, AFTERIMAGES = 4 };

static void draw_trail(App *app, const Body *body, Colour colour) {
    const Camera *camera = &app->camera;
    long step = app->studio->game->step;
    Vec ahead = to_screen(camera, body_shown(camera, body));
    for (int age = 1; age < TRAIL_STEPS; age++) {
        Vec behind = to_screen(camera, body->trail[(step + TRAIL_STEPS - age) % TRAIL_STEPS]);
        double left = 1 - (double)age / TRAIL_STEPS;
        draw_line(&app->ui.canvas, ahead, behind, 1 + body_size(camera, body->def) * 0.6 * left,
                  fade(colour, 0.22 * left));
        ahead = behind;
    }
}

static void draw_dash(App *app, const Body *body) {
    long step = app->studio->game->step, since = step - body->dashes_until;
    if (body->dashes_until == 0 || since > 2L * AFTERIMAGES) return;
    for (int i = 1; i <= AFTERIMAGES; i++)
        draw_disc(&app->ui.canvas,
                  to_screen(&app->camera, body->trail[(step + TRAIL_STEPS - 2L * i) % TRAIL_STEPS]),
                  body_size(&app->camera, body->def),
                  fade(SKY, 0.4 * (1 - (i + fmax((double)since, 0) / 2) / (AFTERIMAGES + 1))));
}

/* `done` runs from 0 to 1. */
static void draw_wreck(Canvas *canvas, Vec at, double radius, double done, Colour colour) {
    if (done >= 1) return;
    double out = 1 - (1 - done) * (1 - done) * (1 - done);
    draw_glow(canvas, at, 4 * radius, fade(colour, 0.8 * (1 - out)));
    draw_ring(canvas, at, radius * (1 + 2.5 * out), 1 + 3 * (1 - done), fade(colour, 1 - done));
    for (int i = 0; i < SHARDS; i++)
        draw_polygon(canvas, ak_add(at, polar(2.4 * i, radius * out * (2 + i % 3))),
                     0.3 * radius * (1 - done), 3, i + 6 * done, colour);
}

/* Players and creeps are discs, and the turrets' allies are square. */
static void draw_body(App *app, const Body *body, Colour colour) {
    Canvas *canvas = &app->ui.canvas;
    const Camera *camera = &app->camera;
    Vec at = to_screen(camera, body_shown(camera, body));
    double radius = body_size(camera, body->def);
    if (!body_lives(body)) {
        draw_wreck(canvas, at, radius, fmax(camera->time - body->died_at, 0) / WRECK, colour);
        draw_arc(canvas, at, radius, 2,
                 1 - (camera->time - body->died_at) / (body->def->respawn + STEP),
                 fade(colour, 0.3));
        return;
    }
    if (body->def->role == ROLE_PLAYER) draw_trail(app, body, colour);
    draw_dash(app, body);

    double hurt = clamp(1 - (camera->time - body->hit_at) / FLASH, 0, 1);
    draw_glow(canvas, at, 2.4 * radius, fade(colour, 0.2));
    if (hurt > 0) draw_glow(canvas, at, 3 * radius, fade(DANGER, hurt));
    if (body->def->role == ROLE_ALLY)
        draw_polygon(canvas, at, radius * 1.2, 4, PI / 4 - body->heading, colour);
    else
        draw_disc(canvas, at, radius, colour);
    draw_disc(canvas, at, radius, fade(DANGER, hurt));
    Vec nose = ak_add(at, polar(-body->facing, radius * 0.55));
    for (int side = -1; side <= 1; side += 2)
        draw_line(canvas, nose, ak_add(at, polar(side * 2.1 - body->facing, radius * 0.58)),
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

static void draw_health(Canvas *canvas, Vec at, double radius, double health, Colour colour) {
    Rect bar = {at.x - 1.2 * radius, at.y + 1.3 * radius + 1, 2.4 * radius, 4};
    draw_box(canvas, inset(bar, -1, -1), 2, BACKDROP);
    draw_box(canvas, bar, 2, HOVER);
    bar.w *= health;
    draw_box(canvas, bar, 2, colour);
}

static void draw_turret(App *app, const Turret *turret, const TurretDef *def) {
    Canvas *canvas = &app->ui.canvas;
    double now = app->camera.time;
    Vec at = turret_place(&app->camera, turret);
    Colour colour = turret_colour(turret->id);
    bool arrives = turret->came_at > 0 && !studio_waits(app->studio);
    double radius = turret_size(&app->camera, def) *
                    (arrives ? clamp((now - turret->came_at) / ARRIVAL, 0.1, 1) : 1);
    double kick = clamp(1 - (now - turret->fired_at) / RECOIL, 0, 1);
    double hurt = clamp(1 - (now - turret->hit_at) / RECOIL, 0, 1);
    Vec barrel = polar(-angle_of(turret_barrel(turret)), radius * (1.65 - 0.35 * kick));

    draw_glow(canvas, at, 2.4 * radius, fade(colour, 0.25));
    if (turret->id == app->studio->selected || turret->id == app->hovered)
        draw_ring(canvas, at, radius * 1.4 + 2, 1.5,
                  fade(INK, turret->id == app->studio->selected ? 0.9 : 0.4));
    draw_emblem(canvas, at, radius * 1.1, turret->id, colour);
    draw_emblem(canvas, at, radius * 0.85, turret->id, fade(FLOOR, 0.8));
    if (hurt > 0) draw_emblem(canvas, at, radius * 1.15, turret->id, fade(INK, hurt));
    draw_line(canvas, at, ak_add(at, barrel), radius * 0.55, FLOOR);
    draw_line(canvas, at, ak_add(at, barrel), radius * 0.34, colour);
    draw_disc(canvas, at, radius * 0.38, colour);
    if (turret->health < 1 || def->wave > 0)
        draw_health(canvas, at, radius, turret->health, colour);
    if (kick > 0) draw_glow(canvas, ak_along(at, barrel, 1.2), radius, fade(INK, kick));
}

/* What is left of one that has died, and the place of one that is about to come. */
static void draw_absent(App *app, const Turret *turret, const TurretDef *def) {
    Canvas *canvas = &app->ui.canvas;
    const Game *game = app->studio->game;
    Colour colour = turret_colour(turret->id);
    double radius = turret_size(&app->camera, def), now = app->camera.time, coming = 0;
    if (turret->presence == TURRET_DEAD) {
        draw_wreck(canvas, turret_place(&app->camera, turret), radius,
                   fmax(now - turret->died_at, 0) / WRECK, colour);
        coming = (now - turret->died_at) / (def->respawn + STEP);
    } else if (game->fight.stage == STAGE_PAUSE && def->wave == game->fight.wave) {
        coming = (now - game->fight.since) / (game->scene.waves[def->wave - 1].pause + STEP);
    }
    if (coming <= 0 || coming > 1) return;
    Vec start = to_screen(&app->camera, def->position);
    draw_emblem(canvas, start, radius, turret->id, fade(colour, 0.15));
    draw_arc(canvas, start, 1.3 * radius, 2, coming, fade(colour, 0.6));
}

void draw_turrets(App *app) {
    const Game *game = app->studio->game;
    for (int i = 0; i < game->scene.turret_count; i++)
        (studio_shows(app->studio, i) ? draw_turret : draw_absent)(app, &game->turrets[i],
                                                                   &game->scene.turrets[i]);
}
