// A vector in each lane.
#ifndef CAROM_EVENTS_VECS_H
#define CAROM_EVENTS_VECS_H

#include "base/vec.h"
#include "events/lanes.h"

typedef struct Vecs {
    Doubles x, y, z;
} Vecs;

ALWAYS_INLINE Vecs vecs_all(Vec a) {
    return (Vecs){lanes_all(a.x), lanes_all(a.y), lanes_all(a.z)};
}

ALWAYS_INLINE Vecs vecs_add(Vecs a, Vecs b) {
    return (Vecs){a.x + b.x, a.y + b.y, a.z + b.z};
}

ALWAYS_INLINE Vecs vecs_sub(Vecs a, Vecs b) {
    return (Vecs){a.x - b.x, a.y - b.y, a.z - b.z};
}

ALWAYS_INLINE Vecs vecs_scale(Vecs a, Doubles factor) {
    return (Vecs){a.x * factor, a.y * factor, a.z * factor};
}

ALWAYS_INLINE Vecs vecs_cross(Vecs a, Vecs b) {
    return (Vecs){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
