/* Shots that home, curve and split. Unless a test says otherwise, shots leave the origin at 20, and
 * the target is a ball of radius 0.5. */
#include <stdio.h>
#include <stdlib.h>

#include "support/rig.h"

#define EAST_AND_HOME AIM("shot:heading(0):home(115)")
#define FIREWORK                                                                                   \
    AIM("if shot.tag then shot:ring():curve(30) else shot:lead():split(0.51, 8, 'petal') end")

static rig r;

static struct game {
    double rate, wall_x, floor_z;
    aim_vec3 at, velocity; /* The target's. */
    int rays, endings[3], splits, impacts;
    aim_ending ending; /* The latest. */
    aim_impact impact;
    aim_flights air;
} g;

static double cast_ray(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user;
    g.rays++;
    return cast_at_wall_and_floor(from, to, g.wall_x, g.floor_z);
}

static void keep_ending(void *user, const aim_ending *ending) {
    (void)user;
    g.ending = *ending;
    g.endings[ending->outcome]++;
}

static aim_weapon *prepare(void) {
    rig_init(&r);
    g = (struct game){.rate = 60, .wall_x = -1e9, .floor_z = -1e9};
    r.world_def.flies_shots = true;
    r.world_def.shot_ended = keep_ending;
    r.target_def.radius = 0.5;
    r.shooter_def.weapon.lifetime = 10;
    r.shooter_def.weapon.damage = 10;
    return &r.shooter_def.weapon;
}

static bool is_finite(aim_vec3 v) {
    return isfinite(ak_size(v));
}

static void fly(void) {
    g.air = aim_world_fly(r.world);
    if (!r.fail_from) assert_int_equal(g.air.status, AIM_OK);
    g.splits += g.air.split_count;
    g.impacts += g.air.impact_count;
    for (int i = 0; i < g.air.impact_count; i++) {
        g.impact = g.air.impacts[i];
        assert_true(is_finite(g.impact.position) && isfinite(g.impact.damage));
    }
    for (int i = 0; i < g.air.projectile_count; i++)
        assert_true(
            is_finite(ak_add(g.air.projectiles[i].position, g.air.projectiles[i].velocity)));
}

static void tick(void) {
    g.at = ak_along(g.at, g.velocity, 1 / g.rate);
    rig_see(&r, r.now + 1 / g.rate, g.at);
    if (r.world_def.flies_shots) fly();
}

static void play(double seconds) {
    for (long ticks = lround(seconds * g.rate); ticks > 0; ticks--) tick();
}

/* The target has been seen for half a second when it gets to `at`. */
static void open_range(const char *script, aim_vec3 at) {
    rig_open(&r, script);
    g.at = ak_along(at, g.velocity, -0.5);
    play(0.5);
}

static aim_shot launch(const char *script, aim_vec3 at) {
    open_range(script, at);
    aim_shot shot = rig_fire(&r);
    if (shot.status == AIM_SCRIPT_ERROR) fail_msg("%s", rig_error(&r));
    if (r.world_def.flies_shots) fly();
    return shot;
}

static aim_projectile first_shot(void) {
    assert_true(g.air.projectile_count > 0);
    return g.air.projectiles[0];
}

static aim_stats stats(void) {
    return aim_shooter_stats(r.world, r.shooter);
}

static void close_range(void) {
    assert_int_equal(r.errors + r.warnings, 0);
    rig_close(&r);
}

/* Plays until no shot is left, and returns whether any hit. */
static bool hits(void) {
    while (stats().in_flight > 0) tick();
    close_range();
    return g.endings[AIM_HIT] > 0;
}

static double degrees_between(aim_vec3 a, aim_vec3 b) {
    return atan2(ak_length(ak_cross(a, b)), ak_dot(a, b)) * 180 / PI;
}

static const double rates[] = {20, 60, 240};

/* ---- Homing ---- */

TEST(a_missile_hits_a_still_target_8_to_its_side_in_any_units) {
    static const double units[] = {1, 1000, 0.001};
    for (int i = 0; i < 9; i++) {
        double unit = units[i / 3];
        prepare()->speed *= unit;
        r.target_def.radius *= unit;
        g.rate = rates[i % 3];
        assert_int_equal(launch(EAST_AND_HOME, ak_vec(0, 8 * unit, 0)).kind, AIM_SHOT_STEERS);
        assert_true(hits());
        assert_between(g.ending.closest.time, 2, 3.6); /* Its tightest circle takes 3.13 s. */
    }
}

