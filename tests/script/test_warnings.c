/* Code that runs but is probably a mistake gets one warning, and ordinary scripts get none. */
#include <glob.h>
#include <stdio.h>

#include "support/rig.h"

/* Fires three shots, lets each of them end, and clears the level. */
static void play_level(rig *r) {
    for (int i = 0; i < 3; i++) {
        assert_int_not_equal(rig_fire(r).status, AIM_SCRIPT_ERROR);
        rig_see(r, r->now + 2, ak_vec(30, 0, 0));
    }
    aim_world_clear(r->world);
    assert_null(rig_error(r));
}

static void reload_with(rig *r, const char *source) {
    assert_int_equal(rig_replace(r, source), AIM_OK);
}

TEST(each_likely_mistake_is_warned_of_once_at_its_line) {
    static const char *const rows[][2] = {
        {SCRIPT("B.params = {skill = 0.5} function B:aim(shot) shot:lead(B.skill) end"),
         "shot:lead: fraction is nil"},
        {AIM("shot:lead(B.skill, 0) -- not nil"), "shot:lead: fraction is nil"},
        {AIM("shot:miss(1, B.side)"), "shot:miss: side is nil"},
        {AIM("shot.target:predict(1, B.skill)"), "predict: linear is nil"},
        {SCRIPT("local O = {params = {a = 0}} function O:aim(shot) shot:lead(self.a) end\nfunction "
                "B:aim(shot) O:aim(shot) end"),
         "from test.lua:3"},
        {SCRIPT("function B:update(dt) end -- update\nfunction B:aim() end"),
         "nothing calls 'update'"},
        {SCRIPT("function B:aim() end function B:ended(outcome) print(outcome.missed) end"),
         "outcome has no field 'missed'"},
        {SCRIPT("B.preset = {hard = {}} function B:aim() end"), "did you mean 'presets'?"},
        {AIM("self.f = function() end"), "self.f is a function"},
        {AIM("self.t = {on = {hit = function() end}}"), "self.t.on.hit is a function"},
        {AIM("self.f = shot.total == 3 and function() end"), "self.f is a function"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        rig r;
        rig_start(&r, rows[i][0]);
        play_level(&r);
        assert_contains(r.warning, rows[i][1]);
        assert_memory_equal(r.warning, "test.lua:2: warning: ", 21);
        assert_int_equal(r.warnings, 1);
        rig_close(&r);
    }
}

TEST(a_nil_that_is_warned_of_still_gives_a_full_lead) {
    rig r;
    rig_start(&r, AIM("shot:lead(B.skill)"));
    rig_approach(&r, moving(16, 0, 0, 12, 0));
    assert_vec_near(rig_fire(&r).velocity, ak_vec(16, 12, 0), 1e-9);
    rig_close(&r);
}

TEST(ordinary_idioms_get_no_warning) {
    static const char *const sources[] = {
        AIM("self.count = (self.count or 0) + 1 shot:lead(nil, 0)"),
        SCRIPT("B.preset = {speed = 1} function B:aim() end"),
        AIM("shot:miss(1, shot.index > 9 and 'behind' or nil)"),
        SCRIPT("function B:helper() end function B:aim() self:helper() end"),
        SCRIPT("function B:calm() end function B:aim() self[self.mood or 'calm'](self) end"),
        SCRIPT("function B:phase1() end function B:aim() self['phase' .. 1](self) end"),
        SCRIPT("function B:attack() end function B:choose() end function B:aim() end"),
        "local P = {aim = function() end} " AIM("self.phase = P shot:run(self.phase)")};
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        rig r;
        rig_start(&r, sources[i]);
        play_level(&r);
        assert_string_equal(r.warning, "");
        rig_close(&r);
    }
}

