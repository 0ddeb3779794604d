/* Beams, splits, shots that steer, barrels and :arm(), as a scene plays and logs them. */
#include "playtest/scene/game.h"

#include "support/rig.h"

static scene_game *game;
static scene_def scene;
static const char *script;

static ptrdiff_t read_script(void *user, const char *path, char *buffer, size_t capacity) {
    (void)user, (void)path;
    short_text text = formatted("local B = {}\n%s\nreturn B", script);
    size_t size = strlen(text.text);
    if (size <= capacity) memcpy(buffer, text.text, size);
    return (ptrdiff_t)size;
}

static void fail_on_error(void *user, const aim_message *message) {
    (void)user;
    if (message->level == AIM_LOG_ERROR) fail_msg("%s", message->text);
}

/* A blaster, which deals 0.1, stands 300 to the right of a player who does not heal. */
static void set_scene(const char *methods) {
    script = methods;
    scene_clear(&scene);
    scene.bodies[YOU].healing = 0;
    scene.turrets[scene.turret_count++] = default_turret_def(&scene, "b.lua", xy(300, 0));
}

static void start(void) {
    game_destroy(game);
    game = game_create(&scene, (game_options){.read_file = read_script, .log = fail_on_error});
    assert_non_null(game);
}

static void play(double seconds, aim_vec3 stick) {
    for (long i = lround(seconds / STEP); i > 0; i--) game_step(game, stick);
}

static void play_still(const char *methods, double seconds) {
    set_scene(methods);
    start();
    play(seconds, xy(0, 0));
}

static const run_shot *logged(uint64_t serial) {
    const run_shot *shot = shot_log_find(&game->log, serial);
    assert_non_null(shot);
    return shot;
}

TEST(beam_of_any_length_is_one_shot_that_deals_its_damage_each_second) {
    static const double lengths[] = {2, 0.505, STEP, STEP / 4};
    for (int i = 0; i < COUNT(lengths); i++) {
        short_text attack =
            formatted("function B:attack(gun) gun:wait(0.11):beam(%.17g):wait(9) end", lengths[i]);
        play_still(attack.text, 4);
        assert_int_equal(game->log.last_serial, 1);
        assert_int_equal(logged(1)->outcome, AIM_HIT);
        assert_near(logged(1)->damage, 0.1 * lengths[i], 1e-9);
        assert_near(game->turrets[0].score.damage, 0.1 * lengths[i], 1e-9);
        assert_near(game->bodies[YOU].health, 1 - 0.1 * lengths[i], 1e-9);
        assert_int_equal(game->bodies[YOU].hits, 1);
    }
}

TEST(beam_hurts_the_body_in_its_way_and_misses_its_target) {
    set_scene("function B:attack(gun) gun:beam(2):wait(9) end");
    body_def *ally = &scene.bodies[scene.body_count++];
    *ally = default_body_def(ROLE_ALLY, 1);
    ally->start = xy(150, 0);
    ally->healing = 0;
    start();
    play(4, xy(0, 0));
    assert_int_equal(logged(1)->outcome, AIM_MISS);
    assert_near(game->bodies[YOU].health, 1, 0);
    assert_near(game->bodies[1].health, ally->health - 0.2, 1e-9);
}

TEST(beam_that_kills_is_a_hit) {
    set_scene("function B:arm(w) w.damage = 1 end function B:attack(gun) gun:beam(5):wait(9) end");
    scene.bodies[YOU].dies = true;
    start();
    play(2, xy(0, 0));
    assert_false(body_lives(&game->bodies[YOU]));
    assert_int_equal(logged(1)->outcome, AIM_HIT);
    assert_near(logged(1)->damage, 1, STEP + 1e-9);
}

TEST(beam_ends_with_its_turret_and_with_the_run) {
    static const char attack[] = "function B:attack(gun) gun:beam(50) end";
    play_still(attack, 1.5);
    game_remove_turret(game, 0);
    play(0.1, xy(0, 0));
    assert_near(logged(1)->damage, 0.1, 1e-9);

    set_scene(attack);
    start();
    game_play_unattended(game, 1.5, 100, &(bool){false});
    assert_near(logged(1)->damage, 0.1, 1e-9);
    assert_near(game_time(game), 1.5, 1.5 * STEP);
}

