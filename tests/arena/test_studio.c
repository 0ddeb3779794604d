/* The designer's loop: change, compare and keep; ghosts, recordings and errors. */
#include "studio/leaving.h"

#include "scratch.h"

/* A circle-runner, whom p.lua hits every time when its `off` is 0. */
static Studio *open_pointer(const char *source) {
    if (source) put_file("p.lua", source);
    Studio *studio = open_fields("player = { pilot = 'circle', at = { 0, -90 } },"
                                 "turrets = { { at = { 350, 0 }, behaviour = 'p.lua' } }");
    play(studio, 8);
    return studio;
}

static void drag(Studio *studio, double value) {
    Slider slider = slider_at(studio, 0);
    compare_before(studio);
    studio_tune(studio, &slider, number_datum(value));
}

static void assert_compares(const Studio *studio, double before, double after) {
    Tally was = score_of(&studio->comparison.before, 0),
          is = score_of(&studio->comparison.after, 0);
    assert_true(studio->comparison.paired && was.shots > 5 && is.shots > 5);
    assert_near(tally_rate(was), before, 0);
    assert_near(tally_rate(is), after, 0);
}

TEST(slider_is_compared_at_once_and_leaves_the_game_alone) {
    Studio *studio = open_pointer(POINTER(0));
    long step = studio->game->step, serial = studio->game->shots.last_serial;
    drag(studio, 40);
    assert_compares(studio, 1, 0);
    assert_true(studio->game->step == step && studio->game->shots.last_serial == serial);
    assert_file("p.lua", POINTER(0));
    play(studio, 4);
    assert_near(rate_of(studio, 0), 0, 0);
}

TEST(reload_is_compared_with_the_version_before_it) {
    Studio *studio = open_pointer(POINTER(40));
    put_file("p.lua", POINTER(0));
    play(studio, 0.5);
    assert_compares(studio, 0, 1);
    assert_contains(studio->notice.message.text, "Reloaded p.lua");
}

TEST(reload_names_its_script_and_restarts_only_the_hit_rates_that_it_made) {
    put_file("part.lua", POINTER(0));
    put_file("p.lua", "return require 'part'");
    put_file("gone.lua", POINTER(0));
    Studio *studio = open_fields("turrets = { { at = { 99, 0 }, behaviour = 'gone.lua' },"
                                 "{ at = { 0, 99 }, behaviour = 'p.lua' } }");
    studio_select(studio, 0);
    studio_set_script(studio, stock_or_path(&scratch.stock, STOCK_BEHAVIOUR, "lead").text);
    play(studio, 3);
    put_file("part.lua", POINTER(1));
    play(studio, 0.5);
    assert_contains(studio->notice.message.text, "Reloaded p.lua");
    assert_true(studio->game->turrets[0].hit_rate.tally.shots > 3);
    assert_true(studio->game->turrets[1].hit_rate.tally.shots <= 1);
    put_file("gone.lua", POINTER(1));
    play(studio, 0.5);
    assert_contains(studio->notice.message.text, "Reloaded gone.lua");
}

TEST(rerun_scores_as_the_live_game_did) {
    Studio *studio = open_scene("leads");
    play(studio, 15);
    compare_before(studio);
    for (int i = 0; i < 4; i++) {
        Tally live = studio->game->turrets[i].hit_rate.tally,
              again = score_of(&studio->comparison.before, i);
        assert_int_equal(again.shots, live.shots);
        assert_int_equal(again.hits, live.hits);
    }
}

TEST(faulty_reload_shows_its_line_while_the_last_good_version_is_played_and_compared) {
    Studio *studio = open_pointer(POINTER(40));
    put_file("p.lua", "-- one\nlocal = 2\n-- three\n-- four");
    play(studio, 3);
    assert_contains(studio->fault.what.text, "p.lua:2:");
    assert_int_equal(studio->fault.line_count, 3);
    assert_string_equal(studio->fault.lines[studio->fault.line - studio->fault.first_line],
                        "local = 2");
    assert_near(rate_of(studio, 0), 0, 0);
    drag(studio, 0);
    assert_compares(studio, 0, 1);
    studio_write_back(studio);
    assert_contains(studio->notice.message.text, "newer save");

    put_file("p.lua", POINTER(40) "-- mended");
    play(studio, 0.5);
    assert_string_equal(studio->fault.what.text, "");
    assert_near(slider_at(studio, 0).value.number, 0, 0);
}

