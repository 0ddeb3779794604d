/* Weighs the places behind the nearest walls. */
#include "playtest/scene/cover.h"

enum { WALLS_WEIGHED = 12 };

static double wall_distance(const Wall *wall, Vec from) {
    return distance(from, wall_nearest(wall, from));
}

/* How far off the last of the walls that are weighed is. */
static double farthest_weighed(const Walker *walker) {
    double last = -1;
    for (int i = 0; i < WALLS_WEIGHED; i++) {
        double next = INFINITY;
        for (int wall = 0; wall < walker->field->wall_count; wall++) {
            double apart = wall_distance(&walker->field->walls[wall], walker->position);
            if (apart > last && apart < next) next = apart;
        }
        last = next;
    }
    return last;
}

/* To be out of one turret's sight is worth a walk across the field. Stops counting at `enough`. */
static double cost_of(const Walker *walker, const Moment *now, Vec spot, double enough) {
    if (!route_fits(walker, spot)) return INFINITY;
    double cost = distance(walker->position, spot);
    for (int i = 0; i < now->scene->turret_count && cost < enough; i++) {
        const Turret *turret = &now->turrets[i];
        if (turret_is_present(turret) && field_cast(walker->field, spot, turret->position) >= 1)
            cost += field_span(walker->field);
    }
    return cost;
}

bool find_cover(const Walker *walker, const Moment *now, Vec *cover) {
    const Field *field = walker->field;
    double least = INFINITY, farthest = farthest_weighed(walker);
    for (const Wall *wall = field->walls; wall < field->walls + field->wall_count; wall++) {
        if (wall_distance(wall, walker->position) > farthest) continue;
        for (int i = 1; i < WALL_SPOTS; i += 2) {
            Vec spot = route_spot(walker, wall, i);
            double cost = cost_of(walker, now, spot, least);
            if (cost < least) *cover = spot;
            least = fmin(least, cost);
        }
    }
    return least < INFINITY;
}
