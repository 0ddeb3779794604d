/* Draws shots, their trails and their endings. All of it follows from a shot's age. */
#include "effects.h"

#include "studio/turns.h"

enum { TRAIL_PARTS = 6, SPARKS = 7 };
#define TRAIL_SECONDS 0.13
#define BURST_SECONDS 0.4
#define BEAM_SECONDS 0.25
#define WORD_SECONDS 0.7
#define NEAR_MISS 1.25 /* Radii of clear air; over the 1 that a deliberate near miss leaves. */

static void draw_landing_zone(Canvas *canvas, const Camera *camera, const Shot *shot,
                              Colour colour) {
    Vec at = to_screen(camera, shot->aim.point);
    double radius = shot->weapon.physics.radius * camera->zoom;
    double done = clamp((camera->time - shot->fired_at) / shot->aim.flight_time, 0, 1);
    draw_disc(canvas, at, radius * done, fade(colour, 0.2));
    draw_ring(canvas, at, radius, 1.5, fade(colour, 0.7));
    draw_disc(canvas, to_screen(camera, shot_position(shot, camera->time)), 4 * camera->scale,
              fade(BACKDROP, 0.9));
}

static void draw_flight(Canvas *canvas, const Camera *camera, const Shot *shot, Colour colour,
                        bool harmless) {
    bool lobs = weapon_lobs(&shot->weapon);
    if (lobs) draw_landing_zone(canvas, camera, shot, colour);
    if (harmless) colour = fade(colour, fmax(1 - 3 * (camera->time - shot->judged_at), 0.35));

    Vec place = shot_position(shot, camera->time), head = to_screen_lifted(camera, place);
    double radius = fmax(lobs ? 4 * camera->scale + place.z * camera->zoom / 50
                              : shot->weapon.physics.radius * camera->zoom + 0.5,
                         2);
    Vec ahead = head;
    for (int i = 1; i <= TRAIL_PARTS; i++) {
        double share = (double)i / TRAIL_PARTS, left = 1 - share + 0.5 / TRAIL_PARTS;
        Vec behind =
            to_screen_lifted(camera, shot_position(shot, camera->time - share * TRAIL_SECONDS));
        draw_line(canvas, ahead, behind, 1.8 * radius * left, fade(colour, 0.7 * left));
        ahead = behind;
    }
    draw_glow(canvas, head, 2 * radius + 5, fade(colour, 0.6));
    draw_disc(canvas, head, radius, colour);
    draw_disc(canvas, head, radius / 2, fade(INK, colour.alpha));
}

static void draw_beam(Canvas *canvas, const Camera *camera, const Shot *shot, Colour colour) {
    double left = 1 - (camera->time - shot->fired_at) / BEAM_SECONDS;
    if (left <= 0) return;
    Vec from = to_screen(camera, shot->aim.origin), to = to_screen(camera, shot->stop);
    draw_line(canvas, from, to, 6 * left, fade(colour, 0.5 * left));
    draw_line(canvas, from, to, 1.5, fade(INK, left));
}

static void draw_burst(Canvas *canvas, const Camera *camera, const Shot *shot, Colour colour) {
    double done = clamp((camera->time - shot->stopped_at) / BURST_SECONDS, 0, 1);
    if (done == 1) return;
    Vec at = to_screen(camera, shot->stop);
    double size = (shot->struck ? 30 : 10) * camera->scale, out = 1 - (1 - done) * (1 - done);
    if (weapon_lobs(&shot->weapon)) size = shot->weapon.physics.radius * 1.3 * camera->zoom;
    colour = fade(colour, 1 - done);
    draw_glow(canvas, at, 1.2 * size, colour);
    draw_ring(canvas, at, size * out * 0.8, 2, colour);
    for (int i = 0; i < SPARKS; i++) {
        Vec way = polar((double)shot->serial + 2 * PI * i / SPARKS, size * (1.1 + 0.15 * (i % 3)));
        draw_line(canvas, ak_along(at, way, out * 0.75), ak_along(at, way, out), 1.5, colour);
    }
}

