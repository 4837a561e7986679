// The impact law on its own, for callers with their own detection.
#include "base/random.h"
#include "support/worlds.h"

static const carom_collider WALL = {.mass = INFINITY, .inertia = INFINITY};

static double energy_of(const carom_collider *body) {
    return 0.5 * (body->mass * vec_square(body->velocity) + body->inertia * vec_square(body->spin));
}

static Vec contact_velocity(const carom_collider *body) {
    return vec_add(body->velocity, vec_cross(body->spin, body->arm));
}

// About the point of contact, through which every impulse acts.
static Vec angular_momentum_of(const carom_collider *body) {
    return vec_add_scaled(vec_scale(body->spin, body->inertia), vec_cross(body->arm, body->velocity),
                          -body->mass);
}

static void two_blocks_obey_the_textbook_formula(void **state) {
    (void)state;
    carom_collider a = {.mass = 3, .inertia = INFINITY, .velocity = {-1, 0, 0}};
    carom_collider b = {.mass = 1, .inertia = INFINITY, .velocity = {3, 0, 0}};
    carom_material_def material = material_def(0.5, 0);
    carom_collision result;
    assert_ok(carom_collide(&a, &b, x_only(1), &material, &result, NULL));
    assert_vec_close(a.velocity, x_only(0.5), 1e-15);
    assert_vec_close(b.velocity, x_only(-1.5), 1e-15);
    assert_vec_close(result.impulse, x_only(4.5), 1e-15);
    assert_close(result.restitution_loss, 4.5, 1e-15);
    assert_close(result.friction_loss, 0, 0);
}

static void bodies_that_part_are_left_alone(void **state) {
    (void)state;
    carom_collider ball = {.mass = 1, .inertia = 0.1, .arm = {0, -0.5, 0}, .velocity = {5, 1, 0}};
    carom_collider wall = WALL;
    carom_material_def material = material_def(0.5, 1);
    carom_collision result = {{1, 1, 1}, 1, 1};
    assert_ok(carom_collide(&ball, &wall, xy(0, 1), &material, &result, NULL));
    assert_true(vec_equal(ball.velocity, xy(5, 1)) && vec_is_zero(ball.spin));
    assert_true(vec_is_zero(result.impulse) && result.restitution_loss == 0 && result.friction_loss == 0);
}

// A uniform rod of length 2 falls flat, and only its tip meets the ledge: a quarter of its mass takes the
// blow.
static void an_off_centre_hit_sets_a_rod_turning(void **state) {
    (void)state;
    carom_collider rod = {.mass = 3, .inertia = 1, .arm = {1, 0, 0}, .velocity = {0, -4, 0}};
    carom_collider ledge = WALL;
    carom_material_def material = material_def(1, 0);
    assert_ok(carom_collide(&rod, &ledge, xy(0, 1), &material, NULL, NULL));
    assert_vec_close(rod.velocity, xy(0, -2), 1e-15);
    assert_vec_close(rod.spin, z_only(6), 1e-15);
    assert_true(vec_is_zero(ledge.velocity) && vec_is_zero(ledge.spin));
}

static void it_agrees_with_a_world(void **state) {
    (void)state;
    carom_material_def material = material_def(0.8, 0.3);
    material.tangential_restitution = 0.4;
    Vec normal = xyz(2.0 / 7, 3.0 / 7, 6.0 / 7);
    carom_collider a = {2, 0.4 * 2, vec_scale(normal, -1), {1, -2, -1}, {3, 0, 1}};
    carom_collider b = {5, 0.4 * 5 * 4, vec_scale(normal, 2), {0, 1, 2}, {-1, 2, 0}};
    carom_world *world = world_made_of(3, material);
    carom_body_def def = ball_def(1, a.mass, vec_scale(normal, 3), a.velocity);
    def.spin = a.spin;
    carom_body first = add_body(world, def);
    def = ball_def(2, b.mass, VEC_ZERO, b.velocity);
    def.spin = b.spin;
    carom_body second = add_body(world, def);
    run_until(world, 1);

    assert_ok(carom_collide(&a, &b, normal, &material, NULL, NULL));
    assert_vec_close(velocity_of(world, first), a.velocity, 1e-13);
    assert_vec_close(spin_of(world, first), a.spin, 1e-13);
    assert_vec_close(velocity_of(world, second), b.velocity, 1e-13);
    assert_vec_close(spin_of(world, second), b.spin, 1e-13);
    carom_world_destroy(world);
}

