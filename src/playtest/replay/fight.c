/* A recorded fight as it was played. */
#include "playtest/replay/fight.h"

#include <stdlib.h>

#include "math/vec.h"

#define WALL_CELL 0.5           /* of the first target's radius */
#define TRAIL_SLACK (1.0 / 256) /* the same */

static double slack_of(const Fight *f) {
    return f->walls.cell / WALL_CELL * TRAIL_SLACK;
}

static bool note_place(Fight *f) {
    Trail *trail = &f->target_trails.items[f->cast.observed];
    trail_point place = f->cast.step.to;
    trail->jumps = place.jumped;
    return trail_add(trail, place.time, place.at, slack_of(f));
}

/* The call is the last of its records, and only it says whether a wind-up is still to come. */
static bool note_call(Fight *f, const ak_record *r) {
    static const double coarser = 8; /* A waiting pose is stored less exactly than a place. */
    for (int pellet = 1; f->settled < f->shots.count; f->settled++) {
        fight_shot *shot = &f->shots.items[f->settled];
        if (!shot->shot.fire) continue;
        shot->pellet = r->kind == AK_R_FIRE && r->pose.pellet > 0 ? r->pose.pellet : pellet++;
        if (r->kind == AK_R_FIRE) shot->launch += f->cast.weapons.items[shot->weapon].def.windup;
    }
    uint32_t index = cast_shooter_of(&f->cast, r->shooter);
    return index == NOWHERE ||
           trail_add(&f->shooter_trails.items[index], f->cast.time,
                     ak_sub(r->pose.position, f->cast.shift), coarser * slack_of(f));
}

/* A hitscan shot's aim point is not recorded. It is taken to be as far off as its target. */
static aim_vec3 point_of(const Fight *f, const fight_shot *shot) {
    const aim_weapon *weapon = &f->cast.weapons.items[shot->weapon].def;
    if (!weapon->hitscan) return aim_shot_position(weapon, &shot->shot, shot->shot.flight_time);
    aim_vec3 target = shot->shot.origin;
    trail_at(&f->target_trails.items[shot->target], shot->time, &target);
    return ak_along(shot->shot.origin, shot->shot.velocity, ak_distance(shot->shot.origin, target));
}

static bool note_shot(Fight *f, const ak_record *r) {
    fight_shot shot = fight_shot_begin(&f->cast, r->shooter, &r->shot);
    if (r->kind == AK_R_HELD) {
        shot.reason = r->data;
        return LIST_ADD(f->shots, shot);
    }
    shot.shot.point = point_of(f, &shot);
    return LIST_ADD(f->shots, shot) && table_put(&f->shot_ids, r->id, f->shots.count - 1);
}

static void note_outcome(Fight *f, const ak_record *r) {
    uint32_t index = table_get(&f->shot_ids, r->id);
    if (index != NOWHERE && r->flag <= AIM_VOID)
        fight_shot_end(&f->shots.items[index], &f->cast, (aim_outcome)r->flag, r->number);
}

static bool note_wall(Fight *f, const ak_record *r) {
    bool is_floor = r->kind == AK_R_RAY_HIT && r->flag;
    return is_floor || walls_add(&f->walls, f->cast.level, ak_sub(r->vector, f->cast.shift));
}

static bool add_mark(Fight *f, mark_kind kind, const char *text) {
    return LIST_ADD(f->marks, (fight_mark){f->cast.time, kind, text, .file = ""});
}

static bool note_message(Fight *f, const ak_record *r) {
    mark_kind kind = r->flag == AIM_LOG_ERROR
                         ? MARK_ERROR
                         : (r->flag == AIM_LOG_INFO ? MARK_RELOAD : MARK_WARNING);
    return LIST_ADD(f->marks,
                    (fight_mark){f->cast.time, kind, r->data, r->name, (int)(r->id & INT32_MAX),
                                 cast_behaviour_of(&f->cast, r->behaviour)});
}

/* A shot that is still in flight ends here, void. */
static void note_all_leaving(Fight *f) {
    const Cast *cast = &f->cast;
    for (uint32_t i = cast->first_target; i < cast->targets.count; i++) {
        if (cast->targets.items[i].present) f->target_trails.items[i].gone = cast->time;
    }
    for (uint32_t i = cast->first_shooter; i < cast->shooters.count; i++) {
        if (cast->shooters.items[i].present) f->shooter_trails.items[i].gone = cast->time;
        f->shooter_trails.items[i].jumps = true;
    }
    for (size_t i = 0; i < f->shot_ids.size; i++) {
        uint32_t index = table_value_at(&f->shot_ids, i);
        if (index != NOWHERE)
            f->shots.items[index].ended = ak_min(f->shots.items[index].ended, cast->time);
    }
    table_free(&f->shot_ids);
}

