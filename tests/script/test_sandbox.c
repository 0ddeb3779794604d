/* What a behaviour can and cannot reach, and that what it has is the same on every run. */
#include "support/rig.h"

static void check_prints(const char *source, const char *expected) {
    rig r;
    rig_start(&r, source);
    assert_string_equal(rig_says(&r), expected);
    rig_close(&r);
}

TEST(files_processes_bytecode_and_debug_are_out_of_reach) {
    check_prints(AIM("local n = 0 for _, name in ipairs{'io', 'os', 'debug', 'package', 'load', "
                     "'loadfile', 'dofile'} do\n"
                     "if rawget(_G, name) == nil then n = n + 1 end end print(n, string.dump, "
                     "('').dump, ('').pack)"),
                 "7\tnil\tnil\tnil");
}

TEST(our_metatables_cannot_be_had_or_changed) {
    check_prints(AIM("local safe = 0\n"
                     "for _, it in ipairs{shot, shot.target, shot.from, self, '', _G, math, "
                     "require 'aimkit', require('aimkit').tracker()} do\n"
                     "if type(getmetatable(it)) == 'string' and not pcall(setmetatable, it, {}) "
                     "then safe = safe + 1 end end\n"
                     "string.upper = nil print(safe, ('a'):upper())"),
                 "9\tA");
}

TEST(one_behaviour_cannot_affect_another) {
    static const char vandal[] = "math.floor, secret, require('aimkit').vec = nil, 1, nil " AIM("");
    rig r;
    rig_start(&r,
              AIM("print(math.floor(2.5), rawget(_G, 'secret'), require('aimkit').vec(1, 2).y)"));
    assert_null(aim_behaviour_error(
        r.world, aim_behaviour_load_source(r.world, "b.lua", vandal, sizeof vandal - 1)));
    assert_string_equal(rig_says(&r), "2\tnil\t2.0");
    rig_close(&r);
}

TEST(pairs_and_next_go_in_one_order) {
    check_prints(
        AIM("local t = {'x', 'y', b = 1, ab = 1, a = 1, [true] = 1, [-1] = 1, [1.5] = 1, [false] = "
            "1}\n"
            "local s = '' for k in pairs(t) do s = s .. tostring(k) .. ' ' end\n"
            "for k in next, t do s = s .. tostring(k) .. ' ' t[k] = nil end print(s, next(t))"),
        "-1 1 1.5 2 a ab b false true -1 1 1.5 2 a ab b false true \tnil");
    check_prints(AIM("local t, n = {a = 1, b = 2, c = 3}, 0 for k, v in pairs(t) do t.b = nil n = "
                     "n + v end print(n)"),
                 "4");
}

TEST(sort_is_stable) {
    check_prints(AIM("local t = {} for i = 1, 11 do t[i] = i end table.sort(t, function(a, b) "
                     "return a % 3 < b % 3 end)\n"
                     "print(table.concat(t, ' '))"),
                 "3 6 9 1 4 7 10 2 5 8 11");
}

TEST(no_address_is_ever_shown) {
    check_prints(AIM("print({}, tostring(print), shot, ('%s %d%%'):format({}, 5), "
                     "(pcall(string.format, '%10p', {})))"),
                 "{}\tfunction\tshot\ttable 5%\tfalse");
}

TEST(the_rest_of_lua_works_as_usual) {
    check_prints(AIM("local t = {1, 2, 3} table.insert(t, 2, 9) table.insert(t, 4) table.remove(t, "
                     "1) table.move(t, 1, 2, 5)\n"
                     "print(('ab'):rep(2, '-'), ('a'):byte(), math.log(1000, 10), math.atan(1, -1) "
                     "== 0.75 * math.pi, table.unpack(t))"),
                 "ab-ab\t97\t3.0\ttrue\t9\t2\t3\t4\t9\t2");
    check_prints(AIM("print(select(2, xpcall(error, function(e) return e .. '!' end, 'x')), "
                     "xpcall(math.max, print, 1, 5))"),
                 "x!\ttrue\t5");
    check_prints("unset = nil " AIM("unset = unset or 2 print(unset, pcall(select, 2, 'a', 'b'))"),
                 "2\ttrue\tb");
}

TEST(math_random_covers_its_range) {
    check_prints(AIM("local seen = {} for i = 1, 200 do seen[math.random(3, 5)] = true "
                     "seen[-math.random(2)] = true end\n"
                     "local s = '' for k in pairs(seen) do s = s .. k .. ' ' end print(s)"),
                 "-2 -1 3 4 5 ");
}

TEST(an_aim_varies_with_its_fields_draws_claims_and_state) {
    static const char *const sources[] = {
        AIM("shot:rotate(shot.index)"),
        AIM("shot:rotate(shot:random())"),
        AIM("shot:rotate(shot.target.position.y)"),
        AIM("shot:rotate(shot:claim(9) and 1 or 2)"),
        AIM("shot:wobble(9)"),
        AIM("self[1] = #self == 0 or nil shot:rotate(#self)"),
        SCRIPT("function B:aim(shot) shot:rotate(#self) end function B:ended() self[1] = 1 end"),
        SCRIPT(
            "B.n = 0 function B:aim(shot) shot:rotate(self.n) end function B:ended() B.n = 1 end"),
        SCRIPT("local n = 0 function B:aim(shot) n = n + 1 shot:rotate(n) end")};
    for (int i = 0; i < 9; i++) {
        rig r;
        rig_start(&r, sources[i]);
        double first = bearing_of(rig_fire(&r).velocity);
        rig_see(&r, 3, ak_vec(30, 1e-3, 0));
        assert_true(fabs(bearing_of(rig_fire(&r).velocity) - first -
                         bearing_of(ak_vec(30, 1e-3, 0))) > 1e-4);
        assert_null(rig_error(&r));
        rig_close(&r);
    }
}

TEST(the_next_shot_has_a_new_draw_and_any_new_override_or_version) {
    static const char edited[] =
        SCRIPT("B.params = {by = 30} function B:aim(shot) shot:rotate(self.by) end");
    rig r;
    rig_start(
        &r,
        SCRIPT("B.params = {by = 10} function B:aim(shot) shot:rotate(self.by):spread(0.001) end"));
    double first = rig_fire(&r).velocity.y;
    assert_true(rig_fire(&r).velocity.y != first);
    aim_shooter_set_param(r.world, r.shooter, "by", 20);
    assert_near(bearing_of(rig_fire(&r).velocity), 20, 0.001);
    aim_shooter_reset_param(r.world, r.shooter, NULL);
    assert_near(bearing_of(rig_fire(&r).velocity), 10, 0.001);
    rig_replace(&r, edited);
    assert_near(bearing_of(rig_fire(&r).velocity), 30, 1e-9);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_processes_bytecode_and_debug_are_out_of_reach),
        cmocka_unit_test(our_metatables_cannot_be_had_or_changed),
        cmocka_unit_test(one_behaviour_cannot_affect_another),
        cmocka_unit_test(pairs_and_next_go_in_one_order),
        cmocka_unit_test(sort_is_stable),
        cmocka_unit_test(no_address_is_ever_shown),
        cmocka_unit_test(the_rest_of_lua_works_as_usual),
        cmocka_unit_test(math_random_covers_its_range),
        cmocka_unit_test(an_aim_varies_with_its_fields_draws_claims_and_state),
        cmocka_unit_test(the_next_shot_has_a_new_draw_and_any_new_override_or_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
