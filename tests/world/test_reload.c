/* What a reload does to a behaviour's shooters, however many there are. */
#include "support/rig.h"

enum { ARMY = 1200 };

/* Each :reloaded() adds the value of the param `a` to the end of `self.seen`. */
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

static void count_prints(void *user, aim_log_level level, const char *message) {
    (void)message;
    ((rig *)user)->errors += level == AIM_LOG_PRINT;
}

TEST(reloaded_has_run_for_every_shooter_when_the_reload_returns) {
    rig r;
    rig_init(&r);
    r.world_def.log = count_prints;
    rig_open(&r, script);
    for (int i = 1; i < ARMY; i++) aim_shooter_create(r.world, &r.shooter_def);
    reload(&r, script);
    assert_int_equal(r.errors, ARMY);
    aim_world_tick(r.world, 1);
    assert_int_equal(r.errors, ARMY);
    rig_close(&r);
}

static int army_acts(rig *r, double time) {
    int shots = 0;
    rig_see(r, time, ak_vec(30, 0, 0));
    for (int i = 0; i < ARMY; i++) shots += aim_shooter_act(r->world, army[i], r->pose).count;
    return shots;
}

TEST(every_attack_starts_again_on_the_tick_after_a_reload) {
    static const char slow[] = SCRIPT("function B:attack(gun) gun:fire():wait(10) end");
    rig r;
    open_army(&r, slow);
    assert_int_equal(army_acts(&r, 0), ARMY);
    assert_int_equal(army_acts(&r, 0.01), 0);
    reload(&r, slow);
    assert_int_equal(army_acts(&r, 0.02), ARMY);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_runs_reloaded_once_for_each_reload_before_its_shot),
        cmocka_unit_test(reloaded_sees_the_params_as_they_were_at_the_reload),
        cmocka_unit_test(a_preview_a_look_at_self_and_a_save_all_come_after_reloaded),
        cmocka_unit_test(a_fault_in_reloaded_shows_at_once),
        cmocka_unit_test(reloads_with_nothing_else_going_on_do_not_pile_up_garbage),
        cmocka_unit_test(reloaded_has_run_for_every_shooter_when_the_reload_returns),
        cmocka_unit_test(every_attack_starts_again_on_the_tick_after_a_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
