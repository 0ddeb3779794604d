/* A world with one shooter and one target, whose log, memory and files a test can look at. */
#ifndef TESTS_RIG_H
#define TESTS_RIG_H

#include "support/check.h"
#include "support/geometry.h"

/* A script whose :aim() is this code, on line 2. */
#define AIM(code) "local B = {} function B:aim(shot)\n" code "\nend return B"

/* A script with these methods, from line 2 on. */
#define SCRIPT(code) "local B = {}\n" code "\nreturn B"

typedef struct rig {
    aim_world_def world_def;
    aim_target_def target_def;
    aim_shooter_def shooter_def;
    aim_world *world;
    aim_behaviour behaviour;
    aim_target target;
    aim_shooter shooter;
    aim_pose pose;
    double now;

    int errors; /* How many have been logged. */
    int warnings;
    char warning[2048]; /* The text of the last warning. */
    char printed[1024]; /* By the last print(). */
    size_t bytes, allocations;
    size_t fail_from, fail_count; /* The first allocation to fail (from 1), and how many do. */
    char folder[256];
} rig;

/* Sets the defs: a target of radius 1, and shots of speed 20 from the origin. Change any of them
 * before rig_open. */
void rig_init(rig *r);

/* These create the world, the behaviour, the target and the shooter. rig_start also calls rig_init
 * first, and observes the target at (30, 0). */
void rig_open(rig *r, const char *source);
void rig_open_file(rig *r, const char *path);
void rig_start(rig *r, const char *source);

/* Fails the test if any memory is left over. */
void rig_close(rig *r);

void rig_see(rig *r, double time, aim_vec3 position);

/* Observes the target at 60 Hz for a second, so that it ends up with this motion. */
void rig_approach(rig *r, aim_motion motion);

/* Observes the target at 60 Hz as it goes on from this motion. */
void rig_follow(rig *r, aim_motion motion, double seconds);

aim_shot rig_fire(rig *r);
const char *rig_error(rig *r);

/* Fires, checks that the script was sound, and returns what it printed. */
const char *rig_says(rig *r);

/* A path in the rig's scratch folder. The string lasts until four more paths have been made. */
const char *rig_path(rig *r, const char *name);
const char *rig_write(rig *r, const char *name, const char *text);
const char *rig_write_bytes(rig *r, const char *name, const char *bytes, size_t size);
void rig_reload(rig *r, int times);

aim_status rig_replace(rig *r, const char *source);

/* rig_save returns the save's size. Both calls fail the test if the world refuses. */
size_t rig_save(rig *r, void *buffer, size_t capacity);
void rig_save_and_restore(rig *r);

#endif
