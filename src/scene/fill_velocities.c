// The velocities of filled bodies.
#include "scene/fill.h"

static void remove_momentum(const Fill *fill, Vec *velocities) {
    Vec momentum = VEC_ZERO;
    double total_mass = 0;
    for (size_t i = 0; i < fill->count; i++) {
        double mass = cr_filled_mass(fill, i);
        momentum = vec_add_scaled(momentum, velocities[i], mass);
        total_mass += mass;
    }
    Vec drift = vec_scale(momentum, 1 / total_mass);
    for (size_t i = 0; i < fill->count; i++) {
        velocities[i] = vec_sub(velocities[i], drift);
    }
}

static double kinetic_energy(const Fill *fill, const Vec *velocities) {
    double sum = 0;
    double excess = 0; // Kahan's correction, which keeps the energy exact for millions of bodies
    for (size_t i = 0; i < fill->count; i++) {
        double term = cr_filled_mass(fill, i) * vec_square(velocities[i]) - excess;
        double total = sum + term;
        excess = (total - sum) - term;
        sum = total;
    }
    return sum / 2;
}

void cr_draw_velocities(const Fill *fill, Random random, Vec *velocities) {
    int dimensions = fill->region.dimensions;
    double scale = fill->speed;
    if (fill->temperature > 0) {
        for (size_t i = 0; i < fill->count; i++) {
            velocities[i] =
                vec_scale(cr_random_normal(&random, dimensions), 1 / sqrt(cr_filled_mass(fill, i)));
        }
        remove_momentum(fill, velocities);
        double wanted = dimensions * (double)fill->count * fill->temperature / 2;
        scale = sqrt(wanted / kinetic_energy(fill, velocities));
    } else {
        for (size_t i = 0; i < fill->count; i++) {
            velocities[i] = cr_random_direction(&random, dimensions);
        }
    }
    for (size_t i = 0; i < fill->count; i++) {
        velocities[i] = vec_add_scaled(fill->body.velocity, velocities[i], scale);
    }
}
