/* aim_shooter_act: plays a shooter's attacks on the world's clock. Whom to attack is decided in
 * choose.c, and where each pellet goes in shots.c; aim/attack.c keeps the schedule. */
#include <string.h>

#include "aim/cover.h"
#include "world/flights.h"

/* A call of aim_shooter_act that has more to do than wait. */
typedef struct act_call {
    aim_world *world;
    ak_shooter *shooter;
    const aim_pose *pose;
    aim_status status;
    aim_target looked_at; /* The target that this call last looked for. */
    bool visible;         /* Whether the shooter could see that target. */
    int pellets_aimed;    /* One call aims at most AK_MOST_PELLETS. */
    int attacks_left;     /* How many more attacks this call may begin. */
} act_call;

/* One call begins at most this many attacks. One that fires nothing counts as several, so that a
 * script which polls with a very short wait is run at most 64 times: 240 a second, at 4 Hz. */
enum { MOST_ATTACKS = 1024, EMPTY_ATTACK_COUNTS_AS = 16 };

/* Sets the action's status. A refusal outranks a script's fault, which outranks an aim's status. */
static void report_status(act_call *act, aim_status status) {
    bool stands = act->status == AIM_SCRIPT_ERROR || act->status >= AIM_BAD_HANDLE;
    if (!stands || status >= AIM_BAD_HANDLE) act->status = status;
}

/* Reports that there was no memory for `lost`, and returns false. */
static bool lacks_memory(act_call *act, const char *lost) {
    ak_report_no_memory(act->world, lost);
    report_status(act, AIM_NO_MEMORY);
    return false;
}

/* Begins a request about the shooter's target. The first such request in a call also checks whether
 * the target is in sight, and resumes or begins the engagement with that target. */
static void begin_act_request(act_call *act, ak_request *request, const aim_weapon *weapon) {
    ak_shooter *shooter = act->shooter;
    ak_request_begin(request, act->world, shooter, shooter->target, act->pose, weapon);
    if (act->looked_at.id != shooter->target.id) {
        act->looked_at = shooter->target;
        act->visible = !act->pose->hidden && ak_target_in_sight(&request->call.context);
        shooter->looked = act->world->state.now;
        if (shooter->engagement.target != shooter->target.id)
            ak_engage(act->world, shooter, shooter->target.id, true);
        if (act->visible) shooter->engagement.seen_at = shooter->looked;
    }
    ak_request_set_visible(request, act->visible, shooter->engagement.seen_at);
}

/* ---- Stopping an attack --------------------------------------------------------------------- */

/* A volley is aimed in the world's own room for one, and moves to its shooter only if it is locked.
 * Most volleys leave at once, and an army's frame is limited by the memory that it touches. */
static ak_volley *volley_of(aim_world *world, ak_shooter *shooter) {
    return shooter->attack.locked ? &shooter->locked_volley : &world->volley;
}

/* Voids any pellets that have been aimed, since they will never leave. */
static void abandon_volley(aim_world *world, ak_shooter *shooter) {
    ak_volley *volley = volley_of(world, shooter);
    const ak_pellet *pellets = volley->pellets.items;
    for (uint32_t i = 0; i < volley->pellets.count; i++)
        ak_settle_shot(world, shooter, &pellets[i].source, AIM_VOID);
    volley->pellets.count = 0;
}

static void cancel_attack(aim_world *world, ak_shooter *shooter) {
    abandon_volley(world, shooter);
    ak_attack_cancel_volleys(&shooter->attack, world->state.now);
}

/* Voids the locked volley, and gives back its number. So a warning shot is not used up by a lock
 * that never fired, and a claim that the volley won is still its own. */
static void take_back_volley(aim_world *world, ak_shooter *shooter) {
    abandon_volley(world, shooter);
    ak_engagement *engagement = &shooter->engagement;
    if (engagement->target != shooter->target.id || shooter->volleys == 0 ||
        engagement->index != (uint64_t)shooter->locked_volley.index)
        return;
    engagement->index--;
    shooter->volleys--;
}

static void restart_lock(aim_world *world, ak_shooter *shooter) {
    take_back_volley(world, shooter);
    ak_attack_restart_lock(&shooter->attack, world->state.now);
}

/* Ends the engagement if the shooter has been without its target for too long. */
static void let_engagement_lapse(ak_shooter *shooter, double now) {
    if (now - shooter->engagement.kept_at > shooter->forget_after) shooter->engagement.index = 0;
}

