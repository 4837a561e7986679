// Every part of every wall shape, still and moving.
#include "support/worlds.h"

// A ball of radius 0.5 touches `wall` at `point`, where the wall faces along `normal`.
typedef struct Target {
    int dimensions;
    carom_wall_def wall;
    Vec point, normal;
} Target;

typedef struct Motion {
    bool falls, travels, oscillates;
} Motion;

static Vec within(int dimensions, Vec vector) {
    return xyz(vector.x, dimensions > 1 ? vector.y : 0, dimensions > 2 ? vector.z : 0);
}

// Works back from the impact to the start, so that the answer is known whatever the shape.
static void check_hit(Target target, Motion motion) {
    double time = 0.5;
    double restitution = 0.75;
    int dimensions = target.dimensions;
    carom_world_def def = open_def(dimensions);
    def.material = material_def(restitution, 0);
    def.gravity = motion.falls ? within(dimensions, xyz(0.3, -0.9, 0.2)) : VEC_ZERO;
    carom_world *world = create_world(def);

    carom_wall_def wall = target.wall;
    wall.offset = within(dimensions, xyz(3, -2, 1));
    wall.velocity = motion.travels ? within(dimensions, xyz(-0.7, 0.4, 1.1)) : VEC_ZERO;
    Vec shift = vec_add_scaled(wall.offset, wall.velocity, time);
    Vec wall_velocity = wall.velocity;
    if (motion.oscillates) {
        wall.oscillate = (carom_oscillation){within(dimensions, xyz(0.02, 0.03, -0.01)), TWO_PI / 9, 0.4};
        shift = vec_add_scaled(shift, wall.oscillate.amplitude, sin(9 * time + 0.4));
        wall_velocity = vec_add_scaled(wall_velocity, wall.oscillate.amplitude, 9 * cos(9 * time + 0.4));
    }
    carom_wall handle = add_wall(world, wall);

    Vec normal = target.normal;
    Vec slant = within(dimensions, xyz(0.3, 0.2, -0.25));
    Vec relative = vec_add_scaled(slant, normal, -2);
    Vec arriving = vec_add(wall_velocity, relative);
    Vec center = vec_add_scaled(vec_add(target.point, shift), normal, 0.5);
    Vec launch = vec_add_scaled(arriving, def.gravity, -time);
    Vec start = vec_add_scaled(center, vec_add(launch, arriving), -time / 2);
    carom_body ball = add_ball(world, 2, start, launch);
    run_until(world, time + 0.125);

    carom_impact impact = only_impact(world);
    assert_true(same_handle(impact.wall, handle));
    assert_close(impact.time, time, 1e-13);
    assert_vec_close(impact.normal, normal, 1e-12);
    assert_vec_close(impact.point, vec_add(target.point, shift), 1e-12);
    Vec leaving = vec_add_scaled(arriving, normal, -(1 + restitution) * vec_dot(relative, normal));
    assert_vec_close(velocity_of(world, ball), vec_add_scaled(leaving, def.gravity, 0.125), 1e-12);
    assert_books_balance(world, 1e-13);
    carom_world_destroy(world);
}

static void check_target(int dimensions, carom_wall_def wall, Vec point, Vec normal) {
    for (int flags = 0; flags < 8; flags++) {
        check_hit((Target){dimensions, wall, point, vec_unit(normal)},
                  (Motion){.falls = flags & 1, .travels = flags & 2, .oscillates = flags & 4});
    }
}

static void planes(void **state) {
    (void)state;
    check_target(1, plane_def(x_only(2), x_only(-1)), x_only(2), x_only(-1));
    check_target(2, plane_def(xy(1, 1), xy(3, 4)), xy(5, -2), xy(3, 4));
    check_target(3, plane_def(z_only(1), xyz(1, 2, -2)), xyz(2, 0, 2), xyz(1, 2, -2));
}

static void segments_have_two_sides_and_round_ends(void **state) {
    (void)state;
    carom_wall_def thin = segment_def(xy(0, 0), xy(8, 6), 0);
    check_target(2, thin, xy(2, 1.5), xy(-3, 4));
    check_target(2, thin, xy(6, 4.5), xy(3, -4));
    check_target(2, thin, xy(0, 0), xy(-1, 0));
    check_target(2, thin, xy(8, 6), xy(4, 3));

    carom_wall_def thick = segment_def(xy(0, 0), xy(8, 0), 1);
    check_target(2, thick, xy(3, -1), xy(0, -1));
    check_target(2, thick, xy(8.6, 0.8), xy(0.6, 0.8));

    carom_wall_def bar = segment_def(VEC_ZERO, z_only(6), 0.5);
    check_target(3, bar, xyz(0.3, -0.4, 2), xy(3, -4));
    check_target(3, bar, xyz(0, 0.3, 6.4), xyz(0, 3, 4));
}

