/* Fires a replay's shots, logs them, and gives each an outcome. A shot that has the bits of a
 * played shot is that shot's twin, and takes its recorded outcome. The replay's world referees
 * the other shots afresh. */
#include "playtest/replay/replay_state.h"

#include <stdlib.h>
#include <string.h>

#include "math/vec.h"

static const roster_shooter *shooter_of(const game_replay *replay, const run_shot *shot) {
    return &replay->roster.shooters.items[shot->shooter];
}

/* ---- Refereeing the shots that have no twin ---- */

/* The script hears the gap only if it would have heard one in the game. */
static bool referee_afresh(game_replay *replay, const run_shot *shot, aim_rehearsal rehearsal) {
    rehearsal.afresh = true;
    rehearsal.hides_gap = shooter_of(replay, shot)->host_referees && !replay->recording->gives_gaps;
    uint64_t id = aim_shot_rehearse(replay->world, &rehearsal);
    return !id || hash_put(&replay->state->shots.afresh, id, (uint32_t)shot->serial);
}

/* A beam that has a twin may have been given its recorded outcome already. */
void shots_hear_ending(void *user, const aim_ending *ending) {
    game_replay *replay = user;
    run_shot *shot =
        shot_log_find(&replay->log, hash_get(&replay->state->shots.afresh, ending->id));
    if (!shot && !early_endings_add(&replay->state->shots.early, ending))
        replay->failed = !fail(&replay->error, "out of memory");
    if (shot && shot_is_open(shot)) shot_end(shot, replay->roster.time, ending);
}

/* A shot that steers, splits or is a beam needs its script, so its copy is left with no outcome. */
bool shots_copy_played(game_replay *replay, const ak_record *call) {
    replay_shots *shots = &replay->state->shots;
    if (call->kind == AK_R_FLY) aim_world_fly(replay->world);
    for (uint32_t i = 0; i < shots->expected.count; i++) {
        /* If the recording's reader stopped at damage, its log lacks the shots after that. */
        const run_shot *played =
            shot_log_find(&replay->recording->log, shots->expected.items[i].serial);
        if (!played) break;
        run_shot *copy = shot_log_add(&replay->log, played->time, &played->aim, "");
        if (!copy) return false;
        if (!played->aim.fire || played->aim.kind) continue;
        copy->shooter = played->shooter;
        aim_rehearsal rehearsal = {played->aim, played->weapon, shooter_of(replay, played)->handle,
                                   .delay = played->launch - played->time};
        rehearsal.shot.id = 0;
        rehearsal.shot.origin = ak_add(played->aim.origin, replay->roster.shift);
        rehearsal.shot.point = ak_add(played->aim.point, replay->roster.shift);
        if (!referee_afresh(replay, copy, rehearsal)) return false;
    }
    shots->expected.count = 0;
    early_endings_free(&shots->early);
    return true;
}

/* ---- Explanations ---- */

static shot_explanation *latest_explanation(const replay_shots *shots, aim_shooter shooter) {
    uint32_t index = hash_get(&shots->explanation_ids, shooter.id);
    return index == NOWHERE ? NULL : shots->explanations.items[index];
}

static bool keep_explanation(game_replay *replay, aim_shooter shooter, const aim_explanation *why) {
    replay_shots *shots = &replay->state->shots;
    uint32_t index = hash_get(&shots->explanation_ids, shooter.id);
    if (index == NOWHERE) {
        index = shots->explanations.count;
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are meant to be pointers. */
        if (!LIST_ADD(shots->explanations, NULL) ||
            !hash_put(&shots->explanation_ids, shooter.id, index))
            return false;
    }
    char self[1024] = "";
    aim_shooter_self_text(replay->world, shooter, self, sizeof self);
    explanation_release(shots->explanations.items[index]);
    shots->explanations.items[index] = explanation_copy(why, replay->roster.shift, self);
    return shots->explanations.items[index] != NULL;
}

static void forget_explanations(replay_shots *shots) {
    while (shots->explanations.count > 0)
        explanation_release(shots->explanations.items[--shots->explanations.count]);
    hash_free(&shots->explanation_ids);
}

/* ---- The game's own shots and outcomes ---- */

static bool expect_shot(game_replay *replay, const ak_record *record) {
    replay_shots *shots = &replay->state->shots;
    return LIST_ADD(shots->expected, (expected_shot){record->shot, replay->roster.shot_count}) &&
           (!record->shot.fire || hash_put(&shots->twins, record->id, 0));
}

/* Gives a played shot's outcome to its twin. An id that is not in `twins` is of a shot that was in
 * the air when the snapshot was taken, and such a shot has the same id in both worlds. */
