// The world's time is an epoch plus the stage's clock. The epoch moves up whenever the clock's last bit grows
// too coarse for a body that starts a flight. That depends on the motion alone, so it cannot make a result
// depend on how the caller slices time.
#ifndef CAROM_WORLD_CLOCK_H
#define CAROM_WORLD_CLOCK_H

#include "world/world.h"

static inline double clock_reading(const carom_world *world, double time) {
    return (time - world->epoch.high) - world->epoch.low;
}

static inline double clock_time(const carom_world *world) {
    return world->epoch.high + (world->epoch.low + world->stage.now);
}

// For a flight that has just started. `more` is any speed that it has, or soon gets, beyond its velocity.
static inline void clock_watch(carom_world *world, const Flight *flight, double girth, double more) {
    double travel = flight->time * (vec_extent(flight->velocity) + more);
    if (UNLIKELY(travel > CLOCK_RADII * girth) &&
        travel > CLOCK_RADII * girth + CLOCK_COORDINATES * vec_extent(flight->position)) {
        world->wants_rebase = true;
    }
}

// Starts every flight afresh, with the clock at 0.
void cr_clock_rebase(carom_world *world);

#endif
