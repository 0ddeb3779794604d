/* Targets: whom a shooter attacks, and what a squad shares. */
#include "support/acting.h"
#include "support/game.h"

#define CHOOSE(code) SCRIPT("function B:choose(target, gun) " code " end")

static rig r;

static aim_target add_body(int team, double x, double y) {
    r.target_def.team = team;
    r.target_def.coast = AIM_HUGE;
    aim_target body = aim_target_create(r.world, &r.target_def);
    aim_target_observe(r.world, body, ak_vec(x, y, 0));
    return body;
}

static uint64_t chosen(void) {
    return aim_shooter_choose(r.world, r.shooter, r.pose).id;
}

static double wall_at_x_10(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user;
    return (from.x < 10) != (to.x < 10) ? (10 - from.x) / (to.x - from.x) : 1;
}

TEST(the_default_is_the_nearest_in_sight_or_else_the_nearest_of_another_team) {
    rig_init(&r);
    r.world_def.ray_cast = wall_at_x_10;
    r.shooter_def.range = 100;
    rig_open(&r, AIM("shot:lead()"));
    assert_int_equal(chosen(), 0);
    rig_see(&r, 0, ak_vec(30, 0, 0));
    add_body(1, 5, 0);
    add_body(0, -102, 0);
    aim_target hidden = add_body(2, 20, 0);
    assert_int_equal(chosen(), hidden.id);
    aim_target seen = add_body(0, -90, 0);
    assert_int_equal(chosen(), seen.id);
    r.pose.target = r.target;
    assert_int_equal(chosen(), r.target.id);
    aim_world_tick(r.world, 1.1); /* past its coast */
    assert_int_equal(chosen(), 0);
    rig_close(&r);
}

TEST(the_highest_score_wins_with_ties_to_the_current_and_then_the_oldest) {
    rig_start(&r, CHOOSE("return target.score"));
    aim_target first = add_body(0, 0, 5), older = add_body(0, 0, 6);
    aim_target_destroy(r.world, first);
    aim_target newer = add_body(0, 0, 7); /* in the earlier slot */
    assert_int_equal(chosen(), 0);
    aim_target_set_number(r.world, newer, "score", -5);
    aim_target_set_number(r.world, older, "score", -5);
    assert_int_equal(chosen(), older.id);
    aim_target_set_number(r.world, newer, "score", -4);
    assert_int_equal(chosen(), newer.id);
    aim_target_set_number(r.world, older, "score", -4);
    assert_int_equal(chosen(), newer.id);
    rig_close(&r);
}

TEST(a_target_has_a_distance_and_a_facing_and_an_unset_number_is_nil) {
    rig_start(&r, AIM("print(shot.target.distance, shot.target.facing.y, shot.target.health)"));
    aim_target_face(r.world, r.target, ak_vec(0, 2, 0));
    assert_string_equal(rig_says(&r), "30.0\t1.0\tnil");
    rig_close(&r);
}

TEST(an_engagement_is_kept_with_each_target_only_if_the_shooter_remembers) {
    for (int remembers = 0; remembers < 2; remembers++) {
        rig_init(&r);
        if (!remembers) r.shooter_def.remembers = false;
        rig_open(&r, AIM("shot:lead()"));
        aim_target a = add_body(0, 9, 0), b = add_body(0, 0, 9);
        for (int n = 0; n < 6; n++) {
            aim_world_tick(r.world, 4 * n);
            aim_shot shot = aim_shooter_fire(r.world, r.shooter, n % 2 ? a : b, r.pose);
            assert_int_equal(shot.index, remembers ? 1 + n / 2 : 1);
        }
        aim_world_tick(r.world, 25.1);
        assert_int_equal(aim_shooter_fire(r.world, r.shooter, b, r.pose).index, 1);
        rig_close(&r);
    }
}

TEST(incoming_sums_the_damage_of_shots_that_are_locked_or_flying_and_aimed_to_hit) {
    static firing_range f;
    range_init(&f);
    f.r.shooter_def.weapon.damage = 2.5;
    range_open(&f, SCRIPT("function B:attack(gun) gun:lock(0.5):fire(6):wait(9) end\n"
                          "function B:aim(shot) local n = shot.pellet shot:lead()\n"
                          "  if shot.preview then print(shot.target.incoming) end\n"
                          "  if n == 2 then shot:miss(1) elseif n == 3 then shot:rotate(30)\n"
                          "  elseif n == 4 then shot:hold() elseif n == 5 then shot:accuracy(0)\n"
                          "  elseif n == 6 then shot:rotate(0.1) end end"));
    for (int i = 0; i < 3; i++) {
        range_play_until(&f, 0.25 + i);
        aim_shooter_aim(f.r.world, f.r.shooter, f.r.target, f.r.pose);
        assert_string_equal(f.r.printed, i < 2 ? "5.0" : "0.0");
    }
    rig_close(&f.r);
}

TEST(hidden_for_counts_from_the_last_sight) {
    static firing_range f;
    range_init(&f);
    f.r.world_def.ray_cast = wall_at_x_10;
    f.motion = moving(0, 20, 5, 0, 0); /* Its edge goes behind the wall at about 2.1 s. */
    range_open(&f, SCRIPT("function B:attack(gun) print(gun.visible, math.floor(gun.hidden_for * "
                          "3 + 0.5)) gun:wait(5) end"));
    range_play_until(&f, 1);
    assert_string_equal(f.r.printed, "true\t0");
    range_play_until(&f, 6);
    assert_string_equal(f.r.printed, "false\t9");
    rig_close(&f.r);
}

