// When a ball meets a piece of wall. As for a pair, the answer depends on the stored states alone.
#ifndef CAROM_EVENTS_WALL_TIME_H
#define CAROM_EVENTS_WALL_TIME_H

#include "geometry/piece.h"
#include "motion/flight.h"
#include "motion/walls.h"

// A piece of a wall, in one image of the box.
typedef struct Obstacle {
    const Wall *wall;
    const Piece *piece;
    double magnitude; // of the piece
    Vec shift;
} Obstacle;

// A ball and an obstacle at one time.
typedef struct WallView {
    Clearance clearance;
    WallPose pose;
    Vec velocity;                  // the ball's, over the wall
    double gap_noise, speed_noise; // what rounding can do
} WallView;

WallView cr_wall_view(const Flight *flight, Vec gravity, const Obstacle *obstacle, double time);

bool cr_wall_view_touches(const WallView *view, double radius);

typedef struct WallTime {
    double time; // INFINITY if there is no impact by `until`
    bool impact; // if not, there is none before `time`: ask again then
} WallTime;

// The ball must have met the obstacle at no time before `now`.
WallTime cr_wall_time(const Flight *flight, Vec gravity, const Obstacle *obstacle, double now, double until);

#endif
