/* The gun under aim_shooter_act: turns the barrel, and aims, locks and launches each volley or
 * beam. Where each pellet goes is decided in shots.c. */
#include "world/volleys.h"

#include <string.h>

#include "aim/cover.h"

void ak_act_request(ak_act *act, ak_request *request, const aim_weapon *weapon) {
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

/* ---- Stopping a volley --------------------------------------------------------------------- */

/* A volley is aimed in the world's own room for one, and moves to its shooter only if it is locked.
 * Most volleys leave at once, and an army's frame is limited by the memory that it touches. */
static ak_volley *volley_of(aim_world *world, ak_shooter *shooter) {
    return shooter->attack.locked ? &shooter->locked_volley : &world->volley;
}

void ak_abandon_volley(aim_world *world, ak_shooter *shooter) {
    ak_volley *volley = volley_of(world, shooter);
    const ak_pellet *pellets = volley->pellets.items;
    for (uint32_t i = 0; i < volley->pellets.count; i++)
        ak_settle_shot(world, shooter, &pellets[i].source, AIM_VOID);
    volley->pellets.count = 0;
}

void ak_cancel_attack(aim_world *world, ak_shooter *shooter) {
    ak_end_beam(world, shooter);
    ak_abandon_volley(world, shooter);
    ak_attack_cancel_volleys(&shooter->attack, world->state.now);
}

void ak_take_back_volley(aim_world *world, ak_shooter *shooter) {
    ak_abandon_volley(world, shooter);
    ak_engagement *engagement = &shooter->engagement;
    if (engagement->target != shooter->target.id || shooter->volleys == 0 ||
        engagement->index == 0 || engagement->index != (uint64_t)shooter->locked_volley.index)
        return;
    engagement->index--;
    shooter->volleys--;
}

void ak_restart_lock(aim_world *world, ak_shooter *shooter) {
    ak_take_back_volley(world, shooter);
    ak_attack_restart_lock(&shooter->attack, world->state.now);
}

/* ---- Asking the script ---------------------------------------------------------------------- */

static aim_weapon coming_weapon(const ak_act *act) {
    const ak_attack *attack = &act->shooter->attack;
    const aim_weapon *weapon = ak_weapon_for(act->world, act->shooter, attack->tag);
    return attack->is_beam ? ak_beam_weapon(weapon) : *weapon;
}

/* Begins a request for the coming volley. *weapon becomes the volley's weapon, with the time from
 * the aim to the launch as its wind-up, so that the lead allows for a lock. */
static void begin_volley_request(ak_act *act, ak_request *request, aim_weapon *weapon,
                                 bool preview) {
    const ak_attack *attack = &act->shooter->attack;
    const ak_step *step = ak_step_at(attack, attack->volley);
    ak_shot_context *ctx = &request->call.context;
    *weapon = coming_weapon(act);
    weapon->windup = ak_attack_lock_seconds(attack, act->world->state.now);
    ak_act_request(act, request, weapon);
    if (weapon->windup > 0 && !ak_is_zero(act->pose->velocity)) {
        aim_motion hull =
            ak_steering_motion(&act->shooter->steering, ctx->now, act->pose, weapon->windup);
        if (hull.turn_rate != 0 || !ak_is_zero(hull.acceleration)) ak_allow_for_turn(ctx, &hull);
    }
    ctx->pellets = step->pellets;
    ctx->tag = step->tag;
    ctx->round = (int)attack->round + 1;
    bool continues = attack->phase == AIM_BEAMING;
    if (continues) ctx->kept_gap = &act->shooter->beam.gap;
    ak_begin_volley(request, true, continues, preview);
}

/* Adds a shot that the script held back to the action's list. With no memory, it is left out. */
static void add_held_shot(ak_act *act, const ak_request *request, const aim_shot *shot) {
    aim_held *held = ak_array_push(&act->world->held, ak_allocator(act->world), sizeof *held);
    if (!held) return;
    *held = (aim_held){shot->target, shot->tag, shot->index, shot->round, ""};
    memcpy(held->reason, request->call.reason, strlen(request->call.reason) + 1);
}

/* ---- The barrel ----------------------------------------------------------------------------- */

void ak_set_turn_rate(ak_shooter *shooter, double rate, double since) {
    ak_barrel *barrel = &shooter->barrel;
    if (!shooter->turns && shooter->has_aimed) ak_barrel_set(barrel, shooter->direction);
    if (!shooter->turns) barrel->turned_at = since;
    barrel->rate = rate;
    shooter->turns = ak_barrel_is_limited(barrel);
}

/* The action must show the barrel along a shot or a beam that has left in this call. So after one,
 * the barrel turns only if another volley can then leave at once. */
static bool may_turn(const ak_act *act, aim_vec3 direction) {
    const ak_attack *attack = &act->shooter->attack;
    if (act->has_beamed) return false;
    if (act->world->shots.count == 0) return true;
    ak_barrel trial = act->shooter->barrel;
    double seconds = act->turn_seconds;
    return !attack->is_beam && ak_has_come(attack->launch_time, act->world->state.now) &&
           ak_barrel_turn(&trial, direction, &seconds) == 0;
}

/* Returns the seconds more that the barrel needs, as ak_barrel_turn does. */
static double turn_barrel(ak_act *act, aim_vec3 direction) {
    ak_shooter *shooter = act->shooter;
    ak_barrel *barrel = &shooter->barrel;
    double now = act->world->state.now;
    shooter->has_aimed = true;
    shooter->direction = direction;
    if (!shooter->turns) return 0;
    act->turn_seconds += ak_clamp(now - barrel->turned_at, 0, shooter->catch_up);
    barrel->turned_at = now;
    if (!may_turn(act, direction)) act->turn_seconds = 0;
    double left = ak_barrel_turn(barrel, direction, &act->turn_seconds);
    shooter->direction = aim_turret_direction(&barrel->turret);
    return left;
}

bool ak_track_volley(ak_act *act, bool is_due) {
    static const char beyond[] = "the barrel cannot bear on the aim";
    ak_request request;
    aim_weapon weapon;
    begin_volley_request(act, &request, &weapon, true);
    aim_shot shot;
    ak_aim_shot(&request, 1, act->pose->explain, &shot, NULL);
    double left = turn_barrel(act, request.call.decision.barrel);
    bool cannot_bear = is_due && left == INFINITY && !request.call.cancelled;
    ak_act_report(act, cannot_bear ? AIM_CANNOT_BEAR : shot.status);
    if (cannot_bear) memcpy(request.call.reason, beyond, sizeof beyond);
    if (!request.call.cancelled && !cannot_bear) {
        if (is_due) act->turn_left = left;
        return left == 0;
    }
    add_held_shot(act, &request, &shot);
    ak_cancel_attack(act->world, act->shooter);
    return false;
}

bool ak_keep_barrel_on(ak_act *act) {
    ak_shooter *shooter = act->shooter;
    if (!shooter->turns) return true;
    if (shooter->attack.locked) return turn_barrel(act, shooter->barrel.locked_on) == 0;
    if (!ak_barrel_has_rate(&shooter->barrel)) return true;
    const aim_weapon weapon = coming_weapon(act);
    return turn_barrel(
               act, ak_plain_lead(act->world, shooter, shooter->target, act->pose, &weapon)) == 0;
}

/* ---- Aiming and launching a volley ---------------------------------------------------------- */

/* Returns false if there is no memory. */
static bool make_room_to_launch(ak_act *act, uint32_t pellets) {
    aim_world *world = act->world;
    return ak_array_reserve(&world->shots, ak_allocator(world), sizeof(aim_shot),
                            (size_t)world->shots.count + pellets) &&
           ak_make_room_for_shots(world, pellets);
}

/* Aims pellet number n, from 1, and adds it to the volley unless the script holds it. */
static void aim_pellet(ak_act *act, ak_request *request, int n) {
    ak_volley *volley = &act->world->volley;
    ak_pellet *pellet = (ak_pellet *)volley->pellets.items + volley->pellets.count;
    int asked = act->pose->pellet;
    int explained = asked >= 1 && asked <= request->call.context.pellets ? asked : 1;
    aim_explanation *explanation = n == explained ? act->pose->explain : NULL;
    aim_shot shot;
    ak_aim_shot(request, n, explanation, &shot, &pellet->source);
    if (n == 1) turn_barrel(act, request->call.decision.barrel);
    ak_act_report(act, shot.status);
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

static void lock_barrel(ak_act *act) {
    act->shooter->barrel.locked_on = act->shooter->direction;
    ak_attack_lock(&act->shooter->attack);
    act->world->state.none_to_interrupt = false;
}

/* A lock before a beam holds only the barrel, since the beam is aimed as it goes. */
static bool lock_for_beam(ak_act *act) {
    ak_volley *volley = &act->shooter->locked_volley;
    ak_track_volley(act, false);
    volley->weapon = coming_weapon(act);
    volley->index = 0;
    if (ak_attack_will_fire(&act->shooter->attack)) lock_barrel(act);
    return true;
}

bool ak_aim_volley(ak_act *act) {
    aim_world *world = act->world;
    ak_attack *attack = &act->shooter->attack;
    ak_volley *volley = &world->volley;
    int pellets = ak_step_at(attack, attack->volley)->pellets;
    if (attack->is_beam) return lock_for_beam(act);
    if (act->pellets_aimed + pellets > AK_MOST_PELLETS) return false;
    /* A volley that is not locked must not outlast this call, so its launch gets its room now. */
    bool at_once =
        ak_has_come(attack->launch_time, world->state.now) && attack->step == attack->volley;
    if (!ak_array_reserve(&volley->pellets, ak_allocator(world), sizeof(ak_pellet),
                          (size_t)pellets) ||
        (at_once && !make_room_to_launch(act, (uint32_t)pellets)))
        return ak_act_lacks_memory(act, "a volley, which waits");
    ak_request request;
    act->pellets_aimed += pellets;
    begin_volley_request(act, &request, &volley->weapon, false);
    for (int n = 1; n <= pellets; n++) {
        aim_pellet(act, &request, n);
        if (!request.call.cancelled) continue;
        ak_cancel_attack(world, act->shooter);
        return true;
    }
    if (at_once) return true;
    ak_volley spare = act->shooter->locked_volley;
    act->shooter->locked_volley = *volley;
    *volley = spare;
    lock_barrel(act);
    return true;
}

/* Describes a pellet as it leaves from this pose. The shot has no id yet. */
static void describe_pellet(const ak_act *act, const aim_pose *pose, const ak_pellet *p,
                            aim_shot *shot) {
    const ak_attack *attack = &act->shooter->attack;
    const ak_volley *volley = volley_of(act->world, act->shooter);
    const aim_weapon *w = &volley->weapon;
    shot->fire = true;
    shot->id = 0;
    shot->kind = ak_kind_of(&p->source.guidance);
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

bool ak_launch_volley(ak_act *act) {
    aim_world *world = act->world;
    ak_volley *volley = volley_of(act->world, act->shooter);
    if (act->shooter->attack.locked && !make_room_to_launch(act, volley->pellets.count))
        return ak_act_lacks_memory(act, "a volley, which waits");
    for (uint32_t i = 0; i < volley->pellets.count; i++) {
        const ak_pellet *pellet = (const ak_pellet *)volley->pellets.items + i;
        aim_shot *shot = (aim_shot *)world->shots.items + world->shots.count++;
        describe_pellet(act, act->pose, pellet, shot);
        ak_launch_shot(world, act->shooter, &volley->weapon, &pellet->source, 0, shot);
        ak_act_report(act, shot->status);
    }
    volley->pellets.count = 0;
    return true;
}

int ak_list_coming(ak_act *act) {
    const ak_shooter *shooter = act->shooter;
    const ak_array *pellets = &shooter->locked_volley.pellets;
    ak_array *coming = &act->world->coming;
    if (!ak_array_reserve(coming, ak_allocator(act->world), sizeof(aim_shot), pellets->count))
        return ak_act_lacks_memory(act, "the list of coming shots");
    double now = act->world->state.now,
           seconds = ak_attack_seconds_to_launch(&shooter->attack, now);
    aim_pose pose = {ak_along(act->pose->position, act->pose->velocity, seconds),
                     .velocity = act->pose->velocity};
    if (!ak_sane_vec(pose.position)) pose.position = act->pose->position;
    for (uint32_t i = 0; i < pellets->count; i++)
        describe_pellet(act, &pose, (const ak_pellet *)pellets->items + i,
                        (aim_shot *)coming->items + i);
    return (int)pellets->count;
}

/* ---- Beams ---------------------------------------------------------------------------------- */

/* Aims the beam, turns the barrel toward that, and puts the shot along the barrel. */
static void aim_beam(ak_act *act, ak_request *request, aim_shot *shot, ak_shot_source *source) {
    ak_aim_shot(request, 1, act->pose->explain, shot, source);
    ak_act_report(act, shot->status);
    ak_aim along = request->call.decision.aim;
    turn_barrel(act, along.direction);
    along.direction = act->shooter->direction;
    shot->origin = ak_shot_of(&request->call.context.gun, &along).origin;
    shot->point = ak_along(shot->origin, along.direction, ak_distance(shot->origin, shot->point));
    shot->direction = shot->velocity = along.direction;
    shot->kind = AIM_SHOT_BEAM;
}

/* Renews the lifetime of a beam's flight, since long ticks can make a beam outlast its step. Also
 * sets the beam's share of target.incoming to the damage that is still to come. That share stays
 * above 0, because a share of 0 marks a shot that is not counted there. */
static void keep_beam_on(aim_world *world, ak_flight *flight, double damage, double until) {
    static const double patience = 1; /* seconds without a call of aim_shooter_act */
    ak_world_state *state = &world->state;
    flight->judged.arrival = flight->judged.trajectory.lifetime =
        state->now - flight->launch + patience;
    state->next_overdue = ak_min(state->next_overdue, ak_next_due_at(flight));
    if (flight->source.damage == 0) return;
    ak_target *target = ak_find_target(world, (aim_target){flight->source.target});
    double incoming = ak_clamp(damage * (until - state->now), 1 / AIM_HUGE, AIM_HUGE);
    target->incoming = ak_max(target->incoming - flight->source.damage, 0) + incoming;
    flight->source.damage = incoming;
}

/* Only the call that turns a beam on takes effect in the script. The later calls are previews. */
bool ak_play_beam(ak_act *act) {
    aim_world *world = act->world;
    ak_shooter *shooter = act->shooter;
    ak_attack *attack = &shooter->attack;
    bool begins = !attack->step_begun;
    if (begins && !ak_make_room_for_shots(world, 1))
        return ak_act_lacks_memory(act, "a beam, which waits");
    if (!begins && !ak_beam_flight(world, shooter)) return true;
    ak_request request;
    aim_weapon weapon;
    ak_shot_source source;
    aim_shot *shot = &world->beam;
    begin_volley_request(act, &request, &weapon, !begins);
    aim_beam(act, &request, shot, &source);
    if (!shot->fire && (begins || request.call.cancelled)) add_held_shot(act, &request, shot);
    if (request.call.cancelled) {
        ak_cancel_attack(world, shooter);
        return true;
    }
    if (begins) {
        const ak_accuracy_choice *choice = &request.call.decision.accuracy;
        shooter->beam =
            (ak_beam){.gap = choice->odds.counted && !choice->true_aim ? choice->gap : -1};
        ak_attack_begin_beam(attack);
    }
    if (begins && shot->fire) {
        ak_begin_beam(world, shooter, &weapon, &source, shot);
        ak_recorder_add_shot(&world->recorder, ak_handle_of_shooter(shooter), shot, "");
    }
    double played = ak_min(world->state.now, attack->step_end) - attack->step_start;
    double seconds = ak_max(played - shooter->beam.seconds, 0);
    shooter->beam.seconds += seconds;
    ak_flight *flight = ak_beam_flight(world, shooter);
    if (flight) keep_beam_on(world, flight, weapon.damage, attack->step_end);
    if (!flight || !shot->fire) return true;
    shot->id = flight->id;
    act->beam =
        ak_shine_beam(world, shooter, flight, request.call.context.gun.weapon, shot, seconds);
    act->has_beamed = true;
    return true;
}
