/* Presets, params and host numbers from C, and a shooter's `self` as text. */
#include <stdio.h>

#include "support/rig.h"

#define SAYS "function B:aim() print(self.rate, self.mean, self.side) end"
#define PARAMS                                                                                     \
    "B.params = { rate = { 0.25, min = 0, max = 1 }, mean = true, taunt = 'hi',\n"                 \
    "  side = { 'left', choices = { 'left', 'right', 'over' }, doc = 'to miss on' } }\n"

static const char grunt[] = SCRIPT(
    PARAMS "B.presets = { hard = { rate = 0.5, side = 'over' }, easy = { mean = false } }\n" SAYS);

static const char *self_text(rig *r) {
    static char text[1024];
    assert_int_equal(aim_shooter_self_text(r->world, r->shooter, text, sizeof text), AIM_OK);
    return text;
}

TEST(an_override_beats_the_preset_and_that_the_default) {
    rig r;
    rig_start(&r, grunt);
    assert_string_equal(rig_says(&r), "0.25\ttrue\tleft");
    aim_world_set_preset(r.world, "hard");
    assert_string_equal(rig_says(&r), "0.5\ttrue\tover");
    aim_shooter_set_param(r.world, r.shooter, "rate", 0.75);
    assert_string_equal(rig_says(&r), "0.75\ttrue\tover");
    aim_world_set_preset(r.world, "easy");
    assert_string_equal(rig_says(&r), "0.75\tfalse\tleft");
    aim_shooter_reset_param(r.world, r.shooter, NULL);
    aim_world_set_preset(r.world, NULL);
    assert_string_equal(rig_says(&r), "0.25\ttrue\tleft");
    assert_int_equal(r.warnings + r.errors, 0);
    rig_close(&r);
}

TEST(the_lists_give_each_value_and_where_it_comes_from) {
    rig r;
    rig_start(&r, grunt);
    aim_world_set_preset(r.world, "hard");
    aim_shooter_set_param(r.world, r.shooter, "mean", 0);
    aim_any_param p[4];
    assert_int_equal(aim_shooter_all_params(r.world, r.shooter, p, 4), 4);
    assert_true(p[0].kind == AIM_BOOLEAN && p[0].value == 0 && p[0].source == AIM_FROM_OVERRIDE);
    assert_true(p[1].kind == AIM_NUMBER && p[1].value == 0.5 && p[1].source == AIM_FROM_PRESET);
    assert_true(p[2].kind == AIM_STRING && p[2].choice_count == 3);
    assert_string_equal(p[2].string, "over");
    assert_string_equal(p[2].choices[1], "right");
    assert_true(p[3].source == AIM_FROM_DEFAULT && p[3].choice_count == 0);
    assert_int_equal(aim_behaviour_all_params(r.world, r.behaviour, p, 1), 4);
    assert_true(p[0].value == 1 && p[0].source == AIM_FROM_DEFAULT);
    aim_param number;
    assert_int_equal(aim_behaviour_params(r.world, r.behaviour, &number, 1), 1);
    assert_near(number.value, 0.5, 0);
    const char *names[2];
    assert_int_equal(aim_behaviour_presets(r.world, r.behaviour, names, 2), 2);
    assert_string_equal(names[0], "hard");
    assert_string_equal(names[1], "easy");
    rig_close(&r);
}

TEST(a_preset_reaches_parts_however_they_were_loaded) {
    static const char *const roots[] = {
        "local part = require 'part' return { aim = function(_, shot) shot:run(part) end }",
        AIM("shot:run(require 'part')"),
        "local part = (function() " SCRIPT(PARAMS
                                           "B.presets = { hard = { rate = 0.5, side = 'over' } "
                                           "}" SAYS) " end)()\n" AIM("shot:run(part)")};
    for (int i = 0; i < 3; i++) {
        rig r;
        rig_init(&r);
        rig_write(&r, "part.lua", grunt);
        rig_open_file(&r, rig_write(&r, "root.lua", roots[i]));
        rig_see(&r, 0, (aim_vec3){30, 0, 0});
        aim_world_set_preset(r.world, "hard");
        assert_int_equal(r.warnings, i == 1);
        assert_string_equal(rig_says(&r), "0.5\ttrue\tover");
        aim_world_set_preset(r.world, "");
        assert_string_equal(rig_says(&r), "0.25\ttrue\tleft");
        rig_close(&r);
    }
}

