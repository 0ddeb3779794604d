/* Makes a replay's calls that shoot, and sets what they give beside what the game got. */
#include "playtest/replay/volleys.h"

#include <stdlib.h>
#include <string.h>

static const Cast *cast_of(const Volleys *v) {
    return v->flights->answers->cast;
}

static bool expect(Volleys *v, const ak_record *r) {
    return LIST_ADD(v->expected, (expected_shot){r->shot, cast_of(v)->shot}) &&
           (!r->shot.fire || table_put(&v->twins, r->id, 0));
}

/* A shot that was in flight in a snapshot has the same id in both worlds. */
static void pass_on_outcome(Volleys *v, const ak_record *r) {
    uint32_t twin = table_get(&v->twins, r->id);
    if (twin == 0 || r->flag > AIM_VOID) return;
    fight_shot *shot = twin == NOWHERE ? NULL : &v->flights->shots->items[twin - 1];
    if (r->kind == AK_R_REPORT)
        aim_shot_report(v->flights->world, shot ? shot->shot.id : r->id, (aim_outcome)r->flag,
                        r->number);
    if (shot) fight_shot_end(shot, cast_of(v), (aim_outcome)r->flag, r->number);
}

static void forget_shots(Volleys *v) {
    for (size_t i = 0; i < v->twins.size; i++) {
        uint32_t twin = table_value_at(&v->twins, i);
        fight_shot *shot =
            twin == NOWHERE || twin == 0 ? NULL : &v->flights->shots->items[twin - 1];
        if (shot && shot->ended == AIM_HUGE) fight_shot_end(shot, cast_of(v), AIM_VOID, 0);
    }
    table_free(&v->twins);
    table_free(&v->last_reasons);
}

bool volleys_follow(Volleys *v, const ak_record *r) {
    if (cast_of(v)->shot != NOWHERE) return expect(v, r);
    if (r->kind == AK_R_OUTCOME || r->kind == AK_R_REPORT) pass_on_outcome(v, r);
    if (r->kind == AK_R_CLEAR || r->kind == AK_R_RESTORING) forget_shots(v);
    return true;
}

static bool is_same_place(aim_vec3 a, aim_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool is_same_shot(const aim_shot *a, const aim_shot *b) {
    if (a->fire != b->fire || a->target.id != b->target.id || strcmp(a->tag, b->tag) != 0)
        return false;
    return !a->fire ||
           (is_same_place(a->velocity, b->velocity) && is_same_place(a->origin, b->origin));
}

static bool add_shot(Volleys *v, aim_shooter shooter, const aim_shot *shot, const char *reason,
                     int pellet, bool winds_up) {
    fight_shots *shots = v->flights->shots;
    const expected_shot *twin =
        v->matched < v->expected.count ? &v->expected.items[v->matched++] : NULL;
    if (twin && !is_same_shot(&twin->shot, shot)) twin = NULL;
    v->differ |= !twin;
    if (!cast_knows(cast_of(v), shooter, shot->target)) return true;
    fight_shot made = fight_shot_begin(cast_of(v), shooter, shot);
    made.reason = reasons_keep_text(v->reasons, reason);
    made.pellet = pellet;
    made.played = twin ? twin->played : NOWHERE;
    made.why = table_get(&v->last_reasons, shooter.id);
    if (winds_up && shot->fire) made.launch += cast_of(v)->weapons.items[made.weapon].def.windup;
    if (!made.reason || !LIST_ADD(*shots, made)) return false;
    if (!shot->fire) return true;
    return twin && !v->referees_all ? table_put(&v->twins, twin->shot.id, shots->count)
                                    : flights_add(v->flights, shots->count - 1);
}

static bool keep_reasons(Volleys *v, aim_shooter shooter, const aim_explanation *why) {
    char self[1024] = "";
    aim_shooter_self_text(v->flights->world, shooter, self, sizeof self);
    uint32_t index = reasons_add(v->reasons, why, cast_of(v)->shift, self);
    return index != NOWHERE && table_put(&v->last_reasons, shooter.id, index);
}

static bool fire(Volleys *v, const ak_record *r, aim_pose pose) {
    if (v->explained_pellet == 0 && !v->explains_holds) pose.explain = NULL;
    aim_shot shot = aim_shooter_fire(v->flights->world, r->shooter, r->target, pose);
    if (shot.status >= AIM_BAD_HANDLE) return true;
    if (v->explained_pellet > 0 && !keep_reasons(v, r->shooter, pose.explain)) return false;
    const char *reason = pose.explain ? pose.explain->reason : "";
    return add_shot(v, r->shooter, &shot, reason, pose.pellet > 0 ? pose.pellet : 1, true);
}

static bool act(Volleys *v, const ak_record *r, aim_pose pose) {
    if (v->explained_pellet > 0) pose.pellet = pose.pellets = v->explained_pellet;
    if (v->explained_pellet == 0) pose.explain = NULL;
    aim_action action = aim_shooter_act(v->flights->world, r->shooter, pose);
    bool only_tracks = action.phase == AIM_TRACKING && action.count + action.held_count == 0;
    bool sound = !pose.explain || pose.explain->count == 0 || only_tracks ||
                 keep_reasons(v, r->shooter, pose.explain);
    for (int i = 0; sound && i < action.held_count; i++) {
        const aim_held *held = &action.held[i];
        aim_shot shot = {
            .target = held->target, .tag = held->tag, .index = held->index, .round = held->round};
        sound = add_shot(v, r->shooter, &shot, held->reason, 0, false);
    }
    for (int i = 0; sound && i < action.count; i++)
        sound = add_shot(v, r->shooter, &action.shots[i], "", i + 1, false);
    return sound;
}

bool volleys_shoot(Volleys *v, const ak_record *r) {
    aim_explanation why;
    aim_pose pose = r->pose;
    pose.explain = &why;
    bool sound = (r->kind == AK_R_FIRE ? fire : act)(v, r, pose);
    v->differ |= v->matched < v->expected.count;
    v->matched = v->expected.count = 0;
    return sound;
}

void volleys_free(Volleys *v) {
    free(v->expected.items);
    table_free(&v->twins);
    table_free(&v->last_reasons);
}
