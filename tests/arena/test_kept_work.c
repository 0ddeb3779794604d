/* A slider belongs to its script and its preset, and no way of leaving them loses it. */
#include "replay/replay_session.h"
#include "scratch.h"
#include "small_games.h"

#define WITH_PRESETS(normal, easy)                                                                 \
    "local P = { params = { off = { 0, min = 0, max = 90 } },\n"                                   \
    "  presets = { normal = { off = " #normal " }, easy = { off = " #easy " } } }\n"               \
    "function P:aim(shot) shot:lead():rotate(self.off) end return P\n"
#define TURRET(x, script) "{ at = { " #x ", 0 }, behaviour = '" script "' },"

static void assert_file_has(const char *path, const char *part) {
    file_bytes bytes = file_read(path);
    assert_contains(bytes.data ? bytes.data : "(no file)", part);
    bytes_free(&bytes);
}

/* ---- In play ---- */

static void tune(play_session *session, double value) {
    param_slider off = slider_at(session, 0);
    session_tune(session, &off, number_value(value));
}

static void assert_slider(const play_session *session, double value) {
    assert_near(slider_at(session, 0).value.number, value, 0);
}

static void select_turret(play_session *session, int index) {
    session_select(session, session->game->turrets[index].id);
}

/* The last turret, which runs p.lua under `normal`, has its slider at 40. */
static play_session *open_tuned(const char *other_turrets) {
    put_file("p.lua", WITH_PRESETS(1, 2));
    put_file("q.lua", POINTER(3));
    play_session *session = open_fields(
        formatted("preset = 'normal', turrets = { %s" TURRET(99, "p.lua") "}", other_turrets).text);
    select_turret(session, session->game->scene.turret_count - 1);
    tune(session, 40);
    return session;
}

TEST(each_behaviour_has_its_slider_again_on_coming_back) {
    play_session *session = open_tuned("");
    session_set_script(session, "q.lua");
    assert_slider(session, 3);
    tune(session, 50);
    session_restart(session);
    session_set_script(session, "p.lua");
    assert_slider(session, 40);
    session_set_script(session, "q.lua");
    assert_slider(session, 50);
}

TEST(a_value_that_was_saved_in_the_scene_comes_back_with_its_behaviour) {
    assert_true(session_save_scene(open_tuned("")));
    play_session *session = open_scene("scene.lua");
    session_set_script(session, "q.lua");
    assert_slider(session, 3);
    session_set_script(session, "p.lua");
    assert_slider(session, 40);
}

TEST(a_slider_stays_with_its_preset_and_is_written_only_there) {
    play_session *session = open_tuned("");
    session_set_preset(session, "easy");
    assert_slider(session, 2);
    session_write(session);
    assert_file("p.lua", WITH_PRESETS(1, 2));
    tune(session, 7);
    session_write(session);
    assert_file("p.lua", WITH_PRESETS(1, 7));
    session_set_preset(session, "normal");
    assert_slider(session, 40);
    session_write(session);
    assert_file("p.lua", WITH_PRESETS(40, 7));
    session_quit(session);
    assert_true(session->leaving.has_quit);
}

TEST(a_script_that_has_neither_preset_keeps_its_slider) {
    play_session *session = open_tuned(TURRET(-99, "q.lua"));
    select_turret(session, 0);
    tune(session, 50);
    session_set_preset(session, "easy");
    assert_slider(session, 50);
}

TEST(a_scene_is_saved_with_the_preset_that_its_sliders_belong_to) {
    play_session *session = open_tuned("");
    session_set_preset(session, "easy");
    tune(session, 7);
    assert_true(session_save_scene(session));
    session = open_scene("scene.lua");
    assert_string_equal(session->game->scene.preset, "easy");
    assert_slider(session, 7);
}

TEST(a_slider_of_a_preset_in_another_file_is_not_written_to_the_defaults) {
    static const char source[] = "return { params = { off = 0 }, presets = require 'levels',"
                                 " aim = function() end }";
    put_file("levels.lua", "return { hard = { off = 5 } }");
    put_file("p.lua", source);
    play_session *session = open_fields("preset = 'hard', turrets = {" TURRET(99, "p.lua") "}");
    assert_slider(session, 5);
    tune(session, 9);
    session_write(session);
    assert_contains(session->notices.latest.text, "another file sets off; type 9");
    assert_file("p.lua", source);
}

TEST(sliders_follow_their_turret_when_another_is_removed) {
    play_session *session = open_tuned(TURRET(-99, "p.lua"));
    session_set_preset(session, "easy");
    select_turret(session, 0);
    session_remove_turret(session);
    session_set_preset(session, "normal");
    select_turret(session, 0);
    assert_slider(session, 40);
}

