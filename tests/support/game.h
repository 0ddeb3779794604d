/* Flies shots by small steps, as a game would, with none of the library's formulas. */
#ifndef TESTS_GAME_H
#define TESTS_GAME_H

#include "support/rig.h"

typedef struct projectile {
    aim_vec3 position, velocity, direction;
    double own_speed; /* Its speed without what it inherited from the shooter. */
} projectile;

projectile spawn(aim_shot shot);

/* Moves the projectile one step by the weapon's integrator, or by the midpoint rule for AIM_EXACT.
 */
void step_projectile(projectile *p, const aim_weapon *weapon, double step);

/* Where a barrel that points this way ends, by its yaw and pitch. */
aim_vec3 barrel_tip(const aim_weapon *weapon, aim_vec3 pivot, aim_vec3 up, aim_vec3 direction);

/* The least distance, over `seconds` of flight, from the shot to an upright line that moves as
 * `body` does and reaches `half` above and below it. +z is up. */
double flown_pass(const aim_weapon *weapon, aim_shot shot, aim_motion body, double half,
                  double seconds);

#endif
