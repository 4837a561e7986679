// Notices motions that have no continuation, and says who is to blame.
#ifndef CAROM_WORLD_STALLS_H
#define CAROM_WORLD_STALLS_H

#include "world/world.h"

// Fills in the world's error: "at time T, BODY `cause` OTHER".
carom_status cr_stall(carom_world *world, uint32_t body, Other other, const char *cause);

// Looks at an impact that has been solved but not yet carried out. CAROM_STALLED if the run gets nowhere.
carom_status cr_watch_strain(carom_world *world, Event event, const Touch *seed, const Contact *contact);

#endif
