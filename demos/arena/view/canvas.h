/* Draws smooth shapes into memory, so that the picture is the same under every SDL driver. */
#ifndef ARENA_CANVAS_H
#define ARENA_CANVAS_H

#include "playtest/scene/field.h"

/* Positions are in points from the top left corner. A point is `scale` pixels. */
typedef struct Rect {
    double x, y, w, h;
} Rect;

typedef struct Colour {
    uint32_t rgb;
    double alpha;
} Colour;

typedef struct Pixels {
    int left, top, right, bottom; /* The last two are one past the end. */
} Pixels;

typedef struct Canvas {
    uint32_t *pixels; /* 0xRRGGBB. */
    int width, height;
    double scale;
    Pixels clip;
} Canvas;

static inline Colour fade(Colour colour, double share) {
    return (Colour){colour.rgb, colour.alpha * clamp(share, 0, 1)};
}

static inline Rect inset(Rect rect, double x, double y) {
    return (Rect){rect.x + x, rect.y + y, rect.w - 2 * x, rect.h - 2 * y};
}

static inline Vec centre_of(Rect rect) {
    return xy(rect.x + rect.w / 2, rect.y + rect.h / 2);
}

static inline bool contains(Rect rect, Vec at) {
    return at.x >= rect.x && at.x < rect.x + rect.w && at.y >= rect.y && at.y < rect.y + rect.h;
}

/* Each of these takes a strip off one side of the rectangle, and returns the strip. */
Rect cut_top(Rect *rect, double height);
Rect cut_bottom(Rect *rect, double height);
Rect cut_left(Rect *rect, double width);
Rect cut_right(Rect *rect, double width);

bool canvas_resize(Canvas *canvas, int width, int height, double scale);
void canvas_free(Canvas *canvas);
Rect canvas_bounds(const Canvas *canvas);
void canvas_clip(Canvas *canvas, Rect rect);

void draw_box(Canvas *canvas, Rect rect, double corner, Colour colour);
void draw_framed_box(Canvas *canvas, Rect rect, double corner, Colour fill, Colour frame);
void draw_disc(Canvas *canvas, Vec centre, double radius, Colour colour);
void draw_glow(Canvas *canvas, Vec centre, double radius, Colour colour);
void draw_ring(Canvas *canvas, Vec centre, double radius, double width, Colour colour);

/* `share` of a ring, clockwise from the top. */
void draw_arc(Canvas *canvas, Vec centre, double radius, double width, double share, Colour colour);

/* Its ends are square, so that translucent lines join without a bead. */
void draw_line(Canvas *canvas, Vec from, Vec to, double width, Colour colour);

/* `travelled` carries the pattern on from an earlier line. Returns the new distance. */
double draw_dashes(Canvas *canvas, Vec from, Vec to, double width, double travelled, Colour colour);

/* A regular polygon with a corner at `angle`. */
void draw_polygon(Canvas *canvas, Vec centre, double radius, int sides, double angle,
                  Colour colour);

/* Paints through rows of coverage bytes, one for each pixel of `place`. */
void draw_mask(Canvas *canvas, Pixels place, const uint8_t *mask, int pitch, Colour colour);

#endif
