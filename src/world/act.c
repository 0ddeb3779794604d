/* aim_shooter_act: plays a shooter's attacks on the world's clock. Whom to attack is decided in
 * choose.c, and volleys.c works the gun; aim/attack.c keeps the schedule. */
#include "world/volleys.h"

/* One call begins at most this many attacks. One that fires nothing counts as several, so that a
 * script which polls with a very short wait is run at most 64 times: 240 a second, at 4 Hz. */
enum { MOST_ATTACKS = 1024, EMPTY_ATTACK_COUNTS_AS = 16 };

/* ---- Stopping an attack --------------------------------------------------------------------- */

/* Ends the engagement if the shooter has been without its target for too long. */
static void let_engagement_lapse(ak_shooter *shooter, double now) {
    if (now - shooter->engagement.kept_at > shooter->forget_after) shooter->engagement.index = 0;
}

/* Brings the attack's clock up to now. */
static inline void keep_time(aim_world *world, ak_shooter *shooter) {
    double now = world->state.now;
    if (ak_attack_keep_time(&shooter->attack, now, shooter->catch_up)) return;
    if (!ak_attack_bridge_hitch(&shooter->attack, now, shooter->catch_up))
        ak_restart_lock(world, shooter);
    let_engagement_lapse(shooter, now);
}

void ak_interrupt_attack(aim_world *world, ak_shooter *shooter) {
    if (!ak_attack_will_fire(&shooter->attack)) return;
    keep_time(world, shooter);
    if (shooter->attack.locked) ak_take_back_volley(world, shooter);
    ak_cancel_attack(world, shooter);
}

void ak_drop_attack(aim_world *world, ak_shooter *shooter) {
    ak_abandon_volley(world, shooter);
    ak_abandon_beam(world, shooter);
    ak_set_turn_rate(shooter, AIM_HUGE, world->state.now);
    ak_attack_clear(&shooter->attack);
    shooter->next_look = AK_NEVER;
}

aim_status aim_shooter_interrupt(aim_world *world, aim_shooter shooter) {
    ak_shooter *found = NULL;
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    if (status != AIM_OK) return status;
    ak_interrupt_attack(world, found);
    AK_RECORD(&world->recorder, AK_R_INTERRUPT, .shooter = shooter);
    return ak_leave(world, AIM_OK);
}

/* ---- Beginning an attack -------------------------------------------------------------------- */

/* Warns if the shooter has no weapon for this tag, but has a weapon whose tag is spelt almost the
 * same. */
static void warn_of_misspelt_tag(aim_world *world, const ak_shooter *shooter, const char *tag) {
    if (ak_find_tagged(&shooter->tagged_weapons, tag)) return;
    const ak_tagged_weapon *tagged = shooter->tagged_weapons.items;
    ak_nearest nearest = ak_very_nearest_to(tag);
    for (uint32_t i = 0; i < shooter->tagged_weapons.count; i++)
        ak_nearest_try(&nearest, tagged[i].tag);
    if (!nearest.best) return;
    ak_world_warn(
        world,
        "gun:fire: the shooter has no weapon for the tag '%s', so it fires its main one; did "
        "you mean '%s'?",
        tag, nearest.best);
}

static void warn_of_misspelt_tags(aim_world *world, const ak_shooter *shooter) {
    const char *last = NULL;
    for (uint32_t i = 0; i < shooter->attack.steps.count; i++) {
        const char *tag = ak_step_at(&shooter->attack, i)->tag;
        if (!tag || tag == last) continue;
        warn_of_misspelt_tag(world, shooter, tag);
        last = tag;
    }
}

