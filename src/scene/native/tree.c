#include "scene/tree.h"

#include "scene/native/json.h"

TreeKind cr_tree_kind(const Tree *tree) {
    switch (json_typeof(json_of(tree))) {
    case JSON_OBJECT:
        return TREE_OBJECT;
    case JSON_ARRAY:
        return TREE_LIST;
    case JSON_STRING:
        return TREE_STRING;
    case JSON_INTEGER:
    case JSON_REAL:
        return TREE_NUMBER;
    case JSON_TRUE:
    case JSON_FALSE:
        return TREE_BOOLEAN;
    default:
        return TREE_NULL;
    }
}

bool cr_tree_boolean(const Tree *tree) {
    return json_is_true(json_of(tree));
}

double cr_tree_number(const Tree *tree) {
    return json_number_value(json_of(tree));
}

const char *cr_tree_string(const Tree *tree) {
    return json_string_value(json_of(tree));
}

size_t cr_tree_size(const Tree *tree) {
    const json_t *json = json_of(tree);
    return json_is_array(json) ? json_array_size(json) : json_object_size(json);
}

const Tree *cr_tree_item(const Tree *list, size_t index) {
    return tree_of(json_array_get(json_of(list), index));
}

const Tree *cr_tree_member(const Tree *object, const char *key) {
    return tree_of(json_object_get(json_of(object), key));
}

const char *cr_tree_next_key(const Tree *object, const char *previous) {
    json_t *json = json_of(object);
    void *iterator =
        previous ? json_object_iter_next(json, json_object_key_to_iter(previous)) : json_object_iter(json);
    return json_object_iter_key(iterator);
}

void cr_tree_free(Tree *tree) {
    json_decref(json_of(tree));
}
