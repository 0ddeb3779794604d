/* A shooter that moves, with a shot that inherits its velocity: what the verbs do in dock, they do
 * on a ship. */
#include "aim/lead.h"
#include "support/rig.h"

/* A shooter at the origin of a deck, and a target that walks on that deck. */
typedef struct voyage {
    aim_weapon weapon;
    aim_vec3 ship; /* The deck's velocity. */
    aim_vec3 place, walk;
    bool side_on;
} voyage;

/* They are 12 apart, with shots at 20 and a walk of 1. */
static voyage voyage_at(aim_vec3 ship) {
    voyage v = {aim_default_weapon(), ship, .place = {12, 0, 0}, .walk = {0, 1, 0}};
    v.weapon.speed = 20;
    v.weapon.inherit = 1;
    return v;
}

static aim_motion passenger_of(const voyage *v) {
    return (aim_motion){v->place, ak_add(v->ship, v->walk), .axis = {0, 0, 1}};
}

static void open_voyage(rig *r, const voyage *v, const char *source) {
    rig_init(r);
    r->shooter_def.weapon = v->weapon;
    r->target_def.radius = 0.5;
    r->world_def.side_on = v->side_on;
    if (v->side_on) r->world_def.up = ak_vec(0, 1, 0);
    r->target_def.flies = v->side_on;
    rig_open(r, source);
    r->pose.velocity = v->ship;
}

static aim_shot shot_on(const voyage *v, const char *source, aim_explanation *explanation) {
    rig r;
    open_voyage(&r, v, source);
    rig_approach(&r, passenger_of(v));
    r.pose.explain = explanation;
    aim_shot shot = rig_fire(&r);
    if (rig_error(&r)) fail_msg("%s", rig_error(&r));
    rig_close(&r);
    return shot;
}

static double pass_on(const voyage *v, const char *source) {
    return closest_pass(&v->weapon, shot_on(v, source, NULL), passenger_of(v), 3);
}

TEST(a_short_lead_on_a_ship_scales_the_walk_alone) {
    /* The full lead takes 12 / sqrt(399) seconds, and the aim is 0.8 of that along the walk. */
    double aside = 0.8 * 12 / sqrt(399), range = hypot(12, aside);
    aim_vec3 closing = {20 * 12 / range, 20 * aside / range - 1, 0};
    double pass = 12 * fabs(closing.y) / ak_length(closing);
    assert_near(pass, 0.12, 0.001);
    for (int n = 0; n < 8; n++) {
        voyage v = voyage_at(ak_vec(30 * cos(n * PI / 4), 30 * sin(n * PI / 4), 0));
        assert_near(pass_on(&v, AIM("shot:lead(0.8)")), pass, 1e-4);
    }
}

static aim_weapon random_weapon(uint64_t *seed, aim_vec3 down, int kind) {
    aim_weapon w = aim_default_weapon();
    w.inherit = 1;
    w.windup = uniform(seed, 0, 1) < 0.5 ? 0 : uniform(seed, 0.1, 0.6);
    if (kind < 5) w.speed = uniform(seed, 18, 40);
    if (kind == 1) w.thrust = 10;
    if (kind == 4) w.speed = 7; /* Most targets are out of this lob's range. */
    if (kind == 3) w.arc = AIM_ARC_HIGH;
    if (kind == 5) w.flight_time = 1.2;
    if (kind == 6) w.apex = 5;
    if (kind == 7) w.ground_speed = 15;
    w.hitscan = kind == 8;
    if (kind >= 2 && kind < 8) w.gravity = ak_scale(down, 10);
    return w;
}

