/* Keeps the log of a run's shots, with the texts and the explanations that the shots point to. */
#include "playtest/run.h"

#include <stdlib.h>
#include <string.h>

#include "math/vec.h"
#include "playtest/text.h"
#include "record/record.h"

/* ---- Explanations ---- */

/* The stages, the marks and the text follow the struct, in one block of memory. */
shot_explanation *explanation_copy(const aim_explanation *why, aim_vec3 shift, const char *self) {
    struct block {
        shot_explanation head;
        aim_stage stages[];
    };
    size_t self_size = strlen(self) + 1;
    struct block *block = malloc(sizeof *block + (size_t)why->count * sizeof(aim_stage) +
                                 (size_t)why->mark_count * sizeof(aim_mark) + self_size);
    if (!block) return NULL;
    aim_mark *marks = (void *)(block->stages + why->count);
    for (int i = 0; i < why->count; i++) {
        block->stages[i] = why->stages[i];
        block->stages[i].point = ak_sub(why->stages[i].point, shift);
    }
    for (int i = 0; i < why->mark_count; i++) {
        marks[i] = why->marks[i];
        marks[i].point = ak_sub(why->marks[i].point, shift);
    }
    block->head = (shot_explanation){.count = why->count,
                                     .mark_count = why->mark_count,
                                     .stages = block->stages,
                                     .marks = marks,
                                     .claim = why->claim,
                                     .self = memcpy(marks + why->mark_count, self, self_size),
                                     .owners = 1};
    return &block->head;
}

shot_explanation *explanation_share(shot_explanation *why) {
    if (why) why->owners++;
    return why;
}

void explanation_release(shot_explanation *why) {
    if (why && --why->owners == 0) free(why);
}

aim_explanation shot_explain(const run_shot *shot) {
    const shot_explanation *kept = shot->why;
    aim_explanation why = {0};
    print_to(why.reason, sizeof why.reason, "%s", shot->reason);
    if (!kept) return why;
    why.claim = kept->claim;
    for (; why.count < kept->count; why.count++) why.stages[why.count] = kept->stages[why.count];
    for (; why.mark_count < kept->mark_count; why.mark_count++)
        why.marks[why.mark_count] = kept->marks[why.mark_count];
    return why;
}

/* ---- One shot ---- */

/* Most shots have no tag and no reason, so an empty text is not allocated. */
static const char *copy_text(const char *text) {
    return text && *text ? print_new("%s", text) : "";
}

static void free_text(const char *text) {
    if (text && *text) free((void *)text);
}

static void free_shot(run_shot *shot) {
    free_text(shot->aim.tag);
    free_text(shot->reason);
    explanation_release(shot->why);
    free(shot->way.items);
}

void shot_end(run_shot *shot, double time, const aim_ending *ending) {
    bool is_stopped = ending->outcome == AIM_MISS && !ending->direct;
    shot->ended = time;
    shot->outcome = ending->outcome;
    shot->cause = MISS_WIDE;
    if (is_stopped && ending->stopped_by == AIM_BY_WALL) shot->cause = MISS_WALL;
    if (is_stopped && ending->stopped_by == AIM_BY_BODY) shot->cause = MISS_OTHER_BODY;
    shot->direct = ending->direct;
    shot->stopped_by = ending->stopped_by;
    shot->damage = ending->damage;
    shot->gap = ending->gap;
}

void shot_void(run_shot *shot, double time) {
    shot_end(shot, time, &(aim_ending){.outcome = AIM_VOID});
}

const char *shot_stopper_name(const run_shot *shot) {
    return shot->stopped_by == AIM_BY_WALL ? "wall" : shot->stopped_by == AIM_BY_BODY ? "body" : "";
}

/* The switch has no default, so that the compiler warns of a new status that has no word here. */
const char *shot_status_name(aim_status status) {
    switch (status) {
    case AIM_OK:
        return "ok";
    case AIM_OUTRUN:
        return "outrun";
    case AIM_OUT_OF_RANGE:
        return "out_of_range";
    case AIM_EXPIRES:
        return "expires";
    case AIM_UNDECIDED:
        return "undecided";
    case AIM_TOO_CLOSE:
        return "too_close";
    case AIM_NOT_GUARANTEED:
        return "not_guaranteed";
    case AIM_RATE_OUT_OF_REACH:
        return "rate_out_of_reach";
    case AIM_SCRIPT_ERROR:
        return "script_error";
    case AIM_CANNOT_BEAR:
        return "cannot_bear";
    case AIM_BAD_HANDLE:
    case AIM_BAD_ARGUMENT:
    case AIM_UNSUPPORTED:
    case AIM_TIME_BACKWARDS:
    case AIM_NOT_OBSERVED:
    case AIM_NO_MEMORY:
    case AIM_BUSY:
    case AIM_BAD_SAVE:
    case AIM_CANNOT_RECORD:
        break;
    }
    return "refused";
}

/* ---- The way of a shot that steers, or of a beam ---- */

