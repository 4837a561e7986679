#include "support/random_world.h"

#include "base/random.h"
#include "support/worlds.h"

enum {
    PLACEMENT_TRIES = 30,
    MATERIALS = 3,
};

typedef struct Maker {
    Random random;
    int dimensions;
    double side;
    bool falls, in_bowl; // with either, everything is elastic and smooth, or it could settle on a wall
    bool periodic, open;
    carom_world *world;
    carom_material materials[MATERIALS];
} Maker;

static bool one_in(Maker *maker, uint64_t odds) {
    return cr_random_below(&maker->random, odds) == 0;
}

static double between(Maker *maker, double low, double high) {
    return cr_random_between(&maker->random, low, high);
}

static Vec point_between(Maker *maker, double low, double high) {
    Vec point = VEC_ZERO;
    for (int axis = 0; axis < maker->dimensions; axis++) {
        *vec_component(&point, axis) = maker->side * between(maker, low, high);
    }
    return point;
}

static carom_material any_material(Maker *maker) {
    return maker->materials[cr_random_below(&maker->random, MATERIALS)];
}

static void make_world(Maker *maker) {
    carom_world_def def = box_def(maker->dimensions, maker->side, false);
    maker->open = one_in(maker, 6);
    if (maker->open) {
        def = open_def(maker->dimensions);
    } else if (one_in(maker, 2)) {
        for (int axis = 0; axis < maker->dimensions; axis++) {
            def.box.periodic[axis] = !one_in(maker, 4);
            maker->periodic |= def.box.periodic[axis];
        }
    }
    maker->falls = one_in(maker, 3);
    if (maker->falls) {
        def.gravity = vec_scale(cr_random_direction(&maker->random, maker->dimensions), 0.2);
    }
    def.warmup = between(maker, 0, RANDOM_WORLD_DURATION / 2);
    maker->world = create_world(def);
    maker->in_bowl = maker->open && !one_in(maker, 3);
    if (maker->in_bowl) {
        add_wall(maker->world, bowl_def(point_between(maker, 0.45, 0.55), 0.7 * maker->side));
    }
}

static void make_materials(Maker *maker) {
    if (maker->falls || maker->in_bowl || one_in(maker, 3)) {
        return;
    }
    carom_material_def rough = material_def(maker->dimensions == 1 ? 0.99 : 0.9, between(maker, 0, 0.5));
    rough.tangential_restitution = between(maker, 0, 1);
    maker->materials[1] = add_material(maker->world, rough);

    carom_material_def soft = carom_default_material_def();
    soft.restitution =
        (carom_restitution){.model = CAROM_RESTITUTION_VISCOELASTIC, .value = 0.97, .speed = 1};
    soft.friction = (carom_friction){.model = CAROM_FRICTION_EXPONENTIAL, .extra = 0.2, .decay = 1};
    maker->materials[2] = add_material(maker->world, soft);
}

// `corners` is storage for the result to point to.
static carom_wall_def any_shape(Maker *maker, Vec corners[4]) {
    static const uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 4; i++) {
        corners[i] = point_between(maker, 0.1, 0.9);
    }
    double size = maker->side * between(maker, 0.03, 0.1);
    switch (maker->dimensions == 1 ? 0 : cr_random_below(&maker->random, 4)) {
    case 0:
        return peg_def(corners[0], size);
    case 1:
        return segment_def(corners[0], corners[1], one_in(maker, 2) ? 0 : size / 3);
    case 2:
        return chain_def(corners, 3, one_in(maker, 2));
    default:
        if (maker->dimensions == 3) {
            return mesh_def(corners, 4, triangles, 2);
        }
        double from_angle = between(maker, -PI, PI);
        double to_angle = from_angle + between(maker, 1, 5);
        return arc_def(point_between(maker, 0.35, 0.65), 3 * size, from_angle, to_angle);
    }
}

// Only a wall that is alone and clear of the box moves, so that it cannot crush a ball against another.
static void add_moving_wall(Maker *maker) {
    Vec center = point_between(maker, 0.48, 0.52);
    Vec reach = vec_scale(cr_random_direction(&maker->random, maker->dimensions), 0.1 * maker->side);
    carom_wall_def def = maker->dimensions == 1 || one_in(maker, 2)
                             ? peg_def(center, 0.1 * maker->side)
                             : segment_def(vec_sub(center, reach), vec_add(center, reach), 0);
    Vec travel = vec_scale(cr_random_direction(&maker->random, maker->dimensions), 0.04 * maker->side);
    if (one_in(maker, 2)) {
        def.velocity = vec_scale(travel, 1 / RANDOM_WORLD_DURATION);
    } else {
        def.oscillate.amplitude = travel;
        def.oscillate.period = between(maker, 2, 5);
        def.oscillate.phase = between(maker, 0, TWO_PI);
    }
    add_wall(maker->world, def);
}

static void make_walls(Maker *maker) {
    if (one_in(maker, 5)) {
        add_moving_wall(maker);
        return;
    }
    for (uint64_t left = cr_random_below(&maker->random, 4); left > 0; left--) {
        Vec corners[4];
        carom_wall_def def = any_shape(maker, corners);
        def.material = any_material(maker);
        add_wall(maker->world, def);
    }
    if (!maker->periodic && one_in(maker, 3)) {
        Vec point = point_between(maker, 0.05, 0.2);
        add_wall(maker->world, plane_def(point, vec_unit(point_between(maker, 0.3, 1))));
    }
}

static void make_ball(Maker *maker, double size_ratio) {
    carom_body_def def = carom_default_body_def();
    def.radius = 0.7 / cr_pow(size_ratio, between(maker, 0, 1));
    def.mass = between(maker, 0.5, 4);
    def.material = any_material(maker);
    def.velocity = cr_random_normal(&maker->random, maker->dimensions);
    Vec spin = cr_random_normal(&maker->random, 3);
    def.spin = maker->dimensions == 1 ? VEC_ZERO : maker->dimensions == 2 ? z_only(spin.z) : spin;
    for (int i = 0; i < PLACEMENT_TRIES; i++) {
        def.position = point_between(maker, 0, 1);
        carom_status status = carom_body_add(maker->world, &def, NULL);
        if (status != CAROM_OVERLAP) {
            assert_done(maker->world, status);
            return;
        }
    }
}

carom_world *random_world(uint64_t seed) {
    static const double sides[] = {60, 14, 8};
    static const double size_ratios[] = {1, 2, 20};
    Maker maker = {.random = cr_random_seeded(seed, 0), .dimensions = 1 + (int)(seed % 3)};
    maker.side = sides[seed % 3] * between(&maker, 0.7, 1.3);
    make_world(&maker);
    make_materials(&maker);
    make_walls(&maker);
    double size_ratio = size_ratios[cr_random_below(&maker.random, COUNT_OF(size_ratios))];
    int count = (int)(between(&maker, 8, 20) * (maker.dimensions == 1 ? 1 : 3));
    for (int i = 0; i < count; i++) {
        make_ball(&maker, size_ratio);
    }
    return maker.world;
}
