// The keys that describe a material.
#ifndef CAROM_SCENE_MATERIAL_KEYS_H
#define CAROM_SCENE_MATERIAL_KEYS_H

#include "scene/schema.h"

// Both read into a carom_material_def.
extern const Schema cr_contact_schema; // what a pair can override
extern const Schema cr_material_schema;

#endif
