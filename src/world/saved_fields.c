/* The fields of a world, its targets and its shooters, as a saved game holds them. Each function
 * both writes and reads its part. To add a field, see "How to add a saved field" in
 * docs/internals/architecture.md. */
#include <stdlib.h>

#include "world/flights.h"

/* ---- Targets -------------------------------------------------------------------------------- */

/* A team may be negative, and is stored in two's complement. */
static void serialize_team(int *team, ak_serializer *io) {
    uint32_t bits = (uint32_t)*team;
    ak_serialize_u32(io, &bits, UINT32_MAX);
    *team = bits <= INT32_MAX ? (int)bits : -1 - (int)(UINT32_MAX - bits);
}

static void serialize_learner(ak_target *target, const aim_allocator *allocator,
                              ak_serializer *io) {
    bool present = target->learner != NULL;
    ak_serialize_bool(io, &present);
    if (!present || !ak_serializer_ok(io)) return;
    if (io->in) target->learner = ak_learner_create(allocator, target->body.shape.radius);
    io->no_memory = !target->learner;
    if (target->learner) ak_learner_serialize(target->learner, io);
}

static void serialize_targets_name(ak_target *target, ak_serializer *io) {
    const char *name = target->name;
    size_t size = strlen(name);
    ak_serialize_span(io, &name, &size);
    if (io->in && ak_serializer_require(io, size < sizeof target->name) && size > 0)
        memcpy(target->name, name, size);
}

enum { LEAST_SAVED_FLIGHT = 128 }; /* bytes that a shot in flight takes in a save, at least */

/* Before version 4 a target's body was where its tracker had it, and the target kept the shots in
 * flight at it. */
static void read_older_body(ak_target *target, ak_flights *flights, const aim_allocator *allocator,
                            ak_serializer *io) {
    ak_body *body = &target->body;
    body->from = body->to = *ak_tracker_newest(&target->tracker);
    body->present = body->awaited = target->tracker.stored > 0;
    body->heard_at = target->tracker.observed;
    body->changed_at = AK_NEVER;
    ak_section section = ak_section_begin(io, "SHOT", 2);
    uint32_t count = 0;
    ak_serialize_count(io, &count, LEAST_SAVED_FLIGHT);
    for (uint32_t i = 0; i < count && ak_serializer_ok(io); i++) {
        ak_flight *flight = ak_array_push(&flights->shots, allocator, sizeof *flight);
        io->no_memory = !flight;
        if (!flight) break;
        *flight = (ak_flight){
            .time = body->to.time, .unit = body->shape.radius, .source.target = body->id};
        ak_flight_serialize(flight, section.version, io);
    }
    ak_section_end(io, section);
}

static void serialize_target(ak_target_entry *entry, aim_target handle, ak_world_state *state,
                             const aim_allocator *allocator, ak_serializer *io) {
    if (io->in) entry->target = ak_allocate_zeroed(allocator, sizeof *entry->target);
    ak_target *target = entry->target;
    io->no_memory = !target;
    if (!target) return;
    ak_section section = ak_section_begin(io, "TARG", 5);
    ak_body *body = &target->body;
    body->id = handle.id;
    ak_serialize_double(io, &body->shape.radius);
    ak_serialize_double(io, &body->max_speed);
    ak_serializer_require(io, body->shape.radius > 0 && ak_sane(body->shape.radius) &&
                                  ak_sane_size(body->max_speed));
    if (section.version >= 2) ak_serialize_double(io, &target->height);
    ak_serializer_require(io, ak_sane_size(target->height));
    ak_claims_serialize(&target->claims, allocator, io);
    ak_numbers_serialize(&target->numbers, allocator, io);
    ak_tracker_serialize(&target->tracker, io);
    ak_serializer_require(io,
                          target->tracker.stored == 0 || target->tracker.observed <= state->now);
    if (section.version >= 2) {
        ak_accuracy_groups_serialize(&target->accuracy_groups, io);
        serialize_team(&target->team, io);
        ak_serialize_u64(io, &body->serial);
        ak_serialize_vec(io, &target->facing);
        ak_serialize_double(io, &target->incoming);
        ak_serialize_u32(io, &target->incoming_shots, UINT32_MAX);
        ak_numbers_serialize(&target->shared, allocator, io);
    }
    if (section.version >= 3) ak_speed_check_serialize(&target->speed_check, io);
    serialize_learner(target, allocator, io);
    if (section.version >= 4) {
        ak_serialize_vec(io, &target->box);
        ak_serialize_vec(io, &target->forward);
        ak_body_serialize(body, io);
        ak_serializer_require(io, ak_box_sane(target->box));
    } else {
        read_older_body(target, &state->flights, allocator, io);
    }
    if (section.version >= 5) serialize_targets_name(target, io);
    if (io->in) {
        ak_shape_target(target, body->shape.radius);
        body->coast = target->tracker.def.coast;
        state->flights.awaited += body->awaited;
    }
    ak_section_end(io, section);
}

