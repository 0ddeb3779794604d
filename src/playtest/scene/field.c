/* Keeps a field's walls, finds where rays and bodies meet them, and finds routes round them. */
#include "playtest/scene/field.h"

#include <string.h>

#define WALL_HEIGHT 40. /* The default, which is low enough for the stock mortar to clear. */

/* ---- The field, and its index of walls ---- */

void field_clear(scene_field *field, aim_vec3 size) {
    memset(field, 0, sizeof *field);
    field->half = ak_scale(size, 0.5);
    field->unit = fmin(field->half.x / FIELD_HALF_WIDTH, field->half.y / FIELD_HALF_HEIGHT);
    field->wall_height = WALL_HEIGHT * field->unit;
}

bool field_holds(const scene_field *field, aim_vec3 point, double margin) {
    return fabs(point.x) <= field->half.x - margin && fabs(point.y) <= field->half.y - margin;
}

double field_span(const scene_field *field) {
    return 2.12 * length(field->half);
}

static int strip_of(double at, double half) {
    return (int)clamp((at / half + 1) * (STRIPS / 2.), 0, STRIPS - 1);
}

static void put_in(wall_set *set, int index, bool member) {
    uint64_t *word = &set->bits[index / 64], bit = (uint64_t)1 << index % 64;
    *word = member ? *word | bit : *word & ~bit;
}

/* Records in one axis's index that a wall covers the strips from `first` to `last`. */
static void file_wall(wall_strips *strips, int index, int first, int last) {
    for (int i = 0; i < STRIPS; i++) {
        put_in(&strips->started[i], index, first <= i);
        put_in(&strips->unfinished[i], index, last >= i);
    }
}

void field_set_wall(scene_field *field, int index, field_wall wall) {
    aim_vec3 half = field->half;
    field->walls[index] = wall;
    file_wall(&field->columns, index, strip_of(wall.low.x, half.x), strip_of(wall.high.x, half.x));
    file_wall(&field->rows, index, strip_of(wall.low.y, half.y), strip_of(wall.high.y, half.y));
}

bool field_add_wall(scene_field *field, field_wall wall) {
    if (field->wall_count == MAX_WALLS) return false;
    field_set_wall(field, field->wall_count++, wall);
    return true;
}

void field_remove_wall(scene_field *field, int index) {
    field->wall_count--;
    for (int i = index; i < field->wall_count; i++) field_set_wall(field, i, field->walls[i + 1]);
}

/* A wall may touch a box only if it is in all four of these sets. */
typedef struct nearby_walls {
    const wall_set *left, *right, *bottom, *top;
} nearby_walls;

/* The walls near the box that has a and b at opposite corners, widened by the margin. */
static nearby_walls near_box(const scene_field *field, aim_vec3 a, aim_vec3 b, double margin) {
    aim_vec3 half = field->half;
    return (nearby_walls){&field->columns.unfinished[strip_of(fmin(a.x, b.x) - margin, half.x)],
                          &field->columns.started[strip_of(fmax(a.x, b.x) + margin, half.x)],
                          &field->rows.unfinished[strip_of(fmin(a.y, b.y) - margin, half.y)],
                          &field->rows.started[strip_of(fmax(a.y, b.y) + margin, half.y)]};
}

/* The first of the nearby walls from `index` on. If there is none, the result is wall_count or
 * more. */
static int next_wall(const scene_field *field, nearby_walls box, int index) {
    for (; index < field->wall_count; index += 64 - index % 64) {
        int i = index / 64;
        uint64_t bits =
            box.left->bits[i] & box.right->bits[i] & box.bottom->bits[i] & box.top->bits[i];
        if (bits >> index % 64) return index + __builtin_ctzll(bits >> index % 64);
    }
    return index;
}

/* ---- Rays ---- */

double circle_cast(aim_vec3 from, aim_vec3 to, double reach) {
    aim_vec3 way = ak_sub(to, from);
    double a = way.x * way.x + way.y * way.y, b = from.x * way.x + from.y * way.y;
    double c = from.x * from.x + from.y * from.y - reach * reach;
    if (c <= 0) return 0;
    return b < 0 && b * b >= a * c ? fmin((-b - sqrt(b * b - a * c)) / a, 1) : 1;
}

/* A part of a ray, as two fractions of its length. It is empty if `enter` is above `leave`. */
typedef struct ray_span {
    double enter, leave;
} ray_span;

/* Narrows a span to the part of the ray that lies between `low` and `high` on one axis. */
static ray_span clip(ray_span span, double from, double to, double low, double high) {
    if (from == to) return from < low || from > high ? (ray_span){1, 0} : span;
    double a = (low - from) / (to - from), b = (high - from) / (to - from);
    return (ray_span){fmax(span.enter, fmin(a, b)), fmin(span.leave, fmax(a, b))};
}

