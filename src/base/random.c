// The generator is SplitMix64: a counter passed through a mixing function.
#include "base/random.h"

#include "base/portable_math.h"

static uint64_t mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

Random cr_random_seeded(uint64_t seed, uint64_t stream) {
    return (Random){mix(mix(seed) + stream)};
}

uint64_t cr_random_bits(Random *random) {
    random->state += 0x9e3779b97f4a7c15U;
    return mix(random->state);
}

double cr_random_unit(Random *random) {
    return (double)(cr_random_bits(random) >> 11) * 0x1p-53;
}

double cr_random_between(Random *random, double low, double high) {
    return low + (high - low) * cr_random_unit(random);
}

uint64_t cr_random_below(Random *random, uint64_t limit) {
    // The incomplete last run of `limit` values would favour small results.
    uint64_t end = UINT64_MAX - UINT64_MAX % limit;
    uint64_t bits = cr_random_bits(random);
    while (bits >= end) {
        bits = cr_random_bits(random);
    }
    return bits % limit;
}

Vec cr_random_in_ball(Random *random, int dimensions) {
    Vec point = VEC_ZERO;
    while (vec_square(point) == 0 || vec_square(point) >= 1) {
        for (int axis = 0; axis < dimensions; axis++) {
            *vec_component(&point, axis) = cr_random_between(random, -1, 1);
        }
    }
    return point;
}

Vec cr_random_direction(Random *random, int dimensions) {
    return vec_unit(cr_random_in_ball(random, dimensions));
}

// Marsaglia's polar method gives two values at a time, in x and y.
static Vec normal_pair(Random *random) {
    Vec point = cr_random_in_ball(random, 2);
    double square = vec_square(point);
    return vec_scale(point, sqrt(-2 * cr_log(square) / square));
}

Vec cr_random_normal(Random *random, int dimensions) {
    Vec pair = normal_pair(random);
    return (Vec){pair.x, dimensions > 1 ? pair.y : 0, dimensions > 2 ? normal_pair(random).x : 0};
}
