/* A pixel's coverage is taken from its distance to the shape's edge. */
#include "canvas.h"

#include <stdlib.h>

enum { MAX_SIDES = 12 };
#define DASH 5.
#define DASH_PERIOD 9.
#define LONGEST_DASHED 4000. /* Beyond any window, so the rest of a wild line is not seen. */

Rect cut_top(Rect *rect, double height) {
    rect->y += height;
    rect->h -= height;
    return (Rect){rect->x, rect->y - height, rect->w, height};
}

Rect cut_bottom(Rect *rect, double height) {
    rect->h -= height;
    return (Rect){rect->x, rect->y + rect->h, rect->w, height};
}

Rect cut_left(Rect *rect, double width) {
    rect->x += width;
    rect->w -= width;
    return (Rect){rect->x - width, rect->y, width, rect->h};
}

Rect cut_right(Rect *rect, double width) {
    rect->w -= width;
    return (Rect){rect->x + rect->w, rect->y, width, rect->h};
}

bool canvas_resize(Canvas *canvas, int width, int height, double scale) {
    if (width != canvas->width || height != canvas->height) {
        uint32_t *pixels = calloc((size_t)width * (size_t)height, sizeof *pixels);
        if (!pixels) return false;
        free(canvas->pixels);
        canvas->pixels = pixels;
    }
    *canvas = (Canvas){canvas->pixels, width, height, scale, {0, 0, width, height}};
    return true;
}

void canvas_free(Canvas *canvas) {
    free(canvas->pixels);
    *canvas = (Canvas){0};
}

Rect canvas_bounds(const Canvas *canvas) {
    return (Rect){0, 0, canvas->width / canvas->scale, canvas->height / canvas->scale};
}

/* Scripts can aim anywhere, so every coordinate is bounded before it becomes an int. */
static int pixel_within(double at, int low, int high) {
    return at > low ? at < high ? (int)at : high : low;
}

static Pixels pixels_of(Pixels limit, double left, double top, double right, double bottom) {
    return (Pixels){pixel_within(floor(left), limit.left, limit.right),
                    pixel_within(floor(top), limit.top, limit.bottom),
                    pixel_within(ceil(right), limit.left, limit.right),
                    pixel_within(ceil(bottom), limit.top, limit.bottom)};
}

static Pixels pixels_around(const Canvas *canvas, Vec centre, double radius) {
    return pixels_of(canvas->clip, centre.x - radius - 1, centre.y - radius - 1,
                     centre.x + radius + 1, centre.y + radius + 1);
}

/* In pixels, and on their grid, which keeps straight edges sharp. */
static Rect snap(const Canvas *canvas, Rect rect) {
    double k = canvas->scale, x = round(rect.x * k), y = round(rect.y * k);
    return (Rect){x, y, fmax(round((rect.x + rect.w) * k) - x, 1),
                  fmax(round((rect.y + rect.h) * k) - y, 1)};
}

void canvas_clip(Canvas *canvas, Rect rect) {
    rect = snap(canvas, rect);
    canvas->clip = pixels_of((Pixels){0, 0, canvas->width, canvas->height}, rect.x, rect.y,
                             rect.x + rect.w, rect.y + rect.h);
}

static inline uint32_t *pixel_at(Canvas *canvas, int x, int y) {
    return canvas->pixels + (ptrdiff_t)y * canvas->width + x;
}

static inline void blend(Canvas *canvas, int x, int y, Colour colour, double coverage) {
    if (!(coverage > 0)) return;
    uint32_t *pixel = pixel_at(canvas, x, y);
    uint32_t over = (uint32_t)((coverage < 1 ? coverage : 1) * colour.alpha * 256);
    uint32_t under = 256 - over;
    uint32_t red_blue = ((colour.rgb & 0xFF00FF) * over + (*pixel & 0xFF00FF) * under) >> 8;
    uint32_t green = ((colour.rgb & 0xFF00) * over + (*pixel & 0xFF00) * under) >> 8;
    *pixel = (red_blue & 0xFF00FF) | (green & 0xFF00);
}

static void fill_row(Canvas *canvas, int left, int right, int y, Colour colour) {
    /* Most of a frame is flat colour, and a run of fixed length becomes vector stores. */
    enum { RUN = 16 };
    uint32_t *row = pixel_at(canvas, 0, y);
    for (; colour.alpha >= 1 && left + RUN <= right; left += RUN)
        for (int i = 0; i < RUN; i++) row[left + i] = colour.rgb;
    for (; left < right; left++) blend(canvas, left, y, colour, 1);
}

