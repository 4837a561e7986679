// The laws that hold where two materials meet.
#ifndef CAROM_RESPONSE_MEETING_H
#define CAROM_RESPONSE_MEETING_H

#include "base/vec.h"
#include "response/laws.h"

typedef struct Meeting {
    const Laws *bounce[2]; // the smaller restitution holds
    const Laws *grip[2];   // the geometric mean of the frictions holds
    double tangential_restitution;
    double restitution; // if `constant`
    double friction;    // if `steady_grip`
    double rolling_friction;
    bool constant, steady_grip, smooth, sticky;
} Meeting;

static inline Meeting meeting_make(const Laws *bounce_a, const Laws *bounce_b, const Laws *grip_a,
                                   const Laws *grip_b, double tangential_restitution) {
    const carom_restitution *a = &bounce_a->def.restitution;
    const carom_restitution *b = &bounce_b->def.restitution;
    return (Meeting){
        .bounce = {bounce_a, bounce_b},
        .grip = {grip_a, grip_b},
        .tangential_restitution = tangential_restitution,
        .restitution = lesser(a->value, b->value),
        .constant = a->model == CAROM_RESTITUTION_CONSTANT && b->model == CAROM_RESTITUTION_CONSTANT,
        .friction = grip_a == grip_b ? grip_a->def.friction.value
                                     : sqrt(grip_a->def.friction.value * grip_b->def.friction.value),
        .steady_grip = grip_a->def.friction.model == CAROM_FRICTION_CONSTANT &&
                       grip_b->def.friction.model == CAROM_FRICTION_CONSTANT,
        .smooth = cr_laws_are_smooth(grip_a) || cr_laws_are_smooth(grip_b),
    };
}

static inline double meeting_restitution(const Meeting *meeting, double speed, const Sizes *sizes) {
    if (meeting->constant) {
        return meeting->restitution;
    }
    double first = cr_laws_restitution(meeting->bounce[0], speed, sizes);
    return meeting->bounce[0] == meeting->bounce[1]
               ? first
               : lesser(first, cr_laws_restitution(meeting->bounce[1], speed, sizes));
}

static inline double meeting_friction(const Meeting *meeting, double slip) {
    double first = cr_laws_friction(meeting->grip[0], slip);
    return meeting->grip[0] == meeting->grip[1] ? first
                                                : sqrt(first * cr_laws_friction(meeting->grip[1], slip));
}

#endif
