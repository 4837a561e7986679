// The keys of worlds that settle: shapes, drives, sticking, sleep and separation.
#include "base/portable_math.h"
#include "scene/loading.h"

#define BOX "'box': {'min': [0, 0], 'max': [20, 20]}"
#define BODY(keys) "{'bodies': [{'position': [0, 0], " keys "}]}"
#define FILL(keys) "{" BOX ", 'fill': [{" keys "}]}"
#define TRIANGLE "'shape': 'polygon', 'points': [[0, 0], [0, 0.6], [0.9, 0]]"

static double overlap_of(carom_world *world) {
    double overlap = NAN;
    assert_ok(carom_world_max_overlap(world, &overlap));
    return overlap;
}

static carom_material_def material_of(const carom_world *world, size_t body) {
    carom_material_def def;
    assert_ok(carom_material_get(world, body_at(world, body).material, &def));
    return def;
}

static void every_shape_is_read_and_weighed(void **state) {
    (void)state;
    carom_world *world =
        load_scene("{'bodies': [{'shape': 'box', 'size': [2, 3], 'position': [0, 0], 'angle': 0.5},"
                   " {'shape': 'capsule', 'length': 3, 'radius': 0.5, 'position': [9, 0]},"
                   " {" TRIANGLE ", 'position': [0, 9]}]}");
    carom_body_def box = body_at(world, 0), capsule = body_at(world, 1), triangle = body_at(world, 2);
    assert_true(box.shape == CAROM_BODY_BOX && box.size.x == 2 && box.size.y == 3 && box.angle == 0.5);
    assert_close(box.mass, 6, 1e-14);
    assert_true(capsule.shape == CAROM_BODY_CAPSULE && capsule.length == 3 && capsule.radius == 0.5);
    assert_close(capsule.mass, 3 + PI / 4, 1e-14);
    assert_true(triangle.shape == CAROM_BODY_POLYGON && triangle.point_count == 3);
    assert_close(triangle.mass, 0.27, 1e-14);
    carom_world_destroy(world);
}

static void a_faulty_shape_is_refused_at_its_key(void **state) {
    (void)state;
    assert_refused(BODY("'shape': 'box'"), "bodies[0].size", "required");
    assert_refused(BODY("'shape': 'box', 'size': 1"), "bodies[0].size", "[width, height]");
    assert_refused(BODY("'shape': 'box', 'size': [1, 0]"), "bodies[0].size[1]", "positive");
    assert_refused(BODY("'shape': 'box', 'size': [1, 1], 'radius': 1"), "bodies[0].radius", "unknown key");
    assert_refused(BODY("'shape': 'capsule', 'length': 1"), "bodies[0].radius", "required");
    assert_refused(BODY("'shape': 'polygn'"), "bodies[0].shape", "did you mean \"polygon\"");
    assert_refused("{'dimensions': 3, 'bodies': [{'shape': 'box'}]}", "bodies[0].shape", "needs a 2D scene");
    assert_refused(FILL("'count': 1, 'shape': 'polygon', 'points': [[0, 0], [4, 0], [1, 1], [0, 4]]"),
                   "fill[0].points", "convex");
    assert_refused(FILL("'count': 1, 'shape': 'box', 'size': [21, 1]"), "fill[0].size", "does not fit");
    assert_refused(FILL("'count': 300, 'shape': 'box', 'size': [1, 1]"), "fill[0].count",
                   "circles round them");
    assert_refused(FILL("'count': 1, 'radius': 1, 'angle': 'any'"), "fill[0].angle", "\"random\"");
    assert_refused(BODY("'radius': 1, 'angle': 'random'"), "bodies[0].angle", "a number");
}

static void drives_and_settings_reach_the_world(void **state) {
    (void)state;
    carom_world *world =
        load_scene("{'sleep': false, 'tick': 0.01, 'bodies': [{'radius': 1, 'position': [0, 0],"
                   " 'damping': 2, 'spin_damping': 3, 'force': [4, 5], 'torque': 6}]}");
    assert_false(carom_world_get(world).sleep);
    assert_close(carom_world_get(world).tick, 0.01, 0);
    carom_body_def body = body_at(world, 0);
    assert_true(body.damping == 2 && body.spin_damping == 3);
    assert_vec_close(body.force, ((Vec){4, 5, 0}), 0);
    assert_vec_close(body.torque, ((Vec){0, 0, 6}), 0);
    carom_world_destroy(world);
    assert_refused(BODY("'radius': 1, 'damping': -1"), "bodies[0].damping", "from 0");
    assert_refused("{'tick': 0}", "tick", "positive");
}

