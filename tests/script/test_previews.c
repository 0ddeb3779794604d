/* A preview sees what the shot would, and leaves nothing changed, wherever a script keeps state. */
#include <stdio.h>

#include "support/rig.h"

static const char *preview_says(rig *r) {
    r->printed[0] = '\0';
    if (aim_shooter_aim(r->world, r->shooter, r->target, r->pose).status == AIM_SCRIPT_ERROR)
        fail_msg("%s", rig_error(r));
    return r->printed;
}

#define COUNTER "local n = 0 return {next = function() n = n + 1 return n end}"

/* The script must print 1 at its first shot, 2 at its second and so on. */
static void check_counts_only_shots(const char *source) {
    rig r;
    rig_init(&r);
    rig_write(&r, "counter.lua", COUNTER);
    rig_write(&r, "global.lua", "made = (rawget(_G, 'made') or 0) + 1");
    rig_open_file(&r, rig_write(&r, "a.lua", source));
    for (int shot = 1; shot <= 4; shot++) {
        const char wanted[] = {(char)('0' + shot), '\0'};
        rig_see(&r, shot, ak_vec(30, 0, 0));
        for (int i = 0; i < 3; i++) {
            if (strcmp(preview_says(&r), wanted) != 0) fail_msg("%s\ngave %s", source, r.printed);
        }
        if (strcmp(rig_says(&r), wanted) != 0) fail_msg("%s\nfired %s", source, r.printed);
    }
    rig_close(&r);
}

#define WITH_INIT(init, aim)                                                                       \
    SCRIPT("function B:init() " init " end function B:aim(shot) " aim " end")

TEST(changes_to_all_that_self_leads_to_are_undone) {
    static const char *const scripts[] = {
        WITH_INIT("self.mag = {left = 0}",
                  "self.mag.left = self.mag.left + 1 print(self.mag.left)"),
        WITH_INIT("self.l = {1, 2, 3, 4, 5}", "print(table.remove(self.l, 1))"),
        WITH_INIT("self.a = {n = 0} self.a.b = {a = self.a}",
                  "local a = self.a.b.a a.n = a.n + 1 print(a.n)"),
        WITH_INIT("self.set = {[{0}] = true}",
                  "local k = next(self.set) k[1] = k[1] + 1 print(k[1])"),
        WITH_INIT("self.o = setmetatable({}, {n = 0})",
                  "local m = getmetatable(self.o) m.n = m.n + 1 print(m.n)"),
        WITH_INIT("self.o = {}", "setmetatable(self.o, {__index = {n = (self.o.n or 0) + 1}}) "
                                 "print(self.o.n)"),
        WITH_INIT("local n = 0 self.f = function() n = n + 1 return n end", "print(self.f())"),
        WITH_INIT("self.eye = require('aimkit').tracker() self.eye:observe(0, {0, 0})",
                  "self.eye:observe(shot.now, self.eye.position + {1, 0}) "
                  "print(math.floor(self.eye.position.x + 0.5))"),
        WITH_INIT("self.l = {n = 0} for i = 1, 5000 do self.l = setmetatable({self.l}, {}) end",
                  "local l = self.l while l[1] do l = l[1] end l.n = l.n + 1 print(l.n)"),
        "local P = {} function P:aim() self.t = self.t or {} table.insert(self.t, 0) "
        "print(#self.t) "
        "end " AIM("shot:run(P)")};
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++)
        check_counts_only_shots(scripts[i]);
}

TEST(changes_to_the_files_own_variables_are_undone) {
    static const char *const scripts[] = {
        "local n = 0 " AIM("n = n + 1 print(n)"),
        "local log = {} " AIM("log[#log + 1] = 0 print(#log)"),
        "count, log = nil, {} " AIM("count = (count or 0) + 1 log[count] = 0 print(#log)"),
        "local n = 0 " SCRIPT("function B:bump() n = n + 1 end function B:aim() n = n + 1 "
                              "self:bump() print(n // 2) end"),
        SCRIPT("B.all = {} function B:aim() table.insert(self.all, 0) print(#self.all) end"),
        "local n = 0 local Base = {bump = function() n = n + 1 return n end} " SCRIPT(
            "setmetatable(B, {__index = Base}) function B:aim() print(self.bump()) end"),
        "local counter = require 'counter' " AIM("print(counter.next())"),
        AIM("print(require('counter').next())"),
        AIM("require 'global' made = made + 1 print(made - 1)"),
        "local ids = 0 " WITH_INIT("ids = ids + 1 self.id = ids",
                                   "print(self.id + ids - 2 + shot.total)"),
        "local step = pairs{1, 2, 3, 4} " AIM("print((step()))")};
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++)
        check_counts_only_shots(scripts[i]);
}

#define WITH_LARGE(code)                                                                           \
    "local t = {} for i = 1, 1000 do t[i] = {n = 0} end local same, set = t, {[t] = 0} " AIM(code)

