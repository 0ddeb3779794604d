/* Scene files: what they can say, what is refused, and reloads during play. */
#include "scratch.h"

TEST(scene_gives_what_it_says) {
    const scene_def *scene =
        &open_fields(
             "about = 'Hi', player = { at = { 1, 2 }, pilot = 'dodge', movement = 'steer' },"
             "turrets = { { at = { 3, 4 }, weapon = 'laser', params = { turn = 0.5 } },"
             "            { at = { 5, 6 }, behaviour = 'mortar' },"
             "            { at = { 7, 8 }, behaviour = 'mine.lua' } },"
             "walls = { { at = { 100, 50 }, size = { 20, 10 } } }")
             ->game->scene;
    assert_string_equal(scene->about, "Hi");
    assert_vec_near(scene->bodies[YOU].start, xy(1, 2), 0);
    assert_true(scene->bodies[YOU].pilot == PILOT_DODGE &&
                scene->bodies[YOU].movement == MOVE_STEER);
    assert_string_equal(scene->turrets[0].weapon.name, "laser");
    assert_near(overrides_find(&scene->turrets[0].params, "turn")->value.number, 0.5, 0);
    assert_string_equal(scene->turrets[1].weapon.name, "mortar");
    assert_string_equal(scene->turrets[2].script.text, "./mine.lua");
    assert_vec_near(scene->field.walls[0].low, xy(90, 45), 0);
    assert_vec_near(scene->field.walls[0].high, xy(110, 55), 0);
}

