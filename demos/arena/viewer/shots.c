/* Finds shots, and follows their flight. */
#include "shots.h"

#include "math/vec.h"

uint32_t shots_from(const fight_shots *shots, double time) {
    uint32_t first = 0;
    for (uint32_t left = shots->count; left > 0;) {
        uint32_t half = left / 2;
        bool early = shots->items[first + half].time < time;
        first += early ? half + 1 : 0;
        left = early ? left - half - 1 : half;
    }
    return first;
}

const fight_shot *shots_counterpart(const fight_shots *shots, const fight_shot *shot) {
    const fight_shot *found = NULL;
    for (uint32_t i = shots_from(shots, shot->time);
         i < shots->count && shots->items[i].time == shot->time; i++) {
        const fight_shot *other = &shots->items[i];
        if (other->shooter != shot->shooter) continue;
        if (other->pellet == shot->pellet) return other;
        if (!found && other->shot.fire != shot->shot.fire) found = other;
    }
    return found;
}

Course course_of(const Fight *fight, const fight_shot *shot) {
    const aim_weapon *weapon = &fight->cast.weapons.items[shot->weapon].def;
    double life = weapon->hitscan || !shot->shot.fire ? 0 : weapon->lifetime;
    return (Course){shot, weapon, ak_clamp(shot->ended, shot->launch, shot->launch + life)};
}

aim_vec3 course_at(const Course *course, double time) {
    const fight_shot *shot = course->shot;
    return aim_shot_position(course->weapon, &shot->shot,
                             ak_clamp(time, shot->launch, course->end) - shot->launch);
}

bool course_is_straight(const Course *course) {
    const aim_weapon *weapon = course->weapon;
    return weapon->hitscan ||
           (ak_is_zero(weapon->gravity) && weapon->drag == 0 && weapon->thrust == 0);
}
