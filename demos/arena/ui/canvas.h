/* Draws smooth shapes into memory, so that the picture is the same under every SDL driver.
 * Positions are in points from the top left corner, and their z is ignored. */
#ifndef ARENA_CANVAS_H
#define ARENA_CANVAS_H

#include <stdint.h>

#include "playtest/scene/field.h"

/* ---- Rectangles ---- */

typedef struct ui_rect {
    double x, y, w, h;
} ui_rect;

/* Moves each side inwards, or outwards for a negative amount. */
static inline ui_rect inset(ui_rect rect, double x, double y) {
    return (ui_rect){rect.x + x, rect.y + y, rect.w - 2 * x, rect.h - 2 * y};
}

static inline ui_rect rect_around(aim_vec3 centre, double half_width, double half_height) {
    return inset((ui_rect){centre.x, centre.y, 0, 0}, -half_width, -half_height);
}

static inline aim_vec3 centre_of(ui_rect rect) {
    return xy(rect.x + rect.w / 2, rect.y + rect.h / 2);
}

static inline bool contains(ui_rect rect, aim_vec3 at) {
    return at.x >= rect.x && at.x < rect.x + rect.w && at.y >= rect.y && at.y < rect.y + rect.h;
}

/* Each of these cuts a piece off one side of *rect, and returns the piece. All layout is done this
 * way: a function that takes `ui_rect *room` cuts the space that it needs off that room. */
ui_rect cut_top(ui_rect *rect, double height);
ui_rect cut_bottom(ui_rect *rect, double height);
ui_rect cut_left(ui_rect *rect, double width);
ui_rect cut_right(ui_rect *rect, double width);

/* ---- Colours ---- */

typedef struct ui_colour {
    uint32_t rgb;
    double alpha;
} ui_colour;

#define BACKDROP ((ui_colour){0x0A0D14, 1})
#define FLOOR ((ui_colour){0x111724, 1})
#define GRID ((ui_colour){0x182031, 1})
#define PANEL ((ui_colour){0x141A27, 1})
#define WELL ((ui_colour){0x0D121C, 1}) /* The sunken background of a chart. */
#define CONTROL ((ui_colour){0x222B3E, 1})
#define HOVER ((ui_colour){0x303C55, 1})
#define EDGE ((ui_colour){0x2B364D, 1})
#define WALL_EDGE ((ui_colour){0x56678A, 1})

/* Text, from the brightest to the dimmest. */
#define INK ((ui_colour){0xEEF2F8, 1})
#define SOFT ((ui_colour){0xAEB9CC, 1})
#define FAINT ((ui_colour){0x8390A8, 1})

/* Okabe and Ito's hues, which stay apart in every kind of colour blindness. Green and vermilion are
 * lighter than theirs, so that they show on the dark floor. */
#define ORANGE ((ui_colour){0xE69F00, 1})
#define SKY ((ui_colour){0x56B4E9, 1})
#define GREEN ((ui_colour){0x1FB98C, 1})
#define YELLOW ((ui_colour){0xF0E442, 1})
#define PINK ((ui_colour){0xCC79A7, 1})
#define VERMILION ((ui_colour){0xF4763B, 1})

#define ACCENT SKY
#define DANGER VERMILION
#define CAUTION YELLOW

/* Multiplies the colour's opacity by `share`, which is first limited to 0..1. */
static inline ui_colour fade(ui_colour colour, double share) {
    return (ui_colour){colour.rgb, colour.alpha * clamp(share, 0, 1)};
}

/* ---- The canvas ---- */

typedef struct pixel_area {
    int left, top, right, bottom; /* `right` and `bottom` are one past the last pixel. */
} pixel_area;

typedef struct ui_canvas {
    uint32_t *pixels; /* Each is 0xRRGGBB. */
    int width, height;
    double scale; /* Pixels to a point. */
    pixel_area clip;
} ui_canvas;

bool canvas_resize(ui_canvas *canvas, int width, int height, double scale);
void canvas_free(ui_canvas *canvas);
ui_rect canvas_bounds(const ui_canvas *canvas);
void canvas_clip(ui_canvas *canvas, ui_rect rect);

/* ---- Shapes ---- */

void draw_box(ui_canvas *canvas, ui_rect rect, double corner, ui_colour colour);
void draw_framed_box(ui_canvas *canvas, ui_rect rect, double corner, ui_colour fill,
                     ui_colour frame);
void draw_disc(ui_canvas *canvas, aim_vec3 centre, double radius, ui_colour colour);
void draw_glow(ui_canvas *canvas, aim_vec3 centre, double radius, ui_colour colour);
void draw_ring(ui_canvas *canvas, aim_vec3 centre, double radius, double width, ui_colour colour);

/* Draws the first `share` of a ring, clockwise from the top. */
void draw_arc(ui_canvas *canvas, aim_vec3 centre, double radius, double width, double share,
              ui_colour colour);

/* A line has square ends, so that translucent lines join without a bright spot. */
void draw_line(ui_canvas *canvas, aim_vec3 from, aim_vec3 to, double width, ui_colour colour);

/* Returns `travelled` plus this line's length. Pass that to the next piece of the same path, and
 * the pattern of dashes runs on unbroken. */
double draw_dashes(ui_canvas *canvas, aim_vec3 from, aim_vec3 to, double width, double travelled,
                   ui_colour colour);

/* Draws a regular polygon that has a corner at `angle` radians, clockwise from the right. */
void draw_polygon(ui_canvas *canvas, aim_vec3 centre, double radius, int sides, double angle,
                  ui_colour colour);

/* `mask` has a byte of opacity for each pixel of `place`, in rows that are `pitch` bytes apart. */
void draw_mask(ui_canvas *canvas, pixel_area place, const uint8_t *mask, int pitch,
               ui_colour colour);

/* Each turret, and each behaviour of a recording, has an emblem: a colour and a shape that follow
 * from its number. The shape is there for those who cannot tell the colours apart. */
ui_colour emblem_colour(int number);
void draw_emblem(ui_canvas *canvas, aim_vec3 centre, double radius, int number, ui_colour colour);

#endif
