/* Many shooters: reloads that they take turns at, and the weapons that they share. */
#include "support/rig.h"

enum { ARMY = 1200 };

/* `seen` gathers the value of `a` at each :reloaded(). */
static const char script[] =
    SCRIPT("B.params = {a = 1} B.presets = {hard = {a = 5}}\n"
           "function B:reloaded() self.seen = (self.seen or '') .. ('%d'):format(self.a) "
           "print('told') end\n"
           "function B:aim(shot) print(self.seen) end");

static aim_shooter army[ARMY];

static void open_army(rig *r, const char *source) {
    rig_start(r, source);
    for (int i = 0; i < ARMY; i++) army[i] = aim_shooter_create(r->world, &r->shooter_def);
    r->shooter = army[ARMY - 1];
}

static void reload(rig *r, const char *source) {
    assert_int_equal(rig_replace(r, source), AIM_OK);
}

static void assert_all_say(rig *r, const char *seen) {
    for (int i = 0; i < ARMY; i++) {
        r->shooter = army[i];
        assert_string_equal(rig_says(r), seen);
    }
}

TEST(each_runs_reloaded_once_for_each_reload_before_its_shot) {
    rig r;
    open_army(&r, script);
    reload(&r, script);
    reload(&r, script);
    assert_all_say(&r, "11");
    rig_see(&r, 1, ak_vec(30, 0, 0));
    assert_all_say(&r, "11");
    rig_close(&r);
}

TEST(reloaded_sees_the_params_as_they_were_at_the_reload) {
    rig r;
    open_army(&r, script);
    reload(&r, script);
    aim_shooter_set_param(r.world, r.shooter, "a", 2);
    reload(&r, script);
    aim_shooter_reset_param(r.world, r.shooter, "a");
    reload(&r, script);
    aim_world_set_preset(r.world, "hard");
    reload(&r, script);
    assert_string_equal(rig_says(&r), "1215");
    rig_close(&r);
}

TEST(a_preview_a_look_at_self_and_a_save_all_come_after_reloaded) {
    static char saved[ARMY * 1024];
    char text[64];
    size_t size = 0;
    rig r;
    open_army(&r, script);
    reload(&r, script);
    aim_shooter_aim(r.world, army[ARMY - 2], r.target, r.pose);
    assert_string_equal(r.printed, "1");
    aim_shooter_self_text(r.world, r.shooter, text, sizeof text);
    assert_contains(text, "seen = \"1\"");
    assert_int_equal(aim_world_save(r.world, saved, sizeof saved, &size), AIM_OK);
    reload(&r, script);
    assert_int_equal(aim_world_restore(r.world, saved, size), AIM_OK);
    assert_all_say(&r, "1");
    rig_close(&r);
}

TEST(a_fault_in_reloaded_shows_at_once) {
    rig r;
    open_army(&r, script);
    reload(&r, SCRIPT("function B:reloaded() error('here') end function B:aim() end"));
    assert_contains(rig_error(&r), ":2: here");
    rig_close(&r);
}

TEST(reloads_with_nothing_else_going_on_do_not_pile_up_garbage) {
    rig r;
    open_army(&r, script);
    size_t peaks[2] = {0, 0};
    for (int i = 0; i < 600; i++) {
        reload(&r, AIM("shot:lead()"));
        if (r.bytes > peaks[i / 300]) peaks[i / 300] = r.bytes;
    }
    assert_between((double)peaks[1] / (double)peaks[0], 0.5, 1.1);
    rig_close(&r);
}

static double speed_of(rig *r, aim_shooter shooter) {
    return aim_shooter_fire(r->world, shooter, r->target, r->pose).speed;
}

TEST(a_new_weapon_for_one_leaves_the_others_theirs) {
    rig r;
    open_army(&r, AIM("shot:lead()"));
    aim_weapon weapon = r.shooter_def.weapon;
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 100; i++) {
            weapon.speed = 30 + round + i % 40;
            assert_int_equal(aim_shooter_set_weapon(r.world, army[i], &weapon), AIM_OK);
        }
        for (int i = 0; i < 200; i++)
            assert_near(speed_of(&r, army[i]), i < 100 ? 30 + round + i % 40 : 20, 0);
    }
    for (int i = 0; i < ARMY; i += 2) aim_shooter_destroy(r.world, army[i]);
    assert_near(speed_of(&r, army[101]), 20, 0);
    rig_close(&r);
}

TEST(a_weapon_that_changes_on_every_tick_allocates_nothing) {
    rig r;
    open_army(&r, AIM("shot:lead()"));
    aim_weapon weapon = r.shooter_def.weapon;
    size_t before = r.allocations;
    for (int tick = 0; tick < 100; tick++) {
        weapon.speed = 30 + tick;
        assert_int_equal(aim_shooter_set_weapon(r.world, r.shooter, &weapon), AIM_OK);
    }
    assert_int_equal(r.allocations, before);
    assert_near(speed_of(&r, r.shooter), 129, 0);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_runs_reloaded_once_for_each_reload_before_its_shot),
        cmocka_unit_test(reloaded_sees_the_params_as_they_were_at_the_reload),
        cmocka_unit_test(a_preview_a_look_at_self_and_a_save_all_come_after_reloaded),
        cmocka_unit_test(a_fault_in_reloaded_shows_at_once),
        cmocka_unit_test(reloads_with_nothing_else_going_on_do_not_pile_up_garbage),
        cmocka_unit_test(a_new_weapon_for_one_leaves_the_others_theirs),
        cmocka_unit_test(a_weapon_that_changes_on_every_tick_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
