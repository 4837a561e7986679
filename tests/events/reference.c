#include "events/reference.h"

#include <stdlib.h>

#include "events/crossing.h"
#include "events/pair_time.h"
#include "geometry/wall_shape.h"
#include "support/assertions.h"
#include "support/state.h"
#include "world/clock.h"

typedef struct PlacedPiece {
    uint32_t wall, image;
    Piece piece;
} PlacedPiece;

typedef struct Upcoming {
    double time;
    EventKind kind;
    uint32_t body;
    uint32_t other; // a body, or a place among the pieces
    uint32_t image;
} Upcoming;

struct Reference {
    carom_world *world; // holds the state, and is never advanced
    Stage *stage;
    uint32_t end; // of the bodies' indices
    uint32_t images[MAX_IMAGES];
    size_t image_count;
    PlacedPiece *pieces;
    size_t piece_count;
    Upcoming *table; // row a, column b: a meets b if a < b; a meets a wall or a boundary if a == b
};

static const Upcoming NEVER = {.time = INFINITY};

static void list_images(Reference *reference) {
    for (uint32_t image = 0; image < IMAGE_COUNT; image++) {
        bool exists = true;
        for (int axis = 0; axis < 3; axis++) {
            uint32_t side = image >> (2 * axis) & 3;
            exists = exists && (side == 0 || (side < 3 && vec_at(reference->stage->domain.period, axis) > 0));
        }
        if (exists) {
            reference->images[reference->image_count++] = image;
        }
    }
}

static void place_piece(Reference *reference, uint32_t wall, Piece piece) {
    for (size_t i = 0; i < (piece_is_boundless(&piece) ? 1 : reference->image_count); i++) {
        reference->pieces[reference->piece_count++] = (PlacedPiece){wall, reference->images[i], piece};
    }
}

static void list_pieces(Reference *reference) {
    const Walls *walls = &reference->stage->walls;
    size_t count = 6;
    for (uint32_t wall = 1; wall < walls->all.count; wall++) {
        assert_true(slots_used(&walls->slots, wall));
        count += cr_wall_shape_piece_count(&walls->all.items[wall].def) * reference->image_count;
    }
    reference->pieces = allocate_array(count, sizeof *reference->pieces);

    const Domain *domain = &reference->stage->domain;
    for (int axis = 0; domain->box.enabled && axis < domain->dimensions; axis++) {
        if (!domain->box.periodic[axis]) {
            place_piece(reference, BOX_WALL,
                        (Piece){PIECE_PLANE, .a = domain->box.min, .b = vec_along(axis, 1)});
            place_piece(reference, BOX_WALL,
                        (Piece){PIECE_PLANE, .a = domain->box.max, .b = vec_along(axis, -1)});
        }
    }
    for (uint32_t wall = 1; wall < walls->all.count; wall++) {
        const carom_wall_def *def = &walls->all.items[wall].def;
        for (size_t i = 0; i < cr_wall_shape_piece_count(def); i++) {
            place_piece(reference, wall, cr_wall_shape_piece(def, i));
        }
    }
}

static Obstacle obstacle_of(const Stage *stage, const PlacedPiece *placed) {
    return (Obstacle){&stage->walls.all.items[placed->wall], &placed->piece,
                      cr_piece_magnitude(&placed->piece), domain_shift(&stage->domain, placed->image)};
}

static Upcoming predict_pair(const Reference *reference, uint32_t a, uint32_t b) {
    const Stage *stage = reference->stage;
    const Flight *flights = stage->bodies.flights;
    Upcoming first = NEVER;
    for (size_t i = 0; i < reference->image_count; i++) {
        Vec shift = domain_shift(&stage->domain, reference->images[i]);
        double time = greater(pair_time(&flights[a], &flights[b], shift, stage->gravity), stage->now);
        if (time < first.time) {
            first = (Upcoming){time, EVENT_PAIR, a, b, reference->images[i]};
        }
    }
    return first;
}

static Upcoming predict_surroundings(const Reference *reference, uint32_t body) {
    const Stage *stage = reference->stage;
    const Flight *flight = &stage->bodies.flights[body];
    Crossing crossing = next_crossing(flight, stage->gravity, &stage->domain);
    Upcoming first = {greater(crossing.time, stage->now), EVENT_CROSSING, body, 0, crossing.image};
    for (uint32_t i = 0; i < reference->piece_count; i++) {
        Obstacle obstacle = obstacle_of(stage, &reference->pieces[i]);
        Meet found = cr_wall_time(flight, stage->gravity, &obstacle, stage->now, lesser(first.time, 1e30));
        double time = greater(found.time, stage->now);
        if (time < first.time) {
            first = (Upcoming){time, found.impact ? EVENT_WALL : EVENT_RECHECK, body, i, 0};
        }
    }
    return first;
}

