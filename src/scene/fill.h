// One entry of a scene's "fill", between being read and being added to the world.
#ifndef CAROM_SCENE_FILL_H
#define CAROM_SCENE_FILL_H

#include "scene/node.h"
#include "scene/packing/space.h"

typedef struct Fill {
    carom_body_def body; // what the bodies share; first, as the target of the body keys
    Node node;
    size_t count;
    double least_radius, greatest_radius;
    Space region;
    double speed, temperature; // at most one is not 0
    double density;            // of the bodies' material
    PackedBall *balls;         // `count` of them, while the fill is being placed
} Fill;

// Into a Fill, which keeps a copy of the node.
bool cr_read_fill(const Node *node, void *target);

// Writes a velocity for each of the fill's balls.
void cr_draw_velocities(const Fill *fill, Random random, Vec *velocities);

#endif
