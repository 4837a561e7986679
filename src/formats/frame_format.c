#include "formats/frame_format.h"

#include <string.h>
#include <strings.h>

static const FrameFormat *const FORMATS[] = {&cr_frames_csv, NULL};

const FrameFormat *cr_frame_format_at(size_t index) {
    return FORMATS[index];
}

const FrameFormat *cr_frame_format_for(const char *path) {
    const char *extension = strrchr(path, '.');
    for (const FrameFormat *const *format = FORMATS; extension && *format; format++) {
        if (strcasecmp(extension, (*format)->extension) == 0) {
            return *format;
        }
    }
    return NULL;
}
