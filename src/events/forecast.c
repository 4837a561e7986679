#include "events/forecast.h"

#include "events/crossing.h"
#include "events/pair_time.h"

PairForecast cr_forecast_pairs_carefully(const Search *search, const Stage *stage, uint32_t body) {
    const Flight *own = &stage->bodies.flights[body];
    uint32_t count;
    const Link *links = search_neighbours(search, body, &count);
    PairForecast first = {.time = INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        const Flight *other = &stage->bodies.flights[link_index(links[i])];
        Vec shift = domain_shift(&stage->domain, links[i]);
        double time = greater(pair_time(own, other, shift, stage->gravity), stage->now);
        if (time < first.time || (time == first.time && links[i] < first.partner)) {
            Flight a = flight_at(own, stage->gravity, time);
            Flight b = flight_at(other, stage->gravity, time);
            if (pair_approaches(&a, &b, pair_separation(&a, &b, shift))) {
                first = (PairForecast){time, links[i], 0};
            }
        }
    }
    return first;
}

static bool comes_first(const Search *search, Event a, Event b) {
    if (a.time != b.time || a.who != b.who) {
        return a.time != b.time ? a.time < b.time : a.who < b.who;
    }
    return event_kind(a) == EVENT_WALL &&
           wall_index_rank(&search->walls, a.partner) < wall_index_rank(&search->walls, b.partner);
}

Event cr_forecast_surroundings(const Search *search, const Stage *stage, Event event) {
    uint32_t body = event_body(event);
    const Flight *flight = &stage->bodies.flights[body];
    if (search->agendas.items[body].flags & NEAR_BOUNDARY) {
        Crossing crossing = next_crossing(flight, stage->gravity, &stage->domain);
        Event next = event_make(greater(crossing.time, stage->now), EVENT_CROSSING, body, crossing.image);
        event = comes_first(search, next, event) ? next : event;
    }
    uint32_t count;
    const Link *links = search_walls(search, body, &count);
    for (uint32_t i = 0; i < count; i++) {
        Obstacle obstacle = wall_index_obstacle(&search->walls, stage, links[i]);
        WallTime found =
            cr_wall_time(flight, stage->gravity, &obstacle, stage->now, lesser(event.time, DBL_MAX));
        Event next = event_make(greater(found.time, stage->now), found.impact ? EVENT_WALL : EVENT_RECHECK,
                                body, links[i]);
        event = comes_first(search, next, event) ? next : event;
    }
    return event;
}

bool cr_forecast_touches_wall(const Search *search, const Stage *stage, uint32_t body) {
    const Flight *flight = &stage->bodies.flights[body];
    uint32_t count;
    const Link *links = search_walls(search, body, &count);
    for (uint32_t i = 0; i < count; i++) {
        Obstacle obstacle = wall_index_obstacle(&search->walls, stage, links[i]);
        WallView view = cr_wall_view(flight, stage->gravity, &obstacle, stage->now);
        if (cr_wall_view_touches(&view, flight->radius)) {
            return true;
        }
    }
    return false;
}

bool cr_forecast_schedule(Search *search, const Stage *stage, uint32_t body) {
    return search_schedule(search, stage,
                           forecast_event(search, stage, body, forecast_pairs(search, stage, body)));
}

bool cr_forecast_renew(Search *search, const Stage *stage, uint32_t body) {
    if (!cr_neighbours_renew(search, stage, body)) {
        return false;
    }
    Event event = forecast_event(search, stage, body, forecast_pairs(search, stage, body));
    // A body that leaves its bound within one step of the clock must not hold the clock still.
    if (UNLIKELY(event.time <= stage->now && event_kind(event) == EVENT_RENEWAL)) {
        event.time = nextafter(stage->now, INFINITY);
    }
    return search_schedule(search, stage, event);
}
