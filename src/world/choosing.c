/* Whom a shooter attacks. */
#include "world/choosing.h"

#include "aim/lead.h"
#include "aim/streams.h"
#include "world/turn.h"

/* As scripts see it, but with no ray cast: a range is checked on every tick. */
bool ak_is_in_range(aim_world *world, const ak_shooter *shooter, aim_target target,
                    const aim_pose *pose) {
    aim_tracker *tracker =
        &((ak_target_entry *)ak_pool_find(&world->fight.targets, target.id))->state->tracker;
    aim_vec3 at = ak_tracker_newest(tracker)->position;
    if (tracker->observed < world->fight.now)
        at = aim_tracker_motion(tracker, world->fight.now).position;
    aim_vec3 to = ak_sub(at, pose->position);
    return ak_dot(to, to) <= shooter->range * shooter->range;
}

uint64_t ak_next_decision_key(ak_shooter *shooter) {
    return ak_key(ak_key(~shooter->key, AK_STREAM_DECISION), shooter->decisions++);
}

/* Of two, the one in sight wins, then the higher score, the current one, and the older. */
typedef struct candidate {
    aim_target target;
    bool in_sight, current;
    double score;
    uint64_t serial;
} candidate;

static bool is_better(const candidate *a, const candidate *b) {
    if (!b->target.id) return true;
    if (a->in_sight != b->in_sight) return a->in_sight;
    if (a->score != b->score) return a->score > b->score;
    return a->current != b->current ? a->current : a->serial < b->serial;
}

typedef struct contest {
    aim_world *world;
    ak_shooter *shooter;
    const aim_pose *pose;
    bool by_script;
    uint64_t key;
    candidate best;
} contest;

static aim_status consider(contest *c, aim_target target) {
    ak_turn turn;
    ak_situation *s = &turn.call.situation;
    ak_turn_begin(&turn, c->world, c->shooter, target, c->pose, &c->shooter->weapon);
    s->visible = s->visible && ak_turn_has_sight(&turn);
    s->current = target.id == c->shooter->target.id;
    candidate entrant = {target, !c->by_script && s->visible, s->current, 0, s->target->serial};
    if (c->by_script) {
        const ak_engagement *last = ak_engagement_with(&c->shooter->engagements, target.id, true);
        s->hidden_for = ak_hidden_for(s, last ? last->seen_at : AK_NEVER);
        ak_turn_key(&turn, ak_key(c->key, target.id));
        aim_status status =
            ak_script_choose(turn.script, &c->shooter->self, &turn.call, &entrant.score);
        if (status != AIM_OK) return status;
        ak_turn_commit(&turn);
    } else {
        entrant.score = -ak_target_distance(s);
    }
    if (!isnan(entrant.score) && is_better(&entrant, &c->best)) c->best = entrant;
    return AIM_OK;
}

static aim_status hold_contest(contest *c) {
    const ak_pool *targets = &c->world->fight.targets;
    c->best.target.id = 0;
    for (uint32_t i = 0; i < targets->slots.count; i++) {
        const ak_target_entry *entry = ak_pool_at(targets, i);
        aim_target target = {ak_pool_id(targets, i)};
        if (!entry || entry->state->team == c->shooter->team) continue;
        if (target.id == c->shooter->body.id || ak_is_lost(c->world, c->shooter, target, c->pose))
            continue;
        aim_status status = consider(c, target);
        if (status != AIM_OK) return status;
    }
    return AIM_OK;
}

aim_status ak_choose_target(aim_world *world, ak_shooter *shooter, const aim_pose *pose) {
    if (pose->target.id) {
        shooter->target.id = ak_is_lost(world, shooter, pose->target, pose) ? 0 : pose->target.id;
        return AIM_OK;
    }
    const ak_script *script = ak_find_script(world, shooter->behaviour);
    contest c = {world, shooter, pose, .by_script = script && ak_script_has(script, AK_CHOOSE)};
    if (c.by_script) c.key = ak_next_decision_key(shooter);
    aim_status status = hold_contest(&c);
    c.by_script = false;
    if (status != AIM_OK) hold_contest(&c);
    shooter->target = c.best.target;
    return status;
}

aim_target aim_shooter_choose(aim_world *world, aim_shooter shooter, aim_pose pose) {
    ak_shooter *found = NULL;
    if (ak_enter_shooter(world, __func__, shooter, &found) != AIM_OK ||
        ak_check_pose(world, &pose) != AIM_OK)
        return (aim_target){0};
    aim_target attacked = found->target;
    ak_choose_target(world, found, &pose);
    aim_target chosen = found->target;
    if (found->attack.active) found->target = attacked; /* Asking does not turn an attack. */
    AK_RECORD(&world->recorder, AK_R_CHOOSE, .shooter = shooter, .pose = pose);
    ak_leave(world, AIM_OK);
    return chosen;
}
