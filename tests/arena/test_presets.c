/* Booleans, strings and presets: from a scene, from the panel, and back into the script. */
#include "playtest/write.h"
#include "scratch.h"

#define TAIL "\nfunction B:aim(shot) shot:lead():rotate(self.off) end\nreturn B\n"
#define PARAMS "params = { off = 0, on = false, side = { choices = { 'a', 'b', 'c' }, 'a' } }"
#define SCRIPT(presets) "local B = { " PARAMS ",\n presets = { " presets " } }" TAIL
#define ONE_TURRET "turrets = { { at = { 300, 0 }, behaviour = 'b.lua' } }"

static message_text why;

static bool write_one(const char *source, const char *preset, const char *name, param_value datum) {
    override_list values = {0};
    overrides_set(&values, name, datum);
    short_text copy = formatted("%s", source);
    put_file("b.lua", source);
    return write_values("b.lua", (file_bytes){copy.text, strlen(copy.text)}, preset, &values, &why);
}

TEST(boolean_and_string_defaults_are_written_in_the_files_own_quotes) {
    assert_true(write_one("local B = { params = { off = 0, on = { false } } }" TAIL, "", "on",
                          boolean_value(true)));
    assert_file("b.lua", "local B = { params = { off = 0, on = { true } } }" TAIL);
    assert_true(write_one("local B = { params = { s = { choices = { 'a', 'b' }, 'a' } } }" TAIL, "",
                          "s", string_value("b")));
    assert_file("b.lua", "local B = { params = { s = { choices = { 'a', 'b' }, 'b' } } }" TAIL);
    assert_true(
        write_one("local B = { params = { s = \"a\" } }" TAIL, "", "s", string_value("\"\\\n1")));
    assert_file("b.lua", "local B = { params = { s = \"\\\"\\\\\\0101\" } }" TAIL);
}

TEST(value_goes_to_the_preset_in_use_whose_table_gains_the_key_if_need_be) {
    static const char *const cases[][2] = {
        {SCRIPT("easy = { off = 1 }, hard = { off = 1 }"),
         SCRIPT("easy = { off = 1 }, hard = { off = 7 }")},
        {SCRIPT("easy = { off = 1 }, hard = { on = true }"),
         SCRIPT("easy = { off = 1 }, hard = { off = 7, on = true }")},
        {SCRIPT("hard = {}"), SCRIPT("hard = { off = 7 }")},
        {SCRIPT("['hard'] = { -- mean\r\n\ton = true,\r\n}"),
         SCRIPT("['hard'] = { -- mean\r\n\toff = 7,\r\n\ton = true,\r\n}")},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        if (!write_one(cases[i][0], "hard", "off", number_value(7))) fail_msg("%s", why.text);
        assert_file("b.lua", cases[i][1]);
    }
}

TEST(preset_value_that_is_an_expression_or_is_shared_is_left_alone) {
    static const char *const sources[] = {
        SCRIPT("hard = { off = 1 / 3 }"),
        "local hard = { off = 1 }\n" SCRIPT("hard = hard, harder = hard"),
    };
    for (int i = 0; i < COUNT(sources); i++) {
        assert_false(write_one(sources[i], "hard", "off", number_value(7)));
        assert_contains(why.text, "no plain number for off in the preset hard");
        assert_file("b.lua", sources[i]);
    }
}

TEST(scene_sets_the_preset_and_params_of_every_kind) {
    put_file("b.lua", SCRIPT("easy = { off = 40 }"));
    play_session *session =
        open_fields("preset = 'easy', turrets = { { at = { 300, 0 },"
                    "behaviour = 'b.lua', params = { on = true, side = 'c' } } }");
    play(session, 3);
    assert_near(rate_of(session, 0), 0, 0);
    assert_true(value_same(slider_at(session, 1).value, boolean_value(true)));
    assert_string_equal(slider_at(session, 2).value.string, "c");
}

TEST(chosen_preset_is_compared_and_outlasts_a_reload_of_the_scene) {
    put_file("b.lua", SCRIPT("easy = { off = 40 }"));
    play_session *session = open_fields("player = { pilot = 'circle' }," ONE_TURRET);
    play(session, 8);
    session_set_preset(session, "easy");
    assert_true(rerun_score(&session->comparison.before, 0).hits > 5);
    assert_int_equal(rerun_score(&session->comparison.after, 0).hits, 0);
    put_file("scene.lua", "return { about = 'new', " ONE_TURRET " }");
    play(session, 3);
    assert_string_equal(session->game->scene.about, "new");
    assert_near(rate_of(session, 0), 0, 0);
}

