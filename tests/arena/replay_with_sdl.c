/* A recording on screen, under SDL's dummy driver. */
#include "driver.h"
#include "replay/replay_screen.h"
#include "small_games.h"

static replay_screen shown;
static replay_session *const session = &shown.session;

static void record(const char *name, const char *recording, const char *script, double seconds) {
    small_game game;
    assert_true(small_game_open(&game, small_game_named(name), recording, &script, 1));
    small_game_play(&game, seconds);
    small_game_close(&game);
}

static int open_recording(void **state) {
    message_text why;
    if (enter_scratch(state) != 0) return -1;
    put_file("mine.lua", POINTER(0));
    record("still", "fight.aimrec", "mine.lua", 10);
    memset(&shown, 0, sizeof shown);
    if (!playback_open(session, "fight.aimrec", &why)) return -1;
    replay_screen_open(&shown, &window.ui);
    show_screen(&shown.screen, 1280, 720, 1);
    return 0;
}

static int close_recording(void **state) {
    playback_close(session);
    return leave_scratch(state);
}

static void move_slider(uint32_t behaviour, double value) {
    tuning_set(&session->tuning, behaviour, 0, number_value(value));
}

static void click_timeline(double time) {
    click(xy(timeline_x(&shown.timeline, time), centre_of(widget("timeline")).y));
}

/* No frame is drawn after this key. */
static void press_unseen(SDL_Keycode key) {
    SDL_Event event = key_event(key, 0);
    window_handle(&window, screen, &event);
}

static bool is_asking(void) {
    return session->leaving.reason != STAYING;
}

TEST(the_timeline_seeks_and_a_click_on_a_shot_explains_it) {
    click_timeline(3.4);
    assert_near(session->head.time, 3.4, 0.02);

    /* The fourth shot left x = 76 at 3 s, going west at 60 a second. */
    click(to_screen(&shown.camera, xy(60, -25)));
    assert_int_equal(session->pick.serial, 4);
    assert_string_equal(
        versions_explain(&session->versions, AS_PLAYED, playback_picked(session)).self,
        "{off = 0}");
    press(SDLK_DOWN);
    assert_int_equal(session->pick.serial, 5);
}

TEST(the_map_moves_with_a_drag_zooms_about_the_mouse_and_fits_again) {
    const aim_vec3 spot = {50, -18, 0};
    aim_vec3 fitted = to_screen(&shown.camera, spot), moved = ak_add(fitted, xy(60, 30));
    double zoom = shown.camera.zoom;
    drag(fitted, moved);
    send_event((SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = 3}});
    assert_true(shown.camera.zoom > 1.5 * zoom);
    assert_vec_near(to_screen(&shown.camera, spot), moved, 1);
    press(SDLK_f);
    assert_vec_near(to_screen(&shown.camera, spot), fitted, 1e-9);
    press(SDLK_t);
    assert_vec_near(to_screen(&shown.camera, xy(40, -25)), centre_of(shown.camera.frame), 1e-9);
}

TEST(enter_writes_only_once_the_path_has_been_on_screen) {
    move_slider(1, 40);
    press(SDLK_ESCAPE);
    press_unseen(SDLK_TAB);
    press(SDLK_RETURN);
    assert_contains(session->notices.latest.text, "Nothing was written");
    press(SDLK_RETURN);
    assert_contains(session->notices.latest.text, "Wrote off = 40");
}

TEST(a_dropped_recording_opens_and_any_other_file_leaves_the_fight) {
    drop_file("mine.lua");
    assert_contains(session->notices.latest.text, "not an aimkit recording");
    assert_near(playback_length(session), 10, 0.1);
    record("jumps", "other.aimrec", "mine.lua", 3);
    drop_file("other.aimrec");
    assert_near(playback_length(session), 3, 0.1);

    assert_true(window_resize(&window, 640, 400, 1));
    playback_go_to_shot(session, 6);
    press(SDLK_v);
    assert_true(shown.camera.frame.w > 300 && shown.camera.frame.h > 200);
}

