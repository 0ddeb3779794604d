/* What a saved game does with a script's objects, and how it finds each script again. */
#include <stdio.h>

#include "support/rig.h"

static char saved[400000];

/* Restores a rig's save into a new world, whose script is in another install folder. */
static void restore_elsewhere(rig *from, rig *to, const char *source, const char *styles) {
    size_t size = rig_save(from, saved, sizeof saved);
    rig_init(to);
    rig_write(to, "styles.lua", styles);
    rig_write(to, "a.lua", source);
    to->world = aim_world_create(&to->world_def);
    to->behaviour = aim_behaviour_load(to->world, rig_path(to, "a.lua"));
    to->target = from->target;
    to->shooter = from->shooter;
    assert_int_equal(aim_world_restore(to->world, saved, size), AIM_OK);
}

#define STYLE                                                                                      \
    "local Style = {} Style.__index = Style function Style:next() self.n = self.n + 1 return "     \
    "self.n end "
#define STYLES STYLE "return {new = function() return setmetatable({n = 0}, Style) end}"

static void open_and_fire(rig *r, const char *source) {
    rig_init(r);
    rig_write(r, "styles.lua", STYLES);
    rig_open_file(r, rig_write(r, "a.lua", source));
    rig_see(r, 0, ak_vec(30, 0, 0));
    rig_says(r);
}

#define KEEPS(object)                                                                              \
    SCRIPT("function B:init() self.o = " object                                                    \
           " end function B:aim() print(self.o:next()) end function B:reloaded() error('nothing "  \
           "was lost') end")

TEST(an_object_finds_its_class_in_another_world) {
    static const char *const scripts[] = {
        STYLE KEEPS("setmetatable({n = 0}, Style)"),
        STYLE KEEPS("setmetatable({n = 0}, {__index = Style})"),
        STYLE "local Kid = setmetatable({}, Style) Kid.__index = Kid " KEEPS(
            "setmetatable({n = 0}, Kid)"),
        STYLE KEEPS(
            "{n = 0} self.o.me = self.o setmetatable(self.o, {__index = setmetatable({}, Style)})"),
        "local styles = require 'styles' " KEEPS("styles.new()"),
        KEEPS("require('styles').new()")};
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
        rig a, b;
        open_and_fire(&a, scripts[i]);
        restore_elsewhere(&a, &b, scripts[i], STYLES);
        assert_string_equal(rig_says(&b), "2");
        assert_int_equal(a.warnings + b.warnings + b.errors, 0);
        rig_close(&a);
        rig_close(&b);
    }
}

#define LOSES(code)                                                                                \
    SCRIPT("function B:init() self.n = 7 " code                                                    \
           " end function B:aim(shot) self.kept = self.n == 8 and shot or nil end function "       \
           "B:reloaded() print(self.n, type(self.o)) end")

