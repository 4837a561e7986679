// Damping, forces and torques in free flight, against the solutions of their equations.
#include "support/resting.h"

static void damping_slows_speed_and_spin_exponentially(void **state) {
    (void)state;
    for (int dimensions = 1; dimensions <= 3; dimensions++) {
        carom_world *world = open_world(dimensions);
        carom_body_def def = ball_def(0.5, 2, x_only(1), x_only(3));
        def.damping = 0.25;
        def.spin = z_only(dimensions > 1 ? 4 : 0);
        def.spin_damping = dimensions > 1 ? 0.5 : 0;
        carom_body ball = add_body(world, def);
        run_audited(world, 4, 7);
        assert_vec_close(velocity_of(world, ball), x_only(3 * exp(-1)), 1e-12);
        assert_vec_close(position_of(world, ball), x_only(1 + 12 * (1 - exp(-1))), 1e-12);
        assert_vec_close(spin_of(world, ball), vec_scale(def.spin, exp(-2)), 1e-12);
        assert_close(body_now(world, ball).angle, dimensions == 2 ? 8 * (1 - exp(-2)) : 0, 1e-12);
        carom_ledger ledger = carom_world_ledger(world);
        double turning = 0.5 * inertia_of_def(&def, dimensions) * vec_square(def.spin);
        assert_close(ledger.energy.dissipated.damping, 9 * (1 - exp(-2)) + turning * (1 - exp(-4)), 1e-12);
        assert_vec_close(ledger.momentum.sources.damping, x_only(6 * (exp(-1) - 1)), 1e-12);
        assert_int_equal(ledger.ticks, 0);
        carom_world_destroy(world);
    }
}

static void a_damped_fall_tends_to_its_terminal_speed(void **state) {
    (void)state;
    static const double rates[] = {1e-9, 0.5, 1e3};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        carom_world_def world_def = open_def(2);
        world_def.gravity = xy(0, -GRAVITY);
        carom_world *world = create_world(world_def);
        carom_body_def def = ball_def(0.5, 2, VEC_ZERO, x_only(1));
        def.damping = rates[i];
        carom_body ball = add_body(world, def);
        run_audited(world, 3, 7);
        double span = -expm1(-3 * rates[i]) / rates[i];
        double drop = i == 0 ? 4.5 * (1 - rates[i]) : (3 - span) / rates[i];
        assert_vec_close(velocity_of(world, ball), xy(exp(-3 * rates[i]), -GRAVITY * span), 1e-11);
        assert_vec_close(position_of(world, ball), xy(span, -GRAVITY * drop), 1e-11);
        carom_world_destroy(world);
    }
}

// Its speed falls in proportion to the distance that it covers.
static void a_damped_ball_hits_at_its_true_time_or_stops_short(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        double distance = i < 2 ? 3 : 4.001;
        carom_world *world = open_world(2);
        carom_body_def def = ball_def(0.5, 1, VEC_ZERO, x_only(2));
        def.damping = 0.5;
        carom_body ball = add_body(world, def);
        if (i % 2) {
            add_wall(world, plane_def(x_only(distance + 0.5), x_only(-1)));
        } else {
            add_ball(world, 1, x_only(distance + 1), VEC_ZERO);
        }
        if (i < 2) {
            run_until(world, 10);
            assert_close(only_impact(world).time, 2 * log(4), 1e-8);
            assert_close(only_impact(world).speed, 0.5, 1e-8);
        } else {
            assert_done(world, run_to_rest(world));
            assert_int_equal(impact_count(world), 0);
            assert_vec_close(position_of(world, ball), x_only(4), 1e-8);
        }
        assert_books_balance(world, 1e-12);
        carom_world_destroy(world);
    }
}

