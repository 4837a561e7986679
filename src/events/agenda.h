// What the search keeps about each body. All of it can be rebuilt from the bodies' states.
#ifndef CAROM_EVENTS_AGENDA_H
#define CAROM_EVENTS_AGENDA_H

#include "events/lists.h"

// A ball that holds a body until its next renewal. Only bodies whose bounds overlap can meet.
typedef struct Bound {
    Vec center;
    double reach;
} Bound;

static inline bool bounds_overlap(Bound a, Bound b) {
    double reach = a.reach + b.reach;
    return vec_square(vec_sub(a.center, b.center)) < reach * reach;
}

// Events at one time happen in this order. The first two change no state.
typedef enum EventKind {
    EVENT_RENEWAL,  // the body may leave its bound
    EVENT_RECHECK,  // the forecast goes no further
    EVENT_CROSSING, // of a periodic boundary; for a body that is not plain, any expiry of its flight
    EVENT_PAIR,
    EVENT_WALL,
} EventKind;

enum AgendaFlag {
    NEAR_WALL = 1,
    NEAR_BOUNDARY = 2, // a periodic one
    SEES_IMAGES = 4,   // some neighbour may be in another copy of the box
};

typedef struct Agenda {
    _Alignas(CACHE_LINE) Bound bound;
    List neighbours;
    uint32_t home; // where the bound is indexed
    Link partner;  // of the next event: a body, a piece of wall, or the image that it crosses into
    // An impact with a body is stale if that has changed since it was predicted. These count changes.
    uint32_t predicted, changed;
    uint8_t kind; // of the next event
    uint8_t flags;
    uint8_t churn; // how many neighbours were new at the latest renewal
} Agenda;

#endif
