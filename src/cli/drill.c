/* The made-up fights that check puts a behaviour through. */
#include "cli/drill.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Doom's proportions. The shooter is at the origin. */
enum { RADIUS = 16, RANGE = 400, RUN = 300, SHOT_SPEED = 700 };

/* A fight runs through what scripts branch on: single shots, then volleys, then a target out of
 * sight, and last a rest that is long enough to start a new engagement. */
enum {
    TICKS_PER_SECOND = 20,
    TICKS_PER_VOLLEY = 5,
    FIRST_WITH_PELLETS = 25,
    FIRST_HIDDEN = 29,
    FIRST_RESTING = 37,
    FIRST_AFTER_REST = 61,
    LAST_VOLLEY = 64,
    PELLETS = 3
};

const drill drills[] = {
    {"a still target", {.position = {RANGE, 0, 0}}},
    {"a running target", {.position = {RANGE, -RANGE, 0}, .velocity = {0, RUN, 0}}},
    {"a circling target", {.position = {RANGE, 0, 0}, .velocity = {0, RUN, 0}, .turn_rate = 3}},
    {"an unreachable target", {.position = {RANGE, 0, 0}, .velocity = {2 * SHOT_SPEED, 0, 0}}},
    {"a point-blank target", {.position = {0, 0, 0}}},
};

const size_t drill_count = COUNT_OF(drills);

static bool is_hidden(int volley) {
    return volley >= FIRST_HIDDEN && volley < FIRST_RESTING;
}

/* Outcomes are made up, so that :ended() sees both kinds whatever the aim. */
static void fire_volley(const rig *r, int volley) {
    aim_pose pose = {.hidden = is_hidden(volley),
                     .pellets =
                         volley >= FIRST_WITH_PELLETS && volley < FIRST_HIDDEN ? PELLETS : 1};
    bool hit = volley % 3 == 0;
    for (pose.pellet = 1; pose.pellet <= pose.pellets; pose.pellet++) {
        aim_shooter_aim(r->world, r->shooter, r->target, pose);
        aim_shot shot = aim_shooter_fire(r->world, r->shooter, r->target, pose);
        if (shot.fire) aim_shot_report(r->world, shot.id, hit ? AIM_HIT : AIM_MISS, hit ? 0 : 1);
    }
}

/* As a save with no change in it would, so that :reloaded() runs. A load has read this file once.
 */
static void reload_script(const rig *r, const char *path) {
    size_t capacity = aim_default_world_def().budgets.source;
    FILE *file = fopen(path, "rb");
    char *text = file ? malloc(capacity) : NULL;
    if (text) aim_behaviour_replace(r->world, r->behaviour, text, fread(text, 1, capacity, file));
    free(text);
    if (file) (void)fclose(file);
}

cli_exit drill_run(const drill *d, rig_def def, rig *r) {
    def.weapon.speed = SHOT_SPEED;
    def.target.radius = RADIUS;
    def.target.max_speed = fmax(RUN, d->target.velocity.x);
    cli_exit result = rig_open(r, &def);
    for (int tick = 0; tick <= LAST_VOLLEY * TICKS_PER_VOLLEY && result == CLI_OK; tick++) {
        int volley = tick / TICKS_PER_VOLLEY;
        double now = (double)tick / TICKS_PER_SECOND;
        aim_world_tick(r->world, now);
        if (!is_hidden(volley))
            aim_target_observe(r->world, r->target, aim_predict(&d->target, now, 1, 1));
        bool resting = volley == 0 || (volley >= FIRST_RESTING && volley < FIRST_AFTER_REST);
        if (tick % TICKS_PER_VOLLEY == 0 && !resting) fire_volley(r, volley);
        if (tick == FIRST_RESTING * TICKS_PER_VOLLEY && !rig_error(r)) reload_script(r, def.path);
        if (rig_error(r)) result = CLI_FAULT;
    }
    return result;
}
