// The worlds of the benchmarks. A benchmark cannot go on after an error, so these end the process on one.
#ifndef CAROM_BENCH_GAS_WORLD_H
#define CAROM_BENCH_GAS_WORLD_H

#include <carom/carom.h>

#include "gas.h"

typedef struct MemoryMeter {
    size_t held, peak; // bytes
} MemoryMeter;

// `simd` may be NULL for the best. So may `meter`, which must otherwise outlive the world.
carom_world *bench_world_create(carom_world_def def, const char *simd, MemoryMeter *meter);
carom_world *gas_world_create(GasDef def, const char *simd, MemoryMeter *meter);

void require_ok(const carom_world *world, carom_status status);

double impacts_so_far(const carom_world *world);

#endif
