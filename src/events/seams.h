// Where pieces of wall join, a body touches several at what is really one contact.
#ifndef CAROM_EVENTS_SEAMS_H
#define CAROM_EVENTS_SEAMS_H

#include "events/touching.h"

typedef struct WallTouch {
    Point point;
    Vec wall_velocity;
    double noise;
    Link link;
    uint64_t rank;
    size_t ordinal; // among the piece's points
    bool needed;    // it is covered only by a touch that is `approaching`, which then is needed instead
    bool approaching;
    bool covered;
} WallTouch;

typedef ARRAY(WallTouch) WallTouches;

static inline WallTouch wall_touch(const Figure *body, const Figure *wall, const Point *point, Link link,
                                   uint64_t rank, size_t ordinal) {
    return (WallTouch){.point = *point,
                       .wall_velocity = wall->velocity,
                       .noise = gap_noise(body, wall, point->normal),
                       .link = link,
                       .rank = rank,
                       .ordinal = ordinal};
}

// Puts one body's touches in order, and marks those that are covered: whose point does not stand out from
// another's tangent plane. `round` says that the body is a ball; any other can lie on one plane at two
// points.
void cr_mend_seams(WallTouch *touches, size_t count, bool round);

#endif
