/* One shot, from its aim to its end. decide_aim is where the aim is decided: the script's :aim()
 * fills in a plan, and aim/plan.c resolves it. aim_shooter_fire is here; aim_shooter_act, in act.c,
 * takes the same steps for each pellet of a volley. */
#include "world/shots.h"

#include <string.h>

#include "aim/lead.h"
#include "math/random.h"

/* ---- Engagements ---------------------------------------------------------------------------- */

enum { MOST_EARLIER_ENGAGEMENTS = 32 };

const ak_engagement *ak_engagement_with(const ak_shooter *shooter, uint64_t target,
                                        bool remembers) {
    if (shooter->engagement.target == target) return &shooter->engagement;
    const ak_engagement *earlier = shooter->earlier_engagements.items;
    for (uint32_t i = 0; remembers && i < shooter->earlier_engagements.count; i++) {
        if (earlier[i].target == target) return &earlier[i];
    }
    return NULL;
}

/* Whether a volley now would be part of this engagement, which may be NULL. */
static bool engagement_goes_on(const ak_shooter *shooter, const ak_engagement *engagement,
                               double now) {
    return engagement && engagement->index > 0 &&
           now - engagement->kept_at <= shooter->forget_after;
}

/* Drops the earlier engagements that have lapsed, the one with `resumed_target`, and the oldest if
 * the list is full. */
static void prune_engagements(ak_shooter *shooter, uint64_t resumed_target, double now) {
    ak_array *earlier = &shooter->earlier_engagements;
    ak_engagement *items = earlier->items;
    uint32_t kept = 0;
    for (uint32_t i = earlier->count >= MOST_EARLIER_ENGAGEMENTS; i < earlier->count; i++) {
        double since = now - ak_max(items[i].kept_at, items[i].seen_at);
        if (items[i].target != resumed_target && since <= shooter->forget_after)
            items[kept++] = items[i];
    }
    earlier->count = kept;
}

void ak_engage(aim_world *world, ak_shooter *shooter, uint64_t target, bool remembers) {
    double now = world->state.now;
    const ak_engagement *last = ak_engagement_with(shooter, target, remembers);
    ak_engagement next = {target, 0, now, now, last ? last->seen_at : AK_NEVER};
    if (engagement_goes_on(shooter, last, now)) next = *last;
    if (shooter->engagement.target != target && shooter->engagement.target != 0) {
        prune_engagements(shooter, target, now);
        ak_array *earlier = &shooter->earlier_engagements;
        ak_engagement *kept =
            remembers ? ak_array_push(earlier, ak_allocator(world), sizeof *kept) : NULL;
        if (kept) *kept = shooter->engagement;
    }
    shooter->engagement = next;
}

/* ---- Allies in the line of fire ------------------------------------------------------------- */

/* Whether the shot would touch the context's target, an ally, before it gets to its aim point. */
static bool is_in_line(const ak_shot_context *at_ally, const ak_aim *aim) {
    const ak_gun *gun = &at_ally->gun;
    ak_course course;
    ak_true_course(at_ally, &course);
    ak_fit_to_level(at_ally, &course, gun->weapon->windup + aim->time);
    if (gun->weapon->hitscan) {
        aim_vec3 ally = ak_course_at(&course, gun->weapon->windup).position;
        if (ak_dot(ak_sub(ally, aim->point), aim->direction) > 0) return false;
    }
    ak_encounter encounter = {gun, &course, ak_target_stem(at_ally), aim->time};
    return ak_comes_within(&encounter, aim, ak_hit_radius(at_ally));
}

/* A question of shot.ally_in_line. */
typedef struct line_of_fire {
    const ak_request *request;
    const ak_aim *aim;
} line_of_fire;

static bool is_ally_in_line(void *user, aim_target ally) {
    const line_of_fire *line = user;
    const ak_request *request = line->request;
    const ak_shot_context *ctx = &request->call.context;
    if (ally.id == request->shooter->body.id || ally.id == ctx->target_id) return false;
    ak_level_callbacks callbacks;
    ak_bind_callbacks(&callbacks, request->world, ally, &ctx->gun);
    ak_shot_context at_ally = *ctx;
    at_ally.level = &callbacks.level;
    at_ally.target = ak_find_target(request->world, ally);
    return is_in_line(&at_ally, line->aim);
}