TEST(
    a_missile_gets_to_a_still_target_anywhere_by_its_second_pass_and_turns_no_faster_than_its_rate) {
    uint64_t seed = 1;
    for (int i = 0; i < 300; i++) {
        prepare();
        g.rate = rates[i % 3];
        r.target_def.radius = i % 5 ? 0.5 : 0.05;
        aim_vec3 at = uniform_vec(&seed, 22);
        if (i % 2) at.z = 0;
        if (i < 3) at = ak_vec(-10, 0, 0);
        aim_vec3 before = launch(EAST_AND_HOME, at).velocity;
        for (tick(); g.air.projectile_count > 0; tick()) {
            assert_between(degrees_between(before, first_shot().velocity), 0, 115.000001 / g.rate);
            before = first_shot().velocity;
            assert_near(ak_length(before), 20, 1e-9);
        }
        assert_true(hits());
        assert_between(g.ending.closest.time, 0, 540.0 / 115 + (ak_length(at) + 10) / 20);
    }
}

TEST(a_missile_that_cannot_turn_enough_still_bends_toward_its_target) {
    prepare()->lifetime = 3;
    launch(AIM("shot:lead():rotate(40):home(15)"), ak_vec(30, 0, 0));
    play(1);
    assert_near(bearing_of(first_shot().velocity), 25, 1e-9);
    assert_false(hits());
}

TEST(a_missile_hits_a_straight_runner_and_is_out_turned_by_a_late_cut) {
    for (int i = 0; i < 6; i++) {
        prepare()->lifetime = 3;
        g.rate = rates[i / 2];
        g.velocity = ak_vec(0, 8, 0);
        launch(AIM("shot:lead(0):home(60)"), ak_vec(40, 0, 0));
        while (ak_distance(first_shot().position, g.at) > 6) tick();
        if (i % 2) g.velocity.y = -8;
        assert_int_equal(hits(), i % 2 == 0);
    }
}

TEST(the_fraction_is_the_share_of_the_lead_that_a_missile_steers_for) {
    for (int halves = 0; halves <= 2; halves++) {
        char script[128];
        snprintf(script, sizeof script, AIM("shot:heading(0):home(720, %d / 2)"), halves);
        prepare();
        g.velocity = ak_vec(0, 12, 0);
        launch(script, ak_vec(160, 0, 0)); /* A full lead meets it 120 along. */
        play(0.1);
        assert_near(bearing_of(first_shot().velocity), atan2(60 * halves, 160) * 180 / PI, 0.6);
        close_range();
    }
}

TEST(a_missile_takes_the_same_path_at_20_60_and_240_hertz) {
    aim_vec3 places[3];
    for (int i = 0; i < 3; i++) {
        prepare();
        g.rate = rates[i];
        g.velocity = ak_vec(3, -5, 0);
        launch(EAST_AND_HOME, ak_vec(-20, 40, 0));
        play(2);
        places[i] = first_shot().position;
        close_range();
    }
    assert_vec_near(places[0], places[2], 0.1); /* of a way that is 40 long */
    assert_vec_near(places[1], places[2], 0.03);
}

enum { ROCKET, DRAG, FRICTION, GRAVITY, WIND, INHERITED, WINDUP, FORCES };

static void add_force(aim_weapon *w, int force) {
    if (force == ROCKET) w->speed = 0, w->thrust = 30, w->top_speed = 25;
    if (force == DRAG) w->speed = 35, w->drag = 0.3;
    if (force == FRICTION) w->speed = 30, w->friction = 4;
    if (force == GRAVITY) w->speed = 30, w->gravity.z = -10;
    if (force == WIND) w->speed = 35, w->drag = 0.3, w->wind = ak_vec(2, -6, 0);
    if (force == INHERITED) w->speed = 5, w->thrust = 20, w->top_speed = 25, w->inherit = 1;
    if (force == INHERITED) r.pose.velocity = ak_vec(0, -6, 0);
    if (force == WINDUP) w->windup = 0.31, w->muzzle = 1;
}

