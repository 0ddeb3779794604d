/* An attack's schedule. Each step's end is kept as an offset from the attack's start, and each
 * attack starts when the one before was due to end, so ticks of any length add no drift. */
#include "aim/attack.h"

/* ---- Listing an attack ---------------------------------------------------------------------- */

/* Seconds from the attack's start to the start of a step. */
static double start_of(const ak_attack *a, uint32_t index) {
    return index == 0 ? 0 : ak_step_at(a, index - 1)->end;
}

/* Moves `volley` on to the first step, from the present step on, that fires. */
static void find_volley(ak_attack *a) {
    if (a->volley < a->step) a->volley = a->step;
    while (ak_attack_will_fire(a) && !ak_is_volley(ak_step_at(a, a->volley))) a->volley++;
}

/* Seconds from the attack's start to the coming volley. */
static double volley_in(const ak_attack *a) {
    const ak_step *step = ak_step_at(a, a->volley);
    return step->kind == AIM_STEP_BEAM ? start_of(a, a->volley) : step->end;
}

/* Works out the fields at the top of ak_attack from the others. */
static void derive_times(ak_attack *a) {
    bool over = ak_attack_is_over(a), fires = ak_attack_will_fire(a);
    a->step_start = a->began + start_of(a, a->step);
    a->step_end = over ? a->step_start : a->began + ak_step_at(a, a->step)->end;
    a->launch_time =
        a->began + (fires ? volley_in(a) : start_of(a, a->steps.count) + a->first_volley_in);
    if (a->only_waits) a->launch_time = INFINITY;
    a->tag = fires ? ak_step_at(a, a->volley)->tag : a->first_tag;
    a->is_beam = fires ? ak_step_at(a, a->volley)->kind == AIM_STEP_BEAM : a->first_is_beam;
    a->phase = a->active ? AIM_WAITING : AIM_IDLE;
    if (!over && ak_step_at(a, a->step)->kind == AIM_STEP_TRACK) a->phase = AIM_TRACKING;
    /* If a volley or a lock is held up at the end of a track, the shooter goes on tracking. */
    bool at_volley = !over && a->step > 0 &&
                     (a->step == a->volley || ak_step_at(a, a->step)->kind == AIM_STEP_LOCK);
    if (at_volley && ak_step_at(a, a->step - 1)->kind == AIM_STEP_TRACK) a->phase = AIM_TRACKING;
    if (a->locked) a->phase = AIM_LOCKED;
    if (fires && a->is_beam && a->step == a->volley && a->step_begun) a->phase = AIM_BEAMING;
}

void ak_attack_clear(ak_attack *a) {
    a->active = a->step_begun = a->held_up = a->locked = a->only_waits = false;
    a->first_is_beam = a->listed_turn.is_set = false;
    a->steps.count = a->step = a->volley = a->round = 0;
    a->began = a->locked_at = a->first_volley_in = 0;
    a->first_tag = NULL;
    derive_times(a);
}

bool ak_attack_add(ak_attack *a, const aim_allocator *allocator, ak_step step) {
    ak_step *added = ak_array_push(&a->steps, allocator, sizeof step);
    if (!added) return false;
    *added = step;
    added->turn = a->listed_turn;
    a->listed_turn.is_set = false;
    return true;
}

void ak_attack_start(ak_attack *a, double time) {
    ak_step *steps = a->steps.items;
    for (uint32_t i = 0; i < a->steps.count; i++) {
        a->has_locks |=
            steps[i].end > 0 && (steps[i].kind == AIM_STEP_LOCK || steps[i].kind == AIM_STEP_FIRE);
        steps[i].end = ak_min(start_of(a, i) + steps[i].end, AIM_HUGE);
    }
    a->active = true;
    a->began = time;
    find_volley(a);
    a->only_waits = !ak_attack_will_fire(a);
    if (!a->only_waits) {
        a->first_volley_in = volley_in(a);
        a->first_is_beam = steps[a->volley].kind == AIM_STEP_BEAM;
        a->first_tag = steps[a->volley].tag;
    }
    derive_times(a);
}

void ak_attack_free(ak_attack *a, const aim_allocator *allocator) {
    ak_array_free(&a->steps, allocator, sizeof(ak_step));
}

/* ---- Playing an attack ---------------------------------------------------------------------- */

void ak_attack_next_step(ak_attack *a) {
    if (a->step == a->volley) {
        a->round++;
        a->locked = false;
    }
    a->step++;
    a->step_begun = false;
    find_volley(a);
    derive_times(a);
}