TEST(error_in_a_required_file_shows_that_file) {
    put_file("part.lua", "local x = nil\nreturn x.y");
    Studio *studio = open_pointer("require 'part'\n" POINTER(0));
    assert_contains(studio->fault.what.text, "part.lua:2:");
    assert_string_equal(studio->fault.lines[1], "return x.y");
}

TEST(script_that_is_not_there_yet_plays_once_it_is_written) {
    Studio *studio = open_pointer(NULL);
    assert_contains(studio->fault.what.text, "p.lua");
    put_file("p.lua", POINTER(40));
    play(studio, 4);
    assert_string_equal(studio->fault.what.text, "");
    assert_near(rate_of(studio, 0), 0, 0);
}

TEST(written_value_is_the_new_default_and_can_be_written_again) {
    Studio *studio = open_pointer(POINTER(0));
    drag(studio, 40);
    studio_write_back(studio);
    assert_file("p.lua", POINTER(40));
    assert_near(slider_at(studio, 0).in_script.number, 40, 0);
    drag(studio, 12.5);
    studio_write_back(studio);
    assert_file("p.lua", POINTER(12.5));
}

TEST(writing_restarts_the_other_turrets_on_that_script_and_says_so) {
    put_file("p.lua", POINTER(0));
    Studio *studio = open_fields("turrets = { { at = { 99, 0 }, behaviour = 'p.lua' },"
                                 "{ at = { 0, 99 }, behaviour = 'p.lua' } }");
    studio_select(studio, studio->game->turrets[0].id);
    play(studio, 3);
    drag(studio, 40);
    assert_true(studio->game->turrets[1].hit_rate.tally.shots > 0);
    studio_write_back(studio);
    assert_contains(studio->notice.message.text, "which other turrets run too");
    assert_int_equal(studio->game->turrets[1].hit_rate.tally.shots, 0);
    assert_int_equal(studio->game->scene.turrets[0].tuned.count, 0);
}

TEST(scene_override_is_not_written_into_the_script) {
    put_file("p.lua", POINTER(0));
    Studio *studio =
        open_fields("turrets = { { at = { 99, 0 }, behaviour = 'p.lua', params = { off = 9 } } }");
    studio_write_back(studio);
    assert_contains(studio->notice.message.text, "Nothing to write");
    assert_file("p.lua", POINTER(0));
    drag(studio, 3);
    studio_reset_sliders(studio);
    assert_near(slider_at(studio, 0).value.number, 9, 0);
}

TEST(default_typed_by_hand_wins_over_the_slider) {
    Studio *studio = open_pointer(POINTER(0));
    drag(studio, 40);
    put_file("p.lua", POINTER(7));
    play(studio, 0.5);
    assert_near(slider_at(studio, 0).value.number, 7, 0);
}

TEST(sliders_stop_on_round_numbers_within_the_limits) {
    Studio *studio = open_pointer("return { aim = function() end, params = { a = 50,\n"
                                  "  b = { 1, min = 0, max = 2 },\n"
                                  "  c = { 5, min = 1, max = 20, step = 1 } } }");
    Slider sliders[MAX_PARAMS];
    assert_int_equal(studio_sliders(studio, sliders), 3);
    assert_near(slider_value_at(&sliders[0], 1), 100, 0);
    assert_near(slider_value_at(&sliders[1], 0.1503), 0.3, 0);
    assert_near(slider_value_at(&sliders[2], 0.01), 1, 0);
    assert_near(slider_value_at(&sliders[2], 0.49), 10, 0);
}

TEST(ghost_loops_the_last_twenty_seconds_of_movement) {
    Studio *studio = open_fields("player = { pilot = 'zigzag' }");
    play(studio, 25);
    Vec earlier = studio->game->bodies[YOU].position;
    play(studio, 5);
    studio_toggle_ghost(studio);
    for (int lap = 0; lap < 2; lap++) {
        play(studio, lap ? 20 : 15);
        assert_vec_near(studio->game->bodies[YOU].position, earlier, 0);
    }
    play_with(studio, 0.1, xy(1, 0));
    assert_false(studio->ghosting);
}

