/* Properties of attacks: the same fight at any tick, and through any pattern of busy spells,
 * hitches, deaths and changes of target. */
#include <stdio.h>
#include <stdlib.h>

#include "support/acting.h"
#include "support/random_defs.h"

#define ATTACK(code) SCRIPT("function B:attack(gun) " code " end")

static firing_range f;
static rig *const r = &f.r;

static aim_action act_at(double now, aim_vec3 target) {
    rig_see(r, now, target);
    return aim_shooter_act(r->world, r->shooter, r->pose);
}

/* Ticks from 1/240 s to 0.25 s, with as many short as long. */
static double random_tick(uint64_t *dice) {
    return exp(uniform(dice, log(1.0 / 240), log(0.25)));
}

TEST(each_volley_leaves_on_the_first_tick_after_its_time_however_the_ticks_fall) {
    for (uint64_t seed = 0; seed < 120; seed++) {
        uint64_t dice = seed;
        double track = roll(&dice, 2) * uniform(&dice, 0, 0.3), rest = random_tick(&dice);
        double lock = roll(&dice, 2) * uniform(&dice, 0, 0.3);
        double windup = roll(&dice, 2) * uniform(&dice, 0, 0.3);
        int polls = roll(&dice, 3); /* Attacks that only wait, between those that fire. */
        char source[400];
        snprintf(source, sizeof source,
                 ATTACK("self.n = (self.n or -1) + 1 if self.n %% %d > 0 then gun:wait(0.01) else "
                        "gun:track(%.17g):lock(%.17g):fire():wait(%.17g) end"),
                 polls + 1, track, lock, rest);
        rig_init(r);
        r->shooter_def.weapon.windup = windup;
        rig_open(r, source);
        double start = uniform(&dice, -50, 50), steady = seed % 8 ? random_tick(&dice) : 0.25;
        double first = track + lock + windup, period = first + rest + 0.01 * polls;
        int fired = 0;
        for (double now = 0; now < 6;) {
            fired += act_at(start + now, ak_vec(30, 0, 0)).count;
            assert_int_equal(fired, (int)floor((now - first) / period + 1e-7) + 1);
            now += seed % 2 ? random_tick(&dice) : steady;
        }
        rig_close(r);
    }
}

TEST(a_script_that_polls_without_rest_is_run_a_bounded_number_of_times_and_owes_no_burst) {
    rig_init(r);
    rig_open(r, ATTACK("self.n = (self.n or 0) + 1 print(self.n)\n"
                       "if gun.now < 1 then gun:wait(1e-9) else gun:fire():wait(0.1) end"));
    for (int tick = 0; tick < 60; tick++)
        assert_true(act_at(tick / 60.0, ak_vec(30, 0, 0)).next_in == AIM_HUGE);
    int calls = (int)strtol(r->printed, NULL, 10);
    assert_between(calls, 60, 60 * 64);
    assert_int_equal(act_at(1, ak_vec(30, 0, 0)).count, 1);
    rig_close(r);
}

/* The player walks round the shooter at a radian a second, so a beam's bearing tells when it was
 * meant to leave. */
static aim_vec3 on_circle(double time) {
    return ak_vec(30 * cos(time), 30 * sin(time), 0);
}

