// The inner loops, compiled once for each instruction set. All sets give the same bits.
#ifndef CAROM_EVENTS_KERNELS_H
#define CAROM_EVENTS_KERNELS_H

#include "base/tolerances.h"
#include "events/grid.h"
#include "motion/stage.h"

typedef struct PairForecast {
    double time;       // INFINITY if it meets none
    Link partner;      // of equals, the lowest
    uint32_t touching; // how many neighbours may touch it, if its flight is the latest to start
} PairForecast;

typedef struct Scan {
    size_t count; // even if they did not fit
    double least; // of all the times
} Scan;

enum {
    SCAN_BLOCK = 16
};

typedef struct Kernels {
    const char *name;
    int lanes; // doubles to a vector

    // The first of the neighbours that the body meets. `images` is false if all are in the box itself.
    PairForecast (*forecast)(const Stage *stage, uint32_t body, const Link *neighbours, uint32_t count,
                             bool images);

    // Writes the bodies in the grid that overlap the probe, at most PROBE_FINDS, as links in `image`.
    size_t (*probe)(const Grid *grid, const Probe *probe, uint32_t image, Link *found);

    // Writes the indices of up to `capacity` times below `horizon`. `count` is a multiple of SCAN_BLOCK.
    Scan (*scan)(const double *times, size_t count, double horizon, uint32_t *found, size_t capacity);
} Kernels;

// A neighbour may touch if its relative_excess() is below touch * (margin + TOUCH_NOISE * touch), with
// `touch` the distance at contact. That is a little wider than pair_touches(), and cheaper.
#define TOUCH_NOISE (8 * POSITION_NOISE)

static inline double touch_margin(const Flight *flight, const Domain *domain) {
    return 4 * TOUCH_GAP * flight->radius +
           TOUCH_NOISE * (2 * vec_extent(flight->position) + vec_extent(domain->period));
}

// NULL if this machine or this build lacks the set. A NULL name gives the best.
const Kernels *cr_kernels_find(const char *name);

const Kernels *cr_kernels_scalar(void);
const Kernels *cr_kernels_baseline(void); // SSE2, NEON or WebAssembly SIMD
const Kernels *cr_kernels_avx2(void);

#endif