TEST(closing_asks_only_while_a_slider_is_unwritten) {
    move_slider(1, 40);
    press_close_button();
    assert_true(is_asking() && !session->leaving.has_quit);
    click_timeline(3.4);
    press(SDLK_RIGHT);
    assert_near(session->head.time, 0, 0);

    press(SDLK_ESCAPE);
    assert_false(is_asking() || session->leaving.has_quit);
    assert_file("mine.lua", POINTER(0));
    press(SDLK_RETURN);
    press_close_button();
    assert_true(session->leaving.has_quit && !is_asking());
}

TEST(each_script_with_a_moved_slider_is_asked_about_in_turn) {
    const char *scripts[] = {"mine.lua", "yours.lua"};
    small_game game;
    put_file("yours.lua", POINTER(0));
    assert_true(small_game_open(&game, small_game_named("flat"), "two.aimrec", scripts, 2));
    small_game_play(&game, 2);
    small_game_close(&game);
    drop_file("two.aimrec");
    move_slider(1, 30);
    move_slider(2, 40);
    send_event(key_event(SDLK_q, KMOD_CTRL));
    press(SDLK_DELETE);
    assert_true(is_asking() && !session->leaving.has_quit);
    press(SDLK_RETURN);
    assert_true(session->leaving.has_quit);
    assert_file("mine.lua", POINTER(0));
    assert_file("yours.lua", POINTER(40));
}

TEST(a_write_on_closing_leaves_no_finished_rate_of_the_old_script) {
    move_slider(1, 40);
    press_close_button();
    assert_true(session->scored_until == AIM_HUGE);
    press_unseen(SDLK_RETURN);
    assert_true(session->leaving.has_quit && session->scored_until < AIM_HUGE);
}

TEST(the_question_stands_if_the_write_fails) {
    move_slider(1, 40);
    press_close_button();
    put_file("mine.lua", POINTER(10));
    press(SDLK_RETURN);
    assert_true(is_asking() && !session->leaving.has_quit && session->notices.is_complaint);
    assert_file("mine.lua", POINTER(10));
}

TEST(a_slider_of_a_missing_script_is_asked_about_and_written_once_that_is_back) {
    message_text why;
    assert_int_equal(remove("mine.lua"), 0);
    assert_true(playback_open(session, "fight.aimrec", &why));
    redraw();
    move_slider(1, 40);
    press_close_button();
    assert_true(is_asking() && !session->leaving.has_quit);
    assert_contains(screen->question(screen->self).text.text,
                    "at mine.lua, from the recording's folder");

    put_file("mine.lua", POINTER(0));
    playback_advance(session, 1);
    redraw();
    press(SDLK_RETURN);
    assert_true(session->leaving.has_quit);
    assert_file("mine.lua", POINTER(40));
}

TEST(a_dropped_recording_waits_for_the_answer) {
    record("jumps", "other.aimrec", "mine.lua", 3);
    move_slider(1, 40);
    drop_file("other.aimrec");
    assert_near(playback_length(session), 10, 0.1);
    press(SDLK_RETURN);
    assert_near(playback_length(session), 3, 0.1);
    assert_false(session->leaving.has_quit);
    assert_file("mine.lua", POINTER(40));
}

TEST(a_signal_quits_at_once_and_saves_the_sliders_to_a_new_file) {
    move_slider(1, 40);
    send_event((SDL_Event){.type = SDL_QUIT});
    assert_true(session->leaving.has_quit);
    assert_contains(session->notices.latest.text, "sliders-1.txt: off = 40 for mine.lua");
    assert_true(path_exists("sliders-1.txt"));
    assert_file("mine.lua", POINTER(0));
}

TEST(a_new_level_shows_only_its_own_targets) {
    small_game game;
    message_text why;
    const char *script = "mine.lua";
    assert_true(small_game_open(&game, small_game_named("flat"), "levels.aimrec", &script, 1));
    small_game_play(&game, 2);
    small_game_new_level(&game);
    small_game_play(&game, 2);
    small_game_close(&game);
    assert_true(playback_open(session, "levels.aimrec", &why));
    playback_seek(session, 3);
    redraw();
    press(SDLK_t);
    assert_int_equal(shown.level, 1);
    assert_int_equal(shown.followed, 2);
}