TEST(a_shooter_fires_whenever_it_is_free_for_a_whole_lock_and_never_on_an_older_aim) {
    static const char *const sources[] = {AIM("shot:lead(0)"),
                                          SCRIPT("function B:attack(gun) gun:lock(0.2):wait(0.1)"
                                                 ":fire() end function B:aim(s) s:lead(0) end")};
    for (uint64_t seed = 0; seed < 60; seed++) {
        uint64_t dice = seed;
        double windup = seed % 3 ? 0.3 : 0, lock = seed % 3 == 1 ? 0.3 : 0.3 + windup;
        double tick = uniform(&dice, 0.01, 0.1), free_since = 0, flips_at = 1;
        rig_init(r);
        r->target_def.coast = AIM_HUGE;
        r->shooter_def.weapon.windup = windup;
        r->shooter_def.weapon.interval = 0;
        rig_open(r, sources[seed % 3 != 1]);
        int fired = 0, calm = 0;
        for (double now = 0; now < 40;) {
            if (now >= flips_at) {
                r->pose.busy = !r->pose.busy;
                flips_at = now + uniform(&dice, 0, chance(&dice, 0.1) ? 4 : 1.2);
            }
            aim_action action = act_at(now, on_circle(now));
            for (int n = 0; n < action.count; n++, fired++) {
                double aimed_at = bearing_of(action.shots[n].direction) * PI / 180;
                assert_false(r->pose.busy);
                assert_between(remainder(now - aimed_at, 2 * PI), lock - 0.25, lock + tick + 1e-6);
            }
            assert_true(r->pose.busy || now - free_since < lock + 2 * tick);
            bool hitches = ++calm > 1 && chance(&dice, tick / 3);
            if (action.count > 0 || r->pose.busy) free_since = now;
            now += hitches ? uniform(&dice, 0.26, 2) : tick;
            if (hitches) free_since = now, calm = 0;
        }
        assert_true(fired >= 5);
        rig_close(r);
    }
}

TEST(a_host_whose_every_tick_is_over_catch_up_still_fires_its_locks) {
    uint64_t dice = 1;
    rig_init(r);
    r->shooter_def.weapon.windup = 0.3;
    rig_open(r, AIM("shot:lead()"));
    int fired = 0;
    for (int tick = 0; tick < 100; tick++)
        fired += act_at(tick * 0.5 + uniform(&dice, 0, 0.1), ak_vec(30, 0, 0)).count;
    assert_true(fired >= 24); /* Each tick plays at least a quarter of the interval. */
    rig_close(r);
}

enum { SWARM = 3 };

/* Plays 30 s against a swarm whose member under attack dies every `life` seconds, or with `swaps`
 * is exchanged for another by pose.target. Returns the shots fired, each of which must point at a
 * living target that has had `warning` seconds of lock. */
static int fight_swarm(double life, bool swaps, double warning) {
    aim_target swarm[SWARM];
    aim_target_destroy(r->world, r->target);
    for (int i = 0; i < SWARM; i++) swarm[i] = aim_target_create(r->world, &r->target_def);
    aim_action last = {0};
    int fired = 0, changes = 0;
    double locked_at = 0;
    for (int tick = 0; tick < 1800; tick++) {
        double now = tick / 60.0;
        bool changes_now = now >= (changes + 1) * life;
        changes += changes_now;
        aim_world_tick(r->world, now);
        for (int i = 0; i < SWARM; i++) {
            if (changes_now && !swaps && swarm[i].id == last.target.id) {
                aim_target_destroy(r->world, swarm[i]);
                swarm[i] = aim_target_create(r->world, &r->target_def);
            }
            aim_target_observe(r->world, swarm[i], on_circle(i));
        }
        if (swaps) r->pose.target = swarm[changes % SWARM];
        aim_action action = aim_shooter_act(r->world, r->shooter, r->pose);
        for (int i = 0; i < SWARM * action.count; i++) {
            if (action.shots[0].target.id != swarm[i].id) continue;
            assert_near(bearing_of(action.shots[0].direction), i * 180 / PI, 1e-6);
            assert_true(now - locked_at > warning - 0.02);
            fired++;
        }
        if (last.phase != AIM_LOCKED || last.target.id != action.target.id) locked_at = now;
        last = action;
    }
    rig_close(r);
    return fired;
}

TEST(a_charge_carries_over_to_the_next_target_and_a_scripts_lock_starts_again) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        uint64_t dice = seed;
        double life = seed < 2 ? 1 : uniform(&dice, 0.45, 1.4);
        rig_init(r);
        rig_open(r, ATTACK("gun:track(1.5):fire()"));
        assert_int_equal(fight_swarm(life, seed % 2, 0), 19);
        rig_init(r);
        r->shooter_def.weapon.windup = 1.5;
        rig_open(r, AIM("shot:lead()"));
        assert_int_equal(fight_swarm(life, seed % 2, 0), 19);
        rig_init(r);
        rig_open(r, ATTACK("gun:track(1.1):lock(0.4):fire()"));
        assert_between(fight_swarm(life, seed % 2, 0.4), 15, 19); /* Each loses under 0.4 s. */
    }
}

