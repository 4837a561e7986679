// Boxes, capsules and polygons: their mass, and their impacts with each other, balls and walls.
#include <stdlib.h>

#include "base/random.h"
#include "support/audit.h"
#include "support/resting.h"

static const Vec TRIANGLE[] = {{0, 0, 0}, {3, 0, 0}, {0, 1.5, 0}};

// A blow of 1 at an arm of 1 leaves a spin of 1 over the inertia.
static void check_mass(carom_body_def def, double area, double gyration, double reach) {
    carom_material_def material = carom_default_material_def();
    material.density = 3;
    carom_world *world = world_made_of(2, material);
    carom_body body = add_body(world, def);
    assert_close(body_now(world, body).mass, 3 * area, 1e-13);
    assert_done(world, carom_body_push(world, body, xy(0, 1), xy(1, 0)));
    assert_close(spin_of(world, body).z * 3 * area * gyration, 1, 1e-13);
    double radius = 0;
    assert_ok(carom_world_read_bodies(world, &(carom_body_arrays){.radii = &radius}, 1));
    assert_close(radius, reach, 1e-14);
    carom_world_destroy(world);
}

static void each_shape_has_the_mass_and_inertia_of_a_uniform_plate(void **state) {
    (void)state;
    check_mass(block_def(xy(4, 3), 0, VEC_ZERO, VEC_ZERO), 12, 25.0 / 12, 2.5);
    check_mass(polygon_def(TRIANGLE, 3, 0, VEC_ZERO, VEC_ZERO), 2.25, (9 + 2.25) / 18, sqrt(4.25));
    // A square of side 2, and a disk of radius 1 in two halves.
    double moment = 8.0 / 3 + PI / 2 + PI + 8.0 / 3;
    check_mass(capsule_def(2, 1, 0, VEC_ZERO, VEC_ZERO), 4 + PI, moment / (4 + PI), 2);

    Vec corners[CAROM_MAX_POLYGON_POINTS];
    for (int i = 0; i < CAROM_MAX_POLYGON_POINTS; i++) {
        corners[i] = vec_add(xy(1, -2), polar(1, -TWO_PI * i / CAROM_MAX_POLYGON_POINTS));
    }
    Vec step = polar(1, TWO_PI / CAROM_MAX_POLYGON_POINTS);
    check_mass(polygon_def(corners, CAROM_MAX_POLYGON_POINTS, 0, VEC_ZERO, VEC_ZERO),
               step.y * CAROM_MAX_POLYGON_POINTS / 2, (2 + step.x) / 6, 1);
}

static void a_polygon_reads_back_anticlockwise_about_its_centroid(void **state) {
    (void)state;
    const Vec clockwise[] = {TRIANGLE[2], TRIANGLE[1], TRIANGLE[0]};
    carom_world *world = open_world(2);
    carom_body_def def = body_now(world, add_body(world, polygon_def(clockwise, 3, 1, xy(7, 8), VEC_ZERO)));
    assert_vec_close(def.position, xy(7, 8), 0);
    assert_int_equal(def.point_count, 3);
    assert_vec_close(vec_add(def.points[0], vec_add(def.points[1], def.points[2])), VEC_ZERO, 1e-14);
    assert_close(vec_cross(def.points[0], def.points[1]).z, 1.5, 1e-14);
    carom_world_destroy(world);
}

static void check_refused(int dimensions, carom_body_def def) {
    carom_world *world = open_world(dimensions);
    assert_int_equal(carom_body_add(world, &def, NULL), CAROM_INVALID_ARGUMENT);
    assert_true(carom_world_error(world)->field[0] != '\0');
    assert_int_equal(carom_world_body_count(world), 0);
    carom_world_destroy(world);
}

