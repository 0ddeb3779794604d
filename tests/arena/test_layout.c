/* Laying out: what is saved, where, and the question that comes before anything is lost. */

#include "scratch.h"

#define PLAIN "return { turrets = { { at = { 100, 0 } } } }"

static play_session *open_and_move(const char *source) {
    put_file("scene.lua", source);
    play_session *session = open_scene("scene.lua");
    session_select(session, 0);
    session_move_turret(session, xy(-50, 70));
    return session;
}

static void assert_moved_in(const char *path) {
    play_session *session = open_scene(path);
    assert_string_equal(session->scene_fault.what.text, "");
    assert_vec_near(session->game->scene.turrets[0].position, xy(-50, 70), 0);
}

TEST(plain_scene_is_saved_in_place_again_and_again) {
    play_session *session = open_and_move(PLAIN);
    assert_true(session_save_scene(session));
    session_add_wall(session, xy(101, 198), xy(-2, 181));
    assert_true(session_save_scene(session));
    assert_false(path_exists("scene-2.lua"));
    assert_moved_in("scene.lua");
    assert_vec_near(scratch.session->game->scene.field.walls[0].low, xy(0, 180), 0);
    assert_vec_near(scratch.session->game->scene.field.walls[0].high, xy(100, 200), 0);
}

TEST(saved_scene_begins_with_its_version) {
    assert_true(session_save_scene(open_and_move(PLAIN)));
    assert_contains(open_scene("scene.lua")->edits.base.data, "return {\n  version = 1,\n");
}

TEST(saved_place_has_no_rounding_noise) {
    play_session *session = open_and_move(PLAIN);
    session->game->scene.turrets[0].position = xy(408 * cos(PI / 2), 240);
    assert_true(session_save_scene(session));
    assert_contains(open_scene("scene.lua")->edits.base.data, "at = { 0, 240 }");
}

TEST(own_files_in_the_working_folder_are_offered_each_in_its_own_list) {
    play_session *session = open_scene("circle");
    int scenes = session->scenes.count, scripts = session->scripts.count;
    assert_true(session_save_scene(session));
    put_file("mine.lua", POINTER(0));
    put_file("tests.lua", "return { hits = function() play { turrets = {} } end }");
    put_file("new.lua", "");
    session = open_scene("circle");
    assert_true(path_list_find(&session->scenes, "circle-2.lua") >= 0);
    assert_true(path_list_find(&session->scripts, "mine.lua") >= 0);
    assert_true(session->scenes.count == scenes + 1 && session->scripts.count == scripts + 1);

    assert_true(session_open_file(session, "mine.lua"));
    assert_true(path_list_find(&session->scripts, "new.lua") >= 0);
    assert_int_equal(session->scripts.count, scripts + 2);
    put_file("new.lua", PLAIN);
    play(session, 1);
    assert_true(session->scenes.count == scenes + 2 && session->scripts.count == scripts + 1);
}

TEST(every_stock_behaviour_is_offered) {
    static path_list stock;
    path_list_add_scripts(&stock, scratch.stock.folders[STOCK_BEHAVIOUR]);
    assert_int_equal(open_scene("circle")->scripts.count, stock.count);
}

TEST(scene_with_comments_or_code_is_spared) {
    static const char *const sources[] = {"-- mine\n" PLAIN, PLAIN " --[[ mine ]]",
                                          "return { turrets = { { at = { 9 - 1, 0 } } } }",
                                          "local t = {} for i = 1, 2 do t[i] = { at = { "
                                          "math.random(99), 0 } } end return { turrets = t }"};
    for (int i = 0; i < COUNT(sources); i++) {
        assert_true(session_save_scene(open_and_move(sources[i])));
        assert_file("scene.lua", sources[i]);
        assert_moved_in(formatted("scene-%d.lua", i + 2).text);
    }
}

TEST(newer_save_is_spared_even_before_it_is_noticed) {
    play_session *session = open_and_move(PLAIN);
    put_file("scene.lua", "return {}");
    assert_true(session_save_scene(session));
    assert_file("scene.lua", "return {}");
    assert_moved_in("scene-2.lua");
}

