/* The viewer's screen, driven by SDL's events with no window. */
#include "arena/scratch.h"
#include "viewer/games.h"
#include "viewer/screen/controls.h"
#include "viewer/screen/layout.h"

static Viewer viewer;

static void redraw(void) {
    while (review_work(&viewer.review)) continue;
    review_count(&viewer.review);
    viewer_draw(&viewer);
}

static void record(const char *name, const char *recording, const char *script, double seconds) {
    small_game game;
    assert_true(small_game_open(&game, small_game_named(name), recording, &script, 1));
    small_game_play(&game, seconds);
    small_game_close(&game);
}

static int open_viewer(void **state) {
    Message why;
    if (enter_scratch(state) != 0) return -1;
    put_file("mine.lua", POINTER(0));
    record("still", "fight.aimrec", "mine.lua", 10);
    memset(&viewer, 0, sizeof viewer);
    if (!app_open(&viewer.app, NULL, &why) || !app_resize(&viewer.app, 1280, 720, 1) ||
        !review_open(&viewer.review, "fight.aimrec", &why))
        return -1;
    redraw();
    return 0;
}

static int close_viewer(void **state) {
    review_close(&viewer.review);
    app_close(&viewer.app);
    return leave_scratch(state);
}

static void send_event(SDL_Event event) {
    viewer_handle(&viewer, &event);
    redraw();
}

static void mouse_at(Vec at, Uint8 state) {
    Uint32 type = state == SDL_PRESSED ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
    send_event((SDL_Event){.button = {.type = type,
                                      .button = SDL_BUTTON_LEFT,
                                      .state = state,
                                      .x = (int)lround(at.x),
                                      .y = (int)lround(at.y)}});
}

static void drag_mouse(Vec from, Vec to) {
    mouse_at(from, SDL_PRESSED);
    mouse_at(to, SDL_RELEASED);
}

static void hit_key(SDL_Keycode key) {
    send_event((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = key}});
}

static void move_slider(uint32_t behaviour, double value) {
    Tunings *tunings = &viewer.review.tunings;
    tunings_set(tunings, tunings->of.items[behaviour].knobs, number_datum(value));
}

TEST(the_timeline_seeks_and_a_click_on_a_shot_explains_it) {
    Vec place = xy(strip_x(&viewer.strip, 3.4), centre_of(viewer.strip.place).y);
    drag_mouse(place, place);
    assert_near(viewer.review.head.time, 3.4, 0.02);

    /* The fourth shot left x = 76 at 3 s, going west at 60 a second. */
    place = lens_show(&viewer.lens, xy(60, -25));
    drag_mouse(place, place);
    assert_int_equal(viewer.review.pick.shot, 3);
    assert_string_equal(viewer.account.self, "{off = 0}");
    hit_key(SDLK_DOWN);
    assert_int_equal(viewer.review.pick.shot, 4);
}

TEST(the_map_moves_with_a_drag_zooms_about_the_mouse_and_fits_again) {
    const aim_vec3 spot = {50, -18, 0};
    Vec fitted = lens_show(&viewer.lens, spot), moved = ak_add(fitted, xy(60, 30));
    double zoom = viewer.lens.zoom;
    drag_mouse(fitted, moved);
    send_event((SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = 3}});
    assert_true(viewer.lens.zoom > 1.5 * zoom);
    assert_vec_near(lens_show(&viewer.lens, spot), moved, 1);
    hit_key(SDLK_f);
    assert_vec_near(lens_show(&viewer.lens, spot), fitted, 1e-9);
    hit_key(SDLK_t);
    assert_vec_near(lens_show(&viewer.lens, xy(40, -25)), centre_of(viewer.lens.frame), 1e-9);
}

TEST(enter_writes_only_once_the_path_has_been_on_screen) {
    move_slider(1, 40);
    hit_key(SDLK_ESCAPE);
    viewer_handle(&viewer, &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = SDLK_TAB}});
    hit_key(SDLK_RETURN);
    assert_contains(viewer.review.notice.message.text, "Nothing was written");
    hit_key(SDLK_RETURN);
    assert_contains(viewer.review.notice.message.text, "Wrote off = 40");
}

static void drop_file(const char *path) {
    SDL_Event event = {.type = SDL_DROPFILE};
    event.drop.file = SDL_strdup(path);
    send_event(event); /* NOLINT(clang-analyzer-unix.Malloc): whoever takes the event frees it */
}

TEST(a_dropped_recording_opens_and_any_other_file_leaves_the_fight) {
    drop_file("mine.lua");
    assert_contains(viewer.review.notice.message.text, "not an aimkit recording");
    assert_near(review_length(&viewer.review), 10, 0.1);
    record("jumps", "other.aimrec", "mine.lua", 3);
    drop_file("other.aimrec");
    assert_near(review_length(&viewer.review), 3, 0.1);

    assert_true(app_resize(&viewer.app, 640, 400, 1));
    review_go_to_shot(&viewer.review, 5);
    hit_key(SDLK_v);
    assert_true(viewer.lens.frame.w > 300 && viewer.lens.frame.h > 200);
}

static void close_window(void) {
    send_event((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_CLOSE}});
    send_event((SDL_Event){.type = SDL_QUIT});
}

