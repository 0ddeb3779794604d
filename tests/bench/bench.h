/* What the benchmarks share. Times are of this thread's CPU, in nanoseconds. They are reported in
 * floors: a floor is the time of one protected call from C to an empty Lua function. */
#ifndef BENCH_H
#define BENCH_H

#include <math.h>
#include <stdio.h>

#include "aimkit.h"

/* The last release's build defines LAST_RELEASE, and leaves out what that release lacks. */

#define PI 3.14159265358979323846

/* ---- Measuring ---- */

double nanoseconds(void);

/* Does a batch of work, and returns the time for each unit of that work. */
typedef double (*batch)(void *user);

/* The work's cost in floors. The work and the floor take turns, and the best batch of each counts.
 */
double in_floors(batch work, void *user);
double floor_batch(void *unused);

/* Sorts the values, and returns the one at that share of the way from the least to the most. */
double percentile(double *values, int count, double share);

/* Prints a row for compare.lua. An indented name goes with the last name that is not indented. */
void report(const char *name, double value, const char *unit);

/* ---- The battle that is measured ---- */

/* A seeded random number between the two. */
double draw(double low, double high);

/* A turning target at about half the shot's speed, about half a second away. */
aim_problem usual_problem(void);

/* Shooters that stand round targets which run in circles, at 60 Hz. The targets start on a grid,
 * as far from each other as from their shooters, so some shots meet another target's body. */
typedef struct battle {
    aim_world *world;
    aim_shooter_def def;
    aim_target targets[100];
    aim_shooter *shooters;
    int target_count, shooter_count, tick;
    bool weaves;  /* The targets swerve at random, so that a learner has something to learn. */
    bool acts;    /* Every shooter gets aim_shooter_act in every frame, and not aim_shooter_fire. */
    bool chooses; /* Under aim_shooter_act, the pose names no target. */
    bool flies;   /* Every frame ends with aim_world_fly. */
    double headings[100], turn_rates[100];
    aim_vec3 places[100];
    size_t bytes, allocations, acted_shots, recorded_bytes, rays;
} battle;

/* `script` is a path, or Lua source if it has a space in it. */
void battle_open(battle *b, const char *script, int targets, int shooters);
void battle_open_in(battle *b, aim_world_def def, const char *script, int targets, int shooters);
void battle_close(battle *b);
void battle_arm(battle *b, const aim_weapon *weapon);
void battle_move(battle *b);
void battle_observe(battle *b);
aim_shot battle_fire(battle *b, int shooter);

/* Returns how many shots the shooter fired. */
int battle_act(battle *b, int shooter);

/* Plays a frame, and returns the time spent in aimkit. Unless the shooters act, each fires twice a
 * second. */
double battle_frame(battle *b);

/* ---- The sections ---- */

void bench_solvers(void);
void bench_baselines(void);
void bench_calls(void);
void bench_lone_shot(void);
void bench_recording(void);
void bench_frames(void);
void bench_homing(void);
void bench_army(void);
void bench_growth(void);
void bench_memory(void);
void bench_runaways(void);

#endif
