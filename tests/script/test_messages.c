/* Each mistake gives a message that leads to its line. */
#include <stdio.h>

#include "support/rig.h"

static void check_messages(const char *const (*rows)[2]) {
    for (; (*rows)[0]; rows++) {
        rig r;
        rig_start(&r, (*rows)[0]);
        assert_int_equal(rig_fire(&r).status, AIM_SCRIPT_ERROR);
        assert_memory_equal(rig_error(&r), "test.lua:2: ", 12);
        assert_contains(rig_error(&r), (*rows)[1]);
        assert_null(strstr(rig_error(&r), "?:"));
        rig_close(&r);
    }
}

#define WITH_LEAD(code) SCRIPT("B.params = {lead = 1} function B:aim(shot) " code " end")

TEST(a_misspelt_name_suggests_the_nearest) {
    static const char *const rows[][2] = {
        {AIM("prnt(1)"), "unknown global 'prnt'; did you mean 'print'?"},
        {AIM("shto:lead()"), "did you mean 'shot'?"},
        {"local counter = 0 " AIM("conter = counter + 1"),
         "assignment to unknown global 'conter'; did you mean 'counter'?"},
        {AIM("aimkit.vec(1, 2)"), "require \"aimkit\""},
        {AIM("shot:leed()"), "shot has no field or verb 'leed'; did you mean 'lead'?"},
        {AIM("print(shot.distnace)"), "did you mean 'distance'?"},
        {AIM("print(shot.target.velocty)"), "did you mean 'velocity'?"},
        {AIM("print(shot.weapon.sped)"), "did you mean 'speed'?"},
        {AIM("print(shot.from.X)"), "did you mean 'x'?"},
        {AIM("math.flor(1)"), "did you mean 'floor'?"},
        {AIM("require('aimkit').intersept{}"), "did you mean 'intercept'?"},
        {AIM("require('aimkit').tracker{halflife = 1}"),
         "no option 'halflife'; did you mean 'half_life'?"},
        {AIM("shot:run({params = {gap = 1}, aim = print}, {gpa = 2})"),
         "no param 'gpa'; did you mean 'gap'?"},
        {WITH_LEAD("shot:lead(lead)"), "did you mean 'self.lead'?"},
        {WITH_LEAD("shot:lead(self.leed)"), "self.leed is nil; did you mean 'self.lead'?"},
        {WITH_LEAD("shot:lead(2 * self.leed)"), "did you mean 'self.lead'?"},
        {SCRIPT("function B:atack(gun) end"), "did you mean 'attack'?"},
        {SCRIPT("function B:chose(target) end"), "did you mean 'choose'?"},
        {SCRIPT("function B:Aim(shot) end"), "did you mean 'aim'?"},
        {SCRIPT("function B:aim() end function B:Init() end"), "did you mean 'init'?"},
        {SCRIPT("function B:aim() end function B:endd() end"), "did you mean 'ended'?"},
        {SCRIPT("B.param = {} function B:aim() end"), "did you mean 'params'?"},
        {SCRIPT("B.params = {a = {1, mni = 0}} function B:aim() end"), "did you mean 'min'?"},
        {NULL, NULL}};
    check_messages(rows);
}

TEST(a_wrong_argument_says_what_was_expected) {
    static const char *const rows[][2] = {
        {AIM("shot:lead('1')"), "shot:lead: fraction: expected a number, got string"},
        {AIM("shot:miss()"), "shot:miss: gap: expected a number, got nothing"},
        {AIM("shot:miss(-1)"), "expected 0 or more"},
        {AIM("shot:miss(1, 'under')"), "\"over\" or \"facing\", got \"under\""},
        {AIM("shot:accuracy(20)"), "expected 0 to 1, got 20"},
        {AIM("shot:hold(shot.distance > 99)"), "shot:hold: expected a string, got boolean"},
        {AIM("shot:random(1, 6)"), "expected no arguments, got 2"},
        {AIM("shot:at(shot.target)"), "got shot.target (its .position is one)"},
        {AIM("shot.from.length()"), "a dot in place of a colon"},
        {AIM("print(shot.target.health < 1)"), "'health' is nil until the game sets it"},
        {AIM("shot:run(true)"), "does the required file return its table?"},
        {AIM("shot:at(3)"), "shot:at: expected a vector"},
        {AIM("shot:at{1}"), "its y is nil"},
        {AIM("shot.lead(1)"), "call it with a colon: shot:lead(...)"},
        {AIM("shot.index = 1"), "shot is read-only"},
        {AIM("shot.from.x = 1"), "vec is read-only"},
        {AIM("return shot:run(nil)"), "shot:run: expected a behaviour"},
        {AIM("return require '../up'"), "not a file beside the script"},
        {AIM("shot:run({params = {a = {1, max = 2}}, aim = print}, {a = 3})"),
         "3 is over its max of 2"},
        {WITH_LEAD("self.lead = 2"), "'lead' is a param"},
        {SCRIPT("function B.aim(shot) end"), "define it with a colon"},
        {SCRIPT("B.params = {a = {5, min = 0, max = 1}} function B:aim() end"),
         "param 'a': 5 is over its max of 1"},
        {SCRIPT("B.params = {a = {min = 0}} function B:aim() end"), "as its default, got nil"},
        {AIM("error('plain', 0)"), "plain"},
        {AIM("table.sort{1, {}}"), "2: attempt to compare"},
        {AIM("error()"), "a nil value"},
        {NULL, NULL}};
    check_messages(rows);
}

