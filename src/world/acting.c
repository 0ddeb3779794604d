/* Plays a shooter's attacks on the world's clock. */
#include "world/act_volleys.h"
#include "world/choosing.h"
#include "world/record/notes.h"
#include "world/shots.h"
#include "world/symptoms.h"

#define LOOK_INTERVAL 0.1 /* seconds: how stale gun.hidden_for may be */

/* Gives each volley its weapon's pellets and wind-up. Returns whether the script's own steps take
 * any time, and stores the sum of the wind-ups. */
static bool arm_steps(ak_shooter *shooter, double *windups) {
    ak_step *steps = shooter->attack.steps.items;
    bool takes_time = false;
    for (ak_step *step = steps; step && step < steps + shooter->attack.steps.count; step++) {
        takes_time |= step->end > 0;
        if (step->kind != AIM_STEP_FIRE) continue;
        const aim_weapon *weapon = ak_weapon_for(shooter, step->tag);
        if (step->pellets == 0) step->pellets = weapon->pellets > 0 ? weapon->pellets : 1;
        step->end = weapon->windup;
        *windups += weapon->windup;
    }
    return takes_time;
}

/* Returns false if the script has no :attack(), or it failed. */
static bool list_scripts_steps(ak_act *act) {
    ak_shooter *shooter = act->shooter;
    ak_script *script = ak_find_script(act->world, shooter->behaviour);
    if (!script || !ak_script_has(script, AK_ATTACK)) return false;
    ak_turn turn;
    ak_act_begin_turn(act, &turn, &shooter->weapon);
    ak_turn_key(&turn, ak_next_decision_key(shooter));
    turn.call.attack = &shooter->attack;
    aim_status status = ak_script_attack(script, &shooter->self, &turn.call);
    if (status == AIM_OK) ak_turn_commit(&turn);
    if (status == AIM_OK && shooter->tagged_weapons.count) ak_watch_tags(act->world, shooter);
    if (status != AIM_OK) ak_attack_drop(&shooter->attack);
    ak_act_report(act, status);
    return status == AIM_OK;
}

/* Returns false if it has no target. Sets *once_only if another must wait for the next call. */
static bool begin_attack(ak_act *act, bool *once_only) {
    const aim_allocator *allocator = ak_allocator(act->world);
    ak_shooter *shooter = act->shooter;
    ak_attack *attack = &shooter->attack;
    double start = attack->active ? attack->due : act->world->fight.now, windups = 0;
    ak_attack_drop(attack);
    ak_act_report(act, ak_choose_target(act->world, shooter, act->pose));
    if (!shooter->target.id) return false;
    bool scripted = list_scripts_steps(act);
    bool listed = scripted || ak_attack_add(attack, allocator, (ak_step){.kind = AIM_STEP_FIRE});
    if (listed && !arm_steps(shooter, &windups)) {
        double rest = ak_max(shooter->weapon.interval - windups, 0);
        listed = ak_attack_add(attack, allocator, (ak_step){AIM_STEP_WAIT, .end = rest});
    }
    if (listed) {
        ak_attack_start(attack, start);
    } else {
        ak_attack_drop(attack);
        ak_report_no_memory(act->world, "an attack");
        ak_act_report(act, AIM_NO_MEMORY);
    }
    *once_only = scripted || act->status == AIM_SCRIPT_ERROR || shooter->weapon.interval == 0;
    return listed;
}

/* While the shooter is busy, and on the call that ends that, `time` moves up to now. */
static bool is_held_up(ak_act *act, double time) {
    ak_attack *attack = &act->shooter->attack;
    if (attack->stalled || act->pose->busy) ak_attack_delay(attack, act->world->fight.now - time);
    attack->stalled = act->pose->busy;
    return attack->stalled;
}

/* Returns false if the attack must wait where it is. */
static bool play_step(ak_act *act) {
    ak_attack *attack = &act->shooter->attack;
    aim_step_kind kind = ak_step_at(attack, attack->step)->kind;
    if (!attack->entered && !attack->locked && (kind == AIM_STEP_FIRE || kind == AIM_STEP_LOCK)) {
        if (kind == AIM_STEP_FIRE && is_held_up(act, attack->from)) return false;
        if (!ak_aim_volley(act)) return false;
        if (!ak_attack_will_fire(attack)) return true; /* It was cancelled. */
    }
    attack->entered = true;
    if (!ak_has_come(attack->due, act->world->fight.now)) return false;
    if (kind == AIM_STEP_FIRE && (is_held_up(act, attack->due) || !ak_launch_volley(act)))
        return false;
    ak_attack_next_step(attack);
    return true;
}

static void play_attacks(ak_act *act) {
    ak_attack *attack = &act->shooter->attack;
    double behind = act->world->fight.now - (attack->entered ? attack->due : attack->from);
    /* A limit on one call's work must not build up a debt of volleys. */
    if (attack->active && behind > 2 * act->shooter->catch_up && !attack->stalled)
        ak_attack_delay(attack, behind - 2 * act->shooter->catch_up);
    for (bool once_only = false;;) {
        if (ak_attack_is_over(attack) && (once_only || !begin_attack(act, &once_only))) break;
        if (!play_step(act)) break;
    }
    if (attack->phase == AIM_TRACKING) ak_track_volley(act);
}

