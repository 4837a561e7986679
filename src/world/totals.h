// What the bodies hold, summed from their states. The books never look at this.
#ifndef CAROM_WORLD_TOTALS_H
#define CAROM_WORLD_TOTALS_H

#include "world/world.h"

typedef struct Holding {
    double mass, kinetic, rotational, potential;
    Vec momentum, angular_momentum;
    Vec crossing_turn; // what a read adds to the angular momentum by bringing the body inside a periodic box
} Holding;

Holding cr_body_holding(const Stage *stage, uint32_t body);
Holding cr_total_holding(const Stage *stage);

// Books a rigid's arrival (`sign` 1) or departure (-1) as an edit. A change is one and then the other.
void cr_book_edit(carom_world *world, uint32_t owner, double sign);

// Takes the state as it stands for the ledger's initial one, unless that has been done.
void cr_open_books(carom_world *world);

void cr_start_average(carom_world *world);

#endif
