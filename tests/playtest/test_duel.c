/* The duel, played without the command: its hits, its held shots, and the gaps and teleports it
 * finds.
 */
#include "playtest/duel.h"
#include "playtest/score.h"
#include "support/rig.h"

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

static duel_setup settled(const trace *movement) {
    duel_setup duel = duel_default_setup();
    duel.distance = 100;
    duel.radius = 5;
    duel.weapon.speed = 200;
    duel.weapon.radius = 4;
    message_text why;
    assert_int_equal(duel_settle(&duel, movement, 1, &why), SETUP_OK);
    assert_true(duel_fits(&duel, movement, &why));
    return duel;
}

/* Fires the first `count` of the duel's shots again, in a world that does not fly them, and
 * returns that world's count of hits. */
static size_t hits_in_a_world(const duel_setup *duel, const trace *movement, const shot_log *log,
                              size_t count) {
    solo_world_def def = solo_world_default_def("behaviours/lead.lua");
    duel_equip(duel, movement, &def);
    def.world = aim_default_world_def();
    solo_world test;
    assert_true(solo_world_open(&test, &def));
    aim_shooter_def own = aim_default_shooter_def();
    own.behaviour = test.behaviour;
    own.weapon = duel->weapon;
    aim_shooter shooter = aim_shooter_create(test.world, &own);
    for (size_t row = 0, fired = 0; row < movement->count; row++) {
        aim_world_tick(test.world, movement->rows[row].time);
        aim_target_observe(test.world, test.target, movement->rows[row].position);
        if (row == 0 || row % ROWS_PER_SHOT != 0 || fired == count) continue;
        aim_shooter_fire(test.world, shooter, test.target,
                         (aim_pose){.position = log->items[fired++].aim.origin});
    }
    size_t hits = (size_t)aim_shooter_stats(test.world, shooter).hits;
    solo_world_close(&test);
    return hits;
}

static score play_lead(const duel_setup *duel, const trace *movement, shot_log *log) {
    solo_world_def def = solo_world_default_def("behaviours/lead.lua");
    duel_equip(duel, movement, &def);
    solo_world test;
    score s;
    assert_true(solo_world_open(&test, &def));
    assert_true(duel_play(duel, movement, &test, false, log));
    assert_true(score_logs(&(const shot_log *){log}, 1, NULL, &s));
    solo_world_close(&test);
    return s;
}

TEST(the_duel_and_a_world_count_the_same_hits) {
    trace movement = weave();
    duel_setup duel = settled(&movement);
    shot_log log = {0};
    score s = play_lead(&duel, &movement, &log);
    assert_int_equal(s.scored, (20 - 1.5) / 0.25);
    assert_in_range(s.hits, 10, s.scored - 10);
    assert_int_equal(s.hits, hits_in_a_world(&duel, &movement, &log, s.scored));
    shot_log_free(&log);
}

TEST(a_gap_is_a_teleport_with_no_shots_in_it_and_no_burst_after_it) {
    static trace_row rows[ROWS];
    for (int i = 0; i < ROWS; i++) { /* No rows from 10 s to 11.125 s. */
        double t = (i + (i > 320) * 35) / 32.0;
        rows[i] = (trace_row){t, {30 * t, i > 320 ? 40 : 0, 0}};
    }
    trace movement = {rows, ROWS};
    duel_setup duel = settled(&movement);
    shot_log log = {0};
    score s = play_lead(&duel, &movement, &log);
    assert_int_equal(s.fired, 40 + 40); /* From 0.25 s to 10 s, and from 11.25 s to 21 s. */
    for (size_t i = 0; i < s.fired; i++) {
        double time = 0.25 * (double)(i < 40 ? i + 1 : i + 5);
        assert_near(log.items[i].launch, time, 0);
        bool cut_short = time + 1.5 > (i < 40 ? 10 : rows[ROWS - 1].time);
        assert_int_equal(log.items[i].outcome, cut_short ? AIM_VOID : AIM_HIT);
    }
    assert_int_equal(s.hits, s.scored);
    shot_log_free(&log);
}