TEST(a_new_turret_takes_up_the_sliders_of_a_removed_one) {
    play_session *session = open_tuned("");
    session_remove_turret(session);
    session_add_turret(session, "p.lua", xy(0, 99));
    assert_slider(session, 40);
}

TEST(a_slider_follows_a_turret_that_an_editor_has_moved_down_the_list) {
    play_session *session = open_tuned("");
    put_file("scene.lua",
             "return { preset = 'normal', turrets = {" TURRET(9, "q.lua") TURRET(99, "p.lua") "}}");
    play(session, 0.5);
    select_turret(session, 1);
    assert_slider(session, 40);
}

TEST(a_slider_outlasts_a_restart_while_its_script_does_not_load) {
    play_session *session = open_tuned("");
    put_file("p.lua", "local = 1");
    session_restart(session);
    session_rebase_tuning(session, true);
    put_file("p.lua", WITH_PRESETS(1, 2));
    play(session, 0.5);
    assert_slider(session, 40);
}

enum { WAYS_OUT_OF_SIGHT = 5 };

static play_session *put_out_of_sight(int way) {
    play_session *session = open_tuned("");
    if (way == 0) session_set_preset(session, "easy");
    if (way == 1) session_set_script(session, "q.lua");
    if (way == 2) session_remove_turret(session);
    if (way == 3) put_file("scene.lua", "return { turrets = {} }");
    if (way == 4) put_file("scene.lua", "return { turrets = {" TURRET(99, "p.lua") "} }");
    play(session, 0.5);
    if (session->edits.unsaved) assert_true(session_save_scene(session));
    assert_false(session_scene_is_unsaved(session));
    return session;
}

TEST(a_slider_that_is_out_of_sight_is_saved_however_play_is_left) {
    put_file("sliders-1.txt", "mine");
    for (int way = 0; way < 3 * WAYS_OUT_OF_SIGHT; way++) {
        play_session *session = put_out_of_sight(way / 3);
        if (way % 3 == 0) session_quit(session);
        if (way % 3 == 1) session_change_scene(session, "");
        if (way % 3 == 2) session_quit_at_once(session);
        session_answer(session, ANSWER_SAVE);
        assert_file_has(formatted("sliders-%d.txt", way + 2).text,
                        "p.lua, in the preset normal:\n  off = 40,\n");
        assert_int_equal(session->leaving.has_quit, way % 3 != 1);
        assert_file("p.lua", WITH_PRESETS(1, 2));
    }
    assert_file("sliders-1.txt", "mine");
}

TEST(a_stop_saves_here_if_the_scenes_folder_has_gone_and_takes_no_links_place) {
    assert_int_equal(mkdir("levels", 0777), 0);
    assert_int_equal(symlink("missing.lua", "yard-2.lua"), 0);
    put_file("levels/yard.lua", "return {}");
    play_session *session = open_scene("levels/yard.lua");
    session_add_wall(session, xy(0, 100), xy(50, 120));
    assert_true(remove("levels/yard.lua") == 0 && remove("levels") == 0);
    session_quit_at_once(session);
    assert_false(path_exists("missing.lua"));
    assert_int_equal(open_scene("yard-3.lua")->game->scene.field.wall_count, 1);
}

/* ---- In a replay ---- */

static small_game game;
static replay_session viewer;

static void play_on(double seconds) {
    small_game_play(&game, seconds);
    for (int look = 0; look < 2; look++) playback_advance(&viewer, 0.3);
    while (playback_work(&viewer)) continue;
    playback_score(&viewer);
}

static void start_game(const char *script, const char *preset) {
    small_game_close(&game);
    assert_true(small_game_open(&game, small_game_named("still"), "fight.aimrec", &script, 1));
    aim_world_set_preset(game.world, preset);
    small_game_play(&game, 2);
}

static void assert_replay_slider(double value) {
    param_slider sliders[MAX_PARAMS];
    assert_int_equal(tuning_sliders(&viewer.tuning, 1, sliders), 1);
    assert_near(sliders[0].value.number, value, 0);
}

static int view_tuned(void **state) {
    message_text why;
    if (enter_scratch(state) != 0) return -1;
    put_file("p.lua", WITH_PRESETS(0, 1));
    put_file("q.lua", POINTER(3));
    start_game("p.lua", "normal");
    assert_true(playback_open(&viewer, "fight.aimrec", &why));
    play_on(0);
    tuning_set(&viewer.tuning, 1, 0, number_value(40));
    return 0;
}

static int stop_viewing(void **state) {
    small_game_close(&game);
    playback_close(&viewer);
    game = (small_game){0};
    memset(&viewer, 0, sizeof viewer);
    return leave_scratch(state);
}