TEST(a_hitch_within_a_lock_does_not_draw_it_out) {
    range_init(&f);
    range_open(&f, ATTACK("gun:lock(0.1):wait(2.9):fire():wait(9)"));
    range_tick(&f);
    f.ticks += 120;
    range_play_until(&f, 6);
    assert_int_equal(f.count, 1);
    assert_near(f.times[0], 3, 1e-9);
    rig_close(r);
}

TEST(a_new_target_takes_over_between_two_wind_ups_that_have_no_gap) {
    range_init(&f);
    r->target_def.coast = AIM_HUGE;
    r->shooter_def.weapon.windup = 0.5;
    range_open(&f, ATTACK("gun:fire():fire():wait(9)"));
    range_tick(&f);
    r->pose.target = aim_target_create(r->world, &r->target_def);
    aim_target_observe(r->world, r->pose.target, ak_vec(0, 9, 0));
    range_play_until(&f, 2);
    assert_true(f.shots[0].target.id == r->target.id && f.shots[1].target.id == r->pose.target.id);
    rig_close(r);
}

TEST(an_attack_that_is_always_cancelled_is_tried_once_a_tick) {
    range_init(&f);
    range_open(&f, SCRIPT("function B:attack(gun) gun:lock(0.5):fire() end\n"
                          "function B:aim(shot) shot:cancel() end"));
    range_play_until(&f, 1);
    assert_int_equal(f.held, 60);
    rig_close(r);
}

TEST(a_lock_that_never_fires_does_not_use_up_the_first_shot) {
    range_init(&f);
    r->shooter_def.weapon.windup = 0.3;
    range_open(&f, AIM("shot:lead()"));
    range_play_until(&f, 0.2);
    r->pose.busy = true;
    range_play_until(&f, 15);
    r->pose.busy = false;
    range_play_until(&f, 15.2);
    aim_shooter_interrupt(r->world, r->shooter);
    range_play_until(&f, 16.5);
    assert_true(f.count == 1 && f.shots[0].index == 1);
    rig_close(r);
}

TEST(an_engagement_lasts_while_the_shooter_keeps_its_target) {
    enum { KEEPS, LOSES, SLEEPS };
    for (int i = 0; i < 6; i++) {
        range_init(&f);
        r->shooter_def.range = 40;
        r->shooter_def.weapon.interval = 9;
        r->shooter_def.forget_after = i < 3 ? 5 : 0;
        range_open(&f, AIM("shot:lead()"));
        range_play_until(&f, 10);
        if (i % 3 == LOSES) r->pose.position.x = -20;
        if (i % 3 == SLEEPS) f.ticks = 16 * 60;
        range_play_until(&f, 16);
        r->pose.position.x = 0;
        range_play_until(&f, 25);
        assert_true(f.count == 3 && f.shots[1].index == 2);
        assert_int_equal(f.shots[2].index, i % 3 == KEEPS ? 3 : 1);
        rig_close(r);
    }
}

/* Plays 8 s from a hull with this motion, and returns the widest pass at a still mark.
 * The hull's velocity is that of the game's last physics step. */
static double widest_pass(aim_motion hull, double scale, double rate, double physics_rate) {
    aim_vec3 mark = ak_scale(ak_vec(35, 20, 0), scale);
    double widest = 0;
    rig_init(r);
    r->shooter_def.weapon.speed = 45 * scale;
    r->shooter_def.weapon.inherit = 1;
    r->shooter_def.weapon.windup = 0.5;
    rig_open(r, AIM("shot:lead()"));
    for (int tick = 0; tick < 8 * rate; tick++) {
        double now = tick / rate, stepped = floor(now * physics_rate + 1e-9) / physics_rate;
        aim_vec3 moved =
            ak_sub(motion_after(hull, stepped + 1e-5), motion_after(hull, stepped - 1e-5));
        r->pose.position = ak_scale(motion_after(hull, now), scale);
        r->pose.velocity = ak_scale(moved, scale / 2e-5);
        if (tick % 37 == 36) rig_save_and_restore(r);
        aim_action action = act_at(now, mark);
        if (action.count == 0 || (physics_rate != rate && now < 1)) continue;
        aim_vec3 along = ak_unit_or(action.shots[0].velocity, mark);
        widest = fmax(widest, ak_length(ak_across(ak_sub(mark, action.shots[0].origin), along)));
    }
    assert_int_equal(aim_shooter_stats(r->world, r->shooter).fired, 8);
    rig_close(r);
    return widest / scale;
}

