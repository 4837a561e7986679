// A call that is refused says why, and leaves the world as it was.
#include <stdlib.h>
#include <string.h>

#include "support/state.h"
#include "support/worlds.h"

// A 2D box of side 10 at time 1, with a ball now at (3, 2) and a peg at (7, 7).
typedef struct Fixture {
    carom_world *world;
    carom_body ball;
    carom_wall peg;
    carom_material material;
    Bytes before;
} Fixture;

static Fixture set_up(void) {
    Fixture fixture = {.world = create_world(box_def(2, 10, false))};
    fixture.material = add_material(fixture.world, material_def(0.5, 0));
    fixture.ball = add_ball(fixture.world, 1, xy(2, 2), xy(1, 0));
    fixture.peg = add_wall(fixture.world, peg_def(xy(7, 7), 1));
    run_until(fixture.world, 1);
    fixture.before = take_snapshot(fixture.world);
    return fixture;
}

static void accept_changes(Fixture *fixture) {
    Bytes now = take_snapshot(fixture->world);
    free(fixture->before.data);
    fixture->before.data = now.data;
    fixture->before.size = now.size;
}

static void tear_down(Fixture *fixture) {
    carom_world *untouched = restore_snapshot(fixture->before);
    run_until(untouched, 50);
    run_until(fixture->world, 50);
    assert_same_state(fixture->world, untouched);
    carom_world_destroy(untouched);
    carom_world_destroy(fixture->world);
    free(fixture->before.data);
}

// `field` is how the name of the field at fault starts; "" takes any.
static void check_error(const carom_error *error, carom_status status, carom_status expected,
                        const char *field, int line) {
    if (status != expected || error->status != expected || error->message[0] == '\0' ||
        strncmp(error->field, field, strlen(field)) != 0) {
        print_error("expected \"%s\" in \"%s\", but got \"%s\" in \"%s\": %s\n", carom_status_text(expected),
                    field, carom_status_text(status), error->field, error->message);
        _fail(__FILE__, line);
    }
}

static void check_refusal(const Fixture *fixture, carom_status status, carom_status expected,
                          const char *field, int line) {
    check_error(carom_world_error(fixture->world), status, expected, field, line);
    if (!matches_snapshot(fixture->world, fixture->before)) {
        print_error("the refused call changed the world\n");
        _fail(__FILE__, line);
    }
}

#define assert_refused(fixture, call, status) check_refusal((fixture), (call), (status), "", __LINE__)
#define assert_invalid(fixture, call) assert_refused((fixture), (call), CAROM_INVALID_ARGUMENT)

static void check_bad_world(carom_world_def def, const char *field, int line) {
    carom_world *world = NULL;
    carom_error error = {0};
    check_error(&error, carom_world_create(&def, &world, &error), CAROM_INVALID_ARGUMENT, field, line);
    assert_int_equal(carom_world_create(&def, &world, NULL), CAROM_INVALID_ARGUMENT);
    assert_null(world);
}

static void check_bad_body(const Fixture *fixture, carom_body_def def, const char *field, int line) {
    check_refusal(fixture, carom_body_add(fixture->world, &def, NULL), CAROM_INVALID_ARGUMENT, field, line);
    check_refusal(fixture, carom_body_set(fixture->world, fixture->ball, &def), CAROM_INVALID_ARGUMENT, field,
                  line);
}

static void check_bad_wall(const Fixture *fixture, carom_wall_def def, const char *field, int line) {
    check_refusal(fixture, carom_wall_add(fixture->world, &def, NULL), CAROM_INVALID_ARGUMENT, field, line);
    check_refusal(fixture, carom_wall_set(fixture->world, fixture->peg, &def), CAROM_INVALID_ARGUMENT, field,
                  line);
}

