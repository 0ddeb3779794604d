/* The budgets stop every runaway script, wherever it runs, and leave honest scripts alone. */
#include "script/runaways.h"
#include "support/rig.h"

static void check_runaway(const runaway *script, int place) {
    char source[1024];
    write_runaway(source, sizeof source, script, place);
    rig r;
    rig_start(&r, AIM("print('good')"));
    aim_shooter bystander = r.shooter;
    r.behaviour = r.shooter_def.behaviour =
        aim_behaviour_load_source(r.world, "bad.lua", AIM(""), sizeof AIM("") - 1);
    r.shooter = aim_shooter_create(r.world, &r.shooter_def);
    rig_replace(&r, source);
    rig_fire(&r);
    rig_see(&r, 2, ak_vec(30, 0, 0));
    const char *error = rig_error(&r);
    if (!error || strncmp(error, "bad.lua:2: ", 11) != 0 || !strstr(error, script->says)) {
        fail_msg("%s\ngave: %s", source, error ? error : "no error");
    }
    assert_true(rig_fire(&r).fire && r.bytes < 40000000);
    assert_int_equal(rig_replace(&r, AIM("print('mended')")), AIM_OK);
    assert_string_equal(rig_says(&r), "mended");
    r.shooter = bystander;
    assert_string_equal(rig_says(&r), "good");
    rig_close(&r);
}

TEST(every_runaway_is_stopped_at_its_line_wherever_it_runs) {
    for (const runaway *script = runaways; script->code; script++) {
        for (int place = 0; place < (strstr(script->code, "shot") ? 1 : RUNAWAY_PLACES); place++) {
            check_runaway(script, place);
        }
    }
}

TEST(a_broken_budget_suspends_the_behaviour_for_all_its_shooters) {
    rig r;
    rig_start(&r, AIM("print('ran') while true do end"));
    assert_int_equal(rig_fire(&r).status, AIM_SCRIPT_ERROR);
    assert_contains(rig_error(&r), "suspended until the next reload");
    r.printed[0] = '\0';
    for (int i = 0; i < 1000; i++) {
        r.shooter = aim_shooter_create(r.world, &r.shooter_def);
        assert_int_equal(rig_fire(&r).status, AIM_SCRIPT_ERROR);
    }
    assert_string_equal(r.printed, "");
    assert_int_equal(r.errors, 1);
    rig_close(&r);
}

TEST(an_ordinary_error_does_not_suspend_the_behaviour) {
    rig r;
    rig_start(&r, AIM("shot:hold() if shot.total % 2 == 1 then error('odd ' .. shot.total) end"));
    for (int i = 1; i <= 100; i++) assert_int_equal(rig_fire(&r).fire, i % 2);
    assert_int_equal(r.errors, 1);
    rig_close(&r);
}

TEST(a_table_that_grows_on_every_shot_is_capped_and_a_reload_recovers) {
    static const char mended[] = SCRIPT(
        "function B:init() self.log = {} end function B:aim() print(#self.log, self.kept) end");
    rig r;
    rig_start(&r, SCRIPT("function B:init() self.log = {} end function B:aim() self.kept = 'kept' "
                         "for i = 1, 100 do self.log[#self.log + 1] = {} end end"));
    int shots = 0;
    while (rig_fire(&r).status == AIM_OK && shots < 5000) shots++;
    assert_between(shots, 300, 1000);
    assert_contains(rig_error(&r), "test.lua:2: over the memory budget");
    rig_replace(&r, mended);
    assert_string_equal(rig_says(&r), "0\tkept");
    assert_int_equal(r.errors, 2); /* The second error says that fields were dropped. */
    rig_close(&r);
}

TEST(a_runaway_that_is_not_in_self_costs_no_state) {
    static const char *const faults[] = {
        AIM("local function f() return 1 + f() end f()"),
        AIM("local s = 'x' while true do s = s .. s end"),
        "local log = {} " AIM("for i = 1, 1000 do log[#log + 1] = {} end")};
    for (int i = 0; i < 3; i++) {
        rig r;
        rig_start(&r, AIM("self.kept = 'kept'"));
        rig_fire(&r);
        rig_replace(&r, faults[i]);
        for (int shot = 0; shot < 500 && !rig_error(&r); shot++) rig_fire(&r);
        assert_contains(rig_error(&r), "suspended");
        rig_replace(&r, AIM("print(self.kept)"));
        assert_string_equal(rig_says(&r), "kept");
        rig_close(&r);
    }
}

TEST(a_suspended_behaviour_runs_in_the_next_level) {
    static const char *const faults[] = {
        AIM("self.log = self.log or {} for i = 1, 1000 do self.log[#self.log + 1] = {} end"),
        "local log = {} " AIM("for i = 1, 1000 do log[#log + 1] = {} end"),
        "local n = 0 " AIM("n = n + 20000 for _ = 1, n do end")};
    for (int i = 0; i < 3; i++) {
        rig r;
        rig_init(&r);
        rig_open_file(&r, rig_write(&r, "a.lua", faults[i]));
        rig_write(&r, "a.lua", "an edit that the game never polls for");
        for (int level = 0; level < 3; level++) {
            rig_see(&r, 0, ak_vec(30, 0, 0));
            int shots = 0;
            while (shots < 500 && rig_fire(&r).status == AIM_OK) shots++;
            assert_between(shots, 20, 100);
            assert_contains(rig_error(&r), "suspended");
            aim_world_clear(r.world);
            assert_null(rig_error(&r));
            r.target = aim_target_create(r.world, &r.target_def);
            r.shooter = aim_shooter_create(r.world, &r.shooter_def);
        }
        rig_close(&r);
    }
}