/* ---- Shooters ------------------------------------------------------------------------------- */

static void serialize_engagements(ak_array *earlier, const aim_allocator *allocator,
                                  ak_serializer *io) {
    ak_serialize_array(io, earlier, allocator, sizeof(ak_engagement), sizeof(ak_engagement));
    for (uint32_t i = 0; i < earlier->count; i++) {
        ak_engagement *e = (ak_engagement *)earlier->items + i;
        ak_serialize_u64(io, &e->target);
        ak_serialize_u64(io, &e->index);
        ak_serialize_double(io, &e->began);
        ak_serialize_double(io, &e->kept_at);
        ak_serialize_double(io, &e->seen_at);
    }
}

static void serialize_weapons(ak_array *weapons, const aim_allocator *allocator,
                              ak_serializer *io) {
    static const size_t least_saved = 128; /* bytes that each item takes in a save, at least */
    ak_serialize_array(io, weapons, allocator, sizeof(ak_tagged_weapon), least_saved);
    for (uint32_t i = 0; i < weapons->count; i++) {
        ak_tagged_weapon *tagged = (ak_tagged_weapon *)weapons->items + i;
        ak_serialize_name(io, &tagged->tag);
        ak_weapon_serialize(&tagged->weapon, io);
    }
}

/* The fields that version 2 of a shooter's section added, for aim_shooter_act. */
static void serialize_acting(ak_shooter *shooter, const aim_allocator *allocator,
                             ak_serializer *io) {
    serialize_team(&shooter->team, io);
    ak_serialize_u64(io, &shooter->body.id);
    ak_serialize_double(io, &shooter->range);
    ak_serialize_double(io, &shooter->catch_up);
    ak_serialize_bool(io, &shooter->remembers);
    ak_serialize_u64(io, &shooter->target.id);
    ak_serialize_u64(io, &shooter->decisions);
    ak_serialize_vec(io, &shooter->direction);
    ak_serialize_double(io, &shooter->looked);
    ak_serializer_require(io, ak_sane_size(shooter->range) && ak_sane_size(shooter->catch_up));
    ak_serialize_double(io, &shooter->engagement.seen_at);
    serialize_engagements(&shooter->earlier_engagements, allocator, io);
    serialize_weapons(&shooter->tagged_weapons, allocator, io);
    ak_attack_serialize(&shooter->attack, allocator, io);
    if (shooter->attack.locked && ak_serializer_ok(io))
        ak_volley_serialize(&shooter->locked_volley, shooter->target, allocator, io);
}

/* The fields that version 5 added. */
static void serialize_gun(ak_shooter *shooter, const aim_allocator *allocator, ak_serializer *io) {
    ak_beam *beam = &shooter->beam;
    ak_barrel_serialize(&shooter->barrel, io);
    shooter->turns = ak_barrel_is_limited(&shooter->barrel);
    ak_serialize_bool(io, &shooter->has_aimed);
    ak_serialize_u64(io, &beam->id);
    ak_serialize_double(io, &beam->seconds);
    ak_serialize_double(io, &beam->gap);
    ak_serialize_u64(io, &shooter->self.armed_by);
    serialize_weapons(&shooter->armed_weapons, allocator, io);
}

