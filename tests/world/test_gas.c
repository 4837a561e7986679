// Many balls, against conservation laws and published values.
#include "support/gases.h"
#include "support/state.h"
#include "support/worlds.h"

static double overlap_of_all_pairs(const carom_world *world) {
    BodyStates bodies = read_bodies(world);
    const Vec *positions = bodies.arrays.positions;
    double deepest = 0;
    for (size_t i = 0; i < bodies.count; i++) {
        for (size_t j = 0; j < i; j++) {
            deepest = greater(deepest, 1 - vec_length(vec_sub(positions[i], positions[j])));
        }
    }
    free_bodies(&bodies);
    return deepest;
}

static void an_elastic_gas_keeps_its_energy_and_never_overlaps(void **state) {
    (void)state;
    enum {
        BALLS = 256
    };
    for (int dimensions = 1; dimensions <= 3; dimensions++) {
        carom_world *world = gas_world(gas_box(dimensions, BALLS, 0.2, false), BALLS, 1);
        for (int sample = 1; sample <= 20; sample++) {
            run_until(world, 15.0 * sample);
            assert_close(carom_world_ledger(world).energy.kinetic / (0.5 * dimensions * BALLS), 1, 1e-13);
            assert_at_most(overlap_of_all_pairs(world), 5e-10);
            assert_at_most(deepest_overlap(world), 5e-10);
        }
        assert_true(impact_count(world) > 10000);
        assert_books_balance(world, 1e-11);
        carom_world_destroy(world);
    }
}

// Z = PV / NkT. The rate of impacts follows from it by kinetic theory.
static void check_equation_of_state(int dimensions, size_t count, double fraction, double compressibility) {
    double impacts_per_time = (double)count * dimensions * (compressibility - 1) / sqrt(PI);
    double duration = 4e5 / impacts_per_time;
    carom_world_def def = gas_box(dimensions, count, fraction, true);
    def.warmup = duration / 2;
    def.impact_capacity = 0;
    carom_world *world = gas_world(def, count, 2);
    run_until(world, def.warmup);
    uint64_t before = impact_count(world);
    run_until(world, def.warmup + duration);

    double volume = pow(def.box.max.x, dimensions);
    assert_close(carom_world_ledger(world).pressure * volume / (double)count / compressibility, 1, 0.005);
    // Rods only swap velocities, so their rate keeps the sampling error of the start.
    assert_close((double)(impact_count(world) - before) / 4e5, 1, dimensions == 1 ? 0.02 : 0.007);
    assert_books_balance(world, 1e-11);
    carom_world_destroy(world);
}

static void rods_have_the_pressure_of_the_tonks_gas(void **state) {
    (void)state;
    check_equation_of_state(1, 1000, 0.5, 1 / (1 - 0.5));
}

// From the fit of Kolafa and Rottner (2006).
static void disks_have_the_published_pressure(void **state) {
    (void)state;
    check_equation_of_state(2, 900, 0.1, 1.236144);
    check_equation_of_state(2, 900, 0.3, 2.063261);
    check_equation_of_state(2, 900, 0.6, 6.455337);
}

// From the fit of Pieprzyk et al. (2019).
static void spheres_have_the_published_pressure(void **state) {
    (void)state;
    check_equation_of_state(3, 864, 0.05, 1.227485);
    check_equation_of_state(3, 864, 0.45, 9.40411);
}

static void a_cooling_gas_follows_haffs_law(void **state) {
    (void)state;
    enum {
        BALLS = 864
    };
    double restitution = 0.98;
    carom_world *world = gas_world(gas_box(3, BALLS, 0.3, true), BALLS, 3);
    run_until(world, 10); // melts the lattice while the balls are still elastic
    carom_material_def lossy = material_def(restitution, 0);
    assert_done(world, carom_material_set(world, carom_world_material(world), &lossy));
    double rate = 6 * (3.98398 - 1) / sqrt(PI);
    for (int elapsed = 10; elapsed <= 30; elapsed += 10) {
        run_until(world, 10 + elapsed);
        double expected = pow(1 + (1 - restitution * restitution) * rate * elapsed / 6, -2);
        assert_close(carom_world_ledger(world).energy.kinetic / (1.5 * BALLS) / expected, 1, 0.03);
    }
    assert_books_balance(world, 1e-12);
    carom_world_destroy(world);
}

static void a_gas_may_cool_by_many_orders_of_magnitude(void **state) {
    (void)state;
    carom_world_def def = gas_box(2, 36, 0.1, false);
    def.material = material_def(0.9, 0);
    carom_world *world = gas_world(def, 36, 4);
    run_until(world, 1e12);
    double kept = carom_world_ledger(world).energy.kinetic / 36;
    assert_at_most(kept, 1e-18);
    assert_at_least(kept, 1e-24);
    assert_at_most(deepest_overlap(world), 5e-10);
    assert_books_balance(world, 1e-12);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_elastic_gas_keeps_its_energy_and_never_overlaps),
        cmocka_unit_test(rods_have_the_pressure_of_the_tonks_gas),
        cmocka_unit_test(disks_have_the_published_pressure),
        cmocka_unit_test(spheres_have_the_published_pressure),
        cmocka_unit_test(a_cooling_gas_follows_haffs_law),
        cmocka_unit_test(a_gas_may_cool_by_many_orders_of_magnitude),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