TEST(faulty_scene_names_its_cause) {
    static const char *const cases[][2] = {
        {"return {\n  turrets = ,\n}", "scene.lua:2: unexpected symbol"},
        {"", "must end with: return {"},
        {"return { version = 2, portals = {} }", "reads scenes of version 1; upgrade"},
        {"return { version = '0.2' }", "version must be a number"},
        {"return { turets = {} }", "turets is not a key here; did you mean turrets?"},
        {"return { zzz = {} }", "zzz is not a key here; use about, preset, radar, player,"},
        {"return { player = { weapon = { gravity = 9.8 } } }", "such as { 0, 0, -900 }"},
        {"return { player = { weapon = { speed = 9, blast = 9 } } }", "only for a turret's weapon"},
        {"return { turrets = { 1 } }", "turrets[1]: it must be a table"},
        {"return { turrets = { at = { 0, 0 } } }", "turrets[1]: it must be a table"},
        {"return { turrets = { { 0, 0 } } }", "a bare value is not a key"},
        {"return { turrets = { {} } }", "turrets[1]: at must be two numbers"},
        {"return { turrets = { { at = { 0, 301 } } } }", "from { -480, -300 } to { 480, 300 }"},
        {"return { player = { at = { 0/0, 0 } } }", "player: at must be two numbers"},
        {"return { player = { pilot = 'fly' } }", "pilot must be you, straight, circle"},
        {"return { turrets = { { at = { 0, 0 }, weapon = 3 } } }", "weapon must be a string"},
        {"return { turrets = { { at = { 0, 0 }, params = { 1 } } } }", "only name = value"},
        {"return { turrets = { { at = { 0, 0 }, weapon = { sped = 1 } } } }", "sped is not a key"},
        {"return { turrets = { { at = { 0, 0 }, weapon = { apex = 9 } } } }", "gravity"},
        {"return { turrets = { { at = { 0, 0 }, health = 2 } } }", "health must be from 0 to 1"},
        {"return { partner = { at = { 0, 0 }, pilot = 'you' } }", "partner: pilot must be still"},
        {"return { creeps = { { at = { 0, 0 }, patrol = { 1, 2 } } } }", "each place of patrol"},
        {"return { walls = { { at = { 0, 0 }, size = { -1, 5 } } } }", "walls[1]: size must be"},
        {"local t = {} for i = 1, 201 do t[i] = {} end return { turrets = t }", "at most 200"},
        {"\n\nwhile true do end", "scene.lua:3: the scene runs for more than"},
        {"local s = 'x' while true do s = s .. s end", "more than 16 MB"},
        {"local function f() return 1 + f() end f()", "scene.lua"},
        {"os.exit(3)", "global 'os'"},
        {"return { about = ('x'):rep(9) }", "attempt to index a string"},
        {"\x1bLuaT", "binary chunk"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        put_file("scene.lua", cases[i][0]);
        play_session *session = open_scene("scene.lua");
        play(session, 0.5);
        assert_contains(session->error.what.text, cases[i][1]);
    }
}

TEST(scene_may_have_a_bom_and_crlf_but_not_be_utf16) {
    put_file("scene.lua", "\xEF\xBB\xBF-- Windows\r\nreturn { about = 'ok' }\r\n");
    assert_string_equal(open_scene("scene.lua")->game->scene.about, "ok");

    char wide[] = "\xFF\xFEr\0e\0";
    static scene_def scene;
    scene_error why;
    assert_false(scene_parse(&scene, "s.lua", (file_bytes){wide, sizeof wide - 1}, ".", &why));
    assert_contains(why.what.text, "UTF-16");
}

TEST(scene_with_curly_quotes_is_told_so) {
    put_file("scene.lua", "return {\n  about = \u201Cyard\u201D }");
    play_session *session = open_scene("scene.lua");
    assert_int_equal(session->scene_fault.line, 2);
    assert_contains(session->scene_fault.what.text, "no curly quote");
}

TEST(scene_param_that_the_script_lacks_is_reported) {
    play_session *session = open_fields("turrets = { { at = { 9, 9 }, params = { trun = 0 } } }");
    assert_true(session->notices.is_complaint);
    assert_contains(session->notices.latest.text, "trun");
}

TEST(faulty_reload_of_a_scene_shows_its_line_until_it_is_mended) {
    play_session *session = open_fields("turrets = { { at = { 100, 0 } } }");
    put_file("scene.lua", "return {\r\n\tturrets = oops(),\r\n}");
    play(session, 2);
    assert_int_equal(session->error.line, 2);
    assert_string_equal(session->error.lines[1], "  turrets = oops(),");
    assert_near(rate_of(session, 0), 1, 0);

    put_file("scene.lua", "return { turrets = { { at = { 1, 99 } }, { at = { 2, 99 } } } }");
    play(session, 0.5);
    assert_string_equal(session->error.what.text, "");
    assert_int_equal(session->game->scene.turret_count, 2);
}

TEST(one_glimpse_of_a_half_written_scene_changes_nothing) {
    play_session *session = open_fields("about = 'old'");
    put_file("scene.lua", "");
    session_poll(session);
    assert_string_equal(session->error.what.text, "");
    put_file("scene.lua", "return { about = 'new' }");
    session_poll(session);
    session_poll(session);
    assert_string_equal(session->game->scene.about, "new");
}

TEST(reloaded_scene_keeps_your_place_and_your_sliders) {
    play_session *session =
        open_fields("player = { pilot = 'circle' }, turrets = { { at = { 0, 200 } } }");
    param_slider first = slider_at(session, 0);
    session_tune(session, &first, number_value(0.25));
    play_with(session, 1, xy(1, 0));
    put_file("scene.lua",
             "return { player = { pilot = 'circle' }, turrets = { { at = { 9, 200 } } } }");
    play(session, 0.5);
    assert_near(session->game->scene.turrets[0].position.x, 9, 0);
    assert_vec_near(session->game->bodies[YOU].position, xy(PLAYER_SPEED, 0), 1e-6);
    assert_near(slider_at(session, 0).value.number, 0.25, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(scene_gives_what_it_says),
        SCRATCH_TEST(faulty_scene_names_its_cause),
        SCRATCH_TEST(scene_may_have_a_bom_and_crlf_but_not_be_utf16),
        SCRATCH_TEST(scene_with_curly_quotes_is_told_so),
        SCRATCH_TEST(scene_param_that_the_script_lacks_is_reported),
        SCRATCH_TEST(faulty_reload_of_a_scene_shows_its_line_until_it_is_mended),
        SCRATCH_TEST(one_glimpse_of_a_half_written_scene_changes_nothing),
        SCRATCH_TEST(reloaded_scene_keeps_your_place_and_your_sliders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
