#include "scene/packing/space.h"

#include "base/portable_math.h"

double cr_space_size(const Space *space) {
    double size = 1;
    for (int axis = 0; axis < space->dimensions; axis++) {
        size *= space_side(space, axis);
    }
    return size;
}

double cr_ball_size(double radius, int dimensions) {
    if (dimensions == 1) {
        return 2 * radius;
    }
    return dimensions == 2 ? PI * radius * radius : 4 * PI / 3 * radius * radius * radius;
}

static double shortest(double difference, double side, bool wraps) {
    if (!wraps || 2 * fabs(difference) <= side) {
        return difference;
    }
    return difference > 0 ? difference - side : difference + side;
}

Vec cr_space_separation(const Space *space, Vec a, Vec b) {
    Vec sides = vec_sub(space->max, space->min);
    return (Vec){shortest(a.x - b.x, sides.x, space->wraps[0]), shortest(a.y - b.y, sides.y, space->wraps[1]),
                 shortest(a.z - b.z, sides.z, space->wraps[2])};
}

Vec cr_space_confine(const Space *space, PackedBall ball) {
    for (int axis = 0; axis < space->dimensions; axis++) {
        double *x = vec_component(&ball.position, axis);
        double low = vec_at(space->min, axis);
        double high = vec_at(space->max, axis);
        if (!space->wraps[axis]) {
            *x = clamp(*x, low + ball.radius, high - ball.radius);
        } else if (*x < low || *x >= high) {
            *x = clamp(*x - floor((*x - low) / (high - low)) * (high - low), low, high);
        }
    }
    return ball.position;
}

Vec cr_space_random_position(const Space *space, double radius, Random *random) {
    Vec position = VEC_ZERO;
    for (int axis = 0; axis < space->dimensions; axis++) {
        double margin = space->wraps[axis] ? 0 : radius;
        *vec_component(&position, axis) =
            cr_random_between(random, vec_at(space->min, axis) + margin, vec_at(space->max, axis) - margin);
    }
    return position;
}
