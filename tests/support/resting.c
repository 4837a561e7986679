#include "support/resting.h"

#include "support/audit.h"
#include "support/state.h"

// The engine asks whether to stop at each tick, and every few thousand events.
enum {
    MOST_ASKS = 2000000
};

Vec upward(int dimensions, double length) {
    return vec_along(dimensions - 1, length);
}

carom_world *floored_world(int dimensions, carom_material_def material, double slope) {
    carom_world_def def = open_def(dimensions);
    Vec pull = polar(GRAVITY, slope);
    def.gravity = vec_add(x_only(pull.y), upward(dimensions, -pull.x));
    def.material = material;
    carom_world *world = create_world(def);
    add_wall(world, plane_def(VEC_ZERO, upward(dimensions, 1)));
    return world;
}

carom_material_def sticky_def(void) {
    carom_material_def def = carom_default_material_def();
    def.sticky = true;
    return def;
}

carom_body_state state_of(const carom_world *world, carom_body body) {
    carom_body_state state = {0};
    assert_ok(carom_body_get_state(world, body, &state));
    return state;
}

uint64_t tick_count(const carom_world *world) {
    return carom_world_ledger(world).ticks;
}

double top_speed(const carom_world *world) {
    BodyStates bodies = read_bodies(world);
    double most = 0;
    for (size_t i = 0; i < bodies.count; i++) {
        most = greater(most, vec_length(bodies.arrays.velocities[i]));
    }
    free_bodies(&bodies);
    return most;
}

static bool is_spent(void *context, double time) {
    (void)time;
    uint64_t *asks = context;
    return ++*asks > MOST_ASKS;
}

carom_status run_to_rest(carom_world *world) {
    uint64_t asks = 0;
    return carom_world_advance_to_rest(world, &(carom_limits){.should_stop = is_spent, .context = &asks});
}

static void assert_within(const carom_world *world, Discrepancy found, double tolerance) {
    if (found.share > tolerance) {
        fail_msg("at time %.17g: %s: %.3g", carom_world_time(world), found.name, found.share);
    }
}

void run_audited(carom_world *world, double time, int frames) {
    double start = carom_world_time(world);
    uint64_t asks = 0;
    carom_limits limits = {.should_stop = is_spent, .context = &asks};
    GainWatch watch = {0};
    for (int frame = 1; frame <= frames; frame++) {
        double until = frame == frames ? time : start + (time - start) * frame / frames;
        assert_done(world, carom_world_advance_to(world, until, &limits));
        assert_within(world, audit_books(world, 0), 1e-9);
        assert_within(world, audit_gain(&watch, world, 0), 1e-10);
    }
}
