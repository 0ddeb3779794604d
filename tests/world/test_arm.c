/* A script's :arm(), aim_shooter_weapon and pose.tag. */
#include "gunnery.h"

#define ARM(code) SCRIPT("function B:arm(weapon) " code " end")

static aim_weapon weapon_of(const char *tag) {
    return aim_shooter_weapon(f.r.world, f.r.shooter, tag);
}

/* The host's question, a preview, a shot and an attack must all find this speed. */
static void assert_speed(double speed) {
    assert_near(weapon_of(NULL).speed, speed, 0);
    assert_near(aim_shooter_aim(f.r.world, f.r.shooter, f.r.target, f.r.pose).speed, speed, 1e-9);
    assert_near(rig_fire(&f.r).speed, speed, 1e-9);
    while (range_tick(&f).count == 0) continue;
    assert_near(f.action.shots[0].speed, speed, 1e-9);
}

TEST(arm_runs_again_on_the_games_weapon_when_anything_that_it_reads_changes) {
#define TUNED(factor)                                                                              \
    SCRIPT("B.params = {more = 5} B.presets = {hard = {more = 9}}\n"                               \
           "function B:arm(weapon) weapon.speed = " factor " * weapon.speed + self.more end")
    start(TUNED("1"));
    assert_true(aim_behaviour_has(f.r.world, f.r.behaviour, AIM_METHOD_ARM));
    assert_speed(25);
    aim_world_set_preset(f.r.world, "hard");
    assert_speed(29);
    aim_shooter_set_param(f.r.world, f.r.shooter, "more", 1);
    assert_speed(21);
    f.r.shooter_def.weapon.speed = 40;
    aim_shooter_set_weapon(f.r.world, f.r.shooter, &f.r.shooter_def.weapon);
    assert_speed(41);
    rig_replace(&f.r, TUNED("2"));
    assert_speed(81);
    aim_shooter_reset_param(f.r.world, f.r.shooter, "more");
    assert_speed(89);
    rig_replace(&f.r, AIM("shot:lead()"));
    assert_speed(40);
    rig_replace(&f.r, TUNED("1"));
    assert_speed(49);
    aim_shooter_set_behaviour(f.r.world, f.r.shooter, (aim_behaviour){0});
    assert_speed(40);
    finish();
}

TEST(each_tag_is_armed_once_from_its_own_weapon_or_the_games_main_one) {
    start(SCRIPT("function B:arm(weapon) self.runs = (self.runs or 0) + 1\n"
                 "weapon.speed = weapon.speed + #(weapon.tag or 'x') end\n"
                 "function B:attack(gun) gun:fire():fire(1, 'own'):fire(1, 'other'):wait(1) end\n"
                 "function B:aim(shot) print(self.runs, shot.tag, shot.weapon.tag) end"));
    aim_weapon own = f.r.shooter_def.weapon;
    own.speed = 100;
    aim_shooter_add_weapon(f.r.world, f.r.shooter, "own", &own);
    range_play_until(&f, 3);
    static const double speeds[] = {21, 103, 25};
    for (int i = 0; i < 9; i++) {
        assert_near(f.shots[i].speed, speeds[i % 3], 1e-9);
        assert_near(weapon_of(f.shots[i].tag).speed, speeds[i % 3], 0);
    }
    f.r.pose.tag = "own";
    aim_shot shot = rig_fire(&f.r);
    assert_near(shot.speed, 103, 1e-9);
    assert_string_equal(shot.tag, "own");
    assert_string_equal(f.r.printed, "3\town\town");
    finish();
}

TEST(an_armed_weapon_sets_the_rhythm_the_pellets_and_the_damage) {
    start(ARM("weapon.interval, weapon.windup, weapon.pellets, weapon.damage = 2, 0.5, 3, 7"));
    range_play_until(&f, 4.4);
    assert_int_equal(f.count, 6);
    assert_near(f.times[3], 2.5, 1e-9);
    assert_near(stats().damage, 42, 0);
    finish();
}

TEST(setting_one_way_to_launch_clears_the_other_four) {
    static const char *const ways[] = {"speed = 30", "hitscan = true", "flight_time = 30",
                                       "apex = 30", "ground_speed = 30"};
    for (int i = 0; i < 25; i++) {
        char source[256];
        snprintf(source, sizeof source, ARM("weapon.%s weapon.%s"), ways[i / 5], ways[i % 5]);
        range_init(&f);
        f.r.shooter_def.weapon.gravity.z = i % 5 == 1 ? 0 : -10;
        range_open(&f, source);
        aim_weapon w = weapon_of("");
        const double set[] = {w.speed, 30 * w.hitscan, w.flight_time, w.apex, w.ground_speed};
        for (int n = 0; n < 5; n++) assert_near(set[n], n == i % 5 ? 30 : 0, 0);
        assert_int_equal(f.r.warnings, 0);
        finish();
    }
}

TEST(an_unsound_weapon_gets_one_warning_and_the_games_is_kept) {
    start(ARM("weapon.damage = 5 weapon.speed = -1"));
    assert_speed(20);
    assert_near(weapon_of(NULL).damage, 1, 0);
    assert_int_equal(f.r.warnings, 1);
    assert_contains(f.r.warning, "test.lua:2");
    assert_contains(f.r.warning, "speed");
    finish();
}

