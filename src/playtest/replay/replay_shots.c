/* Fires a replay's shots, logs them, and gives each an outcome. A shot that has the bits of a
 * played shot is that shot's twin, and takes its recorded outcome. The replay referees the other
 * shots. */
#include "playtest/replay/replay_state.h"

#include <stdlib.h>
#include <string.h>

#include "math/vec.h"

static const aim_weapon *weapon_of(const game_replay *replay, const run_shot *shot) {
    return &replay->roster.weapons.items[shot->weapon].def;
}

static const roster_shooter *shooter_of(const game_replay *replay, const run_shot *shot) {
    return &replay->roster.shooters.items[shot->shooter];
}

/* ---- Refereeing the shots that have no twin ----
 * The world's own referee knows nothing of walls, so each of a target's steps is judged here, and
 * any outcome is reported, before the world observes that step. */

bool flights_add(game_replay *replay, const run_shot *shot) {
    refereed_flight flight = {shot->serial, {.closest.distance = AIM_HUGE}};
    return LIST_ADD(replay->state->shots.flights.items[shot->target], flight);
}

/* Whether a wall stopped a shot that would have hit. A shot that rose far above the straight line
 * to its target is taken to have cleared the walls. */
static bool is_stopped(const game_replay *replay, const run_shot *shot,
                       const roster_target *target) {
    const aim_weapon *weapon = weapon_of(replay, shot);
    double seconds = replay->roster.time - shot->launch;
    double rise = ak_length(weapon->gravity) * seconds * seconds / 8; /* g (t/2)^2 / 2 */
    if (rise > ak_max(2 * target->def.radius, target->def.height)) return false;
    aim_vec3 breech = ak_along(ak_add(shot->aim.origin, replay->roster.shift), shot->aim.direction,
                               -weapon->muzzle);
    return target_is_hidden(replay, shooter_of(replay, shot)->handle, breech, target->handle);
}

/* The script hears the gap only if it would have heard one in the game. */
static void end_flight(game_replay *replay, run_shot *shot, aim_outcome outcome, double gap) {
    bool tells_gap = replay->recording->gives_gaps || !shooter_of(replay, shot)->host_referees;
    shot_end(shot, replay->roster.time, outcome, gap);
    if (replay->world) aim_shot_report(replay->world, shot->aim.id, outcome, tells_gap ? gap : 0);
}

/* Judges a shot over the step that its target has just made, and returns whether the shot ended. At
 * a jump, a shot that the world refereed is void, but one that the game refereed flies on. */
static bool judge_flight(game_replay *replay, refereed_flight *flight) {
    run_shot *shot = shot_log_find(&replay->log, flight->serial);
    const roster_target *target = &replay->roster.targets.items[shot->target];
    trail_point from = replay->roster.step.from, to = replay->roster.step.to;
    if (to.jumped && !shooter_of(replay, shot)->host_referees) {
        end_flight(replay, shot, AIM_VOID, 0);
        return true;
    }
    aim_body_step step = {.t0 = from.time - shot->launch,
                          .t1 = to.time - shot->launch,
                          .p0 = from.at,
                          .p1 = to.at,
                          .radius = target->def.radius,
                          .max_speed = target->def.max_speed,
                          .height = target->def.height,
                          .up = replay->recording->world.up};
    flight->verdict = aim_shot_judge(weapon_of(replay, shot), &shot->aim, &step, &flight->verdict);
    if (!flight->verdict.hit && !flight->verdict.passed) return false;
    bool hit = flight->verdict.hit && !is_stopped(replay, shot, target);
    end_flight(replay, shot, hit ? AIM_HIT : AIM_MISS, flight->verdict.gap);
    return true;
}

static void judge_flights(game_replay *replay, flight_list *flights) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < flights->count; i++) {
        if (!judge_flight(replay, &flights->items[i])) flights->items[kept++] = flights->items[i];
    }
    flights->count = kept;
}

/* Nothing is reported, because the world is about to drop these shots itself. */
static void void_flights_at_absent_targets(game_replay *replay) {
    replay_shots *shots = &replay->state->shots;
    for (uint32_t target = 0; target < shots->flights.count; target++) {
        flight_list *flights = &shots->flights.items[target];
        if (!flights->items || replay->roster.targets.items[target].present) continue;
        for (uint32_t i = 0; i < flights->count; i++) {
            shot_end(shot_log_find(&replay->log, flights->items[i].serial), replay->roster.time,
                     AIM_VOID, 0);
        }
        free(flights->items);
        *flights = (flight_list){0};
    }
}

