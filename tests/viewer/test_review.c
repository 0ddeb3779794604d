/* The viewer without its screen: its projection, its reasons, its sliders and its following. */
#include "arena/scratch.h"
#include "viewer/account.h"
#include "viewer/games.h"
#include "viewer/review.h"
#include "viewer/shots.h"
#include "viewer/wording.h"

#define TURNED(fields)                                                                             \
    "local B = { params = { off = { 0, min = 0, max = 80 } }, " fields " }\n"                      \
    "function B:aim(shot) self.n = shot.index shot:lead():rotate(self.off) end return B"

typedef struct Desk {
    Path script, recording;
    small_game game;
    Review review;
} Desk;

static void assert_file_has(const char *path, const char *part) {
    Bytes bytes = file_read(path);
    assert_contains(bytes.data, part);
    bytes_free(&bytes);
}

static int make_desk(void **state) {
    Desk *desk = *state = calloc(1, sizeof *desk);
    desk->script = path_of("mine.lua");
    desk->recording = path_of("fight.aimrec");
    return enter_scratch(state);
}

static int clear_desk(void **state) {
    Desk *desk = *state;
    small_game_close(&desk->game);
    review_close(&desk->review);
    free(desk);
    return leave_scratch(state);
}

static void start_game(Desk *desk, const char *name, const char *source) {
    const char *script = desk->script.text;
    put_file(script, source);
    assert_true(
        small_game_open(&desk->game, small_game_named(name), desk->recording.text, &script, 1));
}

static void catch_up(Review *review) {
    review_advance(review, 0.3);
    while (review_work(review)) continue;
    review_count(review);
}

static Review *play_and_open(Desk *desk, double seconds) {
    Message why;
    small_game_play(&desk->game, seconds);
    assert_true(review_open(&desk->review, desk->recording.text, &why));
    catch_up(&desk->review);
    return &desk->review;
}

static void slide(Review *review, double value) {
    tunings_set(&review->tunings, &review->tunings.of.items[1].knobs[0], number_datum(value));
    catch_up(review);
}

static Account await_account(Review *review, uint32_t shot) {
    account_of(&review->takes, AS_PLAYED, shot);
    catch_up(review);
    return account_of(&review->takes, AS_PLAYED, shot);
}

static void any_up_keeps_lengths_and_hides_only_height(void **state) {
    (void)state;
    const aim_vec3 ups[] = {{0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -9.8, 0}, {1, 0, 0}, {1, 2, -2}};
    for (int i = 0; i < COUNT(ups); i++) {
        Ground above = ground_from_above(ups[i]), side = ground_from_side(ups[i]);
        double size = ak_length(ups[i]);
        assert_true(ak_distance(ground_place(&above, ups[i]), (Vec){0, 0, size}) < 1e-12);
        assert_true(ak_distance(ground_place(&side, ups[i]), xy(0, size)) < 1e-12);
        assert_true(fabs(ak_length(ground_place(&above, (Vec){2, 3, 6})) - 7) < 1e-12);
    }
}

static void a_target_is_where_the_game_had_it_and_jumps_count_as_heights(void **state) {
    Desk *desk = *state;
    start_game(desk, "jumps", TURNED(""));
    Review *review = play_and_open(desk, 4);
    Extent extent = survey_level(&review->survey, 0);
    assert_true(extent_has_heights(extent));
    assert_true(fabs(extent.high.z - 4) < 1e-3); /* The highest enemy: 10 radii of 0.4. */
    aim_vec3 at;
    assert_true(trail_at(&review->fight->target_trails.items[0], 0.5, &at));
    assert_true(ak_distance(at, small_game_player_at(&desk->game, 0, 0.5)) < 0.01);
}

static void a_hitscan_shot_is_drawn_to_its_target(void **state) {
    Desk *desk = *state;
    start_game(desk, "flat", TURNED(""));
    const Fight *fight = play_and_open(desk, 3)->fight;
    int seen = 0;
    for (uint32_t i = 0; i < fight->shots.count; i++) {
        Course course = course_of(fight, &fight->shots.items[i]);
        if (!course.weapon->hitscan) continue;
        aim_vec3 player =
            small_game_player_at(&desk->game, (int)course.shot->target, course.shot->time);
        assert_true(ak_distance(course_at(&course, course.end), player) < 1);
        seen++;
    }
    assert_true(seen > 0);
}

static void each_pellet_has_its_own_stages_and_its_shooters_self(void **state) {
    Desk *desk = *state;
    start_game(desk, "still",
               "local B = {} function B:attack(a) a:fire(3):wait(1) end\n"
               "function B:aim(shot) self.n = shot.index shot:lead():rotate(10 * shot.pellet) end "
               "return B");
    Review *review = play_and_open(desk, 3);
    for (uint32_t pellet = 1; pellet <= 3; pellet++) {
        Account account = await_account(review, 2 + pellet);
        assert_int_equal(account.state, ACCOUNT_KNOWN);
        assert_string_equal(account.why.stages[2].verb, "rotate");
        assert_true(account.why.stages[2].amount == 10. * pellet);
        assert_string_equal(account.self, "{n = 2}");
    }
}

