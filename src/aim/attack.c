/* An attack's schedule. Each step's end is kept as an offset from the attack's start, and each
 * attack starts when the last one was due to end, so ticks of any length add no drift. */
#include "aim/attack.h"

static double start_of(const ak_attack *a, uint32_t index) {
    return index == 0 ? 0 : ak_step_at(a, index - 1)->end;
}

static void find_volley(ak_attack *a) {
    if (a->volley < a->step) a->volley = a->step;
    while (ak_attack_will_fire(a) && ak_step_at(a, a->volley)->kind != AIM_STEP_FIRE) a->volley++;
}

static void derive_times(ak_attack *a) {
    bool over = ak_attack_is_over(a), fires = ak_attack_will_fire(a);
    a->from = a->began + start_of(a, a->step);
    a->due = over ? a->from : a->began + ak_step_at(a, a->step)->end;
    a->leaves = a->began +
                (fires ? ak_step_at(a, a->volley)->end : start_of(a, a->steps.count) + a->first_in);
    a->tag = fires ? ak_step_at(a, a->volley)->tag : a->first_tag;
    a->phase = a->active ? AIM_WAITING : AIM_IDLE;
    if (!over && ak_step_at(a, a->step)->kind == AIM_STEP_TRACK) a->phase = AIM_TRACKING;
    /* A volley that is held up at the end of a track goes on tracking. */
    bool held_up = !over && a->step == a->volley && a->step > 0;
    if (held_up && ak_step_at(a, a->step - 1)->kind == AIM_STEP_TRACK) a->phase = AIM_TRACKING;
    if (a->locked) a->phase = AIM_LOCKED;
}

void ak_attack_delay(ak_attack *a, double seconds) {
    a->began += seconds;
    derive_times(a);
}

void ak_attack_drop(ak_attack *a) {
    a->active = a->entered = a->stalled = a->locked = false;
    a->steps.count = a->step = a->volley = a->round = 0;
    a->began = a->locked_at = a->first_in = 0;
    a->first_tag = NULL;
    derive_times(a);
}

bool ak_attack_add(ak_attack *a, const aim_allocator *allocator, ak_step step) {
    ak_step *added = ak_array_push(&a->steps, allocator, sizeof step);
    if (added) *added = step;
    return added != NULL;
}

void ak_attack_start(ak_attack *a, double time) {
    ak_step *steps = a->steps.items;
    for (uint32_t i = 1; i < a->steps.count; i++)
        steps[i].end = ak_min(steps[i - 1].end + steps[i].end, AIM_HUGE);
    a->active = true;
    a->began = time;
    find_volley(a);
    if (ak_attack_will_fire(a)) {
        a->first_in = steps[a->volley].end;
        a->first_tag = steps[a->volley].tag;
    }
    derive_times(a);
}

void ak_attack_next_step(ak_attack *a) {
    if (a->step == a->volley) {
        a->round++;
        a->locked = false;
    }
    a->step++;
    a->entered = false;
    find_volley(a);
    derive_times(a);
}

void ak_attack_lock(ak_attack *a) {
    a->locked = true;
    a->locked_at = start_of(a, a->step);
    a->phase = AIM_LOCKED;
}

void ak_attack_restart_track(ak_attack *a, double now) {
    if (a->phase != AIM_TRACKING) return;
    if (a->step == a->volley) a->step--; /* It was held up at the track's end. */
    a->stalled = false;
    a->began = now - start_of(a, a->step);
    derive_times(a);
}

/* The next attack starts no sooner than would bring its first volley forward of the one that was
 * coming, so that a stun never hastens a shot. */