static void check_bad_material(const Fixture *fixture, carom_material_def def, const char *field, int line) {
    check_refusal(fixture, carom_material_add(fixture->world, &def, NULL), CAROM_INVALID_ARGUMENT, field,
                  line);
    check_refusal(fixture, carom_material_set(fixture->world, fixture->material, &def),
                  CAROM_INVALID_ARGUMENT, field, line);
}

static const double UNUSABLE[] = {NAN, INFINITY, -INFINITY, 1e200};

static void *no_memory(void *context, size_t size, size_t alignment) {
    (void)context, (void)size, (void)alignment;
    return NULL;
}

static void bad_worlds_are_refused(void **state) {
    (void)state;
    check_bad_world(open_def(0), "dimensions", __LINE__);
    check_bad_world(open_def(4), "dimensions", __LINE__);
    check_bad_world(box_def(2, 0, false), "box", __LINE__);
    check_bad_world(box_def(2, -1, true), "box", __LINE__);
    for (size_t i = 0; i < COUNT_OF(UNUSABLE); i++) {
        check_bad_world(box_def(3, UNUSABLE[i], false), "box", __LINE__);
        carom_world_def def = open_def(2);
        def.gravity.y = UNUSABLE[i];
        check_bad_world(def, "gravity", __LINE__);
        def = open_def(2);
        def.warmup = UNUSABLE[i];
        check_bad_world(def, "warmup", __LINE__);
    }
    carom_world_def def = open_def(2);
    def.gravity.z = 1;
    check_bad_world(def, "gravity", __LINE__);
    def = open_def(2);
    def.material.restitution.value = 2;
    check_bad_world(def, "", __LINE__);
    def = open_def(2);
    def.allocator.allocate = no_memory;
    check_bad_world(def, "allocator", __LINE__);
}

static void bad_bodies_are_refused(void **state) {
    (void)state;
    Fixture fixture = set_up();
    Vec clear = xy(5, 5);
    for (size_t i = 0; i < COUNT_OF(UNUSABLE); i++) {
        double bad = UNUSABLE[i];
        check_bad_body(&fixture, ball_def(bad, 1, clear, VEC_ZERO), "radius", __LINE__);
        check_bad_body(&fixture, ball_def(0.5, bad, clear, VEC_ZERO), "mass", __LINE__);
        check_bad_body(&fixture, ball_def(0.5, 1, xy(5, bad), VEC_ZERO), "position", __LINE__);
        check_bad_body(&fixture, ball_def(0.5, 1, clear, xy(bad, 0)), "velocity", __LINE__);
        carom_body_def def = ball_def(0.5, 1, clear, VEC_ZERO);
        def.spin.z = bad;
        check_bad_body(&fixture, def, "spin", __LINE__);
        def.spin.z = 0;
        def.angle = bad;
        check_bad_body(&fixture, def, "angle", __LINE__);
        assert_invalid(&fixture, carom_body_push(fixture.world, fixture.ball, xy(bad, 0), VEC_ZERO));
        assert_invalid(&fixture, carom_body_push(fixture.world, fixture.ball, xy(1, 0), xy(0, bad)));
    }
    check_bad_body(&fixture, ball_def(0, 1, clear, VEC_ZERO), "radius", __LINE__);
    check_bad_body(&fixture, ball_def(-1, 1, clear, VEC_ZERO), "radius", __LINE__);
    check_bad_body(&fixture, ball_def(1e-40, 1, clear, VEC_ZERO), "radius", __LINE__);
    check_bad_body(&fixture, ball_def(0.5, -1, clear, VEC_ZERO), "mass", __LINE__);
    check_bad_body(&fixture, ball_def(0.5, 1e-120, clear, VEC_ZERO), "mass", __LINE__);
    tear_down(&fixture);
}