TEST(children_of_a_split_are_counted_and_their_parent_is_not) {
    play_still(
        "function B:attack(gun) gun:fire():wait(9) end function B:aim(shot)\n"
        "if shot.tag == 'bit' then shot:lead():ring() else shot:lead():split(0.25, 4, 'bit') "
        "end end",
        5);
    assert_int_equal(game->log.last_serial, 5);
    assert_true(shot_has_split(logged(1)));
    for (int pellet = 1; pellet <= 4; pellet++) {
        const run_shot *child = logged(1 + (uint64_t)pellet);
        assert_int_equal(child->pellet, pellet);
        assert_vec_near(child->aim.origin, xy(300 - 460 * 0.25, 0), 1e-6);
    }
    assert_int_equal(game->turrets[0].score.scored, 4);
    assert_int_equal(game->turrets[0].score.hits, 1);
    assert_near(game->bodies[YOU].health, 0.9, 1e-9);
}

TEST(hitscan_children_hit_in_the_step_that_makes_them) {
    play_still("function B:arm(w) w.hitscan = w.tag == 'ray' end\n"
               "function B:attack(gun) gun:fire():wait(9) end\n"
               "function B:aim(shot) if not shot.tag then shot:split(0.25, 3, 'ray') end end",
               1);
    assert_int_equal(game->turrets[0].score.hits, 3);
    assert_near(game->bodies[YOU].health, 0.7, 1e-9);
}

/* It leaves along -x, and turns left round a centre that is speed / rate below the turret. */
TEST(projectile_that_curves_is_on_its_circle) {
    play_still("function B:aim(shot) shot:lead():curve(180) end", 1);
    double radius = 460 / PI;
    assert_near(distance(game->projectiles.at[0].position, xy(300, -radius)), radius, 0.5);
    assert_true(game->projectiles.at[0].position.y < -radius / 2);
}

TEST(weapon_that_a_script_arms_is_the_one_that_flies_in_the_scenes_units) {
    play_still("function B:arm(w) w.speed, w.radius, w.damage, w.interval = 100, 6, 0.25, 9 end",
               4);
    assert_int_equal(game->log.last_serial, 1);
    assert_near(game->projectiles.at[0].weapon.physics.radius, 6, 0);
    assert_near(logged(1)->pass.reach, 14 + 6, 0);
    assert_near(logged(1)->ended - logged(1)->launch, (300 - 14 - 6) / 100., 1.01 * STEP);
    assert_near(game->bodies[YOU].health, 0.75, 1e-9);
}

/* The shell lands 34 from the player's centre, which is 20 from the body and half of the blast. */
TEST(shell_that_a_script_arms_bursts_on_the_ground) {
    play_still("function B:arm(w) w.flight_time, w.gravity = 1.21, { 0, 0, -600 }\n"
               "w.blast, w.interval = 40, 9 end function B:aim(shot) shot:at({ 0, 34 }) end",
               4);
    assert_vec_near(game->projectiles.at[0].position, xy(0, 34), 0.1);
    assert_true(logged(1)->outcome == AIM_HIT && !logged(1)->direct);
    assert_near(logged(1)->damage, 0.05, 1e-3);
    assert_near(game->bodies[YOU].health, 0.95, 1e-3);
}

TEST(barrel_that_is_drawn_starts_on_the_player_and_keeps_to_its_rate) {
    play_still("function B:attack(gun) gun:turn(10):fire():wait(9) end", 1);
    play(1, xy(0, 1));
    game_preview(game);
    double turned = fabs(remainder(angle_of(turret_barrel(&game->turrets[0])) - PI, 2 * PI));
    assert_near(turned * 180 / PI, 10, 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(beam_of_any_length_is_one_shot_that_deals_its_damage_each_second),
        cmocka_unit_test(beam_hurts_the_body_in_its_way_and_misses_its_target),
        cmocka_unit_test(beam_that_kills_is_a_hit),
        cmocka_unit_test(beam_ends_with_its_turret_and_with_the_run),
        cmocka_unit_test(children_of_a_split_are_counted_and_their_parent_is_not),
        cmocka_unit_test(hitscan_children_hit_in_the_step_that_makes_them),
        cmocka_unit_test(projectile_that_curves_is_on_its_circle),
        cmocka_unit_test(weapon_that_a_script_arms_is_the_one_that_flies_in_the_scenes_units),
        cmocka_unit_test(shell_that_a_script_arms_bursts_on_the_ground),
        cmocka_unit_test(barrel_that_is_drawn_starts_on_the_player_and_keeps_to_its_rate),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    game_destroy(game);
    return failed;
}
