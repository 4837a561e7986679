// Bodies: the things that move.
//
// Until the first advance, changes to bodies set up the ledger's initial state. After it they are booked
// as supplied energy and external impulse.
#ifndef CAROM_BODY_H
#define CAROM_BODY_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

// A ball is a rod of half-length `radius` in 1D, a uniform disk in 2D and a solid sphere in 3D.
typedef struct carom_body_def {
    const char *name;        // copied; may be NULL
    double radius;           // default 0.5
    double mass;             // default 0: the material's density times the length, area or volume
    carom_material material; // default none: the world's
    carom_vec position;      // on a periodic axis it is brought inside the box
    carom_vec velocity;
    double angle; // 2D
    carom_vec spin;
} carom_body_def;

CAROM_API carom_body_def carom_default_body_def(void);

// Touching, to 1e-9 of a radius, is allowed; more is CAROM_OVERLAP. `body` may be NULL.
CAROM_API carom_status carom_body_add(carom_world *world, const carom_body_def *def, carom_body *body);
CAROM_API carom_status carom_body_remove(carom_world *world, carom_body body);

// The body as it is now. Its name is NULL if it has none, and lasts until the body is next changed.
CAROM_API carom_status carom_body_get(const carom_world *world, carom_body body, carom_body_def *def);

// To edit a body, get it, change what you need, and set it.
CAROM_API carom_status carom_body_set(carom_world *world, carom_body body, const carom_body_def *def);

// Strikes the body with `impulse` at `offset` from its centre.
CAROM_API carom_status carom_body_push(carom_world *world, carom_body body, carom_vec impulse,
                                       carom_vec offset);

CAROM_API size_t carom_world_body_count(const carom_world *world);

// Where carom_world_read_bodies() writes. Start from all zeros; arrays left NULL are skipped.
typedef struct carom_body_arrays {
    carom_body *handles;
    carom_vec *positions;           // inside a periodic box
    carom_vec *unwrapped_positions; // as if a periodic box had no edges
    carom_vec *velocities;
    carom_vec *spins;
    double *angles;
    double *radii;
    double *masses;
} carom_body_arrays;

// Reads every body, in order of index, into arrays with room for `capacity` bodies each.
CAROM_API carom_status carom_world_read_bodies(const carom_world *world, const carom_body_arrays *arrays,
                                               size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
