// Drops the balls anywhere and pushes them apart. It is the slowest method, and the only one that packs
// unequal balls densely.
#include <stdlib.h>

#include "scene/packing/grid.h"
#include "scene/packing/methods.h"

// Pushes fade as overlaps do. Acting on swollen balls, they part the real ones in a finite time.
#define SWELLING 1.004

// The share of its last move that a ball repeats, which carries a push across a crowd.
#define INERTIA 0.93

// A packing has jammed when the strain keeps more than this share over so many sweeps.
#define JAMMED_SHARE 0.9
enum {
    SWEEPS_PER_CHECK = 100
};

// Work is counted in sweeps times balls.
enum {
    WORK_LIMIT = 30000000,
    WORK_FOR_FRESH_STARTS = 3000000, // a few balls may jam by bad luck
    TRIES_FOR_A_START = 2000,
};

typedef struct Drift {
    Vec push, move;
    uint32_t contacts;
    uint32_t met_by; // 1 + the ball that last met this one, as the grid may list it twice
} Drift;

typedef struct Relaxation {
    const Packing *packing;
    BallGrid grid;
    Drift *drifts;
    uint64_t work;
    uint32_t current; // the ball whose neighbours are being visited
    double strain;    // the sum of squared overlaps between swollen balls
    bool overlapping; // at their true sizes
} Relaxation;

static bool push_apart(void *context, uint32_t index) {
    Relaxation *relaxation = context;
    Drift *mine = &relaxation->drifts[relaxation->current];
    Drift *theirs = &relaxation->drifts[index];
    if (theirs->met_by == relaxation->current + 1) {
        return true;
    }
    theirs->met_by = relaxation->current + 1;

    const PackedBall *ball = &relaxation->packing->balls[relaxation->current];
    const PackedBall *other = &relaxation->packing->balls[index];
    Vec separation = cr_space_separation(relaxation->packing->space, ball->position, other->position);
    double touching = ball->radius + other->radius;
    double reach = touching + 2 * (SWELLING - 1) * lesser(ball->radius, other->radius);
    if (vec_square(separation) < reach * reach) {
        double distance = vec_length(separation);
        Vec push = vec_scale(vec_direction(separation, distance), reach - distance);
        mine->push = vec_add(mine->push, push);
        theirs->push = vec_sub(theirs->push, push);
        mine->contacts++;
        theirs->contacts++;
        relaxation->strain += vec_square(push);
        relaxation->overlapping |= distance < touching;
    }
    return true;
}

// False if out of memory.
static bool find_pushes(Relaxation *relaxation) {
    const Packing *packing = relaxation->packing;
    cr_ball_grid_clear(&relaxation->grid);
    relaxation->strain = 0;
    relaxation->overlapping = false;
    for (uint32_t i = 0; i < packing->count; i++) {
        PackedBall swollen = {packing->balls[i].position, packing->balls[i].radius * SWELLING};
        relaxation->drifts[i] = (Drift){.move = relaxation->drifts[i].move};
        relaxation->current = i;
        cr_ball_grid_visit(&relaxation->grid, swollen, push_apart, relaxation);
        if (!cr_ball_grid_insert(&relaxation->grid, swollen, i)) {
            return false;
        }
    }
    return true;
}

// An obstacle's shape is unknown here, so a ball that meets one tries to slide by along each axis.
static void move_ball(const Space *space, PackedBall *ball, Vec move) {
    for (int axis = -1; axis < space->dimensions; axis++) {
        Vec step = axis < 0 ? move : vec_along(axis, vec_at(move, axis));
        PackedBall moved = {vec_add(ball->position, step), ball->radius};
        moved.position = cr_space_confine(space, moved);
        if (space_is_clear(space, moved)) {
            *ball = moved;
            if (axis < 0) {
                return;
            }
        }
    }
}

static void follow_pushes(const Relaxation *relaxation) {
    const Packing *packing = relaxation->packing;
    for (size_t i = 0; i < packing->count; i++) {
        Drift *drift = &relaxation->drifts[i];
        PackedBall *ball = &packing->balls[i];
        // Sharing a step among the contacts keeps a large ball among many small ones stable.
        Vec move = vec_add_scaled(vec_scale(drift->move, INERTIA), drift->push, 1 / (drift->contacts + 2.0));
        Vec before = ball->position;
        move_ball(packing->space, ball, move);
        drift->move = cr_space_separation(packing->space, ball->position, before);
    }
}

static bool drop_anywhere(const Relaxation *relaxation) {
    const Packing *packing = relaxation->packing;
    for (size_t i = 0; i < packing->count; i++) {
        PackedBall *ball = &packing->balls[i];
        relaxation->drifts[i].move = VEC_ZERO;
        int tries = 0;
        do {
            if (tries++ == TRIES_FOR_A_START) {
                return false;
            }
            ball->position = cr_space_random_position(packing->space, ball->radius, packing->random);
        } while (!space_is_clear(packing->space, *ball));
    }
    return true;
}

static PackingResult relax(Relaxation *relaxation) {
    double earlier_strain = INFINITY;
    for (int sweep = 1; relaxation->work < WORK_LIMIT; sweep++) {
        relaxation->work += relaxation->packing->count;
        if (!find_pushes(relaxation)) {
            return PACKING_OUT_OF_MEMORY;
        }
        if (!relaxation->overlapping) {
            return PACKING_DONE;
        }
        if (sweep % SWEEPS_PER_CHECK == 0) {
            if (relaxation->strain > JAMMED_SHARE * earlier_strain) {
                break;
            }
            earlier_strain = relaxation->strain;
        }
        follow_pushes(relaxation);
    }
    return PACKING_NO_ROOM;
}

PackingResult cr_pack_by_relaxing(const Packing *packing) {
    if (packing->count > WORK_LIMIT / SWEEPS_PER_CHECK) {
        return PACKING_NO_ROOM;
    }
    Relaxation relaxation = {.packing = packing, .drifts = calloc(packing->count, sizeof(Drift))};
    bool ready = cr_ball_grid_create(&relaxation.grid, packing->space, packing->count) && relaxation.drifts;
    PackingResult result = ready ? PACKING_NO_ROOM : PACKING_OUT_OF_MEMORY;
    while (result == PACKING_NO_ROOM && relaxation.work < WORK_FOR_FRESH_STARTS &&
           drop_anywhere(&relaxation)) {
        result = relax(&relaxation);
    }
    cr_ball_grid_release(&relaxation.grid);
    free(relaxation.drifts);
    return result;
}
