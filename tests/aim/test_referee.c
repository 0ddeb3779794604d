/* How shots end, and which scripts are told. */
#include "support/rig.h"

#define TELLS(aim)                                                                                 \
    SCRIPT("function B:aim(shot) " aim " end\n"                                                    \
           "function B:ended(outcome) print(outcome.hit, ('%.3f'):format(outcome.gap)) end")

static void assert_stats(rig *r, int hits, int misses, int in_flight) {
    aim_stats stats = aim_shooter_stats(r->world, r->shooter);
    assert_int_equal(stats.hits, hits);
    assert_int_equal(stats.misses, misses);
    assert_int_equal(stats.in_flight, in_flight);
}

TEST(a_hit_between_two_observations_is_seen) {
    rig r;
    rig_start(&r, TELLS(""));
    rig_fire(&r);
    rig_see(&r, 1, ak_vec(30, 5, 0));
    assert_stats(&r, 0, 0, 1);
    rig_see(&r, 2, ak_vec(30, -5, 0));
    assert_stats(&r, 1, 0, 0);
    assert_string_equal(r.printed, "true\t0.000");
    rig_close(&r);
}

TEST(a_miss_ends_soon_after_it_passes_with_its_gap_for_every_weapon) {
    static const aim_weapon weapons[] = {
        {.speed = 20},
        {.speed = 20, .radius = 1, .windup = 0.4},
        {.hitscan = true, .windup = 0.11},
        {.thrust = 50, .top_speed = 30},
        {.speed = 30, .gravity = {0, 0, -25}, .arc = AIM_ARC_HIGH}};
    for (int i = 0; i < 5; i++) {
        rig r;
        rig_init(&r);
        r.shooter_def.weapon = weapons[i];
        r.shooter_def.weapon.lifetime = 60;
        rig_open(&r, TELLS("shot:miss(1.5)"));
        rig_approach(&r, moving(25, 0, -1, 4, 0));
        aim_shot shot = rig_fire(&r);
        rig_follow(&r, moving(25, 0, -1, 4, 0), weapons[i].windup + shot.flight_time + 0.5);
        assert_stats(&r, 0, 1, 0);
        assert_string_equal(r.printed, "false\t1.500");
        rig_close(&r);
    }
}

TEST(a_shot_that_expires_is_a_miss) {
    rig r;
    rig_init(&r);
    r.shooter_def.weapon.lifetime = 1;
    rig_open(&r, TELLS(""));
    rig_see(&r, 0, ak_vec(30, 0, 0));
    assert_int_equal(rig_fire(&r).status, AIM_EXPIRES);
    rig_see(&r, 2, ak_vec(30, 0, 0));
    assert_string_equal(r.printed, "false\t9.000");
    rig_close(&r);
}

TEST(a_teleport_or_a_destroyed_target_voids_the_shots_at_it) {
    rig r;
    rig_start(&r, TELLS(""));
    rig_fire(&r);
    aim_target_jump(r.world, r.target);
    rig_see(&r, 2, ak_vec(30, 0, 0));
    assert_stats(&r, 0, 0, 0);
    aim_shot shot = rig_fire(&r);
    aim_target_destroy(r.world, r.target);
    assert_stats(&r, 0, 0, 0);
    assert_int_equal(aim_shot_report(r.world, shot.id, AIM_HIT, 0), AIM_BAD_HANDLE);
    assert_string_equal(r.printed, "");
    rig_close(&r);
}

TEST(shots_of_a_destroyed_shooter_go_to_no_one) {
    rig r;
    rig_start(&r, TELLS(""));
    rig_fire(&r);
    aim_shooter_destroy(r.world, r.shooter);
    r.shooter = aim_shooter_create(r.world, &r.shooter_def); /* in the same slot */
    rig_see(&r, 2, ak_vec(30, 0, 0));
    assert_stats(&r, 0, 0, 0);
    assert_string_equal(r.printed, "");
    rig_close(&r);
}

