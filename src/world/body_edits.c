// The public calls that change bodies.
#include "base/portable_math.h"
#include "world/clock.h"
#include "world/overlaps.h"
#include "world/totals.h"

// A body's columns, ready to be stored.
typedef struct Record {
    Flight flight;
    Matter matter;
    Turning turning;
    Vec laps;
    char *name;
} Record;

carom_body_def carom_default_body_def(void) {
    return (carom_body_def){.radius = 0.5};
}

static bool check_turning(Vec spin, double angle, int dimensions, carom_error *error) {
    if (!cr_check_vector(error, "spin", spin, 3) || !cr_check_number(error, "angle", angle)) {
        return false;
    }
    if (dimensions == 1 && !vec_is_zero(spin)) {
        return cr_refuse(error, "spin", "a body cannot spin in 1D");
    }
    if (dimensions == 2 && (spin.x != 0 || spin.y != 0)) {
        return cr_refuse(error, "spin", "spin must be about z in 2D");
    }
    return dimensions == 2 || angle == 0 || cr_refuse(error, "angle", "a body has an angle only in 2D");
}

static bool check_def(const Domain *domain, const carom_body_def *def, carom_error *error) {
    if (!cr_check_positive(error, "radius", def->radius) ||
        !(def->mass == 0 || cr_check_range(error, "mass", def->mass, CAROM_MIN_MASS, CAROM_MAX_MASS)) ||
        !cr_check_vector(error, "position", def->position, domain->dimensions) ||
        !cr_check_vector(error, "velocity", def->velocity, domain->dimensions) ||
        !check_turning(def->spin, def->angle, domain->dimensions, error)) {
        return false;
    }
    for (int axis = 0; axis < domain->dimensions; axis++) {
        if (domain->box.periodic[axis] && 2 * def->radius > vec_at(domain->period, axis)) {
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

static carom_status find_matter(carom_world *world, const carom_body_def *def, Matter *matter) {
    carom_status status = cr_world_find_material(world, def->material, WORLD_MATERIAL, &matter->material);
    matter->mass = def->mass;
    if (status != CAROM_OK || def->mass != 0) {
        return status;
    }
    double density = world->materials.all.items[matter->material].laws.def.density;
    matter->mass = density * ball_size(def->radius, world->stage.domain.dimensions);
    if (matter->mass < CAROM_MIN_MASS || matter->mass > CAROM_MAX_MASS) {
        return cr_fail(&world->error, CAROM_INVALID_ARGUMENT, "mass",
                       "density times size gives a mass of %g, which is outside %g to %g", matter->mass,
                       CAROM_MIN_MASS, CAROM_MAX_MASS);
    }
    return CAROM_OK;
}

// `body` is the one that is being changed, or 0. One that stays where it is keeps its exact place.
static carom_status find_place(carom_world *world, const carom_body_def *def, uint32_t body, Record *record) {
    const Stage *stage = &world->stage;
    Vec laps;
    record->flight = (Flight){cr_domain_wrap(&stage->domain, def->position, &laps), stage->now, def->velocity,
                              def->radius};
    if (body != 0) {
        Flight old = stage_flight(stage, body);
        if (vec_equal(def->position, stage_inside(stage, old.position))) {
            record->flight.position = old.position;
            laps = VEC_ZERO;
        }
        record->laps = stage->bodies.laps ? vec_add(stage->bodies.laps[body], laps) : laps;
        if (vec_equal(record->flight.position, old.position) && def->radius <= old.radius) {
            return CAROM_OK;
        }
    }
    return cr_check_room_for_body(world, &record->flight, body);
}

static bool allocate_for(Stage *stage, const carom_body_def *def, Record *record) {
    Bodies *bodies = &stage->bodies;
    const Allocator *allocator = &stage->allocator;
    if ((def->angle != 0 || !vec_is_zero(def->spin)) && !cr_bodies_allow_turning(bodies, allocator)) {
        return false;
    }
    if (!vec_is_zero(record->laps) && !cr_bodies_allow_laps(bodies, allocator)) {
        return false;
    }
    if (def->name && cr_bodies_allow_names(bodies, allocator)) {
        record->name = cr_duplicate_text(allocator, def->name);
    }
    return !def->name || record->name;
}

static carom_status make_record(carom_world *world, const carom_body_def *def, uint32_t body,
                                Record *record) {
    *record = (Record){.turning = {def->spin, def->angle, world->stage.now}};
    if (!check_def(&world->stage.domain, def, &world->error)) {
        return CAROM_INVALID_ARGUMENT;
    }
    carom_status status = find_matter(world, def, &record->matter);
    status = status == CAROM_OK ? find_place(world, def, body, record) : status;
    if (status == CAROM_OK && !allocate_for(&world->stage, def, record)) {
        return cr_fail_memory(&world->error);
    }
    return status;
}

static void depart(carom_world *world, uint32_t body) {
    world_restart_flight(world, body);
    cr_book_edit(world, body, -1);
    cr_bodies_erase(&world->stage.bodies, &world->stage.allocator, body);
}

static void arrive(carom_world *world, uint32_t body, const Record *record) {
    Stage *stage = &world->stage;
    Bodies *bodies = &stage->bodies;
    bodies->flights[body] = record->flight;
    bodies->matter[body] = record->matter;
    if (bodies->turnings) {
        bodies->turnings[body] = record->turning;
    }
    if (bodies->laps) {
        bodies->laps[body] = record->laps;
    }
    if (bodies->names) {
        bodies->names[body] = record->name;
    }
    cr_book_edit(world, body, 1);
    world->strain = 0;
    cr_search_place(&world->search, stage, body);
    double falling = sqrt(vec_extent(stage->gravity) * record->flight.radius);
    if (clock_is_coarse(&record->flight, vec_extent(record->flight.velocity) + falling)) {
        cr_clock_rebase(world);
    }
}

carom_status carom_body_add(carom_world *world, const carom_body_def *def, carom_body *body) {
    if (!world || !def) {
        return cr_fail_null(world ? &world->error : NULL, "def");
    }
    Stage *stage = &world->stage;
    Slots *slots = &stage->bodies.slots;
    if (slots_next(slots) > CAROM_MAX_BODIES) {
        return cr_fail(&world->error, CAROM_INVALID_ARGUMENT, "", "a world holds at most %d bodies",
                       CAROM_MAX_BODIES);
    }
    if (!slots_prepare_take(slots, &stage->allocator) ||
        !cr_bodies_reserve(&stage->bodies, &stage->allocator, (size_t)slots_next(slots) + 1)) {
        return cr_fail_memory(&world->error);
    }
    Record record;
    carom_status status = make_record(world, def, 0, &record);
    if (status != CAROM_OK) {
        return status;
    }
    uint32_t index = slots_take(slots);
    arrive(world, index, &record);
    if (body) {
        *body = bodies_handle(&stage->bodies, index);
    }
    return CAROM_OK;
}

static carom_status check_handle(carom_world *world, carom_body body) {
    if (!world) {
        return CAROM_INVALID_ARGUMENT;
    }
    return slots_hold(&world->stage.bodies.slots, body.index, body.generation)
               ? CAROM_OK
               : cr_fail(&world->error, CAROM_STALE_HANDLE, "body", "the body was removed, or never existed");
}

carom_status carom_body_remove(carom_world *world, carom_body body) {
    carom_status status = check_handle(world, body);
    if (status != CAROM_OK) {
        return status;
    }
    if (!slots_prepare_vacate(&world->stage.bodies.slots, &world->stage.allocator)) {
        return cr_fail_memory(&world->error);
    }
    cr_search_remove(&world->search, &world->stage, body.index);
    depart(world, body.index);
    slots_vacate(&world->stage.bodies.slots, body.index);
    world->strain = 0;
    return CAROM_OK;
}

carom_status carom_body_set(carom_world *world, carom_body body, const carom_body_def *def) {
    carom_status status = check_handle(world, body);
    if (status != CAROM_OK) {
        return status;
    }
    if (!def) {
        return cr_fail_null(&world->error, "def");
    }
    Record record;
    status = make_record(world, def, body.index, &record);
    if (status == CAROM_OK) {
        depart(world, body.index);
        arrive(world, body.index, &record);
    }
    return status;
}

carom_status carom_body_push(carom_world *world, carom_body body, carom_vec impulse, carom_vec offset) {
    carom_status status = check_handle(world, body);
    if (status != CAROM_OK) {
        return status;
    }
    int dimensions = world->stage.domain.dimensions;
    carom_body_def def;
    carom_body_get(world, body, &def);
    Vec kick = {impulse.x / def.mass, impulse.y / def.mass, impulse.z / def.mass};
    if (!cr_check_vector(&world->error, "offset", offset, dimensions)) {
        return CAROM_INVALID_ARGUMENT;
    }
    if (!cr_check_vector(NULL, "impulse", kick, dimensions)) {
        return cr_fail(&world->error, CAROM_INVALID_ARGUMENT, "impulse",
                       "impulse must be a vector in %dD that gives a speed of at most %g", dimensions,
                       CAROM_MAX_MAGNITUDE);
    }
    def.velocity = vec_add(def.velocity, kick);
    def.spin = vec_add_scaled(def.spin, vec_cross(offset, kick), 1 / ball_inertia(1, def.radius, dimensions));
    return carom_body_set(world, body, &def);
}
