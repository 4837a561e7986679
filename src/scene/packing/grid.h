// Finds the balls near a ball. Each is listed in every cell that its bounding box touches, so the cells can
// suit the typical ball however large the largest is.
#ifndef CAROM_SCENE_PACKING_GRID_H
#define CAROM_SCENE_PACKING_GRID_H

#include "scene/packing/space.h"

typedef struct BallGridEntry BallGridEntry;

typedef struct BallGrid {
    const Space *space;
    int cells[3];
    double cells_per_length[3];
    uint32_t *heads;        // each cell's first entry
    BallGridEntry *entries; // entry 0 is unused, and ends every list
    size_t entry_count, entry_capacity;
} BallGrid;

// Sized for `count` balls. False if out of memory; release it either way.
bool cr_ball_grid_create(BallGrid *grid, const Space *space, size_t count);
void cr_ball_grid_release(BallGrid *grid);
void cr_ball_grid_clear(BallGrid *grid);

// False if out of memory.
bool cr_ball_grid_insert(BallGrid *grid, PackedBall ball, uint32_t index);

// Visits, perhaps more than once, every ball that might overlap `ball`. Stops with false when a visit does.
typedef bool BallVisitor(void *context, uint32_t index);
bool cr_ball_grid_visit(const BallGrid *grid, PackedBall ball, BallVisitor *visit, void *context);

#endif
