/* The stock behaviours that turn, beam, home and split do what their first lines say, in games of
 * several units, axes and tick rates. The tests speak in metres, with +z up. */
#include <stdio.h>

#include "support/rig.h"

typedef struct game_kind {
    double unit, rate; /* The game's units in a metre, and its ticks in a second. */
    bool y_is_up;
} game_kind;

static const game_kind kinds[] = {{1, 60, false}, {1000, 144, true}, {0.001, 30, false}};
static const game_kind *kind;
#define IN_EACH_GAME for (kind = kinds; kind < kinds + sizeof kinds / sizeof *kinds; kind++)

static rig the_rig, *const r = &the_rig;

/* The shooter is at the origin, and its barrel starts along +x. */
static struct {
    aim_vec3 player, velocity;
    aim_target other; /* A second player, who stands still, or null. */
    aim_vec3 other_at;
    aim_action action;
    aim_flights air;
    double damage; /* To the player, so far. */
} g;

static aim_vec3 to_game(aim_vec3 v) {
    return ak_scale(kind->y_is_up ? ak_vec(v.x, v.z, -v.y) : v, kind->unit);
}

static aim_vec3 to_metres(aim_vec3 v) {
    return ak_scale(kind->y_is_up ? ak_vec(v.x, -v.z, v.y) : v, 1 / kind->unit);
}

static double bearing_in_game(aim_vec3 v) {
    return bearing_of(to_metres(v));
}

static double turn_from(double from, double to) {
    return remainder(to - from, 360);
}

/* A player of radius 0.5, and a default weapon of speed 20. Change the defs before open_stock. */
static void prepare(double x, double y, double vx, double vy) {
    rig_init(r);
    memset(&g, 0, sizeof g);
    g.player = ak_vec(x, y, 0);
    g.velocity = ak_vec(vx, vy, 0);
    r->world_def.flies_shots = true;
    r->world_def.up = ak_scale(to_game(ak_vec(0, 0, 1)), 1 / kind->unit);
    r->target_def.radius = 0.5 * kind->unit;
    r->shooter_def.weapon.speed = 20 * kind->unit;
}

/* The player has been seen for half a second, and is at its place at time 0. */
static void open_stock(const char *name) {
    char path[64];
    snprintf(path, sizeof path, "behaviours/%s.lua", name);
    rig_open_file(r, path);
    for (int n = -(int)kind->rate / 2; n < 0; n++)
        rig_see(r, n / kind->rate, to_game(ak_along(g.player, g.velocity, n / kind->rate)));
    g.player = ak_along(g.player, g.velocity, -1 / kind->rate);
}

static void set_param(const char *name, double value) {
    assert_int_equal(aim_shooter_set_param(r->world, r->shooter, name, value), AIM_OK);
}

static void tick(void) {
    assert_true(r->now < 30);
    g.player = ak_along(g.player, g.velocity, 1 / kind->rate);
    rig_see(r, (round(r->now * kind->rate) + 1) / kind->rate, to_game(g.player));
    if (g.other.id) aim_target_observe(r->world, g.other, to_game(g.other_at));
    g.action = aim_shooter_act(r->world, r->shooter, r->pose);
    g.air = aim_world_fly(r->world);
    if (g.action.beam_target.id == r->target.id) g.damage += g.action.beam_damage;
    for (int i = 0; i < g.air.impact_count; i++) {
        if (g.air.impacts[i].target.id == r->target.id) g.damage += g.air.impacts[i].damage;
    }
}

static void play_for(double seconds) {
    for (long n = lround(seconds * kind->rate); n > 0; n--) tick();
}

static aim_shot next_shot(void) {
    do tick();
    while (g.action.count == 0);
    return g.action.shots[0];
}

/* The shot with this id, in metres. It must be in the air. */
static aim_projectile in_the_air(uint64_t id) {
    for (int i = 0; i < g.air.projectile_count; i++) {
        aim_projectile found = g.air.projectiles[i];
        found.position = to_metres(found.position);
        found.velocity = to_metres(found.velocity);
        if (found.id == id) return found;
    }
    fail_msg("shot %d is not in the air at %g s", (int)id, r->now);
    return (aim_projectile){0};
}

static void finish(void) {
    assert_null(rig_error(r));
    assert_string_equal(r->warning, "");
    rig_close(r);
}

/* ---- turret.lua ---- */