/* Returns whether it still has one. */
static inline bool keep_target(aim_world *world, ak_shooter *shooter, const aim_pose *pose) {
    if (pose->target.id && pose->target.id != shooter->target.id && !shooter->attack.locked) {
        shooter->target = pose->target;
        ak_attack_restart_track(&shooter->attack, world->fight.now);
    }
    if (!ak_is_lost(world, shooter, shooter->target, pose)) return true;
    if (ak_attack_will_fire(&shooter->attack)) ak_cut_attack(world, shooter);
    return false;
}

/* Most calls only wait. With no ray to cast, the pose alone says whether it sees its target. */
static inline bool only_waits(const aim_world *world, ak_shooter *shooter, const aim_pose *pose) {
    const ak_attack *attack = &shooter->attack;
    double now = world->fight.now;
    if (!attack->entered || attack->phase == AIM_TRACKING || ak_has_come(attack->due, now))
        return false;
    if (shooter->engagements.present.target != shooter->target.id) return false;
    if (world->host.def.ray_cast) return !ak_has_come(shooter->looked + LOOK_INTERVAL, now);
    if (!pose->hidden) shooter->engagements.present.seen_at = now;
    return true;
}

static inline aim_action action_of(const aim_world *world, const ak_shooter *shooter,
                                   bool has_target, aim_status status) {
    const ak_attack *attack = &shooter->attack;
    double now = world->fight.now;
    double from = attack->locked ? attack->began + attack->locked_at : attack->from;
    double to = attack->locked ? attack->leaves : attack->due;
    bool idle = !has_target || !attack->active;
    aim_action action;
    action.phase = idle ? AIM_IDLE : attack->phase;
    action.status = status;
    action.count = (int)world->shots.count;
    action.held_count = (int)world->held.count;
    action.shots = world->shots.items;
    action.held = world->held.items;
    action.target.id = idle ? 0 : shooter->target.id;
    action.direction = shooter->direction;
    action.progress =
        idle ? 0 : (to > from && !attack->stalled ? ak_clamp((now - from) / (to - from), 0, 1) : 1);
    action.next_in = idle ? AIM_HUGE : ak_clamp(attack->leaves - now, 0, AIM_HUGE);
    action.tag = ak_name_or_empty(idle ? NULL : attack->tag);
    return action;
}

static aim_action action_refused(aim_status status) {
    return (aim_action){.status = status, .direction = {1, 0, 0}, .next_in = AIM_HUGE, .tag = ""};
}

static aim_action act_in_full(aim_world *world, ak_shooter *shooter, const aim_pose *pose) {
    ak_act act = {world, shooter, pose, .status = AIM_OK};
    play_attacks(&act);
    bool has_target = !ak_is_lost(world, shooter, shooter->target, pose);
    if (has_target) ak_act_look(&act);
    return action_of(world, shooter, has_target, act.status);
}

aim_action aim_shooter_act(aim_world *world, aim_shooter shooter, aim_pose pose) {
    ak_shooter *found = NULL;
    ak_clear_explanation(pose.explain);
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    if (status == AIM_OK) status = ak_check_pose(world, &pose);
    if (status != AIM_OK) return action_refused(status);
    world->shots.count = world->held.count = 0;
    world->recorder.pose_use = AK_POSE_UNUSED;
    ak_attack_keep_time(&found->attack, world->fight.now, found->catch_up);
    bool waits = keep_target(world, found, &pose) && only_waits(world, found, &pose);
    /* Built in place: a copy of it would take a fifth of the call. */
    if (waits && !world->recorder.on) return action_of(world, found, true, ak_leave(world, AIM_OK));
    aim_action action =
        waits ? action_of(world, found, true, AIM_OK) : act_in_full(world, found, &pose);
    if (world->recorder.on) ak_note_act(world, shooter, found, &pose, &action);
    ak_leave(world, AIM_OK);
    return action;
}

aim_status aim_shooter_interrupt(aim_world *world, aim_shooter shooter) {
    ak_shooter *found = NULL;
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    if (status != AIM_OK) return status;
    ak_interrupt_attack(world, found);
    AK_RECORD(&world->recorder, AK_R_INTERRUPT, .shooter = shooter);
    return ak_leave(world, AIM_OK);
}

int aim_shooter_steps(aim_world *world, aim_shooter shooter, aim_step *steps, int capacity) {
    ak_shooter *found = NULL;
    if (ak_enter_shooter(world, __func__, shooter, &found) != AIM_OK) return 0;
    const ak_attack *attack = &found->attack;
    double start = attack->began;
    for (int i = 0; steps && i < capacity && i < (int)attack->steps.count; i++) {
        const ak_step *step = ak_step_at(attack, (uint32_t)i);
        steps[i] = (aim_step){step->kind, step->pellets, ak_name_or_empty(step->tag), start,
                              attack->began + step->end};
        start = steps[i].end;
    }
    ak_leave(world, AIM_OK);
    return (int)attack->steps.count;
}
