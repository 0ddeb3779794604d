/* shot:run, by which one behaviour runs another as its child. */
#include "support/rig.h"

#define COUNTER                                                                                    \
    "local C = {params = {by = 1}} function C:init() self.n = 0 end\n"                             \
    "function C:reloaded() self.n = self.n + 100 end\n"                                            \
    "function C:aim(shot) self.n = self.n + self.by print(self.n) end\n"                           \
    "function C:ended(outcome) print('ended', self.n) end "

static void start_boss(rig *r, const char *boss) {
    rig_init(r);
    rig_write(r, "counter.lua", COUNTER "return C");
    rig_open_file(r, rig_write(r, "boss.lua", boss));
    rig_see(r, 0, ak_vec(30, 0, 0));
}

TEST(a_child_has_its_own_state_and_overrides_last_for_one_run) {
    rig r;
    start_boss(&r, "local C = require 'counter' " AIM(
                       "self.n = 'boss' shot:run(C, shot.total == 2 and {by = 10} or nil)"));
    assert_string_equal(rig_says(&r), "1");
    assert_string_equal(rig_says(&r), "11");
    assert_string_equal(rig_says(&r), "12");
    r.shooter = aim_shooter_create(r.world, &r.shooter_def);
    assert_string_equal(rig_says(&r), "1");
    rig_close(&r);
}

TEST(a_childs_state_outlives_a_reload_whether_required_or_inline) {
    static const char *const bosses[][2] = {
        {"local C = require 'counter' " AIM("shot:run(C)"),
         "\n\nlocal D = require 'counter' " AIM("shot:run(D)")},
        {COUNTER AIM("shot:run(C)"),
         "\n\nlocal A = {aim = print} " COUNTER AIM("shot:run(A):run(C)")}};
    for (int i = 0; i < 2; i++) {
        rig r;
        start_boss(&r, bosses[i][0]);
        rig_fire(&r);
        rig_write(&r, "boss.lua", bosses[i][1]);
        rig_reload(&r, 3);
        assert_string_equal(rig_says(&r), "102");
        rig_close(&r);
    }
}

TEST(only_the_children_that_ran_for_a_shot_hear_its_end) {
    rig r;
    start_boss(&r, "local C = require 'counter' " AIM("if shot.total == 1 then shot:run(C) end"));
    rig_fire(&r);
    rig_see(&r, 2, ak_vec(30, 0, 0));
    assert_string_equal(r.printed, "ended\t1");
    assert_string_equal(rig_says(&r), "");
    rig_see(&r, 4, ak_vec(30, 0, 0));
    assert_string_equal(r.printed, "");
    rig_close(&r);
}

TEST(a_preview_leaves_a_childs_state_alone) {
    rig r;
    start_boss(&r, "local C = require 'counter' " AIM("shot:run(C):run(C, {by = 10})"));
    for (int i = 0; i < 3; i++) aim_shooter_aim(r.world, r.shooter, r.target, r.pose);
    assert_string_equal(r.printed, "11");
    assert_string_equal(rig_says(&r), "11");
    aim_shooter_aim(r.world, r.shooter, r.target, r.pose);
    assert_string_equal(rig_says(&r), "22");
    rig_close(&r);
}

TEST(a_behaviour_made_anew_for_each_shot_does_not_pile_up) {
    rig r;
    rig_start(&r, AIM("shot:run{aim = function(own) own.n = (own.n or 0) + 1 print(own.n) end}"));
    for (int i = 1; i < 10000; i++) rig_fire(&r);
    assert_string_equal(rig_says(&r), "10000");
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_has_its_own_state_and_overrides_last_for_one_run),
        cmocka_unit_test(a_childs_state_outlives_a_reload_whether_required_or_inline),
        cmocka_unit_test(only_the_children_that_ran_for_a_shot_hear_its_end),
        cmocka_unit_test(a_preview_leaves_a_childs_state_alone),
        cmocka_unit_test(a_behaviour_made_anew_for_each_shot_does_not_pile_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
