/* Finds the shortest way by the corners of the walls that are in it. */
#include "playtest/scene/route.h"

#define HUG (10 / 7.) /* How far from a wall a walker's centre keeps, in its radii. */
enum { MOST_WALLS = 8, MOST_PLACES = 2 + 4 * MOST_WALLS, GOAL = 1 };

Vec route_patrol(const Walker *walker, const Patrol *patrol, Vec start, int *next_stop) {
    Vec stop = *next_stop < patrol->count ? patrol->stops[*next_stop] : start;
    stop = field_confine(walker->field, stop, walker->radius);
    if (distance(stop, walker->position) <= walker->speed * STEP * (1 + 1e-9))
        *next_stop = (*next_stop + 1) % (patrol->count + 1);
    return stop;
}

Vec route_spot(const Walker *walker, const Wall *wall, int number) {
    static const Vec ways[WALL_SPOTS] = {{-1, -1, 0}, {0, -1, 0}, {1, -1, 0}, {1, 0, 0},
                                         {1, 1, 0},   {0, 1, 0},  {-1, 1, 0}, {-1, 0, 0}};
    Vec centre = ak_lerp(wall->low, wall->high, 0.5), half = ak_sub(wall->high, centre);
    double hug = HUG * walker->radius;
    return ak_add(centre, xy(ways[number].x * (half.x + hug), ways[number].y * (half.y + hug)));
}

bool route_fits(const Walker *walker, Vec spot) {
    return distance(field_confine(walker->field, spot, walker->radius), spot) == 0;
}

typedef struct Place {
    Vec at;
    double walk; /* From the walker; INFINITY until it is reached. */
    int first;   /* The first place on the way here. */
} Place;

typedef struct Search {
    const Walker *walker;
    int place_count, wall_count;
    Place places[MOST_PLACES];
    const Wall *walls[MOST_WALLS];
    bool tried[MOST_PLACES][MOST_PLACES];
} Search;

static void add_corners(Search *search, const Wall *wall) {
    if (search->wall_count == MOST_WALLS) return;
    for (int i = 0; i < search->wall_count; i++)
        if (search->walls[i] == wall) return;
    search->walls[search->wall_count++] = wall;
    for (int i = 0; i < WALL_SPOTS; i += 2) {
        Vec corner = route_spot(search->walker, wall, i);
        if (route_fits(search->walker, corner))
            search->places[search->place_count++] = (Place){corner, INFINITY, 0};
    }
}

/* The first wall that its middle or a shoulder would meet. */
static const Wall *wall_between(const Walker *walker, Vec from, Vec to) {
    Vec side = polar(angle_of(ak_sub(to, from)) + PI / 2, SHOULDER * walker->radius);
    const Wall *wall = field_first_wall(walker->field, from, to);
    if (!wall) wall = field_first_wall(walker->field, ak_add(from, side), to);
    return wall ? wall : field_first_wall(walker->field, ak_sub(from, side), to);
}

/* Tries the leg that could lie on the shortest way, as A* does. False if none is left. */
static bool try_best_leg(Search *search) {
    Place *places = search->places;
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
    const Wall *wall = wall_between(search->walker, places[from].at, places[to].at);
    if (wall) {
        add_corners(search, wall);
        return true;
    }
    places[to].walk = places[from].walk + distance(places[from].at, places[to].at);
    bool underfoot = places[from].walk < search->walker->radius / 100;
    places[to].first = underfoot ? to : places[from].first;
    return true;
}

/* If the walls that it has room for leave no way, it makes for the corner nearest to the goal. */
Vec route_to(const Walker *walker, Vec goal) {
    if (!wall_between(walker, walker->position, goal)) return goal;
    Search search = {walker, 2, .places = {{walker->position, 0, GOAL}, {goal, INFINITY, GOAL}}};
    const Place *places = search.places, *best = places;
    while (places[GOAL].walk == INFINITY && try_best_leg(&search)) {
    }
    for (const Place *place = places; place < places + search.place_count; place++)
        if (place->walk < INFINITY && distance(place->at, goal) < distance(best->at, goal))
            best = place;
    return places[best->first].at;
}
