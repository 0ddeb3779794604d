/* Reads a recording's records into its trails, walls, marks and log of shots. */
#include "playtest/replay/recording.h"

#include <stdlib.h>

#include "math/vec.h"

/* In radii of the game's first target: how far from a trail a point that is left out may lie. */
#define TRAIL_SLACK (1.0 / 256)

/* ---- Trails ---- */

/* Whether b can be left out from between a and c. Each point that is left out can add to the error
 * of those left out before it, so a moving trail keeps a point at least every `longest` seconds. */
static bool is_on_the_way(const trail_point *a, const trail_point *b, const trail_point *c,
                          double slack) {
    static const double longest = 0.25;
    if (b->teleported || c->teleported || !(c->time > a->time)) return false;
    if (ak_distance(a->at, b->at) + ak_distance(b->at, c->at) == 0) return true;
    aim_vec3 between = ak_lerp(a->at, c->at, (b->time - a->time) / (c->time - a->time));
    return c->time - a->time < longest && ak_distance(between, b->at) <= slack;
}

/* If the last point lies on the way to the new one, to within `slack`, the new one replaces it. */
static bool trail_add(position_trail *trail, double time, aim_vec3 at, double slack) {
    trail_point point = {time, at, .teleported = trail->teleports};
    uint32_t count = trail->points.count;
    trail_point *last = count > 0 ? &trail->points.items[count - 1] : NULL;
    trail->teleports = false;
    trail->gone = AIM_HUGE;
    if (last && time < last->time) point.time = last->time;
    if (!last || count < 2 || !is_on_the_way(last - 1, last, &point, slack))
        return LIST_ADD(trail->points, point);
    *last = point;
    return true;
}

