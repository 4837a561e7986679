// cmocka, and assertions on doubles: its own assert_float_equal() rounds to single precision.
#ifndef CAROM_TESTS_ASSERTIONS_H
#define CAROM_TESTS_ASSERTIONS_H

// cmocka.h needs these first.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <carom/base.h>
#include <math.h>

// Tolerances are absolute, and a NaN never passes.
#define assert_close(actual, expected, tolerance)                                                            \
    check_close((actual), (expected), (tolerance), #actual, __FILE__, __LINE__)

#define assert_vec_close(actual, expected, tolerance)                                                        \
    check_vec_close((actual), (expected), (tolerance), #actual, __FILE__, __LINE__)

#define assert_at_most(actual, limit) check_between((actual), -INFINITY, (limit), #actual, __FILE__, __LINE__)
#define assert_at_least(actual, limit) check_between((actual), (limit), INFINITY, #actual, __FILE__, __LINE__)

#define assert_ok(call) assert_int_equal((call), CAROM_OK)

static inline void check_close(double actual, double expected, double tolerance, const char *expression,
                               const char *file, int line) {
    if (actual == expected || fabs(actual - expected) <= tolerance) {
        return;
    }
    print_error("%s is %.17g, not %.17g within %.3g\n", expression, actual, expected, tolerance);
    _fail(file, line);
}

static inline void check_vec_close(carom_vec actual, carom_vec expected, double tolerance,
                                   const char *expression, const char *file, int line) {
    if (fabs(actual.x - expected.x) <= tolerance && fabs(actual.y - expected.y) <= tolerance &&
        fabs(actual.z - expected.z) <= tolerance) {
        return;
    }
    print_error("%s is (%.17g, %.17g, %.17g), not (%.17g, %.17g, %.17g) within %.3g\n", expression, actual.x,
                actual.y, actual.z, expected.x, expected.y, expected.z, tolerance);
    _fail(file, line);
}

static inline void check_between(double actual, double low, double high, const char *expression,
                                 const char *file, int line) {
    if (actual >= low && actual <= high) {
        return;
    }
    print_error("%s is %.17g, outside [%.17g, %.17g]\n", expression, actual, low, high);
    _fail(file, line);
}

#endif
