/* A scene's shots: how the game hosts the world's flights, and what it writes in the log. */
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

TEST(shell_bursts_on_the_body_that_it_meets_or_else_where_it_was_aimed) {
    for (int dodges = 0; dodges < 2; dodges++) {
        duel("mortar", xy(300, 0));
        const run_shot *shot = first_shot(xy(0, dodges));
        assert_int_equal(shot->outcome, dodges ? AIM_MISS : AIM_HIT);
        assert_near(ak_length(game->projectiles.at[0].position), dodges ? 0 : 14 + 4, 1e-6);
    }
}

/* The player runs for 1.2 s while the shell flies, and is then 20 clear of where it bursts. */
TEST(blast_deals_a_share_of_the_damage_by_the_distance_to_the_body) {
    duel("mortar", xy(300, 0));
    scene.bodies[YOU].healing = 0;
    const run_shot *shot = first_shot(xy(0, (14 + 20) / 1.2 / PLAYER_SPEED));
    assert_true(shot->outcome == AIM_HIT && !shot->direct);
    assert_near(shot->damage, 0.1 * (1 - 20. / 40), 1e-9);
    assert_near(game->bodies[YOU].health, 1 - shot->damage, 1e-12);
}

TEST(turret_in_the_way_stops_a_shot_and_takes_no_harm) {
    for (int passes = 0; passes < 2; passes++) {
        duel("blaster", xy(300, 0));
        scene.turrets[0].weapon.physics.passes_bodies = passes;
        scene.turrets[1] = default_turret_def(&scene, "behaviours/lead.lua", xy(150, 0));
        scene.turrets[scene.turret_count++].range = 1;
        const run_shot *shot = first_shot(xy(0, 0));
        assert_int_equal(shot->cause, passes ? MISS_WIDE : MISS_OTHER_BODY);
        assert_near(game->projectiles.at[0].position.x, passes ? 14 + 3 : 150 + 17 + 3, 1e-6);
        assert_true(game->turrets[1].health == 1 && game->bodies[YOU].hits == passes);
    }
}

/* The wall hides the player from the start, so the turret fires at the origin whatever happens. */
TEST(hidden_body_is_met_where_it_is_and_not_where_it_was_last_seen) {
    for (int leaves = 0; leaves < 2; leaves++) {
        duel("mortar", xy(300, 0));
        field_add_wall(&scene.field, (field_wall){xy(140, -300), xy(150, 300)});
        const run_shot *shot = first_shot(xy(0, leaves));
        assert_vec_near(shot->aim.point, xy(0, 0), 1e-9);
        assert_int_equal(shot->outcome, leaves ? AIM_MISS : AIM_HIT);
        assert_vec_near(game->bodies[YOU].last_seen, xy(0, 0), 0);
    }
}

TEST(every_shot_is_scored_though_the_ring_of_projectiles_comes_round) {
    duel("blaster", xy(100, 0));
    scene.turrets[0].weapon.physics.pellets = 1000;
    scene.turrets[0].weapon.physics.interval = 0.1;
    game_destroy(game);
    game = game_create(&scene, (game_options){.keeps_every_shot = true});
    game_play_unattended(game, 4, SIZE_MAX, &(bool){false});
    assert_true(game->log.count > 2 * MAX_PROJECTILES);
    assert_int_equal(game->turrets[0].score.hits, game->log.count);
    assert_int_equal(game->bodies[YOU].hits, game->log.count);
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
        cmocka_unit_test(shell_bursts_on_the_body_that_it_meets_or_else_where_it_was_aimed),
        cmocka_unit_test(in_the_open_every_weapon_scores_as_under_the_worlds_own_referee),
        cmocka_unit_test(the_log_has_where_a_miss_passed_and_why_it_was_aimed_there),
        cmocka_unit_test(an_endless_game_keeps_a_bounded_log_and_voids_a_shot_that_it_must_forget),
        cmocka_unit_test(an_unattended_game_stops_at_its_limit_of_shots),
        cmocka_unit_test(an_unattended_game_follows_the_last_shots_to_their_ends_and_fires_no_more),
        cmocka_unit_test(blast_deals_a_share_of_the_damage_by_the_distance_to_the_body),
        cmocka_unit_test(turret_in_the_way_stops_a_shot_and_takes_no_harm),
        cmocka_unit_test(hidden_body_is_met_where_it_is_and_not_where_it_was_last_seen),
        cmocka_unit_test(every_shot_is_scored_though_the_ring_of_projectiles_comes_round),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    game_destroy(game);
    return failed;
}
