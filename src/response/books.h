// The running sums behind the ledger. Each is booked from its own law, and none from the bodies' totals.
#ifndef CAROM_RESPONSE_BOOKS_H
#define CAROM_RESPONSE_BOOKS_H

#include "base/sum.h"
#include "motion/flight.h"

// Momentum, and angular momentum about the origin.
typedef struct Momenta {
    VecSum linear, angular;
} Momenta;

typedef struct Books {
    uint64_t pair_impacts, wall_impacts;
    Sum virial; // twice the time integral of kinetic energy, plus impulse . separation of each pair impact
    Sum restitution, friction, supplied;
    Sum box_push; // the normal impulse on the walls of the box
    Momenta gravity, walls, edits;
    VecSum periodic_turn;

    bool open; // false while the world is being set up
    double initial_energy;
    Vec initial_momentum, initial_angular_momentum;
} Books;

static inline void momenta_add(Momenta *momenta, Vec impulse, Vec moment) {
    vec_sum_add(&momenta->linear, impulse);
    vec_sum_add(&momenta->angular, moment);
}

// The time integral of m v^2 along a flight, up to `time`.
static inline double flight_virial(const Flight *flight, double mass, Vec gravity, double time) {
    double span = time - flight->time;
    double bending = vec_dot(flight->velocity, gravity) + vec_square(gravity) * span * (1.0 / 3);
    return mass * span * (vec_square(flight->velocity) + span * bending);
}

// Books what gravity did to a body along a flight, up to `time`.
static inline void book_fall(Books *books, const Flight *flight, double mass, Vec gravity, double time) {
    double span = time - flight->time;
    Vec impulse = vec_scale(gravity, mass * span);
    Vec midway = vec_add_scaled(flight->position, flight->velocity, 0.5 * span);
    momenta_add(&books->gravity, impulse, vec_cross(midway, impulse));
}

#endif
