// How restitution and friction depend on an impact. A new law needs only laws.c and the public header, and
// a line in the snapshot for each new parameter.
#ifndef CAROM_RESPONSE_LAWS_H
#define CAROM_RESPONSE_LAWS_H

#include <carom/material.h>

// A material's definition, and what is worked out from it once.
typedef struct Laws {
    carom_material_def def;
    double damping; // viscoelastic: the contact's damping at the definition's speed
} Laws;

// What meets in an impact. A wall has infinite mass and radius.
typedef struct Sizes {
    double masses[2], radii[2];
    int dimensions;
} Sizes;

bool cr_laws_check(const carom_material_def *def, carom_error *error);

// For a checked definition. A ramp still points to the caller's arrays.
Laws cr_laws_make(const carom_material_def *def);

double cr_laws_restitution(const Laws *laws, double speed, const Sizes *sizes);
double cr_laws_friction(const Laws *laws, double slip);
bool cr_laws_are_smooth(const Laws *laws);

#endif