static void components_beyond_the_dimensions_are_refused(void **state) {
    (void)state;
    Fixture fixture = set_up();
    check_bad_body(&fixture, ball_def(0.5, 1, xyz(5, 5, 1), VEC_ZERO), "position", __LINE__);
    check_bad_body(&fixture, ball_def(0.5, 1, xy(5, 5), z_only(1)), "velocity", __LINE__);
    carom_body_def def = ball_def(0.5, 1, xy(5, 5), VEC_ZERO);
    def.spin = x_only(1);
    check_bad_body(&fixture, def, "spin", __LINE__);
    check_bad_wall(&fixture, peg_def(xyz(7, 7, 1), 1), "center", __LINE__);
    assert_invalid(&fixture, carom_body_push(fixture.world, fixture.ball, z_only(1), VEC_ZERO));
    assert_invalid(&fixture, carom_world_set_gravity(fixture.world, z_only(1)));
    tear_down(&fixture);
}

static void bad_walls_are_refused(void **state) {
    (void)state;
    Fixture fixture = set_up();
    for (size_t i = 0; i < COUNT_OF(UNUSABLE); i++) {
        double bad = UNUSABLE[i];
        Vec points[] = {{6, 6, 0}, {7, 6, 0}, {7, bad, 0}};
        check_bad_wall(&fixture, plane_def(xy(bad, 0), xy(0, 1)), "point", __LINE__);
        check_bad_wall(&fixture, segment_def(xy(6, 6), xy(bad, 6), 0), "to", __LINE__);
        check_bad_wall(&fixture, chain_def(points, 3, false), "points", __LINE__);
        check_bad_wall(&fixture, arc_def(xy(7, 7), 1, 0, bad), "to_angle", __LINE__);
        check_bad_wall(&fixture, bowl_def(xy(5, 5), bad), "radius", __LINE__);
        carom_wall_def def = peg_def(xy(7, 7), 1);
        def.velocity.x = bad;
        check_bad_wall(&fixture, def, "velocity", __LINE__);
    }
    Vec points[] = {{6, 6, 0}, {7, 6, 0}, {7, 7, 0}};
    uint32_t triangle[] = {0, 1, 2};
    check_bad_wall(&fixture, plane_def(VEC_ZERO, VEC_ZERO), "normal", __LINE__);
    check_bad_wall(&fixture, segment_def(xy(6, 6), xy(7, 6), -1), "radius", __LINE__);
    check_bad_wall(&fixture, chain_def(points, 1, false), "point", __LINE__);
    check_bad_wall(&fixture, chain_def(NULL, 3, false), "point", __LINE__);
    check_bad_wall(&fixture, arc_def(xy(7, 7), 0, 0, 1), "radius", __LINE__);
    check_bad_wall(&fixture, peg_def(xy(7, 7), -1), "radius", __LINE__);
    check_bad_wall(&fixture, mesh_def(points, 3, triangle, 1), "shape", __LINE__);
    carom_wall_def def = peg_def(xy(7, 7), 1);
    def.oscillate.amplitude = xy(1, 0);
    def.oscillate.period = 0;
    check_bad_wall(&fixture, def, "oscillate", __LINE__);
    def = peg_def(xy(7, 7), 1);
    def.shape = (carom_wall_shape)99;
    check_bad_wall(&fixture, def, "shape", __LINE__);
    tear_down(&fixture);
}

static void assert_wall_does_not_suit(carom_world_def world_def, carom_wall_def def) {
    carom_world *world = create_world(world_def);
    assert_int_equal(carom_wall_add(world, &def, NULL), CAROM_INVALID_ARGUMENT);
    assert_int_equal(carom_world_walls(world, NULL, 0), 0);
    carom_world_destroy(world);
}

