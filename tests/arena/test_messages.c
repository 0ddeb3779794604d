/* What scripts and scenes say to the designer: errors, warnings and prints. */
#include "scratch.h"

#define ONE_TURRET "turrets = { { at = { 300, 0 }, behaviour = 'p.lua' } }"
#define NIL_LEAD_ON_LINE_2 "local B = {}\nfunction B:aim(shot) shot:lead(B.skill) end\nreturn B\n"

static play_session *open_heard(const char *fields) {
    scratch.terminal = fopen("terminal", "w");
    assert_non_null(scratch.terminal);
    setvbuf(scratch.terminal, NULL, _IONBF, 0);
    return open_fields(fields);
}

static int times_printed(const char *text) {
    file_bytes all = file_read("terminal");
    int count = 0;
    for (const char *at = all.data; at && (at = strstr(at, text)); at++) count++;
    bytes_free(&all);
    return count;
}

static const shown_warning *on_screen[MAX_WARNINGS];

static int warnings_on_screen(const play_session *session) {
    return script_log_warnings(&session->log, session->game, on_screen);
}

TEST(error_has_its_own_line_in_a_folder_whose_name_looks_like_one) {
    assert_int_equal(mkdir("take:7:", 0700), 0);
    put_file("take:7:/p.lua", "-- one\nlocal = 2");
    play_session *session =
        open_fields("turrets = { { at = { 9, 99 }, behaviour = 'take:7:/p.lua' } }");
    assert_int_equal(session->error.line, 2);
    assert_string_equal(session->error.lines[1], "local = 2");

    put_file("take:7:/yard.lua", "\n\nreturn = 3");
    session = open_scene("take:7:/yard.lua");
    assert_int_equal(session->error.line, 3);
    assert_contains(session->error.what.text, "yard.lua:3: unexpected symbol");
}

TEST(error_with_no_line_takes_none_from_its_words) {
    put_file("scene.lua", "return { ['a:1:'] = 0 }");
    play_session *session = open_scene("scene.lua");
    assert_contains(session->error.what.text, "scene.lua: a:1: is not a key");
    assert_int_equal(session->error.line_count, 0);
}

TEST(warning_is_shown_once_with_its_line_until_the_script_is_mended) {
    put_file("p.lua", NIL_LEAD_ON_LINE_2);
    play_session *session = open_heard(ONE_TURRET);
    play(session, 5);
    assert_int_equal(warnings_on_screen(session), 1);
    assert_contains(on_screen[0]->headline.text, "p.lua:2: ");
    assert_int_equal(times_printed("p.lua:2: warning: "), 1);
    assert_string_equal(session->error.what.text, "");

    put_file("p.lua", "\n" NIL_LEAD_ON_LINE_2);
    play(session, 2);
    assert_int_equal(warnings_on_screen(session), 1);
    assert_contains(on_screen[0]->headline.text, "p.lua:3: ");

    put_file("p.lua", POINTER(0));
    play(session, 2);
    assert_int_equal(warnings_on_screen(session), 0);
}

TEST(reload_ends_only_that_behaviours_warnings) {
    put_file("p.lua", NIL_LEAD_ON_LINE_2);
    put_file("q.lua", NIL_LEAD_ON_LINE_2);
    play_session *session = open_heard("turrets = { { at = { 300, 0 }, behaviour = 'p.lua' },"
                                       "{ at = { 0, 200 }, behaviour = 'q.lua' } }");
    play(session, 2);
    assert_int_equal(warnings_on_screen(session), 2);
    put_file("p.lua", POINTER(0));
    play(session, 1);
    assert_int_equal(warnings_on_screen(session), 1);
    assert_contains(on_screen[0]->headline.text, "q.lua:2: ");

    session_select(session, 1);
    session_remove_turret(session);
    assert_int_equal(warnings_on_screen(session), 0);
}

TEST(mistake_in_a_file_that_two_behaviours_require_is_one_warning) {
    put_file("part.lua", NIL_LEAD_ON_LINE_2);
    put_file("p.lua", "return require 'part'");
    put_file("q.lua", "return require 'part'");
    play_session *session = open_heard("turrets = { { at = { 300, 0 }, behaviour = 'p.lua' },"
                                       "{ at = { 0, 200 }, behaviour = 'q.lua' } }");
    play(session, 2);
    assert_int_equal(warnings_on_screen(session), 1);
    assert_int_equal(times_printed("part.lua:2: warning: "), 1);
}

