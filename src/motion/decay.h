// Motion under a steady acceleration and a drag in proportion to speed: dv/dt = a - rate v.
#ifndef CAROM_MOTION_DECAY_H
#define CAROM_MOTION_DECAY_H

#include "base/portable_math.h"
#include "base/vec.h"

// exp(-rate t), and its first three integrals from 0.
typedef struct Decay {
    double left, first, second, third;
} Decay;

static inline Decay decay_over(double rate, double span) {
    double x = rate * span;
    if (x > 0.5) {
        double left = cr_exp(-x);
        double first = (1 - left) / rate;
        double second = (span - first) / rate;
        return (Decay){left, first, second, (span * span / 2 - second) / rate};
    }
    // Those differences would cancel here, so sum the last one's series and work back.
    double third = 1;
    for (int term = x > 0 ? 17 : 0; term > 3; term--) {
        third = 1 - x * third / term;
    }
    third /= 6;
    double second = 0.5 - x * third;
    double first = 1 - x * second;
    return (Decay){1 - x * first, first * span, second * span * span, third * span * span * span};
}

static inline Vec decay_velocity(Decay decay, Vec velocity, Vec acceleration) {
    return vec_add_scaled(vec_scale(velocity, decay.left), acceleration, decay.first);
}

static inline Vec decay_travel(Decay decay, Vec velocity, Vec acceleration) {
    return vec_add_scaled(vec_scale(velocity, decay.first), acceleration, decay.second);
}

// The integral of rate v^2: the energy that the drag takes from a unit of mass.
static inline double decay_loss(Decay decay, double rate, Vec velocity, Vec acceleration) {
    double fading = rate * decay.first;
    return fading *
               (vec_square(velocity) * (1 + decay.left) / 2 + vec_dot(velocity, acceleration) * decay.first) +
           (rate > 0 ? vec_square(acceleration) * (decay.second - decay.first * decay.first / 2) : 0);
}

#endif
