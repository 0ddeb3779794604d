/* The sections of a saved fight. To change one, see "How to add a saved field" in
 * docs/architecture.md. */
#include "world/save/fight_sections.h"

#include "predict/learn/serialize.h"
#include "predict/solve/weapon.h"

static void serialize_team(int *team, ak_serializer *io) {
    uint32_t bits = (uint32_t)*team;
    ak_serialize_u32(io, &bits, UINT32_MAX);
    *team = bits <= INT32_MAX ? (int)bits : -1 - (int)(UINT32_MAX - bits);
}

static void serialize_weapons(ak_shooter *s, const aim_allocator *allocator, ak_serializer *io) {
    static const size_t least_saved = 128; /* bytes */
    ak_serialize_array(io, &s->tagged_weapons, allocator, sizeof(ak_tagged_weapon), least_saved);
    for (uint32_t i = 0; i < s->tagged_weapons.count; i++) {
        ak_tagged_weapon *tagged = (ak_tagged_weapon *)s->tagged_weapons.items + i;
        ak_serialize_name(io, &tagged->tag);
        ak_weapon_serialize(&tagged->weapon, io);
    }
}

static void serialize_locked(ak_shooter *s, const aim_allocator *allocator, ak_serializer *io) {
    if (!s->attack.locked || !ak_serializer_ok(io)) return;
    if (io->in) s->locked = ak_allocate_zeroed(allocator, sizeof *s->locked);
    io->no_memory = !s->locked;
    if (!s->locked) return;
    ak_volley_serialize(s->locked, allocator, io);
    for (uint32_t i = 0; i < s->locked->pellets.count; i++)
        ((ak_pellet *)s->locked->pellets.items)[i].sender.target = s->target.id;
}

/* What version 2 added. */
static void serialize_acting(ak_shooter *s, const aim_allocator *allocator, ak_serializer *io) {
    serialize_team(&s->team, io);
    ak_serialize_u64(io, &s->body.id);
    ak_serialize_double(io, &s->range);
    ak_serialize_double(io, &s->catch_up);
    ak_serialize_bool(io, &s->remembers);
    ak_serialize_u64(io, &s->target.id);
    ak_serialize_u64(io, &s->decisions);
    ak_serialize_vec(io, &s->direction);
    ak_serialize_double(io, &s->looked);
    ak_serializer_require(io, ak_sane_size(s->range) && ak_sane_size(s->catch_up));
    ak_engagements_serialize_rest(&s->engagements, allocator, io);
    serialize_weapons(s, allocator, io);
    ak_attack_serialize(&s->attack, allocator, io);
    serialize_locked(s, allocator, io);
}

static void serialize_shooter(ak_shooter *s, const aim_allocator *allocator, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "SHTR", 2);
    ak_engagement *present = &s->engagements.present;
    if (io->in) {
        aim_shooter_def defaults = aim_default_shooter_def();
        ak_shooter_settle(s, &defaults);
        s->direction = ak_vec(1, 0, 0);
        present->seen_at = AK_NEVER;
    }
    uint64_t *words[] = {&s->behaviour.id,      &s->key,         &present->target, &present->index,
                         &s->engagements.total, &s->stats.fired, &s->stats.hits,   &s->stats.misses,
                         &s->stats.in_flight};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) ak_serialize_u64(io, words[i]);
    ak_weapon_serialize(&s->weapon, io);
    ak_serialize_double(io, &s->forget_after);
    ak_serialize_bool(io, &s->host_referees);
    ak_serialize_double(io, &present->began);
    ak_serialize_double(io, &present->last_fired);
    ak_serialize_u32(io, &s->self_serial, UINT32_MAX);
    ak_dial_serialize(&s->dial, io);
    ak_overrides_serialize(&s->self.overrides, allocator, io);
    ak_numbers_serialize(&s->numbers, allocator, io);
    if (section.version >= 2) serialize_acting(s, allocator, io);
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

static void serialize_target(ak_target_entry *target, aim_target handle, const ak_fight *fight,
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
    ak_claims_serialize(&state->claims, allocator, io);
    ak_numbers_serialize(&state->numbers, allocator, io);
    ak_tracker_serialize(&state->tracker, io);
    ak_copy_tracking(target);
    ak_serializer_require(io, state->tracker.stored == 0 || state->tracker.observed <= fight->now);
    if (section.version >= 2) {
        ak_dials_serialize(&state->dials, io);
        serialize_team(&state->team, io);
        ak_serialize_u64(io, &state->serial);
        ak_serialize_vec(io, &state->facing);
        ak_serialize_double(io, &state->incoming);
        ak_serialize_u32(io, &state->incoming_shots, UINT32_MAX);
        ak_numbers_serialize(&state->shared, allocator, io);
    }
    if (section.version >= 3) ak_pace_serialize(&state->pace, io);
    serialize_learner(state, allocator, io);
    ak_referee_serialize(&target->referee, handle, allocator, io);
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
    if (section.version >= 2) {
        ak_serialize_u64(io, &fight->targets_made);
        ak_numbers_serialize(&fight->shared, allocator, io);
    }
    ak_pool_serialize(&fight->targets, allocator, io);
    for (uint32_t i = 0; i < fight->targets.slots.count && ak_serializer_ok(io); i++) {
        ak_target_entry *target = ak_pool_at(&fight->targets, i);
        if (target)
            serialize_target(target, (aim_target){ak_pool_id(&fight->targets, i)}, fight, allocator,
                             io);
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
