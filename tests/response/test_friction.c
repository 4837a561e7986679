// Coulomb friction with spin, and tangential restitution.
#include "support/worlds.h"

// A ball of radius 0.5 and mass 2 comes down on the floor y = 0.
static carom_body_def after_bounce(int dimensions, carom_material_def material, Vec velocity, Vec spin) {
    carom_world *world = world_made_of(dimensions, material);
    add_wall(world, plane_def(VEC_ZERO, xy(0, 1)));
    carom_body_def def = ball_def(0.5, 2, xy(0, 1), velocity);
    def.spin = spin;
    carom_body ball = add_body(world, def);
    run_until(world, 1);
    assert_int_equal(impact_count(world), 1);
    assert_books_balance(world, 1e-14);
    def = body_now(world, ball);
    carom_world_destroy(world);
    return def;
}

static void a_disk_that_slips_throughout_loses_what_coulomb_allows(void **state) {
    (void)state;
    carom_body_def disk = after_bounce(2, material_def(0.5, 0.2), xy(6, -4), VEC_ZERO);
    double lost = 0.2 * 1.5 * 4;
    assert_vec_close(disk.velocity, xy(6 - lost, 2), 1e-14);
    assert_close(disk.spin.z, -2 * lost / 0.5, 1e-14);
}

static void a_disk_that_grips_rolls_off_with_two_thirds_of_its_speed(void **state) {
    (void)state;
    carom_body_def disk = after_bounce(2, material_def(0.5, 0.34), xy(6, -4), VEC_ZERO);
    assert_vec_close(disk.velocity, xy(4, 2), 1e-14);
    assert_close(disk.spin.z, -8, 1e-14);
}

static void a_sphere_that_grips_keeps_five_sevenths_and_its_twist(void **state) {
    (void)state;
    carom_body_def sphere = after_bounce(3, material_def(1, 2), xyz(7, -4, -14), xy(0, 3));
    assert_vec_close(sphere.velocity, xyz(5, 4, -10), 1e-14);
    assert_vec_close(sphere.spin, xyz(-20, 3, -10), 1e-13);
}

static void friction_opposes_the_slip_and_not_the_velocity(void **state) {
    (void)state;
    // The spin makes the slip (3, 0, 4).
    carom_body_def sphere = after_bounce(3, material_def(1, 0.125), xy(3, -2), x_only(-8));
    assert_vec_close(sphere.velocity, xyz(3 - 0.3, 2, -0.4), 1e-14);
}

static void a_rolling_ball_feels_no_friction_and_a_smooth_one_keeps_its_spin(void **state) {
    (void)state;
    carom_body_def rolling = after_bounce(2, material_def(1, 0.9), xy(3, -1), z_only(-6));
    assert_vec_close(rolling.velocity, xy(3, 1), 1e-15);
    assert_close(rolling.spin.z, -6, 1e-15);
    carom_body_def smooth = after_bounce(2, material_def(1, 0), xy(3, -1), z_only(9));
    assert_vec_close(smooth.velocity, xy(3, 1), 0);
    assert_close(smooth.spin.z, 9, 0);
}

static void tangential_restitution_reverses_a_share_of_the_slip(void **state) {
    (void)state;
    for (int quarters = 0; quarters <= 4; quarters++) {
        carom_material_def rubber = material_def(1, 10);
        rubber.tangential_restitution = quarters / 4.0;
        carom_body_def sphere = after_bounce(3, rubber, xy(7, -4), VEC_ZERO);
        assert_close(sphere.velocity.x + 0.5 * sphere.spin.z, -7 * rubber.tangential_restitution, 1e-14);
        assert_close(sphere.velocity.x, 7 - 2 * (1 + rubber.tangential_restitution), 1e-14);
    }
}

