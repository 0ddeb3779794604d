/* cmocka and the headers that it needs, and assertions for doubles, vectors and text. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "aimkit.h"

/* Defines a test. Its name is the claim that it checks. */
#define TEST(name) static void name(__attribute__((unused)) void **state)

#define assert_near(got, want, tolerance) check_near(got, want, tolerance, __FILE__, __LINE__)
#define assert_between(got, low, high) check_between(got, low, high, __FILE__, __LINE__)
#define assert_vec_near(got, want, tolerance) check_vec(got, want, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

static inline void check_between(double got, double low, double high, const char *file, int line) {
    if (got >= low && got <= high) return;
    print_error("%s:%d: got %.17g, want %.17g to %.17g\n", file, line, got, low, high);
    _fail(file, line);
}

static inline void check_near(double got, double want, double within, const char *file, int line) {
    check_between(got, want - within, want + within, file, line);
}

static inline void check_vec(aim_vec3 got, aim_vec3 want, double within, const char *file,
                             int line) {
    check_near(got.x, want.x, within, file, line);
    check_near(got.y, want.y, within, file, line);
    check_near(got.z, want.z, within, file, line);
}

static inline void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part)) return;
    print_error("%s:%d: no \"%s\" in: %s\n", file, line, part, text ? text : "NULL");
    _fail(file, line);
}

#endif
