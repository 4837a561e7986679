// What the periodic hard-disk and hard-sphere scenarios share.
#ifndef CAROM_BENCH_FLUID_H
#define CAROM_BENCH_FLUID_H

#include "scenario.h"

typedef struct Fluid {
    int dimensions;
    double fraction;
    double compressibility; // PV / NkT, which gives the rate of impacts and so the length of a run
} Fluid;

bool compare_fluid(const Options *options, const char *scenario, size_t bodies, Fluid fluid);

#endif
