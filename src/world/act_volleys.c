/* Tracks, aims and launches an attack's coming volley. */
#include "world/act_volleys.h"

#include <string.h>

#include "world/shots.h"

/* `weapon` gets the volley's, with the lock as its wind-up, which the lead then makes up for. */
static void begin_volley_turn(ak_act *act, ak_turn *turn, aim_weapon *weapon, bool preview) {
    const ak_attack *attack = &act->shooter->attack;
    const ak_step *step = ak_step_at(attack, attack->volley);
    ak_situation *s = &turn->call.situation;
    *weapon = *ak_weapon_for(act->shooter, step->tag);
    weapon->windup = ak_attack_lock_seconds(attack, act->world->fight.now);
    ak_act_begin_turn(act, turn, weapon);
    s->pellets = step->pellets;
    s->tag = step->tag;
    s->round = (int)attack->round + 1;
    ak_turn_begin_volley(turn, true, false, preview);
}

static int pellet_to_explain(const ak_act *act, const ak_turn *turn) {
    int asked = act->pose->pellet;
    return asked >= 1 && asked <= turn->call.situation.pellets ? asked : 1;
}

static void note_held(ak_act *act, const ak_turn *turn, const aim_shot *shot) {
    aim_held *held = ak_array_push(&act->world->held, ak_allocator(act->world), sizeof *held);
    if (!held) return;
    *held = (aim_held){shot->target, shot->tag, shot->index, shot->round, ""};
    memcpy(held->reason, turn->call.reason, strlen(turn->call.reason) + 1);
}

void ak_track_volley(ak_act *act) {
    ak_turn turn;
    aim_weapon weapon;
    begin_volley_turn(act, &turn, &weapon, true);
    aim_shot shot;
    ak_turn_aim(&turn, 1, act->pose->explain, &shot, NULL);
    act->shooter->direction = shot.direction;
    ak_act_report(act, shot.status);
    if (!turn.call.cancelled) return;
    note_held(act, &turn, &shot);
    ak_cut_attack(act->world, act->shooter);
}

static bool has_no_memory(ak_act *act) {
    ak_report_no_memory(act->world, "a volley, which waits");
    ak_act_report(act, AIM_NO_MEMORY);
    return false;
}

/* Room for the launch too, so that a volley with no lock never outlasts the call. */
static bool make_room_to_launch(ak_act *act, uint32_t pellets) {
    aim_world *world = act->world;
    ak_target_entry *target = ak_pool_find(&world->fight.targets, act->shooter->target.id);
    return ak_array_reserve(&world->shots, ak_allocator(world), sizeof(aim_shot),
                            (size_t)world->shots.count + pellets) &&
           ak_referee_make_room(&target->referee, ak_allocator(world), pellets);
}

/* A volley that leaves at once needs no room of its shooter's own. */
static ak_volley *volley_to_fill(ak_act *act, uint32_t pellets) {
    const aim_allocator *allocator = ak_allocator(act->world);
    ak_shooter *shooter = act->shooter;
    bool at_once = ak_has_come(shooter->attack.leaves, act->world->fight.now) &&
                   shooter->attack.step == shooter->attack.volley;
    if (!at_once && !shooter->locked)
        shooter->locked = ak_allocate_zeroed(allocator, sizeof *shooter->locked);
    ak_volley *volley = at_once ? &act->world->volley : shooter->locked;
    if (!volley || !ak_array_reserve(&volley->pellets, allocator, sizeof(ak_pellet), pellets))
        return NULL;
    volley->was_locked = !at_once;
    return !at_once || make_room_to_launch(act, pellets) ? volley : NULL;
}

static void aim_pellet(ak_act *act, ak_turn *turn, ak_volley *volley, int n) {
    ak_pellet *pellet = (ak_pellet *)volley->pellets.items + volley->pellets.count;
    aim_explanation *explanation = n == pellet_to_explain(act, turn) ? act->pose->explain : NULL;
    aim_shot shot;
    ak_turn_aim(turn, n, explanation, &shot, &pellet->sender);
    if (n == 1) act->shooter->direction = shot.direction;
    ak_act_report(act, shot.status);
    volley->index = shot.index;
    if (!shot.fire) {
        note_held(act, turn, &shot);
        return;
    }
    const aim_weapon *as_planned = turn->call.situation.gun.weapon;
    pellet->direction = shot.direction;
    pellet->way = ak_sub(shot.point, shot.origin);
    pellet->speed = shot.speed;
    pellet->flight_time = shot.flight_time;
    pellet->muzzle_left = as_planned->muzzle_left;
    pellet->muzzle_up = as_planned->muzzle_up;
    pellet->status = shot.status;
    pellet->caveats = shot.caveats;
    volley->pellets.count++;
}

bool ak_aim_volley(ak_act *act) {
    ak_attack *attack = &act->shooter->attack;
    int pellets = ak_step_at(attack, attack->volley)->pellets;
    if (act->aimed + pellets > AK_MOST_PELLETS) return false;
    ak_volley *volley = volley_to_fill(act, (uint32_t)pellets);
    if (!volley) return has_no_memory(act);
    ak_turn turn;
    act->aimed += pellets;
    begin_volley_turn(act, &turn, &volley->weapon, false);
    for (int n = 1; n <= pellets; n++) {
        aim_pellet(act, &turn, volley, n);
        if (!turn.call.cancelled) continue;
        ak_abandon_volley(act->world, act->shooter, volley);
        ak_cut_attack(act->world, act->shooter);
        return true;
    }
    if (!volley->was_locked) return true;
    ak_attack_lock(attack);
    act->world->fight.none_locked = false;
    return true;
}

bool ak_launch_volley(ak_act *act) {
    aim_world *world = act->world;
    const ak_attack *attack = &act->shooter->attack;
    ak_volley *volley = attack->locked ? act->shooter->locked : &world->volley;
    if (attack->locked && !make_room_to_launch(act, volley->pellets.count))
        return has_no_memory(act);
    for (uint32_t i = 0; i < volley->pellets.count; i++) {
        const ak_pellet *pellet = (const ak_pellet *)volley->pellets.items + i;
        aim_shot *shot = (aim_shot *)world->shots.items + world->shots.count++;
        ak_pellet_shot(volley, pellet, act->pose, world->fight.up, shot);
        shot->target = act->shooter->target;
        shot->tag = ak_name_or_empty(attack->tag);
        shot->round = (int)attack->round + 1;
        ak_launch(world, act->shooter, &volley->weapon, &pellet->sender, 0, shot);
        ak_act_report(act, shot->status);
    }
    volley->pellets.count = 0;
    return true;
}
