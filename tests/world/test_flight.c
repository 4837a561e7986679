// A few balls in flight, against closed forms.
#include "support/worlds.h"

static void a_thrown_ball_follows_a_parabola_and_keeps_turning(void **state) {
    (void)state;
    carom_world_def def = open_def(2);
    def.gravity = xy(1, -10);
    carom_world *world = create_world(def);
    carom_body_def thrown = ball_def(0.2, 3, xy(1, 2), xy(3, 4));
    thrown.angle = 0.25;
    thrown.spin = z_only(0.5);
    carom_body ball = add_body(world, thrown);
    run_until(world, 2);
    assert_vec_close(position_of(world, ball), xy(9, -10), 1e-14);
    assert_vec_close(velocity_of(world, ball), xy(5, -16), 1e-14);
    assert_close(body_now(world, ball).angle, 1.25, 1e-15);
    assert_int_equal(impact_count(world), 0);
    assert_books_balance(world, 1e-14);
    carom_world_destroy(world);
}

static void two_rods_obey_the_elastic_formula(void **state) {
    (void)state;
    carom_world *world = open_world(1);
    carom_body heavy = add_ball(world, 3, x_only(7), x_only(-1));
    carom_body light = add_ball(world, 1, x_only(0), x_only(2));
    run_until(world, 4);
    assert_close(only_impact(world).time, 2, 1e-15);
    assert_close(velocity_of(world, heavy).x, 0.5, 1e-15);
    assert_close(velocity_of(world, light).x, -2.5, 1e-15);
    assert_close(position_of(world, heavy).x, 6, 1e-14);
    assert_close(position_of(world, light).x, -1, 1e-14);
    carom_world_destroy(world);
}

// The line of centres at the impact is (12, 5) / 13.
static void check_oblique_hit(double length, double time, double mass) {
    double speed = length / time;
    double restitution = 0.6;
    carom_world *world = world_made_of(2, material_def(restitution, 0));
    carom_body striker = add_body(world, ball_def(6 * length, mass, xy(-25 * length, 0), xy(13 * speed, 0)));
    carom_body target = add_body(world, ball_def(7 * length, 3 * mass, xy(0, 5 * length), VEC_ZERO));
    run_until(world, 2 * time);

    Vec normal = xy(12.0 / 13, 5.0 / 13);
    double reduced_mass = 0.75;
    double impulse = (1 + restitution) * reduced_mass * 12;
    assert_close(only_impact(world).time / time, 1, 1e-14);
    assert_vec_close(vec_scale(velocity_of(world, striker), 1 / speed),
                     vec_add_scaled(xy(13, 0), normal, -impulse), 1e-13);
    assert_vec_close(vec_scale(velocity_of(world, target), 1 / speed), vec_scale(normal, impulse / 3), 1e-13);
    assert_close(carom_world_ledger(world).energy.dissipated.restitution / (mass * speed * speed),
                 0.5 * reduced_mass * (1 - restitution * restitution) * 144, 1e-12);
    assert_books_balance(world, 1e-14);
    carom_world_destroy(world);
}

static void an_oblique_hit_is_the_same_in_any_units(void **state) {
    (void)state;
    static const double scales[] = {1e-12, 1e-6, 1, 1e3, 1e12};
    for (size_t length = 0; length < COUNT_OF(scales); length++) {
        for (size_t time = 0; time < COUNT_OF(scales); time++) {
            check_oblique_hit(scales[length], scales[time], scales[(length + time) % COUNT_OF(scales)]);
        }
    }
    check_oblique_hit(1e-28, 1, 1e-99);
    check_oblique_hit(1e28, 1, 1e99);
}

static void equal_spheres_part_at_a_right_angle(void **state) {
    (void)state;
    Vec normal = xyz(6.0 / 7, 2.0 / 7, -3.0 / 7);
    carom_world *world = open_world(3);
    carom_body striker = add_ball(world, 2, x_only(-7), x_only(7));
    carom_body target = add_ball(world, 2, normal, VEC_ZERO);
    run_until(world, 3);
    assert_vec_close(velocity_of(world, target), vec_scale(normal, 6), 1e-13);
    assert_close(vec_dot(velocity_of(world, striker), velocity_of(world, target)), 0, 1e-13);
    assert_books_balance(world, 1e-14);
    carom_world_destroy(world);
}

