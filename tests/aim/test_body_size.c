/* A body's size: shots that can only touch its edge, capsules, and games seen from the side. */
#include "support/game.h"

#define LEAD AIM("shot:lead() print(shot.reachable)")

static aim_shot fire_short_lived(rig *r, const char *source, double speed, double lifetime,
                                 double radius, aim_motion motion) {
    r->shooter_def.weapon.speed = speed;
    r->shooter_def.weapon.lifetime = lifetime;
    r->target_def.radius = radius;
    rig_open(r, source);
    rig_approach(r, motion);
    aim_shot shot = rig_fire(r);
    rig_follow(r, motion, 5);
    return shot;
}

static bool it_hit(rig *r) {
    return aim_shooter_stats(r->world, r->shooter).hits == 1;
}

TEST(a_shot_is_reachable_exactly_if_it_can_touch_the_body_in_its_life) {
    static const char *const sources[] = {
        LEAD, AIM("print(shot.reachable)"), AIM("shot:lead(0.5) print(shot.reachable)"),
        AIM("shot:lead(0) print(shot.reachable)"), AIM("shot:guess() print(shot.reachable)")};
    for (int i = 0; i < 10; i++) {
        rig r;
        rig_init(&r);
        aim_shot shot =
            fire_short_lived(&r, sources[i / 2], 30, 1, 8, moving(i % 2 ? 38.1 : 35, 0, 0, 0, 0));
        assert_int_equal(shot.status, i % 2 ? AIM_EXPIRES : AIM_OK);
        assert_string_equal(r.printed, i % 2 ? "false" : "true");
        assert_int_equal(it_hit(&r), i % 2 == 0);
        rig_close(&r);
    }
}

/* The full lead is at an angle of asin(70 / 105), and its shot expires 5.9 from the target's
 * centre. A shot aimed at where the target is at that moment would expire 4.5 from the centre. */
TEST(a_shot_that_dies_early_keeps_its_lead_unless_only_another_aim_can_touch) {
    static const struct {
        double radius, pass;
        aim_status status;
    } rows[] = {{17, 5.87, AIM_OK}, {5, 4.51, AIM_OK}, {4, 5.87, AIM_EXPIRES}};
    for (int i = 0; i < 3; i++) {
        rig r;
        rig_init(&r);
        r.shooter_def.weapon.radius = rows[i].radius - 3;
        aim_motion motion = moving(45, 0, 0, 70, 0);
        aim_shot shot = fire_short_lived(&r, LEAD, 105, 0.5, 3, motion);
        assert_int_equal(shot.status, rows[i].status);
        assert_near(flown_pass(&r.shooter_def.weapon, shot, motion, 0, 1), rows[i].pass, 0.02);
        assert_int_equal(it_hit(&r), rows[i].status == AIM_OK);
        rig_close(&r);
    }
}

TEST(a_lob_or_a_slow_shot_that_can_graze_the_body_does) {
    for (int lob = 0; lob < 2; lob++) {
        rig r;
        rig_init(&r);
        r.shooter_def.weapon.gravity.z = lob ? -10 : 0; /* The lob's range is 40. */
        aim_motion motion = lob ? moving(42, 0, 0, 0, 0) : moving(20, -20, 0, 29, 0);
        assert_int_equal(fire_short_lived(&r, LEAD, 20, 60, 2, motion).status, AIM_OK);
        assert_true(it_hit(&r));
        rig_close(&r);
    }
}

TEST(a_capsule_is_hit_up_to_its_head_for_any_up) {
    static const aim_vec3 ups[] = {{0, 0, 1}, {0, -1, 0}};
    for (int i = 0; i < 8; i++) {
        rig r;
        rig_init(&r);
        r.world_def.up = ups[i / 4];
        r.target_def.height = 6;
        rig_open(&r, AIM("shot:at(shot.from + { 30, 0, 0 })"));
        double height = (i % 2 ? 3.1 : 2.9) * (i / 2 % 2 ? 1 : -1);
        r.pose.position = ak_scale(r.world_def.up, height);
        rig_approach(&r, moving(30, 0, 0, 0, 0));
        rig_fire(&r);
        rig_follow(&r, moving(30, 0, 0, 0, 0), 3);
        assert_int_equal(it_hit(&r), i % 2 == 0);
        assert_int_equal(aim_shooter_stats(r.world, r.shooter).in_flight, 0);
        rig_close(&r);
    }
}

TEST(a_miss_from_above_a_capsule_is_measured_from_the_capsule) {
    rig r;
    rig_init(&r);
    r.target_def.height = 12;
    r.pose.position.z = 25;
    aim_motion motion = moving(8, 0, 0, 3, 0);
    aim_shot shot = fire_short_lived(&r, AIM("shot:miss(1)"), 20, 60, 1, motion);
    assert_near(flown_pass(&r.shooter_def.weapon, shot, motion, 5, 3), 2, 0.01);
    rig_close(&r);
}

TEST(a_side_on_games_shots_stay_in_its_plane) {
    static const char *const sources[] = {AIM("shot:miss(1)"),
                                          AIM("shot:spare(90)"),
                                          AIM("shot:lead():accuracy(0)"),
                                          AIM("shot:lead():spread(9)"),
                                          AIM("shot:lead():wobble(9):rotate(3)"),
                                          AIM("shot:scatter(3)")};
    for (int i = 0; i < 9; i++) {
        rig r;
        rig_init(&r);
        r.world_def.up = ak_vec(0, 1, 0);
        r.world_def.side_on = i < 6; /* If the target moves, the plane is found without side_on. */
        r.target_def.max_speed = 5;
        aim_motion motion = moving(30, 0, i < 6 ? 0 : -4, 0, 0);
        aim_shot shot = fire_short_lived(&r, sources[i % 6], 20, 60, 1, motion);
        assert_true(shot.status == AIM_OK && shot.velocity.z == 0);
        assert_true(ak_distance(shot.point, motion_after(motion, shot.flight_time)) > 1e-3);
        if (i % 6 < 3) assert_true(!it_hit(&r) && (i % 6 == 1 || shot.velocity.y > 0));
        if (i % 6 == 0) assert_near(flown_pass(&r.shooter_def.weapon, shot, motion, 0, 3), 2, 0.01);
        rig_close(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_is_reachable_exactly_if_it_can_touch_the_body_in_its_life),
        cmocka_unit_test(a_shot_that_dies_early_keeps_its_lead_unless_only_another_aim_can_touch),
        cmocka_unit_test(a_lob_or_a_slow_shot_that_can_graze_the_body_does),
        cmocka_unit_test(a_capsule_is_hit_up_to_its_head_for_any_up),
        cmocka_unit_test(a_miss_from_above_a_capsule_is_measured_from_the_capsule),
        cmocka_unit_test(a_side_on_games_shots_stay_in_its_plane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