TEST(custom_weapon_can_be_chosen_again_even_after_a_save) {
    play_session *session =
        open_and_move("return { turrets = { { at = { 9, 0 }, weapon = { like = 'mortar', radius = "
                      "1 / 3, pellets = 2, burst = 3 } } } }");
    session_set_weapon(session, 2);
    assert_true(session_save_scene(session));
    session_set_weapon(session, CUSTOM_WEAPON);
    assert_true(session_save_scene(session));
    const scene_weapon *weapon =
        &open_scene(formatted("%s", session->scene_path.text).text)->game->scene.turrets[0].weapon;
    assert_string_equal(weapon->name, "custom");
    assert_true(weapon->physics.radius == 1. / 3 && weapon->physics.flight_time == 1.2);
    assert_true(weapon->physics.gravity.z == -900);
    assert_true(weapon->physics.pellets == 2 && weapon->burst == 3);
}

TEST(custom_weapon_keeps_its_blast_and_what_stops_it_through_a_save) {
    play_session *session = open_and_move(
        "return { turrets = { { at = { 9, 0 }, weapon = { like = 'mortar', blast = 55,"
        "bursts_at_aim = false, passes_bodies = false, passes_walls = true } } } }");
    session_set_weapon(session, 2);
    assert_true(session_save_scene(session));
    session_set_weapon(session, CUSTOM_WEAPON);
    assert_true(session_save_scene(session));
    const scene_game *game = open_scene(formatted("%s", session->scene_path.text).text)->game;
    const aim_weapon *weapon = &game->scene.turrets[0].weapon.physics;
    assert_true(weapon->blast == 55 && weapon->passes_walls);
    assert_false(weapon->bursts_at_aim || weapon->passes_bodies);
}

TEST(scene_that_did_not_load_is_spared_for_that_reason) {
    put_file("scene.lua", "return {");
    assert_string_equal(session_save_place(open_scene("scene.lua")).why_elsewhere, "did not load");
}

TEST(misspelt_preset_is_shown_until_it_is_mended) {
    const shown_warning *list[MAX_WARNINGS];
    play_session *session =
        open_fields("preset = 'hrad', turrets = { { at = { 99, 0 }, behaviour = 'grunt' } }");
    assert_int_equal(script_log_warnings(&session->log, session->game, list), 1);
    assert_contains(list[0]->headline.text, "hrad; did you mean hard?");
    put_file("scene.lua", PLAIN);
    play(session, 0.5);
    assert_int_equal(script_log_warnings(&session->log, session->game, list), 0);
}

TEST(saved_scene_keeps_all_that_the_mouse_did_not_touch) {
    play_session *session = open_and_move(
        "local gun = { speed = 1000 / 3 } local twin = { at = { 9, 9 }, weapon = gun, chase = true "
        "}"
        "return { about = 'a \"b\"\\n', size = { 1600, 900 }, player = { speed = 70 },"
        "waves = { { text = 'one', turrets = { twin, twin } },"
        "          { turrets = { { at = { 5, 5 }, toughness = 3 } } } } }");
    session_select(session, 1);
    session_remove_turret(session);
    session_toggle_layout(session);
    put_file("p.lua", POINTER(0));
    session_add_turret(session, "p.lua", xy(200, 200));
    assert_true(session_save_scene(session) && session_save_scene(session));
    assert_moved_in("scene-2.lua");
    const scene_def *scene = &scratch.session->game->scene;
    assert_string_equal(scene->about, "a \"b\"\n");
    assert_true(scene->turret_count == 3 && scene->turrets[0].chases && !scene->turrets[1].chases);
    assert_near(scene->turrets[0].weapon.physics.speed, 1000. / 3, 0);
    assert_true(path_same(scene->turrets[1].script.text, "p.lua") && scene->turrets[1].wave == 1);
    assert_true(scene->turrets[2].wave == 2 && scene->turrets[2].toughness == 3);
    assert_true(scene->field.half.x == 800 && scene->bodies[YOU].speed == 70);
}

