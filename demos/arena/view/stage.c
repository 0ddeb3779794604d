/* The field, fitted to the room that is left, and everything on it from the floor up. */
#include "stage.h"

#include "actors.h"
#include "banners.h"
#include "bars.h"
#include "effects.h"
#include "hud.h"
#include "overlays.h"
#include "playtest/scene/fight.h"
#include "pointer.h"
#include "tags.h"
#include "telegraphs.h"

#define LEGEND_HEIGHT 14. /* What labels leave free, for the legend and the bars. */
#define GRID_SPACING 60.  /* On the default field. */

/* Showing the game up to a step late lets it be drawn between steps, so slow motion is smooth. */
static Camera frame_field(const Studio *studio, Rect room) {
    const Field *field = &studio->game->scene.field;
    Vec half = field->half;
    double zoom = fmin(fmax(room.w, 8) / half.x, fmax(room.h, 8) / half.y) / 2;
    double share = studio_waits(studio) ? 1 : studio->owed / STEP;
    return (Camera){inset(room, room.w / 2 - half.x * zoom, room.h / 2 - half.y * zoom), zoom,
                    zoom * field->unit, game_time(studio->game) - (1 - share) * STEP, share};
}

static void draw_floor(Canvas *canvas, const Camera *camera, Colour edge) {
    Rect field = camera->field, inside = inset(field, 1, 1);
    draw_framed_box(canvas, field, 8, FLOOR, edge);
    double gap = fmax(GRID_SPACING * camera->scale, 20);
    for (int i = 1; i * gap < field.w - 1; i++)
        draw_box(canvas, (Rect){field.x + i * gap, inside.y, 1, inside.h}, 0, GRID);
    for (int i = 1; i * gap < field.h - 1; i++)
        draw_box(canvas, (Rect){inside.x, field.y + i * gap, inside.w, 1}, 0, GRID);
}

static void draw_walls(Canvas *canvas, const Camera *camera, const Field *field) {
    for (int i = 0; i < field->wall_count; i++) {
        Rect wall = wall_place(camera, &field->walls[i]);
        double corner = fmin(3, fmin(wall.w, wall.h) / 4);
        draw_box(canvas, (Rect){wall.x + corner, wall.y + corner, wall.w, wall.h}, corner,
                 fade(BACKDROP, 0.7));
        draw_framed_box(canvas, wall, corner, HOVER, WALL_EDGE);
    }
}

static void draw_selected_wall(Canvas *canvas, Rect wall) {
    draw_framed_box(canvas, wall, 0, HOVER, ACCENT);
    for (int i = 0; i < 4; i++)
        draw_disc(canvas, xy(wall.x + (i & 1 ? wall.w : 0), wall.y + (i & 2 ? wall.h : 0)), 4, INK);
}

static void draw_ghost_track(Canvas *canvas, const Camera *camera, const Studio *studio) {
    double jump = body_jump_step(&studio->game->scene.bodies[YOU]);
    for (int i = 1; i < studio->track.count; i++) {
        Vec from = track_place(&studio->track, i - 1), to = track_place(&studio->track, i);
        if (distance(from, to) <= jump)
            draw_line(canvas, to_screen(camera, from), to_screen(camera, to), 1.2,
                      fade(WALL_EDGE, 0.45));
    }
}

/* A fight keeps room for two lines, so that the field stays put as its waves change. */
static void caption(Ui *ui, Rect *room, const Game *game) {
    bool wave = game->fight.stage == STAGE_WAVE;
    double height = text_wrap(ui->text, inset(*room, 14, 8), TEXT_BODY, 2, wave ? INK : SOFT,
                              wave ? fight_text(game) : game->scene.about);
    cut_top(room, fmax(height, game->scene.wave_count > 0 ? 36 : 18) + 15);
}

static void draw_field(App *app) {
    Canvas *canvas = &app->ui.canvas;
    const Studio *studio = app->studio;
    const Field *field = &studio->game->scene.field;
    if (studio->ghosting) draw_ghost_track(canvas, &app->camera, studio);
    draw_walls(canvas, &app->camera, field);
    if (studio->wall != NOBODY)
        draw_selected_wall(canvas, wall_place(&app->camera, &field->walls[studio->wall]));
    Rect room = app->camera.field;
    cut_bottom(&room, LEGEND_HEIGHT);
    labels_begin(&app->labels, room);
    place_tags(app);
    if (!studio->laying_out) draw_overlays(app);
    draw_telegraphs(app);
    draw_turrets(app);
    draw_bodies(app);
    draw_shots(app);
    draw_bullets(app);
    draw_tags(app);
}

void stage(App *app, Rect room) {
    Ui *ui = &app->ui;
    const Studio *studio = app->studio;
    overlay_bar(app, &room);
    draw_box(&ui->canvas, room, 0, BACKDROP);
    caption(ui, &room, studio->game);
    room = inset(room, 14, 0);
    draw_faults(app, &room);
    app->camera = frame_field(studio, room);

    draw_floor(&ui->canvas, &app->camera, studio->laying_out ? ACCENT : EDGE);
    ui_limit(ui, inset(app->camera.field, 1, 1));
    point_at_field(app);
    draw_field(app);
    ui_limit(ui, canvas_bounds(&ui->canvas));
    if (!studio->laying_out) draw_hud(app, room);
    draw_notice(app, room);
}