TEST(nan_and_infinity_are_refused_at_the_call) {
    static const char *const rows[][2] = {
        {AIM("shot:lead(0/0)"), "shot:lead: fraction: expected a finite number, got NaN"},
        {AIM("shot:rotate(math.huge)"), "got infinity"},
        {AIM("shot:offset{0, 0/0}"), "got NaN"},
        {AIM("local v = shot.from / 0"), "would not be finite"},
        {AIM("shot.target:predict(1/0)"), "got infinity"},
        {SCRIPT("B.params = {a = 0/0} function B:aim() end"), "got NaN"},
        {NULL, NULL}};
    check_messages(rows);
}

TEST(the_traceback_has_the_designers_frames_only) {
    rig r;
    rig_start(
        &r,
        "local function helper()\n error('deep')\n end\n"
        "local Inner = {aim = function()\n table.sort({1, 2}, function()\n helper()\n end)\n end}\n"
        "return {aim = function(self, shot)\n shot:run(Inner)\n end}");
    rig_fire(&r);
    assert_string_equal(
        rig_error(&r),
        "test.lua:2: deep\n  from test.lua:6\n  from test.lua:5\n  from test.lua:10");
    rig_close(&r);
}

TEST(a_path_of_any_length_is_given_whole) {
    static const char *const sources[] = {AIM("shot:lead(nil + 1)"), AIM("= 1"), AIM("nope()")};
    rig r;
    rig_start(&r, AIM(""));
    for (int length = 50; length < 80; length++) {
        char name[128], place[160];
        snprintf(name, sizeof name, "%0*d.lua", length, length);
        snprintf(place, sizeof place, "%s:2: ", name);

        for (int i = 0; i < 3; i++) {
            const char *source = sources[i];
            r.behaviour = aim_behaviour_load_source(r.world, name, source, strlen(source));
            aim_shooter_set_behaviour(r.world, r.shooter, r.behaviour);
            rig_fire(&r);
            assert_memory_equal(rig_error(&r), place, strlen(place));
            assert_null(strstr(rig_error(&r) + strlen(place), ".lua:"));
        }
    }
    rig_close(&r);
}

TEST(each_distinct_error_is_logged_once) {
    rig r;
    rig_start(&r, AIM("if shot.total % 2 == 0 then error('one') end\nerror('other')"));
    for (int i = 0; i < 50; i++) rig_fire(&r);
    assert_int_equal(r.errors, 2);
    rig_close(&r);
}

TEST(a_misspelt_outcome_field_is_an_error) {
    rig r;
    rig_start(&r, SCRIPT("function B:aim() end function B:ended(outcome) print(outcome.hti) end"));
    rig_fire(&r);
    rig_see(&r, 2, ak_vec(30, 0, 0));
    assert_contains(rig_error(&r), "test.lua:2: outcome has no field 'hti'; did you mean 'hit'?");
    rig_close(&r);
}

TEST(a_field_newly_added_to_init_points_to_reloaded) {
    static const char edited[] =
        SCRIPT("function B:init() self.b = 0 end function B:aim() self.b = self.b + 1 end");
    rig r;
    rig_start(&r, SCRIPT("function B:init() end function B:aim() end"));
    rig_fire(&r);
    rig_replace(&r, edited);
    rig_fire(&r);
    assert_contains(rig_error(&r), "set it in :reloaded() too");
    rig_close(&r);
}

TEST(names_that_differ_in_a_digit_are_distinct_and_a_full_log_says_so) {
    rig r;
    rig_start(&r, AIM("error('phase' .. shot.total .. ' at ' .. shot:random() + 1)"));
    for (int i = 0; i < 200; i++) rig_fire(&r);
    assert_int_equal(r.errors, 63 + 1);
    rig_close(&r);
}

TEST(no_message_shows_a_line_of_aimkits_own_lua) {
    static const char *const rows[][2] = {
        {"table.sort{1, {}}", "attempt to compare table with number"},
        {"require 'missing'", "require: cannot read missing.lua"},
        {"shot:run{aim = function() error('blames its caller', 2) end}", "blames its caller"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        char source[256], logged[128];
        snprintf(source, sizeof source, AIM("print((select(2, pcall(function() %s end)))) %s"),
                 rows[i][0], rows[i][0]);
        snprintf(logged, sizeof logged, "test.lua:2: %s", rows[i][1]);
        rig r;
        rig_start(&r, source);
        rig_fire(&r);
        assert_memory_equal(r.printed, rows[i][1], strlen(rows[i][1]));
        assert_memory_equal(rig_error(&r), logged, strlen(logged));
        rig_close(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_misspelt_name_suggests_the_nearest),
        cmocka_unit_test(a_wrong_argument_says_what_was_expected),
        cmocka_unit_test(nan_and_infinity_are_refused_at_the_call),
        cmocka_unit_test(the_traceback_has_the_designers_frames_only),
        cmocka_unit_test(a_path_of_any_length_is_given_whole),
        cmocka_unit_test(each_distinct_error_is_logged_once),
        cmocka_unit_test(a_misspelt_outcome_field_is_an_error),
        cmocka_unit_test(a_field_newly_added_to_init_points_to_reloaded),
        cmocka_unit_test(names_that_differ_in_a_digit_are_distinct_and_a_full_log_says_so),
        cmocka_unit_test(no_message_shows_a_line_of_aimkits_own_lua),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
