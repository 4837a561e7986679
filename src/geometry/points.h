// Where two shapes touch, or nearly do.
#ifndef CAROM_GEOMETRY_POINTS_H
#define CAROM_GEOMETRY_POINTS_H

#include "base/vec.h"

typedef struct Point {
    Vec normal; // unit, into the first shape
    Vec arm;    // from the first shape's centre to its surface
    double gap;
    double hollow; // as in a Clearance
    double bite;   // how far a sharp corner would have to move sideways to miss; otherwise INFINITY
    bool edge;     // it is on an edge or an end of a wall, where another piece may carry on
} Point;

enum {
    MAX_POINTS = 8
};

typedef struct Points {
    int count;
    Point items[MAX_POINTS];
} Points;

// When there is no more room, the widest gap gives way.
static inline void points_add(Points *points, Point point) {
    if (points->count < MAX_POINTS) {
        points->items[points->count++] = point;
        return;
    }
    Point *widest = points->items;
    for (int i = 1; i < MAX_POINTS; i++) {
        widest = points->items[i].gap > widest->gap ? &points->items[i] : widest;
    }
    *widest = point.gap < widest->gap ? point : *widest;
}

#endif
