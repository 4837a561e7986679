// When an impact hands its contact over to the solver.
#ifndef CAROM_REST_HANDOVER_H
#define CAROM_REST_HANDOVER_H

#include "motion/rigid.h"

// A streak counts in these parts of one impact's whole energy.
enum {
    STREAK_UNIT = 4096
};

static inline bool is_jammed(const Matter *matter) {
    return matter->streak >= COLLAPSE_LOSS * STREAK_UNIT;
}

// Adds an impact that took the share `lost` of its energy to a body's streak, or starts a new streak with it.
// `closed` is the gap that it closed since the body's last event. An elastic impact adds nothing, so no
// number of them is ever handed over.
static inline void streak_add(Matter *matter, double lost, double closed, double girth) {
    double earlier = closed < CRAMPED_GAP * girth || matter->traits & HELD ? matter->streak : 0;
    matter->streak = (uint16_t)lesser(earlier + ceil(lost * STREAK_UNIT), UINT16_MAX);
}

// At a tick, streaks fade. But a body that is knocked off its plan three ticks running is jammed too,
// whatever the knocks lose: the solver cannot carry it if it never follows a plan.
static inline void streak_tick(Matter *matter, bool was_struck) {
    matter->streak = (uint16_t)((matter->streak + (was_struck ? 7 * STREAK_UNIT / 2 : 0)) / 2);
}

// Whether a contact that parts at `speed`, against `pull`, would open by too little to matter.
static inline bool rebound_is_slight(double speed, double pull, double height) {
    return pull > 0 && (speed <= 0 || speed * speed < 2 * pull * height);
}

#endif
