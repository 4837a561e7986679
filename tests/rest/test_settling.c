// The hand-over from impacts to resting contact, and back.
#include "base/tolerances.h"
#include "support/gases.h"
#include "support/resting.h"

// Dropped from 5, a ball first lands at time 1 and speed 10.
static carom_body drop(carom_world *world, int dimensions) {
    return add_ball(world, 2, upward(dimensions, 5.5), VEC_ZERO);
}

static void bounces_stay_exact_while_they_are_large_enough_to_matter(void **state) {
    (void)state;
    for (int dimensions = 1; dimensions <= 3; dimensions++) {
        carom_world *world = floored_world(dimensions, material_def(0.6, 0.3), 0);
        carom_body ball = drop(world, dimensions);
        double landing = 1;
        double rise = 0.6;
        while (5 * rise * rise > 2 * REST_HEIGHT * 0.5) {
            run_until(world, landing + rise);
            assert_vec_close(position_of(world, ball), upward(dimensions, 0.5 + 5 * rise * rise), 1e-12);
            assert_int_equal(tick_count(world), 0);
            landing += 2 * rise;
            rise *= 0.6;
        }
        carom_world_destroy(world);
    }
}

static void bounces_that_die_away_end_at_the_sum_of_their_series(void **state) {
    (void)state;
    static const double restitutions[] = {0, 0.5, 0.9, 0.99};
    for (size_t i = 0; i < 3 * COUNT_OF(restitutions); i++) {
        int dimensions = 1 + (int)(i % 3);
        double restitution = restitutions[i / 3];
        double end = (1 + restitution) / (1 - restitution);
        carom_world *world = floored_world(dimensions, material_def(restitution, 0), 0);
        carom_body ball = drop(world, dimensions);
        run_audited(world, 0.97 * end, 20);
        assert_int_equal(state_of(world, ball).motion, CAROM_MOTION_FREE);
        run_audited(world, end + 0.1, 20);
        assert_int_not_equal(state_of(world, ball).motion, CAROM_MOTION_FREE);
        run_audited(world, end + 5, 20);
        assert_vec_close(position_of(world, ball), upward(dimensions, 0.5), 1e-3);
        assert_close(top_speed(world), 0, 1e-6);
        carom_world_destroy(world);
    }
}

static void check_laid_on(carom_wall_def floor, int dimensions) {
    for (int i = 0; i < 4; i++) {
        carom_world_def def = open_def(dimensions);
        def.gravity = xy(0, -2);
        def.material = material_def(i / 2 ? 1 : 0.3, 0);
        carom_world *world = create_world(def);
        add_wall(world, floor);
        carom_body ball = add_ball(world, 1, xy(0, 0.5), xy(0.3 * (i % 2), 0));
        run_audited(world, 1, 10);
        assert_vec_close(position_of(world, ball), xy(0.3 * (i % 2), 0.5), 0.02);
        assert_at_most(deepest_overlap(world), 1e-3);
        carom_world_destroy(world);
    }
}

static void a_ball_laid_on_any_wall_rests_or_slides_and_does_not_sink(void **state) {
    (void)state;
    static const Vec points[] = {{-9, 0, -9}, {9, 0, -9}, {9, 0, 9}, {-9, 0, 9}};
    static const uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
    static const Vec links[] = {{-9, 0, 0}, {0.1, 0, 0}, {9, 0, 0}};
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        check_laid_on(plane_def(VEC_ZERO, xy(0, 1)), dimensions);
        check_laid_on(segment_def(xy(-9, 0), xy(9, 0), 0), dimensions);
        check_laid_on(chain_def(links, 3, false), dimensions);
        check_laid_on(peg_def(xy(0, -9), 9), dimensions);
        check_laid_on(bowl_def(xy(0, 9), 9), dimensions);
    }
    check_laid_on(arc_def(xy(0, 9), 9, PI, TWO_PI), 2);
    check_laid_on(mesh_def(points, 4, triangles, 2), 3);
}

