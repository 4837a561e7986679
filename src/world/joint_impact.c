// Impacts with walls, and those among three or more things that touch.
#include "events/forecast.h"
#include "events/pair_time.h"
#include "world/impacts.h"

// What an impact adds to the world's strain, or takes off it. At CRUSH_IMPACTS the world has stalled.
enum {
    PRESSED_STRAIN = CRUSH_IMPACTS / 8,
    CRAMPED_STRAIN = 1,
    RELIEF = 64
};

static uint32_t wall_of(const carom_world *world, const Touch *touch) {
    return wall_index_piece(&world->search.walls, touch->other)->wall;
}

static const Touch *seed_touch(const Cluster *cluster) {
    const Touch *touch = cluster->touches.items;
    while (!touch->is_seed) {
        touch++;
    }
    return touch;
}

static carom_status stall(carom_world *world, const char *cause) {
    const Touch *seed = seed_touch(&world->cluster);
    carom_error *error = &world->error;
    BodyLabel other = {"a side of the box"};
    uint32_t wall = seed->with_wall ? wall_of(world, seed) : BOX_WALL;
    if (!seed->with_wall) {
        other = cr_world_label(world, link_index(seed->other));
    } else if (wall != BOX_WALL) {
        other = (BodyLabel){"a wall"};
    }
    cr_fail(error, CAROM_STALLED, "", "at time %.9g, %s %s %s", clock_time(world),
            cr_world_label(world, seed->body).text, cause, other.text);
    error->body = bodies_handle(&world->stage.bodies, seed->body);
    error->wall = walls_handle(&world->stage.walls, wall);
    return CAROM_STALLED;
}

// Whether the ball has come to the wall from no further than a touching gap, pressed there by gravity, by the
// wall's shaking or by its curve.
static bool is_pressed(const carom_world *world, const Touch *touch) {
    const WallView *view = &touch->view;
    const Clearance *clearance = &view->clearance;
    double frequency = cr_wall_frequency(&world->stage.walls.all.items[wall_of(world, touch)]);
    double pull = -vec_dot(clearance->normal,
                           vec_add_scaled(world->stage.gravity, view->pose.swing, frequency * frequency));
    pull += clearance->hollow > 0 ? vec_square(view->velocity) / clearance->hollow : 0;
    double approach = vec_dot(clearance->normal, view->velocity);
    double radius = world->stage.bodies.flights[touch->body].radius;
    return approach * approach < 2 * pull * (TOUCH_GAP * radius + 4 * view->gap_noise);
}

// Elastic impacts with still walls may come as thick and fast as they like.
static carom_status watch_strain(carom_world *world) {
    const Touch *seed = seed_touch(&world->cluster);
    const Flight *flight = &world->stage.bodies.flights[seed->body];
    const Losses *losses = &world->cluster.joint.losses;
    bool pressed = seed->with_wall && is_pressed(world, seed);
    bool driven = seed->with_wall && !vec_is_zero(seed->view.pose.velocity);
    bool idle = world->cluster.joint.contacts.items[seed - world->cluster.touches.items].speed == 0;
    Vec velocity = driven ? seed->view.velocity : flight->velocity;
    bool cramped = vec_length(velocity) * (world->stage.now - flight->time) < CRUSH_PATH * flight->radius;
    uint32_t strain = world->strain;
    if (pressed) {
        strain += PRESSED_STRAIN;
    } else if (idle || (cramped && (driven || losses->restitution > 0 || losses->friction > 0))) {
        strain += CRAMPED_STRAIN;
    } else if (!cramped) {
        strain -= strain < RELIEF ? strain : RELIEF;
    }
    if (strain >= CRUSH_IMPACTS) {
        return stall(world, pressed  ? "comes to rest, which needs resting contact, against"
                            : driven ? "is being crushed by"
                                     : "collapses, with ever more and weaker impacts, against");
    }
    world->strain = strain;
    return CAROM_OK;
}

static Member *member_of(const Cluster *cluster, uint32_t body) {
    return &cluster->members.items[cluster->places.items[body] - 1];
}

static void book_wall(carom_world *world, const Touch *touch, const Contact *contact, Vec point) {
    Books *books = &world->books;
    books->wall_impacts++;
    momenta_add(&books->walls, contact->impulse, vec_cross(point, contact->impulse));
    sum_add(&books->supplied, vec_dot(contact->impulse, touch->view.pose.velocity));
    if (wall_of(world, touch) == BOX_WALL) {
        sum_add(&books->box_push, vec_dot(contact->impulse, contact->normal));
    }
}

