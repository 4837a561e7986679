// A small world, part of the way through a run, that has one of everything that a snapshot can hold.
// fixtures/snapshot-v1.carom is a snapshot of it.
#ifndef CAROM_TESTS_SAMPLE_WORLD_H
#define CAROM_TESTS_SAMPLE_WORLD_H

#include <carom/carom.h>

carom_world *sample_world(void);

#endif
