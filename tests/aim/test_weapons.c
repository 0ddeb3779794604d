/* Drag, friction and offset barrels through a world, and the verbs that change a shot's weapon. */
#include "support/game.h"
#include "support/random_defs.h"

static double pitch_of(aim_shot shot) {
    return asin(shot.direction.z) * 180 / PI;
}

static aim_shot fire_at(rig *r, const char *source, aim_motion motion) {
    rig_open(r, source);
    rig_approach(r, motion);
    return rig_fire(r);
}

TEST(a_shot_that_keeps_99_percent_each_step_is_thrown_at_14_54_degrees) {
    rig r;
    rig_init(&r);
    aim_weapon *w = &r.shooter_def.weapon;
    w->speed = 120, w->gravity.z = -20, w->drag = 0.2;
    w->integrator = AIM_EXPLICIT_EULER, w->step = 0.05;
    assert_near(pitch_of(fire_at(&r, AIM("shot:lead()"), moving(250, 0, 0, 0, 0))), 14.54, 0.01);
    rig_close(&r);
}

TEST(a_barrel_beside_its_pivot_is_turned_to_13_31_degrees) {
    static const char *const sources[] = {AIM("shot:lead()"),
                                          AIM("shot:muzzle(-3):lead():muzzle(1, 0)")};
    for (int i = 0; i < 2; i++) {
        rig r;
        rig_init(&r);
        r.shooter_def.weapon.speed = 40;
        r.shooter_def.weapon.muzzle_left = i == 0 ? -2 : 0;
        aim_shot shot = fire_at(&r, sources[i], moving(15, 0, 0, 4, 0));
        assert_near(bearing_of(shot.direction), 13.31, 0.005);
        assert_near(bearing_of(shot.origin), 13.31 - 90, 0.005);
        rig_follow(&r, moving(15, 0, 0, 4, 0), 1);
        assert_int_equal(aim_shooter_stats(r.world, r.shooter).hits, 1);
        rig_close(&r);
    }
}

static double wall_10_high_at_30(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user;
    if ((from.x < 30) == (to.x < 30)) return 1;
    double share = (30 - from.x) / (to.x - from.x);
    return ak_lerp(from, to, share).z < 10 ? share : 1;
}

TEST(the_clear_arc_is_the_low_one_unless_a_wall_blocks_it) {
    static const struct {
        const char *source;
        double x, pitch;
    } rows[] = {{AIM("shot:lead():arc('clear')"), 60, 78.99},
                {AIM("shot:arc('clear')"), 60, 78.99},
                {AIM("shot:lead():arc('clear')"), -60, 11.01},
                {AIM("shot:lead():arc('high')"), -60, 78.99},
                {AIM("shot:lead():arc('low')"), 60, 11.01},
                {AIM("shot:lead() if shot.blocked then shot:arc('high') end"), 60, 78.99}};
    /* Each row is tried with a low-arc weapon and a high-arc weapon. The last row is tried only
     * with the low, since a high arc is never blocked. */
    for (size_t i = 0; i < 2 * sizeof rows / sizeof *rows - 1; i++) {
        rig r;
        rig_init(&r);
        r.world_def.ray_cast = wall_10_high_at_30;
        r.shooter_def.weapon.speed = 40;
        r.shooter_def.weapon.gravity.z = -10;
        r.shooter_def.weapon.arc = i % 2 ? AIM_ARC_HIGH : AIM_ARC_LOW;
        aim_shot shot = fire_at(&r, rows[i / 2].source, moving(rows[i / 2].x, 0, 0, 0, 0));
        assert_near(pitch_of(shot), rows[i / 2].pitch, 0.005);
        rig_close(&r);
    }
}

TEST(a_scaled_speed_is_led_for_and_lasts_one_shot) {
    rig r;
    rig_init(&r);
    r.shooter_def.weapon.speed = 50;
    aim_shot shot = fire_at(&r,
                            AIM("if shot.index == 1 then shot:scale_speed(0.5) end\n"
                                "shot:lead() print(shot.flight_time < 1.001, shot.weapon.speed)"),
                            moving(24, 0, 0, 7, 0));
    assert_vec_near(shot.velocity, ak_vec(24, 7, 0), 1e-6);
    assert_string_equal(r.printed, "true\t50.0");
    assert_near(rig_fire(&r).speed, 50, 0);
    rig_close(&r);
}

