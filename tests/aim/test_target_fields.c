/* What a script can ask of a target: whether it is airborne, dashing or reachable. */
#include <stdlib.h>

#include "support/rig.h"

TEST(a_target_is_airborne_from_its_jump_to_its_landing) {
    rig r;
    rig_init(&r);
    rig_open(&r, AIM("print(shot.target.airborne)"));
    for (int n = 0; n < 180; n++) {
        double aloft = fmax(n / 60.0 - 1, 0);
        rig_see(&r, n / 60.0, ak_vec(30, n / 20.0, fmax(10 * aloft * (1 - aloft), 0)));
        if (n < 60 || n > 125) assert_string_equal(rig_says(&r), "false");
        if (n > 65 && n < 120) assert_string_equal(rig_says(&r), "true");
    }
    rig_close(&r);
}

/* It walks at 5, and dashes at 22 for 0.2 s in every 2 s. */
TEST(dash_left_counts_down_through_a_dash_and_is_otherwise_zero) {
    rig r;
    rig_init(&r);
    rig_open(&r, AIM("print(shot.target.dash_left)"));
    double y = 0;
    for (int n = 0; n < 700; n++) {
        int into = (n + 60) % 120;
        rig_see(&r, n / 60.0, ak_vec(30, y, 0));
        y += (into < 12 ? 22 : 5) / 60.0;
        if (n > 240 && into > 2 && into != 12)
            assert_near(strtod(rig_says(&r), NULL), fmax(12 - into, 0) / 60, 0.02);
    }
    rig_close(&r);
}

/* Shots fly 20 in their life. The creep flees at 6 from 11 away, so it is met at 27.5. */
TEST(choose_can_pass_over_a_nearer_target_that_it_cannot_reach) {
    rig r;
    rig_init(&r);
    r.shooter_def.weapon.speed = 10;
    r.shooter_def.weapon.lifetime = 2;
    rig_open(&r, SCRIPT("function B:choose(t) return t.reachable and -t.distance or nil end"));
    aim_target standing = aim_target_create(r.world, &r.target_def);
    rig_approach(&r, moving(11, 0, 6, 0, 0));
    assert_int_equal(aim_shooter_choose(r.world, r.shooter, r.pose).id, 0);
    aim_target_observe(r.world, standing, ak_vec(0, 18, 0));
    assert_int_equal(aim_shooter_choose(r.world, r.shooter, r.pose).id, standing.id);
    rig_close(&r);
}

TEST(a_targets_reachable_does_not_depend_on_the_plan) {
    rig r;
    rig_init(&r);
    r.shooter_def.weapon.lifetime = 2;
    rig_open(&r, SCRIPT("function B:aim(shot)\n"
                        "  shot:scale_speed(0.1):lead()\n"
                        "  print(tostring(shot.reachable) .. tostring(shot.target.reachable))\n"
                        "end\n"
                        "function B:ended(outcome) print(outcome.target.reachable) end"));
    rig_see(&r, 0, ak_vec(30, 0, 0));
    aim_shot shot = rig_fire(&r);
    assert_string_equal(r.printed, "falsetrue");
    assert_near(shot.speed, 2, 1e-12);
    aim_shot_report(r.world, shot.id, AIM_MISS, 1);
    assert_string_equal(r.printed, "nil");
    rig_close(&r);
}

TEST(a_host_cannot_give_a_number_one_of_these_names) {
    static const char *const names[] = {"airborne", "dash_left", "reachable"};
    rig r;
    rig_start(&r, AIM(""));
    for (int i = 0; i < 3; i++) {
        assert_int_equal(aim_target_set_number(r.world, r.target, names[i], 1), AIM_BAD_ARGUMENT);
        assert_contains(aim_world_error(r.world), "another name");
    }
    rig_close(&r);
}

TEST(the_first_stage_is_on_the_target_even_if_the_shot_falls_short) {
    rig r;
    aim_explanation explanation;
    rig_init(&r);
    r.shooter_def.weapon.lifetime = 1;
    rig_open(&r, AIM("shot:offset{0, 2}:lead()"));
    rig_see(&r, 0, ak_vec(34, 0, 0));
    r.pose.explain = &explanation;
    assert_int_equal(rig_fire(&r).status, AIM_EXPIRES);
    assert_vec_near(explanation.stages[0].point, ak_vec(34, 0, 0), 0);
    assert_vec_near(explanation.stages[1].point, ak_vec(34, 2, 0), 0);
    assert_near(ak_length(explanation.stages[2].point), 20, 1e-9);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_target_is_airborne_from_its_jump_to_its_landing),
        cmocka_unit_test(dash_left_counts_down_through_a_dash_and_is_otherwise_zero),
        cmocka_unit_test(choose_can_pass_over_a_nearer_target_that_it_cannot_reach),
        cmocka_unit_test(a_targets_reachable_does_not_depend_on_the_plan),
        cmocka_unit_test(a_host_cannot_give_a_number_one_of_these_names),
        cmocka_unit_test(the_first_stage_is_on_the_target_even_if_the_shot_falls_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
