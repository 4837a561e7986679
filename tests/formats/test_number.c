#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "formats/decimal.h"
#include "formats/number.h"
#include "support/assertions.h"

enum {
    SAMPLES = 50000
};

static void everyday_numbers_are_plain_and_extreme_ones_have_an_exponent(void **state) {
    (void)state;
    static const struct {
        double value;
        const char *text;
    } CASES[] = {
        {0, "0"},
        {-0.0, "-0.0"},
        {250, "250"},
        {-12.5, "-12.5"},
        {0.1, "0.1"},
        {0.1 + 0.2, "0.30000000000000004"},
        {1e-5, "0.00001"},
        {1.5e-6, "1.5e-6"},
        {999999999999999, "999999999999999"},
        {1e15, "1e15"},
        {1e23, "1e23"}, // lies exactly between two doubles
        {DBL_MAX, "1.7976931348623157e308"},
        {-DBL_MIN, "-2.2250738585072014e-308"},
        {DBL_TRUE_MIN, "5e-324"},
        {INFINITY, "inf"},
        {-INFINITY, "-inf"},
        {NAN, "nan"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        char text[NUMBER_TEXT_SIZE];
        assert_int_equal(cr_format_number(CASES[i].value, text), strlen(CASES[i].text));
        assert_string_equal(text, CASES[i].text);
    }
}

static void integers_keep_all_64_bits(void **state) {
    (void)state;
    char text[NUMBER_TEXT_SIZE];
    assert_int_equal(cr_format_integer(0, text), 1);
    assert_string_equal(text, "0");
    assert_int_equal(cr_format_integer(UINT64_MAX, text), 20);
    assert_string_equal(text, "18446744073709551615");
}

static double read_back(uint64_t digits, int exponent) {
    char text[64];
    snprintf(text, sizeof text, "%llue%d", (unsigned long long)digits, exponent);
    return strtod(text, NULL);
}

// The C library's reader is the judge. If neither neighbour with a digit fewer reads back, none does.
static void check_exact_and_shortest(double value) {
    char text[NUMBER_TEXT_SIZE];
    cr_format_number(-value, text);
    assert_close(strtod(text, NULL), -value, 0);
    Decimal decimal = cr_shortest_decimal(value);
    assert_true(read_back(decimal.digits / 10, decimal.exponent + 1) != value);
    assert_true(read_back(decimal.digits / 10 + 1, decimal.exponent + 1) != value);
}

static void any_double_reads_back_from_the_fewest_digits(void **state) {
    (void)state;
    Random random = cr_random_seeded(1, 0);
    for (int i = 0; i < SAMPLES; i++) {
        uint64_t bits = cr_random_bits(&random) >> 1;
        double value;
        memcpy(&value, &bits, sizeof value);
        if (isfinite(value)) {
            check_exact_and_shortest(value);
        }
        check_exact_and_shortest((double)(bits % 1000000 + 1) / 1000);
    }
}

// The gap between doubles changes there.
static void so_do_powers_of_two_and_their_neighbours(void **state) {
    (void)state;
    for (int exponent = DBL_MIN_EXP - DBL_MANT_DIG + 1; exponent < DBL_MAX_EXP; exponent++) {
        double power = ldexp(1, exponent);
        check_exact_and_shortest(nextafter(power, 0));
        check_exact_and_shortest(power);
        check_exact_and_shortest(nextafter(power, INFINITY));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyday_numbers_are_plain_and_extreme_ones_have_an_exponent),
        cmocka_unit_test(integers_keep_all_64_bits),
        cmocka_unit_test(any_double_reads_back_from_the_fewest_digits),
        cmocka_unit_test(so_do_powers_of_two_and_their_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
