/* Draws what stays still. */
#include "terrain.h"

#define WALL ((Colour){0x7284AB, 1})
#define LEAST_SQUARE 56. /* Points between the grid's lines. */

/* 1, 2 or 5 times a power of ten, in the game's units. */
static double grid_step(const Lens *lens) {
    double least = LEAST_SQUARE / lens->zoom, power = pow(10, floor(log10(least)));
    return power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static void draw_grid(Canvas *canvas, const Lens *lens) {
    Rect frame = lens->frame;
    double square = grid_step(lens) * lens->zoom;
    if (!(square >= LEAST_SQUARE / 2)) return;
    Vec origin = lens_show(lens, xy(0, 0));
    double left = fmod(origin.x - frame.x, square), top = fmod(origin.y - frame.y, square);
    for (int i = 0; left + i * square < frame.w; i++)
        draw_box(canvas, (Rect){frame.x + left + i * square, frame.y, 1, frame.h}, 0, GRID);
    for (int i = 0; top + i * square < frame.h; i++)
        draw_box(canvas, (Rect){frame.x, frame.y + top + i * square, frame.w, 1}, 0, GRID);
}

static void draw_known_walls(Canvas *canvas, const Lens *lens, const KnownWalls *walls) {
    double half = fmax(walls->cell * lens->zoom / 2, 1.25);
    Rect seen = inset(lens->frame, -half, -half);
    for (uint32_t i = 0; i < walls->spots.count; i++) {
        if (walls->spots.items[i].level != lens->level) continue;
        Vec at = lens_show(lens, walls->spots.items[i].at);
        if (contains(seen, at))
            draw_box(canvas, inset((Rect){at.x, at.y, 0, 0}, -half, -half), 0, WALL);
    }
}

void draw_terrain(Viewer *viewer) {
    Canvas *canvas = &viewer->app.ui.canvas;
    draw_box(canvas, viewer->lens.frame, 0, FLOOR);
    draw_grid(canvas, &viewer->lens);
    draw_known_walls(canvas, &viewer->lens, &viewer->review.fight->walls);
}

static void draw_axes(Ui *ui, const Ground *ground, Vec origin) {
    static const char *const names[] = {"x", "y", "z"};
    for (int i = 0; i < COUNT(names); i++) {
        Vec place = ground_place(ground, (aim_vec3){i == 0, i == 1, i == 2});
        Vec way = xy(place.x, -place.y), name = ak_along(origin, way, 27);
        if (length(way) < 0.3) continue;
        draw_line(&ui->canvas, origin, ak_along(origin, way, 15), 1.2, FAINT);
        draw_polygon(&ui->canvas, ak_along(origin, way, 16), 3.5, 3, angle_of(way), FAINT);
        text_draw(ui->text, (Rect){name.x - 8, name.y - 9, 16, 16}, TEXT_SMALL, CENTRE, FAINT,
                  names[i]);
    }
}

void draw_bearings(Viewer *viewer) {
    Ui *ui = &viewer->app.ui;
    const Lens *lens = &viewer->lens;
    Rect room = inset(lens->frame, 14, 10), row = cut_bottom(&room, 16);
    double step = grid_step(lens);
    Rect bar = cut_left(&row, step * lens->zoom);
    draw_box(&ui->canvas, inset(bar, 0, 7.5), 0, FAINT);
    draw_box(&ui->canvas, (Rect){bar.x, bar.y + 4, 1, 8}, 0, FAINT);
    draw_box(&ui->canvas, (Rect){bar.x + bar.w, bar.y + 4, 1, 8}, 0, FAINT);
    cut_left(&row, 8);
    ui_label(ui, row, TEXT_SMALL, LEFT, FAINT, "%g · from %s", step,
             lens->ground.is_from_side ? "the side" : "above");
    draw_axes(ui, &lens->ground, xy(row.x + row.w - 26, row.y - 14));
}
