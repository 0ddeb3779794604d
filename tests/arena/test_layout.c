/* Laying out: what is saved, where, and the question that comes before anything is lost. */
#include "playtest/scene/fight.h"
#include "studio/layout.h"
#include "studio/leaving.h"
#include "studio/saving.h"

#include "scratch.h"

#define PLAIN "return { turrets = { { at = { 100, 0 } } } }"

static Studio *open_and_move(const char *source) {
    put_file("scene.lua", source);
    Studio *studio = open_scene("scene.lua");
    studio_select(studio, 0);
    studio_move_turret(studio, xy(-50, 70));
    return studio;
}

static void assert_moved_in(const char *path) {
    Studio *studio = open_scene(path);
    assert_string_equal(studio->scene_error.what.text, "");
    assert_vec_near(studio->game->scene.turrets[0].position, xy(-50, 70), 0);
}

TEST(plain_scene_is_saved_in_place_again_and_again) {
    Studio *studio = open_and_move(PLAIN);
    assert_true(studio_save_scene(studio));
    studio_add_wall(studio, xy(101, 198), xy(-2, 181));
    assert_true(studio_save_scene(studio));
    assert_false(path_exists("scene-2.lua"));
    assert_moved_in("scene.lua");
    assert_vec_near(scratch.studio->game->scene.field.walls[0].low, xy(0, 180), 0);
    assert_vec_near(scratch.studio->game->scene.field.walls[0].high, xy(100, 200), 0);
}

TEST(saved_scene_begins_with_its_version) {
    assert_true(studio_save_scene(open_and_move(PLAIN)));
    assert_contains(open_scene("scene.lua")->edits.base.data, "return {\n  version = 1,\n");
}

TEST(saved_place_has_no_rounding_noise) {
    Studio *studio = open_and_move(PLAIN);
    studio->game->scene.turrets[0].position = xy(408 * cos(PI / 2), 240);
    assert_true(studio_save_scene(studio));
    assert_contains(open_scene("scene.lua")->edits.base.data, "at = { 0, 240 }");
}

TEST(own_files_in_the_working_folder_are_offered_each_in_its_own_list) {
    Studio *studio = open_scene("circle");
    int scenes = studio->scenes.count, scripts = studio->scripts.count;
    assert_true(studio_save_scene(studio));
    put_file("mine.lua", POINTER(0));
    put_file("tests.lua", "return { hits = function() play { turrets = {} } end }");
    put_file("new.lua", "");
    studio = open_scene("circle");
    assert_true(list_find(&studio->scenes, "circle-2.lua") >= 0);
    assert_true(list_find(&studio->scripts, "mine.lua") >= 0);
    assert_true(studio->scenes.count == scenes + 1 && studio->scripts.count == scripts + 1);

    assert_true(studio_open_file(studio, "mine.lua"));
    assert_true(list_find(&studio->scripts, "new.lua") >= 0);
    assert_int_equal(studio->scripts.count, scripts + 2);
    put_file("new.lua", PLAIN);
    play(studio, 1);
    assert_true(studio->scenes.count == scenes + 2 && studio->scripts.count == scripts + 1);
}

TEST(every_stock_behaviour_is_offered) {
    static PathList stock;
    list_add_scripts(&stock, scratch.stock.folders[STOCK_BEHAVIOUR]);
    assert_int_equal(open_scene("circle")->scripts.count, stock.count);
}

TEST(scene_with_comments_or_code_is_spared) {
    static const char *const sources[] = {"-- mine\n" PLAIN, PLAIN " --[[ mine ]]",
                                          "return { turrets = { { at = { 9 - 1, 0 } } } }",
                                          "local t = {} for i = 1, 2 do t[i] = { at = { "
                                          "math.random(99), 0 } } end return { turrets = t }"};
    for (int i = 0; i < COUNT(sources); i++) {
        assert_true(studio_save_scene(open_and_move(sources[i])));
        assert_file("scene.lua", sources[i]);
        assert_moved_in(path_of("scene-%d.lua", i + 2).text);
    }
}

