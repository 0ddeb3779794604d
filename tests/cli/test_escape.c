/* A user's text stays text in XML, CSV and a terminal. */
#include <stdlib.h>

#include "cli/escape.h"
#include "support/check.h"

#define BAD "\xEF\xBF\xBD"

static void assert_writes(void (*escape)(FILE *, const char *), const char *text,
                          const char *want) {
    char got[128] = "";
    FILE *out = fmemopen(got, sizeof got, "w");
    assert_non_null(out);
    escape(out, text);
    assert_int_equal(fclose(out), 0);
    assert_string_equal(got, want);
}

TEST(a_copy_for_json_loses_its_invalid_bytes_and_nothing_else) {
    char *copy = escape_invalid_utf8("a\"\n\x1B\xC3\xA9\xE9\xFF");
    assert_string_equal(copy, "a\"\n\x1B\xC3\xA9" BAD BAD);
    free(copy);
}

TEST(xml_escapes_markup_and_drops_what_it_cannot_hold) {
    assert_writes(escape_xml, "<a>&\x01\xEF\xBF\xBF", "&#60;a&#62;&#38;" BAD BAD);
}

TEST(csv_quotes_separators_and_disarms_formulas) {
    assert_writes(escape_csv, "run-1.csv", "run-1.csv");
    assert_writes(escape_csv, "a,\"b\"", "\"a,\"\"b\"\"\"");
    assert_writes(escape_csv, "=1+1", "'=1+1");
    assert_writes(escape_csv, " @x;y", "\"' @x;y\"");
    assert_writes(escape_csv, "\t-1\n", BAD "-1" BAD);
}

TEST(each_byte_of_invalid_utf8_is_replaced) {
    assert_writes(escape_terminal, "\xF0\x9F\x8E\xAF", "\xF0\x9F\x8E\xAF");
    assert_writes(escape_terminal, "caf\xE9", "caf" BAD);                /* Latin-1. */
    assert_writes(escape_terminal, "\xC0\xAF", BAD BAD);                 /* Overlong. */
    assert_writes(escape_terminal, "\xED\xA0\x80", BAD BAD BAD);         /* A surrogate. */
    assert_writes(escape_terminal, "\xF4\x90\x80\x80", BAD BAD BAD BAD); /* Past U+10FFFF. */
    assert_int_equal(escape_length("\xC3\xA9\xE9z"), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_for_json_loses_its_invalid_bytes_and_nothing_else),
        cmocka_unit_test(xml_escapes_markup_and_drops_what_it_cannot_hold),
        cmocka_unit_test(csv_quotes_separators_and_disarms_formulas),
        cmocka_unit_test(each_byte_of_invalid_utf8_is_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