static void chains_have_corners_and_may_close(void **state) {
    (void)state;
    const Vec points[] = {{0, 0, 0}, {8, 0, 0}, {8, 8, 0}, {0, 8, 0}};
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        check_target(dimensions, chain_def(points, 4, false), xy(8, 3), xy(-1, 0));
        check_target(dimensions, chain_def(points, 4, false), xy(8, 8), xy(1, 2));
        check_target(dimensions, chain_def(points, 4, true), xy(0, 4), xy(1, 0));
    }
    carom_wall_def thick = chain_def(points, 4, true);
    thick.radius = 0.25;
    check_target(2, thick, xy(4, 7.75), xy(0, -1));
}

static void arcs_are_solid_from_both_sides_and_at_their_ends(void **state) {
    (void)state;
    Vec center = xy(1, -1);
    carom_wall_def arc = arc_def(center, 4, 2, 6.5);
    for (int step = 1; step <= 8; step++) {
        double angle = 2 + 0.5 * step;
        Vec point = vec_add(center, polar(4, angle));
        check_target(2, arc, point, polar(1, angle));
        check_target(2, arc, point, polar(-1, angle));
    }
    check_target(2, arc, vec_add(center, polar(4, 2)), polar(1, 2 - PI / 2));
    check_target(2, arc, vec_add(center, polar(4, 6.5)), polar(1, 6.5 + 1));
    check_target(2, arc_def(VEC_ZERO, 4, 0, TWO_PI), xy(4, 0), xy(-1, 0));
}

static void pegs_and_bowls(void **state) {
    (void)state;
    for (int dimensions = 1; dimensions <= 3; dimensions++) {
        Vec center = within(dimensions, xyz(1, 2, 3));
        Vec outward = vec_unit(within(dimensions, xyz(-2, 3, 6)));
        check_target(dimensions, peg_def(center, 0.1), vec_add_scaled(center, outward, 0.1), outward);
        check_target(dimensions, peg_def(center, 30), vec_add_scaled(center, outward, 30), outward);
        check_target(dimensions, bowl_def(center, 3), vec_add_scaled(center, outward, 3), vec_neg(outward));
    }
}

static void meshes_have_faces_edges_and_corners(void **state) {
    (void)state;
    const Vec points[] = {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, {0, 0, 9}};
    const uint32_t faces[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    carom_wall_def tetrahedron = mesh_def(points, 4, faces, 4);
    check_target(3, tetrahedron, xyz(2, 3, 4), xyz(1, 1, 1));
    check_target(3, tetrahedron, xyz(3, 3, 3), xyz(-1, -1, -1));
    check_target(3, tetrahedron, xyz(2, 3, 0), z_only(-1));
    check_target(3, tetrahedron, x_only(4), xyz(0, -1, -2));
    check_target(3, tetrahedron, z_only(9), xyz(-1, 0, 3));

    carom_wall_def sheet = mesh_def(points, 4, faces, 1);
    check_target(3, sheet, xy(4, 5), xyz(1, 1, 0.5));
    check_target(3, sheet, xy(4, 0), xy(0, -1));
}

static uint64_t impacts_of_shot(int dimensions, carom_wall_def wall, Vec from, Vec to) {
    carom_world *world = open_world(dimensions);
    add_wall(world, wall);
    add_ball(world, 1, from, vec_sub(to, from));
    run_until(world, 1);
    uint64_t count = impact_count(world);
    carom_world_destroy(world);
    return count;
}

static void a_ball_passes_just_beyond_the_end_of_a_wall(void **state) {
    (void)state;
    const Vec points[] = {{0, 0, 0}, {0, -8, 0}, {0, -4, 8}};
    const uint32_t triangle[] = {0, 1, 2};
    for (int hits = 0; hits <= 1; hits++) {
        double height = hits ? 0.5 - 1e-7 : 0.5 + 1e-7;
        Vec from = xy(-3, height);
        Vec to = xy(3, height);
        assert_int_equal(impacts_of_shot(2, segment_def(points[0], points[1], 0), from, to), hits);
        assert_int_equal(impacts_of_shot(2, peg_def(xy(0, -2), 2), from, to), hits);
        assert_int_equal(impacts_of_shot(2, arc_def(xy(9, 0), 9, PI, 1.5 * PI), from, to), hits);
        assert_int_equal(impacts_of_shot(3, mesh_def(points, 3, triangle, 1), from, to), hits);
    }
}

static void an_open_chain_and_an_arc_have_a_way_in(void **state) {
    (void)state;
    const Vec points[] = {{0, 0, 0}, {8, 0, 0}, {8, 8, 0}, {0, 8, 0}};
    assert_int_equal(impacts_of_shot(2, chain_def(points, 4, false), xy(-3, 4), xy(4, 4)), 0);
    assert_int_equal(impacts_of_shot(2, arc_def(VEC_ZERO, 4, 0.5, -0.5), xy(9, 0), VEC_ZERO), 0);
    assert_int_equal(impacts_of_shot(2, arc_def(VEC_ZERO, 4, -0.5, 0.5), xy(9, 0), VEC_ZERO), 1);
}

static void no_bullet_crosses_a_wall_of_no_thickness(void **state) {
    (void)state;
    const Vec points[] = {{0, -9, -9}, {0, 9, -9}, {0, 0, 9}};
    const uint32_t triangle[] = {0, 1, 2};
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        for (int exponent = 3; exponent <= 15; exponent += 4) {
            double speed = pow(10, exponent);
            carom_world *world = open_world(dimensions);
            add_wall(world, dimensions == 2 ? segment_def(xy(0, -9), xy(0, 9), 0)
                                            : mesh_def(points, 3, triangle, 1));
            carom_body bullet = add_body(world, ball_def(1e-4, 1, xy(-7, -2), xy(speed, speed / 3)));
            run_until(world, 1);
            assert_vec_close(velocity_of(world, bullet), xy(-speed, speed / 3), 1e-13 * speed);
            carom_world_destroy(world);
        }
    }
}

