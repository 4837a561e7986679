// The dense hard-sphere fluid. Each size fills a face-centred cubic lattice, as other codes require.
#include "fluid.h"

static bool run(const Options *options, size_t bodies) {
    Fluid fluid = {.dimensions = 3, .fraction = 0.45, .compressibility = 9.40411};
    return compare_fluid(options, SPHERES.name, bodies, fluid);
}

const Scenario SPHERES = {
    .name = "spheres",
    .about = "elastic spheres in a periodic box, fraction 0.45, kT 1",
    .sizes = {4000, 32000, 1000188},
    .run = run,
};
