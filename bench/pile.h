// Piles under gravity, as a game would run them: a frame at a time, with sleep off. y is up, and the floor
// is y = 0. Bodies are 1 across and have mass 1.
#ifndef CAROM_BENCH_PILE_H
#define CAROM_BENCH_PILE_H

#include <carom/carom.h>

#include "scenario.h"

typedef struct PileDef {
    const Scenario *scenario;
    int dimensions;
    double restitution, friction;
    double duration;
    bool stands; // whether the last body is meant to stay where it starts
    // Adds the bodies, and any walls besides the floor. Returns the last body.
    carom_body (*build)(carom_world *world, size_t bodies);
} PileDef;

void add_plane(carom_world *world, carom_vec point, carom_vec normal);

bool compare_pile(const PileDef *def, const Options *options, size_t bodies);

#endif
