/* Seeded problems for every kind of weapon, checked by flying the shot and by dense scans. */
#include "support/game.h"

enum kind { BULLET, LOW_LOB, HIGH_LOB, ROCKET, HITSCAN, TIMED, APEX, GROUND, SLIDING, KINDS };

static void arm(aim_problem *p, enum kind kind, uint64_t *seed) {
    aim_weapon *w = &p->weapon;
    if (kind != BULLET && kind != ROCKET && kind != HITSCAN && kind != SLIDING)
        w->gravity = ak_scale(p->up, -uniform(seed, 2, 15));
    if (kind <= HIGH_LOB) w->speed = uniform(seed, 5, 40);
    w->arc = kind == HIGH_LOB ? AIM_ARC_HIGH : AIM_ARC_LOW;
    w->hitscan = kind == HITSCAN;
    if (kind == TIMED) w->flight_time = uniform(seed, 0.3, 3);
    if (kind == APEX) w->apex = uniform(seed, 5, 60);
    if (kind == GROUND) w->ground_speed = uniform(seed, 5, 40);
    if (kind == ROCKET) {
        w->speed = fmax(uniform(seed, -5, 10), 0);
        w->thrust = uniform(seed, 3, 40);
        w->top_speed = uniform(seed, 0, 1) < 0.8 ? uniform(seed, 10, 40) : 0;
    }
    if (kind != APEX && kind != GROUND) w->muzzle = fmax(uniform(seed, -2, 2), 0);
    w->windup = fmax(uniform(seed, -0.5, 0.5), 0);
    w->inherit = fmax(uniform(seed, -1, 1), 0);
    w->lifetime = uniform(seed, 3, 12);
    if (kind == SLIDING) {
        w->speed = uniform(seed, 15, 60);
        w->friction = uniform(seed, 1, 20);
        w->inherit = 0;
    }
    if (uniform(seed, 0, 1) < 0.4) {
        w->muzzle_left = uniform(seed, -2, 2);
        w->muzzle_up = uniform(seed, -2, 2);
    }
    if (kind != HITSCAN && kind != APEX && kind != SLIDING && w->top_speed == 0) {
        w->drag = uniform(seed, 0, 1) < 0.5 ? pow(10, uniform(seed, -5, 0.3)) : 0;
        w->wind = uniform_vec(seed, 6);
    }
}

static aim_problem random_problem(enum kind kind, uint64_t *seed) {
    aim_problem p = aim_default_problem();
    p.up = p.target.axis = ak_unit_or(uniform_vec(seed, 1), p.up);
    p.from = uniform_vec(seed, 20);
    p.shooter_velocity = uniform_vec(seed, 5);
    p.target.position = uniform_vec(seed, 30);
    p.target.velocity = uniform_vec(seed, uniform(seed, 0, 1) < 0.3 ? 40 : 8);
    if (uniform(seed, 0, 1) < 0.7) p.target.turn_rate = uniform(seed, -8, 8);
    if (uniform(seed, 0, 1) < 0.3) p.target.acceleration = uniform_vec(seed, 3);
    arm(&p, kind, seed);
    return p;
}

static aim_vec3 fly(const aim_problem *p, aim_shot shot, int steps, double step) {
    projectile flying = spawn(shot);
    for (int i = 0; i < steps; i++) step_projectile(&flying, &p->weapon, step);
    return flying.position;
}

static void check_launch(const aim_problem *p, aim_shot shot) {
    const aim_weapon *w = &p->weapon;
    aim_vec3 pivot = ak_along(p->from, p->shooter_velocity, w->windup);
    assert_vec_near(shot.origin, barrel_tip(w, pivot, p->up, shot.direction), 1e-8);
    aim_vec3 own = ak_along(shot.velocity, p->shooter_velocity, -w->inherit);
    double rise = ak_dot(shot.velocity, p->up);
    if (w->speed > 0) assert_near(ak_length(own), w->speed, 1e-9);
    if (w->flight_time > 0) assert_true(shot.flight_time == w->flight_time);
    if (w->ground_speed > 0) assert_near(ak_length(ak_across(own, p->up)), w->ground_speed, 1e-8);
    if (w->apex > 0) assert_near(rise * rise / (2 * ak_length(w->gravity)), w->apex, 1e-8);
}

