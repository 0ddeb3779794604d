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

/* A target runs at 6 in a game stepped at `rate`. It may jump, at a speed of 7, after
 * one second. */
static void open_with_runner(rig *r, const char *source, double max_speed, double rate,
                             bool jumps) {
    rig_init(r);
    r->target_def.max_speed = max_speed;
    r->target_def.radius = 0.2;
    r->shooter_def.weapon.speed = 60;
    rig_open(r, source);
    for (int frame = 0; frame <= 240; frame++) {
        double t = floor(frame * rate / 60 + 1e-9) / rate, aloft = jumps ? fmax(t - 1, 0) : 0;
        rig_see(r, frame / 60.0, ak_vec(30, 6 * t, fmax(7 * aloft - 10 * aloft * aloft, 0)));
    }
}

TEST(spare_is_guaranteed_only_while_the_target_has_kept_to_its_max_speed) {
    static const struct {
        double max_speed;
        bool jumps, kept;
    } rows[] = {{6, false, true}, {6, true, false}, {9.3, true, true}, {5.8, false, false}};
    static const double rates[] = {60, 50, 144, 20};
    for (int i = 0; i < 16; i++) {
        rig r;
        bool kept = rows[i / 4].kept;
        open_with_runner(&r, AIM("shot:spare()"), rows[i / 4].max_speed, rates[i % 4],
                         rows[i / 4].jumps);
        for (int n = 0; n < 3; n++)
            assert_int_equal(rig_fire(&r).status, kept ? AIM_OK : AIM_NOT_GUARANTEED);
        assert_int_equal(r.warnings, !kept);
        if (!kept) assert_contains(r.warning, "max_speed");
        rig_close(&r);
    }
}

TEST(an_exceeded_max_speed_is_saved_and_troubles_only_spare) {
    rig r;
    open_with_runner(&r, AIM("if shot.index > 1 then shot:spare() end"), 6, 60, true);
    assert_int_equal(rig_fire(&r).status, AIM_OK);
    assert_int_equal(r.warnings, 0);
    rig_save_and_restore(&r);
    assert_int_equal(rig_fire(&r).status, AIM_NOT_GUARANTEED);
    rig_close(&r);
}

TEST(one_teleport_leaves_spare_guaranteed_but_endless_ones_do_not) {
    rig r;
    open_with_runner(&r, AIM("shot:spare()"), 6, 60, false);
    for (int n = 1; n <= 6; n++) {
        rig_see(&r, 4 + n / 60.0, ak_vec(30, -10 * n, 0));
        if (n == 1) assert_int_equal(rig_fire(&r).status, AIM_OK);
    }
    assert_int_equal(rig_fire(&r).status, AIM_NOT_GUARANTEED);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_later_verb_brings_a_target_within_reach),
        cmocka_unit_test(the_status_is_the_latest_caveat_and_the_others_stand_beside_it),
        cmocka_unit_test(a_caveat_alone_leaves_the_target_reachable),
        cmocka_unit_test(spare_is_guaranteed_only_while_the_target_has_kept_to_its_max_speed),
        cmocka_unit_test(an_exceeded_max_speed_is_saved_and_troubles_only_spare),
        cmocka_unit_test(one_teleport_leaves_spare_guaranteed_but_endless_ones_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
