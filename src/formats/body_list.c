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

carom_body_state cr_body_list_state(const BodyList *list, size_t position) {
    carom_body_state state = {0};
    carom_body_get_state(list->world, list->handles[position], &state);
    return state;
}

const char *cr_shape_name(carom_body_shape shape) {
    static const char *const NAMES[] = {
        [CAROM_BODY_BALL] = "ball",
        [CAROM_BODY_BOX] = "box",
        [CAROM_BODY_CAPSULE] = "capsule",
        [CAROM_BODY_POLYGON] = "polygon",
    };
    return NAMES[shape];
}

const char *cr_motion_name(carom_motion motion) {
    static const char *const NAMES[] = {
        [CAROM_MOTION_FREE] = "free",
        [CAROM_MOTION_RESTING] = "resting",
        [CAROM_MOTION_ASLEEP] = "asleep",
        [CAROM_MOTION_STUCK] = "stuck",
    };
    return NAMES[motion];
}

const char *cr_body_name(const carom_world *world, carom_body body) {
    carom_body_def def;
    return carom_body_get(world, body, &def) == CAROM_OK ? def.name : NULL;
}
