/* Crowds: idle shooters, allies in line, and the slots that a large level leaves behind. */
#include "support/random_defs.h"
#include "world/pool.h"

static rig r;
static int rays;
static bool walled;

static double count_rays(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user, (void)from, (void)to;
    rays++;
    return walled ? 0.5 : 1;
}

TEST(idle_shooters_look_five_times_a_second_in_turn_and_attack_within_a_fifth_of_one) {
    enum { TOWERS = 300, RAYS = 4 /* to a hidden target's centre, top and two sides */ };
    static const int rates[] = {20, 60, 240};
    static aim_shooter towers[TOWERS];
    for (int i = 0; i < 3; i++) {
        rig_init(&r);
        r.world_def.ray_cast = count_rays;
        r.target_def.flat = walled = true;
        rig_open(&r, SCRIPT("function B:choose(target) return target.visible and 1 end"));
        for (int n = 0; n < TOWERS; n++) towers[n] = aim_shooter_create(r.world, &r.shooter_def);
        int looks = 0, fired = 0;
        for (int tick = 0; tick <= rates[i] * 6 / 5; tick++) {
            rig_see(&r, (double)tick / rates[i], ak_vec(30, 0, 0));
            rays = 0;
            for (int n = 0; n < TOWERS; n++)
                fired += aim_shooter_act(r.world, towers[n], r.pose).count;
            if (tick == 0 || !walled) continue;
            assert_true(rays <= RAYS * (2 * 5 * TOWERS / rates[i] + 6));
            looks += rays;
            walled = tick < rates[i];
        }
        assert_int_equal(looks, RAYS * 5 * TOWERS);
        assert_int_equal(fired, TOWERS);
        rig_close(&r);
    }
}

TEST(range_is_measured_to_the_surface_of_a_ball_or_a_capsule) {
    static const struct {
        aim_vec3 centre;
        double height;
        bool is_attacked;
    } rows[] = {{{32, 0, 0}, 0, true},    {{34.1, 0, 0}, 0, false},   {{34.1, 0, 0}, 28, false},
                {{0, 43.9, 0}, 28, true}, {{0, -44.1, 0}, 28, false}, {{33.9, 9, 0}, 28, true}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        rig_init(&r);
        r.world_def.up = ak_vec(0, 1, 0);
        r.shooter_def.range = 30;
        r.target_def.radius = 4;
        r.target_def.height = rows[i].height;
        rig_open(&r, AIM("shot:lead()"));
        rig_see(&r, 0, rows[i].centre);
        assert_int_equal(aim_shooter_act(r.world, r.shooter, r.pose).count, rows[i].is_attacked);
        rig_close(&r);
    }
}

enum { ALLIES = 40 };

static aim_target allies[ALLIES];
static aim_motion walks[ALLIES];

/* Every fourth ally is on rails. */
static bool follow_rails(void *user, aim_target target, double time, aim_vec3 *position) {
    (void)user;
    for (int i = 0; i < ALLIES; i += 4) {
        if (allies[i].id != target.id) continue;
        *position = motion_after(walks[i], time);
        return true;
    }
    return false;
}

/* Compares shot.ally_in_line with a flight by small steps, and returns whether it was true. A
 * shot passes through an ally that it starts inside. */
static bool check_line(double now) {
    aim_shot shot = aim_shooter_aim(r.world, r.shooter, r.target, r.pose);
    const aim_weapon *weapon = &r.shooter_def.weapon;
    double nearest = AIM_HUGE;
    for (int i = 0; i < ALLIES; i++) {
        if (ak_distance(shot.origin, motion_after(walks[i], now + weapon->windup)) < 1) continue;
        for (int n = 0; n <= 400; n++) {
            double t = shot.flight_time * n / 400;
            aim_vec3 ally = motion_after(walks[i], now + weapon->windup + t);
            nearest = fmin(nearest, ak_distance(shot_after(weapon, shot, t), ally));
        }
    }
    if (fabs(nearest - 1) > 0.05) assert_int_equal(shot.fire, nearest > 1);
    return !shot.fire;
}

