// When a body crosses a periodic boundary.
#ifndef CAROM_EVENTS_CROSSING_H
#define CAROM_EVENTS_CROSSING_H

#include "geometry/domain.h"
#include "geometry/roots.h"
#include "motion/flight.h"

// A body crosses a little past the boundary, so one that hovers there cannot cross back and forth for ever.
#define CROSSING_MARGIN 0x1p-44

typedef struct Crossing {
    double time;    // INFINITY if it never does
    uint32_t image; // the copy of the box that it enters
} Crossing;

static inline Crossing next_crossing(const Flight *flight, Vec gravity, const Domain *domain) {
    Crossing first = {INFINITY, 0};
    for (int axis = 0; axis < domain->dimensions; axis++) {
        if (vec_at(domain->period, axis) == 0) {
            continue;
        }
        double low = vec_at(domain->inside.min, axis);
        double high = vec_at(domain->inside.max, axis);
        double margin = CROSSING_MARGIN * (fabs(low) + fabs(high));
        double position = vec_at(flight->position, axis);
        double speed = vec_at(flight->velocity, axis);
        double pull = vec_at(gravity, axis);
        double up = closing_time(greater(high - position + margin, 0), -speed, -pull);
        double down = closing_time(greater(position - low + margin, 0), speed, pull);
        double time = flight->time + lesser(up, down);
        if (time < first.time) {
            first = (Crossing){time, (up <= down ? 1U : 2U) << (2 * axis)};
        }
    }
    return first;
}

#endif
