// Chipmunk's side of gas-2d: the same disks, one step a frame, and every position read.
#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gas.h"
#include "trial.h"

#define WALL_RADIUS 1.0 // thick enough that no disk steps through

// The fastest settings found for equal disks. The default tree is slower.
#define HASH_CELL_SIZE 4.0
#define HASH_CELLS_PER_BODY 2

typedef struct Disk {
    cpBody *body;
    cpShape *shape;
    cpVect position;
} Disk;

static cpShape *add_elastic(cpSpace *space, cpShape *shape) {
    cpShapeSetElasticity(shape, 1);
    cpShapeSetFriction(shape, 0);
    return cpSpaceAddShape(space, shape);
}

static void add_walls(cpSpace *space, double side, cpShape *walls[4]) {
    double low = -WALL_RADIUS;
    double high = side + WALL_RADIUS;
    cpVect corners[] = {{low, low}, {high, low}, {high, high}, {low, high}};
    for (int i = 0; i < 4; i++) {
        cpBody *ground = cpSpaceGetStaticBody(space);
        walls[i] =
            add_elastic(space, cpSegmentShapeNew(ground, corners[i], corners[(i + 1) % 4], WALL_RADIUS));
    }
}

static void add_disks(cpSpace *space, Gas *gas, Disk *disks) {
    Vec position;
    Vec velocity;
    for (Disk *disk = disks; gas_next(gas, &position, &velocity); disk++) {
        disk->body = cpSpaceAddBody(space, cpBodyNew(1, cpMomentForCircle(1, 0, GAS_RADIUS, cpvzero)));
        cpBodySetPosition(disk->body, cpv(position.x, position.y));
        cpBodySetVelocity(disk->body, cpv(velocity.x, velocity.y));
        disk->shape = add_elastic(space, cpCircleShapeNew(disk->body, GAS_RADIUS, cpvzero));
    }
}

static void play(cpSpace *space, Disk *disks, size_t count, long frames) {
    for (long frame = 0; frame < frames; frame++) {
        cpSpaceStep(space, 1.0 / FRAMES_PER_SECOND);
        for (size_t i = 0; i < count; i++) {
            disks[i].position = cpBodyGetPosition(disks[i].body);
        }
    }
}

int main(int argc, char **argv) {
    Workload workload;
    if (!workload_parse(argc, argv, &workload)) {
        return EXIT_USAGE;
    }
    if (strcmp(workload.scenario, "gas-2d") != 0) {
        return EXIT_NO_SUCH_SCENARIO;
    }
    Disk *disks = calloc(workload.bodies, sizeof *disks);
    if (!disks) {
        perror(argv[0]);
        return EXIT_FAILURE;
    }
    Gas gas = gas_start(boxed_disks(workload.bodies));
    cpSpace *space = cpSpaceNew();
    cpSpaceUseSpatialHash(space, HASH_CELL_SIZE, HASH_CELLS_PER_BODY * (int)workload.bodies);
    cpShape *walls[4];
    add_walls(space, gas.side, walls);
    add_disks(space, &gas, disks);
    play(space, disks, workload.bodies, frames_in(workload.warmup));

    double start = cpu_seconds();
    play(space, disks, workload.bodies, frames_in(workload.duration));
    trial_print(&(Trial){.cpu_seconds = cpu_seconds() - start});

    cpSpaceFree(space);
    for (int i = 0; i < 4; i++) {
        cpShapeFree(walls[i]);
    }
    for (size_t i = 0; i < workload.bodies; i++) {
        cpShapeFree(disks[i].shape);
        cpBodyFree(disks[i].body);
    }
    free(disks);
    return EXIT_SUCCESS;
}