static voyage random_dock(uint64_t *seed, int n) {
    voyage v = {.side_on = n % 5 == 4};
    double bearing = uniform(seed, 0, 2 * PI), far = uniform(seed, 8, 16);
    v.weapon = random_weapon(seed, v.side_on ? ak_vec(0, -1, 0) : ak_vec(0, 0, -1), n % 9);
    v.place = ak_vec(far * cos(bearing), far * sin(bearing), 0);
    v.walk = n % 7 == 3 ? ak_vec(0, 0, 0) : uniform_vec(seed, 1.4);
    v.walk.z = 0;
    if (v.side_on) {
        v.place = ak_vec(v.place.x < 0 ? -far : far, 1, 0);
        v.walk.y = 0;
    }
    return v;
}

TEST(one_velocity_added_to_shooter_and_target_changes_no_aim) {
    static const char *const sources[] = {
        AIM(""),
        AIM("shot:lead(0)"),
        AIM("shot:lead(0.3)"),
        AIM("shot:lead(1.6, 0.5)"),
        AIM("shot:lead(-1, 0)"),
        AIM("shot:lag(0.4)"),
        AIM("shot:lag(0.4):smooth(0.2):lead(0.7)"),
        AIM("shot:offset{0.3, 0.2}:scatter(2)"),
        AIM("shot:scale_speed(1.2):muzzle(0.2):lead(0.5)"),
        AIM("shot:guess()"),
        AIM("shot:heading(40)"),
        AIM("shot:miss(1)"),
        AIM("shot:miss(1, 'behind')"),
        AIM("shot:miss(2, 'over')"),
        AIM("shot:lead(0.5):accuracy(0)"),
        AIM("shot:rotate(10):spread(5):wobble(5)"),
        AIM("shot:spare()"),
    };
    uint64_t seed = 21;
    for (int n = 0; n < 63; n++) {
        voyage dock = random_dock(&seed, n), sea = dock;
        double heading = dock.side_on ? PI * (n % 3 == 0) : uniform(&seed, 0, 2 * PI);
        sea.ship = ak_scale(ak_vec(cos(heading), dock.side_on ? 0 : sin(heading), 0),
                            uniform(&seed, 5, 60));
        for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
            aim_explanation still, sailing;
            aim_shot want = shot_on(&dock, sources[i], &still);
            aim_shot got = shot_on(&sea, sources[i], &sailing);
            aim_vec3 sailed = ak_scale(sea.ship, sea.weapon.windup + got.flight_time);
            if (ak_distance(got.direction, want.direction) > 1e-4 ||
                ak_distance(ak_sub(got.point, sailed), want.point) > 1e-2)
                fail_msg("voyage %d differs under %s", n, sources[i]);
            assert_near(got.speed, want.speed, 1e-4);
            assert_vec_near(sailing.stages[0].point, dock.place, 1e-9);
            for (int stage = 0; stage < still.count; stage++)
                assert_vec_near(sailing.stages[stage].direction, still.stages[stage].direction,
                                1e-4);
        }
    }
}

TEST(a_share_of_the_ships_motion_that_is_not_inherited_is_the_targets_own) {
    voyage sea = voyage_at(ak_vec(0, 16, 0)), dock = voyage_at(ak_vec(0, 0, 0));
    sea.weapon.inherit = 0.75;
    dock.walk.y += 4;
    assert_near(pass_on(&sea, AIM("shot:lead(0.5)")), pass_on(&dock, AIM("shot:lead(0.5)")), 1e-4);
    assert_vec_near(shot_on(&sea, AIM(""), NULL).direction, ak_vec(1, 0, 0), 1e-9);
}

TEST(a_target_on_the_shore_is_led_by_its_own_walk_alone) {
    static const char *const sources[] = {AIM(""), AIM("shot:lead(0)"), AIM("shot:lead(0.5)"),
                                          AIM("shot:lead(2)")};
    voyage v = voyage_at(ak_vec(0, 12, 0));
    v.walk = ak_vec(0, -12, 0);
    for (int i = 0; i < 4; i++) assert_near(pass_on(&v, sources[i]), 0, 1e-4);
    v.walk.y += 1;
    aim_shot full = shot_on(&v, AIM("shot:lead()"), NULL);
    assert_vec_near(shot_on(&v, sources[2], NULL).point, ak_vec(12, full.flight_time / 2, 0), 1e-6);
    assert_true(shot_on(&v, AIM("shot:miss(1, 'ahead')"), NULL).point.y > full.point.y);
}

