#include "motion/bodies.h"

enum {
    COLUMN_COUNT = 5
};

static void list_columns(Bodies *bodies, Column columns[COLUMN_COUNT]) {
    columns[0] = COLUMN(bodies->flights);
    columns[1] = COLUMN(bodies->matter);
    columns[2] = OPTIONAL_COLUMN(bodies->turnings);
    columns[3] = OPTIONAL_COLUMN(bodies->laps);
    columns[4] = OPTIONAL_COLUMN(bodies->names);
}

bool cr_bodies_reserve(Bodies *bodies, const Allocator *allocator, size_t end) {
    if (end <= bodies->capacity) {
        return true;
    }
    size_t roomy = bodies->capacity + bodies->capacity / 2 + 8;
    size_t capacity = end > roomy ? end : roomy;
    Column columns[COLUMN_COUNT];
    list_columns(bodies, columns);
    if (!cr_columns_grow(allocator, columns, COLUMN_COUNT, bodies->capacity, capacity)) {
        return false;
    }
    bodies->capacity = capacity;
    bodies->flights[0] = NOBODY;
    return true;
}

static bool allow(const Bodies *bodies, const Allocator *allocator, Column column) {
    return cr_columns_grow(allocator, &column, 1, 0, bodies->capacity);
}

bool cr_bodies_allow_turning(Bodies *bodies, const Allocator *allocator) {
    return bodies->turnings || allow(bodies, allocator, COLUMN(bodies->turnings));
}

bool cr_bodies_allow_laps(Bodies *bodies, const Allocator *allocator) {
    return bodies->laps || allow(bodies, allocator, COLUMN(bodies->laps));
}

bool cr_bodies_allow_names(Bodies *bodies, const Allocator *allocator) {
    return bodies->names || allow(bodies, allocator, COLUMN(bodies->names));
}

void cr_bodies_erase(Bodies *bodies, const Allocator *allocator, uint32_t index) {
    bodies->flights[index] = NOBODY;
    bodies->matter[index] = (Matter){0};
    if (bodies->turnings) {
        bodies->turnings[index] = (Turning){0};
    }
    if (bodies->laps) {
        bodies->laps[index] = VEC_ZERO;
    }
    if (bodies->names) {
        cr_release_text(allocator, bodies->names[index]);
        bodies->names[index] = NULL;
    }
}

void cr_bodies_free(Bodies *bodies, const Allocator *allocator) {
    for (size_t i = 0; bodies->names && i < bodies->capacity; i++) {
        cr_release_text(allocator, bodies->names[i]);
    }
    Column columns[COLUMN_COUNT];
    list_columns(bodies, columns);
    cr_columns_release(allocator, columns, COLUMN_COUNT, bodies->capacity);
    slots_free(&bodies->slots, allocator);
}