TEST(an_ally_in_line_is_found_in_a_moving_crowd_whenever_each_is_observed) {
    int blocked = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        uint64_t dice = seed;
        rig_init(&r);
        r.world_def.path = seed % 3 ? NULL : follow_rails;
        r.shooter_def.weapon.gravity.z = seed % 2 ? 0 : -4;
        r.shooter_def.weapon.windup = roll(&dice, 2) * 0.4;
        rig_open(&r, AIM("if shot:lead().ally_in_line then shot:hold() end"));
        r.target_def.team = 1;
        for (int i = 0; i < ALLIES; i++) {
            r.target_def.flies = i % 2;
            r.target_def.max_speed = i % 8 ? 12 : 0;
            allies[i] = aim_target_create(r.world, &r.target_def);
            walks[i] = (aim_motion){uniform_vec(&dice, 30), uniform_vec(&dice, 6), .axis.z = 1};
            walks[i].position.z = uniform(&dice, 0, 3);
            walks[i].velocity.z *= 0.2 * r.target_def.flies;
        }
        for (int tick = 0; tick < 8; tick++) {
            double now = tick / 10.0;
            r.pose.position = ak_across(uniform_vec(&dice, 20), ak_vec(0, 0, 1));
            rig_see(&r, now, ak_vec(25, 0, 0));
            for (int i = 0; i < ALLIES; i++) {
                if (i == ALLIES / 2 && tick >= 4) blocked += check_line(now);
                if (i == 1) aim_shooter_aim(r.world, r.shooter, r.target, r.pose);
                aim_target_observe(r.world, allies[i], motion_after(walks[i], now));
            }
        }
        rig_close(&r);
    }
    assert_between(blocked, 40, 200); /* of 240, so that both answers are tested */
}

TEST(an_ally_that_teleports_into_line_between_two_questions_is_found) {
    rig_start(&r, AIM("print(shot:lead().ally_in_line)"));
    r.target_def.team = 1;
    for (int i = 0; i < ALLIES; i++) {
        allies[i] = aim_target_create(r.world, &r.target_def);
        if (i > 0) aim_target_observe(r.world, allies[i], ak_vec(i, 50, 0));
    }
    for (int i = 0; i < ALLIES; i++) {
        assert_string_equal(rig_says(&r), "false");
        aim_target_observe(r.world, allies[i], ak_vec(10, 0, 0));
        assert_string_equal(rig_says(&r), "true");
        aim_target_destroy(r.world, allies[i]);
    }
    rig_close(&r);
}

TEST(a_pool_visits_just_its_items_in_order_through_any_changes_and_saves) {
    const aim_allocator allocator = {0};
    ak_pool pool = {.item_size = sizeof(ak_slot)};
    uint64_t dice = 1;
    for (int step = 0; step < 4000; step++) {
        uint32_t index = (uint32_t)roll(&dice, (int)pool.slots.count + 1);
        if (chance(&dice, step % 1000 < 300 ? 0.5 : 0.02)) ak_pool_add(&pool, &allocator);
        if (ak_pool_at(&pool, index)) ak_pool_remove(&pool, index);
        if (chance(&dice, 0.05)) {
            static unsigned char bytes[1 << 15];
            ak_serializer out = {.out = bytes, .size = sizeof bytes};
            ak_pool_serialize(&pool, &allocator, &out);
            ak_pool_free(&pool, &allocator);
            ak_pool_serialize(&pool, &allocator, &(ak_serializer){.in = bytes, .size = out.at});
        }
        if (step % 1000 < 100) ak_pool_add(&pool, &allocator);
        uint32_t next = ak_pool_first(&pool);
        for (uint32_t i = 0; i < pool.slots.count; i++) {
            if (!ak_pool_at(&pool, i)) continue;
            assert_int_equal(next, i);
            next = ak_pool_next(&pool, i);
        }
        assert_true(next >= pool.slots.count);
    }
    ak_pool_free(&pool, &allocator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            idle_shooters_look_five_times_a_second_in_turn_and_attack_within_a_fifth_of_one),
        cmocka_unit_test(range_is_measured_to_the_surface_of_a_ball_or_a_capsule),
        cmocka_unit_test(an_ally_in_line_is_found_in_a_moving_crowd_whenever_each_is_observed),
        cmocka_unit_test(an_ally_that_teleports_into_line_between_two_questions_is_found),
        cmocka_unit_test(a_pool_visits_just_its_items_in_order_through_any_changes_and_saves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