TEST(the_preset_outlives_reloads_and_levels) {
    rig r;
    rig_start(&r, grunt);
    aim_world_set_preset(r.world, "hard");
    rig_replace(&r, SCRIPT(PARAMS SAYS));
    assert_string_equal(rig_says(&r), "0.25\ttrue\tleft");
    rig_replace(&r, grunt);
    assert_string_equal(rig_says(&r), "0.5\ttrue\tover");
    aim_world_clear(r.world);
    assert_string_equal(aim_world_preset(r.world), "hard");
    rig_close(&r);
}

TEST(a_save_has_the_preset_and_overrides_of_every_kind) {
    static char plain[40000], tuned[40000];
    rig r, other;
    rig_start(&r, grunt);
    size_t plain_size = rig_save(&r, plain, sizeof plain);
    aim_world_set_preset(r.world, "hard");
    aim_shooter_set_param(r.world, r.shooter, "mean", 0);
    aim_shooter_set_string_param(r.world, r.shooter, "side", "right");
    size_t tuned_size = rig_save(&r, tuned, sizeof tuned);
    rig_start(&other, grunt);
    assert_int_equal(aim_world_restore(other.world, tuned, tuned_size), AIM_OK);
    assert_string_equal(rig_says(&other), "0.5\tfalse\tright");
    assert_int_equal(aim_world_restore(other.world, plain, plain_size), AIM_OK);
    assert_string_equal(rig_says(&other), "0.25\ttrue\tleft");
    rig_close(&other);
    rig_close(&r);
}

TEST(a_preset_that_no_behaviour_has_is_taken_with_a_warning) {
    rig r;
    rig_start(&r, grunt);
    assert_int_equal(aim_world_set_preset(r.world, "hardd"), AIM_OK);
    assert_contains(r.warning, "the preset 'hardd'; did you mean 'hard'?");
    assert_int_equal(aim_world_set_preset(r.world, "a name of thirty-two bytes, just"),
                     AIM_BAD_ARGUMENT);
    assert_string_equal(aim_world_preset(r.world), "hardd");
    rig_close(&r);
}

TEST(a_value_of_the_wrong_kind_or_choice_is_refused) {
    rig r;
    rig_start(&r, grunt);
    assert_int_equal(aim_shooter_set_param(r.world, r.shooter, "mean", 0.5), AIM_BAD_ARGUMENT);
    assert_int_equal(aim_shooter_set_param(r.world, r.shooter, "side", 0), AIM_BAD_ARGUMENT);
    assert_int_equal(aim_shooter_set_string_param(r.world, r.shooter, "rate", "1"),
                     AIM_BAD_ARGUMENT);
    assert_int_equal(aim_shooter_set_string_param(r.world, r.shooter, "taunt", NULL),
                     AIM_BAD_ARGUMENT);
    assert_int_equal(aim_shooter_set_string_param(r.world, r.shooter, "side", "up"),
                     AIM_BAD_ARGUMENT);
    assert_contains(aim_world_error(r.world),
                    "'up' is not among its choices: 'left', 'right', 'over'");
    assert_int_equal(aim_shooter_set_string_param(r.world, r.shooter, "taunt", ""), AIM_OK);
    assert_string_equal(self_text(&r), "{mean = true, rate = 0.25, side = \"left\", taunt = \"\"}");
    rig_close(&r);
}