/* Answers shot.ally_in_line for the request that `user` points to. */
static bool has_ally_in_line(void *user, const ak_aim *aim) {
    const ak_request *request = user;
    line_of_fire line = {request, aim};
    ak_body_search search = {&request->call.context.gun, aim, request->shooter->team, &line,
                             is_ally_in_line};
    return ak_find_body(request->world, &search);
}

/* ---- Requests to a script ------------------------------------------------------------------- */

void ak_request_begin(ak_request *request, aim_world *world, ak_shooter *shooter, aim_target target,
                      const aim_pose *pose, const aim_weapon *weapon) {
    ak_world_state *state = &world->state;
    ak_shot_context *ctx = &request->call.context;
    if (world->recorder.pose_use == AK_POSE_UNUSED) world->recorder.pose_use = AK_POSE_POSITION;
    request->world = world;
    request->shooter = shooter;
    request->script = ak_find_script(world, shooter->behaviour);
    ak_bind_callbacks(&request->callbacks, world, target, &ctx->gun);
    ak_gun_init(&ctx->gun, weapon, pose->position, pose->velocity, state->up);
    ctx->weapon = weapon;
    ctx->from = pose->position;
    ctx->velocity = pose->velocity;
    ctx->target = ak_find_target(world, target);
    ctx->target_id = target.id;
    ctx->level = &request->callbacks.level;
    ctx->allies = (ak_allies){request, has_ally_in_line};
    ctx->accuracy = &shooter->accuracy;
    ctx->game_numbers = &state->numbers;
    ctx->shooter_numbers = &shooter->numbers;
    ctx->shared = &state->shared;
    ctx->allocator = ak_allocator(world);
    ctx->now = state->now;
    ctx->hidden_for = 0;
    ctx->shooter_key = shooter->key;
    ctx->tag = NULL;
    ctx->round = 1;
    ctx->pellets = pose->pellets > 1 ? pose->pellets : 1;
    ctx->visible = !pose->hidden;
    ctx->current = true;
    ctx->preview = false;
    ctx->side_on = state->side_on;
    ak_pending_clear(&request->call.pending);
}

void ak_request_seed(ak_request *request, uint64_t key) {
    request->call.context.volley_key = key | 1; /* Never 0, which marks an unused claim. */
    request->call.context.key = key;
}

/* A wall that is within a radius of the target's centre does not hide the target. */
bool ak_can_see_target(const ak_request *request) {
    const ak_shot_context *ctx = &request->call.context;
    if (!ctx->level->ray_cast) return true;
    aim_vec3 at = ak_target_motion(ctx).position;
    double clear = ctx->level->ray_cast(ctx->level->user, ctx->from, at);
    return (1 - clear) * ak_distance(ctx->from, at) <= ctx->target->radius;
}

void ak_request_commit(ak_request *request) {
    const ak_pending *pending = &request->call.pending;
    const ak_shot_context *ctx = &request->call.context;
    if (pending->bid_count + pending->write_count == 0) return;
    if (!ak_pending_commit(pending, &ctx->target->claims, ctx->allocator))
        ak_report_no_memory(request->world, "a script's claim or shared number");
}

/* ---- Aiming --------------------------------------------------------------------------------- */

void ak_begin_volley(ak_request *request, bool remembers, bool continues, bool preview) {
    ak_shooter *shooter = request->shooter;
    ak_shot_context *ctx = &request->call.context;
    const ak_engagement *engagement = ak_engagement_with(shooter, ctx->target_id, remembers);
    if (!engagement_goes_on(shooter, engagement, ctx->now)) engagement = NULL;
    uint64_t so_far = engagement ? engagement->index : 0;
    bool is_new_volley = !continues || so_far == 0;
    ctx->engaged_for = engagement ? ctx->now - engagement->began : 0;
    ctx->index = so_far + is_new_volley;
    ctx->total = shooter->volleys + is_new_volley;
    ctx->volley_key = ak_key(ctx->shooter_key, ctx->total) | 1;
    ctx->preview = preview;
    request->world->recorder.pose_use = AK_POSE_ALL;
    if (preview) return;
    if (engagement != &shooter->engagement)
        ak_engage(request->world, shooter, ctx->target_id, remembers);
    shooter->engagement.index = ctx->index;
    shooter->engagement.kept_at = ctx->now;
    shooter->volleys = ctx->total;
}

