/* The simulation: the stock scenes, movement, walls and the referee. */

#include "scratch.h"

TEST(every_stock_scene_plays_without_a_fault) {
    static path_list scenes;
    path_list_add_scripts(&scenes, scratch.stock.folders[STOCK_SCENE]);
    assert_true(scenes.count >= 5);
    for (int i = 0; i < scenes.count; i++) {
        play_session *session = open_scene(scenes.at[i].text);
        game_begin_waves(session->game);
        play(session, 12);
        assert_string_equal(session->error.what.text, "");
        assert_false(session->notices.is_complaint);
        for (int turret = 0; turret < session->game->scene.turret_count; turret++)
            assert_true(session->game->turrets[turret].score.scored > 0 ||
                        session->game->scene.turrets[turret].wave > 1);
    }
}

TEST(circle_runner_is_hit_only_by_the_turning_lead) {
    play_session *session = open_scene("circle");
    play(session, 30);
    assert_between(rate_of(session, 0), 0, 0.1);
    assert_between(rate_of(session, 1), 0.95, 1);
}

TEST(straight_runner_is_hit_most_by_the_whole_lead) {
    play_session *session = open_scene("leads");
    play(session, 60);
    for (int i = 0; i < 4; i++)
        if (i != 2) assert_true(rate_of(session, 2) > rate_of(session, i) + 0.2);
}

TEST(a_restarted_turret_begins_a_new_engagement) {
    play_session *session =
        open_fields("turrets = { { at = { 300, 0 }, behaviour = 'warning_shot' } }");
    for (int round = 0; round < 2; round++) {
        play(session, 6);
        score total = session->game->turrets[0].score;
        assert_between(total.scored - total.hits, 1, 1);
        game_restart_turret(session->game, 0);
    }
}

TEST(zigzag_is_learnt_in_half_a_minute) {
    play_session *session = open_scene("learner");
    play(session, 30);
    assert_true(rate_of(session, 1) > 2 * rate_of(session, 0));
}

TEST(every_weapon_hits_a_player_who_stands_still) {
    for (int i = 0; i < WEAPON_COUNT; i++) {
        assert_null(aim_weapon_error(&WEAPONS[i].physics));
        play_session *session = open_fields(
            formatted("turrets = { { at = { 300, 100 }, weapon = '%s' } }", WEAPONS[i].name).text);
        play(session, 5);
        assert_near(rate_of(session, 0), 1, 0);
        assert_true(session->game->bodies[YOU].hit_at > 0);
    }
}

TEST(wall_stops_every_weapon_but_the_mortar) {
    for (int i = 0; i < WEAPON_COUNT; i++) {
        play_session *session =
            open_fields(formatted("turrets = { { at = { 300, 0 }, weapon = '%s' } },"
                                  "walls = { { at = { 150, 0 }, size = { 2, 80 } } }",
                                  WEAPONS[i].name)
                            .text);
        play(session, 5);
        const run_shot *first = shot_log_find(&session->game->log, 1);
        bool mortar = strcmp(WEAPONS[i].name, "mortar") == 0;
        assert_int_equal(first->outcome, mortar ? AIM_HIT : AIM_MISS);
        if (!mortar) assert_int_equal(first->cause, MISS_WALL);
        if (!mortar) assert_near(projectile_of(session->game, 1)->position.x, 151, 1e-6);
    }
}

TEST(behaviour_hears_the_gap_that_geometry_gives) {
    put_file("wide.lua", "local W = {}\n"
                         "function W:aim(shot) shot:rotate(30) end\n"
                         "function W:ended(o) error(('%s %.3f'):format(o.hit, o.gap)) end\n"
                         "return W");
    play_session *session =
        open_fields("turrets = { { at = { 0, -170 }, behaviour = 'wide.lua' } }");
    play(session, 2);
    /* The shot passes 170 sin 30 = 85 away, behind and to the right; the radii add up to 17. */
    assert_contains(session->error.what.text, "false 4.000");
    assert_vec_near(shot_side(shot_log_find(&session->game->log, 1)), polar(-PI / 3, 85), 1e-6);
}

TEST(script_is_told_of_walls_and_health) {
    put_file("spy.lua", "return { aim = function(_, shot)\n"
                        "  error(('%s %d %d'):format(shot.visible, shot.target.health,\n"
                        "    shot.shooter.health)) end }");
    play_session *session = open_fields("turrets = { { at = { 300, 0 }, behaviour = 'spy.lua' } },"
                                        "walls = { { at = { 150, 0 }, size = { 20, 80 } } }");
    play(session, 1);
    assert_contains(session->error.what.text, "false 1 1");
}

TEST(strafing_is_instant_and_no_faster_on_a_diagonal) {
    play_session *session = open_fields("");
    play_with(session, 1, xy(1, 1));
    assert_vec_near(session->game->bodies[YOU].position, polar(PI / 4, PLAYER_SPEED), 1e-6);
}

