/* A call is charged the same, and leaves the same state, whatever previews, saves and restores have
 * come before it. */
#include <stdio.h>

#include "support/rig.h"

static aim_shot preview(rig *r) {
    return aim_shooter_aim(r->world, r->shooter, r->target, r->pose);
}

typedef struct saved {
    char bytes[20000];
    size_t size;
} saved;

static saved save_of(rig *r) {
    saved game;
    game.size = rig_save(r, game.bytes, sizeof game.bytes);
    return game;
}

static void assert_saves_as(rig *r, const saved *wanted) {
    saved game = save_of(r);
    assert_int_equal(game.size, wanted->size);
    assert_memory_equal(game.bytes, wanted->bytes, game.size);
}

#define WORKER                                                                                     \
    "local vec, P = require('aimkit').vec, {params = {a = 1}, aim = function() end} " AIM(         \
        "shot:run(P, {a = 2}) local t = {} for i = 1, shot.game.n do local s = 'n' .. i % 50 "     \
        "t[s], t[i] = vec(i, 0), self.none t['n' .. (i + 25) % 50] = nil end")

/* Whether a loop of this many rounds stays within the budget. Each new world has other addresses
 * and another seed for hashing strings, and `past` picks the calls that come before the loop. */
static bool finishes(int rounds, int past) {
    rig r;
    rig_init(&r);
    r.world_def.budgets.instructions = 30000;
    rig_open(&r, WORKER);
    rig_see(&r, 0, ak_vec(30, 0, 0));
    aim_world_set_number(r.world, "n", 7 * past);
    for (int i = 0; i < past % 4; i++) preview(&r);
    if (past % 3) rig_fire(&r);
    save_of(&r);
    if (past % 2) rig_save_and_restore(&r);
    aim_world_set_number(r.world, "n", rounds);
    bool finished = rig_fire(&r).status == AIM_OK;
    rig_close(&r);
    return finished;
}

TEST(a_loop_just_at_the_budget_ends_alike_in_every_run) {
    int most = 0;
    for (int step = 4096; step > 0; step /= 2) most += finishes(most + step, 0) ? step : 0;
    assert_between(most, 300, 3000);
    for (int past = 0; past < 60; past++)
        assert_true(finishes(most, past) && !finishes(most + 1, past));
}

TEST(a_script_that_keeps_most_of_its_memory_runs_on) {
    rig r;
    rig_start(
        &r, "local kept = {} " AIM(
                "if shot.total <= 9 then for i = 1, 3500 do kept[#kept + 1] = {i} end return end\n"
                "for i = 1, 45000 do local _ = {i} end"));
    for (int i = 0; i < 9; i++) rig_fire(&r);
    assert_true(r.bytes > 2700000);
    for (int i = 0; i < 150; i++) assert_int_equal(rig_fire(&r).status, AIM_OK);
    rig_close(&r);
}

static bool fast_circle(void *user, aim_target target, double time, aim_vec3 *position) {
    (void)user, (void)target;
    *position = ak_vec(300 + 40 * cos(5 * time), 40 * sin(5 * time), 0);
    return true;
}

TEST(no_verb_alone_breaks_a_budget_however_low) {
    for (size_t budget = 8000; budget <= 512000; budget *= 8) {
        rig r;
        rig_init(&r);
        r.world_def.path = fast_circle;
        r.world_def.budgets.instructions = budget;
        r.shooter_def.weapon.speed = 150;
        rig_open(&r, AIM("shot:miss(1) print(shot.blocked, shot:guess().reachable)"));
        rig_see(&r, 0, ak_vec(340, 0, 0));
        assert_int_not_equal(preview(&r).status, AIM_SCRIPT_ERROR);
        assert_contains(rig_says(&r), "false");
        rig_close(&r);
    }
}

