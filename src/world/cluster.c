#include "world/cluster.h"

#include "base/sort.h"
#include "events/pair_time.h"

static bool touch_before(const Touch *a, const Touch *b) {
    if (a->body != b->body) {
        return a->body < b->body;
    }
    return a->with_wall != b->with_wall ? b->with_wall : a->rank < b->rank;
}

DEFINE_SORT(sort_touches, Touch, touch_before)

static bool admit(Cluster *cluster, const Stage *stage, uint32_t body) {
    if (cluster->places.items[body] != 0) {
        return true;
    }
    Member member = {.body = body, .flight = stage_flight(stage, body)};
    if (!array_push(&stage->allocator, &cluster->members, member)) {
        return false;
    }
    cluster->places.items[body] = (uint32_t)cluster->members.count;
    return true;
}

static bool is_seed(Event seed, EventKind kind, uint32_t body, Link other) {
    return event_kind(seed) == kind && event_body(seed) == body && seed.partner == other;
}

static bool add_pair_touches(Cluster *cluster, const Search *search, const Stage *stage, Member member,
                             Event seed) {
    uint32_t count;
    const Link *links = search_neighbours(search, member.body, &count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = link_index(links[i]);
        Flight flight = stage_flight(stage, other);
        Vec separation = pair_separation(&member.flight, &flight, domain_shift(&stage->domain, links[i]));
        bool seeded = is_seed(seed, EVENT_PAIR, member.body, links[i]);
        if (!seeded && !pair_touches(&member.flight, &flight, separation)) {
            continue;
        }
        Touch touch = {.body = member.body, .other = links[i], .rank = links[i], .is_seed = seeded};
        if (!admit(cluster, stage, other) ||
            (member.body < other && !array_push(&stage->allocator, &cluster->touches, touch))) {
            return false;
        }
    }
    return true;
}

static bool add_wall_touches(Cluster *cluster, const Search *search, const Stage *stage, uint32_t body,
                             Event seed) {
    const Flight *flight = &stage->bodies.flights[body];
    uint32_t count;
    const Link *links = search_walls(search, body, &count);
    for (uint32_t i = 0; i < count; i++) {
        Obstacle obstacle = wall_index_obstacle(&search->walls, stage, links[i]);
        Touch touch = {.body = body,
                       .other = links[i],
                       .rank = wall_index_rank(&search->walls, links[i]),
                       .with_wall = true,
                       .is_seed = is_seed(seed, EVENT_WALL, body, links[i]),
                       .view = cr_wall_view(flight, stage->gravity, &obstacle, stage->now)};
        if ((touch.is_seed || cr_wall_view_touches(&touch.view, flight->radius)) &&
            !array_push(&stage->allocator, &cluster->touches, touch)) {
            return false;
        }
    }
    return true;
}

static bool approaches(const WallView *view) {
    return -vec_dot(view->clearance.normal, view->velocity) > view->speed_noise;
}

// Where pieces join, a ball touches several at what is really one contact. A touch is covered by another if
// its point does not stand out from that one's tangent plane.
static bool covers(const Touch *cover, const Touch *touch, double radius) {
    const Clearance *over = &cover->view.clearance;
    const Clearance *under = &touch->view.clearance;
    double height = (radius + over->gap) - (radius + under->gap) * vec_dot(over->normal, under->normal);
    return !cover->covered && height <= cover->view.gap_noise + touch->view.gap_noise &&
           vec_equal(cover->view.pose.velocity, touch->view.pose.velocity) &&
           (!touch->is_seed || approaches(&cover->view));
}

// `touches` are one body's with walls. Edges give way first, so that a face's exact normal is the one kept.
static void mark_covered(Touch *touches, size_t count, double radius) {
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = count; i-- > 0;) {
            Touch *touch = &touches[i];
            for (size_t k = 0; k < count && !touch->covered && touch->view.clearance.edge == (pass == 0);
                 k++) {
                touch->covered = k != i && covers(&touches[k], touch, radius);
                touches[k].is_seed |= touch->covered && touch->is_seed;
            }
        }
    }
}

static void drop_covered(Cluster *cluster, const Stage *stage) {
    Touch *touches = cluster->touches.items;
    size_t count = cluster->touches.count;
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (touches[first].with_wall && end < count && touches[end].body == touches[first].body) {
            end++;
        }
        if (end - first > 1) {
            mark_covered(touches + first, end - first, stage->bodies.flights[touches[first].body].radius);
        }
    }
    cluster->touches.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!touches[i].covered) {
            touches[cluster->touches.count++] = touches[i];
        }
    }
}

static bool clear(Cluster *cluster, const Stage *stage) {
    for (size_t i = 0; i < cluster->members.count; i++) {
        cluster->places.items[cluster->members.items[i].body] = 0;
    }
    cluster->members.count = cluster->touches.count = 0;
    if (!array_reserve(&stage->allocator, &cluster->places, bodies_end(&stage->bodies))) {
        return false;
    }
    while (cluster->places.count < bodies_end(&stage->bodies)) {
        cluster->places.items[cluster->places.count++] = 0;
    }
    return true;
}

static bool member_before(const Member *a, const Member *b) {
    return a->body < b->body;
}

