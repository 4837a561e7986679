// The velocities of filled bodies.
#include "scene/fill.h"

static double mass_of(const Fill *fill, size_t index) {
    if (fill->body.mass > 0) {
        return fill->body.mass;
    }
    return fill->density * cr_ball_size(fill->balls[index].radius, fill->region.dimensions);
}

static Vec next_thermal(VelocitySource *source) {
    const Fill *fill = source->fill;
    Vec normal = cr_random_normal(&source->random, fill->region.dimensions);
    Vec maxwell = vec_scale(normal, 1 / sqrt(mass_of(fill, source->next++)));
    return vec_scale(vec_sub(maxwell, source->drift), source->scale);
}

// These two take a copy of the source, and so see the numbers that it will give later.
static Vec mean_velocity(VelocitySource source) {
    Vec momentum = VEC_ZERO;
    double total_mass = 0;
    for (size_t i = 0; i < source.fill->count; i++) {
        double mass = mass_of(source.fill, i);
        momentum = vec_add_scaled(momentum, next_thermal(&source), mass);
        total_mass += mass;
    }
    return vec_scale(momentum, 1 / total_mass);
}

static double kinetic_energy(VelocitySource source) {
    double sum = 0;
    double excess = 0; // Kahan's correction, which keeps the energy exact for millions of bodies
    for (size_t i = 0; i < source.fill->count; i++) {
        double term = mass_of(source.fill, i) * vec_square(next_thermal(&source)) - excess;
        double total = sum + term;
        excess = (total - sum) - term;
        sum = total;
    }
    return sum / 2;
}

VelocitySource cr_fill_velocities(const Fill *fill, Random random) {
    VelocitySource source = {.fill = fill, .random = random, .scale = 1};
    if (fill->temperature > 0 && fill->count > 0) {
        source.drift = mean_velocity(source);
        double wanted = fill->region.dimensions * (double)fill->count * fill->temperature / 2;
        source.scale = sqrt(wanted / kinetic_energy(source));
    }
    return source;
}

Vec cr_next_velocity(VelocitySource *source) {
    const Fill *fill = source->fill;
    if (fill->temperature > 0) {
        return vec_add(fill->body.velocity, next_thermal(source));
    }
    Vec direction = cr_random_direction(&source->random, fill->region.dimensions);
    return vec_add_scaled(fill->body.velocity, direction, fill->speed);
}
