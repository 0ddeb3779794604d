/* What comes of a turret's shots and attacks, and what the panel says of them. */
#include "replay/replay_session.h"
#include "scratch.h"

/* The player stands at the middle, 340 from the turret. The first shot has ended. */
static const run_shot *first_shot(const char *weapon, const char *verbs) {
    put_file("p.lua", formatted("return { aim = function(_, shot) shot:%s end }", verbs).text);
    play_session *session = open_fields(
        formatted("turrets = { { at = { 340, 0 }, behaviour = 'p.lua', weapon = %s } }", weapon)
            .text);
    assert_int_equal(aim_world_record(session->game->world, "fight.aimrec"), AIM_OK);
    play(session, 5);
    aim_world_record(session->game->world, NULL);
    const run_shot *shot = shot_log_find(&session->game->log, 1);
    assert_int_equal(shot->outcome, AIM_MISS);
    return shot;
}

static void assert_on_the_player(aim_explanation why) {
    assert_true(why.count > 0);
    assert_vec_near(why.stages[0].point, xy(0, 0), 1e-9);
}

static void assert_told(const char *weapon, const char *verbs, bool fell_short) {
    static replay_session viewer;
    message_text why;
    const run_shot *shot = first_shot(weapon, verbs);
    if (projectile_fell_short(&scratch.session->game->projectiles, shot) != fell_short)
        fail_msg("%s with %s", verbs, weapon);
    assert_on_the_player(shot_explain(shot));

    assert_true(playback_open(&viewer, "fight.aimrec", &why));
    while (playback_work(&viewer)) continue;
    shot = shot_log_find(&viewer.recording->log, 1);
    assert_int_equal(flight_fell_short(viewer.recording, shot), fell_short);
    assert_on_the_player(versions_explain(&viewer.versions, AS_PLAYED, shot).why);
    playback_close(&viewer);
}

/* These go 200, 100, 400^2 / (2 * 400) = 200, 300 / 2 = 150 and 400^2 / 900 = 178. */
TEST(a_shot_that_cannot_reach_saw_the_player_and_fell_short) {
    static const char *const weapons[] = {
        "{ speed = 250, lifetime = 0.8 }", "{ speed = 50, thrust = 100, lifetime = 1 }",
        "{ speed = 400, friction = 400, lifetime = 3 }", "{ speed = 300, drag = 2, lifetime = 3 }",
        "{ speed = 400, gravity = { 0, 0, -900 } }"};
    for (int i = 0; i < COUNT(weapons); i++) assert_told(weapons[i], "lead()", true);
}

TEST(a_shell_falls_short_only_if_it_lands_before_the_player) {
    assert_told("'mortar'", "at(shot.target.position + { 150, 0 })", true);
    assert_told("'mortar'", "at(shot.target.position - { 150, 0 })", false);
    assert_told("'mortar'", "at(shot.target.position + { 0, 150 })", false);
}

TEST(a_shot_that_goes_wide_did_not_fall_short) {
    assert_told("'blaster'", "lead():rotate(20)", false);
    assert_told("'laser'", "lead():rotate(20)", false);
    assert_told("{ speed = 250, lifetime = 0.8 }", "lead():rotate(180)", false);
}

static const recorded_game *record_and_open(replay_session *viewer, const char *fields) {
    play_session *session = open_fields(fields);
    message_text why;
    assert_int_equal(aim_world_record(session->game->world, "fight.aimrec"), AIM_OK);
    play(session, 4);
    aim_world_record(session->game->world, NULL);
    assert_true(playback_open(viewer, "fight.aimrec", &why));
    return viewer->recording;
}