TEST(saved_scene_keeps_the_players_moves) {
    play_session *session = open_and_move("return { player = { moves = { { run = { 0, -1 }, "
                                          "seconds = 2 }, 'dash', { seconds = 1 } } },"
                                          "turrets = { { at = { 9, 9 } } } }");
    assert_true(session_save_scene(session));
    assert_moved_in("scene.lua");
    const body_def *you = &scratch.session->game->scene.bodies[YOU];
    assert_true(you->pilot == PILOT_MOVES && you->move_count == 3);
    assert_true(you->moves[0].run.y == -1 && you->moves[0].steps == 120 && you->moves[1].dash);
}

TEST(every_stock_scene_is_saved_here_and_plays_the_same) {
    static path_list scenes;
    scenes = open_fields("")->scenes;
    for (int i = 0; i < scenes.count - 1; i++) {
        play_session *session = open_scene(scenes.at[i].text);
        assert_true(session_save_scene(session));
        play(session, 3);
        uint64_t shots = session->game->log.last_serial;
        aim_vec3 you = session->game->bodies[YOU].position;
        session = open_scene(formatted("%s-2.lua", path_stem(scenes.at[i].text).text).text);
        play(session, 3);
        assert_string_equal(session->error.what.text, "");
        assert_int_equal(session->game->log.last_serial, shots);
        assert_vec_near(session->game->bodies[YOU].position, you, 0);
    }
}

TEST(quitting_changing_scene_dropping_and_reloading_all_ask_first) {
    put_file("other.lua", "return { about = 'other' }");
    for (int way = 0; way < 8; way++) {
        play_session *session = open_and_move(PLAIN);
        if (way % 4 == 0) session_quit(session);
        if (way % 4 == 1) session_change_scene(session, "other.lua");
        if (way % 4 == 2) session_open_file(session, "other.lua");
        if (way % 4 == 3) put_file("scene.lua", "return { about = 'other' }");
        play(session, 0.5);
        assert_true(session->leaving.reason != STAYING && !session->leaving.has_quit);
        bool discards = way >= 4;
        session_answer(session, discards ? ANSWER_DISCARD : ANSWER_STAY);
        play(session, 0.5);
        assert_int_equal(session->leaving.reason, STAYING);
        assert_int_equal(session->leaving.has_quit || session->game->scene.about[0], discards);
        if (!discards) assert_vec_near(session->game->scene.turrets[0].position, xy(-50, 70), 0);
    }
}

static play_session *open_and_tune(void) {
    put_file("p.lua", POINTER(0));
    play_session *session = open_fields("turrets = { { at = { 99, 0 }, behaviour = 'p.lua' } }");
    param_slider off = slider_at(session, 0);
    session_tune(session, &off, number_value(40));
    return session;
}

TEST(unsaved_slider_is_asked_about_and_saved_in_the_scene) {
    play_session *session = open_and_tune();
    session_change_scene(session, "other.lua");
    assert_int_equal(session->leaving.reason, LEAVING_TO_OPEN);
    session_answer(session, ANSWER_STAY);
    session_quit(session);
    assert_false(session->leaving.has_quit);
    session_answer(session, ANSWER_SAVE);
    assert_true(session->leaving.has_quit);
    assert_near(slider_at(open_scene("scene.lua"), 0).value.number, 40, 0);
}

TEST(notice_of_a_save_names_the_sliders_and_the_preset_only_if_it_wrote_them) {
    play_session *session = open_and_move(PLAIN);
    assert_true(session_save_scene(session));
    assert_string_equal(session->notices.latest.text, "Saved the layout to scene.lua");
    session = open_and_tune();
    strcpy(session->game->scene.preset, "hard");
    assert_true(session_save_scene(session));
    assert_contains(session->notices.latest.text,
                    "the sliders (as the turrets' params) and the preset hard to scene.lua");
}

TEST(slider_that_is_written_saved_or_put_back_is_not_asked_about) {
    for (int way = 0; way < 3; way++) {
        play_session *session = open_and_tune();
        param_slider off = slider_at(session, 0);
        if (way == 0) session_write(session);
        if (way == 1) session_save_scene(session);
        if (way == 2) session_tune(session, &off, off.in_script);
        session_quit(session);
        assert_true(session->leaving.has_quit);
    }
}

