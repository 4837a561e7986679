#include <string.h>

#include "scene/scene.h"
#include "scene/suggest.h"

// Defines GALLERY. embed_gallery.cmake writes it from scenes/ when the build is configured.
#include "gallery_scenes.inc"

size_t cr_gallery_count(void) {
    return sizeof GALLERY / sizeof GALLERY[0];
}

const GalleryScene *cr_gallery_at(size_t index) {
    return &GALLERY[index];
}

const GalleryScene *cr_gallery_find(const char *name) {
    for (size_t i = 0; i < cr_gallery_count(); i++) {
        if (strcmp(GALLERY[i].name, name) == 0) {
            return &GALLERY[i];
        }
    }
    return NULL;
}

const char *cr_gallery_suggest(const char *name) {
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < cr_gallery_count(); i++) {
        cr_suggestion_offer(&suggestion, GALLERY[i].name);
    }
    return suggestion.best;
}