TEST(a_missile_hits_under_every_force_though_it_leaves_the_wrong_way) {
    for (int i = 0; i < FORCES * 6; i++) {
        add_force(prepare(), i / 6);
        g.rate = rates[i % 3];
        g.velocity = ak_vec(0, i % 2 ? 5 : 0, 0);
        launch(AIM("shot:lead(0):rotate(70):home(115)"), ak_vec(40, 0, 0));
        if (!hits()) fail_msg("case %d", i);
        assert_between(g.ending.closest.time, 1, 3.2);
    }
}

TEST(homing_leaves_alone_a_shot_that_is_on_course_even_on_a_high_arc) {
    for (int i = 0; i < FORCES + 1; i++) {
        aim_weapon *w = prepare();
        add_force(w, i == FORCES ? GRAVITY : i);
        if (i == FORCES) w->arc = AIM_ARC_HIGH;
        g.velocity = ak_vec(1, 4, 0);
        aim_shot shot = launch(AIM("shot:lead():home(20)"), ak_vec(40, 0, 0));
        play(w->windup > 0 ? 1.5 : 1);
        assert_vec_near(first_shot().position,
                        aim_shot_position(w, &shot, w->windup > 0 ? 1.5 - w->windup : 1), 1e-4);
        assert_true(hits());
    }
}

TEST(a_missile_does_not_follow_a_jump_into_the_floor) {
    for (int delay = 0; delay < 48; delay += 4) {
        prepare();
        r.world_def.ray_cast = cast_ray;
        g.floor_z = -0.9;
        r.target_def.height = 1.8;
        launch(AIM("shot:lead(0):home(115)"), ak_vec(40, 0, 0));
        for (int n = -delay; stats().in_flight > 0; n++) {
            double t = n / g.rate;
            g.at.z = fmax(8 * t - 10 * t * t, 0);
            tick();
        }
        assert_true(hits());
    }
}

TEST(a_missile_with_bursts_at_aim_bursts_after_its_flight_time_and_its_blast_hurts) {
    aim_weapon *w = prepare();
    w->bursts_at_aim = true;
    w->blast = 8;
    aim_shot shot = launch(AIM("shot:lead():rotate(60):home(115)"), ak_vec(40, 0, 0));
    play(shot.flight_time - 0.05);
    assert_int_equal(g.impacts, 0);
    play(0.1);
    assert_true(hits() && !g.ending.direct);
    assert_near(g.ending.damage, 10 * (1 - (ak_distance(g.impact.position, g.at) - 0.5) / 8), 1e-9);
}

TEST(a_thin_wall_stops_a_missile_even_between_two_ticks_for_one_ray_a_tick) {
    prepare()->speed = 32;
    r.world_def.ray_cast = cast_ray;
    g.rate = 64;
    launch(AIM("shot:lead():home(115)"), ak_vec(40, 0, 0));
    g.wall_x = 16;
    g.rays = 0;
    assert_false(hits());
    assert_int_equal(g.ending.stopped_by, AIM_BY_WALL);
    assert_vec_near(g.impact.position, ak_vec(16, 0, 0), 1e-9);
    assert_between(g.rays, 1, 34);
}

TEST(a_bystander_stops_a_missile_on_its_arc) {
    prepare();
    open_range(AIM("shot:heading(0):curve(90)"), ak_vec(-40, 0, 0));
    r.target_def.coast = 10;
    aim_target other = aim_target_create(r.world, &r.target_def);
    aim_target_observe(r.world, other, ak_vec(40 / PI, 40 / PI, 0));
    rig_fire(&r);
    assert_false(hits());
    assert_true(g.impact.direct && g.impact.target.id == other.id);
}

TEST(under_host_referees_a_missile_steers_and_is_incoming_until_it_is_reported) {
    prepare();
    r.shooter_def.host_referees = true;
    aim_shot shot =
        launch(AIM("print(shot.target.incoming) shot:heading(0):home(115)"), ak_vec(0, 8, 0));
    while (ak_distance(first_shot().position, g.at) > 0.5) tick();
    assert_string_equal(rig_says(&r), "10.0");
    assert_int_equal(aim_shot_report(r.world, shot.id, AIM_HIT, 0), AIM_OK);
    play(10.1);
    assert_true(g.air.projectile_count == 0 && stats().hits == 1 && stats().misses == 0);
    close_range();
}