TEST(newer_save_is_spared_even_before_it_is_noticed) {
    Studio *studio = open_and_move(PLAIN);
    put_file("scene.lua", "return {}");
    assert_true(studio_save_scene(studio));
    assert_file("scene.lua", "return {}");
    assert_moved_in("scene-2.lua");
}

TEST(custom_weapon_can_be_chosen_again_even_after_a_save) {
    Studio *studio =
        open_and_move("return { turrets = { { at = { 9, 0 }, weapon = { like = 'mortar', radius = "
                      "1 / 3, pellets = 2, burst = 3 } } } }");
    studio_set_weapon(studio, 2);
    assert_true(studio_save_scene(studio));
    studio_set_weapon(studio, CUSTOM_WEAPON);
    assert_true(studio_save_scene(studio));
    const Weapon *weapon =
        &open_scene(path_of("%s", studio->scene_path.text).text)->game->scene.turrets[0].weapon;
    assert_string_equal(weapon->name, "custom");
    assert_true(weapon->physics.radius == 1. / 3 && weapon->physics.flight_time == 1.2);
    assert_true(weapon->physics.gravity.z == -900);
    assert_true(weapon->physics.pellets == 2 && weapon->burst == 3);
}

TEST(scene_that_did_not_load_is_spared_for_that_reason) {
    put_file("scene.lua", "return {");
    assert_string_equal(studio_save_place(open_scene("scene.lua")).spared, "did not load");
}

TEST(misspelt_preset_is_shown_until_it_is_mended) {
    const Warning *list[MAX_WARNINGS];
    Studio *studio =
        open_fields("preset = 'hrad', turrets = { { at = { 99, 0 }, behaviour = 'grunt' } }");
    assert_int_equal(warnings_in_play(&studio->log.warnings, studio->game, list), 1);
    assert_contains(list[0]->headline.text, "hrad; did you mean hard?");
    put_file("scene.lua", PLAIN);
    play(studio, 0.5);
    assert_int_equal(warnings_in_play(&studio->log.warnings, studio->game, list), 0);
}

TEST(saved_scene_keeps_all_that_the_mouse_did_not_touch) {
    Studio *studio = open_and_move(
        "local gun = { speed = 1000 / 3 } local twin = { at = { 9, 9 }, weapon = gun, chase = true "
        "}"
        "return { about = 'a \"b\"\\n', size = { 1600, 900 }, player = { speed = 70 },"
        "waves = { { text = 'one', turrets = { twin, twin } },"
        "          { turrets = { { at = { 5, 5 }, toughness = 3 } } } } }");
    studio_select(studio, 1);
    studio_remove_turret(studio);
    studio_toggle_layout(studio);
    put_file("p.lua", POINTER(0));
    studio_add_turret(studio, "p.lua", xy(200, 200));
    assert_true(studio_save_scene(studio) && studio_save_scene(studio));
    assert_moved_in("scene-2.lua");
    const Scene *scene = &scratch.studio->game->scene;
    assert_string_equal(scene->about, "a \"b\"\n");
    assert_true(scene->turret_count == 3 && scene->turrets[0].chases && !scene->turrets[1].chases);
    assert_near(scene->turrets[0].weapon.physics.speed, 1000. / 3, 0);
    assert_true(path_same(scene->turrets[1].script.text, "p.lua") && scene->turrets[1].wave == 1);
    assert_true(scene->turrets[2].wave == 2 && scene->turrets[2].toughness == 3);
    assert_true(scene->field.half.x == 800 && scene->bodies[YOU].speed == 70);
}