static void a_wall_must_suit_its_world(void **state) {
    (void)state;
    Vec points[] = {{6, 6, 0}, {7, 6, 0}, {7, 7, 0}};
    uint32_t past_the_points[] = {0, 1, 3};
    assert_wall_does_not_suit(open_def(3), mesh_def(points, 3, past_the_points, 1));
    assert_wall_does_not_suit(open_def(3), mesh_def(points, 3, NULL, 1));
    assert_wall_does_not_suit(open_def(3), arc_def(VEC_ZERO, 1, 0, 1));
    assert_wall_does_not_suit(open_def(1), segment_def(VEC_ZERO, x_only(1), 0));
    assert_wall_does_not_suit(box_def(2, 10, true), plane_def(xy(1, 1), xy(0, 1)));
    assert_wall_does_not_suit(box_def(2, 10, true), bowl_def(xy(5, 5), 6));
}

static void check_bad_restitution(const Fixture *fixture, carom_restitution law, int line) {
    carom_material_def def = carom_default_material_def();
    def.restitution = law;
    check_bad_material(fixture, def, "restitution", line);
}

static void bad_materials_are_refused(void **state) {
    (void)state;
    static const double bad_values[] = {-0.1, NAN, INFINITY};
    Fixture fixture = set_up();
    for (size_t i = 0; i < COUNT_OF(bad_values); i++) {
        double bad = bad_values[i];
        check_bad_material(&fixture, material_def(bad, 0), "restitution", __LINE__);
        check_bad_material(&fixture, material_def(1, bad), "friction", __LINE__);
        carom_material_def def = material_def(1, 0);
        def.density = bad;
        check_bad_material(&fixture, def, "density", __LINE__);
        def = material_def(1, 0);
        def.tangential_restitution = bad;
        check_bad_material(&fixture, def, "tangential_restitution", __LINE__);
        def = material_def(1, 0);
        def.friction = (carom_friction){.model = CAROM_FRICTION_EXPONENTIAL, .extra = 1, .decay = bad};
        check_bad_material(&fixture, def, "friction", __LINE__);
        assert_invalid(&fixture, carom_material_set_pair(fixture.world, fixture.material, fixture.material,
                                                         &def, CAROM_PAIR_FRICTION));
    }
    static const double rising[] = {0.25, 1.5};
    static const double falling[] = {0.5, 0.25};
    const carom_restitution laws[] = {
        {.value = 1.01},
        {.model = (carom_restitution_model)99},
        {.model = CAROM_RESTITUTION_PLASTIC, .yield_speed = -1},
        {.model = CAROM_RESTITUTION_VISCOELASTIC, .value = 0.9, .speed = 0},
        {.model = CAROM_RESTITUTION_RAMP, .speeds = falling, .values = falling, .point_count = 2},
        {.model = CAROM_RESTITUTION_RAMP, .speeds = rising, .values = rising, .point_count = 2},
        {.model = CAROM_RESTITUTION_RAMP, .speeds = rising, .values = falling, .point_count = 0},
        {.model = CAROM_RESTITUTION_RAMP, .speeds = rising, .point_count = 2},
    };
    for (size_t i = 0; i < COUNT_OF(laws); i++) {
        check_bad_restitution(&fixture, laws[i], __LINE__);
    }
    tear_down(&fixture);
}

static void bad_times_and_settings_are_refused(void **state) {
    (void)state;
    Fixture fixture = set_up();
    carom_world *world = fixture.world;
    for (size_t i = 0; i < COUNT_OF(UNUSABLE); i++) {
        assert_invalid(&fixture, carom_world_advance(world, UNUSABLE[i]));
        assert_invalid(&fixture, carom_world_advance_to(world, UNUSABLE[i], NULL));
        assert_invalid(&fixture, carom_world_set_warmup(world, UNUSABLE[i]));
        assert_invalid(&fixture, carom_world_set_gravity(world, xy(0, UNUSABLE[i])));
    }
    assert_invalid(&fixture, carom_world_advance(world, -0.5));
    assert_invalid(&fixture, carom_world_advance_to(world, 0.5, NULL));
    assert_invalid(&fixture, carom_world_set_warmup(world, 0.5));
    assert_invalid(&fixture, carom_world_set_simd(world, "abacus"));
    tear_down(&fixture);
}