static void book_contact(carom_world *world, const Touch *touch, const Contact *contact) {
    const Stage *stage = &world->stage;
    Member *member = member_of(&world->cluster, touch->body);
    carom_impact impact = {.time = clock_time(world),
                           .body = bodies_handle(&stage->bodies, touch->body),
                           .point = vec_add(member->flight.position, contact->arms[0]),
                           .normal = contact->normal,
                           .impulse = contact->impulse,
                           .speed = contact->speed};
    member->struck = true;
    if (touch->with_wall) {
        impact.wall = walls_handle(&stage->walls, wall_of(world, touch));
        book_wall(world, touch, contact, impact.point);
    } else {
        Member *other = member_of(&world->cluster, link_index(touch->other));
        other->struck = true;
        impact.other = bodies_handle(&stage->bodies, other->body);
        Vec shift = domain_shift(&stage->domain, touch->other);
        book_pair(world, touch->other, pair_separation(&member->flight, &other->flight, shift),
                  contact->impulse);
    }
    carom_impact *entry = log_next(&world->log);
    if (entry) {
        *entry = impact;
    }
}

static void take_outcome(carom_world *world, const Member *member, const Mover *mover) {
    Bodies *bodies = &world->stage.bodies;
    world_restart_flight(world, member->body);
    bodies->flights[member->body].velocity = mover->velocity;
    if (bodies->turnings && !vec_equal(mover->spin, bodies->turnings[member->body].spin)) {
        bodies->turnings[member->body] = bodies_turning(bodies, member->body, world->stage.now);
        bodies->turnings[member->body].spin = mover->spin;
    }
    clock_watch(world, &bodies->flights[member->body]);
    search_note_change(&world->search, member->body);
}

static bool prepare_commit(carom_world *world) {
    const Joint *joint = &world->cluster.joint;
    bool turns = false;
    for (size_t i = 0; i < joint->contacts.count; i++) {
        turns = turns || !joint->contacts.items[i].meeting.smooth;
    }
    return log_prepare(world, joint->contacts.count) &&
           (!turns || cr_bodies_allow_turning(&world->stage.bodies, &world->stage.allocator));
}

static bool commit(carom_world *world, Event event) {
    Cluster *cluster = &world->cluster;
    const Joint *joint = &cluster->joint;
    for (size_t i = 0; i < joint->contacts.count; i++) {
        if (joint->contacts.items[i].speed > 0) {
            book_contact(world, &cluster->touches.items[i], &joint->contacts.items[i]);
        }
    }
    sum_add(&world->books.restitution, joint->losses.restitution);
    sum_add(&world->books.friction, joint->losses.friction);

    // The event's own bodies start afresh even if nothing struck them, so that it cannot come round again.
    member_of(cluster, event_body(event))->struck = true;
    if (event_kind(event) == EVENT_PAIR) {
        member_of(cluster, link_index(event.partner))->struck = true;
    }
    const Member *members = cluster->members.items;
    for (size_t i = 0; i < cluster->members.count; i++) {
        if (members[i].struck) {
            take_outcome(world, &members[i], &joint->movers.items[i]);
        }
    }
    for (size_t i = 0; i < cluster->members.count; i++) {
        if (members[i].struck && !cr_forecast_schedule(&world->search, &world->stage, members[i].body)) {
            return false;
        }
    }
    return true;
}

carom_status cr_impact_joint(carom_world *world, Event event) {
    Cluster *cluster = &world->cluster;
    if (!cr_cluster_gather(cluster, &world->search, &world->stage, event)) {
        return CAROM_OUT_OF_MEMORY;
    }
    if (event_kind(event) == EVENT_PAIR && cluster->touches.count == 1) {
        return cr_impact_lone_pair(world, event);
    }
    if (!cr_cluster_pose(cluster, &world->search, &world->stage, &world->materials) ||
        !prepare_commit(world)) {
        return CAROM_OUT_OF_MEMORY;
    }
    carom_status status = cr_joint_solve(&cluster->joint, &world->stage.allocator);
    if (status != CAROM_OK) {
        return status == CAROM_STALLED ? stall(world, "is wedged, so that its impacts never end, against")
                                       : status;
    }
    status = watch_strain(world);
    if (status != CAROM_OK) {
        return status;
    }
    return commit(world, event) ? CAROM_OK : CAROM_OUT_OF_MEMORY;
}