TEST(a_sparse_trace_has_no_gaps) {
    trace_row rows[] = {{0, {0, 0, 0}}, {0.1, {1, 0, 0}}, {5, {50, 0, 0}}, {9, {90, 0, 0}}};
    for (size_t count = 2; count <= 4; count += 2) {
        trace movement = {rows + 4 - count, count};
        for (size_t row = 0; row + 1 < count; row++) assert_false(duel_is_gap(&movement, row));
    }
}

TEST(stairs_are_no_teleports_unless_the_teleport_speed_is_given) {
    static trace_row rows[ROWS];
    for (int i = 0; i < ROWS; i++) { /* A stair of 16 for each 32, and one respawn 128 up. */
        rows[i] = (trace_row){i / 60.0, {3 * i, 0, 16 * floor(3 * i / 32.0) + (i > 100) * 128}};
    }
    trace movement = {rows, ROWS};
    for (int given = 0; given < 2; given++) {
        duel_setup duel = duel_default_setup();
        duel.radius = 14;
        duel.max_speed = 220;
        duel.teleport_speed = given * 660;
        message_text why;
        assert_int_equal(duel_settle(&duel, &movement, 1, &why), SETUP_OK);
        int teleports = 0;
        for (size_t row = 0; row + 1 < ROWS; row++)
            teleports += duel_is_teleport(&duel, &movement, row);
        assert_int_equal(teleports, given ? 60 + 1 : 1);
    }
}

TEST(an_error_comes_back_with_its_file) {
    solo_world_def def = solo_world_default_def("nowhere.lua");
    solo_world test;
    assert_false(solo_world_open(&test, &def));
    assert_string_equal(solo_world_error(&test).file, "nowhere.lua");
    assert_false(test.bad_setting);
    solo_world_close(&test);
}

TEST(held_shots_are_logged_among_the_fired_with_their_reasons) {
    rig scratch;
    rig_init(&scratch);
    const char *script = AIM("if shot.index % 2 == 0 then shot:hold('even') else shot:lead() end");
    trace movement = weave();
    duel_setup duel = settled(&movement);
    duel.weapon.windup = 0.125;
    solo_world_def def = solo_world_default_def(rig_write(&scratch, "odd.lua", script));
    duel_equip(&duel, &movement, &def);
    solo_world solo;
    shot_log log = {0};
    assert_true(solo_world_open(&solo, &def) && duel_play(&duel, &movement, &solo, true, &log));
    solo_world_close(&solo);
    assert_int_equal(log.count, 20 / 0.25);
    for (uint32_t i = 0; i < log.count; i++) {
        const run_shot *shot = &log.items[i];
        bool held = i % 2 == 1;
        assert_int_equal(shot->aim.fire, !held);
        assert_string_equal(shot->reason, held ? "even" : "");
        assert_near(shot->time, 0.25 * (i + 1), 0);
        assert_near(shot->launch - shot->time, held ? 0 : 0.125, 0);
        assert_false(shot_is_open(shot));
    }
    shot_log_free(&log);
    rig_close(&scratch);
}

/* ---- Guns, at a target that stands 100 away for 20 s, or runs at 30 ---- */

static score play_script(const char *methods, double speed, shot_log *log) {
    static trace_row rows[ROWS];
    for (int i = 0; i < ROWS; i++) rows[i] = (trace_row){i / 32.0, {speed * i / 32.0, 0, 0}};
    trace movement = {rows, ROWS};
    duel_setup duel = settled(&movement);
    rig folder;
    rig_init(&folder);
    char text[512];
    print_to(text, sizeof text, "local B = {}\n%s\nreturn B\n", methods);
    solo_world_def def = solo_world_default_def(rig_write(&folder, "guns.lua", text));
    duel_equip(&duel, &movement, &def);
    solo_world test;
    score total;
    assert_true(solo_world_open(&test, &def) && duel_play(&duel, &movement, &test, false, log));
    assert_true(score_logs(&(const shot_log *){log}, 1, NULL, &total));
    solo_world_close(&test);
    rig_close(&folder);
    return total;
}

