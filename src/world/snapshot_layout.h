// The layout of a snapshot's contents.
#ifndef CAROM_WORLD_SNAPSHOT_LAYOUT_H
#define CAROM_WORLD_SNAPSHOT_LAYOUT_H

#include "base/codec.h"
#include "world/world.h"

enum {
    SNAPSHOT_VERSION = 1
};

typedef struct Snapshot {
    Codec codec;
    carom_world *world; // is changed only when reading
    bool out_of_memory;
} Snapshot;

static inline bool snapshot_had_memory(Snapshot *snapshot, bool had_memory) {
    snapshot->out_of_memory = snapshot->out_of_memory || (!had_memory && !snapshot->codec.failed);
    return codec_expect(&snapshot->codec, had_memory);
}

// What is needed to create the world.
void cr_code_settings(Codec *codec, carom_world_def *def);

// All the rest. Reading checks every value, as a checksum guards only against accidents.
void cr_code_state(Snapshot *snapshot);

void cr_code_slots(Snapshot *snapshot, Slots *slots);
void cr_code_text(Snapshot *snapshot, char **text);
void cr_code_materials(Snapshot *snapshot);
void cr_code_walls(Snapshot *snapshot);
void cr_code_bodies(Snapshot *snapshot);

#endif
