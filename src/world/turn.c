/* One shooter's turn at one target. */
#include "world/turn.h"

#include <string.h>

#include "aim/lead.h"
#include "math/random.h"
#include "world/allies.h"
#include "world/reloading.h"
#include "world/symptoms.h"

static bool turn_has_ally_in_line(void *user, const ak_aim *aim) {
    ak_turn *turn = user;
    return ak_ally_in_line(turn->world, turn->shooter, &turn->call.situation, aim);
}

void ak_turn_begin(ak_turn *turn, aim_world *world, ak_shooter *shooter, aim_target target,
                   const aim_pose *pose, const aim_weapon *weapon) {
    ak_fight *fight = &world->fight;
    ak_situation *s = &turn->call.situation;
    if (world->recorder.pose_use == AK_POSE_UNUSED) world->recorder.pose_use = AK_POSE_POSITION;
    turn->world = world;
    turn->shooter = shooter;
    turn->script = ak_find_script(world, shooter->behaviour);
    ak_bind_level(&turn->bound, world, target, &s->gun);
    ak_gun_init(&s->gun, weapon, pose->position, pose->velocity, fight->up);
    s->weapon = weapon;
    s->from = pose->position;
    s->velocity = pose->velocity;
    s->target = ((ak_target_entry *)ak_pool_find(&fight->targets, target.id))->state;
    s->target_id = target.id;
    s->level = &turn->bound.level;
    s->allies = (ak_allies){turn, turn_has_ally_in_line};
    s->dial = &shooter->dial;
    s->game_numbers = &fight->numbers;
    s->shooter_numbers = &shooter->numbers;
    s->shared = &fight->shared;
    s->allocator = ak_allocator(world);
    s->now = fight->now;
    s->hidden_for = 0;
    s->shooter_key = shooter->key;
    s->tag = NULL;
    s->round = 1;
    s->pellets = pose->pellets > 1 ? pose->pellets : 1;
    s->visible = !pose->hidden;
    s->current = true;
    s->preview = false;
    s->side_on = fight->side_on;
    ak_effects_clear(&turn->call.effects);
}

void ak_turn_key(ak_turn *turn, uint64_t key) {
    turn->call.situation.volley_key = key | 1;
    turn->call.situation.key = key;
}

void ak_turn_begin_volley(ak_turn *turn, bool remembers, bool continues, bool preview) {
    ak_engagements *all = &turn->shooter->engagements;
    ak_situation *s = &turn->call.situation;
    ak_recall recall = {s->now, turn->shooter->forget_after, remembers};
    const ak_engagement *going_on = ak_engagement_going_on(all, s->target_id, recall);
    uint64_t so_far = going_on ? going_on->index : 0;
    bool counts = !continues || so_far == 0;
    s->engaged_for = going_on ? s->now - going_on->began : 0;
    s->index = so_far + counts;
    s->total = all->total + counts;
    s->volley_key = ak_key(s->shooter_key, s->total) | 1;
    s->preview = preview;
    turn->world->recorder.pose_use = AK_POSE_ALL;
    if (preview) return;
    if (going_on != &all->present) ak_engage(all, s->allocator, s->target_id, recall);
    all->present.index = s->index;
    all->present.last_fired = s->now;
    all->total = s->total;
}

static void clear_call(ak_call *call) {
    call->plan.verbs = call->parts = 0;
    call->resolved = call->cancelled = false;
    call->reason[0] = '\0';
    call->mark_count = 0;
    ak_effects_clear(&call->effects);
}

static void explain_notes(aim_explanation *explanation, const ak_call *call, aim_status fault) {
    if (fault != AIM_OK) explanation->stages[explanation->count - 1].status = fault;
    memcpy(explanation->reason, call->reason, strlen(call->reason) + 1);
    explanation->claim = call->effects.claim_refused ? AIM_CLAIM_REFUSED : AIM_CLAIM_NONE;
    if (call->effects.claim_count > 0) explanation->claim = AIM_CLAIM_GRANTED;
    explanation->mark_count = call->mark_count;
    for (int i = 0; i < call->mark_count; i++) explanation->marks[i] = call->marks[i];
}

/* With no behaviour, or one that fails, the plan is a plain full lead. */
static aim_status decide(ak_turn *turn, aim_explanation *explanation) {
    ak_call *call = &turn->call;
    clear_call(call);
    aim_status status =
        turn->script ? ak_script_aim(turn->script, &turn->shooter->self, call) : AIM_OK;
    if (!turn->script || status != AIM_OK) {
        clear_call(call);
        ak_plan_lead(&call->plan, 1, 1);
    }
    if (!call->resolved || explanation)
        ak_plan_resolve(&call->plan, &call->situation, &call->decision, explanation);
    if (explanation) explain_notes(explanation, call, status);
    return status;
}

static void add_caveat(aim_shot *shot, aim_status caveat) {
    if (caveat == AIM_OK) return;
    shot->status = caveat;
    shot->caveats |= AIM_CAVEAT(caveat);
}

void ak_turn_commit(ak_turn *turn) {
    const ak_effects *effects = &turn->call.effects;
    const ak_situation *s = &turn->call.situation;
    if (effects->claim_count + effects->write_count == 0) return;
    if (!ak_effects_commit(effects, &s->target->claims, s->allocator))
        ak_report_no_memory(turn->world, "a script's claim or shared number");
}

static void commit_shot(ak_turn *turn, ak_sender *sender) {
    ak_call *call = &turn->call;
    const ak_situation *s = &call->situation;
    const ak_ruling *ruling = &call->decision.ruling;
    *sender = (ak_sender){ak_pool_id(&turn->world->fight.shooters, turn->shooter->self.slot - 1),
                          s->target_id, turn->shooter->self_serial, call->parts, .tag = s->tag};
    if (ruling->ticket.counted)
        sender->ticket = ak_dials_commit(&s->target->dials, &turn->shooter->dial, ruling);
    if (ak_plan_means_to_hit(&call->plan, s, &call->decision)) sender->damage = s->weapon->damage;
    ak_add_incoming(s->target, sender->damage);
}

void ak_turn_aim(ak_turn *turn, int pellet, aim_explanation *explanation, aim_shot *shot,
                 ak_sender *sender) {
    ak_call *call = &turn->call;
    ak_situation *s = &call->situation;
    s->pellet = pellet;
    s->key = ak_key(s->volley_key, (uint64_t)pellet);
    aim_status fault = decide(turn, explanation);
    ak_describe_shot(&s->gun, &call->decision.aim, shot);
    add_caveat(shot, call->decision.caveat);
    add_caveat(shot, fault);
    if (ak_plan_has(&call->plan, AK_SPARE) && s->target->pace.exceeded) {
        ak_warn_of(turn->world,
                   "shot:spare() guarantees nothing for a target that has been seen to "
                   "exceed its max_speed; that must include its jumps and falls");
    }
    shot->fire = !ak_plan_has(&call->plan, AK_HOLD);
    shot->target.id = s->target_id;
    shot->tag = ak_name_or_empty(s->tag);
    shot->index = (int)(s->index < INT32_MAX ? s->index : INT32_MAX);
    shot->round = s->round;
    if (s->preview) return;
    ak_turn_commit(turn);
    if (shot->fire) commit_shot(turn, sender);
}

bool ak_turn_has_sight(const ak_turn *turn) {
    const ak_situation *s = &turn->call.situation;
    if (!s->level->ray_cast) return true;
    aim_vec3 at = ak_target_motion(s).position;
    double clear = s->level->ray_cast(s->level->user, s->from, at);
    return (1 - clear) * ak_distance(s->from, at) <= s->target->radius;
}
