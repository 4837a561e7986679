#include "world/body_record.h"

#include "world/overlaps.h"

carom_body_def carom_default_body_def(void) {
    return (carom_body_def){.radius = 0.5};
}

static bool check_axis(Vec value, const char *field, int dimensions, carom_error *error) {
    if (dimensions == 1 && !vec_is_zero(value)) {
        return cr_refuse(error, field, "a body cannot spin in 1D");
    }
    return dimensions == 3 || (value.x == 0 && value.y == 0) ||
           cr_refuse(error, field, "%s must be about z in 2D", field);
}

// It is what they do to the body that must stay in range.
static bool check_effect(Vec value, const char *field, double inertia, int dimensions, carom_error *error) {
    return cr_check_vector(NULL, field, vec_direction(value, inertia), dimensions) ||
           cr_refuse(error, field, "%s must be a vector in %dD that gives an acceleration of at most %g",
                     field, dimensions, CAROM_MAX_MAGNITUDE);
}

bool cr_check_drive(const Drive *drive, double mass, double inertia, int dimensions, carom_error *error) {
    return cr_check_range(error, "damping", drive->damping, 0, CAROM_MAX_MAGNITUDE) &&
           cr_check_range(error, "spin_damping", drive->spin_damping, 0, CAROM_MAX_MAGNITUDE) &&
           check_effect(drive->force, "force", mass, dimensions, error) &&
           check_effect(drive->torque, "torque", inertia, 3, error) &&
           check_axis(drive->torque, "torque", dimensions, error);
}

static bool check_def(int dimensions, const carom_body_def *def, carom_error *error) {
    return cr_outline_check(def, dimensions, error) &&
           (def->mass == 0 || cr_check_range(error, "mass", def->mass, CAROM_MIN_MASS, CAROM_MAX_MASS)) &&
           cr_check_vector(error, "position", def->position, dimensions) &&
           cr_check_vector(error, "velocity", def->velocity, dimensions) &&
           cr_check_vector(error, "spin", def->spin, 3) && check_axis(def->spin, "spin", dimensions, error) &&
           cr_check_number(error, "angle", def->angle) &&
           (dimensions == 2 || def->angle == 0 ||
            cr_refuse(error, "angle", "a body has an angle only in 2D"));
}

static bool check_width(const Domain *domain, double radius, carom_error *error) {
    for (int axis = 0; axis < domain->dimensions; axis++) {
        if (domain->box.periodic[axis] && 2 * radius > vec_at(domain->period, axis)) {
            return cr_refuse(error, "radius",
                             "the body is wider than the periodic box, which is %g long in %c",
                             vec_at(domain->period, axis), "xyz"[axis]);
        }
    }
    return true;
}

static double ball_size(double radius, int dimensions) {
    return dimensions == 1 ? 2 * radius : (dimensions == 2 ? PI : 4 * PI / 3 * radius) * radius * radius;
}

static carom_status find_matter(carom_world *world, const carom_body_def *def, const Outline *outline,
                                Record *record) {
    Matter *matter = &record->matter;
    int dimensions = world->stage.domain.dimensions;
    carom_status status = cr_world_find_material(world, def->material, WORLD_MATERIAL, &matter->material);
    if (status != CAROM_OK) {
        return status;
    }
    double density = world->materials.all.items[matter->material].laws.def.density;
    matter->mass =
        def->mass != 0 ? def->mass : density * (outline ? outline->area : ball_size(def->radius, dimensions));
    if (matter->mass < CAROM_MIN_MASS || matter->mass > CAROM_MAX_MASS) {
        return cr_fail(&world->error, CAROM_INVALID_ARGUMENT, "mass",
                       "density times size gives a mass of %g, which is outside %g to %g", matter->mass,
                       CAROM_MIN_MASS, CAROM_MAX_MASS);
    }
    double inertia =
        outline ? matter->mass * outline->gyration : ball_inertia(matter->mass, def->radius, dimensions);
    matter->traits = (uint8_t)((outline ? SHAPED : 0) | (drive_acts(&record->drive) ? DRIVEN : 0));
    return check_width(&world->stage.domain, record->flight.radius, &world->error) &&
                   cr_check_drive(&record->drive, matter->mass, inertia, dimensions, &world->error)
               ? CAROM_OK
               : CAROM_INVALID_ARGUMENT;
}

