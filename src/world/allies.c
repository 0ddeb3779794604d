/* Whether a shot would hit one of its shooter's own team. */
#include "world/allies.h"

#include "aim/approach.h"
#include "aim/lead.h"
#include "world/level.h"

static bool is_in_line(const ak_situation *at_ally, const ak_aim *aim) {
    const ak_gun *gun = &at_ally->gun;
    ak_course course;
    ak_true_course(at_ally, &course);
    ak_foresee(at_ally, &course, gun->weapon->windup + aim->time);
    if (gun->weapon->hitscan) {
        aim_vec3 ally = ak_course_at(&course, gun->weapon->windup).position;
        if (ak_dot(ak_sub(ally, aim->point), aim->direction) > 0) return false;
    }
    ak_encounter encounter = {gun, &course, ak_target_stem(at_ally), aim->time};
    return ak_comes_within(&encounter, aim, ak_hit_radius(at_ally));
}

bool ak_ally_in_line(aim_world *world, const ak_shooter *shooter, const ak_situation *s,
                     const ak_aim *aim) {
    const ak_pool *targets = &world->fight.targets;
    ak_situation at_ally = *s;
    ak_bound_level bound;
    at_ally.level = &bound.level;
    for (uint32_t i = 0; i < targets->slots.count; i++) {
        const ak_target_entry *entry = ak_pool_at(targets, i);
        aim_target handle = {ak_pool_id(targets, i)};
        if (!entry || entry->state->team != shooter->team) continue;
        if (handle.id == shooter->body.id || handle.id == s->target_id) continue;
        if (!ak_is_tracked(entry, s->now)) continue;
        at_ally.target = entry->state;
        ak_bind_level(&bound, world, handle, &s->gun);
        if (is_in_line(&at_ally, aim)) return true;
    }
    return false;
}
