/* Turrets under aim_shooter_act: rhythms, large volleys, and the bodies that they fight among. */
#include "scratch.h"

#define MINE "{ at = { 300, 0 }, behaviour = 'b.lua' }"

static scene_game *game;

static play_session *open_with(const char *methods, const char *fields) {
    put_file("b.lua", formatted("local B = {}\n%s\nreturn B", methods).text);
    play_session *session = open_fields(fields);
    game = session->game;
    return session;
}

static const run_shot *shot_number(uint64_t serial) {
    const run_shot *shot = shot_log_find(&game->log, serial);
    assert_non_null(shot);
    return shot;
}

static long steps_before(uint64_t serial) {
    return lround((shot_number(serial)->launch - shot_number(serial - 1)->launch) / STEP);
}

TEST(chaingun_fires_eight_and_rests_within_one_engagement) {
    play(open_with("", "turrets = { { at = { 300, 0 }, weapon = 'chaingun' } }"), 30);
    assert_true(game->log.last_serial > 90);
    for (uint64_t serial = 2; serial <= game->log.last_serial; serial++) {
        assert_int_equal(steps_before(serial), serial % 8 == 1 ? 96 : 7);
        assert_int_equal(shot_number(serial)->aim.index, serial);
    }
}

TEST(sniper_with_the_chaingun_settles_and_hits) {
    play_session *session =
        open_fields("turrets = { { at = { 300, 0 }, behaviour = 'sniper', weapon = 'chaingun' } }");
    play(session, 5);
    game_restart_score(session->game, 0);
    play(session, 10);
    assert_near(rate_of(session, 0), 1, 0);
}

TEST(behaviours_own_attack_sets_the_rhythm_whatever_the_weapon) {
    play(open_with("function B:attack(gun) gun:fire():wait(0.25) end",
                   "turrets = { { at = { 300, 0 }, behaviour = 'b.lua', weapon = 'chaingun' } }"),
         6);
    assert_true(game->log.last_serial > 20);
    for (uint64_t serial = 2; serial <= game->log.last_serial; serial++)
        assert_int_equal(steps_before(serial), 15);
}

TEST(every_shot_of_overlapping_rings_of_720_is_flown_and_counted) {
    play(open_with("function B:attack(gun) for _ = 1, 4 do gun:fire(720):wait(0.1) end\n"
                   "  gun:wait(99) end\n"
                   "function B:aim(shot) shot:heading(shot.pellet / 2) end",
                   "turrets = { " MINE " }"),
         5);
    score total = game->turrets[0].score;
    assert_int_equal(total.scored, 4 * 720);
    /* asin(17 / 300) is 3.2 degrees: six half degrees to each side, and the one between. */
    assert_int_equal(total.hits, 4 * 13);
}

TEST(shots_past_the_limit_are_void_and_play_goes_on) {
    play(open_with("function B:attack(gun) for _ = 1, 18 do gun:fire(1000):wait(0.02) end\n"
                   "  gun:wait(99) end",
                   "player = { pilot = 'dodge', speed = 1 }, turrets = { " MINE " }"),
         2);
    assert_int_equal(game->log.last_serial, 18000);
    assert_int_equal(game->turrets[0].score.scored, MAX_PROJECTILES);
}

TEST(timeline_has_the_phases_and_why_a_shot_was_held) {
    play_session *session =
        open_with("function B:attack(gun) gun:track(1):lock(0.5):fire(2, 'pair'):wait(9) end\n"
                  "function B:aim(shot) shot:mark(shot.target.position, 'here')\n"
                  "  if shot.pellet == 2 then shot:hold('one will do') end end",
                  "turrets = { " MINE " }");
    play(session, 3);
    const game_turret *turret = &game->turrets[0];
    assert_int_equal(turret->phases[20], AIM_IDLE);
    assert_int_equal(turret->phases[60], AIM_TRACKING);
    assert_int_equal(turret->phases[105], AIM_LOCKED);
    assert_int_equal(turret->phases[150], AIM_WAITING);
    assert_string_equal(shot_number(turret->last_fired)->aim.tag, "pair");
    assert_string_equal(shot_number(turret->last_held)->reason, "one will do");
    assert_string_equal(game->turrets[0].why.marks[0].label, "here");
    assert_near(shot_number(turret->last_fired)->launch, 2, STEP / 2);
    assert_non_null(shot_number(turret->last_fired)->why);
}