static void predict(Reference *reference, uint32_t body) {
    for (uint32_t other = 1; other < reference->end; other++) {
        uint32_t low = body < other ? body : other;
        uint32_t high = body < other ? other : body;
        reference->table[low * reference->end + high] =
            low == high ? predict_surroundings(reference, body) : predict_pair(reference, low, high);
    }
}

static void predict_all(Reference *reference) {
    for (uint32_t body = 1; body < reference->end; body++) {
        assert_true(slots_used(&reference->stage->bodies.slots, body));
        predict(reference, body);
    }
}

static Upcoming earliest(const Reference *reference) {
    const Upcoming *first = &NEVER;
    for (uint32_t low = 1; low < reference->end; low++) {
        for (uint32_t high = low; high < reference->end; high++) {
            const Upcoming *next = &reference->table[low * reference->end + high];
            first = next->time < first->time ? next : first;
        }
    }
    return *first;
}

static Flight *restart_flight(Stage *stage, uint32_t body) {
    stage->bodies.flights[body] = stage_flight(stage, body);
    return &stage->bodies.flights[body];
}

static void take_outcome(Stage *stage, uint32_t body, const Mover *mover, bool turns) {
    stage->bodies.flights[body].velocity = mover->velocity;
    if (turns) {
        stage->bodies.turnings[body] = bodies_turning(&stage->bodies, body, stage->now);
        stage->bodies.turnings[body].spin = mover->spin;
    }
}

static Mover ball_mover(const Stage *stage, uint32_t body) {
    const Flight *flight = &stage->bodies.flights[body];
    double mass = stage->bodies.matter[body].mass;
    double inertia = ball_inertia(mass, flight->radius, stage->domain.dimensions);
    return (Mover){.velocity = flight->velocity,
                   .spin = bodies_turning(&stage->bodies, body, stage->now).spin,
                   .inverse_mass = 1 / mass,
                   .inverse_inertia = tensor_uniform(1 / inertia)};
}

static Contact pair_contact(Reference *reference, Upcoming event, Mover movers[2], Vec separation) {
    const Bodies *bodies = &reference->stage->bodies;
    Matter a = bodies->matter[event.body];
    Matter b = bodies->matter[event.other];
    double radii[2] = {bodies->flights[event.body].radius, bodies->flights[event.other].radius};
    return (Contact){
        .movers = {&movers[0], &movers[1]},
        .normal = vec_neg(vec_unit(separation)),
        .arms = {vec_scale(separation, radii[0] / (radii[0] + radii[1])),
                 vec_scale(separation, -radii[1] / (radii[0] + radii[1]))},
        .meeting = *materials_meet(&reference->world->materials, a.material, b.material),
        .sizes = {{a.mass, b.mass}, {radii[0], radii[1]}, reference->stage->domain.dimensions},
    };
}

// The engine's shortcut for smooth balls, which rounds differently from the general law.
static void resolve_smoothly(Contact *contact, Vec separation) {
    Mover *a = contact->movers[0];
    Mover *b = contact->movers[1];
    Central central = central_impact(vec_neg(separation), vec_sub(b->velocity, a->velocity), a->inverse_mass,
                                     b->inverse_mass, contact->meeting.restitution);
    contact->impulse = central.impulse;
    a->velocity = vec_add(a->velocity, central.changes[0]);
    b->velocity = vec_add(b->velocity, central.changes[1]);
}

static carom_impact hit_body(Reference *reference, Upcoming event) {
    Stage *stage = reference->stage;
    const Flight *a = restart_flight(stage, event.body);
    const Flight *b = restart_flight(stage, event.other);
    Vec separation = pair_separation(a, b, domain_shift(&stage->domain, event.image));
    Mover movers[2] = {ball_mover(stage, event.body), ball_mover(stage, event.other)};
    Contact contact = pair_contact(reference, event, movers, separation);
    double speed = vec_dot(vec_sub(b->velocity, a->velocity), contact.normal);
    if (contact.meeting.constant && contact.meeting.smooth) {
        resolve_smoothly(&contact, separation);
    } else {
        cr_contacts_resolve((Contact *[]){&contact}, 1, &(Losses){0});
    }
    take_outcome(stage, event.body, &movers[0], !contact.meeting.smooth);
    take_outcome(stage, event.other, &movers[1], !contact.meeting.smooth);
    return (carom_impact){.time = clock_time(reference->world),
                          .body = bodies_handle(&stage->bodies, event.body),
                          .other = bodies_handle(&stage->bodies, event.other),
                          .point = vec_add_scaled(a->position, contact.normal, -a->radius),
                          .normal = contact.normal,
                          .impulse = contact.impulse,
                          .speed = speed};
}

