// The hard-disk fluid, on which event-driven codes in 2D are compared.
#include "fluid.h"

static bool run(const Options *options, size_t bodies) {
    Fluid fluid = {.dimensions = 2, .fraction = 0.30, .compressibility = 2.063261};
    return compare_fluid(options, DISKS.name, bodies, fluid);
}

const Scenario DISKS = {
    .name = "disks",
    .about = "elastic disks in a periodic box, fraction 0.30, kT 1",
    .sizes = {10000, 1000000},
    .run = run,
};