DEFINE_SORT(sort_members, Member, member_before)

bool cr_cluster_gather(Cluster *cluster, const Search *search, const Stage *stage, Event seed) {
    seed = event_kind(seed) == EVENT_PAIR ? event_from_lower(seed) : seed;
    if (!clear(cluster, stage) || !admit(cluster, stage, event_body(seed))) {
        return false;
    }
    for (size_t i = 0; i < cluster->members.count; i++) {
        Member member = cluster->members.items[i];
        if (!add_pair_touches(cluster, search, stage, member, seed) ||
            !add_wall_touches(cluster, search, stage, member.body, seed)) {
            return false;
        }
    }
    sort_members(cluster->members.items, cluster->members.count);
    for (uint32_t i = 0; i < cluster->members.count; i++) {
        cluster->places.items[cluster->members.items[i].body] = i + 1;
    }
    sort_touches(cluster->touches.items, cluster->touches.count);
    drop_covered(cluster, stage);
    return true;
}

Mover cr_ball_mover(const Stage *stage, uint32_t body, const Flight *flight) {
    double mass = stage->bodies.matter[body].mass;
    return (Mover){.velocity = flight->velocity,
                   .spin = bodies_turning(&stage->bodies, body, stage->now).spin,
                   .inverse_mass = 1 / mass,
                   .inverse_inertia = 1 / ball_inertia(mass, flight->radius, stage->domain.dimensions)};
}

Contact cr_pair_contact(const Stage *stage, Materials *materials, const uint32_t bodies[2],
                        Mover *const movers[2], Vec separation) {
    const Matter *a = &stage->bodies.matter[bodies[0]];
    const Matter *b = &stage->bodies.matter[bodies[1]];
    double radius_a = stage->bodies.flights[bodies[0]].radius;
    double radius_b = stage->bodies.flights[bodies[1]].radius;
    // The arms span the actual separation, so that friction keeps angular momentum to the last bit.
    Vec arm = vec_scale(separation, radius_a / (radius_a + radius_b));
    return (Contact){.movers = {movers[0], movers[1]},
                     .normal = vec_neg(vec_unit(separation)),
                     .arms = {arm, vec_scale(separation, -radius_b / (radius_a + radius_b))},
                     .meeting = *materials_meet(materials, a->material, b->material),
                     .sizes = {{a->mass, b->mass}, {radius_a, radius_b}, stage->domain.dimensions}};
}

static Contact wall_contact(const Stage *stage, Materials *materials, const Touch *touch, const Wall *wall,
                            Mover *const movers[2]) {
    const Matter *matter = &stage->bodies.matter[touch->body];
    double radius = stage->bodies.flights[touch->body].radius;
    uint32_t material = wall->def.material.index != 0 ? wall->def.material.index : matter->material;
    Vec normal = touch->view.clearance.normal;
    return (Contact){.movers = {movers[0], movers[1]},
                     .normal = normal,
                     .arms = {vec_scale(normal, -radius)},
                     .meeting = *materials_meet(materials, matter->material, material),
                     .sizes = {{matter->mass, INFINITY}, {radius, INFINITY}, stage->domain.dimensions}};
}

bool cr_cluster_pose(Cluster *cluster, const Search *search, const Stage *stage, Materials *materials) {
    Joint *joint = &cluster->joint;
    if (!array_reserve(&stage->allocator, &joint->movers, cluster->members.count + cluster->touches.count) ||
        !array_reserve(&stage->allocator, &joint->contacts, cluster->touches.count)) {
        return false;
    }
    const Member *members = cluster->members.items;
    joint->movers.count = cluster->members.count;
    for (size_t i = 0; i < cluster->members.count; i++) {
        joint->movers.items[i] = cr_ball_mover(stage, members[i].body, &members[i].flight);
    }
    joint->contacts.count = cluster->touches.count;
    for (size_t i = 0; i < cluster->touches.count; i++) {
        const Touch *touch = &cluster->touches.items[i];
        size_t own = cluster->places.items[touch->body] - 1;
        size_t other =
            touch->with_wall ? joint->movers.count++ : cluster->places.items[link_index(touch->other)] - 1;
        Mover *movers[2] = {&joint->movers.items[own], &joint->movers.items[other]};
        if (touch->with_wall) {
            *movers[1] = (Mover){.velocity = touch->view.pose.velocity};
            const Wall *wall = wall_index_obstacle(&search->walls, stage, touch->other).wall;
            joint->contacts.items[i] = wall_contact(stage, materials, touch, wall, movers);
        } else {
            uint32_t bodies[2] = {touch->body, link_index(touch->other)};
            Vec shift = domain_shift(&stage->domain, touch->other);
            Vec separation = pair_separation(&members[own].flight, &members[other].flight, shift);
            joint->contacts.items[i] = cr_pair_contact(stage, materials, bodies, movers, separation);
        }
    }
    return true;
}

void cr_cluster_free(Cluster *cluster, const Allocator *allocator) {
    array_free(allocator, &cluster->members);
    array_free(allocator, &cluster->touches);
    array_free(allocator, &cluster->places);
    cr_joint_free(&cluster->joint, allocator);
}
