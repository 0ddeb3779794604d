/* Names the questions that a host is asked, so that a replay can tell when it asks the same. */
#include "record/record.h"

#include <string.h>

static uint32_t question_of(uint64_t hash, const double *numbers, size_t count) {
    static const uint64_t odd = 0x9e3779b97f4a7c15U; /* 2^64 over the golden ratio */
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &numbers[i], sizeof bits);
        hash = (hash ^ hash >> 29 ^ bits) * odd;
    }
    return (uint32_t)((hash ^ hash >> 29) * odd >> 32);
}

uint32_t ak_ray_question(aim_vec3 from, aim_vec3 to) {
    const double numbers[] = {from.x, from.y, from.z, to.x, to.y, to.z};
    return question_of(0, numbers, 6);
}

uint32_t ak_path_question(aim_target target, double time) {
    return question_of(target.id, &time, 1);
}

bool ak_is_cast_down(aim_vec3 from, aim_vec3 to, aim_vec3 up) {
    static const double nearly_one = 1 - 1e-9;
    aim_vec3 way = {to.x - from.x, to.y - from.y, to.z - from.z};
    double rise = way.x * up.x + way.y * up.y + way.z * up.z;
    double lengths =
        (way.x * way.x + way.y * way.y + way.z * way.z) * (up.x * up.x + up.y * up.y + up.z * up.z);
    return rise < 0 && rise * rise >= nearly_one * lengths;
}