static void pass_on_outcome(game_replay *replay, const ak_record *record) {
    uint32_t serial = hash_get(&replay->state->shots.twins, record->id);
    if (serial == 0) return;
    run_shot *twin = serial == NOWHERE ? NULL : shot_log_find(&replay->log, serial);
    uint64_t id = twin ? twin->aim.id : record->id;
    if (record->kind == AK_R_REPORT) {
        aim_shot_report(replay->world, id, (aim_outcome)record->flag, record->number);
    } else if (record->kind == AK_R_REPORT_DAMAGE) {
        aim_shot_report_damage(replay->world, id, record->flag, record->number);
    } else if (twin) {
        shot_end_as_recorded(twin, &replay->roster, record);
    }
}

/* At a new level or a restore, the open shots are void, and ids and handles may be used again. */
static void forget_shots(game_replay *replay) {
    replay_shots *shots = &replay->state->shots;
    shot_log_void_open(&replay->log, shots->earlier_shots, replay->roster.time);
    shots->earlier_shots = replay->log.last_serial;
    hash_free(&shots->twins);
    hash_free(&shots->afresh);
    hash_free(&shots->ways);
    early_endings_free(&shots->early);
    forget_explanations(shots);
}

bool played_shots_read(game_replay *replay, const ak_record *record) {
    if (replay->roster.is_shot) return expect_shot(replay, record);
    if (record->kind == AK_R_ENDED || record->kind == AK_R_OUTCOME || record->kind == AK_R_REPORT ||
        record->kind == AK_R_REPORT_DAMAGE)
        pass_on_outcome(replay, record);
    if (record->kind == AK_R_CLEAR || record->kind == AK_R_RESTORING) forget_shots(replay);
    return true;
}

/* ---- Firing ---- */

