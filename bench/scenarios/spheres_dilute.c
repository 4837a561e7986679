// A thin gas, where bodies fly several diameters between impacts and the neighbour search dominates.
#include "fluid.h"

static bool run(const Options *options, size_t bodies) {
    Fluid fluid = {.dimensions = 3, .fraction = 0.05, .compressibility = 1.227485};
    return compare_fluid(options, SPHERES_DILUTE.name, bodies, fluid);
}

const Scenario SPHERES_DILUTE = {
    .name = "spheres-dilute",
    .about = "elastic spheres in a periodic box, fraction 0.05, kT 1",
    .sizes = {4000, 1000188},
    .run = run,
};
