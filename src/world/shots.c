/* The accounts that are kept of shots, from their aim to their end. */
#include "world/shots.h"

void ak_launch(aim_world *world, ak_shooter *shooter, const aim_weapon *weapon,
               const ak_sender *sender, double delay, aim_shot *shot) {
    ak_fight *fight = &world->fight;
    ak_target_entry *target = ak_pool_find(&fight->targets, sender->target);
    shooter->stats.fired++;
    shooter->stats.in_flight++;
    ak_live_shot *live = ak_referee_add(&target->referee);
    live->serial = ++fight->shots_fired;
    live->launch = fight->now + delay;
    live->judged.arrival = shot->flight_time;
    live->judged.radius = target->state->radius + weapon->radius;
    live->closest = AIM_HUGE;
    live->by_host = shooter->host_referees;
    live->ended = false;
    ak_flight_init(&live->judged.flight, weapon, shot);
    live->sender = *sender;
    fight->next_overdue = ak_min(fight->next_overdue, ak_overdue_at(live));
    shot->id = ak_shot_id(live);
}

void ak_settle(aim_world *world, ak_shooter *shooter, const ak_sender *sender,
               aim_outcome outcome) {
    ak_target_entry *target = ak_pool_find(&world->fight.targets, sender->target);
    if (target) {
        ak_dials_settle(&target->state->dials, sender->ticket, outcome);
        ak_remove_incoming(target->state, sender->damage);
    }
    if (shooter && sender->self_serial == shooter->self_serial)
        ak_dial_settle(&shooter->dial, sender->ticket, outcome);
}

void ak_abandon_volley(aim_world *world, ak_shooter *shooter, ak_volley *volley) {
    const ak_pellet *pellets = volley->pellets.items;
    for (uint32_t i = 0; i < volley->pellets.count; i++)
        ak_settle(world, shooter, &pellets[i].sender, AIM_VOID);
    volley->pellets.count = 0;
}

void ak_cut_attack(aim_world *world, ak_shooter *shooter) {
    if (shooter->locked) ak_abandon_volley(world, shooter, shooter->locked);
    ak_attack_cut(&shooter->attack, world->fight.now);
}

void ak_interrupt_attack(aim_world *world, ak_shooter *shooter) {
    if (!ak_attack_will_fire(&shooter->attack)) return;
    ak_attack_keep_time(&shooter->attack, world->fight.now, shooter->catch_up);
    ak_cut_attack(world, shooter);
}

void ak_drop_attack(aim_world *world, ak_shooter *shooter) {
    if (shooter->locked) ak_abandon_volley(world, shooter, shooter->locked);
    ak_attack_drop(&shooter->attack);
}
