/* Collisions with the walls and the edge of the field. */
#include "playtest/scene/field.h"

typedef struct Span {
    double enter, leave;
} Span;

/* Narrows a span of the ray to the part that lies between two planes. */
static Span clip(Span span, double from, double to, double low, double high) {
    if (from == to) return from < low || from > high ? (Span){1, 0} : span;
    double a = (low - from) / (to - from), b = (high - from) / (to - from);
    return (Span){fmax(span.enter, fmin(a, b)), fmin(span.leave, fmax(a, b))};
}

double field_cast(const Walls *walls, Vec from, Vec to) {
    double first = 1;
    for (int i = 0; i < walls->count; i++) {
        const Wall *wall = &walls->at[i];
        Span span = clip((Span){0, first}, from.x, to.x, wall->low.x, wall->high.x);
        span = clip(span, from.y, to.y, wall->low.y, wall->high.y);
        span = clip(span, from.z, to.z, -WALL_TOP, WALL_TOP);
        if (span.enter <= span.leave) first = span.enter;
    }
    return first;
}

/* The way out of low..high that is shortest, with its sign. */
static double way_out(double at, double low, double high) {
    return at - low < high - at ? low - at : high - at;
}

static Vec push_out(const Wall *wall, Vec centre, double radius) {
    Vec nearest =
        xy(clamp(centre.x, wall->low.x, wall->high.x), clamp(centre.y, wall->low.y, wall->high.y));
    double apart = distance(centre, nearest);
    if (apart >= radius) return centre;
    if (apart > 0) return between(nearest, centre, radius / apart);

    double x = way_out(centre.x, wall->low.x - radius, wall->high.x + radius);
    double y = way_out(centre.y, wall->low.y - radius, wall->high.y + radius);
    return plus(centre, fabs(x) < fabs(y) ? xy(x, 0) : xy(0, y));
}

Vec field_confine(const Walls *walls, Vec centre, double radius) {
    for (int i = 0; i < walls->count; i++) centre = push_out(&walls->at[i], centre, radius);
    return xy(clamp(centre.x, radius - FIELD_HALF_WIDTH, FIELD_HALF_WIDTH - radius),
              clamp(centre.y, radius - FIELD_HALF_HEIGHT, FIELD_HALF_HEIGHT - radius));
}

bool field_holds(Vec point, double margin) {
    return fabs(point.x) <= FIELD_HALF_WIDTH - margin &&
           fabs(point.y) <= FIELD_HALF_HEIGHT - margin;
}