TEST(a_beam_of_any_length_is_one_shot_that_deals_its_damage_each_second) {
    const double lengths[] = {1.5, 0.001};
    for (int i = 0; i < 2; i++) {
        shot_log log = {0};
        score total = play_script(
            formatted("function B:aim(shot) shot:lead() end function B:arm(w) w.damage = 4 end "
                      "function B:attack(gun) gun:turn(20):beam(%g):wait(%g) end",
                      lengths[i], 2 - lengths[i])
                .text,
            0, &log);
        assert_int_equal(total.fired, 10);
        assert_int_equal(total.hits, 10);
        assert_near(total.damage, 10 * 4 * lengths[i], 1e-9);
        shot_log_free(&log);
    }
}

/* From a new place the lead may be 17 degrees from the last, which takes the barrel under 0.7 s. To
 * turn through the ring's golden angle would take 3.4 s, and leave time for five shots. */
TEST(a_slow_barrel_has_only_its_target_to_follow_and_not_the_shooters_moves_round_the_ring) {
    shot_log log = {0};
    score total = play_script("function B:aim(shot) shot:lead() end "
                              "function B:attack(gun) gun:turn(40):fire():wait(1) end",
                              30, &log);
    assert_between(total.fired, 12, 20);
    assert_int_equal(total.hits, total.scored);
    shot_log_free(&log);
}

TEST(a_splits_children_are_scored_and_their_parent_is_not) {
    shot_log log = {0};
    score total = play_script("function B:aim(shot) shot:lead() if shot.tag == 'petal' then "
                              "shot:ring() else shot:split(0.2, 4, 'petal') end end",
                              0, &log);
    assert_true(total.hits > 60);
    assert_int_equal(total.scored, 4 * total.hits);
    for (uint32_t i = 0; i < log.count; i++)
        assert_true(!shot_is_scored(&log.items[i]) || strcmp(log.items[i].aim.tag, "petal") == 0);
    shot_log_free(&log);
}

/* The shot splits 1 from the body, which its child crosses within the same row. */
TEST(a_child_that_hits_as_soon_as_it_is_made_is_scored) {
    shot_log log = {0};
    score total = play_script("function B:aim(shot) shot:lead() if shot.tag ~= 'petal' then "
                              "shot:split(0.45, 1, 'petal') end end",
                              0, &log);
    assert_true(total.hits > 60);
    assert_int_equal(total.scored, total.hits);
    shot_log_free(&log);
}

/* The duel's own shot lives 1.5 s, and each of these takes longer. */
TEST(a_shot_that_its_script_slows_or_steers_lives_long_enough_to_pass_through_its_target) {
    static const char *const scripts[] = {
        "function B:aim(shot) shot:lead() end function B:arm(w) w.speed = 45 end",
        "function B:aim(shot) shot:lead():arrive(3) end",
        "function B:aim(shot) shot:lead(0):home(400) end "
        "function B:arm(w) w.speed = 50 w.lifetime = 8 end"};
    for (int i = 0; i < 3; i++) {
        shot_log log = {0};
        score total = play_script(scripts[i], 10, &log);
        assert_true(total.scored > 30);
        assert_int_equal(total.hits, total.scored);
        assert_between(total.median_pass, 0, 0.05);
        shot_log_free(&log);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_beam_of_any_length_is_one_shot_that_deals_its_damage_each_second),
        cmocka_unit_test(
            a_slow_barrel_has_only_its_target_to_follow_and_not_the_shooters_moves_round_the_ring),
        cmocka_unit_test(a_child_that_hits_as_soon_as_it_is_made_is_scored),
        cmocka_unit_test(a_splits_children_are_scored_and_their_parent_is_not),
        cmocka_unit_test(
            a_shot_that_its_script_slows_or_steers_lives_long_enough_to_pass_through_its_target),
        cmocka_unit_test(the_duel_and_a_world_count_the_same_hits),
        cmocka_unit_test(a_gap_is_a_teleport_with_no_shots_in_it_and_no_burst_after_it),
        cmocka_unit_test(a_sparse_trace_has_no_gaps),
        cmocka_unit_test(stairs_are_no_teleports_unless_the_teleport_speed_is_given),
        cmocka_unit_test(an_error_comes_back_with_its_file),
        cmocka_unit_test(held_shots_are_logged_among_the_fired_with_their_reasons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
