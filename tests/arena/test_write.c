/* Write changes the tuned values in a script, and nothing else. */
#include <glob.h>

#include "playtest/write.h"
#include "scratch.h"

#define TAIL "\nfunction B:aim(shot) shot:lead() end\nreturn B\n"
#define SCRIPT(gap) "local B = { params = { gap = " #gap " } }" TAIL

static message_text why;

static bool write_gap(const char *path, const char *loaded, double gap) {
    override_list values = {0};
    overrides_set(&values, "gap", number_value(gap));
    short_text copy = formatted("%s", loaded);
    return write_values(path, (file_bytes){copy.text, strlen(copy.text)}, "", &values, &why);
}

static void assert_no_draft_is_left(void) {
    glob_t found;
    assert_int_equal(glob(".aimkit-*", 0, NULL, &found), GLOB_NOMATCH);
    globfree(&found);
}

TEST(only_the_default_changes_however_it_is_written) {
    /* What stands before the number, the number, and what follows it. */
    static const char *const cases[][3] = {
        {"local B = { params = { gap = ", "1", " } }"},
        {"local B = { params = { gap = { ", "1.50", ", min = 0, max = 9, doc = 'gap = 1,' } } }"},
        {"local B = { params = { gap = { min = -1; max = 9; ", "1", " } } }"},
        {"local B = { params = { [\"gap\"] = ", "-1e-1", "} }"},
        {"local B = {} B.params = { gap --[[ = 7, ]] = --\n", "0x1p+2", " --[[ 8 ]] }"},
        {"-- gap = 1,\n--[==[ ]] params = { gap = 1 } ]==]\nlocal B = { params = { gap = ", ".5",
         "}}"},
        {"local B = { a = \"\\\" gap = 1,\", b = [[ gap = 1, ]], params = { gap = ", "1", " } }"},
        {"local B = { other = { gap = 1 }, params = { mind_gap = 1, gap = ", "1", " } }"},
        {"local A = { params = { gap = 1 } }\nlocal B = { A, params = { gap = ", "1", " } }"},
        {"\xEF\xBB\xBFlocal B = {\r\n\tparams = {\r\n\t\tgap  =  ", "1", " ,\r\n\t},\r\n}\r"},
        {"#!/usr/bin/lua it's\nlocal B = { params = { gap = ", "1", " } }"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        short_text before = formatted("%s%s%s" TAIL, cases[i][0], cases[i][1], cases[i][2]);
        put_file("b.lua", before.text);
        if (!write_gap("b.lua", before.text, 2.25)) fail_msg("%s in:\n%s", why.text, before.text);
        assert_file("b.lua", formatted("%s2.25%s" TAIL, cases[i][0], cases[i][2]).text);
    }
    assert_no_draft_is_left();
}

TEST(several_values_are_written_together_or_not_at_all) {
    char source[] = "local B = { params = { a = 1, b = 2, c = 1 / 3 } }" TAIL;
    override_list values = {0};
    overrides_set(&values, "a", number_value(-10.5));
    overrides_set(&values, "b", number_value(0.1 + 0.2));
    overrides_set(&values, "c", number_value(4));
    put_file("b.lua", source);
    assert_false(write_values("b.lua", (file_bytes){source, strlen(source)}, "", &values, &why));
    assert_contains(why.text, "no plain number for c");
    assert_file("b.lua", source);

    values.count = 2;
    assert_true(write_values("b.lua", (file_bytes){source, strlen(source)}, "", &values, &why));
    assert_file("b.lua",
                "local B = { params = { a = -10.5, b = 0.30000000000000004, c = 1 / 3 } }" TAIL);
}

TEST(number_that_feeds_two_params_is_left_alone) {
    const char *source = "local C = { gap = 1 }\n"
                         "local B = { params = { gap = C.gap, also = C.gap } }" TAIL;
    put_file("b.lua", source);
    assert_false(write_gap("b.lua", source, 2));
    assert_file("b.lua", source);
}

TEST(newer_save_is_never_overwritten) {
    put_file("b.lua", SCRIPT(3));
    assert_false(write_gap("b.lua", SCRIPT(1), 2));
    assert_contains(why.text, "newer save");
    assert_file("b.lua", SCRIPT(3));
    assert_no_draft_is_left();
}

TEST(symlink_and_permissions_survive) {
    struct stat about;
    assert_int_equal(mkdir("real", 0700), 0);
    put_file("real/b.lua", SCRIPT(1));
    assert_int_equal(chmod("real/b.lua", 0751) || symlink("real/b.lua", "link.lua"), 0);
    assert_true(write_gap("link.lua", SCRIPT(1), 2));
    assert_file("real/b.lua", SCRIPT(2));
    assert_true(lstat("link.lua", &about) == 0 && S_ISLNK(about.st_mode));
    assert_true(stat("real/b.lua", &about) == 0 && (about.st_mode & 07777) == 0751);
}

TEST(reader_in_the_middle_of_the_file_still_sees_the_whole_old_version) {
    char got[200] = "";
    put_file("b.lua", SCRIPT(1));
    FILE *reader = fopen("b.lua", "rb");
    assert_true(write_gap("b.lua", SCRIPT(1), 2));
    assert_true(fread(got, 1, sizeof got - 1, reader) > 0);
    fclose(reader);
    assert_string_equal(got, SCRIPT(1));
}

TEST(read_only_or_deleted_file_is_refused) {
    assert_false(write_gap("b.lua", SCRIPT(1), 2));
    assert_contains(why.text, "No such file");
    put_file("b.lua", SCRIPT(1));
    assert_int_equal(chmod("b.lua", 0444), 0);
    assert_false(write_gap("b.lua", SCRIPT(1), 2));
    assert_contains(why.text, "read-only");
    assert_file("b.lua", SCRIPT(1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(only_the_default_changes_however_it_is_written),
        SCRATCH_TEST(several_values_are_written_together_or_not_at_all),
        SCRATCH_TEST(number_that_feeds_two_params_is_left_alone),
        SCRATCH_TEST(newer_save_is_never_overwritten),
        SCRATCH_TEST(symlink_and_permissions_survive),
        SCRATCH_TEST(reader_in_the_middle_of_the_file_still_sees_the_whole_old_version),
        SCRATCH_TEST(read_only_or_deleted_file_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
