/* Keeps a recorded game's roster and clock up to date, one record at a time. */
#include "playtest/replay/roster.h"

#include <stdlib.h>
#include <string.h>

#include "math/vec.h"
#include "playtest/files.h"

/* ---- Looking up handles ---- */

uint32_t roster_target_of(const game_roster *roster, aim_target handle) {
    uint32_t index = hash_get(&roster->target_ids, handle.id);
    return index != NOWHERE && roster->targets.items[index].present ? index : NOWHERE;
}

uint32_t roster_shooter_of(const game_roster *roster, aim_shooter handle) {
    uint32_t index = hash_get(&roster->shooter_ids, handle.id);
    return index != NOWHERE && roster->shooters.items[index].present ? index : NOWHERE;
}

uint32_t roster_behaviour_of(const game_roster *roster, aim_behaviour handle) {
    uint32_t index = hash_get(&roster->behaviour_ids, handle.id);
    return index == NOWHERE ? NO_BEHAVIOUR : index;
}

uint32_t roster_behaviour_at(const game_roster *roster, const char *path) {
    return hash_get(&roster->behaviour_paths, hash_text(path));
}

short_text roster_target_name(const game_roster *roster, uint32_t target) {
    const char *name = roster->targets.items[target].def.name;
    return name && *name ? formatted("%s", name) : formatted("target %u", target + 1);
}

/* Searches the list of weapons that starts at index `at`. */
static uint32_t find_tag(const game_roster *roster, uint32_t at, const char *tag) {
    while (at != NOWHERE && strcmp(roster->weapons.items[at].tag, tag) != 0)
        at = roster->weapons.items[at].next;
    return at;
}

const aim_weapon *roster_weapon_of(const game_roster *roster, uint32_t shooter, const char *tag) {
    const roster_shooter *owner = &roster->shooters.items[shooter];
    uint32_t at = find_tag(roster, owner->armed_weapons, tag);
    if (at == NOWHERE) at = find_tag(roster, owner->tagged_weapons, tag);
    return &roster->weapons.items[at == NOWHERE ? owner->weapon : at].def;
}

/* ---- Looking up a name that the user typed ---- */

/* The game may have run on another platform. So either slash ends a folder, unlike in path_name. */
static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

/* How many whole names the first `i` bytes of `a` and the first `j` bytes of `b` both end in. */
static int shared_names(const char *a, size_t i, const char *b, size_t j) {
    for (int names = 0;; i--, j--) {
        bool at_start = (i == 0 || is_slash(a[i - 1])) && (j == 0 || is_slash(b[j - 1]));
        names += at_start;
        if (i == 0 || j == 0 || (!at_start && a[i - 1] != b[j - 1])) return names;
    }
}

static int likeness(const roster_behaviour *behaviour, const char *typed) {
    const char *path = behaviour->path, *dot = strrchr(behaviour->file, '.');
    size_t size = strlen(typed);
    int whole = shared_names(path, strlen(path), typed, size);
    if (whole > 0) return whole;
    return shared_names(path, dot ? (size_t)(dot - path) : strlen(path), typed,
                        size - (path_ends(typed, ".lua") ? strlen(".lua") : 0));
}

bool roster_selects(const game_roster *roster, const char *typed, uint32_t behaviour) {
    if (!typed) return true;
    if (behaviour == NO_BEHAVIOUR || behaviour >= roster->behaviours.count) return false;
    int own = likeness(&roster->behaviours.items[behaviour], typed);
    for (uint32_t i = NO_BEHAVIOUR + 1; own > 0 && i < roster->behaviours.count; i++)
        if (likeness(&roster->behaviours.items[i], typed) > own) return false;
    return own > 0;
}

/* ---- Behaviours, targets and shooters coming and going ---- */

static roster_behaviour behaviour_of(const ak_record *record) {
    const char *file = record->name + strlen(record->name);
    while (file > record->name && !is_slash(file[-1])) file--;
    roster_behaviour behaviour = {record->name, file,
                                  .from_memory = record->kind == AK_R_LOAD_SOURCE};
    const char *dot = strrchr(file, '.');
    size_t size = dot && dot > file ? (size_t)(dot - file) : strlen(file);
    print_to(behaviour.name, sizeof behaviour.name, "%.*s", (int)size, file);
    return behaviour;
}