TEST(a_missile_whose_target_has_left_flies_straight_on) {
    prepare();
    launch(EAST_AND_HOME, ak_vec(0, 40, 0));
    play(0.3);
    aim_vec3 velocity = first_shot().velocity;
    aim_target_leave(r.world, r.target);
    play(0.5);
    assert_vec_near(first_shot().velocity, velocity, 1e-9);
    assert_int_equal(g.endings[AIM_VOID], 1);
    close_range();
}

/* ---- Curves ---- */

TEST(a_curve_goes_left_round_a_circle_whose_radius_is_speed_over_rate) {
    const aim_vec3 ups[] = {{0, 0, 1}, {0, 1, 0}, {0, 1, 0}};
    const aim_vec3 lefts[] = {{0, 1, 0}, {0, 0, -1}, {0, 1, 0}};
    for (int i = 0; i < 9; i++) {
        prepare();
        g.rate = rates[i % 3];
        r.world_def.up = ups[i / 3];
        r.world_def.side_on = i / 3 == 2;
        launch(AIM("shot:lead():curve(90)"), ak_vec(100, 0, 0));
        double radius = 20 / (PI / 2);
        for (int quarter = 1; quarter <= 4; quarter++) {
            play(1);
            aim_vec3 ahead = {radius * sin(quarter * PI / 2), 0, 0};
            assert_vec_near(first_shot().position,
                            ak_along(ahead, lefts[i / 3], radius * (1 - cos(quarter * PI / 2))),
                            0.01);
        }
        assert_false(hits());
        assert_near(g.ending.gap, (hypot(100, radius) - radius) / 0.5 - 1, 0.05);
    }
}

TEST(a_curve_changes_neither_the_speed_nor_the_height_that_forces_give) {
    for (int force = ROCKET; force <= GRAVITY; force++) {
        aim_weapon *w = prepare();
        add_force(w, force);
        aim_shot shot = launch(AIM("shot:lead():curve(-45)"), ak_vec(60, 0, 0));
        play(2);
        aim_vec3 plain = aim_shot_position(w, &shot, 2);
        double speed = ak_distance(aim_shot_position(w, &shot, 2 + 1e-6), plain) / 1e-6;
        assert_near(ak_length(first_shot().velocity), speed, 1e-3);
        assert_near(first_shot().position.z, plain.z, 1e-3);
        assert_near(bearing_of(first_shot().velocity), -90, 0.02);
        close_range();
    }
}

/* ---- Splits ---- */

TEST(a_shot_splits_at_its_time_and_place_into_a_volley_with_its_tag_and_armed_weapon) {
    for (int i = 0; i < 3; i++) {
        aim_weapon *w = prepare();
        w->muzzle = 1;
        g.rate = rates[i];
        aim_shot shell = launch(
            SCRIPT("function B:arm(weapon) if weapon.tag == 'petal' then weapon.speed = 7 end end\n"
                   "function B:aim(shot) if shot.tag then print(shot.from.x) shot:ring()\n"
                   "else shot:lead():split(0.51, 8, 'petal') end end"),
            ak_vec(30, 0, 0));
        assert_int_equal(shell.kind, AIM_SHOT_SPLITS);
        while (g.splits == 0) tick();
        assert_between(r.now - 0.5, 0.51, 0.51 + 1 / g.rate);
        assert_near(strtod(r.printed, NULL), 11.2, 1e-9);
        assert_true(g.splits == 8 && g.air.projectile_count == 8 && g.impacts == 1);
        assert_true(g.impact.id == shell.id && !g.impact.target.id && g.endings[AIM_VOID] == 1);
        for (int n = 0; n < 8; n++) {
            const aim_split *s = &g.air.splits[n];
            assert_true(s->parent == shell.id && s->shot.id == g.air.projectiles[n].id);
            assert_string_equal(s->shot.tag, "petal");
            assert_vec_near(s->shot.origin, ak_vec(11.2, 0, 0), 1e-9);
            assert_vec_near(s->shot.velocity, ak_vec(7 * cos(n * PI / 4), 7 * sin(n * PI / 4), 0),
                            1e-9);
        }
        play(10.1);
        assert_true(stats().hits == 1 && stats().misses == 7 && stats().in_flight == 0);
        close_range();
    }
}

TEST(a_shot_that_is_stopped_first_does_not_split) {
    prepare();
    launch(FIREWORK, ak_vec(5, 0, 0));
    play(1);
    assert_true(g.splits == 0 && hits());
}

