/* The designer's loop: change, compare and keep; ghosts, recordings and errors. */

#include "scratch.h"

/* The player runs in a circle, and p.lua hits every time when its `off` is 0. */
static play_session *open_pointer(const char *source) {
    if (source) put_file("p.lua", source);
    play_session *session = open_fields("player = { pilot = 'circle', at = { 0, -90 } },"
                                        "turrets = { { at = { 350, 0 }, behaviour = 'p.lua' } }");
    play(session, 8);
    return session;
}

static void drag(play_session *session, double value) {
    param_slider slider = slider_at(session, 0);
    compare_before(session);
    session_tune(session, &slider, number_value(value));
}

static void assert_compares(const play_session *session, double before, double after) {
    score was = rerun_score(&session->comparison.before, 0),
          is = rerun_score(&session->comparison.after, 0);
    assert_true(session->comparison.paired && was.scored > 5 && is.scored > 5);
    assert_near(score_hit_rate(&was), before, 0);
    assert_near(score_hit_rate(&is), after, 0);
}

TEST(slider_is_compared_at_once_and_leaves_the_game_alone) {
    play_session *session = open_pointer(POINTER(0));
    long step = session->game->step;
    uint64_t serial = session->game->log.last_serial;
    drag(session, 40);
    assert_compares(session, 1, 0);
    assert_true(session->game->step == step && session->game->log.last_serial == serial);
    assert_file("p.lua", POINTER(0));
    play(session, 4);
    assert_near(rate_of(session, 0), 0, 0);
}

TEST(reload_is_compared_with_the_version_before_it) {
    play_session *session = open_pointer(POINTER(40));
    put_file("p.lua", POINTER(0));
    play(session, 0.5);
    assert_compares(session, 0, 1);
    assert_contains(session->notices.latest.text, "Reloaded p.lua");
}

TEST(reload_names_its_script_and_restarts_only_the_hit_rates_that_it_made) {
    put_file("part.lua", POINTER(0));
    put_file("p.lua", "return require 'part'");
    put_file("gone.lua", POINTER(0));
    play_session *session = open_fields("turrets = { { at = { 99, 0 }, behaviour = 'gone.lua' },"
                                        "{ at = { 0, 99 }, behaviour = 'p.lua' } }");
    session_select(session, 0);
    session_set_script(session, stock_or_path(&scratch.stock, STOCK_BEHAVIOUR, "lead").text);
    play(session, 3);
    put_file("part.lua", POINTER(1));
    play(session, 0.5);
    assert_contains(session->notices.latest.text, "Reloaded p.lua");
    assert_true(session->game->turrets[0].score.scored > 3);
    assert_true(session->game->turrets[1].score.scored <= 1);
    put_file("gone.lua", POINTER(1));
    play(session, 0.5);
    assert_contains(session->notices.latest.text, "Reloaded gone.lua");
}

TEST(rerun_scores_as_the_live_game_did) {
    play_session *session = open_scene("leads");
    play(session, 15);
    compare_before(session);
    for (int i = 0; i < 4; i++) {
        score live = session->game->turrets[i].score,
              again = rerun_score(&session->comparison.before, i);
        assert_int_equal(again.scored, live.scored);
        assert_int_equal(again.hits, live.hits);
    }
}

TEST(faulty_reload_shows_its_line_while_the_last_good_version_is_played_and_compared) {
    play_session *session = open_pointer(POINTER(40));
    put_file("p.lua", "-- one\nlocal = 2\n-- three\n-- four");
    play(session, 3);
    assert_contains(session->error.what.text, "p.lua:2:");
    assert_int_equal(session->error.line_count, 3);
    assert_string_equal(session->error.lines[session->error.line - session->error.first_line],
                        "local = 2");
    assert_near(rate_of(session, 0), 0, 0);
    drag(session, 0);
    assert_compares(session, 0, 1);
    session_write(session);
    assert_contains(session->notices.latest.text, "newer save");

    put_file("p.lua", POINTER(40) "-- mended");
    play(session, 0.5);
    assert_string_equal(session->error.what.text, "");
    assert_near(slider_at(session, 0).value.number, 0, 0);
}

TEST(error_in_a_required_file_shows_that_file) {
    put_file("part.lua", "local x = nil\nreturn x.y");
    play_session *session = open_pointer("require 'part'\n" POINTER(0));
    assert_contains(session->error.what.text, "part.lua:2:");
    assert_string_equal(session->error.lines[1], "return x.y");
}

TEST(script_that_is_not_there_yet_plays_once_it_is_written) {
    play_session *session = open_pointer(NULL);
    assert_contains(session->error.what.text, "p.lua");
    put_file("p.lua", POINTER(40));
    play(session, 4);
    assert_string_equal(session->error.what.text, "");
    assert_near(rate_of(session, 0), 0, 0);
}

TEST(lone_turret_stands_halfway_from_the_middle_to_the_top_edge) {
    static path_list scripts;
    path_list_add(&scripts, stock_or_path(&scratch.stock, STOCK_BEHAVIOUR, "lead").text);
    const scene_def *scene = &open_session("", &scripts)->game->scene;
    assert_vec_near(scene->turrets[0].position, xy(0, FIELD_HALF_HEIGHT / 2), 1e-9);
}

