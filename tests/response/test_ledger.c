// Each cause is booked under its own name, in the amount that its law gives.
#include "support/random_world.h"
#include "support/worlds.h"

static void an_empty_world_has_empty_books(void **state) {
    (void)state;
    carom_world *world = create_world(box_def(3, 1, true));
    run_until(world, 5);
    carom_ledger ledger = carom_world_ledger(world);
    assert_true(ledger.energy.initial == 0 && ledger.energy.residual == 0);
    assert_close(ledger.energy.relative_residual, 0, 0);
    assert_close(ledger.pressure, 0, 0);
    carom_world_destroy(world);
}

static void edits_before_the_first_advance_set_the_initial_state(void **state) {
    (void)state;
    carom_world *world = open_world(2);
    assert_done(world, carom_body_remove(world, add_ball(world, 9, xy(9, 9), xy(9, 9))));
    carom_body ball = add_ball(world, 2, xy(0, 3), xy(1, 0));
    assert_done(world, carom_body_push(world, ball, xy(2, 0), xy(0, -0.5)));
    assert_done(world, carom_world_set_gravity(world, xy(0, -10)));
    for (int advanced = 0; advanced <= 1; advanced++) {
        carom_ledger ledger = carom_world_ledger(world);
        assert_close(ledger.energy.initial, 4 + 2 + 60, 1e-14);
        assert_close(ledger.energy.supplied, 0, 0);
        assert_vec_close(ledger.momentum.initial, xy(4, 0), 1e-15);
        assert_vec_close(ledger.angular_momentum.initial, z_only(-12 + 1), 1e-14);
        assert_vec_close(ledger.momentum.sources.edits, VEC_ZERO, 0);
        run_until(world, 1);
    }
    carom_world_destroy(world);
}

static void gravity_trades_potential_energy_and_is_an_external_impulse(void **state) {
    (void)state;
    carom_world_def def = open_def(2);
    def.gravity = xy(0, -10);
    carom_world *world = create_world(def);
    add_ball(world, 2, xy(1, 30), xy(3, 0));
    run_until(world, 2);
    carom_ledger ledger = carom_world_ledger(world);
    assert_close(ledger.energy.kinetic, 409, 1e-12);
    assert_close(ledger.energy.potential, 200, 1e-12);
    assert_close(ledger.energy.supplied, 0, 0);
    assert_vec_close(ledger.momentum.sources.gravity, xy(0, -40), 1e-13);
    assert_vec_close(ledger.angular_momentum.sources.gravity, z_only(-20 * (1 + 7)), 1e-12);
    carom_world_destroy(world);
}

static void a_rough_bounce_splits_its_loss_between_restitution_and_friction(void **state) {
    (void)state;
    carom_world *world = world_made_of(2, material_def(0.5, 1));
    add_wall(world, plane_def(xy(0, 1), xy(0, 1)));
    add_ball(world, 2, xy(0, 5.5), xy(6, -4));
    run_until(world, 2);
    carom_ledger ledger = carom_world_ledger(world);
    assert_close(ledger.energy.dissipated.restitution, 12, 1e-13);
    assert_close(ledger.energy.dissipated.friction, 12, 1e-13);
    assert_close(ledger.energy.rotational, 8, 1e-13);
    assert_close(ledger.energy.supplied, 0, 0);
    // The impulse (-4, 12) acts at (6, 1).
    assert_vec_close(ledger.momentum.sources.walls, xy(-4, 12), 1e-13);
    assert_vec_close(ledger.angular_momentum.sources.walls, z_only(6 * 12 + 4), 1e-12);
    assert_true(ledger.wall_impacts == 1 && ledger.pair_impacts == 0);
    carom_world_destroy(world);
}

