/* A recording without its window: views, explanations, sliders, and following a running game. */
#include "replay/replay_session.h"
#include "scratch.h"
#include "small_games.h"

#define TURNED(fields)                                                                             \
    "local B = { params = { off = { 0, min = 0, max = 80 } }, " fields " }\n"                      \
    "function B:aim(shot) self.n = shot.index shot:lead():rotate(self.off) end return B"

/* A game that records, and the arena's session on that recording. */
typedef struct test_desk {
    file_path script, recording;
    small_game game;
    replay_session session;
} test_desk;

static void assert_file_has(const char *path, const char *part) {
    file_bytes bytes = file_read(path);
    assert_contains(bytes.data, part);
    bytes_free(&bytes);
}

static int make_desk(void **state) {
    test_desk *desk = *state = calloc(1, sizeof *desk);
    desk->script = formatted("mine.lua");
    desk->recording = formatted("fight.aimrec");
    return enter_scratch(state);
}

static int clear_desk(void **state) {
    test_desk *desk = *state;
    small_game_close(&desk->game);
    playback_close(&desk->session);
    free(desk);
    return leave_scratch(state);
}

static void start_game(test_desk *desk, const char *name, const char *source) {
    const char *script = desk->script.text;
    put_file(script, source);
    assert_true(
        small_game_open(&desk->game, small_game_named(name), desk->recording.text, &script, 1));
}

static void catch_up(replay_session *session) {
    playback_advance(session, 0.3);
    while (playback_work(session)) continue;
    playback_score(session);
}

static replay_session *play_and_open(test_desk *desk, double seconds) {
    message_text why;
    small_game_play(&desk->game, seconds);
    assert_true(playback_open(&desk->session, desk->recording.text, &why));
    catch_up(&desk->session);
    return &desk->session;
}

static void slide(replay_session *session, double value) {
    tuning_set(&session->tuning, 1, 0, number_value(value));
    catch_up(session);
}

/* The window must have shown a script's path before that script is written. */
static void show_path_and_write(replay_session *session) {
    const char *path = tuning_write_offer(&session->tuning, 1).path;
    session->shown_file = formatted("%s", path ? path : "");
    playback_write(session);
}

static shot_reasons await_reasons(replay_session *session, uint32_t index) {
    versions_explain(&session->versions, AS_PLAYED, &session->recording->log.items[index]);
    catch_up(session);
    return versions_explain(&session->versions, AS_PLAYED, &session->recording->log.items[index]);
}

static score score_so_far(const replay_session *session, game_version version) {
    return session->so_far[version].behaviours[1];
}

static void any_up_keeps_lengths_and_hides_only_height(void **state) {
    (void)state;
    const aim_vec3 ups[] = {{0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -9.8, 0}, {1, 0, 0}, {1, 2, -2}};
    for (int i = 0; i < COUNT(ups); i++) {
        view_axes above = view_from_above(ups[i]), side = view_from_side(ups[i]);
        double size = ak_length(ups[i]);
        assert_true(ak_distance(view_place(&above, ups[i]), (aim_vec3){0, 0, size}) < 1e-12);
        assert_true(ak_distance(view_place(&side, ups[i]), xy(0, size)) < 1e-12);
        assert_true(fabs(ak_length(view_place(&above, (aim_vec3){2, 3, 6})) - 7) < 1e-12);
    }
}

static void a_target_is_where_the_game_had_it_and_jumps_count_as_heights(void **state) {
    test_desk *desk = *state;
    start_game(desk, "jumps", TURNED(""));
    replay_session *session = play_and_open(desk, 4);
    level_extent extent = levels_extent(&session->levels, 0);
    assert_true(level_has_heights(extent));
    assert_true(fabs(extent.box.high.z - 4) < 1e-3); /* The highest enemy: 10 radii of 0.4. */
    aim_vec3 at;
    assert_true(trail_at(&session->recording->target_trails.items[0], 0.5, &at));
    assert_true(ak_distance(at, small_game_player_at(&desk->game, 0, 0.5)) < 0.01);
}