static bool add_behaviour(game_roster *roster, const ak_record *record) {
    uint32_t index = roster_behaviour_at(roster, record->name);
    if (index == NOWHERE) {
        index = roster->behaviours.count;
        if (!LIST_ADD(roster->behaviours, behaviour_of(record)) ||
            !hash_put(&roster->behaviour_paths, hash_text(record->name), index))
            return false;
    }
    return hash_put(&roster->behaviour_ids, record->behaviour.id, index);
}

/* A restore lists its targets and shooters again. A handle that this level has already had is taken
 * to be the same target or shooter as before, and keeps its index. */
static bool add_target(game_roster *roster, const ak_record *record) {
    roster_target target = {record->target, record->target_def, .present = true,
                            .level = roster->level};
    uint32_t index = hash_get(&roster->target_ids, record->target.id);
    if (index == NOWHERE)
        return LIST_ADD(roster->targets, target) &&
               hash_put(&roster->target_ids, record->target.id, roster->targets.count - 1);
    roster->targets.items[index] = target;
    return true;
}

static bool add_shooter(game_roster *roster, const ak_record *record) {
    const aim_shooter_def *def = &record->shooter_def;
    roster_shooter shooter = {.handle = record->shooter,
                              .body = def->body,
                              .host_referees = def->host_referees,
                              .present = true,
                              .level = roster->level,
                              .behaviour = roster_behaviour_of(roster, def->behaviour),
                              .weapon = roster->weapons.count,
                              .tagged_weapons = NOWHERE,
                              .armed_weapons = NOWHERE};
    if (!LIST_ADD(roster->weapons, (roster_weapon){def->weapon, "", NOWHERE})) return false;
    uint32_t index = hash_get(&roster->shooter_ids, record->shooter.id);
    if (index == NOWHERE)
        return LIST_ADD(roster->shooters, shooter) &&
               hash_put(&roster->shooter_ids, record->shooter.id, roster->shooters.count - 1);
    roster->shooters.items[index] = shooter;
    return true;
}

/* Adds to the list that starts at *first. An earlier weapon with the same tag is unlinked. */
static bool add_tagged_weapon(game_roster *roster, uint32_t *first, const ak_record *record) {
    uint32_t *link = first;
    while (*link != NOWHERE && strcmp(roster->weapons.items[*link].tag, record->name) != 0)
        link = &roster->weapons.items[*link].next;
    if (*link != NOWHERE) *link = roster->weapons.items[*link].next;
    roster_weapon weapon = {record->shooter_def.weapon, record->name, *first};
    *first = roster->weapons.count;
    return LIST_ADD(roster->weapons, weapon);
}

static bool change_shooter(game_roster *roster, const ak_record *record) {
    uint32_t index = roster_shooter_of(roster, record->shooter);
    if (index == NOWHERE) return true;
    roster_shooter *shooter = &roster->shooters.items[index];
    if (record->kind == AK_R_SHOOTER_DESTROY) shooter->present = false;
    if (record->kind == AK_R_SET_BEHAVIOUR)
        shooter->behaviour = roster_behaviour_of(roster, record->behaviour);
    if (record->kind == AK_R_ADD_WEAPON || record->kind == AK_R_WEAPON_IS)
        return add_tagged_weapon(roster, &shooter->tagged_weapons, record);
    if (record->kind == AK_R_ARMED)
        return add_tagged_weapon(roster, &shooter->armed_weapons, record);
    if (record->kind == AK_R_DISARMED) shooter->armed_weapons = NOWHERE;
    if (record->kind != AK_R_SET_WEAPON) return true;
    shooter->weapon = roster->weapons.count;
    return LIST_ADD(roster->weapons, (roster_weapon){record->shooter_def.weapon, "", NOWHERE});
}

