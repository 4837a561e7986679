// A snapshot is a whole world as bytes: versioned, checksummed and the same on every machine. A restored
// world carries on bit for bit, with the same handles.
#ifndef CAROM_SNAPSHOT_H
#define CAROM_SNAPSHOT_H

#include "base.h"

// Every snapshot starts with these 8 bytes.
#define CAROM_SNAPSHOT_MAGIC "\211CAROM\r\n"

#ifdef __cplusplus
extern "C" {
#endif

CAROM_API size_t carom_snapshot_size(const carom_world *world);

// Writes carom_snapshot_size() bytes; refused if `capacity` is less.
CAROM_API carom_status carom_snapshot_save(const carom_world *world, void *bytes, size_t capacity);

// Creates a world. `allocator` and `error` may be NULL.
CAROM_API carom_status carom_snapshot_restore(const void *bytes, size_t size,
                                              const carom_allocator *allocator, carom_world **world,
                                              carom_error *error);

#ifdef __cplusplus
}
#endif

#endif