typedef struct wall_hit {
    double share;           /* How far along the ray the wall is, from 0 to 1. */
    const field_wall *wall; /* NULL if the ray has met no wall. */
} wall_hit;

/* The ray's hit on this wall if that comes no later than `first`, or else `first`. */
static wall_hit meet(const scene_field *field, const field_wall *wall, aim_vec3 from, aim_vec3 to,
                     wall_hit first) {
    ray_span span = clip((ray_span){0, first.share}, from.x, to.x, wall->low.x, wall->high.x);
    span = clip(span, from.y, to.y, wall->low.y, wall->high.y);
    span = clip(span, from.z, to.z, -field->wall_height, field->wall_height);
    return span.enter <= span.leave ? (wall_hit){span.enter, wall} : first;
}

/* Among many walls, a long ray is cast a piece at a time, because few walls are near each piece. A
 * piece crosses about STRIPS_A_PIECE strips, but there is at most one piece for each WALLS_A_PIECE
 * walls. */
static wall_hit cast(const scene_field *field, aim_vec3 from, aim_vec3 to) {
    enum { STRIPS_A_PIECE = 4, WALLS_A_PIECE = 8 };
    wall_hit first = {1, NULL};
    double halves = fmax(fabs(to.x - from.x) / field->half.x, fabs(to.y - from.y) / field->half.y);
    double strips = fmin(halves, 2) * STRIPS / 2;
    int pieces = 1 + (int)fmin(strips / STRIPS_A_PIECE, (double)field->wall_count / WALLS_A_PIECE);
    for (int piece = 0; piece < pieces && first.share * pieces >= piece; piece++) {
        nearby_walls box = near_box(field, ak_lerp(from, to, (double)piece / pieces),
                                    ak_lerp(from, to, (piece + 1.) / pieces), 1e-9 * field->unit);
        for (int i = 0; (i = next_wall(field, box, i)) < field->wall_count; i++)
            first = meet(field, &field->walls[i], from, to, first);
    }
    return first;
}

double field_cast(const scene_field *field, aim_vec3 from, aim_vec3 to) {
    return cast(field, from, to).share;
}

/* ---- Keeping bodies out of walls ---- */

/* The shortest move, with its sign, that takes `at` to either `low` or `high`. */
static double way_out(double at, double low, double high) {
    return at - low < high - at ? low - at : high - at;
}

static aim_vec3 push_out(const field_wall *wall, aim_vec3 centre, double radius) {
    aim_vec3 nearest = wall_nearest(wall, centre);
    double apart = distance(centre, nearest);
    if (apart >= radius) return centre;
    if (apart > 0) return ak_lerp(nearest, centre, radius / apart);

    double x = way_out(centre.x, wall->low.x - radius, wall->high.x + radius);
    double y = way_out(centre.y, wall->low.y - radius, wall->high.y + radius);
    return ak_add(centre, fabs(x) < fabs(y) ? xy(x, 0) : xy(0, y));
}

aim_vec3 field_confine(const scene_field *field, aim_vec3 centre, double radius) {
    for (int i = 0;
         (i = next_wall(field, near_box(field, centre, centre, radius), i)) < field->wall_count;
         i++)
        centre = push_out(&field->walls[i], centre, radius);
    return xy(clamp(centre.x, radius - field->half.x, field->half.x - radius),
              clamp(centre.y, radius - field->half.y, field->half.y - radius));
}

/* The step is taken in parts of at most half a radius, so that it cannot skip over a thin wall. */
aim_vec3 field_slide(const scene_field *field, aim_vec3 centre, double radius, aim_vec3 step) {
    enum { MOST_SLIDES = 256 };
    int slides = 1 + (int)fmin(2 * length(step) / radius, MOST_SLIDES);
    for (int i = 0; i < slides; i++) {
        aim_vec3 next = field_confine(field, ak_along(centre, step, 1. / slides), radius);
        /* Being pushed out of one wall may have carried the body through another. */
        double clear = field_cast(field, centre, next);
        if (clear > 0 && clear < 1) break;
        centre = next;
    }
    return centre;
}

/* ---- Routes ---- */

#define CLEARANCE (10 / 7.) /* How far from a wall a walker's centre keeps, in its radii. */

aim_vec3 route_patrol(const field_walker *walker, const patrol_def *patrol, aim_vec3 start,
                      int *next_stop) {
    aim_vec3 stop = *next_stop < patrol->count ? patrol->stops[*next_stop] : start;
    stop = field_confine(walker->field, stop, walker->radius);
    if (distance(stop, walker->position) <= walker->speed * STEP * (1 + 1e-9))
        *next_stop = (*next_stop + 1) % (patrol->count + 1);
    return stop;
}

