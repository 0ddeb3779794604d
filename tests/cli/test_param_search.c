/* Tune's search, on curves whose answers are known. */
#include "cli/param_search.h"
#include "support/check.h"

static trial solve(double (*rate)(double), aim_param param, double goal) {
    param_search s = {.param = param, .goal = goal, .close_enough = 0.0005};
    for (double value; search_next(&s, &value);) {
        assert_between(value, param.min, param.max);
        search_record(&s, (trial){value, rate(value)});
    }
    const trial *best = search_best(&s);
    return best ? *best : (trial){NAN, NAN};
}

static double falling(double x) {
    return 1 / (1 + x);
}

/* The rate peaks at x = 1.07, which lies between two values of the first sweep over 0..2. */
static double hill(double x) {
    return 0.6 * exp(-8 * (x - 1.07) * (x - 1.07));
}

static double flat(double x) {
    return x < 1 ? NAN : 0.25;
}

TEST(a_falling_rate_is_met_where_its_inverse_says) {
    assert_near(solve(falling, (aim_param){.value = 1, .max = 10}, 0.3).value, 1 / 0.3 - 1, 0.011);
}

TEST(the_peak_is_found_between_the_values_of_the_sweep) {
    assert_near(solve(hill, (aim_param){.value = 1, .max = 2}, 1).value, 1.07, 0.002);
}

TEST(of_two_answers_the_one_nearer_the_default_wins) {
    double half_width = sqrt(log(2) / 8);
    assert_near(solve(hill, (aim_param){.value = 0.5, .max = 2}, 0.3).value, 1.07 - half_width,
                0.002);
    assert_near(solve(hill, (aim_param){.value = 1.5, .max = 2}, 0.3).value, 1.07 + half_width,
                0.002);
}

TEST(a_count_stays_whole) {
    aim_param count = {.value = 5, .min = 1, .max = 100, .step = 1};
    assert_near(solve(falling, count, 0.07).value, 13, 0); /* 1/14 is nearer than 1/15. */
}

TEST(a_goal_out_of_reach_gives_the_nearest_end) {
    assert_near(solve(falling, (aim_param){.value = 1, .max = 3}, 0.1).value, 3, 0);
}

TEST(values_with_no_score_never_win_and_ties_keep_the_default) {
    assert_near(solve(flat, (aim_param){.value = 1.3, .max = 2}, 0).value, 1.3, 0);
    assert_true(isnan(solve(flat, (aim_param){.value = 0.5, .max = 0.9}, 0).value));
}

TEST(a_range_of_one_value_gives_that_value) {
    assert_near(solve(falling, (aim_param){.value = 2, .min = 2, .max = 2}, 1).value, 2, 0);
}

/* The rough rates are a third too high, as a few unlucky seeds might make them. */
TEST(refining_undoes_the_error_of_the_rough_search_in_a_few_trials) {
    param_search rough = {.param = {.value = 1, .max = 10}, .goal = 0.3, .close_enough = 0.003};
    param_search fine = rough;
    for (double value; search_next(&rough, &value);)
        search_record(&rough, (trial){value, falling(value) * 4 / 3});
    for (double value; search_refine(&fine, &rough, &value);)
        search_record(&fine, (trial){value, falling(value)});
    assert_near(search_best(&fine)->value, 1 / 0.3 - 1, 0.04);
    assert_between((double)fine.count, 2, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_falling_rate_is_met_where_its_inverse_says),
        cmocka_unit_test(the_peak_is_found_between_the_values_of_the_sweep),
        cmocka_unit_test(of_two_answers_the_one_nearer_the_default_wins),
        cmocka_unit_test(refining_undoes_the_error_of_the_rough_search_in_a_few_trials),
        cmocka_unit_test(a_count_stays_whole),
        cmocka_unit_test(a_goal_out_of_reach_gives_the_nearest_end),
        cmocka_unit_test(values_with_no_score_never_win_and_ties_keep_the_default),
        cmocka_unit_test(a_range_of_one_value_gives_that_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
