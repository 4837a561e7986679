// When a plain ball meets a piece of wall. As for a pair, the answer depends on the stored states alone.
#ifndef CAROM_EVENTS_WALL_TIME_H
#define CAROM_EVENTS_WALL_TIME_H

#include "events/closing.h"
#include "motion/figure.h"

// A ball and an obstacle at one time.
typedef struct WallView {
    Clearance clearance;
    WallPose pose;
    Vec velocity;                  // the ball's, over the wall
    double gap_noise, speed_noise; // what rounding can do
} WallView;

WallView cr_wall_view(const Flight *flight, Vec gravity, const Obstacle *obstacle, double time);

bool cr_wall_view_touches(const WallView *view, double radius);

// The ball must have met the obstacle at no time before `now`.
Meet cr_wall_time(const Flight *flight, Vec gravity, const Obstacle *obstacle, double now, double until);

#endif
