/* Turning one joint of a turret. */
#ifndef AK_TURRET_H
#define AK_TURRET_H

#include "aimkit.h"

/* Turns at most `step` toward an angle. Returns how far it then is from that angle. */
double ak_joint_turn(aim_joint *joint, double wanted, double step);

#endif
