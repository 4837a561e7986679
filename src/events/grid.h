// A grid of cells that each hold up to eight small bounds in one cache line.
//
// Bounds in it lie on a fine lattice, so that a byte holds each coordinate exactly. An axis too long for the
// memory wraps round, and a cell then also holds bounds from far away.
#ifndef CAROM_EVENTS_GRID_H
#define CAROM_EVENTS_GRID_H

#include "base/memory.h"
#include "base/vec.h"

enum {
    CELL_SLOTS = 8,
    CELL_SHIFT = 6,
    CELL_UNITS = 1 << CELL_SHIFT,
    GRID_REACH = CELL_UNITS / 2, // the most that a bound in the grid has
    PROBE_REACH = 48,            // the most for which a probe's squares fit in 16 bits
    PROBE_CELLS = 64,
    PROBE_FINDS = PROBE_CELLS * CELL_SLOTS
};

typedef struct Cell {
    uint8_t x[CELL_SLOTS], y[CELL_SLOTS], z[CELL_SLOTS];
    uint8_t reach[CELL_SLOTS]; // 0 for a vacant slot
    uint32_t bodies[CELL_SLOTS];
} Cell;

typedef struct GridAxis {
    int64_t first, last; // the cells that can hold anything
    int64_t mask;        // all ones unless it wraps
    int64_t stride;
} GridAxis;

typedef struct Grid {
    ARRAY(Cell) cells;
    GridAxis axes[3];
    Vec origin;
    double unit, per_unit;
    bool wraps;
} Grid;

// In lattice units.
typedef struct Probe {
    int64_t at[3];
    int64_t reach;
} Probe;

// The cells on one axis that can hold a bound which overlaps the probe.
typedef struct CellRange {
    int64_t first, last;
} CellRange;

static inline CellRange grid_range(const Grid *grid, const Probe *probe, int axis) {
    int64_t span = probe->reach + GRID_REACH - 1;
    int64_t first = (probe->at[axis] - span) >> CELL_SHIFT;
    int64_t last = (probe->at[axis] + span) >> CELL_SHIFT;
    const GridAxis *limits = &grid->axes[axis];
    return (CellRange){first > limits->first ? first : limits->first,
                       last < limits->last ? last : limits->last};
}

static inline int64_t grid_offset(const Grid *grid, int axis, int64_t cell) {
    return (cell & grid->axes[axis].mask) * grid->axes[axis].stride;
}

static inline Cell *grid_cell(const Grid *grid, int64_t x, int64_t y, int64_t z) {
    return grid->cells.items + (x & grid->axes[0].mask) + grid_offset(grid, 1, y) + grid_offset(grid, 2, z);
}

#endif
