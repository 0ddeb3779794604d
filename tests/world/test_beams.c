/* Beams: what they deal, what stops them, and how they count as one shot. */
#include "gunnery.h"

#define TELLS "function B:ended(o) print(('%s %.6f'):format(o.hit, o.damage)) end\n"
#define BEAM(attack) SCRIPT(TELLS "function B:attack(gun) " attack " end")

static struct {
    int count;
    aim_ending last;
} endings;

static void note_ending(void *user, const aim_ending *ending) {
    (void)user;
    endings.count++;
    endings.last = *ending;
}

static void init_beam(void) {
    range_init(&f);
    endings.count = 0;
    f.r.world_def.shot_ended = note_ending;
    f.r.shooter_def.weapon.damage = 10;
}

static double damage_until(double time) {
    double sum = 0;
    while (f.ticks / f.rate < time - 1e-9) sum += range_tick(&f).beam_damage;
    return sum;
}

/* Asks a second shooter's preview, which changes nothing. */
static double incoming(void) {
    static const char source[] = AIM("print(shot.target.incoming)");
    aim_shooter_def def = f.r.shooter_def;
    def.behaviour = aim_behaviour_load_source(f.r.world, "asks.lua", source, sizeof source - 1);
    aim_shooter asker = aim_shooter_create(f.r.world, &def);
    assert_true(aim_shooter_aim(f.r.world, asker, f.r.target, (aim_pose){0}).fire);
    return strtod(f.r.printed, NULL);
}

/* ---- Damage ---- */

TEST(a_beam_deals_its_damage_a_second_as_one_shot_at_any_rate_and_scale) {
    static const double rates[] = {10, 35, 60, 240}, scales[] = {1, 1000, 0.001};
    for (int i = 0; i < 12; i++) {
        double scale = scales[i % 3];
        init_beam();
        f.rate = rates[i / 3];
        f.motion = moving(30 * scale, 0, 0, 5 * scale, 0);
        f.r.target_def.radius = scale;
        f.r.world_def.flies_shots = i % 2;
        f.r.shooter_def.weapon.lifetime = 0.1;
        range_open(&f, BEAM("gun:wait(0.123):beam(1.77, 'ray'):wait(9)"));
        double sum = 0;
        while (f.r.now < 3) {
            sum += range_tick(&f).beam_damage;
            if (i % 2) assert_int_equal(aim_world_fly(f.r.world).projectile_count, 0);
            assert_int_equal(f.action.phase == AIM_BEAMING, f.action.beam != NULL);
            if (!f.action.beam) continue;
            assert_string_equal(f.action.beam->tag, "ray");
            assert_int_equal(f.action.beam_target.id, f.r.target.id);
            assert_near(ak_distance(f.action.beam_end, motion_after(f.motion, f.r.now)), scale,
                        1e-6 * scale);
        }
        assert_near(sum, 17.7, 1e-9);
        assert_near(stats().damage, 17.7, 1e-9);
        assert_true(stats().fired == 1 && stats().hits == 1 && stats().in_flight == 0);
        assert_true(f.count == 0 && endings.count == 1);
        assert_string_equal(f.r.printed, "true 17.700000");
        finish();
    }
}

TEST(beams_back_to_back_leave_no_gap_and_lose_no_damage) {
    static const double rates[] = {10, 35, 240};
    for (int i = 0; i < 3; i++) {
        init_beam();
        f.rate = rates[i];
        range_open(&f, BEAM("gun:beam(0.33):beam(0.25)"));
        double sum = 0;
        while (stats().hits < 20) {
            assert_int_equal(range_tick(&f).phase, AIM_BEAMING);
            sum += f.action.beam_damage;
        }
        assert_near(sum, 58, 1e-9);
        assert_between(f.r.now, 5.8 - 1e-9, 5.8 + 1 / f.rate);
        finish();
    }
}

TEST(a_hitch_deals_no_more_than_catch_up_and_the_beam_still_deals_it_all) {
    init_beam();
    range_open(&f, BEAM("gun:beam(2):wait(99)"));
    double sum = damage_until(1);
    f.ticks += 180;
    assert_near(range_tick(&f).beam_damage, 2.5, 1e-9);
    assert_near(sum + 2.5 + damage_until(8), 20, 1e-9);
    assert_near(stats().damage, 20, 1e-9);
    finish();
}

static double wall_at_20(void *user, aim_vec3 from, aim_vec3 to) {
    (void)user;
    return (from.x < 20) == (to.x < 20) ? 1 : (20 - from.x) / (to.x - from.x);
}