TEST(an_override_lapses_while_its_choice_is_gone) {
    rig r;
    rig_start(&r, grunt);
    aim_shooter_set_string_param(r.world, r.shooter, "side", "right");
    rig_replace(&r, SCRIPT("B.params = { side = { 'a', choices = { 'a' } } }" SAYS));
    assert_string_equal(rig_says(&r), "nil\tnil\ta");
    aim_any_param side;
    aim_shooter_all_params(r.world, r.shooter, &side, 1);
    assert_string_equal(side.string, "a");
    rig_replace(&r, grunt);
    assert_string_equal(rig_says(&r), "0.25\ttrue\tright");
    rig_close(&r);
}

TEST(faulty_choices_are_an_error_at_their_line) {
    static const char *const specs[] = {
        "1, choices = { 'a' }",   "'a', choices = {}",  "'a', choices = { 'a', 2 }",
        "'a', choices = { 'b' }", "'a', choices = 'a'", "'a', choices = { 'a', b = 'b' }"};
    for (size_t i = 0; i < sizeof specs / sizeof *specs; i++) {
        char source[256];
        snprintf(source, sizeof source, SCRIPT("B.params = {\nside = { %s } }\n" SAYS), specs[i]);
        rig r;
        rig_start(&r, source);
        assert_contains(rig_error(&r), ":3: param 'side': ");
        rig_close(&r);
    }
}

TEST(self_as_text_is_what_print_shows_and_changes_nothing) {
    static char before[40000], after[40000];
    rig r;
    rig_start(
        &r,
        SCRIPT("B.params = { n = 1 } B.presets = { hard = { n = 2 } }\n"
               "local loud = { __tostring = function() error 'ran' end }\n"
               "function B:init() print 'init' self.seen = { 1, 2 } end\n"
               "function B:aim(shot) self.at = shot.target.position\n"
               "  if shot.index == 2 then self.odd = setmetatable({}, loud) end print(self) end"));
    size_t size = rig_save(&r, before, sizeof before);
    assert_string_equal(self_text(&r), "{n = 1}");
    assert_string_equal(r.printed, "");
    assert_int_equal(rig_save(&r, after, sizeof after), size);
    assert_memory_equal(before, after, size);
    rig_says(&r);
    rig_says(&r);
    assert_contains(r.printed, "odd = {}, seen = {1, 2}");
    assert_string_equal(self_text(&r), r.printed);
    aim_world_set_preset(r.world, "hard");
    assert_contains(self_text(&r), "n = 2");
    char small[4];
    aim_shooter_self_text(r.world, r.shooter, small, sizeof small);
    assert_string_equal(small, "{at");
    rig_close(&r);
}

TEST(self_as_text_is_bounded_whatever_it_holds) {
    rig r;
    rig_start(&r,
              AIM("self.me, self.long, self.keys = self, ('x'):rep(1100), { [{}] = 1, [{}] = 2 }\n"
                  "for i = 1, shot.index == 2 and 1100 or 0 do self[i] = i end"));
    rig_says(&r);
    assert_int_equal(strlen(self_text(&r)), 1000);
    rig_says(&r);
    assert_string_equal(self_text(&r), "{...}");
    rig_close(&r);
}

TEST(a_target_number_with_the_name_of_a_built_in_field_is_refused) {
    static const char *const names[] = {"radius", "speed",    "id",      "facing", "incoming",
                                        "shared", "distance", "visible", "current"};
    rig r;
    rig_start(&r, AIM("print(shot.target.distance)"));
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_int_equal(aim_target_set_number(r.world, r.target, names[i], 7), AIM_BAD_ARGUMENT);
        assert_contains(aim_world_error(r.world), names[i]);
        assert_contains(aim_world_error(r.world), "is built in");
    }
    assert_string_equal(rig_says(&r), "30.0");
    rig_close(&r);
}

