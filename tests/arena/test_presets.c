/* Booleans, strings and presets: from a scene, from the panel, and back into the script. */
#include "scratch.h"
#include "studio/presets.h"
#include "studio/writeback.h"

#define TAIL "\nfunction B:aim(shot) shot:lead():rotate(self.off) end\nreturn B\n"
#define PARAMS "params = { off = 0, on = false, side = { choices = { 'a', 'b', 'c' }, 'a' } }"
#define SCRIPT(presets) "local B = { " PARAMS ",\n presets = { " presets " } }" TAIL
#define ONE_TURRET "turrets = { { at = { 300, 0 }, behaviour = 'b.lua' } }"

static Message why;

static bool write_one(const char *source, const char *preset, const char *name, Datum datum) {
    Values values = {0};
    values_set(&values, name, datum);
    Path copy = path_of("%s", source);
    put_file("b.lua", source);
    return write_back("b.lua", (Bytes){copy.text, strlen(copy.text)}, preset, &values, &why);
}

TEST(boolean_and_string_defaults_are_written_in_the_files_own_quotes) {
    assert_true(write_one("local B = { params = { off = 0, on = { false } } }" TAIL, "", "on",
                          boolean_datum(true)));
    assert_file("b.lua", "local B = { params = { off = 0, on = { true } } }" TAIL);
    assert_true(write_one("local B = { params = { s = { choices = { 'a', 'b' }, 'a' } } }" TAIL, "",
                          "s", string_datum("b")));
    assert_file("b.lua", "local B = { params = { s = { choices = { 'a', 'b' }, 'b' } } }" TAIL);
    assert_true(
        write_one("local B = { params = { s = \"a\" } }" TAIL, "", "s", string_datum("\"\\\n1")));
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
        if (!write_one(cases[i][0], "hard", "off", number_datum(7))) fail_msg("%s", why.text);
        assert_file("b.lua", cases[i][1]);
    }
}

TEST(preset_value_that_is_an_expression_or_is_shared_is_left_alone) {
    static const char *const sources[] = {
        SCRIPT("hard = { off = 1 / 3 }"),
        "local hard = { off = 1 }\n" SCRIPT("hard = hard, harder = hard"),
    };
    for (int i = 0; i < COUNT(sources); i++) {
        assert_false(write_one(sources[i], "hard", "off", number_datum(7)));
        assert_contains(why.text, "no plain number for off in the preset hard");
        assert_file("b.lua", sources[i]);
    }
}

TEST(scene_sets_the_preset_and_params_of_every_kind) {
    put_file("b.lua", SCRIPT("easy = { off = 40 }"));
    Studio *studio = open_fields("preset = 'easy', turrets = { { at = { 300, 0 },"
                                 "behaviour = 'b.lua', params = { on = true, side = 'c' } } }");
    play(studio, 3);
    assert_near(rate_of(studio, 0), 0, 0);
    assert_true(datum_same(slider_at(studio, 1).value, boolean_datum(true)));
    assert_string_equal(slider_at(studio, 2).value.string, "c");
}

TEST(chosen_preset_is_compared_and_outlasts_a_reload_of_the_scene) {
    put_file("b.lua", SCRIPT("easy = { off = 40 }"));
    Studio *studio = open_fields("player = { pilot = 'circle' }," ONE_TURRET);
    play(studio, 8);
    studio_set_preset(studio, "easy");
    assert_true(score_of(&studio->comparison.before, 0).hits > 5);
    assert_int_equal(score_of(&studio->comparison.after, 0).hits, 0);
    put_file("scene.lua", "return { about = 'new', " ONE_TURRET " }");
    play(studio, 3);
    assert_string_equal(studio->game->scene.about, "new");
    assert_near(rate_of(studio, 0), 0, 0);
}

TEST(write_goes_to_the_default_only_if_the_script_lacks_the_preset) {
    for (int has_it = 0; has_it < 2; has_it++) {
        put_file("b.lua", SCRIPT("hard = {}"));
        Studio *studio = open_fields(ONE_TURRET);
        studio_set_preset(studio, has_it ? "hard" : "other");
        Slider side = slider_at(studio, 2);
        studio_tune(studio, &side, string_datum("b"));
        studio_write_back(studio);
        assert_file("b.lua",
                    has_it ? SCRIPT("hard = { side = \"b\" }")
                           : "local B = { params = { off = 0, on = false, side = { choices "
                             "= { 'a', 'b', 'c' }, 'b' } },\n presets = { hard = {} } }" TAIL);
        assert_string_equal(slider_at(studio, 2).in_script.string, "b");
        assert_false(slider_at(studio, 2).tuned);
    }
}

TEST(preset_that_only_a_required_file_has_leaves_write_to_the_default) {
    put_file("part.lua", "return { params = { n = 1 }, presets = { hard = { n = 2 } } }");
    put_file("b.lua", "require 'part'\n" POINTER(0));
    Studio *studio = open_fields("preset = 'hard'," ONE_TURRET);
    Slider off = slider_at(studio, 0);
    studio_tune(studio, &off, number_datum(40));
    studio_write_back(studio);
    assert_file("b.lua", "require 'part'\n" POINTER(40));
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