static void impossible_shapes_are_refused(void **state) {
    (void)state;
    static const Vec dart[] = {{0, 0, 0}, {2, 0, 0}, {0.5, 0.5, 0}, {0, 2, 0}};
    static const Vec line[] = {{0, 0, 0}, {1, 1, 0}, {2, 2, 0}};
    Vec star[5];
    for (int i = 0; i < 5; i++) {
        star[i] = polar(1, 2 * TWO_PI * i / 5);
    }
    check_refused(2, polygon_def(dart, 4, 1, VEC_ZERO, VEC_ZERO));
    check_refused(2, polygon_def(line, 3, 1, VEC_ZERO, VEC_ZERO));
    check_refused(2, polygon_def(star, 5, 1, VEC_ZERO, VEC_ZERO));
    check_refused(2, polygon_def(TRIANGLE, 2, 1, VEC_ZERO, VEC_ZERO));
    check_refused(2, polygon_def(NULL, 3, 1, VEC_ZERO, VEC_ZERO));
    check_refused(2, block_def(xy(1, 0), 1, VEC_ZERO, VEC_ZERO));
    check_refused(2, block_def(xy(NAN, 1), 1, VEC_ZERO, VEC_ZERO));
    check_refused(2, capsule_def(-1, 1, 1, VEC_ZERO, VEC_ZERO));
    check_refused(1, capsule_def(1, 1, 1, VEC_ZERO, VEC_ZERO));
    check_refused(3, block_def(xyz(1, 1, 1), 1, VEC_ZERO, VEC_ZERO));
}

// Each is turned so that a corner or a cap leads, off its centre line.
static carom_body_def falling_shape(int kind) {
    carom_body_def defs[] = {block_def(xy(2, 1), 2, VEC_ZERO, xy(0, -2)),
                             capsule_def(2, 0.3, 2, VEC_ZERO, xy(0, -2)),
                             polygon_def(TRIANGLE, 3, 2, VEC_ZERO, xy(0, -2))};
    defs[kind].angle = 0.6;
    return defs[kind];
}

// From the centre to the lowest point.
static Vec lowest_point(int kind) {
    const Vec corners[] = {xy(-1, -0.5), xy(-1, 0), xy(-1, -0.5)};
    Vec turn = polar(1, 0.6);
    Vec corner = corners[kind];
    return xy(turn.x * corner.x - turn.y * corner.y,
              turn.y * corner.x + turn.x * corner.y - (kind == 1 ? 0.3 : 0));
}

// The obstacle's top is level at the origin, and the shape's lowest point lands there at time 0.5.
static void check_lands_on(carom_wall_def wall) {
    for (int kind = 0; kind < 3; kind++) {
        carom_world *world = world_made_of(2, material_def(0.7, 0));
        add_wall(world, wall);
        carom_body_def def = falling_shape(kind);
        Vec arm = lowest_point(kind);
        def.position = vec_sub(xy(0, 1), arm);
        carom_body body = add_body(world, def);
        run_until(world, 0.501);
        def = body_now(world, body);
        double inertia = inertia_of_def(&def, 2);
        double impulse = 1.7 * 2 / (0.5 + arm.x * arm.x / inertia);
        carom_impact impact = only_impact(world);
        assert_close(impact.time, 0.5, 1e-9);
        assert_vec_close(impact.point, VEC_ZERO, 1e-8);
        assert_vec_close(impact.impulse, xy(0, impulse), 1e-8);
        assert_vec_close(def.velocity, xy(0, impulse / 2 - 2), 1e-8);
        assert_close(def.spin.z, arm.x * impulse / inertia, 1e-8);
        assert_books_balance(world, 1e-12);
        carom_world_destroy(world);
    }
}

static void each_shape_hits_each_wall_at_its_true_time_and_turns(void **state) {
    (void)state;
    static const Vec links[] = {{-9, 3, 0}, {-5, 0, 0}, {5, 0, 0}, {9, 3, 0}};
    check_lands_on(plane_def(VEC_ZERO, xy(0, 1)));
    check_lands_on(segment_def(xy(-5, 0), xy(5, 0), 0));
    check_lands_on(segment_def(xy(-5, -0.5), xy(5, -0.5), 0.5));
    check_lands_on(chain_def(links, 4, false));
    check_lands_on(peg_def(xy(0, -2), 2));
    check_lands_on(bowl_def(xy(0, 9), 9));
    check_lands_on(arc_def(xy(0, 9), 9, PI, TWO_PI));
    check_lands_on(arc_def(xy(0, -2), 2, 0, PI));
}