TEST(every_stock_scene_is_saved_here_and_plays_the_same) {
    static PathList scenes;
    scenes = open_fields("")->scenes;
    for (int i = 0; i < scenes.count - 1; i++) {
        Studio *studio = open_scene(scenes.at[i].text);
        assert_true(studio_save_scene(studio));
        play(studio, 3);
        long shots = studio->game->shots.last_serial;
        Vec you = studio->game->bodies[YOU].position;
        studio = open_scene(path_of("%s-2.lua", path_stem(scenes.at[i].text).text).text);
        play(studio, 3);
        assert_string_equal(studio->fault.what.text, "");
        assert_int_equal(studio->game->shots.last_serial, shots);
        assert_vec_near(studio->game->bodies[YOU].position, you, 0);
    }
}

TEST(quitting_changing_scene_dropping_and_reloading_all_ask_first) {
    put_file("other.lua", "return { about = 'other' }");
    for (int way = 0; way < 8; way++) {
        Studio *studio = open_and_move(PLAIN);
        if (way % 4 == 0) studio_quit(studio);
        if (way % 4 == 1) studio_change_scene(studio, "other.lua");
        if (way % 4 == 2) studio_open_file(studio, "other.lua");
        if (way % 4 == 3) put_file("scene.lua", "return { about = 'other' }");
        play(studio, 0.5);
        assert_true(studio->leaving != STAYING && !studio->quit);
        bool discards = way >= 4;
        studio_answer(studio, discards ? ANSWER_DISCARD : ANSWER_STAY);
        play(studio, 0.5);
        assert_int_equal(studio->leaving, STAYING);
        assert_int_equal(studio->quit || studio->game->scene.about[0], discards);
        if (!discards) assert_vec_near(studio->game->scene.turrets[0].position, xy(-50, 70), 0);
    }
}

static Studio *open_and_tune(void) {
    put_file("p.lua", POINTER(0));
    Studio *studio = open_fields("turrets = { { at = { 99, 0 }, behaviour = 'p.lua' } }");
    Slider off = slider_at(studio, 0);
    studio_tune(studio, &off, number_datum(40));
    return studio;
}

TEST(unsaved_slider_is_asked_about_and_saved_in_the_scene) {
    Studio *studio = open_and_tune();
    studio_change_scene(studio, "other.lua");
    assert_int_equal(studio->leaving, LEAVING_FOR_SCENE);
    studio_answer(studio, ANSWER_STAY);
    studio_quit(studio);
    assert_false(studio->quit);
    studio_answer(studio, ANSWER_SAVE);
    assert_true(studio->quit);
    assert_near(slider_at(open_scene("scene.lua"), 0).value.number, 40, 0);
}

TEST(slider_that_is_written_saved_or_put_back_is_not_asked_about) {
    for (int way = 0; way < 3; way++) {
        Studio *studio = open_and_tune();
        Slider off = slider_at(studio, 0);
        if (way == 0) studio_write_back(studio);
        if (way == 1) studio_save_scene(studio);
        if (way == 2) studio_tune(studio, &off, off.in_script);
        studio_quit(studio);
        assert_true(studio->quit);
    }
}

TEST(stop_from_the_terminal_saves_a_slider_unless_it_was_discarded) {
    Studio *studio = open_and_tune();
    studio_quit(studio);
    studio_answer(studio, ANSWER_DISCARD);
    studio_quit_at_once(studio);
    assert_false(path_exists("scene-2.lua"));
    studio_quit_at_once(open_and_tune());
    assert_near(slider_at(open_scene("scene-2.lua"), 0).value.number, 40, 0);
}

TEST(turret_of_a_wave_is_saved_whole_when_given_scripts_have_added_others) {
    static PathList scripts;
    list_add(&scripts, stock_or_path(&scratch.stock, STOCK_BEHAVIOUR, "lead").text);
    list_add(&scripts, stock_or_path(&scratch.stock, STOCK_BEHAVIOUR, "direct").text);
    put_file("scene.lua",
             "return { waves = { { turrets = { { at = { 9, 9 }, toughness = 3 } } } } }");
    assert_true(studio_save_scene(open_studio("scene.lua", &scripts)));
    const TurretDef *turrets = open_scene("scene.lua")->game->scene.turrets;
    assert_true(turrets[0].wave == 0 && turrets[0].toughness == 1);
    assert_true(turrets[1].wave == 1 && turrets[1].toughness == 3);
}

