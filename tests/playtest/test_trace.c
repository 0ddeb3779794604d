/* The trace reader: every dialect gives the same rows, and every refusal names its cause. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "playtest/trace.h"
#include "support/check.h"

static void assert_reads_as_sample(const char *bytes, size_t size) {
    trace got;
    message_text error;
    if (!trace_parse("a.csv", bytes, size, &got, &error)) fail_msg("%s in:\n%s", error.text, bytes);
    assert_int_equal(got.count, 2);
    assert_near(got.rows[0].time, 0, 0);
    assert_near(got.rows[1].time, 0.5, 0);
    assert_vec_near(got.rows[0].position, ((aim_vec3){1.25, -2, 0}), 0);
    assert_vec_near(got.rows[1].position, ((aim_vec3){1234.1, 4, 0}), 0);
    trace_free(&got);
}

static void assert_refused(const char *bytes, size_t size, const char *message) {
    trace got;
    message_text error;
    if (trace_parse("a.csv", bytes, size, &got, &error)) fail_msg("accepted:\n%s", bytes);
    assert_contains(error.text, message);
    assert_null(got.rows);
}

TEST(every_dialect_gives_the_same_rows) {
    static const char *const dialects[] = {
        "t,x,y\n0,1.25,-2\n0.5,1234.1,4\n",
        "t,x,y\n0,1.25,-2\n0.5,1234.1,4",
        "time,pos_x,pos_y,pos_z\n0,1.25,-2,0\n0.5,1234.1,4,0\n",
        "frame;timestamp;x;y;z\n1;0;1,25;-2;0\n2;0,5;1234,1;4;0\n",
        "timestamp,pos_x,pos_z,t,x,y\n9,9,9,0,1.25,-2\n9,9,9,0.5,1234.1,4\n",
        "player,t,x (east),y (north)\nA,0,1.25,-2\nA,0.5,1234.1,4\n",
        "t;x;y\n0;1.25;-2\n0.5;1234.1;4\n",
        "t\tx\ty\n0\t1.25\t-2\n0.5\t1234.1\t4\n",
        "t|x|y\n0|1.25|-2\n0.5|1234.1|4\n",
        "  t       x   y\n  0    1.25  -2 \n0.5  1234.1   4\n",
        "t;x;y\n0;1,25;-2\n0,5;1234,1;4\n",
        "t,x,y\n0,\"1,25\",-2\n\"0,5\",\"1234,1\",4\n",
        "\"t\",\"x\",\"y\"\n\"0\",\"1.25\",\"-2\"\n\"0.5\", \"1234.1\" ,\" 4\"\n",
        "\xEF\xBB\xBFt,x,y\r\n0,1.25,-2\r\n0.5,1234.1,4\r\n\x1A",
        "t,x,y\r0,1.25,-2\r0.5,1234.1,4\r",
        " Y , TIME,x\n-2, 0 ,\t1.25\n4,0.5,1234.1\xC2\xA0\n",
        "Time (s),X [m],Y [m]\n0,1.25,-2\n0.5,1234.1,4\n",
        "id,t,note,x,y,hp\n1,0,\"a, \"\"b\"\"\nc\",1.25,-2,9\n2,0.5,caf\xE9,1234.1,4\n",
        "id,t,x,y\n#1,0,1.25,-2\n# 2,0.2,9,9\n#paused\n#note, with, four, cells\n#3,0.5,1234.1,4\n",
        "t,x,y\n0,1.25,-2\n#0.2,9,9\n0.5,1234.1,4\n",
        "\"player\nname\",t,x,y\nA,0,1.25,-2\nA,0.5,1234.1,4\n",
        "Title\r\nt;x;\"hit\r\npoints\";y\r\n0;1.25;9;-2\r\n0.5;1234.1;9;4\r\n",
        "t,x,y,\"hit\npoints\",ammo\n0,1.25,-2,9,9\n0.5,1234.1,4,9,9\n",
        "\"Time\n(s)\",\"X\r\n[m]\",\"Y\n\"\n0,1.25,-2\n0.5,1234.1,4\n",
        "\"An open quote\nt,x,y\n0,1.25,-2\n0.5,\"1234.1\",4\n",
        "#,t,x,y\n1,0,1.25,-2\n2,0.5,1234.1,4\n",
        "\n\nt,x,y,\n\n0,1.25,-2,,\n,,\n \n0.5,1234.1,4\n\n",
        "sep=;\nThe 5\" gun; x and y by time\n;;\nt;x;y\n0;1.25;-2\n0.5;1234.1;4\n",
        "# aimkit trace 1\n# y,x,t\nt,x,y\n0,1.25,-2\n # \"paused\n0.5,1234.1,4\n",
        "# t x y\n0.0e+00 1.25e+00 -2.0e+00\n5.0E-01 1.2341e+03 4.0e+00\n",
        "t,x,y\n0.,+1.25,\xE2\x88\x92\x32\n.5,1234.1,004\n",
        "t,x,y\n0,1.25,-2\n0.5,\"1,234.1\",4\n",
        "t;x;y\n0;1,25;-2\n0,5;1.234,1;4\n",
        "t;x;y\n0;1,25;-2\n0,5;1 234,1;4\n",
    };
    for (size_t i = 0; i < sizeof dialects / sizeof *dialects; i++)
        assert_reads_as_sample(dialects[i], strlen(dialects[i]));
}

TEST(utf16_is_read_in_either_byte_order_and_named_if_it_has_no_mark) {
    static const uint16_t text[] = u"\uFEFFRun \U0001F3AF\r\nt\tx\ty\r\n0\t1.25\t\u22122\r\n"
                                   u"0.5\t1\u00A0234.1\t4\r\n";
    for (size_t high = 0; high < 2; high++) {
        char bytes[sizeof text] = {0};
        for (size_t i = 0; text[i]; i++) {
            bytes[2 * i + high] = (char)(text[i] >> 8);
            bytes[2 * i + 1 - high] = (char)(text[i] & 0xFF);
        }
        assert_reads_as_sample(bytes, sizeof bytes - 2);
        assert_refused(bytes + 2, sizeof bytes - 4, "UTF-16 with no byte-order mark");
        assert_refused(bytes, sizeof bytes - 3, "half a character");
    }
}

TEST(half_a_surrogate_pair_is_refused_as_broken_utf16) {
    uint16_t text[] = u"\uFEFFt,x,y,name\n0,1.25,-2,a_b\n0.5,1234.1,4,_";
    size_t count = sizeof text / sizeof *text - 1;
    assert_reads_as_sample((const char *)text, 2 * count);
    text[count - 1] = 0xD83C;
    assert_refused((const char *)text, 2 * count, "a.csv: cannot decode its UTF-16");
    text[count - 1] = '_', text[23] = 0xDFAF;
    assert_refused((const char *)text, 2 * count, "a.csv: cannot decode its UTF-16");
}

TEST(a_repeated_time_replaces_the_row_before) {
    const char text[] = "t,x,y\n0,9,9\n0,1.25,-2\n0.5,9,9\n0.5,1234.1,4\n";
    assert_reads_as_sample(text, strlen(text));
}

TEST(z_is_read_and_numbers_keep_every_bit) {
    const char text[] = "z,t,x,y\n0.1,0,0.30000000000000004,-1e-300\n7,1700000000.123456,0,0\n";
    trace got;
    message_text error;
    assert_true(trace_parse("a.csv", text, strlen(text), &got, &error));
    assert_vec_near(got.rows[0].position, ((aim_vec3){0.30000000000000004, -1e-300, 0.1}), 0);
    assert_near(got.rows[1].time, 1700000000.123456, 0);
    trace_free(&got);
}

TEST(a_refusal_names_the_file_the_line_and_the_cause) {
    static const char *const cases[][2] = {
        {"", "a.csv: the file is empty"},
        {"0,1,2\n1,2,3\n", "a.csv:1: no header"},
        {"title\nt,x,height\n0,1,2\n", "a.csv:2: the header has no column y"},
        {"t,x,y,X\n0,1,2,3\n", "a.csv:1: the header has two columns for x"},
        {"time (ms),x,y\n0,1,2\n16,1,2\n", "a.csv:1: the time is in \"ms\""},
        {"t,x (m),y (cm)\n0,1,2\n1,1,2\n", "a.csv:1: x is in \"m\" but y is in \"cm\""},
        {"My long run\nsecs;px;py\n0,5;1,5;2,5\n",
         "a.csv:2: the header has no column t, only secs, px, py; give --columns="},
        {"Player,t,x,y\nA,0,1,2\nB,0,5,5\n",
         "a.csv:3: the column Player has more than one value; give --by=Player"},
        {"id,t,x,y\n7,0,1,2\n8,0,5,5\n7,1,1,2\n", "a.csv:4: the column id has more than one"},
        {"# aimkit trace 2\nt,x,y\n0,1,2\n1,1,2\n", "a.csv:1: this is a version 2 trace"},
        {"# aimkit trace 10\nnew layout\n", "a.csv:1: this is a version 10 trace"},
        {"t,x,y\n0,1,2\n", "a.csv: a trace needs rows at two different times"},
        {"t,x,y\r\n0,1,2\r\n\r\n1,2\r\n", "a.csv:4: this row has no y"},
        {"t,x,y\n0,,2\n", "a.csv:2: this row has no x"},
        {"t,x,y,n\n0,1,2,\"a\nb\"\n1,nan,2\n", "a.csv:4: x \"nan\" is not a number"},
        {"t,x,y\n0,0x10,2\n", "a.csv:2: x \"0x10\" is not a number"},
        {"t,x,y\n0,1e,2\n", "a.csv:2: x \"1e\" is not a number"},
        {"t,x,y\n0,1 2,2\n", "a.csv:2: x \"1 2\" is not a number"},
        {"t,x,y\n0,1.2.3,2\n", "a.csv:2: x \"1.2.3\" has more than one decimal mark"},
        {"t,x,y\n#DIV/0!,1,2\n", "a.csv:2: t \"#DIV/0!\" is not a number"},
        {"t,x,y\n0,\x1B[2J,2\n", "a.csv:2: x \"?[2J\" is not a number"},
        {"t,x,y\n0,1,1e99999999999\n", "a.csv:2: y \"1e99999999999\" is beyond 1e50"},
        {"t,x,y\n0,0,1,5,2,5\n", "a.csv:2: this row has 6 cells and the header has 3"},
        {"t,x,y\n0,\"1,2\n1,1,2\n", "a.csv:2: cell 2 opens a quote"},
        {"t,x,y\n0.5,1,2\n1,\"1,234\",2\n", "a.csv:3: x is \"1,234\" but line 2 has \"0.5\""},
        {"t;x;y\n0;999;2\n1;1,002;2\n", "a.csv:3: the comma in \"1,002\" could mark"},
        {"t,x,y\n1,1,2\n0.5,1,2\n", "a.csv:3: time runs backwards, from 1 to 0.5"},
        {"PK\x03\x04", "a.csv: this is a spreadsheet"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(cases[i][0], strlen(cases[i][0]), cases[i][1]);
    assert_refused("t,x,y\n\0\0", 8, "a.csv: holds zero bytes");
}

TEST(a_million_rows_are_read) {
    enum { ROWS = 1000000, ROW_BYTES = 16 };
    char *text = calloc(ROWS, ROW_BYTES), *end = text + sprintf(text, "t,x,y\n");
    for (int i = 0; i < ROWS; i++) end += sprintf(end, "%d,%d,1\n", i, i % 7);
    trace got;
    message_text error;
    assert_true(trace_parse("a.csv", text, (size_t)(end - text), &got, &error));
    assert_int_equal(got.count, ROWS);
    assert_near(got.rows[ROWS - 1].position.x, (ROWS - 1) % 7, 0);
    trace_free(&got);
    free(text);
}

TEST(too_many_lines_are_refused) {
    char *text = calloc(TRACE_MAX_LINES + 2, 1);
    memset(text, '\n', TRACE_MAX_LINES + 1);
    assert_refused(text, TRACE_MAX_LINES + 1, "limit of 5000000 lines");
    free(text);
}

TEST(a_file_that_is_too_large_missing_or_a_folder_is_refused) {
    char path[] = "/tmp/aimkit-trace-XXXXXX";
    int file = mkstemp(path);
    assert_true(file >= 0);
    assert_int_equal(ftruncate(file, ((off_t)TRACE_MAX_MEGABYTES << 20) + 1), 0);
    close(file);
    trace got;
    message_text error;
    bool read = trace_read(path, &got, &error);
    unlink(path);
    assert_false(read);
    assert_contains(error.text, "limit of 256 MB");
    assert_false(trace_read(path, &got, &error));
    assert_contains(error.text, "cannot open it");
    assert_false(trace_read(".", &got, &error));
    assert_contains(error.text, ".: cannot read it");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dialect_gives_the_same_rows),
        cmocka_unit_test(utf16_is_read_in_either_byte_order_and_named_if_it_has_no_mark),
        cmocka_unit_test(half_a_surrogate_pair_is_refused_as_broken_utf16),
        cmocka_unit_test(a_repeated_time_replaces_the_row_before),
        cmocka_unit_test(z_is_read_and_numbers_keep_every_bit),
        cmocka_unit_test(a_refusal_names_the_file_the_line_and_the_cause),
        cmocka_unit_test(a_million_rows_are_read),
        cmocka_unit_test(too_many_lines_are_refused),
        cmocka_unit_test(a_file_that_is_too_large_missing_or_a_folder_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
