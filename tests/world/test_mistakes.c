/* Warnings of mistakes that show only over many calls. */
#include "support/rig.h"

static double float_clock(int tick, double start) {
    return (float)(start + tick / 60.0);
}

static double jittered_float_clock(int tick, double start) {
    return (float)(start + (tick + 0.3 * sin(tick)) / 60);
}

static double double_clock(int tick, double start) {
    return start + tick / 60.0;
}

static double binary_clock(int tick, double start) {
    return (float)(start + tick / 64.0);
}

static double binary_clock_that_drops_frames(int tick, double start) {
    return binary_clock(tick + tick / 3, start);
}

static int warnings_of(double (*clock)(int, double), double hours) {
    rig r;
    rig_init(&r);
    rig_open(&r, AIM("shot:lead()"));
    for (int tick = 0; tick < 1200; tick++) aim_world_tick(r.world, clock(tick, 3600 * hours));
    int warnings = r.warnings;
    if (warnings > 0) assert_contains(r.warning, "keep the clock in a double");
    rig_close(&r);
    return warnings;
}

TEST(a_float_clock_is_warned_of_once_when_it_is_hours_in) {
    static const double hours[] = {2, 10, 30};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(warnings_of(float_clock, hours[i]), 1);
        assert_int_equal(warnings_of(jittered_float_clock, hours[i]), 1);
    }
    assert_int_equal(warnings_of(float_clock, 0), 0);
    assert_int_equal(warnings_of(jittered_float_clock, 0.25), 0);
}

TEST(a_double_or_a_clock_that_is_exact_in_a_float_is_not) {
    for (int hours = 0; hours <= 36; hours += 6) {
        assert_int_equal(warnings_of(double_clock, hours), 0);
        assert_int_equal(warnings_of(binary_clock, hours), 0);
        assert_int_equal(warnings_of(binary_clock_that_drops_frames, hours), 0);
    }
}

/* Counts the warnings about a target with a top speed of 5 that leaps 20 every few ticks. */
static int warnings_of_leaps(int ticks_between, bool announced) {
    rig r;
    rig_init(&r);
    r.target_def.max_speed = 5;
    rig_open(&r, AIM("shot:lead()"));
    for (int tick = 0, leaps = 0; tick < 1200; tick++) {
        leaps += tick % ticks_between == 0;
        if (announced && tick % ticks_between == 0) aim_target_jump(r.world, r.target);
        rig_see(&r, tick / 60.0, ak_vec(30, 20 * leaps, 0));
    }
    int warnings = r.warnings;
    if (warnings > 0) assert_contains(r.warning, "teleport_speed");
    rig_close(&r);
    return warnings;
}

TEST(teleports_all_the_time_are_warned_of_once_but_respawns_are_not) {
    assert_int_equal(warnings_of_leaps(1, false), 1);
    assert_int_equal(warnings_of_leaps(20, false), 1);
    assert_int_equal(warnings_of_leaps(20, true), 0);
    assert_int_equal(warnings_of_leaps(120, false), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_float_clock_is_warned_of_once_when_it_is_hours_in),
        cmocka_unit_test(a_double_or_a_clock_that_is_exact_in_a_float_is_not),
        cmocka_unit_test(teleports_all_the_time_are_warned_of_once_but_respawns_are_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
