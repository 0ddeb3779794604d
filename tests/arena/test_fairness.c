/* Several turrets together: their fair scores against a ghost, and whose turn it is. */

#include "scratch.h"

/* The ghost runs up and down a line under the top turret, so a direct shot from there hits. */
static play_session *open_pair(const char *first, const char *second) {
    static path_list scripts;
    scripts.count = 0;
    path_list_add(&scripts, stock_or_path(&scratch.stock, STOCK_BEHAVIOUR, first).text);
    path_list_add(&scripts, stock_or_path(&scratch.stock, STOCK_BEHAVIOUR, second).text);
    open_session("", &scripts);
    put_file("run.csv", "t,x,y\n0,0,-200\n4,0,200\n8,0,-200\n12,0,200\n");
    assert_true(session_load_ghost(scratch.session, "run.csv"));
    return scratch.session;
}

TEST(scripts_on_a_ghost_score_the_same_in_either_order) {
    play_session *session = open_pair("direct", "lead");
    score direct = *session_score(session, 0), lead = *session_score(session, 1);
    assert_true(lead.hits > direct.hits && direct.hits > 0);
    session = open_pair("lead", "direct");
    play(session, 3);
    assert_int_equal(session_score(session, 0)->hits, lead.hits);
    assert_int_equal(session_score(session, 1)->hits, direct.hits);
    assert_int_equal(session_score(session, 1)->scored, direct.scored);
}

TEST(fair_score_follows_a_change_of_script) {
    play_session *session = open_pair("direct", "lead");
    session_select(session, 0);
    session_set_script(session, session->game->scene.turrets[1].script.text);
    assert_int_equal(session_score(session, 0)->hits, session_score(session, 1)->hits);
}

TEST(turn_is_with_the_one_whose_shot_will_hit_and_goes_round) {
    play_session *session =
        open_fields("turrets = { { at = { 200, 0 }, behaviour = 'squad' },"
                    "{ at = { -200, 0 }, behaviour = 'squad' }, { at = { 0, 200 } } }");
    int turns[3] = {0};
    size_t hits[2] = {0};
    for (int step = 0; step < 20 * STEPS_PER_SECOND; step++) {
        play(session, STEP);
        for (int i = 0; i < COUNT(hits); i++) {
            size_t now = session->game->turrets[i].score.hits;
            if (now > hits[i]) assert_int_equal(session_turn(session), i);
            hits[i] = now;
        }
        if (session_turn(session) >= 0) turns[session_turn(session)]++;
    }
    assert_true(hits[0] > 1 && hits[1] > 1);
    assert_int_equal(turns[2], 0);
}

TEST(only_a_claim_that_is_made_makes_turrets_take_turns) {
    const char *const bodies[] = {"local claim = 1", "if false then shot:claim(1) end",
                                  "shot['cl' .. 'aim'](shot, 1)", "part(shot)"};
    put_file("part.lua", "return function(shot) shot:claim(1) end");
    for (int i = 0; i < COUNT(bodies); i++) {
        put_file("p.lua", formatted("local part = require 'part'\n"
                                    "return { aim = function(_, shot) %s end }",
                                    bodies[i])
                              .text);
        play_session *session = open_fields("turrets = { { at = { 200, 0 }, behaviour = 'p.lua' },"
                                            "{ at = { -200, 0 }, behaviour = 'p.lua' } }");
        play(session, 2);
        assert_int_equal(session_turn(session) >= 0, i >= 2);
    }
}

TEST(lone_turret_that_claims_has_nobody_to_take_turns_with) {
    play_session *session =
        open_fields("turrets = { { at = { 200, 0 }, behaviour = 'squad' }, { at = { 0, 200 } } }");
    play(session, 4);
    assert_true(session->game->turrets[0].score.hits > 0);
    assert_int_equal(session_turn(session), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(scripts_on_a_ghost_score_the_same_in_either_order),
        SCRATCH_TEST(fair_score_follows_a_change_of_script),
        SCRATCH_TEST(turn_is_with_the_one_whose_shot_will_hit_and_goes_round),
        SCRATCH_TEST(only_a_claim_that_is_made_makes_turrets_take_turns),
        SCRATCH_TEST(lone_turret_that_claims_has_nobody_to_take_turns_with),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