static void missing_pointers_and_short_arrays_are_refused(void **state) {
    (void)state;
    Fixture fixture = set_up();
    carom_world *world = fixture.world;
    assert_invalid(&fixture, carom_body_add(world, NULL, NULL));
    assert_invalid(&fixture, carom_body_set(world, fixture.ball, NULL));
    assert_invalid(&fixture, carom_wall_add(world, NULL, NULL));
    assert_invalid(&fixture, carom_wall_set(world, fixture.peg, NULL));
    assert_invalid(&fixture, carom_material_add(world, NULL, NULL));
    assert_invalid(&fixture, carom_material_set(world, fixture.material, NULL));
    assert_invalid(&fixture, carom_material_set_pair(world, fixture.material, fixture.material, NULL,
                                                     CAROM_PAIR_FRICTION));
    assert_invalid(&fixture, carom_world_max_overlap(world, NULL));
    assert_int_equal(carom_body_get(world, fixture.ball, NULL), CAROM_INVALID_ARGUMENT);
    assert_int_equal(carom_wall_get(world, fixture.peg, NULL), CAROM_INVALID_ARGUMENT);
    assert_int_equal(carom_material_get(world, fixture.material, NULL), CAROM_INVALID_ARGUMENT);
    assert_int_equal(carom_world_read_bodies(world, NULL, 1), CAROM_INVALID_ARGUMENT);

    double mass = -1;
    assert_int_equal(carom_world_read_bodies(world, &(carom_body_arrays){.masses = &mass}, 0),
                     CAROM_INVALID_ARGUMENT);
    assert_close(mass, -1, 0);

    carom_world_def def = open_def(2);
    assert_int_equal(carom_world_create(NULL, &world, NULL), CAROM_INVALID_ARGUMENT);
    assert_int_equal(carom_world_create(&def, NULL, NULL), CAROM_INVALID_ARGUMENT);
    assert_int_equal(carom_world_advance(NULL, 1), CAROM_INVALID_ARGUMENT);
    carom_world_destroy(NULL);
    tear_down(&fixture);
}

static void check_wall_meets_ball(const Fixture *fixture, carom_wall_def def) {
    assert_refused(fixture, carom_wall_add(fixture->world, &def, NULL), CAROM_OVERLAP);
    assert_refused(fixture, carom_wall_set(fixture->world, fixture->peg, &def), CAROM_OVERLAP);
    assert_true(same_handle(carom_world_error(fixture->world)->body, fixture->ball));
}

static void an_overlap_is_refused_and_names_what_is_in_the_way(void **state) {
    (void)state;
    Fixture fixture = set_up();
    carom_world *world = fixture.world;
    carom_body_def def = ball_def(0.5, 1, xy(4 - 1e-7, 2), VEC_ZERO);
    assert_refused(&fixture, carom_body_add(world, &def, NULL), CAROM_OVERLAP);
    assert_true(same_handle(carom_world_error(world)->body, fixture.ball));

    def.position = xy(7, 7);
    assert_refused(&fixture, carom_body_set(world, fixture.ball, &def), CAROM_OVERLAP);
    assert_true(same_handle(carom_world_error(world)->wall, fixture.peg));

    const Vec outside[] = {{0.49, 5, 0}, {5, 9.51, 0}, {-20, 5, 0}};
    for (size_t i = 0; i < COUNT_OF(outside); i++) {
        def.position = outside[i];
        assert_refused(&fixture, carom_body_add(world, &def, NULL), CAROM_OVERLAP);
    }
    check_wall_meets_ball(&fixture, segment_def(xy(3.4, 0), xy(3.4, 5), 0));
    check_wall_meets_ball(&fixture, plane_def(xy(0, 8), xy(0, 1)));
    check_wall_meets_ball(&fixture, peg_def(xy(3, 2), 0.1));
    check_wall_meets_ball(&fixture, bowl_def(xy(8, 8), 1));
    check_wall_meets_ball(&fixture, arc_def(xy(3, 0), 2, 0, PI));
    tear_down(&fixture);
}

