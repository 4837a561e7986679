#include "scene/loading.h"

static void set(Tree *tree, const char *assignment) {
    SceneError error;
    if (!cr_scene_override(tree, assignment, &error)) {
        fail_msg("%s: %s", assignment, error.cause);
    }
}

static void overrides_reach_the_world(void **state) {
    (void)state;
    Tree *tree =
        parse_scene("{'box': {'min': [0, 0], 'max': [9, 9]}, 'fill': [{'count': 3, 'radius': 0.5}]}");
    set(tree, "fill.0.count=7");
    set(tree, "fill[0].radius=0.25");
    set(tree, "gravity=[1, -2]");
    set(tree, "gravity.0=3");
    set(tree, "material.restitution=0.5");
    carom_world *world = build_scene(tree);
    assert_int_equal(carom_world_body_count(world), 7);
    assert_close(body_at(world, 6).radius, 0.25, 0);
    assert_vec_close(carom_world_get(world).gravity, ((Vec){3, -2, 0}), 0);
    assert_close(carom_world_get(world).material.restitution.value, 0.5, 0);
    carom_world_destroy(world);
    cr_tree_free(tree);
}

static void a_value_that_is_not_json_is_text(void **state) {
    (void)state;
    Tree *tree = parse_scene("{}");
    set(tree, "title=e = 1");
    assert_string_equal(cr_tree_string(cr_tree_member(tree, "title")), "e = 1");
    cr_tree_free(tree);
}

static void the_index_after_the_last_appends(void **state) {
    (void)state;
    Tree *tree = parse_scene("{}");
    set(tree, "bodies.0={\"radius\": 1, \"position\": [0, 0]}");
    set(tree, "bodies.1.radius=2");
    set(tree, "bodies.1.position=[5, 0]");
    carom_world *world = build_scene(tree);
    assert_close(body_at(world, 1).radius, 2, 0);
    carom_world_destroy(world);
    cr_tree_free(tree);
}

static void a_faulty_override_is_explained_and_changes_nothing(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"seed", "KEY=VALUE"},
        {"=1", "empty part"},
        {"box..min=1", "empty part"},
        {"fill.5.count=1", "list of 1"},
        {"fill.count=1", "has no item \"count\""},
        {"walls.3.shape=ball", "list of 0"},
        {"seed.low=1", "not an object"},
        {"title=\xFF", "UTF-8"},
        {"gravity=[0, -9.81", "not valid JSON"},
    };
    Tree *tree = parse_scene("{'seed': 1, 'fill': [{}]}");
    for (size_t i = 0; i < COUNT(cases); i++) {
        SceneError error;
        assert_false(cr_scene_override(tree, cases[i][0], &error));
        assert_string_equal(error.file, "--set");
        assert_contains(error.cause, cases[i][1]);
        assert_int_equal(cr_tree_size(tree), 2);
    }
    cr_tree_free(tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overrides_reach_the_world),
        cmocka_unit_test(a_value_that_is_not_json_is_text),
        cmocka_unit_test(the_index_after_the_last_appends),
        cmocka_unit_test(a_faulty_override_is_explained_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
