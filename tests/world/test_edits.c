// Changing a world while it runs. Each edit must drop the predictions that it makes stale.
#include "base/random.h"
#include "support/gases.h"
#include "support/state.h"
#include "support/worlds.h"

// Left alone, `striker` hits `target` at time 4. The world is handed over at time 1.
typedef struct Approach {
    carom_world *world;
    carom_body striker, target;
} Approach;

static Approach start_approach(void) {
    Approach scene = {.world = open_world(2)};
    scene.striker = add_ball(scene.world, 1, VEC_ZERO, xy(1, 0));
    scene.target = add_ball(scene.world, 1, xy(5, 0), VEC_ZERO);
    run_until(scene.world, 1);
    return scene;
}

static void finish_approach(Approach scene, Vec striker_at_time_6) {
    run_until(scene.world, 6);
    assert_vec_close(position_of(scene.world, scene.striker), striker_at_time_6, 1e-13);
    assert_books_balance(scene.world, 1e-14);
    carom_world_destroy(scene.world);
}

static void a_removed_body_is_not_hit(void **state) {
    (void)state;
    Approach scene = start_approach();
    assert_done(scene.world, carom_body_remove(scene.world, scene.target));
    assert_int_equal(carom_world_body_count(scene.world), 1);
    finish_approach(scene, xy(6, 0));
}

static void a_body_that_reuses_an_index_does_not_inherit_its_impact(void **state) {
    (void)state;
    Approach scene = start_approach();
    assert_done(scene.world, carom_body_remove(scene.world, scene.target));
    carom_body successor = add_ball(scene.world, 1, xy(5, 3), VEC_ZERO);
    assert_int_equal(successor.index, scene.target.index);
    finish_approach(scene, xy(6, 0));
}

static void an_added_body_is_hit(void **state) {
    (void)state;
    Approach scene = start_approach();
    add_ball(scene.world, 1, xy(3, 0), VEC_ZERO);
    finish_approach(scene, xy(2, 0));
}

static void a_body_that_is_pushed_aside_is_missed(void **state) {
    (void)state;
    Approach scene = start_approach();
    assert_done(scene.world, carom_body_push(scene.world, scene.target, xy(0, 1), VEC_ZERO));
    finish_approach(scene, xy(6, 0));
}

static void a_body_that_is_moved_or_grown_is_hit_sooner(void **state) {
    (void)state;
    for (int grow = 0; grow <= 1; grow++) {
        Approach scene = start_approach();
        carom_body_def def = body_now(scene.world, scene.target);
        def.radius += grow ? 2 : 0;
        def.position.x -= grow ? 0 : 2;
        assert_done(scene.world, carom_body_set(scene.world, scene.target, &def));
        finish_approach(scene, xy(2, 0));
    }
}

static void a_new_mass_holds_for_the_impact_already_predicted(void **state) {
    (void)state;
    Approach scene = start_approach();
    carom_body_def def = body_now(scene.world, scene.target);
    def.mass = 3;
    assert_done(scene.world, carom_body_set(scene.world, scene.target, &def));
    finish_approach(scene, xy(3, 0));
}

static void so_does_a_new_restitution(void **state) {
    (void)state;
    Approach scene = start_approach();
    carom_material_def def = material_def(0.5, 0);
    assert_done(scene.world, carom_material_set(scene.world, carom_world_material(scene.world), &def));
    finish_approach(scene, xy(4.5, 0));
}

static void an_added_wall_is_hit(void **state) {
    (void)state;
    Approach scene = start_approach();
    add_wall(scene.world, segment_def(xy(3, -1), xy(3, 1), 0));
    finish_approach(scene, xy(-1, 0));
}

static void a_removed_wall_is_not_hit(void **state) {
    (void)state;
    Approach scene = start_approach();
    carom_wall wall = add_wall(scene.world, segment_def(xy(3, -1), xy(3, 1), 0));
    run_until(scene.world, 2);
    assert_done(scene.world, carom_wall_remove(scene.world, wall));
    finish_approach(scene, xy(4, 0));
}

