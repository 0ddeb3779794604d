/* Aiming one shot. decide_aim is where the aim is decided: the script's :aim() fills in a plan, and
 * aim/plan.c resolves it. fire.c and act.c both come here for each pellet. */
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

void ak_note_turning_away(ak_shooter *shooter, aim_target next, double now) {
    ak_engagement *last = &shooter->engagement;
    if (last->target != next.id && engagement_goes_on(shooter, last, now)) last->kept_at = now;
}

/* ---- The bodies near a shot ----------------------------------------------------------------- */

typedef struct bystander_search {
    const ak_request *request;
    const ak_body_search *search;
} bystander_search;

static bool offer_bystander(void *user, aim_target body) {
    const bystander_search *b = user;
    const ak_request *request = b->request;
    const ak_shot_context *ctx = &request->call.context;
    if (body.id == request->shooter->body.id || body.id == ctx->target_id) return false;
    ak_level_callbacks callbacks;
    ak_bind_callbacks(&callbacks, request->world, body, &ctx->gun);
    ak_shot_context at_body = *ctx;
    at_body.level = &callbacks.level;
    at_body.target = ak_find_target(request->world, body);
    return b->search->accepts(b->search->user, &at_body);
}

static bool find_bystander(void *user, const ak_body_search *search) {
    const ak_request *request = user;
    bystander_search b = {request, search};
    return ak_find_body(request->world, search,
                        &(ak_body_visitor){request->shooter->team, &b, offer_bystander});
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
    ctx->barrel = &shooter->direction;
    ctx->has_turret = shooter->turns;
    ctx->target = ak_find_target(world, target);
    ctx->target_id = target.id;
    ctx->level = &request->callbacks.level;
    ctx->bystanders = (ak_bystanders){request, find_bystander};
    ctx->own_body = ak_find_target(world, shooter->body);
    ctx->accuracy = &shooter->accuracy;
    ctx->game_numbers = &state->numbers;
    ctx->shooter_numbers = &shooter->numbers;
    ctx->shared = &state->shared;
    ctx->allocator = ak_allocator(world);
    ctx->now = state->now;
    ctx->hidden_for = 0;
    ctx->shooter_key = shooter->key;
    ctx->tag = NULL;
    ctx->round = ctx->generation = 1;
    ctx->family = 0;
    ctx->kept_gap = NULL;
    ctx->pellets = pose->pellets > 1 ? pose->pellets : 1;
    ctx->visible = !pose->hidden;
    ctx->current = true;
    ctx->preview = false;
    ctx->side_on = state->side_on;
    ctx->flies_shots = world->host.def.flies_shots;
    ak_pending_clear(&request->call.pending);
}

void ak_request_seed(ak_request *request, uint64_t key) {
    request->call.context.volley_key = key | 1; /* Never 0, which marks an unused claim. */
    request->call.context.key = key;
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
    static const char no_way[] = "no lead has a way that is open and safe";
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
    if (call->decision.has_no_way && !ak_plan_has(&call->plan, AK_HOLD))
        memcpy(call->reason, no_way, sizeof no_way);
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
    *source = (ak_shot_source){ak_handle_of_shooter(request->shooter).id,
                               ctx->target_id,
                               request->shooter->self_serial,
                               call->children,
                               .tag = ctx->tag,
                               .guidance = ak_plan_guidance(&call->plan, ctx, &call->decision)};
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
    shot->fire = !ak_plan_holds(&call->plan, &call->decision);
    shot->target.id = ctx->target_id;
    shot->tag = ak_name_or_empty(ctx->tag);
    shot->index = (int)(ctx->index < INT32_MAX ? ctx->index : INT32_MAX);
    shot->round = ctx->round;
    if (ctx->preview) return;
    ak_request_commit(request);
    if (!shot->fire) return;
    commit_shot(request, source);
    if (pellet == 1) ak_keep_for_drawing(request->world, request->shooter, call, shot->origin);
    shot->kind = ak_kind_of(&source->guidance);
}

aim_vec3 ak_plain_lead(aim_world *world, ak_shooter *shooter, aim_target target,
                       const aim_pose *pose, const aim_weapon *weapon) {
    ak_request request;
    ak_course course;
    ak_aim aim;
    ak_request_begin(&request, world, shooter, target, pose, weapon);
    world->recorder.pose_use = AK_POSE_ALL;
    request.callbacks.level.ray_cast = NULL;
    ak_true_course(&request.call.context, &course);
    ak_lead(&request.call.context, &course, 1, &aim);
    return ak_aim_finite(&aim) ? aim.direction : shooter->direction;
}
