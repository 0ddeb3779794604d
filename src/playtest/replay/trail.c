/* Where one target or shooter was, through a fight. */
#include "playtest/replay/trail.h"

#include "math/vec.h"

/* Each point that is dropped can add to the error of those before it, so few in a row may be. */
static bool is_on_the_way(const trail_point *a, const trail_point *b, const trail_point *c,
                          double slack) {
    static const double longest = 0.25; /* seconds */
    if (b->jumped || c->jumped || !(c->time > a->time)) return false;
    if (ak_distance(a->at, b->at) + ak_distance(b->at, c->at) == 0) return true;
    aim_vec3 between = ak_lerp(a->at, c->at, (b->time - a->time) / (c->time - a->time));
    return c->time - a->time < longest && ak_distance(between, b->at) <= slack;
}

bool trail_add(Trail *trail, double time, aim_vec3 at, double slack) {
    trail_point point = {time, at, trail->jumps};
    uint32_t count = trail->points.count;
    trail_point *last = count > 0 ? &trail->points.items[count - 1] : NULL;
    trail->jumps = false;
    trail->gone = AIM_HUGE;
    if (last && time < last->time) point.time = last->time;
    if (!last || count < 2 || !is_on_the_way(last - 1, last, &point, slack))
        return LIST_ADD(trail->points, point);
    *last = point;
    return true;
}

uint32_t trail_index_at(const Trail *trail, double time) {
    uint32_t low = 0, high = trail->points.count;
    while (low + 1 < high) {
        uint32_t middle = low + (high - low) / 2;
        if (trail->points.items[middle].time <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

bool trail_at(const Trail *trail, double time, aim_vec3 *at) {
    if (trail->points.count == 0) return false;
    uint32_t index = trail_index_at(trail, time);
    const trail_point *from = &trail->points.items[index], *to = from + 1;
    bool travels = index + 1 < trail->points.count && !to->jumped && time > from->time;
    *at = travels ? ak_lerp(from->at, to->at, (time - from->time) / (to->time - from->time))
                  : from->at;
    return time >= from->time && time <= trail->gone;
}
