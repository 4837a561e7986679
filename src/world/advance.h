// The event loop, as the public calls that advance a world see it.
#ifndef CAROM_WORLD_ADVANCE_H
#define CAROM_WORLD_ADVANCE_H

#include "world/world.h"

typedef struct Run {
    carom_limits limits;
    uint64_t last_impact;
    bool until_rest; // stop early, with CAROM_OK, at the moment when the world comes to rest
} Run;

// `limits` may be NULL.
carom_status cr_run_start(carom_world *world, const carom_limits *limits, Run *run);
carom_status cr_run_to(carom_world *world, const Run *run, double time);

#endif
