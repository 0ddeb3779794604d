/* Records where the game's walls are, so that a replay with another script can tell which of its
 * shots they would stop.
 *
 * A replay cannot call the game's ray cast. So while recording, the world keeps sight lines, each
 * from a place where shots start to a target as it moves. It casts a ray along each line for as
 * long as a shot from that place could be in the air, and records when the line opens or closes. */
#include "aim/lead.h"
#include "world/world.h"

#define CAST_INTERVAL 0.025 /* seconds between rays: every tick at 35 Hz, every other at 60 */
#define WALL_INTERVAL 0.5   /* seconds between records of where a blocked line's wall is */
#define ACT_INTERVAL 0.5    /* seconds: an acting shooter begins lines once in each such period */
#define SAME_PLACE 0.25     /* target radii: a line that starts this near is used again */

/* ---- One line ------------------------------------------------------------------------------- */

/* How long a line lasts, in seconds. Another script's shot may be slower than the recorded shot. */
static double seconds_to_watch(double flight_time) {
    static const double flights = 2, least = 0.3, most = 5;
    return ak_clamp(flights * flight_time, least, most);
}

/* A line that is not in use, or NULL if there is no room for another. */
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
    ak_level_callbacks callbacks;
    ak_bind_callbacks(&callbacks, world, line->target, NULL);
    double now = world->state.now, clear = callbacks.level.ray_cast(&callbacks, line->from, to);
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

/* Makes sure that a line runs from this place to the target for the next `seconds`. */
static void watch_line(aim_world *world, aim_shooter shooter, aim_target target, aim_vec3 from,
                       double seconds) {
    const ak_target_entry *entry = ak_pool_find(&world->state.targets, target.id);
    if (!entry || entry->target->tracker.stored == 0) return;
    double until = world->state.now + seconds, near = SAME_PLACE * entry->target->radius;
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
    cast_line(world, line, ak_tracker_newest(&entry->target->tracker)->position);
}

static void end_line(aim_world *world, ak_sight_line *line) {
    line->target.id = 0;
    AK_RECORD(&world->recorder, AK_R_SIGHT_END, .id = id_of_line(world, line));
}

/* ---- The way ahead of a target -------------------------------------------------------------- */

/* A script that aims short casts few rays or none along the target's way, but a replay with a full
 * lead needs the walls and floors there. So this works out a full lead, only for its rays. */
static void look_ahead(aim_world *world, const aim_weapon *weapon, aim_vec3 from,
                       const aim_shot *shot) {
    ak_target *target = ak_find_target(world, shot->target);
    if (world->recorder.has_looked_ahead || !target || target->tracker.stored == 0) return;
    const aim_motion *motion = ak_tracker_latest(&target->tracker);
    double way = ak_length(motion->velocity) * (weapon->windup + shot->flight_time);
    if (ak_distance(shot->point, motion->position) >= way / 4) return;
    world->recorder.has_looked_ahead = true;
    ak_level_callbacks callbacks;
    ak_shot_context ctx = {.weapon = weapon,
                           .from = from,
                           .target = target,
                           .now = world->state.now,
                           .level = &callbacks.level};
    ak_gun_init(&ctx.gun, weapon, from, ak_vec(0, 0, 0), world->state.up);
    ak_bind_callbacks(&callbacks, world, shot->target, &ctx.gun);
    callbacks.level.rails = NULL;
    ak_course course;
    ak_aim aim;
    ak_true_course(&ctx, &course);
    ak_lead(&ctx, &course, 1, &aim);
}

/* ---- When lines begin, are cast and end ----------------------------------------------------- */

void ak_sight_lines_for_shot(aim_world *world, aim_shooter shooter, const aim_weapon *weapon,
                             const aim_shot *shot) {
    if (!world->host.def.ray_cast) return;
    aim_vec3 breech = ak_along(shot->origin, shot->direction, -weapon->muzzle);
    watch_line(world, shooter, shot->target, breech,
               weapon->windup + seconds_to_watch(shot->flight_time));
    if (shot->fire) look_ahead(world, weapon, breech, shot);
}

/* Another script's attack might fire at any time, and at another target. So an acting shooter keeps
 * a line to its own target, and now and then casts one ray at each of a few others. */
void ak_sight_lines_for_act(aim_world *world, ak_shooter *shooter, aim_vec3 from) {
    enum { MOST_OTHERS = 4, OTHERS_EVERY = 4 /* periods */ };
    aim_shooter handle = ak_handle_of_shooter(shooter);
    const ak_pool *targets = &world->state.targets;
    double period = floor(world->state.now / ACT_INTERVAL);
    if (!world->host.def.ray_cast || period == shooter->sight_period) return;
    shooter->sight_period = period;
    const ak_target_entry *present = ak_pool_find(targets, shooter->target.id);
    if (present) {
        double speed = shooter->weapon.speed + shooter->weapon.ground_speed;
        double range = ak_distance(from, ak_tracker_newest(&present->target->tracker)->position);
        watch_line(world, handle, shooter->target, from,
                   seconds_to_watch(speed > 0 ? range / speed : 0));
    }
    if (fmod(period, OTHERS_EVERY) != 0) return;
    for (uint32_t i = ak_pool_first(targets), others = 0;
         i < targets->slots.count && others < MOST_OTHERS; i = ak_pool_next(targets, i)) {
        const ak_target_entry *entry = ak_pool_at(targets, i);
        if (entry == present || entry->target->team == shooter->team) continue;
        watch_line(world, handle, (aim_target){ak_pool_id(targets, i)}, from, 0);
        others++;
    }
}

void ak_cast_sight_lines(aim_world *world, aim_target target, aim_vec3 position) {
    double now = world->state.now;
    for (uint32_t i = 0; i < world->recorder.lines.count; i++) {
        ak_sight_line *line = (ak_sight_line *)world->recorder.lines.items + i;
        if (line->target.id && now > line->until) end_line(world, line);
        if (line->target.id == target.id && now - line->cast_at >= CAST_INTERVAL)
            cast_line(world, line, position);
    }
}

void ak_end_sight_lines(aim_world *world) {
    for (uint32_t i = 0; world->recorder.on && i < world->recorder.lines.count; i++) {
        ak_sight_line *line = (ak_sight_line *)world->recorder.lines.items + i;
        if (line->target.id) end_line(world, line);
    }
}