static bool is_same_vector(aim_vec3 a, aim_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool is_same_shot(const aim_shot *a, const aim_shot *b) {
    if (a->fire != b->fire || a->target.id != b->target.id || strcmp(a->tag, b->tag) != 0)
        return false;
    return !a->fire || (a->kind == b->kind && is_same_vector(a->velocity, b->velocity) &&
                        is_same_vector(a->origin, b->origin));
}

/* Whether a shot that leaves as a played one did will also fly and hurt as that did. In a replay
 * that changes nothing it must, though a weapon that was armed again during a lock seems to differ.
 */
static bool flies_the_same(const game_replay *replay, aim_shooter shooter, const aim_shot *aim,
                           const aim_weapon *weapon) {
    uint32_t index = roster_shooter_of(&replay->roster, shooter);
    if (!aim->fire || index == NOWHERE) return true;
    const aim_weapon *played = roster_weapon_of(&replay->roster, index, aim->tag);
    return (!aim->kind && ak_weapon_key(weapon) == ak_weapon_key(played)) ||
           (replay->identical && changes_are_none(replay));
}

/* Compares a shot with the next one that the game got from this call. NULL if they differ. */
static const expected_shot *take_twin(game_replay *replay, aim_shooter shooter, const aim_shot *aim,
                                      const aim_weapon *weapon) {
    replay_shots *shots = &replay->state->shots;
    const expected_shot *played =
        shots->compared < shots->expected.count ? &shots->expected.items[shots->compared++] : NULL;
    if (played && is_same_shot(&played->aim, aim) && flies_the_same(replay, shooter, aim, weapon))
        return played;
    replay->identical = false;
    return NULL;
}

/* For a split, the call is a FLY with the child's shooter filled in. The world always judges a beam
 * itself, so a beam's twin has only the host's reports to give. */
static bool log_shot(game_replay *replay, const ak_record *call, const aim_shot *aim,
                     const char *reason, int pellet) {
    replay_shots *shots = &replay->state->shots;
    aim_weapon weapon = aim_shooter_weapon(replay->world, call->shooter, aim->tag);
    const expected_shot *twin = take_twin(replay, call->shooter, aim, &weapon);
    if (!roster_counts_shot(&replay->roster, call->shooter, aim->target)) return true;
    run_shot *shot = roster_log_shot(&replay->roster, &replay->log, call->shooter, aim, reason);
    if (!shot) return false;
    shot->pellet = pellet;
    shot->twin = twin ? twin->serial : 0;
    if (call->kind != AK_R_FLY)
        shot->why = explanation_share(latest_explanation(shots, call->shooter));
    if (!aim->fire) return true;
    uint32_t serial = (uint32_t)shot->serial;
    if (twin) weapon = *roster_weapon_of(&replay->roster, shot->shooter, aim->tag);
    if (call->kind == AK_R_FIRE) shot->launch += weapon.windup;
    if (!shot_set_weapon(&replay->log, shot, &weapon) ||
        (shot_has_way(shot) && !hash_put(&shots->ways, aim->id, serial)) ||
        (shot_is_beam(shot) && !hash_put(&shots->afresh, aim->id, serial)))
        return false;
    const aim_ending *early = early_ending_of(&shots->early, aim->id);
    if (early) shot_end(shot, replay->roster.time, early);
    if (twin && !replay->def.referees_all) return hash_put(&shots->twins, twin->aim.id, serial);
    return early || shot_is_beam(shot) ||
           referee_afresh(replay, shot, (aim_rehearsal){.shot = *aim});
}

static bool add_to_way(game_replay *replay, uint64_t id, aim_vec3 at, aim_vec3 from) {
    const game_roster *roster = &replay->roster;
    uint32_t serial = hash_get(&replay->state->shots.ways, id);
    way_point point = {roster->time, ak_sub(at, roster->shift), ak_sub(from, roster->shift)};
    return serial == NOWHERE || shot_add_to_way(shot_log_find(&replay->log, serial), point);
}

/* `fired` is the shooter's count of shots before the call. A beam that was on when the recording
 * began is not in the log either, so only that count tells a new beam. */
static bool follow_beam(game_replay *replay, const ak_record *call, const aim_action *action,
                        uint64_t fired) {
    const aim_shot *beam = action->beam;
    bool is_new =
        aim_shooter_stats(replay->world, call->shooter).fired > fired + (uint64_t)action->count;
    return (!is_new || log_shot(replay, call, beam, "", 1)) &&
           add_to_way(replay, beam->id, action->beam_end, beam->origin);
}

static bool fly(game_replay *replay, const ak_record *call) {
    aim_flights air = aim_world_fly(replay->world);
    bool has_memory = true;
    for (int i = 0, pellet = 0; has_memory && i < air.split_count; i++) {
        if (i > 0 && ak_distance(air.splits[i].shot.origin, air.splits[i - 1].shot.origin) > 0)
            pellet = 0;
        ak_record split = {call->kind, .shooter = air.splits[i].shooter};
        has_memory = log_shot(replay, &split, &air.splits[i].shot, "", ++pellet);
    }
    if (replay->state->shots.ways.count == 0) return has_memory;
    for (int i = 0; has_memory && i < air.projectile_count; i++) {
        const aim_projectile *shot = &air.projectiles[i];
        has_memory = add_to_way(replay, shot->id, shot->position, shot->position);
    }
    for (int i = 0; has_memory && i < air.impact_count; i++) {
        const aim_impact *impact = &air.impacts[i];
        has_memory = add_to_way(replay, impact->id, impact->position, impact->position);
    }
    return has_memory;
}

static bool fire(game_replay *replay, const ak_record *call) {
    bool explains = replay->def.explained_pellet > 0;
    aim_explanation why;
    aim_pose pose = call->pose;
    pose.explain = explains || replay->def.explains_holds ? &why : NULL;
    aim_shot shot = aim_shooter_fire(replay->world, call->shooter, call->target, pose);
    if (shot.status >= AIM_BAD_HANDLE) return true; /* The call was refused. */
    if (explains && !keep_explanation(replay, call->shooter, &why)) return false;
    const char *reason = pose.explain ? why.reason : "";
    return log_shot(replay, call, &shot, reason, pose.pellet > 0 ? pose.pellet : 1);
}

/* A beam is logged first, then held shots, then fired ones, which is the order in which the
 * recorder writes them. */
static bool act(game_replay *replay, const ak_record *call) {
    bool explains = replay->def.explained_pellet > 0;
    aim_explanation why;
    aim_pose pose = call->pose;
    pose.explain = explains ? &why : NULL;
    if (explains) pose.pellet = pose.pellets = replay->def.explained_pellet;
    uint64_t fired = aim_shooter_stats(replay->world, call->shooter).fired;
    aim_action action = aim_shooter_act(replay->world, call->shooter, pose);
    bool only_tracks = action.phase == AIM_TRACKING && action.count + action.held_count == 0;
    bool has_aimed = explains && why.count > 0 && !only_tracks;
    bool has_memory = !has_aimed || keep_explanation(replay, call->shooter, &why);
    if (has_memory && action.beam) has_memory = follow_beam(replay, call, &action, fired);
    for (int i = 0; has_memory && i < action.held_count; i++) {
        aim_shot held = held_as_shot(&action.held[i]);
        has_memory = log_shot(replay, call, &held, action.held[i].reason, 0);
    }
    for (int i = 0; has_memory && i < action.count; i++)
        has_memory = log_shot(replay, call, &action.shots[i], "", i + 1);
    return has_memory;
}

bool shots_make_call(game_replay *replay, const ak_record *call) {
    replay_shots *shots = &replay->state->shots;
    bool has_memory = (call->kind == AK_R_FIRE  ? fire
                       : call->kind == AK_R_ACT ? act
                                                : fly)(replay, call);
    if (shots->compared < shots->expected.count) replay->identical = false;
    shots->compared = shots->expected.count = 0;
    early_endings_free(&shots->early);
    return has_memory;
}

void shots_free(game_replay *replay) {
    replay_shots *shots = &replay->state->shots;
    hash_free(&shots->afresh);
    hash_free(&shots->ways);
    early_endings_free(&shots->early);
    free(shots->expected.items);
    hash_free(&shots->twins);
    forget_explanations(shots);
    free((void *)shots->explanations.items);
    shot_log_free(&replay->log);
}
