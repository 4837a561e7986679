// The event loop.
#include "events/forecast.h"
#include "events/next_event.h"
#include "world/impacts.h"
#include "world/totals.h"

// Between looks at the caller's limits and at the search's tuning.
enum {
    EVENTS_PER_STINT = 4096
};

carom_limits carom_default_limits(void) {
    return (carom_limits){0};
}

static uint64_t impact_count(const carom_world *world) {
    return world->books.pair_impacts + world->books.wall_impacts;
}

// Moves a body that has entered an image of the box back into the box.
static bool cross(carom_world *world, Event event) {
    Stage *stage = &world->stage;
    Bodies *bodies = &stage->bodies;
    uint32_t body = event_body(event);
    if (!cr_bodies_allow_laps(bodies, &stage->allocator)) {
        return false;
    }
    world_restart_flight(world, body);
    Flight *flight = &bodies->flights[body];
    Vec shift = domain_shift(&stage->domain, event.partner);
    flight->position = vec_sub(flight->position, shift);
    bodies->laps[body] = vec_add(bodies->laps[body], vec_direction(shift, vec_extent(shift)));
    vec_sum_add(&world->books.periodic_turn,
                vec_cross(vec_scale(flight->velocity, bodies->matter[body].mass), shift));
    clock_watch(world, flight);
    search_note_change(&world->search, body);
    return cr_forecast_renew(&world->search, stage, body);
}

static carom_status handle(carom_world *world, Event event) {
    bool had_memory;
    if (event_kind(event) == EVENT_PAIR) {
        return cr_impact_pair(world, event);
    }
    switch (event_kind(event)) {
    case EVENT_RENEWAL:
        had_memory = cr_forecast_renew(&world->search, &world->stage, event_body(event));
        break;
    case EVENT_RECHECK:
        had_memory = cr_forecast_schedule(&world->search, &world->stage, event_body(event));
        break;
    case EVENT_CROSSING:
        had_memory = cross(world, event);
        break;
    default:
        return cr_impact_joint(world, event);
    }
    return had_memory ? CAROM_OK : CAROM_OUT_OF_MEMORY;
}

// Handles events up to `limit` on the stage's clock. CAROM_INTERRUPTED if it stops before that for any
// reason.
static carom_status run_stint(carom_world *world, double limit, uint64_t last_impact) {
    for (int i = 0; i < EVENTS_PER_STINT; i++) {
        Event event;
        NextEvent next = search_next(&world->search, &world->stage, limit, &event);
        if (UNLIKELY(next != NEXT_FOUND)) {
            return next == NEXT_NONE ? CAROM_OK : CAROM_OUT_OF_MEMORY;
        }
        world->stage.now = event.time;
        world->search.work++;
        carom_status status = handle(world, event);
        if (UNLIKELY(status != CAROM_OK)) {
            return status;
        }
        if (UNLIKELY(world->wants_rebase || impact_count(world) >= last_impact)) {
            break;
        }
    }
    return CAROM_INTERRUPTED;
}

static double next_wall_wrap(carom_world *world) {
    const Stage *stage = &world->stage;
    if (isnan(world->next_wall_wrap)) {
        world->next_wall_wrap = INFINITY;
        for (size_t i = 0; stage->domain.periodic && i < stage->walls.all.count; i++) {
            double time = cr_wall_wrap_time(&stage->walls.all.items[i], &stage->domain);
            world->next_wall_wrap = lesser(world->next_wall_wrap, time);
        }
    }
    return world->next_wall_wrap;
}

// Rebasing as well keeps a fast wall's laps from shrinking below the clock's last bit.
static void wrap_walls(carom_world *world) {
    Stage *stage = &world->stage;
    for (size_t i = 0; i < stage->walls.all.count; i++) {
        if (cr_wall_wrap_time(&stage->walls.all.items[i], &stage->domain) <= stage->now) {
            cr_wall_wrap(&stage->walls.all.items[i], &stage->domain);
        }
    }
    world->wants_rebase = true;
}

// Runs for a stint, or to the next thing that concerns the whole world. CAROM_OK once `time` is reached.
static carom_status run_towards(carom_world *world, double time, uint64_t last_impact) {
    Stage *stage = &world->stage;
    if (!cr_search_start(&world->search, stage)) {
        return CAROM_OUT_OF_MEMORY;
    }
    double target = clock_reading(world, time);
    double wrap = next_wall_wrap(world);
    double warmup = world->average.started ? INFINITY : clock_reading(world, world->average.start);
    double limit = lesser(lesser(target, search_good_until(&world->search)), lesser(wrap, warmup));
    limit = greater(limit, stage->now);
    carom_status status = run_stint(world, limit, last_impact);
    if (status == CAROM_OK) {
        stage->now = limit;
        if (limit >= warmup) {
            cr_start_average(world);
        }
        if (limit >= wrap) {
            wrap_walls(world);
        }
        status = limit >= target && !world->wants_rebase ? CAROM_OK : CAROM_INTERRUPTED;
    } else if (status != CAROM_INTERRUPTED) {
        search_drop(&world->search);
    }
    if (world->wants_rebase) {
        cr_clock_rebase(world);
    }
    return status;
}

carom_status carom_world_advance_to(carom_world *world, double time, const carom_limits *limits) {
    if (!world) {
        return CAROM_INVALID_ARGUMENT;
    }
    if (!cr_check_range(&world->error, "time", time, world->time, CAROM_MAX_MAGNITUDE)) {
        return CAROM_INVALID_ARGUMENT;
    }
    carom_limits set = limits ? *limits : carom_default_limits();
    uint64_t last_impact = impact_count(world) + set.impacts;
    last_impact = set.impacts > 0 && last_impact >= set.impacts ? last_impact : UINT64_MAX;
    world->log.impacts.count = 0;
    world->log.dropped = 0;
    cr_open_books(world);

    carom_status status;
    do {
        status = run_towards(world, time, last_impact);
        world->time = status == CAROM_OK ? time : clamp(clock_time(world), world->time, time);
    } while (status == CAROM_INTERRUPTED && impact_count(world) < last_impact &&
             !(set.should_stop && set.should_stop(set.context, world->time)));
    return status == CAROM_OUT_OF_MEMORY ? cr_fail_memory(&world->error) : status;
}

carom_status carom_world_advance(carom_world *world, double duration) {
    if (!world || !cr_check_range(&world->error, "duration", duration, 0, CAROM_MAX_MAGNITUDE)) {
        return CAROM_INVALID_ARGUMENT;
    }
    return carom_world_advance_to(world, world->time + duration, NULL);
}
