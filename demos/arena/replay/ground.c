/* What the map is drawn on: the grid, the level as far as the recording knows it, and the scale. */
#include "replay/replay_screen.h"

#include <stdlib.h>

#define KNOWN_WALL ((ui_colour){0x7284AB, 1})
#define LEAST_SQUARE 56. /* Points between the lines of the grid. */

/* A floor's shade goes from the first of these to the second as it rises to the height of a head.
 * It has faded out at this many half heights of a body below the storey's own floor. */
enum { LOW_FLOOR = 0x131A29, HIGH_FLOOR = 0x3A4A6C };
#define DEEPEST_FLOOR 4.

/* ---- The grid ---- */

/* In the game's units: 1, 2 or 5 times a power of ten. */
static double grid_step(const ui_camera *camera) {
    double least = LEAST_SQUARE / camera->zoom, power = pow(10, floor(log10(least)));
    return power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static void draw_grid(ui_canvas *canvas, const ui_camera *camera) {
    ui_rect frame = camera->frame;
    double square = grid_step(camera) * camera->zoom;
    if (!(square >= LEAST_SQUARE / 2)) return; /* An absurd zoom has given NaN or zero. */
    aim_vec3 origin = to_screen(camera, xy(0, 0));
    double left = fmod(origin.x - frame.x, square), top = fmod(origin.y - frame.y, square);
    for (int i = 0; left + i * square < frame.w; i++)
        draw_box(canvas, (ui_rect){frame.x + left + i * square, frame.y, 1, frame.h}, 0, GRID);
    for (int i = 0; top + i * square < frame.h; i++)
        draw_box(canvas, (ui_rect){frame.x, frame.y + top + i * square, frame.w, 1}, 0, GRID);
}

/* ---- The level ---- */

static ui_colour floor_shade(double share) {
    uint32_t rgb = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        double low = LOW_FLOOR >> shift & 0xFF, high = HIGH_FLOOR >> shift & 0xFF;
        rgb |= (uint32_t)(low + clamp(share, 0, 1) * (high - low)) << shift;
    }
    return (ui_colour){rgb, 1};
}

/* The edges are rounded to whole pixels, so that no seam shows between two pieces. */
static void draw_floors(replay_screen *replay) {
    const level_storey *storey = &replay->storey;
    double middle = ak_dot(storey->middle, storey->survey->lattice.up);
    double low = middle - (1 + DEEPEST_FLOOR) * storey->half_height;
    double high = middle + storey->half_height, scale = replay->ui->canvas.scale;
    plan_list floors = {0};
    survey_floors(storey->survey, storey->time, low, high, &floors);
    for (uint32_t i = 0; i < floors.count; i++) {
        const plan_piece *piece = &floors.items[i];
        aim_vec3 a = ak_scale(to_screen(&replay->camera, piece->from), scale);
        aim_vec3 b = ak_scale(to_screen(&replay->camera, piece->to), scale);
        double x = floor(fmin(a.x, b.x)), y = floor(fmin(a.y, b.y));
        ui_rect rect = {x / scale, y / scale, (ceil(fmax(a.x, b.x)) - x) / scale,
                        (ceil(fmax(a.y, b.y)) - y) / scale};
        draw_box(&replay->ui->canvas, rect, 0, floor_shade((piece->height - low) / (high - low)));
    }
    free(floors.items);
}

static void draw_section(replay_screen *replay) {
    const level_storey *storey = &replay->storey;
    plan_list lines = {0};
    survey_section(storey->survey, storey->time, storey->middle, replay->camera.view.is_from_side,
                   &lines);
    for (uint32_t i = 0; i < lines.count; i++)
        draw_line(&replay->ui->canvas, to_screen(&replay->camera, lines.items[i].from),
                  to_screen(&replay->camera, lines.items[i].to), 2, KNOWN_WALL);
    free(lines.items);
}

/* A recording of format 1 has only the spots at which the game's rays met a wall. */
static void draw_wall_spots(replay_screen *replay) {
    const known_walls *walls = &replay->session.recording->walls;
    double half = fmax(walls->cell * replay->camera.zoom / 2, 1.25);
    ui_rect seen = inset(replay->camera.frame, -half, -half);
    for (uint32_t i = 0; i < walls->spots.count; i++) {
        if (walls->spots.items[i].level != replay->level) continue;
        aim_vec3 at = to_screen(&replay->camera, walls->spots.items[i].at);
        if (contains(seen, at))
            draw_box(&replay->ui->canvas, rect_around(at, half, half), 0, KNOWN_WALL);
    }
}

void draw_ground(replay_screen *replay) {
    draw_box(&replay->ui->canvas, replay->camera.frame, 0, FLOOR);
    draw_grid(&replay->ui->canvas, &replay->camera);
    if (replay->session.recording->surveys.count == 0) draw_wall_spots(replay);
    if (!replay->storey.survey) return;
    if (!replay->camera.view.is_from_side) draw_floors(replay);
    draw_section(replay);
}

/* ---- The scale ---- */

/* An arrow for each of the game's axes, except one that points nearly out of the picture. */
static void draw_axes(ui_state *ui, const view_axes *view, aim_vec3 origin) {
    static const char *const names[] = {"x", "y", "z"};
    for (int i = 0; i < COUNT(names); i++) {
        aim_vec3 place = view_place(view, ak_vec(i == 0, i == 1, i == 2));
        aim_vec3 way = xy(place.x, -place.y), name = ak_along(origin, way, 27);
        if (length(way) < 0.3) continue;
        draw_line(&ui->canvas, origin, ak_along(origin, way, 15), 1.2, FAINT);
        draw_polygon(&ui->canvas, ak_along(origin, way, 16), 3.5, 3, angle_of(way), FAINT);
        draw_text(ui, (ui_rect){name.x - 8, name.y - 9, 16, 16}, TEXT_SMALL, CENTRE, FAINT,
                  names[i]);
    }
}

void draw_scale_and_axes(replay_screen *replay) {
    const replay_session *session = &replay->session;
    const ui_camera *camera = &replay->camera;
    ui_state *ui = replay->ui;
    short_text storey = {""};
    if (replay->storey.survey && replay->in_view != NOWHERE &&
        level_has_heights(levels_extent(&session->levels, replay->level)))
        storey = formatted(camera->view.is_from_side ? ", through %s" : ", on the storey of %s",
                           roster_target_name(&session->recording->roster, replay->in_view).text);
    ui_rect room = inset(camera->frame, 14, 10), row = cut_bottom(&room, 16);
    double step = grid_step(camera);
    ui_rect bar = cut_left(&row, step * camera->zoom);
    draw_box(&ui->canvas, inset(bar, 0, 7.5), 0, FAINT);
    draw_box(&ui->canvas, (ui_rect){bar.x, bar.y + 4, 1, 8}, 0, FAINT);
    draw_box(&ui->canvas, (ui_rect){bar.x + bar.w, bar.y + 4, 1, 8}, 0, FAINT);
    cut_left(&row, 8);
    draw_formatted(ui, row, TEXT_SMALL, LEFT, FAINT, "%g · from %s%s", step,
                   camera->view.is_from_side ? "the side" : "above", storey.text);
    draw_axes(ui, &camera->view, xy(row.x + row.w - 26, row.y - 14));
}
