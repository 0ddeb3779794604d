/* The verbs and the shot's fields, through a world. */
#include "support/rig.h"

static const aim_motion crossing = {{24, 0, 0}, {0, 7, 0}, .axis = {0, 0, 1}}; /* met at (24, 7) */

static void start_crossing(rig *r, const char *source) {
    rig_init(r);
    r->shooter_def.weapon.speed = 25;
    rig_open(r, source);
    rig_approach(r, crossing);
}

static aim_shot shot_of(const char *source) {
    rig r;
    start_crossing(&r, source);
    aim_shot shot = rig_fire(&r);
    if (rig_error(&r)) fail_msg("%s", rig_error(&r));
    rig_close(&r);
    return shot;
}

TEST(lead_aims_a_fraction_of_the_way_along_the_path) {
    assert_vec_near(shot_of(AIM("")).point, ak_vec(24, 0, 0), 1e-9);
    assert_vec_near(shot_of(AIM("shot:lead()")).velocity, ak_vec(24, 7, 0), 1e-9);
    assert_vec_near(shot_of(AIM("shot:lead(0.5)")).point, ak_vec(24, 3.5, 0), 1e-9);
    assert_vec_near(shot_of(AIM("shot:lead(2)")).point, ak_vec(24, 14, 0), 1e-9);
    assert_vec_near(shot_of(AIM("shot:lead(-1)")).point, ak_vec(24, -7, 0), 1e-9);
}

TEST(the_last_choice_wins_and_call_order_is_otherwise_free) {
    assert_vec_near(shot_of(AIM("shot:miss(3):at{0, 5}")).velocity, ak_vec(0, 25, 0), 1e-9);
    assert_vec_near(shot_of(AIM("shot:at{0, 5}:lead()")).velocity, ak_vec(24, 7, 0), 1e-9);
    assert_vec_near(shot_of(AIM("shot:rotate(60):lead():rotate(30)")).velocity, ak_vec(-7, 24, 0),
                    1e-9);
}

TEST(offsets_add_up_and_move_with_the_target) {
    aim_shot shot = shot_of(AIM("shot:offset{-20, 0}:offset{x = -4, y = 18}:lead()"));
    assert_vec_near(shot.point, ak_vec(0, 25, 0), 1e-9);
}

TEST(tight_circles_are_missed_by_turn_0_and_hit_by_turn_1) {
    for (int turn = 0; turn <= 1; turn++) {
        rig r;
        rig_init(&r);
        rig_open_file(&r, "behaviours/lead.lua");
        aim_shooter_set_param(r.world, r.shooter, "turn", turn);
        for (int i = 0; i < 20; i++) {
            aim_motion circle = moving(20, 0, 9 * cos(i + 0.5), 9 * sin(i + 0.5), 3);
            rig_approach(&r, circle);
            rig_fire(&r);
            rig_follow(&r, circle, 4);
        }
        aim_stats stats = aim_shooter_stats(r.world, r.shooter);
        assert_int_equal(stats.hits + stats.misses, 20);
        assert_between((double)stats.hits, turn ? 20 : 0, turn ? 20 : 3);
        rig_close(&r);
    }
}

TEST(lead_is_continuous_when_a_lob_takes_the_other_arc) {
    rig r;
    rig_init(&r);
    r.shooter_def.weapon.gravity = ak_vec(0, 0, -10);
    rig_open_file(&r, "behaviours/lead.lua");
    rig_approach(&r, moving(70, 0, -10, 0, 0)); /* in range only after the longest throw's time */
    aim_shot full = rig_fire(&r);
    aim_shooter_set_param(r.world, r.shooter, "lead", 1 - 1e-9);
    assert_true(full.status == AIM_OK && full.direction.z > full.direction.x);
    assert_vec_near(rig_fire(&r).direction, full.direction, 1e-6);
    rig_close(&r);
}

TEST(lag_aims_along_the_course_that_the_target_had) {
    rig r;
    start_crossing(&r, AIM("shot:lag(0.5):lead()"));
    rig_follow(&r, moving(24, 0, 0, -7, 0), 0.25);
    aim_shot late = rig_fire(&r);
    assert_near(closest_pass(&r.shooter_def.weapon, late, moving(24, 1.75, 0, 7, 0), 3), 0, 1e-6);
    rig_follow(&r, moving(24, -1.75, 0, -7, 0), 0.5);
    assert_true(rig_fire(&r).velocity.y < -7);
    rig_close(&r);
}