static void open_turret(double x, double y, double vx, double vy) {
    prepare(x, y, vx, vy);
    r->shooter_def.weapon.lifetime = 3;
    open_stock("turret");
}

TEST(turret_turns_at_its_rate_and_fires_only_once_it_is_lined_up) {
    IN_EACH_GAME for (int rate = 30; rate <= 90; rate += 30) {
        open_turret(-10, 10, 0, 0); /* 135 degrees round */
        set_param("turn", rate);
        for (tick(); g.action.count == 0; tick())
            assert_near(bearing_in_game(g.action.direction), rate * r->now, 1e-6);
        assert_between(r->now - 135.0 / rate, -1e-6, 1 / kind->rate + 1e-6);
        assert_near(bearing_in_game(g.action.shots[0].velocity), 135, 1e-6);
        finish();
    }
}

TEST(turret_hits_a_runner_with_shots_that_leave_along_its_barrel) {
    IN_EACH_GAME {
        open_turret(-15, 15, 5, 0);
        set_param("rest", 2);
        for (int n = 0; n < 2; n++) {
            aim_shot shot = next_shot();
            assert_vec_near(shot.direction, g.action.direction, 1e-6);
        }
        play_for(1.9);
        assert_near(g.damage, 2, 0);
        finish();
    }
}

TEST(turret_prefers_a_far_target_ahead_to_a_near_one_behind) {
    IN_EACH_GAME for (int ahead = 0; ahead < 2; ahead++) {
        const aim_vec3 places[] = {{-3, 4, 0}, {30, -10, 0}};
        open_turret(places[ahead].x, places[ahead].y, 0, 0);
        g.other = aim_target_create(r->world, &r->target_def);
        g.other_at = places[!ahead];
        assert_int_equal(next_shot().target.id, ahead ? r->target.id : g.other.id);
        finish();
    }
}

/* ---- beam.lua ---- */

static void turn_beam_on(double x, double y, double vx, double vy) {
    prepare(x, y, vx, vy);
    r->shooter_def.weapon.lifetime = 3;
    open_stock("beam");
    while (g.action.phase != AIM_BEAMING) tick();
}

TEST(beam_trails_a_runner_by_its_param_and_never_touches_them) {
    IN_EACH_GAME for (int side = -1; side <= 1; side += 2) {
        turn_beam_on(20 * side, -12, 0, 6);
        for (; g.action.phase == AIM_BEAMING; tick()) {
            double behind = bearing_of(ak_along(g.player, g.velocity, -0.3));
            assert_near(turn_from(behind, bearing_in_game(g.action.beam->direction)), 0, 0.01);
        }
        assert_between(r->now, 3.6 - 1e-6, 3.7);
        assert_near(g.damage, 0, 0);
        finish();
    }
}

/* The beam is 1.8 behind the player's centre, and sweeps 30 degrees a second to their edge. */
TEST(beam_catches_a_runner_who_stops_and_burns_them_for_the_rest_of_its_time) {
    IN_EACH_GAME {
        turn_beam_on(20, -12, 0, 6);
        play_for(2 - r->now);
        g.velocity = ak_vec(0, 0, 0);
        double caught = 2 + (atan(1.8 / 20) - asin(0.5 / 20)) / (30 * PI / 180);
        play_for(2);
        assert_near(g.damage, 2 * (3.6 - caught), 2 * 2 / kind->rate);
        assert_near(aim_shooter_stats(r->world, r->shooter).damage, g.damage, 1e-9);
        finish();
    }
}

/* ---- missile.lua ---- */

/* Fires one missile, and keeps the shooter from firing more. */
static uint64_t launch_missile(void) {
    uint64_t id = next_shot().id;
    r->pose.busy = true;
    return id;
}

TEST(missile_hits_a_player_who_runs_straight_in_any_direction_after_the_launch) {
    IN_EACH_GAME for (int degrees = 0; degrees < 360; degrees += 45) {
        prepare(30, 0, 0, 0);
        open_stock("missile");
        launch_missile();
        g.velocity = ak_vec(7 * cos(degrees * PI / 180), 7 * sin(degrees * PI / 180), 0);
        play_for(4);
        assert_near(g.damage, 1, 0);
        finish();
    }
}

/* A player who turns back t seconds before the meeting ends up 14 t from it. The missile, whose
 * circle has a radius of 10, can make up 20 t^2 of that: too little at 0.3 s, and plenty at 1.2. */
