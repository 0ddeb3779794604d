/* Draws shapes with smooth edges. How much of a pixel a shape covers is estimated from the
 * distance between the pixel's centre and the shape's edge. */
#include "ui/canvas.h"

#include <stdlib.h>

enum { MAX_SIDES = 12 };
#define DASH 5. /* Points, as is the period. */
#define DASH_PERIOD 9.

/* Dashes stop after this many points, which is more than a window shows. A script that aims at a
 * far-off place would otherwise cost billions of them. */
#define LONGEST_DASHED 4000.

/* ---- Rectangles ---- */

ui_rect cut_top(ui_rect *rect, double height) {
    rect->y += height;
    rect->h -= height;
    return (ui_rect){rect->x, rect->y - height, rect->w, height};
}

ui_rect cut_bottom(ui_rect *rect, double height) {
    rect->h -= height;
    return (ui_rect){rect->x, rect->y + rect->h, rect->w, height};
}

ui_rect cut_left(ui_rect *rect, double width) {
    rect->x += width;
    rect->w -= width;
    return (ui_rect){rect->x - width, rect->y, width, rect->h};
}

ui_rect cut_right(ui_rect *rect, double width) {
    rect->w -= width;
    return (ui_rect){rect->x + rect->w, rect->y, width, rect->h};
}

/* ---- The canvas and its pixels ---- */

bool canvas_resize(ui_canvas *canvas, int width, int height, double scale) {
    if (width != canvas->width || height != canvas->height) {
        uint32_t *pixels = calloc((size_t)width * (size_t)height, sizeof *pixels);
        if (!pixels) return false;
        free(canvas->pixels);
        canvas->pixels = pixels;
    }
    *canvas = (ui_canvas){canvas->pixels, width, height, scale, {0, 0, width, height}};
    return true;
}

void canvas_free(ui_canvas *canvas) {
    free(canvas->pixels);
    *canvas = (ui_canvas){0};
}

ui_rect canvas_bounds(const ui_canvas *canvas) {
    return (ui_rect){0, 0, canvas->width / canvas->scale, canvas->height / canvas->scale};
}

/* Scripts can aim anywhere, so every coordinate is bounded before it becomes an int. */
static int pixel_within(double at, int low, int high) {
    return at > low ? at < high ? (int)at : high : low;
}

static pixel_area pixels_of(pixel_area limit, double left, double top, double right,
                            double bottom) {
    return (pixel_area){pixel_within(floor(left), limit.left, limit.right),
                        pixel_within(floor(top), limit.top, limit.bottom),
                        pixel_within(ceil(right), limit.left, limit.right),
                        pixel_within(ceil(bottom), limit.top, limit.bottom)};
}

static pixel_area pixels_around(const ui_canvas *canvas, aim_vec3 centre, double radius) {
    return pixels_of(canvas->clip, centre.x - radius - 1, centre.y - radius - 1,
                     centre.x + radius + 1, centre.y + radius + 1);
}

/* Converts a rectangle from points to whole pixels, which keeps straight edges sharp. */
static ui_rect snap(const ui_canvas *canvas, ui_rect rect) {
    double k = canvas->scale, x = round(rect.x * k), y = round(rect.y * k);
    return (ui_rect){x, y, fmax(round((rect.x + rect.w) * k) - x, 1),
                     fmax(round((rect.y + rect.h) * k) - y, 1)};
}

void canvas_clip(ui_canvas *canvas, ui_rect rect) {
    rect = snap(canvas, rect);
    canvas->clip = pixels_of((pixel_area){0, 0, canvas->width, canvas->height}, rect.x, rect.y,
                             rect.x + rect.w, rect.y + rect.h);
}

static inline uint32_t *pixel_at(ui_canvas *canvas, int x, int y) {
    return canvas->pixels + (ptrdiff_t)y * canvas->width + x;
}

static inline void blend(ui_canvas *canvas, int x, int y, ui_colour colour, double coverage) {
    if (!(coverage > 0)) return;
    uint32_t *pixel = pixel_at(canvas, x, y);
    uint32_t over = (uint32_t)((coverage < 1 ? coverage : 1) * colour.alpha * 256);
    uint32_t under = 256 - over;
    uint32_t red_blue = ((colour.rgb & 0xFF00FF) * over + (*pixel & 0xFF00FF) * under) >> 8;
    uint32_t green = ((colour.rgb & 0xFF00) * over + (*pixel & 0xFF00) * under) >> 8;
    *pixel = (red_blue & 0xFF00FF) | (green & 0xFF00);
}