static void a_flat_side_meets_the_tip_of_a_wall(void **state) {
    (void)state;
    const carom_wall_def tips[] = {segment_def(xy(0.5, 0), xy(0.5, -3), 0), peg_def(xy(0.5, -0.01), 0.01),
                                   arc_def(xy(3.5, 0), 3, PI, 1.5 * PI)};
    for (size_t i = 0; i < 2 * COUNT_OF(tips); i++) {
        carom_world *world = open_world(2);
        add_wall(world, tips[i / 2]);
        carom_body body = add_body(world, i % 2 ? block_def(xy(2, 1), 1, xy(0, 1.5), xy(0, -1))
                                                : capsule_def(2, 0.5, 1, xy(0, 1.5), xy(0, -1)));
        run_until(world, 1.001);
        carom_body_def def = body_now(world, body);
        assert_close(only_impact(world).time, 1, 1e-9);
        assert_vec_close(only_impact(world).impulse, xy(0, 2 / (1 + 0.25 / inertia_of_def(&def, 2))), 1e-8);
        carom_world_destroy(world);
    }
}

static void a_box_that_an_arc_cuts_at_any_depth_is_refused(void **state) {
    (void)state;
    for (int spans = 1; spans <= 3; spans++) {
        carom_world *world = open_world(2);
        add_wall(world, arc_def(VEC_ZERO, 3, -spans, spans));
        // A corner leads, and the rest of the box is outside the circle.
        for (int step = 1; step <= 60; step++) {
            double depth = 0.02 * step;
            carom_body_def def = block_def(xy(1, 1), 1, polar(3 + sqrt(0.5) - depth, 0.3), VEC_ZERO);
            def.angle = 0.3 + PI / 4;
            if (carom_body_add(world, &def, NULL) != CAROM_OVERLAP) {
                fail_msg("an arc of %d radians may cut %g deep", 2 * spans, depth);
            }
        }
        carom_world_destroy(world);
    }
}

static void an_elastic_box_that_lands_flat_keeps_bouncing_level(void **state) {
    (void)state;
    for (int kind = 0; kind < 2; kind++) {
        carom_world *world = floored_world(2, material_def(1, 0), 0);
        carom_body body = add_body(world, kind ? block_def(xy(1.7, 0.6), 3, xy(0.3, 5.3), VEC_ZERO)
                                               : capsule_def(1.7, 0.3, 3, xy(0.3, 5.3), VEC_ZERO));
        run_until(world, 24);
        assert_vec_close(position_of(world, body), xy(0.3, 5.3), 1e-6);
        assert_close(spin_of(world, body).z, 0, 1e-6);
        assert_int_equal(impact_count(world), 12);
        assert_int_equal(tick_count(world), 0);
        carom_world_destroy(world);
    }
}

static void boxes_that_meet_face_to_face_rebound_by_the_ramp(void **state) {
    (void)state;
    static const double speeds[] = {5, 30};
    static const double values[] = {0.3, 0.75};
    static const double cases[][2] = {{4, 0.3}, {15, 0.48}, {50, 0.75}};
    carom_material_def metal = material_def(1, 0.4);
    metal.restitution = (carom_restitution){
        .model = CAROM_RESTITUTION_RAMP, .speeds = speeds, .values = values, .point_count = 2};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double speed = cases[i][0];
        double restitution = cases[i][1];
        carom_world *world = world_made_of(2, metal);
        carom_body car = add_body(world, block_def(xy(4, 1.8), 1000, VEC_ZERO, x_only(speed)));
        carom_body van = add_body(world, block_def(xy(6, 2.2), 3000, x_only(7), VEC_ZERO));
        run_until(world, 2);
        assert_vec_close(velocity_of(world, car), x_only(speed * (1 - 3 * restitution) / 4), 1e-9);
        assert_vec_close(velocity_of(world, van), x_only(speed * (1 + restitution) / 4), 1e-9);
        assert_close(spin_of(world, car).z, 0, 1e-9);
        carom_world_destroy(world);
    }
}