TEST(a_behaviour_says_which_host_numbers_its_running_version_has_read) {
    rig r;
    rig_start(&r, AIM("print(shot.shooter.health, shot.game.level) -- shot.target.health"));
    aim_behaviour other = aim_behaviour_load(r.world, "behaviours/lead.lua");
    aim_world_set_number(r.world, "level", 1);
    assert_false(aim_behaviour_has_read(r.world, r.behaviour, "shooter.health"));
    rig_fire(&r);
    assert_true(aim_behaviour_has_read(r.world, r.behaviour, "shooter.health"));
    assert_true(aim_behaviour_has_read(r.world, r.behaviour, "game.level"));
    assert_false(aim_behaviour_has_read(r.world, r.behaviour, "target.health"));
    assert_false(aim_behaviour_has_read(r.world, other, "shooter.health"));
    rig_replace(&r, AIM("print(shot.target.health)"));
    rig_fire(&r);
    assert_false(aim_behaviour_has_read(r.world, r.behaviour, "shooter.health"));
    assert_true(aim_behaviour_has_read(r.world, r.behaviour, "target.health"));
    assert_null(aim_world_error(r.world));
    assert_false(aim_behaviour_has_read(r.world, r.behaviour, NULL));
    assert_false(aim_behaviour_has_read(r.world, r.behaviour, "health"));
    assert_contains(aim_world_error(r.world), "must be game.NAME, target.NAME or shooter.NAME");
    rig_close(&r);
}

TEST(presets_that_do_not_fit_get_a_warning_at_their_line_and_the_default) {
    static const char *const cases[][2] = {
        {"B.presets = { easy = { rate = 0 },\nhard = {\nrat = 1 } }",
         ":6: warning: preset 'hard': there is no param 'rat'; did you mean 'rate'?"},
        {"B.presets = { easy = { rate = 0 },\nhard = {\nrate = 2 } }",
         ":6: warning: preset 'hard': param 'rate': 2 is over its max"},
        {"B.presets = { hard = { side = 'up' } }",
         ":4: warning: preset 'hard': param 'side': 'up' is not among"},
        {"B.presets = { hard = { mean = 0 } }", "expected a boolean"},
        {"B.presets = { hard = { [{}] = 1, [{}] = 2 } }", ":4: warning: preset 'hard'"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char source[1024];
        snprintf(source, sizeof source, SCRIPT(PARAMS "%s\n" SAYS), cases[i][0]);
        rig r;
        rig_start(&r, source);
        assert_contains(r.warning, cases[i][1]);
        aim_world_set_preset(r.world, "hard");
        assert_string_equal(rig_says(&r), "0.25\ttrue\tleft");
        assert_int_equal(r.errors, 0);
        rig_close(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_override_beats_the_preset_and_that_the_default),
        cmocka_unit_test(the_lists_give_each_value_and_where_it_comes_from),
        cmocka_unit_test(a_preset_reaches_parts_however_they_were_loaded),
        cmocka_unit_test(the_preset_outlives_reloads_and_levels),
        cmocka_unit_test(a_save_has_the_preset_and_overrides_of_every_kind),
        cmocka_unit_test(a_preset_that_no_behaviour_has_is_taken_with_a_warning),
        cmocka_unit_test(a_value_of_the_wrong_kind_or_choice_is_refused),
        cmocka_unit_test(an_override_lapses_while_its_choice_is_gone),
        cmocka_unit_test(faulty_choices_are_an_error_at_their_line),
        cmocka_unit_test(self_as_text_is_what_print_shows_and_changes_nothing),
        cmocka_unit_test(self_as_text_is_bounded_whatever_it_holds),
        cmocka_unit_test(a_target_number_with_the_name_of_a_built_in_field_is_refused),
        cmocka_unit_test(a_behaviour_says_which_host_numbers_its_running_version_has_read),
        cmocka_unit_test(presets_that_do_not_fit_get_a_warning_at_their_line_and_the_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
