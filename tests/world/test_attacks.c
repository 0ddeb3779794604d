/* Attacks: when a shooter fires under aim_shooter_act. */
#include <stdio.h>

#include "support/acting.h"

#define ATTACK(code) SCRIPT("function B:attack(gun) " code " end")
#define ATTACK_AND_AIM(attack, aim)                                                                \
    SCRIPT("function B:attack(gun) " attack " end\nfunction B:aim(shot) " aim " end")
#define SNIPER "gun:track(1.5):lock(0.5):fire():wait(2)"

static firing_range f;

static void start(const char *source) {
    range_init(&f);
    range_open(&f, source);
}

static aim_stats stats(void) {
    return aim_shooter_stats(f.r.world, f.r.shooter);
}

TEST(each_volley_leaves_on_the_first_tick_at_or_after_its_time_at_any_rate) {
    static const double rates[] = {20, 35, 60, 144};
    for (int i = 0; i < 4; i++) {
        range_init(&f);
        f.rate = rates[i];
        range_open(&f, ATTACK("for _ = 1, 3 do gun:fire():wait(0.1) end gun:wait(0.43)"));
        range_play_until(&f, 100 * 0.73 - 0.1);
        assert_int_equal(f.count, 300);
        for (int n = 0; n < f.count; n++) {
            int attacks = n / 3;
            assert_between(f.times[n] - (attacks * 0.73 + n % 3 * 0.1), -1e-9, 1 / f.rate - 1e-6);
            assert_true(f.shots[n].round == n % 3 + 1 && f.shots[n].index == n + 1);
        }
        rig_close(&f.r);
    }
}

TEST(with_no_attack_or_one_that_takes_no_time_the_weapon_sets_the_rhythm) {
    static const char *const sources[] = {AIM("shot:lead()"), ATTACK("gun:fire()"),
                                          ATTACK("error('no')")};
    for (int i = 0; i < 6; i++) {
        range_init(&f);
        f.r.shooter_def.weapon.interval = 0.5;
        f.r.shooter_def.weapon.pellets = 2;
        f.r.shooter_def.weapon.windup = i % 2 ? 0.2 : 0;
        range_open(&f, sources[i / 2]);
        assert_int_equal(range_tick(&f).status, i < 4 ? AIM_OK : AIM_SCRIPT_ERROR);
        assert_int_equal(f.action.phase, i % 2 ? AIM_LOCKED : AIM_WAITING);
        range_play_until(&f, 2);
        assert_int_equal(f.count, 8);
        assert_near(f.times[7], 1.5 + f.r.shooter_def.weapon.windup, 1e-9);
        rig_close(&f.r);
    }
}

TEST(an_interval_under_a_tick_fires_several_a_tick_with_or_without_an_attack) {
    for (int scripted = 0; scripted < 2; scripted++) {
        range_init(&f);
        f.r.shooter_def.weapon.interval = 1.0 / 240;
        range_open(&f, scripted ? ATTACK("gun:fire()") : AIM("shot:lead()"));
        range_play_until(&f, 1);
        assert_int_equal(f.count, 237);
        rig_close(&f.r);
    }
}

TEST(a_laser_tracks_then_locks_without_a_jump_and_hits_a_runner) {
    static const double rates[] = {60, 35, 7};
    for (int i = 0; i < 6; i++) {
        range_init(&f);
        f.rate = rates[i / 2];
        f.motion = moving(30, -10, 0, 8, 0);
        f.r.target_def.radius = 0.05;
        f.r.shooter_def.weapon.hitscan = i % 2;
        f.r.shooter_def.weapon.speed = i % 2 ? 0 : 40;
        range_open(&f, ATTACK(SNIPER));
        aim_action last = range_tick(&f), action;
        assert_true(last.phase == AIM_TRACKING && last.next_in == 2 && last.progress == 0);
        while ((action = range_tick(&f)).phase == AIM_TRACKING) last = action;
        assert_true(action.phase == AIM_LOCKED && stats().fired == 0);
        assert_between(ak_distance(action.direction, last.direction), 1e-9, 1.1 * 8 / 30 / f.rate);
        range_play_until(&f, 3.9);
        assert_true(f.count == 1 && stats().hits == 1);
        assert_vec_near(f.shots[0].direction, action.direction, 0);
        assert_near(f.action.next_in, 6 - f.r.now, 1e-9);
        rig_close(&f.r);
    }
}