TEST(an_arm_that_fails_or_never_ends_names_its_line_and_the_games_weapon_is_kept) {
    static const char *const faults[][2] = {
        {ARM("weapon.speed = 5 error('no')"), "no"},
        {ARM("weapon.sped = 5"), "did you mean 'speed'"},
        {ARM("weapon.speed = 0 / 0"), "weapon.speed"},
        {ARM("weapon.tag = 'x'"), "read-only"},
        {ARM("weapon.speed = 5 while true do end"), "suspended"}};
    for (int i = 0; i < 5; i++) {
        start(faults[i][0]);
        assert_near(range_tick(&f).shots[0].speed, 20, 1e-9);
        assert_contains(rig_error(&f.r), "test.lua:2");
        assert_contains(rig_error(&f.r), faults[i][1]);
        rig_replace(&f.r, ARM("weapon.speed = 7"));
        assert_speed(7);
        rig_close(&f.r);
    }
}

TEST(the_weapon_can_be_set_only_during_arm) {
    start(SCRIPT("local kept function B:arm(weapon) kept = weapon end\n"
                 "function B:aim() kept.speed = 1 end"));
    assert_int_equal(rig_fire(&f.r).status, AIM_SCRIPT_ERROR);
    assert_contains(rig_error(&f.r), "only be used during :arm()");
    rig_close(&f.r);
}

TEST(asking_for_a_weapon_changes_nothing_and_foretells_its_random_draws) {
    start(SCRIPT("local runs = 0 function B:init() self.runs = 0 end\n"
                 "function B:arm(weapon) runs, self.runs = runs + 1, self.runs + 1\n"
                 "weapon.speed = 100 * (runs + self.runs) + math.random() end"));
    double speed = weapon_of(NULL).speed;
    assert_between(speed, 200, 201);
    weapon_of("other");
    assert_speed(speed);
    finish();
}

TEST(a_field_a_param_or_a_helper_that_takes_no_weapon_may_be_called_arm) {
    static const char *const sources[] = {
        SCRIPT("B.arm = {length = 2} function B:aim() print(self.arm.length) end"),
        SCRIPT("B.params = {arm = 2} function B:aim() print(self.arm) end"),
        SCRIPT("function B:init() self.arm = 2 end function B:aim() print(self.arm) end"),
        SCRIPT("function B.arm(shot) print(shot.pellets + 1) end function B:aim(s) B.arm(s) end"),
        SCRIPT("function B:arm() self.n = (self.n or 1) + 1 end\n"
               "function B:aim() self:arm() print(self.n) end")};
    for (int i = 0; i < 5; i++) {
        start(sources[i]);
        assert_near(strtod(rig_says(&f.r), NULL), 2, 0);
        assert_false(aim_behaviour_has(f.r.world, f.r.behaviour, AIM_METHOD_ARM));
        assert_int_equal(f.r.warnings, 0);
        finish();
    }
}

#define GUNS                                                                                       \
    SCRIPT(                                                                                        \
        "function B:arm(weapon) self.last = {weapon.tag} weapon.speed = 50 end\n"                  \
        "function B:attack(gun) gun:turn(90):lock(0.2):fire(2, 'a'):beam(0.3, 'b'):wait(0.1) end")

static void set_up_runner(void) {
    f.motion = moving(20, 5, 0, 4, 0.1);
}

TEST(a_restore_keeps_the_armed_weapons_and_does_not_run_arm_again) {
    assert_restores_bit_for_bit(
        set_up_runner,
        SCRIPT("function B:arm(weapon) self.runs = (self.runs or 0) + 1\n"
               "weapon.speed = 20 + self.runs end\n"
               "function B:attack(gun) gun:fire():wait(1):fire(1, 'b'):wait(1) end"));
}

TEST(after_any_failed_allocation_the_guns_recover) {
    bool failed = true;
    for (size_t n = 1; failed; n++) {
        range_init(&f);
        f.rate = 10;
        range_open(&f, GUNS);
        f.r.fail_from = f.r.allocations + n;
        f.r.fail_count = 1;
        range_play_until(&f, 1);
        failed = f.r.allocations >= f.r.fail_from;
        f.r.fail_count = 0;
        range_play_until(&f, 4);
        assert_near(f.shots[f.count - 1].speed, 50, 1e-9);
        assert_string_equal(f.shots[f.count - 1].tag, "a");
        assert_true(stats().hits >= 8 && stats().in_flight <= 5);
        rig_close(&f.r);
    }
}

TEST(once_warm_the_guns_allocate_nothing) {
    start(GUNS);
    range_play_until(&f, 30);
    size_t warm = f.r.allocations;
    range_play_until(&f, 60);
    assert_int_equal(f.r.allocations, warm);
    finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arm_runs_again_on_the_games_weapon_when_anything_that_it_reads_changes),
        cmocka_unit_test(each_tag_is_armed_once_from_its_own_weapon_or_the_games_main_one),
        cmocka_unit_test(an_armed_weapon_sets_the_rhythm_the_pellets_and_the_damage),
        cmocka_unit_test(setting_one_way_to_launch_clears_the_other_four),
        cmocka_unit_test(an_unsound_weapon_gets_one_warning_and_the_games_is_kept),
        cmocka_unit_test(
            an_arm_that_fails_or_never_ends_names_its_line_and_the_games_weapon_is_kept),
        cmocka_unit_test(the_weapon_can_be_set_only_during_arm),
        cmocka_unit_test(asking_for_a_weapon_changes_nothing_and_foretells_its_random_draws),
        cmocka_unit_test(a_field_a_param_or_a_helper_that_takes_no_weapon_may_be_called_arm),
        cmocka_unit_test(a_restore_keeps_the_armed_weapons_and_does_not_run_arm_again),
        cmocka_unit_test(after_any_failed_allocation_the_guns_recover),
        cmocka_unit_test(once_warm_the_guns_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