static carom_collider any_collider(Random *random) {
    carom_collider body = {.mass = cr_pow(10, cr_random_between(random, -1, 1))};
    body.inertia = body.mass * cr_random_between(random, 0.05, 1);
    body.arm = cr_random_in_ball(random, 3);
    body.velocity = cr_random_normal(random, 3);
    body.spin = cr_random_normal(random, 3);
    return body;
}

// Off centre, friction and the normal impulse are coupled, and the simple law can create energy.
static void any_hit_keeps_both_momenta_and_loses_the_energy_it_reports(void **state) {
    (void)state;
    Random random = cr_random_seeded(1, 0);
    for (int i = 0; i < 20000; i++) {
        carom_collider a = any_collider(&random);
        carom_collider b = any_collider(&random);
        Vec normal = cr_random_direction(&random, 3);
        carom_material_def material = material_def(i % 5 / 4.0, cr_random_between(&random, 0, 2));
        material.tangential_restitution = i % 3 / 2.0;
        double energy = energy_of(&a) + energy_of(&b);
        carom_collider old_a = a;
        carom_collider old_b = b;
        carom_collision result;
        assert_ok(carom_collide(&a, &b, normal, &material, &result, NULL));

        assert_vec_close(vec_scale(vec_sub(a.velocity, old_a.velocity), a.mass), result.impulse, 1e-12);
        assert_vec_close(vec_scale(vec_sub(old_b.velocity, b.velocity), b.mass), result.impulse, 1e-12);
        assert_vec_close(angular_momentum_of(&a), angular_momentum_of(&old_a), 1e-12);
        assert_vec_close(angular_momentum_of(&b), angular_momentum_of(&old_b), 1e-12);
        assert_at_least(lesser(result.restitution_loss, result.friction_loss), -1e-14 * energy);
        assert_close(energy_of(&a) + energy_of(&b) + result.restitution_loss + result.friction_loss, energy,
                     1e-13 * energy);
        assert_at_least(vec_dot(vec_sub(contact_velocity(&a), contact_velocity(&b)), normal), -1e-12);
        assert_at_most(vec_length(vec_cross(result.impulse, normal)),
                       material.friction.value * vec_dot(result.impulse, normal) + 1e-12);
    }
}

static void assert_refused(carom_collider a, carom_collider b, Vec normal, double restitution,
                           const char *field) {
    carom_material_def material = material_def(restitution, 0);
    carom_collider before = a;
    carom_error error;
    assert_int_equal(carom_collide(&a, &b, normal, &material, NULL, &error), CAROM_INVALID_ARGUMENT);
    assert_string_equal(error.field, field);
    assert_memory_equal(&a, &before, sizeof a);
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    carom_collider ball = {.mass = 1, .inertia = 1, .velocity = {-1, 0, 0}};
    Vec normal = x_only(1);
    assert_refused(ball, (carom_collider){.mass = 0, .inertia = 1}, normal, 1, "mass");
    assert_refused(ball, (carom_collider){.mass = 1, .inertia = -1}, normal, 1, "inertia");
    assert_refused(ball, (carom_collider){.mass = 1, .inertia = 1, .spin = {NAN, 0, 0}}, normal, 1, "spin");
    assert_refused(WALL, WALL, normal, 1, "mass");
    assert_refused(ball, WALL, VEC_ZERO, 1, "normal");
    assert_refused(ball, WALL, normal, 1.5, "restitution.value");
    carom_material_def material = material_def(1, 0);
    assert_int_equal(carom_collide(&ball, NULL, normal, &material, NULL, NULL), CAROM_INVALID_ARGUMENT);
    assert_int_equal(carom_collide(&ball, &ball, normal, &material, NULL, NULL), CAROM_INVALID_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_blocks_obey_the_textbook_formula),
        cmocka_unit_test(bodies_that_part_are_left_alone),
        cmocka_unit_test(an_off_centre_hit_sets_a_rod_turning),
        cmocka_unit_test(it_agrees_with_a_world),
        cmocka_unit_test(any_hit_keeps_both_momenta_and_loses_the_energy_it_reports),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
