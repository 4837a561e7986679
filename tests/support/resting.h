// Short ways to build and watch worlds in which things come to rest.
#ifndef CAROM_TESTS_RESTING_H
#define CAROM_TESTS_RESTING_H

#include "support/shapes.h"

#define GRAVITY 10.0

// Gravity is down the last axis, tilted by `slope` towards +x; the floor goes through the origin.
carom_world *floored_world(int dimensions, carom_material_def material, double slope);

// Along the last axis.
Vec upward(int dimensions, double length);

carom_material_def sticky_def(void);

carom_body_state state_of(const carom_world *world, carom_body body);
uint64_t tick_count(const carom_world *world);
double top_speed(const carom_world *world);

// Like carom_world_advance_to_rest(), but a run that goes on and on is CAROM_INTERRUPTED.
carom_status run_to_rest(carom_world *world);

// Runs in equal frames, and after each checks that the books balance and that no energy was gained.
void run_audited(carom_world *world, double time, int frames);

#endif
