#include "support/gases.h"

#include <stdlib.h>

#include "base/random.h"
#include "support/state.h"
#include "support/worlds.h"

carom_world_def gas_box(int dimensions, size_t count, double fraction, bool periodic) {
    double ball_size = dimensions == 1 ? 1 : dimensions == 2 ? PI / 4 : PI / 6;
    return box_def(dimensions, cr_pow((double)count * ball_size / fraction, 1.0 / dimensions), periodic);
}

static size_t lattice_sites(int dimensions, size_t cells) {
    return dimensions == 1 ? cells : dimensions == 2 ? cells * cells : 4 * cells * cells * cells;
}

static Vec lattice_site(const carom_world_def *def, size_t cells, size_t site) {
    static const Vec faces[] = {{0, 0, 0}, {0.5, 0.5, 0}, {0.5, 0, 0.5}, {0, 0.5, 0.5}};
    bool face_centred = def->dimensions == 3;
    Vec position = face_centred ? faces[site % 4] : VEC_ZERO;
    size_t cell = face_centred ? site / 4 : site;
    for (int axis = 0; axis < def->dimensions; axis++) {
        double steps = vec_at(position, axis) + (double)(cell % cells) + (face_centred ? 0.25 : 0.5);
        *vec_component(&position, axis) = steps / (double)cells * vec_at(def->box.max, axis);
        cell /= cells;
    }
    return position;
}

static Vec *maxwell_velocities(int dimensions, size_t count, uint64_t seed) {
    Random random = cr_random_seeded(seed, 0);
    Vec *velocities = allocate_array(count, sizeof *velocities);
    Vec mean = VEC_ZERO;
    double mean_square = 0;
    for (size_t i = 0; i < count; i++) {
        velocities[i] = cr_random_normal(&random, dimensions);
        mean = vec_add_scaled(mean, velocities[i], 1 / (double)count);
        mean_square += vec_square(velocities[i]) / (double)count;
    }
    double scale = sqrt(dimensions / (mean_square - vec_square(mean)));
    for (size_t i = 0; i < count; i++) {
        velocities[i] = vec_scale(vec_sub(velocities[i], mean), scale);
    }
    return velocities;
}

carom_world *gas_world(carom_world_def def, size_t count, uint64_t seed) {
    carom_world *world = create_world(def);
    size_t cells = 1;
    while (lattice_sites(def.dimensions, cells) < count) {
        cells++;
    }
    Vec *velocities = maxwell_velocities(def.dimensions, count, seed);
    for (size_t i = 0; i < count; i++) {
        size_t site = i * lattice_sites(def.dimensions, cells) / count;
        add_ball(world, 1, lattice_site(&def, cells, site), velocities[i]);
    }
    free(velocities);
    return world;
}
