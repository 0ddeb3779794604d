/* The solver's result and a verb's caveat do not hide each other. */
#include "support/rig.h"

#define SAYS(verbs) AIM("shot:" verbs " print(shot.reachable)")

/* A lob with a range of 100, at a target 4,000 away. */
static void open_out_of_range(rig *r, const char *source, double max_speed) {
    rig_init(r);
    r->target_def.max_speed = max_speed;
    r->shooter_def.weapon.speed = sqrt(1000);
    r->shooter_def.weapon.gravity.z = -10;
    rig_open(r, source);
    rig_see(r, 0, ak_vec(4000, 0, 0));
}

TEST(no_later_verb_brings_a_target_within_reach) {
    static const char *const sources[] = {
        SAYS("lead():spare()"), SAYS("lead():accuracy(0.5)"), SAYS("accuracy(0.5)"),
        SAYS("spare()"),        SAYS("miss(5000)"),           SAYS("guess():spread(3):spare(1)")};
    for (size_t i = 0; i < 2 * sizeof sources / sizeof *sources; i++) {
        rig r;
        open_out_of_range(&r, sources[i / 2], 5.0 * (double)(i % 2));
        for (int n = 0; n < 60; n++) {
            aim_shot shot = rig_fire(&r);
            assert_string_equal(r.printed, "false");
            assert_int_not_equal(shot.status, AIM_OK);
            assert_true(shot.caveats & AIM_CAVEAT(AIM_OUT_OF_RANGE));
            assert_true(shot.caveats & AIM_CAVEAT(shot.status));
            aim_shot_report(r.world, shot.id, AIM_MISS, 100);
        }
        rig_close(&r);
    }
}

TEST(the_status_is_the_latest_caveat_and_the_others_stand_beside_it) {
    static const struct {
        const char *source;
        aim_status status;
    } rows[] = {{AIM("shot:lead():spare()"), AIM_NOT_GUARANTEED},
                {AIM("shot:miss(5000)"), AIM_TOO_CLOSE},
                {AIM("error('no')"), AIM_SCRIPT_ERROR}};
    for (int i = 0; i < 3; i++) {
        rig r;
        open_out_of_range(&r, rows[i].source, 0);
        aim_shot shot = rig_fire(&r);
        assert_int_equal(shot.status, rows[i].status);
        assert_int_equal(shot.caveats, AIM_CAVEAT(AIM_OUT_OF_RANGE) | AIM_CAVEAT(rows[i].status));
        rig_close(&r);
    }
}

TEST(a_caveat_alone_leaves_the_target_reachable) {
    rig r;
    rig_start(&r, SAYS("lead():spare()"));
    assert_int_equal(rig_fire(&r).caveats, AIM_CAVEAT(AIM_NOT_GUARANTEED));
    assert_string_equal(r.printed, "true");
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_later_verb_brings_a_target_within_reach),
        cmocka_unit_test(the_status_is_the_latest_caveat_and_the_others_stand_beside_it),
        cmocka_unit_test(a_caveat_alone_leaves_the_target_reachable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
