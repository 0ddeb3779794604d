/* A scene's shots: what the game adds to the library's referee, and what it writes in the log. */
#include <limits.h>

#include "playtest/scene/game.h"

#include "support/rig.h"

static scene_game *game;
static scene_def scene;

static int weapon_named(const char *name) {
    int weapon = weapon_for_script(name);
    assert_string_equal(WEAPONS[weapon].name, name);
    return weapon;
}

/* One turret with a plain lead, and a player at the origin. */
static void duel(const char *weapon, aim_vec3 turret) {
    scene_clear(&scene);
    scene.turrets[scene.turret_count++] = default_turret_def(&scene, "behaviours/lead.lua", turret);
    scene.turrets[0].weapon = WEAPONS[weapon_named(weapon)];
}

static void start(void) {
    game_destroy(game);
    game = game_create(&scene, (game_options){0});
    assert_non_null(game);
}

/* The player stands still until the first shot is fired, and then pushes the stick until that shot
 * has stopped. */
static const run_shot *first_shot(aim_vec3 stick) {
    start();
    while (game->log.last_serial == 0) game_step(game, xy(0, 0));
    while (game->projectiles.at[0].flying) game_step(game, stick);
    return shot_log_find(&game->log, 1);
}

TEST(sidestep_leaves_the_gap_of_two_straight_lines) {
    duel("blaster", xy(300, 0));
    const run_shot *shot = first_shot(xy(0, 1));
    assert_int_equal(shot->outcome, AIM_MISS);
    assert_int_equal(shot->cause, MISS_WIDE);
    assert_near(shot->gap, 300 * 220 / hypot(460, 220) / (14 + 3) - 1, 1e-9);
}

TEST(miss_is_judged_once_it_has_passed_and_flies_on_to_the_edge) {
    duel("blaster", xy(300, 0));
    const run_shot *shot = first_shot(xy(0, 1));
    assert_near(shot->ended - shot->launch, (300 + 2 * 17) / 460., STEP);
    assert_near(game->projectiles.at[0].position.x, -FIELD_HALF_WIDTH - 2 * PLAYER_RADIUS,
                460 * STEP);
}

TEST(wall_gives_a_bullet_and_a_beam_the_gap_at_which_they_stopped) {
    const char *const weapons[] = {"blaster", "laser"};
    const double reach[] = {14 + 3, 14};
    for (int i = 0; i < COUNT(weapons); i++) {
        duel(weapons[i], xy(300, 0));
        field_add_wall(&scene.field, (field_wall){xy(140, -40), xy(150, 40)});
        const run_shot *shot = first_shot(xy(0, 0));
        assert_int_equal(shot->outcome, AIM_MISS);
        assert_int_equal(shot->cause, MISS_WALL);
        assert_near(shot->gap, 150 / reach[i] - 1, 1e-6);
    }
}

TEST(wall_behind_the_player_stops_no_hit) {
    for (int i = 0; i < WEAPON_COUNT; i++) {
        duel(WEAPONS[i].name, xy(300, 0));
        field_add_wall(&scene.field, (field_wall){xy(-20, -40), xy(-14, 40)});
        assert_int_equal(first_shot(xy(0, 0))->outcome, AIM_HIT);
    }
}

TEST(shell_stops_on_the_ground_where_it_was_aimed) {
    for (int dodges = 0; dodges < 2; dodges++) {
        duel("mortar", xy(300, 0));
        const run_shot *shot = first_shot(xy(0, dodges));
        assert_int_equal(shot->outcome, dodges ? AIM_MISS : AIM_HIT);
        assert_vec_near(game->projectiles.at[0].position, xy(0, 0), 1e-6);
    }
}

/* Each of the game's shots is also fired in a second world, which referees it by itself. */
TEST(in_the_open_every_weapon_scores_as_under_the_worlds_own_referee) {
    for (int i = 0; i < WEAPON_COUNT; i++) {
        duel(WEAPONS[i].name, xy(0, 280));
        scene.bodies[YOU].pilot = PILOT_ZIGZAG;
        start();
        aim_world_def world_def = aim_default_world_def();
        aim_world *world = aim_world_create(&world_def);
        aim_target_def body = aim_default_target_def();
        body.radius = PLAYER_RADIUS;
        body.max_speed = PLAYER_SPEED;
        aim_target target = aim_target_create(world, &body);
        aim_shooter_def def = aim_default_shooter_def();
        def.weapon = weapon_def(&WEAPONS[i]);
        aim_shooter shooter = aim_shooter_create(world, &def);

        for (uint64_t fired = 0; game->step < 40L * STEPS_PER_SECOND; game_step(game, xy(0, 0))) {
            if (game->step == 35L * STEPS_PER_SECOND) game->turrets[0].rests_until = LONG_MAX;
            aim_world_tick(world, game_time(game));
            aim_target_observe(world, target, game->bodies[YOU].position);
            for (; fired < game->log.last_serial; fired++)
                aim_shooter_fire(world, shooter, target, (aim_pose){.position = xy(0, 280)});
        }
        aim_stats stats = aim_shooter_stats(world, shooter);
        aim_world_destroy(world);
        score total = game->turrets[0].score;
        assert_true(total.scored > 20);
        assert_int_equal(total.hits, stats.hits);
        assert_int_equal(total.scored, stats.hits + stats.misses);
    }
}

