// Halves the balls' bounding box again and again, which gives a Z-order with no extra memory.
#include "scene/packing/packing.h"

static int longest_axis(Vec sides) {
    if (sides.x >= sides.y && sides.x >= sides.z) {
        return 0;
    }
    return sides.y >= sides.z ? 1 : 2;
}

// Moves the balls below `split` to the front, and counts them. The side is random, so it is not branched on.
static size_t partition(PackedBall *balls, size_t count, int axis, double split) {
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        PackedBall ball = balls[i];
        balls[i] = balls[below];
        balls[below] = ball;
        below += vec_at(ball.position, axis) < split;
    }
    return below;
}

static void sort_within(PackedBall *balls, size_t count, Vec min, Vec max) {
    while (count > 1) {
        int axis = longest_axis(vec_sub(max, min));
        double split = (vec_at(min, axis) + vec_at(max, axis)) / 2;
        if (split <= vec_at(min, axis) || split >= vec_at(max, axis)) {
            return;
        }
        size_t below = partition(balls, count, axis, split);
        Vec lower_max = max;
        *vec_component(&lower_max, axis) = split;
        sort_within(balls, below, min, lower_max);
        *vec_component(&min, axis) = split;
        balls += below;
        count -= below;
    }
}

void cr_sort_by_position(PackedBall *balls, size_t count) {
    Vec min = {INFINITY, INFINITY, INFINITY};
    Vec max = vec_neg(min);
    for (size_t i = 0; i < count; i++) {
        min = vec_min(min, balls[i].position);
        max = vec_max(max, balls[i].position);
    }
    sort_within(balls, count, min, max);
}