TEST(every_solved_shot_arrives_when_flown_step_by_step) {
    uint64_t seed = 5;
    for (enum kind kind = 0; kind < KINDS; kind++) {
        int flown = 0;
        for (int i = 0; i < 300; i++) {
            aim_problem p = random_problem(kind, &seed);
            aim_shot shot = aim_intercept(&p);
            assert_true(shot.fire && shot.status != AIM_UNDECIDED);
            if (shot.status != AIM_OK || (shot.flight_time == 0 && kind != HITSCAN)) continue;
            aim_vec3 target = motion_after(p.target, p.weapon.windup + shot.flight_time);
            assert_vec_near(shot.point, target, 1e-8);
            if (kind == HITSCAN)
                assert_near(ak_length(ak_cross(ak_sub(target, shot.origin), shot.direction)), 0,
                            1e-9);
            if (kind != HITSCAN)
                assert_vec_near(fly(&p, shot, 4000, shot.flight_time / 4000), target, 1e-4);
            assert_vec_near(aim_shot_position(&p.weapon, &shot, shot.flight_time), target, 1e-8);
            check_launch(&p, shot);
            flown++;
        }
        assert_true(flown >= 100);
    }
}

static double strongest_acceleration(const aim_weapon *w, aim_shot shot) {
    return ak_length(w->gravity) + w->thrust + w->friction +
           w->drag * ak_distance(shot.velocity, w->wind);
}

TEST(shots_arrive_under_both_euler_integrators_at_any_rate) {
    static const enum kind kinds[] = {LOW_LOB, HIGH_LOB, ROCKET, TIMED, APEX, GROUND, SLIDING};
    uint64_t seed = 6;
    int flown = 0;
    for (int i = 0; i < 1800; i++) {
        aim_problem p = random_problem(kinds[i % 7], &seed);
        p.weapon.integrator = i / 7 % 2 ? AIM_EXPLICIT_EULER : AIM_SEMI_IMPLICIT_EULER;
        p.weapon.step = i / 14 % 2 ? 1.0 / 20 : 1.0 / 60;
        aim_shot shot = aim_intercept(&p);
        if (shot.status != AIM_OK || shot.flight_time == 0) continue;
        double h = p.weapon.step, steps = floor(shot.flight_time / h);
        aim_vec3 before = fly(&p, shot, (int)steps, h), after = fly(&p, shot, (int)steps + 1, h);
        double sag = 1.2 * strongest_acceleration(&p.weapon, shot) * h * h /
                     8; /* A step strays this far from the arc. */
        assert_vec_near(ak_lerp(before, after, shot.flight_time / h - steps), shot.point,
                        sag + 1e-8);
        assert_vec_near(aim_shot_position(&p.weapon, &shot, steps * h), before, 1e-8);
        flown++;
    }
    assert_true(flown > 900);
}

/* Positive while the target is beyond the shot's reach, by the solver's equation. */
static double gap_at(const aim_problem *p, double t) {
    const aim_weapon *w = &p->weapon;
    aim_vec3 r = ak_sub(motion_after(p->target, w->windup + t), p->from);
    /* The integrals of exp(-drag t), once and twice. */
    double k = w->drag, once = k > 0 ? (double)(-expm1l(-(long double)k * t) / k) : t;
    double twice =
        k > 0 ? (double)((expm1l(-(long double)k * t) + (long double)k * t) / k / k) : t * t / 2;
    r = ak_along(r, p->shooter_velocity, -w->windup - w->inherit * once);
    r = ak_along(r, ak_along(w->gravity, w->wind, k), -twice);
    if (w->ground_speed > 0) return ak_length(ak_across(r, p->up)) - w->ground_speed * once;
    double reach = w->muzzle + w->speed * once + w->thrust * twice;
    if (w->top_speed + w->friction > 0) {
        double gain = w->thrust - w->friction, burn = fmin(t, (w->top_speed - w->speed) / gain);
        reach = w->muzzle + w->speed * t + gain * burn * (t - burn / 2);
    }
    return ak_length(r) - hypot(reach, hypot(w->muzzle_left, w->muzzle_up));
}

