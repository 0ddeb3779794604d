/* The stretch of the fight that the timeline shows, with its shots counted into bars. */
#ifndef VIEWER_STRIP_H
#define VIEWER_STRIP_H

#include "view/canvas.h"
#include "viewer/review.h"

enum { MOST_BARS = 1024 };

typedef struct Bar {
    int shots, hits, holds, hits_now;
} Bar;

typedef struct Strip {
    Rect place;
    double start, span;
    bool zoomed;     /* Otherwise it spans the whole fight. */
    double followed; /* Where the playhead last was. */

    /* Bars start at multiples of their length, so that they stay put as the strip moves. */
    Bar bars[MOST_BARS];
    int bar_count, tallest;
    double first_bar, bar_seconds;
    unsigned counted; /* As Review.counted. */
} Strip;

/* Call it first in each frame. It brings a playhead that has moved into view. */
void strip_lay(Strip *strip, Rect place, const Review *review);
void strip_zoom(Strip *strip, double about_x, double factor);

double strip_x(const Strip *strip, double time);
double strip_time(const Strip *strip, double x);

/* The least round length of time that is at least so many points long. */
double strip_round_step(const Strip *strip, double points);

#endif
