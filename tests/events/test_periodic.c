// Periodic boxes, down to those in which a ball can reach several images of another.
#include "support/gases.h"
#include "support/state.h"
#include "support/worlds.h"

static void a_position_is_read_inside_the_box_or_unwrapped(void **state) {
    (void)state;
    carom_world_def def = box_def(3, 3, true);
    def.box.min = xyz(-1, -2, -3);
    carom_world *world = create_world(def);
    add_ball(world, 1, VEC_ZERO, xyz(1, -2, 0.25));
    run_until(world, 101.5);
    BodyStates bodies = read_bodies(world);
    assert_vec_close(bodies.arrays.positions[0], xyz(1.5, 2, 1.375), 1e-12);
    assert_vec_close(bodies.arrays.unwrapped_positions[0], xyz(101.5, -203, 25.375), 1e-12);
    assert_int_equal(impact_count(world), 0);
    free_bodies(&bodies);
    carom_world_destroy(world);
}

static void a_body_placed_outside_is_brought_in_and_checked_there(void **state) {
    (void)state;
    carom_world *world = create_world(box_def(2, 10, true));
    carom_body ball = add_ball(world, 1, xy(-30.25, 42), VEC_ZERO);
    assert_vec_close(position_of(world, ball), xy(9.75, 2), 1e-14);
    carom_body_def across = ball_def(0.5, 1, xy(0.25, 2), VEC_ZERO);
    assert_int_equal(carom_body_add(world, &across, NULL), CAROM_OVERLAP);
    carom_world_destroy(world);
}

static void two_balls_meet_across_a_face_an_edge_and_a_corner(void **state) {
    (void)state;
    for (int axes = 1; axes <= 3; axes++) {
        Vec along = vec_unit(xyz(1, axes > 1, axes > 2));
        Vec meeting = xyz(0, axes > 1 ? 0 : 2, axes > 2 ? 0 : 2);
        carom_world *world = create_world(box_def(3, 4, true));
        carom_body first = add_ball(world, 1, vec_add_scaled(meeting, along, 0.75), vec_neg(along));
        add_ball(world, 1, vec_add_scaled(meeting, along, -0.75), along);
        run_until(world, 0.5);
        assert_close(only_impact(world).time, 0.25, 1e-14);
        assert_vec_close(velocity_of(world, first), along, 1e-14);
        assert_books_balance(world, 1e-14);
        carom_world_destroy(world);
    }
}

// The free length is 0.25, so the pair rattles between its two images.
static void two_balls_that_almost_fill_a_ring_hit_on_both_sides(void **state) {
    (void)state;
    for (int dimensions = 1; dimensions <= 3; dimensions++) {
        carom_world *world = create_world(box_def(dimensions, 2.25, true));
        add_ball(world, 1, x_only(0.5), x_only(3));
        add_ball(world, 1, x_only(1.625), x_only(2));
        run_until(world, 100);
        assert_int_equal(impact_count(world), 400);
        carom_world_destroy(world);
    }
}

static void a_ball_finds_its_target_after_many_laps(void **state) {
    (void)state;
    carom_world *world = create_world(box_def(2, 8, true));
    add_ball(world, 1, xy(0, 0), xy(1, 1.0 / 1024));
    add_ball(world, 1, xy(4, 3), VEC_ZERO);
    carom_limits limits = carom_default_limits();
    limits.impacts = 1;
    assert_int_equal(carom_world_advance_to(world, 1e4, &limits), CAROM_INTERRUPTED);
    // It first rises within a diameter of the target's row on the lap that passes x = 4 at time 2052.
    double square = 1 + 1.0 / (1024 * 1024);
    double nearest = (2052 + 3.0 / 1024) / square;
    double miss = (3 - 2052.0 / 1024) / sqrt(square);
    assert_close(carom_world_time(world), nearest - sqrt((1 - miss * miss) / square), 1e-9);
    carom_world_destroy(world);
}

static double overlap_over_all_images(const carom_world *world) {
    double side = carom_world_get(world).box.max.x;
    BodyStates bodies = read_bodies(world);
    double deepest = 0;
    for (size_t i = 0; i < bodies.count; i++) {
        for (size_t j = 0; j < i; j++) {
            Vec apart = vec_sub(bodies.arrays.positions[i], bodies.arrays.positions[j]);
            Vec nearest = xyz(remainder(apart.x, side), remainder(apart.y, side), remainder(apart.z, side));
            deepest = greater(deepest, 1 - vec_length(nearest));
        }
    }
    free_bodies(&bodies);
    return deepest;
}

static void a_gas_in_a_box_of_two_or_three_diameters_never_overlaps(void **state) {
    (void)state;
    static const double sides[] = {2.05, 2.5, 3.1};
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            carom_world *world = gas_world(box_def(dimensions, sides[i], true), 4, i);
            for (int sample = 1; sample <= 2000; sample++) {
                run_until(world, 0.05 * sample);
                assert_at_most(overlap_over_all_images(world), 5e-10);
            }
            assert_true(impact_count(world) > 100);
            assert_books_balance(world, 1e-12);
            carom_world_destroy(world);
        }
    }
}

static void a_channel_has_walls_on_one_axis_only(void **state) {
    (void)state;
    carom_world_def def = box_def(2, 5, false);
    def.box.periodic[0] = true;
    carom_world *world = create_world(def);
    carom_body ball = add_ball(world, 1, xy(1, 2.5), xy(0.7, 1));
    run_until(world, 41);
    assert_int_equal(impact_count(world), 10);
    assert_vec_close(position_of(world, ball), xy(4.7, 3.5), 1e-12);
    carom_world_destroy(world);
}

static void a_wall_that_sticks_out_of_one_side_is_met_on_the_other(void **state) {
    (void)state;
    carom_world *world = create_world(box_def(2, 10, true));
    add_wall(world, peg_def(xy(0, 5), 2));
    carom_body ball = add_ball(world, 1, xy(5, 5), xy(1, 0));
    run_until(world, 3);
    assert_close(only_impact(world).time, 2.5, 1e-14);
    assert_vec_close(velocity_of(world, ball), xy(-1, 0), 1e-14);
    assert_books_balance(world, 1e-14);
    carom_world_destroy(world);
}

static void a_travelling_wall_comes_round_again(void **state) {
    (void)state;
    carom_world *world = create_world(box_def(2, 10, true));
    carom_wall_def def = peg_def(xy(5, 5), 0.5);
    def.velocity = xy(1, 0);
    add_wall(world, def);
    add_ball(world, 1, xy(2, 5), VEC_ZERO);
    // The ball is alternately at rest and at twice the wall's speed, with a free length of 8.
    run_until(world, 6 + 8 * 20 + 1);
    assert_int_equal(impact_count(world), 21);
    assert_close(carom_world_impacts(world).items[20].time, 6 + 8 * 20, 1e-11);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_position_is_read_inside_the_box_or_unwrapped),
        cmocka_unit_test(a_body_placed_outside_is_brought_in_and_checked_there),
        cmocka_unit_test(two_balls_meet_across_a_face_an_edge_and_a_corner),
        cmocka_unit_test(two_balls_that_almost_fill_a_ring_hit_on_both_sides),
        cmocka_unit_test(a_ball_finds_its_target_after_many_laps),
        cmocka_unit_test(a_gas_in_a_box_of_two_or_three_diameters_never_overlaps),
        cmocka_unit_test(a_channel_has_walls_on_one_axis_only),
        cmocka_unit_test(a_wall_that_sticks_out_of_one_side_is_met_on_the_other),
        cmocka_unit_test(a_travelling_wall_comes_round_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