bool shot_add_to_way(run_shot *shot, way_point point) {
    static const double shortest_leg = 0.03; /* seconds */
    if (!shot_has_way(shot)) return true;
    if (shot->way.count == 0 && !shot_is_beam(shot) &&
        !LIST_ADD(shot->way, (way_point){shot->launch, .at = shot->aim.origin}))
        return false;
    uint32_t count = shot->way.count;
    const way_point *way = shot->way.items;
    if (count > 0 && point.time <= way[count - 1].time) return true;
    if (count > 1 && way[count - 1].time - way[count - 2].time < shortest_leg) shot->way.count--;
    return LIST_ADD(shot->way, point);
}

way_point shot_way_at(const run_shot *shot, double time) {
    const way_point *way = shot->way.items;
    if (shot->way.count == 0) return (way_point){shot->launch, shot->aim.origin, shot->aim.origin};
    uint32_t low = 0, high = shot->way.count - 1;
    if (time <= way[low].time) return way[low];
    if (time >= way[high].time) return way[high];
    while (low + 1 < high) {
        uint32_t middle = low + (high - low) / 2;
        *(way[middle].time <= time ? &low : &high) = middle;
    }
    double share = (time - way[low].time) / (way[high].time - way[low].time);
    return (way_point){time, ak_lerp(way[low].at, way[high].at, share),
                       ak_lerp(way[low].from, way[high].from, share)};
}

way_leg shot_leg(const run_shot *shot, uint32_t to) {
    const way_point *end = &shot->way.items[to], *start = end - 1;
    way_leg leg = {aim_default_weapon(), shot->aim, start->time};
    leg.weapon.speed = 1;
    leg.weapon.radius = shot->weapon->radius;
    leg.aim.origin = start->at;
    leg.aim.velocity = ak_scale(ak_sub(end->at, start->at), 1 / (end->time - start->time));
    leg.aim.direction = ak_unit_or(leg.aim.velocity, shot->aim.direction);
    leg.aim.speed = ak_length(leg.aim.velocity);
    leg.aim.flight_time = 0;
    return leg;
}

/* ---- The log ---- */

static run_shot *slot_of(const shot_log *log, uint64_t serial) {
    return &log->items[log->limit ? (serial - 1) % log->limit : serial - 1];
}

run_shot *shot_log_find(const shot_log *log, uint64_t serial) {
    bool is_kept = serial <= log->last_serial && serial > log->last_serial - log->count;
    return is_kept ? slot_of(log, serial) : NULL;
}

/* Frees a slot for the next shot: a new one, or the oldest shot's if the log is at its limit. */
static bool make_room(shot_log *log) {
    if (log->limit == 0 || log->count < log->limit) return LIST_ADD(*log, (run_shot){0});
    free_shot(slot_of(log, log->last_serial + 1));
    return true;
}

run_shot *shot_log_add(shot_log *log, double time, const aim_shot *aim, const char *reason) {
    static const aim_weapon no_weapon = {0};
    run_shot shot = {.serial = log->last_serial + 1,
                     .weapon = &no_weapon,
                     .time = time,
                     .launch = time,
                     .ended = aim->fire ? AIM_HUGE : time,
                     .aim = *aim,
                     .reason = copy_text(reason),
                     .outcome = AIM_VOID,
                     .pass.radii = NAN};
    shot.aim.tag = copy_text(aim->tag);
    if (!shot.reason || !shot.aim.tag || !make_room(log)) {
        free_shot(&shot);
        return NULL;
    }
    run_shot *slot = slot_of(log, ++log->last_serial);
    *slot = shot;
    return slot;
}

bool shot_set_weapon(shot_log *log, run_shot *shot, const aim_weapon *weapon) {
    uint64_t key = ak_weapon_key(weapon);
    uint32_t index = hash_get(&log->weapon_keys, key);
    if (index == NOWHERE) {
        index = log->weapons.count;
        aim_weapon *copy = malloc(sizeof *copy);
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are meant to be pointers. */
        if (!copy || !LIST_ADD(log->weapons, copy)) {
            free(copy);
            return false;
        }
        *copy = *weapon;
        if (!hash_put(&log->weapon_keys, key, index)) return false;
    }
    shot->weapon = log->weapons.items[index];
    return true;
}

aim_shot held_as_shot(const aim_held *held) {
    return (aim_shot){
        .target = held->target, .tag = held->tag, .index = held->index, .round = held->round};
}

bool early_endings_add(early_endings *endings, const aim_ending *ending) {
    return LIST_ADD(*endings, *ending) && hash_put(&endings->ids, ending->id, endings->count - 1);
}

const aim_ending *early_ending_of(const early_endings *endings, uint64_t id) {
    uint32_t index = hash_get(&endings->ids, id);
    return index == NOWHERE ? NULL : &endings->items[index];
}

void early_endings_free(early_endings *endings) {
    free(endings->items);
    hash_free(&endings->ids);
    *endings = (early_endings){0};
}

void shot_log_void_open(shot_log *log, uint64_t after, double time) {
    for (uint64_t serial = after + 1; serial <= log->last_serial; serial++) {
        run_shot *shot = shot_log_find(log, serial);
        if (shot && shot_is_open(shot)) shot_void(shot, time);
    }
}

void shot_log_free(shot_log *log) {
    for (uint32_t i = 0; i < log->count; i++) free_shot(&log->items[i]);
    free(log->items);
    for (uint32_t i = 0; i < log->weapons.count; i++) free(log->weapons.items[i]);
    free((void *)log->weapons.items);
    hash_free(&log->weapon_keys);
    *log = (shot_log){0};
}
