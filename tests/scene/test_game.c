/* A scene's own numbers, turrets that move, players who shoot back, and waves. */
#include "playtest/scene/game.h"
#include "playtest/scene/scene_file.h"

#include "support/check.h"

static scene_game *game;
static scene_def scene;
static scene_error error;

static bool parses(const char *source) {
    return scene_parse(&scene, "s.lua", (file_bytes){(char *)source, strlen(source)}, "behaviours",
                       &error);
}

static void start(const char *source) {
    if (!parses(source)) fail_msg("%s", error.what.text);
    game_destroy(game);
    game = game_create(&scene, (game_options){0});
}

static void play(double seconds, player_input input) {
    for (long i = lround(seconds / STEP); i > 0; i--)
        game_play(game, (player_input[MAX_PLAYERS]){input});
}

static void rest(double seconds) {
    play(seconds, (player_input){0});
}

static double random_in(uint32_t *state, double half) {
    *state = *state * 1664525 + 1013904223;
    return half * (*state / 2147483648. - 1);
}

TEST(a_ray_among_a_thousand_walls_stops_at_the_nearest_of_them) {
    static scene_field all, one;
    uint32_t seed = 1;
    field_clear(&all, xy(960, 600));
    field_clear(&one, xy(960, 600));
    field_add_wall(&one, (field_wall){xy(-999, -999), xy(999, 999)});
    for (int i = 0; i <= MAX_WALLS; i++) {
        aim_vec3 at = {random_in(&seed, 490), 0, 0};
        at.y = random_in(&seed, 310);
        assert_int_equal(
            field_add_wall(&all, (field_wall){at, ak_add(at, xy(1 + i % 7, 1 + i % 3))}),
            i < MAX_WALLS);
    }
    field_remove_wall(&all, 17);
    for (int ray = 0; ray < 100; ray++) {
        double ends[4], nearest = 1;
        for (int i = 0; i < 4; i++) ends[i] = random_in(&seed, 600);
        aim_vec3 from = xy(ends[0], ends[1]), to = xy(ends[2], ends[3]);
        for (int i = 0; i < all.wall_count; i++) {
            one.walls[0] = all.walls[i]; /* The index has this wall in every strip. */
            nearest = fmin(nearest, field_cast(&one, from, to));
        }
        assert_near(field_cast(&all, from, to), nearest, 0);
    }
}

/* The other unit is a power of two, so that scaling changes no rounding. */
TEST(the_same_scene_in_another_unit_plays_the_same) {
    for (int pilot = PILOT_STRAIGHT; pilot < PILOT_COUNT; pilot++) {
        aim_vec3 ends[2];
        int hits[2];
        for (int i = 0; i < 2; i++) {
            double k = i ? 1 / 1024. : 1;
            start(
                formatted("local k = %.17g return { size = { 960 * k, 600 * k }, player = { pilot "
                          "= '%s' },"
                          "walls = { { at = { 99 * k, 0 }, size = { 20 * k, 200 * k } } },"
                          "turrets = { { at = { 0, 250 * k }, keep_distance = 200 * k }, { at = { "
                          "-400 * k, 0 }, weapon = 'mortar' } } }",
                          k, PILOT_NAMES[pilot])
                    .text);
            rest(20);
            ends[i] = ak_scale(game->bodies[YOU].position, 1 / k);
            hits[i] = game->bodies[YOU].hits;
        }
        assert_vec_near(ends[1], ends[0], 1e-3);
        assert_int_equal(hits[1], hits[0]);
    }
}

TEST(player_speeds_up_and_dashes_as_the_scene_says) {
    start("return { player = { speed = 60, acceleration = 120, dash = { speed = 300, time = 0.2, "
          "rest = 1 } } }");
    const game_body *you = &game->bodies[YOU];
    play(1, (player_input){.move = xy(1, 0)});
    assert_near(you->position.x, 120 * 0.5 * 0.5 / 2 + 60 * 0.5, 60 * STEP);
    play(1.2, (player_input){.move = xy(0, 1), .dash = true});
    assert_near(you->position.y, 300 * 0.2 + 60 * 1, 1e-9);
}

TEST(no_dash_passes_through_a_thin_wall) {
    start("return { player = { radius = 2, dash = { speed = 9000 } }, walls = { { at = { 99, 0 }, "
          "size = { 0.5, 90 } } } }");
    play(1, (player_input){.move = xy(1, 0), .dash = true});
    assert_near(game->bodies[YOU].position.x, 99 - 0.25 - 2, 1e-9);
}

