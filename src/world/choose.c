/* Whom a shooter attacks: the target that its script's :choose() scores highest, or else the
 * nearest target in sight. */
#include "aim/cover.h"
#include "aim/lead.h"
#include "math/random.h"
#include "world/shots.h"

/* Range is checked on every tick, so an unobserved target is carried forward without a ray cast. */
bool ak_is_in_range(ak_target *target, const ak_shooter *shooter, const aim_pose *pose,
                    double now) {
    aim_tracker *tracker = &target->tracker;
    aim_vec3 at = ak_tracker_newest(tracker)->position;
    if (tracker->observed < now) at = aim_tracker_motion(tracker, now).position;
    const ak_shape *shape = &target->body.shape;
    aim_vec3 offset = ak_shape_offset(shape, ak_sub(pose->position, at));
    double reach = shooter->range + ak_shape_reach(shape, shape->radius);
    return ak_dot(offset, offset) <= reach * reach;
}

uint64_t ak_next_decision_key(ak_shooter *shooter) {
    return ak_key(ak_key(~shooter->key, AK_STREAM_DECISION), shooter->decisions++);
}

typedef struct candidate {
    aim_target target;
    bool in_sight; /* Left false under :choose(), since the script then weighs sight itself. */
    bool current;  /* This is the target that the shooter already has. */
    double score;
    uint64_t serial;
} candidate;

/* A target in sight wins, then the higher score, then the current target, then the older. */
static bool is_better(const candidate *a, const candidate *b) {
    if (!b->target.id) return true;
    if (a->in_sight != b->in_sight) return a->in_sight;
    if (a->score != b->score) return a->score > b->score;
    return a->current != b->current ? a->current : a->serial < b->serial;
}

/* A search for one shooter's best target. */
typedef struct target_search {
    aim_world *world;
    ak_shooter *shooter;
    const aim_pose *pose;
    bool by_script;
    uint64_t key; /* The seed of the script's random draws. */
    candidate best;
    uint32_t visited, considered; /* How many targets there are, and how many were scored. */
} target_search;

/* Whether the barrel's stops let it point along a plain lead. A script may choose a lob's arc, so a
 * barrel that cannot come down to level is tried on the high arc too. */
static bool can_bear(const target_search *c, aim_target target, aim_weapon weapon) {
    const ak_barrel *barrel = &c->shooter->barrel;
    if (ak_barrel_bears(barrel, ak_plain_lead(c->world, c->shooter, target, c->pose, &weapon)))
        return true;
    if (barrel->turret.pitch.min <= 0 || !c->shooter->behaviour.id) return false;
    weapon.arc = AIM_ARC_HIGH;
    return ak_barrel_bears(barrel, ak_plain_lead(c->world, c->shooter, target, c->pose, &weapon));
}

/* Scores a target, and keeps it if it is the best so far. A score of NaN rules the target out. */
static aim_status consider(target_search *c, aim_target target) {
    ak_request request;
    ak_shot_context *ctx = &request.call.context;
    const aim_weapon *weapon = ak_weapon_for(c->world, c->shooter, NULL);
    c->considered++;
    if (c->shooter->turns && ak_barrel_has_stops(&c->shooter->barrel) &&
        !can_bear(c, target, *weapon))
        return AIM_OK;
    ak_request_begin(&request, c->world, c->shooter, target, c->pose, weapon);
    ctx->visible = ctx->visible && ak_target_in_sight(ctx);
    ctx->current = target.id == c->shooter->target.id;
    candidate rival = {target, !c->by_script && ctx->visible, ctx->current, 0,
                       ctx->target->body.serial};
    if (c->by_script) {
        const ak_engagement *last = ak_engagement_with(c->shooter, target.id, true);
        ak_request_set_visible(&request, ctx->visible, last ? last->seen_at : AK_NEVER);
        c->world->recorder.pose_use = AK_POSE_ALL; /* target.reachable needs the velocity. */
        ak_request_seed(&request, ak_key(c->key, target.id));
        aim_status status =
            ak_script_choose(request.script, &c->shooter->self, &request.call, &rival.score);
        if (status != AIM_OK) return status;
        ak_request_commit(&request);
    } else {
        rival.score = -ak_target_distance(ctx);
    }
    if (!isnan(rival.score) && is_better(&rival, &c->best)) c->best = rival;
    return AIM_OK;
}