TEST(question_stands_if_the_save_fails) {
    Studio *studio = open_and_move(PLAIN);
    assert_int_equal(chmod("scene.lua", 0444), 0);
    studio_quit(studio);
    studio_answer(studio, ANSWER_SAVE);
    assert_contains(studio->notice.message.text, "read-only");
    assert_true(studio->leaving != STAYING && !studio->quit);
    studio_quit_at_once(studio);
    assert_moved_in("scene-2.lua");
}

TEST(dropped_scene_with_a_typo_shows_its_own_error) {
    static const char *const cases[][2] = {{"return { turets = { { at = { 1, 2 } } } }", "turets"},
                                           {"return {\n turrets = { { , } } }", "typo.lua:2:"}};
    for (int i = 0; i < COUNT(cases); i++) {
        Studio *studio = open_fields("");
        put_file("typo.lua", cases[i][0]);
        studio_open_file(studio, "typo.lua");
        assert_contains(studio->fault.what.text, cases[i][1]);
        assert_int_equal(studio->game->scene.turret_count, 0);
    }
}

TEST(rerun_of_a_wave_that_you_shoot_at_scores_as_the_live_game_did) {
    Studio *studio =
        open_fields("waves = { { turrets = { { at = { 0, 200 } }, { at = { 300, 0 } } } } },"
                    "player = { health = 9 }");
    play_input(studio, 7, (Input){.aim = xy(0, 1), .trigger = true});
    assert_int_equal(studio->game->turrets[0].presence, TURRET_DEAD);
    compare_before(studio);
    for (int i = 0; i < 2; i++) {
        Tally live = studio->game->turrets[i].hit_rate.tally;
        assert_true(live.hits > 0);
        assert_int_equal(score_of(&studio->comparison.before, i).hits, live.hits);
    }
}

TEST(first_fight_is_won_in_about_a_minute_by_one_who_weaves_and_shoots) {
    Studio *studio = open_scene("fight");
    const Game *game = studio->game;
    while (!fight_is_over(game) && game_time(game) < 120) {
        Input input = {.move = polar(3 * game_time(game), 1), .trigger = true};
        for (int i = 0; i < game->scene.turret_count; i++)
            if (turret_is_present(&game->turrets[i]))
                input.aim = ak_sub(game->turrets[i].position, game->bodies[YOU].position);
        play_input(studio, STEP, input);
    }
    assert_int_equal(game->fight.stage, STAGE_WON);
    assert_between(game_time(game), 40, 90);
    assert_contains(fight_text(game), "behaviours/lead.lua");
    assert_string_equal(studio->fault.what.text, "");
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
        SCRATCH_TEST(every_stock_scene_is_saved_here_and_plays_the_same),
        SCRATCH_TEST(quitting_changing_scene_dropping_and_reloading_all_ask_first),
        SCRATCH_TEST(unsaved_slider_is_asked_about_and_saved_in_the_scene),
        SCRATCH_TEST(slider_that_is_written_saved_or_put_back_is_not_asked_about),
        SCRATCH_TEST(stop_from_the_terminal_saves_a_slider_unless_it_was_discarded),
        SCRATCH_TEST(turret_of_a_wave_is_saved_whole_when_given_scripts_have_added_others),
        SCRATCH_TEST(question_stands_if_the_save_fails),
        SCRATCH_TEST(dropped_scene_with_a_typo_shows_its_own_error),
        SCRATCH_TEST(rerun_of_a_wave_that_you_shoot_at_scores_as_the_live_game_did),
        SCRATCH_TEST(first_fight_is_won_in_about_a_minute_by_one_who_weaves_and_shoots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