static void materials_that_differ_only_at_rest_stay_apart(void **state) {
    (void)state;
    carom_world *world =
        load_scene("{'material': 'clay', 'bodies': [{'radius': 1, 'position': [0, 0], 'material': {}},"
                   " {'radius': 1, 'position': [3, 0], 'material': {'sticky': false}},"
                   " {'radius': 1, 'position': [6, 0], 'material': {'rolling_friction': 0.5}},"
                   " {'radius': 1, 'position': [9, 0], 'material': 'steel'}]}");
    assert_true(material_of(world, 0).sticky);
    assert_false(material_of(world, 1).sticky);
    assert_close(material_of(world, 2).rolling_friction, 0.5, 0);
    assert_false(material_of(world, 3).sticky);
    carom_world_destroy(world);
}

static void a_pair_can_stick_and_resist_rolling(void **state) {
    (void)state;
    carom_world *world = load_scene(
        "{'dimensions': 1, 'material': 'steel', 'pairs': [{'between': ['steel', 'steel'], 'sticky': true}],"
        " 'bodies': [{'radius': 1, 'position': [0], 'velocity': [2]}, {'radius': 1, 'position': [3]}]}");
    assert_ok(carom_world_advance(world, 1));
    assert_close(body_at(world, 1).velocity.x, 1, 1e-14);
    carom_world_destroy(world);

    // A rolling disk slows at 2/3 of the coefficient times gravity.
    world =
        load_scene("{'gravity': [0, -10], 'material': 'steel',"
                   " 'pairs': [{'between': ['steel', 'wood'], 'rolling_friction': 0.03}],"
                   " 'walls': [{'shape': 'plane', 'point': [0, 0], 'normal': [0, 1], 'material': 'wood'}],"
                   " 'bodies': [{'radius': 1, 'position': [0, 1], 'velocity': [1, 0], 'spin': -1}]}");
    assert_ok(carom_world_advance(world, 2));
    assert_close(body_at(world, 0).velocity.x, 0.6, 0.02);
    carom_world_destroy(world);
}

static void listed_bodies_are_separated_and_fills_keep_clear(void **state) {
    (void)state;
    carom_world *world =
        load_scene("{" BOX ", 'overlaps': 'separate', 'bodies': ["
                   "{'radius': 4, 'position': [6, 10]}, {'radius': 4, 'position': [13.9, 10]}],"
                   " 'fill': [{'count': 40, 'radius': 0.5}]}");
    assert_close(overlap_of(world), 0, 1e-8);
    assert_close(vec_length(vec_sub(body_at(world, 0).position, (Vec){5.95, 10, 0})), 0, 0.05);
    assert_close(carom_world_ledger(world).energy.kinetic, 0, 0);
    carom_world_destroy(world);
    assert_refused("{'dimensions': 1, 'box': {'min': [0], 'max': [3]}, 'overlaps': 'separate', 'bodies': ["
                   "{'radius': 1, 'position': [1]}, {'radius': 1, 'position': [2]}]}",
                   "overlaps", "");
}

static void a_fill_of_mixed_shapes_has_its_temperature_and_no_overlap(void **state) {
    (void)state;
    carom_world *world = load_scene(
        FILL("'count': 60, 'shape': 'box', 'size': [1, 0.5], 'angle': 'random', 'temperature': 2},"
             "{'count': 60, 'shape': 'capsule', 'length': 0.7, 'radius': [0.1, 0.3], 'temperature': 2},"
             "{'count': 60, " TRIANGLE ", 'angle': 1, 'damping': 3, 'material': 'clay', 'temperature': 2"));
    assert_close(overlap_of(world), 0, 0);
    carom_ledger ledger = carom_world_ledger(world);
    assert_close(ledger.energy.kinetic, 180 * 2, 1e-11);
    assert_close(vec_length(ledger.momentum.current), 0, 1e-11);
    Vec mean_heading = VEC_ZERO;
    double least = INFINITY, greatest = 0;
    for (size_t i = 0; i < 60; i++) {
        double angle = body_at(world, i).angle;
        mean_heading = vec_add_scaled(mean_heading, (Vec){cos(angle), sin(angle), 0}, 1.0 / 60);
        least = lesser(least, body_at(world, 60 + i).radius);
        greatest = greater(greatest, body_at(world, 60 + i).radius);
        assert_true(body_at(world, 120 + i).angle == 1 && body_at(world, 120 + i).damping == 3);
    }
    assert_close(vec_length(mean_heading), 0, 0.4);
    assert_close(least, 0.11, 0.01);
    assert_close(greatest, 0.29, 0.01);
    assert_true(material_of(world, 179).sticky);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_is_read_and_weighed),
        cmocka_unit_test(a_faulty_shape_is_refused_at_its_key),
        cmocka_unit_test(drives_and_settings_reach_the_world),
        cmocka_unit_test(materials_that_differ_only_at_rest_stay_apart),
        cmocka_unit_test(a_pair_can_stick_and_resist_rolling),
        cmocka_unit_test(listed_bodies_are_separated_and_fills_keep_clear),
        cmocka_unit_test(a_fill_of_mixed_shapes_has_its_temperature_and_no_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
