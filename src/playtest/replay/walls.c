/* The spots at which a game's rays met its walls. */
#include "playtest/replay/walls.h"

#include <stdlib.h>

#include "math/vec.h"

static uint64_t key_of_cell(const KnownWalls *walls, uint32_t level, aim_vec3 at) {
    static const double farthest = 1e15; /* cells: well within an int64_t */
    const double along[] = {at.x, at.y, at.z};
    uint64_t key = level;
    for (int i = 0; i < 3; i++)
        key = table_key(key, (uint64_t)(int64_t)ak_clamp(floor(along[i] / walls->cell + 0.5),
                                                         -farthest, farthest));
    return key;
}

bool walls_add(KnownWalls *walls, uint32_t level, aim_vec3 at) {
    if (!(walls->cell > 0)) return true;
    uint64_t key = key_of_cell(walls, level, at);
    if (table_get(&walls->cells, key) != NOWHERE) return true;
    return LIST_ADD(walls->spots, (wall_spot){at, level}) &&
           table_put(&walls->cells, key, walls->spots.count - 1);
}

double walls_cast(const KnownWalls *walls, uint32_t level, aim_vec3 from, aim_vec3 to) {
    static const double most_steps = 512;
    aim_vec3 way = ak_sub(to, from);
    double length = ak_length(way);
    if (walls->spots.count == 0 || !(length > 0)) return 1;
    int steps = (int)ak_min(ceil(2 * length / walls->cell), most_steps);
    for (int i = 1; i <= steps; i++) {
        uint32_t spot = table_get(
            &walls->cells, key_of_cell(walls, level, ak_along(from, way, (double)i / steps)));
        if (spot == NOWHERE) continue;
        double share = ak_dot(ak_sub(walls->spots.items[spot].at, from), way) / (length * length);
        if (share > 0 && share < 1) return share;
    }
    return 1;
}

void walls_free(KnownWalls *walls) {
    free(walls->spots.items);
    table_free(&walls->cells);
}
