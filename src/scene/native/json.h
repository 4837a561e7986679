// In a native build, a Tree is a jansson value under another name.
#ifndef CAROM_SCENE_NATIVE_JSON_H
#define CAROM_SCENE_NATIVE_JSON_H

#include <jansson.h>

#include "scene/tree.h"

// Integers are read as doubles, since jansson would otherwise refuse those beyond 64 bits.
#define DECODE_FLAGS (JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL)

// Drops const, which jansson's iterators lack although they change nothing.
static inline json_t *json_of(const Tree *tree) {
    union {
        const Tree *tree;
        json_t *json;
    } pointer = {tree};
    return pointer.json;
}

static inline Tree *tree_of(json_t *json) {
    return (Tree *)json;
}

#endif
