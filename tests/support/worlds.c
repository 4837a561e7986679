#include "support/worlds.h"

#include "support/audit.h"

void check_done(const carom_world *world, carom_status status, const char *call, const char *file, int line) {
    if (status != CAROM_OK) {
        print_error("%s gave \"%s\" at time %.17g: %s\n", call, carom_status_text(status),
                    carom_world_time(world), carom_world_error(world)->message);
        _fail(file, line);
    }
}

void check_books(const carom_world *world, double tolerance, const char *file, int line) {
    Discrepancy worst = audit_books(world, 0);
    check_close(worst.share, 0, tolerance, worst.name, file, line);
}

carom_material_def material_def(double restitution, double friction) {
    carom_material_def def = carom_default_material_def();
    def.restitution.value = restitution;
    def.friction.value = friction;
    return def;
}

carom_world_def open_def(int dimensions) {
    carom_world_def def = carom_default_world_def();
    def.dimensions = dimensions;
    return def;
}

carom_world_def box_def(int dimensions, double side, bool periodic) {
    carom_world_def def = open_def(dimensions);
    def.box.enabled = true;
    for (int axis = 0; axis < dimensions; axis++) {
        *vec_component(&def.box.max, axis) = side;
        def.box.periodic[axis] = periodic;
    }
    return def;
}

carom_world *create_world(carom_world_def def) {
    carom_world *world = NULL;
    carom_error error;
    if (carom_world_create(&def, &world, &error) != CAROM_OK) {
        fail_msg("the world was refused: %s: %s", error.field, error.message);
    }
    return world;
}

carom_world *open_world(int dimensions) {
    return create_world(open_def(dimensions));
}

carom_world *world_made_of(int dimensions, carom_material_def material) {
    carom_world_def def = open_def(dimensions);
    def.material = material;
    return create_world(def);
}

carom_body_def ball_def(double radius, double mass, Vec position, Vec velocity) {
    carom_body_def def = carom_default_body_def();
    def.radius = radius;
    def.mass = mass;
    def.position = position;
    def.velocity = velocity;
    return def;
}

carom_body add_body(carom_world *world, carom_body_def def) {
    carom_body body = {0};
    assert_done(world, carom_body_add(world, &def, &body));
    return body;
}

carom_body add_ball(carom_world *world, double mass, Vec position, Vec velocity) {
    return add_body(world, ball_def(0.5, mass, position, velocity));
}

static carom_wall_def wall_def(carom_wall_shape shape) {
    carom_wall_def def = carom_default_wall_def();
    def.shape = shape;
    return def;
}

static carom_wall_def round_def(carom_wall_shape shape, Vec center, double radius) {
    carom_wall_def def = wall_def(shape);
    def.center = center;
    def.radius = radius;
    return def;
}

carom_wall_def plane_def(Vec point, Vec normal) {
    carom_wall_def def = wall_def(CAROM_WALL_PLANE);
    def.point = point;
    def.normal = normal;
    return def;
}

carom_wall_def segment_def(Vec from, Vec to, double radius) {
    carom_wall_def def = wall_def(CAROM_WALL_SEGMENT);
    def.from = from;
    def.to = to;
    def.radius = radius;
    return def;
}

carom_wall_def chain_def(const Vec *points, size_t count, bool closed) {
    carom_wall_def def = wall_def(CAROM_WALL_CHAIN);
    def.points = points;
    def.point_count = count;
    def.closed = closed;
    return def;
}

carom_wall_def arc_def(Vec center, double radius, double from_angle, double to_angle) {
    carom_wall_def def = round_def(CAROM_WALL_ARC, center, radius);
    def.from_angle = from_angle;
    def.to_angle = to_angle;
    return def;
}

carom_wall_def peg_def(Vec center, double radius) {
    return round_def(CAROM_WALL_BALL, center, radius);
}

carom_wall_def bowl_def(Vec center, double radius) {
    return round_def(CAROM_WALL_BOWL, center, radius);
}

carom_wall_def mesh_def(const Vec *points, size_t point_count, const uint32_t *triangles,
                        size_t triangle_count) {
    carom_wall_def def = wall_def(CAROM_WALL_MESH);
    def.points = points;
    def.point_count = point_count;
    def.triangles = triangles;
    def.triangle_count = triangle_count;
    return def;
}

carom_wall add_wall(carom_world *world, carom_wall_def def) {
    carom_wall wall = {0};
    assert_done(world, carom_wall_add(world, &def, &wall));
    return wall;
}

carom_material add_material(carom_world *world, carom_material_def def) {
    carom_material material = {0};
    assert_done(world, carom_material_add(world, &def, &material));
    return material;
}

void run_until(carom_world *world, double time) {
    assert_done(world, carom_world_advance_to(world, time, NULL));
}

carom_body_def body_now(const carom_world *world, carom_body body) {
    carom_body_def def = carom_default_body_def();
    assert_ok(carom_body_get(world, body, &def));
    return def;
}

Vec position_of(const carom_world *world, carom_body body) {
    return body_now(world, body).position;
}

Vec velocity_of(const carom_world *world, carom_body body) {
    return body_now(world, body).velocity;
}

Vec spin_of(const carom_world *world, carom_body body) {
    return body_now(world, body).spin;
}

carom_impact only_impact(const carom_world *world) {
    carom_impacts impacts = carom_world_impacts(world);
    assert_int_equal(impacts.count, 1);
    return impacts.items[0];
}

uint64_t impact_count(const carom_world *world) {
    carom_ledger ledger = carom_world_ledger(world);
    return ledger.pair_impacts + ledger.wall_impacts;
}

double deepest_overlap(carom_world *world) {
    double overlap = NAN;
    assert_done(world, carom_world_max_overlap(world, &overlap));
    return overlap;
}