TEST(a_replays_slider_stays_with_its_preset_as_the_game_changes_preset) {
    aim_world_set_preset(game.world, "easy");
    play_on(2);
    assert_replay_slider(1);
    assert_int_equal(versions_now(&viewer.versions), ON_DISK);
    aim_world_set_preset(game.world, "normal");
    play_on(2);
    assert_replay_slider(40);
    assert_string_equal(tuning_write_offer(&viewer.tuning, 1).preset, "normal");
}

/* A shot a second, for 2 s under each of normal, easy and normal. The slider makes a shot miss. */
TEST(a_replay_tries_a_slider_only_while_the_game_is_under_its_preset) {
    aim_world_set_preset(game.world, "easy");
    play_on(2);
    aim_world_set_preset(game.world, "normal");
    play_on(1.9);
    const shot_log *log = versions_log(&viewer.versions, WITH_SLIDERS);
    assert_true(log->count >= 6);
    for (uint32_t i = 0; i < log->count; i++) {
        const run_shot *shot = &log->items[i];
        assert_int_equal(shot->outcome == AIM_HIT, shot->time >= 2 && shot->time < 4);
    }
}

TEST(a_replays_slider_waits_through_games_with_another_preset_or_script) {
    start_game("p.lua", "easy");
    play_on(1);
    assert_replay_slider(1);
    start_game("q.lua", "normal");
    play_on(1);
    assert_replay_slider(3);
    start_game("p.lua", "normal");
    play_on(1);
    assert_replay_slider(40);
}

TEST(a_replays_slider_outlasts_a_moment_with_no_script_on_disk) {
    put_file("p.lua", WITH_PRESETS(5, 1));
    play_on(0);
    tuning_set(&viewer.tuning, 1, 0, number_value(40));
    assert_int_equal(rename("p.lua", "p.lua~"), 0);
    play_on(0);
    assert_int_equal(rename("p.lua~", "p.lua"), 0);
    play_on(0);
    assert_replay_slider(40);
}

TEST(a_replay_asks_about_a_slider_that_is_out_of_sight) {
    aim_world_set_preset(game.world, "easy");
    play_on(2);
    playback_quit(&viewer);
    play_on(1);
    assert_false(viewer.leaving.has_quit);
    playback_answer(&viewer, ANSWER_SAVE);
    assert_true(viewer.leaving.has_quit);
    assert_file_has("sliders-1.txt", "p.lua, in the preset normal:\n  off = 40,\n");
}

TEST(a_replays_slider_whose_script_has_gone_is_saved_to_a_new_file) {
    assert_int_equal(remove("p.lua"), 0);
    play_on(0);
    playback_quit(&viewer);
    playback_answer(&viewer, ANSWER_SAVE);
    assert_true(viewer.leaving.has_quit);
    assert_file_has("sliders-1.txt", "off = 40");
}

#define VIEWER_TEST(name) cmocka_unit_test_setup_teardown(name, view_tuned, stop_viewing)

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_behaviour_has_its_slider_again_on_coming_back),
        SCRATCH_TEST(a_value_that_was_saved_in_the_scene_comes_back_with_its_behaviour),
        SCRATCH_TEST(a_slider_stays_with_its_preset_and_is_written_only_there),
        SCRATCH_TEST(a_script_that_has_neither_preset_keeps_its_slider),
        SCRATCH_TEST(a_scene_is_saved_with_the_preset_that_its_sliders_belong_to),
        SCRATCH_TEST(a_slider_of_a_preset_in_another_file_is_not_written_to_the_defaults),
        SCRATCH_TEST(sliders_follow_their_turret_when_another_is_removed),
        SCRATCH_TEST(a_new_turret_takes_up_the_sliders_of_a_removed_one),
        SCRATCH_TEST(a_slider_follows_a_turret_that_an_editor_has_moved_down_the_list),
        SCRATCH_TEST(a_slider_outlasts_a_restart_while_its_script_does_not_load),
        SCRATCH_TEST(a_slider_that_is_out_of_sight_is_saved_however_play_is_left),
        SCRATCH_TEST(a_stop_saves_here_if_the_scenes_folder_has_gone_and_takes_no_links_place),
        VIEWER_TEST(a_replays_slider_stays_with_its_preset_as_the_game_changes_preset),
        VIEWER_TEST(a_replay_tries_a_slider_only_while_the_game_is_under_its_preset),
        VIEWER_TEST(a_replays_slider_waits_through_games_with_another_preset_or_script),
        VIEWER_TEST(a_replays_slider_outlasts_a_moment_with_no_script_on_disk),
        VIEWER_TEST(a_replay_asks_about_a_slider_that_is_out_of_sight),
        VIEWER_TEST(a_replays_slider_whose_script_has_gone_is_saved_to_a_new_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
