// Crystal lattices, stretched to fit a space.
#ifndef CAROM_SCENE_PACKING_LATTICE_H
#define CAROM_SCENE_PACKING_LATTICE_H

#include "scene/packing/space.h"

typedef struct LatticePattern LatticePattern;

// Evenly spaced planes cross each axis, and the pattern says which of their crossings are sites.
typedef struct Lattice {
    const LatticePattern *pattern;
    int axes[3]; // the space's axis for each of the pattern's, in whose order the next three are
    int64_t planes[3];
    double start[3], step[3];
    double spacing; // no two sites are closer
    int64_t site_count;
} Lattice;

// The most widely spaced lattice that has `wanted` sites. If none has at `least_spacing` or more, the one
// with most sites at that spacing. Sites are half a spacing inside the bounds, where there is room.
Lattice cr_lattice_fit(const Space *space, int64_t wanted, double least_spacing);

typedef void SiteVisitor(void *context, Vec site);
void cr_lattice_visit(const Lattice *lattice, SiteVisitor *visit, void *context);

#endif