/* Runs the script's :attack(). Returns false if the script has none, or if it failed. */
static bool list_scripts_steps(ak_act *act) {
    ak_shooter *shooter = act->shooter;
    ak_script *script = ak_find_script(act->world, shooter->behaviour);
    if (!script || !ak_script_has(script, AK_ATTACK)) return false;
    ak_request request;
    ak_act_request(act, &request, ak_weapon_for(act->world, shooter, NULL));
    ak_request_seed(&request, ak_next_decision_key(shooter));
    request.call.attack = &shooter->attack;
    act->world->recorder.pose_use = AK_POSE_ALL; /* target.reachable needs the velocity. */
    aim_status status = ak_script_attack(script, &shooter->self, &request.call);
    if (status == AIM_OK) ak_request_commit(&request);
    if (status == AIM_OK && shooter->tagged_weapons.count)
        warn_of_misspelt_tags(act->world, shooter);
    if (status != AIM_OK) ak_attack_clear(&shooter->attack);
    ak_act_report(act, status);
    return status == AIM_OK;
}

/* Gives each volley its weapon's wind-up as its length, and its weapon's pellets unless the script
 * gave a number. Adds the wind-ups to *windups. Returns whether any of the script's own steps takes
 * time. */
static bool apply_weapons(aim_world *world, ak_shooter *shooter, double *windups) {
    ak_step *steps = shooter->attack.steps.items;
    bool takes_time = false;
    for (ak_step *step = steps; step && step < steps + shooter->attack.steps.count; step++) {
        takes_time |= step->end > 0;
        if (step->kind != AIM_STEP_FIRE) continue;
        const aim_weapon *weapon = ak_weapon_for(world, shooter, step->tag);
        if (step->pellets == 0) step->pellets = weapon->pellets > 0 ? weapon->pellets : 1;
        step->end = weapon->windup;
        *windups += weapon->windup;
    }
    return takes_time;
}

/* Chooses a target and lists an attack: the script's steps, or else one volley. If no step but a
 * wind-up takes time, a wait for the weapon's interval is added. Returns false if there is no
 * target or no memory. */
static bool begin_attack(ak_act *act) {
    const aim_allocator *allocator = ak_allocator(act->world);
    ak_shooter *shooter = act->shooter;
    ak_attack *attack = &shooter->attack;
    double start = attack->active ? attack->step_end : act->world->state.now, windups = 0;
    ak_attack_clear(attack);
    ak_act_report(act, ak_look_for_target(act->world, shooter, act->pose));
    if (!shooter->target.id) return false;
    bool scripted = list_scripts_steps(act);
    bool listed = scripted || ak_attack_add(attack, allocator, (ak_step){.kind = AIM_STEP_FIRE});
    bool takes_time = apply_weapons(act->world, shooter, &windups);
    /* A gun:turn() at the very end needs a step to begin with. */
    if (listed && (!takes_time || attack->listed_turn.is_set)) {
        double interval = takes_time ? 0 : ak_weapon_for(act->world, shooter, NULL)->interval;
        double rest = ak_max(interval - windups, 0);
        listed = ak_attack_add(attack, allocator, (ak_step){AIM_STEP_WAIT, .end = rest});
    }
    if (!listed) {
        ak_attack_clear(attack);
        return ak_act_lacks_memory(act, "an attack");
    }
    ak_attack_start(attack, start);
    act->attacks_left -= ak_attack_will_fire(attack) ? 1 : EMPTY_ATTACK_COUNTS_AS;
    /* An attack that takes no time at all could go on for ever, so it is played once a call. */
    if (ak_step_at(attack, attack->steps.count - 1)->end == 0) act->attacks_left = 0;
    return true;
}

/* ---- Playing the steps ---------------------------------------------------------------------- */

/* Samples the velocity of a shooter that is moving. */
static inline void watch_steering(aim_world *world, ak_shooter *shooter, const aim_pose *pose) {
    if (ak_size(pose->velocity) == 0 || !ak_steering_is_due(&shooter->steering, world->state.now))
        return;
    world->recorder.pose_use = AK_POSE_ALL;
    ak_steering_sample(&shooter->steering, world->state.now, shooter->attack.tick, pose->velocity);
}

/* Whether a moving shooter must see its next pose before it can lock. Its volley still leaves on
 * time. */
static bool waits_for_steering(ak_act *act) {
    ak_shooter *shooter = act->shooter;
    double now = act->world->state.now;
    if (ak_has_come(shooter->attack.launch_time, now)) return false;
    watch_steering(act->world, shooter, act->pose);
    return ak_steering_has_just_begun(&shooter->steering, now);
}

