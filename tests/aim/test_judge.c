/* aim_shot_judge, which is also the rule by which the world's referee ends a shot. */
#include <stdlib.h>

#include "support/random_defs.h"

static aim_verdict judge_still_body(double radius, double shot_radius, aim_vec3 at, double until) {
    aim_weapon weapon = aim_default_weapon();
    weapon.speed = 10;
    weapon.radius = shot_radius;
    aim_shot shot = {.velocity = {10, 0, 0}, .direction = {1, 0, 0}, .flight_time = 2};
    aim_body_step step = {0, until, at, at, .radius = radius};
    return aim_shot_judge(&weapon, &shot, &step, NULL);
}

TEST(a_gap_is_in_the_bodys_and_the_shots_radii_together) {
    aim_verdict verdict = judge_still_body(1, 2, ak_vec(20, 6, 0), 5);
    assert_true(!verdict.hit && verdict.passed);
    assert_near(verdict.gap, 1, 1e-12);
    assert_near(verdict.closest.time, 2, 1e-12);
    assert_true(judge_still_body(1, 2, ak_vec(20, 3, 0), 5).hit);
}

TEST(a_shot_has_passed_once_it_is_two_radii_beyond_the_body) {
    assert_false(judge_still_body(1, 0, ak_vec(20, 6, 0), 2.19).passed);
    assert_true(judge_still_body(1, 0, ak_vec(20, 6, 0), 2.21).passed);
}

TEST(bad_input_has_passed_with_a_huge_gap) {
    aim_verdict verdicts[] = {judge_still_body(-1, 0, ak_vec(20, 0, 0), 5),
                              judge_still_body(1, 0, ak_vec(NAN, 0, 0), 5),
                              aim_shot_judge(NULL, NULL, NULL, NULL)};
    for (int i = 0; i < 3; i++)
        assert_true(verdicts[i].passed && !verdicts[i].hit && verdicts[i].gap == AIM_HUGE);
}

/* Returns whether the shot hit. */
static bool compare_with_the_world(uint64_t *dice) {
    rig r;
    rig_init(&r);
    r.target_def.max_speed = 12;
    r.shooter_def.weapon = random_weapon(dice);
    r.shooter_def.weapon.blast = 0; /* aim_shot_judge leaves blasts out. */
    rig_open(&r, SCRIPT("function B:aim(shot) shot:lead():spread(5) end\n"
                        "function B:ended(outcome) print(('%.17g'):format(outcome.gap)) end"));
    aim_motion motion = moving(25, 0, uniform(dice, -6, 6), uniform(dice, -6, 6), 0.5);
    rig_approach(&r, motion);
    aim_shot shot = rig_fire(&r);
    double start = r.now;
    aim_body_step step = {
        .t1 = -r.shooter_def.weapon.windup, .p1 = motion.position, .radius = 1, .max_speed = 12};
    aim_verdict verdict = {0};
    for (int tick = 1; !verdict.hit && !verdict.passed; tick++) {
        assert_int_equal(aim_shooter_stats(r.world, r.shooter).in_flight, 1);
        step.t0 = step.t1;
        step.p0 = step.p1;
        step.t1 = tick / 60.0 - r.shooter_def.weapon.windup;
        step.p1 = motion_after(motion, tick / 60.0);
        rig_see(&r, start + tick / 60.0, step.p1);
        verdict = aim_shot_judge(&r.shooter_def.weapon, &shot, &step, tick > 1 ? &verdict : NULL);
    }
    aim_stats stats = aim_shooter_stats(r.world, r.shooter);
    assert_true(stats.hits == verdict.hit && stats.misses == !verdict.hit);
    assert_near(strtod(r.printed, NULL), verdict.gap, 1e-6);
    rig_close(&r);
    return verdict.hit;
}

TEST(the_world_ends_each_shot_on_the_same_step_with_the_same_verdict) {
    uint64_t dice = 3;
    int hits = 0;
    for (int i = 0; i < 200; i++) hits += compare_with_the_world(&dice);
    assert_between(hits, 20, 180);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_is_in_the_bodys_and_the_shots_radii_together),
        cmocka_unit_test(a_shot_has_passed_once_it_is_two_radii_beyond_the_body),
        cmocka_unit_test(bad_input_has_passed_with_a_huge_gap),
        cmocka_unit_test(the_world_ends_each_shot_on_the_same_step_with_the_same_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
