/* Foresees what an aimed shot will meet: walls, its target, and other bodies as they are predicted
 * to move. flight.c decides what the shot really meets. */
#ifndef AK_IMPACT_H
#define AK_IMPACT_H

#include "aim/context.h"
#include "aim/walls.h"

/* The times of these stops are seconds of flight, and so 0 for a hitscan shot. */

/* The first wall on the shot's way to its aim point. The time is INFINITY if there is none. */
ak_stop ak_wall_before_aim(const ak_shot_context *ctx, const ak_aim *aim);

/* Whether a wall keeps the shot from a body like the target's, whose centre is at this place when
 * the shot gets to its aim point. */
bool ak_aim_blocked(const ak_shot_context *ctx, const ak_aim *aim, aim_vec3 centre);

/* Where the shot would stop. `course` is its target's, or NULL if the shot is known to pass it. */
ak_stop ak_foresee_stop(const ak_shot_context *ctx, const ak_aim *aim, const ak_course *course);

/* The same for the target's true course. */
ak_stop ak_foresee_true_stop(const ak_shot_context *ctx, const ak_aim *aim);

/* Whether the shot would touch one of the shooter's team before it gets to its aim point. */
bool ak_touches_ally(const ak_shot_context *ctx, const ak_aim *aim);

/* Whether the shot's blast would hurt one of the shooter's team, or the shooter, from this stop. */
bool ak_blast_hurts_ally(const ak_shot_context *ctx, const ak_aim *aim, const ak_stop *burst);
bool ak_blast_hurts_shooter(const ak_shot_context *ctx, const ak_stop *burst);

/* Whether any body but the target's and the shooter's is near enough to get in the shot's way. */
bool ak_has_bystander(const ak_shot_context *ctx, const ak_aim *aim);

#endif