TEST(a_recorded_bullet_or_beam_is_drawn_as_far_as_the_wall_that_stopped_it) {
    static replay_session viewer;
    const recorded_game *recording = record_and_open(
        &viewer,
        "walls = { { at = { 100, 0 }, size = { 20, 400 } } }, turrets = {"
        "{ at = { 340, 50 }, weapon = 'rifle' }, { at = { 340, -50 }, weapon = 'laser' } }");
    for (uint64_t serial = 1; serial <= 2; serial++) {
        const run_shot *shot = shot_log_find(&recording->log, serial);
        assert_near(flight_place(recording, shot, 99).x, 110, 0.1);
    }
    playback_close(&viewer);
}

/* The first shot kills the player half a second after the start, for two seconds. */
TEST(a_recorded_target_is_absent_from_its_death_until_it_is_back) {
    static replay_session viewer;
    const recorded_game *recording = record_and_open(
        &viewer, "player = { dies = true }, turrets = {"
                 "{ at = { 340, 0 }, weapon = { hitscan = true, interval = 9, damage = 2 } } }");
    aim_vec3 at;
    assert_true(trail_at(&recording->target_trails.items[0], 0.4, &at));
    assert_false(trail_at(&recording->target_trails.items[0], 1.5, &at));
    assert_true(trail_at(&recording->target_trails.items[0], 2.52, &at));
    playback_close(&viewer);
}

TEST(no_volley_is_promised_until_the_attack_lists_one) {
    put_file("p.lua", "return { attack = function(self, gun)\n"
                      "  self.waits = (self.waits or 0) + 1\n"
                      "  if self.waits < 20 then gun:wait(0.05) else gun:track(9):fire() end\n"
                      "end }");
    play_session *session = open_fields("turrets = { { at = { 99, 0 }, behaviour = 'p.lua' } }");
    play(session, 1);
    assert_string_equal(session_attack_text(session).text, "waiting");
    play(session, 2);
    assert_contains(session_attack_text(session).text, "tracking; fires in 7.");
}

/* The turret wakes after half a second, so it fires for ten. */
TEST(a_turret_keeps_an_interval_that_is_no_whole_number_of_steps) {
    play_session *session =
        open_fields("turrets = { { at = { 99, 0 }, weapon = { speed = 900, interval = 0.025 } } }");
    play(session, 10.5);
    assert_near((double)session->game->log.last_serial, 10 / 0.025, 1);
}

/* The player shoots the near turret dead within a second. It is due back while the far turret's
 * slow shot is still on its way. */
TEST(no_turret_comes_back_to_fire_once_a_scenes_time_is_up) {
    const scene_def *scene =
        &open_fields("player = { weapon = { damage = 1, speed = 800, interval = 99 } },"
                     "turrets = { { at = { 400, 0 }, weapon = { speed = 50, lifetime = 20 } },"
                     "{ at = { 0, 60 }, respawn = 2 } }")
             ->game->scene;
    scene_game *game = game_create(scene, (game_options){.keeps_every_shot = true});
    game_play(game, (player_input[MAX_PLAYERS]){{.aim = xy(0, 1), .trigger = true}});
    game_play_unattended(game, 1, SIZE_MAX, &(bool){false});
    assert_true(game_time(game) > 7);
    assert_int_equal(game->turrets[1].presence, TURRET_DEAD);
    assert_int_equal(game->bodies[YOU].hits, 1);
    game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_shot_that_cannot_reach_saw_the_player_and_fell_short),
        SCRATCH_TEST(a_shell_falls_short_only_if_it_lands_before_the_player),
        SCRATCH_TEST(a_shot_that_goes_wide_did_not_fall_short),
        SCRATCH_TEST(no_volley_is_promised_until_the_attack_lists_one),
        SCRATCH_TEST(a_turret_keeps_an_interval_that_is_no_whole_number_of_steps),
        SCRATCH_TEST(no_turret_comes_back_to_fire_once_a_scenes_time_is_up),
        SCRATCH_TEST(a_recorded_bullet_or_beam_is_drawn_as_far_as_the_wall_that_stopped_it),
        SCRATCH_TEST(a_recorded_target_is_absent_from_its_death_until_it_is_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