TEST(spread_fills_its_arc_evenly) {
    rig r;
    rig_start(&r, AIM("shot:spread(4):spread(6)"));
    int quarters[4] = {0};
    for (int i = 0; i < 2000; i++) {
        aim_shot shot = rig_fire(&r);
        assert_true(fabs(bearing_of(shot.velocity)) < 10 && shot.velocity.z == 0);
        quarters[(int)((bearing_of(shot.velocity) + 10) / 5)]++;
    }
    for (int i = 0; i < 4; i++) assert_between(quarters[i], 430, 570);
    rig_close(&r);
}

TEST(spread_is_a_cone_for_fliers) {
    rig r;
    rig_init(&r);
    r.target_def.flies = true;
    rig_open(&r, AIM("shot:spread(10)"));
    rig_see(&r, 0, ak_vec(0, 0, 30));
    int inner = 0, left = 0;
    for (int i = 0; i < 2000; i++) {
        aim_vec3 direction = rig_fire(&r).direction;
        assert_between(acos(direction.z) * 180 / PI, 0, 10);
        inner += acos(direction.z) * 180 / PI < 5;
        left += direction.y > 0;
    }
    assert_between(inner, 430, 570);
    assert_between(left, 920, 1080);
    rig_close(&r);
}

TEST(scatter_fills_a_disc_across_up) {
    rig r;
    rig_start(&r, AIM("shot:scatter(4)"));
    int inner = 0;
    for (int i = 0; i < 2000; i++) {
        aim_vec3 off = ak_sub(rig_fire(&r).point, ak_vec(30, 0, 0));
        assert_true(ak_length(off) <= 4 && off.z == 0);
        inner += ak_length(off) < 2;
    }
    assert_between(inner, 430, 570);
    rig_close(&r);
}

TEST(wobble_drifts_smoothly_within_its_bound) {
    rig r;
    rig_start(&r, AIM("shot:wobble(5, 1)"));
    double last = bearing_of(rig_fire(&r).velocity), low = last, high = last;
    for (int i = 1; i < 3000; i++) {
        rig_see(&r, i / 100.0, ak_vec(30, 0, 0));
        double now = bearing_of(rig_fire(&r).velocity);
        assert_near(now, last, 0.31); /* 10 degrees in half a second, eased */
        low = fmin(low, now);
        high = fmax(high, now);
        last = now;
    }
    assert_between(low, -5, -3.5);
    assert_between(high, 3.5, 5);
    rig_close(&r);
}

TEST(draws_are_keyed_by_seed_shooter_volley_and_pellet) {
    rig a, b;
    rig_start(&a, AIM("shot:spread(30)"));
    rig_start(&b, AIM("shot:random() math.random() shot:spread(30)"));
    aim_shooter other = aim_shooter_create(b.world, &b.shooter_def);
    double others = aim_shooter_fire(b.world, other, b.target, b.pose).velocity.y;
    double first = rig_fire(&a).velocity.y;
    assert_true(rig_fire(&b).velocity.y == first && others != first);
    a.pose = (aim_pose){.pellet = 2, .pellets = 2};
    assert_true(rig_fire(&a).velocity.y != first);
    assert_true(rig_fire(&a).velocity.y != rig_fire(&b).velocity.y);
    rig_close(&a);
    rig_init(&a);
    a.world_def.seed = 1;
    rig_open(&a, AIM("shot:spread(30)"));
    rig_see(&a, 0, ak_vec(30, 0, 0));
    assert_true(rig_fire(&a).velocity.y != first);
    rig_close(&a);
    rig_close(&b);
}