static void bullets_do_not_pass_through_each_other(void **state) {
    (void)state;
    for (int dimensions = 1; dimensions <= 3; dimensions++) {
        for (int exponent = 2; exponent <= 14; exponent += 4) {
            double speed = pow(10, exponent);
            carom_world *world = open_world(dimensions);
            carom_body left = add_body(world, ball_def(1e-3, 1, x_only(-5), x_only(speed)));
            carom_body right = add_body(world, ball_def(1e-3, 1, x_only(6), x_only(-speed)));
            run_until(world, 1);
            assert_vec_close(velocity_of(world, left), x_only(-speed), 1e-14 * speed);
            assert_vec_close(velocity_of(world, right), x_only(speed), 1e-14 * speed);
            carom_world_destroy(world);
        }
    }
}

static uint64_t impacts_when_passing_at(double distance) {
    carom_world *world = open_world(2);
    add_ball(world, 1, xy(-4, distance), xy(1, 0));
    add_ball(world, 1, VEC_ZERO, VEC_ZERO);
    run_until(world, 8);
    uint64_t count = impact_count(world);
    carom_world_destroy(world);
    return count;
}

static void a_graze_hits_and_a_near_miss_does_not(void **state) {
    (void)state;
    assert_int_equal(impacts_when_passing_at(1 - 1e-8), 1);
    assert_int_equal(impacts_when_passing_at(1 + 1e-8), 0);
}

static void touching_balls_collide_only_if_they_approach(void **state) {
    (void)state;
    for (int direction = -1; direction <= 1; direction++) {
        carom_world *world = open_world(2);
        add_ball(world, 1, VEC_ZERO, xy(direction, 1));
        carom_body other = add_ball(world, 1, xy(1, 0), xy(0, 1));
        run_until(world, 1);
        assert_int_equal(impact_count(world), direction > 0);
        assert_vec_close(position_of(world, other), xy(direction > 0 ? 2 : 1, 1), 1e-15);
        carom_world_destroy(world);
    }
}

static void gravity_does_not_change_how_two_balls_meet(void **state) {
    (void)state;
    carom_world_def def = open_def(2);
    def.gravity = xy(0, -8);
    carom_world *world = create_world(def);
    carom_body striker = add_ball(world, 1, xy(0, 0), xy(2, 0));
    carom_body target = add_ball(world, 1, xy(4, 0), VEC_ZERO);
    run_until(world, 2);
    assert_close(only_impact(world).time, 1.5, 1e-14);
    assert_vec_close(position_of(world, striker), xy(3, -16), 1e-13);
    assert_vec_close(position_of(world, target), xy(5, -16), 1e-13);
    carom_world_destroy(world);
}

static void check_cradle(int dimensions, Vec along, int strikers) {
    enum {
        BALLS = 7
    };
    carom_world *world = open_world(dimensions);
    carom_body balls[BALLS];
    for (int i = 0; i < BALLS; i++) {
        bool strikes = i < strikers;
        balls[i] = add_ball(world, 1, vec_scale(along, strikes ? i - 1 : i), strikes ? along : VEC_ZERO);
    }
    run_until(world, 3);
    for (int i = 0; i < BALLS; i++) {
        assert_vec_close(velocity_of(world, balls[i]), i >= BALLS - strikers ? along : VEC_ZERO, 1e-12);
    }
    carom_world_destroy(world);
}

// Off the axes, rounding leaves the balls a little apart or a little overlapped.
static void a_cradle_lets_go_as_many_balls_as_struck_it(void **state) {
    (void)state;
    for (int strikers = 1; strikers <= 4; strikers++) {
        check_cradle(1, x_only(1), strikers);
        check_cradle(2, xy(0, -1), strikers);
        check_cradle(2, polar(1, 0.7), strikers);
        check_cradle(3, vec_unit(xyz(1, -2, 3)), strikers);
    }
}

// Galperin: each impact turns the velocities, scaled by the roots of the masses, through a fixed angle.
static void two_blocks_and_a_wall_count_the_digits_of_pi(void **state) {
    (void)state;
    static const uint64_t digits[] = {3, 31, 314, 3141, 31415, 314159};
    for (size_t i = 0; i < COUNT_OF(digits); i++) {
        double mass = pow(100, (double)i);
        carom_world *world = open_world(1);
        add_wall(world, plane_def(VEC_ZERO, x_only(1)));
        add_ball(world, 1, x_only(2), VEC_ZERO);
        carom_body heavy = add_ball(world, mass, x_only(5), x_only(-1));
        run_until(world, 1e4);
        assert_int_equal(impact_count(world), digits[i]);
        double turned = 2 * (double)carom_world_ledger(world).pair_impacts * atan(1 / sqrt(mass));
        assert_close(velocity_of(world, heavy).x, -cos(turned), 1e-9);
        carom_world_destroy(world);
    }
}

