// The allocator hook, and running out of memory at every allocation in turn.
#include <stdlib.h>

#include "support/gases.h"
#include "support/random_world.h"
#include "support/shapes.h"
#include "support/state.h"
#include "world/sample_world.h"

enum {
    MAX_BLOCKS = 4096
};

typedef struct Block {
    void *memory;
    size_t size;
} Block;

typedef struct Heap {
    Block blocks[MAX_BLOCKS];
    size_t block_count;
    size_t requests;
    size_t fail_from, fail_to; // requests in this range are refused; they count from 1
} Heap;

static void *heap_allocate(void *context, size_t size, size_t alignment) {
    Heap *heap = context;
    heap->requests++;
    if (heap->requests >= heap->fail_from && heap->requests <= heap->fail_to) {
        return NULL;
    }
    void *memory = NULL;
    assert_true(heap->block_count < MAX_BLOCKS);
    assert_int_equal(posix_memalign(&memory, alignment, size), 0);
    heap->blocks[heap->block_count++] = (Block){memory, size};
    return memory;
}

static void heap_release(void *context, void *memory, size_t size) {
    Heap *heap = context;
    for (size_t i = 0; i < heap->block_count; i++) {
        if (heap->blocks[i].memory == memory) {
            assert_int_equal(size, heap->blocks[i].size);
            heap->blocks[i] = heap->blocks[--heap->block_count];
            free(memory);
            return;
        }
    }
    fail_msg("a block was released that the hook never gave out");
}

static carom_allocator allocator_on(Heap *heap) {
    return (carom_allocator){heap_allocate, heap_release, heap};
}

// Makes a call that changes the world. If it runs out of memory it must change nothing, and is tried again
// with the shortage over.
#define ATTEMPT(heap, world, call)                                                                           \
    do {                                                                                                     \
        Bytes before = take_snapshot(world);                                                                 \
        carom_status status = (call);                                                                        \
        if (status == CAROM_OUT_OF_MEMORY) {                                                                 \
            assert_int_equal(carom_world_error(world)->status, CAROM_OUT_OF_MEMORY);                         \
            assert_true(matches_snapshot(world, before));                                                    \
            (heap)->fail_to = 0;                                                                             \
            status = (call);                                                                                 \
        }                                                                                                    \
        free(before.data);                                                                                   \
        assert_done(world, status);                                                                          \
    } while (0)

static void attempt_advance(Heap *heap, carom_world *world, double time) {
    if (carom_world_advance_to(world, time, NULL) == CAROM_OUT_OF_MEMORY) {
        assert_books_balance(world, 1e-12);
        heap->fail_to = 0;
    }
    run_until(world, time);
}

static carom_material_def ramp_def(size_t point_count) {
    static const double speeds[] = {1, 2, 4};
    static const double values[] = {1, 0.95, 0.9};
    carom_material_def def = material_def(1, 0.2);
    def.restitution = (carom_restitution){
        .model = CAROM_RESTITUTION_RAMP, .speeds = speeds, .values = values, .point_count = point_count};
    return def;
}

static carom_world *attempt_creation(Heap *heap) {
    carom_world_def def = box_def(2, 30, false);
    def.box.periodic[0] = true;
    def.material = ramp_def(2);
    def.allocator = allocator_on(heap);
    carom_world *world = NULL;
    carom_error error;
    carom_status status = carom_world_create(&def, &world, &error);
    if (status == CAROM_OK) {
        return world;
    }
    assert_true(status == CAROM_OUT_OF_MEMORY && error.status == status && heap->block_count == 0);
    heap->fail_to = 0;
    return create_world(def);
}

static void attempt_bodies(Heap *heap, carom_world *world, carom_material material) {
    for (int i = 0; i < 40; i++) {
        // The first row is a cradle.
        div_t place = div(i, 10);
        carom_body_def def = ball_def(0.5, 1, xy(1 + place.rem * (i < 10 ? 1 : 2.5), 2 + 3 * place.quot),
                                      i == 0 ? xy(3, 0) : polar(i < 10 ? 0 : 2, i));
        def.name = i % 8 == 7 ? "named" : NULL;
        def.material = i >= 30 ? material : def.material;
        def.spin.z = i >= 20;
        ATTEMPT(heap, world, carom_body_add(world, &def, NULL));
    }
}