/* A word says it as well as a colour does. */
static void draw_verdict(App *app, const Shot *shot, Colour colour) {
    Ui *ui = &app->ui;
    const Camera *camera = &app->camera;
    double done = clamp((camera->time - shot->judged_at) / WORD_SECONDS, 0, 1);
    bool hit = shot->outcome == SHOT_HIT;
    bool near = shot->outcome == SHOT_MISSED && shot->verdict.gap < NEAR_MISS;
    if (done == 1) return;
    bool meant = shot->outcome == SHOT_MISSED && misses_on_purpose(shot);
    if (!(hit || near || meant)) return;
    Vec at = to_screen(camera, ak_add(shot->player_at_pass, shot->verdict.closest.offset));
    colour = fade(colour, 2 * (1 - done));
    if (near) draw_ring(&ui->canvas, at, 3 + 9 * done, 1.2, fade(colour, 1 - done));
    if (!shot->alone) return;
    const char *word = hit ? "HIT" : meant ? "missed on purpose" : "close";
    Style style = hit ? TEXT_BOLD : TEXT_SMALL;
    Rect box = labels_place(&app->labels, at, 14 + 16 * done, -PI / 2,
                            xy(text_width(ui->text, style, word) + 2, 16));
    /* One that would have to move aside is left out, since it would jump about. */
    if (box.w > 0 && distance(centre_of(box), xy(at.x, at.y - 22 - 16 * done)) < 1)
        text_draw(ui->text, box, style, CENTRE, colour, word);
}

void draw_shots(App *app) {
    Canvas *canvas = &app->ui.canvas;
    const Game *game = app->studio->game;
    for (const Shot *shot = game->shots.at; shot < game->shots.at + shots_used(&game->shots);
         shot++) {
        if (!shot->serial) continue;
        Colour colour = turret_colour(shot->turret);
        if (shot->weapon.physics.hitscan) draw_beam(canvas, &app->camera, shot, colour);
        bool harmless = shot->outcome != SHOT_OPEN && game->scene.body_count == 1;
        if (shot->flying)
            draw_flight(canvas, &app->camera, shot, colour, harmless);
        else
            draw_burst(canvas, &app->camera, shot, colour);
        draw_verdict(app, shot, colour);
    }
}

/* A player's are plain white or green streaks, so that none is taken for a turret's. */
static void draw_bullet(Canvas *canvas, const Camera *camera, const Bullet *bullet,
                        const aim_weapon *weapon) {
    Colour colour = bullet->body == YOU ? INK : GREEN;
    double left = 1 - (camera->time - bullet->stopped_at) / BEAM_SECONDS;
    Vec at = to_screen(camera, bullet->position), origin = to_screen(camera, bullet->aim.origin);
    if (bullet->flying) {
        at = to_screen(camera, ak_lerp(bullet->previous, bullet->position, camera->share));
        Vec tail = ak_lerp(at, origin, fmin(16 / (distance(at, origin) + 1), 1));
        draw_line(canvas, tail, at, fmax(weapon->radius * camera->zoom, 2), colour);
    } else if (left > 0) {
        if (weapon->hitscan) draw_line(canvas, origin, at, 2, fade(colour, left));
        draw_ring(canvas, at, (bullet->hit ? 12 : 5) * (1.2 - fmin(left, 1)), 1.5,
                  fade(colour, left));
    }
}

void draw_bullets(App *app) {
    const Game *game = app->studio->game;
    for (int i = 0; i < bullets_used(&game->bullets); i++) {
        const Bullet *bullet = &game->bullets.at[i];
        draw_bullet(&app->ui.canvas, &app->camera, bullet,
                    &game->scene.bodies[bullet->body].weapon.physics);
    }
}