static void clear_call(ak_call *call) {
    call->plan.verbs = call->children = 0;
    call->resolved = call->cancelled = false;
    call->reason[0] = '\0';
    call->mark_count = 0;
    ak_pending_clear(&call->pending);
}

/* Adds to an explanation what the plan does not hold: the script's fault, its reason for holding
 * fire, its claims and its marks. */
static void explain_call(aim_explanation *explanation, const ak_call *call, aim_status fault) {
    if (fault != AIM_OK) explanation->stages[explanation->count - 1].status = fault;
    memcpy(explanation->reason, call->reason, strlen(call->reason) + 1);
    explanation->claim = call->pending.bid_count > 0 ? AIM_CLAIM_REFUSED : AIM_CLAIM_NONE;
    if (call->pending.won_count > 0) explanation->claim = AIM_CLAIM_GRANTED;
    explanation->mark_count = call->mark_count;
    for (int i = 0; i < call->mark_count; i++) explanation->marks[i] = call->marks[i];
}

/* Runs the script's :aim() and resolves its plan into call.decision. With no behaviour, or if the
 * script fails, the plan is a plain full lead. Returns AIM_OK or AIM_SCRIPT_ERROR. */
static aim_status decide_aim(ak_request *request, aim_explanation *explanation) {
    ak_call *call = &request->call;
    clear_call(call);
    aim_status status =
        request->script ? ak_script_aim(request->script, &request->shooter->self, call) : AIM_OK;
    if (!request->script || status != AIM_OK) {
        clear_call(call);
        ak_plan_lead(&call->plan, 1, 1);
        call->decision.aim = (ak_aim){0}; /* clang-tidy misses that resolving the plan sets this. */
    }
    /* A script that asked about its aim has resolved the plan already, but with no explanation. */
    if (!call->resolved || explanation)
        ak_plan_resolve(&call->plan, &call->context, &call->decision, explanation);
    if (explanation) explain_call(explanation, call, status);
    return status;
}

static void add_caveat(aim_shot *shot, aim_status caveat) {
    if (caveat == AIM_OK) return;
    shot->status = caveat;
    shot->caveats |= AIM_CAVEAT(caveat);
}

/* Counts a shot that will be fired toward shot:accuracy() and its target's `incoming`. */
static void commit_shot(ak_request *request, ak_shot_source *source) {
    ak_call *call = &request->call;
    const ak_shot_context *ctx = &call->context;
    const ak_accuracy_choice *choice = &call->decision.accuracy;
    *source = (ak_shot_source){ak_handle_of_shooter(request->shooter).id, ctx->target_id,
                               request->shooter->self_serial, call->children, .tag = ctx->tag};
    if (choice->odds.counted)
        source->odds =
            ak_accuracy_commit(&ctx->target->accuracy_groups, &request->shooter->accuracy, choice);
    if (ak_plan_means_to_hit(&call->plan, ctx, &call->decision))
        source->damage = ctx->weapon->damage;
    ctx->target->incoming += source->damage;
    ctx->target->incoming_shots += source->damage > 0;
}

void ak_aim_shot(ak_request *request, int pellet, aim_explanation *explanation, aim_shot *shot,
                 ak_shot_source *source) {
    ak_call *call = &request->call;
    ak_shot_context *ctx = &call->context;
    ctx->pellet = pellet;
    ctx->key = ak_key(ctx->volley_key, (uint64_t)pellet);
    aim_status fault = decide_aim(request, explanation);
    ak_describe_shot(&ctx->gun, &call->decision.aim, shot);
    add_caveat(shot, call->decision.caveat);
    add_caveat(shot, fault);
    if (ak_plan_has(&call->plan, AK_SPARE) && ctx->target->speed_check.exceeded) {
        ak_world_warn(request->world,
                      "shot:spare() guarantees nothing for a target that has been seen to "
                      "exceed its max_speed; that must include its jumps and falls");
    }
    shot->fire = !ak_plan_has(&call->plan, AK_HOLD);
    shot->target.id = ctx->target_id;
    shot->tag = ak_name_or_empty(ctx->tag);
    shot->index = (int)(ctx->index < INT32_MAX ? ctx->index : INT32_MAX);
    shot->round = ctx->round;
    if (ctx->preview) return;
    ak_request_commit(request);
    if (shot->fire) commit_shot(request, source);
}

/* ---- Launching ------------------------------------------------------------------------------ */

