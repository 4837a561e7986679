// Short ways to build, run and read a world. Each fails the test if the engine refuses.
#ifndef CAROM_TESTS_WORLDS_H
#define CAROM_TESTS_WORLDS_H

#include <carom/carom.h>

#include "base/portable_math.h"
#include "base/vec.h"
#include "support/assertions.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Like assert_ok(), but prints the engine's reason.
#define assert_done(world, call) check_done((world), (call), #call, __FILE__, __LINE__)

// Energy to `tolerance` of its largest term, and both momenta to `tolerance` of their natural scale.
#define assert_books_balance(world, tolerance) check_books((world), (tolerance), __FILE__, __LINE__)

void check_done(const carom_world *world, carom_status status, const char *call, const char *file, int line);
void check_books(const carom_world *world, double tolerance, const char *file, int line);

static inline Vec x_only(double x) {
    return (Vec){x, 0, 0};
}

static inline Vec xy(double x, double y) {
    return (Vec){x, y, 0};
}

static inline Vec xyz(double x, double y, double z) {
    return (Vec){x, y, z};
}

static inline Vec z_only(double z) {
    return (Vec){0, 0, z};
}

static inline Vec polar(double length, double angle) {
    SinCos turn = cr_sincos(angle);
    return xy(length * turn.cos, length * turn.sin);
}

// For handles of any kind.
#define same_handle(a, b) ((a).index == (b).index && (a).generation == (b).generation)

carom_material_def material_def(double restitution, double friction);

carom_world_def open_def(int dimensions);

// From 0 to `side` on every axis.
carom_world_def box_def(int dimensions, double side, bool periodic);

carom_world *create_world(carom_world_def def);
carom_world *open_world(int dimensions);
carom_world *world_made_of(int dimensions, carom_material_def material);

carom_body_def ball_def(double radius, double mass, Vec position, Vec velocity);
carom_body add_body(carom_world *world, carom_body_def def);

// Of diameter 1.
carom_body add_ball(carom_world *world, double mass, Vec position, Vec velocity);

carom_wall_def plane_def(Vec point, Vec normal);
carom_wall_def segment_def(Vec from, Vec to, double radius);
carom_wall_def chain_def(const Vec *points, size_t count, bool closed);
carom_wall_def arc_def(Vec center, double radius, double from_angle, double to_angle);
carom_wall_def peg_def(Vec center, double radius);
carom_wall_def bowl_def(Vec center, double radius);
carom_wall_def mesh_def(const Vec *points, size_t point_count, const uint32_t *triangles,
                        size_t triangle_count);
carom_wall add_wall(carom_world *world, carom_wall_def def);

carom_material add_material(carom_world *world, carom_material_def def);

void run_until(carom_world *world, double time);

carom_body_def body_now(const carom_world *world, carom_body body);
Vec position_of(const carom_world *world, carom_body body);
Vec velocity_of(const carom_world *world, carom_body body);
Vec spin_of(const carom_world *world, carom_body body);

// The latest advance must have had exactly one.
carom_impact only_impact(const carom_world *world);

uint64_t impact_count(const carom_world *world);
double deepest_overlap(carom_world *world);

#endif
