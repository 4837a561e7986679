// Resting on walls that move.
#include "support/resting.h"

static carom_world *world_on(carom_wall_def floor, int dimensions, carom_material_def material) {
    carom_world_def def = open_def(dimensions);
    def.gravity = upward(dimensions, -GRAVITY);
    def.material = material;
    carom_world *world = create_world(def);
    add_wall(world, floor);
    return world;
}

static void a_lift_carries_a_ball_and_supplies_the_work(void **state) {
    (void)state;
    for (int i = 0; i < 6; i++) {
        int dimensions = 1 + i % 3;
        double speed = i < 3 ? 2 : -2;
        carom_wall_def floor = plane_def(VEC_ZERO, upward(dimensions, 1));
        floor.velocity = upward(dimensions, speed);
        carom_world *world = world_on(floor, dimensions, material_def(0.4, 0.3));
        carom_body ball = add_ball(world, 3, upward(dimensions, 1), VEC_ZERO);
        run_audited(world, 5, 25);
        double supplied = carom_world_ledger(world).energy.supplied;
        run_audited(world, 10, 25);
        assert_vec_close(position_of(world, ball), upward(dimensions, 0.5 + 10 * speed), 1e-3);
        assert_vec_close(velocity_of(world, ball), floor.velocity, 1e-5);
        assert_close(carom_world_ledger(world).energy.supplied - supplied, 3 * GRAVITY * 5 * speed, 1e-2);
        carom_world_destroy(world);
    }
}

static void a_belt_brings_a_block_up_to_its_speed(void **state) {
    (void)state;
    carom_wall_def belt = plane_def(VEC_ZERO, xy(0, 1));
    belt.velocity = x_only(3);
    carom_world *world = world_on(belt, 2, material_def(0.2, 0.3));
    carom_body block = add_body(world, block_def(xy(2, 1), 4, xy(0, 0.5), VEC_ZERO));
    run_audited(world, 0.5, 5);
    assert_close(velocity_of(world, block).x, 1.5, 0.02);
    run_audited(world, 5, 20);
    assert_vec_close(velocity_of(world, block), x_only(3), 1e-5);
    assert_close(position_of(world, block).x, 15 - 1.5, 0.02);
    // Half of the belt's work goes into the block's speed, and half into heat.
    assert_close(carom_world_ledger(world).energy.supplied, 4 * 3 * 3, 0.02);
    carom_world_destroy(world);
}

// The floor's greatest acceleration is `strength` times gravity. Returns the widest gap under the ball.
static double shake(double strength) {
    carom_wall_def floor = plane_def(VEC_ZERO, xy(0, 1));
    double amplitude = strength * GRAVITY / (TWO_PI * TWO_PI);
    floor.oscillate = (carom_oscillation){xy(0, amplitude), 1, -PI / 2};
    carom_world *world = world_on(floor, 2, material_def(0, 0));
    carom_body ball = add_ball(world, 1, xy(0, 0.5 - amplitude), VEC_ZERO);
    double widest = 0;
    for (int frame = 1; frame <= 400; frame++) {
        double time = frame / 97.0;
        run_until(world, time);
        double gap = position_of(world, ball).y - 0.5 + amplitude * cr_sincos(TWO_PI * time).cos;
        assert_at_least(gap, -2e-3);
        widest = greater(widest, gap);
        assert_books_balance(world, 1e-9);
    }
    carom_world_destroy(world);
    return widest;
}

static void a_shaken_floor_throws_a_ball_only_when_it_outruns_gravity(void **state) {
    (void)state;
    assert_at_most(shake(0.9), 1e-3);
    // It leaves at the phase whose cosine is -1/2, and the gap then grows for as long as its speed is
    // greater.
    double expected = 0;
    for (int i = 0; i < 1000; i++) {
        double phase = 0.005 * i;
        double gap = 1 + sqrt(3) * phase - 0.5 * phase * phase + 2 * cr_sincos(TWO_PI / 3 + phase).cos;
        expected = greater(expected, gap * GRAVITY / (TWO_PI * TWO_PI));
    }
    assert_close(shake(2), expected, 0.02 * expected);
}

static void a_piston_gathers_up_a_row_without_gravity(void **state) {
    (void)state;
    carom_world *world = world_made_of(1, material_def(0, 0));
    carom_wall_def piston = plane_def(VEC_ZERO, x_only(1));
    piston.velocity = x_only(1);
    add_wall(world, piston);
    carom_body last = {0};
    for (int i = 0; i < 6; i++) {
        last = add_ball(world, 1, x_only(1 + 1.5 * i), VEC_ZERO);
    }
    run_audited(world, 20, 40);
    assert_close(velocity_of(world, last).x, 1, 1e-3);
    assert_close(position_of(world, last).x, 25.5, 0.02);
    assert_close(carom_world_ledger(world).energy.supplied, 6, 0.01);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lift_carries_a_ball_and_supplies_the_work),
        cmocka_unit_test(a_belt_brings_a_block_up_to_its_speed),
        cmocka_unit_test(a_shaken_floor_throws_a_ball_only_when_it_outruns_gravity),
        cmocka_unit_test(a_piston_gathers_up_a_row_without_gravity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
