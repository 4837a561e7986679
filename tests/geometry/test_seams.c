// A flat wall made of pieces must act as one plane.
#include "support/worlds.h"

typedef enum Floor {
    ONE_PLANE,
    TWO_SEGMENTS,
    CHAIN,
    FAN, // triangles that all meet at the origin
} Floor;

// The floor passes through the origin. `tilt` turns the whole scene about z, so that nothing is exact.
typedef struct Shot {
    int dimensions;
    double tilt, restitution;
    Vec landing, velocity; // before the tilt, when the floor is y = 0
} Shot;

static Vec tilted(const Shot *shot, Vec vector) {
    SinCos turn = cr_sincos(shot->tilt);
    return xyz(vector.x * turn.cos - vector.y * turn.sin, vector.x * turn.sin + vector.y * turn.cos,
               vector.z);
}

static void add_floor(carom_world *world, const Shot *shot, Floor floor) {
    static const uint32_t fan[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1};
    Vec line[41];
    for (int i = 0; i < 41; i++) {
        line[i] = tilted(shot, x_only(0.7 * (i - 20)));
    }
    const Vec spokes[] = {VEC_ZERO, line[0], z_only(14), line[40], z_only(-14)};
    switch (floor) {
    case ONE_PLANE:
        add_wall(world, plane_def(VEC_ZERO, tilted(shot, xy(0, 1))));
        break;
    case TWO_SEGMENTS:
        add_wall(world, segment_def(line[0], VEC_ZERO, 0));
        add_wall(world, segment_def(line[40], VEC_ZERO, 0));
        break;
    case CHAIN:
        add_wall(world, chain_def(line, 41, false));
        break;
    case FAN:
        add_wall(world, mesh_def(spokes, 5, fan, 4));
        break;
    }
}

static carom_body_def after_shot(const Shot *shot, Floor floor, uint64_t *impacts) {
    carom_world *world = world_made_of(shot->dimensions, material_def(shot->restitution, 0.2));
    add_floor(world, shot, floor);
    Vec start = vec_sub(vec_add(shot->landing, xy(0, 0.5)), shot->velocity);
    carom_body ball = add_ball(world, 1, tilted(shot, start), tilted(shot, shot->velocity));
    run_until(world, 4);
    carom_body_def result = body_now(world, ball);
    *impacts = impact_count(world);
    carom_world_destroy(world);
    return result;
}

static void check_floor(const Shot *shot, Floor floor) {
    uint64_t expected_impacts;
    uint64_t impacts;
    carom_body_def expected = after_shot(shot, ONE_PLANE, &expected_impacts);
    carom_body_def actual = after_shot(shot, floor, &impacts);
    assert_vec_close(actual.velocity, expected.velocity, 1e-12);
    assert_vec_close(actual.spin, expected.spin, 1e-12);
    // A ball that is left skimming may touch again, with an impulse the size of rounding.
    if (shot->restitution > 0 && shot->velocity.y != 0) {
        assert_int_equal(impacts, expected_impacts);
    }
}

static void check_floors(double restitution, double landing, Vec velocity) {
    static const double tilts[] = {0, 0.3, 2.1};
    for (size_t i = 0; i < COUNT_OF(tilts); i++) {
        Shot flat = {2, tilts[i], restitution, x_only(landing), velocity};
        check_floor(&flat, TWO_SEGMENTS);
        check_floor(&flat, CHAIN);
        Shot over_the_hub = {3, tilts[i], restitution, xyz(landing, 0, landing / 2), velocity};
        check_floor(&over_the_hub, FAN);
        Shot over_a_spoke = {3, tilts[i], restitution, xyz(landing, 0, 3), vec_add(velocity, z_only(0.5))};
        check_floor(&over_a_spoke, FAN);
    }
}

static void a_hit_on_a_seam_is_one_plain_bounce(void **state) {
    (void)state;
    check_floors(0.5, 0, xy(0, -1));
    check_floors(0.5, 0, xy(2, -1));
    check_floors(1, 0, xy(-2, -0.1));
}

static void the_next_piece_does_not_deflect_a_hit_beside_the_seam(void **state) {
    (void)state;
    for (int exponent = -14; exponent <= -1; exponent++) {
        for (int side = -1; side <= 1; side += 2) {
            check_floors(0.5, side * pow(10, exponent), xy(0, -1));
            check_floors(0.5, side * pow(10, exponent), xy(2, -1));
            check_floors(0, side * pow(10, exponent), xy(2, -1));
        }
    }
}

static void a_ball_skims_over_seams(void **state) {
    (void)state;
    check_floors(1, -3, xy(2, 0));
    check_floors(0, -3, xy(2, -1));
}

static void a_shallow_bend_is_not_mistaken_for_a_seam(void **state) {
    (void)state;
    double slope = 1e-3;
    const Vec valley[] = {{-9, 0, 0}, {0, 0, 0}, {9, 9 * slope, 0}};
    carom_world *world = open_world(2);
    add_wall(world, chain_def(valley, 3, false));
    carom_body ball = add_ball(world, 1, xy(-3, 0.5), xy(1, 0));
    run_until(world, 6);
    assert_vec_close(velocity_of(world, ball), polar(1, 2 * atan(slope)), 1e-12);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_on_a_seam_is_one_plain_bounce),
        cmocka_unit_test(the_next_piece_does_not_deflect_a_hit_beside_the_seam),
        cmocka_unit_test(a_ball_skims_over_seams),
        cmocka_unit_test(a_shallow_bend_is_not_mistaken_for_a_seam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
