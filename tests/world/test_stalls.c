// Motion that impacts alone cannot continue must end in an error that names a body, and never in a hang.
#include <string.h>

#include "support/gases.h"
#include "support/worlds.h"

// The limit turns a hang into a failure.
static carom_status advance_within_reason(carom_world *world, double time) {
    carom_limits limits = carom_default_limits();
    limits.impacts = 50000000;
    return carom_world_advance_to(world, time, &limits);
}

static void assert_stalls(carom_world *world, double time) {
    assert_int_equal(advance_within_reason(world, time), CAROM_STALLED);
    const carom_error *error = carom_world_error(world);
    assert_int_equal(error->status, CAROM_STALLED);
    assert_true(strlen(error->message) > 0);
    carom_body_def culprit;
    assert_ok(carom_body_get(world, error->body, &culprit));
    assert_at_most(deepest_overlap(world), 5e-10);
}

static carom_world *world_with_gravity(double restitution) {
    carom_world_def def = open_def(2);
    def.gravity = xy(0, -2);
    def.material = material_def(restitution, 0);
    return create_world(def);
}

static void bounces_that_die_away_stall_at_the_sum_of_their_series(void **state) {
    (void)state;
    static const double restitutions[] = {0, 0.5, 0.9, 0.99};
    for (size_t i = 0; i < COUNT_OF(restitutions); i++) {
        double restitution = restitutions[i];
        carom_world *world = world_with_gravity(restitution);
        add_wall(world, plane_def(VEC_ZERO, xy(0, 1)));
        add_ball(world, 1, xy(9, 20), xy(0, 1000));
        carom_body ball = add_ball(world, 1, xy(0, 1.5), VEC_ZERO);
        assert_stalls(world, 500);
        assert_true(same_handle(carom_world_error(world)->body, ball));
        assert_close(carom_world_time(world) * (1 - restitution) / (1 + restitution), 1, 1e-3);
        assert_books_balance(world, 1e-12);
        carom_world_destroy(world);
    }
}

static void check_laid_on(carom_wall_def floor) {
    for (int slides = 0; slides <= 1; slides++) {
        carom_world *world = world_with_gravity(1);
        add_wall(world, floor);
        add_ball(world, 1, xy(0, 0.5), xy(0.3 * slides, 0));
        assert_stalls(world, 1);
        carom_world_destroy(world);
    }
}

static void a_ball_laid_on_any_wall_stalls_and_does_not_sink(void **state) {
    (void)state;
    check_laid_on(plane_def(VEC_ZERO, xy(0, 1)));
    check_laid_on(segment_def(xy(-9, 0), xy(9, 0), 0));
    check_laid_on(peg_def(xy(0, -9), 9));
    check_laid_on(bowl_def(xy(0, 9), 9));
    check_laid_on(arc_def(xy(0, 9), 9, PI, TWO_PI));
}

static void a_ball_wedged_between_two_walls_stalls(void **state) {
    (void)state;
    carom_world *world = create_world(box_def(1, 1, false));
    add_ball(world, 1, x_only(0.5), x_only(1));
    assert_stalls(world, 1);
    assert_close(carom_world_time(world), 0, 1e-9);
    carom_world_destroy(world);
}

static void a_piston_that_crushes_a_ball_stalls(void **state) {
    (void)state;
    for (int elastic = 0; elastic <= 1; elastic++) {
        carom_world *world = world_made_of(1, material_def(elastic ? 1 : 0.5, 0));
        carom_wall_def piston = plane_def(x_only(3), x_only(-1));
        piston.velocity = x_only(-1);
        add_wall(world, piston);
        add_wall(world, plane_def(VEC_ZERO, x_only(1)));
        add_ball(world, 1, x_only(1), VEC_ZERO);
        assert_stalls(world, 3);
        assert_close(carom_world_time(world), 2, 1e-3);
        carom_world_destroy(world);
    }
}

// Below a restitution of 7 - 4 sqrt(3), about 0.072, three rods collide endlessly and end up as one.
static void three_rods_that_collapse_end_at_their_common_velocity(void **state) {
    (void)state;
    carom_world *world = world_made_of(1, material_def(0.03, 0));
    carom_body rods[] = {add_ball(world, 1, x_only(-2), x_only(3)), add_ball(world, 1, VEC_ZERO, VEC_ZERO),
                         add_ball(world, 1, x_only(3), x_only(-1.5))};
    carom_status status = advance_within_reason(world, 10);
    assert_true(status == CAROM_OK || status == CAROM_STALLED);
    for (size_t i = 0; i < COUNT_OF(rods); i++) {
        assert_close(velocity_of(world, rods[i]).x, 0.5, 1e-6);
    }
    assert_books_balance(world, 1e-12);
    carom_world_destroy(world);
}

static void a_gas_that_settles_stalls(void **state) {
    (void)state;
    for (int dimensions = 1; dimensions <= 3; dimensions++) {
        carom_world_def def = gas_box(dimensions, 100, 0.15, false);
        def.material = material_def(0.3, 0.2);
        def.gravity = x_only(-1);
        carom_world *world = gas_world(def, 100, 1);
        assert_stalls(world, 1000);
        assert_books_balance(world, 1e-10);
        carom_world_destroy(world);
    }
}

static void a_stalled_world_goes_on_once_the_cause_is_removed(void **state) {
    (void)state;
    carom_world *world = world_with_gravity(0.5);
    add_wall(world, plane_def(VEC_ZERO, xy(0, 1)));
    carom_body settling = add_ball(world, 1, xy(0, 1.5), VEC_ZERO);
    carom_body falling = add_ball(world, 1, xy(9, 100), VEC_ZERO);
    assert_stalls(world, 5);
    assert_stalls(world, 5);
    assert_done(world, carom_body_remove(world, settling));
    run_until(world, 5);
    assert_vec_close(position_of(world, falling), xy(9, 75), 1e-12);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounces_that_die_away_stall_at_the_sum_of_their_series),
        cmocka_unit_test(a_ball_laid_on_any_wall_stalls_and_does_not_sink),
        cmocka_unit_test(a_ball_wedged_between_two_walls_stalls),
        cmocka_unit_test(a_piston_that_crushes_a_ball_stalls),
        cmocka_unit_test(three_rods_that_collapse_end_at_their_common_velocity),
        cmocka_unit_test(a_gas_that_settles_stalls),
        cmocka_unit_test(a_stalled_world_goes_on_once_the_cause_is_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