TEST(refused_param_is_told_once_and_in_a_designers_words) {
    put_file("p.lua", POINTER(0));
    open_heard("turrets = { { at = { 99, 0 }, behaviour = 'p.lua', params = { off = 91 } } }");
    assert_file("terminal",
                "arena: scene.lua: turret 1 (p.lua): param 'off': 91 is over its max of 90\n");
}

TEST(script_that_reads_no_health_is_not_warned_of_it) {
    put_file("p.lua", POINTER(0));
    play_session *session = open_heard(ONE_TURRET);
    play(session, 90);
    assert_int_equal(warnings_on_screen(session), 0);
    session_open_scene(session, "scene.lua");
    assert_int_equal(warnings_on_screen(session), 0);
    assert_int_equal(times_printed("warning"), 0);
}

TEST(previews_print_is_printed_once_while_it_stays_the_same) {
    put_file("p.lua", "return { aim = function() print('hello') end }");
    play_session *session = open_heard("turrets = { { at = { 300, 0 }, behaviour = 'p.lua' },"
                                       "{ at = { 0, 200 }, behaviour = 'p.lua' } }");
    play(session, 5);
    assert_int_equal(times_printed("preview: hello\n"), 1);
    assert_int_equal(times_printed("hello\n"), 1 + session->game->log.last_serial);
}

TEST(previews_print_that_changes_each_frame_is_printed_once_a_second) {
    put_file("p.lua", "return { aim = function(_, shot) print(shot.now) end }");
    play(open_heard(ONE_TURRET), 9.5);
    assert_int_equal(times_printed("preview: "), 10);
}

TEST(print_of_a_single_preview_is_not_lost_between_two_showings) {
    put_file("p.lua", "return { aim = function(_, shot)\n"
                      "  if shot.now == 0 then print('first') end\n"
                      "  if shot.now > 0.24 and shot.now < 0.26 then print('second') end end }");
    play(open_heard(ONE_TURRET), 2);
    assert_int_equal(times_printed("preview: first\npreview: second\n"), 1);
}

TEST(preview_that_prints_pages_is_cut_short_and_says_so) {
    put_file("p.lua", "return { aim = function() for i = 1, 300 do print(i) end end }");
    play(open_heard(ONE_TURRET), 0.2);
    assert_int_equal(times_printed("preview: 1\n"), 1);
    assert_int_equal(times_printed("preview: 300\n"), 0);
    assert_int_equal(times_printed("more is left out"), 1);
}

TEST(tracking_does_not_print_at_every_step_but_its_shot_is_printed) {
    put_file("p.lua", "return { attack = function(_, gun) gun:track(1):fire():wait(9) end,\n"
                      "  aim = function(_, shot) print(('at %.2f.'):format(shot.now)) end }");
    play(open_heard(ONE_TURRET), 2);
    assert_int_equal(times_printed("\nat 1.50."), 1);
    assert_between(times_printed("\nat "), 1, 4);
}

TEST(comparison_prints_nothing_and_warns_of_nothing) {
    put_file("p.lua", "local B = {}\n"
                      "function B:aim(shot) print('aimed') shot:lead(B.skill) end\nreturn B");
    play_session *session = open_heard("player = { pilot = 'circle' }," ONE_TURRET);
    play(session, 5);
    int lines = times_printed("\n");
    compare_before(session);
    compare_after(session, "nothing");
    assert_true(rerun_score(&session->comparison.after, 0).scored > 0);
    assert_int_equal(times_printed("\n"), lines);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(error_has_its_own_line_in_a_folder_whose_name_looks_like_one),
        SCRATCH_TEST(error_with_no_line_takes_none_from_its_words),
        SCRATCH_TEST(warning_is_shown_once_with_its_line_until_the_script_is_mended),
        SCRATCH_TEST(reload_ends_only_that_behaviours_warnings),
        SCRATCH_TEST(mistake_in_a_file_that_two_behaviours_require_is_one_warning),
        SCRATCH_TEST(refused_param_is_told_once_and_in_a_designers_words),
        SCRATCH_TEST(script_that_reads_no_health_is_not_warned_of_it),
        SCRATCH_TEST(previews_print_is_printed_once_while_it_stays_the_same),
        SCRATCH_TEST(previews_print_that_changes_each_frame_is_printed_once_a_second),
        SCRATCH_TEST(print_of_a_single_preview_is_not_lost_between_two_showings),
        SCRATCH_TEST(preview_that_prints_pages_is_cut_short_and_says_so),
        SCRATCH_TEST(comparison_prints_nothing_and_warns_of_nothing),
        SCRATCH_TEST(tracking_does_not_print_at_every_step_but_its_shot_is_printed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