TEST(a_locked_shot_misses_a_dodger_and_leaves_from_where_the_shooter_now_is) {
    start(ATTACK(SNIPER));
    range_play_until(&f, 1.6);
    assert_near(f.action.progress, (f.r.now - 1.5) / 0.5, 1e-9);
    f.motion = moving(30, -1.6 * 5, 0, 5, 0);
    f.r.pose.position.z = 0.25;
    range_play_until(&f, 3.9);
    assert_true(stats().fired == 1 && stats().misses == 1);
    assert_vec_near(f.shots[0].velocity, ak_vec(20, 0, 0), 1e-9);
    assert_vec_near(f.shots[0].origin, ak_vec(0, 0, 0.25), 0);
    rig_close(&f.r);
}

TEST(a_cancel_an_interrupt_or_a_lost_target_ends_the_attack_but_not_its_last_waits) {
    for (int i = 0; i < 6; i++) {
        double when = i % 2 ? 1.75 : 0.5;
        range_init(&f);
        f.r.shooter_def.range = 40;
        range_open(&f, ATTACK_AND_AIM(
                           SNIPER, "shot:lead() if not shot.visible then shot:cancel('hid') end"));
        range_play_until(&f, i == 1 ? 1.5 : when);
        f.r.pose.hidden = i < 2;
        f.r.pose.position.x = i >= 4 ? -12 : 0;
        range_tick(&f);
        if (i / 2 == 1) aim_shooter_interrupt(f.r.world, f.r.shooter);
        double ended = f.r.now;
        assert_int_equal(range_tick(&f).phase, i >= 4 ? AIM_IDLE : AIM_WAITING);
        f.r.pose = (aim_pose){0};
        range_play_until(&f, 7);
        assert_int_equal(f.count, 1);
        assert_near(f.times[0], ended + 2 + 2, 1e-9);
        if (i < 2) assert_string_equal(f.reason, "hid");
        rig_close(&f.r);
    }
}

TEST(a_stun_never_hastens_a_shot) {
    start(ATTACK("gun:fire():wait(5):fire():wait(0.1)"));
    range_play_until(&f, 0.5);
    aim_shooter_interrupt(f.r.world, f.r.shooter);
    range_play_until(&f, 5.05);
    assert_true(f.count == 2 && fabs(f.times[1] - 5) < 1e-9);
    rig_close(&f.r);
}

TEST(a_busy_shooter_holds_its_volley_and_the_rest_follows_on_from_it) {
    static const char *const sources[] = {ATTACK("gun:wait(0.5):fire():wait(0.25):fire():wait(9)"),
                                          ATTACK("gun:lock(0.5):fire():wait(0.25):fire():wait(9)")};
    for (int i = 0; i < 2; i++) {
        start(sources[i]);
        f.r.pose.busy = true;
        range_play_until(&f, 3);
        assert_true(f.count == 0 && f.action.progress == 1);
        assert_near(f.action.next_in, 0.5 * i, 1e-9);
        f.r.pose.busy = false;
        range_play_until(&f, 4);
        assert_true(f.count == 2 && f.times[0] == 3 + 0.5 * i && f.times[1] == f.times[0] + 0.25);
        rig_close(&f.r);
    }
}

TEST(a_shooter_that_slept_catches_up_only_a_little) {
    start(ATTACK("for _ = 1, 100 do gun:fire():wait(0.1) end"));
    range_tick(&f);
    f.ticks = 600;
    assert_int_equal(range_tick(&f).count, 2);
    range_play_until(&f, 10.06);
    assert_true(f.count == 4 && fabs(f.times[3] - 10.05) < 1e-9);
    rig_close(&f.r);
}

