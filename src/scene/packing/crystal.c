// Puts the balls on random sites of the widest lattice that holds them, and shakes each within its room.
#include "scene/packing/lattice.h"
#include "scene/packing/methods.h"

// Bounds the search in a space that is nearly all obstacle.
enum {
    MOST_SITES_PER_BALL = 64
};

typedef struct Draw {
    const Packing *packing;
    int64_t clear_sites; // seen so far
} Draw;

// A shuffle that keeps only its first places: every clear site is equally likely to go to any ball.
static void offer_site(void *context, Vec site) {
    Draw *draw = context;
    const Packing *packing = draw->packing;
    if (!space_is_clear(packing->space, (PackedBall){site, packing->largest_radius})) {
        return;
    }
    uint64_t last = (uint64_t)draw->clear_sites++;
    uint64_t chosen = cr_random_below(packing->random, last + 1);
    if (last < packing->count) {
        packing->balls[last].position = packing->balls[chosen].position;
    }
    if (chosen < packing->count) {
        packing->balls[chosen].position = site;
    }
}

// Each ball stays within half a spacing of its site, so none can meet another.
static void shake(const Packing *packing, double spacing) {
    const Space *space = packing->space;
    for (size_t i = 0; i < packing->count; i++) {
        PackedBall moved = packing->balls[i];
        Vec direction = cr_random_in_ball(packing->random, space->dimensions);
        moved.position = vec_add_scaled(moved.position, direction, spacing / 2 - moved.radius);
        moved.position = cr_space_confine(space, moved);
        if (space_is_clear(space, moved)) {
            packing->balls[i] = moved;
        }
    }
}

PackingResult cr_pack_on_lattice(const Packing *packing) {
    int64_t count = (int64_t)packing->count;
    double diameter = 2 * packing->largest_radius;
    for (int64_t wanted = count; wanted <= MOST_SITES_PER_BALL * count;) {
        Lattice lattice = cr_lattice_fit(packing->space, wanted, diameter);
        if (lattice.site_count < count) {
            break;
        }
        Draw draw = {.packing = packing};
        cr_lattice_visit(&lattice, offer_site, &draw);
        if (draw.clear_sites >= count) {
            shake(packing, lattice.spacing);
            return PACKING_DONE;
        }
        if (lattice.site_count < wanted) {
            break;
        }
        // Obstacles will take about the same share of a finer lattice.
        double shortfall = (double)count / greater((double)draw.clear_sites, 1);
        wanted = (int64_t)((double)lattice.site_count * lesser(1.02 * shortfall, 4)) + 1;
    }
    return PACKING_NO_ROOM;
}