static void a_shot_that_does_not_replay_has_no_reasons(void **state) {
    Desk *desk = *state;
    start_game(
        desk, "still",
        "local n, B = 0, {} function B:aim(shot) n = n + 1 shot:lead():rotate(n) end return B");
    small_game_play(&desk->game, 2);
    aim_world_record(desk->game.world, desk->recording.text); /* A snapshot has no locals. */
    assert_int_equal(await_account(play_and_open(desk, 3), 0).state, ACCOUNT_DIFFERS);
}

static void a_slider_scores_before_and_after_and_writes_only_when_asked(void **state) {
    Desk *desk = *state;
    start_game(desk, "still", TURNED(""));
    Review *review = play_and_open(desk, 5.95);
    slide(review, 40);
    const Tally *takes = review->rates.behaviours[1].takes;
    assert_true(takes[AS_PLAYED].hits >= 5 && takes[ON_DISK].hits == takes[AS_PLAYED].hits);
    assert_true(takes[WITH_SLIDERS].shots >= 5 && takes[WITH_SLIDERS].hits == 0);
    assert_file_has(desk->script.text, "off = { 0,");
    review_write(review);
    catch_up(review);
    assert_file_has(desk->script.text, "off = { 40,");
    assert_int_equal(takes_now(&review->takes), ON_DISK);
    assert_int_equal(review->rates.behaviours[1].takes[ON_DISK].hits, 0);
}

static void a_write_goes_to_the_games_last_preset_and_tells_of_its_override(void **state) {
    Desk *desk = *state;
    start_game(desk, "still", TURNED("presets = { hard = { off = 5 } }"));
    small_game_play(&desk->game, 2);
    aim_world_set_preset(desk->game.world, "hard");
    aim_shooter_set_param(desk->game.world, desk->game.enemies[0], "off", 1);
    Review *review = play_and_open(desk, 2);
    slide(review, 40);
    review_write(review);
    assert_file_has(desk->script.text,
                    "off = { 0, min = 0, max = 80 } }, presets = { hard = { off = 40 }");
    assert_contains(review->notice.message.text, "the game still sets its own");
}

static void a_file_that_is_not_lua_or_not_there_is_never_written(void **state) {
    Desk *desk = *state;
    desk->script = path_of("notes.txt");
    start_game(desk, "still", TURNED(""));
    Review *review = play_and_open(desk, 2);
    slide(review, 40);
    review_write(review);
    assert_contains(review->notice.message.text, "Only a .lua file");
    assert_file_has(desk->script.text, "off = { 0,");

    remove(desk->script.text);
    catch_up(review);
    review_write(review);
    assert_contains(review->notice.message.text, "not on this machine");
    assert_false(path_exists(desk->script.text));
}

static void a_slider_outlasts_a_faulty_edit_but_not_an_edit_of_its_value(void **state) {
    Desk *desk = *state;
    start_game(desk, "still", TURNED(""));
    Review *review = play_and_open(desk, 2);
    slide(review, 40);
    const char *const edits[] = {"local = 1", TURNED("") " -- mended"};
    for (int i = 0; i < COUNT(edits); i++) {
        put_file(desk->script.text, edits[i]);
        catch_up(review);
        assert_int_equal(tuning_moved(&review->tunings.of.items[1]).count, 1);
    }
    put_file(desk->script.text, "return { params = { off = 7 }, aim = function() end }");
    catch_up(review);
    assert_true(review->tunings.of.items[1].knobs[0].slider.value.number == 7);
}

static void it_keeps_to_a_growing_end_until_steered_and_waits_for_a_restart(void **state) {
    Desk *desk = *state;
    start_game(desk, "still", TURNED(""));
    Review *review = play_and_open(desk, 2);
    small_game_play(&desk->game, 10);
    catch_up(review);
    assert_true(review->head.live && review->head.time > 11);
    review_seek(review, 3);
    small_game_play(&desk->game, 10);
    slide(review, 40);
    assert_true(review->head.time < 4 && review_length(review) > 21);

    small_game_close(&desk->game);
    remove(desk->recording.text);
    catch_up(review);
    put_file(desk->recording.text, "");
    catch_up(review);
    assert_true(review->lost && !review->notice.bad && review_length(review) > 21);
    start_game(desk, "still", TURNED(""));
    small_game_play(&desk->game, 2);
    catch_up(review);
    assert_true(!review->lost && review_length(review) < 2);
    assert_int_equal(takes_now(&review->takes), WITH_SLIDERS);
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
        AT_DESK(it_keeps_to_a_growing_end_until_steered_and_waits_for_a_restart),
        cmocka_unit_test(odd_text_stays_on_one_line_and_drives_no_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