/* A shot's id has its serial in this many low bits, and its target's index above them. */
enum { SERIAL_BITS = 40 };

static uint64_t id_of_shot(const ak_live_shot *shot) {
    return (uint64_t)(uint32_t)shot->source.target << SERIAL_BITS | shot->serial;
}

void ak_launch_shot(aim_world *world, ak_shooter *shooter, const aim_weapon *weapon,
                    const ak_shot_source *source, double delay, aim_shot *shot) {
    ak_world_state *state = &world->state;
    ak_target_entry *entry = ak_pool_find(&state->targets, source->target);
    shooter->stats.fired++;
    shooter->stats.in_flight++;
    ak_live_shot *live = ak_referee_add(&entry->referee);
    live->serial = ++state->shots_fired;
    live->launch = state->now + delay;
    live->judged.arrival = shot->flight_time;
    live->judged.radius = entry->target->radius + weapon->radius;
    live->closest = AIM_HUGE;
    live->by_host = shooter->host_referees;
    live->ended = false;
    ak_trajectory_init(&live->judged.trajectory, weapon, shot);
    live->source = *source;
    state->next_overdue = ak_min(state->next_overdue, ak_next_due_at(live));
    shot->id = id_of_shot(live);
}

/* Refuses the call in progress unless the target and the pose are fit for a shot. */
static aim_status check_shot(aim_world *world, const ak_target *target, const aim_pose *pose) {
    if (target->tracker.stored == 0) {
        return ak_refuse(world, AIM_NOT_OBSERVED,
                         "the target has no position yet; call aim_target_observe");
    }
    if (pose->pellet < 0 || pose->pellets < 0 ||
        (pose->pellet > 1 && pose->pellet > pose->pellets)) {
        return ak_refuse(world, AIM_BAD_ARGUMENT, "pose.pellet must be from 1 to pose.pellets");
    }
    return ak_check_pose(world, pose);
}

/* A shooter that fires at another target has kept its last one until now. */
static void note_turning_away(ak_shooter *shooter, aim_target next, double now) {
    ak_engagement *last = &shooter->engagement;
    if (last->target != next.id && engagement_goes_on(shooter, last, now)) last->kept_at = now;
}

static aim_shot fire_or_preview(aim_world *world, aim_shooter shooter_handle,
                                aim_target target_handle, const aim_pose *pose, bool preview) {
    ak_shooter *shooter = NULL;
    ak_clear_explanation(pose->explain);
    aim_status status = ak_enter_shooter(world, preview ? "aim_shooter_aim" : "aim_shooter_fire",
                                         shooter_handle, &shooter);
    if (status != AIM_OK) return ak_shot_refused(status);
    ak_target_entry *entry = ak_pool_find(&world->state.targets, target_handle.id);
    if (!entry) return ak_shot_refused(ak_refuse_handle(world, "target", target_handle.id));
    status = check_shot(world, entry->target, pose);
    if (status != AIM_OK) return ak_shot_refused(status);
    if (!preview && !ak_referee_make_room(&entry->referee, ak_allocator(world), 1))
        return ak_shot_refused(ak_refuse_no_memory(world));

    if (!preview) note_turning_away(shooter, target_handle, world->state.now);
    const aim_weapon *weapon = &shooter->weapon;
    ak_request request;
    ak_shot_source source = {0};
    ak_request_begin(&request, world, shooter, target_handle, pose, weapon);
    ak_begin_volley(&request, shooter->remembers, pose->pellet > 1, preview);
    aim_shot shot;
    ak_aim_shot(&request, pose->pellet > 1 ? pose->pellet : 1, pose->explain, &shot, &source);
    if (!preview && !shooter->attack.active) shooter->target = target_handle;
    if (!preview && shot.fire)
        ak_launch_shot(world, shooter, weapon, &source, weapon->windup, &shot);
    if (world->recorder.on && !preview) {
        ak_recorder_add_shot(&world->recorder, shooter_handle, &shot, request.call.reason);
        ak_sight_lines_for_shot(world, shooter_handle, weapon, &shot);
    }
    AK_RECORD(&world->recorder, preview ? AK_R_PREVIEW : AK_R_FIRE, .target = target_handle,
              .shooter = shooter_handle, .pose = *pose);
    ak_leave(world, AIM_OK);
    return shot;
}

aim_shot aim_shooter_fire(aim_world *world, aim_shooter shooter, aim_target target, aim_pose pose) {
    return fire_or_preview(world, shooter, target, &pose, false);
}

