#include "scene/packing/grid.h"

#include <stdlib.h>
#include <string.h>

struct BallGridEntry {
    uint32_t ball, next;
};

// Walks through the cells that a ball's bounding box touches.
typedef struct CellWalk {
    int first[3], length[3], step[3];
} CellWalk;

static size_t cell_count(const BallGrid *grid) {
    return (size_t)grid->cells[0] * (size_t)grid->cells[1] * (size_t)grid->cells[2];
}

static void divide(BallGrid *grid, double cell_side) {
    for (int axis = 0; axis < grid->space->dimensions; axis++) {
        double side = space_side(grid->space, axis);
        grid->cells[axis] = (int)greater(side / cell_side, 1);
        grid->cells_per_length[axis] = grid->cells[axis] / side;
    }
}

bool cr_ball_grid_create(BallGrid *grid, const Space *space, size_t count) {
    const size_t balls_per_cell = 3;
    *grid = (BallGrid){.space = space, .cells = {1, 1, 1}, .entry_count = 1, .entry_capacity = 2 * count + 1};
    double cell_side = vec_extent(vec_sub(space->max, space->min));
    while (cell_count(grid) * balls_per_cell < count) {
        cell_side *= 0.9;
        divide(grid, cell_side);
    }
    grid->heads = calloc(cell_count(grid), sizeof *grid->heads);
    grid->entries = calloc(grid->entry_capacity, sizeof *grid->entries);
    return grid->heads && grid->entries;
}

void cr_ball_grid_release(BallGrid *grid) {
    free(grid->heads);
    free(grid->entries);
}

void cr_ball_grid_clear(BallGrid *grid) {
    memset(grid->heads, 0, cell_count(grid) * sizeof *grid->heads);
    grid->entry_count = 1;
}

static CellWalk start_walk(const BallGrid *grid, PackedBall ball) {
    CellWalk walk = {.length = {1, 1, 1}};
    for (int axis = 0; axis < grid->space->dimensions; axis++) {
        double x = vec_at(ball.position, axis) - vec_at(grid->space->min, axis);
        double cells = grid->cells[axis];
        double low = floor((x - ball.radius) * grid->cells_per_length[axis]);
        double high = floor((x + ball.radius) * grid->cells_per_length[axis]);
        if (!grid->space->wraps[axis]) {
            low = clamp(low, 0, cells - 1);
            high = clamp(high, 0, cells - 1);
        }
        walk.first[axis] = (int)(low < 0 ? low + cells : low);
        walk.length[axis] = (int)lesser(high - low + 1, cells);
    }
    return walk;
}

static size_t current_cell(const BallGrid *grid, const CellWalk *walk) {
    size_t cell = 0;
    for (int axis = 2; axis >= 0; axis--) {
        int index = walk->first[axis] + walk->step[axis];
        index -= index >= grid->cells[axis] ? grid->cells[axis] : 0;
        cell = cell * (size_t)grid->cells[axis] + (size_t)index;
    }
    return cell;
}

static bool step_on(CellWalk *walk) {
    for (int axis = 0; axis < 3; axis++) {
        if (++walk->step[axis] < walk->length[axis]) {
            return true;
        }
        walk->step[axis] = 0;
    }
    return false;
}

static bool grow(BallGrid *grid) {
    if (grid->entry_capacity > UINT32_MAX / 2 / sizeof *grid->entries) {
        return false;
    }
    BallGridEntry *entries = realloc(grid->entries, 2 * grid->entry_capacity * sizeof *entries);
    if (!entries) {
        return false;
    }
    grid->entries = entries;
    grid->entry_capacity *= 2;
    return true;
}

bool cr_ball_grid_insert(BallGrid *grid, PackedBall ball, uint32_t index) {
    CellWalk walk = start_walk(grid, ball);
    do {
        if (grid->entry_count == grid->entry_capacity && !grow(grid)) {
            return false;
        }
        uint32_t *head = &grid->heads[current_cell(grid, &walk)];
        grid->entries[grid->entry_count] = (BallGridEntry){.ball = index, .next = *head};
        *head = (uint32_t)grid->entry_count++;
    } while (step_on(&walk));
    return true;
}

bool cr_ball_grid_visit(const BallGrid *grid, PackedBall ball, BallVisitor *visit, void *context) {
    CellWalk walk = start_walk(grid, ball);
    do {
        for (uint32_t at = grid->heads[current_cell(grid, &walk)]; at != 0; at = grid->entries[at].next) {
            if (!visit(context, grid->entries[at].ball)) {
                return false;
            }
        }
    } while (step_on(&walk));
    return true;
}
