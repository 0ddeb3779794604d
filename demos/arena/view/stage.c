/* The field, fitted to the room that is left, and everything on it from the floor up. */
#include "stage.h"

#include "actors.h"
#include "banners.h"
#include "bars.h"
#include "effects.h"
#include "overlays.h"
#include "pointer.h"
#include "tags.h"
#include "telegraphs.h"

#define GRID_SPACING 60

/* Showing the game up to a step late lets it be drawn between steps, so slow motion is smooth. */
static Camera frame_field(const Studio *studio, Rect room) {
    double zoom = fmax(fmin(room.w / FIELD_HALF_WIDTH, room.h / FIELD_HALF_HEIGHT) / 2, 0.01);
    double share = studio->paused ? 1 : studio->owed / STEP;
    return (Camera){
        inset(room, room.w / 2 - FIELD_HALF_WIDTH * zoom, room.h / 2 - FIELD_HALF_HEIGHT * zoom),
        zoom, game_time(studio->game) - (1 - share) * STEP, share};
}

static void draw_floor(Canvas *canvas, const Camera *camera) {
    Rect field = camera->field, inside = inset(field, 1, 1);
    draw_framed_box(canvas, field, 8, FLOOR, EDGE);
    double gap = GRID_SPACING * camera->zoom;
    for (int i = 1; i * gap < field.w - 1; i++)
        draw_box(canvas, (Rect){field.x + i * gap, inside.y, 1, inside.h}, 0, GRID);
    for (int i = 1; i * gap < field.h - 1; i++)
        draw_box(canvas, (Rect){inside.x, field.y + i * gap, inside.w, 1}, 0, GRID);
}

static void draw_walls(Canvas *canvas, const Camera *camera, const Field *field) {
    for (int i = 0; i < field->wall_count; i++) {
        Vec low = to_screen(camera, field->walls[i].low),
            high = to_screen(camera, field->walls[i].high);
        Rect wall = {low.x, high.y, high.x - low.x, low.y - high.y};
        draw_box(canvas, (Rect){wall.x + 3, wall.y + 4, wall.w, wall.h}, 4, fade(BACKDROP, 0.7));
        draw_framed_box(canvas, wall, 3, HOVER, WALL_EDGE);
    }
}

static void draw_ghost_track(Canvas *canvas, const Camera *camera, const Track *track) {
    for (int i = 1; i < track->count; i++)
        if (distance(track->at[i - 1], track->at[i]) <= 3 * PLAYER_SPEED * STEP)
            draw_line(canvas, to_screen(camera, track->at[i - 1]), to_screen(camera, track->at[i]),
                      1.2, fade(WALL_EDGE, 0.45));
}

static void caption(Ui *ui, Rect *room, const char *about) {
    Rect box = inset(*room, 14, 8);
    cut_top(room, fmax(text_wrap(ui->text, box, TEXT_BODY, 2, SOFT, about), 18) + 15);
}

void stage(App *app, Rect room) {
    Ui *ui = &app->ui;
    const Studio *studio = app->studio;
    overlay_bar(app, &room);
    draw_box(&ui->canvas, room, 0, BACKDROP);
    caption(ui, &room, studio->game->scene.about);
    room = inset(room, 14, 0);
    draw_faults(app, &room);
    app->camera = frame_field(studio, room);

    draw_floor(&ui->canvas, &app->camera);
    ui_limit(ui, inset(app->camera.field, 1, 1));
    point_at_field(app);
    if (studio->ghosting) draw_ghost_track(&ui->canvas, &app->camera, &studio->track);
    draw_walls(&ui->canvas, &app->camera, &studio->game->scene.field);
    labels_begin(&app->labels, app->camera.field);
    place_tags(app);
    draw_overlays(app);
    draw_telegraphs(app);
    draw_turrets(app);
    draw_bodies(app);
    draw_shots(app);
    draw_tags(app);
    ui_limit(ui, canvas_bounds(&ui->canvas));
    draw_notice(app, room);
}
