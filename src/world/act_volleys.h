/* Tracks, aims and launches an attack's coming volley. */
#ifndef AK_ACT_VOLLEYS_H
#define AK_ACT_VOLLEYS_H

#include "world/act.h"

/* If the script cancels, these two cut the attack. Aiming returns false, with nothing done, if
 * there is no memory or this call has aimed all that it may. */
void ak_track_volley(ak_act *act);
bool ak_aim_volley(ak_act *act);

/* Adds its shots to the world's. Returns false, with nothing done, if there is no memory. */
bool ak_launch_volley(ak_act *act);

#endif
