/* Tries places round a point, in widening rings. */
#include "labels.h"

enum { WAYS = 8, RINGS = 3 };
#define RING_GAP 19.

void labels_begin(Labels *labels, Rect field) {
    labels->field = inset(field, 3, 3);
    labels->count = 0;
}

static void take(Labels *labels, Rect box) {
    if (labels->count < MAX_LABELS) labels->taken[labels->count++] = box;
}

void labels_avoid(Labels *labels, Vec centre, double radius) {
    take(labels, inset((Rect){centre.x, centre.y, 0, 0}, -radius, -radius));
}

static bool is_free(const Labels *labels, Rect box) {
    for (const Rect *other = labels->taken; other < labels->taken + labels->count; other++)
        if (box.x < other->x + other->w && other->x < box.x + box.w &&
            box.y < other->y + other->h && other->y < box.y + box.h)
            return false;
    return labels->count < MAX_LABELS;
}

static Rect place_towards(Rect field, Vec at, double clear, double angle, Vec size) {
    double x = at.x + round(cos(angle)) * (clear + size.x / 2) - size.x / 2;
    double y = at.y + round(sin(angle)) * (clear + size.y / 2) - size.y / 2;
    return (Rect){clamp(x, field.x, field.x + field.w - size.x),
                  clamp(y, field.y, field.y + field.h - size.y), size.x, size.y};
}

Rect labels_place(Labels *labels, Vec at, double clear, double angle, Vec size) {
    static const int turns[WAYS] = {0, 4, 2, -2, 1, -1, 3, -3};
    if (!contains(inset(labels->field, -RING_GAP, -RING_GAP), at)) return (Rect){0};
    for (int ring = 0; ring < RINGS; ring++)
        for (int way = 0; way < WAYS; way++) {
            Rect box = place_towards(labels->field, at, clear + ring * RING_GAP,
                                     angle + 2 * PI * turns[way] / WAYS, size);
            if (!is_free(labels, box)) continue;
            take(labels, box);
            return box;
        }
    return (Rect){0};
}
