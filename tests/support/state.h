// Copies of a world's whole state, and comparisons of them that allow no difference at all.
#ifndef CAROM_TESTS_STATE_H
#define CAROM_TESTS_STATE_H

#include <carom/carom.h>

typedef struct BodyStates {
    size_t count;
    carom_body_arrays arrays; // all of them
} BodyStates;

BodyStates read_bodies(const carom_world *world);
void free_bodies(BodyStates *bodies);

// Release `data` with free().
typedef struct Bytes {
    unsigned char *data;
    size_t size;
} Bytes;

Bytes take_snapshot(const carom_world *world);
carom_world *restore_snapshot(Bytes snapshot);

// By way of a snapshot.
carom_world *copy_world(const carom_world *world);

bool matches_snapshot(const carom_world *world, Bytes snapshot);

// The time, the bodies and the ledger, bit for bit.
void assert_same_state(const carom_world *a, const carom_world *b);

void assert_same_impact(carom_impact a, carom_impact b);

// Zeroed; ends the program if there is no memory.
void *allocate_array(size_t count, size_t size);

#endif