TEST(standing_still_does_not_erase_the_movement) {
    Studio *studio = open_fields("");
    play(studio, 5);
    studio_toggle_ghost(studio);
    assert_false(studio->ghosting);
    play_with(studio, 2, xy(1, 0));
    play(studio, 60);
    studio_toggle_ghost(studio);
    assert_near(track_seconds(&studio->track), 1 + 2 + 1, 0.1);
}

TEST(recording_replays_as_it_was_played_and_overwrites_nothing) {
    put_file("arena-1.csv", "mine");
    Studio *studio = open_fields("player = { pilot = 'zigzag' }");
    studio_toggle_recording(studio);
    play(studio, 3);
    studio_toggle_recording(studio);
    assert_file("arena-1.csv", "mine");

    Bytes file = file_read("arena-2.csv");
    assert_memory_equal(file.data, "# aimkit trace 1\nt,x,y\n", 23);
    bytes_free(&file);
    assert_true(studio_open_file(studio, "arena-2.csv") && studio->ghosting);
    assert_int_equal(studio->track.count, 3 * STEPS_PER_SECOND);
    for (int i = 0; i < studio->track.count; i++)
        assert_vec_near(track_place(&studio->track, i), studio->history.ring[i + 1].by[0].place,
                        1e-5);
}

TEST(foreign_trace_is_fitted_to_the_field_and_cut_to_length) {
    put_file("far.csv", "t,x,y\n100,5000,7000\n220,13200,7000\n1e9,0,0\n");
    Studio *studio = open_fields("");
    assert_true(studio_open_file(studio, "far.csv"));
    assert_contains(studio->notice.message.text, "the first 120 s of far.csv, scaled by 0.1");
    assert_vec_near(track_place(&studio->track, 0), xy(-410, 0), 1e-6);
}

TEST(bad_trace_is_refused_and_the_ghost_runs_on) {
    Studio *studio = open_pointer(POINTER(0));
    studio_toggle_ghost(studio);
    put_file("bad.csv", "t,x,y\n0,0,0\n1,oops,0\n");
    put_file("short.csv", "t,x,y\n0,0,0\n0.5,1,0\n");
    assert_false(studio_open_file(studio, "bad.csv"));
    assert_contains(studio->notice.message.text, "bad.csv:3");
    assert_false(studio_open_file(studio, "short.csv"));
    assert_contains(studio->notice.message.text, "2 s or more");
    assert_true(studio->ghosting && track_seconds(&studio->track) > 7);
}

TEST(new_file_beside_a_script_joins_the_list) {
    Studio *studio = open_pointer(POINTER(0));
    put_file("fresh.lua", POINTER(1));
    play(studio, 1);
    assert_true(list_find(&studio->scripts, "fresh.lua") >= 0);
}

TEST(dropped_file_is_taken_as_a_behaviour_or_a_scene) {
    Studio *studio = open_fields("");
    put_file("p.lua", POINTER(0));
    put_file("q.lua", POINTER(40));
    put_file("other.lua", "return { about = 'other' }");
    studio_open_file(studio, "p.lua");
    studio_open_file(studio, "q.lua");
    assert_int_equal(studio->game->scene.turret_count, 1);
    play(studio, 3);
    assert_near(rate_of(studio, 0), 0, 0);
    studio_open_file(studio, "other.lua");
    studio_answer(studio, ANSWER_DISCARD);
    assert_string_equal(studio->game->scene.about, "other");
}

TEST(turrets_come_and_go_with_shots_in_the_air) {
    Studio *studio = open_pointer(POINTER(0));
    const Scene *scene = &studio->game->scene;
    for (int i = 2; i < MAX_TURRETS; i++) { /* Unscored, since each score is a rerun of them all. */
        TurretDef def = turret_def(scene, "p.lua", polar(i, 280));
        game_add_turret(studio->game, &def);
    }
    for (int i = 0; i < 2; i++)
        studio_add_turret(studio, "p.lua", scene_free_place(&studio->game->scene));
    assert_contains(studio->notice.message.text, "at most 200");
    play(studio, 5);
    studio_select(studio, 0);
    studio_remove_turret(studio);
    play(studio, 2);
    assert_int_equal(studio->game->scene.turret_count, MAX_TURRETS - 1);
    assert_int_equal(studio->game->turrets[0].id, 1);
    assert_near(rate_of(studio, 0), 1, 0);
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