TEST(a_weapon_table_sets_every_field_and_a_tag_has_its_own) {
    start("return { turrets = { { at = { 300, 0 }, behaviour = 'bullet_hell', weapons = { ring = { "
          "speed = 77 } },"
          "weapon = { speed = 900, gravity = { 0, 0, -3 }, inherit = 0.5, muzzle = 2, "
          "muzzle_left = -1,"
          "muzzle_up = 4, integrator = 'explicit', step = 0.01, drag = 0.1, wind = { 1, 2, 0 "
          "} } } } }");
    const aim_weapon *own = &scene.turrets[0].weapon.physics;
    assert_true(own->speed == 900 && own->inherit == 0.5 && own->muzzle_left == -1 &&
                own->wind.y == 2 && own->integrator == AIM_EXPLICIT_EULER && own->interval == 1 &&
                own->radius == 0);
    rest(1.5);
    const run_shot *shot = shot_log_find(&game->log, 1);
    assert_string_equal(shot->aim.tag, "ring");
    assert_near(game->projectiles.at[0].weapon.physics.speed, 77, 0);
    assert_true(length(shot->aim.velocity) <= 77 + 1e-9 && length(shot->aim.velocity) > 20);
}

TEST(params_and_tagged_weapons_are_read_in_order_of_name) {
    assert_true(
        parses("local t = {} for _, key in ipairs { 'e', 'b', 'h', 'a', 'g', 'c', 'f', 'd' } do "
               "t[key] = 'rifle' end "
               "return { turrets = { { at = { 0, 0 }, params = t, weapons = t } } }"));
    for (int i = 0; i < 8; i++) {
        assert_int_equal(scene.turrets[0].params.at[i].name[0], 'a' + i);
        assert_int_equal(scene.turrets[0].tagged[i].tag[0], 'a' + i);
    }
}

TEST(a_patrol_walks_at_its_speed_and_its_shots_inherit_that) {
    start("return { turrets = { { at = { 0, 200 }, speed = 50, patrol = { { 100, 200 } }, weapon = "
          "{ speed = 400, inherit = 1 } } } }");
    rest(1);
    const aim_shot *shot = &shot_log_find(&game->log, 1)->aim;
    assert_vec_near(ak_sub(shot->velocity, ak_scale(shot->direction, 400)), xy(50, 0), 1e-6);
    rest(2.5);
    assert_vec_near(game->turrets[0].position, xy(100 - 50 * 1.5, 200), 1e-6);
    assert_near(score_hit_rate(&game->turrets[0].score), 1, 0);
}

TEST(a_chaser_gets_out_of_a_pocket_without_touching_its_walls) {
    start("return { player = { at = { -300, 0 } }, turrets = { { at = { 150, 0 }, chase = true } "
          "}, walls = {"
          "{ at = { 0, 0 }, size = { 10, 200 } }, { at = { 100, 100 }, size = { 200, 10 } },"
          "{ at = { 100, -100 }, size = { 200, 10 } } } }");
    const game_turret *turret = &game->turrets[0];
    while (game_time(game) < 12) {
        rest(STEP);
        assert_vec_near(field_confine(&scene.field, turret->position, 17), turret->position, 1e-9);
        assert_true(distance(turret->position, turret->previous) <= 80 * STEP * 1.1);
    }
    assert_near(distance(turret->position, xy(-300, 0)), 2 * (17 + 14), 1e-6);
}

TEST(a_turret_keeps_its_distance_from_either_side) {
    start("return { turrets = { { at = { 50, 0 }, keep_distance = 200 }, { at = { -450, 0 }, "
          "keep_distance = 200 } } }");
    rest(5);
    assert_vec_near(game->turrets[0].position, xy(200, 0), 1e-6);
    assert_vec_near(game->turrets[1].position, xy(-200, 0), 1e-6);
}

TEST(no_autopilot_stays_in_a_corner_or_a_nook) {
    for (int run = 0; run < (PILOT_HIDE - 1) * MOVEMENT_COUNT * 4; run++) {
        int x = run & 1 ? 1 : -1, y = run & 2 ? 1 : -1;
        start(
            formatted("local x, y = %d, %d return { player = { at = { 466 * x, 286 * y }, movement "
                      "= '%s', pilot = '%s' },"
                      "turrets = { { at = { 0, 0 } } }, walls = { { at = { 430 * x, 250 * y }, "
                      "size = { 10, 100 } } } }",
                      x, y, MOVEMENT_NAMES[run / 4 % 2], PILOT_NAMES[1 + run / 8])
                .text);
        double farthest = 0;
        while (game_time(game) < 8) {
            rest(STEP);
            farthest = fmax(farthest, distance(game->bodies[YOU].position, xy(466 * x, 286 * y)));
        }
        if (farthest < 130) fail_msg("run %d got only %g away", run, farthest);
    }
}

TEST(shots_take_a_turrets_health_until_it_dies_and_a_wall_stops_them) {
    start("return { turrets = { { at = { 100, 0 }, toughness = 0.4, respawn = 9 }, { at = { -100, "
          "0 } } },"
          "walls = { { at = { -50, 0 }, size = { 2, 90 } } } }");
    play(0.35, (player_input){.aim = xy(1, 0), .trigger = true});
    assert_near(game->turrets[0].health, 1 - 2 * 0.1 / 0.4, 1e-9);
    play(1, (player_input){.aim = xy(1, 0), .trigger = true});
    assert_int_equal(game->turrets[0].presence, TURRET_DEAD);
    play(2, (player_input){.aim = xy(-1, 0), .trigger = true});
    assert_int_equal(game->bullets.hits, 4);
    assert_int_equal(game->turrets[0].score.scored, 1);
    rest(7);
    assert_true(turret_is_present(&game->turrets[0]) && game->turrets[0].health == 1);
    assert_null(aim_world_error(game->world));
}

