// The starting state of a gas of equal balls, of diameter 1 and mass 1, in a square or cubic box. Bodies
// are made one at a time, so that no array of them counts towards an engine's memory.
#ifndef CAROM_BENCH_GAS_H
#define CAROM_BENCH_GAS_H

#include "base/random.h"

#define GAS_RADIUS 0.5

typedef struct GasDef {
    int dimensions; // 2 or 3
    size_t bodies;
    double fraction; // of the box that the balls fill
    bool periodic;
    double speed; // of every ball, in a random direction; 0: Maxwell velocities at kT 1, with no net momentum
} GasDef;

typedef struct Gas {
    GasDef def;
    double side; // the box runs from 0 to this on each axis
    size_t cells_per_side, sites, made;
    Random random;
    Vec drift;
    double velocity_scale;
} Gas;

// The gas-2d scenario, which Chipmunk runs too.
GasDef boxed_disks(size_t bodies);

Gas gas_start(GasDef def);

// False once every body has been made.
bool gas_next(Gas *gas, Vec *position, Vec *velocity);

#endif