static void fill_row(ui_canvas *canvas, int left, int right, int y, ui_colour colour) {
    /* Most of a frame is flat colour, and the compiler vectorises a loop of fixed length. */
    enum { RUN = 16 };
    uint32_t *row = pixel_at(canvas, 0, y);
    for (; colour.alpha >= 1 && left + RUN <= right; left += RUN)
        for (int i = 0; i < RUN; i++) row[left + i] = colour.rgb;
    for (; left < right; left++) blend(canvas, left, y, colour, 1);
}

/* ---- Shapes ---- */

void draw_box(ui_canvas *canvas, ui_rect rect, double corner, ui_colour colour) {
    if (rect.w <= 0 || rect.h <= 0 || colour.alpha <= 0) return;
    rect = snap(canvas, rect);
    corner = fmin(corner * canvas->scale, fmin(rect.w, rect.h) / 2);
    ui_rect core = inset(rect, corner, corner);
    pixel_area area = pixels_of(canvas->clip, rect.x, rect.y, rect.x + rect.w, rect.y + rect.h);
    for (int y = area.top; y < area.bottom; y++) {
        double dy = y + 0.5 - clamp(y + 0.5, core.y, core.y + core.h);
        if (dy == 0) {
            fill_row(canvas, area.left, area.right, y, colour);
            continue;
        }
        for (int x = area.left; x < area.right; x++) {
            double dx = x + 0.5 - clamp(x + 0.5, core.x, core.x + core.w);
            blend(canvas, x, y, colour, dx == 0 ? 1 : corner + 0.5 - length(xy(dx, dy)));
        }
    }
}

void draw_framed_box(ui_canvas *canvas, ui_rect rect, double corner, ui_colour fill,
                     ui_colour frame) {
    double line = fmax(round(canvas->scale), 1) / canvas->scale;
    draw_box(canvas, rect, corner, frame);
    draw_box(canvas, inset(rect, line, line), fmax(corner - line, 0), fill);
}

static inline aim_vec3 from_centre(int x, int y, aim_vec3 centre) {
    return xy(x + 0.5 - centre.x, y + 0.5 - centre.y);
}

void draw_disc(ui_canvas *canvas, aim_vec3 centre, double radius, ui_colour colour) {
    draw_ring(canvas, centre, radius / 2 - 1, radius + 2, colour);
}

void draw_glow(ui_canvas *canvas, aim_vec3 centre, double radius, ui_colour colour) {
    centre = ak_scale(centre, canvas->scale);
    radius *= canvas->scale;
    double per_square = 1 / (radius * radius);
    pixel_area area = pixels_around(canvas, centre, radius);
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++) {
            aim_vec3 at = from_centre(x, y, centre);
            double near = 1 - (at.x * at.x + at.y * at.y) * per_square;
            if (near > 0) blend(canvas, x, y, colour, 0.7 * near * near * near);
        }
}

void draw_ring(ui_canvas *canvas, aim_vec3 centre, double radius, double width, ui_colour colour) {
    draw_arc(canvas, centre, radius, width, 1, colour);
}

void draw_arc(ui_canvas *canvas, aim_vec3 centre, double radius, double width, double share,
              ui_colour colour) {
    centre = ak_scale(centre, canvas->scale);
    radius *= canvas->scale;
    double half = width * canvas->scale / 2;
    pixel_area area = pixels_around(canvas, centre, radius + half);
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++) {
            aim_vec3 at = from_centre(x, y, centre);
            double coverage = half + 0.5 - fabs(length(at) - radius);
            if (coverage > 0 && share < 1) {
                double round_by = PI - atan2(at.x, at.y);
                coverage = fmin(coverage, (2 * PI * share - round_by) * radius);
            }
            blend(canvas, x, y, colour, coverage);
        }
}

