// Rods in random order with exponential gaps: the equilibrium of a 1D gas, at any fraction up to 1.
#include <stdlib.h>

#include "base/portable_math.h"
#include "scene/packing/methods.h"

static double random_gap(Random *random) {
    return -cr_log(1 - cr_random_unit(random));
}

// Kahan's sum. In a full line of many rods, the drift of a plain one would push the last through the end.
typedef struct Distance {
    double value, excess;
} Distance;

static void extend(Distance *distance, double length) {
    double step = length - distance->excess;
    double value = distance->value + step;
    distance->excess = (value - distance->value) - step;
    distance->value = value;
}

static bool lay_out(const Packing *packing, const uint32_t *order) {
    const Space *space = packing->space;
    Random replay = *packing->random;
    Distance taken = {0};
    double gaps = random_gap(packing->random); // the one after the last rod, drawn last in the replay
    for (size_t i = 0; i < packing->count; i++) {
        extend(&taken, 2 * packing->balls[i].radius);
        gaps += random_gap(packing->random);
    }
    double spare = space_side(space, 0) - taken.value;
    if (spare < -PACKING_SLACK * taken.value) {
        return false;
    }

    double gap_scale = greater(spare, 0) / gaps;
    Distance reached = {.value = space->min.x};
    for (size_t i = 0; i < packing->count; i++) {
        PackedBall *ball = &packing->balls[order[i]];
        extend(&reached, gap_scale * random_gap(&replay) + ball->radius);
        ball->position = (Vec){reached.value, 0, 0};
        extend(&reached, ball->radius);
        if (!space_is_clear(space, *ball)) {
            return false;
        }
    }
    return true;
}

PackingResult cr_pack_in_line(const Packing *packing) {
    uint32_t *order = calloc(packing->count, sizeof *order);
    if (!order) {
        return PACKING_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < packing->count; i++) {
        size_t other = (size_t)cr_random_below(packing->random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    bool fits = lay_out(packing, order);
    free(order);
    return fits ? PACKING_DONE : PACKING_NO_ROOM;
}