static void assert_no_root(const aim_problem *p, double from, double to) {
    enum { STEPS = 1500 };
    bool outside = gap_at(p, (from + to) / 2) > 0;
    for (int i = 1; i < STEPS; i++)
        assert_int_equal(gap_at(p, from + (to - from) * i / STEPS) > 0, outside);
}

TEST(a_dense_scan_finds_no_better_root_and_none_where_we_said_none) {
    static const enum kind kinds[] = {BULLET, LOW_LOB, HIGH_LOB, ROCKET, GROUND, SLIDING};
    uint64_t seed = 7;
    int none = 0, blind = 0;
    for (int i = 0; i < 2500; i++) {
        aim_problem p = random_problem(kinds[i % 6], &seed);
        if (p.weapon.ground_speed > 0) p.weapon.muzzle_left = p.weapon.muzzle_up = 0;
        aim_shot shot = aim_intercept(&p);
        blind += shot.status == AIM_CANNOT_BEAR;
        if (gap_at(&p, 0) <= 0 || shot.status == AIM_CANNOT_BEAR) continue;
        if (shot.status != AIM_OK) {
            assert_no_root(&p, 0, p.weapon.lifetime);
            none++;
            continue;
        }
        assert_near(gap_at(&p, shot.flight_time), 0, 1e-9);
        bool high = p.weapon.arc == AIM_ARC_HIGH;
        assert_no_root(&p, high ? shot.flight_time : 0,
                       high ? p.weapon.lifetime : shot.flight_time);
    }
    assert_between(none, 200, 1500);
    assert_between(blind, 1, 15); /* Straight over or under an offset barrel. */
}

static aim_problem scaled(aim_problem p, double k) {
    aim_weapon *w = &p.weapon;
    aim_vec3 *vectors[] = {&p.from,
                           &p.shooter_velocity,
                           &p.target.position,
                           &p.target.velocity,
                           &p.target.acceleration,
                           &w->gravity,
                           &w->wind};
    double *lengths[] = {&w->speed,  &w->apex,     &w->ground_speed, &w->thrust,   &w->top_speed,
                         &w->muzzle, &w->friction, &w->muzzle_left,  &w->muzzle_up};
    for (int i = 0; i < 7; i++) *vectors[i] = ak_scale(*vectors[i], k);
    for (int i = 0; i < 9; i++) *lengths[i] *= k;
    return p;
}

TEST(scaling_lengths_by_a_million_changes_no_answer) {
    uint64_t seed = 8;
    for (int i = 0; i < 4000; i++) {
        aim_problem p = random_problem((enum kind)(i % KINDS), &seed);
        aim_problem other = scaled(p, i / KINDS % 2 ? 0x1p20 : 0x1p-20);
        aim_shot shot = aim_intercept(&p), same = aim_intercept(&other);
        assert_int_equal(shot.status, same.status);
        assert_near(same.flight_time, shot.flight_time, 0);
        assert_vec_near(same.direction, shot.direction, 0);
    }
}

TEST(wild_sizes_never_give_nan) {
    uint64_t seed = 9;
    for (int i = 0; i < 3000; i++) {
        aim_problem p = scaled(random_problem((enum kind)(i % KINDS), &seed),
                               pow(10, uniform(&seed, -200, 48)));
        p.target.velocity = ak_scale(p.target.velocity, pow(10, uniform(&seed, -40, 20)));
        p.target.turn_rate *= pow(10, uniform(&seed, -120, 10));
        p.weapon.lifetime *= pow(10, uniform(&seed, 0, 40));
        aim_shot shot = aim_intercept(&p);
        assert_near(ak_length(shot.direction), 1, 1e-9);
        assert_true(isfinite(ak_size(shot.velocity) + ak_size(shot.point) + shot.flight_time));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_solved_shot_arrives_when_flown_step_by_step),
        cmocka_unit_test(shots_arrive_under_both_euler_integrators_at_any_rate),
        cmocka_unit_test(a_dense_scan_finds_no_better_root_and_none_where_we_said_none),
        cmocka_unit_test(scaling_lengths_by_a_million_changes_no_answer),
        cmocka_unit_test(wild_sizes_never_give_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