void ak_attack_lock(ak_attack *a) {
    a->locked = true;
    a->locked_at = start_of(a, a->step);
    a->phase = AIM_LOCKED;
}

void ak_attack_begin_beam(ak_attack *a) {
    a->locked = false;
    a->step_begun = true;
    a->phase = AIM_BEAMING;
}

void ak_attack_delay(ak_attack *a, double seconds) {
    a->began += seconds;
    derive_times(a);
}

/* The index of the step at which the coming volley is aimed: its first lock, or else its own. */
static uint32_t aiming_step(const ak_attack *a) {
    uint32_t first = a->volley;
    for (uint32_t i = a->volley; i > 0 && !ak_is_volley(ak_step_at(a, i - 1)); i--) {
        if (ak_step_at(a, i - 1)->kind == AIM_STEP_LOCK) first = i - 1;
    }
    return first;
}

void ak_attack_restart_lock(ak_attack *a, double now) {
    a->step = aiming_step(a);
    a->locked = a->step_begun = false;
    a->began = now - start_of(a, a->step);
    derive_times(a);
}

void ak_attack_unlock(ak_attack *a, double now) {
    if (aiming_step(a) != a->volley) ak_attack_restart_lock(a, now);
    a->locked = a->step_begun = false;
    derive_times(a);
}

bool ak_attack_bridge_hitch(ak_attack *a, double now, double catch_up) {
    static const uint8_t habit = 3; /* hitches in a row, which show that the host's tick is long */
    double gap = now - a->last_act, late = a->locked ? now - a->launch_time : gap;
    if (a->hitches < habit) a->hitches++;
    /* A host whose every tick is that long must still be able to fire. */
    bool is_usual = a->hitches == habit && gap <= 2 * a->tick;
    a->ticks_steady = is_usual && fabs(gap - a->tick) <= 1e-6 * gap;
    a->tick = gap;
    a->last_act = now;
    if (a->locked && !is_usual && !ak_has_come(now, a->launch_time)) return false;
    if (a->active && late > catch_up) ak_attack_delay(a, late - catch_up);
    return true;
}

void ak_attack_cancel_volleys(ak_attack *a, double now) {
    if (!ak_attack_will_fire(a)) return;
    uint32_t last = a->steps.count - 1;
    while (!ak_is_volley(ak_step_at(a, last))) last--;
    double waits = start_of(a, a->steps.count) - ak_step_at(a, last)->end;
    double rest = ak_min(ak_max(waits, a->launch_time - a->first_volley_in - now), AIM_HUGE);
    ak_step wait = {AIM_STEP_WAIT, .end = rest};
    for (uint32_t i = last + 1; i < a->steps.count; i++) {
        if (ak_step_at(a, i)->turn.is_set) wait.turn = ak_step_at(a, i)->turn;
    }
    *(ak_step *)a->steps.items = wait;
    a->steps.count = a->volley = 1;
    a->step = 0;
    a->step_begun = !wait.turn.is_set;
    a->held_up = a->locked = false;
    a->began = now;
    derive_times(a);
}

/* The time of the first tick at or after `time`. That can be foreseen only while the host's ticks
 * are steady; otherwise this returns `time` itself. */
static double tick_that_sees(const ak_attack *a, double time, double now) {
    static const double slack = 1e-6; /* of a tick, for rounding */
    if (time <= now) return now;
    return a->ticks_steady ? now + ceil((time - now) / a->tick - slack) * a->tick : time;
}

double ak_attack_seconds_to_launch(const ak_attack *a, double now) {
    return ak_min(tick_that_sees(a, a->launch_time, now) - now, AIM_HUGE);
}

double ak_attack_lock_seconds(const ak_attack *a, double now) {
    double aimed = a->began + start_of(a, aiming_step(a));
    if (ak_has_come(a->launch_time, now)) return 0;
    return ak_clamp(tick_that_sees(a, a->launch_time, now) - tick_that_sees(a, aimed, now), 0,
                    AIM_HUGE);
}

/* ---- Saving --------------------------------------------------------------------------------- */

static void serialize_step(ak_step *step, double start, uint32_t version, ak_serializer *io) {
    uint32_t kind = step->kind, pellets = (uint32_t)step->pellets;
    ak_serialize_u32(io, &kind, AIM_STEP_BEAM);
    ak_serialize_double(io, &step->end);
    ak_serializer_require(io, step->end >= start && step->end <= AIM_HUGE);
    step->kind = (aim_step_kind)kind;
    if (version >= 3) ak_serialize_bool(io, &step->turn.is_set);
    if (step->turn.is_set) ak_serialize_double(io, &step->turn.rate);
    ak_serializer_require(io, step->turn.rate >= 0);
    if (!ak_is_volley(step)) return;
    ak_serialize_u32(io, &pellets, AK_MOST_PELLETS);
    ak_serialize_name(io, &step->tag);
    ak_serializer_require(io, pellets > 0);
    step->pellets = (int)pellets;
}

