/* The roster against the arena's autopilots, and in its own scenes. */
#include "scratch.h"

/* Two minutes from each of six places. */
static double rate_against_dodger(const char *behaviour, const char *weapon) {
    static const int places[][2] = {{-300, 220}, {380, 160}, {-420, 0},
                                    {0, -260},   {150, 40},  {330, -240}};
    score all = {0};
    for (int i = 0; i < COUNT(places); i++) {
        short_text fields =
            formatted("player = { pilot = 'dodge' }, turrets = { { at = { %d, %d }, "
                      "behaviour = '%s', weapon = '%s' } }",
                      places[i][0], places[i][1], behaviour, weapon);
        scene_game *game = open_fields(fields.text)->game;
        while (game_time(game) < 120) game_step(game, xy(0, 0));
        all.hits += game->turrets[0].score.hits;
        all.scored += game->turrets[0].score.scored;
    }
    assert_true(all.scored > 700);
    print_message("%s with the %s: %zu of %zu\n", behaviour, weapon, all.hits, all.scored);
    return score_hit_rate(&all);
}

TEST(herder_hits_the_dodger_far_more_often_than_lead) {
    assert_true(rate_against_dodger("herder", "blaster") >
                2 * rate_against_dodger("lead", "blaster"));
    assert_true(rate_against_dodger("herder", "plasma") > rate_against_dodger("lead", "plasma"));
}

static double seconds_in_cover(const char *behaviour) {
    scene_game *game = open_scene("grenadier")->game;
    game_set_script(game, 0, stock_or_path(&scratch.stock, STOCK_BEHAVIOUR, behaviour).text);
    const game_body *you = &game->bodies[YOU];
    double seconds = 0;
    while (game_time(game) < 90) {
        game_step(game, xy(0, 0));
        bool hidden =
            field_cast(&game->scene.field, game->scene.turrets[0].position, you->position) < 1;
        if (hidden && distance(you->position, you->previous) == 0) seconds += STEP;
    }
    return seconds;
}

TEST(grenadier_flushes_a_hider_whom_a_grunt_leaves_in_peace) {
    double at_peace = seconds_in_cover("grunt");
    assert_true(at_peace > 30);
    assert_between(seconds_in_cover("grenadier"), 0, 0.8 * at_peace);
}

TEST(tank_in_its_scene_hits_both_players_and_never_its_ally) {
    play_session *session = open_scene("tank");
    play(session, 120);
    for (int i = 0; i < session->game->scene.body_count; i++)
        assert_int_equal(session->game->bodies[i].hits > 0,
                         session->game->scene.bodies[i].role != ROLE_ALLY);
}

TEST(rocket_in_its_scene_does_more_damage_than_a_plain_lead_with_the_same_weapon) {
    play_session *session = open_scene("rocket");
    play(session, 60);
    const game_turret *turrets = session->game->turrets;
    assert_true(turrets[1].score.damage > 1.1 * turrets[0].score.damage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(herder_hits_the_dodger_far_more_often_than_lead),
        SCRATCH_TEST(grenadier_flushes_a_hider_whom_a_grunt_leaves_in_peace),
        SCRATCH_TEST(tank_in_its_scene_hits_both_players_and_never_its_ally),
        SCRATCH_TEST(rocket_in_its_scene_does_more_damage_than_a_plain_lead_with_the_same_weapon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
