/* Which part of the fight's space is on the canvas, and from what side. */
#ifndef VIEWER_LENS_H
#define VIEWER_LENS_H

#include "view/canvas.h"
#include "viewer/survey.h"

typedef struct Lens {
    bool from_side, mirrored;
    bool placed;       /* By hand. Otherwise it fits the level. */
    uint32_t followed; /* A target, or NOWHERE. */
    aim_vec3 centre;   /* In the game's space. */
    double zoom;       /* Points to each of the game's units. */

    /* For this frame. */
    Rect frame;
    Ground ground;
    uint32_t level;
    Extent extent;
    double fitting_zoom;
} Lens;

/* Call it first in each frame. */
void lens_aim(Lens *lens, Rect frame, const Fight *fight, const Survey *survey, double time);

Vec lens_show(const Lens *lens, aim_vec3 in_game);
void lens_pan(Lens *lens, Vec by); /* The picture moves so many points. */
void lens_zoom(Lens *lens, Vec about, double factor);
void lens_toggle_following(Lens *lens, uint32_t target);
void lens_fit(Lens *lens);

#endif
