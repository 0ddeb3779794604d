/* Where a target has been, and which way its paths run there. */
#ifndef AK_LEARN_MAP_H
#define AK_LEARN_MAP_H

#include "predict/learn/gait.h"

enum { AK_MAP_SIDE = 64, AK_MAP_CELLS = AK_MAP_SIDE * AK_MAP_SIDE };
enum { AK_MAP_VISITS, AK_MAP_GRAIN_X, AK_MAP_GRAIN_Y, AK_MAP_LAYERS };

/* Its rows run along the bounds' `bearing`. */
typedef struct ak_map {
    float cells[AK_MAP_CELLS][AK_MAP_LAYERS];
} ak_map;

void ak_map_visit(ak_map *map, aim_vec3 bearing, const ak_moment *moment, double pace);
void ak_map_fade(ak_map *map, uint32_t tick);

/* From 0 for new ground toward 1. */
double ak_map_trodden(const ak_map *map, aim_vec3 bearing, aim_vec3 position);

/* A velocity in the heading's frame: x is how well it follows the old paths just ahead, and y is
 * the way to turn to follow them. */
aim_vec3 ak_map_pull(const ak_map *map, aim_vec3 bearing, const ak_moment *moment);

#endif
