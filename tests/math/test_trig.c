/* The portable trigonometry, checked against libm's. */
#include "math/trig.h"
#include "support/rig.h"

TEST(sine_and_cosine_match_libm_over_many_turns) {
    uint64_t seed = 1;
    for (int i = 0; i < 50000; i++) {
        double x = uniform(&seed, -1, 1) * pow(10, uniform(&seed, -8, 6));
        assert_near(ak_sincos(x).sin, sin(x), 4e-16 * fmin(fabs(x), 1));
        assert_near(ak_sincos(x).cos, cos(x), 4e-16);
    }
}

TEST(inverse_functions_match_libm_in_every_quadrant) {
    uint64_t seed = 2;
    for (int i = 0; i < 50000; i++) {
        double x = uniform(&seed, -1, 1),
               y = uniform(&seed, -1, 1) * pow(10, uniform(&seed, -6, 6));
        assert_near(ak_atan2(y, x), atan2(y, x), 6e-16 * fabs(atan2(y, x)));
        assert_near(ak_asin(x), asin(x), 1e-15);
        assert_near(ak_acos(x), acos(x), 1e-15);
    }
    assert_true(ak_atan2(0, 0) == 0 && ak_atan2(0, -1) == PI && ak_atan2(-1, 0) == -PI / 2);
}

TEST(exp_and_log_match_libm) {
    uint64_t seed = 3;
    for (int i = 0; i < 50000; i++) {
        double x = uniform(&seed, -1, 1) * pow(10, uniform(&seed, -3, 2.8));
        assert_near(ak_exp(x), exp(x), 6e-16 * exp(x));
        assert_near(ak_log(exp(x)), log(exp(x)), 9e-16 * fabs(x));
    }
}

TEST(values_out_of_domain_give_what_libm_gives) {
    assert_true(isnan(ak_sincos(INFINITY).sin) && isnan(ak_log(-1)) && isnan(ak_asin(2)));
    assert_true(ak_exp(1e9) == INFINITY && ak_exp(-1e9) == 0 && ak_log(0) == -INFINITY);
    assert_between(ak_sincos(1e300).sin, -1, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_match_libm_over_many_turns),
        cmocka_unit_test(inverse_functions_match_libm_in_every_quadrant),
        cmocka_unit_test(exp_and_log_match_libm),
        cmocka_unit_test(values_out_of_domain_give_what_libm_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