TEST(stop_from_the_terminal_saves_a_slider_unless_it_was_discarded) {
    play_session *session = open_and_tune();
    session_quit(session);
    session_answer(session, ANSWER_DISCARD);
    session_quit_at_once(session);
    assert_false(path_exists("scene-2.lua"));
    session_quit_at_once(open_and_tune());
    assert_near(slider_at(open_scene("scene-2.lua"), 0).value.number, 40, 0);
}

TEST(turret_of_a_wave_is_saved_whole_when_given_scripts_have_added_others) {
    static path_list scripts;
    path_list_add(&scripts, stock_or_path(&scratch.stock, STOCK_BEHAVIOUR, "lead").text);
    path_list_add(&scripts, stock_or_path(&scratch.stock, STOCK_BEHAVIOUR, "direct").text);
    put_file("scene.lua",
             "return { waves = { { turrets = { { at = { 9, 9 }, toughness = 3 } } } } }");
    assert_true(session_save_scene(open_session("scene.lua", &scripts)));
    const turret_def *turrets = open_scene("scene.lua")->game->scene.turrets;
    assert_true(turrets[0].wave == 0 && turrets[0].toughness == 1);
    assert_true(turrets[1].wave == 1 && turrets[1].toughness == 3);
}

TEST(question_stands_if_the_save_fails) {
    play_session *session = open_and_move(PLAIN);
    assert_int_equal(chmod("scene.lua", 0444), 0);
    session_quit(session);
    session_answer(session, ANSWER_SAVE);
    assert_contains(session->notices.latest.text, "read-only");
    assert_true(session->leaving.reason != STAYING && !session->leaving.has_quit);
    session_quit_at_once(session);
    assert_moved_in("scene-2.lua");
}

TEST(dropped_scene_with_a_typo_shows_its_own_error) {
    static const char *const cases[][2] = {{"return { turets = { { at = { 1, 2 } } } }", "turets"},
                                           {"return {\n turrets = { { , } } }", "typo.lua:2:"}};
    for (int i = 0; i < COUNT(cases); i++) {
        play_session *session = open_fields("");
        put_file("typo.lua", cases[i][0]);
        session_open_file(session, "typo.lua");
        assert_contains(session->error.what.text, cases[i][1]);
        assert_int_equal(session->game->scene.turret_count, 0);
    }
}

TEST(rerun_of_a_wave_that_you_shoot_at_scores_as_the_live_game_did) {
    play_session *session =
        open_fields("waves = { { turrets = { { at = { 0, 200 } }, { at = { 300, 0 } } } } },"
                    "player = { health = 9 }");
    play_input(session, 7, (player_input){.aim = xy(0, 1), .trigger = true});
    assert_int_equal(session->game->turrets[0].presence, TURRET_DEAD);
    compare_before(session);
    for (int i = 0; i < 2; i++) {
        score live = session->game->turrets[i].score;
        assert_true(live.hits > 0);
        assert_int_equal(rerun_score(&session->comparison.before, i).hits, live.hits);
    }
}

TEST(first_fight_is_won_in_about_a_minute_by_one_who_weaves_and_shoots) {
    play_session *session = open_scene("fight");
    const scene_game *game = session->game;
    while (!game_is_over(game) && game_time(game) < 120) {
        player_input input = {.move = polar(3 * game_time(game), 1), .trigger = true};
        for (int i = 0; i < game->scene.turret_count; i++)
            if (turret_is_present(&game->turrets[i]))
                input.aim = ak_sub(game->turrets[i].position, game->bodies[YOU].position);
        play_input(session, STEP, input);
    }
    assert_int_equal(game->waves.phase, WAVES_WON);
    assert_between(game_time(game), 40, 90);
    assert_contains(game_caption(game), "behaviours/lead.lua");
    assert_string_equal(session->error.what.text, "");
}

