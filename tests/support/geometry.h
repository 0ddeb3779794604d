/* Motion and flight worked out apart from the library, to check it against. */
#ifndef TESTS_GEOMETRY_H
#define TESTS_GEOMETRY_H

#include <stdint.h>

#include "math/vec.h"

#define PI 3.14159265358979323846

/* The direction of v about +z, in degrees from +x. */
double bearing_of(aim_vec3 v);

/* A motion that turns about +z, and the position that a motion reaches by libm's trigonometry. */
aim_motion moving(double x, double y, double vx, double vy, double turn_rate);
aim_vec3 motion_after(aim_motion m, double t);

/* Where a shot is after t seconds. This ignores the weapon's integrator, drag and friction. */
aim_vec3 shot_after(const aim_weapon *w, aim_shot shot, double t);

/* The least distance between the shot and the target, found by small steps. */
double closest_pass(const aim_weapon *w, aim_shot shot, aim_motion target, double seconds);

/* Seeded draws, for property tests. */
double uniform(uint64_t *seed, double low, double high);
aim_vec3 uniform_vec(uint64_t *seed, double size);

/* A ray cast for a level with one wall across x, and a floor. The wall has no thickness, and a ray
 * that only starts or ends on the wall is clear. */
double cast_at_wall_and_floor(aim_vec3 from, aim_vec3 to, double wall_x, double floor_z);

#endif