TEST(a_wall_or_a_body_stops_a_beam_unless_its_weapon_passes_them) {
    for (int passes = 0; passes < 3; passes++) {
        init_beam();
        f.r.world_def.ray_cast = wall_at_20;
        f.r.shooter_def.weapon.passes_bodies = passes > 0;
        f.r.shooter_def.weapon.passes_walls = passes > 1;
        range_open(&f, BEAM("gun:beam(0.5):wait(9)"));
        f.r.pose.target = f.r.target;
        range_play_until(&f, 0.1);
        aim_target between = add_target(ak_vec(10, 0, 0));
        range_play_until(&f, 0.2);
        const uint64_t touched[] = {between.id, 0, f.r.target.id};
        static const double ends[] = {9, 20, 29};
        assert_int_equal(f.action.beam_target.id, touched[passes]);
        assert_vec_near(f.action.beam_end, ak_vec(ends[passes], 0, 0), 1e-6);
        assert_near(f.action.beam_damage, passes == 1 ? 0 : 10 / 60.0, 1e-9);
        range_play_until(&f, 1);
        assert_string_equal(f.r.printed, passes == 2 ? "true 5.000000" : "false 0.000000");
        finish();
    }
}

TEST(a_beam_passes_its_shooters_own_body_and_ends_at_its_range) {
    init_beam();
    range_open(&f, ATTACK_AND_AIM("gun:beam(1)", "shot:heading(90)"));
    f.r.shooter_def.body = add_target(ak_vec(0, 2, 0));
    f.r.shooter_def.range = 40;
    f.r.shooter = aim_shooter_create(f.r.world, &f.r.shooter_def);
    assert_vec_near(range_tick(&f).beam_end, ak_vec(0, 40, 0), 1e-9);
    assert_int_equal(f.action.beam_target.id, 0);
    finish();
}

/* ---- Sweeping ---- */

TEST(a_slow_beam_starts_at_once_and_hurts_from_when_it_reaches_the_body) {
    init_beam();
    f.rate = 240;
    f.motion = moving(0, 30, 0, 0, 0);
    range_open(&f, BEAM("gun:turn(45):beam(3):wait(9)"));
    assert_vec_near(range_tick(&f).beam->direction, ak_vec(1, 0, 0), 0);
    double reaches = (90 - asin(1 / 30.0) / DEGREE) / 45;
    assert_near(damage_until(4), 10 * (3 - reaches), 10 / f.rate);
    finish();
}

TEST(a_lock_holds_the_barrel_still_before_a_beam) {
    init_beam();
    f.motion = moving(30, 0, 0, 5, 0);
    range_open(&f, BEAM("gun:turn(90):track(0.5):lock(0.5):beam(1):wait(9)"));
    range_play_until(&f, 0.51);
    while (f.ticks < 60) {
        assert_int_equal(range_tick(&f).phase, AIM_LOCKED);
        assert_near(bearing_of(f.action.direction), atan2(5, 30) / DEGREE, 1e-6);
    }
    assert_near(damage_until(3), 10, 1e-9);
    finish();
}

TEST(a_later_hold_turns_a_beam_off_for_those_ticks_only) {
    init_beam();
    range_open(&f, ATTACK_AND_AIM("gun:beam(2):wait(9)",
                                  "if shot.now > 0.501 and shot.now < 1.001 then shot:hold() end"));
    assert_near(damage_until(3), 15, 1e-9);
    assert_true(stats().fired == 1 && stats().hits == 1);
    finish();
}

TEST(a_shift_in_mid_beam_moves_its_end_and_loses_no_damage) {
    init_beam();
    range_open(&f, BEAM("gun:turn(20):beam(2):wait(9)"));
    double sum = damage_until(1);
    aim_world_shift(f.r.world, f.r.pose.position = ak_vec(500, 70, 0));
    f.motion.position = ak_vec(530, 70, 0);
    sum += range_tick(&f).beam_damage;
    assert_vec_near(f.action.beam_end, ak_vec(529, 70, 0), 1e-6);
    assert_near(sum + damage_until(3), 20, 1e-9);
    finish();
}

/* ---- Counting ---- */

TEST(what_a_beam_has_yet_to_deal_is_incoming) {
    init_beam();
    range_open(&f, BEAM("gun:beam(20):wait(9)"));
    for (int second = 0; second <= 20; second += 5) {
        range_play_until(&f, second + 0.001);
        assert_near(incoming(), 10 * (20 - second), 1e-9);
    }
    finish();
}

TEST(accuracy_makes_whole_beams_hit_or_miss_at_its_rate) {
    init_beam();
    f.rate = 20;
    range_open(&f, ATTACK_AND_AIM("gun:beam(0.3):wait(0.2)", "shot:lead():accuracy(0.3)"));
    double sum = damage_until(100);
    assert_int_equal(stats().fired, 200);
    assert_between((double)stats().hits, 55, 65);
    assert_near(sum, 3 * (double)stats().hits, 1e-6);
    finish();
}

enum { BUSY, INTERRUPT, RELOAD, SWAP, DESTROY, LEAVE, OUT_OF_RANGE, CANCEL, NO_CALLS, CUTS };

