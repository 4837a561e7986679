// Random sequential addition: each ball, largest first, tries random places until one is free.
#include <stdlib.h>

#include "scene/packing/grid.h"
#include "scene/packing/methods.h"

enum {
    TRIES_FOR_ONE_BALL = 20000,
    MEAN_TRIES = 30,
};

typedef struct Turn {
    double radius;
    uint32_t ball;
} Turn;

// A total order, since qsort() may leave ties in any.
static int compare_turns(const void *first, const void *second) {
    const Turn *a = first;
    const Turn *b = second;
    if (a->radius != b->radius) {
        return a->radius > b->radius ? -1 : 1;
    }
    return (a->ball > b->ball) - (a->ball < b->ball);
}

typedef struct Candidate {
    const Packing *packing;
    PackedBall ball;
} Candidate;

static bool is_apart(void *context, uint32_t index) {
    const Candidate *candidate = context;
    const PackedBall *other = &candidate->packing->balls[index];
    Vec separation =
        cr_space_separation(candidate->packing->space, candidate->ball.position, other->position);
    double reach = candidate->ball.radius + other->radius;
    return vec_square(separation) >= reach * reach;
}

static bool find_place(const Packing *packing, const BallGrid *grid, PackedBall *ball, uint64_t *tries_left) {
    Candidate candidate = {packing, *ball};
    for (int i = 0; i < TRIES_FOR_ONE_BALL && *tries_left != 0; i++) {
        --*tries_left;
        candidate.ball.position = cr_space_random_position(packing->space, ball->radius, packing->random);
        if (cr_ball_grid_visit(grid, candidate.ball, is_apart, &candidate) &&
            space_is_clear(packing->space, candidate.ball)) {
            *ball = candidate.ball;
            return true;
        }
    }
    return false;
}

static PackingResult scatter(const Packing *packing, BallGrid *grid, Turn *turns) {
    for (uint32_t i = 0; i < packing->count; i++) {
        turns[i] = (Turn){packing->balls[i].radius, i};
    }
    qsort(turns, packing->count, sizeof *turns, compare_turns);

    uint64_t tries_left = (uint64_t)packing->count * MEAN_TRIES + 10 * TRIES_FOR_ONE_BALL;
    for (size_t i = 0; i < packing->count; i++) {
        PackedBall *ball = &packing->balls[turns[i].ball];
        if (!find_place(packing, grid, ball, &tries_left)) {
            return PACKING_NO_ROOM;
        }
        if (!cr_ball_grid_insert(grid, *ball, turns[i].ball)) {
            return PACKING_OUT_OF_MEMORY;
        }
    }
    return PACKING_DONE;
}

PackingResult cr_pack_by_scattering(const Packing *packing) {
    BallGrid grid;
    Turn *turns = calloc(packing->count, sizeof *turns);
    bool ready = cr_ball_grid_create(&grid, packing->space, packing->count) && turns;
    PackingResult result = ready ? scatter(packing, &grid, turns) : PACKING_OUT_OF_MEMORY;
    cr_ball_grid_release(&grid);
    free(turns);
    return result;
}
