// Refuses edits that would put one thing inside another.
#ifndef CAROM_WORLD_OVERLAPS_H
#define CAROM_WORLD_OVERLAPS_H

#include "world/world.h"

// `flight` starts now. `body` is the one that it replaces, or 0.
carom_status cr_check_room_for_body(carom_world *world, const Flight *flight, uint32_t body);

carom_status cr_check_room_for_wall(carom_world *world, const Wall *wall);

#endif