TEST(a_walker_who_keeps_pausing_is_hit_through_smoothing) {
    rig r;
    rig_init(&r);
    r.target_def.radius = 0.8;
    rig_open(&r, AIM("shot:smooth(0.5):lead()"));
    double y = 0;
    for (int tick = 0; tick < 1500; tick++) {
        y += tick % 30 < 6 ? 0 : 5.0 / 60;
        rig_see(&r, tick / 60.0, ak_vec(40, y, 0));
        r.pose.position.y = y;
        if (tick >= 120 && tick % 13 == 0 && aim_shooter_stats(r.world, r.shooter).fired < 85)
            rig_fire(&r);
    }
    assert_between((double)aim_shooter_stats(r.world, r.shooter).hits, 80, 85);
    rig_close(&r);
}

TEST(a_barrel_that_runs_through_the_body_hits_it) {
    for (int hitscan = 0; hitscan < 2; hitscan++) {
        rig r;
        rig_init(&r);
        r.target_def.radius = 14;
        r.shooter_def.weapon.muzzle = 40;
        r.shooter_def.weapon.hitscan = hitscan;
        r.shooter_def.weapon.speed = hitscan ? 0 : 500;
        fire_at(&r, AIM("shot:lead()"), moving(20, 0, 0, 0, 0));
        rig_follow(&r, moving(20, 0, 0, 0, 0), 0.1);
        assert_int_equal(aim_shooter_stats(r.world, r.shooter).hits, 1);
        rig_close(&r);
    }
}

TEST(a_shot_that_drag_or_friction_stops_short_is_out_of_range) {
    for (int i = 0; i < 4; i++) {
        aim_problem p = aim_default_problem();
        p.weapon.speed = 20;
        *(i % 2 ? &p.weapon.drag : &p.weapon.friction) = i % 2 ? 0.5 : 5; /* A range of 40. */
        p.target.position.x = i < 2 ? 39.9 : 40.1;
        aim_shot shot = aim_intercept(&p);
        assert_int_equal(shot.status, i < 2 ? AIM_OK : AIM_OUT_OF_RANGE);
        assert_vec_near(shot.direction, ak_vec(1, 0, 0), 1e-12);
    }
}

static double flown_range(const aim_weapon *w, double degrees) {
    aim_vec3 direction = {cos(degrees * PI / 180), 0, sin(degrees * PI / 180)};
    projectile p = spawn((aim_shot){.velocity = ak_scale(direction, w->speed)});
    while (p.position.z >= 0) step_projectile(&p, w, 1e-4);
    return p.position.x;
}

TEST(a_dragged_lob_that_falls_short_takes_its_longest_throw) {
    aim_problem p = aim_default_problem();
    p.weapon.speed = 40, p.weapon.gravity.z = -10, p.weapon.drag = 0.5;
    p.target.position.x = 500;
    aim_shot shot = aim_intercept(&p);
    assert_int_equal(shot.status, AIM_OUT_OF_RANGE);
    assert_true(flown_range(&p.weapon, pitch_of(shot)) >
                flown_range(&p.weapon, pitch_of(shot) + 1));
    assert_true(flown_range(&p.weapon, pitch_of(shot)) >
                flown_range(&p.weapon, pitch_of(shot) - 1));
}

