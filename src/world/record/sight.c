/* Records enough of the walls for another script's shots. */
#include "world/record/sight.h"

#include "world/level.h"

#define CAST_INTERVAL 0.025 /* seconds: every tick at 35 Hz, and every other at 60 */
#define WALL_INTERVAL 0.5   /* seconds between notes of where one line's wall is */
#define ACT_INTERVAL 0.5    /* seconds between a shooter's new lines */
#define SAME_PLACE 0.25     /* target radii */

static double seconds_to_watch(double flight_time) {
    static const double flights = 2, least = 0.3, most = 5;
    return ak_clamp(flights * flight_time, least, most);
}

static ak_sight_line *free_line(aim_world *world) {
    ak_array *lines = &world->recorder.lines;
    for (uint32_t i = 0; i < lines->count; i++) {
        ak_sight_line *line = (ak_sight_line *)lines->items + i;
        if (!line->target.id) return line;
    }
    return lines->count < AK_SIGHT_LINES
               ? ak_array_push(lines, ak_allocator(world), sizeof(ak_sight_line))
               : NULL;
}

static uint64_t id_of_line(const aim_world *world, const ak_sight_line *line) {
    return (uint64_t)(line - (const ak_sight_line *)world->recorder.lines.items);
}

static void cast_line(aim_world *world, ak_sight_line *line, aim_vec3 to) {
    ak_bound_level bound;
    ak_bind_level(&bound, world, line->target, NULL);
    double now = world->fight.now, clear = bound.level.ray_cast(&bound, line->from, to);
    bool open = clear == 1, news = !line->is_known || open != line->is_open;
    line->is_known = true;
    line->is_open = open;
    line->cast_at = now;
    if (open && news) AK_RECORD(&world->recorder, AK_R_SIGHT_OPEN, .id = id_of_line(world, line));
    if (open || !(news || now - line->noted_at >= WALL_INTERVAL)) return;
    line->noted_at = now;
    AK_RECORD(&world->recorder, AK_R_SIGHT_BLOCKED, .id = id_of_line(world, line),
              .vector = ak_lerp(line->from, to, clear));
}

static void watch_line(aim_world *world, aim_shooter shooter, aim_target target, aim_vec3 from,
                       double seconds) {
    const ak_target_entry *entry = ak_pool_find(&world->fight.targets, target.id);
    if (!entry || entry->state->tracker.stored == 0) return;
    double until = world->fight.now + seconds, near = SAME_PLACE * entry->state->radius;
    for (uint32_t i = 0; i < world->recorder.lines.count; i++) {
        ak_sight_line *line = (ak_sight_line *)world->recorder.lines.items + i;
        if (line->target.id != target.id || line->shooter.id != shooter.id) continue;
        if (ak_distance(line->from, from) > near) continue;
        line->until = ak_max(line->until, until);
        return;
    }
    ak_sight_line *line = free_line(world);
    if (!line) return;
    *line = (ak_sight_line){target, shooter, from, .until = until};
    AK_RECORD(&world->recorder, AK_R_SIGHT_LINE, .target = target, .shooter = shooter,
              .id = id_of_line(world, line), .vector = from);
    cast_line(world, line, ak_tracker_newest(&entry->state->tracker)->position);
}

static void end_line(aim_world *world, ak_sight_line *line) {
    line->target.id = 0;
    AK_RECORD(&world->recorder, AK_R_SIGHT_END, .id = id_of_line(world, line));
}

void ak_sight_after_shot(aim_world *world, aim_shooter shooter, const aim_weapon *weapon,
                         const aim_shot *shot) {
    if (!world->host.def.ray_cast) return;
    aim_vec3 breech = ak_along(shot->origin, shot->direction, -weapon->muzzle);
    watch_line(world, shooter, shot->target, breech,
               weapon->windup + seconds_to_watch(shot->flight_time));
}

void ak_sight_after_act(aim_world *world, aim_shooter handle, ak_shooter *shooter, aim_vec3 from) {
    enum { MOST_OTHERS = 4, OTHERS_EVERY = 4 }; /* Others are looked at every other second. */
    const ak_pool *targets = &world->fight.targets;
    double turn = floor(world->fight.now / ACT_INTERVAL);
    if (!world->host.def.ray_cast || turn == shooter->sight_turn) return;
    shooter->sight_turn = turn;
    const ak_target_entry *present = ak_pool_find(targets, shooter->target.id);
    if (present) {
        double speed = shooter->weapon.speed + shooter->weapon.ground_speed;
        double range = ak_distance(from, ak_tracker_newest(&present->state->tracker)->position);
        watch_line(world, handle, shooter->target, from,
                   seconds_to_watch(speed > 0 ? range / speed : 0));
    }
    if (fmod(turn, OTHERS_EVERY) != 0) return;
    for (uint32_t i = 0, others = 0; i < targets->slots.count && others < MOST_OTHERS; i++) {
        const ak_target_entry *entry = ak_pool_at(targets, i);
        if (!entry || entry == present || entry->state->team == shooter->team) continue;
        watch_line(world, handle, (aim_target){ak_pool_id(targets, i)}, from, 0);
        others++;
    }
}

void ak_sight_after_observing(aim_world *world, aim_target target, aim_vec3 position) {
    double now = world->fight.now;
    for (uint32_t i = 0; i < world->recorder.lines.count; i++) {
        ak_sight_line *line = (ak_sight_line *)world->recorder.lines.items + i;
        if (line->target.id && now > line->until) end_line(world, line);
        if (line->target.id == target.id && now - line->cast_at >= CAST_INTERVAL)
            cast_line(world, line, position);
    }
}

void ak_sight_forget(aim_world *world) {
    for (uint32_t i = 0; world->recorder.on && i < world->recorder.lines.count; i++) {
        ak_sight_line *line = (ak_sight_line *)world->recorder.lines.items + i;
        if (line->target.id) end_line(world, line);
    }
}