static void touching_is_not_an_overlap_but_is_measured(void **state) {
    (void)state;
    carom_world *world = create_world(box_def(2, 10, false));
    add_ball(world, 1, xy(2, 2), VEC_ZERO);
    assert_close(deepest_overlap(world), 0, 0);
    add_ball(world, 1, xy(3 - 1e-10, 2), VEC_ZERO);
    assert_close(deepest_overlap(world), 1e-10, 1e-15);
    add_ball(world, 1, xy(6, 0.5 - 2e-10), VEC_ZERO);
    assert_close(deepest_overlap(world), 2e-10, 1e-15);
    add_wall(world, peg_def(xy(2, 3.5 - 3e-10), 1));
    assert_close(deepest_overlap(world), 3e-10, 1e-15);
    carom_world_destroy(world);
}

static void check_stale_body(const Fixture *fixture, carom_body body) {
    carom_body_def def = ball_def(0.5, 1, xy(5, 5), VEC_ZERO);
    assert_int_equal(carom_body_get(fixture->world, body, &def), CAROM_STALE_HANDLE);
    assert_refused(fixture, carom_body_set(fixture->world, body, &def), CAROM_STALE_HANDLE);
    assert_refused(fixture, carom_body_push(fixture->world, body, xy(1, 0), VEC_ZERO), CAROM_STALE_HANDLE);
    assert_refused(fixture, carom_body_remove(fixture->world, body), CAROM_STALE_HANDLE);
}

static void check_stale_wall(const Fixture *fixture, carom_wall wall) {
    carom_wall_def def = peg_def(xy(5, 5), 1);
    assert_int_equal(carom_wall_get(fixture->world, wall, &def), CAROM_STALE_HANDLE);
    assert_refused(fixture, carom_wall_set(fixture->world, wall, &def), CAROM_STALE_HANDLE);
    assert_refused(fixture, carom_wall_remove(fixture->world, wall), CAROM_STALE_HANDLE);
}

static void check_stale_material(const Fixture *fixture, carom_material material) {
    carom_world *world = fixture->world;
    carom_material_def def = material_def(1, 0);
    assert_int_equal(carom_material_get(world, material, &def), CAROM_STALE_HANDLE);
    assert_refused(fixture, carom_material_set(world, material, &def), CAROM_STALE_HANDLE);
    assert_refused(fixture, carom_material_remove(world, material), CAROM_STALE_HANDLE);
    assert_refused(fixture, carom_world_set_box_material(world, material), CAROM_STALE_HANDLE);
    assert_refused(
        fixture,
        carom_material_set_pair(world, carom_world_material(world), material, &def, CAROM_PAIR_FRICTION),
        CAROM_STALE_HANDLE);
    carom_body_def ball = ball_def(0.5, 1, xy(5, 5), VEC_ZERO);
    carom_wall_def peg = peg_def(xy(5, 5), 1);
    ball.material = peg.material = material;
    assert_refused(fixture, carom_body_add(world, &ball, NULL), CAROM_STALE_HANDLE);
    assert_refused(fixture, carom_wall_add(world, &peg, NULL), CAROM_STALE_HANDLE);
}

static void a_handle_stays_stale_when_its_index_is_reused(void **state) {
    (void)state;
    Fixture fixture = set_up();
    assert_done(fixture.world, carom_body_remove(fixture.world, fixture.ball));
    assert_done(fixture.world, carom_wall_remove(fixture.world, fixture.peg));
    assert_done(fixture.world, carom_material_remove(fixture.world, fixture.material));
    for (int reused = 0; reused <= 1; reused++) {
        if (reused) {
            assert_int_equal(add_ball(fixture.world, 1, xy(2, 2), xy(1, 2)).index, fixture.ball.index);
            assert_int_equal(add_wall(fixture.world, peg_def(xy(8, 8), 1)).index, fixture.peg.index);
            assert_int_equal(add_material(fixture.world, material_def(1, 0)).index, fixture.material.index);
        }
        accept_changes(&fixture);
        check_stale_body(&fixture, fixture.ball);
        check_stale_wall(&fixture, fixture.peg);
        check_stale_material(&fixture, fixture.material);
    }
    tear_down(&fixture);
}