static void open_tower(void) {
    message_text why;
    file_path path = formatted("%s/../tests/replay/recordings/format-2.aimrec",
                               scratch.stock.folders[STOCK_BEHAVIOUR]);
    assert_true(playback_open(session, path.text, &why));
}

TEST(following_from_the_side_keeps_every_storey_in_view) {
    open_tower();
    playback_seek(session, 5.4);
    redraw();
    press(SDLK_t);
    press(SDLK_v);
    aim_vec3 at = shown.camera.centre;
    assert_true(contains(shown.camera.frame, to_screen(&shown.camera, ak_vec(at.x, at.y, 0))));
    assert_true(contains(shown.camera.frame, to_screen(&shown.camera, ak_vec(at.x, at.y, 376))));
}

TEST(a_picked_shot_that_a_wall_stops_beyond_the_players_ends_on_the_map) {
    open_tower();
    playback_go_to_shot(session, 10);
    redraw();
    const run_shot *shot = playback_picked(session);
    aim_vec3 end = flight_place(session->recording, shot, flight_end(shot));
    assert_true(contains(shown.camera.frame, to_screen(&shown.camera, end)));
}

TEST(a_slider_is_dragged_reset_and_written_with_the_mouse) {
    slide("off", 1);
    assert_int_equal(versions_now(&session->versions), WITH_SLIDERS);
    click_on("Reset");
    assert_int_equal(versions_now(&session->versions), ON_DISK);
    slide("off", 0.5);
    click_on("Write");
    assert_file("mine.lua", POINTER(45));
}

TEST(paired_keys_go_both_ways_and_shift_skips_ten_seconds) {
    send_event(key_event(SDLK_RIGHT, KMOD_SHIFT));
    press(SDLK_LEFT);
    press(SDLK_COMMA);
    assert_near(session->head.time, playback_length(session) - 1 - STEP, 1e-9);
    press(SDLK_EQUALS);
    press(SDLK_KP_PLUS);
    press(SDLK_MINUS);
    assert_int_equal(session->head.speed_power, 1);
    press(SDLK_HOME);
    assert_near(session->head.time, 0, 0);
}

#define REPLAY_TEST(name) cmocka_unit_test_setup_teardown(name, open_recording, close_recording)

int main(void) {
    const struct CMUnitTest tests[] = {
        REPLAY_TEST(the_timeline_seeks_and_a_click_on_a_shot_explains_it),
        REPLAY_TEST(the_map_moves_with_a_drag_zooms_about_the_mouse_and_fits_again),
        REPLAY_TEST(enter_writes_only_once_the_path_has_been_on_screen),
        REPLAY_TEST(a_dropped_recording_opens_and_any_other_file_leaves_the_fight),
        REPLAY_TEST(closing_asks_only_while_a_slider_is_unwritten),
        REPLAY_TEST(each_script_with_a_moved_slider_is_asked_about_in_turn),
        REPLAY_TEST(a_write_on_closing_leaves_no_finished_rate_of_the_old_script),
        REPLAY_TEST(the_question_stands_if_the_write_fails),
        REPLAY_TEST(a_slider_of_a_missing_script_is_asked_about_and_written_once_that_is_back),
        REPLAY_TEST(a_dropped_recording_waits_for_the_answer),
        REPLAY_TEST(a_signal_quits_at_once_and_saves_the_sliders_to_a_new_file),
        REPLAY_TEST(a_new_level_shows_only_its_own_targets),
        REPLAY_TEST(following_from_the_side_keeps_every_storey_in_view),
        REPLAY_TEST(a_picked_shot_that_a_wall_stops_beyond_the_players_ends_on_the_map),
        REPLAY_TEST(a_slider_is_dragged_reset_and_written_with_the_mouse),
        REPLAY_TEST(paired_keys_go_both_ways_and_shift_skips_ten_seconds),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
