/* The stock look-up, on the checkout that the tests run in. */
#include <stdlib.h>

#include "playtest/stock.h"
#include "support/check.h"

static stock_folders stock;
static message_text why;

static void assert_found(char *path, const char *ending) {
    assert_non_null(path);
    assert_true(path_ends(path, ending));
    free(path);
}

TEST(each_kind_is_found_by_its_bare_name_or_with_its_extension) {
    assert_true(stock_locate(&stock, STOCK_SCENE, ".", "test", &why));
    assert_found(stock_find(&stock, STOCK_BEHAVIOUR, "lead"), "/behaviours/lead.lua");
    assert_found(stock_find(&stock, STOCK_TRACE, "freedoom1-demo1.csv"),
                 "/traces/freedoom1-demo1.csv");
    assert_found(stock_path(&stock, STOCK_SCENE, "circle"), "/scenes/circle.lua");
    assert_null(stock_find(&stock, STOCK_BEHAVIOUR, "circle"));
}

TEST(a_path_is_never_looked_for_in_the_stock_and_a_folder_is_no_file) {
    assert_true(stock_locate(&stock, STOCK_BEHAVIOUR, ".", "test", &why));
    assert_null(stock_find(&stock, STOCK_BEHAVIOUR, "./lead"));
    assert_null(stock_find(&stock, STOCK_BEHAVIOUR, "behaviours"));
    assert_found(stock_find(&stock, STOCK_BEHAVIOUR, "behaviours/lead"), "behaviours/lead.lua");
}

TEST(a_slip_gets_the_nearest_name_of_the_kinds_asked_for) {
    assert_true(stock_locate(&stock, STOCK_SCENE, ".", "test", &why));
    assert_string_equal(stock_hint(&stock, STOCK_BEHAVIOUR, STOCK_SCENE, "snipre").text,
                        "; did you mean sniper?");
    assert_string_equal(stock_hint(&stock, STOCK_TRACE, STOCK_SCENE, "snipre").text, "");
}

TEST(a_wrong_override_is_refused_and_leaves_the_stock_empty) {
    assert_false(stock_locate(&stock, STOCK_SCENE, "docs", "test", &why));
    assert_contains(why.text, "AIMKIT_DATA is docs");
    assert_null(stock_find(&stock, STOCK_BEHAVIOUR, "lead"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_is_found_by_its_bare_name_or_with_its_extension),
        cmocka_unit_test(a_path_is_never_looked_for_in_the_stock_and_a_folder_is_no_file),
        cmocka_unit_test(a_slip_gets_the_nearest_name_of_the_kinds_asked_for),
        cmocka_unit_test(a_wrong_override_is_refused_and_leaves_the_stock_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
