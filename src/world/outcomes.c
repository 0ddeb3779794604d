/* A shot's outcome, whether the referee or the host gives it: what it counts toward, and who hears
 * of it. */
#include "math/random.h"
#include "world/flights.h"

/* ---- Giving an outcome ---------------------------------------------------------------------- */

/* Takes a shot's damage out of target.incoming. The sum is set to 0 when its last shot ends, so
 * that no rounding error is left in it. */
static void remove_incoming(ak_target *target, double damage) {
    if (!target || damage == 0 || target->incoming_shots == 0) return;
    target->incoming = --target->incoming_shots == 0 ? 0 : ak_max(target->incoming - damage, 0);
}

void ak_drop_incoming(aim_world *world, ak_flight *flight) {
    remove_incoming(ak_find_target(world, (aim_target){flight->source.target}),
                    flight->source.damage);
    flight->source.damage = 0;
}

void ak_settle_shot(aim_world *world, ak_shooter *shooter, const ak_shot_source *source,
                    aim_outcome outcome) {
    ak_target *target = ak_find_target(world, (aim_target){source->target});
    if (target) ak_accuracy_groups_settle(&target->accuracy_groups, source->odds, outcome);
    remove_incoming(target, source->damage);
    if (shooter && source->self_serial == shooter->self_serial)
        ak_accuracy_settle(&shooter->accuracy, source->odds, outcome);
}

static void run_ended(aim_world *world, ak_shooter *shooter, const ak_shot_source *source,
                      const aim_ending *ending) {
    const aim_pose nowhere = {.pellets = 1};
    ak_request request;
    ak_request_begin(&request, world, shooter, ending->target, &nowhere,
                     ak_last_weapon(shooter, source->tag));
    /* A volley's key comes from the shooter's key and a count from 1 up. This count goes down from
     * the top, so that the two never give the same draws. */
    ak_request_seed(&request, ak_key(shooter->key, ~(shooter->stats.hits + shooter->stats.misses)));
    request.call.context.tag = source->tag;
    request.call.children = source->children;
    if (ak_script_ended(request.script, &shooter->self, &request.call, ending) == AIM_OK)
        ak_request_commit(&request);
}

static void tell_host(aim_world *world, const aim_ending *ending) {
    ak_host *host = &world->host;
    AK_RECORD(&world->recorder, AK_R_ENDED, .id = ending->id, .flag = ak_flag_of_ending(ending),
              .number = ending->outcome == AIM_HIT ? ending->damage : ending->gap);
    if (!host->def.shot_ended) return;
    bool entered = ak_locale_set(&host->locale, false);
    host->def.shot_ended(host->def.user, ending);
    ak_locale_set(&host->locale, entered);
}

void ak_give_outcome(aim_world *world, ak_flight *flight, aim_ending ending) {
    const ak_shot_source *source = &flight->source;
    ak_target *target = ak_find_target(world, (aim_target){source->target});
    ak_shooter *shooter = ak_pool_find(&world->state.shooters, source->shooter);
    flight->open = false;
    flight->room = 0; /* It left out the shot's target. */
    if (target && !flight->ghost) target->body.open_shots--;
    if (flight->steers) ending.closest.time += flight->flown;
    ending.id = flight->id;
    ending.shooter.id = source->shooter;
    ending.target.id = source->target;
    tell_host(world, &ending);
    ak_settle_shot(world, shooter, source, ending.outcome);
    if (!shooter) return;
    shooter->stats.in_flight--;
    shooter->stats.hits += ending.outcome == AIM_HIT;
    shooter->stats.misses += ending.outcome == AIM_MISS;
    shooter->stats.damage = ak_min(shooter->stats.damage + ending.damage, AIM_HUGE);
    if (source->self_serial != shooter->self_serial || ending.outcome == AIM_VOID || !target)
        return;
    const ak_script *script = ak_find_script(world, shooter->behaviour);
    if (flight->hides_gap) ending.gap = 0;
    if (script && ak_script_has(script, AK_ENDED)) run_ended(world, shooter, source, &ending);
}

void ak_cut_short(aim_world *world, ak_flight *flight, aim_outcome outcome) {
    aim_ending ending = {.outcome = outcome, .closest = flight->closest};
    if (outcome == AIM_MISS)
        ending.gap = ak_clamp(flight->closest.distance - flight->unit, 0, AIM_HUGE);
    if (flight->has_touched)
        ending = (aim_ending){.outcome = AIM_HIT,
                              .direct = true,
                              .damage = flight->damage,
                              .stopped_by = AIM_BY_BODY,
                              .closest = flight->closest};
    ak_give_outcome(world, flight, ending);
}

/* ---- The host's reports --------------------------------------------------------------------- */