static void a_bullet_turns_a_thin_plank(void **state) {
    (void)state;
    carom_world *world = world_made_of(2, material_def(0.6, 0));
    carom_body bullet = add_body(world, ball_def(0.01, 0.5, xy(-2.015, -1.2), x_only(2000)));
    carom_body plank = add_body(world, block_def(xy(0.01, 3), 2, VEC_ZERO, VEC_ZERO));
    run_until(world, 1.001e-3);
    double inertia = 2 * 9.0001 / 12;
    double impulse = 1.6 * 2000 / (2 + 0.5 + 1.44 / inertia);
    assert_close(only_impact(world).time, 1e-3, 1e-13);
    assert_vec_close(velocity_of(world, bullet), x_only(2000 - 2 * impulse), 1e-7);
    assert_vec_close(velocity_of(world, plank), x_only(impulse / 2), 1e-7);
    assert_close(spin_of(world, plank).z, 1.2 * impulse / inertia, 1e-7);
    carom_world_destroy(world);
}

static void a_thin_spinning_plank_hits_what_is_in_its_sweep(void **state) {
    (void)state;
    for (int i = 0; i < 6; i++) {
        double spin = i < 3 ? 1 : 1e7;
        carom_world *world = open_world(2);
        carom_body_def def = block_def(xy(4, 0.002), 1, VEC_ZERO, VEC_ZERO);
        def.spin = z_only(spin);
        add_body(world, def);
        if (i % 3 == 0) {
            add_body(world, ball_def(0.001, 1e-3, polar(1.9, 2), VEC_ZERO));
        } else if (i % 3 == 1) {
            add_wall(world, peg_def(polar(1.9, 2), 0.001));
        } else {
            carom_body_def needle = capsule_def(1, 0.001, 1e-3, polar(2.4, 2), VEC_ZERO);
            needle.angle = 2;
            add_body(world, needle);
        }
        assert_int_equal(carom_world_advance_to(world, 1000, &(carom_limits){.impacts = 1}),
                         CAROM_INTERRUPTED);
        assert_close(only_impact(world).time * spin, 2 - asin(0.002 / 1.9), 1e-9);
        carom_world_destroy(world);
    }
}

static void a_thin_spinning_plank_stays_in_a_pen_of_thin_walls(void **state) {
    (void)state;
    static const Vec corners[] = {{-3, -3, 0}, {3, -3, 0}, {3, 3, 0}, {-3, 3, 0}};
    carom_world *world = open_world(2);
    add_wall(world, chain_def(corners, 4, true));
    carom_body_def def = block_def(xy(4, 0.004), 1, VEC_ZERO, xy(130, 70));
    def.spin = z_only(900);
    carom_body plank = add_body(world, def);
    for (int frame = 1; frame <= 1000; frame++) {
        run_until(world, 0.002 * frame);
        def = body_now(world, plank);
        assert_at_most(fabs(def.position.x) + reach_along(&def, xy(1, 0)), 3 + 1e-9);
        assert_at_most(fabs(def.position.y) + reach_along(&def, xy(0, 1)), 3 + 1e-9);
    }
    assert_true(impact_count(world) > 500);
    carom_energy energy = carom_world_ledger(world).energy;
    assert_close(energy_held(energy) / energy.initial, 1, 1e-10);
    carom_world_destroy(world);
}

static void check_gas_keeps_energy(bool periodic, bool mixed) {
    carom_world *world = create_world(box_def(2, 21, periodic));
    Random random = cr_random_seeded(5, 0);
    for (int i = 0; i < 36; i++) {
        carom_body_def def = falling_shape(mixed ? i % 3 : 0);
        div_t place = div(i, 6);
        def.position = xy(1.5 + 3.4 * place.rem, 1.5 + 3.4 * place.quot);
        def.velocity = cr_random_normal(&random, 2);
        def.spin = z_only(cr_random_between(&random, -2, 2));
        add_body(world, def);
    }
    for (int frame = 1; frame <= 100; frame++) {
        run_until(world, 2.0 * frame);
        carom_energy energy = carom_world_ledger(world).energy;
        assert_close(energy_held(energy) / energy.initial, 1, 1e-9);
        assert_at_most(deepest_overlap(world), 1e-8);
    }
    assert_true(impact_count(world) > 3000);
    assert_int_equal(tick_count(world), 0);
    assert_books_balance(world, 1e-9);
    carom_world_destroy(world);
}