static void a_hitscan_shot_is_drawn_to_its_target(void **state) {
    test_desk *desk = *state;
    start_game(desk, "flat", TURNED(""));
    const recorded_game *recording = play_and_open(desk, 3)->recording;
    int seen = 0;
    for (uint32_t i = 0; i < recording->log.count; i++) {
        const run_shot *shot = &recording->log.items[i];
        if (!shot->weapon->hitscan) continue;
        aim_vec3 player = small_game_player_at(&desk->game, (int)shot->target, shot->time);
        aim_vec3 end = flight_place(recording, shot, flight_end(shot));
        assert_true(ak_distance(end, player) < 1);
        seen++;
    }
    assert_true(seen > 0);
}

static void each_pellet_has_its_own_stages_and_its_shooters_self(void **state) {
    test_desk *desk = *state;
    start_game(desk, "still",
               "local B = {} function B:attack(a) a:fire(3):wait(1) end\n"
               "function B:aim(shot) self.n = shot.index shot:lead():rotate(10 * shot.pellet) end "
               "return B");
    replay_session *session = play_and_open(desk, 3);
    for (uint32_t pellet = 1; pellet <= 3; pellet++) {
        shot_reasons reasons = await_reasons(session, 2 + pellet);
        assert_int_equal(reasons.state, REASONS_KNOWN);
        assert_string_equal(reasons.why.stages[2].verb, "rotate");
        assert_true(reasons.why.stages[2].amount == 10. * pellet);
        assert_string_equal(reasons.self, "{n = 2}");
    }
}

static void a_shot_that_does_not_replay_has_no_reasons(void **state) {
    test_desk *desk = *state;
    start_game(
        desk, "still",
        "local n, B = 0, {} function B:aim(shot) n = n + 1 shot:lead():rotate(n) end return B");
    small_game_play(&desk->game, 2);
    aim_world_record(desk->game.world, desk->recording.text); /* A snapshot has no locals. */
    assert_int_equal(await_reasons(play_and_open(desk, 3), 0).state, REASONS_DIFFER);
}

static void a_slider_scores_before_and_after_and_writes_only_when_asked(void **state) {
    test_desk *desk = *state;
    start_game(desk, "still", TURNED(""));
    replay_session *session = play_and_open(desk, 5.95);
    slide(session, 40);
    assert_true(score_so_far(session, AS_PLAYED).hits >= 5 &&
                score_so_far(session, ON_DISK).hits == score_so_far(session, AS_PLAYED).hits);
    assert_true(score_so_far(session, WITH_SLIDERS).scored >= 5 &&
                score_so_far(session, WITH_SLIDERS).hits == 0);
    assert_file_has(desk->script.text, "off = { 0,");
    show_path_and_write(session);
    catch_up(session);
    assert_file_has(desk->script.text, "off = { 40,");
    assert_int_equal(versions_now(&session->versions), ON_DISK);
    assert_int_equal(score_so_far(session, ON_DISK).hits, 0);
}

static void a_write_goes_to_the_games_last_preset_and_tells_of_its_override(void **state) {
    test_desk *desk = *state;
    start_game(desk, "still", TURNED("presets = { hard = { off = 5 } }"));
    small_game_play(&desk->game, 2);
    aim_world_set_preset(desk->game.world, "hard");
    aim_shooter_set_param(desk->game.world, desk->game.enemies[0], "off", 1);
    replay_session *session = play_and_open(desk, 2);
    slide(session, 40);
    show_path_and_write(session);
    assert_file_has(desk->script.text,
                    "off = { 0, min = 0, max = 80 } }, presets = { hard = { off = 40 }");
    assert_contains(session->notices.latest.text, "the game still sets its own");
}

