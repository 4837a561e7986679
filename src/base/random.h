// Seeded random numbers that are the same on every platform.
#ifndef CAROM_BASE_RANDOM_H
#define CAROM_BASE_RANDOM_H

#include "base/vec.h"

// A plain value: a copy replays the same numbers.
typedef struct Random {
    uint64_t state;
} Random;

// The streams of one seed are unrelated, so that drawing more from one use does not disturb another.
Random cr_random_seeded(uint64_t seed, uint64_t stream);

uint64_t cr_random_bits(Random *random);

// From 0 up to, but not including, 1.
double cr_random_unit(Random *random);

double cr_random_between(Random *random, double low, double high);

// From 0 to limit - 1, for limit > 0.
uint64_t cr_random_below(Random *random, uint64_t limit);

// Uniform inside the ball of radius 1, and never its centre.
Vec cr_random_in_ball(Random *random, int dimensions);

// A unit vector.
Vec cr_random_direction(Random *random, int dimensions);

// Independent normal components of mean 0 and variance 1.
Vec cr_random_normal(Random *random, int dimensions);

#endif
