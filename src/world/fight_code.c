/* The layout of a saved fight. Changing it takes a new format version: see docs/saves.md. */
#include "world/world.h"

static void code_weapon(aim_weapon *weapon, ak_codec *codec) {
    const ak_weapon_number *number = NULL;
    for (size_t n = 0; (number = ak_weapon_number_at(n)); n++) {
        ak_code_double(codec, (double *)((char *)weapon + number->offset));
    }
    uint32_t arc = weapon->arc, integrator = weapon->integrator;
    ak_code_vec(codec, &weapon->gravity);
    ak_code_bool(codec, &weapon->hitscan);
    ak_code_u32(codec, &arc, AIM_ARC_HIGH);
    ak_code_u32(codec, &integrator, AIM_SEMI_IMPLICIT_EULER);
    weapon->arc = (aim_arc)arc;
    weapon->integrator = (aim_integrator)integrator;
    ak_code_require(codec, !aim_weapon_error(weapon));
}

static void code_shooter(ak_shooter *s, const aim_allocator *allocator, ak_codec *codec) {
    uint64_t *words[] = {
        &s->def.behaviour.id, &s->key,         &s->engagement.target, &s->engagement.index,
        &s->engagement.total, &s->stats.fired, &s->stats.hits,        &s->stats.misses,
        &s->stats.in_flight};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) ak_code_u64(codec, words[i]);
    code_weapon(&s->def.weapon, codec);
    ak_code_double(codec, &s->def.forget_after);
    ak_code_bool(codec, &s->def.host_referees);
    ak_code_double(codec, &s->engagement.began);
    ak_code_double(codec, &s->engagement.last_fired);
    ak_code_u32(codec, &s->self_serial, UINT32_MAX);
    ak_dial_code(&s->dial, codec);
    ak_numbers_code(&s->self.overrides, allocator, codec);
    ak_numbers_code(&s->numbers, allocator, codec);
}

static void code_learner(ak_quarry *quarry, const aim_allocator *allocator, ak_codec *codec) {
    bool present = quarry->learner != NULL;
    ak_code_bool(codec, &present);
    if (!present || !ak_codec_ok(codec)) return;
    if (codec->in) quarry->learner = ak_learner_create(allocator, quarry->radius);
    codec->no_memory = !quarry->learner;
    if (quarry->learner) ak_learner_code(quarry->learner, codec);
}

static void code_target(ak_target *target, const ak_fight *fight, const aim_allocator *allocator,
                        ak_codec *codec) {
    if (codec->in) target->quarry = ak_allocate_zeroed(allocator, sizeof *target->quarry);
    ak_quarry *quarry = target->quarry;
    codec->no_memory = !quarry;
    if (!quarry) return;
    ak_code_double(codec, &quarry->radius);
    ak_code_double(codec, &quarry->max_speed);
    ak_code_require(codec, quarry->radius > 0 && ak_sane(quarry->radius) &&
                               ak_sane_size(quarry->max_speed));
    ak_code_double(codec, &quarry->claim.time);
    ak_code_u64(codec, &quarry->claim.volley);
    ak_numbers_code(&quarry->numbers, allocator, codec);
    ak_tracker_code(&quarry->tracker, codec);
    ak_code_require(codec, quarry->tracker.stored == 0 ||
                               ak_tracker_newest(&quarry->tracker)->time <= fight->now);
    code_learner(quarry, allocator, codec);
    ak_referee_code(&target->referee, allocator, codec);
}

void ak_fight_code(ak_fight *fight, const aim_allocator *allocator, ak_codec *codec) {
    ak_code_vec(codec, &fight->up);
    ak_code_u64(codec, &fight->seed);
    ak_code_double(codec, &fight->now);
    ak_code_bool(codec, &fight->clock_set);
    ak_code_require(codec, fabs(ak_length(fight->up) - 1) < 1e-9 && ak_sane(fight->now));
    ak_code_u64(codec, &fight->shooters_made);
    ak_code_u64(codec, &fight->shots_fired);
    ak_numbers_code(&fight->numbers, allocator, codec);
    ak_pool_code(&fight->targets, allocator, codec);
    for (uint32_t i = 0; i < fight->targets.slots.count && ak_codec_ok(codec); i++) {
        ak_target *target = ak_pool_at(&fight->targets, i);
        if (target) code_target(target, fight, allocator, codec);
    }
    ak_pool_code(&fight->shooters, allocator, codec);
    for (uint32_t i = 0; i < fight->shooters.slots.count && ak_codec_ok(codec); i++) {
        ak_shooter *shooter = ak_pool_at(&fight->shooters, i);
        if (!shooter) continue;
        shooter->self.slot = i + 1;
        code_shooter(shooter, allocator, codec);
    }
}