TEST(pellet_does_not_take_the_stages_of_one_that_was_held_at_the_lock) {
    play(
        open_with("function B:attack(gun) gun:lock(0.2):fire(2):wait(9) end\n"
                  "function B:aim(s) s:rotate(9 * s.pellet) if s.pellet == 1 then s:hold() end end",
                  "turrets = { " MINE " }"),
        1);
    assert_null(shot_number(game->turrets[0].last_fired)->why);
}

TEST(partner_is_chosen_and_hurt_apart_from_you) {
    play(open_with("function B:choose(target) return -target.health end",
                   "partner = { at = { 300, -280 }, health = 0.8, healing = 0 },"
                   "turrets = { { at = { 100, 0 }, behaviour = 'b.lua', weapon = { like = "
                   "'blaster', damage = 0.25 } } }"),
         2);
    assert_near(game->bodies[1].health, 0.8 - 2 * 0.25, 1e-9);
    assert_int_equal(game->bodies[YOU].hits, 0);
}

TEST(ally_in_the_way_takes_the_shot_unless_the_script_holds_it) {
    const char *const weapons[] = {"blaster", "laser"};
    for (int run = 0; run < 4; run++) {
        bool careful = run >= 2;
        play(open_with(careful ? "function B:aim(s) if s.ally_in_line then s:hold() end end"
                               : "function B:aim() end",
                       formatted("allies = { { at = { 150, 0 } } }, turrets = { { at = { 300, 0 },"
                                 "behaviour = 'b.lua', weapon = '%s' } }",
                                 weapons[run % 2])
                           .text),
             1);
        assert_int_equal(game->bodies[YOU].hits, 0);
        assert_int_equal(game->bodies[1].hits, !careful);
        if (!careful) assert_near(projectile_of(game, 1)->position.x, 150 + (run ? 14 : 17), 1e-6);
    }
}

TEST(another_turret_is_in_the_line_of_fire_but_its_own_body_is_not) {
    play(open_with("function B:aim(s) if s.ally_in_line then s:hold() end end",
                   "turrets = { " MINE ", { at = { 150, 0 }, behaviour = 'b.lua' } }"),
         3);
    assert_int_equal(game->turrets[0].score.scored, 0);
    assert_true(game->turrets[1].score.hits > 0);
}

/* The shell bursts on the player, so within 18 of the origin, and its blast reaches 40. */
TEST(shell_hurts_everyone_within_its_burst) {
    play(open_with("", "creeps = { { at = { 0, 40 } }, { at = { 0, -75 } } },"
                       "turrets = { { at = { 300, 0 }, weapon = 'mortar' } }"),
         2);
    assert_true(game->bodies[YOU].hits == 1 && game->bodies[1].hits == 1);
    assert_between(game->bodies[1].health, 0.95, 0.99);
    assert_int_equal(game->bodies[2].hits, 0);
}

TEST(shell_with_a_radius_of_its_own_does_its_whole_damage_within_that_and_none_beyond) {
    play(open_with("", "creeps = { { at = { -33, 0 } }, { at = { -35, 0 } } }, turrets = {"
                       "{ at = { 300, 0 }, weapon = { like = 'mortar', radius = 20 } } }"),
         2);
    assert_int_equal(game->bodies[YOU].hits, 1);
    assert_near(game->bodies[1].health, 0.9, 1e-9);
    assert_int_equal(game->bodies[2].hits, 0);
}

TEST(shot_that_passes_walls_and_bursts_at_its_aim_is_flak_behind_cover) {
    play(open_with("function B:aim(s) s:at(s.target.position + { 0, 44 }) end",
                   "walls = { { at = { 150, 0 }, size = { 10, 200 } } }, turrets = {"
                   "{ at = { 300, 0 }, behaviour = 'b.lua', weapon = { speed = 900, blast = 40,"
                   "bursts_at_aim = true, passes_walls = true } } }"),
         1);
    assert_near(shot_number(1)->damage, 1 - (44 - 14) / 40., 1e-9);
}

TEST(creep_dies_wastes_the_shots_behind_and_comes_back) {
    play_session *session =
        open_with("", "player = { at = { -470, -290 } },"
                      "creeps = { { at = { 300, 280 }, health = 0.2, respawn = 1 } },"
                      "turrets = { { at = { 300, 0 }, weapon = 'chaingun' } }");
    play(session, 1.5);
    assert_false(body_lives(&game->bodies[1]));
    assert_int_equal(shot_number(2)->outcome, AIM_HIT);
    assert_int_equal(shot_number(3)->cause, MISS_TARGET_DIED);
    play(session, 1);
    assert_true(body_lives(&game->bodies[1]));
    assert_near(game->bodies[1].health, 0.2, 0);
}

