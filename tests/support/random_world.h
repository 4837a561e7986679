// Seeded worlds that mix dimensions, boundaries, sizes, masses, materials, gravity and every wall shape.
#ifndef CAROM_TESTS_RANDOM_WORLD_H
#define CAROM_TESTS_RANDOM_WORLD_H

#include <carom/carom.h>

// Long enough for some hundreds of impacts, and short enough that nothing comes to rest.
#define RANDOM_WORLD_DURATION 12.0

// The same seed gives the same world on every machine.
carom_world *random_world(uint64_t seed);

#endif
