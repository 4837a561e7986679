// Brings text to UTF-8 from the forms in which editors and shells save it.
#ifndef CAROM_SCENE_NATIVE_ENCODING_H
#define CAROM_SCENE_NATIVE_ENCODING_H

#include "scene/scene.h"

typedef struct Utf8Text {
    const char *start; // after any byte order mark; not terminated
    size_t size;
    char *converted; // for the caller to free, after a failure too; NULL if the input was UTF-8
} Utf8Text;

bool cr_decode_text(const void *bytes, size_t size, Utf8Text *text, SceneError *error);

#endif
