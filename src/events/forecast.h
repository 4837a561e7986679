// Works out a body's next event. None of this changes anything.
#ifndef CAROM_EVENTS_FORECAST_H
#define CAROM_EVENTS_FORECAST_H

#include "events/neighbours.h"
#include "geometry/roots.h"

// Leaves out meetings that are only rounding. They are rare, so the kernels do not look for them.
PairForecast cr_forecast_pairs_carefully(const Search *search, const Stage *stage, uint32_t body);

// The earlier of `event` and the body's next crossing or wall event.
Event cr_forecast_surroundings(const Search *search, const Stage *stage, Event event);

// Whether the body touches any wall now.
bool cr_forecast_touches_wall(const Search *search, const Stage *stage, uint32_t body);

// A time before which the body stays in its bound.
static inline double forecast_renewal(const Search *search, const Stage *stage, uint32_t body) {
    Bound bound = search->agendas.items[body].bound;
    const Flight *flight = &stage->bodies.flights[body];
    double room = bound.reach - flight->radius - bound_margin(bound, &stage->domain);
    Vec velocity = flight->velocity;
    Vec offset = vec_add_scaled(vec_sub(flight->position, bound.center), velocity, stage->now - flight->time);
    double curve = vec_square(velocity);
    double longest = INFINITY;
    if (stage->has_gravity) {
        offset = vec_sub(stage_position(stage, body), bound.center);
        velocity = flight_velocity(flight, stage->gravity, stage->now);
        double pull = vec_length(stage->gravity);
        double speed = vec_length(velocity);
        longest = lesser(sqrt(2 * room / pull), 2 * room / speed);
        double mean_speed = speed + pull * longest / 2;
        curve = mean_speed * mean_speed + greater(vec_dot(offset, stage->gravity), 0);
    }
    // The root of room^2 - |offset + velocity t|^2, which need not be precise.
    double outward = vec_dot(offset, velocity);
    double spare = greater(room * room - vec_square(offset), 0);
    double wait = curve > 0 ? (sqrt(outward * outward + curve * spare) - outward) / curve : INFINITY;
    return stage->now + lesser(wait, longest);
}

static inline PairForecast forecast_pairs(const Search *search, const Stage *stage, uint32_t body) {
    const Agenda *agenda = &search->agendas.items[body];
    return search->kernels->forecast(stage, body, list_links(&search->pool, agenda->neighbours),
                                     agenda->neighbours.count, agenda->flags & SEES_IMAGES);
}

static inline Event forecast_event(const Search *search, const Stage *stage, uint32_t body,
                                   PairForecast pairs) {
    if (UNLIKELY(pairs.time < stage->now)) {
        pairs = cr_forecast_pairs_carefully(search, stage, body);
    }
    double renewal = forecast_renewal(search, stage, body);
    // Masks, because a branch here would be a coin toss.
    uint32_t meets = -(uint32_t)(pairs.time < renewal);
    Event event =
        event_make(lesser(pairs.time, renewal), (EventKind)(meets & EVENT_PAIR), body, meets & pairs.partner);
    if (search->agendas.items[body].flags & (NEAR_WALL | NEAR_BOUNDARY)) {
        return cr_forecast_surroundings(search, stage, event);
    }
    return event;
}

// Forecasts the body's next event and schedules it.
bool cr_forecast_schedule(Search *search, const Stage *stage, uint32_t body);

// Renews the body's bound first.
bool cr_forecast_renew(Search *search, const Stage *stage, uint32_t body);

#endif
