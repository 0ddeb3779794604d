/* The accounts that are kept of shots, from their aim to their end. */
#ifndef AK_SHOTS_H
#define AK_SHOTS_H

#include "world/world.h"

static inline uint64_t ak_shot_id(const ak_live_shot *shot) {
    return (uint64_t)(uint32_t)shot->sender.target << AK_SERIAL_BITS | shot->serial;
}

/* Gives the shot its id and hands it to its target's referee, which must have room. It leaves
 * `delay` seconds from now. */
void ak_launch(aim_world *world, ak_shooter *shooter, const aim_weapon *weapon,
               const ak_sender *sender, double delay, aim_shot *shot);

/* Settles what was committed when a shot was aimed. `shooter` is NULL if it has gone. */
void ak_settle(aim_world *world, ak_shooter *shooter, const ak_sender *sender, aim_outcome outcome);

/* Voids the pellets of a volley that will never leave. */
void ak_abandon_volley(aim_world *world, ak_shooter *shooter, ak_volley *volley);

/* Ends an attack: `cut` leaves the waits after its last volley, and `drop` leaves nothing. */
void ak_cut_attack(aim_world *world, ak_shooter *shooter);
void ak_drop_attack(aim_world *world, ak_shooter *shooter);

/* Cuts an attack from outside aim_shooter_act. */
void ak_interrupt_attack(aim_world *world, ak_shooter *shooter);

#endif
