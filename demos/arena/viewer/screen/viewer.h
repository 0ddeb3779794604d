/* The viewer on screen: a review, and the state of the widgets over it. */
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "lens.h"
#include "strip.h"
#include "view/app.h"
#include "viewer/account.h"
#include "viewer/review.h"

/* Ids for ui_drag. Each param's slider takes one from HOLD_SLIDER up. */
enum { HOLD_MAP = 1, HOLD_TIMELINE, HOLD_PANEL, HOLD_SLIDER };

typedef struct Viewer {
    App app; /* For its canvas, its mouse and its labels. It has no studio. */
    Review review;
    bool quit;

    bool asking;         /* Whether to write the sliders that are out... */
    double asked_at;     /* ...since this time on the review's clock... */
    Path next_recording; /* ...before opening this, or before quitting if it is "". */

    Lens lens;
    unsigned opened; /* The fight that the lens and the strip were set for, as Review.opened. */
    Strip strip;
    Scroll scroll;
    bool hides_now;  /* Only the shots as played are drawn. */
    Account account; /* Of the picked shot, in this frame. */

    Pick hovered; /* The shot under the mouse... */
    uint32_t hovered_target, hovered_shooter;
    Vec grab;    /* Where the mouse last held the map... */
    bool panned; /* ...and whether it has gone far enough not to be a click. */

    Path shown_file; /* The script whose path was on screen in full, in the last frame. */
} Viewer;

/* The first script looks like the arena's first turret, and so on. */
static inline int behaviour_look(uint32_t behaviour) {
    enum { LOOKS = 1000 }; /* Far more than can be told apart. */
    return (int)((behaviour + LOOKS - 1) % LOOKS);
}

static inline Colour behaviour_colour(uint32_t behaviour) {
    return behaviour == NO_BEHAVIOUR ? SOFT : turret_colour(behaviour_look(behaviour));
}

static inline void behaviour_emblem(Canvas *canvas, Vec at, double radius, uint32_t behaviour) {
    draw_emblem(canvas, at, radius, behaviour_look(behaviour), behaviour_colour(behaviour));
}

#endif
