#include "world/overlaps.h"

#include "events/pair_time.h"
#include "geometry/wall_shape.h"

// The deepest of the overlaps that are more than `tolerance` times the touching gap.
typedef struct Overlap {
    double tolerance;
    double depth;
    uint32_t with; // a body or a wall
} Overlap;

static void note(Overlap *deepest, double depth, double touch_gap, uint32_t with) {
    if (depth > deepest->tolerance * touch_gap &&
        (depth > deepest->depth || (depth == deepest->depth && with < deepest->with))) {
        deepest->depth = depth;
        deepest->with = with;
    }
}

static bool find_with_bodies(carom_world *world, const Flight *flight, uint32_t ignored, Overlap *deepest) {
    const Stage *stage = &world->stage;
    Search *search = &world->search;
    if (!cr_search_index(search, stage) ||
        !cr_search_near(search, stage, flight->position, flight->radius, SIZE_MAX)) {
        return false;
    }
    for (size_t i = 0; i < search->found.count; i++) {
        Link link = search->found.items[i];
        Flight other = stage_flight(stage, link_index(link));
        double distance = vec_length(pair_separation(flight, &other, domain_shift(&stage->domain, link)));
        if (link_index(link) != ignored) {
            note(deepest, flight->radius + other.radius - distance, pair_touch_gap(flight, &other),
                 link_index(link));
        }
    }
    return true;
}

static void note_obstacle(const Stage *stage, const Flight *flight, const Obstacle *obstacle, uint32_t with,
                          Overlap *deepest) {
    WallView view = cr_wall_view(flight, stage->gravity, obstacle, stage->now);
    if (view.clearance.solid) {
        note(deepest, -view.clearance.gap, TOUCH_GAP * flight->radius + view.gap_noise, with);
    }
}

static bool find_with_walls(carom_world *world, const Flight *flight, Overlap *deepest) {
    const Stage *stage = &world->stage;
    Search *search = &world->search;
    if (!cr_wall_index_near(&search->walls, stage, flight->position, flight->radius, &search->found_walls)) {
        return false;
    }
    for (size_t i = 0; i < search->found_walls.count; i++) {
        Link link = search->found_walls.items[i];
        Obstacle obstacle = wall_index_obstacle(&search->walls, stage, link);
        note_obstacle(stage, flight, &obstacle, wall_index_piece(&search->walls, link)->wall, deepest);
    }
    return true;
}

carom_status cr_check_room_for_body(carom_world *world, const Flight *flight, uint32_t body) {
    carom_error *error = &world->error;
    Overlap overlap = {.tolerance = 1};
    if (!find_with_walls(world, flight, &overlap)) {
        return cr_fail_memory(error);
    }
    if (overlap.depth > 0) {
        cr_fail(error, CAROM_OVERLAP, "position",
                overlap.with == BOX_WALL ? "the body reaches outside the box by %.6g"
                                         : "the body overlaps a wall by %.6g",
                overlap.depth);
        error->wall = walls_handle(&world->stage.walls, overlap.with);
        return CAROM_OVERLAP;
    }
    if (!find_with_bodies(world, flight, body, &overlap)) {
        return cr_fail_memory(error);
    }
    if (overlap.depth > 0) {
        cr_fail(error, CAROM_OVERLAP, "position", "the body overlaps %s by %.6g",
                cr_world_label(world, overlap.with).text, overlap.depth);
        error->body = bodies_handle(&world->stage.bodies, overlap.with);
        return CAROM_OVERLAP;
    }
    return CAROM_OK;
}

static bool find_with_piece(carom_world *world, const Wall *wall, const Piece *piece, Overlap *deepest) {
    const Stage *stage = &world->stage;
    Search *search = &world->search;
    Obstacle obstacle = {wall, piece, cr_piece_magnitude(piece), VEC_ZERO};
    if (piece_is_boundless(piece)) {
        FOR_EACH_BODY(body, &stage->bodies) {
            note_obstacle(stage, &stage->bodies.flights[body], &obstacle, body, deepest);
        }
        return true;
    }
    Extent extent = extent_move(cr_piece_extent(piece), cr_wall_pose(wall, stage->now).offset);
    Vec half = vec_scale(extent_size(extent), 0.5);
    if (!cr_search_index(search, stage) ||
        !cr_search_near(search, stage, vec_add(extent.min, half), vec_length(half), SIZE_MAX)) {
        return false;
    }
    for (size_t i = 0; i < search->found.count; i++) {
        uint32_t body = link_index(search->found.items[i]);
        obstacle.shift = vec_neg(domain_shift(&stage->domain, search->found.items[i]));
        note_obstacle(stage, &stage->bodies.flights[body], &obstacle, body, deepest);
    }
    return true;
}

carom_status cr_check_room_for_wall(carom_world *world, const Wall *wall) {
    Overlap overlap = {.tolerance = 1};
    size_t count = carom_world_body_count(world) > 0 ? cr_wall_shape_piece_count(&wall->def) : 0;
    for (size_t i = 0; i < count; i++) {
        Piece piece = cr_wall_shape_piece(&wall->def, i);
        if (!find_with_piece(world, wall, &piece, &overlap)) {
            return cr_fail_memory(&world->error);
        }
    }
    if (overlap.depth == 0) {
        return CAROM_OK;
    }
    cr_fail(&world->error, CAROM_OVERLAP, "", "the wall overlaps %s by %.6g",
            cr_world_label(world, overlap.with).text, overlap.depth);
    world->error.body = bodies_handle(&world->stage.bodies, overlap.with);
    return CAROM_OVERLAP;
}

carom_status carom_world_max_overlap(carom_world *world, double *overlap) {
    if (!world || !overlap) {
        return cr_fail_null(world ? &world->error : NULL, "overlap");
    }
    Overlap deepest = {0};
    FOR_EACH_BODY(body, &world->stage.bodies) {
        Flight flight = stage_flight(&world->stage, body);
        if (!find_with_bodies(world, &flight, body, &deepest) || !find_with_walls(world, &flight, &deepest)) {
            return cr_fail_memory(&world->error);
        }
    }
    *overlap = deepest.depth;
    return CAROM_OK;
}