static void a_moved_wall_is_hit_where_it_now_stands(void **state) {
    (void)state;
    Approach scene = start_approach();
    carom_wall wall = add_wall(scene.world, segment_def(xy(3, -1), xy(3, 1), 0));
    run_until(scene.world, 2);
    carom_wall_def def;
    assert_ok(carom_wall_get(scene.world, wall, &def));
    def.offset = xy(1, 0);
    assert_done(scene.world, carom_wall_set(scene.world, wall, &def));
    finish_approach(scene, xy(1, 0));
}

static void new_gravity_bends_paths_from_now_on(void **state) {
    (void)state;
    Approach scene = start_approach();
    assert_done(scene.world, carom_world_set_gravity(scene.world, xy(0, -2)));
    assert_vec_close(carom_world_get(scene.world).gravity, xy(0, -2), 0);
    finish_approach(scene, xy(4, -25));
}

static void a_push_off_centre_adds_spin(void **state) {
    (void)state;
    carom_world *world = open_world(3);
    carom_body ball = add_body(world, ball_def(1, 5, xyz(1, 2, 3), VEC_ZERO));
    assert_done(world, carom_body_push(world, ball, x_only(10), z_only(0.4)));
    // Struck 2/5 of its radius above the centre, a sphere rolls at once.
    assert_vec_close(velocity_of(world, ball), x_only(2), 1e-15);
    assert_vec_close(spin_of(world, ball), xyz(0, 2, 0), 1e-15);
    carom_world_destroy(world);
}

static void a_body_reads_back_as_it_was_defined(void **state) {
    (void)state;
    carom_world *world = open_world(2);
    char name[] = "striker";
    carom_body_def def = ball_def(0.3, 7, xy(1, 2), xy(3, 4));
    def.name = name;
    def.material = add_material(world, material_def(0.5, 0));
    def.angle = 0.5;
    def.spin = z_only(6);
    carom_body ball = add_body(world, def);
    name[0] = '?';

    // What is read points into the world, and must be safe to hand straight back.
    carom_body_def read = body_now(world, ball);
    assert_done(world, carom_body_set(world, ball, &read));
    read = body_now(world, ball);
    assert_string_equal(read.name, "striker");
    assert_true(read.radius == 0.3 && read.mass == 7 && read.angle == 0.5);
    assert_true(vec_equal(read.position, def.position) && vec_equal(read.velocity, def.velocity));
    assert_true(vec_equal(read.spin, def.spin) && same_handle(read.material, def.material));
    assert_null(body_now(world, add_ball(world, 1, xy(9, 9), VEC_ZERO)).name);
    carom_world_destroy(world);
}

static void a_wall_keeps_its_own_copy_of_its_points(void **state) {
    (void)state;
    carom_world *world = open_world(2);
    Vec points[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}};
    carom_wall wall = add_wall(world, chain_def(points, 3, true));
    points[2] = xy(9, 9);
    carom_wall_def read;
    assert_ok(carom_wall_get(world, wall, &read));
    assert_done(world, carom_wall_set(world, wall, &read));
    assert_ok(carom_wall_get(world, wall, &read));
    assert_true(read.shape == CAROM_WALL_CHAIN && read.closed && read.point_count == 3);
    assert_vec_close(read.points[2], xy(1, 1), 0);
    carom_world_destroy(world);
}

static void lists_are_in_order_of_index_and_skip_what_was_removed(void **state) {
    (void)state;
    carom_world *world = open_world(2);
    carom_body balls[4];
    carom_wall walls[4];
    for (int i = 0; i < 4; i++) {
        balls[i] = add_ball(world, 1 + i, xy(-3 * i, 0), VEC_ZERO);
        walls[i] = add_wall(world, peg_def(xy(3 * i, 5), 1));
    }
    assert_done(world, carom_body_remove(world, balls[1]));
    assert_done(world, carom_wall_remove(world, walls[1]));
    BodyStates bodies = read_bodies(world);
    assert_int_equal(bodies.count, 3);
    assert_true(same_handle(bodies.arrays.handles[1], balls[2]) && bodies.arrays.masses[2] == 4);
    free_bodies(&bodies);

    carom_wall listed[2];
    assert_int_equal(carom_world_walls(world, NULL, 0), 3);
    assert_int_equal(carom_world_walls(world, listed, 2), 3);
    assert_true(same_handle(listed[0], walls[0]) && same_handle(listed[1], walls[2]));
    carom_world_destroy(world);
}

