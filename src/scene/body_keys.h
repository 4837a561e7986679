// The keys that listed bodies and fills have in common.
#ifndef CAROM_SCENE_BODY_KEYS_H
#define CAROM_SCENE_BODY_KEYS_H

#include "scene/schema.h"

// Reads into a carom_body_def.
extern const Schema cr_body_schema;

// Call this first, so that a shape which is not supported is reported rather than its keys.
bool cr_check_body_shape(const Node *body);

#endif