// A corner or an edge belongs to several pieces, and the first of them takes the hit.
static const PlacedPiece *piece_hit(const Reference *reference, Upcoming event, WallView *view) {
    const Stage *stage = reference->stage;
    const Flight *flight = &stage->bodies.flights[event.body];
    for (uint32_t i = 0;; i++) {
        Obstacle obstacle = obstacle_of(stage, &reference->pieces[i]);
        *view = cr_wall_view(flight, stage->gravity, &obstacle, stage->now);
        if (i == event.other || cr_wall_view_touches(view, flight->radius)) {
            return &reference->pieces[i];
        }
    }
}

static carom_impact hit_wall(Reference *reference, Upcoming event) {
    Stage *stage = reference->stage;
    WallView view;
    uint32_t wall = piece_hit(reference, event, &view)->wall;
    const Flight *flight = restart_flight(stage, event.body);
    Matter matter = stage->bodies.matter[event.body];
    uint32_t material = stage->walls.all.items[wall].def.material.index;
    Mover ball = ball_mover(stage, event.body);
    Mover surface = {.velocity = view.pose.velocity};
    Contact contact = {
        .movers = {&ball, &surface},
        .normal = view.clearance.normal,
        .arms = {vec_scale(view.clearance.normal, -flight->radius)},
        .meeting = *materials_meet(&reference->world->materials, matter.material,
                                   material ? material : matter.material),
        .sizes = {{matter.mass, INFINITY}, {flight->radius, INFINITY}, stage->domain.dimensions},
    };
    cr_contacts_resolve((Contact *[]){&contact}, 1, &(Losses){0});
    take_outcome(stage, event.body, &ball, true);
    return (carom_impact){.time = clock_time(reference->world),
                          .body = bodies_handle(&stage->bodies, event.body),
                          .wall = walls_handle(&stage->walls, wall),
                          .point = vec_add(flight->position, contact.arms[0]),
                          .normal = contact.normal,
                          .impulse = contact.impulse,
                          .speed = contact.speed};
}

static void cross(Stage *stage, Upcoming event) {
    Flight *flight = restart_flight(stage, event.body);
    flight->position = vec_sub(flight->position, domain_shift(&stage->domain, event.image));
}

static void look_ahead(Reference *reference, uint32_t body) {
    const Flight *flight = &reference->stage->bodies.flights[body];
    clock_watch(reference->world, flight, flight->radius, 0);
    predict(reference, body);
}

bool reference_next_impact(Reference *reference, double until, carom_impact *impact) {
    Stage *stage = reference->stage;
    for (;;) {
        if (reference->world->wants_rebase) {
            cr_clock_rebase(reference->world);
            predict_all(reference);
        }
        Upcoming event = earliest(reference);
        double limit = clock_reading(reference->world, until);
        stage->now = lesser(event.time, limit);
        if (event.time > limit) {
            return false;
        }
        switch (event.kind) {
        case EVENT_PAIR:
            *impact = hit_body(reference, event);
            look_ahead(reference, event.body);
            look_ahead(reference, event.other);
            return true;
        case EVENT_WALL:
            *impact = hit_wall(reference, event);
            look_ahead(reference, event.body);
            return true;
        case EVENT_CROSSING:
            cross(stage, event);
            look_ahead(reference, event.body);
            break;
        default:
            predict(reference, event.body);
        }
    }
}

Reference *reference_create(const carom_world *world) {
    Reference *reference = allocate_array(1, sizeof *reference);
    reference->world = copy_world(world);
    reference->stage = &reference->world->stage;
    reference->end = bodies_end(&reference->stage->bodies);
    reference->table = allocate_array((size_t)reference->end * reference->end, sizeof *reference->table);
    assert_true(cr_bodies_allow_turning(&reference->stage->bodies, &reference->stage->allocator));
    list_images(reference);
    list_pieces(reference);
    predict_all(reference);
    return reference;
}

void reference_destroy(Reference *reference) {
    carom_world_destroy(reference->world);
    free(reference->pieces);
    free(reference->table);
    free(reference);
}

const carom_world *reference_world(const Reference *reference) {
    return reference->world;
}
