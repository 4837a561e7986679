#include "world/clock.h"

void cr_clock_rebase(carom_world *world) {
    Stage *stage = &world->stage;
    Bodies *bodies = &stage->bodies;
    FOR_EACH_BODY(body, bodies) {
        world_restart_flight(world, body);
        bodies->flights[body].time = 0;
        if (bodies->turnings) {
            bodies->turnings[body] = bodies_turning(bodies, body, stage->now);
            bodies->turnings[body].time = 0;
        }
    }
    sum_add(&world->epoch, stage->now);
    for (size_t i = 0; i < stage->walls.all.count; i++) {
        cr_wall_rebase(&stage->walls.all.items[i], world->epoch, stage->now);
    }
    stage->now = 0;
    world->wants_rebase = false;
    world->next_wall_wrap = NAN;
    cr_search_refresh(&world->search, stage);
}