static void serialize_shooter(ak_shooter *shooter, aim_vec3 axis, const aim_allocator *allocator,
                              ak_serializer *io) {
    ak_section section = ak_section_begin(io, "SHTR", 5);
    ak_engagement *present = &shooter->engagement;
    if (io->in) {
        /* These values stand for the fields that older versions lack. */
        aim_shooter_def defaults = aim_default_shooter_def();
        ak_shooter_take_def(shooter, &defaults);
        shooter->direction = ak_vec(1, 0, 0);
        shooter->barrel = ak_barrel_of(&defaults.turret, axis);
        shooter->has_aimed = true;
        shooter->remembers = false;
        present->seen_at = shooter->next_look = AK_NEVER;
    }
    uint64_t *words[] = {&shooter->behaviour.id, &shooter->key,          &present->target,
                         &present->index,        &shooter->volleys,      &shooter->stats.fired,
                         &shooter->stats.hits,   &shooter->stats.misses, &shooter->stats.in_flight};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) ak_serialize_u64(io, words[i]);
    ak_weapon_serialize(&shooter->weapon, io);
    ak_serialize_double(io, &shooter->forget_after);
    ak_serialize_bool(io, &shooter->host_referees);
    ak_serialize_double(io, &present->began);
    ak_serialize_double(io, &present->kept_at);
    ak_serialize_u32(io, &shooter->self_serial, UINT32_MAX);
    ak_accuracy_serialize(&shooter->accuracy, io);
    ak_overrides_serialize(&shooter->self.overrides, allocator, io);
    ak_numbers_serialize(&shooter->numbers, allocator, io);
    if (section.version >= 2) serialize_acting(shooter, allocator, io);
    if (section.version >= 3) {
        ak_serialize_double(io, &shooter->next_look);
        ak_steering_serialize(&shooter->steering, io);
    }
    if (section.version >= 4) ak_serialize_double(io, &shooter->stats.damage);
    if (section.version >= 5) serialize_gun(shooter, allocator, io);
    ak_section_end(io, section);
}

/* ---- Shots in flight ------------------------------------------------------------------------ */

static bool is_saved(const ak_flight *flight, bool flies_shots) {
    return !flight->ghost && (flight->open || (flies_shots && !flight->stopped));
}

static void serialize_flights(ak_flights *flights, const aim_world_def *def, ak_serializer *io) {
    ak_section section = ak_section_begin(io, "SHOT", 3);
    uint32_t count = 0;
    ak_serialize_bool(io, &flights->is_due);
    ak_serialize_bool(io, &flights->judges_any);
    ak_serialize_u32(io, &flights->early_advances, UINT32_MAX);
    for (uint32_t i = 0; i < flights->shots.count; i++)
        count += is_saved(ak_flight_at(flights, i), def->flies_shots);
    if (io->in) {
        ak_serializer_require(io, flights->shots.count == 0 && section.version == 3);
        if (ak_serializer_ok(io))
            ak_serialize_array(io, &flights->shots, &def->allocator, sizeof(ak_flight),
                               LEAST_SAVED_FLIGHT);
    } else {
        ak_serialize_count(io, &count, LEAST_SAVED_FLIGHT);
    }
    for (uint32_t i = 0; i < flights->shots.count; i++) {
        ak_flight *flight = ak_flight_at(flights, i);
        if (io->in || is_saved(flight, def->flies_shots))
            ak_flight_serialize(flight, section.version, io);
    }
    ak_section_end(io, section);
}

static int compare_flights(const void *a, const void *b) {
    uint64_t first = ak_serial_of(((const ak_flight *)a)->id);
    uint64_t second = ak_serial_of(((const ak_flight *)b)->id);
    return (first > second) - (first < second);
}