static void a_handle_that_was_never_given_out_is_stale(void **state) {
    (void)state;
    Fixture fixture = set_up();
    check_stale_body(&fixture, (carom_body){0, 0});
    check_stale_wall(&fixture, (carom_wall){0, 0});
    static const uint32_t indices[] = {1, 3, UINT32_MAX};
    for (size_t i = 0; i < COUNT_OF(indices); i++) {
        check_stale_body(&fixture, (carom_body){indices[i], 77});
        check_stale_wall(&fixture, (carom_wall){indices[i], 77});
        check_stale_material(&fixture, (carom_material){indices[i], 77});
    }
    tear_down(&fixture);
}

static void a_material_in_use_cannot_be_removed(void **state) {
    (void)state;
    Fixture fixture = set_up();
    carom_world *world = fixture.world;
    assert_invalid(&fixture, carom_material_remove(world, carom_world_material(world)));
    carom_body_def ball_of_it = ball_def(0.5, 1, xy(5, 5), VEC_ZERO);
    carom_wall_def peg_of_it = peg_def(xy(5, 5), 1);
    ball_of_it.material = peg_of_it.material = fixture.material;

    carom_body ball = add_body(world, ball_of_it);
    accept_changes(&fixture);
    assert_invalid(&fixture, carom_material_remove(world, fixture.material));
    assert_done(world, carom_body_remove(world, ball));

    carom_wall peg = add_wall(world, peg_of_it);
    accept_changes(&fixture);
    assert_invalid(&fixture, carom_material_remove(world, fixture.material));
    assert_done(world, carom_wall_remove(world, peg));

    assert_done(world, carom_world_set_box_material(world, fixture.material));
    accept_changes(&fixture);
    assert_invalid(&fixture, carom_material_remove(world, fixture.material));
    assert_done(world, carom_world_set_box_material(world, (carom_material){0}));

    assert_done(world, carom_material_remove(world, fixture.material));
    accept_changes(&fixture);
    tear_down(&fixture);
}

static void each_status_has_words_of_its_own(void **state) {
    (void)state;
    for (int a = CAROM_OK; a <= CAROM_STALLED; a++) {
        for (int b = CAROM_OK; b < a; b++) {
            assert_string_not_equal(carom_status_text((carom_status)a), carom_status_text((carom_status)b));
        }
    }
    assert_non_null(carom_status_text((carom_status)99));
    assert_string_equal(carom_version(), CAROM_VERSION);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_worlds_are_refused),
        cmocka_unit_test(bad_bodies_are_refused),
        cmocka_unit_test(components_beyond_the_dimensions_are_refused),
        cmocka_unit_test(bad_walls_are_refused),
        cmocka_unit_test(a_wall_must_suit_its_world),
        cmocka_unit_test(bad_materials_are_refused),
        cmocka_unit_test(bad_times_and_settings_are_refused),
        cmocka_unit_test(missing_pointers_and_short_arrays_are_refused),
        cmocka_unit_test(an_overlap_is_refused_and_names_what_is_in_the_way),
        cmocka_unit_test(touching_is_not_an_overlap_but_is_measured),
        cmocka_unit_test(a_handle_stays_stale_when_its_index_is_reused),
        cmocka_unit_test(a_handle_that_was_never_given_out_is_stale),
        cmocka_unit_test(a_material_in_use_cannot_be_removed),
        cmocka_unit_test(each_status_has_words_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