TEST(missile_is_out_turned_by_a_player_who_cuts_across_late_but_not_early) {
    IN_EACH_GAME for (int late = 0; late < 2; late++) {
        prepare(30, 0, 0, 7);
        open_stock("missile");
        uint64_t id = launch_missile();
        while (ak_distance(in_the_air(id).position, g.player) > (late ? 6 : 25)) tick();
        g.velocity.y = -7;
        play_for(4);
        assert_near(g.damage, !late, 0);
        assert_int_equal(g.air.projectile_count, 0);
        finish();
    }
}

/* The missile's circle is 20 across, so the target is inside it, and turning at once would only go
 * round the target. */
TEST(missile_at_speed_20_and_115_degrees_a_second_hits_a_still_target_8_to_its_side) {
    static const char silo[] = "local Missile = require 'missile' " /* launched along +x */
        AIM("shot:run(Missile):heading(0)");
    IN_EACH_GAME for (int side = -1; side <= 1; side += 2) {
        prepare(0, 8 * side, 0, 0);
        r->shooter_def.weapon.lifetime = 4;
        open_stock("missile");
        aim_behaviour launcher =
            aim_behaviour_load_source(r->world, "behaviours/silo.lua", silo, strlen(silo));
        assert_int_equal(aim_shooter_set_behaviour(r->world, r->shooter, launcher), AIM_OK);
        assert_vec_near(in_the_air(launch_missile()).velocity, ak_vec(20, 0, 0), 1e-6);
        play_for(4);
        assert_near(g.damage, 1, 0);
        finish();
    }
}

/* ---- firework.lua ---- */

static void play_until_split(const char *tag) {
    do tick();
    while (g.air.split_count == 0 || strcmp(g.air.splits[0].shot.tag, tag) != 0);
}

TEST(firework_shell_splits_half_way_into_an_even_ring_that_curves) {
    IN_EACH_GAME {
        prepare(40, 0, 0, 0);
        open_stock("firework");
        play_until_split("petal");
        assert_int_equal(g.air.split_count, 16);
        aim_shot petals[16];
        for (int n = 0; n < 16; n++) petals[n] = g.air.splits[n].shot;
        play_for(0.5);
        double turned = 30 * (r->now - 1), radius = 20 / (30 * PI / 180);
        for (int n = 0; n < 16; n++) {
            aim_projectile petal = in_the_air(petals[n].id);
            assert_vec_near(to_metres(petals[n].origin), ak_vec(20, 0, 0), 1e-6);
            assert_near(turn_from(22.5 * n, bearing_of(petal.velocity)), turned, 1e-3);
            assert_near(ak_distance(petal.position, ak_vec(20, 0, 0)),
                        2 * radius * sin(turned * PI / 360), 0.01);
        }
        finish();
    }
}

TEST(firework_sparks_slow_stop_and_aim_again_at_a_player_who_has_set_off) {
    IN_EACH_GAME {
        prepare(40, 0, 0, 0);
        open_stock("firework");
        set_param("rest", 6); /* The petals burn out before the sparks leave. */
        next_shot();
        uint64_t spark = next_shot().id;
        double left_at = r->now;
        r->pose.busy = true;
        g.damage = 0;
        g.velocity.y = 5;
        for (tick(); g.air.split_count == 0; tick())
            assert_near(ak_length(in_the_air(spark).velocity), 20 * (1 + left_at - r->now), 1e-6);
        assert_between(r->now - left_at, 1 - 1e-6, 1 + 1 / kind->rate + 1e-6);
        assert_int_equal(g.air.split_count, 6);
        for (int n = 0; n < 6; n++) {
            assert_near(ak_length(to_metres(g.air.splits[n].shot.origin)), 10, 1e-6);
            assert_near(ak_length(to_metres(g.air.splits[n].shot.velocity)), 20, 1e-6);
        }
        play_for(3.5);
        assert_near(g.damage, 6, 0);
        finish();
    }
}

/* ---- artillery.lua ---- */

static void open_artillery(bool lobs) {
    prepare(30, -5, 0, 5);
    if (lobs) r->shooter_def.weapon.gravity = to_game(ak_vec(0, 0, -10));
    if (lobs) r->shooter_def.weapon.blast = 1.5 * kind->unit;
    open_stock("artillery");
}

static double landing_time(int shell) {
    return 0.5 + 1 + 0.35 * shell;
}