TEST(an_ally_is_in_line_if_it_will_be_there_before_the_shot_arrives) {
    static const struct {
        double x, y, vy;
        int team;
        const char *says;
    } rows[] = {{20, 0.9, 0, 1, "true"}, {20, 1.1, 0, 1, "false"}, {40, 0, 0, 1, "false"},
                {20, 0, 0, 2, "false"},  {20, -5, 5, 1, "true"},   {20, 0, 5, 1, "false"}};
    for (int i = 0; i < 10; i++) {
        rig_init(&r);
        r.shooter_def.weapon.hitscan = i >= 6;
        r.shooter_def.weapon.speed = i >= 6 ? 0 : 20;
        rig_open(&r, AIM("shot:lead() print(shot.ally_in_line)"));
        r.shooter_def.body = add_body(1, 0, 0);
        r.shooter = aim_shooter_create(r.world, &r.shooter_def);
        aim_target ally = add_body(rows[i % 6].team, 0, 0);
        rig_see(&r, 0, ak_vec(30, 0, 0));
        aim_target_observe_at(r.world, ally, 0, ak_vec(rows[i % 6].x, rows[i % 6].y, 0),
                              &(aim_vec3){0, rows[i % 6].vy, 0});
        assert_string_equal(rig_says(&r), rows[i % 6].says);
        rig_close(&r);
    }
}

TEST(shared_numbers_are_undone_after_a_preview_or_a_fault_and_settled_by_ended) {
    rig_start(&r,
              SCRIPT("function B:aim(shot)\n"
                     "  shot.shared.n = (shot.shared.n or 0) + 1\n"
                     "  shot.target.shared.owed = (shot.target.shared.owed or 0) + 10\n"
                     "  print(shot.shared.n, shot.target.shared.owed) assert(shot.visible) end\n"
                     "function B:ended(outcome) outcome.target.shared.owed = nil end"));
    aim_shot first = rig_fire(&r);
    aim_shooter_aim(r.world, r.shooter, r.target, r.pose);
    aim_shooter_fire(r.world, r.shooter, r.target, (aim_pose){.hidden = true});
    rig_fire(&r);
    assert_string_equal(r.printed, "2.0\t20.0");
    aim_shot_report(r.world, first.id, AIM_HIT, 0);
    rig_fire(&r);
    assert_string_equal(r.printed, "3.0\t10.0");
    r.target = add_body(0, 9, 9);
    rig_fire(&r);
    assert_string_equal(r.printed, "4.0\t10.0");
    rig_close(&r);
}

TEST(each_claims_name_is_a_token_of_its_own) {
    rig_start(&r, AIM("local name = shot.total % 2 == 0 and 'a' or 'b'\n"
                      "print(shot:claim(1, name), shot:claim(1), shot:cast({ 0, 0 }, { 20, 0 }))"));
    assert_string_equal(rig_says(&r), "true\ttrue\t1.0");
    assert_string_equal(rig_says(&r), "true\tfalse\t1.0");
    assert_string_equal(rig_says(&r), "false\tfalse\t1.0");
    rig_close(&r);
}

TEST(a_miss_passes_on_the_side_asked_for_whichever_way_the_target_runs) {
    static const struct {
        const char *source;
        aim_vec3 side;
    } rows[] = {{AIM("shot:miss(1, 'left')"), {0, 1, 0}},
                {AIM("shot:miss(1, 'right')"), {0, -1, 0}},
                {AIM("shot:miss(1, 'over')"), {0, 0, 1}},
                {AIM("shot:miss(1, 'facing')"), {0, -1, 0}},
                {AIM("shot:lead():accuracy(0, 'facing')"), {0, -1, 0}}};
    for (int i = 0; i < 20; i++) {
        rig_init(&r);
        r.shooter_def.weapon.gravity.z = i % 4 < 2 ? 0 : -5;
        rig_open(&r, rows[i / 4].source);
        aim_motion motion = moving(30, 0, 0, i % 2 ? 4 : -4, 0);
        rig_approach(&r, motion);
        aim_target_face(r.world, r.target, ak_vec(-1, -1, 0));
        aim_shot shot = rig_fire(&r);
        aim_pass pass = aim_shot_pass(&r.shooter_def.weapon, &shot, 0, motion.position, 3,
                                      motion_after(motion, 3));
        assert_true(ak_dot(pass.offset, rows[i / 4].side) > 0.5 * pass.distance);
        if (i < 16) assert_near(flown_pass(&r.shooter_def.weapon, shot, motion, 0, 3), 2, 0.01);
        rig_close(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_is_the_nearest_in_sight_or_else_the_nearest_of_another_team),
        cmocka_unit_test(the_highest_score_wins_with_ties_to_the_current_and_then_the_oldest),
        cmocka_unit_test(a_target_has_a_distance_and_a_facing_and_an_unset_number_is_nil),
        cmocka_unit_test(an_engagement_is_kept_with_each_target_only_if_the_shooter_remembers),
        cmocka_unit_test(
            incoming_sums_the_damage_of_shots_that_are_locked_or_flying_and_aimed_to_hit),
        cmocka_unit_test(hidden_for_counts_from_the_last_sight),
        cmocka_unit_test(an_ally_is_in_line_if_it_will_be_there_before_the_shot_arrives),
        cmocka_unit_test(shared_numbers_are_undone_after_a_preview_or_a_fault_and_settled_by_ended),
        cmocka_unit_test(each_claims_name_is_a_token_of_its_own),
        cmocka_unit_test(a_miss_passes_on_the_side_asked_for_whichever_way_the_target_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