TEST(what_cannot_be_saved_is_named_and_left_out_and_reloaded_runs) {
    static const char *const rows[][3] = {
        {LOSES("self.o = {{}, {call = print}}"), "self.o[2].call is a function", "7\ttable"},
        {LOSES("self.o = {[print] = 1}"), "self.o[...] is a function", "7\ttable"},
        {LOSES("self.n = 8"), "self.kept is a shot", "8\tnil"},
        {LOSES("self.o = setmetatable({}, {__index = {f = print}})"), "self.o is an object",
         "7\tnil"},
        {LOSES("for i = 1, 999 do self.o = {self.o} end"), "is nested too deeply", "7\ttable"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        rig a, b;
        open_and_fire(&a, rows[i][0]);
        aim_shooter_create(a.world, &a.shooter_def);
        restore_elsewhere(&a, &b, rows[i][0], "");
        assert_contains(a.warning, rows[i][1]);
        assert_string_equal(a.printed, "");
        assert_string_equal(b.printed, rows[i][2]);
        rig_close(&a);
        rig_close(&b);
    }
}

TEST(an_object_whose_class_has_gone_is_left_out_of_the_restore) {
    rig a, b;
    open_and_fire(&a, STYLE LOSES("self.o = setmetatable({}, Style)"));
    size_t size = rig_save(&a, saved, sizeof saved);
    rig_start(&b, "");
    aim_behaviour_load_source(b.world, "a.lua", LOSES(""), sizeof LOSES("") - 1);
    assert_int_equal(aim_world_restore(b.world, saved, size), AIM_OK);
    assert_contains(b.warning, "the class 'Style'");
    assert_string_equal(b.printed, "7\tnil");
    rig_close(&a);
    rig_close(&b);
}

TEST(a_child_that_has_lost_something_runs_reloaded_before_it_aims) {
    rig r;
    rig_start(&r, "local P = {} function P:init() self.f = print end P.reloaded = P.init "
                  "function P:aim() self.f('ran') end " AIM("shot:run(P)"));
    rig_says(&r);
    rig_save_and_restore(&r);
    assert_string_equal(rig_says(&r), "ran");
    rig_close(&r);
}

/* ---- Finding each script again ---- */

/* A script is written as "PATH=WORD", and prints its word. */
static aim_behaviour load_named(rig *r, const char *script) {
    char path[64], source[128];
    const char *word = strchr(script, '=') + 1;
    snprintf(path, sizeof path, "%.*s", (int)(word - 1 - script), script);
    int size = snprintf(source, sizeof source, AIM("print('%s')"), word);
    return aim_behaviour_load_source(r->world, path, source, (size_t)size);
}

typedef struct move {
    const char *saved[2], *loaded[2];
    const char *result; /* The word that each saved shooter then prints, or the refusal. */
} move;

static void check_move(const move *m, int saved_first, int loaded_first) {
    rig a, b;
    aim_shooter shooters[2] = {{0}, {0}};
    char result[64] = "";
    rig_start(&a, AIM(""));
    rig_start(&b, AIM(""));
    for (int i = 0; i < 2; i++) {
        if (m->loaded[i ^ loaded_first]) load_named(&b, m->loaded[i ^ loaded_first]);
        if (!m->saved[i ^ saved_first]) continue;
        a.shooter_def.behaviour = load_named(&a, m->saved[i ^ saved_first]);
        shooters[i ^ saved_first] = aim_shooter_create(a.world, &a.shooter_def);
    }
    if (aim_world_restore(b.world, saved, rig_save(&a, saved, sizeof saved)) == AIM_OK) {
        for (int i = 0; i < 2 && shooters[i].id; i++) {
            b.shooter = shooters[i];
            snprintf(result + strlen(result), 16, "%.15s", rig_says(&b));
        }
        assert_string_equal(result, m->result);
    } else {
        assert_contains(aim_world_error(b.world), m->result);
    }
    rig_close(&a);
    rig_close(&b);
}

TEST(scripts_are_paired_by_the_longest_ending_in_any_order_of_loading) {
    static const move moves[] = {
        {{"imp/aim.lua=I"}, {"ogre/aim.lua=O"}, "behaviour imp/aim.lua;"},
        {{"/g/imp/aim.lua=I"}, {"/g/ogre/aim.lua=O"}, "behaviour /g/imp/aim.lua;"},
        {{"imp/aim.lua=I"}, {"chimp/aim.lua=O"}, "behaviour imp/aim.lua;"},
        {{"/a/imp/aim.lua=I", "/a/ogre/aim.lua=O"}, {"/b/ogre/aim.lua=O"}, "/a/imp/aim.lua;"},
        {{"/a/imp/aim.lua=I", "/a/ogre/aim.lua=O"},
         {"/b/imp/aim.lua=X", "C:\\b\\ogre\\aim.lua=Y"},
         "XY"},
        {{"/a/imp/ai/aim.lua=I", "/a/ogre/ai/aim.lua=O"},
         {"imp/ai/aim.lua=X", "ai/aim.lua=Y"},
         "XY"},
        {{"/old/scripts/imp.lua=I"}, {"/new/scripts/imp.lua=X"}, "X"},
        {{"/old/imp.lua=I"}, {"/new/imp.lua=I"}, "I"},
        {{"imp.lua=I"}, {"scripts/imp.lua=X"}, "X"},
        {{"scripts/imp.lua=I"}, {"./imp.lua=X"}, "X"},
        {{"imp/aim.lua=I"}, {"aim.lua=O", "../imp/./aim.lua=X"}, "X"},
        {{"/a/ai/aim.lua=I"}, {"/b/ai/aim.lua=O", "/c/ai/aim.lua=I"}, "I"}};
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        for (int order = 0; order < 4; order++) check_move(&moves[i], order & 1, order >> 1);
    }
}

TEST(a_script_with_few_of_the_worlds_shooters_saves_them_all) {
    rig r;
    aim_shooter few[3];
    rig_start(&r, AIM("self.n = (self.n or 0) + 1 print(self.n)"));
    for (int i = 0; i < 300; i++) {
        r.shooter_def.behaviour.id = i % 100 == 50 ? r.behaviour.id : 0;
        aim_shooter made = aim_shooter_create(r.world, &r.shooter_def);
        if (i % 100 != 50) continue;
        r.shooter = few[i / 100] = made;
        for (int shots = 0; shots <= i / 100; shots++) rig_fire(&r);
    }
    assert_int_equal(aim_world_restore(r.world, saved, rig_save(&r, saved, sizeof saved)), AIM_OK);
    for (int i = 0; i < 3; i++) {
        r.shooter = few[i];
        assert_int_equal(rig_says(&r)[0], '2' + i);
    }
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_object_finds_its_class_in_another_world),
        cmocka_unit_test(what_cannot_be_saved_is_named_and_left_out_and_reloaded_runs),
        cmocka_unit_test(an_object_whose_class_has_gone_is_left_out_of_the_restore),
        cmocka_unit_test(a_child_that_has_lost_something_runs_reloaded_before_it_aims),
        cmocka_unit_test(scripts_are_paired_by_the_longest_ending_in_any_order_of_loading),
        cmocka_unit_test(a_script_with_few_of_the_worlds_shooters_saves_them_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
