#include "base/random.h"
#include "support/assertions.h"

// Tolerances below are about five standard errors of a mean over this many.
enum {
    SAMPLES = 200000
};

static void a_seed_and_a_stream_fix_the_numbers(void **state) {
    (void)state;
    Random first = cr_random_seeded(7, 1);
    Random same = cr_random_seeded(7, 1);
    Random other_seed = cr_random_seeded(8, 1);
    Random other_stream = cr_random_seeded(7, 2);
    Random swapped = cr_random_seeded(1, 7);
    for (int i = 0; i < 100; i++) {
        uint64_t bits = cr_random_bits(&first);
        assert_true(bits == cr_random_bits(&same));
        assert_true(bits != cr_random_bits(&other_seed));
        assert_true(bits != cr_random_bits(&other_stream));
        assert_true(bits != cr_random_bits(&swapped));
    }
}

// A change here would move every filled body of every scene.
static void the_sequence_is_that_of_splitmix64(void **state) {
    (void)state;
    Random random = {0};
    assert_true(cr_random_bits(&random) == 0xe220a8397b1dcdafU);
    assert_true(cr_random_bits(&random) == 0x6e789e6aa1b965f4U);
}

static void integers_are_equally_likely(void **state) {
    (void)state;
    Random random = cr_random_seeded(1, 0);
    double shares[7] = {0};
    for (int i = 0; i < SAMPLES; i++) {
        uint64_t value = cr_random_below(&random, 7);
        assert_true(value < 7);
        shares[value] += 1.0 / SAMPLES;
    }
    for (int value = 0; value < 7; value++) {
        assert_close(shares[value], 1.0 / 7, 0.004);
    }
}

static void directions_are_isotropic_unit_vectors(void **state) {
    (void)state;
    for (int dimensions = 1; dimensions <= 3; dimensions++) {
        Random random = cr_random_seeded(2, 0);
        Vec mean = VEC_ZERO;
        double fourth_moment = 0;
        for (int i = 0; i < SAMPLES; i++) {
            Vec direction = cr_random_direction(&random, dimensions);
            assert_close(vec_length(direction), 1, 1e-15);
            mean = vec_add_scaled(mean, direction, 1.0 / SAMPLES);
            fourth_moment += pow(direction.x, 4) / SAMPLES;
        }
        assert_close(vec_length(mean), 0, 0.011);
        assert_close(fourth_moment, 3.0 / (dimensions * (dimensions + 2)), 0.004);
    }
}

static void normal_components_have_gaussian_moments(void **state) {
    (void)state;
    for (int axis = 0; axis < 3; axis++) {
        Random random = cr_random_seeded(3, 0);
        double moments[5] = {0};
        for (int i = 0; i < SAMPLES; i++) {
            double value = vec_at(cr_random_normal(&random, 3), axis);
            for (int power = 1; power <= 4; power++) {
                moments[power] += pow(value, power) / SAMPLES;
            }
        }
        assert_close(moments[1], 0, 0.011);
        assert_close(moments[2], 1, 0.016);
        assert_close(moments[3], 0, 0.045);
        assert_close(moments[4], 3, 0.11);
    }
}

static void unused_components_are_zero(void **state) {
    (void)state;
    Random random = cr_random_seeded(4, 0);
    Vec line = cr_random_normal(&random, 1);
    assert_true(line.x != 0 && line.y == 0 && line.z == 0);
    assert_true(cr_random_normal(&random, 2).z == 0 && cr_random_direction(&random, 2).z == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_and_a_stream_fix_the_numbers),
        cmocka_unit_test(the_sequence_is_that_of_splitmix64),
        cmocka_unit_test(integers_are_equally_likely),
        cmocka_unit_test(directions_are_isotropic_unit_vectors),
        cmocka_unit_test(normal_components_have_gaussian_moments),
        cmocka_unit_test(unused_components_are_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