aim_vec3 route_spot(const field_walker *walker, const field_wall *wall, int number) {
    static const aim_vec3 ways[WALL_SPOTS] = {{-1, -1, 0}, {0, -1, 0}, {1, -1, 0}, {1, 0, 0},
                                              {1, 1, 0},   {0, 1, 0},  {-1, 1, 0}, {-1, 0, 0}};
    aim_vec3 centre = ak_lerp(wall->low, wall->high, 0.5), half = ak_sub(wall->high, centre);
    double clearance = CLEARANCE * walker->radius;
    return ak_add(centre,
                  xy(ways[number].x * (half.x + clearance), ways[number].y * (half.y + clearance)));
}

bool route_fits(const field_walker *walker, aim_vec3 spot) {
    return distance(field_confine(walker->field, spot, walker->radius), spot) == 0;
}

/* A search takes in the corners of at most MOST_WALLS walls, as it finds them in the way. Its first
 * two places are the walker's position and the goal. */
enum { MOST_WALLS = 8, MOST_PLACES = 2 + 4 * MOST_WALLS, GOAL = 1 };

typedef struct route_place {
    aim_vec3 at;
    double walk; /* The length of the route here from the walker; INFINITY until one is found. */
    int first;   /* The index of the first place on that route. */
} route_place;

typedef struct route_search {
    const field_walker *walker;
    int place_count, wall_count;
    route_place places[MOST_PLACES];
    const field_wall *walls[MOST_WALLS];
    bool tried[MOST_PLACES][MOST_PLACES]; /* Whether the leg from one place to another was tried. */
} route_search;

static void add_corners(route_search *search, const field_wall *wall) {
    if (search->wall_count == MOST_WALLS) return;
    for (int i = 0; i < search->wall_count; i++)
        if (search->walls[i] == wall) return;
    search->walls[search->wall_count++] = wall;
    for (int i = 0; i < WALL_SPOTS; i += 2) {
        aim_vec3 corner = route_spot(search->walker, wall, i);
        if (route_fits(search->walker, corner))
            search->places[search->place_count++] = (route_place){corner, INFINITY, 0};
    }
}

/* A wall that the walker's centre or either shoulder would meet on this leg, or NULL. */
static const field_wall *wall_between(const field_walker *walker, aim_vec3 from, aim_vec3 to) {
    aim_vec3 side = polar(angle_of(ak_sub(to, from)) + PI / 2, SHOULDER * walker->radius);
    const field_wall *wall = cast(walker->field, from, to).wall;
    if (!wall) wall = cast(walker->field, ak_add(from, side), to).wall;
    return wall ? wall : cast(walker->field, ak_sub(from, side), to).wall;
}

/* Tries the untried leg that could lie on the shortest route, as A* does. If a wall is in the way,
 * that wall's corners join the search. False if no leg is left to try. */
static bool try_best_leg(route_search *search) {
    route_place *places = search->places;
    int from = 0, to = 0;
    double least = INFINITY;
    for (int b = GOAL; b < search->place_count; b++) {
        if (places[b].walk < INFINITY) continue;
        double rest = distance(places[b].at, places[GOAL].at);
        for (int a = 0; a < search->place_count; a++) {
            if (search->tried[a][b] || places[a].walk + rest >= least) continue;
            double whole = places[a].walk + distance(places[a].at, places[b].at) + rest;
            if (whole >= least) continue;
            least = whole;
            from = a;
            to = b;
        }
    }
    if (to == 0) return false;
    search->tried[from][to] = true;
    const field_wall *wall = wall_between(search->walker, places[from].at, places[to].at);
    if (wall) {
        add_corners(search, wall);
        return true;
    }
    places[to].walk = places[from].walk + distance(places[from].at, places[to].at);
    bool underfoot = places[from].walk < search->walker->radius / 100;
    places[to].first = underfoot ? to : places[from].first;
    return true;
}

/* If the search finds no route, the walker makes for the place nearest to the goal, of
 * those that the search reached. */
aim_vec3 route_to(const field_walker *walker, aim_vec3 goal) {
    if (!wall_between(walker, walker->position, goal)) return goal;
    route_search search = {walker, 2,
                           .places = {{walker->position, 0, GOAL}, {goal, INFINITY, GOAL}}};
    const route_place *places = search.places, *best = places;
    while (places[GOAL].walk == INFINITY && try_best_leg(&search)) {
    }
    for (const route_place *place = places; place < places + search.place_count; place++)
        if (place->walk < INFINITY && distance(place->at, goal) < distance(best->at, goal))
            best = place;
    return places[best->first].at;
}