TEST(closing_asks_only_while_a_slider_is_unwritten) {
    move_slider(1, 40);
    close_window();
    assert_true(viewer.asking && !viewer.quit);
    Vec place = xy(strip_x(&viewer.strip, 3.4), centre_of(viewer.strip.place).y);
    drag_mouse(place, place);
    hit_key(SDLK_RIGHT);
    assert_near(viewer.review.head.time, 0, 0);

    hit_key(SDLK_ESCAPE);
    assert_false(viewer.asking || viewer.quit);
    assert_file("mine.lua", POINTER(0));
    hit_key(SDLK_RETURN);
    close_window();
    assert_true(viewer.quit && !viewer.asking);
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
    send_event(
        (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = SDLK_q, .mod = KMOD_CTRL}}});
    hit_key(SDLK_DELETE);
    assert_true(viewer.asking && !viewer.quit);
    hit_key(SDLK_RETURN);
    assert_true(viewer.quit);
    assert_file("mine.lua", POINTER(0));
    assert_file("yours.lua", POINTER(40));
}

TEST(a_write_on_closing_leaves_no_finished_rate_of_the_old_script) {
    move_slider(1, 40);
    close_window();
    assert_true(viewer.review.rates.reached == AIM_HUGE);
    viewer_handle(&viewer, &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = SDLK_RETURN}});
    assert_true(viewer.quit && viewer.review.rates.reached < AIM_HUGE);
}

TEST(the_question_stands_if_the_write_fails) {
    move_slider(1, 40);
    close_window();
    put_file("mine.lua", POINTER(10));
    hit_key(SDLK_RETURN);
    assert_true(viewer.asking && !viewer.quit && viewer.review.notice.bad);
    assert_file("mine.lua", POINTER(10));
}

TEST(a_slider_of_a_missing_script_is_asked_about_and_written_once_that_is_back) {
    Message why;
    assert_int_equal(remove("mine.lua"), 0);
    assert_true(review_open(&viewer.review, "fight.aimrec", &why));
    redraw();
    move_slider(1, 40);
    close_window();
    hit_key(SDLK_RETURN);
    assert_true(viewer.asking && !viewer.quit);
    assert_contains(viewer.review.notice.message.text, "at mine.lua, from the recording's folder");

    put_file("mine.lua", POINTER(0));
    review_advance(&viewer.review, 1);
    redraw();
    hit_key(SDLK_RETURN);
    assert_true(viewer.quit);
    assert_file("mine.lua", POINTER(40));
}

TEST(a_dropped_recording_waits_for_the_answer) {
    record("jumps", "other.aimrec", "mine.lua", 3);
    move_slider(1, 40);
    drop_file("other.aimrec");
    assert_near(review_length(&viewer.review), 10, 0.1);
    hit_key(SDLK_RETURN);
    assert_near(review_length(&viewer.review), 3, 0.1);
    assert_false(viewer.quit);
    assert_file("mine.lua", POINTER(40));
}

TEST(a_signal_quits_at_once_and_names_what_was_not_written) {
    move_slider(1, 40);
    send_event((SDL_Event){.type = SDL_QUIT});
    assert_true(viewer.quit);
    assert_contains(viewer.review.notice.message.text, "mine.lua: off = 40");
    assert_file("mine.lua", POINTER(0));
}

TEST(a_new_level_shows_only_its_own_targets) {
    small_game game;
    Message why;
    const char *script = "mine.lua";
    assert_true(small_game_open(&game, small_game_named("flat"), "levels.aimrec", &script, 1));
    small_game_play(&game, 2);
    small_game_new_level(&game);
    small_game_play(&game, 2);
    small_game_close(&game);
    assert_true(review_open(&viewer.review, "levels.aimrec", &why));
    review_seek(&viewer.review, 3);
    redraw();
    hit_key(SDLK_t);
    assert_int_equal(viewer.lens.level, 1);
    assert_int_equal(viewer.lens.followed, 2);
}

#define VIEWER_TEST(name) cmocka_unit_test_setup_teardown(name, open_viewer, close_viewer)

int main(void) {
    const struct CMUnitTest tests[] = {
        VIEWER_TEST(the_timeline_seeks_and_a_click_on_a_shot_explains_it),
        VIEWER_TEST(the_map_moves_with_a_drag_zooms_about_the_mouse_and_fits_again),
        VIEWER_TEST(enter_writes_only_once_the_path_has_been_on_screen),
        VIEWER_TEST(a_dropped_recording_opens_and_any_other_file_leaves_the_fight),
        VIEWER_TEST(closing_asks_only_while_a_slider_is_unwritten),
        VIEWER_TEST(each_script_with_a_moved_slider_is_asked_about_in_turn),
        VIEWER_TEST(a_write_on_closing_leaves_no_finished_rate_of_the_old_script),
        VIEWER_TEST(the_question_stands_if_the_write_fails),
        VIEWER_TEST(a_slider_of_a_missing_script_is_asked_about_and_written_once_that_is_back),
        VIEWER_TEST(a_dropped_recording_waits_for_the_answer),
        VIEWER_TEST(a_signal_quits_at_once_and_names_what_was_not_written),
        VIEWER_TEST(a_new_level_shows_only_its_own_targets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
