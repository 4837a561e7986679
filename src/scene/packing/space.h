// The room that balls are packed into.
#ifndef CAROM_SCENE_PACKING_SPACE_H
#define CAROM_SCENE_PACKING_SPACE_H

#include "base/random.h"

// Balls that fit exactly must not be turned away by rounding. Far below what the engine calls an overlap.
#define PACKING_SLACK 1e-12

typedef struct PackedBall {
    Vec position;
    double radius;
} PackedBall;

typedef struct Space {
    int dimensions;
    Vec min, max;
    bool wraps[3]; // along the other axes, a ball lies wholly between `min` and `max`
    // Whether a ball would be clear of what is there already. NULL if nothing is.
    bool (*is_clear)(void *context, PackedBall ball);
    void *context;
} Space;

static inline double space_side(const Space *space, int axis) {
    return vec_at(space->max, axis) - vec_at(space->min, axis);
}

static inline bool space_is_clear(const Space *space, PackedBall ball) {
    return !space->is_clear || space->is_clear(space->context, ball);
}

// Length, area or volume.
double cr_space_size(const Space *space);
double cr_ball_size(double radius, int dimensions);

// From `b` to `a` by the shortest way, for points of the space.
Vec cr_space_separation(const Space *space, Vec a, Vec b);

// The nearest position at which the ball is within bounds.
Vec cr_space_confine(const Space *space, PackedBall ball);

// Uniform over the positions at which a ball of this radius is within bounds.
Vec cr_space_random_position(const Space *space, double radius, Random *random);

#endif