static void change_target(game_roster *roster, const ak_record *record) {
    uint32_t index = roster_target_of(roster, record->target);
    if (index == NOWHERE) return;
    if (record->kind == AK_R_TARGET_DESTROY) roster->targets.items[index].present = false;
    if (record->kind == AK_R_SET_DEF)
        roster->targets.items[index].def.name = record->target_def.name;
    if (record->kind == AK_R_JUMP || record->kind == AK_R_LEAVE)
        roster->targets.items[index].travels = false;
}

static bool update_members(game_roster *roster, const ak_record *record) {
    switch (record->kind) {
    case AK_R_LOAD:
    case AK_R_LOAD_SOURCE:
        return add_behaviour(roster, record);
    case AK_R_TARGET_CREATE:
    case AK_R_TARGET_IS:
        return add_target(roster, record);
    case AK_R_TARGET_DESTROY:
    case AK_R_SET_DEF:
    case AK_R_JUMP:
    case AK_R_LEAVE:
        change_target(roster, record);
        return true;
    case AK_R_SHOOTER_CREATE:
    case AK_R_SHOOTER_IS:
        return add_shooter(roster, record);
    case AK_R_SHOOTER_DESTROY:
    case AK_R_SET_BEHAVIOUR:
    case AK_R_SET_WEAPON:
    case AK_R_ADD_WEAPON:
    case AK_R_WEAPON_IS:
    case AK_R_ARMED:
    case AK_R_DISARMED:
        return change_shooter(roster, record);
    default:
        return true;
    }
}

/* ---- The clock and the levels ---- */

/* After a new level or a restore, the game's first tick may be at any time. No time passes in the
 * roster for that tick, nor for the change of clock itself. */
static void set_clock(game_roster *roster, double clock, bool is_tick) {
    if (roster->clock_is_new || !is_tick) roster->clock_at_zero = clock - roster->time;
    roster->clock = clock;
    roster->clock_is_new = !is_tick;
    roster->time = ak_clamp(clock - roster->clock_at_zero, roster->time, AIM_HUGE);
}

static void remove_everyone(game_roster *roster, double clock) {
    for (uint32_t i = roster->first_target; i < roster->targets.count; i++)
        roster->targets.items[i].present = false;
    for (uint32_t i = roster->first_shooter; i < roster->shooters.count; i++)
        roster->shooters.items[i].present = false;
    roster->beginnings++;
    set_clock(roster, clock, false);
}

static void begin_level(game_roster *roster) {
    remove_everyone(roster, 0);
    hash_free(&roster->target_ids);
    hash_free(&roster->shooter_ids);
    roster->first_target = roster->targets.count;
    roster->first_shooter = roster->shooters.count;
    roster->shift = ak_vec(0, 0, 0);
    roster->level++;
}

static void update_time_and_space(game_roster *roster, const ak_record *record) {
    if (record->kind == AK_R_TICK) set_clock(roster, record->number, true);
    if (record->kind == AK_R_CLEAR) begin_level(roster);
    if (record->kind == AK_R_RESTORING) remove_everyone(roster, record->number);
    if (record->kind == AK_R_SHIFT) roster->shift = ak_add(roster->shift, record->vector);
}

/* ---- Targets' steps and teleports ----
 * A recording does not say which steps the game's tracker took for teleports. So this follows the
 * tracker's rule, without the allowances that the tracker measures for noise and for falls. */

/* The seconds over which the target made its move. A game may simulate less often than it observes,
 * and so show one step as several frames of standing still and then the whole move. */
static double time_to_move(target_sighting from, double time) {
    static const double longest_step = 0.21; /* A step at 5 Hz, with a margin. */
    static const double slow_step = 0.06;    /* A step at 20 Hz, with a margin. */
    double since_moved = time - from.moved_at;
    return since_moved <= longest_step ? since_moved : ak_max(time - from.point.time, slow_step);
}

/* An automatic teleport_speed allows for a stair. A snapshot holds the number that AIM_AUTOMATIC
 * stood for, so that number is treated as automatic too. */