static void an_elastic_ball_returns_to_its_height_for_good(void **state) {
    (void)state;
    enum {
        BOUNCES = 2000
    };
    for (int dimensions = 1; dimensions <= 3; dimensions++) {
        Vec up = vec_along(dimensions - 1, 1);
        carom_world_def def = open_def(dimensions);
        def.gravity = vec_scale(up, -3.7);
        carom_world *world = create_world(def);
        add_wall(world, plane_def(VEC_ZERO, up));
        carom_body ball = add_ball(world, 1, vec_scale(up, 3.5), VEC_ZERO);
        run_until(world, BOUNCES * 2 * sqrt(2 * 3 / 3.7));
        assert_int_equal(impact_count(world), BOUNCES);
        assert_vec_close(position_of(world, ball), vec_scale(up, 3.5), 1e-9);
        assert_vec_close(velocity_of(world, ball), VEC_ZERO, 1e-7);
        carom_world_destroy(world);
    }
}

static void each_bounce_keeps_the_square_of_the_restitution_of_its_height(void **state) {
    (void)state;
    carom_world_def def = open_def(2);
    def.gravity = xy(0, -2);
    def.material = material_def(0.75, 0);
    carom_world *world = create_world(def);
    add_wall(world, plane_def(xy(0, -0.5), xy(0, 1)));
    carom_body ball = add_ball(world, 1, xy(0, 1), VEC_ZERO);
    double apex_time = 0;
    double fall_time = 1;
    for (int bounce = 1; bounce <= 8; bounce++) {
        apex_time += 1.75 * fall_time;
        fall_time *= 0.75;
        run_until(world, apex_time);
        assert_close(position_of(world, ball).y, pow(0.75, 2 * bounce), 1e-13);
    }
    assert_books_balance(world, 1e-13);
    carom_world_destroy(world);
}

static void time_in_which_nothing_happens_is_skipped(void **state) {
    (void)state;
    carom_world *world = create_world(box_def(2, 3, false));
    carom_body ball = add_ball(world, 1, xy(1.5, 1.5), xy(1e-9, 0));
    run_until(world, 1e12);
    assert_int_equal(impact_count(world), 500);
    assert_vec_close(position_of(world, ball), xy(1.5, 1.5), 1e-9);
    carom_world_destroy(world);
}

// Near 1e12 a double resolves only 1e-4, so the engine must keep a finer clock than the one it reports.
static void impacts_stay_exact_late_in_a_long_run(void **state) {
    (void)state;
    carom_world *world = open_world(2);
    run_until(world, 1e12);
    add_ball(world, 1, xy(-2.123456789, 0), xy(1, 0));
    carom_body target = add_ball(world, 1, xy(0, 0.28), VEC_ZERO);
    run_until(world, 1e12 + 4);
    assert_vec_close(velocity_of(world, target), xy(0.96 * 0.96, 0.96 * 0.28), 1e-12);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thrown_ball_follows_a_parabola_and_keeps_turning),
        cmocka_unit_test(two_rods_obey_the_elastic_formula),
        cmocka_unit_test(an_oblique_hit_is_the_same_in_any_units),
        cmocka_unit_test(equal_spheres_part_at_a_right_angle),
        cmocka_unit_test(bullets_do_not_pass_through_each_other),
        cmocka_unit_test(a_graze_hits_and_a_near_miss_does_not),
        cmocka_unit_test(touching_balls_collide_only_if_they_approach),
        cmocka_unit_test(gravity_does_not_change_how_two_balls_meet),
        cmocka_unit_test(a_cradle_lets_go_as_many_balls_as_struck_it),
        cmocka_unit_test(two_blocks_and_a_wall_count_the_digits_of_pi),
        cmocka_unit_test(an_elastic_ball_returns_to_its_height_for_good),
        cmocka_unit_test(each_bounce_keeps_the_square_of_the_restitution_of_its_height),
        cmocka_unit_test(time_in_which_nothing_happens_is_skipped),
        cmocka_unit_test(impacts_stay_exact_late_in_a_long_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
