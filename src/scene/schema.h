// Reads objects by table. To add a key to the format, add a row to the table of its object.
#ifndef CAROM_SCENE_SCHEMA_H
#define CAROM_SCENE_SCHEMA_H

#include "scene/values.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef enum Presence {
    OPTIONAL,
    REQUIRED
} Presence;

typedef struct Field {
    const char *key;
    Presence presence;
    Reader *read;
    size_t offset; // of the reader's target within the object's; 0 also serves a reader of the whole
} Field;

typedef struct Schema {
    const Field *fields;
    size_t field_count;
    const struct Schema *base; // more keys, which are read first and into the same target; or NULL
} Schema;

#define SCHEMA(fields, base)                                                                                 \
    { (fields), COUNT_OF(fields), (base) }

// Refuses unknown and missing keys, and reads the others in the order of the table. What the scene leaves
// out keeps the value that it has in `target`.
bool cr_read_object(const Node *object, const Schema *schema, void *target);

// As cr_read_object(), but passes over keys that the schema lacks.
bool cr_read_fields(const Node *object, const Schema *schema, void *target);

// One of the words that a key allows.
typedef struct Choice {
    const char *word;
    int value;     // its enum constant
    Schema schema; // for a variant, its keys
} Choice;

// NULL if it fails.
const Choice *cr_read_choice(const Node *node, const Choice *choices, size_t count);

// Reads an object whose keys depend on the word at `tag`, such as a wall's on its shape. NULL if it fails.
const Choice *cr_read_variant(const Node *object, const char *tag, const Choice *choices, size_t count,
                              void *target);

#endif