TEST(the_log_has_where_a_miss_passed_and_why_it_was_aimed_there) {
    duel("blaster", xy(300, 0));
    const run_shot *shot = first_shot(xy(0, 1));
    double closest = 300 * 220 / hypot(460, 220);
    assert_near(shot->pass.radii, closest / 14, 1e-9);
    assert_near(shot->pass.reach, 14 + 3, 0);
    assert_near(length(shot->pass.offset), closest, 1e-9);
    assert_near(ak_add(shot->pass.target_at, shot->pass.offset).y, 0, 1e-9);
    assert_true(shot_side(shot).y < 0); /* The player ran on, so the shot passed behind. */
    assert_string_equal(shot->why->stages[shot->why->count - 1].verb, "lead");
}

/* A turret whose one shot crawls for ten minutes, after which it holds 100 pellets at every step.
 */
static void start_holding(rig *scratch, game_options options) {
    rig_init(scratch);
    duel("blaster", xy(300, 0));
    const char *script = AIM("if self.fired then shot:hold('empty') end self.fired = true");
    turret_def *def = &scene.turrets[0];
    def->script = formatted("%s", rig_write(scratch, "once.lua", script));
    def->weapon.physics =
        (aim_weapon){.speed = 0.5, .lifetime = 1000, .pellets = 100, .interval = STEP};
    game_destroy(game);
    game = game_create(&scene, options);
}

TEST(an_endless_game_keeps_a_bounded_log_and_voids_a_shot_that_it_must_forget) {
    rig scratch;
    start_holding(&scratch, (game_options){0});
    while (game->log.last_serial + 100 <= MAX_LOGGED_SHOTS) game_step(game, xy(0, 0));
    assert_true(game->projectiles.at[0].flying && shot_is_open(shot_log_find(&game->log, 1)));
    for (int i = 0; i < 2; i++) game_step(game, xy(0, 0));

    const game_turret *turret = &game->turrets[0];
    assert_int_equal(game->log.count, MAX_LOGGED_SHOTS);
    assert_null(shot_log_find(&game->log, 1));
    assert_false(game->projectiles.at[0].flying);
    assert_true(turret->score.fired == 1 && turret->score.scored == 0);
    assert_int_equal(turret->score.held, game->log.last_serial - 1);
    assert_string_equal(shot_log_find(&game->log, turret->last_held)->reason, "empty");
    rig_close(&scratch);
}

TEST(an_unattended_game_stops_at_its_limit_of_shots) {
    rig scratch;
    start_holding(&scratch, (game_options){.keeps_every_shot = true});
    game_play_unattended(game, 60, 250, &(bool){false});
    assert_int_equal(game->log.count, 300);
    rig_close(&scratch);
}

/* The blaster fires at 0.5 s and every 0.6 s after, and a shot takes 0.6 s to reach the player. */
TEST(an_unattended_game_follows_the_last_shots_to_their_ends_and_fires_no_more) {
    duel("blaster", xy(300, 0));
    game_destroy(game);
    game = game_create(&scene, (game_options){.keeps_every_shot = true});
    assert_int_equal(game_play_unattended(game, 3, SIZE_MAX, &(bool){false}), WAVES_NONE);
    assert_int_equal(game->log.count, 5);
    for (uint32_t i = 0; i < 5; i++) assert_int_equal(game->log.items[i].outcome, AIM_HIT);
    assert_near(game_time(game), 2.9 + (300 - 14 - 3) / 460., STEP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sidestep_leaves_the_gap_of_two_straight_lines),
        cmocka_unit_test(miss_is_judged_once_it_has_passed_and_flies_on_to_the_edge),
        cmocka_unit_test(wall_gives_a_bullet_and_a_beam_the_gap_at_which_they_stopped),
        cmocka_unit_test(wall_behind_the_player_stops_no_hit),
        cmocka_unit_test(shell_stops_on_the_ground_where_it_was_aimed),
        cmocka_unit_test(in_the_open_every_weapon_scores_as_under_the_worlds_own_referee),
        cmocka_unit_test(the_log_has_where_a_miss_passed_and_why_it_was_aimed_there),
        cmocka_unit_test(an_endless_game_keeps_a_bounded_log_and_voids_a_shot_that_it_must_forget),
        cmocka_unit_test(an_unattended_game_stops_at_its_limit_of_shots),
        cmocka_unit_test(an_unattended_game_follows_the_last_shots_to_their_ends_and_fires_no_more),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    game_destroy(game);
    return failed;
}