// A smooth ball leaves a dome where it has come down a third of the way to the centre.
static void a_ball_slides_off_a_dome_and_flies_free(void **state) {
    (void)state;
    carom_world_def def = open_def(2);
    def.gravity = xy(0, -GRAVITY);
    def.material = material_def(0.5, 0);
    carom_world *world = create_world(def);
    add_wall(world, peg_def(VEC_ZERO, 5.5));
    carom_body ball = add_ball(world, 1, polar(6, PI / 2 - 0.02), VEC_ZERO);
    run_audited(world, 6, 30);
    assert_int_equal(state_of(world, ball).motion, CAROM_MOTION_FREE);
    assert_close(velocity_of(world, ball).x, 2.0 / 3 * sqrt(GRAVITY * 4), 0.03);
    uint64_t ticks = tick_count(world);
    run_until(world, 20);
    assert_int_equal(tick_count(world), ticks);
    carom_world_destroy(world);
}

// Below a restitution of 7 - 4 sqrt(3), about 0.072, three rods collide endlessly and end up as one.
static void three_rods_that_collapse_end_at_their_common_velocity(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        carom_world *world = world_made_of(1, material_def(0.03 * i, 0));
        carom_body rods[] = {add_ball(world, 1, x_only(-2), x_only(3)),
                             add_ball(world, i ? 1 : 4, VEC_ZERO, VEC_ZERO),
                             add_ball(world, 1, x_only(3), x_only(-1.5))};
        run_audited(world, 30, 30);
        for (size_t k = 0; k < COUNT_OF(rods); k++) {
            assert_close(velocity_of(world, rods[k]).x, i ? 0.5 : 0.25, 1e-6);
        }
        assert_at_most(deepest_overlap(world), 1e-3);
        carom_world_destroy(world);
    }
}

static void a_gas_that_collapses_without_gravity_keeps_its_momentum(void **state) {
    (void)state;
    for (int dimensions = 1; dimensions <= 3; dimensions++) {
        carom_world_def def = gas_box(dimensions, 256, dimensions == 3 ? 0.3 : 0.5, true);
        def.material = material_def(0.05, 0);
        carom_world *world = gas_world(def, 256, 2);
        run_audited(world, 40, 40);
        carom_ledger ledger = carom_world_ledger(world);
        assert_at_most(ledger.energy.kinetic, 0.1 * ledger.energy.initial);
        assert_vec_close(ledger.momentum.current, VEC_ZERO, 1e-9);
        assert_at_most(deepest_overlap(world), 0.005);
        carom_world_destroy(world);
    }
}

static void a_gas_settles_into_a_pile(void **state) {
    (void)state;
    for (int dimensions = 1; dimensions <= 3; dimensions++) {
        size_t count = dimensions == 1 ? 20 : 100;
        carom_world_def def = gas_box(dimensions, count, 0.15, false);
        def.material = material_def(0.3, 0.4);
        def.material.rolling_friction = 0.05;
        def.gravity = x_only(-1);
        carom_world *world = gas_world(def, count, 1);
        run_audited(world, 100, 100);
        assert_true(carom_world_is_at_rest(world));
        assert_at_most(deepest_overlap(world), 0.02);
        carom_world_destroy(world);
    }
}

static void a_cradle_works_on_a_floor(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        carom_world *world = floored_world(dimensions, material_def(1, 0), 0);
        carom_body balls[6];
        for (int i = 0; i < 6; i++) {
            Vec position = vec_add(x_only(i == 0 ? -4 : i), upward(dimensions, 0.5));
            balls[i] = add_ball(world, 3, position, x_only(i == 0 ? 1.5 : 0));
        }
        run_audited(world, 5, 20);
        for (int i = 0; i < 6; i++) {
            assert_vec_close(velocity_of(world, balls[i]), x_only(i == 5 ? 1.5 : 0), 1e-3);
        }
        carom_world_destroy(world);
    }
}