/* Call it while the cast still has them. */
static void note_leaving(Fight *f, const ak_record *r) {
    const Cast *cast = &f->cast;
    uint32_t target = r->kind == AK_R_TARGET_DESTROY ? cast_target_of(cast, r->target) : NOWHERE;
    uint32_t shooter =
        r->kind == AK_R_SHOOTER_DESTROY ? cast_shooter_of(cast, r->shooter) : NOWHERE;
    if (target != NOWHERE) f->target_trails.items[target].gone = cast->time;
    if (shooter != NOWHERE) f->shooter_trails.items[shooter].gone = cast->time;
    if (r->kind == AK_R_CLEAR || r->kind == AK_R_RESTORING) note_all_leaving(f);
}

static bool give_trails(Fight *f) {
    const Cast *cast = &f->cast;
    if (f->walls.cell == 0 && cast->targets.count > 0)
        f->walls.cell = WALL_CELL * cast->targets.items[0].def.radius;
    const Trail empty = {.gone = AIM_HUGE};
    return (f->target_trails.count == cast->targets.count || LIST_ADD(f->target_trails, empty)) &&
           (f->shooter_trails.count == cast->shooters.count || LIST_ADD(f->shooter_trails, empty));
}

static void note_world(Fight *f, const ak_record *r) {
    f->world = r->world_def;
    f->has_ray_cast = r->flag & AK_HAS_RAY_CAST;
    f->has_path = r->flag & AK_HAS_PATH;
    f->folder = r->name;
    f->version = r->data;
}

static bool note_record(Fight *f, const ak_record *r) {
    if (f->cast.observed != NOWHERE) return note_place(f);
    if (f->cast.shot != NOWHERE) return note_shot(f, r);
    switch (r->kind) {
    case AK_R_WORLD:
        note_world(f, r);
        return true;
    case AK_R_FIRE:
    case AK_R_ACT:
    case AK_R_PREVIEW:
    case AK_R_CHOOSE:
        return note_call(f, r);
    case AK_R_OUTCOME:
        note_outcome(f, r);
        return true;
    case AK_R_REPORT:
        f->gives_gaps |= r->number > 0;
        return true;
    case AK_R_RAY_HIT:
    case AK_R_SIGHT_BLOCKED:
        return note_wall(f, r);
    case AK_R_MESSAGE:
        return note_message(f, r);
    case AK_R_SET_PRESET:
        return add_mark(f, MARK_PRESET, r->name);
    case AK_R_CLEAR:
        return add_mark(f, MARK_LEVEL, "");
    case AK_R_RESTORING:
        return (!f->began || add_mark(f, MARK_RESTORE, "")) &&
               (!r->name[0] || add_mark(f, MARK_PRESET, r->name));
    case AK_R_RESTORE:
        f->began = true;
        return true;
    default:
        return true;
    }
}

static bool read_records(Fight *f, Message *why) {
    const char *path = f->recording.path;
    for (ak_record r = {0}; recording_next(&f->recording, &f->cursor, &r);) {
        if ((r.kind == AK_R_WORLD) != (f->version == NULL))
            return fail(why, "%s: the recording is damaged: its records are out of order", path);
        note_leaving(f, &r);
        if (!cast_follow(&f->cast, &r) || !give_trails(f) || !note_record(f, &r))
            return fail(why, "%s: out of memory", path);
    }
    if (f->cursor.damaged)
        return fail(why, "%s: the recording is damaged: a record at %.2f s makes no sense", path,
                    f->cast.time);
    return f->began || fail(why, "%s: the recording is cut short before its fight begins", path);
}

Fight *fight_open(const char *path, Message *why) {
    Fight *f = calloc(1, sizeof *f);
    if (!f || !cast_begin(&f->cast)) {
        fail(why, "%s: out of memory", path);
    } else if (recording_open(&f->recording, path, why) && read_records(f, why)) {
        return f;
    }
    fight_close(f);
    return NULL;
}

growth fight_grow(Fight *f, Message *why) {
    growth result = recording_grow(&f->recording, why);
    return result == GROWTH_MORE && !read_records(f, why) ? GROWTH_FAILED : result;
}

void fight_close(Fight *f) {
    if (!f) return;
    for (uint32_t i = 0; i < f->target_trails.count; i++)
        free(f->target_trails.items[i].points.items);
    for (uint32_t i = 0; i < f->shooter_trails.count; i++)
        free(f->shooter_trails.items[i].points.items);
    free(f->target_trails.items);
    free(f->shooter_trails.items);
    free(f->shots.items);
    free(f->marks.items);
    table_free(&f->shot_ids);
    walls_free(&f->walls);
    cast_free(&f->cast);
    recording_close(&f->recording);
    free(f);
}

uint32_t fight_level_at(const Fight *f, double time) {
    uint32_t level = 0;
    for (uint32_t i = 0; i < f->marks.count && f->marks.items[i].time <= time; i++)
        level += f->marks.items[i].kind == MARK_LEVEL;
    return level;
}