aim_shot aim_shooter_aim(aim_world *world, aim_shooter shooter, aim_target target, aim_pose pose) {
    return fire_or_preview(world, shooter, target, &pose, true);
}

/* ---- The end of a shot ---------------------------------------------------------------------- */

/* Takes a shot's damage out of target.incoming. The sum is set to 0 when its last shot ends, so
 * that no rounding error is left in it. */
static void remove_incoming(ak_target *target, double damage) {
    if (damage == 0 || target->incoming_shots == 0) return;
    target->incoming = --target->incoming_shots == 0 ? 0 : ak_max(target->incoming - damage, 0);
}

void ak_settle_shot(aim_world *world, ak_shooter *shooter, const ak_shot_source *source,
                    aim_outcome outcome) {
    ak_target *target = ak_find_target(world, (aim_target){source->target});
    if (target) {
        ak_accuracy_groups_settle(&target->accuracy_groups, source->odds, outcome);
        remove_incoming(target, source->damage);
    }
    if (shooter && source->self_serial == shooter->self_serial)
        ak_accuracy_settle(&shooter->accuracy, source->odds, outcome);
}

static void run_ended(aim_world *world, ak_shooter *shooter, const ak_shot_source *source, bool hit,
                      double gap) {
    const aim_pose nowhere = {.pellets = 1};
    ak_request request;
    ak_request_begin(&request, world, shooter, (aim_target){source->target}, &nowhere,
                     ak_weapon_for(shooter, source->tag));
    /* A volley's key comes from the shooter's key and a count from 1 up. This count goes down from
     * the top, so that the two never give the same draws. */
    ak_request_seed(&request, ak_key(shooter->key, ~(shooter->stats.hits + shooter->stats.misses)));
    request.call.context.tag = source->tag;
    request.call.children = source->children;
    if (ak_script_ended(request.script, &shooter->self, &request.call, hit, gap) == AIM_OK)
        ak_request_commit(&request);
}

static void shot_ended(void *user, const ak_live_shot *shot, aim_outcome outcome, double gap) {
    aim_world *world = user;
    const ak_shot_source *source = &shot->source;
    AK_RECORD(&world->recorder, AK_R_OUTCOME, .id = id_of_shot(shot), .flag = outcome,
              .number = gap);
    ak_shooter *shooter = ak_pool_find(&world->state.shooters, source->shooter);
    ak_settle_shot(world, shooter, source, outcome);
    if (!shooter) return;
    shooter->stats.in_flight--;
    shooter->stats.hits += outcome == AIM_HIT;
    shooter->stats.misses += outcome == AIM_MISS;
    if (source->self_serial != shooter->self_serial || outcome == AIM_VOID) return;
    const ak_script *script = ak_find_script(world, shooter->behaviour);
    if (script && ak_script_has(script, AK_ENDED))
        run_ended(world, shooter, source, outcome == AIM_HIT, gap);
}

static void shot_is_past(void *user, const ak_live_shot *shot) {
    remove_incoming(ak_find_target(user, (aim_target){shot->source.target}), shot->source.damage);
}

ak_outcome_listener ak_world_listener(aim_world *world) {
    return (ak_outcome_listener){world, shot_ended, shot_is_past};
}

aim_status aim_shot_report(aim_world *world, uint64_t shot_id, aim_outcome outcome, double gap) {
    aim_status status = ak_enter(world, __func__);
    if (status != AIM_OK) return status;
    if ((unsigned)outcome > AIM_VOID)
        return ak_refuse(world, AIM_BAD_ARGUMENT, "the outcome is unknown");
    if (!ak_sane(gap)) return ak_refuse(world, AIM_BAD_ARGUMENT, "the gap must be finite");
    ak_target_entry *entry = ak_pool_at(&world->state.targets, (uint32_t)(shot_id >> SERIAL_BITS));
    uint64_t serial = shot_id & ((UINT64_C(1) << SERIAL_BITS) - 1);
    bool found = entry && ak_referee_report(&entry->referee, serial, outcome, ak_max(gap, 0),
                                            ak_world_listener(world));
    if (found)
        AK_RECORD(&world->recorder, AK_R_REPORT, .id = shot_id, .flag = outcome, .number = gap);
    return ak_leave(world, found ? AIM_OK : AIM_BAD_HANDLE);
}