static void cut(int how, const char *source) {
    aim_world *world = f.r.world;
    f.r.pose.busy = how == BUSY;
    if (how == INTERRUPT) aim_shooter_interrupt(world, f.r.shooter);
    if (how == RELOAD) rig_replace(&f.r, source);
    if (how == SWAP) aim_shooter_set_behaviour(world, f.r.shooter, (aim_behaviour){0});
    if (how == DESTROY) aim_shooter_destroy(world, f.r.shooter);
    if (how == LEAVE) aim_target_leave(world, f.r.target);
    if (how == OUT_OF_RANGE) f.r.pose.position.x = -100;
    if (how == CANCEL) aim_world_set_number(world, "stop", 1);
    if (how == BUSY || how == LEAVE || how == OUT_OF_RANGE || how == CANCEL)
        assert_null(aim_shooter_act(world, f.r.shooter, f.r.pose).beam);
}

TEST(a_beam_that_is_cut_short_in_any_way_ends_once_with_what_it_dealt) {
    static const char source[] =
        ATTACK_AND_AIM("gun:beam(1000):wait(9)", "if shot.game.stop then shot:cancel() end");
    for (int how = 0; how < CUTS; how++) {
        init_beam();
        f.r.shooter_def.range = 50;
        range_open(&f, source);
        range_play_until(&f, 1.001);
        cut(how, source);
        rig_save_and_restore(&f.r);
        int ticks = how == NO_CALLS ? 30 : 1;
        for (int i = 0; i < ticks; i++) rig_see(&f.r, f.r.now + 0.1, f.motion.position);
        assert_near(incoming(), 0, 0);
        if (how == NO_CALLS) rig_see(&f.r, 13, f.motion.position);
        assert_true(endings.count == 1 && endings.last.outcome == AIM_HIT);
        assert_near(endings.last.damage, 10, 1e-9);
        if (how != DESTROY) assert_true(stats().in_flight == 0 && stats().hits == 1);
        finish();
    }
}

TEST(a_beam_goes_on_after_its_target_teleports_and_ends_if_it_is_destroyed) {
    init_beam();
    range_open(&f, BEAM("gun:beam(5):wait(9)"));
    range_play_until(&f, 1);
    aim_target_jump(f.r.world, f.r.target);
    f.motion.position = ak_vec(0, -30, 0);
    range_play_until(&f, 2.001);
    assert_vec_near(f.action.beam_end, ak_vec(0, -29, 0), 1e-6);
    aim_target_destroy(f.r.world, f.r.target);
    assert_int_equal(aim_shooter_act(f.r.world, f.r.shooter, f.r.pose).phase, AIM_IDLE);
    assert_true(endings.count == 1 && stats().in_flight == 0);
    assert_near(stats().damage, 20, 1e-9);
    finish();
}

TEST(a_busy_shooter_begins_its_beam_late_and_shines_all_of_it) {
    init_beam();
    range_open(&f, BEAM("gun:lock(0.2):beam(1):wait(9)"));
    range_play_until(&f, 0.1);
    f.r.pose.busy = true;
    assert_near(damage_until(2), 0, 0);
    f.r.pose.busy = false;
    assert_near(damage_until(2.19), 0, 0);
    assert_near(damage_until(4), 10, 1e-9);
    finish();
}

static void set_up_runner(void) {
    f.motion = moving(20, 5, 0, 4, 0.1);
}

TEST(a_save_in_mid_beam_goes_on_bit_for_bit) {
    assert_restores_bit_for_bit(
        set_up_runner, ATTACK_AND_AIM("gun:turn(30):track(0.2):lock(0.2):beam(0.77):beam(0.3, 'b')",
                                      "shot:lead():accuracy(0.6)"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_beam_deals_its_damage_a_second_as_one_shot_at_any_rate_and_scale),
        cmocka_unit_test(beams_back_to_back_leave_no_gap_and_lose_no_damage),
        cmocka_unit_test(a_hitch_deals_no_more_than_catch_up_and_the_beam_still_deals_it_all),
        cmocka_unit_test(a_wall_or_a_body_stops_a_beam_unless_its_weapon_passes_them),
        cmocka_unit_test(a_beam_passes_its_shooters_own_body_and_ends_at_its_range),
        cmocka_unit_test(a_slow_beam_starts_at_once_and_hurts_from_when_it_reaches_the_body),
        cmocka_unit_test(a_lock_holds_the_barrel_still_before_a_beam),
        cmocka_unit_test(a_later_hold_turns_a_beam_off_for_those_ticks_only),
        cmocka_unit_test(a_shift_in_mid_beam_moves_its_end_and_loses_no_damage),
        cmocka_unit_test(what_a_beam_has_yet_to_deal_is_incoming),
        cmocka_unit_test(accuracy_makes_whole_beams_hit_or_miss_at_its_rate),
        cmocka_unit_test(a_beam_that_is_cut_short_in_any_way_ends_once_with_what_it_dealt),
        cmocka_unit_test(a_beam_goes_on_after_its_target_teleports_and_ends_if_it_is_destroyed),
        cmocka_unit_test(a_busy_shooter_begins_its_beam_late_and_shines_all_of_it),
        cmocka_unit_test(a_save_in_mid_beam_goes_on_bit_for_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
