// Motion that has no continuation must end in an error that names a body, and never in a hang.
#include <string.h>

#include "base/tolerances.h"
#include "support/shapes.h"

#define EXACT 5e-10 // the overlap that impacts alone can leave

// The limit turns a hang into a failure.
static carom_status advance_within_reason(carom_world *world, double time) {
    carom_limits limits = carom_default_limits();
    limits.impacts = 50000000;
    return carom_world_advance_to(world, time, &limits);
}

static void assert_stalls(carom_world *world, double time, double overlap) {
    assert_int_equal(advance_within_reason(world, time), CAROM_STALLED);
    const carom_error *error = carom_world_error(world);
    assert_int_equal(error->status, CAROM_STALLED);
    assert_non_null(strstr(error->message, "body "));
    carom_body_def culprit;
    assert_ok(carom_body_get(world, error->body, &culprit));
    assert_at_most(deepest_overlap(world), overlap);
    assert_books_balance(world, 1e-9);
}

static void a_ball_wedged_between_two_walls_stalls(void **state) {
    (void)state;
    for (int dimensions = 1; dimensions <= 3; dimensions++) {
        carom_world *world = open_world(dimensions);
        add_wall(world, plane_def(x_only(-0.5), x_only(1)));
        add_wall(world, plane_def(x_only(0.5), x_only(-1)));
        add_ball(world, 1, VEC_ZERO, x_only(1));
        assert_stalls(world, 1, EXACT);
        assert_non_null(strstr(carom_world_error(world)->message, "wedged"));
        assert_close(carom_world_time(world), 0, 1e-9);
        carom_world_destroy(world);
    }
}

static void a_wedged_ball_that_loses_energy_just_stops(void **state) {
    (void)state;
    carom_world_def def = box_def(1, 1, false);
    def.material = material_def(0.9, 0);
    carom_world *world = create_world(def);
    carom_body ball = add_ball(world, 1, x_only(0.5), x_only(1));
    assert_done(world, advance_within_reason(world, 1));
    assert_close(velocity_of(world, ball).x, 0, 1e-9);
    assert_books_balance(world, 1e-12);
    carom_world_destroy(world);
}

// The gap is 3 - t.
static carom_world *press(int dimensions, carom_material_def material, carom_wall *piston) {
    carom_world *world = world_made_of(dimensions, material);
    carom_wall_def def = plane_def(x_only(3), x_only(-1));
    def.velocity = x_only(-1);
    *piston = add_wall(world, def);
    add_wall(world, plane_def(VEC_ZERO, x_only(1)));
    return world;
}

static void a_piston_that_crushes_an_elastic_ball_stalls_as_the_gap_closes(void **state) {
    (void)state;
    carom_wall piston;
    carom_world *world = press(1, material_def(1, 0), &piston);
    add_ball(world, 1, x_only(1), VEC_ZERO);
    assert_stalls(world, 3, EXACT);
    assert_close(carom_world_time(world), 2, 1e-3);
    carom_world_destroy(world);
}

// Resting contacts give, so the error comes when the body is CRUSH_DEPTH into each wall at the latest.
static void check_crushed(int dimensions, carom_material_def material, carom_body_def def) {
    carom_wall piston;
    carom_world *world = press(dimensions, material, &piston);
    def.name = "walnut";
    carom_body body = add_body(world, def);
    assert_int_equal(advance_within_reason(world, 3), CAROM_STALLED);
    assert_true(same_handle(carom_world_error(world)->body, body));
    assert_non_null(strstr(carom_world_error(world)->message, "walnut"));
    assert_non_null(strstr(carom_world_error(world)->message, "crushed"));
    assert_at_least(carom_world_time(world), 2 - 1e-3);
    assert_at_most(carom_world_time(world), 2 + 1.25 * CRUSH_DEPTH);
    assert_books_balance(world, 1e-9);
    carom_world_destroy(world);
}

static void a_piston_that_crushes_any_other_body_names_it(void **state) {
    (void)state;
    carom_material_def materials[] = {material_def(0, 0), material_def(0.5, 0.4), material_def(0.5, 0)};
    materials[2].sticky = true;
    for (size_t i = 0; i < COUNT_OF(materials); i++) {
        for (int dimensions = 1; dimensions <= 3; dimensions++) {
            check_crushed(dimensions, materials[i], ball_def(0.5, 1, x_only(1), VEC_ZERO));
        }
        check_crushed(2, materials[i], block_def(xy(1, 2), 1, x_only(1), VEC_ZERO));
    }
}

static void a_piston_that_crushes_a_row_stalls(void **state) {
    (void)state;
    carom_wall piston;
    carom_world *world = press(1, material_def(0.3, 0), &piston);
    for (int i = 0; i < 4; i++) {
        add_body(world, ball_def(0.25, 1 + i, x_only(0.4 + 0.6 * i), VEC_ZERO));
    }
    assert_stalls(world, 3, 0.25 * 1.25 * CRUSH_DEPTH);
    assert_at_least(carom_world_time(world), 1 - 1e-3);
    carom_world_destroy(world);
}

static void a_ball_that_can_slip_out_of_a_press_is_not_crushed(void **state) {
    (void)state;
    carom_world *world = world_made_of(2, material_def(0.2, 0));
    carom_wall_def jaw = plane_def(x_only(3), vec_unit(xy(-1, 0.5)));
    jaw.velocity = x_only(-1);
    add_wall(world, jaw);
    add_wall(world, plane_def(VEC_ZERO, x_only(1)));
    carom_body ball = add_ball(world, 1, x_only(0.5), VEC_ZERO);
    assert_done(world, advance_within_reason(world, 10));
    assert_at_least(velocity_of(world, ball).y, 2 - 1e-3);
    assert_books_balance(world, 1e-9);
    carom_world_destroy(world);
}

static void a_stalled_world_goes_on_once_the_cause_is_removed(void **state) {
    (void)state;
    for (int elastic = 0; elastic <= 1; elastic++) {
        carom_wall piston;
        carom_world *world = press(2, material_def(elastic, 0), &piston);
        add_ball(world, 1, x_only(1), VEC_ZERO);
        carom_body bystander = add_body(world, ball_def(0.01, 1, xy(0.1, 9), xy(0, 1)));
        assert_stalls(world, 2.8, elastic ? EXACT : 0.25);
        assert_stalls(world, 2.8, elastic ? EXACT : 0.25);
        assert_done(world, carom_wall_remove(world, piston));
        run_until(world, 5);
        assert_vec_close(position_of(world, bystander), xy(0.1, 14), 1e-12);
        assert_books_balance(world, 1e-9);
        carom_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_wedged_between_two_walls_stalls),
        cmocka_unit_test(a_wedged_ball_that_loses_energy_just_stops),
        cmocka_unit_test(a_piston_that_crushes_an_elastic_ball_stalls_as_the_gap_closes),
        cmocka_unit_test(a_piston_that_crushes_any_other_body_names_it),
        cmocka_unit_test(a_piston_that_crushes_a_row_stalls),
        cmocka_unit_test(a_ball_that_can_slip_out_of_a_press_is_not_crushed),
        cmocka_unit_test(a_stalled_world_goes_on_once_the_cause_is_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
