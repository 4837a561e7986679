#include "scene/node.h"

#include <string.h>

Node cr_node_member(const Node *object, const char *key) {
    const Tree *tree = cr_node_is(object, TREE_OBJECT) ? cr_tree_member(object->tree, key) : NULL;
    return (Node){.loader = object->loader, .tree = tree, .parent = object, .key = key};
}

Node cr_node_item(const Node *list, size_t index) {
    const Tree *tree = index < cr_node_length(list) ? cr_tree_item(list->tree, index) : NULL;
    return (Node){.loader = list->loader, .tree = tree, .parent = list, .index = index};
}

bool cr_node_is(const Node *node, TreeKind kind) {
    return node->tree && cr_tree_kind(node->tree) == kind;
}

bool cr_node_has(const Node *object, const char *key) {
    return cr_node_member(object, key).tree != NULL;
}

size_t cr_node_length(const Node *node) {
    return cr_node_is(node, TREE_LIST) ? cr_tree_size(node->tree) : 0;
}

static void write_path(const Node *node, SceneError *error) {
    if (!node->parent) {
        error->path[0] = '\0';
        return;
    }
    write_path(node->parent, error);
    if (node->key) {
        cr_append(error->path, sizeof error->path, "%s%s", node->parent->parent ? "." : "", node->key);
    } else {
        cr_append(error->path, sizeof error->path, "[%zu]", node->index);
    }
}

bool cr_reject(const Node *node, const char *format, ...) {
    write_path(node, node->loader->error);
    va_list arguments;
    va_start(arguments, format);
    cr_error_say_list(node->loader->error, format, arguments);
    va_end(arguments);
    return false;
}

bool cr_reject_member(const Node *object, const char *key, const char *format, ...) {
    Node member = cr_node_member(object, key);
    write_path(&member, object->loader->error);
    va_list arguments;
    va_start(arguments, format);
    cr_error_say_list(object->loader->error, format, arguments);
    va_end(arguments);
    return false;
}

bool cr_reject_value(const Node *node, const char *wanted) {
    const Tree *tree = node->tree;
    switch (cr_tree_kind(tree)) {
    case TREE_NULL:
        return cr_reject(node, "must be %s, not null", wanted);
    case TREE_BOOLEAN:
        return cr_reject(node, "must be %s, not %s", wanted, cr_tree_boolean(tree) ? "true" : "false");
    case TREE_NUMBER:
        return cr_reject(node, "must be %s, not %.15g", wanted, cr_tree_number(tree));
    case TREE_STRING:
        return cr_reject(node, "must be %s, not the text \"%.80s\"", wanted, cr_tree_string(tree));
    case TREE_LIST:
        return cr_reject(node, "must be %s, not a list of %zu", wanted, cr_tree_size(tree));
    default:
        return cr_reject(node, "must be %s, not an object", wanted);
    }
}

bool cr_reject_unknown(const Node *node, const char *noun, const Suggestion *suggestion) {
    if (suggestion->best) {
        return cr_reject(node, "unknown %s \"%.80s\"; did you mean \"%s\"?", noun, suggestion->word,
                         suggestion->best);
    }
    return cr_reject(node, "unknown %s \"%.80s\"; the choices are %s", noun, suggestion->word,
                     suggestion->offered);
}

// Follows the engine's dotted `field` only as far as the scene has objects: a constant restitution is
// "restitution.value" to the engine, but a plain number in the scene.
static bool reject_field(const Node *node, char *field, const char *message) {
    if (field[0] == '\0' || !cr_node_is(node, TREE_OBJECT)) {
        return cr_reject(node, "%s", message);
    }
    char *rest = field + strcspn(field, ".");
    if (*rest == '.') {
        *rest++ = '\0';
    }
    Node member = cr_node_member(node, field);
    return reject_field(&member, rest, message);
}

bool cr_reject_definition(const Node *node, const carom_error *error) {
    if (error->status == CAROM_OUT_OF_MEMORY) {
        return cr_error_out_of_memory(node->loader->error);
    }
    carom_error copy = *error;
    return reject_field(node, copy.field, copy.message);
}

bool cr_accepted(const Node *node, carom_status status) {
    return status == CAROM_OK || cr_reject_definition(node, carom_world_error(node->loader->world));
}
