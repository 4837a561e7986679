#include "geometry/roots.h"
#include "support/assertions.h"

static void a_gap_closes_at_the_first_root(void **state) {
    (void)state;
    assert_close(closing_time(6, -2, 0), 3, 0);
    assert_close(closing_time(6, -5, 2), 2, 0);
    assert_close(closing_time(6, 1, -2), 3, 0);
    assert_close(closing_time(4, 0, -2), 2, 0);
}

static void a_gap_that_turns_back_or_only_touches_never_closes(void **state) {
    (void)state;
    assert_close(closing_time(6, 1, 0), INFINITY, 0);
    assert_close(closing_time(6, -1, 2), INFINITY, 0);
    assert_close(closing_time(1, -2, 2), INFINITY, 0);
    assert_close(closing_time(0, 0, 0), INFINITY, 0);
}

static void a_shut_gap_closes_now_unless_it_is_opening(void **state) {
    (void)state;
    assert_close(closing_time(0, -1, 5), 0, 0);
    assert_close(closing_time(0, 0, -1), 0, 0);
    assert_close(closing_time(0, 3, -2), 3, 0);
}

// The school formula loses every digit here.
static void a_tiny_acceleration_costs_no_precision(void **state) {
    (void)state;
    assert_close(closing_time(1, -1, -1e-20), 1, 1e-16);
    assert_close(closing_time(1, -1, 1e-20), 1, 1e-16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_closes_at_the_first_root),
        cmocka_unit_test(a_gap_that_turns_back_or_only_touches_never_closes),
        cmocka_unit_test(a_shut_gap_closes_now_unless_it_is_opening),
        cmocka_unit_test(a_tiny_acceleration_costs_no_precision),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
