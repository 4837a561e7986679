// A gas as a game would run it: a frame at a time, with every position read and the impacts recorded.
#include <stdio.h>
#include <stdlib.h>

#include "compare.h"

#define WARMUP 2.0
#define DURATION 5.0

static void play(carom_world *world, const carom_body_arrays *arrays, long frames) {
    for (long frame = 0; frame < frames; frame++) {
        require_ok(world, carom_world_advance(world, 1.0 / FRAMES_PER_SECOND));
        require_ok(world, carom_world_read_bodies(world, arrays, carom_world_body_count(world)));
    }
}

static Trial run_frames(const Workload *workload, const void *context, MemoryMeter *meter) {
    const Options *options = context;
    carom_world *world = gas_world_create(boxed_disks(workload->bodies), options->simd, meter);
    carom_body_arrays arrays = {.positions = calloc(workload->bodies, sizeof(carom_vec))};
    if (!arrays.positions) {
        perror("carom-bench");
        exit(EXIT_FAILURE);
    }
    play(world, &arrays, frames_in(workload->warmup));

    double start = cpu_seconds();
    play(world, &arrays, frames_in(workload->duration));
    Trial trial = {.cpu_seconds = cpu_seconds() - start};
    free(arrays.positions);
    carom_world_destroy(world);
    return trial;
}

static bool run(const Options *options, size_t bodies) {
    Workload workload = {GAS_2D.name, bodies, whole_frames(WARMUP * options->scale),
                         whole_frames(DURATION * options->scale)};
    return compare(options, &workload, COST_PER_SIMULATED_SECOND, (Contender){run_frames, options});
}

const Scenario GAS_2D = {
    .name = "gas-2d",
    .about = "elastic disks between four walls, fraction 0.30, speed 5, read 60 times a second",
    .sizes = {10000},
    .run = run,
};