/* Whether the host's pose.busy keeps the present step from starting, or a barrel that
 * `must_line_up` does. While one does, and on the call that ends the wait, the attack is delayed so
 * that the step starts now. */
static bool is_held_up(ak_act *act, bool must_line_up) {
    ak_attack *attack = &act->shooter->attack;
    double now = act->world->state.now;
    bool waits = act->pose->busy;
    if (attack->held_up || waits) ak_attack_delay(attack, now - attack->step_start);
    if (!waits && must_line_up && !ak_track_volley(act, true)) {
        if (!ak_attack_will_fire(attack)) return true; /* The volley has been cancelled. */
        ak_attack_delay(attack, now - attack->step_start);
        waits = true;
    }
    attack->held_up = waits;
    return waits;
}

/* A pose.target that had to wait for one lock takes over before the next, even in the same call. */
static void take_up_given_target(ak_act *act) {
    aim_target given = act->pose->target;
    if (given.id && !ak_is_lost(act->world, act->shooter, given, act->pose))
        act->shooter->target = given;
}

/* As play_step. A beam does not wait for the barrel, and pose.busy ends one that is on. */
static bool play_beam_step(ak_act *act) {
    ak_shooter *shooter = act->shooter;
    ak_attack *attack = &shooter->attack;
    if (act->has_beamed) return false;
    if (act->pose->busy && (attack->step_begun || attack->locked)) {
        (attack->locked ? ak_restart_lock : ak_cancel_attack)(act->world, shooter);
        attack->held_up = ak_attack_will_fire(attack);
        return false;
    }
    if (!attack->step_begun && !attack->locked) {
        take_up_given_target(act);
        if (is_held_up(act, false)) return false;
    }
    if (!ak_play_beam(act) || attack->phase != AIM_BEAMING) return false;
    if (!ak_has_come(attack->step_end, act->world->state.now)) return false;
    ak_end_beam(act->world, shooter);
    ak_attack_next_step(attack);
    return true;
}

/* Plays the present step. Returns false if the attack must wait there until a later call. */
static bool play_step(ak_act *act) {
    ak_attack *attack = &act->shooter->attack;
    const ak_step *step = ak_step_at(attack, attack->step);
    aim_step_kind kind = step->kind;
    if (!attack->step_begun && step->turn.is_set)
        ak_set_turn_rate(act->shooter, step->turn.rate, attack->step_start);
    if (kind == AIM_STEP_BEAM) return play_beam_step(act);
    if (!attack->step_begun && !attack->locked &&
        (kind == AIM_STEP_FIRE || kind == AIM_STEP_LOCK)) {
        take_up_given_target(act);
        if (is_held_up(act, act->shooter->turns) || waits_for_steering(act) || !ak_aim_volley(act))
            return false;
        if (!ak_attack_will_fire(attack)) return false; /* The script cancelled the volley. */
    }
    attack->step_begun = true;
    if (!ak_has_come(attack->step_end, act->world->state.now)) return false;
    if (kind == AIM_STEP_FIRE &&
        (act->pose->busy || attack->held_up || (attack->locked && !ak_keep_barrel_on(act)) ||
         !ak_launch_volley(act))) {
        /* Only a locked volley gets here. Its aim would be too old by the time that it left. An old
         * save may hold a locked volley that is held up already. */
        ak_restart_lock(act->world, act->shooter);
        attack->held_up = true;
        return false;
    }
    ak_attack_next_step(attack);
    return true;
}

/* Plays every step that is due, beginning a new attack whenever one ends. */
static void play_attacks(ak_act *act) {
    ak_attack *attack = &act->shooter->attack;
    double now = act->world->state.now, behind = now - attack->step_end;
    /* The limit on one call's pellets can leave an attack behind the clock. It may catch up on only
     * a little of that, or it would owe ever more volleys. */
    if (attack->active && behind > 2 * act->shooter->catch_up && !attack->held_up &&
        !attack->locked)
        ak_attack_delay(attack, behind - 2 * act->shooter->catch_up);
    do {
        if (!ak_attack_is_over(attack)) continue;
        if (act->attacks_left <= 0) ak_attack_delay(attack, now - attack->step_end);
        if (act->attacks_left <= 0 || !begin_attack(act)) break;
    } while (play_step(act));
    if (attack->phase == AIM_TRACKING && act->turn_left == 0 && !act->has_beamed)
        ak_track_volley(act, false);
}

