// Static, sliding and rolling friction in resting contact, against the textbook's inclined plane.
#include "support/resting.h"

#define SLOPE 0.4

static double downhill(void) {
    return GRAVITY * cr_sincos(SLOPE).sin;
}

static double pressing(void) {
    return GRAVITY * cr_sincos(SLOPE).cos;
}

static carom_material_def rolling_def(double rolling_friction) {
    carom_material_def def = material_def(0.3, 0.9);
    def.rolling_friction = rolling_friction;
    return def;
}

// A ball's mass plus what its turning adds when it rolls, over its mass.
static double rolling_mass(int dimensions) {
    return dimensions == 2 ? 1.5 : 1.4;
}

static void friction_holds_a_block_without_creep(void **state) {
    (void)state;
    carom_world *world = floored_world(2, material_def(0.2, 1.1 * downhill() / pressing()), SLOPE);
    assert_done(world, carom_world_set_sleep(world, false));
    carom_body block = add_body(world, block_def(xy(2, 1), 5, xy(0, 0.5), VEC_ZERO));
    run_audited(world, 5, 10);
    Vec settled = position_of(world, block);
    assert_vec_close(settled, xy(0, 0.5), 2e-3);
    run_audited(world, 50, 10);
    assert_vec_close(position_of(world, block), settled, 1e-6);
    carom_world_destroy(world);
}

static void a_block_slides_down_against_coulomb_friction(void **state) {
    (void)state;
    static const double frictions[] = {0, 0.2, 0.38};
    for (size_t i = 0; i < COUNT_OF(frictions); i++) {
        carom_world *world = floored_world(2, material_def(0.4, frictions[i]), SLOPE);
        carom_body block = add_body(world, block_def(xy(2, 1), 5, xy(0, 0.5), VEC_ZERO));
        run_audited(world, 3, 30);
        double acceleration = downhill() - frictions[i] * pressing();
        assert_vec_close(velocity_of(world, block), x_only(3 * acceleration), 0.01);
        assert_close(position_of(world, block).x, 4.5 * acceleration, 0.03);
        assert_close(body_now(world, block).angle, 0, 1e-3);
        carom_world_destroy(world);
    }
}

static void a_sliding_block_stops_at_its_braking_distance(void **state) {
    (void)state;
    carom_world *world = floored_world(2, material_def(0.4, 0.25), 0);
    carom_body block = add_body(world, block_def(xy(2, 1), 5, xy(0, 0.5), x_only(5)));
    run_audited(world, 4, 40);
    assert_vec_close(position_of(world, block), xy(5, 0.5), 0.02);
    assert_close(top_speed(world), 0, 1e-6);
    carom_world_destroy(world);
}

static void a_tall_block_topples_on_a_slope_where_a_squat_one_stands(void **state) {
    (void)state;
    carom_world *world = floored_world(2, material_def(0.1, 1), SLOPE);
    double tipping_width = 2 * downhill() / pressing();
    carom_body squat = add_body(world, block_def(xy(1.1 * tipping_width, 2), 1, xy(-5, 1), VEC_ZERO));
    carom_body tall = add_body(world, block_def(xy(0.9 * tipping_width, 2), 1, xy(0, 1), VEC_ZERO));
    run_audited(world, 8, 40);
    assert_close(body_now(world, squat).angle, 0, 5e-3);
    assert_close(body_now(world, tall).angle, -PI / 2, 5e-3);
    carom_world_destroy(world);
}

static void disks_and_spheres_roll_down_without_slipping(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        int dimensions = 2 + i % 2;
        double resistance = i < 2 ? 0 : 0.1;
        carom_world *world = floored_world(dimensions, rolling_def(resistance), SLOPE);
        carom_body ball = add_body(world, ball_def(0.25, 2, upward(dimensions, 0.25), VEC_ZERO));
        run_audited(world, 1.5, 15);
        double speed = 1.5 * (downhill() - resistance * pressing()) / rolling_mass(dimensions);
        assert_vec_close(velocity_of(world, ball), x_only(speed), 0.01);
        assert_vec_close(spin_of(world, ball), dimensions == 2 ? z_only(-4 * speed) : xy(0, 4 * speed), 0.04);
        carom_world_destroy(world);
    }
}

static void a_ball_that_skids_ends_up_rolling(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        carom_world *world = floored_world(dimensions, material_def(0.3, 0.2), 0);
        carom_body ball = add_ball(world, 1, upward(dimensions, 0.5), x_only(4));
        run_audited(world, 0.3, 5);
        assert_close(velocity_of(world, ball).x, 4 - 0.3 * 0.2 * GRAVITY, 0.01);
        run_audited(world, 10, 20);
        assert_close(velocity_of(world, ball).x, 4 / rolling_mass(dimensions), 2e-3);
        carom_world_destroy(world);
    }
}

static void rolling_friction_stops_a_ball_at_a_steady_rate(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        carom_world *world = floored_world(dimensions, rolling_def(0.05), 0);
        carom_body_def def = ball_def(0.5, 1, upward(dimensions, 0.5), x_only(2));
        def.spin = dimensions == 2 ? z_only(-4) : xy(0, 4);
        carom_body ball = add_body(world, def);
        run_audited(world, 10, 20);
        assert_close(position_of(world, ball).x, 2 * rolling_mass(dimensions) / (0.05 * GRAVITY), 0.02);
        assert_true(carom_world_is_at_rest(world));
        carom_world_destroy(world);
    }
}

static void rolling_friction_holds_a_ball_on_a_slope(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        carom_world *world = floored_world(dimensions, rolling_def(1.1 * downhill() / pressing()), SLOPE);
        assert_done(world, carom_world_set_sleep(world, false));
        carom_body ball = add_ball(world, 1, upward(dimensions, 0.5), VEC_ZERO);
        run_audited(world, 20, 10);
        assert_vec_close(position_of(world, ball), upward(dimensions, 0.5), 2e-3);
        carom_world_destroy(world);
    }
}

static void rolling_friction_slows_a_top(void **state) {
    (void)state;
    carom_world *world = floored_world(3, rolling_def(0.02), 0);
    carom_body_def def = ball_def(0.5, 1, z_only(0.5), VEC_ZERO);
    def.spin = z_only(5);
    carom_body ball = add_body(world, def);
    run_audited(world, 2, 10);
    assert_vec_close(spin_of(world, ball), z_only(5 - 2 * 0.02 * GRAVITY / (0.4 * 0.5)), 0.01);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(friction_holds_a_block_without_creep),
        cmocka_unit_test(a_block_slides_down_against_coulomb_friction),
        cmocka_unit_test(a_sliding_block_stops_at_its_braking_distance),
        cmocka_unit_test(a_tall_block_topples_on_a_slope_where_a_squat_one_stands),
        cmocka_unit_test(disks_and_spheres_roll_down_without_slipping),
        cmocka_unit_test(a_ball_that_skids_ends_up_rolling),
        cmocka_unit_test(rolling_friction_stops_a_ball_at_a_steady_rate),
        cmocka_unit_test(rolling_friction_holds_a_ball_on_a_slope),
        cmocka_unit_test(rolling_friction_slows_a_top),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
