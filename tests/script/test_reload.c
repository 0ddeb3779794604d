/* Reloading a script, however an editor saves its files and whatever the edit does. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/rig.h"

#define SAYS(word) AIM("print('" word "')")

static void start_from(rig *r, const char *text) {
    rig_init(r);
    rig_open_file(r, text ? rig_write(r, "a.lua", text) : rig_path(r, "a.lua"));
    rig_see(r, 0, ak_vec(30, 0, 0));
}

static void edit(rig *r, const char *name, const char *text) {
    rig_write(r, name, text);
    rig_reload(r, 3);
}

static void assert_sound(rig *r, const char *says) {
    assert_string_equal(rig_says(r), says);
    assert_null(rig_error(r));
}

TEST(an_edit_is_reloaded_once_with_the_game_paused) {
    rig r;
    start_from(&r, SAYS("one"));
    int swaps = aim_world_reload(r.world) + aim_world_reload(r.world);
    rig_write(&r, "a.lua", SAYS("two"));
    for (int i = 0; i < 9; i++) swaps += aim_world_reload(r.world);
    assert_int_equal(swaps, 1);
    assert_sound(&r, "two");
    rig_close(&r);
}

TEST(a_poll_between_truncating_and_writing_flashes_no_error) {
    rig r;
    start_from(&r, SAYS("one"));
    rig_write(&r, "a.lua", "");
    rig_reload(&r, 1);
    assert_sound(&r, "one");
    rig_write(&r, "a.lua", "local B = {} func");
    rig_reload(&r, 1);
    edit(&r, "a.lua", SAYS("two"));
    assert_sound(&r, "two");
    assert_int_equal(r.errors, 0);
    rig_close(&r);
}

TEST(renaming_over_works_time_after_time) {
    static const char *const texts[] = {SAYS("two"), SAYS("six")}, *const words[] = {"two", "six"};
    rig r;
    start_from(&r, SAYS("one"));
    for (int i = 0; i < 2; i++) {
        assert_int_equal(rename(rig_write(&r, "a.tmp", texts[i]), rig_path(&r, "a.lua")), 0);
        rig_reload(&r, 3);
        assert_sound(&r, words[i]);
    }
    rig_close(&r);
}

TEST(a_file_moved_away_leaves_the_old_version_until_it_is_back) {
    rig r;
    start_from(&r, SAYS("one"));
    assert_int_equal(rename(rig_path(&r, "a.lua"), rig_path(&r, "a.bak")), 0);
    rig_reload(&r, 3);
    assert_string_equal(rig_says(&r), "one");
    assert_contains(rig_error(&r), "a.lua:1: cannot read");
    edit(&r, "a.lua", SAYS("one"));
    assert_sound(&r, "one");
    edit(&r, "a.lua", SAYS("two"));
    assert_sound(&r, "two");
    rig_close(&r);
}

TEST(the_same_size_and_an_old_timestamp_do_not_hide_an_edit) {
    const struct timespec long_ago[] = {{1000, 0}, {1000, 0}};
    rig r;
    start_from(&r, SAYS("one"));
    for (int i = 0; i < 2; i++) {
        const char *path = rig_write(&r, "a.lua", i ? SAYS("six") : SAYS("two"));
        assert_int_equal(utimensat(AT_FDCWD, path, long_ago, 0), 0);
        rig_reload(&r, 3);
        assert_sound(&r, i ? "six" : "two");
    }
    rig_close(&r);
}

TEST(an_edit_is_seen_through_a_symlink) {
    rig r;
    start_from(&r, NULL);
    assert_int_equal(symlink(rig_write(&r, "real.lua", SAYS("one")), rig_path(&r, "a.lua")), 0);
    rig_reload(&r, 3);
    edit(&r, "real.lua", SAYS("two"));
    assert_sound(&r, "two");
    rig_close(&r);
}

TEST(a_pipe_or_a_folder_in_the_files_place_does_not_block) {
    rig r;
    start_from(&r, NULL);
    assert_int_equal(mkfifo(rig_path(&r, "a.lua"), 0600), 0);
    rig_reload(&r, 3);
    assert_int_equal(remove(rig_path(&r, "a.lua")) + mkdir(rig_path(&r, "a.lua"), 0700), 0);
    rig_reload(&r, 3);
    assert_contains(rig_error(&r), "cannot read");
    rig_close(&r);
}

TEST(a_bom_crlf_and_a_shebang_keep_the_line_numbers) {
    rig r;
    start_from(&r, "\xEF\xBB\xBF#!/usr/bin/env lua\r\nlocal B = {}\r\nfunction B:aim(shot)\r\n  "
                   "error('here')\r\nend\r\nreturn B\r\n");
    assert_null(rig_error(&r));
    rig_fire(&r);
    assert_contains(rig_error(&r), "a.lua:4: here");
    rig_close(&r);
}

TEST(utf16_is_named_with_or_without_its_mark) {
    static const char *const texts[] = {"\xFF\xFEr\0e\0t\0", "\xFE\xFF\0r\0e\0t", "r\0e\0t\0u\0"};
    for (int i = 0; i < 3; i++) {
        rig r;
        start_from(&r, SAYS("one"));
        rig_write_bytes(&r, "a.lua", texts[i], 8);
        rig_reload(&r, 3);
        assert_contains(rig_error(&r), "UTF-16");
        assert_string_equal(rig_says(&r), "one");
        rig_close(&r);
    }
}

TEST(a_faulty_edit_leaves_the_old_version_until_it_is_mended) {
    static const char *const rows[][2] = {
        {AIM("shot:lead("), "a.lua:3: unexpected symbol"},
        {"", "a.lua:1: the file returns nothing; return a table with an aim method"},
        {"\nreturn 4\n", "a.lua:2: the file returns a number; return a table with an aim method"},
        {"return {}", "the table has no 'aim'; return a table with an aim method"},
        {"math.floor, print, shared = nil, nil, 'new'\nerror('halfway')", "a.lua:2: halfway"},
        {"\033Lua", "precompiled"}};
    rig r;
    start_from(&r, "shared = 'old' " AIM("print(shared, math.floor(1.5))"));
    for (int i = 0; i < 6; i++) {
        edit(&r, "a.lua", rows[i][0]);
        rig_reload(&r, 20);
        assert_string_equal(rig_says(&r), "old\t1");
        assert_contains(rig_error(&r), rows[i][1]);
        assert_int_equal(r.errors, i + 1);
    }
    edit(&r, "a.lua", SAYS("new"));
    assert_sound(&r, "new");
    rig_close(&r);
}

TEST(each_faulty_edit_is_logged_and_the_running_versions_error_is_not_logged_again) {
    rig r;
    start_from(&r, AIM("error('old')"));
    rig_fire(&r);
    static const char *const edits[] = {"oops", "oops "};
    for (int i = 0; i < 2; i++) {
        edit(&r, "a.lua", edits[i]);
        rig_fire(&r);
        assert_int_equal(r.errors, i + 2);
    }
    edit(&r, "a.lua", AIM("error('old') "));
    rig_fire(&r);
    assert_int_equal(r.errors, 4);
    rig_close(&r);
}

TEST(a_character_from_a_word_processor_is_named) {
    static const char *const texts[] = {"local side = \u201Cleft\u201D", "local n = 2 \u2013 1",
                                        "local\u00A0n", "local caf\u00E9"};
    rig r;
    start_from(&r, "local n = \1");
    assert_null(strstr(rig_error(&r), "curly"));
    for (int i = 0; i < 4; i++) {
        edit(&r, "a.lua", texts[i]);
        assert_contains(rig_error(&r), "a.lua:1: ");
        assert_contains(rig_error(&r), "no curly quote, long dash, accent or no-break space");
    }
    rig_close(&r);
}

TEST(a_traceback_does_not_repeat_the_line_of_the_error) {
    rig r;
    start_from(&r, "local function f() local function g() error('here') end g() end\n"
                   "return { aim = function() f() end }");
    rig_fire(&r);
    assert_contains(rig_error(&r), "a.lua:1: here");
    assert_null(strstr(strchr(rig_error(&r), '\n'), "a.lua:1"));
    assert_contains(rig_error(&r), "a.lua:2");
    rig_close(&r);
}

TEST(a_file_that_is_faulty_or_missing_at_first_gives_a_plain_lead_until_it_is_good) {
    for (int missing = 0; missing < 2; missing++) {
        rig r;
        start_from(&r, missing ? NULL : "oops");
        assert_int_equal(aim_shooter_set_param(r.world, r.shooter, "n", 5), AIM_OK);
        rig_approach(&r, moving(16, 0, 0, 12, 0));
        aim_shot shot = rig_fire(&r);
        assert_true(shot.fire && shot.status == AIM_SCRIPT_ERROR);
        assert_vec_near(shot.velocity, ak_vec(16, 12, 0), 1e-9);
        edit(&r, "a.lua",
             SCRIPT("B.params = {n = 1} function B:init() self.m = self.n end function B:aim() "
                    "print(self.m) end"));
        assert_sound(&r, "5");
        rig_close(&r);
    }
}

TEST(self_overrides_tracker_and_counts_survive_and_defaults_change) {
    rig r;
    start_from(&r, SCRIPT("B.params = {a = 1, b = 2} function B:init() self.kept = 'kept' end "
                          "function B:aim() end"));
    aim_shooter_set_param(r.world, r.shooter, "a", 7.5);
    rig_approach(&r, moving(16, 0, 0, 12, 0));
    rig_fire(&r);
    edit(&r, "a.lua",
         SCRIPT("B.params = {a = 3, b = 4} function B:init() self.kept = 'again' end\n"
                "function B:reloaded() self.told = (self.told or 0) + 1 end\n"
                "function B:aim(shot) print(self.a, self.b, self.kept, self.told, shot.index, "
                "('%g'):format(shot.target.speed)) end"));
    assert_sound(&r, "7.5\t4\tkept\t1\t2\t12");
    rig_close(&r);
}

TEST(deleted_functions_params_and_globals_are_gone) {
    rig r;
    start_from(
        &r,
        SCRIPT("B.params = {a = 1} function B:helper() end function B:ended() print('ended') end\n"
               "function global() end function B:aim() self.later = 1 end"));
    aim_shooter_set_param(r.world, r.shooter, "a", 2);
    rig_fire(&r);
    edit(&r, "a.lua",
         SCRIPT("B.params = {later = 9} function B:aim() print(self.a, self.helper, rawget(_G, "
                "'global'), self.later) end"));
    rig_see(&r, 3, ak_vec(30, 0, 0));
    assert_string_equal(r.printed, "");
    assert_sound(&r, "nil\tnil\tnil\t9");
    rig_close(&r);
}

TEST(saving_a_required_file_reloads_each_of_its_users) {
    rig r;
    start_from(&r, "local words = require 'words' " AIM("print(words.word)"));
    assert_contains(rig_error(&r), "a.lua:1: require: cannot read");
    aim_behaviour_load(r.world, rig_write(&r, "b.lua", "require 'words' " AIM("")));
    edit(&r, "words.lua", "return {word = 'one'}");
    assert_sound(&r, "one");
    rig_write(&r, "words.lua", "return {word = 'two'}");
    assert_int_equal(aim_world_reload(r.world) + aim_world_reload(r.world), 2);
    edit(&r, "words.lua", "\nreturn {word = ");
    assert_string_equal(rig_says(&r), "two");
    assert_contains(rig_error(&r), "words.lua:2: unexpected symbol near <eof>\n  from ");
    rig_close(&r);
}

TEST(files_that_require_each_other_name_the_cycle) {
    rig r;
    start_from(&r, "require 'b'");
    rig_write(&r, "c.lua", "\nreturn require 'b'");
    edit(&r, "b.lua", "require 'c'");
    assert_contains(rig_error(&r), "c.lua:2: require cycle: b -> c -> b");
    edit(&r, "c.lua", "require 'a'");
    assert_contains(rig_error(&r), "require cycle: a -> b -> c -> a");
    rig_close(&r);
}

static const char *packed_word;

static ptrdiff_t read_from_pack(void *user, const char *path, char *buffer, size_t capacity) {
    (void)user;
    const char *text = strcmp(path, "pack/word.lua") == 0 ? packed_word : NULL;
    if (text && strlen(text) <= capacity) memcpy(buffer, text, strlen(text) + 1);
    return text ? (ptrdiff_t)strlen(text) : -1;
}

TEST(a_host_can_load_from_memory_and_read_its_own_files) {
    static const char first[] = AIM("print((require 'word'))"), second[] = SAYS("replaced");
    rig r;
    rig_init(&r);
    r.world_def.read_file = read_from_pack;
    packed_word = "return 'one'";
    rig_open(&r, "");
    r.behaviour = aim_behaviour_load_source(r.world, "pack/a.lua", first, sizeof first - 1);
    aim_shooter_set_behaviour(r.world, r.shooter, r.behaviour);
    rig_see(&r, 0, ak_vec(30, 0, 0));
    assert_sound(&r, "one");
    packed_word = "return 'two'";
    rig_reload(&r, 3);
    assert_sound(&r, "two");
    assert_int_equal(aim_behaviour_replace(r.world, r.behaviour, second, 20), AIM_SCRIPT_ERROR);
    assert_string_equal(rig_says(&r), "two");
    assert_int_equal(rig_replace(&r, second), AIM_OK);
    assert_sound(&r, "replaced");
    rig_close(&r);
}

TEST(ten_thousand_reloads_leave_memory_flat) {
    rig r;
    start_from(&r, SAYS("one"));
    size_t settled = 0;
    for (int i = 0; i < 10000; i++) {
        char text[256];
        int size = snprintf(text, sizeof text,
                            "local I = {aim = function() end} local B = {params = {p%d = 1}}\n"
                            "function B:aim(shot) shot:run(I) self.n = %d end return %s",
                            i, i, i % 7 ? "B" : "B +");
        aim_behaviour_replace(r.world, r.behaviour, text, (size_t)size);
        rig_fire(&r);
        rig_see(&r, r.now + 2, ak_vec(30, 0, 0));
        if (i == 3 + 7 * 14) settled = r.bytes;
    }
    assert_between((double)r.bytes, 1, (double)settled + 4096);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_is_reloaded_once_with_the_game_paused),
        cmocka_unit_test(a_poll_between_truncating_and_writing_flashes_no_error),
        cmocka_unit_test(renaming_over_works_time_after_time),
        cmocka_unit_test(a_file_moved_away_leaves_the_old_version_until_it_is_back),
        cmocka_unit_test(the_same_size_and_an_old_timestamp_do_not_hide_an_edit),
        cmocka_unit_test(an_edit_is_seen_through_a_symlink),
        cmocka_unit_test(a_pipe_or_a_folder_in_the_files_place_does_not_block),
        cmocka_unit_test(a_bom_crlf_and_a_shebang_keep_the_line_numbers),
        cmocka_unit_test(utf16_is_named_with_or_without_its_mark),
        cmocka_unit_test(a_faulty_edit_leaves_the_old_version_until_it_is_mended),
        cmocka_unit_test(
            each_faulty_edit_is_logged_and_the_running_versions_error_is_not_logged_again),
        cmocka_unit_test(a_character_from_a_word_processor_is_named),
        cmocka_unit_test(a_traceback_does_not_repeat_the_line_of_the_error),
        cmocka_unit_test(
            a_file_that_is_faulty_or_missing_at_first_gives_a_plain_lead_until_it_is_good),
        cmocka_unit_test(self_overrides_tracker_and_counts_survive_and_defaults_change),
        cmocka_unit_test(deleted_functions_params_and_globals_are_gone),
        cmocka_unit_test(saving_a_required_file_reloads_each_of_its_users),
        cmocka_unit_test(files_that_require_each_other_name_the_cycle),
        cmocka_unit_test(a_host_can_load_from_memory_and_read_its_own_files),
        cmocka_unit_test(ten_thousand_reloads_leave_memory_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
