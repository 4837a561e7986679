#include "simulation.h"

#include <math.h>
#include <stdlib.h>

#include "clock.h"
#include "interrupt.h"
#include "progress.h"
#include "text.h"

enum {
    IMPACTS_PER_BATCH = 4096,
    // An advance finishes a joint solve even past its limit. The record grows only as far as it is used.
    IMPACT_CAPACITY = 1 << 24,
};

// This also keeps the frames' times apart in the 15 digits to which they are rounded.
static const double MAX_FRAME_NUMBER = 1e12;

typedef struct Simulation {
    carom_world *world;
    const BodyList *bodies;
    Outputs *outputs;
    Progress progress;
    carom_status status; // of the latest advance
    bool outputs_sound;
    double cpu_seconds;
    double last_frame_time;
} Simulation;

ExitStatus cr_schedule_check(Schedule schedule) {
    if (schedule.frame_interval > 0 && schedule.end_time / schedule.frame_interval > MAX_FRAME_NUMBER) {
        return REFUSE("--every %g is too short for a run to time %g: the limit is %g frames",
                      schedule.frame_interval, schedule.end_time, MAX_FRAME_NUMBER);
    }
    return STATUS_OK;
}

static bool should_stop(void *progress, double time) {
    cr_progress_update(progress, time);
    return cr_interrupt_signal() != 0;
}

static bool is_sound(const Simulation *simulation) {
    carom_status status = simulation->status;
    return simulation->outputs_sound && (status == CAROM_OK || status == CAROM_INTERRUPTED);
}

// True if the world got there.
static bool advance_to(Simulation *simulation, double time) {
    carom_limits limits = carom_default_limits();
    limits.impacts = cr_outputs_have(simulation->outputs, OUTPUT_IMPACTS) ? IMPACTS_PER_BATCH : 0;
    limits.should_stop = should_stop;
    limits.context = &simulation->progress;
    while (is_sound(simulation) && !should_stop(limits.context, carom_world_time(simulation->world))) {
        double started = cr_clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
        simulation->status = carom_world_advance_to(simulation->world, time, &limits);
        simulation->cpu_seconds += cr_clock_seconds(CLOCK_PROCESS_CPUTIME_ID) - started;
        simulation->outputs_sound = cr_outputs_write_impacts(simulation->outputs, simulation->world);
        if (simulation->status == CAROM_OK) {
            return true;
        }
    }
    return false;
}

static void write_frame(Simulation *simulation) {
    double time = carom_world_time(simulation->world);
    if (simulation->outputs_sound && time != simulation->last_frame_time) {
        simulation->outputs_sound = cr_outputs_write_frame(simulation->outputs, simulation->bodies);
        simulation->last_frame_time = time;
    }
}

// Frames fall on multiples of the interval, so a resumed run continues the same series. The rounding makes
// three steps of 0.1 come to 0.3.
static double frame_time(uint64_t number, double interval) {
    return strtod(cr_phrase("%.15g", (double)number * interval).text, NULL);
}

// Writes the frames that come before the last.
static void advance_by_frames(Simulation *simulation, Schedule schedule) {
    double start_time = carom_world_time(simulation->world);
    // A multiple that differs from the end only by rounding is not a frame of its own.
    double latest = schedule.end_time * (1 - 1e-14);
    double time = start_time;
    uint64_t number = (uint64_t)(start_time / schedule.frame_interval);
    while (time < latest && advance_to(simulation, time)) {
        write_frame(simulation);
        double written = time;
        while (time <= written) {
            time = frame_time(number++, schedule.frame_interval);
        }
    }
}

// Adds the culprits as paths into the result and the scene.
static void explain_failure(const Input *input) {
    const carom_error *error = carom_world_error(input->world);
    Phrase wall = {{0}}, culprits = {{0}};
    if (error->wall.index != 0) {
        wall = cr_phrase(", walls[%u]", (unsigned)cr_scene_number(error->wall.index));
    }
    if (error->body.index != 0) {
        culprits = cr_phrase(" (bodies[%u]%s)", (unsigned)cr_scene_number(error->body.index), wall.text);
    }
    cr_say("%s: %s: %s%s", input->source.name, error->status == CAROM_STALLED ? "stalled" : "failed",
           error->message, culprits.text);
}

static RunEnding run(Simulation *simulation, Schedule schedule) {
    if (schedule.frame_interval > 0) {
        advance_by_frames(simulation, schedule);
    }
    bool finished = advance_to(simulation, schedule.end_time);
    write_frame(simulation);
    cr_progress_clear(&simulation->progress);
    if (!is_sound(simulation)) {
        return RUN_FAILED;
    }
    return finished ? RUN_FINISHED : RUN_INTERRUPTED;
}

Result cr_simulate(const Input *input, const BodyList *bodies, Schedule schedule, Outputs *outputs) {
    carom_world *world = input->world;
    carom_ledger before = carom_world_ledger(world);
    Result result = {
        .world = world,
        .title = input->title,
        .start_time = carom_world_time(world),
        .impacts_before = before.pair_impacts + before.wall_impacts,
    };
    Simulation simulation = {
        .world = world,
        .bodies = bodies,
        .outputs = outputs,
        .progress = cr_progress_start(result.start_time, schedule.end_time),
        .outputs_sound = true,
        .last_frame_time = -INFINITY,
    };

    // The capacity is put back, so that a snapshot does not depend on which outputs were asked for.
    size_t capacity = carom_world_get(world).impact_capacity;
    carom_world_set_impact_capacity(world, cr_outputs_have(outputs, OUTPUT_IMPACTS) ? IMPACT_CAPACITY : 0);
    result.ending = run(&simulation, schedule);
    if (simulation.status != CAROM_OK && simulation.status != CAROM_INTERRUPTED) {
        explain_failure(input);
    }
    carom_world_set_impact_capacity(world, capacity);

    result.cpu_seconds = simulation.cpu_seconds;
    result.ledger = carom_world_ledger(world);
    if (carom_world_max_overlap(world, &result.max_overlap) != CAROM_OK) {
        result.max_overlap = NAN;
    }
    return result;
}