TEST(volleys_count_within_engagements_and_a_held_one_counts) {
    rig r;
    rig_start(&r, AIM("print(shot.index, shot.total, shot.engaged_for, shot.pellet, shot.pellets) "
                      "shot:hold()"));
    assert_string_equal(rig_says(&r), "1\t1\t0.0\t1\t1");
    rig_see(&r, 2, ak_vec(30, 0, 0));
    r.pose = (aim_pose){.pellet = 1, .pellets = 2};
    assert_string_equal(rig_says(&r), "2\t2\t2.0\t1\t2");
    r.pose.pellet = 2;
    assert_string_equal(rig_says(&r), "2\t2\t2.0\t2\t2");
    r.pose = (aim_pose){0};
    rig_see(&r, 7.5, ak_vec(30, 0, 0));
    assert_string_equal(rig_says(&r), "1\t3\t0.0\t1\t1");
    r.target = aim_target_create(r.world, &r.target_def);
    rig_see(&r, 8, ak_vec(30, 0, 0));
    assert_string_equal(rig_says(&r), "1\t4\t0.0\t1\t1");
    assert_true(!rig_fire(&r).fire && aim_shooter_stats(r.world, r.shooter).fired == 0);
    rig_close(&r);
}

TEST(fields_follow_the_plan_so_far) {
    rig r;
    start_crossing(&r, AIM("local before = shot.point.y shot:lead()\n"
                           "print(('%.1f %.1f %.2f %s %s'):format(before, shot.point.y, "
                           "shot.flight_time, shot.reachable, shot.blocked))"));
    assert_string_equal(rig_says(&r), "0.0 7.0 1.00 true false");
    rig_approach(&r, moving(24, 0, 30, 0, 0));
    assert_contains(rig_says(&r), "false false");
    rig_close(&r);
}

TEST(a_script_reads_its_situation_and_the_hosts_numbers) {
    rig r;
    start_crossing(&r,
                   AIM("local t = shot.target\n"
                       "print(('%g %g %g %g %g %g %g'):format(shot.distance, t.speed, t.unseen, "
                       "t.position.y, t.last_seen.y, t:predict(1).y, shot.weapon.speed),\n"
                       "shot.visible, shot.game.level, t.health, shot.shooter.rage, "
                       "shot.game.unset, shot.up)"));
    aim_world_set_number(r.world, "level", 3);
    aim_target_set_number(r.world, r.target, "health", 0.5);
    aim_shooter_set_number(r.world, r.shooter, "rage", 2);
    aim_world_tick(r.world, r.now + 1);
    r.pose.hidden = true;
    assert_string_equal(rig_says(&r),
                        "25 7 1 7 0 14 25\tfalse\t3.0\t0.5\t2.0\tnil\tvec(0.0, 0.0, 1.0)");
    rig_close(&r);
}

TEST(a_claim_goes_to_one_volley_among_all_shooters) {
    rig r;
    rig_start(&r, AIM("print(shot:claim(1))"));
    aim_shooter first = r.shooter, second = aim_shooter_create(r.world, &r.shooter_def);
    aim_shooter_aim(r.world, second, r.target, r.pose);
    assert_string_equal(rig_says(&r), "true");
    r.pose = (aim_pose){.pellet = 2, .pellets = 2};
    assert_string_equal(rig_says(&r), "true");
    r.pose.pellet = 1;
    assert_string_equal(rig_says(&r), "false");
    r.shooter = second;
    assert_string_equal(rig_says(&r), "false");
    rig_see(&r, 1, ak_vec(30, 0, 0));
    assert_string_equal(rig_says(&r), "false"); /* The first shooter has waited longer. */
    r.shooter = first;
    assert_string_equal(rig_says(&r), "true");
    rig_close(&r);
}

TEST(a_preview_gives_the_same_shot_and_changes_nothing) {
    rig r;
    start_crossing(
        &r, AIM("self.n = (self.n or 0) + 1; self.gone = nil; self[self.n] = true\n"
                "shot:guess():rotate(self.n + #self):spread(5):accuracy(0.5) print(shot.preview)"));
    for (int i = 0; i < 20; i++) {
        aim_shooter_aim(r.world, r.shooter, r.target, r.pose);
        aim_shot preview = aim_shooter_aim(r.world, r.shooter, r.target, r.pose);
        assert_string_equal(r.printed, "true");
        assert_int_equal(aim_shooter_stats(r.world, r.shooter).fired, i);
        assert_true(preview.fire && preview.id == 0);
        assert_vec_near(rig_fire(&r).velocity, preview.velocity, 0);
    }
    rig_close(&r);
}

