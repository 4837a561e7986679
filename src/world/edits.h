// What every edit of a rigid has in common: wake it, take it out of the books, change it, and put it back.
#ifndef CAROM_WORLD_EDITS_H
#define CAROM_WORLD_EDITS_H

#include "world/world.h"

// Wakes the body, and whatever may lean on it. False when there is no memory.
bool cr_edit_wake(carom_world *world, uint32_t body);

// Ends the flight of a rigid that is awake, books its departure, and returns it as it is.
Rigid cr_edit_start(carom_world *world, uint32_t owner);

// Starts its flight from `rigid`, books its arrival, and tells the search.
void cr_edit_finish(carom_world *world, uint32_t owner, Rigid *rigid);

// For after a change that the latest tick's plan did not know of.
void cr_edit_replan(carom_world *world);

#endif