bool flights_read(game_replay *replay, const ak_record *record) {
    const game_roster *roster = &replay->roster;
    replay_shots *shots = &replay->state->shots;
    if (shots->flights.count < roster->targets.count && !LIST_ADD(shots->flights, (flight_list){0}))
        return false;
    if (roster->observed != NOWHERE) judge_flights(replay, &shots->flights.items[roster->observed]);
    if (record->kind == AK_R_TARGET_DESTROY || record->kind == AK_R_CLEAR ||
        record->kind == AK_R_RESTORING)
        void_flights_at_absent_targets(replay);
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
    if (serial == 0 || record->flag > AIM_VOID) return;
    run_shot *twin = serial == NOWHERE ? NULL : shot_log_find(&replay->log, serial);
    aim_outcome outcome = (aim_outcome)record->flag;
    if (record->kind == AK_R_REPORT)
        aim_shot_report(replay->world, twin ? twin->aim.id : record->id, outcome, record->number);
    if (twin) shot_end(twin, replay->roster.time, outcome, record->number);
}

/* At a new level or a restore, the open shots are void, and ids and handles may be used again. */
static void forget_shots(game_replay *replay) {
    replay_shots *shots = &replay->state->shots;
    shot_log_void_open(&replay->log, shots->earlier_shots, replay->roster.time);
    shots->earlier_shots = replay->log.last_serial;
    hash_free(&shots->twins);
    forget_explanations(shots);
}

bool played_shots_read(game_replay *replay, const ak_record *record) {
    if (replay->roster.is_shot) return expect_shot(replay, record);
    if (record->kind == AK_R_OUTCOME || record->kind == AK_R_REPORT)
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
    return !a->fire ||
           (is_same_vector(a->velocity, b->velocity) && is_same_vector(a->origin, b->origin));
}

/* Compares a shot with the next one that the game got from this call. NULL if they differ. */
static const expected_shot *take_twin(game_replay *replay, const aim_shot *aim) {
    replay_shots *shots = &replay->state->shots;
    const expected_shot *played =
        shots->compared < shots->expected.count ? &shots->expected.items[shots->compared++] : NULL;
    if (played && is_same_shot(&played->aim, aim)) return played;
    replay->identical = false;
    return NULL;
}

static bool log_shot(game_replay *replay, const ak_record *call, const aim_shot *aim,
                     const char *reason, int pellet) {
    replay_shots *shots = &replay->state->shots;
    const expected_shot *twin = take_twin(replay, aim);
    if (!roster_counts_shot(&replay->roster, call->shooter, aim->target)) return true;
    run_shot *shot = roster_log_shot(&replay->roster, &replay->log, call->shooter, aim, reason);
    if (!shot) return false;
    shot->pellet = pellet;
    shot->twin = twin ? twin->serial : 0;
    shot->why = explanation_share(latest_explanation(shots, call->shooter));
    if (!aim->fire) return true;
    if (call->kind == AK_R_FIRE) shot->launch += weapon_of(replay, shot)->windup;
    if (!twin || replay->def.referees_all) return flights_add(replay, shot);
    return hash_put(&shots->twins, twin->aim.id, (uint32_t)shot->serial);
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

/* Held shots are logged before fired ones, which is the order in which the recorder writes them. */
static bool act(game_replay *replay, const ak_record *call) {
    bool explains = replay->def.explained_pellet > 0;
    aim_explanation why;
    aim_pose pose = call->pose;
    pose.explain = explains ? &why : NULL;
    if (explains) pose.pellet = pose.pellets = replay->def.explained_pellet;
    aim_action action = aim_shooter_act(replay->world, call->shooter, pose);
    bool only_tracks = action.phase == AIM_TRACKING && action.count + action.held_count == 0;
    bool has_aimed = explains && why.count > 0 && !only_tracks;
    bool has_memory = !has_aimed || keep_explanation(replay, call->shooter, &why);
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
    bool has_memory = call->kind == AK_R_FIRE ? fire(replay, call) : act(replay, call);
    if (shots->compared < shots->expected.count) replay->identical = false;
    shots->compared = shots->expected.count = 0;
    return has_memory;
}

void shots_free(game_replay *replay) {
    replay_shots *shots = &replay->state->shots;
    for (uint32_t i = 0; i < shots->flights.count; i++) free(shots->flights.items[i].items);
    free(shots->flights.items);
    free(shots->expected.items);
    hash_free(&shots->twins);
    forget_explanations(shots);
    free((void *)shots->explanations.items);
    shot_log_free(&replay->log);
}
