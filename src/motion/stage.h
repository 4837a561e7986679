// Everything that decides where things will be: all that prediction may look at.
#ifndef CAROM_MOTION_STAGE_H
#define CAROM_MOTION_STAGE_H

#include "motion/bodies.h"
#include "motion/walls.h"

typedef struct Stage {
    // Times inside the engine count from an epoch that moves up now and then, to keep them precise.
    double now;
    Vec gravity;
    bool has_gravity;
    Bodies bodies;
    Walls walls;
    Allocator allocator;
    Domain domain;
} Stage;

static inline Flight stage_flight(const Stage *stage, uint32_t body) {
    return flight_at(&stage->bodies.flights[body], stage->gravity, stage->now);
}

static inline Vec stage_position(const Stage *stage, uint32_t body) {
    return flight_position(&stage->bodies.flights[body], stage->gravity, stage->now);
}

// A body crosses a periodic boundary a little late, but is always read as inside.
static inline Vec stage_inside(const Stage *stage, Vec position) {
    const Domain *domain = &stage->domain;
    Vec laps;
    if (domain->periodic && !extents_meet(&domain->inside, &(Extent){position, position})) {
        return cr_domain_wrap(domain, position, &laps);
    }
    return position;
}

// Where a body at `position` would be if a periodic box had no edges.
static inline Vec stage_unwrap(const Stage *stage, uint32_t body, Vec position) {
    if (!stage->bodies.laps) {
        return position;
    }
    Vec laps = stage->bodies.laps[body];
    Vec period = stage->domain.period;
    return vec_add(position, (Vec){laps.x * period.x, laps.y * period.y, laps.z * period.z});
}

#endif