/* Considers every target of another team that is not lost. It stops at the script's first fault. */
static aim_status search_targets(target_search *c) {
    const ak_pool *targets = &c->world->state.targets;
    c->best.target.id = 0;
    for (uint32_t i = ak_pool_first(targets); i < targets->slots.count;
         i = ak_pool_next(targets, i)) {
        const ak_target_entry *entry = ak_pool_at(targets, i);
        aim_target target = {ak_pool_id(targets, i)};
        c->visited++;
        if (entry->target->team == c->shooter->team) continue;
        if (target.id == c->shooter->body.id || ak_is_lost(c->world, c->shooter, target, c->pose))
            continue;
        aim_status status = consider(c, target);
        if (status != AIM_OK) return status;
    }
    return AIM_OK;
}

/* Sets the shooter's target, and returns AIM_OK or AIM_SCRIPT_ERROR. */
static aim_status choose_target(target_search *c) {
    ak_shooter *shooter = c->shooter;
    aim_target given = c->pose->target;
    if (given.id) {
        shooter->target.id = ak_is_lost(c->world, shooter, given, c->pose) ? 0 : given.id;
        return AIM_OK;
    }
    const ak_script *script = ak_find_script(c->world, shooter->behaviour);
    c->by_script = script && ak_script_has(script, AK_CHOOSE);
    if (c->by_script) c->key = ak_next_decision_key(shooter);
    aim_status status = search_targets(c);
    c->by_script = false;
    if (status != AIM_OK) search_targets(c);
    shooter->target = c->best.target;
    return status;
}

/* Each shooter's turns come at fixed times of the clock, set off from the others' by its key. So
 * idle shooters share the ticks out evenly, whatever the length of a tick. */
static double next_turn_to_look(const ak_shooter *shooter, double now) {
    static const double interval = 0.2; /* seconds: about a person's reaction time */
    double offset = ak_draw(shooter->key, 0);
    return (floor(now / interval - offset) + 1 + offset) * interval;
}

aim_status ak_look_for_target(aim_world *world, ak_shooter *shooter, const aim_pose *pose) {
    /* Checking the teams and ranges of so few targets costs next to nothing. */
    static const uint32_t few = 8;
    if (!pose->target.id && world->state.now < shooter->next_look) {
        shooter->target.id = 0;
        return AIM_OK;
    }
    target_search c = {world, shooter, pose, .key = 0};
    aim_status status = choose_target(&c);
    bool rests = !shooter->target.id && (c.considered > 0 || c.visited > few);
    shooter->next_look = rests ? next_turn_to_look(shooter, world->state.now) : AK_NEVER;
    return status;
}

aim_target aim_shooter_choose(aim_world *world, aim_shooter shooter, aim_pose pose) {
    ak_shooter *found = NULL;
    if (ak_enter_shooter(world, __func__, shooter, &found) != AIM_OK ||
        ak_check_pose(world, &pose) != AIM_OK)
        return (aim_target){0};
    aim_target attacked = found->target;
    ak_mount_barrel(found, pose.forward);
    choose_target(&(target_search){world, found, &pose, .key = 0});
    aim_target chosen = found->target;
    if (found->attack.active) found->target = attacked; /* An attack keeps its target. */
    AK_RECORD(&world->recorder, AK_R_CHOOSE, .shooter = shooter, .pose = pose);
    ak_leave(world, AIM_OK);
    return chosen;
}
