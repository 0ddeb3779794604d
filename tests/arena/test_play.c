/* The simulation: the stock scenes, movement, walls and the referee. */
#include "playtest/scene/fight.h"

#include "scratch.h"

TEST(every_stock_scene_plays_without_a_fault) {
    static PathList scenes;
    list_add_scripts(&scenes, scratch.stock.folders[STOCK_SCENE]);
    assert_true(scenes.count >= 5);
    for (int i = 0; i < scenes.count; i++) {
        Studio *studio = open_scene(scenes.at[i].text);
        fight_begin(studio->game);
        play(studio, 12);
        assert_string_equal(studio->fault.what.text, "");
        assert_false(studio->notice.bad);
        for (int turret = 0; turret < studio->game->scene.turret_count; turret++)
            assert_true(studio->game->turrets[turret].hit_rate.tally.shots > 0 ||
                        studio->game->scene.turrets[turret].wave > 1);
    }
}

TEST(circle_runner_is_hit_only_by_the_turning_lead) {
    Studio *studio = open_scene("circle");
    play(studio, 30);
    assert_between(rate_of(studio, 0), 0, 0.1);
    assert_between(rate_of(studio, 1), 0.95, 1);
}

TEST(straight_runner_is_hit_most_by_the_whole_lead) {
    Studio *studio = open_scene("leads");
    play(studio, 60);
    for (int i = 0; i < 4; i++)
        if (i != 2) assert_true(rate_of(studio, 2) > rate_of(studio, i) + 0.2);
}

TEST(a_restarted_turret_begins_a_new_engagement) {
    Studio *studio = open_fields("turrets = { { at = { 300, 0 }, behaviour = 'warning_shot' } }");
    for (int round = 0; round < 2; round++) {
        play(studio, 6);
        Tally tally = studio->game->turrets[0].hit_rate.tally;
        assert_between(tally.shots - tally.hits, 1, 1);
        game_restart_turret(studio->game, 0);
    }
}

TEST(zigzag_is_learnt_in_half_a_minute) {
    Studio *studio = open_scene("learner");
    play(studio, 30);
    assert_true(rate_of(studio, 1) > 2 * rate_of(studio, 0));
}

TEST(every_weapon_hits_a_player_who_stands_still) {
    for (int i = 0; i < WEAPON_COUNT; i++) {
        assert_null(aim_weapon_error(&WEAPONS[i].physics));
        Studio *studio = open_fields(
            path_of("turrets = { { at = { 300, 100 }, weapon = '%s' } }", WEAPONS[i].name).text);
        play(studio, 5);
        assert_near(rate_of(studio, 0), 1, 0);
        assert_true(studio->game->bodies[YOU].hit_at > 0);
    }
}

TEST(wall_stops_every_weapon_but_the_mortar) {
    for (int i = 0; i < WEAPON_COUNT; i++) {
        Studio *studio = open_fields(path_of("turrets = { { at = { 300, 0 }, weapon = '%s' } },"
                                             "walls = { { at = { 150, 0 }, size = { 2, 80 } } }",
                                             WEAPONS[i].name)
                                         .text);
        play(studio, 5);
        const Shot *first = shots_find(&studio->game->shots, 1);
        bool mortar = strcmp(WEAPONS[i].name, "mortar") == 0;
        assert_int_equal(first->outcome, mortar ? SHOT_HIT : SHOT_WALLED);
        if (!mortar) assert_near(first->stop.x, 151, 1e-6);
    }
}

TEST(behaviour_hears_the_gap_that_geometry_gives) {
    put_file("wide.lua", "local W = {}\n"
                         "function W:aim(shot) shot:rotate(30) end\n"
                         "function W:ended(o) error(('%s %.3f'):format(o.hit, o.gap)) end\n"
                         "return W");
    Studio *studio = open_fields("turrets = { { at = { 0, -170 }, behaviour = 'wide.lua' } }");
    play(studio, 2);
    /* It passes 170 sin 30 = 85 away, behind and to the right; the radii add up to 17. */
    assert_contains(studio->fault.what.text, "false 4.000");
    assert_vec_near(shot_side(shots_find(&studio->game->shots, 1)), polar(-PI / 3, 85), 1e-6);
}

