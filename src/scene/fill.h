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

// Gives the velocities of a fill's balls one by one, so that they need not be stored.
typedef struct VelocitySource {
    const Fill *fill;
    Random random;
    Vec drift;    // taken from each thermal velocity, to leave no momentum
    double scale; // then brings the kinetic energy to that of the temperature
    size_t next;
} VelocitySource;

VelocitySource cr_fill_velocities(const Fill *fill, Random random);
Vec cr_next_velocity(VelocitySource *source);

#endif