static bool is_teleport(const aim_target_def *def, target_sighting from, double time, aim_vec3 at) {
    if (time <= from.point.time) return false;
    double distance = ak_distance(from.point.at, at), seconds = time_to_move(from, time);
    double automatic = TELEPORT_PER_MAX_SPEED * def->max_speed;
    if (def->teleport_speed != AIM_AUTOMATIC && def->teleport_speed != automatic)
        return distance > def->teleport_speed * seconds;
    return automatic > 0 && distance > automatic * seconds + STAIR_RADII * def->radius;
}

/* A second place for the same time corrects the first, so it is compared with the place before. */
static trail_point take_step(roster_target *target, double time, aim_vec3 at) {
    bool corrects = time <= target->last.point.time;
    if (!corrects) target->before = target->last;
    trail_point to = {time, at,
                      .teleported =
                          !target->travels || is_teleport(&target->def, target->before, time, at)};
    bool rests = !to.teleported && ak_is_zero(ak_sub(at, target->before.point.at));
    target->last = (target_sighting){to, rests ? target->before.moved_at : time};
    target->travels = true;
    if (to.teleported) target->before = target->last;
    return to;
}

static bool has_place(const ak_record *record) {
    return record->kind == AK_R_OBSERVE || record->kind == AK_R_OBSERVE_AT ||
           record->kind == AK_R_PLACE || (record->kind == AK_R_TARGET_IS && record->flag);
}

static void observe(game_roster *roster, const ak_record *record) {
    roster->observed = roster_target_of(roster, record->target);
    if (roster->observed == NOWHERE) return;
    roster_target *target = &roster->targets.items[roster->observed];
    target->is_placed |= record->kind == AK_R_PLACE;
    if (target->is_placed && record->kind != AK_R_PLACE) {
        roster->observed = NOWHERE;
        return;
    }
    double age = record->kind == AK_R_OBSERVE_AT ? roster->clock - record->number : 0;
    roster->place = take_step(target, roster->time - age, ak_sub(record->vector, roster->shift));
}

/* ---- Shots ---- */

bool roster_counts_shot(const game_roster *roster, aim_shooter shooter, aim_target target) {
    return roster_shooter_of(roster, shooter) != NOWHERE &&
           roster_target_of(roster, target) != NOWHERE;
}

run_shot *roster_log_shot(const game_roster *roster, shot_log *log, aim_shooter shooter,
                          const aim_shot *aim, const char *reason) {
    run_shot *shot = shot_log_add(log, roster->time, aim, reason);
    if (!shot) return NULL;
    shot->shooter = roster_shooter_of(roster, shooter);
    shot->target = roster_target_of(roster, aim->target);
    shot->behaviour = roster->shooters.items[shot->shooter].behaviour;
    if (!aim->fire) return shot;
    shot->aim.origin = ak_sub(aim->origin, roster->shift);
    shot->aim.point = ak_sub(aim->point, roster->shift);
    return shot;
}

/* ---- The whole roster ---- */

bool roster_begin(game_roster *roster) {
    *roster = (game_roster){.clock_is_new = true};
    return LIST_ADD(roster->behaviours, (roster_behaviour){"", "", "(no behaviour)", true});
}

bool roster_read(game_roster *roster, const ak_record *record) {
    roster->observed = NOWHERE;
    roster->is_shot = (record->kind == AK_R_SHOT || record->kind == AK_R_HELD) &&
                      roster_counts_shot(roster, record->shooter, record->target);
    roster->shot_count += roster->is_shot;
    update_time_and_space(roster, record);
    if (!update_members(roster, record)) return false;
    if (has_place(record)) observe(roster, record);
    return true;
}

void roster_free(game_roster *roster) {
    free(roster->behaviours.items);
    free(roster->targets.items);
    free(roster->shooters.items);
    free(roster->weapons.items);
    hash_free(&roster->behaviour_ids);
    hash_free(&roster->behaviour_paths);
    hash_free(&roster->target_ids);
    hash_free(&roster->shooter_ids);
    *roster = (game_roster){0};
}
