// Orientations in 3D, and the symmetric matrices that moments of inertia are.
#ifndef CAROM_BASE_ROTATION_H
#define CAROM_BASE_ROTATION_H

#include "base/portable_math.h"
#include "base/vec.h"

typedef struct Quat {
    double w;
    Vec v;
} Quat;

#define QUAT_IDENTITY ((Quat){1, {0, 0, 0}})

static inline Quat quat_product(Quat a, Quat b) {
    return (Quat){a.w * b.w - vec_dot(a.v, b.v),
                  vec_add(vec_add_scaled(vec_scale(b.v, a.w), a.v, b.w), vec_cross(a.v, b.v))};
}

static inline Quat quat_conjugate(Quat a) {
    return (Quat){a.w, vec_neg(a.v)};
}

static inline Quat quat_add_scaled(Quat a, Quat b, double factor) {
    return (Quat){a.w + b.w * factor, vec_add_scaled(a.v, b.v, factor)};
}

static inline Quat quat_unit(Quat a) {
    double length = sqrt(a.w * a.w + vec_square(a.v));
    return (Quat){a.w / length, vec_direction(a.v, length)};
}

// About the vector, by its length.
static inline Quat quat_turn(Vec turn) {
    double angle = vec_length(turn);
    SinCos half = cr_sincos(angle / 2);
    return (Quat){half.cos, vec_scale(vec_direction(turn, angle), half.sin)};
}

static inline Vec quat_apply(Quat a, Vec point) {
    Vec twice = vec_scale(vec_cross(a.v, point), 2);
    return vec_add(vec_add_scaled(point, twice, a.w), vec_cross(a.v, twice));
}

// About z.
static inline Vec vec_turned(Vec point, SinCos turn) {
    return (Vec){turn.cos * point.x - turn.sin * point.y, turn.sin * point.x + turn.cos * point.y, point.z};
}

typedef struct Tensor {
    Vec diagonal;
    Vec across; // yz, zx, xy
} Tensor;

static inline Tensor tensor_uniform(double value) {
    return (Tensor){{value, value, value}, VEC_ZERO};
}

static inline Vec tensor_apply(const Tensor *tensor, Vec a) {
    Vec d = tensor->diagonal;
    Vec o = tensor->across;
    return (Vec){d.x * a.x + (o.z * a.y + o.y * a.z), d.y * a.y + (o.x * a.z + o.z * a.x),
                 d.z * a.z + (o.y * a.x + o.x * a.y)};
}

// No eigenvalue of a tensor of inertia, or of its inverse, is larger.
static inline double tensor_trace(const Tensor *tensor) {
    return tensor->diagonal.x + tensor->diagonal.y + tensor->diagonal.z;
}

static inline Tensor tensor_inverse(const Tensor *tensor) {
    double scale = 1 / tensor_trace(tensor); // keeps the determinant in range
    Vec d = vec_scale(tensor->diagonal, scale);
    Vec o = vec_scale(tensor->across, scale);
    Vec diagonal = {d.y * d.z - o.x * o.x, d.z * d.x - o.y * o.y, d.x * d.y - o.z * o.z};
    Vec across = {o.y * o.z - d.x * o.x, o.z * o.x - d.y * o.y, o.x * o.y - d.z * o.z};
    double factor = scale / (d.x * diagonal.x + o.z * across.z + o.y * across.y);
    return (Tensor){vec_scale(diagonal, factor), vec_scale(across, factor)};
}

// The tensor of a body that has this orientation, in the world's axes.
static inline Tensor tensor_turned(const Tensor *tensor, Quat orientation) {
    Vec rows[3];
    Vec images[3];
    for (int axis = 0; axis < 3; axis++) {
        rows[axis] = quat_apply(quat_conjugate(orientation), vec_along(axis, 1));
        images[axis] = tensor_apply(tensor, rows[axis]);
    }
    return (Tensor){{vec_dot(rows[0], images[0]), vec_dot(rows[1], images[1]), vec_dot(rows[2], images[2])},
                    {vec_dot(rows[1], images[2]), vec_dot(rows[2], images[0]), vec_dot(rows[0], images[1])}};
}

#endif
