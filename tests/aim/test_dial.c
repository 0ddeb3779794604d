/* shot:accuracy(), against made-up players. */
#include "support/rig.h"

typedef struct fight {
    rig r;
    uint64_t seed;
    aim_vec3 at, velocity;
    double swerves; /* a second */
    int out_of_reach;
} fight;

static void begin(fight *f, const char *source, double swerves) {
    *f = (fight){.seed = 13, .at = {20, 0, 0}, .swerves = swerves};
    rig_start(&f->r, source);
}

/* Returns the share that hit of the shots that ended meanwhile. */
static double play(fight *f, double rate, int shots, int ticks_between) {
    aim_shooter_set_param(f->r.world, f->r.shooter, "rate", rate);
    aim_stats before = aim_shooter_stats(f->r.world, f->r.shooter);
    for (int tick = 1; tick <= shots * ticks_between; tick++) {
        if (uniform(&f->seed, 0, 30) < f->swerves) f->velocity = uniform_vec(&f->seed, 6);
        f->at = ak_along(f->at, ak_vec(f->velocity.x, f->velocity.y, 0), 1.0 / 30);
        rig_see(&f->r, f->r.now + 1.0 / 30, f->at);
        f->r.pose.position = ak_add(f->at, ak_vec(20 * cos(tick), 20 * sin(tick), 0));
        if (tick % ticks_between == 0)
            f->out_of_reach += rig_fire(&f->r).status == AIM_RATE_OUT_OF_REACH;
    }
    aim_stats after = aim_shooter_stats(f->r.world, f->r.shooter);
    return (double)(after.hits - before.hits) /
           (double)(after.hits + after.misses - before.hits - before.misses);
}

#define DIALLED(aim)                                                                               \
    SCRIPT("B.params = {rate = 0} function B:aim(shot) " aim " shot:accuracy(self.rate) end")

TEST(the_rate_holds_against_still_and_swerving_players) {
    static const double rates[] = {0.05, 0.1, 0.2};
    for (int i = 0; i < 6; i++) {
        fight f;
        begin(&f, DIALLED("shot:lead()"), i < 3 ? 0 : 1);
        assert_near(play(&f, rates[i % 3], 300, 8), rates[i % 3], 0.02);
        assert_int_equal(f.out_of_reach, 0);
        rig_close(&f.r);
    }
}

TEST(the_rate_follows_a_change_in_mid_fight) {
    static const double rates[] = {0.8, 0.1, 0.5, 0, 1};
    fight f;
    begin(&f, DIALLED("shot:lead()"), 0);
    for (int i = 0; i < 5; i++) {
        play(&f, rates[i], 5, 8); /* until the last rate's shots have landed */
        assert_near(play(&f, rates[i], 100, 8), rates[i], 0.03);
    }
    rig_close(&f.r);
}

TEST(shots_still_in_flight_are_counted) {
    fight f;
    begin(&f, DIALLED("shot:lead()"), 0);
    aim_shooter_set_param(f.r.world, f.r.shooter, "rate", 0.3);
    int true_aims = 0;
    for (int i = 0; i < 100; i++) true_aims += rig_fire(&f.r).velocity.y == 0;
    assert_between(true_aims, 25, 40); /* none has landed, and all of these will */
    rig_close(&f.r);
}

TEST(a_rate_out_of_reach_says_so_and_is_not_paid_back) {
    fight f;
    begin(&f, DIALLED("shot:lead()"), 3);
    assert_between(play(&f, 0.9, 200, 8), 0.02, 0.5);
    assert_true(f.out_of_reach > 150);
    f.swerves = 0;
    play(&f, 0.1, 60, 8);
    assert_near(play(&f, 0.1, 200, 8), 0.1, 0.03);
    rig_close(&f.r);
}

TEST(a_deliberate_miss_is_left_alone_and_uncounted) {
    fight f;
    begin(&f, DIALLED("if shot.total % 2 == 0 then shot:miss(7) else shot:lead() end"), 0);
    assert_near(play(&f, 0.4, 400, 8), 0.2, 0.015);
    f.r.pose.position = ak_sub(f.at, ak_vec(20, 0, 0));
    rig_fire(&f.r);
    assert_near(rig_fire(&f.r).direction.y, 8.0 / 20, 1e-9);
    rig_close(&f.r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rate_holds_against_still_and_swerving_players),
        cmocka_unit_test(the_rate_follows_a_change_in_mid_fight),
        cmocka_unit_test(shots_still_in_flight_are_counted),
        cmocka_unit_test(a_rate_out_of_reach_says_so_and_is_not_paid_back),
        cmocka_unit_test(a_deliberate_miss_is_left_alone_and_uncounted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