void draw_box(Canvas *canvas, Rect rect, double corner, Colour colour) {
    if (rect.w <= 0 || rect.h <= 0 || colour.alpha <= 0) return;
    rect = snap(canvas, rect);
    corner = fmin(corner * canvas->scale, fmin(rect.w, rect.h) / 2);
    Rect core = inset(rect, corner, corner);
    Pixels area = pixels_of(canvas->clip, rect.x, rect.y, rect.x + rect.w, rect.y + rect.h);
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

void draw_framed_box(Canvas *canvas, Rect rect, double corner, Colour fill, Colour frame) {
    double line = fmax(round(canvas->scale), 1) / canvas->scale;
    draw_box(canvas, rect, corner, frame);
    draw_box(canvas, inset(rect, line, line), fmax(corner - line, 0), fill);
}

static inline Vec from_centre(int x, int y, Vec centre) {
    return xy(x + 0.5 - centre.x, y + 0.5 - centre.y);
}

void draw_disc(Canvas *canvas, Vec centre, double radius, Colour colour) {
    draw_ring(canvas, centre, radius / 2 - 1, radius + 2, colour);
}

void draw_glow(Canvas *canvas, Vec centre, double radius, Colour colour) {
    centre = ak_scale(centre, canvas->scale);
    radius *= canvas->scale;
    double per_square = 1 / (radius * radius);
    Pixels area = pixels_around(canvas, centre, radius);
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++) {
            Vec at = from_centre(x, y, centre);
            double near = 1 - (at.x * at.x + at.y * at.y) * per_square;
            if (near > 0) blend(canvas, x, y, colour, 0.7 * near * near * near);
        }
}

void draw_ring(Canvas *canvas, Vec centre, double radius, double width, Colour colour) {
    draw_arc(canvas, centre, radius, width, 1, colour);
}

void draw_arc(Canvas *canvas, Vec centre, double radius, double width, double share,
              Colour colour) {
    centre = ak_scale(centre, canvas->scale);
    radius *= canvas->scale;
    double half = width * canvas->scale / 2;
    Pixels area = pixels_around(canvas, centre, radius + half);
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++) {
            Vec at = from_centre(x, y, centre);
            double coverage = half + 0.5 - fabs(length(at) - radius);
            if (coverage > 0 && share < 1) {
                double round_by = PI - atan2(at.x, at.y);
                coverage = fmin(coverage, (2 * PI * share - round_by) * radius);
            }
            blend(canvas, x, y, colour, coverage);
        }
}

void draw_line(Canvas *canvas, Vec from, Vec to, double width, Colour colour) {
    from = ak_scale(from, canvas->scale);
    to = ak_scale(to, canvas->scale);
    double long_by = distance(from, to), half = width * canvas->scale / 2, pad = half + 1;
    if (!(long_by > 0)) return;
    Vec way = ak_scale(ak_sub(to, from), 1 / long_by);
    Pixels area = pixels_of(canvas->clip, fmin(from.x, to.x) - pad, fmin(from.y, to.y) - pad,
                            fmax(from.x, to.x) + pad, fmax(from.y, to.y) + pad);
    for (int y = area.top; y < area.bottom; y++) {
        Pixels row = area;
        if (fabs(way.y) > 1e-3) {
            double cross = from.x + (y + 0.5 - from.y) * way.x / way.y, reach = pad / fabs(way.y);
            row = pixels_of(area, cross - reach, y, cross + reach, y);
        }
        for (int x = row.left; x < row.right; x++) {
            Vec at = from_centre(x, y, from);
            double along = at.x * way.x + at.y * way.y, across = fabs(at.x * way.y - at.y * way.x);
            double overlap = clamp(along + 0.5, 0, long_by) - clamp(along - 0.5, 0, long_by);
            blend(canvas, x, y, colour, overlap * clamp(half + 0.5 - across, 0, 1));
        }
    }
}

double draw_dashes(Canvas *canvas, Vec from, Vec to, double width, double travelled,
                   Colour colour) {
    double long_by = distance(from, to), phase = fmod(travelled, DASH_PERIOD);
    for (int i = 0; i * DASH_PERIOD - phase < fmin(long_by, LONGEST_DASHED); i++) {
        double start = i * DASH_PERIOD - phase, end = fmin(start + DASH, long_by);
        if (end > 0)
            draw_line(canvas, ak_lerp(from, to, fmax(start, 0) / long_by),
                      ak_lerp(from, to, end / long_by), width, colour);
    }
    return travelled + long_by;
}

void draw_polygon(Canvas *canvas, Vec centre, double radius, int sides, double angle,
                  Colour colour) {
    Vec normals[MAX_SIDES];
    if (sides > MAX_SIDES) sides = MAX_SIDES;
    for (int i = 0; i < sides; i++) normals[i] = polar(angle + PI * (2 * i + 1) / sides, 1);
    centre = ak_scale(centre, canvas->scale);
    radius *= canvas->scale;
    double apothem = radius * cos(PI / sides);
    Pixels area = pixels_around(canvas, centre, radius);
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++) {
            Vec at = from_centre(x, y, centre);
            double furthest = 0;
            for (int i = 0; i < sides; i++) {
                double out = at.x * normals[i].x + at.y * normals[i].y;
                if (out > furthest) furthest = out;
            }
            blend(canvas, x, y, colour, apothem + 0.5 - furthest);
        }
}

void draw_mask(Canvas *canvas, Pixels place, const uint8_t *mask, int pitch, Colour colour) {
    Pixels area = pixels_of(canvas->clip, place.left, place.top, place.right, place.bottom);
    for (int y = area.top; y < area.bottom; y++) {
        const uint8_t *row = mask + (ptrdiff_t)(y - place.top) * pitch;
        for (int x = area.left; x < area.right; x++)
            if (row[x - place.left]) blend(canvas, x, y, colour, row[x - place.left] * (1 / 255.));
    }
}
