/* Keeps the walls, and finds collisions with them and with the edge of the field. */
#include "playtest/scene/field.h"

#include <string.h>

#define WALL_HEIGHT 40. /* Low enough for a mortar to clear. */
enum {
    STRIPS_A_PIECE = 4, /* A long ray is cut into pieces that cross about this many strips... */
    WALLS_A_PIECE = 8,  /* ...but into no more than one for each so many walls. */
    MOST_SLIDES = 256
};

void field_clear(Field *field, Vec size) {
    memset(field, 0, sizeof *field);
    field->half = ak_scale(size, 0.5);
    field->unit = fmin(field->half.x / FIELD_HALF_WIDTH, field->half.y / FIELD_HALF_HEIGHT);
    field->wall_height = WALL_HEIGHT * field->unit;
}

static int strip_of(double at, double half) {
    return (int)clamp((at / half + 1) * (STRIPS / 2.), 0, STRIPS - 1);
}

static void put_in(WallSet *set, int index, bool member) {
    uint64_t *word = &set->bits[index / 64], bit = (uint64_t)1 << index % 64;
    *word = member ? *word | bit : *word & ~bit;
}

static void file_wall(Strips *strips, int index, int first, int last) {
    for (int i = 0; i < STRIPS; i++) {
        put_in(&strips->started[i], index, first <= i);
        put_in(&strips->unfinished[i], index, last >= i);
    }
}

void field_set_wall(Field *field, int index, Wall wall) {
    Vec half = field->half;
    field->walls[index] = wall;
    file_wall(&field->columns, index, strip_of(wall.low.x, half.x), strip_of(wall.high.x, half.x));
    file_wall(&field->rows, index, strip_of(wall.low.y, half.y), strip_of(wall.high.y, half.y));
}

bool field_add_wall(Field *field, Wall wall) {
    if (field->wall_count == MAX_WALLS) return false;
    field_set_wall(field, field->wall_count++, wall);
    return true;
}

void field_remove_wall(Field *field, int index) {
    field->wall_count--;
    for (int i = index; i < field->wall_count; i++) field_set_wall(field, i, field->walls[i + 1]);
}

/* The walls that may touch a box. */
typedef struct Nearby {
    const WallSet *left, *right, *bottom, *top;
} Nearby;

static Nearby near_box(const Field *field, Vec a, Vec b, double margin) {
    Vec half = field->half;
    return (Nearby){&field->columns.unfinished[strip_of(fmin(a.x, b.x) - margin, half.x)],
                    &field->columns.started[strip_of(fmax(a.x, b.x) + margin, half.x)],
                    &field->rows.unfinished[strip_of(fmin(a.y, b.y) - margin, half.y)],
                    &field->rows.started[strip_of(fmax(a.y, b.y) + margin, half.y)]};
}

/* The first of them from `index` on, or wall_count or more if there is none. */
static int next_wall(const Field *field, Nearby box, int index) {
    for (; index < field->wall_count; index += 64 - index % 64) {
        int i = index / 64;
        uint64_t bits =
            box.left->bits[i] & box.right->bits[i] & box.bottom->bits[i] & box.top->bits[i];
        if (bits >> index % 64) return index + __builtin_ctzll(bits >> index % 64);
    }
    return index;
}

typedef struct Span {
    double enter, leave;
} Span;

/* Narrows a span of the ray to the part that lies between two planes. */
static Span clip(Span span, double from, double to, double low, double high) {
    if (from == to) return from < low || from > high ? (Span){1, 0} : span;
    double a = (low - from) / (to - from), b = (high - from) / (to - from);
    return (Span){fmax(span.enter, fmin(a, b)), fmin(span.leave, fmax(a, b))};
}

typedef struct Meeting {
    double share;
    const Wall *wall;
} Meeting;

static Meeting meet(const Field *field, const Wall *wall, Vec from, Vec to, Meeting first) {
    Span span = clip((Span){0, first.share}, from.x, to.x, wall->low.x, wall->high.x);
    span = clip(span, from.y, to.y, wall->low.y, wall->high.y);
    span = clip(span, from.z, to.z, -field->wall_height, field->wall_height);
    return span.enter <= span.leave ? (Meeting){span.enter, wall} : first;
}

/* Among many walls, a long ray is taken a piece at a time, since few are near each piece. */
static Meeting cast(const Field *field, Vec from, Vec to) {
    Meeting first = {1, NULL};
    double halves = fmax(fabs(to.x - from.x) / field->half.x, fabs(to.y - from.y) / field->half.y);
    double strips = fmin(halves, 2) * STRIPS / 2;
    int pieces = 1 + (int)fmin(strips / STRIPS_A_PIECE, (double)field->wall_count / WALLS_A_PIECE);
    for (int piece = 0; piece < pieces && first.share * pieces >= piece; piece++) {
        Nearby box = near_box(field, ak_lerp(from, to, (double)piece / pieces),
                              ak_lerp(from, to, (piece + 1.) / pieces), 1e-9 * field->unit);
        for (int i = 0; (i = next_wall(field, box, i)) < field->wall_count; i++)
            first = meet(field, &field->walls[i], from, to, first);
    }
    return first;
}

double field_cast(const Field *field, Vec from, Vec to) {
    return cast(field, from, to).share;
}

const Wall *field_first_wall(const Field *field, Vec from, Vec to) {
    return cast(field, from, to).wall;
}

/* The way out of low..high that is shortest, with its sign. */
static double way_out(double at, double low, double high) {
    return at - low < high - at ? low - at : high - at;
}

static Vec push_out(const Wall *wall, Vec centre, double radius) {
    Vec nearest = wall_nearest(wall, centre);
    double apart = distance(centre, nearest);
    if (apart >= radius) return centre;
    if (apart > 0) return ak_lerp(nearest, centre, radius / apart);

    double x = way_out(centre.x, wall->low.x - radius, wall->high.x + radius);
    double y = way_out(centre.y, wall->low.y - radius, wall->high.y + radius);
    return ak_add(centre, fabs(x) < fabs(y) ? xy(x, 0) : xy(0, y));
}

Vec field_confine(const Field *field, Vec centre, double radius) {
    for (int i = 0;
         (i = next_wall(field, near_box(field, centre, centre, radius), i)) < field->wall_count;
         i++)
        centre = push_out(&field->walls[i], centre, radius);
    return xy(clamp(centre.x, radius - field->half.x, field->half.x - radius),
              clamp(centre.y, radius - field->half.y, field->half.y - radius));
}

Vec field_slide(const Field *field, Vec centre, double radius, Vec step) {
    int slides = 1 + (int)fmin(2 * length(step) / radius, MOST_SLIDES);
    for (int i = 0; i < slides; i++) {
        Vec next = field_confine(field, ak_along(centre, step, 1. / slides), radius);
        double clear = field_cast(field, centre, next); /* One wall may push it through another. */
        if (clear > 0 && clear < 1) break;
        centre = next;
    }
    return centre;
}

bool field_holds(const Field *field, Vec point, double margin) {
    return fabs(point.x) <= field->half.x - margin && fabs(point.y) <= field->half.y - margin;
}

double field_span(const Field *field) {
    return 2.12 * length(field->half);
}

double circle_cast(Vec from, Vec to, double reach) {
    Vec way = ak_sub(to, from);
    double a = way.x * way.x + way.y * way.y, b = from.x * way.x + from.y * way.y;
    double c = from.x * from.x + from.y * from.y - reach * reach;
    if (c <= 0) return 0;
    return b < 0 && b * b >= a * c ? fmin((-b - sqrt(b * b - a * c)) / a, 1) : 1;
}
