// Chooses the sizes of bounds and cells by looking at a sample of the bodies.
#ifndef CAROM_EVENTS_TUNING_H
#define CAROM_EVENTS_TUNING_H

#include "events/search.h"

// For bounds without skin. It needs no index.
Tuning cr_tuning_tight(const Stage *stage);

// For bounds with the usual number of neighbours. The search must be indexed.
bool cr_tuning_measure(Search *search, const Stage *stage, Tuning *tuning);

#endif
