/* The colours. The hues are Okabe and Ito's, which stay apart in every kind of colour blindness. */
#ifndef ARENA_THEME_H
#define ARENA_THEME_H

#include "canvas.h"

#define BACKDROP ((Colour){0x0A0D14, 1})
#define FLOOR ((Colour){0x111724, 1})
#define GRID ((Colour){0x182031, 1})
#define PANEL ((Colour){0x141A27, 1})
#define WELL ((Colour){0x0D121C, 1})
#define CONTROL ((Colour){0x222B3E, 1})
#define HOVER ((Colour){0x303C55, 1})
#define EDGE ((Colour){0x2B364D, 1})
#define WALL_EDGE ((Colour){0x56678A, 1})

#define INK ((Colour){0xEEF2F8, 1})
#define SOFT ((Colour){0xAEB9CC, 1})
#define FAINT ((Colour){0x8390A8, 1})

#define ORANGE ((Colour){0xE69F00, 1})
#define SKY ((Colour){0x56B4E9, 1})
#define GREEN ((Colour){0x1FB98C, 1}) /* Lightened, as is vermilion, for the dark floor. */
#define YELLOW ((Colour){0xF0E442, 1})
#define PINK ((Colour){0xCC79A7, 1})
#define VERMILION ((Colour){0xF4763B, 1})

#define ACCENT SKY
#define DANGER VERMILION
#define CAUTION YELLOW

/* After the first five, each hue is a golden angle on from the last. */
static inline Colour turret_colour(int id) {
    const Colour colours[] = {ORANGE, SKY, PINK, GREEN, YELLOW};
    if (id < COUNT(colours)) return colours[id];
    int later = id - COUNT(colours);
    double hue = 4.5 + GOLDEN_ANGLE * later, middle = later % 2 ? 175 : 190, swing = 255 - middle;
    uint32_t rgb = 0;
    for (int channel = 0; channel < 3; channel++)
        rgb = rgb << 8 | (uint32_t)(middle + swing * cos(hue - 2 * PI * channel / 3));
    return (Colour){rgb, 1};
}

/* Shape tells turrets apart as well as colour does. */
static inline void draw_emblem(Canvas *canvas, Vec centre, double radius, int id, Colour colour) {
    const int sides[] = {4, 6, 3, 5};
    int count = sides[id % COUNT(sides)];
    draw_polygon(canvas, centre, radius * (count == 3 ? 1.15 : 1), count, -PI / 2, colour);
}

#endif