TEST(a_runaway_preview_suspends_nothing_and_is_soon_skipped) {
    rig r;
    rig_start(&r, AIM("print('ran') while shot.preview do end"));
    int runs = 0;
    for (int i = 0; i < 1000; i++) {
        r.printed[0] = '\0';
        assert_int_equal(preview(&r).status, AIM_SCRIPT_ERROR);
        runs += r.printed[0] != '\0';
        assert_int_equal(rig_fire(&r).status, AIM_OK);
    }
    assert_between(runs, 2, 12);
    rig_close(&r);
}

TEST(eight_thousand_bosses_run_through_every_phase) {
    static aim_shooter bosses[8000];
    rig r;
    rig_init(&r);
    rig_open_file(&r, "behaviours/boss.lua");
    for (int i = 0; i < 8000; i++) bosses[i] = aim_shooter_create(r.world, &r.shooter_def);
    for (int phase = 0; phase < 3; phase++) {
        rig_see(&r, 70 * phase, ak_vec(30, 0, 0));
        for (int i = 0; i < 8000; i++) {
            aim_shooter_set_number(r.world, bosses[i], "health", 1 - 0.45 * phase);
            assert_int_not_equal(aim_shooter_fire(r.world, bosses[i], r.target, r.pose).status,
                                 AIM_SCRIPT_ERROR);
        }
    }
    rig_close(&r);
}

#define TWO_CHILDREN                                                                               \
    "local P, Q = {params = {a = 1}, aim = function(s) s.n = s.a end}, {aim = function() "         \
    "end}\n" SCRIPT("B.params = {k = 1} function B:init() self.seen = self.k print('init') end\n"  \
                    "function B:aim(shot) if shot.preview then shot:run(Q):run(P, {a = 5}) else "  \
                    "shot:run(P):run(Q) end end")

TEST(previews_leave_no_trace_in_a_saved_game) {
    rig plain, previewing;
    rig_start(&plain, TWO_CHILDREN);
    rig_start(&previewing, TWO_CHILDREN);
    for (int round = 0; round < 3; round++) {
        preview(&previewing);
        saved game = save_of(&plain);
        assert_saves_as(&previewing, &game);
        aim_shooter_set_param(plain.world, plain.shooter, "k", 2);
        aim_shooter_set_param(previewing.world, previewing.shooter, "k", 2);
        rig_fire(&plain);
        rig_fire(&previewing);
    }
    rig_close(&plain);
    rig_close(&previewing);
}

TEST(what_a_preview_initialised_serves_the_first_shot) {
    rig r;
    rig_start(&r, TWO_CHILDREN);
    preview(&r);
    assert_string_equal(r.printed, "init");
    r.printed[0] = '\0';
    preview(&r);
    assert_string_equal(r.printed, "");
    assert_string_equal(rig_says(&r), "");
    rig_close(&r);
}

TEST(a_saved_game_keeps_whether_a_behaviour_was_suspended) {
    rig r;
    rig_start(&r, AIM("while shot.total == 1 do end"));
    saved before = save_of(&r);
    rig_fire(&r);
    saved after = save_of(&r);
    aim_world_restore(r.world, before.bytes, before.size);
    assert_saves_as(&r, &before);
    aim_world_restore(r.world, after.bytes, after.size);
    assert_int_equal(rig_fire(&r).status, AIM_SCRIPT_ERROR);
    rig_replace(&r, AIM(""));
    aim_world_restore(r.world, after.bytes, after.size);
    assert_int_equal(rig_fire(&r).status, AIM_OK);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_just_at_the_budget_ends_alike_in_every_run),
        cmocka_unit_test(a_script_that_keeps_most_of_its_memory_runs_on),
        cmocka_unit_test(no_verb_alone_breaks_a_budget_however_low),
        cmocka_unit_test(a_runaway_preview_suspends_nothing_and_is_soon_skipped),
        cmocka_unit_test(eight_thousand_bosses_run_through_every_phase),
        cmocka_unit_test(previews_leave_no_trace_in_a_saved_game),
        cmocka_unit_test(what_a_preview_initialised_serves_the_first_shot),
        cmocka_unit_test(a_saved_game_keeps_whether_a_behaviour_was_suspended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
