/* Fails each allocation in turn, through the whole life of a world. */
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/rig.h"

#define PART                                                                                       \
    "local P = {params = {gap = 1}} function P:aim(shot) self.at = shot.target.position "          \
    "shot:guess() end return P"
#define FIRST                                                                                      \
    "local P = require 'part' local B = {params = {a = 1}} function B:init() self.log = {} end\n"  \
    "local Kind, big = {f = print}, {} for i = 1, 70 do big[i] = i end\n"                          \
    "function B:aim(shot) self.log[#self.log + 1] = 'shot ' .. shot.total shot:run(P, {gap = "     \
    "2}):lead() big[1] = next(big) self.kind = setmetatable({}, {__index = Kind}) end\n"           \
    "function B:ended(outcome) self.last = outcome end return B"
#define SECOND                                                                                     \
    SCRIPT("function B:reloaded() self.swapped = {} end function B:aim(shot) print('second') "     \
           "shot:lead() end")

/* Living a whole life again for each allocation would be slow. So the life is lived once, and at
 * each allocation the process forks: in the child that allocation fails, and the life goes on. */
static struct {
    aim_allocator counted; /* The rig's allocator, which does the failing. */
    size_t how_many;       /* Allocations in a row that fail in each child. */
    bool in_child;
    size_t children, children_with_errors;
    size_t first_broken; /* The allocation whose child first crashed or failed a check, or 0. */
    const char *script;  /* What a.lua holds. It is not on disk, so that a child can change it. */
} life;

enum { CHILD_SAW_NO_ERROR = 10, CHILD_SAW_ERRORS }; /* exit codes */

static void fork_a_failure(rig *r) {
    pid_t child = fork();
    if (child == 0) {
        setenv("CMOCKA_TEST_ABORT", "1", 1); /* A failed check must end the child. */
        life.in_child = true;
        r->fail_from = r->allocations + 1;
        r->fail_count = life.how_many;
        return;
    }
    int status = 0;
    bool exited = child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status);
    int code = exited ? WEXITSTATUS(status) : -1;
    life.children++;
    life.children_with_errors += code == CHILD_SAW_ERRORS;
    if (code != CHILD_SAW_NO_ERROR && code != CHILD_SAW_ERRORS) life.first_broken = life.children;
}

static void *forking_resize(void *user, void *block, size_t old_size, size_t new_size) {
    if (new_size > 0 && !life.in_child && !life.first_broken) fork_a_failure(user);
    return life.counted.resize(user, block, old_size, new_size);
}

static ptrdiff_t read_script(void *user, const char *path, char *buffer, size_t capacity) {
    (void)user;
    const char *text = strcmp(path, "part.lua") == 0 ? PART : life.script;
    size_t size = strlen(text);
    memcpy(buffer, text, size < capacity ? size : capacity);
    return (ptrdiff_t)size;
}

static void fire_twice(rig *r) {
    for (int i = 0; i < 2; i++) {
        aim_world_tick(r->world, r->now += 2);
        aim_target_observe(r->world, r->target, ak_vec(30, 0, 0));
        aim_shot shot =
            (i ? aim_shooter_fire : aim_shooter_aim)(r->world, r->shooter, r->target, r->pose);
        assert_near(shot.direction.x, 1, 1e-12);
        if (r->world_def.flies_shots) aim_world_fly(r->world);
    }
}

static void live_a_life(rig *r) {
    static char saved[200000];
    size_t size = 0;
    life.script = FIRST;
    r->world = aim_world_create(&r->world_def);
    r->behaviour = r->shooter_def.behaviour = aim_behaviour_load(r->world, "a.lua");
    r->target = aim_target_create(r->world, &r->target_def);
    r->shooter = aim_shooter_create(r->world, &r->shooter_def);
    aim_shooter_set_param(r->world, r->shooter, "a", 2);
    aim_target_set_number(r->world, r->target, "health", 1);
    aim_target_place(r->world, aim_target_create(r->world, &r->target_def), ak_vec(0, 9, 0));
    fire_twice(r);
    fire_twice(r);
    aim_world_shift(r->world, ak_vec(0, 0, 0));
    if (aim_world_save(r->world, saved, sizeof saved, &size) == AIM_OK)
        aim_world_restore(r->world, saved, size);
    life.script = SECOND;
    rig_reload(r, 3);
    fire_twice(r);
}

static void recover_and_exit(rig *r) {
    int code = r->errors > 0 ? CHILD_SAW_ERRORS : CHILD_SAW_NO_ERROR;
    r->fail_count = 0;
    if (r->behaviour.id && r->target.id && r->shooter.id) { /* With memory back, all is well. */
        rig_reload(r, 3);
        assert_string_equal(rig_says(r), "second");
    }
    rig_close(r);
    _exit(code);
}

static void fail_in_turn(size_t how_many, bool flies_shots) {
    rig r;
    rig_init(&r);
    r.world_def.flies_shots = flies_shots;
    memset(&life, 0, sizeof life);
    life.counted = r.world_def.allocator;
    life.how_many = how_many;
    r.world_def.allocator.resize = forking_resize;
    r.world_def.read_file = read_script;
    live_a_life(&r);
    if (life.in_child) recover_and_exit(&r);
    if (life.first_broken) fail_msg("failing allocation %zu broke the world", life.first_broken);
    assert_int_equal(r.errors, 0);
    assert_true(life.children > 500 && life.children_with_errors > 100);
    rig_close(&r);
}

/* When an allocation fails, Lua collects garbage and tries again. So two allocations in a row must
 * fail to reach Lua's error paths. */
TEST(any_two_allocations_in_a_row_can_fail) {
    fail_in_turn(2, true);
}

TEST(memory_can_run_out_for_good_at_any_point) {
    fail_in_turn(SIZE_MAX / 2, false);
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