// A body that stays where it is, or a ball that shrinks there, needs no room that it does not have.
static carom_status find_place(carom_world *world, const carom_body_def *def, uint32_t body,
                               const Outline *outline, Record *record) {
    const Stage *stage = &world->stage;
    Vec laps;
    record->flight.position = cr_domain_wrap(&stage->domain, def->position, &laps);
    if (body != 0) {
        carom_body_def old;
        carom_body_get(world, bodies_handle(&stage->bodies, body), &old);
        bool stays = vec_equal(def->position, old.position);
        record->laps = stays ? VEC_ZERO : laps;
        record->same_place = stays && record->same_shape && def->angle == old.angle;
        record->same_rigid = record->same_place && record->matter.mass == old.mass &&
                             vec_equal(def->velocity, old.velocity) && vec_equal(def->spin, old.spin);
        if (record->same_place ||
            (stays && !outline && old.shape == CAROM_BODY_BALL && def->radius <= old.radius)) {
            return CAROM_OK;
        }
    }
    Figure figure = {.position = record->flight.position,
                     .turn = outline ? cr_sincos(def->angle) : (SinCos){0, 1},
                     .radius = record->flight.radius,
                     .girth = outline ? outline->girth : def->radius,
                     .outline = outline,
                     .magnitude = record->flight.radius};
    return cr_check_room_for_body(world, &figure, body, &record->overlaps);
}

static bool allocate_for(Stage *stage, const carom_body_def *def, Record *record) {
    Bodies *bodies = &stage->bodies;
    const Allocator *allocator = &stage->allocator;
    if (((def->angle != 0 || !vec_is_zero(def->spin)) && !cr_bodies_allow_turning(bodies, allocator)) ||
        (!vec_is_zero(record->laps) && !cr_bodies_allow_laps(bodies, allocator)) ||
        (record->matter.traits != 0 && !stage_allow_extras(stage))) {
        return false;
    }
    if (def->name && cr_bodies_allow_names(bodies, allocator)) {
        record->name = cr_duplicate_text(allocator, def->name);
    }
    return !def->name || record->name;
}

static carom_status fill(carom_world *world, const carom_body_def *def, uint32_t body, Record *record) {
    Stage *stage = &world->stage;
    const Outline *outline = body != 0 ? outline_of(stage, body) : NULL;
    record->same_shape = outline ? cr_outline_matches(outline, def)
                                 : body != 0 && def->shape == CAROM_BODY_BALL &&
                                       def->radius == stage->bodies.flights[body].radius;
    if (!record->same_shape) {
        outline = record->outline =
            def->shape != CAROM_BODY_BALL ? cr_outline_make(&stage->allocator, def) : NULL;
        if (def->shape != CAROM_BODY_BALL && !outline) {
            return cr_fail_memory(&world->error);
        }
    }
    record->flight.radius = outline ? outline->reach : def->radius;
    carom_status status = find_matter(world, def, outline, record);
    status = status == CAROM_OK ? find_place(world, def, body, outline, record) : status;
    return status == CAROM_OK && !allocate_for(stage, def, record) ? cr_fail_memory(&world->error) : status;
}

carom_status cr_record_make(carom_world *world, const carom_body_def *def, uint32_t body, Record *record) {
    double now = world->stage.now;
    *record = (Record){.flight = {.time = now, .velocity = def->velocity},
                       .turning = {def->spin, def->angle, now},
                       .drive = {def->force, def->torque, def->damping, def->spin_damping}};
    if (!check_def(world->stage.domain.dimensions, def, &world->error)) {
        return CAROM_INVALID_ARGUMENT;
    }
    carom_status status = fill(world, def, body, record);
    if (status != CAROM_OK) {
        cr_record_free(record, &world->stage.allocator);
    }
    return status;
}

void cr_record_free(Record *record, const Allocator *allocator) {
    cr_release_text(allocator, record->name);
    cr_outline_free(record->outline, allocator);
    record->name = NULL;
    record->outline = NULL;
}