uint32_t trail_index_at(const position_trail *trail, double time) {
    uint32_t low = 0, high = trail->points.count;
    while (low + 1 < high) {
        uint32_t middle = low + (high - low) / 2;
        if (trail->points.items[middle].time <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

bool trail_at(const position_trail *trail, double time, aim_vec3 *at) {
    if (trail->points.count == 0) return false;
    uint32_t index = trail_index_at(trail, time);
    const trail_point *from = &trail->points.items[index], *to = from + 1;
    bool travels = index + 1 < trail->points.count && !to->teleported && time > from->time;
    *at = travels ? ak_lerp(from->at, to->at, (time - from->time) / (to->time - from->time))
                  : from->at;
    return time >= from->time && time <= (from->left ? from->time : trail->gone);
}

trail_shape trail_shape_at(const position_trail *trail, double time) {
    uint32_t low = 0, high = trail->shapes.count;
    while (low + 1 < high) {
        uint32_t middle = low + (high - low) / 2;
        *(trail->shapes.items[middle].time <= time ? &low : &high) = middle;
    }
    return trail->shapes.items[low];
}

/* ---- Reading shots ---- */

/* The aim point is not recorded. For a hitscan shot, it is taken to be as far off as the target. */
static aim_vec3 aim_point_of(const recorded_game *recording, const run_shot *shot) {
    const aim_weapon *weapon = shot->weapon;
    const aim_shot *aim = &shot->aim;
    if (!weapon->hitscan && !shot_is_beam(shot))
        return aim_shot_position(weapon, aim, aim->flight_time);
    aim_vec3 target = aim->origin;
    trail_at(&recording->target_trails.items[shot->target], shot->time, &target);
    return ak_along(aim->origin, shot_is_beam(shot) ? aim->direction : aim->velocity,
                    ak_distance(aim->origin, target));
}

static bool read_shot(recorded_game *recording, const ak_record *record) {
    bool held = record->kind == AK_R_HELD;
    run_shot *shot = roster_log_shot(&recording->roster, &recording->log, record->shooter,
                                     &record->shot, held ? record->data : "");
    if (!shot || held) return shot != NULL;
    if (!shot_set_weapon(&recording->log, shot,
                         roster_weapon_of(&recording->roster, shot->shooter, record->name)))
        return false;
    shot->aim.point = aim_point_of(recording, shot);
    return hash_put(&recording->shot_ids, record->id, recording->log.count - 1);
}

/* A call's record comes after those of its shots, and only the call says which pellets they were
 * and whether a wind-up is still to come. aim_shooter_act has already waited out the wind-up. */
static void settle_shots(recorded_game *recording, const ak_record *call) {
    bool is_fire = call->kind == AK_R_FIRE;
    for (int pellet = 1; recording->settled_shots < recording->log.count;) {
        run_shot *shot = &recording->log.items[recording->settled_shots++];
        if (!shot->aim.fire) continue;
        bool is_child =
            call->kind == AK_R_FLY; /* The children of one split start from one place. */
        if (is_child && pellet > 1 && ak_distance(shot->aim.origin, shot[-1].aim.origin) > 0)
            pellet = 1;
        shot->pellet = is_fire && call->pose.pellet > 0 ? call->pose.pellet
                       : shot_is_beam(shot)             ? 1
                                                        : pellet++;
        if (is_fire) shot->launch += shot->weapon->windup;
    }
}

/* Format 1 does not have the damage, which was then always the weapon's. */
void shot_end_as_recorded(run_shot *shot, const game_roster *roster, const ak_record *record) {
    aim_ending ending = {.outcome = (aim_outcome)(record->flag & 3),
                         .direct = record->flag >> 2 & 1,
                         .stopped_by = (aim_stopper)(record->flag >> 3 & 3),
                         .gap = record->number};
    if (ending.outcome > AIM_VOID) return;
    if (ending.outcome == AIM_HIT && record->kind == AK_R_OUTCOME) {
        ending.direct = true;
        ending.damage = shot->weapon->damage;
    } else if (ending.outcome == AIM_HIT) {
        ending.damage = record->number;
        ending.gap = 0;
    }
    shot_end(shot, roster->time, &ending);
}

static void read_outcome(recorded_game *recording, const ak_record *record) {
    uint32_t index = hash_get(&recording->shot_ids, record->id);
    if (index != NOWHERE)
        shot_end_as_recorded(&recording->log.items[index], &recording->roster, record);
}

static bool read_way(recorded_game *recording, const ak_record *record) {
    const game_roster *roster = &recording->roster;
    uint32_t index = hash_get(&recording->shot_ids, record->id);
    way_point point = {roster->time, .at = ak_sub(record->vector, roster->shift)};
    if (record->kind == AK_R_BEAM) point.from = ak_sub(record->muzzle, roster->shift);
    return index == NOWHERE || shot_add_to_way(&recording->log.items[index], point);
}

/* ---- Reading places, and who leaves ---- */

/* TRAIL_SLACK in the game's own units. */
static double slack_of(const recorded_game *recording) {
    const game_roster *roster = &recording->roster;
    return roster->targets.count > 0 ? TRAIL_SLACK * roster->targets.items[0].def.radius : 0;
}

/* Gives an empty trail to a target or a shooter that the roster has just gained. */
static bool give_trails(recorded_game *recording) {
    const game_roster *roster = &recording->roster;
    const position_trail empty = {.gone = AIM_HUGE};
    return (recording->target_trails.count == roster->targets.count ||
            LIST_ADD(recording->target_trails, empty)) &&
           (recording->shooter_trails.count == roster->shooters.count ||
            LIST_ADD(recording->shooter_trails, empty));
}

static bool read_target_place(recorded_game *recording) {
    position_trail *trail = &recording->target_trails.items[recording->roster.observed];
    trail_point place = recording->roster.place;
    trail->teleports = place.teleported;
    return trail_add(trail, place.time, place.at, slack_of(recording));
}

static bool read_target_shape(recorded_game *recording, const ak_record *record) {
    bool turns = record->kind == AK_R_ORIENT;
    bool is_new = record->kind == AK_R_TARGET_CREATE || record->kind == AK_R_TARGET_IS;
    if (!turns && !is_new && record->kind != AK_R_SET_DEF) return true;
    uint32_t index = roster_target_of(&recording->roster, record->target);
    if (index == NOWHERE) return true;
    position_trail *trail = &recording->target_trails.items[index];
    const aim_target_def *def = &record->target_def;
    trail_shape shape = is_new ? (trail_shape){.forward.x = 1} : trail_shape_at(trail, AIM_HUGE);
    if (turns && ak_distance(shape.forward, record->vector) == 0) return true;
    if (!turns) shape = (trail_shape){0, def->radius, def->height, def->box, shape.forward};
    if (turns) shape.forward = record->vector;
    shape.time = recording->roster.time;
    return LIST_ADD(trail->shapes, shape);
}

/* The recorder stores the pose of a waiting shooter only roughly, so a shooter's trail is
 * allowed more slack than a target's. */
static bool read_shooter_place(recorded_game *recording, const ak_record *call) {
    static const double coarser = 8;
    const game_roster *roster = &recording->roster;
    uint32_t index = roster_shooter_of(roster, call->shooter);
    return index == NOWHERE ||
           trail_add(&recording->shooter_trails.items[index], roster->time,
                     ak_sub(call->pose.position, roster->shift), coarser * slack_of(recording));
}

/* At a new level or a restore, every trail ends, and every shot that is still open is void. */
static void end_everything(recorded_game *recording) {
    const game_roster *roster = &recording->roster;
    for (uint32_t i = roster->first_target; i < roster->targets.count; i++) {
        if (roster->targets.items[i].present) recording->target_trails.items[i].gone = roster->time;
    }
    for (uint32_t i = roster->first_shooter; i < roster->shooters.count; i++) {
        position_trail *trail = &recording->shooter_trails.items[i];
        if (roster->shooters.items[i].present) trail->gone = roster->time;
        trail->teleports = true;
    }
    shot_log_void_open(&recording->log, recording->earlier_shots, roster->time);
    recording->earlier_shots = recording->log.last_serial;
    hash_free(&recording->shot_ids);
}

/* Call this before the roster reads the record, because the roster must still have the
 * target or the shooter that is leaving. */
static void read_leaving(recorded_game *recording, const ak_record *record) {
    const game_roster *roster = &recording->roster;
    uint32_t target = record->kind == AK_R_TARGET_DESTROY || record->kind == AK_R_LEAVE
                          ? roster_target_of(roster, record->target)
                          : NOWHERE;
    uint32_t shooter =
        record->kind == AK_R_SHOOTER_DESTROY ? roster_shooter_of(roster, record->shooter) : NOWHERE;
    if (target != NOWHERE) {
        position_trail *trail = &recording->target_trails.items[target];
        trail->gone = roster->time;
        if (record->kind == AK_R_LEAVE && trail->points.count > 0)
            trail->points.items[trail->points.count - 1].left = true;
    }
    if (shooter != NOWHERE) recording->shooter_trails.items[shooter].gone = roster->time;
    if (record->kind == AK_R_CLEAR || record->kind == AK_R_RESTORING) end_everything(recording);
}

/* ---- Reading the other records ---- */

static bool add_mark(recorded_game *recording, mark_kind kind, const char *text) {
    return LIST_ADD(recording->marks,
                    (timeline_mark){recording->roster.time, kind, text, .file = ""});
}

static bool read_message(recorded_game *recording, const ak_record *record) {
    mark_kind kind = record->flag == AIM_LOG_ERROR
                         ? MARK_ERROR
                         : (record->flag == AIM_LOG_INFO ? MARK_RELOAD : MARK_WARNING);
    return LIST_ADD(recording->marks,
                    (timeline_mark){recording->roster.time, kind, record->data, record->name,
                                    (int)(record->id & INT32_MAX),
                                    roster_behaviour_of(&recording->roster, record->behaviour)});
}

static void read_world(recorded_game *recording, const ak_record *record) {
    recording->world = record->world_def;
    recording->has_ray_cast = record->flag & AK_HAS_RAY_CAST;
    recording->has_path = record->flag & AK_HAS_PATH;
    recording->folder = record->name;
    recording->version = record->data;
}

static bool read_record(recorded_game *recording, const ak_record *record) {
    if (recording->roster.observed != NOWHERE) return read_target_place(recording);
    if (recording->roster.is_shot) return read_shot(recording, record);
    switch (record->kind) {
    case AK_R_WORLD:
        read_world(recording, record);
        return true;
    case AK_R_FIRE:
    case AK_R_ACT:
    case AK_R_PREVIEW:
    case AK_R_CHOOSE:
        settle_shots(recording, record);
        return read_shooter_place(recording, record);
    case AK_R_FLY:
        settle_shots(recording, record);
        return true;
    case AK_R_WAYPOINT:
    case AK_R_BEAM:
        return read_way(recording, record);
    case AK_R_ENDED:
    case AK_R_OUTCOME:
        read_outcome(recording, record);
        return true;
    case AK_R_REPORT:
        recording->gives_gaps |= record->number > 0;
        return true;
    case AK_R_MESSAGE:
        return read_message(recording, record);
    case AK_R_SET_PRESET:
        return add_mark(recording, MARK_PRESET, record->name);
    case AK_R_CLEAR:
        return add_mark(recording, MARK_LEVEL, "");
    case AK_R_RESTORING:
        return (!recording->began || add_mark(recording, MARK_RESTORE, "")) &&
               (!record->name[0] || add_mark(recording, MARK_PRESET, record->name));
    case AK_R_RESTORE:
        recording->began = true;
        return true;
    default:
        return true;
    }
}

static bool read_records(recorded_game *recording, message_text *why) {
    const char *path = recording->file.path;
    for (ak_record record = {0};
         recording_file_next(&recording->file, &recording->cursor, &record);) {
        if ((record.kind == AK_R_WORLD) != (recording->version == NULL))
            return fail(why, "%s: the recording is damaged: its records are out of order", path);
        read_leaving(recording, &record);
        if (!roster_read(&recording->roster, &record) || !give_trails(recording) ||
            !read_target_shape(recording, &record) || !read_record(recording, &record) ||
            !level_read(&recording->walls, &recording->surveys, &recording->roster,
                        recording->world.up, &record))
            return fail(why, "%s: out of memory", path);
    }
    if (recording->cursor.damaged)
        return fail(why, "%s: the recording is damaged: a record at %.2f s makes no sense", path,
                    recording->roster.time);
    return recording->began ||
           fail(why, "%s: the recording is cut short before its fight begins", path);
}

/* ---- The recorded game ---- */

recorded_game *recording_open(const char *path, message_text *why) {
    recorded_game *recording = calloc(1, sizeof *recording);
    if (!recording || !roster_begin(&recording->roster)) {
        fail(why, "%s: out of memory", path);
    } else if (recording_file_open(&recording->file, path, why) && read_records(recording, why)) {
        return recording;
    }
    recording_close(recording);
    return NULL;
}

file_growth recording_grow(recorded_game *recording, message_text *why) {
    file_growth result = recording_file_grow(&recording->file, why);
    return result == GROWTH_MORE && !read_records(recording, why) ? GROWTH_FAILED : result;
}

void recording_close(recorded_game *recording) {
    if (!recording) return;
    for (uint32_t i = 0; i < recording->target_trails.count; i++) {
        free(recording->target_trails.items[i].points.items);
        free(recording->target_trails.items[i].shapes.items);
    }
    for (uint32_t i = 0; i < recording->shooter_trails.count; i++)
        free(recording->shooter_trails.items[i].points.items);
    free(recording->target_trails.items);
    free(recording->shooter_trails.items);
    shot_log_free(&recording->log);
    free(recording->marks.items);
    hash_free(&recording->shot_ids);
    level_free(&recording->walls, &recording->surveys);
    roster_free(&recording->roster);
    recording_file_close(&recording->file);
    free(recording);
}

uint32_t recording_level_at(const recorded_game *recording, double time) {
    uint32_t level = 0;
    for (uint32_t i = 0; i < recording->marks.count && recording->marks.items[i].time <= time; i++)
        level += recording->marks.items[i].kind == MARK_LEVEL;
    return level;
}

const level_survey *recording_survey_at(const recorded_game *recording, double time) {
    uint32_t beginnings = 1; /* The snapshot that a recording opens with has no mark. */
    for (uint32_t i = 0; i < recording->marks.count && recording->marks.items[i].time <= time;
         i++) {
        mark_kind kind = recording->marks.items[i].kind;
        beginnings += kind == MARK_LEVEL || kind == MARK_RESTORE;
    }
    return survey_of(&recording->surveys, beginnings);
}

/* ---- Closest passes ---- */

/* How near one point of a beam, or the leg of a way that ends there, came to the target. */
static double pass_of_way(const position_trail *trail, const run_shot *shot, uint32_t index,
                          aim_vec3 *target) {
    const way_point *point = &shot->way.items[index];
    trail_at(trail, point->time, target);
    if (shot_is_beam(shot)) {
        aim_vec3 along = ak_sub(point->at, point->from), to = ak_sub(*target, point->from);
        aim_vec3 heading = ak_unit_or(along, shot->aim.direction);
        double reach = shot->direct ? AIM_HUGE : ak_length(along);
        return ak_distance(to, ak_scale(heading, ak_clamp(ak_dot(to, heading), 0, reach)));
    }
    if (index == 0) return ak_distance(point->at, *target);
    way_leg leg = shot_leg(shot, index);
    /* A shot that has only touched is not yet at its closest, so its last leg goes on. */
    bool goes_on = shot->direct && index + 1 == shot->way.count;
    double seconds = point->time - leg.launch, times = goes_on ? 1 + 1 / seconds : 1;
    aim_vec3 from = *target;
    trail_at(trail, leg.launch, &from);
    return aim_shot_pass(&leg.weapon, &leg.aim, 0, from, seconds * times,
                         ak_lerp(from, *target, times))
        .distance;
}

static void measure_pass_of_way(const recorded_game *recording, run_shot *shot,
                                const run_shot *flown) {
    double radius = recording->roster.targets.items[shot->target].def.radius, closest = AIM_HUGE;
    for (uint32_t i = 0; i < flown->way.count; i++) {
        aim_vec3 target = {0, 0, 0};
        double pass = pass_of_way(&recording->target_trails.items[shot->target], flown, i, &target);
        if (pass < closest) closest = pass, shot->pass.target_at = target;
        if (flown->way.items[i].time > shot->ended) break;
    }
    shot->pass.radii = closest / radius;
}

/* A game reports a hit at its first touch, and need not give a miss's gap. So the closest pass is
 * measured here, along the target's trail and through any wall, in the same way for every shot. */
static void measure_pass(const recorded_game *recording, run_shot *shot) {
    const position_trail *trail = &recording->target_trails.items[shot->target];
    shot->pass.radii = 0;
    if (trail->points.count == 0) return;
    const aim_weapon *weapon = shot->weapon;
    double closest = AIM_HUGE, launch = shot->launch;
    double end = shot->ended + 1; /* A shot that has only touched is not yet at its closest. */
    double arrival = fmin(shot->ended, launch + shot->aim.flight_time);
    shot->pass.target_at = trail->points.items[0].at;
    bool goes_on = true;
    for (uint32_t i = trail_index_at(trail, launch); goes_on; i++) {
        const trail_point *from = &trail->points.items[i];
        bool has_next = i + 1 < trail->points.count;
        const trail_point *to = has_next && !from[1].teleported ? from + 1 : from;
        double until = has_next ? from[1].time : fmax(end, from->time);
        aim_pass pass = aim_shot_pass(weapon, &shot->aim, from->time - launch, from->at,
                                      until - launch, to->at);
        bool nearer = pass.distance < closest;
        if (nearer) {
            closest = pass.distance;
            shot->pass.target_at =
                launch + pass.time > (from->time + until) / 2 ? to->at : from->at;
        }
        goes_on = has_next && until < end && (nearer || until <= arrival);
    }
    double radius = recording->roster.targets.items[shot->target].def.radius;
    shot->pass.radii = closest < AIM_HUGE ? closest / radius : shot->gap + 1;
}

void recording_measure_passes(const recorded_game *recording, shot_log *log) {
    for (uint32_t i = 0; i < log->count; i++) {
        run_shot *shot = &log->items[i];
        if (!shot_is_scored(shot)) continue;
        /* A recording has fewer points of a way than a replay, and twins must measure alike. */
        const run_shot *twin = shot_log_find(&recording->log, shot->twin),
                       *flown = twin ? twin : shot;
        if (flown->way.count > 0)
            measure_pass_of_way(recording, shot, flown);
        else
            measure_pass(recording, shot);
    }
}
