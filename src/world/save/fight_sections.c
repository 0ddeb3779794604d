/* The sections of a saved fight. To change one, see "How to add a saved field" in
 * docs/architecture.md. */
#include "world/save/fight_sections.h"

#include "predict/learn/serialize.h"
#include "predict/solve/weapon.h"

static void serialize_shooter(ak_shooter *s, const aim_allocator *allocator, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "SHTR", 1);
    uint64_t *words[] = {
        &s->def.behaviour.id, &s->key,         &s->engagement.target, &s->engagement.index,
        &s->engagement.total, &s->stats.fired, &s->stats.hits,        &s->stats.misses,
        &s->stats.in_flight};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) ak_serialize_u64(io, words[i]);
    ak_weapon_serialize(&s->def.weapon, io);
    ak_serialize_double(io, &s->def.forget_after);
    ak_serialize_bool(io, &s->def.host_referees);
    ak_serialize_double(io, &s->engagement.began);
    ak_serialize_double(io, &s->engagement.last_fired);
    ak_serialize_u32(io, &s->self_serial, UINT32_MAX);
    ak_dial_serialize(&s->dial, io);
    ak_numbers_serialize(&s->self.overrides, allocator, io);
    ak_numbers_serialize(&s->numbers, allocator, io);
    ak_section_end(io, section);
}

static void serialize_learner(ak_target *state, const aim_allocator *allocator, ak_serializer *io) {
    bool present = state->learner != NULL;
    ak_serialize_bool(io, &present);
    if (!present || !ak_serializer_ok(io)) return;
    if (io->in) state->learner = ak_learner_create(allocator, state->radius);
    io->no_memory = !state->learner;
    if (state->learner) ak_learner_serialize(state->learner, io);
}

static void serialize_target(ak_target_entry *target, const ak_fight *fight,
                             const aim_allocator *allocator, ak_serializer *io) {
    if (io->in) target->state = ak_allocate_zeroed(allocator, sizeof *target->state);
    ak_target *state = target->state;
    io->no_memory = !state;
    if (!state) return;
    ak_section section = ak_section_begin(io, "TARG", 3);
    ak_serialize_double(io, &state->radius);
    ak_serialize_double(io, &state->max_speed);
    ak_serializer_require(io, state->radius > 0 && ak_sane(state->radius) &&
                                  ak_sane_size(state->max_speed));
    if (section.version >= 2) ak_serialize_double(io, &state->height);
    ak_serializer_require(io, ak_sane_size(state->height));
    ak_serialize_double(io, &state->claim.time);
    ak_serialize_u64(io, &state->claim.volley);
    ak_numbers_serialize(&state->numbers, allocator, io);
    ak_tracker_serialize(&state->tracker, io);
    ak_serializer_require(io, state->tracker.stored == 0 || state->tracker.observed <= fight->now);
    if (section.version >= 3) ak_dials_serialize(&state->dials, io);
    serialize_learner(state, allocator, io);
    ak_referee_serialize(&target->referee, allocator, io);
    ak_section_end(io, section);
}

void ak_fight_serialize(ak_fight *fight, const aim_allocator *allocator, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "FGHT", 2);
    ak_serialize_vec(io, &fight->up);
    ak_serialize_u64(io, &fight->seed);
    ak_serialize_double(io, &fight->now);
    ak_serialize_bool(io, &fight->clock_set);
    if (section.version >= 2) ak_serialize_bool(io, &fight->side_on);
    ak_serializer_require(io, fabs(ak_length(fight->up) - 1) < 1e-9 && ak_sane(fight->now));
    ak_serialize_u64(io, &fight->shooters_made);
    ak_serialize_u64(io, &fight->shots_fired);
    ak_numbers_serialize(&fight->numbers, allocator, io);
    ak_pool_serialize(&fight->targets, allocator, io);
    for (uint32_t i = 0; i < fight->targets.slots.count && ak_serializer_ok(io); i++) {
        ak_target_entry *target = ak_pool_at(&fight->targets, i);
        if (target) serialize_target(target, fight, allocator, io);
    }
    ak_pool_serialize(&fight->shooters, allocator, io);
    for (uint32_t i = 0; i < fight->shooters.slots.count && ak_serializer_ok(io); i++) {
        ak_shooter *shooter = ak_pool_at(&fight->shooters, i);
        if (!shooter) continue;
        shooter->self.slot = i + 1;
        serialize_shooter(shooter, allocator, io);
    }
    ak_section_end(io, section);
}