/* Whether the attack has a track or a lock that no volley follows, as only a damaged save can. */
static bool aims_at_nothing(const ak_attack *a) {
    bool aims = a->locked && !ak_attack_will_fire(a);
    for (uint32_t i = a->steps.count; i > 0 && !ak_is_volley(ak_step_at(a, i - 1)); i--)
        aims |= ak_step_at(a, i - 1)->kind != AIM_STEP_WAIT;
    return aims;
}

void ak_attack_serialize(ak_attack *a, const aim_allocator *allocator, ak_serializer *io) {
    static const size_t least_saved = 12; /* bytes that each item takes in a save, at least */
    ak_section section = ak_section_begin(io, "ATCK", 3);
    bool *flags[] = {&a->active, &a->step_begun, &a->held_up, &a->locked, &a->ticks_steady};
    double *times[] = {&a->last_act, &a->tick, &a->began, &a->locked_at, &a->first_volley_in};
    for (int i = 0; i < 5; i++) {
        ak_serialize_bool(io, flags[i]);
        ak_serialize_double(io, times[i]);
        ak_serializer_require(io, fabs(*times[i]) <= 4 * AIM_HUGE);
    }
    ak_serialize_name(io, &a->first_tag);
    ak_serialize_array(io, &a->steps, allocator, sizeof(ak_step), least_saved);
    for (uint32_t i = 0; i < a->steps.count; i++)
        serialize_step((ak_step *)a->steps.items + i, start_of(a, i), section.version, io);
    ak_serialize_u32(io, &a->step, a->steps.count);
    ak_serialize_u32(io, &a->round, AK_MOST_STEPS);
    if (section.version >= 2) {
        ak_serialize_bool(io, &a->only_waits);
        ak_serialize_bool(io, &a->has_locks);
        a->hitches = (uint8_t)ak_serialize_word(io, a->hitches, 1);
    }
    if (section.version >= 3) ak_serialize_bool(io, &a->first_is_beam);
    ak_section_end(io, section);
    if (!io->in) return;
    find_volley(a);
    derive_times(a);
    ak_serializer_require(io, !aims_at_nothing(a) && !(a->only_waits && ak_attack_will_fire(a)) &&
                                  (!a->ticks_steady || a->tick > 0) &&
                                  a->steps.count <= AK_MOST_STEPS + 1);
}

/* ---- A volley that has been aimed ----------------------------------------------------------- */

void ak_volley_free(ak_volley *volley, const aim_allocator *allocator) {
    ak_array_free(&volley->pellets, allocator, sizeof(ak_pellet));
}

static void serialize_pellet(ak_pellet *p, ak_serializer *io) {
    double *numbers[] = {&p->speed, &p->flight_time, &p->muzzle_left, &p->muzzle_up};
    uint32_t status = p->status, caveats = p->caveats;
    ak_serialize_vec(io, &p->direction);
    ak_serialize_vec(io, &p->to_point);
    ak_serializer_require(io, fabs(ak_length(p->direction) - 1) < 1e-6);
    for (int i = 0; i < 4; i++) {
        ak_serialize_double(io, numbers[i]);
        ak_serializer_require(io, ak_sane(*numbers[i]));
    }
    ak_serialize_u32(io, &status, AIM_CANNOT_BEAR);
    ak_serialize_u32(io, &caveats, UINT32_MAX);
    p->status = (aim_status)status;
    p->caveats = caveats;
    ak_shot_source_serialize(&p->source, io);
}

void ak_volley_serialize(ak_volley *volley, aim_target target, const aim_allocator *allocator,
                         ak_serializer *io) {
    static const size_t least_saved = 88; /* bytes that each item takes in a save, at least */
    ak_section section = ak_section_begin(io, "VOLY", 1);
    uint32_t index = (uint32_t)volley->index;
    ak_weapon_serialize(&volley->weapon, io);
    ak_serialize_u32(io, &index, INT32_MAX);
    volley->index = (int)index;
    ak_serialize_array(io, &volley->pellets, allocator, sizeof(ak_pellet), least_saved);
    for (uint32_t i = 0; i < volley->pellets.count; i++) {
        ak_pellet *pellet = (ak_pellet *)volley->pellets.items + i;
        serialize_pellet(pellet, io);
        pellet->source.target = target.id;
    }
    ak_section_end(io, section);
}