TEST(written_value_is_the_new_default_and_can_be_written_again) {
    play_session *session = open_pointer(POINTER(0));
    drag(session, 40);
    session_write(session);
    assert_file("p.lua", POINTER(40));
    assert_near(slider_at(session, 0).in_script.number, 40, 0);
    drag(session, 12.5);
    session_write(session);
    assert_file("p.lua", POINTER(12.5));
}

TEST(writing_restarts_the_other_turrets_on_that_script_and_says_so) {
    put_file("p.lua", POINTER(0));
    play_session *session = open_fields("turrets = { { at = { 99, 0 }, behaviour = 'p.lua' },"
                                        "{ at = { 0, 99 }, behaviour = 'p.lua' } }");
    session_select(session, session->game->turrets[0].id);
    play(session, 3);
    drag(session, 40);
    assert_true(session->game->turrets[1].score.scored > 0);
    session_write(session);
    assert_contains(session->notices.latest.text, "which other turrets run too");
    assert_int_equal(session->game->turrets[1].score.scored, 0);
    assert_int_equal(session->game->scene.turrets[0].tuned.count, 0);
}

TEST(scene_override_is_not_written_into_the_script) {
    put_file("p.lua", POINTER(0));
    play_session *session =
        open_fields("turrets = { { at = { 99, 0 }, behaviour = 'p.lua', params = { off = 9 } } }");
    session_write(session);
    assert_contains(session->notices.latest.text, "Nothing to write");
    assert_file("p.lua", POINTER(0));
    drag(session, 3);
    session_reset_sliders(session);
    assert_near(slider_at(session, 0).value.number, 9, 0);
}

TEST(default_typed_by_hand_wins_over_the_slider) {
    play_session *session = open_pointer(POINTER(0));
    drag(session, 40);
    put_file("p.lua", POINTER(7));
    play(session, 0.5);
    assert_near(slider_at(session, 0).value.number, 7, 0);
}

TEST(sliders_stop_on_round_numbers_within_the_limits) {
    play_session *session = open_pointer("return { aim = function() end, params = { a = 50,\n"
                                         "  b = { 1, min = 0, max = 2 },\n"
                                         "  c = { 5, min = 1, max = 20, step = 1 } } }");
    param_slider sliders[MAX_PARAMS];
    assert_int_equal(session_sliders(session, sliders), 3);
    assert_near(slider_value_at(&sliders[0], 1), 100, 0);
    assert_near(slider_value_at(&sliders[1], 0.1503), 0.3, 0);
    assert_near(slider_value_at(&sliders[2], 0.01), 1, 0);
    assert_near(slider_value_at(&sliders[2], 0.49), 10, 0);
}

TEST(ghost_loops_the_last_twenty_seconds_of_movement) {
    play_session *session = open_fields("player = { pilot = 'zigzag' }");
    play(session, 25);
    aim_vec3 earlier = session->game->bodies[YOU].position;
    play(session, 5);
    session_toggle_ghost(session);
    for (int lap = 0; lap < 2; lap++) {
        play(session, lap ? 20 : 15);
        assert_vec_near(session->game->bodies[YOU].position, earlier, 0);
    }
    play_with(session, 0.1, xy(1, 0));
    assert_false(session->ghost_runs);
}

TEST(standing_still_does_not_erase_the_movement) {
    play_session *session = open_fields("");
    play(session, 5);
    session_toggle_ghost(session);
    assert_false(session->ghost_runs);
    play_with(session, 2, xy(1, 0));
    play(session, 60);
    session_toggle_ghost(session);
    assert_near(past_play_seconds(&session->past), 1 + 2 + 1, 0.1);
}

TEST(recording_replays_as_it_was_played_and_overwrites_nothing) {
    put_file("arena-1.csv", "mine");
    play_session *session = open_fields("player = { pilot = 'zigzag' }");
    recorder_toggle(&session->recorder, session->game->world, &session->notices);
    play(session, 3);
    recorder_toggle(&session->recorder, session->game->world, &session->notices);
    assert_file("arena-1.csv", "mine");

    file_bytes file = file_read("arena-2.csv");
    assert_memory_equal(file.data, "# aimkit trace 1\nt,x,y\n", 23);
    bytes_free(&file);
    assert_true(session_open_file(session, "arena-2.csv") && session->ghost_runs);
    assert_int_equal(session->past.count, 3 * STEPS_PER_SECOND);
    for (int i = 0; i < session->past.count; i++)
        assert_vec_near(past_play_place(&session->past, i), session->recent.ring[i + 1].of[0].place,
                        1e-5);
}

TEST(foreign_trace_is_fitted_to_the_field_and_cut_to_length) {
    put_file("far.csv", "t,x,y\n100,5000,7000\n220,13200,7000\n1e9,0,0\n");
    play_session *session = open_fields("");
    assert_true(session_open_file(session, "far.csv"));
    assert_contains(session->notices.latest.text, "the first 120 s of far.csv, scaled by 0.1");
    assert_vec_near(past_play_place(&session->past, 0), xy(-410, 0), 1e-6);
}