TEST(the_aim_does_not_jump_as_a_target_picks_up_the_ships_speed) {
    voyage v = voyage_at(ak_vec(0, 10, 0));
    double last = NAN;
    for (int n = 0; n <= 100; n++) {
        v.walk.y = n / 10.0 - 10;
        double bearing = bearing_of(shot_on(&v, AIM(""), NULL).direction);
        if (n > 0) assert_near(bearing, last, 1.5);
        last = bearing;
    }
    assert_near(last, 0, 1e-6);
}

/* The share of shots that hit a passenger who paces to and fro, at this bearing on deck. */
static double share_hit(const char *source, double bearing) {
    const aim_vec3 ship = {30, 0, 0};
    rig r;
    voyage v = voyage_at(ship);
    open_voyage(&r, &v, source);
    for (int n = 0; n < 60 * 30; n++) {
        double t = n / 60.0, aside = 4 * fabs(fmod(t, 1.6) - 0.8);
        aim_vec3 on_deck = {12 * cos(bearing) - aside * sin(bearing),
                            12 * sin(bearing) + aside * cos(bearing), 0};
        r.pose.position = ak_scale(ship, t);
        rig_see(&r, t, ak_add(r.pose.position, on_deck));
        if (n % 13 == 0) rig_fire(&r);
    }
    aim_stats stats = aim_shooter_stats(r.world, r.shooter);
    rig_close(&r);
    return (double)stats.hits / (double)(stats.hits + stats.misses);
}

TEST(a_guess_beats_a_lead_at_a_passenger_who_paces) {
    static const double bearings[] = {0, PI / 4, 3 * PI / 4, PI};
    for (int i = 0; i < 4; i++) {
        double led = share_hit(AIM("shot:lead()"), bearings[i]);
        assert_between(share_hit(AIM("shot:guess()"), bearings[i]), led + 0.1, 1);
    }
}

TEST(a_lead_allows_for_the_hulls_turn_during_the_windup) {
    aim_weapon weapon = aim_default_weapon();
    weapon.speed = 45;
    weapon.inherit = 1;
    weapon.windup = 0.5;
    aim_motion hull = moving(0, 0, 12, 0, 0.4);
    aim_vec3 mark = {0, 35, 0};
    ak_target target = {.body.shape.radius = 0.5};
    ak_shot_context ctx = {.weapon = &weapon, .velocity = hull.velocity, .target = &target};
    ak_gun_init(&ctx.gun, &weapon, hull.position, hull.velocity, hull.axis);
    ak_allow_for_turn(&ctx, &hull);
    ak_use_weapon(&ctx, &weapon);
    ak_aim aim = ak_aim_at(&ctx.gun, mark);
    aim_vec3 velocity = ak_along(ak_vec(12 * cos(0.2), 12 * sin(0.2), 0), aim.direction, 45);
    assert_vec_near(ak_along(motion_after(hull, 0.5), velocity, aim.time), mark, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_lead_on_a_ship_scales_the_walk_alone),
        cmocka_unit_test(one_velocity_added_to_shooter_and_target_changes_no_aim),
        cmocka_unit_test(a_share_of_the_ships_motion_that_is_not_inherited_is_the_targets_own),
        cmocka_unit_test(a_target_on_the_shore_is_led_by_its_own_walk_alone),
        cmocka_unit_test(the_aim_does_not_jump_as_a_target_picks_up_the_ships_speed),
        cmocka_unit_test(a_guess_beats_a_lead_at_a_passenger_who_paces),
        cmocka_unit_test(a_lead_allows_for_the_hulls_turn_during_the_windup),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