TEST(file_is_known_by_what_it_gives_and_not_by_its_words) {
    static const struct {
        const char *source;
        lua_file_kind kind;
    } cases[] = {
        {"local function choose() return 'lead' end\n"
         "return { turrets = { { at = { 9, 9 }, behaviour = choose() } } }",
         FILE_SCENE},
        {"local play = 1 return { about = 'x' }", FILE_SCENE},
        {"local play, turrets = 1, 2\n" POINTER(0), FILE_BEHAVIOUR},
        {"return { walls = true, aim = function() end }", FILE_BEHAVIOUR},
        {"return require 'part'", FILE_BEHAVIOUR},
        {"local function aim() end return { hits = function() play { turrets = {} } end }",
         FILE_TESTS},
        {"return { speed = 3 }", FILE_UNDECIDED},
        {"while true do end return { turrets = {} }", FILE_UNDECIDED},
        {"local s = 'x' while true do s = s .. s end", FILE_UNDECIDED},
        {"io.open('made', 'w') return { turrets = {} }", FILE_UNDECIDED},
    };
    put_file("part.lua", POINTER(0));
    for (int i = 0; i < COUNT(cases); i++) {
        put_file("file.lua", cases[i].source);
        if (catalogue_kind("file.lua", NULL) != cases[i].kind) fail_msg("%s", cases[i].source);
    }
    assert_false(path_exists("made"));
}

TEST(dropped_file_that_does_not_load_is_opened_once_it_is_mended) {
    const char *const mended[] = {"return { about = 'mended' }", POINTER(0)};
    for (int is_script = 0; is_script < COUNT(mended); is_script++) {
        play_session *session = open_fields("");
        put_file("typo.lua", "return {");
        session_open_file(session, "typo.lua");
        play(session, 1);
        assert_contains(session->error.what.text, "typo.lua:1:");
        put_file("typo.lua", mended[is_script]);
        play(session, 1);
        assert_string_equal(session->error.what.text, "");
        assert_string_equal(session->game->scene.about, is_script ? "" : "mended");
        assert_int_equal(session->game->scene.turret_count, is_script);
    }
}

TEST(given_file_that_does_not_load_is_played_as_a_scene_once_it_is_mended) {
    static path_list given;
    path_list_add(&given, "yard.lua");
    put_file("yard.lua", "return {\n turrets = ,");
    play_session *session = open_session("", &given);
    assert_contains(session->error.what.text, "yard.lua:2:");
    put_file("yard.lua", PLAIN);
    play(session, 1);
    assert_string_equal(session->scene_path.text, "yard.lua");
    assert_string_equal(session->error.what.text, "");
    assert_string_equal(path_name(session->game->scene.turrets[0].script.text), "lead.lua");
}

TEST(undo_takes_back_each_kind_of_edit_in_turn) {
    play_session *session =
        open_fields("walls = { { at = { 0, 100 }, size = { 40, 20 } } },"
                    "turrets = { { at = { 100, 0 } }, { at = { 200, 0 }, behaviour = 'sniper' } }");
    session_toggle_layout(session);
    session->selected_wall = 0;
    session_remove_wall(session);
    session_add_wall(session, xy(-100, -100), xy(-200, -120));
    session_begin_edit(session);
    session_move_body(session, YOU, xy(30, 40));
    session_add_turret(session, session->game->scene.turrets[0].script.text, xy(0, 200));
    session_select(session, 1);
    session_set_weapon(session, weapon_for_script("mortar"));
    session_set_script(session, session->game->scene.turrets[0].script.text);

    session_undo(session);
    assert_contains(session->game->scene.turrets[1].script.text, "sniper");
    assert_string_equal(session->game->scene.turrets[1].weapon.name, "mortar");
    session_undo(session);
    assert_string_equal(session->game->scene.turrets[1].weapon.name, "blaster");
    session_undo(session);
    assert_int_equal(session->game->scene.turret_count, 2);
    session_undo(session);
    assert_vec_near(session->game->bodies[YOU].position, xy(0, 0), 0);
    session_undo(session);
    assert_int_equal(session->game->scene.field.wall_count, 0);
    assert_true(session->edits.unsaved);
    session_undo(session);
    assert_vec_near(session->game->scene.field.walls[0].low, xy(-20, 90), 0);
    assert_false(session->edits.unsaved);
    session_undo(session);
    assert_string_equal(session->notices.latest.text, "Nothing to undo");
}

