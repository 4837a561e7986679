// Bodies that are not balls, and their geometry worked out without the engine.
#ifndef CAROM_TESTS_SHAPES_H
#define CAROM_TESTS_SHAPES_H

#include "support/worlds.h"

carom_body_def block_def(Vec size, double mass, Vec position, Vec velocity);
carom_body_def capsule_def(double length, double radius, double mass, Vec position, Vec velocity);
carom_body_def polygon_def(const Vec *points, size_t count, double mass, Vec position, Vec velocity);

// The rest take a definition that was read back from a world.

double inertia_of_def(const carom_body_def *def, int dimensions);

// How far the body extends from its centre along a unit vector.
double reach_along(const carom_body_def *def, Vec direction);

// How far the body extends from a point.
double reach_from(const carom_body_def *def, Vec point);

// Half of its least thickness.
double girth_of_def(const carom_body_def *def);

#endif