// Uses every call that can allocate.
static carom_world *eventful_life(Heap *heap) {
    static const Vec points[] = {{3, 20, 0}, {9, 22, 0}, {15, 20, 0}, {21, 22, 0}};
    carom_world *world = attempt_creation(heap);
    carom_material_def ramp = ramp_def(3);
    carom_material material = {0};
    ATTEMPT(heap, world, carom_material_add(world, &ramp, &material));
    ATTEMPT(
        heap, world,
        carom_material_set_pair(world, material, carom_world_material(world), &ramp, CAROM_PAIR_RESTITUTION));
    ATTEMPT(heap, world, carom_world_set_notes(world, "notes"));
    carom_wall_def wall_def = chain_def(points, 3, false);
    carom_wall wall = {0};
    ATTEMPT(heap, world, carom_wall_add(world, &wall_def, &wall));
    carom_body_def big = ball_def(2, 9, xy(15, 26), VEC_ZERO);
    carom_body body = {0};
    ATTEMPT(heap, world, carom_body_add(world, &big, &body));
    ATTEMPT(heap, world, carom_body_push(world, body, xy(1, 0), xy(0, 1)));
    attempt_bodies(heap, world, material);
    attempt_advance(heap, world, 1);

    wall_def = chain_def(points, 4, true);
    wall_def.oscillate = (carom_oscillation){{0, 0.2, 0}, 3, 0};
    ATTEMPT(heap, world, carom_wall_set(world, wall, &wall_def));
    big.name = "big";
    big.radius = 3;
    ATTEMPT(heap, world, carom_body_set(world, body, &big));
    ramp = ramp_def(1);
    ATTEMPT(heap, world, carom_material_set(world, material, &ramp));
    attempt_advance(heap, world, 8);

    double overlap;
    ATTEMPT(heap, world, carom_world_max_overlap(world, &overlap));
    ATTEMPT(heap, world, carom_world_set_gravity(world, xy(0.1, 0)));
    ATTEMPT(heap, world, carom_world_set_impact_capacity(world, 50));
    ATTEMPT(heap, world, carom_body_remove(world, body));
    ATTEMPT(heap, world, carom_wall_remove(world, wall));
    attempt_advance(heap, world, 16);
    return world;
}

static void attempt_settlers(Heap *heap, carom_world *world, carom_material gum, carom_body bodies[9]) {
    static const Vec corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    bool flat = carom_world_get(world).dimensions == 2;
    for (int i = 0; i < 9; i++) {
        Vec position = xyz(1 + 0.9 * (i % 3) + (i >= 6 ? 3 : 0), 0.6 + 0.45 * i, flat ? 0 : 4 + 0.01 * i);
        const carom_body_def shapes[] = {
            ball_def(0.5, 1, position, VEC_ZERO), block_def(xy(1, 0.6), 1, position, VEC_ZERO),
            capsule_def(0.6, 0.3, 1, position, VEC_ZERO), polygon_def(corners, 3, 1, position, VEC_ZERO)};
        carom_body_def def = shapes[flat ? i % 4 : 0];
        def.material = i >= 6 ? gum : def.material;
        def.velocity.x = i >= 6 ? 2 * (7 - i) : 0;
        def.damping = i == 2 ? 0.5 : 0;
        ATTEMPT(heap, world, carom_body_add(world, &def, &bodies[i]));
    }
}

// Bodies are separated, rest, sleep, wake, stick together and to the floor, and are torn off again.
static carom_world *settling_life(Heap *heap, int dimensions) {
    carom_world_def def = box_def(dimensions, 8, false);
    def.gravity = xy(0, -5);
    def.material = material_def(0.2, 0.6);
    def.material.rolling_friction = 0.2;
    def.overlaps = CAROM_OVERLAPS_SEPARATE;
    def.allocator = allocator_on(heap);
    carom_world *world = NULL;
    if (carom_world_create(&def, &world, NULL) != CAROM_OK) {
        heap->fail_to = 0;
        world = create_world(def);
    }
    def.material.sticky = true;
    carom_material gum = {0};
    ATTEMPT(heap, world, carom_material_add(world, &def.material, &gum));
    carom_body bodies[9];
    attempt_settlers(heap, world, gum, bodies);
    ATTEMPT(heap, world, carom_world_separate(world));
    attempt_advance(heap, world, 4);
    ATTEMPT(heap, world, carom_body_set_force(world, bodies[1], xy(1, 0), z_only(1)));
    ATTEMPT(heap, world, carom_body_push(world, bodies[0], xy(1, 2), VEC_ZERO));
    ATTEMPT(heap, world, carom_body_remove(world, bodies[6]));
    carom_body_def torn = body_now(world, bodies[7]);
    torn.position.y = 6;
    ATTEMPT(heap, world, carom_body_set(world, bodies[7], &torn));
    ATTEMPT(heap, world, carom_world_set_sleep(world, false));
    attempt_advance(heap, world, 4.5);
    assert_true(carom_world_ledger(world).ticks > 0 &&
                carom_world_ledger(world).energy.dissipated.sticking > 0);
    return world;
}

static carom_world *settling_shapes(Heap *heap) {
    return settling_life(heap, 2);
}

static carom_world *settling_spheres(Heap *heap) {
    return settling_life(heap, 3);
}

