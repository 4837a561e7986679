// The record of impacts that an advance leaves for the caller.
#include "support/gases.h"
#include "support/state.h"
#include "support/worlds.h"

static void a_pair_is_described_from_the_body_with_the_lower_index(void **state) {
    (void)state;
    carom_world *world = open_world(2);
    carom_body target = add_body(world, ball_def(2, 1, xy(4, 3), VEC_ZERO));
    carom_body striker = add_body(world, ball_def(3, 1, xy(-10, 0), xy(5, 0)));
    run_until(world, 3);
    carom_impact impact = only_impact(world);
    assert_close(impact.time, 2, 1e-15);
    assert_true(same_handle(impact.body, target) && same_handle(impact.other, striker));
    assert_int_equal(impact.wall.index, 0);
    assert_vec_close(impact.point, xy(2.4, 1.8), 1e-14);
    assert_vec_close(impact.normal, xy(0.8, 0.6), 1e-15);
    assert_vec_close(impact.impulse, xy(3.2, 2.4), 1e-14);
    assert_close(impact.speed, 4, 1e-14);
    carom_world_destroy(world);
}

static void a_wall_is_named_and_a_side_of_the_box_is_not(void **state) {
    (void)state;
    carom_world *world = create_world(box_def(2, 10, false));
    carom_wall peg = add_wall(world, peg_def(xy(8, 5), 1));
    carom_body ball = add_ball(world, 2, xy(5.5, 5), xy(1, 0));
    run_until(world, 2);
    carom_impact impact = only_impact(world);
    assert_true(same_handle(impact.body, ball) && same_handle(impact.wall, peg) && impact.other.index == 0);
    assert_vec_close(impact.impulse, xy(-4, 0), 1e-15);

    run_until(world, 8);
    impact = only_impact(world);
    assert_true(same_handle(impact.body, ball) && impact.wall.index == 0 && impact.other.index == 0);
    assert_close(impact.time, 7, 1e-14);
    assert_vec_close(impact.point, xy(0, 5), 1e-14);
    assert_vec_close(impact.normal, xy(1, 0), 0);

    run_until(world, 9);
    assert_int_equal(carom_world_impacts(world).count, 0);
    carom_world_destroy(world);
}

static void the_impulses_account_for_every_change_of_velocity(void **state) {
    (void)state;
    carom_world_def def = gas_box(2, 49, 0.3, false);
    def.material = material_def(0.95, 0.3);
    carom_world *world = gas_world(def, 49, 1);
    BodyStates bodies = read_bodies(world);
    Vec *velocities = bodies.arrays.velocities;
    run_until(world, 20);
    carom_impacts impacts = carom_world_impacts(world);
    assert_true(impacts.count > 300 && impacts.count == impact_count(world));
    for (size_t i = 0; i < impacts.count; i++) {
        carom_impact impact = impacts.items[i];
        assert_at_least(impact.time, i ? impacts.items[i - 1].time : 0);
        velocities[impact.body.index - 1] = vec_add(velocities[impact.body.index - 1], impact.impulse);
        if (impact.other.index) {
            assert_true(impact.body.index < impact.other.index);
            velocities[impact.other.index - 1] = vec_sub(velocities[impact.other.index - 1], impact.impulse);
        }
    }
    for (size_t i = 0; i < bodies.count; i++) {
        assert_vec_close(velocity_of(world, bodies.arrays.handles[i]), velocities[i], 1e-13);
    }
    free_bodies(&bodies);
    carom_world_destroy(world);
}

static void impacts_beyond_the_capacity_are_counted_as_dropped(void **state) {
    (void)state;
    carom_world_def def = box_def(1, 2, false);
    def.impact_capacity = 3;
    carom_world *world = create_world(def);
    add_ball(world, 1, x_only(1), x_only(1));
    run_until(world, 10);
    carom_impacts impacts = carom_world_impacts(world);
    assert_int_equal(impacts.count, 3);
    assert_int_equal(impacts.dropped, 7);
    assert_close(impacts.items[2].time, 2.5, 1e-15);

    assert_done(world, carom_world_set_impact_capacity(world, 100));
    run_until(world, 20);
    assert_int_equal(carom_world_impacts(world).count, 10);
    assert_int_equal(carom_world_impacts(world).dropped, 0);

    assert_done(world, carom_world_set_impact_capacity(world, 0));
    run_until(world, 30);
    assert_int_equal(carom_world_impacts(world).count, 0);
    assert_int_equal(impact_count(world), 30);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pair_is_described_from_the_body_with_the_lower_index),
        cmocka_unit_test(a_wall_is_named_and_a_side_of_the_box_is_not),
        cmocka_unit_test(the_impulses_account_for_every_change_of_velocity),
        cmocka_unit_test(impacts_beyond_the_capacity_are_counted_as_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
