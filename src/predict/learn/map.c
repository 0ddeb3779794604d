/* A coarse map of where a target has been and which way its paths run there: in effect, of the
 * level's rooms and corridors. It wraps round, so any world fits, and far places may overlap. */
#include "predict/learn/map.h"

/* The four cells round a point, and the share of it that each has. */
typedef struct map_patch {
    uint32_t cells[4];
    float shares[4];
} map_patch;

static inline map_patch patch_round(aim_vec3 bearing, aim_vec3 position) {
    /* A multiple of the map's side, which makes every coordinate in reach positive. */
    static const double middle = 0x1p30;
    aim_vec3 p = ak_scale(ak_into_heading(bearing, position), 1 / AK_MAP_CELL);
    double x = ak_clamp(p.x + middle, 0, 2 * middle), y = ak_clamp(p.y + middle, 0, 2 * middle);
    uint32_t column = (uint32_t)x, row = (uint32_t)y;
    float right = (float)(x - column), far = (float)(y - row);
    uint32_t c0 = column % AK_MAP_SIDE, c1 = (column + 1) % AK_MAP_SIDE;
    uint32_t r0 = row % AK_MAP_SIDE * AK_MAP_SIDE, r1 = (row + 1) % AK_MAP_SIDE * AK_MAP_SIDE;
    return (map_patch){
        {r0 + c0, r0 + c1, r1 + c0, r1 + c1},
        {(1 - right) * (1 - far), right * (1 - far), (1 - right) * far, right * far}};
}

/* With its angle doubled, a heading is the same as its opposite: a corridor runs both ways. */
static aim_vec3 angle_doubled(aim_vec3 heading) {
    return ak_out_of_heading(heading, heading);
}

void ak_map_visit(ak_map *map, aim_vec3 bearing, const ak_moment *moment, double pace) {
    map_patch patch = patch_round(bearing, moment->position);
    aim_vec3 grain = ak_scale(angle_doubled(ak_moment_heading(moment)),
                              moment->terms[AK_TERM_VELOCITY][0] / pace);
    double visit[AK_MAP_LAYERS] = {1, grain.x, grain.y};
    for (int i = 0; i < 4; i++) {
        float *cell = map->cells[patch.cells[i]];
        for (int layer = 0; layer < AK_MAP_LAYERS; layer++) {
            cell[layer] = ak_learner_float(cell[layer] + patch.shares[i] * visit[layer]);
        }
    }
}

void ak_map_fade(ak_map *map, uint32_t tick) {
    /* A row a tick, so that it forgets over the time that the archive covers. */
    static const double kept = 1 - (double)AK_MAP_SIDE / AK_MOMENTS;
    uint32_t first = tick % AK_MAP_SIDE * AK_MAP_SIDE;
    for (uint32_t i = first; i < first + AK_MAP_SIDE; i++) {
        if (map->cells[i][AK_MAP_VISITS] == 0) continue;
        for (int layer = 0; layer < AK_MAP_LAYERS; layer++) {
            map->cells[i][layer] = ak_learner_float(map->cells[i][layer] * kept);
        }
    }
}

static inline double layer_at(const ak_map *map, const map_patch *patch, int layer) {
    float sum = 0;
    for (int i = 0; i < 4; i++) sum += patch->shares[i] * map->cells[patch->cells[i]][layer];
    return sum;
}

double ak_map_trodden(const ak_map *map, aim_vec3 bearing, aim_vec3 position) {
    map_patch patch = patch_round(bearing, position);
    double visits = fabs(layer_at(map, &patch, AK_MAP_VISITS));
    return visits / (visits + AK_MAP_TRODDEN);
}

aim_vec3 ak_map_pull(const ak_map *map, aim_vec3 bearing, const ak_moment *moment) {
    aim_vec3 heading = ak_moment_heading(moment);
    double speed = moment->terms[AK_TERM_VELOCITY][0];
    map_patch patch =
        patch_round(bearing, ak_along(moment->position, heading, speed * AK_MAP_LOOKAHEAD));
    aim_vec3 grain =
        ak_vec(layer_at(map, &patch, AK_MAP_GRAIN_X), layer_at(map, &patch, AK_MAP_GRAIN_Y), 0);
    double visits = fabs(layer_at(map, &patch, AK_MAP_VISITS));
    return ak_scale(ak_into_heading(angle_doubled(heading), grain),
                    AK_MAP_PULL * speed / (visits + AK_MAP_DOUBT));
}
