#include "scene/packing/lattice.h"

struct LatticePattern {
    int dimensions;
    int period[3];  // in planes
    double step[3]; // between planes, at a spacing of 1 and with no stretch
    int site_count;
    int sites[4][3]; // within one period
    int neighbour_count;
    int neighbours[7][3]; // in planes, without signs: every site that stretching can make the nearest
};

// Which is densest between walls depends on how its rows divide the sides, so all of them are tried.
static const LatticePattern PATTERNS[] = {
    // A row.
    {1, {1, 1, 1}, {1}, 1, {{0}}, 1, {{1}}},
    // Hexagonal, and square.
    {2, {2, 2, 1}, {0.5, 0.866}, 2, {{0, 0}, {1, 1}}, 3, {{1, 1}, {2, 0}, {0, 2}}},
    {2, {1, 1, 1}, {1, 1}, 1, {{0, 0}}, 2, {{1, 0}, {0, 1}}},
    // Face-centred cubic.
    {3,
     {2, 2, 2},
     {0.707, 0.707, 0.707},
     4,
     {{0, 0, 0}, {1, 1, 0}, {1, 0, 1}, {0, 1, 1}},
     6,
     {{1, 1, 0}, {1, 0, 1}, {0, 1, 1}, {2, 0, 0}, {0, 2, 0}, {0, 0, 2}}},
    // Square layers, each in the hollows of the last. Squeezed, this is body-centred cubic.
    {3,
     {2, 2, 2},
     {0.5, 0.5, 0.707},
     2,
     {{0, 0, 0}, {1, 1, 1}},
     4,
     {{1, 1, 1}, {2, 0, 0}, {0, 2, 0}, {0, 0, 2}}},
    // Hexagonal close packing.
    {3,
     {2, 6, 2},
     {0.5, 0.289, 0.816},
     4,
     {{0, 0, 0}, {1, 3, 0}, {1, 1, 1}, {0, 4, 1}},
     6,
     {{2, 0, 0}, {1, 3, 0}, {0, 6, 0}, {1, 1, 1}, {0, 2, 1}, {0, 0, 2}}},
    // Hexagonal layers straight above each other, and simple cubic.
    {3,
     {2, 2, 1},
     {0.5, 0.866, 1},
     2,
     {{0, 0, 0}, {1, 1, 0}},
     4,
     {{1, 1, 0}, {2, 0, 0}, {0, 2, 0}, {0, 0, 1}}},
    {3, {1, 1, 1}, {1, 1, 1}, 1, {{0, 0, 0}}, 3, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
};

// The first 1, 2 and 6 of these serve 1, 2 and 3 dimensions.
static const int ORIENTATIONS[][3] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1}, {2, 0, 1}, {1, 2, 0}, {2, 1, 0}};

// How many counts of planes are tried on either side of the unstretched one.
enum {
    STRETCHES = 3
};

static bool wraps(const Space *space, const Lattice *lattice, int axis) {
    return space->wraps[lattice->axes[axis]];
}

// The length over which the planes are spread.
static double span(const Space *space, const Lattice *lattice, int axis) {
    double side = space_side(space, lattice->axes[axis]);
    return wraps(space, lattice, axis) ? side : greater(side - lattice->spacing, 0);
}

// Lays as many planes as are `step` apart, and `extra` more. Around a wrapping axis, only whole periods meet.
static void lay_planes(const Space *space, Lattice *lattice, int axis, double step, int extra) {
    double length = span(space, lattice, axis);
    int64_t steps = (int64_t)(length / step * (1 + PACKING_SLACK));
    int64_t period = lattice->pattern->period[axis];
    bool closed = wraps(space, lattice, axis);
    int64_t planes = closed ? (steps / period + extra) * period : steps + 1 + extra;
    lattice->planes[axis] = planes > 1 ? planes : 1;
    lattice->step[axis] = planes > 1 ? length / (double)(closed ? planes : planes - 1) : 0;
    double margin =
        space_side(space, lattice->axes[axis]) - (double)(lattice->planes[axis] - 1) * lattice->step[axis];
    lattice->start[axis] = vec_at(space->min, lattice->axes[axis]) + margin / 2;
}