TEST(a_reload_drops_the_attack_and_what_it_had_locked) {
    static const char next[] = ATTACK_AND_AIM("gun:fire():wait(9)", "print(shot.target.incoming)");
    start(ATTACK(SNIPER));
    range_play_until(&f, 1.7);
    rig_replace(&f.r, next);
    assert_int_equal(range_tick(&f).count, 1);
    assert_string_equal(f.r.printed, "0.0");
    rig_close(&f.r);
}

TEST(a_tag_reaches_the_script_the_host_and_its_own_weapon) {
    start(SCRIPT("function B:attack(gun) gun:fire():wait(0.5):fire(nil, 'beam'):wait(9) end\n"
                 "function B:ended(outcome) print(outcome.tag, outcome.target.radius) end"));
    aim_weapon beam = aim_default_weapon();
    beam.hitscan = true;
    beam.pellets = 3;
    aim_shooter_add_weapon(f.r.world, f.r.shooter, "beam", &beam);
    assert_string_equal(range_tick(&f).tag, "beam");
    range_play_until(&f, 1);
    assert_int_equal(f.count, 4);
    assert_string_equal(f.shots[0].tag, "");
    assert_string_equal(f.shots[3].tag, "beam");
    assert_true(f.shots[0].speed == 20 && f.shots[3].speed == 1);
    assert_string_equal(f.r.printed, "beam\t1.0");
    rig_close(&f.r);
}

TEST(a_ring_goes_out_on_its_headings_and_one_call_aims_at_most_1024) {
    range_init(&f);
    f.r.world_def.up = ak_vec(1, 0, 0);
    f.motion.position = ak_vec(0, 30, 0);
    range_open(&f, ATTACK_AND_AIM("gun:fire(360):fire(360):fire(360):wait(9)",
                                  "shot:heading(shot.pellet):scale_speed(0.5):accuracy(0)"));
    assert_int_equal(range_tick(&f).count, 720);
    assert_int_equal(range_tick(&f).count, 360);
    for (int n = 0; n < f.count; n++) {
        double angle = (n + 1) * PI / 180;
        assert_vec_near(f.shots[n].velocity, ak_vec(0, 10 * cos(angle), 10 * sin(angle)), 1e-9);
    }
    rig_close(&f.r);
}

