// The fast path must give the impacts of the all-pairs reference, bit for bit.
#include <stdlib.h>

#include "base/random.h"
#include "events/reference.h"
#include "support/gases.h"
#include "support/random_world.h"
#include "support/state.h"
#include "support/worlds.h"

static void assert_same_motion(const carom_world *a, const carom_world *b) {
    BodyStates first = read_bodies(a);
    BodyStates second = read_bodies(b);
    for (size_t i = 0; i < first.count; i++) {
        assert_vec_close(first.arrays.positions[i], second.arrays.positions[i], 0);
        assert_vec_close(first.arrays.velocities[i], second.arrays.velocities[i], 0);
        assert_vec_close(first.arrays.spins[i], second.arrays.spins[i], 0);
        assert_close(first.arrays.angles[i], second.arrays.angles[i], 0);
    }
    free_bodies(&first);
    free_bodies(&second);
}

// Returns the number of impacts, and destroys the world.
static size_t check_against_reference(carom_world *world, double duration) {
    Reference *reference = reference_create(world);
    run_until(world, duration);
    carom_impacts impacts = carom_world_impacts(world);
    assert_int_equal(impacts.dropped, 0);
    carom_impact expected = {0};
    for (size_t i = 0; i < impacts.count; i++) {
        assert_true(reference_next_impact(reference, duration, &expected));
        assert_same_impact(impacts.items[i], expected);
    }
    assert_false(reference_next_impact(reference, duration, &expected));
    assert_same_motion(world, reference_world(reference));
    reference_destroy(reference);
    carom_world_destroy(world);
    return impacts.count;
}

// Set CAROM_RANDOM_WORLDS for a longer search.
static void random_worlds(void **state) {
    (void)state;
    const char *setting = getenv("CAROM_RANDOM_WORLDS");
    uint64_t count = setting ? strtoull(setting, NULL, 10) : 300;
    size_t impacts = 0;
    for (uint64_t seed = 0; seed < count; seed++) {
        if (setting) {
            print_message("seed %llu\n", (unsigned long long)seed);
        }
        impacts += check_against_reference(random_world(seed), RANDOM_WORLD_DURATION);
    }
    assert_true(impacts > 50 * count);
}

// These run long enough for the search to retune itself on the way.
static void dense_and_dilute_gases(void **state) {
    (void)state;
    assert_true(check_against_reference(gas_world(gas_box(1, 150, 0.9, true), 150, 1), 8) > 5000);
    assert_true(check_against_reference(gas_world(gas_box(2, 196, 0.7, true), 196, 2), 5) > 5000);
    assert_true(check_against_reference(gas_world(gas_box(2, 200, 0.02, false), 200, 3), 400) > 5000);
    assert_true(check_against_reference(gas_world(gas_box(3, 108, 0.55, true), 108, 4), 3) > 4000);
    assert_true(check_against_reference(gas_world(gas_box(3, 200, 0.05, false), 200, 5), 50) > 5000);
}

static void tiny_periodic_boxes(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        assert_true(check_against_reference(gas_world(box_def(dimensions, 2.1, true), 3, 1), 200) > 500);
    }
}

static void a_size_ratio_of_100(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        Random random = cr_random_seeded(1, 0);
        carom_world *world = create_world(box_def(dimensions, 2.4, dimensions == 2));
        Vec middle = xyz(1.2, 1.2, dimensions == 3 ? 1.2 : 0);
        add_body(world, ball_def(0.55, 20, middle, VEC_ZERO));
        while (carom_world_body_count(world) < 120) {
            double radius = carom_world_body_count(world) % 10 ? 0.0055 : 0.1;
            Vec position = vec_add(middle, cr_random_in_ball(&random, dimensions));
            carom_body_def def = ball_def(radius, 1, position, cr_random_normal(&random, dimensions));
            carom_status status = carom_body_add(world, &def, NULL);
            assert_true(status == CAROM_OK || status == CAROM_OVERLAP);
        }
        assert_true(check_against_reference(world, 20) > 3000);
    }
}

// Each ball covers 200,000 radii, so the clock is rebased several times.
static void a_long_run(void **state) {
    (void)state;
    assert_true(check_against_reference(gas_world(box_def(2, 100, true), 6, 1), 1e5) > 300);
    assert_true(check_against_reference(gas_world(box_def(3, 60, false), 6, 2), 1e5) > 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_worlds),       cmocka_unit_test(dense_and_dilute_gases),
        cmocka_unit_test(tiny_periodic_boxes), cmocka_unit_test(a_size_ratio_of_100),
        cmocka_unit_test(a_long_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
