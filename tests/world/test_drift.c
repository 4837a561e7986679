// Rounding must favour neither gain nor loss: a steady bias of one last bit an impact would be 1e-12 here.
#include "support/gases.h"
#include "support/worlds.h"

enum {
    IMPACTS = 1000000,
    BALLS = 108,
};

// Returns the share of its energy that the world gained, and destroys it.
static double drift_over(carom_world *world, uint64_t impacts) {
    assert_done(world, carom_world_set_impact_capacity(world, 0));
    carom_limits limits = {.impacts = impacts};
    assert_int_equal(carom_world_advance_to(world, 1e12, &limits), CAROM_INTERRUPTED);
    carom_energy energy = carom_world_ledger(world).energy;
    carom_world_destroy(world);
    return (energy.kinetic - energy.initial) / energy.initial;
}

static void check_mixture(int dimensions, double light, double heavy) {
    carom_world *world = gas_world(gas_box(dimensions, BALLS, 0.4, true), BALLS, 1);
    for (uint32_t i = 1; i <= BALLS; i++) {
        carom_body body = {i, 1};
        carom_body_def def = body_now(world, body);
        def.mass = i % 2 ? light : heavy;
        def.velocity = vec_scale(def.velocity, 1 / sqrt(def.mass));
        assert_done(world, carom_body_set(world, body, &def));
    }
    assert_close(drift_over(world, IMPACTS), 0, 1e-13);
}

static void mixtures_of_unequal_masses_do_not_drift(void **state) {
    (void)state;
    check_mixture(2, 1, 2);
    check_mixture(2, 0.17, 0.23);
    check_mixture(3, 0.3, 7);
    check_mixture(1, 1, 3);
}

// Fair rounding alone walks one ball's energy by some 3e-13 in a million impacts, so they are shared among
// many balls, as in the mixtures.
static void balls_in_bowls_do_not_drift(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        double mean = 0;
        for (int i = 0; i < BALLS; i++) {
            carom_world *world = open_world(dimensions);
            add_wall(world, bowl_def(VEC_ZERO, 3.7));
            add_ball(world, 0.3, xy(1.1, 0.4), xyz(0.3 + 0.037 * i, 1.7, dimensions == 3 ? -0.9 : 0));
            mean += drift_over(world, IMPACTS / BALLS) / BALLS;
        }
        assert_close(mean, 0, 2e-14);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mixtures_of_unequal_masses_do_not_drift),
        cmocka_unit_test(balls_in_bowls_do_not_drift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