TEST(write_goes_to_the_default_only_if_the_script_lacks_the_preset) {
    for (int has_it = 0; has_it < 2; has_it++) {
        put_file("b.lua", SCRIPT("hard = {}"));
        play_session *session = open_fields(ONE_TURRET);
        session_set_preset(session, has_it ? "hard" : "other");
        param_slider side = slider_at(session, 2);
        session_tune(session, &side, string_value("b"));
        session_write(session);
        assert_file("b.lua",
                    has_it ? SCRIPT("hard = { side = \"b\" }")
                           : "local B = { params = { off = 0, on = false, side = { choices "
                             "= { 'a', 'b', 'c' }, 'b' } },\n presets = { hard = {} } }" TAIL);
        assert_string_equal(slider_at(session, 2).in_script.string, "b");
        assert_int_equal(session_selected_def(session)->tuned.count, 0);
    }
}

TEST(preset_that_only_a_required_file_has_leaves_write_to_the_default) {
    put_file("part.lua", "return { params = { n = 1 }, presets = { hard = { n = 2 } } }");
    put_file("b.lua", "require 'part'\n" POINTER(0));
    play_session *session = open_fields("preset = 'hard'," ONE_TURRET);
    param_slider off = slider_at(session, 0);
    session_tune(session, &off, number_value(40));
    session_write(session);
    assert_file("b.lua", "require 'part'\n" POINTER(40));
}

TEST(preset_is_the_files_own_by_what_the_file_gives_and_not_by_its_words) {
    static const struct {
        const char *source;
        bool is_own;
    } cases[] = {
        {SCRIPT("hard = {}"), true},
        {SCRIPT("['hard'] = {}"), true},
        {"local hard = {}\n" SCRIPT("hard = hard"), true},
        {"local B = { " PARAMS ", presets = {} } B.presets.hard = {}" TAIL, true},
        {"local B = { " PARAMS ", presets = { hard = {} } } B.presets.x = B.presets.hard" TAIL,
         true},
        {"require 'part' local hard = 1\n" SCRIPT("easy = {}"), false},
        {"require 'part' local names = { hard = {} }\n" SCRIPT("easy = {}"), false},
    };
    put_file("part.lua", "return { params = { n = 1 }, presets = { hard = { n = 2 } } }");
    for (int i = 0; i < COUNT(cases); i++) {
        put_file("b.lua", cases[i].source);
        play_session *session = open_fields("preset = 'hard'," ONE_TURRET);
        assert_string_equal(session->error.what.text, "");
        assert_string_equal(session_write_offer(session).preset, cases[i].is_own ? "hard" : "");
    }
}

TEST(sliders_and_presets_come_in_the_order_in_which_the_script_writes_them) {
    static const char *const scripts[] = {
        "return { params = { zip = { 1, max = 9 }, ['mid'] = 2, max = 3 },\n"
        "presets = { soft = { mid = 0 }, mid = {}, hard = {} }, aim = function() end }",
        "local P = { params = {}, presets = {}, aim = function() end } -- max = 1, hard = 2\n"
        "P.params.zip = 1 P.presets.soft = {} P.params.mid = 2 P.params.max = 3\n"
        "P.presets.mid = {} P.presets.hard = {} return P",
        "return require 'first'"};
    static const char *const params[] = {"zip", "mid", "max"}, *const presets[] = {"soft", "mid",
                                                                                   "hard"};
    put_file("first.lua", scripts[0]);
    for (int script = 0; script < COUNT(scripts); script++) {
        put_file("p.lua", scripts[script]);
        play_session *session =
            open_fields("turrets = { { at = { 99, 0 }, behaviour = 'p.lua' } }");
        for (int i = 0; i < COUNT(params); i++) {
            assert_string_equal(slider_at(session, i).name, params[i]);
            assert_near(slider_at(session, i).value.number, i + 1, 0);
            assert_string_equal(session_presets(session).at[i + 1], presets[i]);
        }
        aim_param by_name;
        aim_shooter_params(session->game->world, session->game->turrets[0].shooter, &by_name, 1);
        assert_string_equal(by_name.name, "max");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(boolean_and_string_defaults_are_written_in_the_files_own_quotes),
        SCRATCH_TEST(value_goes_to_the_preset_in_use_whose_table_gains_the_key_if_need_be),
        SCRATCH_TEST(preset_value_that_is_an_expression_or_is_shared_is_left_alone),
        SCRATCH_TEST(scene_sets_the_preset_and_params_of_every_kind),
        SCRATCH_TEST(chosen_preset_is_compared_and_outlasts_a_reload_of_the_scene),
        SCRATCH_TEST(write_goes_to_the_default_only_if_the_script_lacks_the_preset),
        SCRATCH_TEST(preset_that_only_a_required_file_has_leaves_write_to_the_default),
        SCRATCH_TEST(preset_is_the_files_own_by_what_the_file_gives_and_not_by_its_words),
        SCRATCH_TEST(sliders_and_presets_come_in_the_order_in_which_the_script_writes_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