TEST(a_large_table_acts_in_a_preview_as_any_other) {
    static const char *const scripts[] = {
        WITH_LARGE("t[500].n = t[500].n + 1 print(same[500].n)"),
        WITH_LARGE("table.insert(t, {}) print(#same - 1000)"),
        WITH_LARGE("table.remove(t, 1) print(1000 - rawlen(same))"),
        WITH_LARGE("set[same] = set[t] + 1 print(rawequal(next(set), t) and set[t])"),
        WITH_LARGE("t[t] = (t[same] or 0) + 1 print(t[t])"),
        WITH_LARGE("for _, v in pairs(t) do v.n = v.n + 1 end print(t[1000].n)"),
        WITH_LARGE("for _, v in ipairs(t) do v.n = v.n + 1 end print(rawget(t, 999).n)"),
        WITH_LARGE("rawset(t, 'n', (t.n or 0) + 1) print(select(2, next(t)).n + t.n)"),
        WITH_LARGE("t.new = t.new or {} local new = t.new new[#t.new + 1] = 0 print(#t.new)"),
        WITH_LARGE("setmetatable(t, {n = (getmetatable(t) or {n = 0}).n + 1}) "
                   "print(getmetatable(t).n + t[9].n)"),
        WITH_LARGE("t[1].n = shot.total table.sort(t, function(a, b) return a.n < b.n end) "
                   "print(t[1001 - shot.total].n * t[1000].n)"),
        WITH_LARGE("t[1], t[2] = shot.total, nil print(table.concat(t, '', 1, 1), table.unpack(t, "
                   "3, 2))")};
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++)
        check_counts_only_shots(scripts[i]);
}

/* Each shot makes random changes to a web of tables, some of them large, and prints what it saw. */
#define WEB                                                                                        \
    "local roots, made = {}, 0\n"                                                                  \
    "local function new(size) made = made + 1 local t = {id = made}\n"                             \
    "  for i = 1, size do t[i] = i % 3 == 0 and roots[i % 5] or i end return t end\n"              \
    "for i = 1, 6 do roots[i] = new(i * i * 4) end\n"                                              \
    "local function pick() local t = roots[math.random(6)]\n"                                      \
    "  for _ = 1, 3 do local u = t[math.random(#t + 1)] t = type(u) == 'table' and u or t end\n"   \
    "  return t end\n" AIM(                                                                        \
        "local sum = 0 for _ = 1, 12 do local a, b, act = pick(), pick(), math.random(8)\n"        \
        "if act == 1 then a[math.random(#a + 1)] = b\n"                                            \
        "elseif act == 2 then table.insert(a, new(math.random(90)))\n"                             \
        "elseif act == 3 then table.remove(a)\n"                                                   \
        "elseif act == 4 then a[b] = (a[b] or 0) + 1 sum = sum + a[b]\n"                           \
        "elseif act == 5 then for k in pairs(a) do sum = sum + (k == b and 7 or 1) end\n"          \
        "elseif act == 6 then roots[math.random(6)] = b\n"                                         \
        "elseif act == 7 then rawset(a, 'id', a.id + 1) end\n"                                     \
        "sum = (sum * 31 + a.id + #b + (a == b and 1 or 0)) % 1000003 end print(sum)")

TEST(random_changes_to_a_web_of_tables_preview_as_they_fire_and_leave_no_trace) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        rig worlds[2];
        for (rig *r = worlds; r < worlds + 2; r++) {
            rig_init(r);
            r->world_def.seed = seed;
            rig_open(r, WEB);
            rig_see(r, 0, ak_vec(30, 0, 0));
        }
        for (int shot = 0; shot < 150; shot++) {
            const char *wanted = rig_says(&worlds[0]);
            assert_string_equal(preview_says(&worlds[1]), wanted);
            assert_string_equal(rig_says(&worlds[1]), wanted);
        }
        rig_close(&worlds[0]);
        rig_close(&worlds[1]);
    }
}

TEST(a_preview_that_fails_is_undone_too) {
    check_counts_only_shots(
        "local t = {} " AIM("pcall(function() t[#t + 1] = 0 error() end) print(#t)"));
    rig r;
    rig_start(&r, "local t = {} " AIM("t[#t + 1] = 0 while shot.preview do end print(#t)"));
    aim_shooter_aim(r.world, r.shooter, r.target, r.pose);
    assert_string_equal(rig_says(&r), "1");
    rig_close(&r);
}

TEST(previews_of_large_state_spend_no_budget_and_no_memory_once_warm) {
    rig r;
    rig_init(&r);
    r.world_def.budgets.memory = 700000; /* `self` takes 524,288 bytes, and its copy twice that. */
    rig_open(&r, "local sines = {} for i = 1, 1000 do sines[i] = i end " WITH_INIT(
                     "for i = 1, 30000 do self[i] = i end", "self[1] = sines[self[1] + 1]"));
    rig_see(&r, 0, ak_vec(30, 0, 0));
    rig_says(&r);
    for (int i = 0; i < 3; i++) preview_says(&r);
    size_t allocations = r.allocations;
    for (int i = 0; i < 10; i++) preview_says(&r);
    assert_int_equal(r.allocations, allocations);
    rig_says(&r);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_to_all_that_self_leads_to_are_undone),
        cmocka_unit_test(changes_to_the_files_own_variables_are_undone),
        cmocka_unit_test(a_large_table_acts_in_a_preview_as_any_other),
        cmocka_unit_test(random_changes_to_a_web_of_tables_preview_as_they_fire_and_leave_no_trace),
        cmocka_unit_test(a_preview_that_fails_is_undone_too),
        cmocka_unit_test(previews_of_large_state_spend_no_budget_and_no_memory_once_warm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