// Garwin (1969): thrown under a table, a perfectly rough elastic ball comes back to the thrower.
static void a_superball_returns_from_under_a_table_with_all_its_energy(void **state) {
    (void)state;
    carom_material_def rubber = material_def(1, 100);
    rubber.tangential_restitution = 1;
    carom_world *world = world_made_of(3, rubber);
    add_wall(world, plane_def(VEC_ZERO, xy(0, 1)));
    add_wall(world, plane_def(xy(0, 2), xy(0, -1)));
    carom_body ball = add_ball(world, 1, xy(0, 1), xy(1, -1));
    run_until(world, 3);
    assert_close(velocity_of(world, ball).x, -333.0 / 343, 1e-14);
    carom_energy energy = carom_world_ledger(world).energy;
    assert_close(energy.kinetic + energy.rotational, 1, 1e-14);
    assert_close(energy.dissipated.friction, 0, 1e-15);
    carom_world_destroy(world);
}

static void exponential_friction_weakens_with_the_slip(void **state) {
    (void)state;
    carom_material_def def = material_def(1, 0);
    def.friction =
        (carom_friction){.model = CAROM_FRICTION_EXPONENTIAL, .floor = 0.01, .extra = 0.1, .decay = 0.5};
    for (int slip = 1; slip <= 9; slip += 4) {
        carom_body_def disk = after_bounce(2, def, xy(slip, -1), VEC_ZERO);
        assert_close(slip - disk.velocity.x, 2 * (0.01 + 0.1 * exp(-0.5 * slip)), 1e-14);
    }
}

// Between equal spheres the mass that resists a slip is m / 7.
static void a_spinning_sphere_throws_the_one_it_hits(void **state) {
    (void)state;
    carom_world *world = world_made_of(3, material_def(1, 1));
    carom_body_def def = ball_def(0.5, 3, x_only(-2), x_only(2));
    def.spin = z_only(7);
    carom_body striker = add_body(world, def);
    carom_body target = add_ball(world, 3, VEC_ZERO, VEC_ZERO);
    run_until(world, 1);
    assert_vec_close(velocity_of(world, target), xy(2, 0.5), 1e-14);
    assert_vec_close(velocity_of(world, striker), xy(0, -0.5), 1e-14);
    assert_vec_close(spin_of(world, target), z_only(-2.5), 1e-14);
    assert_vec_close(spin_of(world, striker), z_only(4.5), 1e-14);
    assert_close(carom_world_ledger(world).energy.dissipated.friction, 0.5 * 3 / 7 * 3.5 * 3.5, 1e-14);
    assert_books_balance(world, 1e-14);
    carom_world_destroy(world);
}

static void the_angle_turns_at_the_new_spin_from_the_impact_on(void **state) {
    (void)state;
    // The floor is hit at time 1/8, and the disk then rolls at a spin of -7.
    carom_body_def disk = after_bounce(2, material_def(0.5, 1), xy(6, -4), z_only(3));
    assert_close(remainder(disk.angle - (3.0 / 8 - 7.0 * 7 / 8), TWO_PI), 0, 1e-14);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_disk_that_slips_throughout_loses_what_coulomb_allows),
        cmocka_unit_test(a_disk_that_grips_rolls_off_with_two_thirds_of_its_speed),
        cmocka_unit_test(a_sphere_that_grips_keeps_five_sevenths_and_its_twist),
        cmocka_unit_test(friction_opposes_the_slip_and_not_the_velocity),
        cmocka_unit_test(a_rolling_ball_feels_no_friction_and_a_smooth_one_keeps_its_spin),
        cmocka_unit_test(tangential_restitution_reverses_a_share_of_the_slip),
        cmocka_unit_test(a_superball_returns_from_under_a_table_with_all_its_energy),
        cmocka_unit_test(exponential_friction_weakens_with_the_slip),
        cmocka_unit_test(a_spinning_sphere_throws_the_one_it_hits),
        cmocka_unit_test(the_angle_turns_at_the_new_spin_from_the_impact_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
