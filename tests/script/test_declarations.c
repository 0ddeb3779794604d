/* The names `attack`, `choose` and `presets` in a behaviour's table always mean aimkit's own. */
#include <stdio.h>

#include "support/rig.h"

#define PLAIN_AIM "function B:aim(shot) shot:lead() end\n"

TEST(a_wrong_kind_of_value_is_an_error_at_its_line_and_the_old_version_runs_on) {
    static const char *const rows[][2] = {
        {SCRIPT(PLAIN_AIM "B.attack = 3"), "test.lua:3: attack: expected a function, got number"},
        {SCRIPT("B.attack = 3"), "test.lua:2: attack: expected a function, got number"},
        {SCRIPT(PLAIN_AIM "B.choose = {}"), "test.lua:3: choose: expected a function, got table"},
        {SCRIPT(PLAIN_AIM "B.choose = false"), "test.lua:3: choose: expected a function, got bool"},
        {SCRIPT(PLAIN_AIM "function B.attack(gun) end"),
         "test.lua:3: define it with a colon: function Name:attack(gun)"},
        {SCRIPT(PLAIN_AIM "function B.choose(target) end"),
         "test.lua:3: define it with a colon: function Name:choose(target)"},
        {SCRIPT(PLAIN_AIM "B.presets = 7"), "test.lua:3: presets: expected a table, got number"},
        {SCRIPT(PLAIN_AIM "B.presets = { easy = {},\nhard = 3 }"),
         "test.lua:4: preset 'hard': expected a table, got number"},
        {SCRIPT(PLAIN_AIM "B.presets = { { rate = 1 } }"),
         "test.lua:3: preset '1': expected a name of 1 to 31 letters"},
        {SCRIPT(PLAIN_AIM "B.presets = { [{}] = 1, [{}] = 2 }"),
         "test.lua:3: preset 'table': expected a name"}};
    rig r;
    rig_start(&r, AIM("print('old')"));
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        assert_int_equal(rig_replace(&r, rows[i][0]), AIM_SCRIPT_ERROR);
        assert_contains(rig_error(&r), rows[i][1]);
        assert_string_equal(rig_says(&r), "old");
    }
    assert_int_equal(r.warnings, 0);
    rig_close(&r);
}

TEST(a_behaviour_under_shot_run_is_held_to_the_same_rules) {
    static const char *const rows[][2] = {
        {AIM("shot:run{aim = print,\nattack = 3}"), "test.lua:3: attack: expected a function"},
        {AIM("shot:run{aim = print,\npresets = 7}"), "test.lua:3: presets: expected a table"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        rig r;
        rig_start(&r, rows[i][0]);
        for (int shot = 0; shot < 2; shot++)
            assert_int_equal(rig_fire(&r).status, AIM_SCRIPT_ERROR);
        assert_contains(rig_error(&r), rows[i][1]);
        rig_close(&r);
    }
}

TEST(attack_and_choose_are_called_whatever_else_the_text_says) {
    static const char *const rows[][2] = {
        {"function B:choose(target) print('called') return 1 end", "self:choose(shot.target)"},
        {"function B:attack(gun) print('called') gun:wait(9) end", "self:attack(nil)"},
        {"function B:attack(shot) print('called') shot:wait(9) end", ""}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        char source[256];
        snprintf(source, sizeof source,
                 SCRIPT("%s\nfunction B:aim(shot) if shot.index > 99 then %s end end"), rows[i][0],
                 rows[i][1]);
        rig r;
        rig_start(&r, source);
        aim_shooter_act(r.world, r.shooter, r.pose);
        assert_string_equal(r.printed, "called");
        assert_int_equal(r.warnings + r.errors, 0);
        rig_close(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_kind_of_value_is_an_error_at_its_line_and_the_old_version_runs_on),
        cmocka_unit_test(a_behaviour_under_shot_run_is_held_to_the_same_rules),
        cmocka_unit_test(attack_and_choose_are_called_whatever_else_the_text_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
