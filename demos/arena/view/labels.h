/* Finds places on the field for labels, so that none covers another. */
#ifndef ARENA_LABELS_H
#define ARENA_LABELS_H

#include "canvas.h"

enum { MAX_LABELS = 512 };

/* What has been taken in this frame. */
typedef struct Labels {
    Rect field;
    int count;
    Rect taken[MAX_LABELS];
} Labels;

void labels_begin(Labels *labels, Rect field);
void labels_avoid(Labels *labels, Vec centre, double radius);

/* Takes a free place of this size, `clear` away from `at`: the nearest to the way that `angle`
 * points. It has no width if there is none. */
Rect labels_place(Labels *labels, Vec at, double clear, double angle, Vec size);

#endif