TEST(undone_removal_brings_back_the_turret_whole_and_every_slider_stays_with_its_own) {
    put_file("p.lua", POINTER(0));
    play_session *session =
        open_fields("turrets = { { at = { 100, 0 }, behaviour = 'p.lua', toughness = 7 },"
                    "{ at = { 200, 0 }, behaviour = 'p.lua' } }");
    session_toggle_layout(session);
    for (int id = 0; id < 2; id++) {
        session_select(session, id);
        param_slider slider = slider_at(session, 0);
        session_tune(session, &slider, number_value(10 + id));
        if (id == 0) session_remove_turret(session);
    }
    session_undo(session);
    assert_true(session_save_scene(session));
    const turret_def *turrets = open_scene("scene.lua")->game->scene.turrets;
    assert_near(turrets[0].toughness, 7, 0);
    for (int i = 0; i < 2; i++) {
        assert_near(turrets[i].position.x, 100 * (i + 1), 0);
        assert_near(turrets[i].params.at[0].value.number, 10 + i, 0);
    }
}

TEST(undo_goes_back_no_farther_than_the_last_save) {
    play_session *session = open_and_move(PLAIN);
    session_remove_turret(session);
    assert_true(session_save_scene(session));
    session_undo(session);
    assert_int_equal(session->game->scene.turret_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(plain_scene_is_saved_in_place_again_and_again),
        SCRATCH_TEST(saved_scene_begins_with_its_version),
        SCRATCH_TEST(saved_place_has_no_rounding_noise),
        SCRATCH_TEST(own_files_in_the_working_folder_are_offered_each_in_its_own_list),
        SCRATCH_TEST(every_stock_behaviour_is_offered),
        SCRATCH_TEST(scene_with_comments_or_code_is_spared),
        SCRATCH_TEST(newer_save_is_spared_even_before_it_is_noticed),
        SCRATCH_TEST(custom_weapon_can_be_chosen_again_even_after_a_save),
        SCRATCH_TEST(scene_that_did_not_load_is_spared_for_that_reason),
        SCRATCH_TEST(misspelt_preset_is_shown_until_it_is_mended),
        SCRATCH_TEST(saved_scene_keeps_all_that_the_mouse_did_not_touch),
        SCRATCH_TEST(saved_scene_keeps_the_players_moves),
        SCRATCH_TEST(every_stock_scene_is_saved_here_and_plays_the_same),
        SCRATCH_TEST(quitting_changing_scene_dropping_and_reloading_all_ask_first),
        SCRATCH_TEST(unsaved_slider_is_asked_about_and_saved_in_the_scene),
        SCRATCH_TEST(notice_of_a_save_names_the_sliders_and_the_preset_only_if_it_wrote_them),
        SCRATCH_TEST(slider_that_is_written_saved_or_put_back_is_not_asked_about),
        SCRATCH_TEST(stop_from_the_terminal_saves_a_slider_unless_it_was_discarded),
        SCRATCH_TEST(turret_of_a_wave_is_saved_whole_when_given_scripts_have_added_others),
        SCRATCH_TEST(question_stands_if_the_save_fails),
        SCRATCH_TEST(dropped_scene_with_a_typo_shows_its_own_error),
        SCRATCH_TEST(rerun_of_a_wave_that_you_shoot_at_scores_as_the_live_game_did),
        SCRATCH_TEST(first_fight_is_won_in_about_a_minute_by_one_who_weaves_and_shoots),
        SCRATCH_TEST(file_is_known_by_what_it_gives_and_not_by_its_words),
        SCRATCH_TEST(dropped_file_that_does_not_load_is_opened_once_it_is_mended),
        SCRATCH_TEST(given_file_that_does_not_load_is_played_as_a_scene_once_it_is_mended),
        SCRATCH_TEST(custom_weapon_keeps_its_blast_and_what_stops_it_through_a_save),
        SCRATCH_TEST(undo_takes_back_each_kind_of_edit_in_turn),
        SCRATCH_TEST(
            undone_removal_brings_back_the_turret_whole_and_every_slider_stays_with_its_own),
        SCRATCH_TEST(undo_goes_back_no_farther_than_the_last_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
