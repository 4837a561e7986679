// What the mean pressure is a mean of. test_gas.c compares it with published values.
#include "support/worlds.h"

// The ball crosses the free width of 4 once in every unit of time, and gives each wall an impulse of 24.
static void on_walls_it_is_force_per_area(void **state) {
    (void)state;
    static const double wall_areas[] = {2, 4 * 5, 6 * 25};
    for (int dimensions = 1; dimensions <= 3; dimensions++) {
        carom_world *world = create_world(box_def(dimensions, 5, false));
        add_ball(world, 3, xyz(2.5, dimensions > 1 ? 2.5 : 0, dimensions > 2 ? 2.5 : 0), x_only(4));
        run_until(world, 10);
        assert_true(carom_world_ledger(world).has_pressure);
        assert_close(carom_world_ledger(world).pressure, 24 / wall_areas[dimensions - 1], 1e-13);
        carom_world_destroy(world);
    }
}

static void periodic_sides_are_not_part_of_the_area(void **state) {
    (void)state;
    carom_world_def def = box_def(2, 5, false);
    def.box.periodic[1] = true;
    carom_world *world = create_world(def);
    add_ball(world, 3, xy(2.5, 2.5), xy(4, 1.7));
    run_until(world, 10);
    assert_close(carom_world_ledger(world).pressure, 24.0 / (2 * 5), 1e-13);
    carom_world_destroy(world);
}

// Two rods on a ring with a free length of 8 meet every 2 units of time, with an impulse of 4.
static void without_walls_it_is_the_virial(void **state) {
    (void)state;
    carom_world *world = create_world(box_def(1, 10, true));
    add_ball(world, 1, x_only(2), x_only(2));
    add_ball(world, 1, x_only(7), x_only(-2));
    run_until(world, 20);
    assert_close(carom_world_ledger(world).pressure, 8.0 / (10 - 2), 1e-13);
    carom_world_destroy(world);
}

static void it_starts_at_the_warmup_and_can_start_again(void **state) {
    (void)state;
    carom_world_def def = box_def(1, 5, false);
    def.warmup = 4;
    carom_world *world = create_world(def);
    carom_body ball = add_ball(world, 1, x_only(2.5), x_only(8));
    run_until(world, 2);
    assert_false(carom_world_ledger(world).has_pressure);
    assert_done(world, carom_body_push(world, ball, x_only(-4), VEC_ZERO));
    run_until(world, 8);
    assert_true(carom_world_ledger(world).has_pressure);
    assert_close(carom_world_ledger(world).pressure, 4.0 * 4 / 4, 1e-13);

    assert_done(world, carom_body_push(world, ball, x_only(-2), VEC_ZERO));
    assert_done(world, carom_world_set_warmup(world, 8));
    run_until(world, 16);
    assert_close(carom_world_ledger(world).pressure, 2.0 * 2 / 4, 1e-13);
    carom_world_destroy(world);
}

static void open_space_has_none(void **state) {
    (void)state;
    carom_world *world = open_world(2);
    add_ball(world, 1, VEC_ZERO, xy(1, 0));
    run_until(world, 1);
    assert_false(carom_world_ledger(world).has_pressure);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_walls_it_is_force_per_area),
        cmocka_unit_test(periodic_sides_are_not_part_of_the_area),
        cmocka_unit_test(without_walls_it_is_the_virial),
        cmocka_unit_test(it_starts_at_the_warmup_and_can_start_again),
        cmocka_unit_test(open_space_has_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