TEST(the_host_can_referee_and_unreported_shots_lapse) {
    rig r;
    rig_init(&r);
    r.shooter_def.host_referees = true;
    rig_open(&r, TELLS(""));
    rig_see(&r, 0, ak_vec(30, 0, 0));
    aim_shot shots[] = {rig_fire(&r), rig_fire(&r), rig_fire(&r)};
    rig_see(&r, 5, ak_vec(30, 0, 0));
    assert_stats(&r, 0, 0, 3);
    assert_int_equal(aim_shot_report(r.world, shots[2].id, AIM_MISS, 2.5), AIM_OK);
    assert_string_equal(r.printed, "false\t2.500");
    assert_int_equal(aim_shot_report(r.world, shots[2].id, AIM_HIT, 0), AIM_BAD_HANDLE);
    assert_int_equal(aim_shot_report(r.world, shots[0].id, AIM_HIT, 0), AIM_OK);
    rig_see(&r, 71, ak_vec(30, 0, 0));
    assert_stats(&r, 1, 1, 0);
    assert_int_equal(r.errors, 0);
    rig_close(&r);
}

TEST(shots_at_a_target_that_is_never_observed_do_not_pile_up) {
    rig r;
    rig_start(&r, AIM(""));
    for (int second = 0; second < 5000; second++) {
        aim_world_tick(r.world, second);
        rig_fire(&r);
    }
    assert_between((double)aim_shooter_stats(r.world, r.shooter).in_flight, 60, 150);
    rig_close(&r);
}

TEST(rounding_jitter_and_repeats_at_a_high_rate_are_not_jumps) {
    uint64_t seed = 15;
    for (int kind = 0; kind < 3; kind++) {
        rig r;
        rig_init(&r);
        r.target_def.radius = kind == 2 ? 0.5 : 16;
        r.target_def.max_speed = 60;
        r.shooter_def.weapon.speed = 600;
        rig_open(&r, AIM("shot:lead()"));
        for (int tick = 0; tick < 2400; tick++) {
            double y = (tick - tick % (kind == 2 ? 4 : 1)) / 4.0;
            rig_see(&r, tick / 240.0,
                    ak_vec(100, kind == 0 ? round(y) : y + (kind == 1) * uniform(&seed, -2, 2), 0));
            r.pose.position.y = y;
            if (tick % 100 == 50 && tick > 300 && tick < 2300) rig_fire(&r);
        }
        assert_stats(&r, 20, 0, 0);
        rig_close(&r);
    }
}

TEST(hearing_of_outcomes_does_not_call_the_hosts_allocator_once_warm) {
    rig r;
    rig_start(
        &r,
        SCRIPT("function B:aim(shot) end function B:ended(outcome) self.hit = outcome.hit end"));
    size_t warm = 0;
    for (int i = 1; i <= 6000; i++) {
        rig_fire(&r);
        rig_see(&r, 2 * i, ak_vec(30, 0, 0));
        if (i == 5000) warm = r.allocations;
    }
    assert_between((double)(r.allocations - warm), 0, 50);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_between_two_observations_is_seen),
        cmocka_unit_test(a_miss_ends_soon_after_it_passes_with_its_gap_for_every_weapon),
        cmocka_unit_test(a_shot_that_expires_is_a_miss),
        cmocka_unit_test(a_teleport_or_a_destroyed_target_voids_the_shots_at_it),
        cmocka_unit_test(shots_of_a_destroyed_shooter_go_to_no_one),
        cmocka_unit_test(the_host_can_referee_and_unreported_shots_lapse),
        cmocka_unit_test(shots_at_a_target_that_is_never_observed_do_not_pile_up),
        cmocka_unit_test(rounding_jitter_and_repeats_at_a_high_rate_are_not_jumps),
        cmocka_unit_test(hearing_of_outcomes_does_not_call_the_hosts_allocator_once_warm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
