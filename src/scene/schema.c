#include "scene/schema.h"

#include <string.h>

static bool schema_has(const Schema *schema, const char *key) {
    for (; schema; schema = schema->base) {
        for (size_t i = 0; i < schema->field_count; i++) {
            if (strcmp(schema->fields[i].key, key) == 0) {
                return true;
            }
        }
    }
    return false;
}

static bool reject_key(const Node *object, const Schema *schema, const char *key) {
    Suggestion suggestion = {.word = key};
    for (; schema; schema = schema->base) {
        for (size_t i = 0; i < schema->field_count; i++) {
            cr_suggestion_offer(&suggestion, schema->fields[i].key);
        }
    }
    Node member = cr_node_member(object, key);
    return cr_reject_unknown(&member, "key", &suggestion);
}

bool cr_read_fields(const Node *object, const Schema *schema, void *target) {
    if (!cr_node_is(object, TREE_OBJECT)) {
        return cr_reject_value(object, "an object");
    }
    if (schema->base && !cr_read_fields(object, schema->base, target)) {
        return false;
    }
    for (size_t i = 0; i < schema->field_count; i++) {
        const Field *field = &schema->fields[i];
        Node member = cr_node_member(object, field->key);
        if (!member.tree && field->presence == REQUIRED) {
            return cr_reject(&member, "this key is required");
        }
        if (member.tree && !field->read(&member, (char *)target + field->offset)) {
            return false;
        }
    }
    return true;
}

bool cr_read_object(const Node *object, const Schema *schema, void *target) {
    // Unknown keys come first, because a misspelt one is the real cause of many other errors.
    const char *key = NULL;
    while (cr_node_is(object, TREE_OBJECT) && (key = cr_tree_next_key(object->tree, key))) {
        if (!schema_has(schema, key)) {
            return reject_key(object, schema, key);
        }
    }
    return cr_read_fields(object, schema, target);
}

static Suggestion suggest_choice(const char *word, const Choice *choices, size_t count) {
    Suggestion suggestion = {.word = word};
    for (size_t i = 0; i < count; i++) {
        cr_suggestion_offer(&suggestion, choices[i].word);
    }
    return suggestion;
}

const Choice *cr_read_choice(const Node *node, const Choice *choices, size_t count) {
    const char *word = NULL;
    if (!cr_read_text(node, &word)) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (strcmp(choices[i].word, word) == 0) {
            return &choices[i];
        }
    }
    Suggestion suggestion = suggest_choice(word, choices, count);
    cr_reject_unknown(node, "value", &suggestion);
    return NULL;
}

static bool reject_missing_tag(const Node *object, const char *tag, const Choice *choices, size_t count) {
    if (!cr_node_is(object, TREE_OBJECT)) {
        return cr_reject_value(object, "an object");
    }
    const char *key = NULL;
    while ((key = cr_tree_next_key(object->tree, key))) {
        Suggestion suggestion = {.word = key};
        cr_suggestion_offer(&suggestion, tag);
        if (suggestion.best) {
            Node member = cr_node_member(object, key);
            return cr_reject_unknown(&member, "key", &suggestion);
        }
    }
    Suggestion all = suggest_choice("", choices, count);
    return cr_reject_member(object, tag, "this key is required; the choices are %s", all.offered);
}

const Choice *cr_read_variant(const Node *object, const char *tag, const Choice *choices, size_t count,
                              void *target) {
    Node word = cr_node_member(object, tag);
    if (!word.tree) {
        reject_missing_tag(object, tag, choices, count);
        return NULL;
    }
    const Choice *choice = cr_read_choice(&word, choices, count);
    return choice && cr_read_object(object, &choice->schema, target) ? choice : NULL;
}