TEST(script_sees_health_drain_and_which_way_you_face) {
    play_session *session = open_with(
        "function B:aim(s) if math.abs(s.shooter.health - 0.5) < 0.001 then\n"
        "  error(('%.1f s, %.0f'):format(s.now, s.target.facing.y)) end end",
        "turrets = { { at = { 300, 0 }, behaviour = 'b.lua', health = 0.8, drain = 0.3 } }");
    play_with(session, 1.5, xy(0, -1));
    assert_contains(session->error.what.text, "1.0 s, -1");
}

TEST(patrol_walks_to_its_stop_and_back) {
    play_session *session =
        open_fields("allies = { { at = { 0, 99 }, speed = 60, patrol = { { 120, 99 } } } }");
    play(session, 2);
    assert_vec_near(session->game->bodies[1].position, xy(120, 99), 1e-6);
    play(session, 2);
    assert_vec_near(session->game->bodies[1].position, xy(0, 99), 1.01);
}

TEST(hider_takes_cover_from_any_side_and_only_a_shell_moves_it) {
    for (int run = 0; run < 8; run++) {
        bool shelled = run >= 4;
        play_session *session =
            open_with("", formatted("radar = true, player = { at = { %d, %d }, pilot = 'hide' },"
                                    "walls = { { at = { 0, 0 }, size = { 160, 20 } } },"
                                    "turrets = { { at = { 0, 250 }, weapon = '%s' } }",
                                    run % 2 ? -200 : 30, run % 4 < 2 ? 120 : -120,
                                    shelled ? "mortar" : "rifle")
                              .text);
        const game_body *you = &game->bodies[YOU];
        double walked = 0;
        play(session, 6);
        for (int i = 0; i < 170; i++) {
            play(session, STEP);
            walked += distance(you->position, you->previous);
        }
        assert_true(shelled ? walked > 28 : walked == 0);
        if (!shelled) assert_true(field_cast(&game->scene.field, xy(0, 250), you->position) < 1);
    }
}

TEST(turret_goes_on_firing_where_it_last_saw_you) {
    play_session *session = open_with("", "player = { at = { -100, 100 } },"
                                          "walls = { { at = { 0, -150 }, size = { 20, 300 } } },"
                                          "turrets = { { at = { 300, 0 }, weapon = 'mortar' } }");
    play_with(session, 1.5, xy(0, -1));
    play(session, 9);
    const run_shot *last = shot_number(game->log.last_serial);
    assert_true(last->launch > 9);
    assert_vec_near(last->aim.point, xy(-100, 0), PLAYER_SPEED * STEP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(chaingun_fires_eight_and_rests_within_one_engagement),
        SCRATCH_TEST(sniper_with_the_chaingun_settles_and_hits),
        SCRATCH_TEST(behaviours_own_attack_sets_the_rhythm_whatever_the_weapon),
        SCRATCH_TEST(every_shot_of_overlapping_rings_of_720_is_flown_and_counted),
        SCRATCH_TEST(shots_past_the_limit_are_void_and_play_goes_on),
        SCRATCH_TEST(timeline_has_the_phases_and_why_a_shot_was_held),
        SCRATCH_TEST(partner_is_chosen_and_hurt_apart_from_you),
        SCRATCH_TEST(ally_in_the_way_takes_the_shot_unless_the_script_holds_it),
        SCRATCH_TEST(another_turret_is_in_the_line_of_fire_but_its_own_body_is_not),
        SCRATCH_TEST(shell_hurts_everyone_within_its_burst),
        SCRATCH_TEST(creep_dies_wastes_the_shots_behind_and_comes_back),
        SCRATCH_TEST(script_sees_health_drain_and_which_way_you_face),
        SCRATCH_TEST(patrol_walks_to_its_stop_and_back),
        SCRATCH_TEST(hider_takes_cover_from_any_side_and_only_a_shell_moves_it),
        SCRATCH_TEST(turret_goes_on_firing_where_it_last_saw_you),
        SCRATCH_TEST(pellet_does_not_take_the_stages_of_one_that_was_held_at_the_lock),
        SCRATCH_TEST(
            shell_with_a_radius_of_its_own_does_its_whole_damage_within_that_and_none_beyond),
        SCRATCH_TEST(shot_that_passes_walls_and_bursts_at_its_aim_is_flak_behind_cover),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
