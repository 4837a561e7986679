// Seeded scenes that mix every shape, wall, material, drive and scale, and in which things come to rest.
#ifndef CAROM_TESTS_RANDOM_SCENE_H
#define CAROM_TESTS_RANDOM_SCENE_H

#include "support/worlds.h"

#define MOST_FENCES 16

// A plane or a bowl that every body must stay inside. It stands for a wall of any shape, and moves with it.
typedef carom_wall_def Fence;

typedef struct RandomScene {
    carom_world *world;
    double duration;
    double length, speed, energy; // typical of one body
    bool may_crush;               // a moving wall could press a body against another wall
    Fence fences[MOST_FENCES];
    size_t fence_count;
    char description[400];
} RandomScene;

// The same seed gives the same scene on every machine.
RandomScene random_scene(uint64_t seed);

#endif