static void a_bullet_cannot_cross_a_resting_body(void **state) {
    (void)state;
    carom_world *world = floored_world(2, material_def(0.5, 0), 0);
    assert_done(world, carom_world_set_sleep(world, false));
    carom_body block = add_body(world, block_def(xy(1, 1), 3, xy(0, 0.5), VEC_ZERO));
    run_until(world, 1);
    assert_int_equal(state_of(world, block).motion, CAROM_MOTION_RESTING);
    Vec muzzle = xy(-3, position_of(world, block).y);
    carom_body bullet = add_body(world, ball_def(0.01, 0.01, muzzle, x_only(1e5)));
    run_until(world, 1 + 1e-4);
    assert_close(velocity_of(world, block).x, 1.5 * 1e3 / 3.01, 1e-3);
    assert_close(velocity_of(world, bullet).x, 1e5 * (0.01 - 1.5) / 3.01, 1);
    carom_world_destroy(world);
}

static void a_world_without_resting_contact_never_ticks(void **state) {
    (void)state;
    for (int i = 0; i < 6; i++) {
        carom_world_def def = gas_box(1 + i % 3, 32, 0.1, i >= 3);
        def.gravity = x_only(i < 3 ? -0.01 : 0);
        def.material = material_def(i < 3 ? 1 : 0.99, 0);
        carom_world *world = gas_world(def, 32, 4);
        run_until(world, 500);
        assert_true(impact_count(world) > 500);
        assert_int_equal(tick_count(world), 0);
        carom_world_destroy(world);
    }
}

static void the_tick_is_the_callers_when_given(void **state) {
    (void)state;
    carom_world *world = floored_world(2, material_def(0, 0), 0);
    assert_done(world, carom_world_set_sleep(world, false));
    assert_done(world, carom_world_set_tick(world, 1e-3));
    add_ball(world, 1, xy(0, 0.5), VEC_ZERO);
    run_until(world, 2);
    assert_close((double)tick_count(world), 2000, 2);
    carom_world_destroy(world);
}

// Lengths and times that are scaled by powers of two round alike, so only a hidden unit can tell them apart.
static carom_vec settle_at_scale(double length, double time) {
    carom_world_def def = box_def(2, 3 * length, false);
    def.gravity = xy(0, -GRAVITY * length / (time * time));
    def.material = material_def(0.4, 0.3);
    carom_world *world = create_world(def);
    carom_body body = {0};
    for (int i = 0; i < 3; i++) {
        Vec position = vec_scale(xy(1.3 + 0.2 * i, 0.5 + 0.9 * i), length);
        body = add_body(world, i == 1 ? block_def(xy(length, length / 2), 2, position, VEC_ZERO)
                                      : ball_def(0.4 * length, 1, position, VEC_ZERO));
    }
    run_until(world, 3 * time);
    Vec position = vec_scale(position_of(world, body), 1 / length);
    carom_world_destroy(world);
    return position;
}

static void micrometres_and_kilometres_settle_alike(void **state) {
    (void)state;
    Vec expected = settle_at_scale(1, 1);
    assert_vec_close(settle_at_scale(0x1p-20, 0x1p-10), expected, 1e-9);
    assert_vec_close(settle_at_scale(0x1p10, 0x1p12), expected, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounces_stay_exact_while_they_are_large_enough_to_matter),
        cmocka_unit_test(bounces_that_die_away_end_at_the_sum_of_their_series),
        cmocka_unit_test(a_ball_laid_on_any_wall_rests_or_slides_and_does_not_sink),
        cmocka_unit_test(a_ball_slides_off_a_dome_and_flies_free),
        cmocka_unit_test(three_rods_that_collapse_end_at_their_common_velocity),
        cmocka_unit_test(a_gas_that_collapses_without_gravity_keeps_its_momentum),
        cmocka_unit_test(a_gas_settles_into_a_pile),
        cmocka_unit_test(a_cradle_works_on_a_floor),
        cmocka_unit_test(a_bullet_cannot_cross_a_resting_body),
        cmocka_unit_test(a_world_without_resting_contact_never_ticks),
        cmocka_unit_test(the_tick_is_the_callers_when_given),
        cmocka_unit_test(micrometres_and_kilometres_settle_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