static carom_status edit_at_random(carom_world *world, Random *random) {
    carom_world_def settings = carom_world_get(world);
    Vec spot = VEC_ZERO;
    for (int axis = 0; axis < settings.dimensions; axis++) {
        *vec_component(&spot, axis) = settings.box.max.x * cr_random_between(random, 0.1, 0.9);
    }
    Vec kick = cr_random_normal(random, settings.dimensions);
    BodyStates bodies = read_bodies(world);
    carom_body body = bodies.arrays.handles[cr_random_below(random, bodies.count)];
    free_bodies(&bodies);
    carom_body_def def = body_now(world, body);
    def.radius = cr_random_between(random, 0.1, 1);
    def.position = spot;
    carom_wall_def peg = peg_def(spot, 0.3);
    carom_wall wall;

    switch (cr_random_below(random, 8)) {
    case 0:
        return carom_body_remove(world, body);
    case 1:
        return carom_body_set(world, body, &def);
    case 2:
        return carom_body_push(world, body, kick, VEC_ZERO);
    case 3:
        return carom_world_set_gravity(world, vec_scale(kick, 0.1));
    case 4:
        return carom_world_walls(world, &wall, 1) > 2 ? carom_wall_remove(world, wall)
                                                      : carom_wall_add(world, &peg, NULL);
    default:
        return carom_body_add(world, &def, NULL);
    }
}

// A copy has no old predictions, so a stale one in the original shows as a difference.
static void after_any_edit_a_world_runs_like_a_fresh_copy_of_itself(void **state) {
    (void)state;
    for (int variant = 0; variant < 6; variant++) {
        Random random = cr_random_seeded((uint64_t)variant, 1);
        carom_world *world = gas_world(gas_box(1 + variant / 2, 100, 0.1, variant % 2), 100, 1);
        for (int step = 1; step <= 150; step++) {
            carom_status status = edit_at_random(world, &random);
            assert_true(status == CAROM_OK || status == CAROM_OVERLAP);
            carom_world *copy = copy_world(world);
            run_until(world, 0.4 * step);
            run_until(copy, 0.4 * step);
            assert_same_state(world, copy);
            assert_at_most(deepest_overlap(world), 1e-10);
            carom_world_destroy(copy);
        }
        assert_books_balance(world, 1e-11);
        carom_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_removed_body_is_not_hit),
        cmocka_unit_test(a_body_that_reuses_an_index_does_not_inherit_its_impact),
        cmocka_unit_test(an_added_body_is_hit),
        cmocka_unit_test(a_body_that_is_pushed_aside_is_missed),
        cmocka_unit_test(a_body_that_is_moved_or_grown_is_hit_sooner),
        cmocka_unit_test(a_new_mass_holds_for_the_impact_already_predicted),
        cmocka_unit_test(so_does_a_new_restitution),
        cmocka_unit_test(an_added_wall_is_hit),
        cmocka_unit_test(a_removed_wall_is_not_hit),
        cmocka_unit_test(a_moved_wall_is_hit_where_it_now_stands),
        cmocka_unit_test(new_gravity_bends_paths_from_now_on),
        cmocka_unit_test(a_push_off_centre_adds_spin),
        cmocka_unit_test(a_body_reads_back_as_it_was_defined),
        cmocka_unit_test(a_wall_keeps_its_own_copy_of_its_points),
        cmocka_unit_test(lists_are_in_order_of_index_and_skip_what_was_removed),
        cmocka_unit_test(after_any_edit_a_world_runs_like_a_fresh_copy_of_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