void draw_line(ui_canvas *canvas, aim_vec3 from, aim_vec3 to, double width, ui_colour colour) {
    from = ak_scale(from, canvas->scale);
    to = ak_scale(to, canvas->scale);
    double long_by = distance(from, to), half = width * canvas->scale / 2, pad = half + 1;
    if (!(long_by > 0)) return;
    aim_vec3 way = ak_scale(ak_sub(to, from), 1 / long_by);
    pixel_area area = pixels_of(canvas->clip, fmin(from.x, to.x) - pad, fmin(from.y, to.y) - pad,
                                fmax(from.x, to.x) + pad, fmax(from.y, to.y) + pad);
    for (int y = area.top; y < area.bottom; y++) {
        pixel_area row = area;
        if (fabs(way.y) > 1e-3) {
            double cross = from.x + (y + 0.5 - from.y) * way.x / way.y, reach = pad / fabs(way.y);
            row = pixels_of(area, cross - reach, y, cross + reach, y);
        }
        for (int x = row.left; x < row.right; x++) {
            aim_vec3 at = from_centre(x, y, from);
            double along = at.x * way.x + at.y * way.y, across = fabs(at.x * way.y - at.y * way.x);
            double overlap = clamp(along + 0.5, 0, long_by) - clamp(along - 0.5, 0, long_by);
            blend(canvas, x, y, colour, overlap * clamp(half + 0.5 - across, 0, 1));
        }
    }
}

double draw_dashes(ui_canvas *canvas, aim_vec3 from, aim_vec3 to, double width, double travelled,
                   ui_colour colour) {
    double long_by = distance(from, to), phase = fmod(travelled, DASH_PERIOD);
    for (int i = 0; i * DASH_PERIOD - phase < fmin(long_by, LONGEST_DASHED); i++) {
        double start = i * DASH_PERIOD - phase, end = fmin(start + DASH, long_by);
        if (end > 0)
            draw_line(canvas, ak_lerp(from, to, fmax(start, 0) / long_by),
                      ak_lerp(from, to, end / long_by), width, colour);
    }
    return travelled + long_by;
}

void draw_polygon(ui_canvas *canvas, aim_vec3 centre, double radius, int sides, double angle,
                  ui_colour colour) {
    aim_vec3 normals[MAX_SIDES];
    if (sides > MAX_SIDES) sides = MAX_SIDES;
    for (int i = 0; i < sides; i++) normals[i] = polar(angle + PI * (2 * i + 1) / sides, 1);
    centre = ak_scale(centre, canvas->scale);
    radius *= canvas->scale;
    double apothem = radius * cos(PI / sides);
    pixel_area area = pixels_around(canvas, centre, radius);
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++) {
            aim_vec3 at = from_centre(x, y, centre);
            double furthest = 0;
            for (int i = 0; i < sides; i++) {
                double out = at.x * normals[i].x + at.y * normals[i].y;
                if (out > furthest) furthest = out;
            }
            blend(canvas, x, y, colour, apothem + 0.5 - furthest);
        }
}

void draw_mask(ui_canvas *canvas, pixel_area place, const uint8_t *mask, int pitch,
               ui_colour colour) {
    pixel_area area = pixels_of(canvas->clip, place.left, place.top, place.right, place.bottom);
    for (int y = area.top; y < area.bottom; y++) {
        const uint8_t *row = mask + (ptrdiff_t)(y - place.top) * pitch;
        for (int x = area.left; x < area.right; x++)
            if (row[x - place.left]) blend(canvas, x, y, colour, row[x - place.left] * (1 / 255.));
    }
}

/* ---- Emblems ---- */

/* After the five named colours, each hue is a golden angle on from the last, so that no two
 * emblems have the same colour. */
ui_colour emblem_colour(int number) {
    const ui_colour colours[] = {ORANGE, SKY, PINK, GREEN, YELLOW};
    if (number < COUNT(colours)) return colours[number];
    int later = number - COUNT(colours);
    double hue = 4.5 + GOLDEN_ANGLE * later, middle = later % 2 ? 175 : 190, swing = 255 - middle;
    uint32_t rgb = 0;
    for (int channel = 0; channel < 3; channel++)
        rgb = rgb << 8 | (uint32_t)(middle + swing * cos(hue - 2 * PI * channel / 3));
    return (ui_colour){rgb, 1};
}

void draw_emblem(ui_canvas *canvas, aim_vec3 centre, double radius, int number, ui_colour colour) {
    const int sides[] = {4, 6, 3, 5};
    int count = sides[number % COUNT(sides)];
    draw_polygon(canvas, centre, radius * (count == 3 ? 1.15 : 1), count, -PI / 2, colour);
}