static aim_vec3 landing_place(int shell) {
    return ak_vec(30, -5 + 5 * landing_time(shell), 0);
}

TEST(artillery_shows_three_spots_on_the_path_and_lands_on_them_in_turn) {
    IN_EACH_GAME for (int lobs = 0; lobs < 2; lobs++) {
        open_artillery(lobs);
        for (tick(); g.action.count == 0; tick()) {
            assert_int_equal(g.action.coming_count, 3);
            for (int n = 0; n < 3; n++)
                assert_vec_near(to_metres(g.action.coming[n].point), landing_place(n), 1e-6);
            g.velocity.y = -5; /* The player takes the warning. */
        }
        assert_near(r->now, 0.5, 1e-9);
        for (int n = 0; n < 3; n++) {
            do tick();
            while (g.air.impact_count == 0);
            assert_int_equal(g.air.impact_count, 1);
            assert_between(r->now - landing_time(n), -1e-6, 1 / kind->rate + 1e-6);
            assert_vec_near(to_metres(g.air.impacts[0].position), landing_place(n), 1e-6);
        }
        assert_near(g.damage, 0, 0);
        finish();
    }
}

TEST(artillery_hits_a_player_who_keeps_to_the_path_with_every_shell) {
    IN_EACH_GAME for (int lobs = 0; lobs < 2; lobs++) {
        open_artillery(lobs);
        play_for(3);
        assert_near(g.damage, 3, 0);
        finish();
    }
}

/* ---- punisher.lua ---- */

/* Dashes at 20 for a third of a second, and then walks on for two. Returns the shots fired. */
static int dash(double degrees, aim_shot *shot, aim_vec3 *end) {
    aim_vec3 walk = g.velocity;
    int fired = 0;
    g.velocity = ak_vec(20 * cos(degrees * PI / 180), 20 * sin(degrees * PI / 180), 0);
    for (long n = lround(kind->rate / 3); n > 0; n--) {
        tick();
        if (g.action.count > 0) *shot = g.action.shots[0];
        fired += g.action.count;
    }
    *end = g.player;
    g.velocity = walk;
    play_for(2);
    return fired;
}

TEST(punisher_spares_a_walker_and_hits_a_dasher_where_the_dash_ends) {
    IN_EACH_GAME for (int winds_up = 0; winds_up < 2; winds_up++) {
        aim_shot shot;
        aim_vec3 end;
        prepare(25, -20, 0, 4);
        r->shooter_def.weapon.lifetime = 3;
        r->shooter_def.weapon.windup = 0.2 * winds_up;
        open_stock("punisher");
        play_for(2);
        dash(90, &shot, &end); /* The first dash shows how long this player's dashes are. */
        assert_int_equal(aim_shooter_stats(r->world, r->shooter).fired, 0);
        for (int n = 1; n <= 4; n++) {
            assert_int_equal(dash(100 * n, &shot, &end), 1);
            assert_vec_near(to_metres(shot.point), end, 0.1);
            assert_near(g.damage, n, 0);
        }
        finish();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turret_turns_at_its_rate_and_fires_only_once_it_is_lined_up),
        cmocka_unit_test(turret_hits_a_runner_with_shots_that_leave_along_its_barrel),
        cmocka_unit_test(turret_prefers_a_far_target_ahead_to_a_near_one_behind),
        cmocka_unit_test(beam_trails_a_runner_by_its_param_and_never_touches_them),
        cmocka_unit_test(beam_catches_a_runner_who_stops_and_burns_them_for_the_rest_of_its_time),
        cmocka_unit_test(missile_hits_a_player_who_runs_straight_in_any_direction_after_the_launch),
        cmocka_unit_test(missile_is_out_turned_by_a_player_who_cuts_across_late_but_not_early),
        cmocka_unit_test(
            missile_at_speed_20_and_115_degrees_a_second_hits_a_still_target_8_to_its_side),
        cmocka_unit_test(firework_shell_splits_half_way_into_an_even_ring_that_curves),
        cmocka_unit_test(firework_sparks_slow_stop_and_aim_again_at_a_player_who_has_set_off),
        cmocka_unit_test(artillery_shows_three_spots_on_the_path_and_lands_on_them_in_turn),
        cmocka_unit_test(artillery_hits_a_player_who_keeps_to_the_path_with_every_shell),
        cmocka_unit_test(punisher_spares_a_walker_and_hits_a_dasher_where_the_dash_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