TEST(script_is_told_of_walls_and_health) {
    put_file("spy.lua", "return { aim = function(_, shot)\n"
                        "  error(('%s %d %d'):format(shot.visible, shot.target.health,\n"
                        "    shot.shooter.health)) end }");
    Studio *studio = open_fields("turrets = { { at = { 300, 0 }, behaviour = 'spy.lua' } },"
                                 "walls = { { at = { 150, 0 }, size = { 20, 80 } } }");
    play(studio, 1);
    assert_contains(studio->fault.what.text, "false 1 1");
}

TEST(strafing_is_instant_and_no_faster_on_a_diagonal) {
    Studio *studio = open_fields("");
    play_with(studio, 1, xy(1, 1));
    assert_vec_near(studio->game->bodies[YOU].position, polar(PI / 4, PLAYER_SPEED), 1e-6);
}

TEST(steering_is_held_to_the_turn_rate) {
    Studio *studio = open_fields("player = { movement = 'steer' }");
    play_with(studio, 0.5, xy(-1, 1));
    assert_near(studio->game->bodies[YOU].heading, PLAYER_TURN_RATE / 2, 1e-9);
    double chord = 2 * PLAYER_SPEED / PLAYER_TURN_RATE * sin(PLAYER_TURN_RATE / 4);
    assert_near(length(studio->game->bodies[YOU].position), chord, 0.1);
}

TEST(player_stops_at_walls_and_at_the_edge) {
    Studio *studio = open_fields("walls = { { at = { 100, 0 }, size = { 2, 80 } } }");
    play_with(studio, 2, xy(1, 0));
    assert_near(studio->game->bodies[YOU].position.x, 99 - PLAYER_RADIUS, 1e-9);
    play_with(studio, 4, xy(-1, 0));
    assert_near(studio->game->bodies[YOU].position.x, PLAYER_RADIUS - FIELD_HALF_WIDTH, 1e-9);
}

TEST(no_autopilot_gets_stuck_among_walls) {
    for (int run = MOVEMENT_COUNT; run < PILOT_HIDE * MOVEMENT_COUNT; run++) {
        Game *game = open_scene("squad")->game;
        game->bodies[YOU].pilot = (Pilot)(run / MOVEMENT_COUNT);
        game->bodies[YOU].movement = (Movement)(run % MOVEMENT_COUNT);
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
        Studio *studio = open_fields("turrets = { { at = { 0, 280 } }, { at = { 0, -280 } } }");
        studio_set_pilot(studio, i ? PILOT_DODGE : PILOT_STRAIGHT);
        play(studio, 30);
        rates[i] = rate_of(studio, 0) + rate_of(studio, 1);
    }
    assert_true(rates[1] < rates[0] / 2);
}

TEST(stick_takes_over_from_an_autopilot) {
    Studio *studio = open_scene("circle");
    play_with(studio, 0.1, xy(0, 1));
    Vec left_at = studio->game->bodies[YOU].position;
    play(studio, 1);
    assert_vec_near(studio->game->bodies[YOU].position, left_at, 0);
}

TEST(game_time_follows_pause_and_slow_motion_at_any_frame_rate) {
    Studio *studio = open_fields("");
    for (int i = 0; i < 144; i++) studio_advance(studio, 1 / 144., NO_INPUT);
    assert_near(game_time(studio->game), 1, 1.01 * STEP);
    studio->slow = true;
    play(studio, 5);
    assert_near(game_time(studio->game), 2, 1.01 * STEP);
    studio->paused = true;
    play(studio, 5);
    assert_near(game_time(studio->game), 2, 1.01 * STEP);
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