void ak_attack_cut(ak_attack *a, double now) {
    if (!ak_attack_will_fire(a)) return;
    uint32_t last = a->steps.count - 1;
    while (ak_step_at(a, last)->kind != AIM_STEP_FIRE) last--;
    double waits = start_of(a, a->steps.count) - ak_step_at(a, last)->end;
    double rest = ak_min(ak_max(waits, a->leaves - a->first_in - now), AIM_HUGE);
    *(ak_step *)a->steps.items = (ak_step){AIM_STEP_WAIT, .end = rest};
    a->steps.count = a->volley = 1;
    a->step = 0;
    a->entered = true;
    a->stalled = a->locked = false;
    a->began = now;
    derive_times(a);
}

/* If the host's ticks are steady, it is known which of them will see this time come. */
static double tick_that_sees(const ak_attack *a, double time, double now) {
    static const double slack = 1e-6; /* of a tick */
    if (time <= now) return now;
    return a->steady ? now + ceil((time - now) / a->tick - slack) * a->tick : time;
}

double ak_attack_lock_seconds(const ak_attack *a, double now) {
    uint32_t lock = a->step;
    while (lock < a->volley && ak_step_at(a, lock)->kind != AIM_STEP_LOCK) lock++;
    double aimed = a->began + start_of(a, lock);
    if (ak_has_come(a->leaves, now)) return 0;
    return ak_clamp(tick_that_sees(a, a->leaves, now) - tick_that_sees(a, aimed, now), 0, AIM_HUGE);
}

void ak_attack_free(ak_attack *a, const aim_allocator *allocator) {
    ak_array_free(&a->steps, allocator, sizeof(ak_step));
}

static void serialize_step(ak_step *step, double start, ak_serializer *io) {
    uint32_t kind = step->kind, pellets = (uint32_t)step->pellets;
    ak_serialize_u32(io, &kind, AIM_STEP_LOCK);
    ak_serialize_double(io, &step->end);
    ak_serializer_require(io, step->end >= start && step->end <= AIM_HUGE);
    step->kind = (aim_step_kind)kind;
    if (kind != AIM_STEP_FIRE) return;
    ak_serialize_u32(io, &pellets, AK_MOST_PELLETS);
    ak_serialize_name(io, &step->tag);
    ak_serializer_require(io, pellets > 0);
    step->pellets = (int)pellets;
}

/* Whether a track or a lock from here on has no volley to lead to. */
static bool aims_at_nothing(const ak_attack *a) {
    bool aims = a->locked && !ak_attack_will_fire(a);
    for (uint32_t i = a->steps.count; i > 0 && ak_step_at(a, i - 1)->kind != AIM_STEP_FIRE; i--)
        aims |= ak_step_at(a, i - 1)->kind != AIM_STEP_WAIT;
    return aims;
}

void ak_attack_serialize(ak_attack *a, const aim_allocator *allocator, ak_serializer *io) {
    static const size_t least_saved = 12; /* bytes */
    ak_section section = ak_section_begin(io, "ATCK", 1);
    bool *flags[] = {&a->active, &a->entered, &a->stalled, &a->locked, &a->steady};
    double *times[] = {&a->acted, &a->tick, &a->began, &a->locked_at, &a->first_in};
    for (int i = 0; i < 5; i++) {
        ak_serialize_bool(io, flags[i]);
        ak_serialize_double(io, times[i]);
        ak_serializer_require(io, fabs(*times[i]) <= 4 * AIM_HUGE);
    }
    ak_serialize_name(io, &a->first_tag);
    ak_serialize_array(io, &a->steps, allocator, sizeof(ak_step), least_saved);
    for (uint32_t i = 0; i < a->steps.count; i++)
        serialize_step((ak_step *)a->steps.items + i, start_of(a, i), io);
    ak_serialize_u32(io, &a->step, a->steps.count);
    ak_serialize_u32(io, &a->round, AK_MOST_STEPS);
    ak_section_end(io, section);
    if (!io->in) return;
    find_volley(a);
    derive_times(a);
    ak_serializer_require(io, !aims_at_nothing(a) && (!a->steady || a->tick > 0) &&
                                  a->steps.count <= AK_MOST_STEPS + 1);
}
