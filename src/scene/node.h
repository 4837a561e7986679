// A node is a value of the scene that knows where it stands, so that a mistake can be given its path.
#ifndef CAROM_SCENE_NODE_H
#define CAROM_SCENE_NODE_H

#include "scene/error.h"
#include "scene/loader.h"
#include "scene/suggest.h"

// Must not outlive its parent.
typedef struct Node {
    Loader *loader;
    const Tree *tree;          // NULL for a key that the scene leaves out
    const struct Node *parent; // NULL for the root
    const char *key;           // NULL for an item of a list
    size_t index;
} Node;

// Its tree is NULL unless `object` is an object with that key.
Node cr_node_member(const Node *object, const char *key);

Node cr_node_item(const Node *list, size_t index);

bool cr_node_is(const Node *node, TreeKind kind);
bool cr_node_has(const Node *object, const char *key);

// 0 for anything but a list.
size_t cr_node_length(const Node *node);

// The cr_reject functions report a mistake at `node`, and return false.
PRINTF_LIKE(2, 3) bool cr_reject(const Node *node, const char *format, ...);
PRINTF_LIKE(3, 4) bool cr_reject_member(const Node *object, const char *key, const char *format, ...);

// "must be <wanted>, not <what it is>"
bool cr_reject_value(const Node *node, const char *wanted);

// `noun` says what the word should have been, such as "key".
bool cr_reject_unknown(const Node *node, const char *noun, const Suggestion *suggestion);

// Passes on the engine's objection to the definition that was read from `node`.
bool cr_reject_definition(const Node *node, const carom_error *error);

// True for CAROM_OK; otherwise refuses with the world's latest error.
bool cr_accepted(const Node *node, carom_status status);

#endif