static void later_edits_are_booked_as_supplied(void **state) {
    (void)state;
    carom_world *world = open_world(2);
    carom_body first = add_ball(world, 2, VEC_ZERO, xy(1, 0));
    run_until(world, 1);

    carom_body second = add_ball(world, 4, xy(0, 5), xy(3, 0));
    assert_close(carom_world_ledger(world).energy.supplied, 18, 1e-14);
    assert_done(world, carom_body_push(world, first, xy(0, 4), VEC_ZERO));
    assert_close(carom_world_ledger(world).energy.supplied, 18 + 4, 1e-14);
    assert_done(world, carom_world_set_gravity(world, xy(0, -1)));
    assert_close(carom_world_ledger(world).energy.supplied, 18 + 4 + 20, 1e-14);
    assert_vec_close(carom_world_ledger(world).momentum.sources.edits, xy(12, 4), 1e-14);
    assert_vec_close(carom_world_ledger(world).angular_momentum.sources.edits, z_only(-60 + 4), 1e-14);
    assert_done(world, carom_body_remove(world, second));

    carom_ledger ledger = carom_world_ledger(world);
    assert_close(ledger.energy.initial, 1, 0);
    assert_close(ledger.energy.supplied, 4, 1e-14);
    assert_vec_close(ledger.momentum.sources.edits, xy(0, 4), 1e-14);
    assert_books_balance(world, 1e-14);
    carom_world_destroy(world);
}

static void crossing_a_periodic_boundary_changes_only_angular_momentum(void **state) {
    (void)state;
    carom_world *world = create_world(box_def(2, 10, true));
    add_ball(world, 2, xy(5, 1), xy(4, 0.5));
    run_until(world, 7);
    carom_ledger ledger = carom_world_ledger(world);
    assert_vec_close(ledger.momentum.external, VEC_ZERO, 0);
    assert_vec_close(ledger.angular_momentum.sources.periodic, z_only(-3 * 10), 1e-12);
    assert_books_balance(world, 1e-14);
    carom_world_destroy(world);
}

static void angular_momentum_is_that_of_the_position_read_just_past_a_boundary(void **state) {
    (void)state;
    carom_world *world = create_world(box_def(2, 10, true));
    add_ball(world, 2, xy(5, 1), xy(1, 0.5));
    for (int exponent = -15; exponent <= -9; exponent++) {
        run_until(world, 5 + pow(10, exponent));
        assert_books_balance(world, 1e-14);
    }
    carom_world_destroy(world);
}

static void a_fall_through_a_periodic_floor_keeps_losing_potential_energy(void **state) {
    (void)state;
    carom_world_def def = box_def(2, 3, true);
    def.gravity = xy(0, -2);
    carom_world *world = create_world(def);
    add_ball(world, 1, xy(1, 1), VEC_ZERO);
    run_until(world, 10);
    assert_close(carom_world_ledger(world).energy.potential, 2 * (1 - 100), 1e-11);
    assert_books_balance(world, 1e-13);
    carom_world_destroy(world);
}

static void random_worlds_balance_at_all_times_and_losses_only_grow(void **state) {
    (void)state;
    for (uint64_t seed = 1000; seed < 1300; seed++) {
        carom_world *world = random_world(seed);
        carom_dissipation before = {0};
        for (int step = 1; step <= 8; step++) {
            run_until(world, RANDOM_WORLD_DURATION * step / 8);
            assert_books_balance(world, 1e-12);
            assert_at_most(deepest_overlap(world), 1e-11);
            carom_dissipation lost = carom_world_ledger(world).energy.dissipated;
            assert_at_least(lost.restitution, before.restitution);
            assert_at_least(lost.friction, before.friction);
            before = lost;
        }
        carom_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_world_has_empty_books),
        cmocka_unit_test(edits_before_the_first_advance_set_the_initial_state),
        cmocka_unit_test(gravity_trades_potential_energy_and_is_an_external_impulse),
        cmocka_unit_test(a_rough_bounce_splits_its_loss_between_restitution_and_friction),
        cmocka_unit_test(later_edits_are_booked_as_supplied),
        cmocka_unit_test(crossing_a_periodic_boundary_changes_only_angular_momentum),
        cmocka_unit_test(angular_momentum_is_that_of_the_position_read_just_past_a_boundary),
        cmocka_unit_test(a_fall_through_a_periodic_floor_keeps_losing_potential_energy),
        cmocka_unit_test(random_worlds_balance_at_all_times_and_losses_only_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