static void a_force_and_a_torque_accelerate_and_their_work_is_supplied(void **state) {
    (void)state;
    carom_world *world = open_world(2);
    carom_body_def def = block_def(xy(3, 1), 6, xy(1, 2), x_only(1));
    def.force = xy(3, -12);
    def.torque = z_only(2.5);
    carom_body block = add_body(world, def);
    run_audited(world, 2, 5);
    carom_body_def now = body_now(world, block);
    assert_vec_close(now.position, xy(4, -2), 1e-12);
    assert_vec_close(now.velocity, xy(2, -4), 1e-12);
    assert_close(now.spin.z, 1, 1e-12);
    assert_close(now.angle, 1, 1e-12);
    carom_ledger ledger = carom_world_ledger(world);
    assert_close(ledger.energy.supplied, 9 + 48 + 2.5, 1e-11);
    assert_vec_close(ledger.momentum.sources.forces, xy(6, -24), 1e-12);

    assert_done(world, carom_body_set_force(world, block, VEC_ZERO, VEC_ZERO));
    run_audited(world, 3, 5);
    assert_vec_close(position_of(world, block), xy(6, -6), 1e-12);
    assert_close(carom_world_ledger(world).energy.supplied, 59.5, 1e-11);
    carom_world_destroy(world);
}

static void a_torque_spins_up_a_sphere_until_damping_matches_it(void **state) {
    (void)state;
    carom_world *world = open_world(3);
    carom_body_def def = ball_def(0.5, 10, VEC_ZERO, VEC_ZERO);
    def.spin = x_only(3);
    def.torque = xyz(0, 2, -1);
    def.spin_damping = 0.5;
    carom_body ball = add_body(world, def);
    run_audited(world, 2, 5);
    Vec expected = vec_add_scaled(x_only(3 * exp(-1)), def.torque, 2 * (1 - exp(-1)));
    assert_vec_close(spin_of(world, ball), expected, 1e-12);
    carom_world_destroy(world);
}

static void a_driven_ball_catches_up_and_bounces_exactly(void **state) {
    (void)state;
    carom_world *world = open_world(3);
    carom_body_def def = ball_def(0.5, 2, VEC_ZERO, VEC_ZERO);
    def.force = z_only(4);
    add_body(world, def);
    carom_body ahead = add_ball(world, 2, z_only(7), z_only(1));
    run_until(world, 4);
    assert_close(only_impact(world).time, 3, 1e-9);
    assert_vec_close(velocity_of(world, ahead), z_only(6), 1e-8);
    assert_books_balance(world, 1e-12);
    carom_world_destroy(world);
}

static void a_torque_drives_a_wheel_along_the_floor(void **state) {
    (void)state;
    carom_world *world = floored_world(2, material_def(0.2, 0.9), 0);
    carom_body_def def = ball_def(0.5, 2, xy(0, 0.5), VEC_ZERO);
    def.torque = z_only(-3);
    carom_body wheel = add_body(world, def);
    run_audited(world, 2, 20);
    assert_vec_close(velocity_of(world, wheel), x_only(2 * 3 / (0.5 * 1.5 * 2)), 0.01);
    carom_world_destroy(world);
}

static void damping_acts_on_a_body_that_rests(void **state) {
    (void)state;
    carom_world *world = floored_world(3, material_def(0.2, 0), 0);
    carom_body_def def = ball_def(0.5, 2, z_only(0.5), x_only(2));
    def.damping = 0.5;
    carom_body ball = add_body(world, def);
    run_audited(world, 2, 20);
    assert_vec_close(velocity_of(world, ball), x_only(2 * exp(-1)), 2e-3);
    assert_close(carom_world_ledger(world).energy.dissipated.damping, 4 * (1 - exp(-2)), 0.02);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damping_slows_speed_and_spin_exponentially),
        cmocka_unit_test(a_damped_fall_tends_to_its_terminal_speed),
        cmocka_unit_test(a_damped_ball_hits_at_its_true_time_or_stops_short),
        cmocka_unit_test(a_force_and_a_torque_accelerate_and_their_work_is_supplied),
        cmocka_unit_test(a_torque_spins_up_a_sphere_until_damping_matches_it),
        cmocka_unit_test(a_driven_ball_catches_up_and_bounces_exactly),
        cmocka_unit_test(a_torque_drives_a_wheel_along_the_floor),
        cmocka_unit_test(damping_acts_on_a_body_that_rests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
