/* Fails each allocation in turn, through the whole life of a world. */
#include "support/rig.h"

#define PART                                                                                       \
    "local P = {params = {gap = 1}} function P:aim(shot) self.at = shot.target.position "          \
    "shot:guess() end return P"
#define FIRST                                                                                      \
    "local P = require 'part' local B = {params = {a = 1}} function B:init() self.log = {} end\n"  \
    "function B:aim(shot) self.log[#self.log + 1] = 'shot ' .. shot.total shot:run(P, {gap = "     \
    "2}):lead() end\n"                                                                             \
    "function B:ended(outcome) self.last = outcome end return B"
#define SECOND                                                                                     \
    SCRIPT("function B:reloaded() self.swapped = {} end function B:aim(shot) print('second') "     \
           "shot:lead() end")

static void fire_twice(rig *r) {
    for (int i = 0; i < 2; i++) {
        aim_world_tick(r->world, r->now += 2);
        aim_target_observe(r->world, r->target, ak_vec(30, 0, 0));
        aim_shot shot =
            (i ? aim_shooter_fire : aim_shooter_aim)(r->world, r->shooter, r->target, r->pose);
        assert_near(shot.direction.x, 1, 1e-12);
    }
}

static void live_a_life(rig *r) {
    static char saved[200000];
    size_t size = 0;
    r->world = aim_world_create(&r->world_def);
    r->behaviour = r->shooter_def.behaviour =
        aim_behaviour_load(r->world, rig_write(r, "a.lua", FIRST));
    r->target = aim_target_create(r->world, &r->target_def);
    r->shooter = aim_shooter_create(r->world, &r->shooter_def);
    aim_shooter_set_param(r->world, r->shooter, "a", 2);
    aim_target_set_number(r->world, r->target, "health", 1);
    fire_twice(r);
    fire_twice(r);
    if (aim_world_save(r->world, saved, sizeof saved, &size) == AIM_OK)
        aim_world_restore(r->world, saved, size);
    rig_write(r, "a.lua", SECOND);
    rig_reload(r, 3);
    fire_twice(r);
}

static void fail_in_turn(size_t how_many) {
    rig r;
    rig_init(&r);
    rig_write(&r, "part.lua", PART);
    size_t failures = 0;
    for (r.fail_from = 1; r.fail_from == 1 || r.allocations >= r.fail_from - 1; r.fail_from++) {
        r.allocations = 0;
        r.errors = 0;
        r.fail_count = how_many;
        live_a_life(&r);
        failures += r.errors > 0;
        r.fail_count = 0;
        if (r.behaviour.id && r.target.id && r.shooter.id) { /* With memory back, all is well. */
            rig_reload(&r, 3);
            assert_string_equal(rig_says(&r), "second");
        }
        aim_world_destroy(r.world);
        assert_int_equal(r.bytes, 0);
    }
    assert_true(r.fail_from > 500 && failures > 100);
    r.world = NULL;
    rig_close(&r);
}

/* When an allocation fails, Lua collects garbage and tries again. So two allocations in a row must
 * fail to reach Lua's error paths. */
TEST(any_two_allocations_in_a_row_can_fail) {
    fail_in_turn(2);
}

TEST(memory_can_run_out_for_good_at_any_point) {
    fail_in_turn(SIZE_MAX / 2);
}

#define ATTACKER                                                                                   \
    SCRIPT("function B:choose(target) target.shared.n = 1 return 1 end\n"                          \
           "function B:attack(gun) gun:claim(1, 'turn') gun:track(0.2):lock(0.2):fire(9, "         \
           "'ring'):wait(0.2) end")

static int act_for(rig *r, double seconds) {
    int shots = 0;
    for (int tick = 0; tick < 10 * seconds; tick++) {
        aim_world_tick(r->world, r->now += 0.1);
        aim_target_observe(r->world, r->target, ak_vec(30, 0, 0));
        shots += aim_shooter_act(r->world, r->shooter, r->pose).count;
    }
    return shots;
}

TEST(an_attack_goes_on_once_memory_is_back) {
    size_t failures = 0;
    for (bool failed = true; failed; failures++) {
        rig r;
        rig_start(&r, ATTACKER);
        r.fail_from = r.allocations + 1 + failures;
        r.fail_count = 2;
        aim_shooter_add_weapon(r.world, r.shooter, "ring", &r.shooter_def.weapon);
        act_for(&r, 1);
        failed = r.allocations >= r.fail_from;
        r.fail_count = 0;
        rig_replace(&r, ATTACKER);
        assert_true(act_for(&r, 1) >= 9);
        rig_close(&r);
    }
    assert_true(failures > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_two_allocations_in_a_row_can_fail),
        cmocka_unit_test(memory_can_run_out_for_good_at_any_point),
        cmocka_unit_test(an_attack_goes_on_once_memory_is_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
