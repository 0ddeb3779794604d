/* Puts shots in the air: those that shooters fire, and those that a replay rehearses. */
#include "world/flights.h"

void ak_sweep_flights(aim_world *world) {
    ak_flights *flights = &world->state.flights;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < flights->shots.count; i++) {
        if (!ak_flight_lives(world, ak_flight_at(flights, i))) continue;
        if (kept != i) *ak_flight_at(flights, kept) = *ak_flight_at(flights, i);
        kept++;
    }
    flights->shots.count = kept;
}

bool ak_make_room_for_shots(aim_world *world, uint32_t more) {
    ak_array *shots = &world->state.flights.shots;
    if (more <= shots->capacity - shots->count) return true;
    ak_sweep_flights(world);
    /* Leaving an eighth spare makes sweeps rare enough that their cost per shot is constant. */
    size_t wanted = (size_t)shots->count + shots->count / 8 + more;
    return ak_array_reserve(shots, ak_allocator(world), sizeof(ak_flight), wanted);
}

void ak_launch_shot(aim_world *world, ak_shooter *shooter, const aim_weapon *weapon,
                    const ak_shot_source *source, double delay, aim_shot *shot) {
    ak_world_state *state = &world->state;
    ak_body *body = &ak_find_target(world, (aim_target){source->target})->body;
    ak_flight *flight = ak_flight_at(&state->flights, state->flights.shots.count++);
    shooter->stats.fired++;
    shooter->stats.in_flight++;
    body->open_shots++;
    flight->source = *source;
    ak_flight_init(flight, weapon, shot, body->shape.radius);
    flight->by_host = shooter->host_referees;
    flight->afresh = flight->hides_gap = false;
    flight->ghost = 0;
    flight->id = (uint64_t)(uint32_t)source->target << AK_SERIAL_BITS | ++state->shots_fired;
    flight->launch = state->now + delay;
    flight->time = world->host.def.flies_shots ? state->now : body->to.time;
    flight->own_body = shooter->body.id;
    state->next_overdue = ak_min(state->next_overdue, ak_next_due_at(flight));
    state->flights.judges_any |= !flight->by_host;
    shot->id = flight->id;
}

/* ---- aim_shot_rehearse ---------------------------------------------------------------------- */

/* Returns NULL if the call has been refused. */
static ak_flight *flight_to_rehearse(aim_world *world, const aim_rehearsal *r) {
    aim_shot shot = r->shot;
    if (!shot.id) {
        ak_shooter *shooter = ak_pool_find(&world->state.shooters, r->shooter.id);
        const ak_target *target = ak_find_target(world, shot.target);
        if (!shooter || !target || !target->body.present || !r->weapon) {
            ak_refuse(world, AIM_BAD_ARGUMENT, "it needs a weapon, a shooter and a target in play");
            return NULL;
        }
        if (!ak_make_room_for_shots(world, 1)) {
            ak_refuse_no_memory(world);
            return NULL;
        }
        ak_shot_source source = {r->shooter.id, shot.target.id,
                                 .self_serial = ~shooter->self_serial};
        ak_launch_shot(world, shooter, r->weapon, &source, r->delay, &shot);
    }
    ak_flight *flight = ak_find_flight(world, shot.id);
    if (flight && flight->open) return flight;
    ak_refuse(world, AIM_BAD_HANDLE, "the shot has ended");
    return NULL;
}

uint64_t aim_shot_rehearse(aim_world *world, const aim_rehearsal *r) {
    if (ak_enter(world, __func__) != AIM_OK) return 0;
    if (world->recorder.on || !r || !ak_sane_size(r->delay) ||
        (r->weapon && !(ak_shot_sane(r->weapon, &r->shot) && ak_sane(r->shot.flight_time)))) {
        ak_refuse(world, AIM_BAD_ARGUMENT,
                  "it needs a sound shot, in a world that is not recording");
        return 0;
    }
    ak_flight *flight = flight_to_rehearse(world, r);
    if (!flight) return 0;
    if (flight->is_beam) {
        ak_leave(world, AIM_OK);
        return flight->id;
    }
    if (r->weapon)
        ak_flight_init(flight, r->weapon, &r->shot, flight->unit - flight->judged.radius);
    flight->afresh |= r->afresh;
    flight->hides_gap = r->hides_gap;
    world->state.flights.judges_any |= r->afresh;
    world->state.flights.is_replay |= r->afresh;
    ak_leave(world, AIM_OK);
    return flight->id;
}
