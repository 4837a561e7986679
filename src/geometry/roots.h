// When a gap closes.
#ifndef CAROM_GEOMETRY_ROOTS_H
#define CAROM_GEOMETRY_ROOTS_H

#include "base/vec.h"

// The first time at which gap + rate t + acceleration t^2 / 2 falls below 0, for gap >= 0; or INFINITY.
// Each branch avoids subtracting nearly equal numbers.
static inline double closing_time(double gap, double rate, double acceleration) {
    double discriminant = rate * rate - 2 * acceleration * gap;
    if (rate < 0) {
        return discriminant > 0 ? 2 * gap / (sqrt(discriminant) - rate) : INFINITY;
    }
    return acceleration < 0 ? (rate + sqrt(discriminant)) / -acceleration : INFINITY;
}

#endif