/* ---- aim_shooter_act ------------------------------------------------------------------------ */

/* Takes up the pose's target, unless a volley is locked or a beam is on. Returns whether the
 * shooter has a target that is not lost. */
static inline bool keep_target(aim_world *world, ak_shooter *shooter, const aim_pose *pose) {
    if (pose->target.id && shooter->attack.phase < AIM_LOCKED) shooter->target = pose->target;
    return !ak_is_lost(world, shooter, shooter->target, pose);
}

/* Carries an attack over from a lost target to the next, or cancels it if there is none or if a
 * beam is on. */
static void replace_target(ak_act *act) {
    ak_shooter *shooter = act->shooter;
    ak_attack *attack = &shooter->attack;
    aim_target lost = shooter->target;
    if (attack->locked) ak_take_back_volley(act->world, shooter);
    if (attack->phase == AIM_BEAMING) ak_cancel_attack(act->world, shooter);
    ak_act_report(act, ak_look_for_target(act->world, shooter, act->pose));
    if (!shooter->target.id) {
        shooter->target = lost; /* It may be back before the attack's last waits are over. */
        ak_cancel_attack(act->world, shooter);
    } else if (attack->locked) {
        ak_attack_unlock(attack, act->world->state.now);
    }
}

/* Whether this call has nothing to do, as most have. With a ray cast, the shooter must still look
 * for its target now and then; with none, the pose alone says whether the target is seen. */
static inline bool only_waits(const aim_world *world, ak_shooter *shooter, const aim_pose *pose) {
    static const double look_interval = 0.1; /* seconds: how stale gun.hidden_for may be */
    const ak_attack *attack = &shooter->attack;
    double now = world->state.now;
    if (!attack->step_begun || attack->phase == AIM_TRACKING || attack->phase == AIM_BEAMING ||
        ak_has_come(attack->step_end, now))
        return false;
    if (shooter->engagement.target != shooter->target.id) return false;
    shooter->engagement.kept_at = now;
    if (world->host.def.ray_cast) return !ak_has_come(shooter->looked + look_interval, now);
    if (!pose->hidden) shooter->engagement.seen_at = now;
    return true;
}

static inline aim_action action_of(const aim_world *world, const ak_shooter *shooter,
                                   bool has_target, aim_status status) {
    const ak_attack *attack = &shooter->attack;
    double now = world->state.now;
    double from = attack->locked ? attack->began + attack->locked_at : attack->step_start;
    double to = attack->locked ? attack->launch_time : attack->step_end;
    bool idle = !has_target || !attack->active;
    bool is_timed = to > from && !attack->held_up;
    return (aim_action){
        .phase = idle ? AIM_IDLE : attack->phase,
        .status = status,
        .count = (int)world->shots.count,
        .held_count = (int)world->held.count,
        .shots = world->shots.items,
        .held = world->held.items,
        .target = {idle ? 0 : shooter->target.id},
        .direction = shooter->direction,
        .progress = idle ? 0 : (is_timed ? ak_clamp((now - from) / (to - from), 0, 1) : 1),
        .next_in = idle ? AIM_HUGE : ak_clamp(attack->launch_time - now, 0, AIM_HUGE),
        .tag = ak_name_or_empty(idle ? NULL : attack->tag)};
}

static aim_action action_refused(aim_status status) {
    return (aim_action){.status = status, .direction = {1, 0, 0}, .next_in = AIM_HUGE, .tag = ""};
}

