// Materials say how bodies bounce and grip.
//
// Two materials meet with the smaller of each restitution and the geometric mean of each friction, and
// stick if either is sticky, unless a pair override says otherwise.
#ifndef CAROM_MATERIAL_H
#define CAROM_MATERIAL_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum carom_restitution_model {
    CAROM_RESTITUTION_CONSTANT = 0, // `value`
    CAROM_RESTITUTION_RAMP,         // linear between (`speeds`, `values`), and flat outside
    CAROM_RESTITUTION_VISCOELASTIC, // a damped Hertz contact that has `value` at `speed`
    CAROM_RESTITUTION_PLASTIC,      // min(1, (`yield_speed` / approach speed)^(1/4))
} carom_restitution_model;

// The ratio of parting speed to approach speed, from 0 to 1.
typedef struct carom_restitution {
    carom_restitution_model model;
    double value;
    double speed;
    // Viscoelastic: if not 0, `value` holds between two balls of this radius, and other pairs scale from
    // there by their effective radius and mass.
    double radius;
    double yield_speed;
    const double *speeds, *values; // `point_count` of each, speeds rising; they are copied
    size_t point_count;
} carom_restitution;

typedef enum carom_friction_model {
    CAROM_FRICTION_CONSTANT = 0, // `value`
    CAROM_FRICTION_EXPONENTIAL,  // `floor` + `extra` * exp(-`decay` * slip speed)
} carom_friction_model;

typedef struct carom_friction {
    carom_friction_model model;
    double value;
    double floor, extra, decay;
} carom_friction;

typedef struct carom_material_def {
    carom_restitution restitution; // default 1
    carom_friction friction;       // default 0
    double tangential_restitution; // 0 to 1: how much of the slip a gripping impact reverses; default 0
    double density;                // gives the mass of a body that states none; default 1
    // A resting contact resists rolling and twisting with a torque of at most this times the radius times the
    // normal force; default 0.
    double rolling_friction;
    bool sticky; // bodies that meet join into a rigid clump, and a body that meets a wall stays there
} carom_material_def;

CAROM_API carom_material_def carom_default_material_def(void);

// `material` may be NULL.
CAROM_API carom_status carom_material_add(carom_world *world, const carom_material_def *def,
                                          carom_material *material);

// Refused while a body or a wall is made of it.
CAROM_API carom_status carom_material_remove(carom_world *world, carom_material material);

// A ramp's pointers last until the material is next changed.
CAROM_API carom_status carom_material_get(const carom_world *world, carom_material material,
                                          carom_material_def *def);

// Holds from the next impact on. Bodies keep their masses.
CAROM_API carom_status carom_material_set(carom_world *world, carom_material material,
                                          const carom_material_def *def);

// The material from the world's definition. It can be changed, but not removed.
CAROM_API carom_material carom_world_material(const carom_world *world);

enum carom_pair_field {
    CAROM_PAIR_RESTITUTION = 1 << 0,
    CAROM_PAIR_FRICTION = 1 << 1,
    CAROM_PAIR_TANGENTIAL_RESTITUTION = 1 << 2,
    CAROM_PAIR_ROLLING_FRICTION = 1 << 3,
    CAROM_PAIR_STICKY = 1 << 4,
};

// Where `a` meets `b`, takes the `fields` (a sum of carom_pair_field) from `values`. This replaces any
// earlier override of the pair; with no fields it only removes that, and `values` may be NULL.
CAROM_API carom_status carom_material_set_pair(carom_world *world, carom_material a, carom_material b,
                                               const carom_material_def *values, unsigned fields);

#ifdef __cplusplus
}
#endif

#endif