TEST(heavy_but_honest_scripts_are_left_alone) {
    rig r;
    rig_start(&r, "local big = {} for i = 1, 20000 do big[i] = {i} end " AIM(
                      "local t = {} for i = 1, 500 do t[i] = (i * 7919) % 500 end table.sort(t)\n"
                      "for i = 1, 200 do shot:lead(i / 100) t[i] = shot.point end print(#big)"));
    for (int i = 0; i < 400; i++) assert_string_equal(rig_says(&r), "20000");
    rig_close(&r);
}

TEST(budgets_come_from_the_def_and_act_alike_on_every_run) {
    char counts[2][32];
    for (int run = 0; run < 2; run++) {
        rig r;
        rig_init(&r);
        r.world_def.budgets = (aim_budgets){.instructions = 90000, .memory = 500000, .source = 200};
        rig_open(&r, AIM("for i = 1, 1e9 do for _ in pairs{a = 1, b = 2, c = 3} do end if i % 20 "
                         "== 0 then print(i) end end"));
        rig_see(&r, 0, ak_vec(30, 0, 0));
        rig_fire(&r);
        assert_contains(rig_error(&r), "90000 instructions");
        memcpy(counts[run], r.printed, 32);
        char large[201];
        memset(large, ' ', sizeof large);
        aim_behaviour_replace(r.world, r.behaviour, large, sizeof large);
        assert_contains(rig_error(&r), "over the source budget of 200 bytes");
        rig_close(&r);
    }
    assert_true(strlen(counts[0]) >= 3);
    assert_string_equal(counts[0], counts[1]);
}

TEST(a_first_use_of_our_own_lua_is_charged_as_any_other) {
    char counts[2][32];
    for (int warmed = 0; warmed < 2; warmed++) {
        rig r;
        rig_init(&r);
        r.world_def.budgets.instructions = 20000;
        rig_open(&r, AIM("table.sort{2, 1} pcall(function() return math.pow, unknown end)\n"
                         "shot:run{aim = function() end}:lead(nil, 0) self.count = 0\n"
                         "while shot.visible do self.count = self.count + 1 end"));
        rig_see(&r, 0, ak_vec(30, 0, 0));
        if (warmed) aim_shooter_aim(r.world, r.shooter, r.target, (aim_pose){.hidden = true});
        rig_fire(&r);
        assert_contains(rig_error(&r), "20000 instructions");
        static const char show[] = AIM("print(self.count)");
        rig_replace(&r, show);
        memcpy(counts[warmed], rig_says(&r), 32);
        rig_close(&r);
    }
    assert_true(strlen(counts[0]) >= 3);
    assert_string_equal(counts[0], counts[1]);
}

TEST(a_kept_shot_is_the_current_shot_or_a_clear_error) {
    rig r;
    rig_start(&r, SCRIPT("function B:aim(shot) self.first = self.first or shot; self.target = "
                         "shot.target; print(self.first.index) end\n"
                         "function B:ended() print(pcall(function() return self.target.speed end)) "
                         "self.first:lead() end"));
    rig_fire(&r);
    assert_string_equal(rig_says(&r), "2");
    rig_see(&r, 2, ak_vec(30, 0, 0));
    assert_contains(r.printed, "true"); /* A kept target can be read in :ended(). */
    assert_contains(rig_error(&r), "test.lua:3: a shot can only be used during :aim()");
    rig_close(&r);
}

/* aimkit's own Lua takes over 100 KB, and this script makes it load all of its files. */
TEST(a_small_memory_budget_is_not_spent_on_aimkits_own_lua) {
    rig r;
    rig_init(&r);
    r.world_def.budgets.memory = 50000;
    rig_open(&r, AIM("self.list = {} shot:run{aim = function() end}:lead(nil, 0) print('ran')"));
    rig_see(&r, 0, ak_vec(30, 0, 0));
    for (int i = 0; i < 3; i++) {
        assert_string_equal(rig_says(&r), "ran");
        rig_save_and_restore(&r);
    }
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_runaway_is_stopped_at_its_line_wherever_it_runs),
        cmocka_unit_test(a_broken_budget_suspends_the_behaviour_for_all_its_shooters),
        cmocka_unit_test(an_ordinary_error_does_not_suspend_the_behaviour),
        cmocka_unit_test(a_table_that_grows_on_every_shot_is_capped_and_a_reload_recovers),
        cmocka_unit_test(a_runaway_that_is_not_in_self_costs_no_state),
        cmocka_unit_test(a_suspended_behaviour_runs_in_the_next_level),
        cmocka_unit_test(heavy_but_honest_scripts_are_left_alone),
        cmocka_unit_test(budgets_come_from_the_def_and_act_alike_on_every_run),
        cmocka_unit_test(a_first_use_of_our_own_lua_is_charged_as_any_other),
        cmocka_unit_test(a_kept_shot_is_the_current_shot_or_a_clear_error),
        cmocka_unit_test(a_small_memory_budget_is_not_spent_on_aimkits_own_lua),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