static void a_gas_of_elastic_tumbling_shapes_keeps_its_energy(void **state) {
    (void)state;
    check_gas_keeps_energy(false, false);
    check_gas_keeps_energy(true, false);
    check_gas_keeps_energy(false, true);
}

// Slim shapes, full restitution and high friction are where the simple law would create energy.
static void friction_never_adds_energy_in_an_off_centre_hit(void **state) {
    (void)state;
    Random random = cr_random_seeded(9, 0);
    int hits = 0;
    for (int i = 0; i < 2000; i++) {
        carom_material_def material =
            material_def(i % 2 ? 1 : cr_random_unit(&random), cr_random_between(&random, 0, 3));
        material.tangential_restitution = i % 3 * 0.5;
        carom_world *world = world_made_of(2, material);
        if (i % 5 < 3) {
            add_wall(world, plane_def(VEC_ZERO, xy(0, 1)));
        } else {
            add_body(world, block_def(xy(30, 0.4), 3, xy(cr_random_between(&random, -9, 9), -0.2), VEC_ZERO));
        }
        carom_body_def def = i % 7 < 4 ? block_def(xy(3, 0.1), 1, VEC_ZERO, VEC_ZERO) : falling_shape(i % 3);
        def.position = xy(0, 2.2);
        def.velocity = xy(cr_random_between(&random, -4, 4), -1);
        def.angle = cr_random_between(&random, -PI, PI);
        def.spin = z_only(cr_random_between(&random, -3, 3));
        add_body(world, def);
        hits += carom_world_advance_to(world, 3, &(carom_limits){.impacts = 1}) == CAROM_INTERRUPTED;
        carom_energy energy = carom_world_ledger(world).energy;
        assert_at_most(energy_held(energy), energy.initial * (1 + 1e-13));
        assert_books_balance(world, 1e-12);
        carom_world_destroy(world);
    }
    assert_true(hits > 1800);
}

static void a_box_slides_over_the_joints_of_a_chain_and_of_a_row_of_boxes(void **state) {
    (void)state;
    for (int of_boxes = 0; of_boxes <= 1; of_boxes++) {
        carom_world *world = floored_world(2, material_def(0.2, 0), 0);
        Vec links[12];
        for (int i = 0; i < 12; i++) {
            links[i] = xy(i - 2, 1);
            if (of_boxes) {
                add_body(world, block_def(xy(1, 1), 10, xy(i - 2, 0.5), VEC_ZERO));
            }
        }
        if (!of_boxes) {
            add_wall(world, chain_def(links, 12, false));
        }
        carom_body block = add_body(world, block_def(xy(1.3, 0.5), 1, xy(0, 1.25), x_only(2)));
        run_audited(world, 3, 30);
        assert_vec_close(velocity_of(world, block), x_only(2), 0.02);
        carom_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_has_the_mass_and_inertia_of_a_uniform_plate),
        cmocka_unit_test(a_polygon_reads_back_anticlockwise_about_its_centroid),
        cmocka_unit_test(impossible_shapes_are_refused),
        cmocka_unit_test(each_shape_hits_each_wall_at_its_true_time_and_turns),
        cmocka_unit_test(a_flat_side_meets_the_tip_of_a_wall),
        cmocka_unit_test(a_box_that_an_arc_cuts_at_any_depth_is_refused),
        cmocka_unit_test(an_elastic_box_that_lands_flat_keeps_bouncing_level),
        cmocka_unit_test(boxes_that_meet_face_to_face_rebound_by_the_ramp),
        cmocka_unit_test(a_bullet_turns_a_thin_plank),
        cmocka_unit_test(a_thin_spinning_plank_hits_what_is_in_its_sweep),
        cmocka_unit_test(a_thin_spinning_plank_stays_in_a_pen_of_thin_walls),
        cmocka_unit_test(a_gas_of_elastic_tumbling_shapes_keeps_its_energy),
        cmocka_unit_test(friction_never_adds_energy_in_an_off_centre_hit),
        cmocka_unit_test(a_box_slides_over_the_joints_of_a_chain_and_of_a_row_of_boxes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
