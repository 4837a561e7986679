// The normal impulse of an impact on the line through both centres.
//
// Rounding errors are harmless while they are random, as their sum then grows with the square root of their
// number. But multiplying by a constant such as a third, or dividing by a number next to 1, rounds more often
// one way, and an elastic gas would gain or lose energy steadily. The sums here are arranged to avoid both.
#ifndef CAROM_RESPONSE_CENTRAL_H
#define CAROM_RESPONSE_CENTRAL_H

#include <float.h>
#include <string.h>

#include "base/compiler.h"
#include "base/vec.h"

// `yield` is the change in the speed of approach for a unit of impulse: one over the effective mass.
static inline double normal_impulse(double approach, double yield, double restitution) {
    return (1 + restitution) * approach / yield;
}

static inline double restitution_loss(double approach, double yield, double restitution) {
    return 0.5 * (1 - restitution) * (1 + restitution) * approach * approach / yield;
}

// A number from 1 to 2 that has nothing to do with `seed`, but is always the same for it.
static inline double scrambled(double seed) {
    uint64_t bits;
    memcpy(&bits, &seed, sizeof bits);
    bits = bits * 0x9E3779B97F4A7C15U >> 12 | 0x3FF0000000000000U;
    memcpy(&seed, &bits, sizeof bits);
    return seed;
}

// a * constant, as the difference of two products whose factors have no pattern in their bits.
static inline Vec vec_times_in_parts(Vec a, double constant) {
    double part = constant * 1.618033988749895;
    return vec_add_scaled(vec_scale(a, part), a, constant - part);
}

typedef struct Central {
    Vec changes[2]; // of the two velocities
    Vec impulse;    // on the first
    double loss;
} Central;

// `along` points into the first body, and may have any length. `closing` is the second's velocity less the
// first's. Only the second inverse mass may be 0.
ALWAYS_INLINE Central central_impact(Vec along, Vec closing, double inverse_a, double inverse_b,
                                     double restitution) {
    // The first body's share of the change in their relative velocity. A simple one is exact.
    double share = inverse_a == inverse_b ? 0.5 : inverse_a / (inverse_a + inverse_b);
    double simple = (share + 0x1p42) - 0x1p42;
    bool is_simple = inverse_b == 0 || (fabs(share - simple) <= DBL_EPSILON * simple && simple < 1);
    if (restitution == 1 && (!is_simple || (inverse_b == 0 && vec_extent(along) != 1))) {
        along = vec_scale(along, scrambled(vec_square(closing) + vec_dot(closing, along)));
    }
    double approach = vec_dot(closing, along);
    if (LIKELY(is_simple)) {
        double square = vec_square(along);
        Vec change = vec_scale(along, normal_impulse(approach, square, restitution));
        double mass = simple / inverse_a;
        return (Central){{vec_scale(change, simple), vec_scale(change, simple - 1)},
                         vec_scale(change, mass),
                         restitution < 1 ? mass * restitution_loss(approach, square, restitution) : 0};
    }
    Vec moves[2] = {vec_times_in_parts(along, inverse_a), vec_times_in_parts(along, inverse_b)};
    double yield = vec_dot(moves[0], along) + vec_dot(moves[1], along);
    double size = normal_impulse(approach, yield, restitution);
    return (Central){{vec_scale(moves[0], size), vec_scale(moves[1], -size)},
                     vec_scale(along, size),
                     restitution < 1 ? restitution_loss(approach, yield, restitution) : 0};
}

#endif