TEST(a_faulty_attack_names_its_line_and_falls_back_on_the_weapons_rhythm) {
    static const char *const rows[][2] = {
        {ATTACK("gun:fire()\ngun:lock(1):wait(1)"),
         "test.lua:3: a track or a lock needs a gun:fire()"},
        {ATTACK("while true do gun:fire():wait(1) end"),
         "test.lua:2: an attack can have at most 1024"},
        {ATTACK("gun:fire(1025)"), "expected 1 to 1024"},
        {ATTACK("gun:fire(1.5)"), "a whole number"},
        {ATTACK("gun:fire('ring')"), "as in gun:fire(1, \"ring\")"},
        {ATTACK("gun:lock(1):wait(1)\ngun:track(1)\ngun:fire()"),
         "test.lua:3: gun:track: this volley is locked already"},
        {ATTACK("gun:shoot()"), "did you mean 'fire'"},
        {ATTACK("gun:lead()"), "'lead'; that belongs to the shot"},
        {ATTACK("gun:cancel()"), "'cancel'; that belongs to the shot"},
        {ATTACK("print(gun.index)"), "'index'; that belongs to the shot"},
        {AIM("shot:fire()"), "'fire'; that belongs to the gun"},
        {AIM("print(shot.hidden_for)"), "'hidden_for'; that belongs to the gun"},
        {ATTACK("gun.target.health = 3"),
         "gun.target is read-only: cannot set 'health'; scripts' numbers go in gun.target.shared"},
        {SCRIPT("function B:choose(target) target.health = 3 end"), ": target is read-only"},
        {SCRIPT("function B:choose(target) return target end"), "got the target itself"},
        {ATTACK("gun.shared.busy = true"), "shared.busy: expected a number, got boolean"},
        {ATTACK("gun.shared.n = 0 / 0"), "shared.n: expected a finite number"},
        {ATTACK("gun:wait(-1)"), "gun:wait: seconds"},
        {ATTACK("gun.wait(1)"), "call it with a colon: gun:wait"},
        {ATTACK("gun:fier()"), "did you mean 'fire'"},
        {ATTACK("while true do end"), "over the budget"},
        {SCRIPT("function B:choose(target, gun) gun:fire() end"), "is for :attack()"},
        {SCRIPT("function B:choose(target) return true end"), "test.lua:2: choose: expected"},
        {SCRIPT("function B:choose(target) while true do end end"), "over the budget"},
        {ATTACK_AND_AIM("self.gun = gun gun:fire()", "self.gun:wait(1)"),
         "a gun can only be used"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        start(rows[i][0]);
        assert_int_equal(range_tick(&f).status, AIM_SCRIPT_ERROR);
        assert_contains(rig_error(&f.r), rows[i][1]);
        range_play_until(&f, 3.9);
        assert_true(f.count == 4 && stats().hits == 3);
        rig_close(&f.r);
    }
}

TEST(a_host_that_keeps_the_trigger_never_runs_the_attack) {
    start(ATTACK_AND_AIM("error('no')", "print(shot.round, shot.tag)"));
    assert_string_equal(rig_says(&f.r), "1\tnil");
    rig_close(&f.r);
}

TEST(the_steps_and_a_held_shots_notes_can_be_read) {
    aim_explanation why;
    aim_step steps[4];
    start(ATTACK_AND_AIM(
        "gun:wait(1):fire(2, 'pair')",
        "shot:mark({ 1, 2 }, 'here') if shot.pellet == 2 then shot:hold(('\\u{e9}'):rep(40)) end"));
    f.r.pose.explain = &why;
    f.r.pose.pellet = 2;
    range_tick(&f);
    assert_int_equal(aim_shooter_steps(f.r.world, f.r.shooter, steps, 4), 2);
    assert_true(steps[1].kind == AIM_STEP_FIRE && steps[1].end == 1 && steps[1].pellets == 2 &&
                why.count == 0);
    range_play_until(&f, 1.01);
    assert_true(f.count == 1 && f.held == 1 && why.mark_count == 1 && why.marks[0].point.y == 2);
    assert_int_equal(strlen(why.reason), 62);
    assert_string_equal(why.reason, f.reason);
    rig_close(&f.r);
}

/* Previews a shot for a new shooter, and returns the target.incoming that its script prints. */
static const char *incoming(void) {
    aim_shooter_aim(f.r.world, aim_shooter_create(f.r.world, &f.r.shooter_def), f.r.target,
                    f.r.pose);
    return f.r.printed;
}

static void sleep_until(double time) {
    for (; f.ticks / f.rate < time - 1e-9; f.ticks++)
        rig_see(&f.r, f.ticks / f.rate, motion_after(f.motion, f.ticks / f.rate));
}

TEST(a_shooter_that_stops_acting_loses_its_lock_on_the_same_tick_across_a_restore) {
    for (int restores = 0; restores < 2; restores++) {
        start(ATTACK_AND_AIM(SNIPER, "shot:lead() print(shot.target.incoming)"));
        range_play_until(&f, 1.7);
        sleep_until(2.5);
        if (restores) rig_save_and_restore(&f.r);
        sleep_until(3);
        assert_string_equal(incoming(), "1.0");
        sleep_until(3.01);
        assert_string_equal(incoming(), "0.0");
        f.motion = moving(0, 30, 0, 0, 0);
        aim_target_jump(f.r.world, f.r.target);
        sleep_until(5);
        range_play_until(&f, 10);
        assert_true(f.count == 1 && f.times[0] > 7);
        assert_near(bearing_of(f.shots[0].velocity), 90, 1e-6);
        rig_close(&f.r);
    }
}

TEST(one_long_hitch_or_a_long_lock_cuts_no_attack) {
    start(ATTACK("gun:lock(4):fire():wait(99)"));
    range_play_until(&f, 3.5);
    f.ticks += 5 * 60;
    assert_int_equal(range_tick(&f).phase, AIM_LOCKED);
    range_play_until(&f, 13);
    assert_int_equal(f.count, 1);
    assert_near(f.times[0], 8.5 + 4, 1e-9);
    rig_close(&f.r);
}

TEST(a_new_target_takes_over_a_track_and_gets_none_of_a_locked_volley) {
    static const struct {
        const char *source;
        double turned, leaves;
        bool busy, at_other;
    } rows[] = {{ATTACK(SNIPER), 1.4, 2, false, true},
                {ATTACK(SNIPER), 1.5, 2, false, true},
                {ATTACK(SNIPER), 1.6, 2, false, false},
                {ATTACK("gun:wait(1):track(1):fire():wait(9)"), 0.5, 2, false, true},
                {ATTACK("gun:wait(1):track(1):fire():wait(9)"), 2.5, 2.5, true, true}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        start(rows[i].source);
        f.r.pose = (aim_pose){.target = f.r.target, .busy = rows[i].busy};
        range_play_until(&f, rows[i].turned);
        aim_target other = aim_target_create(f.r.world, &f.r.target_def);
        f.r.pose = (aim_pose){.target = other};
        for (; f.ticks < 240; range_tick(&f)) aim_target_observe(f.r.world, other, ak_vec(0, 9, 0));
        assert_int_equal(f.count, 1);
        assert_near(f.times[0], rows[i].leaves, 1e-9);
        assert_int_equal(f.shots[0].target.id, rows[i].at_other ? other.id : f.r.target.id);
        rig_close(&f.r);
    }
}

TEST(only_a_tag_that_just_misses_a_weapons_is_warned_of_and_only_once) {
    static const char *const tags[] = {"cannon", "canon", "rocket"};
    for (int i = 0; i < 3; i++) {
        start(ATTACK("gun:fire(1, 'ring'):lock(0.1):fire(1, 'canon'):track(0.1):fire()"));
        aim_shooter_add_weapon(f.r.world, f.r.shooter, tags[i], &f.r.shooter_def.weapon);
        range_play_until(&f, 2);
        assert_true(f.r.warnings == (i == 0) && f.r.errors == 0);
        if (i == 0) assert_contains(f.r.warning, "did you mean 'cannon'?");
        rig_close(&f.r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_volley_leaves_on_the_first_tick_at_or_after_its_time_at_any_rate),
        cmocka_unit_test(with_no_attack_or_one_that_takes_no_time_the_weapon_sets_the_rhythm),
        cmocka_unit_test(an_interval_under_a_tick_fires_several_a_tick_with_or_without_an_attack),
        cmocka_unit_test(a_laser_tracks_then_locks_without_a_jump_and_hits_a_runner),
        cmocka_unit_test(a_locked_shot_misses_a_dodger_and_leaves_from_where_the_shooter_now_is),
        cmocka_unit_test(
            a_cancel_an_interrupt_or_a_lost_target_ends_the_attack_but_not_its_last_waits),
        cmocka_unit_test(a_stun_never_hastens_a_shot),
        cmocka_unit_test(a_busy_shooter_holds_its_volley_and_the_rest_follows_on_from_it),
        cmocka_unit_test(a_shooter_that_slept_catches_up_only_a_little),
        cmocka_unit_test(a_reload_drops_the_attack_and_what_it_had_locked),
        cmocka_unit_test(a_tag_reaches_the_script_the_host_and_its_own_weapon),
        cmocka_unit_test(a_ring_goes_out_on_its_headings_and_one_call_aims_at_most_1024),
        cmocka_unit_test(a_faulty_attack_names_its_line_and_falls_back_on_the_weapons_rhythm),
        cmocka_unit_test(a_host_that_keeps_the_trigger_never_runs_the_attack),
        cmocka_unit_test(the_steps_and_a_held_shots_notes_can_be_read),
        cmocka_unit_test(
            a_shooter_that_stops_acting_loses_its_lock_on_the_same_tick_across_a_restore),
        cmocka_unit_test(one_long_hitch_or_a_long_lock_cuts_no_attack),
        cmocka_unit_test(a_new_target_takes_over_a_track_and_gets_none_of_a_locked_volley),
        cmocka_unit_test(only_a_tag_that_just_misses_a_weapons_is_warned_of_and_only_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