TEST(what_is_not_supported_is_refused_by_name) {
    static const struct {
        aim_weapon weapon;
        const char *names;
    } rows[] = {
        {{.hitscan = true, .drag = 1}, "drag with hitscan"},
        {{.apex = 1, .gravity = {0, 0, -1}, .drag = 1}, "drag with apex"},
        {{.thrust = 1, .top_speed = 2, .drag = 1}, "drag with top_speed"},
        {{.speed = 1, .friction = 1, .drag = 1}, "friction with drag"},
        {{.speed = 1, .friction = 1, .thrust = 1}, "friction with thrust"},
        {{.ground_speed = 1, .friction = 1}, "ground_speed"},
        {{.speed = 1, .friction = 1, .gravity = {0, 0, -1}}, "friction with gravity"},
        {{.speed = 1, .friction = 1, .inherit = 1}, "friction with inherit"},
        {{.speed = 1, .drag = 2, .integrator = AIM_EXPLICIT_EULER, .step = 0.5}, "weapon.step"},
        {{.speed = 1, .drag = -1}, "weapon.drag"},
        {{.speed = 1, .wind = {NAN, 0, 0}}, "weapon.wind"},
        {{.speed = 1, .muzzle_up = INFINITY}, "weapon.muzzle_up"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        assert_contains(aim_weapon_error(&rows[i].weapon), rows[i].names);
}

/* Fires a random weapon at a turning body, and flies the shot. Returns the pass in radii, or -1 if
 * the shot's status promises nothing. */
static double any_pass(uint64_t *dice, const char *source, double max_speed) {
    rig r;
    rig_init(&r);
    aim_weapon *w = &r.shooter_def.weapon;
    *w = random_weapon(dice);
    w->integrator = AIM_EXACT;
    r.target_def.max_speed = max_speed;
    r.target_def.height = chance(dice, 0.5) ? 7 : 0;
    r.pose = random_pose(dice);
    r.pose.position.z *= 4;
    aim_motion motion =
        moving(30, 0, uniform(dice, -4, 4), uniform(dice, -4, 4), uniform(dice, -1, 1));
    aim_shot shot = fire_at(&r, source, motion);
    rig_close(&r);
    if (shot.status != AIM_OK) return -1;
    double half = r.target_def.height > 0 ? 2.5 : 0;
    return flown_pass(w, shot, motion, half, 3 * shot.flight_time) / (1 + w->radius);
}

TEST(each_verb_keeps_its_word_with_every_weapon_at_balls_and_capsules) {
    static const struct {
        const char *source;
        double least, most;
    } rows[] = {{AIM("shot:lead()"), 0, 1.001},
                {AIM("shot:lead():scale_speed(0.8):muzzle(0.5, -0.5):arc('high')"), 0, 1.001},
                {AIM("shot:miss(1)"), 1.99, INFINITY},
                {AIM("shot:miss(1, 'behind'):muzzle(-1, 1):scale_speed(1.2)"), 1.99, INFINITY},
                {AIM("shot:spare(90)"), 1, INFINITY}};
    uint64_t dice = 11;
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        int promised = 0, exact = 0;
        for (int n = 0; n < 120; n++) {
            double pass = any_pass(&dice, rows[i].source, 6);
            if (pass < 0) continue;
            assert_between(pass, rows[i].least, rows[i].most);
            promised++;
            exact += pass < rows[i].least + 0.03;
        }
        assert_true(promised > 60);
        if (i < 4) assert_true(exact > 0.9 * promised); /* The others are at the edge of reach. */
    }
}

TEST(side_on_a_barrel_to_the_left_is_above_the_aim_whichever_way_it_faces) {
    for (int i = 0; i < 8; i++) {
        rig r;
        rig_init(&r);
        double up = i & 1 ? 1 : -1, x = i & 2 ? 30 : -30;
        r.world_def.up = ak_vec(0, up, 0);
        r.world_def.side_on = true;
        r.shooter_def.weapon.muzzle_left = i & 4 ? 2 : 0;
        aim_shot shot = fire_at(&r, i & 4 ? AIM("shot:lead()") : AIM("shot:lead():muzzle(2)"),
                                moving(x, 0, 0, 0, 0));
        /* The line of fire is the tangent from the target to a circle of radius 2. */
        assert_vec_near(shot.origin, ak_vec(4 / x, up * 2 * sqrt(1 - 4 / (x * x)), 0), 1e-9);
        assert_near(shot.direction.z, 0, 1e-12);
        rig_close(&r);
    }
}

TEST(side_on_a_positive_turn_is_from_x_toward_y) {
    for (int up = -1; up <= 1; up += 2) {
        rig r;
        rig_init(&r);
        r.world_def.up = ak_vec(0, up, 0);
        r.world_def.side_on = true;
        aim_shot shot = fire_at(&r, AIM("shot:rotate(10)"), moving(30, 0, 0, 0, 0));
        assert_near(bearing_of(shot.direction), 10, 1e-9);
        rig_close(&r);
    }
}

static double wall_at_30(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user;
    return (from.x < 30) == (to.x < 30) ? 1 : (30 - from.x) / (to.x - from.x);
}

/* At a speed of 40 under a gravity of 10, the two arcs to a point 60 away take 1.5 and 7.9 s. */
TEST(a_clear_arc_that_cannot_be_had_is_still_fired) {
    static const struct {
        double (*ray_cast)(void *user, aim_vec3 from, aim_vec3 to);
        double lifetime, pitch;
        const char *blocked;
    } rows[] = {{wall_at_30, 60, 78.99, "true"},
                {wall_10_high_at_30, 4, 11.01, "true"},
                {NULL, 60, 11.01, "false"}};
    for (int i = 0; i < 3; i++) {
        rig r;
        rig_init(&r);
        r.world_def.ray_cast = rows[i].ray_cast;
        aim_weapon *w = &r.shooter_def.weapon;
        w->speed = 40, w->gravity.z = -10, w->lifetime = rows[i].lifetime;
        aim_shot shot = fire_at(&r, AIM("shot:lead():arc('clear') print(shot.blocked)"),
                                moving(60, 0, 0, 0, 0));
        assert_near(pitch_of(shot), rows[i].pitch, 0.01);
        assert_int_equal(shot.status, AIM_OK);
        assert_string_equal(r.printed, rows[i].blocked);
        rig_close(&r);
    }
}

TEST(wind_without_drag_and_a_height_within_the_ball_are_warned_of) {
    static const struct {
        double drag, height;
        const char *warning;
    } rows[] = {{0, 0, "wind"}, {0.1, 1.9, "height"}, {0.1, 2, NULL}};
    for (int i = 0; i < 3; i++) {
        rig r;
        rig_init(&r);
        r.shooter_def.weapon.wind.x = 3;
        r.shooter_def.weapon.drag = rows[i].drag;
        r.target_def.height = rows[i].height;
        rig_open(&r, AIM("shot:lead()"));
        assert_int_equal(r.warnings, rows[i].warning != NULL);
        if (rows[i].warning) assert_contains(r.warning, rows[i].warning);
        rig_close(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_that_keeps_99_percent_each_step_is_thrown_at_14_54_degrees),
        cmocka_unit_test(a_barrel_beside_its_pivot_is_turned_to_13_31_degrees),
        cmocka_unit_test(the_clear_arc_is_the_low_one_unless_a_wall_blocks_it),
        cmocka_unit_test(a_scaled_speed_is_led_for_and_lasts_one_shot),
        cmocka_unit_test(a_walker_who_keeps_pausing_is_hit_through_smoothing),
        cmocka_unit_test(a_barrel_that_runs_through_the_body_hits_it),
        cmocka_unit_test(a_shot_that_drag_or_friction_stops_short_is_out_of_range),
        cmocka_unit_test(a_dragged_lob_that_falls_short_takes_its_longest_throw),
        cmocka_unit_test(what_is_not_supported_is_refused_by_name),
        cmocka_unit_test(each_verb_keeps_its_word_with_every_weapon_at_balls_and_capsules),
        cmocka_unit_test(side_on_a_barrel_to_the_left_is_above_the_aim_whichever_way_it_faces),
        cmocka_unit_test(side_on_a_positive_turn_is_from_x_toward_y),
        cmocka_unit_test(a_clear_arc_that_cannot_be_had_is_still_fired),
        cmocka_unit_test(wind_without_drag_and_a_height_within_the_ball_are_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