static void check_every_shortage(carom_world *(*life)(Heap *heap)) {
    static Heap plenty;
    static Heap heap;
    plenty = (Heap){0};
    carom_world *expected = life(&plenty);
    assert_true(plenty.requests > 20 && impact_count(expected) > 10);
    for (size_t first = 1; first <= plenty.requests; first++) {
        for (int lasting = 0; lasting <= 1; lasting++) {
            heap = (Heap){.fail_from = first, .fail_to = lasting ? SIZE_MAX : first};
            carom_world *world = life(&heap);
            assert_same_state(world, expected);
            carom_world_destroy(world);
            assert_int_equal(heap.block_count, 0);
        }
    }
    carom_world_destroy(expected);
    assert_int_equal(plenty.block_count, 0);
}

static void a_shortage_at_any_allocation_is_survived_and_changes_no_result(void **state) {
    (void)state;
    check_every_shortage(eventful_life);
}

static void so_is_one_while_shapes_rest_and_stick(void **state) {
    (void)state;
    check_every_shortage(settling_shapes);
}

static void so_is_one_while_spheres_rest_and_stick(void **state) {
    (void)state;
    check_every_shortage(settling_spheres);
}

static void check_restore_under_shortage(carom_world *original) {
    static Heap heap;
    Bytes snapshot = take_snapshot(original);
    double end = carom_world_time(original) + 1;
    run_until(original, end);
    carom_allocator allocator = allocator_on(&heap);
    size_t first = 0;
    do {
        heap = (Heap){.fail_from = ++first, .fail_to = SIZE_MAX};
        carom_world *world = NULL;
        carom_status status = carom_snapshot_restore(snapshot.data, snapshot.size, &allocator, &world, NULL);
        if (status == CAROM_OK) {
            attempt_advance(&heap, world, end);
            assert_same_state(world, original);
            carom_world_destroy(world);
        } else {
            assert_int_equal(status, CAROM_OUT_OF_MEMORY);
        }
        assert_int_equal(heap.block_count, 0);
    } while (heap.requests >= first);
    free(snapshot.data);
    carom_world_destroy(original);
}

static void a_restore_that_runs_short_leaks_nothing(void **state) {
    (void)state;
    static Heap plenty;
    check_restore_under_shortage(eventful_life(&plenty));
    check_restore_under_shortage(sample_world());
    check_restore_under_shortage(sample_of_shapes());
    for (uint64_t seed = 0; seed < 12; seed++) {
        check_restore_under_shortage(random_world(seed));
    }
}

static size_t bytes_held(const Heap *heap) {
    size_t bytes = 0;
    for (size_t i = 0; i < heap->block_count; i++) {
        bytes += heap->blocks[i].size;
    }
    return bytes;
}

static void a_dense_fluid_takes_at_most_400_bytes_a_sphere(void **state) {
    (void)state;
    enum {
        SPHERES = 13500
    };
    static Heap heap;
    carom_world_def def = gas_box(3, SPHERES, 0.45, true);
    def.allocator = allocator_on(&heap);
    def.expected_bodies = SPHERES;
    def.impact_capacity = 0;
    carom_world *world = gas_world(def, SPHERES, 1);
    run_until(world, 1);
    assert_at_most((double)bytes_held(&heap) / SPHERES, 400);
    carom_world_destroy(world);
}

static void bodies_and_walls_that_come_and_go_do_not_pile_up_memory(void **state) {
    (void)state;
    static Heap heap;
    carom_world_def def = gas_box(2, 16, 0.01, false);
    def.allocator = allocator_on(&heap);
    def.impact_capacity = 0;
    carom_world *world = gas_world(def, 16, 1);
    size_t settled = 0;
    for (int step = 1; step <= 4000; step++) {
        carom_body_def visitor = ball_def(0.5, 1, xy(1, 1), xy(1, 2));
        carom_wall_def peg = peg_def(xy(30, 30), 1);
        carom_body body;
        carom_wall wall;
        bool has_body = carom_body_add(world, &visitor, &body) == CAROM_OK;
        bool has_wall = carom_wall_add(world, &peg, &wall) == CAROM_OK;
        run_until(world, 0.25 * step);
        assert_done(world, has_body ? carom_body_remove(world, body) : CAROM_OK);
        assert_done(world, has_wall ? carom_wall_remove(world, wall) : CAROM_OK);
        settled = step == 500 ? bytes_held(&heap) : settled;
    }
    assert_at_most((double)bytes_held(&heap), 1.5 * (double)settled);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shortage_at_any_allocation_is_survived_and_changes_no_result),
        cmocka_unit_test(so_is_one_while_shapes_rest_and_stick),
        cmocka_unit_test(so_is_one_while_spheres_rest_and_stick),
        cmocka_unit_test(a_restore_that_runs_short_leaks_nothing),
        cmocka_unit_test(a_dense_fluid_takes_at_most_400_bytes_a_sphere),
        cmocka_unit_test(bodies_and_walls_that_come_and_go_do_not_pile_up_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