TEST(a_piece_that_is_hitscan_lands_in_the_call_that_makes_it) {
    prepare();
    launch(
        SCRIPT("function B:arm(weapon) if weapon.tag == 'ray' then weapon.hitscan = true end end\n"
               "function B:aim(shot) if not shot.tag then shot:split(0.5, 1, 'ray') end end"),
        ak_vec(30, 0, 0));
    while (g.splits == 0) tick();
    assert_true(g.air.projectile_count == 0 && stats().hits == 1);
    close_range();
}

TEST(the_draws_of_a_split_are_keyed_by_its_parent_and_not_by_later_volleys) {
    double bearings[2][2];
    for (int busy = 0; busy < 2; busy++) {
        prepare();
        launch(AIM("if shot.tag then shot:spread(40) else shot:split(0.5, 2, 'piece') end"),
               ak_vec(30, 0, 0));
        play(0.2);
        if (busy) rig_fire(&r);
        while (g.splits == 0) tick();
        for (int n = 0; n < 2; n++) bearings[busy][n] = bearing_of(g.air.splits[n].shot.velocity);
        while (busy && g.splits == 2) tick();
        if (busy) assert_true(bearing_of(g.air.splits[0].shot.velocity) != bearings[0][0]);
        close_range();
    }
    assert_memory_equal(bearings[0], bearings[1], sizeof *bearings);
    assert_true(bearings[0][0] != bearings[0][1]);
}

TEST(with_its_shooter_or_its_target_gone_a_shot_only_ends) {
    for (int gone = 0; gone < 3; gone++) {
        prepare();
        launch(FIREWORK, ak_vec(30, 0, 0));
        if (gone == 0) aim_shooter_destroy(r.world, r.shooter);
        if (gone == 1) aim_target_destroy(r.world, r.target);
        if (gone == 2) aim_target_leave(r.world, r.target);
        aim_world_tick(r.world, r.now + 0.6);
        fly();
        assert_true(g.splits == 0 && g.air.projectile_count == 0 && g.endings[AIM_VOID] == 1);
        assert_vec_near(g.impact.position, ak_vec(10.2, 0, 0), 1e-9);
        close_range();
    }
}

TEST(a_script_that_is_reloaded_in_mid_air_aims_the_pieces) {
    prepare();
    launch(FIREWORK, ak_vec(30, 0, 0));
    assert_int_equal(rig_replace(&r, AIM("shot:heading(90)")), AIM_OK);
    while (g.splits == 0) tick();
    assert_vec_near(g.air.splits[0].shot.velocity, ak_vec(0, 20, 0), 1e-9);
    close_range();
}

TEST(a_bullet_slows_stops_and_aims_again) {
    for (int curves = 0; curves < 2; curves++) {
        prepare()->friction = 20;
        char script[400];
        snprintf(
            script, sizeof script,
            SCRIPT(
                "function B:arm(weapon) if weapon.tag == 'again' then weapon.friction = 0 end end\n"
                "function B:aim(shot) if shot.tag then shot:lead()\n"
                "else shot:heading(90):curve(%d):split(1.5, 1, 'again') end end"),
            curves);
        g.velocity = ak_vec(0, -4, 0);
        launch(script, ak_vec(30, 0, 0));
        play(1.2);
        assert_vec_near(first_shot().position, ak_vec(0, 10, 0), curves ? 0.1 : 1e-9);
        assert_vec_near(first_shot().velocity, ak_vec(0, 0, 0), 1e-9);
        assert_true(hits() && g.splits == 1);
    }
}

TEST(a_fifth_generation_is_an_error_with_its_file_and_line) {
    prepare();
    launch(AIM("shot:ring():split(0.1, 2)"), ak_vec(100, 0, 0));
    play(2);
    assert_int_equal(g.splits, 2 + 4 + 8);
    assert_contains(rig_error(&r), "test.lua:2: shot:split: this shot is already of generation 4");
    rig_close(&r);
}

TEST(too_many_pieces_are_an_error_with_its_file_and_line) {
    prepare();
    launch(AIM("shot:split(0.1, 200)"), ak_vec(100, 0, 0));
    play(0.5);
    assert_int_equal(g.splits, 200);
    assert_contains(rig_error(&r), "test.lua:2: shot:split: one volley would become 40000 shots");
    rig_replace(&r, AIM("shot:split(0.1, 1025)"));
    assert_int_equal(rig_fire(&r).status, AIM_SCRIPT_ERROR);
    assert_contains(rig_error(&r), "test.lua:2: shot:split: pellets");
    rig_close(&r);
}

