// The public calls that read bodies. They evaluate paths, and write nothing to the world.
#include "world/world.h"

static double angle_of(const Stage *stage, uint32_t body) {
    return stage->domain.dimensions == 2 ? bodies_turning(&stage->bodies, body, stage->now).angle : 0;
}

carom_status carom_body_get(const carom_world *world, carom_body body, carom_body_def *def) {
    if (!world || !def) {
        return CAROM_INVALID_ARGUMENT;
    }
    const Stage *stage = &world->stage;
    const Bodies *bodies = &stage->bodies;
    if (!slots_hold(&bodies->slots, body.index, body.generation)) {
        return CAROM_STALE_HANDLE;
    }
    Flight flight = stage_flight(stage, body.index);
    *def =
        (carom_body_def){.name = bodies->names ? bodies->names[body.index] : NULL,
                         .radius = flight.radius,
                         .mass = bodies->matter[body.index].mass,
                         .material = materials_handle(&world->materials, bodies->matter[body.index].material),
                         .position = stage_inside(stage, flight.position),
                         .velocity = flight.velocity,
                         .angle = angle_of(stage, body.index),
                         .spin = bodies_turning(bodies, body.index, stage->now).spin};
    return CAROM_OK;
}

size_t carom_world_body_count(const carom_world *world) {
    return world ? slots_count(&world->stage.bodies.slots) : 0;
}

// One loop for each array keeps the common case, positions alone, tight.
#define READ_COLUMN(name, Type, value)                                                                       \
    static void name(const Stage *restrict stage, Type(*restrict out)) {                                     \
        for (uint32_t body = 1, end = out ? bodies_end(&stage->bodies) : 0; body < end; body++) {            \
            if (stage->bodies.flights[body].radius > 0) {                                                    \
                *out++ = (value);                                                                            \
            }                                                                                                \
        }                                                                                                    \
    }

READ_COLUMN(read_handles, carom_body, bodies_handle(&stage->bodies, body))
READ_COLUMN(read_positions, Vec, stage_inside(stage, stage_position(stage, body)))
READ_COLUMN(read_unwrapped, Vec, stage_unwrap(stage, body, stage_position(stage, body)))
READ_COLUMN(read_velocities, Vec, stage_flight(stage, body).velocity)
READ_COLUMN(read_spins, Vec, bodies_turning(&stage->bodies, body, stage->now).spin)
READ_COLUMN(read_angles, double, angle_of(stage, body))
READ_COLUMN(read_radii, double, stage->bodies.flights[body].radius)
READ_COLUMN(read_masses, double, stage->bodies.matter[body].mass)

carom_status carom_world_read_bodies(const carom_world *world, const carom_body_arrays *arrays,
                                     size_t capacity) {
    if (!world || !arrays || capacity < carom_world_body_count(world)) {
        return CAROM_INVALID_ARGUMENT;
    }
    const Stage *stage = &world->stage;
    read_handles(stage, arrays->handles);
    read_positions(stage, arrays->positions);
    read_unwrapped(stage, arrays->unwrapped_positions);
    read_velocities(stage, arrays->velocities);
    read_spins(stage, arrays->spins);
    read_angles(stage, arrays->angles);
    read_radii(stage, arrays->radii);
    read_masses(stage, arrays->masses);
    return CAROM_OK;
}