/* Brings the attack's clock up to now. */
static inline void keep_time(aim_world *world, ak_shooter *shooter) {
    double now = world->state.now;
    if (ak_attack_keep_time(&shooter->attack, now, shooter->catch_up)) return;
    if (!ak_attack_bridge_hitch(&shooter->attack, now, shooter->catch_up))
        restart_lock(world, shooter);
    let_engagement_lapse(shooter, now);
}

void ak_interrupt_attack(aim_world *world, ak_shooter *shooter) {
    if (!ak_attack_will_fire(&shooter->attack)) return;
    keep_time(world, shooter);
    if (shooter->attack.locked) take_back_volley(world, shooter);
    cancel_attack(world, shooter);
}

void ak_drop_attack(aim_world *world, ak_shooter *shooter) {
    abandon_volley(world, shooter);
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
    if (ak_weapon_for(shooter, tag) != &shooter->weapon) return;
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
static bool list_scripts_steps(act_call *act) {
    ak_shooter *shooter = act->shooter;
    ak_script *script = ak_find_script(act->world, shooter->behaviour);
    if (!script || !ak_script_has(script, AK_ATTACK)) return false;
    ak_request request;
    begin_act_request(act, &request, &shooter->weapon);
    ak_request_seed(&request, ak_next_decision_key(shooter));
    request.call.attack = &shooter->attack;
    act->world->recorder.pose_use = AK_POSE_ALL; /* target.reachable needs the velocity. */
    aim_status status = ak_script_attack(script, &shooter->self, &request.call);
    if (status == AIM_OK) ak_request_commit(&request);
    if (status == AIM_OK && shooter->tagged_weapons.count)
        warn_of_misspelt_tags(act->world, shooter);
    if (status != AIM_OK) ak_attack_clear(&shooter->attack);
    report_status(act, status);
    return status == AIM_OK;
}

/* Gives each volley its weapon's wind-up as its length, and its weapon's pellets unless the script
 * gave a number. Adds the wind-ups to *windups. Returns whether any of the script's own steps takes
 * time. */
static bool apply_weapons(ak_shooter *shooter, double *windups) {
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

/* Chooses a target and lists an attack: the script's steps, or else one volley. If no step but a
 * wind-up takes time, a wait for the weapon's interval is added. Returns false if there is no
 * target or no memory. */
static bool begin_attack(act_call *act) {
    const aim_allocator *allocator = ak_allocator(act->world);
    ak_shooter *shooter = act->shooter;
    ak_attack *attack = &shooter->attack;
    double start = attack->active ? attack->step_end : act->world->state.now, windups = 0;
    ak_attack_clear(attack);
    report_status(act, ak_look_for_target(act->world, shooter, act->pose));
    if (!shooter->target.id) return false;
    bool scripted = list_scripts_steps(act);
    bool listed = scripted || ak_attack_add(attack, allocator, (ak_step){.kind = AIM_STEP_FIRE});
    if (listed && !apply_weapons(shooter, &windups)) {
        double rest = ak_max(shooter->weapon.interval - windups, 0);
        listed = ak_attack_add(attack, allocator, (ak_step){AIM_STEP_WAIT, .end = rest});
    }
    if (!listed) {
        ak_attack_clear(attack);
        return lacks_memory(act, "an attack");
    }
    ak_attack_start(attack, start);
    act->attacks_left -= ak_attack_will_fire(attack) ? 1 : EMPTY_ATTACK_COUNTS_AS;
    /* An attack that takes no time at all could go on for ever, so it is played once a call. */
    if (ak_step_at(attack, attack->steps.count - 1)->end == 0) act->attacks_left = 0;
    return true;
}

/* ---- Tracking, aiming and launching a volley ------------------------------------------------ */

/* Samples the velocity of a shooter that is moving. */
static inline void watch_steering(aim_world *world, ak_shooter *shooter, const aim_pose *pose) {
    if (ak_size(pose->velocity) == 0 || !ak_steering_is_due(&shooter->steering, world->state.now))
        return;
    world->recorder.pose_use = AK_POSE_ALL;
    ak_steering_sample(&shooter->steering, world->state.now, shooter->attack.tick, pose->velocity);
}

/* Whether a moving shooter must see its next pose before it can lock. Its volley still leaves on
 * time. */
static bool waits_for_steering(act_call *act) {
    ak_shooter *shooter = act->shooter;
    double now = act->world->state.now;
    if (ak_has_come(shooter->attack.launch_time, now)) return false;
    watch_steering(act->world, shooter, act->pose);
    return ak_steering_has_just_begun(&shooter->steering, now);
}

/* Begins a request for the coming volley. *weapon becomes the volley's weapon, with the time from
 * the aim to the launch as its wind-up, so that the lead allows for a lock. */
static void begin_volley_request(act_call *act, ak_request *request, aim_weapon *weapon,
                                 bool preview) {
    const ak_attack *attack = &act->shooter->attack;
    const ak_step *step = ak_step_at(attack, attack->volley);
    ak_shot_context *ctx = &request->call.context;
    *weapon = *ak_weapon_for(act->shooter, step->tag);
    weapon->windup = ak_attack_lock_seconds(attack, act->world->state.now);
    begin_act_request(act, request, weapon);
    if (weapon->windup > 0 && !ak_is_zero(act->pose->velocity)) {
        aim_motion hull =
            ak_steering_motion(&act->shooter->steering, ctx->now, act->pose, weapon->windup);
        if (hull.turn_rate != 0 || !ak_is_zero(hull.acceleration)) ak_allow_for_turn(ctx, &hull);
    }
    ctx->pellets = step->pellets;
    ctx->tag = step->tag;
    ctx->round = (int)attack->round + 1;
    ak_begin_volley(request, true, false, preview);
}

/* Adds a shot that the script held back to the action's list. With no memory, it is left out. */
static void add_held_shot(act_call *act, const ak_request *request, const aim_shot *shot) {
    aim_held *held = ak_array_push(&act->world->held, ak_allocator(act->world), sizeof *held);
    if (!held) return;
    *held = (aim_held){shot->target, shot->tag, shot->index, shot->round, ""};
    memcpy(held->reason, request->call.reason, strlen(request->call.reason) + 1);
}

/* Previews the coming volley's first pellet, for the action's direction. The script may cancel. */
static void track_volley(act_call *act) {
    ak_request request;
    aim_weapon weapon;
    begin_volley_request(act, &request, &weapon, true);
    aim_shot shot;
    ak_aim_shot(&request, 1, act->pose->explain, &shot, NULL);
    act->shooter->direction = shot.direction;
    report_status(act, shot.status);
    if (!request.call.cancelled) return;
    add_held_shot(act, &request, &shot);
    cancel_attack(act->world, act->shooter);
}

/* Returns false if there is no memory. */
static bool make_room_to_launch(act_call *act, uint32_t pellets) {
    aim_world *world = act->world;
    return ak_array_reserve(&world->shots, ak_allocator(world), sizeof(aim_shot),
                            (size_t)world->shots.count + pellets) &&
           ak_make_room_for_shots(world, pellets);
}

/* Aims pellet number n, from 1, and adds it to the volley unless the script holds it. */
static void aim_pellet(act_call *act, ak_request *request, int n) {
    ak_volley *volley = &act->world->volley;
    ak_pellet *pellet = (ak_pellet *)volley->pellets.items + volley->pellets.count;
    int asked = act->pose->pellet;
    int explained = asked >= 1 && asked <= request->call.context.pellets ? asked : 1;
    aim_explanation *explanation = n == explained ? act->pose->explain : NULL;
    aim_shot shot;
    ak_aim_shot(request, n, explanation, &shot, &pellet->source);
    if (n == 1) act->shooter->direction = shot.direction;
    report_status(act, shot.status);
    volley->index = shot.index;
    if (!shot.fire) {
        add_held_shot(act, request, &shot);
        return;
    }
    const aim_weapon *as_planned = request->call.context.gun.weapon;
    pellet->direction = shot.direction;
    pellet->to_point = ak_sub(shot.point, shot.origin);
    pellet->speed = shot.speed;
    pellet->flight_time = shot.flight_time;
    pellet->muzzle_left = as_planned->muzzle_left;
    pellet->muzzle_up = as_planned->muzzle_up;
    pellet->status = shot.status;
    pellet->caveats = shot.caveats;
    volley->pellets.count++;
}

/* Aims every pellet of the coming volley, and locks it unless it leaves in this call. The script
 * may cancel the attack instead. Returns false, with nothing done, if there is no memory or this
 * call has aimed all the pellets that it may. */
static bool aim_volley(act_call *act) {
    aim_world *world = act->world;
    ak_attack *attack = &act->shooter->attack;
    ak_volley *volley = &world->volley;
    int pellets = ak_step_at(attack, attack->volley)->pellets;
    if (act->pellets_aimed + pellets > AK_MOST_PELLETS) return false;
    /* A volley that is not locked must not outlast this call, so its launch gets its room now. */
    bool at_once =
        ak_has_come(attack->launch_time, world->state.now) && attack->step == attack->volley;
    if (!ak_array_reserve(&volley->pellets, ak_allocator(world), sizeof(ak_pellet),
                          (size_t)pellets) ||
        (at_once && !make_room_to_launch(act, (uint32_t)pellets)))
        return lacks_memory(act, "a volley, which waits");
    ak_request request;
    act->pellets_aimed += pellets;
    begin_volley_request(act, &request, &volley->weapon, false);
    for (int n = 1; n <= pellets; n++) {
        aim_pellet(act, &request, n);
        if (!request.call.cancelled) continue;
        cancel_attack(world, act->shooter);
        return true;
    }
    if (at_once) return true;
    ak_volley spare = act->shooter->locked_volley;
    act->shooter->locked_volley = *volley;
    *volley = spare;
    ak_attack_lock(attack);
    world->state.none_locked = false;
    return true;
}

/* Describes a pellet as it leaves from the shooter's present pose. The shot has no id yet. */
static void describe_pellet(const act_call *act, const ak_pellet *p, aim_shot *shot) {
    const ak_attack *attack = &act->shooter->attack;
    const ak_volley *volley = volley_of(act->world, act->shooter);
    const aim_pose *pose = act->pose;
    const aim_weapon *w = &volley->weapon;
    shot->fire = true;
    shot->status = p->status;
    shot->direction = p->direction;
    shot->flight_time = p->flight_time;
    shot->caveats = p->caveats;
    shot->speed = p->speed;
    shot->target = act->shooter->target;
    shot->tag = ak_name_or_empty(attack->tag);
    shot->index = volley->index;
    shot->round = (int)attack->round + 1;
    shot->velocity =
        ak_along(ak_scale(pose->velocity, w->hitscan ? 0 : w->inherit), p->direction, p->speed);
    shot->origin = ak_along(pose->position, p->direction, w->muzzle);
    if (p->muzzle_left != 0 || p->muzzle_up != 0) {
        aim_weapon barrel = {.muzzle_left = p->muzzle_left, .muzzle_up = p->muzzle_up};
        aim_vec3 offset = ak_barrel_offset(&barrel, act->world->state.up, p->direction);
        shot->origin = ak_add(shot->origin, offset);
    }
    shot->point = ak_add(shot->origin, p->to_point);
    /* The shooter's velocity, which the shot inherits, may have changed since the lock. */
    if (attack->locked && w->inherit > 0 && !w->hitscan) {
        ak_trajectory trajectory = ak_trajectory_of(w, shot);
        shot->point = ak_trajectory_at(&trajectory, shot->flight_time).position;
    }
}

/* Launches the aimed pellets, and adds them to the action's shots. Returns false, with nothing
 * done, if there is no memory. */
static bool launch_volley(act_call *act) {
    aim_world *world = act->world;
    ak_volley *volley = volley_of(act->world, act->shooter);
    if (act->shooter->attack.locked && !make_room_to_launch(act, volley->pellets.count))
        return lacks_memory(act, "a volley, which waits");
    for (uint32_t i = 0; i < volley->pellets.count; i++) {
        const ak_pellet *pellet = (const ak_pellet *)volley->pellets.items + i;
        aim_shot *shot = (aim_shot *)world->shots.items + world->shots.count++;
        describe_pellet(act, pellet, shot);
        ak_launch_shot(world, act->shooter, &volley->weapon, &pellet->source, 0, shot);
        report_status(act, shot->status);
    }
    volley->pellets.count = 0;
    return true;
}

/* ---- Playing the steps ---------------------------------------------------------------------- */

/* Whether the host's pose.busy keeps the present step from starting. While it does, and on the call
 * that ends the wait, the attack is delayed so that the step starts now. */
static bool is_held_up(act_call *act) {
    ak_attack *attack = &act->shooter->attack;
    if (attack->held_up || act->pose->busy)
        ak_attack_delay(attack, act->world->state.now - attack->step_start);
    attack->held_up = act->pose->busy;
    return attack->held_up;
}

/* A pose.target that had to wait for one lock takes over before the next, even in the same call. */
static void take_up_given_target(act_call *act) {
    aim_target given = act->pose->target;
    if (given.id && !ak_is_lost(act->world, act->shooter, given, act->pose))
        act->shooter->target = given;
}

/* Plays the present step. Returns false if the attack must wait there until a later call. */
static bool play_step(act_call *act) {
    ak_attack *attack = &act->shooter->attack;
    aim_step_kind kind = ak_step_at(attack, attack->step)->kind;
    if (!attack->step_begun && !attack->locked &&
        (kind == AIM_STEP_FIRE || kind == AIM_STEP_LOCK)) {
        take_up_given_target(act);
        if (is_held_up(act) || waits_for_steering(act) || !aim_volley(act)) return false;
        if (!ak_attack_will_fire(attack)) return false; /* The script cancelled the volley. */
    }
    attack->step_begun = true;
    if (!ak_has_come(attack->step_end, act->world->state.now)) return false;
    if (kind == AIM_STEP_FIRE && (act->pose->busy || attack->held_up || !launch_volley(act))) {
        /* Only a locked volley gets here. Its aim would be too old by the time that it left. An old
         * save may hold a locked volley that is held up already. */
        restart_lock(act->world, act->shooter);
        attack->held_up = true;
        return false;
    }
    ak_attack_next_step(attack);
    return true;
}

/* Plays every step that is due, beginning a new attack whenever one ends. */
static void play_attacks(act_call *act) {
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
    if (attack->phase == AIM_TRACKING) track_volley(act);
}

/* ---- aim_shooter_act ------------------------------------------------------------------------ */

/* Takes up the pose's target, unless a volley is locked. Returns whether the shooter has a target
 * that is not lost. */
static inline bool keep_target(aim_world *world, ak_shooter *shooter, const aim_pose *pose) {
    if (pose->target.id && !shooter->attack.locked) shooter->target = pose->target;
    return !ak_is_lost(world, shooter, shooter->target, pose);
}

/* Carries an attack over from a lost target to the next, or cancels it if there is none. */
static void replace_target(act_call *act) {
    ak_shooter *shooter = act->shooter;
    ak_attack *attack = &shooter->attack;
    aim_target lost = shooter->target;
    if (attack->locked) take_back_volley(act->world, shooter);
    report_status(act, ak_look_for_target(act->world, shooter, act->pose));
    if (!shooter->target.id) {
        shooter->target = lost; /* It may be back before the attack's last waits are over. */
        cancel_attack(act->world, shooter);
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
    if (!attack->step_begun || attack->phase == AIM_TRACKING || ak_has_come(attack->step_end, now))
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
        idle ? 0 : (to > from && !attack->held_up ? ak_clamp((now - from) / (to - from), 0, 1) : 1);
    action.next_in = idle ? AIM_HUGE : ak_clamp(attack->launch_time - now, 0, AIM_HUGE);
    action.tag = ak_name_or_empty(idle ? NULL : attack->tag);
    return action;
}

static aim_action action_refused(aim_status status) {
    return (aim_action){.status = status, .direction = {1, 0, 0}, .next_in = AIM_HUGE, .tag = ""};
}

static aim_action act_in_full(aim_world *world, ak_shooter *shooter, const aim_pose *pose,
                              bool kept_target) {
    act_call act = {world, shooter, pose, .status = AIM_OK, .attacks_left = MOST_ATTACKS};
    if (kept_target && shooter->engagement.target == shooter->target.id) {
        shooter->engagement.kept_at = world->state.now;
    } else {
        let_engagement_lapse(shooter, world->state.now);
    }
    if (!kept_target && ak_attack_will_fire(&shooter->attack)) replace_target(&act);
    play_attacks(&act);
    bool has_target = !ak_is_lost(world, shooter, shooter->target, pose);
    if (has_target && act.looked_at.id != shooter->target.id) {
        ak_request request; /* Beginning a request checks whether the target is in sight. */
        begin_act_request(&act, &request, &shooter->weapon);
    }
    return action_of(world, shooter, has_target, act.status);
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
    if (found->attack.has_locks) watch_steering(world, found, &pose);
    bool kept_target = keep_target(world, found, &pose);
    bool waits = kept_target && only_waits(world, found, &pose);
    /* The commonest case returns its action directly: copying it would cost a fifth of the call. */
    if (waits && !world->recorder.on) return action_of(world, found, true, ak_leave(world, AIM_OK));
    aim_action action = waits ? action_of(world, found, true, AIM_OK)
                              : act_in_full(world, found, &pose, kept_target);
    if (world->recorder.on) record_action(world, found, &pose, &action);
    ak_leave(world, AIM_OK);
    return action;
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