TEST(one_call_aims_a_bounded_number_of_pieces_and_the_air_has_a_limit) {
    prepare();
    open_range(AIM("if not shot.tag then shot:split(0, 1024, 'piece') end"), ak_vec(100, 0, 0));
    for (int i = 0; i < 140; i++) rig_fire(&r);
    while (g.endings[AIM_VOID] < 140) {
        tick();
        assert_between(g.air.split_count, 0, 16384);
    }
    assert_between(g.air.projectile_count, 131072 - 1024, 131072);
    assert_int_equal(r.warnings, 1);
    assert_contains(r.warning, "131072 shots in the air");
    rig_close(&r);
}

/* ---- What every kind must do ---- */

TEST(without_flies_shots_the_shot_is_plain_and_there_is_one_warning) {
    static const char *const scripts[] = {AIM("shot:lead():home(90)"), AIM("shot:lead():curve(90)"),
                                          AIM("shot:lead():split(0.2, 4)")};
    for (int i = 0; i < 3; i++) {
        prepare();
        r.world_def.flies_shots = false;
        assert_int_equal(launch(scripts[i], ak_vec(30, 0, 0)).kind, 0);
        rig_fire(&r);
        play(2);
        assert_true(stats().hits == 2 && r.warnings == 1);
        assert_contains(r.warning, "test.lua:2:");
        assert_contains(r.warning, "flies_shots");
        rig_close(&r);
    }
}

TEST(accuracy_holds_its_rate_for_missiles_for_pieces_and_for_shots_that_split_late) {
    static const char *const scripts[] = {
        AIM("shot:lead():rotate(50):home(180):accuracy(0.4)"),
        AIM("if shot.tag then shot:lead():accuracy(0.4) else shot:lead():split(0.3, 1, 'piece') "
            "end"),
        AIM("if shot.tag then shot:hold() else shot:lead():accuracy(0.4):split(2, 1, 'piece') "
            "end")};
    for (int i = 0; i < 3; i++) {
        prepare()->lifetime = 3;
        g.rate = 20;
        g.velocity = ak_vec(0, 0.05, 0);
        open_range(scripts[i], ak_vec(30, 0, 0));
        for (int n = 0; n < 200; n++) {
            rig_fire(&r);
            play(0.5);
        }
        assert_true(hits());
        assert_near(g.endings[AIM_HIT], 80, 8);
    }
}