static void check_start_on(carom_wall_def floor) {
    for (int inward = 0; inward <= 1; inward++) {
        carom_world *world = open_world(2);
        add_wall(world, floor);
        carom_body ball = add_ball(world, 1, xy(0, 0.5), xy(2, inward ? -3 : 3));
        run_until(world, 1);
        assert_int_equal(impact_count(world), inward);
        assert_vec_close(position_of(world, ball), xy(2, 3.5), 1e-13);
        carom_world_destroy(world);
    }
}

static void a_ball_that_touches_a_wall_bounces_at_once_or_leaves_freely(void **state) {
    (void)state;
    check_start_on(plane_def(VEC_ZERO, xy(0, 1)));
    check_start_on(segment_def(xy(-1, 0), xy(1, 0), 0));
    check_start_on(peg_def(xy(0, -2), 2));
    check_start_on(bowl_def(xy(0, 9), 9));
    check_start_on(arc_def(xy(0, 9), 9, 4, 5));
}

static void a_shot_into_a_corner_comes_straight_back(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        carom_world *world = create_world(box_def(dimensions, 20, false));
        Vec velocity = within(dimensions, xyz(-1, -2, -3));
        Vec start = vec_sub(within(dimensions, xyz(0.5, 0.5, 0.5)), velocity);
        carom_body ball = add_ball(world, 1, start, velocity);
        run_until(world, 2);
        assert_int_equal(impact_count(world), dimensions);
        assert_vec_close(position_of(world, ball), start, 1e-14);
        assert_vec_close(velocity_of(world, ball), vec_neg(velocity), 1e-14);
        carom_world_destroy(world);
    }
}

// The centre keeps to chords of a circle of radius 5, and each chord turns the picture by the same angle.
static void a_ball_in_a_round_wall_runs_along_equal_chords(void **state) {
    (void)state;
    enum {
        CHORDS = 200
    };
    const carom_wall_def walls[] = {bowl_def(VEC_ZERO, 5.5), arc_def(VEC_ZERO, 5.5, 0, TWO_PI)};
    for (size_t i = 0; i < COUNT_OF(walls); i++) {
        carom_world *world = open_world(2);
        add_wall(world, walls[i]);
        carom_body ball = add_ball(world, 1, xy(3, 0), xy(0, 2));
        run_until(world, 4.0 * CHORDS);
        assert_int_equal(impact_count(world), CHORDS);
        assert_vec_close(position_of(world, ball), polar(3, CHORDS * 2 * acos(0.6)), 1e-9);
        carom_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planes),
        cmocka_unit_test(segments_have_two_sides_and_round_ends),
        cmocka_unit_test(chains_have_corners_and_may_close),
        cmocka_unit_test(arcs_are_solid_from_both_sides_and_at_their_ends),
        cmocka_unit_test(pegs_and_bowls),
        cmocka_unit_test(meshes_have_faces_edges_and_corners),
        cmocka_unit_test(a_ball_passes_just_beyond_the_end_of_a_wall),
        cmocka_unit_test(an_open_chain_and_an_arc_have_a_way_in),
        cmocka_unit_test(no_bullet_crosses_a_wall_of_no_thickness),
        cmocka_unit_test(a_ball_that_touches_a_wall_bounces_at_once_or_leaves_freely),
        cmocka_unit_test(a_shot_into_a_corner_comes_straight_back),
        cmocka_unit_test(a_ball_in_a_round_wall_runs_along_equal_chords),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