/* Returns whether the shooter then has a target. */
static bool advance_attack(ak_act *act, bool kept_target) {
    aim_world *world = act->world;
    ak_shooter *shooter = act->shooter;
    if (kept_target && shooter->engagement.target == shooter->target.id) {
        shooter->engagement.kept_at = world->state.now;
    } else {
        let_engagement_lapse(shooter, world->state.now);
    }
    if (!kept_target && ak_attack_will_fire(&shooter->attack)) replace_target(act);
    play_attacks(act);
    bool has_target = !ak_is_lost(world, shooter, shooter->target, act->pose);
    if (has_target && act->looked_at.id != shooter->target.id) {
        ak_request request; /* Beginning a request checks whether the target is in sight. */
        ak_act_request(act, &request, &shooter->weapon);
    }
    return has_target;
}

static void add_beam(const ak_act *act, aim_action *action) {
    const aim_shot *beam = &act->world->beam;
    if (act->shooter->beam.id != beam->id) action->progress = 1;
    action->phase = AIM_BEAMING;
    action->target = beam->target;
    action->direction = beam->direction;
    action->beam = beam;
    action->beam_end = act->beam.end;
    action->beam_target = act->beam.target;
    action->beam_damage = act->beam.damage;
}

static void record_action(aim_world *world, ak_shooter *shooter, const aim_pose *pose,
                          const aim_action *action) {
    aim_shooter handle = ak_handle_of_shooter(shooter);
    for (int i = 0; i < action->held_count; i++) {
        const aim_held *held = &action->held[i];
        aim_shot shot = {
            .target = held->target, .tag = held->tag, .index = held->index, .round = held->round};
        ak_recorder_add_shot(&world->recorder, handle, &shot, held->reason);
    }
    for (int i = 0; i < action->count; i++)
        ak_recorder_add_shot(&world->recorder, handle, &action->shots[i], "");
    ak_survey_line_of_fire(world, shooter, pose->position, action->target);
    ak_recorder_add_act(world, shooter, pose, action);
}

/* The public call ends here. */
static aim_action act_in_full(aim_world *world, ak_shooter *shooter, const aim_pose *pose,
                              bool kept_target, bool waits) {
    ak_act act = {world, shooter, pose, .status = AIM_OK, .attacks_left = MOST_ATTACKS};
    const ak_attack *attack = &shooter->attack;
    bool has_target = waits || advance_attack(&act, kept_target);
    if (shooter->turns) {
        /* A barrel that has had its turn in this call stays as the shots or the laser show it. */
        if (has_target && attack->active && shooter->barrel.turned_at < world->state.now)
            ak_keep_barrel_on(&act);
        shooter->barrel.turned_at = world->state.now;
    }
    int coming = attack->locked ? ak_list_coming(&act) : 0;
    aim_action action = action_of(world, shooter, has_target, act.status);
    action.next_in = ak_min(action.next_in + act.turn_left, AIM_HUGE);
    if (action.phase == AIM_BEAMING) action.phase = AIM_WAITING; /* Unless the beam has shone. */
    if (act.has_beamed) add_beam(&act, &action);
    action.coming = coming > 0 ? world->coming.items : NULL;
    action.coming_count = coming;
    if (world->recorder.on) record_action(world, shooter, pose, &action);
    ak_leave(world, AIM_OK);
    return action;
}

aim_action aim_shooter_act(aim_world *world, aim_shooter shooter, aim_pose pose) {
    ak_shooter *found = NULL;
    ak_clear_explanation(pose.explain);
    aim_status status = ak_enter_shooter(world, __func__, shooter, &found);
    if (status == AIM_OK) status = ak_check_pose(world, &pose);
    if (status != AIM_OK) return action_refused(status);
    if (world->state.flights.is_due) ak_advance_early(world);
    world->shots.count = world->held.count = 0;
    world->recorder.pose_use = AK_POSE_UNUSED;
    keep_time(world, found);
    ak_mount_barrel(found, pose.forward);
    if (found->attack.has_locks) watch_steering(world, found, &pose);
    bool kept_target = keep_target(world, found, &pose);
    bool waits = kept_target && only_waits(world, found, &pose);
    /* The commonest case returns its action directly: copying it would cost a fifth of the call. */
    if (waits && !world->recorder.on && !found->turns && !found->attack.locked)
        return action_of(world, found, true, ak_leave(world, AIM_OK));
    return act_in_full(world, found, &pose, kept_target, waits);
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
