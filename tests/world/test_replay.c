/* The same calls give the same results, whatever is previewed, saved or restored between them. */
#include <stdlib.h>

#include "support/random_defs.h"
#include "support/random_host.h"

enum { PLAIN, PREVIEWING, RESTORED, HOSTS };

static const char *const host_names[] = {"plain", "previewing", "restored"};

static void compare_saves(random_host *hosts, uint64_t seed, int step) {
    size_t size = 0, other_size = 0;
    unsigned char *plain = random_host_save(&hosts[PLAIN], &size);
    for (int i = PREVIEWING; i < HOSTS; i++) {
        unsigned char *other = random_host_save(&hosts[i], &other_size);
        bool same = other_size == size && memcmp(other, plain, size) == 0;
        free(other);
        if (!same)
            fail_msg("seed %d, call %d: the %s world's save differs", (int)seed, step,
                     host_names[i]);
    }
    free(plain);
}

/* Returns how many shots were fired. */
static uint64_t play_three_ways(uint64_t seed, int steps) {
    random_host hosts[HOSTS];
    uint64_t dice = seed;
    for (int i = 0; i < HOSTS; i++) random_host_open_with(&hosts[i], seed, 2);
    for (int step = 1; step <= steps; step++) {
        while (chance(&dice, 0.5)) random_host_look(&hosts[PREVIEWING], &dice);
        if (chance(&dice, 0.03)) random_host_restore(&hosts[RESTORED], chance(&dice, 0.3));
        for (int i = 0; i < HOSTS; i++) {
            const char *call = random_host_call(&hosts[i]);
            assert_int_equal(hosts[i].script_errors, 0);
            if (hosts[i].digest == hosts[PLAIN].digest) continue;
            fail_msg("seed %d, call %d: %s differs in the %s world", (int)seed, step, call,
                     host_names[i]);
        }
        if (step == steps || chance(&dice, 0.02)) compare_saves(hosts, seed, step);
    }
    for (int i = 0; i < HOSTS; i++) random_host_close(&hosts[i]);
    return hosts[PLAIN].fired;
}

/* AIMKIT_SEEDS=1000 makes a longer search. */
TEST(plain_previewing_and_restored_worlds_agree) {
    const char *asked = getenv("AIMKIT_SEEDS");
    uint64_t seeds = asked ? strtoull(asked, NULL, 10) : 12, fired = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++) fired += play_three_ways(seed, 700);
    assert_true(fired > 150 * seeds);
}

static void open_with_only_hits_reported(rig *r) {
    rig_init(r);
    r->shooter_def.host_referees = true;
    r->shooter_def.weapon.lifetime = 2;
    rig_open(r, AIM("shot:lead():accuracy(0.3)"));
    rig_see(r, 0, ak_vec(30, 0, 0));
}

static aim_shot fire_and_report_a_hit(rig *r, int second) {
    aim_world_tick(r->world, second);
    aim_shot shot = rig_fire(r);
    if (fabs(shot.direction.y) < 1e-9) aim_shot_report(r->world, shot.id, AIM_HIT, 0);
    return shot;
}

TEST(unreported_shots_are_void_on_time_whether_or_not_the_world_was_saved) {
    static char saved[100000];
    rig a, b;
    size_t size = 0;
    open_with_only_hits_reported(&a);
    open_with_only_hits_reported(&b);
    for (int second = 1; second <= 7; second++) fire_and_report_a_hit(&a, second);
    assert_int_equal(aim_world_save(a.world, saved, sizeof saved, &size), AIM_OK);
    assert_int_equal(aim_world_restore(b.world, saved, size), AIM_OK);
    for (int second = 8; second <= 300; second++) {
        assert_vec_near(fire_and_report_a_hit(&b, second).velocity,
                        fire_and_report_a_hit(&a, second).velocity, 0);
        uint64_t in_flight = aim_shooter_stats(a.world, a.shooter).in_flight;
        assert_int_equal(aim_shooter_stats(b.world, b.shooter).in_flight, in_flight);
        assert_true(in_flight <= 13); /* A shot is void after its lifetime of 2 s and 10 s more. */
    }
    aim_world_tick(a.world, 312.5);
    assert_int_equal(aim_shooter_stats(a.world, a.shooter).in_flight, 0);
    rig_close(&a);
    rig_close(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_previewing_and_restored_worlds_agree),
        cmocka_unit_test(unreported_shots_are_void_on_time_whether_or_not_the_world_was_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
