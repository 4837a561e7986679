// The plainest engine that could work, to hold the fast one against. It keeps a table of when every pair
// meets, in every periodic image, and when every ball meets every piece of wall, and scans it for the next
// event. It shares the formulas for one meeting and one impact with the engine, but no search, queue or
// vector code. It takes impacts one at a time, so it is for scenes in which no three things touch at once.
#ifndef CAROM_TESTS_REFERENCE_H
#define CAROM_TESTS_REFERENCE_H

#include <carom/carom.h>

typedef struct Reference Reference;

// Starts from a copy of the world's state.
Reference *reference_create(const carom_world *world);
void reference_destroy(Reference *reference);

// Runs to the next impact; false, having reached `until`, if there is none by then.
bool reference_next_impact(Reference *reference, double until, carom_impact *impact);

// For reading the bodies only: its ledger is not kept.
const carom_world *reference_world(const Reference *reference);

#endif