static void a_file_that_is_not_lua_or_not_there_is_never_written(void **state) {
    test_desk *desk = *state;
    desk->script = formatted("notes.txt");
    start_game(desk, "still", TURNED(""));
    replay_session *session = play_and_open(desk, 2);
    slide(session, 40);
    show_path_and_write(session);
    assert_contains(session->notices.latest.text, "Only a .lua file");
    assert_file_has(desk->script.text, "off = { 0,");

    remove(desk->script.text);
    catch_up(session);
    show_path_and_write(session);
    assert_contains(session->notices.latest.text, "not on this machine");
    assert_false(path_exists(desk->script.text));
}

static void a_slider_outlasts_a_faulty_edit_but_not_an_edit_of_its_value(void **state) {
    test_desk *desk = *state;
    start_game(desk, "still", TURNED(""));
    replay_session *session = play_and_open(desk, 2);
    slide(session, 40);
    const char *const edits[] = {"local = 1", TURNED("") " -- mended"};
    for (int i = 0; i < COUNT(edits); i++) {
        put_file(desk->script.text, edits[i]);
        catch_up(session);
        assert_int_equal(tuning_changes(&session->tuning, 1).count, 1);
    }
    put_file(desk->script.text, "return { params = { off = 7 }, aim = function() end }");
    catch_up(session);
    param_slider sliders[MAX_PARAMS];
    assert_int_equal(tuning_sliders(&session->tuning, 1, sliders), 1);
    assert_true(sliders[0].value.number == 7);
}

static void the_playhead_keeps_to_a_growing_end_until_moved_and_waits_for_a_restart(void **state) {
    test_desk *desk = *state;
    start_game(desk, "still", TURNED(""));
    replay_session *session = play_and_open(desk, 2);
    small_game_play(&desk->game, 10);
    catch_up(session);
    assert_true(session->head.live && session->head.time > 11);
    playback_seek(session, 3);
    small_game_play(&desk->game, 10);
    slide(session, 40);
    assert_true(session->head.time < 4 && playback_length(session) > 21);

    small_game_close(&desk->game);
    remove(desk->recording.text);
    catch_up(session);
    put_file(desk->recording.text, "");
    catch_up(session);
    assert_true(session->lost && !session->notices.is_complaint && playback_length(session) > 21);
    start_game(desk, "still", TURNED(""));
    small_game_play(&desk->game, 2);
    catch_up(session);
    assert_true(!session->lost && playback_length(session) < 2);
    assert_int_equal(versions_now(&session->versions), WITH_SLIDERS);
}

static void odd_text_stays_on_one_line_and_drives_no_terminal(void **state) {
    (void)state;
    assert_string_equal(printable("a\nb\x1b[2J%s é\xC2\x9B").text, "a b?[2J%s é??");
    assert_string_equal(clock_text(59.999, 2).text, "0:59.99");
    assert_string_equal(clock_text(3725.3, 1).text, "1:02:05.3");
}

#define AT_DESK(test) cmocka_unit_test_setup_teardown(test, make_desk, clear_desk)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_up_keeps_lengths_and_hides_only_height),
        AT_DESK(a_target_is_where_the_game_had_it_and_jumps_count_as_heights),
        AT_DESK(a_hitscan_shot_is_drawn_to_its_target),
        AT_DESK(each_pellet_has_its_own_stages_and_its_shooters_self),
        AT_DESK(a_shot_that_does_not_replay_has_no_reasons),
        AT_DESK(a_slider_scores_before_and_after_and_writes_only_when_asked),
        AT_DESK(a_write_goes_to_the_games_last_preset_and_tells_of_its_override),
        AT_DESK(a_file_that_is_not_lua_or_not_there_is_never_written),
        AT_DESK(a_slider_outlasts_a_faulty_edit_but_not_an_edit_of_its_value),
        AT_DESK(the_playhead_keeps_to_a_growing_end_until_moved_and_waits_for_a_restart),
        cmocka_unit_test(odd_text_stays_on_one_line_and_drives_no_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