ak_flight *ak_find_flight(const aim_world *world, uint64_t id) {
    const ak_flights *flights = &world->state.flights;
    uint32_t low = 0, high = flights->shots.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (ak_serial_of(ak_flight_at(flights, middle)->id) < ak_serial_of(id)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    ak_flight *flight = low < flights->shots.count ? ak_flight_at(flights, low) : NULL;
    return flight && flight->id == id && ak_flight_lives(world, flight) ? flight : NULL;
}

/* A shot that flies on after its outcome is only stopped. */
static void end_by_report(aim_world *world, ak_flight *flight, aim_ending ending) {
    flight->stopped = true;
    ending.stopped_by = ending.direct ? AIM_BY_BODY : AIM_BY_NOTHING;
    ending.closest = flight->closest;
    if (flight->open) ak_give_outcome(world, flight, ending);
}

aim_status aim_shot_report(aim_world *world, uint64_t shot_id, aim_outcome outcome, double gap) {
    aim_status status = ak_enter(world, __func__);
    if (status != AIM_OK) return status;
    if ((unsigned)outcome > AIM_VOID)
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the outcome is unknown");
    if (!ak_sane(gap)) return ak_refuse(world, AIM_BAD_ARGUMENT, "the gap must be finite");
    ak_flight *flight = ak_find_flight(world, shot_id);
    if (!flight) return ak_leave(world, AIM_BAD_HANDLE);
    bool hit = outcome == AIM_HIT;
    end_by_report(world, flight,
                  (aim_ending){.outcome = outcome,
                               .direct = hit,
                               .damage = hit ? flight->damage : 0,
                               .gap = ak_max(gap, 0)});
    AK_RECORD(&world->recorder, AK_R_REPORT, .id = shot_id, .flag = outcome, .number = gap);
    return ak_leave(world, AIM_OK);
}

aim_status aim_shot_report_damage(aim_world *world, uint64_t shot_id, bool direct, double damage) {
    aim_status status = ak_enter(world, __func__);
    if (status != AIM_OK) return status;
    if (!ak_sane_size(damage))
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the damage must be finite and not negative");
    ak_flight *flight = ak_find_flight(world, shot_id);
    if (!flight) return ak_leave(world, AIM_BAD_HANDLE);
    end_by_report(world, flight,
                  (aim_ending){.outcome = damage > 0 ? AIM_HIT : AIM_MISS,
                               .direct = direct,
                               .damage = damage});
    AK_RECORD(&world->recorder, AK_R_REPORT_DAMAGE, .id = shot_id, .flag = direct,
              .number = damage);
    return ak_leave(world, AIM_OK);
}

/* ---- Shots that never end ------------------------------------------------------------------- */

static double overdue_at(const ak_flight *flight) {
    static const double grace = 10; /* seconds after its lifetime, for a late report or packet */
    return flight->launch + flight->judged.trajectory.lifetime + grace;
}

/* A shot that the host referees leaves its target's `incoming` once it is well past its aim point,
 * though the host may still report it. */
double ak_next_due_at(const ak_flight *flight) {
    static const double flights = 1.5, grace = 0.5; /* `grace` is in seconds, for a late report. */
    if (!flight->open || !flight->by_host || flight->source.damage == 0) return overdue_at(flight);
    return flight->launch +
           ak_min(flights * flight->judged.arrival, flight->judged.trajectory.lifetime) + grace;
}

/* One long tick can make a shot overdue before the host has had a chance to fly it. A target that
 * has been seen since the launch shows that there was an earlier tick. */
static bool was_left_unflown(aim_world *world, const ak_flight *flight) {
    const ak_body *target = ak_target_of_flight(world, flight);
    return !flight->stopped && flight->flown + (flight->time - flight->launch) <= 0 && target &&
           target->to.time > flight->launch;
}

void ak_void_overdue_shots(aim_world *world) {
    ak_world_state *state = &world->state;
    state->next_overdue = INFINITY;
    for (uint32_t i = 0; i < state->flights.shots.count; i++) {
        ak_flight *flight = ak_flight_at(&state->flights, i);
        if (ak_flight_lives(world, flight) && state->now > overdue_at(flight)) {
            if (world->host.def.flies_shots && was_left_unflown(world, flight))
                ak_world_warn(world, "the world has flies_shots, so call aim_world_fly every tick");
            flight->stopped = true;
            if (flight->open) ak_void_shot(world, flight);
        }
        if (!ak_flight_lives(world, flight)) continue;
        if (state->now > ak_next_due_at(flight)) ak_drop_incoming(world, flight);
        state->next_overdue = ak_min(state->next_overdue, ak_next_due_at(flight));
    }
}