TEST(steering_is_held_to_the_turn_rate) {
    play_session *session = open_fields("player = { movement = 'steer' }");
    play_with(session, 0.5, xy(-1, 1));
    assert_near(session->game->bodies[YOU].heading, PLAYER_TURN_RATE / 2, 1e-9);
    double chord = 2 * PLAYER_SPEED / PLAYER_TURN_RATE * sin(PLAYER_TURN_RATE / 4);
    assert_near(length(session->game->bodies[YOU].position), chord, 0.1);
}

TEST(player_stops_at_walls_and_at_the_edge) {
    play_session *session = open_fields("walls = { { at = { 100, 0 }, size = { 2, 80 } } }");
    play_with(session, 2, xy(1, 0));
    assert_near(session->game->bodies[YOU].position.x, 99 - PLAYER_RADIUS, 1e-9);
    play_with(session, 4, xy(-1, 0));
    assert_near(session->game->bodies[YOU].position.x, PLAYER_RADIUS - FIELD_HALF_WIDTH, 1e-9);
}

TEST(no_autopilot_gets_stuck_among_walls) {
    for (int run = MOVEMENT_COUNT; run < PILOT_HIDE * MOVEMENT_COUNT; run++) {
        scene_game *game = open_scene("squad")->game;
        game->bodies[YOU].pilot = (pilot_kind)(run / MOVEMENT_COUNT);
        game->bodies[YOU].movement = (body_movement)(run % MOVEMENT_COUNT);
        double covered = 0;
        for (int i = 0; i < 30 * STEPS_PER_SECOND; i++) {
            game_step(game, xy(0, 0));
            covered += distance(game->bodies[YOU].position, game->bodies[YOU].previous);
        }
        assert_between(covered / 30 / PLAYER_SPEED, 0.75, 1.001);
    }
}

TEST(dodger_is_hit_far_less_than_a_straight_runner) {
    double rates[2];
    for (int i = 0; i < 2; i++) {
        play_session *session =
            open_fields("turrets = { { at = { 0, 280 } }, { at = { 0, -280 } } }");
        session_set_pilot(session, i ? PILOT_DODGE : PILOT_STRAIGHT);
        play(session, 30);
        rates[i] = rate_of(session, 0) + rate_of(session, 1);
    }
    assert_true(rates[1] < rates[0] / 2);
}

TEST(stick_takes_over_from_an_autopilot) {
    play_session *session = open_scene("circle");
    play_with(session, 0.1, xy(0, 1));
    aim_vec3 left_at = session->game->bodies[YOU].position;
    play(session, 1);
    assert_vec_near(session->game->bodies[YOU].position, left_at, 0);
}

TEST(game_time_follows_pause_and_slow_motion_at_any_frame_rate) {
    play_session *session = open_fields("");
    for (int i = 0; i < 144; i++) session_advance(session, 1 / 144., NO_INPUT);
    assert_near(game_time(session->game), 1, 1.01 * STEP);
    session->slow = true;
    play(session, 5);
    assert_near(game_time(session->game), 2, 1.01 * STEP);
    session->paused = true;
    play(session, 5);
    assert_near(game_time(session->game), 2, 1.01 * STEP);
}

TEST(designers_own_scripts_are_listed_before_the_stock_ones) {
    put_file("zealot.lua", POINTER(0));
    const path_list *scripts = &open_scene("circle")->scripts;
    assert_string_equal(path_name(scripts->at[0].text), "zealot.lua");
    assert_true(scripts->count > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_stock_scene_plays_without_a_fault),
        SCRATCH_TEST(circle_runner_is_hit_only_by_the_turning_lead),
        SCRATCH_TEST(straight_runner_is_hit_most_by_the_whole_lead),
        SCRATCH_TEST(a_restarted_turret_begins_a_new_engagement),
        SCRATCH_TEST(zigzag_is_learnt_in_half_a_minute),
        SCRATCH_TEST(every_weapon_hits_a_player_who_stands_still),
        SCRATCH_TEST(wall_stops_every_weapon_but_the_mortar),
        SCRATCH_TEST(behaviour_hears_the_gap_that_geometry_gives),
        SCRATCH_TEST(script_is_told_of_walls_and_health),
        SCRATCH_TEST(strafing_is_instant_and_no_faster_on_a_diagonal),
        SCRATCH_TEST(steering_is_held_to_the_turn_rate),
        SCRATCH_TEST(player_stops_at_walls_and_at_the_edge),
        SCRATCH_TEST(no_autopilot_gets_stuck_among_walls),
        SCRATCH_TEST(dodger_is_hit_far_less_than_a_straight_runner),
        SCRATCH_TEST(stick_takes_over_from_an_autopilot),
        SCRATCH_TEST(game_time_follows_pause_and_slow_motion_at_any_frame_rate),
        SCRATCH_TEST(designers_own_scripts_are_listed_before_the_stock_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
