/* What the tests of turrets, beams and :arm() share: one firing range, and ways to look at it. */
#ifndef TESTS_GUNNERY_H
#define TESTS_GUNNERY_H

#include <stdio.h>
#include <stdlib.h>

#include "support/acting.h"

#define DEGREE (PI / 180)
#define ATTACK(code) SCRIPT("function B:attack(gun) " code " end")
#define ATTACK_AND_AIM(attack, aim)                                                                \
    SCRIPT("function B:attack(gun) " attack " end\nfunction B:aim(shot) " aim " end")

static firing_range f;

static inline void start(const char *source) {
    range_init(&f);
    range_open(&f, source);
}

static inline void finish(void) {
    if (rig_error(&f.r)) fail_msg("%s", rig_error(&f.r));
    assert_int_equal(f.r.errors, 0);
    rig_close(&f.r);
}

static inline aim_stats stats(void) {
    return aim_shooter_stats(f.r.world, f.r.shooter);
}

static inline double degrees_between(aim_vec3 a, aim_vec3 b) {
    return atan2(ak_length(ak_cross(a, b)), ak_dot(a, b)) / DEGREE;
}

static inline aim_target add_target(aim_vec3 position) {
    aim_target target = aim_target_create(f.r.world, &f.r.target_def);
    aim_target_observe(f.r.world, target, position);
    return target;
}

enum { ACTION_NUMBERS = 12 };

static inline void list_numbers(aim_action a, double numbers[ACTION_NUMBERS]) {
    const double listed[] = {a.phase,        a.direction.x,  a.direction.y,
                             a.direction.z,  a.next_in,      a.beam_damage,
                             a.beam_end.x,   stats().damage, (double)stats().fired,
                             a.coming_count, a.progress,     a.count ? a.shots[0].velocity.y : 0};
    memcpy(numbers, listed, sizeof listed);
}

/* Plays a fight straight through, and then again with a save restored into a new world before each
 * tick. `set_up` changes the range's defs. */
static inline void assert_restores_bit_for_bit(void (*set_up)(void), const char *source) {
    enum { TICKS = 120 };
    static double straight[TICKS][ACTION_NUMBERS];
    static char saved[1 << 16];
    for (int restores = 0; restores < 2; restores++) {
        range_init(&f);
        f.rate = 20;
        set_up();
        range_open(&f, source);
        for (int tick = 0; tick < TICKS; tick++) {
            if (restores) {
                size_t size = rig_save(&f.r, saved, sizeof saved);
                aim_world_destroy(f.r.world);
                f.r.world = aim_world_create(&f.r.world_def);
                aim_behaviour_load_source(f.r.world, "test.lua", source, strlen(source));
                assert_int_equal(aim_world_restore(f.r.world, saved, size), AIM_OK);
            }
            double numbers[ACTION_NUMBERS];
            list_numbers(range_tick(&f), restores ? numbers : straight[tick]);
            if (restores) assert_memory_equal(numbers, straight[tick], sizeof numbers);
        }
        assert_true(stats().fired >= 2);
        finish();
    }
}

#endif
