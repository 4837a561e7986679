// Moves overlapping bodies apart, a little at a time, without turning them.
#include "base/random.h"
#include "base/sort.h"
#include "world/edits.h"
#include "world/overlaps.h"

enum {
    // It gives up when this many sweeps have not taken a tenth off the summed overlap.
    PATIENCE = 400
};

// Moving a little too far makes a crowd open up much sooner, and leaves the gaps truly open.
#define OVERSHOOT 1.3
#define CLEARANCE 1e-7

typedef struct Separator {
    carom_world *world;
    ARRAY(Overlap) overlaps; // of one body
    ARRAY(Vec) origins;      // by owner: where it was before its first move
    ARRAY(bool) moved;
    double total, deepest; // in this sweep
    uint32_t culprit;
    Other accomplice;
} Separator;

static bool overlap_before(const Overlap *a, const Overlap *b) {
    return a->other < b->other;
}

DEFINE_SORT(sort_overlaps, Overlap, overlap_before)

// Bodies that rest on each other overlap a little by design.
static bool keep(void *context, const Overlap *overlap) {
    Separator *separator = context;
    return -overlap->point.gap <= overlap->harmless / 2 ||
           array_push(&separator->world->stage.allocator, &separator->overlaps, *overlap);
}

static void move(Separator *separator, uint32_t owner, Vec by) {
    carom_world *world = separator->world;
    Rigid rigid = cr_edit_start(world, owner);
    Stage *stage = &world->stage;
    Vec laps;
    separator->origins.items[owner] = vec_sub(separator->origins.items[owner], by);
    separator->moved.items[owner] = true;
    rigid.position = cr_domain_wrap(&stage->domain, vec_add(rigid.position, by), &laps);
    FOR_EACH_MEMBER(member, stage, owner) {
        if (stage->bodies.laps) {
            stage->bodies.laps[member] = vec_add(stage->bodies.laps[member], laps);
        }
    }
    cr_edit_finish(world, owner, &rigid);
}

static double mobility(const Stage *stage, uint32_t body) {
    return body == 0 || stage_traits(stage, body) & PINNED
               ? 0
               : 1 / cr_build_of(stage, owner_of(stage, body)).mass;
}

static bool is_settled(const Stage *stage, uint32_t body) {
    return body == 0 || stage_traits(stage, body) & (HELD | ASLEEP | PINNED);
}

// Bodies that lie on one line, or at one point, could only ever be parted along it.
static Vec parting_direction(const Stage *stage, uint32_t body, const Overlap *overlap, double girth) {
    if (other_is_wall(overlap->other) || -overlap->point.gap < 1.99 * girth ||
        stage->domain.dimensions == 1) {
        return overlap->point.normal;
    }
    Random random = cr_random_seeded(body, overlap->other);
    return cr_random_direction(&random, stage->domain.dimensions);
}

static bool push_apart(Separator *separator, uint32_t body) {
    carom_world *world = separator->world;
    const Stage *stage = &world->stage;
    Figure figure = cr_body_figure(stage, body, stage->now);
    separator->overlaps.count = 0;
    if (!cr_visit_overlaps(world, &figure, owner_of(stage, body), keep, separator)) {
        return false;
    }
    sort_overlaps(separator->overlaps.items, separator->overlaps.count);
    Vec own_move = VEC_ZERO;
    for (size_t i = 0; i < separator->overlaps.count; i++) {
        const Overlap *overlap = &separator->overlaps.items[i];
        uint32_t other = other_is_wall(overlap->other) ? 0 : link_index((Link)overlap->other);
        double girth = lesser(figure.girth, other != 0 ? girth_of(stage, other) : INFINITY);
        double depth = -overlap->point.gap - vec_dot(own_move, overlap->point.normal);
        double both = mobility(stage, body) + mobility(stage, other);
        if (depth <= 0 || both == 0 ||
            (is_settled(stage, body) && is_settled(stage, other) && depth < CRUSH_DEPTH / 2 * girth)) {
            continue;
        }
        separator->total += depth / girth;
        if (depth / girth > separator->deepest) {
            separator->deepest = depth / girth;
            separator->culprit = body;
            separator->accomplice = overlap->other;
        }
        if (!cr_edit_wake(world, body) || (other != 0 && !cr_edit_wake(world, other))) {
            return false;
        }
        bool alone = separator->overlaps.count == 1 && !separator->moved.items[owner_of(stage, body)];
        Vec step =
            vec_scale(parting_direction(stage, body, overlap, girth),
                      ((alone ? 1 : OVERSHOOT) * depth + CLEARANCE * girth + overlap->harmless) / both);
        own_move = vec_add_scaled(own_move, step, mobility(stage, body));
        if (mobility(stage, other) > 0) {
            move(separator, owner_of(stage, other), vec_scale(step, -mobility(stage, other)));
        }
    }
    if (!vec_is_zero(own_move)) {
        move(separator, owner_of(stage, body), own_move);
    }
    return true;
}

static carom_status sweep_until_clear(Separator *separator) {
    carom_world *world = separator->world;
    double best = INFINITY;
    for (int waited = 0; waited < PATIENCE; waited++) {
        separator->total = separator->deepest = 0;
        FOR_EACH_BODY(body, &world->stage.bodies) {
            if (!push_apart(separator, body)) {
                return cr_fail_memory(&world->error);
            }
        }
        if (separator->total == 0) {
            return CAROM_OK;
        }
        if (separator->total < 0.9 * best) {
            best = separator->total;
            waited = 0;
        }
    }
    Other other = separator->accomplice;
    cr_fail(&world->error, CAROM_OVERLAP, "overlaps",
            "there is no room to separate the bodies: %s still overlaps %s",
            cr_world_label(world, separator->culprit).text,
            other_is_wall(other) ? "a wall" : cr_world_label(world, link_index((Link)other)).text);
    world->error.body = bodies_handle(&world->stage.bodies, separator->culprit);
    return CAROM_OVERLAP;
}

carom_status carom_world_separate(carom_world *world) {
    if (!world) {
        return CAROM_INVALID_ARGUMENT;
    }
    Stage *stage = &world->stage;
    const Allocator *allocator = &stage->allocator;
    size_t end = bodies_end(&stage->bodies);
    Separator separator = {.world = world};
    carom_status status = CAROM_OUT_OF_MEMORY;
    if (array_reserve(allocator, &separator.origins, end) &&
        array_reserve(allocator, &separator.moved, end) &&
        (!stage->domain.periodic || cr_bodies_allow_laps(&stage->bodies, allocator))) {
        for (size_t i = 0; i < end; i++) {
            separator.origins.items[i] = VEC_ZERO;
            separator.moved.items[i] = false;
        }
        search_drop(&world->search); // an index alone is much cheaper to keep up
        status = sweep_until_clear(&separator);
        for (uint32_t owner = 1; owner < end && status != CAROM_OK; owner++) {
            if (separator.moved.items[owner]) {
                move(&separator, owner, separator.origins.items[owner]);
            }
        }
    } else {
        cr_fail_memory(&world->error);
    }
    world->wants_separation &= status != CAROM_OK;
    array_free(allocator, &separator.overlaps);
    array_free(allocator, &separator.origins);
    array_free(allocator, &separator.moved);
    return status;
}