TEST(a_second_input_takes_over_the_partner_who_then_strafes) {
    start("return { partner = { at = { 0, 99 }, pilot = 'circle', movement = 'steer' } }");
    game_play(game, (player_input[MAX_PLAYERS]){[1].move = xy(-1, 0)});
    assert_vec_near(game->bodies[game_partner(game)].position, xy(-220 * STEP, 99), 1e-9);
    assert_vec_near(game->bodies[YOU].position, xy(0, 0), 0);
}

#define WAVES                                                                                      \
    "return { start = 's', won = 'w', lost = 'l', player = { healing = 0 }, waves = {"             \
    "{ text = 'one', pause = 1, turrets = { { at = { 100, 0 }, toughness = 0.1 } } },"             \
    "{ text = 'two', pause = 0, seconds = 3, turrets = { { at = { 0, 100 } } } } } }"

TEST(waves_wait_for_you_and_are_won_one_by_one) {
    start(WAVES);
    rest(5);
    assert_string_equal(game_caption(game), "s");
    play(0.5, (player_input){.trigger = true});
    assert_string_equal(game_caption(game), "one");
    assert_int_equal(game->turrets[0].presence, TURRET_AWAITED);
    play(1, (player_input){.trigger = true});
    assert_string_equal(game_caption(game), "two");
    rest(3);
    assert_string_equal(game_caption(game), "w");
    assert_int_equal(game->turrets[1].presence, TURRET_GONE);
    assert_null(aim_world_error(game->world));
}

TEST(waves_are_lost_at_the_tenth_hit) {
    start(WAVES);
    game_begin_waves(game);
    rest(20);
    assert_string_equal(game_caption(game), "l");
    assert_true(game->bodies[YOU].hits == 10 && !body_lives(&game->bodies[YOU]));
}

TEST(a_scene_opens_up_to_its_limits_and_names_the_one_that_it_passes) {
    static const char form[] =
        "local t, w = {}, {} for i = 1, %d do t[i] = { at = { 400 * math.cos(i), 0 } } end "
        "for i = 1, %d do w[i] = { at = { math.random(400), 9 }, size = { 1, 1 } } end "
        "return { turrets = t, walls = w, waves = { { turrets = { t[1] } } } }";
    assert_true(parses(formatted(form, 199, 1000).text));
    field_wall last = scene.field.walls[999];
    assert_true(parses(formatted(form, 199, 1000).text));
    assert_vec_near(scene.field.walls[999].low, last.low, 0);
    assert_false(parses(formatted(form, 200, 1000).text));
    assert_contains(error.what.text,
                    "waves[1]: turrets[1]: all the turrets together can hold at most 200");
    assert_false(parses(formatted(form, 199, 1001).text));
    assert_contains(error.what.text, "walls can hold at most 1000");
}

TEST(a_scene_that_runs_away_or_fills_memory_is_stopped) {
    assert_false(parses("\nwhile true do end"));
    assert_contains(error.what.text, "runs for more than 5000000 instructions");
    assert_int_equal(error.line, 2);
    assert_false(parses("local text = 'x' while true do text = text .. text end"));
    assert_contains(error.what.text, "more than 16 MB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_among_a_thousand_walls_stops_at_the_nearest_of_them),
        cmocka_unit_test(the_same_scene_in_another_unit_plays_the_same),
        cmocka_unit_test(player_speeds_up_and_dashes_as_the_scene_says),
        cmocka_unit_test(no_dash_passes_through_a_thin_wall),
        cmocka_unit_test(a_weapon_table_sets_every_field_and_a_tag_has_its_own),
        cmocka_unit_test(params_and_tagged_weapons_are_read_in_order_of_name),
        cmocka_unit_test(a_patrol_walks_at_its_speed_and_its_shots_inherit_that),
        cmocka_unit_test(a_chaser_gets_out_of_a_pocket_without_touching_its_walls),
        cmocka_unit_test(a_turret_keeps_its_distance_from_either_side),
        cmocka_unit_test(no_autopilot_stays_in_a_corner_or_a_nook),
        cmocka_unit_test(shots_take_a_turrets_health_until_it_dies_and_a_wall_stops_them),
        cmocka_unit_test(a_second_input_takes_over_the_partner_who_then_strafes),
        cmocka_unit_test(waves_wait_for_you_and_are_won_one_by_one),
        cmocka_unit_test(waves_are_lost_at_the_tenth_hit),
        cmocka_unit_test(a_scene_opens_up_to_its_limits_and_names_the_one_that_it_passes),
        cmocka_unit_test(a_scene_that_runs_away_or_fills_memory_is_stopped),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    game_destroy(game);
    return failed;
}