// The least step along the last axis that keeps sites apart; infinite if none does.
static double last_step(const Lattice *lattice) {
    const LatticePattern *pattern = lattice->pattern;
    int last = pattern->dimensions - 1;
    double step = 0;
    for (int i = 0; i < pattern->neighbour_count; i++) {
        const int *offset = pattern->neighbours[i];
        double missing = lattice->spacing * lattice->spacing;
        bool exists = true;
        for (int axis = 0; axis < last; axis++) {
            double length = offset[axis] * lattice->step[axis];
            missing -= length * length;
            exists = exists && offset[axis] < lattice->planes[axis];
        }
        if (exists && missing > 4 * PACKING_SLACK * lattice->spacing * lattice->spacing) {
            step = greater(step, offset[last] > 0 ? sqrt(missing) / offset[last] : INFINITY);
        }
    }
    return step;
}

static int64_t count_sites(const Lattice *lattice) {
    const LatticePattern *pattern = lattice->pattern;
    int64_t total = 0;
    for (int i = 0; i < pattern->site_count; i++) {
        int64_t copies = 1;
        for (int axis = 0; axis < 3; axis++) {
            int period = pattern->period[axis];
            copies *= (lattice->planes[axis] - pattern->sites[i][axis] + period - 1) / period;
        }
        total += copies;
    }
    return total;
}

// Tries each stretch of the axes from `axis` on, and keeps in `best` the lattice with most sites.
static void try_stretches(const Space *space, Lattice *lattice, int axis, Lattice *best) {
    if (axis < space->dimensions - 1) {
        for (int extra = -STRETCHES; extra <= STRETCHES; extra++) {
            lay_planes(space, lattice, axis, lattice->pattern->step[axis] * lattice->spacing, extra);
            try_stretches(space, lattice, axis + 1, best);
        }
        return;
    }
    double step = last_step(lattice);
    if (step < INFINITY) {
        lay_planes(space, lattice, axis, step, 0);
        lattice->site_count = count_sites(lattice);
        if (lattice->site_count > best->site_count) {
            *best = *lattice;
        }
    }
}

static Lattice fullest(const Space *space, double spacing) {
    int orientation_count = space->dimensions == 3 ? 6 : space->dimensions;
    Lattice best = {0};
    for (size_t i = 0; i < sizeof PATTERNS / sizeof PATTERNS[0]; i++) {
        for (int j = 0; PATTERNS[i].dimensions == space->dimensions && j < orientation_count; j++) {
            const int *axes = ORIENTATIONS[j];
            Lattice lattice = {.pattern = &PATTERNS[i],
                               .axes = {axes[0], axes[1], axes[2]},
                               .planes = {1, 1, 1},
                               .spacing = spacing};
            try_stretches(space, &lattice, 0, &best);
        }
    }
    return best;
}

Lattice cr_lattice_fit(const Space *space, int64_t wanted, double least_spacing) {
    // From above, because the sites at the least spacing may be too many to count.
    double too_wide = greater(vec_extent(vec_sub(space->max, space->min)), least_spacing);
    Lattice lattice = fullest(space, too_wide);
    while (lattice.site_count < wanted && lattice.spacing > least_spacing) {
        too_wide = lattice.spacing;
        lattice = fullest(space, greater(too_wide / 2, least_spacing));
    }
    for (int i = 0; i < 16 && lattice.site_count >= wanted; i++) {
        Lattice wider = fullest(space, (lattice.spacing + too_wide) / 2);
        if (wider.site_count >= wanted) {
            lattice = wider;
        } else {
            too_wide = wider.spacing;
        }
    }
    return lattice;
}

void cr_lattice_visit(const Lattice *lattice, SiteVisitor *visit, void *context) {
    const LatticePattern *pattern = lattice->pattern;
    for (int i = 0; i < pattern->site_count; i++) {
        const int *first = pattern->sites[i];
        int64_t at[3];
        for (at[2] = first[2]; at[2] < lattice->planes[2]; at[2] += pattern->period[2]) {
            for (at[1] = first[1]; at[1] < lattice->planes[1]; at[1] += pattern->period[1]) {
                for (at[0] = first[0]; at[0] < lattice->planes[0]; at[0] += pattern->period[0]) {
                    Vec site = VEC_ZERO;
                    for (int axis = 0; axis < 3; axis++) {
                        *vec_component(&site, lattice->axes[axis]) =
                            lattice->start[axis] + (double)at[axis] * lattice->step[axis];
                    }
                    visit(context, site);
                }
            }
        }
    }
}