/* An older save did not keep a shot's damage or its shooter's body, so those are the shooter's now.
 */
static void complete_older_flights(ak_world_state *state) {
    ak_flights *flights = &state->flights;
    if (flights->shots.count == 0) return;
    qsort(flights->shots.items, flights->shots.count, sizeof(ak_flight), compare_flights);
    for (uint32_t i = 0; i < flights->shots.count; i++) {
        ak_flight *flight = ak_flight_at(flights, i);
        const ak_shooter *shooter = ak_pool_find(&state->shooters, flight->source.shooter);
        flight->damage =
            shooter ? ak_games_weapon(shooter, flight->source.tag)->damage : flight->source.damage;
        flight->own_body = shooter ? shooter->body.id : 0;
    }
}

/* Counts the open shots at each body, and checks that each has a body to be judged against. */
static void link_flights(ak_world_state *state, const aim_world_def *def, ak_serializer *io) {
    ak_flights *flights = &state->flights;
    flights->is_due &= !def->flies_shots;
    for (uint32_t i = 0; i < flights->shots.count; i++) {
        const ak_flight *flight = ak_flight_at(flights, i);
        const ak_target_entry *entry = ak_pool_find(&state->targets, flight->source.target);
        if (!flight->open) continue;
        if (!ak_serializer_require(io, entry && entry->target->body.present &&
                                           flight->id >> AK_SERIAL_BITS ==
                                               (uint32_t)flight->source.target) ||
            !entry)
            return;
        entry->target->body.open_shots++;
        flights->judges_any |= !flight->by_host;
    }
    io->no_memory = !ak_grid_reserve(&flights->grid, &def->allocator, state->targets.slots.count);
}

/* ---- The whole state ------------------------------------------------------------------------ */

void ak_state_serialize(ak_world_state *state, const aim_world_def *def, ak_serializer *io) {
    const aim_allocator *allocator = &def->allocator;
    ak_section section = ak_section_begin(io, "FGHT", 3);
    ak_serialize_vec(io, &state->up);
    ak_serialize_u64(io, &state->seed);
    ak_serialize_double(io, &state->now);
    ak_serialize_bool(io, &state->clock_set);
    if (section.version >= 2) ak_serialize_bool(io, &state->side_on);
    ak_serializer_require(io, fabs(ak_length(state->up) - 1) < 1e-9 && ak_sane(state->now));
    ak_serialize_u64(io, &state->shooters_made);
    ak_serialize_u64(io, &state->shots_fired);
    /* A count near its limit would spill into the part of a shot's id that names its target. */
    ak_serializer_require(io, state->shots_fired >> (AK_SERIAL_BITS - 1) == 0);
    ak_numbers_serialize(&state->numbers, allocator, io);
    if (section.version >= 2) {
        ak_serialize_u64(io, &state->targets_made);
        ak_numbers_serialize(&state->shared, allocator, io);
    }
    ak_pool_serialize(&state->targets, allocator, io);
    for (uint32_t i = 0; i < state->targets.slots.count && ak_serializer_ok(io); i++) {
        ak_target_entry *entry = ak_pool_at(&state->targets, i);
        if (entry)
            serialize_target(entry, (aim_target){ak_pool_id(&state->targets, i)}, state, allocator,
                             io);
    }
    ak_pool_serialize(&state->shooters, allocator, io);
    for (uint32_t i = 0; i < state->shooters.slots.count && ak_serializer_ok(io); i++) {
        ak_shooter *shooter = ak_pool_at(&state->shooters, i);
        if (!shooter) continue;
        shooter->self.slot = i + 1;
        serialize_shooter(shooter, ak_yaw_axis(state->side_on, state->up), allocator, io);
    }
    if (section.version >= 3) serialize_flights(&state->flights, def, io);
    if (section.version < 3 && ak_serializer_ok(io)) complete_older_flights(state);
    if (io->in && ak_serializer_ok(io)) link_flights(state, def, io);
    ak_section_end(io, section);
}