TEST(a_shot_explains_its_stages_in_order) {
    rig r;
    aim_explanation why;
    start_crossing(&r, AIM("shot:hold():rotate(90):lead()"));
    r.pose.explain = &why;
    aim_shot shot = rig_fire(&r);
    static const char *const verbs[] = {"target", "lead", "rotate", "hold"};
    const aim_vec3 points[] = {{24, 0, 0}, {24, 7, 0}, {-7, 24, 0}, shot.point};
    assert_int_equal(why.count, 4);
    for (int i = 0; i < 4; i++) {
        assert_string_equal(why.stages[i].verb, verbs[i]);
        assert_vec_near(why.stages[i].point, points[i], 1e-9);
    }
    assert_near(why.stages[2].amount, 90, 0);
    rig_close(&r);
}

TEST(absurd_numbers_still_give_a_usable_shot) {
    static const char *const sources[] = {
        AIM("shot:lead(1e50, 1e50):rotate(1e50):spread(1e50):wobble(1e50, 1e50)"),
        AIM("shot:lag(1e50):offset{1e50, 1e50}:scatter(1e50):miss(1e50)"),
        AIM("shot:at(shot.from):spread(5):accuracy(0)"),
        AIM("shot:lead(1e-300, 1e-300):spare(180)")};
    for (int i = 0; i < 4; i++) {
        aim_shot shot = shot_of(sources[i]);
        assert_near(ak_length(shot.velocity), 25, 1e-9);
        assert_true(isfinite(ak_size(shot.point) + shot.flight_time));
    }
}

/* Each value comes from release 0.1.0. It is the sum, over 16 new shooters, of n times the y of the
 * nth shooter's aim. */
TEST(seeded_draws_are_the_same_in_every_release) {
    static const struct {
        const char *source;
        double sum;
    } rows[] = {{AIM("shot:scatter(5)"), -1.35883716587843},
                {AIM("shot:spread(20)"), 6.81311358902124},
                {AIM("shot:wobble(20)"), -3.15578672760582},
                {AIM("shot:rotate(20 * shot:random())"), 28.1276229401634}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        rig r;
        rig_init(&r);
        r.world_def.seed = 42;
        rig_open(&r, rows[i].source);
        rig_see(&r, 0, ak_vec(30, 0, 0));
        double sum = 0;
        for (int n = 1; n <= 16; n++) {
            sum += n * rig_fire(&r).direction.y;
            r.shooter = aim_shooter_create(r.world, &r.shooter_def);
        }
        assert_near(sum, rows[i].sum, 1e-12);
        rig_close(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lead_aims_a_fraction_of_the_way_along_the_path),
        cmocka_unit_test(the_last_choice_wins_and_call_order_is_otherwise_free),
        cmocka_unit_test(offsets_add_up_and_move_with_the_target),
        cmocka_unit_test(tight_circles_are_missed_by_turn_0_and_hit_by_turn_1),
        cmocka_unit_test(lead_is_continuous_when_a_lob_takes_the_other_arc),
        cmocka_unit_test(lag_aims_along_the_course_that_the_target_had),
        cmocka_unit_test(spread_fills_its_arc_evenly),
        cmocka_unit_test(spread_is_a_cone_for_fliers),
        cmocka_unit_test(scatter_fills_a_disc_across_up),
        cmocka_unit_test(wobble_drifts_smoothly_within_its_bound),
        cmocka_unit_test(draws_are_keyed_by_seed_shooter_volley_and_pellet),
        cmocka_unit_test(volleys_count_within_engagements_and_a_held_one_counts),
        cmocka_unit_test(fields_follow_the_plan_so_far),
        cmocka_unit_test(a_script_reads_its_situation_and_the_hosts_numbers),
        cmocka_unit_test(a_claim_goes_to_one_volley_among_all_shooters),
        cmocka_unit_test(a_preview_gives_the_same_shot_and_changes_nothing),
        cmocka_unit_test(a_shot_explains_its_stages_in_order),
        cmocka_unit_test(absurd_numbers_still_give_a_usable_shot),
        cmocka_unit_test(seeded_draws_are_the_same_in_every_release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
