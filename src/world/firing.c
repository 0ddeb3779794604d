/* One shot, from the host's call to its launch. */
#include "math/random.h"
#include "world/level.h"

/* The engagement as it would be with this shot in it. */
static ak_engagement next_engagement(const ak_shooter *shooter, aim_target target, double now,
                                     int pellet) {
    ak_engagement next = shooter->engagement;
    bool fresh = next.target != target.id || now - next.last_fired > shooter->def.forget_after;
    if (fresh) next = (ak_engagement){target.id, 0, next.total, now, now};
    if (fresh || pellet <= 1) {
        next.index++;
        next.total++;
    }
    next.last_fired = now;
    return next;
}

static void describe_situation(ak_situation *s, aim_world *world, const ak_shooter *shooter,
                               const ak_engagement *engagement, const aim_pose *pose) {
    ak_gun_init(&s->gun, &shooter->def.weapon, pose->position, pose->velocity, world->fight.up);
    s->weapon = &shooter->def.weapon;
    s->from = pose->position;
    s->velocity = pose->velocity;
    s->side_on = world->fight.side_on;
    s->dial = &shooter->dial;
    s->game_numbers = &world->fight.numbers;
    s->shooter_numbers = &shooter->numbers;
    s->allocator = ak_allocator(world);
    s->now = world->fight.now;
    s->engaged_for = s->now - engagement->began;
    s->index = engagement->index;
    s->total = engagement->total;
    s->pellet = pose->pellet > 1 ? pose->pellet : 1;
    s->pellets = pose->pellets > 1 ? pose->pellets : 1;
    s->shooter_key = shooter->key;
    s->volley_key = ak_key(shooter->key, engagement->total) | 1;
    s->key = ak_key(s->volley_key, (uint64_t)s->pellet);
    s->visible = !pose->hidden;
}

static void clear_call(ak_call *call) {
    call->plan.verbs = call->parts = 0;
    call->resolved = call->claimed = false;
}

/* With no behaviour, or one that fails, the plan is a plain full lead. */
static aim_status decide(aim_world *world, ak_shooter *shooter, ak_call *call,
                         aim_explanation *explanation) {
    ak_script *script = ak_find_script(world, shooter->def.behaviour);
    clear_call(call);
    aim_status status = script ? ak_script_aim(script, &shooter->self, call) : AIM_OK;
    if (!script || status != AIM_OK) {
        clear_call(call);
        call->decision = (ak_decision){0};
        ak_plan_lead(&call->plan, 1, 1);
    }
    if (!call->resolved || explanation)
        ak_plan_resolve(&call->plan, &call->situation, &call->decision, explanation);
    if (explanation && status != AIM_OK)
        explanation->stages[explanation->count - 1].status = status;
    return status;
}

static void add_caveat(aim_shot *shot, aim_status caveat) {
    if (caveat == AIM_OK) return;
    shot->status = caveat;
    shot->caveats |= AIM_CAVEAT(caveat);
}

/* Returns its id. */
static uint64_t launch_shot(aim_world *world, aim_shooter handle, ak_shooter *shooter,
                            uint32_t target_index, const ak_call *call, const aim_shot *shot) {
    ak_target_entry *target = ak_pool_at(&world->fight.targets, target_index);
    const ak_ruling *ruling = &call->decision.ruling;
    ak_ticket ticket = {0};
    if (ruling->ticket.counted) {
        ticket = ak_dials_commit(&target->state->dials, &shooter->dial, ruling);
        ticket.target = target_index;
    }
    shooter->stats.fired++;
    shooter->stats.in_flight++;
    ak_live_shot *live = ak_referee_add(&target->referee);
    live->serial = ++world->fight.shots_fired;
    live->launch = world->fight.now + shooter->def.weapon.windup;
    live->judged.arrival = shot->flight_time;
    live->judged.radius = ak_hit_radius(&call->situation);
    live->closest = AIM_HUGE;
    live->by_host = shooter->def.host_referees;
    live->ended = false;
    live->judged.flight = ak_flight_of(&shooter->def.weapon, shot);
    live->sender = (ak_sender){handle.id, shooter->self_serial, call->parts, ticket};
    world->fight.next_overdue = ak_min(world->fight.next_overdue, ak_overdue_at(live));
    return (uint64_t)target_index << AK_SERIAL_BITS | live->serial;
}

static aim_status check_shot(aim_world *world, const ak_target_entry *target,
                             const aim_pose *pose) {
    if (target->state->tracker.stored == 0) {
        return ak_refuse(world, AIM_NOT_OBSERVED,
                         "the target has no position yet; call aim_target_observe");
    }
    if (!ak_sane_vec(pose->position) || !ak_sane_vec(pose->velocity)) {
        return ak_refuse(world, AIM_BAD_ARGUMENT, "pose.position and pose.velocity must be finite");
    }
    if (pose->pellet < 0 || pose->pellets < 0 ||
        (pose->pellet > 1 && pose->pellet > pose->pellets)) {
        return ak_refuse(world, AIM_BAD_ARGUMENT, "pose.pellet must be from 1 to pose.pellets");
    }
    return AIM_OK;
}

static aim_shot take_shot(aim_world *world, aim_shooter shooter_handle, aim_target target_handle,
                          const aim_pose *pose, bool preview) {
    ak_shooter *shooter = NULL;
    if (pose->explain) pose->explain->count = 0;
    aim_status status = ak_enter_shooter(world, preview ? "aim_shooter_aim" : "aim_shooter_fire",
                                         shooter_handle, &shooter);
    if (status != AIM_OK) return ak_shot_refused(status);
    ak_fight *fight = &world->fight;
    ak_target_entry *target = ak_pool_find(&fight->targets, target_handle.id);
    if (!target) return ak_shot_refused(ak_refuse_handle(world, "target", target_handle.id));
    status = check_shot(world, target, pose);
    if (status != AIM_OK) return ak_shot_refused(status);
    if (!preview && !ak_referee_make_room(&target->referee, ak_allocator(world))) {
        return ak_shot_refused(ak_refuse_no_memory(world));
    }

    ak_engagement engagement = next_engagement(shooter, target_handle, fight->now, pose->pellet);
    ak_call call;
    ak_bound_level bound;
    ak_bind_level(&bound, world, target_handle, &call.situation.gun);
    describe_situation(&call.situation, world, shooter, &engagement, pose);
    call.situation.target = target->state;
    call.situation.level = &bound.level;
    call.situation.preview = preview;
    aim_status fault = decide(world, shooter, &call, pose->explain);

    aim_shot shot = ak_shot_of(&call.situation.gun, &call.decision.aim);
    add_caveat(&shot, call.decision.caveat);
    add_caveat(&shot, fault);
    shot.fire = !ak_plan_has(&call.plan, AK_HOLD);
    if (!preview) {
        shooter->engagement = engagement;
        if (call.claimed) target->state->claim = (ak_claim){fight->now, call.situation.volley_key};
    }
    if (!preview && shot.fire) {
        shot.id =
            launch_shot(world, shooter_handle, shooter, (uint32_t)target_handle.id, &call, &shot);
    }
    ak_leave(world, AIM_OK);
    return shot;
}

aim_shot aim_shooter_fire(aim_world *world, aim_shooter shooter, aim_target target, aim_pose pose) {
    return take_shot(world, shooter, target, &pose, false);
}

aim_shot aim_shooter_aim(aim_world *world, aim_shooter shooter, aim_target target, aim_pose pose) {
    return take_shot(world, shooter, target, &pose, true);
}
