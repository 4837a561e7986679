#include "gas.h"

#include "base/portable_math.h"

// One cell of the face-centred cubic lattice. The square lattice of 2D has only the first site.
static const Vec CELL_SITES[] = {{0, 0, 0}, {0.5, 0.5, 0}, {0.5, 0, 0.5}, {0, 0.5, 0.5}};

GasDef boxed_disks(size_t bodies) {
    return (GasDef){.dimensions = 2, .bodies = bodies, .fraction = 0.30, .speed = 5};
}

static size_t lattice_sites(int dimensions, size_t cells_per_side) {
    return cells_per_side * cells_per_side * (dimensions == 2 ? 1 : 4 * cells_per_side);
}

// Draws the velocities once in advance, to find the correction that makes their sums exact.
static void normalise_maxwell(Gas *gas) {
    Random rehearsal = gas->random;
    double count = (double)gas->def.bodies;
    double mean_square = 0;
    for (size_t i = 0; i < gas->def.bodies; i++) {
        Vec velocity = cr_random_normal(&rehearsal, gas->def.dimensions);
        gas->drift = vec_add_scaled(gas->drift, velocity, 1 / count);
        mean_square += vec_square(velocity) / count;
    }
    gas->velocity_scale = sqrt(gas->def.dimensions / (mean_square - vec_square(gas->drift)));
}

Gas gas_start(GasDef def) {
    Gas gas = {.def = def, .random = cr_random_seeded(1, 0)};
    double ball_volume = def.dimensions == 2 ? PI / 4 : PI / 6;
    gas.side = cr_pow((double)def.bodies * ball_volume / def.fraction, 1.0 / def.dimensions);
    do {
        gas.sites = lattice_sites(def.dimensions, ++gas.cells_per_side);
    } while (gas.sites < def.bodies);
    if (def.speed == 0) {
        normalise_maxwell(&gas);
    }
    return gas;
}

static Vec site_position(const Gas *gas, size_t site) {
    int dimensions = gas->def.dimensions;
    size_t per_cell = lattice_sites(dimensions, 1);
    size_t cell = site / per_cell;
    double margin = dimensions == 2 ? 0.5 : 0.25;
    Vec position = CELL_SITES[site % per_cell];
    for (int axis = 0; axis < dimensions; axis++) {
        *vec_component(&position, axis) += (double)(cell % gas->cells_per_side) + margin;
        cell /= gas->cells_per_side;
    }
    return vec_scale(position, gas->side / (double)gas->cells_per_side);
}

bool gas_next(Gas *gas, Vec *position, Vec *velocity) {
    const GasDef *def = &gas->def;
    if (gas->made == def->bodies) {
        return false;
    }
    // Spare sites are spread evenly, so that the density is uniform from the start.
    *position = site_position(gas, (size_t)((uint64_t)gas->made * gas->sites / def->bodies));
    if (def->speed == 0) {
        Vec drawn = cr_random_normal(&gas->random, def->dimensions);
        *velocity = vec_scale(vec_sub(drawn, gas->drift), gas->velocity_scale);
    } else {
        *velocity = vec_scale(cr_random_direction(&gas->random, def->dimensions), def->speed);
    }
    gas->made++;
    return true;
}
