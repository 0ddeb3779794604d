/* The ring duel with no command round it, beside a world that referees the same shots itself. */
#include "playtest/duel/score.h"
#include "support/check.h"

enum { ROWS = 641, ROWS_PER_SHOT = 8 };

/* A weave that a lead sometimes hits, at 32 Hz so that every time is exact. */
static trace weave(void) {
    static trace_row rows[ROWS];
    for (int i = 0; i < ROWS; i++) {
        double t = i / 32.0;
        rows[i] = (trace_row){t, {30 * t + 20 * sin(2.3 * t), 25 * sin(3.1 * t), 0}};
    }
    return (trace){rows, ROWS};
}

static duel_setup settled(const trace *recording) {
    duel_setup duel = duel_default_setup();
    duel.distance = 100;
    duel.radius = 5;
    duel.weapon.speed = 200;
    duel.weapon.radius = 4;
    Message why;
    assert_int_equal(duel_settle(&duel, recording, 1, &why), SETUP_OK);
    assert_true(duel_fits(&duel, recording, &why));
    return duel;
}

/* The hits of a world's own referee, for the first `count` of the duel's shots. */
static size_t hits_in_a_world(const duel_setup *duel, const trace *recording,
                              const duel_result *result, size_t count) {
    test_world_def def = test_world_default_def("behaviours/lead.lua");
    duel_equip(duel, &def);
    test_world test;
    assert_true(test_world_open(&test, &def));
    aim_shooter_def own = aim_default_shooter_def();
    own.behaviour = test.behaviour;
    own.weapon = duel->weapon;
    aim_shooter shooter = aim_shooter_create(test.world, &own);
    for (size_t row = 0, fired = 0; row < recording->count; row++) {
        aim_world_tick(test.world, recording->rows[row].time);
        aim_target_observe(test.world, test.target, recording->rows[row].position);
        if (row == 0 || row % ROWS_PER_SHOT != 0 || fired == count) continue;
        aim_shooter_fire(test.world, shooter, test.target,
                         (aim_pose){.position = result->shots[fired++].origin});
    }
    size_t hits = (size_t)aim_shooter_stats(test.world, shooter).hits;
    test_world_close(&test);
    return hits;
}

TEST(the_duel_and_a_world_count_the_same_hits) {
    trace recording = weave();
    duel_setup duel = settled(&recording);
    test_world_def def = test_world_default_def("behaviours/lead.lua");
    duel_equip(&duel, &def);
    test_world test;
    duel_result result;
    score s;
    assert_true(test_world_open(&test, &def));
    assert_true(duel_play(&duel, &recording, &test, &result));
    assert_true(score_duels(&result, 1, &s));
    assert_int_equal(s.shots, (20 - 1.5) / 0.25);
    assert_in_range(s.hits, 10, s.shots - 10);
    assert_int_equal(s.hits, hits_in_a_world(&duel, &recording, &result, s.shots));
    duel_result_free(&result);
    test_world_close(&test);
}

TEST(an_error_comes_back_with_its_file) {
    test_world_def def = test_world_default_def("nowhere.lua");
    test_world test;
    assert_false(test_world_open(&test, &def));
    assert_string_equal(test_world_error(&test).file, "nowhere.lua");
    assert_false(test.bad_setting);
    test_world_close(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_duel_and_a_world_count_the_same_hits),
        cmocka_unit_test(an_error_comes_back_with_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
