// Gases of equal balls, of diameter 1 and mass 1, with Maxwell velocities at kT 1 and no net momentum.
#ifndef CAROM_TESTS_GASES_H
#define CAROM_TESTS_GASES_H

#include <carom/carom.h>

// A box that `count` balls fill to `fraction`.
carom_world_def gas_box(int dimensions, size_t count, double fraction, bool periodic);

// The balls start on a lattice in the box of `def`: face-centred in 3D, and otherwise simple.
carom_world *gas_world(carom_world_def def, size_t count, uint64_t seed);

#endif
