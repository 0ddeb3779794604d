/* The made-up fights that check puts a behaviour through. */
#include "cli/fights.h"

#include <math.h>

#include "playtest/files.h"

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

const fight fights[FIGHT_COUNT] = {
    {"a still target", {.position = {RANGE, 0, 0}}},
    {"a running target", {.position = {RANGE, -RANGE, 0}, .velocity = {0, RUN, 0}}},
    {"a circling target", {.position = {RANGE, 0, 0}, .velocity = {0, RUN, 0}, .turn_rate = 3}},
    {"an unreachable target", {.position = {RANGE, 0, 0}, .velocity = {2 * SHOT_SPEED, 0, 0}}},
    {"a point-blank target", {.position = {0, 0, 0}}},
};

static bool is_hidden(int volley) {
    return volley >= FIRST_HIDDEN && volley < FIRST_RESTING;
}

/* Outcomes are made up, so that :ended() sees both kinds whatever the aim. */
static void fire_volley(const test_world *test, int volley) {
    aim_pose pose = {.hidden = is_hidden(volley),
                     .pellets =
                         volley >= FIRST_WITH_PELLETS && volley < FIRST_HIDDEN ? PELLETS : 1};
    bool hit = volley % 3 == 0;
    for (pose.pellet = 1; pose.pellet <= pose.pellets; pose.pellet++) {
        aim_shooter_aim(test->world, test->shooter, test->target, pose);
        aim_shot shot = aim_shooter_fire(test->world, test->shooter, test->target, pose);
        if (shot.fire) aim_shot_report(test->world, shot.id, hit ? AIM_HIT : AIM_MISS, hit ? 0 : 1);
    }
}

void fight_reload(const test_world *test, const char *path) {
    Bytes text = file_read(path);
    if (text.data) aim_behaviour_replace(test->world, test->behaviour, text.data, text.size);
    bytes_free(&text);
}

void fight_equip(const fight *f, test_world_def *def) {
    def->weapon.speed = SHOT_SPEED;
    def->target.radius = RADIUS;
    def->target.max_speed = fmax(RUN, f->target.velocity.x);
}

bool fight_play(const fight *f, const test_world *test, const char *path) {
    for (int tick = 0; tick <= LAST_VOLLEY * TICKS_PER_VOLLEY; tick++) {
        int volley = tick / TICKS_PER_VOLLEY;
        double now = (double)tick / TICKS_PER_SECOND;
        aim_world_tick(test->world, now);
        if (!is_hidden(volley))
            aim_target_observe(test->world, test->target, aim_predict(&f->target, now, 1, 1));
        bool resting = volley == 0 || (volley >= FIRST_RESTING && volley < FIRST_AFTER_REST);
        if (tick % TICKS_PER_VOLLEY == 0 && !resting) fire_volley(test, volley);
        if (tick == FIRST_RESTING * TICKS_PER_VOLLEY && !test_world_error(test).text)
            fight_reload(test, path);
        if (test_world_error(test).text) return false;
    }
    return true;
}