TEST(no_stock_behaviour_gets_a_warning) {
    glob_t found;
    assert_int_equal(glob("behaviours/*.lua", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        rig r;
        rig_init(&r);
        r.world_def.flies_shots = true;
        r.shooter_def.weapon.lifetime = 30;
        rig_open_file(&r, found.gl_pathv[i]);
        rig_see(&r, 0, ak_vec(30, 0, 0));
        play_level(&r);
        assert_string_equal(r.warning, "");
        rig_close(&r);
    }
    globfree(&found);
}

TEST(a_number_that_is_never_read_is_warned_of) {
    rig r;
    rig_start(&r, AIM("print(shot.game.helth, shot.game.level)"));
    aim_world_set_number(r.world, "health", 1);
    aim_world_set_number(r.world, "level", 1);
    aim_shooter_set_number(r.world, r.shooter, "rage", 1);
    rig_fire(&r);
    assert_contains(r.warning,
                    "test.lua:2: warning: shot.game.helth is not set; did you mean 'health'");
    play_level(&r);
    assert_string_equal(r.warning, "warning: shot.shooter.rage was set, but no script read it");
    aim_world_set_number(r.world, "in_a_menu", 1);
    aim_world_clear(r.world);
    assert_int_equal(r.warnings, 2);
    rig_close(&r);
}

TEST(a_def_that_began_as_zeroes_is_warned_of) {
    rig r;
    rig_start(&r, AIM(""));
    aim_shooter_set_weapon(r.world, r.shooter, &(aim_weapon){.speed = 20});
    assert_contains(r.warning, "aim_default_weapon(); without it, lifetime is 0");
    aim_target_create(r.world, &(aim_target_def){.radius = 1, .teleport_speed = 99});
    assert_contains(r.warning, "aim_default_target_def");
    aim_shooter_create(r.world, &(aim_shooter_def){.weapon = r.shooter_def.weapon});
    assert_contains(r.warning, "aim_default_shooter_def");
    r.world_def.from_defaults = 0;
    aim_world_destroy(aim_world_create(&r.world_def));
    assert_contains(r.warning, "aim_default_world_def");
    assert_int_equal(r.warnings, 4);
    rig_close(&r);
}

static void list_message(void *user, const aim_message *m) {
    char *list = ((rig *)user)->warning;
    snprintf(list + strlen(list), 200, "%d %s %d %.8s %d|", m->level, m->file, m->line, m->what,
             m->behaviour.id != 0);
}

TEST(messages_have_fields_and_a_reload_comes_before_its_warnings) {
    static const char source[] =
        SCRIPT("function B:update() end\nprint('top') function B:aim()\nerror('no') end");
    rig r;
    rig_init(&r);
    r.world_def.log_message = list_message;
    rig_open(&r, source);
    assert_string_equal(r.warning, "2 test.lua 3 top 1|3 test.lua 2 nothing  1|");
    r.warning[0] = '\0';
    reload_with(&r, source);
    assert_string_equal(r.warning,
                        "2 test.lua 3 top 1|1 test.lua 0 reloaded 1|3 test.lua 2 nothing  1|");
    assert_null(aim_behaviour_error_message(r.world, r.behaviour).text);
    rig_see(&r, 0, ak_vec(30, 0, 0));
    rig_fire(&r);
    aim_message error = aim_behaviour_error_message(r.world, r.behaviour);
    assert_string_equal(error.file, "test.lua");
    assert_string_equal(error.what, "no");
    assert_true(error.line == 4 && error.behaviour.id == r.behaviour.id);
    rig_close(&r);
}

#define STYLED(word, kept, metatable)                                                              \
    "local B, Style = {}, {} Style.__index = Style " kept " function Style:say() print('" word     \
    "') end\n"                                                                                     \
    "function B:init() self.all = {style = setmetatable({}, " metatable                            \
    ")} end function B:aim() self.all.style:say() end return B"

TEST(an_object_in_self_follows_its_class_across_a_reload) {
    static const char *const rows[][2] = {
        {STYLED("old", "B.Style = Style", "B.Style"), STYLED("new", "B.Style = Style", "B.Style")},
        {STYLED("old", "", "Style"), STYLED("new", "", "Style")},
        {STYLED("old", "", "{__index = Style}"), STYLED("new", "", "{__index = Style}")}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        rig r;
        rig_start(&r, rows[i][0]);
        assert_string_equal(rig_says(&r), "old");
        reload_with(&r, rows[i][1]);
        assert_string_equal(rig_says(&r), "new");
        assert_string_equal(r.warning, "");
        rig_close(&r);
    }
}

TEST(a_class_that_has_gone_is_warned_of_by_its_field_until_it_is_back) {
    rig r;
    rig_start(&r, STYLED("old", "", "Style"));
    rig_fire(&r);
    reload_with(&r, AIM("self.all.style:say()"));
    assert_contains(r.warning, "self.all.style keeps its old methods");
    assert_string_equal(rig_says(&r), "old");
    reload_with(&r, STYLED("new", "", "Style"));
    assert_string_equal(rig_says(&r), "new");
    assert_int_equal(r.warnings, 1);
    rig_close(&r);
}

TEST(a_faulty_param_is_blamed_on_its_own_line) {
    static const char *const starts[] = {
        "function B:aim(shot)\nshot:lead(1)\nend",
        "local lead = 1\nlocal s = 'lead = 2'\nB.aim = print",
        "--[[\nlead = 1 ]] local T = {lead = 1}\nB.aim = print",
        "local O = {params = {lead = 1}}\nfunction O:aim() end\nfunction B:aim() end"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        char source[300];
        snprintf(source, sizeof source, SCRIPT("%s\nB.params = {\nlead = {5, max = 1},\n}"),
                 starts[i]);
        rig r;
        rig_start(&r, source);
        assert_contains(rig_error(&r), "test.lua:6: param 'lead'");
        rig_close(&r);
    }
}

TEST(print_shows_what_is_in_self) {
    rig r;
    rig_start(&r, SCRIPT("B.params = {a = 1, b = 2} function B:aim() self.t = {7, 'x', k = {{}}} "
                         "print(self) end"));
    aim_shooter_set_param(r.world, r.shooter, "b", 3);
    assert_string_equal(rig_says(&r), "{a = 1, b = 3, t = {7, \"x\", k = {{...}}}}");
    rig_close(&r);
}

static aim_log_level plain_level;

static void note_plain_level(void *user, aim_log_level level, const char *text) {
    (void)user, (void)text;
    plain_level = level;
}

TEST(the_plain_log_gets_a_warning_as_a_warning) {
    rig r;
    rig_init(&r);
    r.world_def.log = note_plain_level;
    rig_open(&r, SCRIPT("function B:update() end function B:aim() end"));
    assert_int_equal(plain_level, AIM_LOG_WARNING);
    rig_close(&r);
}

TEST(a_nil_is_judged_by_the_text_that_is_running) {
    rig r;
    rig_start(&r, AIM("shot:lead(nil, 0)\nshot:lead(B.skill) local _ = 'nil'"));
    assert_int_equal(rig_replace(&r, "\n\nprint(nil) faulty"), AIM_SCRIPT_ERROR);
    rig_fire(&r);
    assert_contains(r.warning, "test.lua:3: warning: shot:lead: fraction is nil");
    assert_int_equal(r.warnings, 1);
    rig_close(&r);
}

TEST(a_field_that_nothing_reads_is_named_at_its_line) {
    static const char *const unread[][2] = {
        {SCRIPT("B.weapon = {speed = 100}\nfunction B:aim(shot) print(shot.weapon.speed) end"),
         "test.lua:2: warning: nothing reads 'weapon'"},
        {"return {aim = function() local range = 1 print(range) end,\n\nrange = 30}",
         "test.lua:3: warning: nothing reads 'range'"},
        {"local Part = {aim = function() end,\ninterval = 2} " AIM("shot:run(Part)"),
         "test.lua:2: warning: nothing reads 'interval'"}};
    static const char *const read[] = {
        SCRIPT("B.weapon = {gap = 1} function B:aim(shot) shot:miss(self.weapon.gap) end"),
        SCRIPT("B.gap, B.__index = 1, B function B:aim(shot) shot:miss(B['gap']) end"),
        SCRIPT("B.gap1 = 1 function B:aim(shot) shot:miss(B['gap' .. shot.round]) end"),
        SCRIPT("B.ring = 1 function B:aim(shot) shot:miss(self[shot.tag] or 0) end")};
    rig r;
    for (size_t i = 0; i < sizeof unread / sizeof *unread; i++) {
        rig_start(&r, unread[i][0]);
        assert_contains(r.warning, unread[i][1]);
        assert_int_equal(r.warnings, 1);
        rig_close(&r);
    }
    for (size_t i = 0; i < sizeof read / sizeof *read; i++) {
        rig_start(&r, read[i]);
        rig_says(&r);
        assert_string_equal(r.warning, "");
        rig_close(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_that_nothing_reads_is_named_at_its_line),
        cmocka_unit_test(each_likely_mistake_is_warned_of_once_at_its_line),
        cmocka_unit_test(a_nil_that_is_warned_of_still_gives_a_full_lead),
        cmocka_unit_test(ordinary_idioms_get_no_warning),
        cmocka_unit_test(no_stock_behaviour_gets_a_warning),
        cmocka_unit_test(a_number_that_is_never_read_is_warned_of),
        cmocka_unit_test(a_def_that_began_as_zeroes_is_warned_of),
        cmocka_unit_test(messages_have_fields_and_a_reload_comes_before_its_warnings),
        cmocka_unit_test(an_object_in_self_follows_its_class_across_a_reload),
        cmocka_unit_test(a_class_that_has_gone_is_warned_of_by_its_field_until_it_is_back),
        cmocka_unit_test(a_faulty_param_is_blamed_on_its_own_line),
        cmocka_unit_test(print_shows_what_is_in_self),
        cmocka_unit_test(the_plain_log_gets_a_warning_as_a_warning),
        cmocka_unit_test(a_nil_is_judged_by_the_text_that_is_running),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
