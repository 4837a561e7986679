#include "formats/body_list.h"

#include <stdlib.h>

bool cr_body_list_create(BodyList *list, const carom_world *world) {
    size_t count = carom_world_body_count(world);
    // One spare, because calloc() may return NULL for none.
    carom_body_arrays arrays = {.handles = calloc(count + 1, sizeof(carom_body))};
    if (!arrays.handles || carom_world_read_bodies(world, &arrays, count) != CAROM_OK) {
        free(arrays.handles);
        return false;
    }
    *list = (BodyList){world, arrays.handles, count};
    return true;
}

void cr_body_list_destroy(BodyList *list) {
    free(list->handles);
    *list = (BodyList){0};
}

carom_body_def cr_body_list_get(const BodyList *list, size_t position) {
    carom_body_def body = carom_default_body_def();
    carom_body_get(list->world, list->handles[position], &body);
    return body;
}

const char *cr_body_name(const carom_world *world, carom_body body) {
    carom_body_def def;
    return carom_body_get(world, body, &def) == CAROM_OK ? def.name : NULL;
}
