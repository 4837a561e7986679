#include "cli/result.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "formats/scratch.h"

static json_t *parse(const char *result) {
    json_error_t error;
    json_t *root = json_loads(result, JSON_REJECT_DUPLICATES, &error);
    if (!root) {
        fail_msg("line %d: %s\n%s", error.line, error.text, result);
    }
    return root;
}

static const json_t *follow(const json_t *value, const char *path) {
    char keys[128];
    snprintf(keys, sizeof keys, "%s", path);
    for (char *key = strtok(keys, "."); key; key = strtok(NULL, ".")) {
        value = json_is_array(value) ? json_array_get(value, strtoul(key, NULL, 10))
                                     : json_object_get(value, key);
    }
    return value;
}

static const char *compact(const json_t *value) {
    size_t flags = JSON_COMPACT | JSON_ENCODE_ANY;
    size_t size = json_dumpb(value, NULL, 0, flags);
    char *text = scratch_memory(size + 1);
    json_dumpb(value, text, size, flags);
    return text;
}

const char *json_at(const char *result, const char *path) {
    json_t *root = parse(result);
    const json_t *value = follow(root, path);
    const char *text = value ? compact(value) : "";
    json_decref(root);
    return text;
}

bool has_field(const char *result, const char *path) {
    return json_at(result, path)[0] != '\0';
}

double number_at(const char *result, const char *path) {
    const char *text = json_at(result, path);
    char *end;
    double number = strtod(text, &end);
    return end != text ? number : NAN;
}

static const char *reproducible_part(const char *result) {
    json_t *root = parse(result);
    json_object_del(root, "cpu_seconds");
    json_object_del(root, "simd");
    const char *text = compact(root);
    json_decref(root);
    return text;
}

void assert_same_result(const char *result, const char *other) {
    assert_string_equal(reproducible_part(result), reproducible_part(other));
}