TEST(a_lock_allows_for_a_hull_that_turns_or_brakes_from_its_first_shot_on) {
    static const double scales[] = {1, 1000, 0.001}, rates[] = {60, 144, 10};
    aim_motion braking = moving(0, 0, 12, 0, 0);
    braking.acceleration.x = -1.4;
    for (int i = 0; i < 3; i++) {
        assert_near(widest_pass(moving(0, 0, 12, 0, 0.4), scales[i], rates[i], rates[i]), 0, 0.01);
        assert_near(widest_pass(moving(0, 0, 0, 9, -1.5), scales[i], rates[i], rates[i]), 0, 0.01);
        assert_near(widest_pass(braking, scales[i], rates[i], rates[i]), 0, 0.01);
    }
    assert_near(widest_pass(moving(0, 0, 12, 0, 0.4), 1, 144, 50), 0, 0.5);
}

TEST(a_corner_just_before_a_lock_is_not_taken_for_a_turn) {
    for (int corner = 100; corner <= 120; corner++) {
        range_init(&f);
        r->shooter_def.weapon.inherit = 1;
        r->shooter_def.weapon.windup = 0.5;
        range_open(&f, AIM("shot:lead()"));
        while (f.ticks <= 150) {
            r->pose.velocity = f.ticks < corner ? ak_vec(0, 6, 0) : ak_vec(-6, 0, 0);
            range_tick(&f);
            r->pose.position = ak_along(r->pose.position, r->pose.velocity, 1.0 / 60);
        }
        assert_near(closest_pass(&r->shooter_def.weapon, f.shots[2], f.motion, 4), 0, 0.05);
        rig_close(r);
    }
}

TEST(a_shot_that_the_host_never_reports_leaves_incoming_once_it_is_well_past) {
    range_init(&f);
    r->shooter_def.host_referees = true;
    r->shooter_def.weapon.interval = 99;
    range_open(&f, AIM("print(shot.target.incoming)"));
    for (int seconds = 1; seconds <= 3; seconds += 2) { /* The flight takes 1.5 s. */
        range_play_until(&f, seconds + 0.5);
        aim_shooter_aim(r->world, r->shooter, r->target, r->pose);
        assert_string_equal(r->printed, seconds == 1 ? "1.0" : "0.0");
    }
    rig_fire(r);
    assert_int_equal(aim_shot_report(r->world, f.shots[0].id, AIM_HIT, 0), AIM_OK);
    assert_string_equal(rig_says(r), "1.0");
    rig_close(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            each_volley_leaves_on_the_first_tick_after_its_time_however_the_ticks_fall),
        cmocka_unit_test(
            a_script_that_polls_without_rest_is_run_a_bounded_number_of_times_and_owes_no_burst),
        cmocka_unit_test(
            a_shooter_fires_whenever_it_is_free_for_a_whole_lock_and_never_on_an_older_aim),
        cmocka_unit_test(a_host_whose_every_tick_is_over_catch_up_still_fires_its_locks),
        cmocka_unit_test(a_charge_carries_over_to_the_next_target_and_a_scripts_lock_starts_again),
        cmocka_unit_test(a_hitch_within_a_lock_does_not_draw_it_out),
        cmocka_unit_test(a_new_target_takes_over_between_two_wind_ups_that_have_no_gap),
        cmocka_unit_test(an_attack_that_is_always_cancelled_is_tried_once_a_tick),
        cmocka_unit_test(a_lock_that_never_fires_does_not_use_up_the_first_shot),
        cmocka_unit_test(an_engagement_lasts_while_the_shooter_keeps_its_target),
        cmocka_unit_test(a_lock_allows_for_a_hull_that_turns_or_brakes_from_its_first_shot_on),
        cmocka_unit_test(a_corner_just_before_a_lock_is_not_taken_for_a_turn),
        cmocka_unit_test(a_shot_that_the_host_never_reports_leaves_incoming_once_it_is_well_past),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
