// Walls that move over many impacts. geometry/test_walls.c has one impact on each moving shape.
#include "support/gases.h"
#include "support/worlds.h"

static carom_wall_def shaker(double amplitude, double period, double phase) {
    carom_wall_def def = plane_def(VEC_ZERO, x_only(1));
    def.oscillate = (carom_oscillation){x_only(amplitude), period, phase};
    return def;
}

static void a_piston_adds_twice_its_speed_and_the_work_is_booked(void **state) {
    (void)state;
    for (int direction = -1; direction <= 1; direction += 2) {
        carom_world *world = open_world(1);
        carom_wall_def piston = plane_def(VEC_ZERO, x_only(1));
        piston.velocity = x_only(direction);
        add_wall(world, piston);
        carom_body ball = add_ball(world, 2, x_only(4), x_only(-3));
        run_until(world, 5);
        double leaving = 3 + 2 * direction;
        assert_close(velocity_of(world, ball).x, leaving, 1e-15);
        assert_close(carom_world_ledger(world).energy.supplied, leaving * leaving - 9, 1e-14);
        assert_books_balance(world, 1e-14);
        carom_world_destroy(world);
    }
}

static void a_wall_that_slides_along_itself_drags_a_ball(void **state) {
    (void)state;
    carom_world *world = world_made_of(2, material_def(1, 1));
    carom_wall_def belt = plane_def(VEC_ZERO, xy(0, 1));
    belt.velocity = xy(3, 0);
    add_wall(world, belt);
    carom_body ball = add_ball(world, 1, xy(0, 2), xy(0, -1));
    run_until(world, 2);
    assert_vec_close(velocity_of(world, ball), xy(1, 1), 1e-15);
    assert_close(spin_of(world, ball).z, 4, 1e-14);
    assert_close(carom_world_ledger(world).energy.supplied, 3, 1e-14);
    assert_close(carom_world_ledger(world).energy.dissipated.friction, 1.5, 1e-14);
    carom_world_destroy(world);
}

// Slow compression keeps T V^(2/d) constant, where V is the room that the centres have.
static void a_slow_piston_heats_a_gas_adiabatically(void **state) {
    (void)state;
    enum {
        RODS = 20
    };
    carom_world *world = gas_world(box_def(1, 100, false), RODS, 1);
    carom_wall_def piston = plane_def(x_only(100), x_only(-1));
    piston.velocity = x_only(-0.002);
    add_wall(world, piston);
    run_until(world, 20000);
    assert_close(carom_world_ledger(world).energy.kinetic / (0.5 * RODS), 4, 0.02);
    assert_books_balance(world, 1e-11);
    carom_world_destroy(world);
}

static void an_oscillating_wall_strikes_a_ball_only_within_its_stroke(void **state) {
    (void)state;
    static const double reaches[] = {0.5, 1 - 1e-6, 1 + 1e-6};
    for (size_t i = 0; i < COUNT_OF(reaches); i++) {
        carom_world *world = open_world(1);
        add_wall(world, shaker(1, TWO_PI, 0));
        carom_body ball = add_ball(world, 1, x_only(0.5 + reaches[i]), VEC_ZERO);
        run_until(world, 100);
        if (reaches[i] < 1) {
            assert_close(only_impact(world).time, asin(reaches[i]), 1e-11);
            assert_close(velocity_of(world, ball).x, 2 * sqrt(1 - reaches[i] * reaches[i]), 1e-11);
        } else {
            assert_int_equal(impact_count(world), 0);
        }
        carom_world_destroy(world);
    }
}

// The wall rises at 1 as the ball lands at 3, and sends it off at 1 + (3 + 1) / 2 for one whole period.
static void a_ball_bounces_in_step_with_a_shaken_floor(void **state) {
    (void)state;
    carom_world_def def = open_def(1);
    def.gravity = x_only(-6);
    def.material = material_def(0.5, 0);
    carom_world *world = create_world(def);
    double phase = 0.3; // just past the fastest point, where the rhythm is stable
    double amplitude = 1 / (TWO_PI * cos(phase));
    add_wall(world, shaker(amplitude, 1, phase));
    carom_body ball = add_ball(world, 1, x_only(0.5 + amplitude * sin(phase)), x_only(3));
    run_until(world, 500.5);
    assert_int_equal(impact_count(world), 500);
    assert_close(position_of(world, ball).x, 0.5 + amplitude * sin(phase) + 0.75, 1e-10);
    assert_close(carom_world_ledger(world).energy.supplied, 500 * 6, 1e-8);
    assert_books_balance(world, 1e-12);
    carom_world_destroy(world);
}

static void a_wall_that_is_stopped_stays_where_it_had_got_to(void **state) {
    (void)state;
    carom_world *world = open_world(2);
    carom_wall_def def = peg_def(VEC_ZERO, 1);
    def.velocity = xy(2, 0);
    carom_wall peg = add_wall(world, def);
    add_ball(world, 1, xy(20, 0), xy(-1, 0));
    run_until(world, 3);
    assert_ok(carom_wall_get(world, peg, &def));
    assert_vec_close(def.offset, xy(6, 0), 1e-15);
    def.velocity = VEC_ZERO;
    assert_done(world, carom_wall_set(world, peg, &def));
    run_until(world, 20);
    assert_close(only_impact(world).time, 12.5, 1e-14);
    carom_world_destroy(world);
}

static void an_oscillation_keeps_to_the_worlds_time_when_added_late(void **state) {
    (void)state;
    carom_world *world = open_world(1);
    add_ball(world, 1, x_only(1), VEC_ZERO);
    run_until(world, 1e6 + 3);
    add_wall(world, shaker(1, 4, 0));
    run_until(world, 1e6 + 8);
    assert_close(only_impact(world).time, 1e6 + 4 + 1.0 / 3, 1e-9);
    assert_close(only_impact(world).speed, PI / 2 * sqrt(0.75), 1e-9);
    carom_world_destroy(world);
}

static void a_wall_that_travels_far_sweeps_up_a_distant_ball(void **state) {
    (void)state;
    carom_world *world = open_world(2);
    carom_wall_def def = segment_def(xy(0, -1), xy(0, 1), 0);
    def.velocity = xy(10, 0);
    add_wall(world, def);
    add_ball(world, 1, xy(5, 9), VEC_ZERO);
    carom_body ball = add_ball(world, 1, xy(1e6 + 0.5, 0), VEC_ZERO);
    run_until(world, 2e5);
    assert_close(only_impact(world).time, 1e5, 1e-9);
    assert_vec_close(velocity_of(world, ball), xy(20, 0), 1e-13);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_piston_adds_twice_its_speed_and_the_work_is_booked),
        cmocka_unit_test(a_wall_that_slides_along_itself_drags_a_ball),
        cmocka_unit_test(a_slow_piston_heats_a_gas_adiabatically),
        cmocka_unit_test(an_oscillating_wall_strikes_a_ball_only_within_its_stroke),
        cmocka_unit_test(a_ball_bounces_in_step_with_a_shaken_floor),
        cmocka_unit_test(a_wall_that_is_stopped_stays_where_it_had_got_to),
        cmocka_unit_test(an_oscillation_keeps_to_the_worlds_time_when_added_late),
        cmocka_unit_test(a_wall_that_travels_far_sweeps_up_a_distant_ball),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