TEST(bad_trace_is_refused_and_the_ghost_runs_on) {
    play_session *session = open_pointer(POINTER(0));
    session_toggle_ghost(session);
    put_file("bad.csv", "t,x,y\n0,0,0\n1,oops,0\n");
    put_file("short.csv", "t,x,y\n0,0,0\n0.5,1,0\n");
    assert_false(session_open_file(session, "bad.csv"));
    assert_contains(session->notices.latest.text, "bad.csv:3");
    assert_false(session_open_file(session, "short.csv"));
    assert_contains(session->notices.latest.text, "2 s or more");
    assert_true(session->ghost_runs && past_play_seconds(&session->past) > 7);
}

TEST(new_file_beside_a_script_joins_the_list) {
    play_session *session = open_pointer(POINTER(0));
    put_file("fresh.lua", POINTER(1));
    play(session, 1);
    assert_true(path_list_find(&session->scripts, "fresh.lua") >= 0);
}

TEST(dropped_file_is_taken_as_a_behaviour_or_a_scene) {
    play_session *session = open_fields("");
    put_file("p.lua", POINTER(0));
    put_file("q.lua", POINTER(40));
    put_file("other.lua", "return { about = 'other' }");
    session_open_file(session, "p.lua");
    session_open_file(session, "q.lua");
    assert_int_equal(session->game->scene.turret_count, 1);
    play(session, 3);
    assert_near(rate_of(session, 0), 0, 0);
    session_open_file(session, "other.lua");
    session_answer(session, ANSWER_DISCARD);
    assert_string_equal(session->game->scene.about, "other");
}

TEST(turrets_come_and_go_with_shots_in_the_air) {
    play_session *session = open_pointer(POINTER(0));
    const scene_def *scene = &session->game->scene;
    for (int i = 2; i < MAX_TURRETS; i++) { /* session_add_turret would rerun all of them. */
        turret_def def = default_turret_def(scene, "p.lua", polar(i, 280));
        game_add_turret(session->game, &def);
    }
    for (int i = 0; i < 2; i++)
        session_add_turret(session, "p.lua", scene_free_place(&session->game->scene));
    assert_contains(session->notices.latest.text, "at most 200");
    play(session, 5);
    session_select(session, 0);
    session_remove_turret(session);
    play(session, 2);
    assert_int_equal(session->game->scene.turret_count, MAX_TURRETS - 1);
    assert_int_equal(session->game->turrets[0].id, 1);
    assert_near(rate_of(session, 0), 1, 0);
}

TEST(health_has_a_slider_only_if_the_script_reads_it) {
    static const char *const sources[] = {
        "local shooter = 1\n" POINTER(0),
        "return { aim = function(_, shot) return shot['shoo' .. 'ter'].health end }"};
    for (int reads = 0; reads < COUNT(sources); reads++) {
        param_slider slider;
        assert_int_equal(session_health_slider(open_pointer(sources[reads]), &slider), reads);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(slider_is_compared_at_once_and_leaves_the_game_alone),
        SCRATCH_TEST(reload_is_compared_with_the_version_before_it),
        SCRATCH_TEST(reload_names_its_script_and_restarts_only_the_hit_rates_that_it_made),
        SCRATCH_TEST(rerun_scores_as_the_live_game_did),
        SCRATCH_TEST(
            faulty_reload_shows_its_line_while_the_last_good_version_is_played_and_compared),
        SCRATCH_TEST(error_in_a_required_file_shows_that_file),
        SCRATCH_TEST(script_that_is_not_there_yet_plays_once_it_is_written),
        SCRATCH_TEST(lone_turret_stands_halfway_from_the_middle_to_the_top_edge),
        SCRATCH_TEST(written_value_is_the_new_default_and_can_be_written_again),
        SCRATCH_TEST(writing_restarts_the_other_turrets_on_that_script_and_says_so),
        SCRATCH_TEST(scene_override_is_not_written_into_the_script),
        SCRATCH_TEST(default_typed_by_hand_wins_over_the_slider),
        SCRATCH_TEST(sliders_stop_on_round_numbers_within_the_limits),
        SCRATCH_TEST(ghost_loops_the_last_twenty_seconds_of_movement),
        SCRATCH_TEST(standing_still_does_not_erase_the_movement),
        SCRATCH_TEST(recording_replays_as_it_was_played_and_overwrites_nothing),
        SCRATCH_TEST(foreign_trace_is_fitted_to_the_field_and_cut_to_length),
        SCRATCH_TEST(bad_trace_is_refused_and_the_ghost_runs_on),
        SCRATCH_TEST(new_file_beside_a_script_joins_the_list),
        SCRATCH_TEST(dropped_file_is_taken_as_a_behaviour_or_a_scene),
        SCRATCH_TEST(turrets_come_and_go_with_shots_in_the_air),
        SCRATCH_TEST(health_has_a_slider_only_if_the_script_reads_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
