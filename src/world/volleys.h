/* What volleys.c offers to act.c: the gun of a shooter that plays an attack. */
#ifndef AK_VOLLEYS_H
#define AK_VOLLEYS_H

#include "world/flights.h"

/* ---- One call ------------------------------------------------------------------------------- */

/* A call of aim_shooter_act that has more to do than wait. */
typedef struct ak_act {
    aim_world *world;
    ak_shooter *shooter;
    const aim_pose *pose;
    aim_status status;
    aim_target looked_at; /* The target that this call last looked for. */
    bool visible;         /* Whether the shooter could see that target. */
    int pellets_aimed;    /* One call aims at most AK_MOST_PELLETS. */
    int attacks_left;     /* How many more attacks this call may begin. */

    double turn_seconds; /* For which the barrel may still turn in this call. */
    double turn_left;    /* Seconds more that it needs to line up on a volley that is due. */
    bool has_beamed;     /* One call shines at most one beam, which is then the world's `beam`. */
    ak_beam_tick beam;
} ak_act;

/* Sets the action's status. A refusal outranks a script's fault, which outranks an aim's status. */
static inline void ak_act_report(ak_act *act, aim_status status) {
    bool stands = act->status == AIM_SCRIPT_ERROR || act->status >= AIM_BAD_HANDLE;
    if (!stands || status >= AIM_BAD_HANDLE) act->status = status;
}

/* Reports that there was no memory for `lost`, and returns false. */
static inline bool ak_act_lacks_memory(ak_act *act, const char *lost) {
    ak_report_no_memory(act->world, lost);
    ak_act_report(act, AIM_NO_MEMORY);
    return false;
}

/* Begins a request about the shooter's target. The first such request in a call also checks whether
 * the target is in sight, and resumes or begins the engagement with that target. */
void ak_act_request(ak_act *act, ak_request *request, const aim_weapon *weapon);

/* ---- Stopping a volley ---------------------------------------------------------------------- */

/* Voids any pellets that have been aimed, since they will never leave. */
void ak_abandon_volley(aim_world *world, ak_shooter *shooter);

/* Voids the locked volley, and gives back its number. So a warning shot is not used up by a lock
 * that never fired, and a claim that the volley won is still its own. */
void ak_take_back_volley(aim_world *world, ak_shooter *shooter);

void ak_restart_lock(aim_world *world, ak_shooter *shooter);
void ak_cancel_attack(aim_world *world, ak_shooter *shooter);

/* ---- The barrel ----------------------------------------------------------------------------- */

/* gun:turn(), as of `since`. */
void ak_set_turn_rate(ak_shooter *shooter, double rate, double since);

/* Turns the barrel toward a preview of the coming volley, and returns whether it is lined up. The
 * script may cancel the attack. If the volley `is_due`, so does an aim beyond the stops. */
bool ak_track_volley(ak_act *act, bool is_due);

/* Turns the barrel for the rest of this call: it holds a locked aim, or else follows a plain lead.
 * Returns whether it is lined up. */
bool ak_keep_barrel_on(ak_act *act);

/* ---- Volleys and beams ---------------------------------------------------------------------- */

/* Aims every pellet of the coming volley, and locks it unless it leaves in this call. The script
 * may cancel the attack instead. Returns false, with nothing done, if there is no memory or this
 * call has aimed all the pellets that it may. */
bool ak_aim_volley(ak_act *act);

/* Launches the aimed pellets, and adds them to the action's shots. Returns false, with nothing
 * done, if there is no memory. */
bool ak_launch_volley(ak_act *act);

/* Lists the locked volley in the world's `coming`, and returns how many shots it has. */
int ak_list_coming(ak_act *act);

/* Shines the present step's beam up to now, and first turns it on if the step has not begun. The
 * script may cancel the attack. Returns false, with nothing done, if there is no memory. */
bool ak_play_beam(ak_act *act);

#endif
