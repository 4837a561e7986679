// The laws of restitution.
#include "support/worlds.h"

static carom_material_def bouncing_by(carom_restitution law) {
    carom_material_def def = carom_default_material_def();
    def.restitution = law;
    return def;
}

// Two equal spheres meet head on, or one meets a wall. The whole scene drifts, which must not matter.
static double measure_restitution(carom_restitution law, double speed, double radius, bool off_wall) {
    carom_world *world = world_made_of(3, bouncing_by(law));
    Vec drift = xy(0, speed);
    carom_body ball = add_body(world, ball_def(radius, 0, x_only(2 * radius), xy(-speed, speed)));
    if (off_wall) {
        add_wall(world, plane_def(VEC_ZERO, x_only(1)));
    } else {
        add_body(world, ball_def(radius, 0, x_only(-radius), drift));
    }
    run_until(world, 2 * radius / speed);
    double leaving = velocity_of(world, ball).x / speed;
    assert_books_balance(world, 1e-14);
    carom_world_destroy(world);
    return off_wall ? leaving : 2 * leaving + 1;
}

static void check_law(carom_restitution law, double speed, double expected) {
    assert_close(measure_restitution(law, speed, 0.5, false), expected, 1e-13);
    assert_close(measure_restitution(law, speed, 3, true), expected, 1e-13);
}

static void a_constant_holds_at_every_speed(void **state) {
    (void)state;
    for (int quarters = 0; quarters <= 4; quarters++) {
        for (int exponent = -20; exponent <= 20; exponent += 10) {
            check_law((carom_restitution){.value = quarters / 4.0}, pow(10, exponent), quarters / 4.0);
        }
    }
}

static void a_ramp_is_linear_between_its_points_and_flat_outside(void **state) {
    (void)state;
    static const double speeds[] = {1, 3, 4, 8};
    static const double values[] = {0.9, 0.5, 0.6, 0.2};
    carom_restitution ramp = {
        .model = CAROM_RESTITUTION_RAMP, .speeds = speeds, .values = values, .point_count = 4};
    check_law(ramp, 0.01, 0.9);
    check_law(ramp, 1.5, 0.8);
    check_law(ramp, 3, 0.5);
    check_law(ramp, 3.5, 0.55);
    check_law(ramp, 7, 0.3);
    check_law(ramp, 900, 0.2);
}

static void plastic_restitution_falls_with_the_fourth_root_above_the_yield_speed(void **state) {
    (void)state;
    carom_restitution plastic = {.model = CAROM_RESTITUTION_PLASTIC, .yield_speed = 3};
    check_law(plastic, 1, 1);
    check_law(plastic, 3, 1);
    check_law(plastic, 3 * 16, 0.5);
    check_law(plastic, 3 * 625, 0.2);
}

// x'' = -x^(3/2) - damping x^(1/2) x', from x = 0 at `speed`, until the force is 0 again: a contact
// cannot pull.
static double damped_hertz_restitution(double damping, double speed) {
    double step = 1e-4 * pow(speed, -0.2);
    double depth = 0;
    double rate = speed;
    do {
        depth += rate * step / 2;
        rate -= sqrt(greater(depth, 0)) * (depth + damping * rate) * step;
        depth += rate * step / 2;
    } while (depth + damping * rate > 0);
    return -rate / speed;
}

static void viscoelastic_restitution_follows_a_damped_hertz_contact(void **state) {
    (void)state;
    double damping = 0.1;
    carom_restitution law = {
        .model = CAROM_RESTITUTION_VISCOELASTIC, .speed = 2, .value = damped_hertz_restitution(damping, 2)};
    check_law(law, 2, law.value);
    for (int exponent = -6; exponent <= 3; exponent++) {
        double speed = pow(10, exponent);
        assert_close(measure_restitution(law, speed, 0.5, false) / damped_hertz_restitution(damping, speed),
                     1, 0.013);
    }
}

// The damping goes as speed^(1/5) (R^(1/2) / m)^(2/5), with the pair's effective radius and mass.
static void a_viscoelastic_law_with_a_radius_depends_on_size(void **state) {
    (void)state;
    carom_restitution law = {
        .model = CAROM_RESTITUTION_VISCOELASTIC, .speed = 1, .value = 0.8, .radius = 0.1};
    assert_close(measure_restitution(law, 1, 0.1, false), 0.8, 1e-13);
    assert_close(measure_restitution(law, 32, 0.2, false), 0.8, 1e-13);
    assert_close(measure_restitution(law, 2, 0.1, true), 0.8, 1e-13);
}

static void only_the_normal_part_of_the_speed_counts(void **state) {
    (void)state;
    carom_world *world = world_made_of(
        2, bouncing_by((carom_restitution){.model = CAROM_RESTITUTION_PLASTIC, .yield_speed = 1}));
    carom_wall_def floor = plane_def(VEC_ZERO, xy(0, 1));
    floor.velocity = xy(0, 6);
    add_wall(world, floor);
    carom_body ball = add_ball(world, 1, xy(0, 2), xy(100, -10));
    run_until(world, 1);
    assert_vec_close(velocity_of(world, ball), xy(100, 6 + 8), 1e-13);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_constant_holds_at_every_speed),
        cmocka_unit_test(a_ramp_is_linear_between_its_points_and_flat_outside),
        cmocka_unit_test(plastic_restitution_falls_with_the_fourth_root_above_the_yield_speed),
        cmocka_unit_test(viscoelastic_restitution_follows_a_damped_hertz_contact),
        cmocka_unit_test(a_viscoelastic_law_with_a_radius_depends_on_size),
        cmocka_unit_test(only_the_normal_part_of_the_speed_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