TEST(only_a_shot_that_is_meant_to_hit_is_incoming_and_ended_hears_of_all_but_a_parent) {
    static const struct {
        const char *verbs, *incoming, *ended;
    } cases[] = {{"rotate(80):home(115)", "10.0", "true nil"},
                 {"miss(2):home(115)", "0.0", "false nil"},
                 {"curve(30)", "0.0", "false nil"},
                 {"split(0.5, 1, 'piece')", "0.0", "true piece"},
                 {"split(5, 1, 'piece')", "10.0", "true nil"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char script[400];
        snprintf(
            script, sizeof script,
            SCRIPT("function B:aim(shot) print(shot.target.incoming) shot:lead()\n"
                   "if shot.total > 1 then shot:hold() elseif not shot.tag then shot:%s end end\n"
                   "function B:ended(o) assert(not self.heard) self.heard = true\n"
                   "print(tostring(o.hit) .. ' ' .. tostring(o.tag)) end"),
            cases[i].verbs);
        for (int asks = 0; asks < 2; asks++) {
            prepare();
            launch(script, ak_vec(30, 0, 0));
            if (asks) assert_string_equal(rig_says(&r), cases[i].incoming);
            play(10.1);
            if (!asks) assert_string_equal(r.printed, cases[i].ended);
            assert_string_equal(rig_says(&r), "0.0");
            close_range();
        }
    }
}

#define EVERY_KIND                                                                                 \
    AIM("if shot.tag == 'seeker' then shot:ring():spread(9):home(115, 0.5)\n"                      \
        "elseif shot.tag then shot:fan(90):curve(40):split(0.4, 3, 'seeker')\n"                    \
        "else shot:lead():rotate(40):home(30):split(0.51, 3, 'petal') end")

/* Plays a family of shots, does something before each tick, and keeps the last nine. */
static void play_family(int force, void (*meddle)(void), aim_vec3 places[9]) {
    add_force(prepare(), force);
    r.world_def.ray_cast = cast_ray;
    g.velocity = ak_vec(1, 4, 0);
    launch(EVERY_KIND, ak_vec(70, 0, 0));
    for (int i = 0; i < 100; i++) {
        if (meddle) meddle();
        tick();
    }
    assert_int_equal(g.air.projectile_count, 9);
    for (int n = 0; n < 9; n++) places[n] = ak_sub(g.air.projectiles[n].position, g.at);
    close_range();
}

static void restore(void) {
    rig_save_and_restore(&r);
}

static void shift(void) {
    assert_int_equal(aim_world_shift(r.world, ak_vec(8, -16, 0)), AIM_OK);
    g.at = ak_add(g.at, ak_vec(8, -16, 0));
}

TEST(shots_go_on_bit_for_bit_after_a_restore_and_as_before_after_a_shift) {
    for (int force = 0; force < FORCES; force++) {
        aim_vec3 plain[9], restored[9], shifted[9];
        play_family(force, NULL, plain);
        play_family(force, restore, restored);
        play_family(force, shift, shifted);
        assert_memory_equal(plain, restored, sizeof plain);
        for (int n = 0; n < 9; n++) assert_vec_near(shifted[n], plain[n], 1e-5);
    }
}

TEST(every_shot_ends_once_whichever_allocation_fails) {
    for (size_t n = 1, made = 1; n <= made; n++) {
        prepare()->lifetime = 2;
        g.rate = 20;
        open_range(EVERY_KIND, ak_vec(70, 0, 0));
        rig_fire(&r);
        size_t before = r.allocations;
        r.fail_from = before + n;
        r.fail_count = 1 + n % 3;
        play(4);
        made = r.allocations - before;
        assert_true(g.air.projectile_count == 0 && stats().in_flight == 0);
        assert_int_equal(g.endings[AIM_HIT] + g.endings[AIM_MISS] + g.endings[AIM_VOID],
                         1 + g.splits);
        assert_int_equal(g.impacts, 1 + g.splits);
        rig_close(&r);
    }
}

static int act_for(double seconds) {
    int shots = 0;
    for (int n = 0; n < seconds * g.rate; n++) {
        tick();
        aim_action action = aim_shooter_act(r.world, r.shooter, r.pose);
        shots += action.count + (action.beam != NULL);
    }
    return shots;
}

TEST(a_turret_with_every_kind_of_gun_fights_on_once_memory_is_back) {
    for (size_t n = 1, made = 1; n <= made; n++) {
        prepare()->lifetime = 2;
        g.rate = 10;
        g.at = ak_vec(30, 10, 0);
        rig_open_file(&r, "tests/support/guns.lua");
        size_t before = r.allocations;
        r.fail_from = before + n;
        r.fail_count = 2;
        act_for(4);
        made = r.allocations - before;
        r.fail_from = 0;
        aim_shooter_set_behaviour(r.world, r.shooter, r.behaviour);
        assert_true(act_for(2) > 0);
        rig_close(&r);
    }
}

TEST(a_warm_world_steers_and_splits_without_allocating) {
    prepare()->lifetime = 2;
    open_range(EVERY_KIND, ak_vec(70, 0, 0));
    size_t warm = 0;
    for (int n = 0; n < 80; n++) {
        if (n == 40) warm = r.allocations;
        rig_fire(&r);
        play(0.25);
    }
    assert_int_equal(r.allocations, warm);
    close_range();
}

TEST(wild_arguments_give_no_nan_and_a_save_that_opens) {
    static const char *const sizes[] = {"0", "1e-300", "1e-9", "1", "1e9", "1e30", "-1e30", "0/0"};
    uint64_t seed = 2;
    for (int i = 0; i < 400; i++) {
        const char *s[5];
        for (int n = 0; n < 5; n++)
            s[n] = sizes[(int)uniform(&seed, 0, n == 1 || n == 2 || i % 9 == 0 ? 8 : 6)];
        char script[400];
        snprintf(script, sizeof script,
                 AIM("shot:lead():home(%s, %s):curve(%s):arrive(%s + 1e-300):fan(1e30)\n"
                     "if not shot.tag then shot:split(%s, 2, 'piece') end"),
                 s[0], s[1], s[2], s[3], s[4]);
        add_force(prepare(), i % FORCES);
        g.rate = i % 5 ? 10 : 0.2;
        g.velocity = ak_vec(0, 3, 0);
        open_range(script, ak_vec(i % 11 ? 30 : 0, 0, 0));
        tick();
        rig_fire(&r);
        for (int n = 0; n < 12; n++) {
            tick();
            if (n % 4 == 1) restore();
        }
        assert_true(isfinite(g.ending.gap + g.ending.closest.time + g.ending.closest.distance));
        rig_close(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missile_hits_a_still_target_8_to_its_side_in_any_units),
        cmocka_unit_test(
            a_missile_gets_to_a_still_target_anywhere_by_its_second_pass_and_turns_no_faster_than_its_rate),
        cmocka_unit_test(a_missile_that_cannot_turn_enough_still_bends_toward_its_target),
        cmocka_unit_test(a_missile_hits_a_straight_runner_and_is_out_turned_by_a_late_cut),
        cmocka_unit_test(the_fraction_is_the_share_of_the_lead_that_a_missile_steers_for),
        cmocka_unit_test(a_missile_takes_the_same_path_at_20_60_and_240_hertz),
        cmocka_unit_test(a_missile_hits_under_every_force_though_it_leaves_the_wrong_way),
        cmocka_unit_test(homing_leaves_alone_a_shot_that_is_on_course_even_on_a_high_arc),
        cmocka_unit_test(a_missile_does_not_follow_a_jump_into_the_floor),
        cmocka_unit_test(
            a_missile_with_bursts_at_aim_bursts_after_its_flight_time_and_its_blast_hurts),
        cmocka_unit_test(a_thin_wall_stops_a_missile_even_between_two_ticks_for_one_ray_a_tick),
        cmocka_unit_test(a_bystander_stops_a_missile_on_its_arc),
        cmocka_unit_test(under_host_referees_a_missile_steers_and_is_incoming_until_it_is_reported),
        cmocka_unit_test(a_missile_whose_target_has_left_flies_straight_on),
        cmocka_unit_test(a_curve_goes_left_round_a_circle_whose_radius_is_speed_over_rate),
        cmocka_unit_test(a_curve_changes_neither_the_speed_nor_the_height_that_forces_give),
        cmocka_unit_test(
            a_shot_splits_at_its_time_and_place_into_a_volley_with_its_tag_and_armed_weapon),
        cmocka_unit_test(a_shot_that_is_stopped_first_does_not_split),
        cmocka_unit_test(a_piece_that_is_hitscan_lands_in_the_call_that_makes_it),
        cmocka_unit_test(the_draws_of_a_split_are_keyed_by_its_parent_and_not_by_later_volleys),
        cmocka_unit_test(with_its_shooter_or_its_target_gone_a_shot_only_ends),
        cmocka_unit_test(a_script_that_is_reloaded_in_mid_air_aims_the_pieces),
        cmocka_unit_test(a_bullet_slows_stops_and_aims_again),
        cmocka_unit_test(a_fifth_generation_is_an_error_with_its_file_and_line),
        cmocka_unit_test(too_many_pieces_are_an_error_with_its_file_and_line),
        cmocka_unit_test(one_call_aims_a_bounded_number_of_pieces_and_the_air_has_a_limit),
        cmocka_unit_test(without_flies_shots_the_shot_is_plain_and_there_is_one_warning),
        cmocka_unit_test(
            accuracy_holds_its_rate_for_missiles_for_pieces_and_for_shots_that_split_late),
        cmocka_unit_test(
            only_a_shot_that_is_meant_to_hit_is_incoming_and_ended_hears_of_all_but_a_parent),
        cmocka_unit_test(shots_go_on_bit_for_bit_after_a_restore_and_as_before_after_a_shift),
        cmocka_unit_test(every_shot_ends_once_whichever_allocation_fails),
        cmocka_unit_test(a_turret_with_every_kind_of_gun_fights_on_once_memory_is_back),
        cmocka_unit_test(a_warm_world_steers_and_splits_without_allocating),
        cmocka_unit_test(wild_arguments_give_no_nan_and_a_save_that_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
