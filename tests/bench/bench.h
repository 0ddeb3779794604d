/* What the benchmarks share. Times are of this thread's CPU, in nanoseconds. */
#ifndef BENCH_H
#define BENCH_H

#include <math.h>
#include <stdio.h>

#include "aimkit.h"

#define PI 3.14159265358979323846

double nanoseconds(void);
double draw(double low, double high);

/* Does some work, and returns the time for each unit of it. */
typedef double (*batch)(void *user);

/* The cost in floors. The work and the floor take turns, and the best batch of each counts. */
double in_floors(batch work, void *user);
double floor_batch(void *unused);

/* Sorts them, and returns the one at that share of the way. */
double percentile(double *values, int count, double share);

/* Prints a row. A limit of 0 is none. A count over its limit fails the run; a time is only marked.
 */
void report_time(const char *what, double value, const char *unit, double limit);
void report_count(const char *what, double value, const char *unit, double limit);

/* Shooters round targets that run in circles, at 60 Hz. */
typedef struct battle {
    aim_world *world;
    aim_shooter_def def;
    aim_target targets[100];
    aim_shooter *shooters;
    int target_count, shooter_count, tick;
    bool weaves;  /* The targets swerve at random, so that a learner has something to learn. */
    bool acts;    /* A frame calls aim_shooter_act for all, and not aim_shooter_fire for some. */
    bool chooses; /* The pose then names no target. */
    double phases[100], rates[100];
    aim_vec3 places[100];
    size_t bytes, allocations, acted_shots, recorded;
} battle;

/* `script` is a path, or Lua source if it has a space in it. */
void battle_open(battle *b, const char *script, int targets, int shooters);
void battle_close(battle *b);
void battle_arm(battle *b, const aim_weapon *weapon);
void battle_move(battle *b);
void battle_observe(battle *b);
aim_shot battle_fire(battle *b, int shooter);

/* Returns the count of its shots. */
int battle_act(battle *b, int shooter);

/* A frame. Unless they act, each shooter fires twice a second. Returns the time spent in aimkit. */
double battle_frame(battle *b);

/* Batches of single calls in a battle. */
/* For these, `user` is a battle. */
double observe_batch(void *user);
double fire_batch(void *user);
double waiting_batch(void *user);

/* Opens a battle whose shooters have each fired, and now wait for ever. */
void open_waiting_battle(battle *b);

void bench_solvers(void);
void bench_baselines(void);
void bench_calls(void);
void bench_attacks(void);
void bench_frames(void);
void bench_army(void);
void bench_recording(void);
void bench_memory(void);
void bench_runaways(void);

/* Turning targets at half the shot's speed, about half a second away. */
enum { PROBLEMS = 256 };
aim_problem usual_problem(void);

#endif
