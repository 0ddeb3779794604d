/* Measures how far each level of a recording reaches. As the recording grows, only what is new is
 * looked at. */
#include "replay/replay_session.h"

#include <stdlib.h>

/* The last point that was measured may since have been moved on, so it is measured again. */
static void measure_trail(level_extent *extent, const recorded_game *recording,
                          const position_trail *trail, uint32_t *measured) {
    view_axes above = view_from_above(recording->world.up);
    for (uint32_t i = *measured - (*measured > 0); i < trail->points.count; i++)
        bounds_add(&extent->box, view_place(&above, trail->points.items[i].at));
    *measured = trail->points.count;
}

/* A game uses its handles again in a new level, so the level is part of the key. */
static uint64_t body_key(aim_target body, uint32_t level) {
    return hash_combine(body.id, level);
}

static bool make_room(recording_levels *levels, const recorded_game *recording) {
    while (levels->extents.count <= recording->roster.level)
        if (!LIST_ADD(levels->extents, (level_extent){0})) return false;
    while (levels->target_points.count < recording->target_trails.count)
        if (!LIST_ADD(levels->target_points, 0)) return false;
    while (levels->shooter_points.count < recording->shooter_trails.count)
        if (!LIST_ADD(levels->shooter_points, 0)) return false;
    return true;
}

bool levels_update(recording_levels *levels, const recorded_game *recording) {
    const game_roster *roster = &recording->roster;
    if (!make_room(levels, recording)) return false;
    for (uint32_t i = 0; i < levels->target_points.count; i++) {
        const roster_target *target = &roster->targets.items[i];
        const position_trail *trail = &recording->target_trails.items[i];
        level_extent *extent = &levels->extents.items[target->level];
        if (trail->points.count > 0) extent->radius = fmax(extent->radius, target->def.radius);
        measure_trail(extent, recording, trail, &levels->target_points.items[i]);
        if (!hash_put(&levels->targets, body_key(target->handle, target->level), i)) return false;
    }
    hash_free(&levels->bodies);
    for (uint32_t i = 0; i < levels->shooter_points.count; i++) {
        const roster_shooter *shooter = &roster->shooters.items[i];
        measure_trail(&levels->extents.items[shooter->level], recording,
                      &recording->shooter_trails.items[i], &levels->shooter_points.items[i]);
        hash_put(&levels->bodies, body_key(shooter->body, shooter->level), i);
    }
    return true;
}

void levels_free(recording_levels *levels) {
    free(levels->extents.items);
    free(levels->target_points.items);
    free(levels->shooter_points.items);
    hash_free(&levels->bodies);
    hash_free(&levels->targets);
    *levels = (recording_levels){0};
}

level_extent levels_extent(const recording_levels *levels, uint32_t level) {
    return level < levels->extents.count ? levels->extents.items[level] : (level_extent){0};
}

uint32_t levels_shooter_on(const recording_levels *levels, const recorded_game *recording,
                           uint32_t target) {
    const roster_target *known = &recording->roster.targets.items[target];
    return hash_get(&levels->bodies, body_key(known->handle, known->level));
}

uint32_t levels_body_of(const recording_levels *levels, const recorded_game *recording,
                        uint32_t shooter) {
    const roster_shooter *known = &recording->roster.shooters.items[shooter];
    return hash_get(&levels->targets, body_key(known->body, known->level));
}

bool level_has_heights(level_extent extent) {
    return extent.box.high.z - extent.box.low.z > extent.radius / 2;
}
